//! Lookup tables that are computed from a map and its rules when the map begins.

use std::collections::BTreeMap;

use world::rules::{ActionId, ActionRule, EffectId};
use world::{Bounds, FaceId, LineId, Map, Rules, SectorId, Surface, Tag, TriggerId, TriggerTarget};

use crate::floor_style::FloorStyle;

pub struct MapTables {
    /// For each sector, the faces that are seen from inside it.
    pub faces: Vec<Vec<FaceId>>,
    /// For each sector, its bounding box.
    pub bounds: Vec<Bounds>,
    tagged: BTreeMap<Option<Tag>, Vec<SectorId>>,
    tagged_lines: BTreeMap<Tag, Vec<LineId>>,
    /// For each trigger, its action, if the rules have that action.
    pub actions: Vec<Option<ActionId>>,
    /// For each trigger, the lines that have it.
    pub trigger_lines: Vec<Vec<LineId>>,
    /// The lines whose action can be crossed by touch, sorted.
    pub touch_lines: Vec<LineId>,
    /// For each sector, its current effect. This table changes during play.
    pub effects: Vec<Option<EffectId>>,
    /// The sectors whose light is animated, each with the effect that does so. This table changes during play.
    pub lightings: BTreeMap<SectorId, EffectId>,
    /// Some effect in the rules kills monsters.
    pub has_monster_killers: bool,
    /// For each sector, its ceiling's texture when the map began.
    pub initial_ceilings: Vec<Surface>,
    /// For each sector, its floor style when the map began.
    pub initial_floors: Vec<FloorStyle>,
    pub is_secret: Vec<bool>,
    /// For each sector, the lowest light level among its neighbours when the map began.
    pub dimmest_neighbour: Vec<u8>,
    /// The actions that sector effects run at a fixed tick.
    pub timers: Vec<SectorTimer>,
}

/// An action that a sector's effect runs on that sector at a fixed tick.
#[derive(Clone, Copy)]
pub struct SectorTimer {
    pub sector: SectorId,
    pub action: ActionId,
    pub tick: u16,
}

/// A trigger, with what an action that works from the start of the map needs to know of it.
pub struct StandingAction<'a> {
    pub trigger: TriggerId,
    pub action: &'a ActionRule,
    pub target: TriggerTarget,
    /// The first face that has the trigger. A TOML sector that no opening leads into has an action and no face.
    pub face: Option<FaceId>,
}

impl StandingAction<'_> {
    /// The vector along the action's line, in map units.
    pub fn line_vector(&self, map: &Map) -> [f64; 2] {
        self.face.map_or([0.0; 2], |face| map.edge(face).vector())
    }
}

impl MapTables {
    pub fn new(map: &Map, rules: &Rules) -> Self {
        let mut faces = vec![Vec::new(); map.sectors.len()];
        let mut trigger_lines = vec![Vec::new(); map.triggers.len()];
        for (face, side) in map.faces() {
            faces[side.sector.0 as usize].push(face);
            let is_already_listed = face.is_back() && side.trigger == map[face.line()].front.trigger;
            if let Some(trigger) = side.trigger
                && !is_already_listed
            {
                trigger_lines[trigger.0 as usize].push(face.line());
            }
        }
        let around = |faces: &Vec<FaceId>| faces.iter().map(|&face| map.edge(face).bounds()).reduce(Bounds::union);
        let mut tagged = BTreeMap::<Option<Tag>, Vec<SectorId>>::new();
        let mut effects = BTreeMap::new();
        for (id, sector) in (0..).map(SectorId).zip(&map.sectors) {
            tagged.entry(sector.tag).or_default().push(id);
            if let Some(kind) = &sector.effect
                && let Some(&effect) = rules.effect_kinds.get(kind)
            {
                effects.insert(id, effect);
            }
        }
        let sectors = || (0..).map(SectorId).zip(&map.sectors);
        let effect = |id: SectorId| effects.get(&id).map(|&effect| &rules[effect]);
        let dimmest_neighbour =
            |id: SectorId| neighbours(map, &faces, id).map(|other| map[other].light).min().unwrap_or(0);
        let actions =
            Vec::from_iter(map.triggers.iter().map(|trigger| rules.action_kinds.get(&trigger.action).copied()));
        let mut touch_lines = Vec::new();
        for (action, lines) in actions.iter().zip(&trigger_lines) {
            if action.is_some_and(|action| rules[action].crosses_by_touch && rules[action].activation.on_cross) {
                touch_lines.extend_from_slice(lines);
            }
        }
        touch_lines.sort_unstable();
        let mut tagged_lines = BTreeMap::<Tag, Vec<LineId>>::new();
        for (id, line) in (0..).map(LineId).zip(&map.lines) {
            if let Some(tag) = line.tag {
                tagged_lines.entry(tag).or_default().push(id);
            }
        }
        Self {
            touch_lines,
            tagged_lines,
            has_monster_killers: rules.effects.iter().any(|effect| effect.kills_monsters),
            initial_ceilings: map.sectors.iter().map(|sector| sector.ceiling_surface).collect(),
            initial_floors: sectors()
                .map(|(id, sector)| FloorStyle::new(sector.floor_surface, effects.get(&id).copied()))
                .collect(),
            is_secret: sectors()
                .map(|(id, sector)| sector.is_secret || effect(id).is_some_and(|effect| effect.is_secret))
                .collect(),
            dimmest_neighbour: sectors().map(|(id, _)| dimmest_neighbour(id)).collect(),
            timers: sectors()
                .filter_map(|(id, _)| {
                    effect(id)?.timer.map(|timer| SectorTimer { sector: id, action: timer.action, tick: timer.tick })
                })
                .collect(),
            bounds: faces.iter().map(|faces| around(faces).unwrap_or_default()).collect(),
            faces,
            tagged,
            actions,
            trigger_lines,
            effects: sectors().map(|(id, _)| effects.get(&id).copied()).collect(),
            lightings: effects.into_iter().filter(|&(_, effect)| rules[effect].lighting.is_some()).collect(),
        }
    }

    /// The actions of all the triggers, including their chained actions.
    pub fn standing_actions<'a>(&'a self, map: &'a Map, rules: &'a Rules) -> impl Iterator<Item = StandingAction<'a>> {
        (0..).map(TriggerId).zip(&map.triggers).flat_map(move |(id, trigger)| {
            let chain = std::iter::successors(self.actions[id.0 as usize], |&action| rules[action].chained_action);
            let face = self.faces_with(map, id).next();
            chain.map(move |action| StandingAction {
                trigger: id,
                action: &rules[action],
                target: trigger.target,
                face,
            })
        })
    }

    /// The faces that have a trigger.
    pub fn faces_with<'a>(&'a self, map: &'a Map, trigger: TriggerId) -> impl Iterator<Item = FaceId> {
        let lines = self.trigger_lines[trigger.0 as usize].iter();
        let faces = lines.flat_map(|&line| [FaceId::new(line, false), FaceId::new(line, true)]);
        faces.filter(move |&face| map.sides(face).is_some_and(|(side, _)| side.trigger == Some(trigger)))
    }

    /// The lines that have a target's tag.
    pub fn lines(&self, target: TriggerTarget) -> &[LineId] {
        let TriggerTarget::Tagged(tag) = target else { return &[] };
        self.tagged_lines.get(&tag).map_or(&[], Vec::as_slice)
    }

    pub fn sectors<'a>(&'a self, target: &'a TriggerTarget) -> &'a [SectorId] {
        match target {
            TriggerTarget::Nothing => &[],
            TriggerTarget::Sector(sector) => std::slice::from_ref(sector),
            TriggerTarget::Tagged(tag) => self.tagged.get(&Some(*tag)).map_or(&[], Vec::as_slice),
            TriggerTarget::Untagged => self.tagged.get(&None).map_or(&[], Vec::as_slice),
        }
    }
}

/// The neighbours of a sector. A neighbour appears once for each line that leads to it.
pub fn neighbours<'a>(
    map: &'a Map,
    faces: &'a [Vec<FaceId>],
    id: SectorId,
) -> impl Iterator<Item = SectorId> + Clone + 'a {
    let behind = faces[id.0 as usize].iter().filter_map(|&face| Some(map.sides(face)?.1?.sector));
    behind.filter(move |&other| other != id)
}
