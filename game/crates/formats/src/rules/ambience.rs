//! Reads `[ambience]`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use world::rules::AmbienceRule;

use super::fields::{Fields, RuleValue};
use super::section::Section;
use crate::{Result, fold_name};

const RANGE: RangeInclusive<f64> = 2.0 * AmbienceRule::FULL_VOLUME_DISTANCE..=4096.0;
const DEFAULT_RANGE: f64 = 600.0;
/// The most textures, and the most things, that one entry lists.
const MAX_NAMES: usize = 256;

/// Merges the `[ambience]` tables of all the files. The last file comes first in `files`. Each rule comes with the value
/// that gave it.
pub fn read<'a>(files: Vec<RuleValue<'a>>, things: &Section<'a>) -> Result<Vec<(AmbienceRule, RuleValue<'a>)>> {
    let mut entries = BTreeMap::new();
    for file in files.into_iter().rev() {
        if file.flag() == Ok(false) {
            entries.clear();
            continue;
        }
        for (name, _, value) in file.entries()? {
            if value.flag() == Ok(false) {
                entries.remove(&name);
            } else {
                entries.insert(name, (rule(value, things)?, value));
            }
        }
        if entries.len() > AmbienceRule::MAX_COUNT {
            return Err(file.error(format!(
                "this passes the limit of {} ambient sounds, counting the built-in game's; remove some",
                AmbienceRule::MAX_COUNT
            )));
        }
    }
    Ok(entries.into_values().collect())
}

fn rule<'a>(value: RuleValue<'a>, known_things: &Section<'a>) -> Result<AmbienceRule> {
    let mut fields = Fields::new([value])?;
    let sound = fold_name(fields.required("sound", "\"ambient-water\"")?.text()?);
    let mut textures = Vec::new();
    for texture in names(&mut fields, "textures")? {
        let name = fold_name(texture.text()?);
        if name.strip_suffix('*').unwrap_or(&name).contains('*') {
            return Err(texture.error("`*` works only at the end of a name, as in \"water*\""));
        }
        textures.push(name);
    }
    let mut things = Vec::new();
    for thing in names(&mut fields, "things")? {
        known_things.index(thing)?;
        things.push(fold_name(thing.text()?));
    }
    let sky = fields.flag("sky", false)?;
    let volume = fields.number("volume", 0.0..=1.0, 1.0)? as f32;
    let range = fields.number("range", RANGE, DEFAULT_RANGE)?;
    fields.finish()?;
    if textures.is_empty() && things.is_empty() && !sky {
        return Err(value.error("this sound comes from nothing; give it `textures`, `things` or `sky = true`"));
    }
    Ok(AmbienceRule { sound, textures, things, sky, volume, range })
}

fn names<'a>(fields: &mut Fields<'a>, key: &'static str) -> Result<Vec<RuleValue<'a>>> {
    let names = Vec::from_iter(fields.get(key).into_iter().flat_map(RuleValue::list));
    match names.get(MAX_NAMES) {
        Some(extra) => Err(extra.error(format!("this list passes the limit of {MAX_NAMES} names; shorten it"))),
        None => Ok(names),
    }
}
