//! Parses a map's text, and refuses the properties that are not allowed where they stand.

use std::ops::Range;

use super::file::MapFile;
use crate::{Result, TomlText};

pub fn parse(text: TomlText<'_>) -> Result<MapFile> {
    let file: MapFile = text.parse()?;
    let lights = if file.doom_map.is_some() { f64::from(i16::MIN)..=f64::from(i16::MAX) } else { 0.0..=255.0 };
    let sectors = file.defaults.iter().chain(file.styles.values()).chain(&file.sector);
    for light in sectors.filter_map(|sector| sector.get_ref().light.as_ref()) {
        let level = *light.get_ref();
        if !lights.contains(&level) || level.fract() != 0.0 {
            let message = format!("{level} is not a light level; use a whole number from 0 (black) to 255");
            return Err(text.error(light.span(), message));
        }
    }
    if let Some((span, key)) = first_doom_property(&file).filter(|_| file.doom_map.is_none()) {
        let message = format!("only a Doom map can have `{key}`; remove it, or add doom_map = \"MAP01\" at the top");
        return Err(text.error(span, message));
    }
    Ok(file)
}

/// The first entry that has a property of Doom maps, and that property.
fn first_doom_property(file: &MapFile) -> Option<(Range<usize>, &'static str)> {
    if let Some(names) = &file.imported_with {
        return Some((names.span(), "imported_with"));
    }
    let first_set = |span: Range<usize>, keys: &[(&'static str, bool)]| {
        keys.iter().find(|(_, is_set)| *is_set).map(|&(key, _)| (span, key))
    };
    let of_start = file.start.as_ref().and_then(|spanned| {
        let start = spanned.get_ref();
        let keys = [
            ("skills", start.skills.is_some()),
            ("ambush", start.ambush),
            ("friendly", start.friendly),
            ("modes", start.modes.is_some()),
            ("extra_flags", start.extra_flags.is_some()),
            ("after", start.after.is_some()),
        ];
        first_set(spanned.span(), &keys)
    });
    let of_sectors =
        file.sector.iter().find_map(|sector| first_set(sector.span(), &[("name", sector.get_ref().name.is_some())]));
    let of_walls = file.wall.iter().find_map(|spanned| {
        let wall = spanned.get_ref();
        let keys = [
            ("sectors", wall.sectors.is_some()),
            ("two_sided", wall.two_sided.is_some()),
            ("extra_flags", wall.extra_flags.is_some()),
        ];
        first_set(spanned.span(), &keys)
    });
    let of_things = file.thing.iter().find_map(|spanned| {
        let thing = spanned.get_ref();
        first_set(spanned.span(), &[("modes", thing.modes.is_some()), ("extra_flags", thing.extra_flags.is_some())])
    });
    of_start.or(of_sectors).or(of_walls).or(of_things)
}
