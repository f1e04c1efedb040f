//! Maps in binary Doom format. Their own nodes, blockmap and reject table are not read.

use std::slice::ChunksExact;

use world::{
    Angle, Edge, Kind, Line, Map, Middle, Pegging, Point, Pose, Sector, SectorId, Side, Surface, TextureUse, Thing,
};

use super::{Fields, Lump};
use crate::name::TextureNames;
use crate::{Error, Result};

const BLOCKING: u16 = 1;
const TWO_SIDED: u16 = 4;
const UPPER_UNPEGGED: u16 = 8;
const LOWER_UNPEGGED: u16 = 16;
const NO_SIDE: u16 = u16::MAX;

const ON_SKILLS: [u16; 3] = [1, 2, 4];
const AMBUSH: u16 = 8;
const MULTIPLAYER_ONLY: u16 = 16;
const PLAYER_START: u16 = 1;
const DEATHMATCH_START: u16 = 11;

#[derive(Clone)]
pub struct WadMap {
    pub name: String,
    file: String,
    lumps: Vec<Lump>,
}

impl WadMap {
    pub(super) fn new(marker: &Lump, lumps: &[Lump]) -> Self {
        Self { name: marker.name.clone(), file: marker.file.name.clone(), lumps: lumps.to_vec() }
    }

    pub fn place(&self) -> String {
        format!("{}, map {}", self.file, self.name)
    }

    pub fn read(&self, warnings: &mut Vec<String>) -> Result<Map> {
        for (lump, format) in [("TEXTMAP", "UDMF"), ("BEHAVIOR", "Hexen")] {
            if self.lumps.iter().any(|own| own.name == lump) {
                return Err(self
                    .error(format!("it is in {format} format, which Pilaster does not read; save it in Doom format")));
            }
        }
        let mut names = TextureNames::default();
        let sectors: Vec<Sector> = self.records("SECTORS", 26)?.map(|record| sector(record, &mut names)).collect();
        let lines = self.lines(sectors.len(), &mut names, warnings)?;
        let pose = |record: &[u8]| Pose { at: point(record), angle: Angle::from_degrees(record.i16_at(4).into()) };
        let records = self.records("THINGS", 10)?;
        let start = [PLAYER_START, DEATHMATCH_START]
            .iter()
            .find_map(|&kind| records.clone().rfind(|record| record.u16_at(6) == kind));
        let start = start.map(pose).ok_or_else(|| self.error("it has no player start; add a thing of type 1"))?;
        let thing = |record: &[u8]| Thing {
            kind: Kind::Number(record.u16_at(6)),
            pose: pose(record),
            tiers: ON_SKILLS.map(|flag| record.u16_at(8) & flag != 0),
            ambush: record.u16_at(8) & AMBUSH != 0,
            waits: false,
            tag: None,
            trigger: None,
        };
        let things = records.filter(|record| record.u16_at(8) & MULTIPLAYER_ONLY == 0).map(thing).collect();
        Ok(Map {
            name: self.name.clone(),
            sectors,
            lines,
            things,
            start,
            textures: names.into_list(),
            sky: sky(&self.name),
            title: self.name.clone(),
            ..Map::default()
        })
    }

    fn lines(&self, sectors: usize, names: &mut TextureNames, warnings: &mut Vec<String>) -> Result<Vec<Line>> {
        let (records, vertices, sides) =
            (self.records("LINEDEFS", 14)?, self.records("VERTEXES", 4)?, self.records("SIDEDEFS", 30)?);
        if records.len() > Map::MAX_LINES {
            return Err(self.error(format!("it has {} lines, and the limit is {}", records.len(), Map::MAX_LINES)));
        }
        let (mut lines, mut backs, mut broken) = (Vec::new(), Vec::new(), Vec::new());
        for (number, record) in records.enumerate() {
            let ends = [0, 2].map(|at| vertices.clone().nth(record.u16_at(at).into()).map(point));
            let [front, back] = [10, 12].map(|at| {
                let record = sides.clone().nth(Some(record.u16_at(at)).filter(|&side| side != NO_SIDE)?.into())?;
                (usize::from(record.u16_at(28)) < sectors).then(|| side(record, names))
            });
            if ends.contains(&None) || front.is_none() || (back.is_none() && record.u16_at(12) != NO_SIDE) {
                broken.push(number);
            }
            let [Some(start), Some(end)] = ends else { continue };
            let has = |flag: u16| record.u16_at(4) & flag != 0;
            let pegging = Some(Pegging { upper_unpegged: has(UPPER_UNPEGGED), lower_unpegged: has(LOWER_UNPEGGED) });
            let line = |edge: Edge, front: Side, back: Option<Side>| Line {
                blocking: has(BLOCKING),
                pegging,
                middle: Middle::Once,
                ..Line::plain(edge, front, back)
            };
            let edge = Edge { start, end };
            match (front, back) {
                _ if start == end => {}
                (Some(front), back) if has(TWO_SIDED) => lines.push(line(edge, front, back)),
                // Without the flag, each side that there is stands as a solid wall.
                (front, back) => {
                    lines.extend(front.map(|front| line(edge, front, None)));
                    backs.extend(back.map(|back| line(edge.reversed(), back, None)));
                }
            }
        }
        if let [first, ..] = broken[..] {
            let count = broken.len();
            warnings.push(format!("{count} line(s), the first being number {first}, name a vertex, side or sector that is not there; what is sound in them is kept"));
        }
        lines.append(&mut backs);
        if lines.is_empty() {
            return Err(self.error("it has no usable lines; draw a room in it"));
        }
        Ok(lines)
    }

    fn records(&self, name: &str, size: usize) -> Result<ChunksExact<'_, u8>> {
        let lump = self.lumps.iter().find(|lump| lump.name == name);
        Ok(lump
            .ok_or_else(|| self.error(format!("it has no {name} lump; save it again from a map editor")))?
            .bytes()
            .chunks_exact(size))
    }

    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.place(), message)
    }
}

fn point(record: &[u8]) -> Point {
    Point::from_units([0, 2].map(|at| record.i16_at(at).into()))
}

fn sector(record: &[u8], names: &mut TextureNames) -> Sector {
    let surfaces = [4, 12].map(|at| match record.name_at(at).as_str() {
        "F_SKY1" => Surface::Sky,
        name => Surface::Texture(names.id(name, TextureUse::Flat)),
    });
    Sector::plain([0, 2].map(|at| record.i16_at(at).into()), surfaces, record.i16_at(20).clamp(0, 255) as u8)
}

fn side(record: &[u8], names: &mut TextureNames) -> Side {
    let [upper, lower, middle] = [4, 12, 20].map(|at| {
        let name = record.name_at(at);
        (!name.is_empty() && !name.starts_with('-')).then(|| names.id(&name, TextureUse::Wall))
    });
    Side {
        sector: SectorId(record.u16_at(28).into()),
        upper,
        middle,
        lower,
        offset: [0, 2].map(|at| record.i16_at(at).into()),
        trigger: None,
    }
}

/// The format has no field for the sky: it follows from the episode, or the map's number.
fn sky(map: &str) -> String {
    let number = match (map.as_bytes(), map.strip_prefix("MAP").and_then(|number| number.parse::<u32>().ok())) {
        ([b'E', episode @ b'1'..=b'4', b'M', ..], _) => episode - b'0',
        (_, Some(12..=20)) => 2,
        (_, Some(21..)) => 3,
        _ => 1,
    };
    format!("SKY{number}")
}
