//! Lists the features of a WAD's map that a TOML map cannot hold.

use std::collections::{BTreeMap, BTreeSet};

use formats::{FindingKind, ParsedMap};
use world::rules::{ActionBehaviour, ExitKind, MovementSpread};
use world::{Grid, Line, Map, Rules, Side};

/// A count for each kind of feature that the import leaves out.
#[derive(Default)]
pub struct LeftOut(BTreeMap<String, usize>);

impl LeftOut {
    /// Counts the losses that can be found from the map alone. The importer adds other losses as it meets them.
    pub fn of(reading: &ParsedMap, rules: &Rules) -> Self {
        let map = &reading.map;
        let mut left_out = Self::default();
        left_out.add_many("multiplayer things", reading.multiplayer_things);

        let lines_with = |has: fn(&Line) -> bool| map.lines.iter().filter(|line| has(line)).count();
        left_out.add_many("separate upper, middle and lower offsets", lines_with(has_separate_offsets));

        if map.bridges.is_some() {
            left_out.add_many("self-referencing sectors", bridge_count(map));
        }
        let inverted = map.sectors.iter().filter(|sector| sector.floor > sector.ceiling);
        left_out.add_many("floor heights above their ceilings", inverted.count());
        for trigger in &map.triggers {
            match rules.action_kinds.get(&trigger.action).map(|&action| rules[action].behaviour) {
                Some(ActionBehaviour::Move(movement))
                    if matches!(movement.spread, Some(MovementSpread::Stairs | MovementSpread::StairsOfAnyTexture)) =>
                {
                    left_out.add("line directions that stair builders follow");
                }
                Some(ActionBehaviour::Exit(ExitKind::Secret)) if map.secret_next.is_some() => {
                    left_out.add("secret exits' destinations");
                }
                _ => {}
            }
        }
        for finding in &reading.findings {
            match finding.kind {
                FindingKind::ZeroLength | FindingKind::BrokenReference => left_out.add("damaged lines and sides"),
                FindingKind::Unsupported => left_out.add(&format!("unsupported features ({})", finding.label)),
                _ => {}
            }
        }
        left_out
    }

    pub fn add(&mut self, what: &str) {
        self.add_many(what, 1);
    }

    pub fn add_many(&mut self, what: &str, count: usize) {
        if count > 0 {
            *self.0.entry(what.to_owned()).or_default() += count;
        }
    }

    /// Returns a phrase for each kind of loss, such as "multiplayer things: 12".
    pub fn into_list(self) -> Vec<String> {
        self.0.into_iter().map(|(what, count)| format!("{what}: {count}")).collect()
    }
}

/// The number of sectors that have a self-referencing line outside their outlines.
fn bridge_count(map: &Map) -> usize {
    let lines = Vec::from_iter(map.lines.iter().filter(|line| !line.is_self_referencing()).cloned());
    let outlines = Map { lines, ..Map::default() };
    let grid = Grid::new(&outlines.lines);
    let self_referencing = map.lines.iter().filter(|line| line.is_self_referencing());
    let outside =
        self_referencing.filter(|line| outlines.sector_at(&grid, line.edge.middle()) != Some(line.front.sector));
    BTreeSet::from_iter(outside.map(|line| line.front.sector)).len()
}

/// Whether the textures on one side of the line have different offsets. A TOML wall has one offset for all three of its
/// textures.
fn has_separate_offsets(line: &Line) -> bool {
    let differs = |side: &Side| {
        let textures = [side.upper, side.middle, side.lower];
        let mut used = textures.iter().zip(side.part_offsets).filter(|(texture, _)| texture.is_some());
        used.next().is_some_and(|(_, first)| used.any(|(_, other)| other != first))
    };
    differs(&line.front) || line.back.as_ref().is_some_and(differs)
}
