//! A map as lists of records, written in each of a WAD's formats from their published descriptions.

use std::f64::consts::TAU;
use std::fmt::Write;

use super::wad::{Lump, name, shorts};

#[derive(Clone, Default)]
pub struct Sketch {
    pub vertices: Vec<[i32; 2]>,
    /// Two vertices, flags, action, and two sides; -1 is none.
    pub lines: Vec<[i32; 6]>,
    /// A sector, and its upper, lower and middle textures.
    pub sides: Vec<(i32, [&'static str; 3])>,
    /// Floor and ceiling heights, and the flat on both.
    pub sectors: Vec<(i32, i32, &'static str)>,
    /// X, Y, angle and type.
    pub things: Vec<[i32; 4]>,
}

const TWO_SIDED: i32 = 4;

impl Sketch {
    /// A room 512 wide with the start at its middle, facing east.
    pub fn room() -> Self {
        let mut sketch = Self { things: vec![[0, 0, 0, 1]], sectors: vec![(0, 128, "STONE")], ..Self::default() };
        sketch.ring(&square([0, 0], 256), 0, None);
        sketch
    }

    /// Adds a platform ahead of the start. The platform is sector 1 and lines 4 to 7.
    pub fn with_platform(mut self) -> Self {
        self.sectors.push((16, 112, "STONE"));
        self.ring(&square([150, 0], 40), 1, Some(0));
        self
    }

    /// Adds a closed loop of lines. `sector` is on their right, so it is inside if the corners go clockwise.
    pub fn ring(&mut self, corners: &[[i32; 2]], sector: i32, behind: Option<i32>) {
        let (first, count) = (self.vertices.len() as i32, corners.len() as i32);
        self.vertices.extend(corners);
        let textures = if behind.is_some() { ["STONE", "STONE", "-"] } else { ["-", "-", "STONE"] };
        for corner in 0..count {
            let sides = [Some(sector), behind].map(|sector| {
                self.sides.extend(sector.map(|sector| (sector, textures)));
                sector.map_or(-1, |_| self.sides.len() as i32 - 1)
            });
            let flags = if behind.is_some() { TWO_SIDED } else { 1 };
            self.lines.push([first + corner, first + (corner + 1) % count, flags, 0, sides[0], sides[1]]);
        }
    }

    fn binary(&self, map: &'static str, things: Vec<u8>, lines: Vec<u8>) -> Vec<Lump> {
        let side = |(sector, textures): &(i32, [&str; 3])| {
            [shorts(&[0, 0]), textures.map(name).concat(), shorts(&[*sector])].concat()
        };
        let sector = |&(floor, ceiling, flat): &(i32, i32, &str)| {
            [shorts(&[floor, ceiling]), name(flat), name(flat), shorts(&[160, 0, 0])].concat()
        };
        vec![
            (map, vec![]),
            ("THINGS", things),
            ("LINEDEFS", lines),
            ("SIDEDEFS", self.sides.iter().flat_map(side).collect()),
            ("VERTEXES", shorts(self.vertices.as_flattened())),
            ("SECTORS", self.sectors.iter().flat_map(sector).collect()),
        ]
    }

    pub fn doom(&self, map: &'static str) -> Vec<Lump> {
        let things = self.things.iter().flat_map(|&[x, y, angle, kind]| shorts(&[x, y, angle, kind, 7]));
        let lines = self
            .lines
            .iter()
            .flat_map(|&[from, to, flags, action, front, back]| shorts(&[from, to, flags, action, 0, front, back]));
        self.binary(map, things.collect(), lines.collect())
    }

    pub fn hexen(&self, map: &'static str) -> Vec<Lump> {
        let things =
            self.things.iter().flat_map(|&[x, y, angle, kind]| shorts(&[0, x, y, 0, angle, kind, 0x7e7, 0, 0, 0]));
        let lines = self
            .lines
            .iter()
            .flat_map(|&[from, to, flags, action, front, back]| shorts(&[from, to, flags, action, 0, 0, front, back]));
        [self.binary(map, things.collect(), lines.collect()), vec![("BEHAVIOR", vec![])]].concat()
    }

    /// Writes the map as UDMF, one block per line: things, vertices, linedefs, sidedefs, sectors.
    pub fn text(&self, namespace: &str) -> String {
        let mut text = format!("namespace = \"{namespace}\";\n");
        for [x, y, angle, kind] in &self.things {
            let skills = "skill1 = true; skill2 = true; skill3 = true; skill4 = true; single = true;";
            writeln!(text, "thing {{ x = {x}.0; y = {y}.0; angle = {angle}; type = {kind}; {skills} }}").unwrap();
        }
        self.vertices.iter().for_each(|[x, y]| writeln!(text, "vertex {{ x = {x}.0; y = {y}.0; }}").unwrap());
        for [from, to, flags, action, front, back] in &self.lines {
            let flag = if flags & TWO_SIDED == 0 { "blocking" } else { "twosided" };
            writeln!(text, "linedef {{ v1 = {from}; v2 = {to}; special = {action}; sidefront = {front}; sideback = {back}; {flag} = true; }}").unwrap();
        }
        for (sector, [upper, lower, middle]) in &self.sides {
            writeln!(text, "sidedef {{ sector = {sector}; texturetop = {upper:?}; texturebottom = {lower:?}; texturemiddle = {middle:?}; }}").unwrap();
        }
        for (floor, ceiling, flat) in &self.sectors {
            writeln!(text, "sector {{ heightfloor = {floor}; heightceiling = {ceiling}; texturefloor = {flat:?}; textureceiling = {flat:?}; }}").unwrap();
        }
        text
    }

    pub fn udmf(&self, map: &'static str) -> Vec<Lump> {
        text_map(map, self.text("doom"))
    }

    fn of_outline(corners: &[[i32; 2]], start: [i32; 2]) -> Self {
        let mut sketch =
            Self { things: vec![[start[0], start[1], 0, 1]], sectors: vec![(0, 128, "STONE")], ..Self::default() };
        sketch.ring(corners, 0, None);
        sketch
    }

    /// A field of platforms and pillars, each at its own angle, with about `lines` lines in all.
    pub fn town(lines: usize) -> Self {
        let (across, mut random) = ((lines / 5).isqrt() as i32, fastrand::Rng::with_seed(1));
        let mut sketch = Self::of_outline(&square([0, 0], across * 64 + 64), [across * 64 + 32, 0]);
        for place in 0..across * across {
            let (centre, turn) =
                ([place % across, place / across].map(|along| (along - across / 2) * 128), random.f64());
            let mut corners = Vec::from_iter((0..5).map(|corner| {
                let (sine, cosine) = (-(turn + f64::from(corner) / 5.0) * TAU).sin_cos();
                [centre[0] + (cosine * 48.0) as i32, centre[1] + (sine * 48.0) as i32]
            }));
            if random.bool() {
                corners.reverse();
                sketch.ring(&corners, 0, None);
            } else {
                sketch.sectors.push((8, 128, "STONE"));
                sketch.ring(&corners, sketch.sectors.len() as i32 - 1, Some(0));
            }
        }
        sketch
    }

    /// One corridor that winds outwards, with 400 lines to a turn.
    pub fn spiral(lines: usize) -> Self {
        let corner = |step: usize, inset: f64| {
            let (sine, cosine) = (step as f64 / 200.0 * TAU).sin_cos();
            [cosine, sine].map(|along| (along * (2000.0 + step as f64 * 0.3 - inset)).round() as i32)
        };
        let (inner, outer) =
            ((0..lines / 2).map(|step| corner(step, 40.0)), (0..lines / 2).map(|step| corner(step, 0.0)));
        Self::of_outline(&Vec::from_iter(inner.chain(outer.rev())), corner(3, 20.0))
    }

    /// Long teeth side by side, in up to four rows.
    pub fn comb(lines: usize) -> Self {
        const TEETH: i32 = 12_500;
        let mut sketch =
            Self { things: vec![[-29_990, -29_990, 0, 1]], sectors: vec![(0, 128, "STONE")], ..Self::default() };
        for (row, teeth) in (0..).zip(Vec::from_iter(0..lines as i32 / 4).chunks(TEETH as usize)) {
            let y = row * 15_000 - 30_000;
            let tooth = |x: i32| [[x, y + 64], [x, y + 14_000], [x + 2, y + 14_000], [x + 2, y + 64]];
            let mut corners = Vec::from_iter((0..teeth.len() as i32).flat_map(|place| tooth(place * 4 - 30_000)));
            corners.extend([[corners[corners.len() - 1][0], y], [-30_000, y]]);
            sketch.ring(&corners, 0, None);
        }
        sketch
    }
}

pub fn text_map(map: &'static str, text: String) -> Vec<Lump> {
    vec![(map, vec![]), ("TEXTMAP", text.into()), ("ENDMAP", vec![])]
}

/// The corners of a square, clockwise from the south-west.
pub fn square([x, y]: [i32; 2], half: i32) -> [[i32; 2]; 4] {
    [[x - half, y - half], [x - half, y + half], [x + half, y + half], [x + half, y - half]]
}
