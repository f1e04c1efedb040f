//! What follows from a map and its rules, worked out once.

use std::collections::BTreeMap;

use world::rules::{ActionId, EffectId};
use world::{Bounds, FaceId, LineId, Map, Rules, SectorId, Tag, Target};

pub struct Layout {
    /// By sector, the faces that are seen from within it, and the box round them.
    pub faces: Vec<Vec<FaceId>>,
    pub bounds: Vec<Bounds>,
    tagged: BTreeMap<Tag, Vec<SectorId>>,
    /// By trigger: its action, if the rules have it, and the lines that it is on.
    pub actions: Vec<Option<ActionId>>,
    pub trigger_lines: Vec<Vec<LineId>>,
    pub effects: BTreeMap<SectorId, EffectId>,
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
        let (mut tagged, mut effects) = (BTreeMap::<Tag, Vec<SectorId>>::new(), BTreeMap::new());
        for (id, sector) in (0..).map(SectorId).zip(&map.sectors) {
            sector.tag.into_iter().for_each(|tag| tagged.entry(tag).or_default().push(id));
            effects.extend(sector.effect.as_ref().and_then(|kind| Some((id, *rules.effect_kinds.get(kind)?))));
        }
        Self {
            bounds: faces.iter().map(|faces| around(faces).unwrap_or_default()).collect(),
            faces,
            tagged,
            actions: map.triggers.iter().map(|trigger| rules.action_kinds.get(&trigger.action).copied()).collect(),
            trigger_lines,
            effects,
        }
    }

    pub fn sectors<'a>(&'a self, target: &'a Target) -> &'a [SectorId] {
        match target {
            Target::Nothing => &[],
            Target::Sector(sector) => std::slice::from_ref(sector),
            Target::Tagged(tag) => self.tagged.get(tag).map_or(&[], Vec::as_slice),
        }
    }
}
