//! Reads Pilaster's TOML map format, which has sectors (as lists of points), walls and things.

mod builder;
mod doom_map;
mod file;
mod geometry;
mod header;
mod linedefs;
mod shapes;
mod things;
mod triggers;
mod validation;

use std::collections::BTreeMap;

use builder::MapBuilder;
pub use builder::{DEFAULT_CEILING, DEFAULT_LIGHT};
use file::{MapFile, SectorEntry};
pub use header::doom_map_name;
use things::thing;
use toml::Spanned;
use triggers::TriggerTable;
use world::{Grid, Map, Tag};

use crate::name::compose_accents;
pub(crate) use crate::texture_names::SKY;
use crate::wad::{self, RawMap};
use crate::{File, Finding, FindingKind, Origin, Origins, ParsedMap, Result, fold_name, unknown_name_message};

/// Checks that a file has only the keys of a map, with values of the right types. Returns the file's text.
pub fn validate_toml_map(source: &File) -> Result<&str> {
    validation::parse(source.text()?)?;
    Ok(source.text()?.as_str())
}

/// Reads the records of a Doom map. Returns `None` for any other map.
pub fn read_doom_records(name: &str, source: &File) -> Result<Option<(RawMap, Origins)>> {
    let file = validation::parse(source.text()?)?;
    let Some(doom_map) = &file.doom_map else { return Ok(None) };
    doom_map::records(name, doom_map, &file, builder_with_sectors(&file, source)?).map(Some)
}

/// Reads the folded name of each of a map's tags.
pub fn read_tag_names(source: &File) -> Result<BTreeMap<Tag, String>> {
    Ok(trigger_table(&validation::parse(source.text()?)?).into_tag_names())
}

fn trigger_table(file: &MapFile) -> TriggerTable {
    let tags = (file.sector.iter().flat_map(|sector| &sector.get_ref().tag))
        .chain(file.wall.iter().flat_map(|wall| &wall.get_ref().tag))
        .chain(file.thing.iter().flat_map(|thing| &thing.get_ref().tag));
    if file.doom_map.is_some() {
        let targets = (file.sector.iter().flat_map(|sector| &sector.get_ref().target))
            .chain(file.wall.iter().flat_map(|wall| &wall.get_ref().target))
            .chain(file.thing.iter().flat_map(|thing| &thing.get_ref().target));
        TriggerTable::for_doom_map(tags, targets.map(Spanned::get_ref))
    } else {
        TriggerTable::new(tags)
    }
}

fn builder_with_sectors<'a>(file: &'a MapFile, source: &'a File) -> Result<MapBuilder<'a>> {
    let text = source.text()?;
    for shared in file.defaults.iter().chain(file.styles.values()) {
        if let Some(key) = shared.get_ref().sector_only_key() {
            return Err(text
                .error(shared.span(), format!("[defaults] and styles cannot have {key}; move that to a [[sector]]")));
        }
    }
    let mut builder = MapBuilder::new(text, trigger_table(file), Origins::for_toml(source), file.doom_map.is_some());
    if file.sector.is_empty() {
        let message = "this map has no rooms; add a [[sector]] with its points";
        builder.findings.push(Finding::error(FindingKind::Empty, Origin::Whole, None, message));
    }
    let styles = BTreeMap::from_iter(file.styles.iter().map(|(name, style)| (fold_name(name), style.get_ref())));
    for sector in &file.sector {
        let style = sector.get_ref().style.as_ref().map(|name| {
            let unknown = || {
                text.error(
                    name.span(),
                    unknown_name_message("style", name.get_ref(), styles.keys().map(String::as_str)),
                )
            };
            styles.get(&fold_name(name.get_ref())).copied().ok_or_else(unknown)
        });
        let layers: [Option<&SectorEntry>; 3] =
            [Some(sector.get_ref()), style.transpose()?, file.defaults.as_ref().map(Spanned::get_ref)];
        builder.add_sector(sector, &Vec::from_iter(layers.into_iter().flatten()))?;
    }
    Ok(builder)
}

/// Reads a TOML map. A mistake that leaves the rest of the map readable becomes a finding, not an `Err`.
pub fn read(name: &str, source: &File) -> Result<ParsedMap> {
    let file = validation::parse(source.text()?)?;
    let mut builder = builder_with_sectors(&file, source)?;
    if let Some(doom_map) = &file.doom_map {
        let (raw_map, origins) = doom_map::records(name, doom_map, &file, builder)?;
        return Ok(wad::finish_without_nodes(raw_map, origins));
    }
    for wall in &file.wall {
        builder.add_wall(wall);
    }
    let lines = builder.lines()?;
    let appearance = std::mem::take(&mut builder.appearance);
    let things = file.thing.iter().map(|entry| thing(entry, &mut builder.trigger_table)).collect();
    let MapBuilder { trigger_table, names, sectors, mut origins, mut findings, .. } = builder;
    findings.extend(trigger_table.findings);
    let (triggers, textures);
    (triggers, origins.triggers) = trigger_table.triggers.into_iter().unzip();
    (textures, origins.textures) = names.into_lists();
    origins.things = file.thing.iter().map(|thing| Origin::of("thing", thing)).collect();
    origins.start = file.start.as_ref().map(|start| Origin::of("start", start));
    let map = Map {
        name: name.to_owned(),
        things,
        sectors,
        lines,
        start: file.start.map(Spanned::into_inner).map(|start| start.at.facing(start.angle)).unwrap_or_default(),
        textures,
        sky: file.sky.unwrap_or_else(|| SKY.to_owned()),
        triggers,
        switches: Vec::new(),
        title: file.title.as_deref().map_or_else(|| name.to_owned(), compose_accents),
        music: file.music,
        next: file.next,
        appearance,
        ..Map::default()
    };
    if origins.start.is_none() {
        let message = "this map has no start; add [start] with at = [x, y]";
        findings.push(Finding::error(FindingKind::NoStart, Origin::Whole, None, message));
    }
    let mut reading =
        ParsedMap { map, origins, findings, base_game: None, doom_map: None, saved_tree: None, linedef_triggers: 0..0 };
    let strays = reading.outside_warnings(&Grid::new(&reading.map.lines));
    reading.findings.extend(strays.into_iter().map(|stray| Finding { is_error: true, ..stray }));
    Ok(reading)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_too_many_lines(walls: impl Iterator<Item = [[f64; 2]; 2]>) {
        let text = String::from_iter(walls.map(|points| format!("[[wall]]\npoints = {points:?}\n")));
        let refusal = read("a", &File::new("a.toml", text.into())).err().expect("it was read");
        assert!(refusal.message.contains("limit of 1000000 lines"), "{refusal}");
    }

    /// These walls would make 128 million lines, which do not fit in memory.
    #[test]
    fn a_lattice_of_walls_is_refused_before_all_its_lines_are_made() {
        let places = (1..=8000).map(|wall| f64::from(4 * wall));
        assert_too_many_lines(places.flat_map(|at| [[[at, 0.0], [at, 32004.0]], [[0.0, at], [32004.0, at]]]));
    }

    /// Each wall is split by all the others, into nine million pieces in total.
    #[test]
    fn walls_that_lie_along_each_other_count_towards_the_limit_on_lines() {
        for slope in [0.0, 1.0] {
            let starts = (0..3000).map(|wall| f64::from(wall) / 256.0);
            assert_too_many_lines(starts.map(|start| [start, start + 30.0].map(|x| [x + 8.0, x * slope + 8.0])));
        }
    }
}
