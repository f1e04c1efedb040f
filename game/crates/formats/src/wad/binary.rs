//! Reads maps in the binary Doom and Hexen formats. The two formats differ in their linedefs and things.

use std::collections::HashMap;
use std::slice::ChunksExact;

use world::{Angle, LineFlags, Pegging, Point, Pose, Sector, SectorId, Side, Tag, TextureUse, TypeRef};

use super::raw_map::{Linedef, RawMap, RawThing, check_count};
use super::{Lump, RecordFields, find_lump};
use crate::{FormatError, Origin, Result};

const BLOCKING: u16 = 1;
const STOPS_MONSTERS: u16 = 2;
const TWO_SIDED: u16 = 4;
const UPPER_UNPEGGED: u16 = 8;
const LOWER_UNPEGGED: u16 = 16;
const SECRET: u16 = 32;
const BLOCKS_SOUND: u16 = 64;
const NEVER_ON_AUTOMAP: u16 = 128;
const ALWAYS_ON_AUTOMAP: u16 = 256;
const PASSES_USE: u16 = 512;
/// Some old editors set every unused flag. If this one is set, the flags that later ports added mean nothing.
const RESERVED: u16 = 2048;
const STOPS_LAND_MONSTERS: u16 = 4096;
const STOPS_PLAYERS: u16 = 8192;
pub const NO_SIDE: u16 = u16::MAX;

const ON_SKILLS: [u16; 3] = [1, 2, 4];
const AMBUSH: u16 = 8;
const DOOM_MULTIPLAYER_ONLY: u16 = 16;
const NOT_IN_DEATHMATCH: u16 = 32;
const NOT_IN_COOP: u16 = 64;
const FRIEND: u16 = 128;
/// Like `RESERVED`, for a thing.
const RESERVED_FOR_THINGS: u16 = 256;
const HEXEN_SINGLE_PLAYER: u16 = 256;
const HEXEN_COOP: u16 = 512;
const HEXEN_DEATHMATCH: u16 = 1024;

/// Reads one map's lumps. `place` names the map in error messages.
pub fn read(lumps: &[Lump], place: &str, raw_map: &mut RawMap) -> Result<()> {
    let is_hexen = find_lump(lumps, "BEHAVIOR").is_some();
    let (line_bytes, thing_bytes) = if is_hexen { (16, 20) } else { (14, 10) };
    let lines = records(lumps, place, "LINEDEFS", line_bytes, 1)?;
    let vertices = records(lumps, place, "VERTEXES", 4, 2)?;
    let sides = records(lumps, place, "SIDEDEFS", 30, 2)?;
    let sectors = records(lumps, place, "SECTORS", 26, 1)?;
    let things = records(lumps, place, "THINGS", thing_bytes, 1)?;
    let origin = |noun: &'static str, number: u32| Origin::Record { noun, number, line: None };

    let lists = [
        ("THINGS", &things),
        ("LINEDEFS", &lines),
        ("SIDEDEFS", &sides),
        ("VERTEXES", &vertices),
        ("SECTORS", &sectors),
    ];
    raw_map.cut_lumps = lists.iter().filter(|(_, list)| !list.remainder().is_empty()).map(|&(name, _)| name).collect();
    raw_map.uses_hexen_numbers = is_hexen;
    raw_map.vertices = vertices.map(point).collect();
    for (number, record) in (0..).zip(sectors) {
        let surfaces = [4, 12].map(|at| raw_map.surface(&record.name_at(at)));
        let sector = Sector {
            effect: raw_map.numbered(record.u16_at(22)),
            tag: tag(record.u16_at(24)),
            ..Sector::plain([0, 2].map(|at| record.i16_at(at).into()), surfaces, record.i16_at(20).clamp(0, 255) as u8)
        };
        if record.i16_at(20) != i16::from(sector.light) {
            raw_map.wide_lights.insert(SectorId(number), record.i16_at(20));
        }
        raw_map.sectors.push((sector, origin("sector", number)));
    }
    // Cache the texture ids, because thousands of sidedefs use the same few names.
    let mut known = HashMap::new();
    for (number, record) in (0..).zip(sides) {
        let [upper, lower, middle] = [4, 12, 20].map(|at| match record[at] {
            0 | b'-' => None,
            _ => *known
                .entry(&record[at..at + 8])
                .or_insert_with(|| raw_map.texture(&record.name_at(at), TextureUse::Wall)),
        });
        let offset = [0, 2].map(|at| record.i16_at(at).into());
        let side = Side { upper, middle, lower, offset, ..Side::untextured(SectorId(record.u16_at(28).into())) };
        raw_map.sides.push((side, origin("sidedef", number)));
    }
    for (number, record) in (0..).zip(lines) {
        let has = |flag: u16| record.u16_at(4) & flag != 0;
        let has_extended = |flag: u16| !is_hexen && has(flag) && !has(RESERVED);
        let (special, tag) =
            if is_hexen { (record[6].into(), None) } else { (record.u16_at(6), tag(record.u16_at(8))) };
        let side = |at: usize| Some(record.u16_at(at)).filter(|&side| side != NO_SIDE).map(u32::from);
        let mut linedef = Linedef {
            blocking: has(BLOCKING),
            pegging: Some(Pegging { upper_unpegged: has(UPPER_UNPEGGED), lower_unpegged: has(LOWER_UNPEGGED) }),
            marks: LineFlags {
                blocks_monsters: has(STOPS_MONSTERS),
                blocks_land_monsters: has_extended(STOPS_LAND_MONSTERS),
                blocks_players: has_extended(STOPS_PLAYERS),
                blocks_sound: has(BLOCKS_SOUND),
                is_secret: has(SECRET),
                passes_use: has_extended(PASSES_USE),
                once_passed_use: !is_hexen && has(PASSES_USE) && has(RESERVED),
                shows_on_automap: has(NEVER_ON_AUTOMAP | ALWAYS_ON_AUTOMAP).then(|| !has(NEVER_ON_AUTOMAP)),
            },
            action: raw_map.numbered(special),
            tag,
            ..Linedef::new(
                [0, 2].map(|at| record.u16_at(at).into()),
                [line_bytes - 4, line_bytes - 2].map(side),
                has(TWO_SIDED),
                origin("linedef", number),
            )
        };
        if !is_hexen {
            linedef.extra_flags = record.u16_at(4) & !line_flags(&linedef);
        }
        raw_map.lines.push(linedef);
    }
    raw_map.things = (0..).zip(things).map(|(number, record)| thing(record, origin("thing", number))).collect();
    Ok(())
}

fn records<'a>(
    lumps: &'a [Lump],
    place: &str,
    name: &str,
    size: usize,
    per_line: usize,
) -> Result<ChunksExact<'a, u8>> {
    let lump = find_lump(lumps, name).ok_or_else(|| {
        let message =
            format!("it has no {name} among the map lumps that follow its marker; save it again from a map editor");
        FormatError::new(place, message)
    })?;
    check_count(&name.to_lowercase(), lump.len() / size, per_line).map_err(|fault| FormatError::new(place, fault))?;
    Ok(lump.chunks_exact(size))
}

fn point(record: &[u8]) -> Point {
    let [x, y] = [0, 2].map(|at| i32::from(record.i16_at(at)) * Point::STEPS_PER_UNIT);
    Point { x, y }
}

fn tag(number: u16) -> Option<Tag> {
    (number != 0).then_some(Tag(number.into()))
}

/// Reads a thing record. Hexen's record adds a tag before the position, a height after the position, and an action at
/// the end.
fn thing(record: &[u8], origin: Origin) -> RawThing {
    let is_hexen = record.len() == 20;
    let (at, rest) = if is_hexen { (point(&record[2..]), &record[8..]) } else { (point(record), &record[4..]) };
    let has = |flag: u16| rest.u16_at(4) & flag != 0;
    let pose = Pose { at, angle: Angle::from_degrees(rest.i16_at(0).into()) };
    let has_extended = |flag: u16| !is_hexen && has(flag) && !has(RESERVED_FOR_THINGS);
    let mut raw = RawThing {
        degrees: rest.i16_at(0).into(),
        is_in_coop: if is_hexen { has(HEXEN_COOP) } else { !has_extended(NOT_IN_COOP) },
        is_in_deathmatch: if is_hexen { has(HEXEN_DEATHMATCH) } else { !has_extended(NOT_IN_DEATHMATCH) },
        is_in_single_player: if is_hexen { has(HEXEN_SINGLE_PLAYER) } else { !has(DOOM_MULTIPLAYER_ONLY) },
        is_side_entrance: is_hexen && rest[7] != 0,
        ..RawThing::new(TypeRef::Number(rest.u16_at(2)), pose, ON_SKILLS.map(has), has(AMBUSH), origin)
    };
    raw.thing.is_friendly = has_extended(FRIEND);
    if !is_hexen {
        raw.extra_flags = rest.u16_at(4) & !thing_flags(&raw);
    }
    raw
}

/// A linedef's flags in Doom's format.
pub fn line_flags(linedef: &Linedef) -> u16 {
    let marks = linedef.marks;
    let flags = [
        (BLOCKING, linedef.blocking),
        (STOPS_MONSTERS, marks.blocks_monsters),
        (TWO_SIDED, linedef.is_two_sided),
        (UPPER_UNPEGGED, linedef.pegging.is_some_and(|pegging| pegging.upper_unpegged)),
        (LOWER_UNPEGGED, linedef.pegging.is_some_and(|pegging| pegging.lower_unpegged)),
        (SECRET, marks.is_secret),
        (BLOCKS_SOUND, marks.blocks_sound),
        (NEVER_ON_AUTOMAP, marks.shows_on_automap == Some(false)),
        (ALWAYS_ON_AUTOMAP, marks.shows_on_automap == Some(true)),
        (PASSES_USE, marks.passes_use),
        (STOPS_LAND_MONSTERS, marks.blocks_land_monsters),
        (STOPS_PLAYERS, marks.blocks_players),
    ];
    linedef.extra_flags | bits_of(&flags)
}

/// A thing's flags in Doom's format.
pub fn thing_flags(placed: &RawThing) -> u16 {
    let thing = &placed.thing;
    let flags = [
        (ON_SKILLS[0], thing.tiers[0]),
        (ON_SKILLS[1], thing.tiers[1]),
        (ON_SKILLS[2], thing.tiers[2]),
        (AMBUSH, thing.ambush),
        (DOOM_MULTIPLAYER_ONLY, !placed.is_in_single_player),
        (NOT_IN_DEATHMATCH, !placed.is_in_deathmatch),
        (NOT_IN_COOP, !placed.is_in_coop),
        (FRIEND, thing.is_friendly),
    ];
    placed.extra_flags | bits_of(&flags)
}

fn bits_of(flags: &[(u16, bool)]) -> u16 {
    flags.iter().filter(|(_, is_set)| *is_set).map(|(bit, _)| bit).sum()
}
