//! Turns other ports' names for compatibility levels into the values of the rules' `compatibility`.

use anyhow::Result;
use formats::{File, FormatError, Library, WadArchive, fold_name};

use super::game_conf::GameConf;

/// Each value, with the names that `-complevel`, COMPLVL and GAMECONF have for it.
const NAMES: [(&str, &str); 3] = [
    ("doom", "doom vanilla 1.9 doom1.9 doom2 ultimate udoom final tnt plutonia limitremoving bugfixed"),
    ("boom", "boom boom2.02 complevel9 mbf"),
    ("mbf21", "mbf21 mbf21ex id24"),
];

/// Returns `doom`, `boom` or `mbf21` for a level's name or number.
pub fn parse_compatibility(level: &str) -> Result<&'static str, String> {
    let level = fold_name(level);
    let named = NAMES.iter().find(|(_, names)| names.split(' ').any(|name| name == level));
    match (named, level.parse::<u8>()) {
        (Some((value, _)), _) => Ok(value),
        (_, Ok(0..=6)) => Ok("doom"),
        (_, Ok(7..=17)) => Ok("boom"),
        (_, Ok(21 | 24)) => Ok("mbf21"),
        _ => Err("use doom, boom, mbf or mbf21, or a number: 0 to 6 for Doom, 7 to 17 for Boom and MBF, or 21".into()),
    }
}

/// The line of a rules file that sets a value from [`parse_compatibility`].
pub fn rule_text(value: &str) -> String {
    format!("compatibility = \"{value}\"\n")
}

/// Adds the rule that a WAD's COMPLVL lump asks for, or else its GAMECONF. Returns a warning for an unknown level.
pub fn add_rule_of_wad(library: &mut Library, wad: File) -> Result<Option<FormatError>> {
    let wad = WadArchive::open_leniently(wad)?;
    let (lump, level) = match wad.lump("COMPLVL") {
        Some(bytes) => ("COMPLVL", Some(String::from_utf8_lossy(bytes).into_owned())),
        None => ("GAMECONF", GameConf::of(&wad).and_then(|conf| conf.executable)),
    };
    let Some(level) = level else { return Ok(None) };
    match parse_compatibility(formats::text::strip_bom(&level).trim_end_matches('\0')) {
        Ok(value) => {
            library.add_rules(&File::new(lump, rule_text(value).into()))?;
            Ok(None)
        }
        Err(fix) => {
            let place = format!("{}, lump {lump}", wad.file().name);
            Ok(Some(FormatError::new(place, format!("its compatibility level is unknown, and is ignored; {fix}"))))
        }
    }
}
