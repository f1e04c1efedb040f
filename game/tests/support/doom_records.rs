//! Reads the records of a map in Doom's format, from the format's published description.

use super::nodes::lumps;

/// A map's records, with the vertices and sidedefs that they refer to written in place.
#[derive(Debug, PartialEq)]
pub struct DoomRecords {
    pub things: Vec<[i16; 5]>,
    pub lines: Vec<LineRecord>,
    pub sectors: Vec<SectorRecord>,
}

#[derive(Debug, PartialEq)]
pub struct LineRecord {
    pub ends: [[i16; 2]; 2],
    pub flags: u16,
    pub action: u16,
    pub tag: u16,
    pub sides: [Option<SideRecord>; 2],
}

#[derive(Debug, PartialEq)]
pub struct SideRecord {
    pub offset: [i16; 2],
    /// Upper, lower and middle.
    pub textures: [String; 3],
    pub sector: usize,
}

#[derive(Debug, PartialEq)]
pub struct SectorRecord {
    pub heights: [i16; 2],
    pub flats: [String; 2],
    pub light: i16,
    pub effect: u16,
    pub tag: u16,
}

fn shorts<const COUNT: usize>(bytes: &[u8]) -> [i16; COUNT] {
    std::array::from_fn(|index| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]))
}

pub fn name_at(bytes: &[u8], at: usize) -> String {
    let letters = bytes[at..at + 8].iter().take_while(|&&byte| byte != 0);
    letters.map(|byte| char::from(byte.to_ascii_uppercase())).collect()
}

impl DoomRecords {
    pub fn read(wad: &[u8], map: &str) -> Self {
        let lumps = lumps(wad);
        let marker = lumps.iter().position(|(name, _)| name == map).unwrap();
        let lump = |wanted: &str| lumps[marker..].iter().find(|(name, _)| name == wanted).unwrap().1;
        let side = |number: i16| {
            let record = lump("SIDEDEFS").chunks_exact(30).nth((number as u16).into())?;
            let [sector] = shorts(&record[28..]);
            let textures = [4, 12, 20].map(|at| name_at(record, at));
            Some(SideRecord { offset: shorts(record), textures, sector: (sector as u16).into() })
        };
        let line = |record: &[u8]| {
            let [start, end, flags, action, tag, front, back] = shorts(record);
            let ends = [start, end].map(|vertex| shorts(&lump("VERTEXES")[4 * usize::from(vertex as u16)..]));
            LineRecord {
                ends,
                flags: flags as u16,
                action: action as u16,
                tag: tag as u16,
                sides: [front, back].map(side),
            }
        };
        let sector = |record: &[u8]| {
            let [light, effect, tag] = shorts(&record[20..]);
            let flats = [4, 12].map(|at| name_at(record, at));
            SectorRecord { heights: shorts(record), flats, light, effect: effect as u16, tag: tag as u16 }
        };
        Self {
            things: lump("THINGS").chunks_exact(10).map(shorts).collect(),
            lines: lump("LINEDEFS").chunks_exact(14).map(line).collect(),
            sectors: lump("SECTORS").chunks_exact(26).map(sector).collect(),
        }
    }

    /// Fails at the first record that differs, which is easier to read than two whole maps.
    #[track_caller]
    pub fn assert_same(&self, other: &Self, what: &str) {
        assert_eq!(self.things, other.things, "{what}");
        assert_eq!([self.lines.len(), self.sectors.len()], [other.lines.len(), other.sectors.len()], "{what}");
        for (own, other) in self.lines.iter().zip(&other.lines) {
            assert_eq!(own, other, "{what}");
        }
        for (own, other) in self.sectors.iter().zip(&other.sectors) {
            assert_eq!(own, other, "{what}");
        }
    }
}
