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
    let is_doom_map = reading.doom_map.is_some();
    // The TOML map reader has already looked for these problems, except in a Doom map, which may have them.
    if !reading.origins.is_toml() || is_doom_map {
        found.extend(sectors::unclosed(reading));
        found.extend(sectors::overlaps(reading, &grid));
        found.extend(walls::crossings(reading, &grid));
        found.extend(walls::untextured(reading));
        found.extend(reading.outside_warnings(&grid));
    }
    let is_own_map = reading.base_game.is_none() || is_doom_map;
    if is_own_map {
        found.extend(mechanisms::incomplete(reading, rules, &grid));
    }
    found.extend(things::stuck(reading, rules, &grid));
    // Reachability is not checked for another game's maps, which depend on actions that our rules may not have.
    // Broken maps are skipped too, because the results would mislead.
    let is_walkable = |finding: &Finding| !finding.is_error && finding.kind != FindingKind::UnknownAction;
    if is_own_map && reading.findings.iter().all(is_walkable) {
        // A Doom map may rely on tricks that the search does not know, so what it cannot reach there is only a warning.
        let unreached = reach::unreached(reading, rules, &grid).into_iter();
        found.extend(unreached.map(|finding| Finding { is_error: finding.is_error && !is_doom_map, ..finding }));
    }
    reading.findings.append(&mut found);
    reading.findings.sort_by_key(|finding| (!finding.is_error, finding.kind));
}
