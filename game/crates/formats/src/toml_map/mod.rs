//! Reads Pilaster's TOML map format, which has sectors (as lists of points), walls and things.

mod builder;
mod file;
mod geometry;
mod header;
mod shapes;
mod triggers;

use std::collections::BTreeMap;

use builder::MapBuilder;
pub use builder::{DEFAULT_CEILING, DEFAULT_LIGHT};
use file::{MapFile, SectorEntry, ThingEntry};
pub use header::doom_map_name;
use toml::Spanned;
use triggers::TriggerTable;
use world::{Grid, Map, Thing, Tier, TypeRef};

use crate::name::compose_accents;
use crate::{File, Finding, FindingKind, Origin, Origins, ParsedMap, Result, fold_name, unknown_name_message};

pub(crate) const SKY: &str = "sky";

/// Checks that a file has only the keys of a map, with values of the right types. Returns the file's text.
pub fn validate_toml_map(source: &File) -> Result<&str> {
    source.text()?.parse::<MapFile>()?;
    Ok(source.text()?.as_str())
}

/// Reads a TOML map. A mistake that leaves the rest of the map readable becomes a finding, not an `Err`.
pub fn read(name: &str, source: &File) -> Result<ParsedMap> {
    let text = source.text()?;
    let file: MapFile = text.parse()?;
    for shared in file.defaults.iter().chain(file.styles.values()) {
        if let Some(key) = shared.get_ref().sector_only_key() {
            return Err(text
                .error(shared.span(), format!("[defaults] and styles cannot have {key}; move that to a [[sector]]")));
        }
    }
    let tags = (file.sector.iter().flat_map(|sector| &sector.get_ref().tag))
        .chain(file.wall.iter().flat_map(|wall| &wall.get_ref().tag))
        .chain(file.thing.iter().flat_map(|thing| &thing.get_ref().tag));
    let mut builder = MapBuilder::new(text, TriggerTable::new(tags), Origins::for_toml(source));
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
    let mut reading = ParsedMap { map, origins, findings, base_game: None, saved_tree: None, multiplayer_things: 0 };
    let strays = reading.outside_warnings(&Grid::new(&reading.map.lines));
    reading.findings.extend(strays.into_iter().map(|stray| Finding { is_error: true, ..stray }));
    Ok(reading)
}

fn thing(spanned: &Spanned<ThingEntry>, trigger_table: &mut TriggerTable) -> Thing {
    let entry = spanned.get_ref();
    if entry.waits && entry.tag.is_none() {
        let message = "this thing waits, but nothing can summon it; give it a `tag`";
        trigger_table.findings.push(Finding::error(
            FindingKind::NoTarget,
            Origin::of("thing", spanned),
            Some(entry.at.point()),
            message,
        ));
    }
    Thing {
        kind: TypeRef::Name(fold_name(&entry.kind)),
        pose: entry.at.facing(entry.angle),
        tiers: [Tier::Easy, Tier::Normal, Tier::Hard]
            .map(|tier| entry.skills.as_ref().is_none_or(|tiers| tiers.contains(&tier))),
        ambush: entry.ambush,
        is_friendly: entry.friendly,
        waits_for_summon: entry.waits,
        tag: trigger_table.tag(entry.tag.as_ref()),
        trigger: trigger_table.shared_trigger(&entry.action, &entry.target, entry.at.point()),
    }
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
