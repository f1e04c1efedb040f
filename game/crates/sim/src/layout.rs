//! What follows from a map and its rules, worked out once.

use std::collections::BTreeMap;

use world::rules::{ActionId, EffectId};
use world::{Bounds, FaceId, LineId, Map, Rules, SectorId, Tag, Target};

use crate::floors::Flooring;

pub struct Layout {
    /// By sector, the faces that are seen from within it, and the box round them.
    pub faces: Vec<Vec<FaceId>>,
    pub bounds: Vec<Bounds>,
    tagged: BTreeMap<Option<Tag>, Vec<SectorId>>,
    /// By trigger: its action, if the rules have it, and the lines that it is on.
    pub actions: Vec<Option<ActionId>>,
    pub trigger_lines: Vec<Vec<LineId>>,
    /// The lines whose action can be crossed by touch, in order.
    pub touch_lines: Vec<LineId>,
    /// As they are now.
    pub effects: BTreeMap<SectorId, EffectId>,
    /// By sector, as the map began.
    pub floorings: Vec<Flooring>,
    pub is_secret: Vec<bool>,
    /// By sector: the least light among its neighbours, as the map began.
    pub dimmest: Vec<u8>,
    /// The sectors whose effects do an action at a tick.
    pub timers: Vec<(SectorId, ActionId, u16)>,
}

impl Layout {
    pub fn new(map: &Map, rules: &Rules) -> Self {
        let (mut faces, mut trigger_lines) =
            (vec![Vec::new(); map.sectors.len()], vec![Vec::new(); map.triggers.len()]);
        for (face, side) in map.faces() {
            faces[side.sector.0 as usize].push(face);
            if let Some(trigger) =
                side.trigger.filter(|_| !face.is_back() || side.trigger != map[face.line()].front.trigger)
            {
                trigger_lines[trigger.0 as usize].push(face.line());
            }
        }
        let around = |faces: &Vec<FaceId>| faces.iter().map(|&face| map.edge(face).bounds()).reduce(Bounds::union);
        let (mut tagged, mut effects) = (BTreeMap::<Option<Tag>, Vec<SectorId>>::new(), BTreeMap::new());
        for (id, sector) in (0..).map(SectorId).zip(&map.sectors) {
            tagged.entry(sector.tag).or_default().push(id);
            effects.extend(sector.effect.as_ref().and_then(|kind| Some((id, *rules.effect_kinds.get(kind)?))));
        }
        let sectors = || (0..).map(SectorId).zip(&map.sectors);
        let effect = |id: SectorId| effects.get(&id).map(|&effect| &rules[effect]);
        let dimmest = |id: SectorId| neighbours(map, &faces, id).map(|other| map[other].light).min().unwrap_or(0);
        let actions =
            Vec::from_iter(map.triggers.iter().map(|trigger| rules.action_kinds.get(&trigger.action).copied()));
        let mut touch_lines = Vec::new();
        for (action, lines) in actions.iter().zip(&trigger_lines) {
            if action.is_some_and(|action| rules[action].crosses_by_touch && rules[action].triggers.on_cross) {
                touch_lines.extend_from_slice(lines);
            }
        }
        touch_lines.sort_unstable();
        Self {
            touch_lines,
            floorings: sectors()
                .map(|(id, sector)| Flooring::new(sector.floor_surface, effects.get(&id).copied()))
                .collect(),
            is_secret: sectors()
                .map(|(id, sector)| sector.is_secret || effect(id).is_some_and(|effect| effect.is_secret))
                .collect(),
            dimmest: sectors().map(|(id, _)| dimmest(id)).collect(),
            timers: sectors()
                .filter_map(|(id, _)| effect(id)?.timer.map(|(action, tick)| (id, action, tick)))
                .collect(),
            bounds: faces.iter().map(|faces| around(faces).unwrap_or_default()).collect(),
            faces,
            tagged,
            actions,
            trigger_lines,
            effects,
        }
    }

    pub fn sectors<'a>(&'a self, target: &'a Target) -> &'a [SectorId] {
        match target {
            Target::Nothing => &[],
            Target::Sector(sector) => std::slice::from_ref(sector),
            Target::Tagged(tag) => self.tagged.get(&Some(*tag)).map_or(&[], Vec::as_slice),
            Target::Untagged => self.tagged.get(&None).map_or(&[], Vec::as_slice),
        }
    }
}

/// Once for each line that leads to them.
pub fn neighbours<'a>(
    map: &'a Map,
    faces: &'a [Vec<FaceId>],
    id: SectorId,
) -> impl Iterator<Item = SectorId> + Clone + 'a {
    let behind = faces[id.0 as usize].iter().filter_map(|&face| Some(map.sides(face)?.1?.sector));
    behind.filter(move |&other| other != id)
}
