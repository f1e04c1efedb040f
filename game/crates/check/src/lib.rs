//! Finds the problems in a map that loading the map does not find, and draws them. This crate does not change the map
//! or open files.

mod mechanisms;
mod plot;
mod reach;
mod sectors;
mod things;
mod walls;

use formats::{Finding, FindingKind, ParsedMap};
pub use plot::{Plot, plot};
use world::{Grid, Rules};

/// Runs every check and adds the problems to the map's findings. Errors are sorted before warnings.
pub fn check_map(reading: &mut ParsedMap, rules: &Rules) {
    let grid = Grid::new(&reading.map.lines);
    let mut found: Vec<Finding> = Vec::new();
    // The TOML map reader has already looked for these problems, and reported them in that format's terms.
    if !reading.origins.is_toml() {
        found.extend(sectors::unclosed(reading));
        found.extend(sectors::overlaps(reading, &grid));
        found.extend(walls::crossings(reading, &grid));
        found.extend(walls::untextured(reading));
        found.extend(reading.outside_warnings(&grid));
    }
    if reading.base_game.is_none() {
        found.extend(mechanisms::incomplete(reading, rules, &grid));
    }
    found.extend(things::stuck(reading, rules, &grid));
    // Reachability is not checked for another game's maps, which depend on actions that our rules may not have.
    // Broken maps are skipped too, because the results would mislead.
    let is_walkable = |finding: &Finding| !finding.is_error && finding.kind != FindingKind::UnknownAction;
    if reading.base_game.is_none() && reading.findings.iter().all(is_walkable) {
        found.extend(reach::unreached(reading, rules, &grid));
    }
    reading.findings.append(&mut found);
    reading.findings.sort_by_key(|finding| (!finding.is_error, finding.kind));
}
