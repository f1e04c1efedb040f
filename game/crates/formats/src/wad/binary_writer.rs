//! Writes a map's records in Doom's binary format.

use std::collections::HashMap;

use world::{SectorId, Side, Surface, Tag, TextureId, TypeRef};

use super::binary::{NO_SIDE, line_flags, thing_flags};
use super::conventions::SKY_FLATS;
use super::pack::padded;
use super::raw_map::RawMap;

/// Records refer to each other by 16-bit numbers, of which the last means none.
const MAX_RECORDS: usize = u16::MAX as usize;

/// The lumps that a map's author makes, as opposed to a node builder.
#[derive(Default)]
pub struct BinaryMap {
    pub things: Vec<u8>,
    pub linedefs: Vec<u8>,
    pub sidedefs: Vec<u8>,
    pub vertexes: Vec<u8>,
    pub sectors: Vec<u8>,
}

/// Writes the records, with their numbers rounded. Only kinds that are numbers are written, and the textures' names
/// must fit in eight letters. An error says which limit the map passes.
pub fn write(records: &RawMap) -> Result<BinaryMap, String> {
    check_count("vertices", records.vertices.len())?;
    check_count("lines", records.lines.len())?;
    check_count("sectors", records.sectors.len())?;
    let mut lumps = BinaryMap::default();
    for vertex in &records.vertices {
        push_signed(&mut lumps.vertexes, "coordinate", &vertex.units())?;
    }
    for placed in &records.things {
        push_signed(&mut lumps.things, "coordinate", &placed.thing.pose.at.units())?;
        push_wrapped(&mut lumps.things, &[placed.degrees]);
        push_words(&mut lumps.things, &[number_of(Some(&placed.thing.kind)), thing_flags(placed)]);
    }
    for (id, (sector, _)) in (0..).map(SectorId).zip(&records.sectors) {
        push_signed(&mut lumps.sectors, "height", &[sector.floor, sector.ceiling])?;
        for surface in [sector.floor_surface, sector.ceiling_surface] {
            lumps.sectors.extend(match surface {
                Surface::Texture(texture) => name_of(records, Some(texture)),
                Surface::Sky => padded(SKY_FLATS[0]),
            });
        }
        let light = records.light_of(id) as u16;
        push_words(&mut lumps.sectors, &[light, number_of(sector.effect.as_ref()), tag_number(sector.tag)?]);
    }
    write_lines(records, &mut lumps)?;
    Ok(lumps)
}

/// If there are too many sides for the format, equal sides share a sidedef.
fn write_lines(records: &RawMap, lumps: &mut BinaryMap) -> Result<(), String> {
    let must_share = records.lines.iter().flat_map(|linedef| linedef.sides).flatten().count() > MAX_RECORDS;
    let mut shared = HashMap::new();
    let mut side_count = 0;
    for linedef in &records.lines {
        // An action may change the sidedefs of its own line, and of the lines with its tag.
        let can_share = must_share && linedef.action.is_none() && linedef.tag.is_none();
        let mut numbers = [NO_SIDE; 2];
        for (number, side) in numbers.iter_mut().zip(records.sides_of(linedef)) {
            let Some(side) = side else { continue };
            let record = sidedef(records, side);
            let index = if can_share { *shared.entry(record.clone()).or_insert(side_count) } else { side_count };
            if index == side_count {
                lumps.sidedefs.extend(record);
                side_count += 1;
                check_count("different sides", side_count)?;
            }
            *number = index as u16;
        }
        push_words(&mut lumps.linedefs, &linedef.ends.map(|vertex| vertex as u16));
        let special = number_of(linedef.action.as_ref());
        push_words(&mut lumps.linedefs, &[line_flags(linedef), special, tag_number(linedef.tag)?]);
        push_words(&mut lumps.linedefs, &numbers);
    }
    Ok(())
}

fn sidedef(records: &RawMap, side: &Side) -> Vec<u8> {
    let mut record = Vec::new();
    push_wrapped(&mut record, &side.offset);
    for texture in [side.upper, side.lower, side.middle] {
        record.extend(name_of(records, texture));
    }
    push_words(&mut record, &[side.sector.0 as u16]);
    record
}

fn check_count(what: &str, count: usize) -> Result<(), String> {
    if count > MAX_RECORDS {
        return Err(format!("it passes the limit of {MAX_RECORDS} {what} in Doom's format; split it in two"));
    }
    Ok(())
}

fn name_of(records: &RawMap, texture: Option<TextureId>) -> [u8; 8] {
    padded(texture.map_or("-", |id| &records.names.get(id).name))
}

fn number_of(kind: Option<&TypeRef>) -> u16 {
    if let Some(TypeRef::Number(number)) = kind { *number } else { 0 }
}

fn tag_number(tag: Option<Tag>) -> Result<u16, String> {
    let number = tag.map_or(0, |Tag(number)| number as usize);
    check_count("tags", number).map(|()| number as u16)
}

fn push_words(lump: &mut Vec<u8>, words: &[u16]) {
    lump.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}

/// For offsets and angles, which repeat.
fn push_wrapped(lump: &mut Vec<u8>, values: &[f64]) {
    lump.extend(values.iter().flat_map(|value| (value.round() as i64 as i16).to_le_bytes()));
}

fn push_signed(lump: &mut Vec<u8>, what: &str, values: &[f64]) -> Result<(), String> {
    if let Some(value) = values.iter().find(|value| i16::try_from(value.round() as i64).is_err()) {
        return Err(format!("Doom's format cannot hold the {what} {value}; keep it from -32768 to 32767"));
    }
    push_wrapped(lump, values);
    Ok(())
}
