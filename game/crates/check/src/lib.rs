//! Finds the faults in a map that reading it does not, and draws them. It changes nothing, and opens no files.

mod plot;
mod reach;
mod sectors;
mod things;
mod walls;

use formats::{Fault, Finding, Reading};
pub use plot::{Plot, plot};
use world::{Grid, Rules};

/// Adds to a map's findings, and puts the errors first.
pub fn examine(reading: &mut Reading, rules: &Rules) {
    let grid = Grid::new(&reading.map.lines);
    let mut found: Vec<Finding> = Vec::new();
    // Reading a TOML map has looked for these, in the terms that it is written in.
    if !reading.origins.is_toml() {
        found.extend(sectors::unclosed(reading));
        found.extend(sectors::overlaps(reading, &grid));
        found.extend(walls::crossings(reading, &grid));
        found.extend(walls::untextured(reading));
        found.extend(reading.strays(&grid));
    }
    found.extend(things::stuck(reading, rules, &grid));
    // Another game's maps rest on actions that our rules may not have, and a broken map would mislead.
    let is_walkable = |finding: &Finding| !finding.is_error && finding.fault != Fault::UnknownAction;
    if reading.base_game.is_none() && reading.findings.iter().all(is_walkable) {
        found.extend(reach::unreached(reading, rules, &grid));
    }
    reading.findings.append(&mut found);
    reading.findings.sort_by_key(|finding| (!finding.is_error, finding.fault));
}
