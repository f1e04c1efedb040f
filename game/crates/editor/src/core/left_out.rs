//! Lists what a WAD's map has that a TOML map cannot hold.

use std::collections::BTreeMap;

use formats::{Fault, Reading};
use world::rules::{Exit, Response, Spread};
use world::{Line, Marks, Rules, Side};

/// How many there are of each kind of loss.
#[derive(Default)]
pub struct LeftOut(BTreeMap<String, usize>);

impl LeftOut {
    /// The losses that can be told from the map alone. The importer adds those that it meets.
    pub fn of(reading: &Reading, rules: &Rules) -> Self {
        let map = &reading.map;
        let mut left_out = Self::default();
        left_out.add_many("multiplayer things", reading.multiplayer_things);

        let lines_with = |has: fn(&Line) -> bool| map.lines.iter().filter(|line| has(line)).count();
        let lines_marked = |has: fn(Marks) -> bool| map.lines.iter().filter(|line| has(line.marks)).count();
        left_out.add_many("line flags that block monsters", lines_marked(|marks| marks.stops_monsters));
        left_out.add_many("line flags that block sound", lines_marked(|marks| marks.muffles));
        left_out.add_many("line flags that pass use through", lines_marked(|marks| marks.passes_use));
        left_out.add_many("automap flags", lines_marked(|marks| marks.is_secret || marks.is_charted.is_some()));
        left_out.add_many("separate upper, middle and lower offsets", lines_with(has_separate_offsets));

        let inverted = map.sectors.iter().filter(|sector| sector.floor > sector.ceiling);
        left_out.add_many("floor heights above their ceilings", inverted.count());
        for trigger in &map.triggers {
            match rules.action_kinds.get(&trigger.action).map(|&action| rules[action].response) {
                Some(Response::Move(movement)) if movement.spread == Some(Spread::Stairs) => {
                    left_out.add("line directions that stair builders follow");
                }
                Some(Response::Exit(Exit::Secret)) if map.secret_next.is_some() => {
                    left_out.add("secret exits' destinations");
                }
                _ => {}
            }
        }
        for finding in &reading.findings {
            match finding.fault {
                Fault::ZeroLength | Fault::BrokenReference => left_out.add("damaged lines and sides"),
                Fault::Unsupported => left_out.add(&format!("unsupported features ({})", finding.brief)),
                _ => {}
            }
        }
        left_out
    }

    pub fn add(&mut self, what: &str) {
        self.add_many(what, 1);
    }

    fn add_many(&mut self, what: &str, count: usize) {
        if count > 0 {
            *self.0.entry(what.to_owned()).or_default() += count;
        }
    }

    /// A phrase for each kind, such as "multiplayer things: 12".
    pub fn into_list(self) -> Vec<String> {
        self.0.into_iter().map(|(what, count)| format!("{what}: {count}")).collect()
    }
}

/// A TOML wall has one offset for all three of its textures.
fn has_separate_offsets(line: &Line) -> bool {
    let differs = |side: &Side| {
        let textures = [side.upper, side.middle, side.lower];
        let mut used = textures.iter().zip(side.nudges).filter(|(texture, _)| texture.is_some());
        used.next().is_some_and(|(_, first)| used.any(|(_, other)| other != first))
    };
    differs(&line.front) || line.back.as_ref().is_some_and(differs)
}
