//! Maps in the binary Doom and Hexen formats, which differ in their lines and things.

use std::collections::HashMap;
use std::slice::ChunksExact;

use world::{Angle, Kind, Marks, Pegging, Point, Pose, Sector, SectorId, Side, Tag, TextureUse};

use super::draft::{Draft, Linedef, Placement};
use super::map::check_count;
use super::{Fields, WadMap};
use crate::{Origin, Result};

const BLOCKING: u16 = 1;
const STOPS_MONSTERS: u16 = 2;
const TWO_SIDED: u16 = 4;
const UPPER_UNPEGGED: u16 = 8;
const LOWER_UNPEGGED: u16 = 16;
const SECRET: u16 = 32;
const MUFFLES: u16 = 64;
const NEVER_CHARTED: u16 = 128;
const ALWAYS_CHARTED: u16 = 256;
const PASSES_USE: u16 = 512;
const NO_SIDE: u16 = u16::MAX;

const ON_SKILLS: [u16; 3] = [1, 2, 4];
const AMBUSH: u16 = 8;
const DOOM_MULTIPLAYER_ONLY: u16 = 16;
const HEXEN_SINGLE_PLAYER: u16 = 256;

pub fn read(map: &WadMap, draft: &mut Draft) -> Result<()> {
    let is_hexen = map.lump("BEHAVIOR").is_some();
    let (line_bytes, thing_bytes) = if is_hexen { (16, 20) } else { (14, 10) };
    let lines = records(map, "LINEDEFS", line_bytes, 1)?;
    let (vertices, sides) = (records(map, "VERTEXES", 4, 2)?, records(map, "SIDEDEFS", 30, 2)?);
    let (sectors, things) = (records(map, "SECTORS", 26, 1)?, records(map, "THINGS", thing_bytes, 1)?);
    let origin = |noun: &'static str, number: u32| Origin::Record { noun, number, line: None };

    draft.has_foreign_numbers = is_hexen;
    draft.vertices = vertices.map(point).collect();
    for (number, record) in (0..).zip(sectors) {
        let surfaces = [4, 12].map(|at| draft.surface(&record.name_at(at)));
        let sector = Sector {
            effect: draft.numbered(record.u16_at(22)),
            tag: tag(record.u16_at(24)),
            ..Sector::plain([0, 2].map(|at| record.i16_at(at).into()), surfaces, record.i16_at(20).clamp(0, 255) as u8)
        };
        draft.sectors.push((sector, origin("sector", number)));
    }
    // A few names fill thousands of sides.
    let mut known = HashMap::new();
    for (number, record) in (0..).zip(sides) {
        let [upper, lower, middle] = [4, 12, 20].map(|at| match record[at] {
            0 | b'-' => None,
            _ => *known
                .entry(&record[at..at + 8])
                .or_insert_with(|| draft.texture(&record.name_at(at), TextureUse::Wall)),
        });
        let offset = [0, 2].map(|at| record.i16_at(at).into());
        let side = Side { upper, middle, lower, offset, ..Side::bare(SectorId(record.u16_at(28).into())) };
        draft.sides.push((side, origin("sidedef", number)));
    }
    for (number, record) in (0..).zip(lines) {
        let has = |flag: u16| record.u16_at(4) & flag != 0;
        let (special, tag) =
            if is_hexen { (record[6].into(), None) } else { (record.u16_at(6), tag(record.u16_at(8))) };
        let side = |at: usize| Some(record.u16_at(at)).filter(|&side| side != NO_SIDE).map(u32::from);
        draft.lines.push(Linedef {
            blocking: has(BLOCKING),
            pegging: Some(Pegging { upper_unpegged: has(UPPER_UNPEGGED), lower_unpegged: has(LOWER_UNPEGGED) }),
            marks: Marks {
                stops_monsters: has(STOPS_MONSTERS),
                muffles: has(MUFFLES),
                is_secret: has(SECRET),
                passes_use: !is_hexen && has(PASSES_USE),
                is_charted: has(NEVER_CHARTED | ALWAYS_CHARTED).then(|| !has(NEVER_CHARTED)),
            },
            action: draft.numbered(special),
            tag,
            ..Linedef::new(
                [0, 2].map(|at| record.u16_at(at).into()),
                [line_bytes - 4, line_bytes - 2].map(side),
                has(TWO_SIDED),
                origin("linedef", number),
            )
        });
    }
    draft.things = (0..).zip(things).map(|(number, record)| thing(record, origin("thing", number))).collect();
    Ok(())
}

fn records<'a>(map: &'a WadMap, name: &str, size: usize, per_line: usize) -> Result<ChunksExact<'a, u8>> {
    let lump = map.lump(name).ok_or_else(|| {
        map.error(format!(
            "it has no {name} among the map lumps that follow its marker; save it again from a map editor"
        ))
    })?;
    check_count(&name.to_lowercase(), lump.len() / size, per_line).map_err(|fault| map.error(fault))?;
    Ok(lump.chunks_exact(size))
}

fn point(record: &[u8]) -> Point {
    let [x, y] = [0, 2].map(|at| i32::from(record.i16_at(at)) * Point::STEPS_PER_UNIT);
    Point { x, y }
}

fn tag(number: u16) -> Option<Tag> {
    (number != 0).then_some(Tag(number.into()))
}

/// Hexen's record has a tag before the place, a height after it, and an action at its end.
fn thing(record: &[u8], origin: Origin) -> Placement {
    let is_hexen = record.len() == 20;
    let (at, rest) = if is_hexen { (point(&record[2..]), &record[8..]) } else { (point(record), &record[4..]) };
    let has = |flag: u16| rest.u16_at(4) & flag != 0;
    let pose = Pose { at, angle: Angle::from_degrees(rest.i16_at(0).into()) };
    Placement {
        is_in_single_player: if is_hexen { has(HEXEN_SINGLE_PLAYER) } else { !has(DOOM_MULTIPLAYER_ONLY) },
        is_side_entrance: is_hexen && rest[7] != 0,
        ..Placement::new(Kind::Number(rest.u16_at(2)), pose, ON_SKILLS.map(has), has(AMBUSH), origin)
    }
}
