//! Puts a zip's WADs in the order in which they are loaded. A later WAD overrides an earlier one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use formats::{File, FormatError, WadArchive};

use super::reader::Entry;
use crate::content::{Part, holds_base_game, is_episode_map};

/// The groups of WADs, in the order in which they are loaded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    BaseGame,
    Resources,
    Maps,
    /// The WAD that is made of the zip's loose files.
    LooseLumps,
    Fix,
}

pub struct ZippedWad {
    wad: WadArchive,
    group: Group,
    /// How many folders the WAD is in.
    depth: usize,
    has_name_of_zip: bool,
}

impl ZippedWad {
    pub fn new(file: File, entry: &Entry, zip_stem: &str) -> Result<Self> {
        let wad = WadArchive::open_leniently(file)?;
        let has_name_of_zip = entry.stem().eq_ignore_ascii_case(zip_stem);
        let group = if holds_base_game(wad.file()) {
            Group::BaseGame
        } else if !has_name_of_zip && is_fix(entry) {
            Group::Fix
        } else if wad.map_names().next().is_some() {
            Group::Maps
        } else {
            Group::Resources
        };
        Ok(Self { wad, group, depth: entry.folders().len(), has_name_of_zip })
    }

    pub fn of_loose_lumps(file: File) -> Result<Self> {
        let group = if holds_base_game(&file) { Group::BaseGame } else { Group::LooseLumps };
        Ok(Self { wad: WadArchive::open_leniently(file)?, group, depth: 0, has_name_of_zip: true })
    }
}

/// Whether the name of the WAD or of its folder calls it a fix. "Patches" are pictures, and not a fix.
fn is_fix(entry: &Entry) -> bool {
    let says_fix = |name: &str| {
        let name = name.to_lowercase().replace("patches", "");
        ["fix", "patch", "update"].iter().any(|word| name.contains(word))
    };
    says_fix(entry.stem()) || entry.folders().iter().any(|folder| says_fix(folder))
}

/// A key that sorts names in any letter case, and puts `map2` before `map10`.
fn natural_key(name: &str) -> Vec<u8> {
    const DIGITS: usize = 10;
    let mut key = Vec::new();
    for run in name.to_lowercase().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + DIGITS.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}

/// Returns the WADs in order, with the map to begin in and a warning for each WAD that another's maps hide.
pub fn arrange(mut wads: Vec<ZippedWad>) -> Vec<Part> {
    wads.sort_by_cached_key(|own| {
        (own.group, Reverse(own.depth), own.has_name_of_zip, natural_key(&own.wad.file().name))
    });
    let (base_games, add_ons) = wads.split_at(wads.partition_point(|own| own.group == Group::BaseGame));
    let mut parts = match base_games {
        [] => Vec::new(),
        [only] => vec![Part::Wad(only.wad.file().clone())],
        several => vec![Part::BaseGames(several.iter().map(|own| own.wad.file().clone()).collect())],
    };
    parts.extend(add_ons.iter().map(|own| Part::Wad(own.wad.file().clone())));
    parts.extend(first_map(add_ons).map(Part::FirstMap));
    parts.extend(hidden_maps(add_ons).into_iter().map(Part::Warning));
    parts
}

/// Returns the lowest of the WADs' first maps, unless that is the last WAD's, where a game begins anyway.
fn first_map(wads: &[ZippedWad]) -> Option<String> {
    let firsts = Vec::from_iter(wads.iter().filter_map(|own| own.wad.map_names().next()));
    let last = *firsts.last()?;
    let for_same_game = firsts.into_iter().filter(|name| is_episode_map(name) == is_episode_map(last));
    for_same_game.min_by_key(|name| natural_key(name)).filter(|name| *name != last).map(str::to_owned)
}

fn hidden_maps(wads: &[ZippedWad]) -> Vec<FormatError> {
    let mut winners = BTreeMap::<&str, &str>::new();
    let mut warnings = Vec::new();
    for ZippedWad { wad, .. } in wads.iter().rev().filter(|own| own.group == Group::Maps) {
        if let Some((map, winner)) = wad.map_names().find_map(|map| Some((map, winners.get(map)?))) {
            let message = format!("{winner} replaces its {map}; to play this one, unpack the zip and give this WAD");
            warnings.push(FormatError::new(&wad.file().name, message));
        }
        for map in wad.map_names() {
            winners.entry(map).or_insert(&wad.file().name);
        }
    }
    warnings
}
