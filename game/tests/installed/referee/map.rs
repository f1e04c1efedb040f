//! A Doom-format map that is a row of boxes, 128 wide, running east. The player starts at 64, 64, facing east.

use crate::support::wad::{Lump, name, shorts};

const WIDTH: i32 = 128;
const BLOCKING: i32 = 1;
const TWO_SIDED: i32 = 4;
const EVERY_SKILL: i32 = 7;

type Point = [i32; 2];

struct Line {
    ends: [Point; 2],
    front: i32,
    back: Option<i32>,
    special: i32,
    tag: i32,
    flags: i32,
}

#[derive(Default)]
pub struct Row {
    sectors: Vec<Vec<u8>>,
    lines: Vec<Line>,
    things: Vec<u8>,
    /// The lower texture of every opening, if it is not the usual one.
    pub lower_texture: Option<&'static str>,
}

impl Row {
    pub fn room(self, west: i32, east: i32) -> Self {
        self.tagged([west, east], [0, 128], 0)
    }

    /// Adds a box with a tag. A box that touches an earlier one shares a line with it, and that line faces west.
    pub fn tagged(mut self, [west, east]: [i32; 2], heights: [i32; 2], tag: i32) -> Self {
        let sector = self.sectors.len() as i32;
        self.sectors.push([shorts(&heights), name("FLOOR4_8"), name("CEIL3_5"), shorts(&[192, 0, tag])].concat());
        let corners = [[west, 0], [west, WIDTH], [east, WIDTH], [east, 0], [west, 0]];
        for pair in corners.windows(2) {
            match self.lines.iter_mut().find(|line| line.ends == [pair[1], pair[0]]) {
                Some(line) => line.back = Some(sector),
                None => self.lines.push(Line::new([pair[0], pair[1]], sector)),
            }
        }
        self
    }

    /// Gives an action to the east edge of the box that ends at `x`.
    pub fn line(mut self, x: i32, special: i32, tag: i32) -> Self {
        let line = self.east_edge(x);
        line.special = special;
        line.tag = tag;
        self
    }

    /// Gives a sector type to the last box.
    pub fn effect(mut self, special: i32) -> Self {
        self.sectors.last_mut().unwrap()[22..24].copy_from_slice(&shorts(&[special]));
        self
    }

    /// Gives an action to the north wall of the last box, which points east and is as long as the box.
    pub fn north_wall(mut self, special: i32, tag: i32) -> Self {
        let sector = self.sectors.len() as i32 - 1;
        let is_north = |line: &&mut Line| line.front == sector && line.ends.iter().all(|end| end[1] == WIDTH);
        let line = self.lines.iter_mut().find(is_north).unwrap();
        line.special = special;
        line.tag = tag;
        self
    }

    /// Adds a line of this length that points east, out of reach: for scrollers, friction and wind.
    pub fn control(self, length: i32, special: i32, tag: i32) -> Self {
        let west = -4096 - 1024 * self.sectors.len() as i32;
        self.room(west, west + length).north_wall(special, tag)
    }

    pub fn blocked_at(self, x: i32) -> Self {
        self.flags(x, BLOCKING)
    }

    pub fn flags(mut self, x: i32, flags: i32) -> Self {
        self.east_edge(x).flags = flags;
        self
    }

    pub fn flipped_at(mut self, x: i32) -> Self {
        let line = self.east_edge(x);
        line.ends.reverse();
        line.front = line.back.replace(line.front).unwrap();
        self
    }

    /// A line inside the first box, from the north wall down to `end`.
    pub fn stub(mut self, end: Point, special: i32) -> Self {
        self.lines.push(Line { back: Some(0), special, ..Line::new([[end[0], WIDTH], end], 0) });
        self
    }

    /// The thing faces west.
    pub fn thing(self, x: i32, kind: i32) -> Self {
        self.thing_at([x, 64], kind)
    }

    pub fn thing_at(mut self, [x, y]: Point, kind: i32) -> Self {
        self.things.extend(shorts(&[x, y, 180, kind, EVERY_SKILL]));
        self
    }

    pub fn lumps(&self, map: &'static str) -> Vec<Lump> {
        let mut linedefs = Vec::new();
        let mut sidedefs = Vec::new();
        let mut vertices = Vec::new();
        for (index, line) in (0..).zip(&self.lines) {
            let lower = self.lower_texture.unwrap_or("STARTAN2");
            let (textures, flag, back) = match line.back {
                Some(_) => (["STARTAN2", lower, "-"], TWO_SIDED, 2 * index + 1),
                None => (["-", "-", "STARTAN2"], BLOCKING, -1),
            };
            vertices.extend(shorts(line.ends.as_flattened()));
            linedefs.extend(shorts(&[
                2 * index,
                2 * index + 1,
                line.flags | flag,
                line.special,
                line.tag,
                2 * index,
                back,
            ]));
            for sector in [line.front, line.back.unwrap_or(0)] {
                sidedefs.extend([shorts(&[0, 0]), textures.map(name).concat(), shorts(&[sector])].concat());
            }
        }
        // The last start is the player's. Any before it is a voodoo doll.
        let things = [self.things.clone(), shorts(&[64, 64, 0, 1, EVERY_SKILL])].concat();
        vec![
            (map, vec![]),
            ("THINGS", things),
            ("LINEDEFS", linedefs),
            ("SIDEDEFS", sidedefs),
            ("VERTEXES", vertices),
            ("SECTORS", self.sectors.concat()),
        ]
    }

    fn east_edge(&mut self, x: i32) -> &mut Line {
        self.lines.iter_mut().find(|line| line.ends == [[x, WIDTH], [x, 0]]).unwrap()
    }
}

impl Line {
    fn new(ends: [Point; 2], front: i32) -> Self {
        Self { ends, front, back: None, special: 0, tag: 0, flags: 0 }
    }
}
