//! Converts a WAD's map to the text of a TOML map.
//!
//! The result is a Doom map, with `doom_map`, a wall for each linedef, and an entry for each sector and thing, all in
//! the WAD's order. Only a map that was compiled from TOML becomes an ordinary map again.

mod entry;
mod names;
mod outlines;
mod walls;
mod writer;

use world::{Bridges, Grid, Map, SectorId, Side, TypeRef};

use self::names::KindNames;
use self::outlines::Outlines;
use self::writer::MapWriter;
use super::losses::Losses;
use super::records::records_of;
use super::source_files;
use crate::wad::{self, RawMap};
use crate::{File, FindingKind, Library, Origins, Result, doom_map_name};

/// The actions of Doom and Boom that scroll the wall that they are on.
const WALL_SCROLLERS: [u16; 3] = [48, 85, 255];

pub struct Import {
    /// The TOML map. A comment at its top repeats `left_out`.
    pub text: String,
    /// A phrase for each kind of feature that a TOML map cannot hold.
    pub left_out: Vec<String>,
}

/// Imports the named map, or else the library's first.
pub fn import(library: &Library, name: Option<&str>) -> Result<Import> {
    let reading = library.read_map(name)?;
    let name = &reading.map.name;
    if let Some(empty) = reading.findings.iter().find(|finding| finding.kind == FindingKind::Empty) {
        return Err(reading.origins.error(empty.origin, &empty.message));
    }
    if let Some(file) = library.map_file(name).filter(|file| doom_map_name(file).is_some()) {
        return Ok(Import { text: file.text()?.as_str().to_owned(), left_out: Vec::new() });
    }
    let mut losses = Losses::default();
    let mut records = if reading.base_game.is_none() {
        records_of(&reading.map)
    } else {
        let maps = wad::read(&File::new(name, library.map_as_wad(name)?), None)?.maps;
        if matches!(reading.map.bridges, Some(Bridges::FromNodes(_))) {
            let without_nodes = wad::finish_without_nodes(maps[0].records()?, Origins::default());
            let what = "things in self-referencing sectors that only the WAD's nodes place (export with that WAD to keep them)";
            losses.add_many(what, count_misplaced_things(&reading.map, &without_nodes.map));
        }
        maps[0].records()?
    };
    // In Doom's format, such features are only numbers, and those are kept.
    if records.uses_hexen_numbers || !records.namespace.is_empty() {
        for finding in reading.findings.iter().filter(|finding| finding.kind == FindingKind::Unsupported) {
            losses.add_named("unsupported features", &finding.label);
        }
    }
    for lump in &records.cut_lumps {
        losses.add_named("the incomplete last record of these damaged lumps", lump);
    }
    records.imported_with = source_files::names(library)?;
    remove_broken_references(&mut records, &mut losses);
    count_losses(&records, &mut losses);

    let names = KindNames::read(library, &records)?;
    let text = MapWriter::new(&records, &Outlines::trace(&records), &names).into_text();
    let left_out = losses.into_list();
    let comment = String::from_iter(left_out.iter().map(|phrase| format!("# Left out of the WAD's map: {phrase}\n")));
    Ok(Import { text: comment + &text, left_out })
}

/// Counts the things, and the start, that two readings of one map put in different sectors.
fn count_misplaced_things(map: &Map, other: &Map) -> usize {
    let grid = Grid::new(&map.lines);
    let places = map.things.iter().map(|thing| thing.pose.at).chain([map.start.at]);
    places.filter(|&at| map.sector_at(&grid, at) != other.sector_at(&grid, at)).count()
}

/// Leaves only records that refer to records which exist.
fn remove_broken_references(records: &mut RawMap, losses: &mut Losses) {
    let vertex_count = records.vertices.len();
    let line_count = records.lines.len();
    records.lines.retain(|linedef| linedef.ends.iter().all(|&vertex| (vertex as usize) < vertex_count));
    losses.add_many("lines with a vertex that does not exist", line_count - records.lines.len());
    for number in records.lines.iter_mut().flat_map(|linedef| &mut linedef.sides) {
        let Some(index) = *number else { continue };
        match records.sides.get_mut(index as usize) {
            None => {
                losses.add("references to sides that do not exist");
                *number = None;
            }
            Some((side, _)) if side.sector.0 as usize >= records.sectors.len() => {
                losses.add("references to sectors that do not exist (the first sector is used)");
                side.sector = SectorId(0);
            }
            Some(_) => {}
        }
    }
}

fn count_losses(records: &RawMap, losses: &mut Losses) {
    let mut users = vec![0_u32; records.sides.len()];
    for &side in records.lines.iter().flat_map(|linedef| linedef.sides.iter().flatten()) {
        users[side as usize] += 1;
    }
    for linedef in &records.lines {
        if records.sides_of(linedef).into_iter().flatten().any(has_separate_offsets) {
            losses.add("separate upper, middle and lower offsets");
        }
        match linedef.action {
            Some(TypeRef::Foreign(_)) => losses.add("actions with Hexen's numbers"),
            // Such an action moves its sidedef's textures, and so those of every line that shares the sidedef.
            Some(TypeRef::Number(number))
                if WALL_SCROLLERS.contains(&number)
                    && linedef.sides[0].is_some_and(|side| users[side as usize] > 1) =>
            {
                losses.add("sharing of a sidedef between a scrolling wall and other lines");
            }
            _ => {}
        }
    }
    for (sector, _) in &records.sectors {
        if matches!(sector.effect, Some(TypeRef::Foreign(_))) {
            losses.add("sector effects with Hexen's numbers");
        }
        let flats = [sector.floor_surface, sector.ceiling_surface].into_iter().filter_map(world::Surface::texture);
        let named_sky = flats.filter(|&flat| records.names.get(flat).name == "SKY");
        losses.add_many("uses of a flat named SKY (they show the sky)", named_sky.count());
    }
}

/// Whether a side's textures have different offsets. A TOML wall has one offset for all three of its textures.
fn has_separate_offsets(side: &Side) -> bool {
    let textures = [side.upper, side.middle, side.lower];
    let mut used = textures.iter().zip(side.part_offsets).filter(|(texture, _)| texture.is_some());
    used.next().is_some_and(|(_, first)| used.any(|(_, other)| other != first))
}
