//! Reads a MUSINFO lump: a map's name, and then lines that give a track's number and its music, such as `1 D_STALKS`.

use std::collections::BTreeMap;

use world::rules::MapRule;

use super::references::{Reference, ReferenceKind};
use super::tokens::Token;
use super::warnings::Warnings;

/// A map's music, by the number of each track.
pub type Tracks = BTreeMap<u32, Reference>;

/// Returns each map's tracks, by the map's name in upper case.
pub fn read(tokens: &[Token], warnings: &mut Warnings) -> BTreeMap<String, Tracks> {
    let mut maps = BTreeMap::new();
    let mut map = None;
    for mut line in tokens.chunk_by(|first, second| first.line == second.line) {
        while !line.is_empty() {
            match read_item(line, &mut map, &mut maps, warnings) {
                Ok(rest) => line = rest,
                Err(message) => {
                    warnings.add(line[0].line, message);
                    break;
                }
            }
        }
    }
    maps
}

/// Reads a map's name or a track from the start of a line, and returns the rest of the line.
fn read_item<'a>(
    line: &'a [Token],
    map: &mut Option<String>,
    maps: &mut BTreeMap<String, Tracks>,
    warnings: &Warnings,
) -> Result<&'a [Token], String> {
    match line {
        [comment, ..] if comment.text.starts_with([';', '#']) => Ok(&[]),
        [number, music, rest @ ..] if is_number(number) => {
            let map = map.clone().ok_or("this track belongs to no map; put a map's name, such as MAP01, above it")?;
            // Track 0 is always the map's own music, whatever the lump says.
            if number.text != "0" {
                let number = number.number(1, MapRule::MAX_MUSIC_TRACK.into())?;
                let place = warnings.place(music.line);
                let music = Reference { kind: ReferenceKind::Music, name: music.lump_name()?, place };
                maps.entry(map).or_default().insert(number, music);
            }
            Ok(rest)
        }
        [name, rest @ ..] if is_map_name(name) => {
            *map = Some(name.lump_name()?);
            Ok(rest)
        }
        _ => Err(format!("{} is out of place; write a map's name, or a track as in `1 D_RUNNIN`", line[0].excerpt())),
    }
}

fn is_number(token: &Token) -> bool {
    token.text.starts_with(|first: char| first.is_ascii_digit() || first == '-')
}

fn is_map_name(token: &Token) -> bool {
    token.text.starts_with(|first: char| first.is_ascii_alphabetic())
}
