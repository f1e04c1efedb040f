//! Round trips of random maps.

use fastrand::Rng;
use formats::{File, Library};
use world::Map;

use crate::support::doom_records::DoomRecords;
use crate::support::wad::{Lump, base, iwad, name, shorts, wad};

const CELLS: i32 = 5;
const NO_SIDE: i32 = -1;

/// A map's lumps, while they are being made.
#[derive(Default)]
struct RandomMap {
    linedefs: Vec<u8>,
    sidedefs: Vec<u8>,
    vertexes: Vec<u8>,
}

/// Mostly 0 or a small number, and sometimes any 16 bits.
fn number(random: &mut Rng) -> i32 {
    match random.u8(..8) {
        0 => random.i16(..).into(),
        1 | 2 => random.i32(0..200),
        _ => 0,
    }
}

fn texture(random: &mut Rng) -> Vec<u8> {
    name(["-", "-", "STONE", "stone", "NO\\\"SUCH"][random.usize(..5)])
}

impl RandomMap {
    fn add_line(&mut self, ends: [[i32; 2]; 2], sectors: [Option<i32>; 2], random: &mut Rng) {
        let vertex = self.vertexes.len() as i32 / 4;
        self.vertexes.extend(shorts(ends.as_flattened()));
        let sides = sectors.map(|sector| {
            let Some(sector) = sector else { return NO_SIDE };
            self.sidedefs.extend(shorts(&[number(random), number(random)]));
            self.sidedefs.extend([texture(random), texture(random), texture(random), shorts(&[sector])].concat());
            self.sidedefs.len() as i32 / 30 - 1
        });
        let flags = number(random) ^ if sectors[1].is_some() { 4 } else { 1 };
        self.linedefs.extend(shorts(&[vertex, vertex + 1, flags, number(random), number(random), sides[0], sides[1]]));
    }
}

/// A grid of cells in a few sectors, which so have pieces and holes. Then come `stray_lines` lines that may cross or
/// overlap others, have no length, or name any sector.
fn random_map(random: &mut Rng, stray_lines: usize) -> Vec<Lump> {
    let sector_count = random.i32(1..9);
    let any_sector = |random: &mut Rng| Some(random.i32(0..sector_count)).filter(|_| random.u8(..5) > 0);
    let cells = Vec::from_iter((0..CELLS * CELLS).map(|cell| if cell == 0 { Some(0) } else { any_sector(random) }));
    let cell =
        |x: i32, y: i32| [x, y].iter().all(|at| (0..CELLS).contains(at)).then(|| cells[(y * CELLS + x) as usize])?;
    let corner = |x: i32, y: i32| [64 * x + 7 * y, 64 * y];
    let mut map = RandomMap::default();
    for (x, y) in (0..=CELLS).flat_map(|x| (0..=CELLS).map(move |y| (x, y))) {
        let west = ([corner(x, y), corner(x, y + 1)], [cell(x, y), cell(x - 1, y)]);
        let south = ([corner(x + 1, y), corner(x, y)], [cell(x, y), cell(x, y - 1)]);
        for (mut ends, mut sectors) in [west, south] {
            if sectors[0].is_none() || (sectors[1].is_some() && random.bool()) {
                ends.reverse();
                sectors.reverse();
            }
            if sectors[0].is_some() && (sectors[0] != sectors[1] || random.bool()) {
                map.add_line(ends, sectors, random);
            }
        }
    }
    for _ in 0..stray_lines {
        let ends = [(); 2].map(|()| corner(random.i32(-1..4), random.i32(0..3)));
        let front = any_sector(random);
        let back = if random.bool() { front } else { any_sector(random) };
        map.add_line(ends, [front, back], random);
    }
    let mut sectors = Vec::new();
    for _ in 0..sector_count {
        sectors.extend([shorts(&[number(random), number(random)]), name("STONE"), name("F_SKY1")].concat());
        sectors.extend(shorts(&[number(random), number(random), number(random)]));
    }
    let mut things = Vec::new();
    for _ in 0..random.usize(..12) {
        let kind = [1, 1, 2, 11, 3001, number(random)][random.usize(..6)];
        things.extend(shorts(&[number(random), number(random), number(random), kind, 7 ^ number(random)]));
    }
    let lumps =
        [("THINGS", things), ("LINEDEFS", map.linedefs), ("SIDEDEFS", map.sidedefs), ("VERTEXES", map.vertexes)];
    [("MAP01", Vec::new())].into_iter().chain(lumps).chain([("SECTORS", sectors)]).collect()
}

/// What decides how a map plays, apart from its things.
fn lines_and_sectors(mut map: Map) -> impl PartialEq + std::fmt::Debug {
    // Only demos from before there were Doom maps in TOML read this flag.
    for line in &mut map.lines {
        line.flags.once_passed_use = false;
    }
    (map.lines, map.sectors, map.triggers, map.textures, map.start, map.bridges)
}

#[test]
fn random_maps_keep_every_record_and_read_as_the_same_map() {
    let mut with_base_game = Library::default();
    with_base_game.add_wad(File::new("base.wad", iwad(&base()))).unwrap();
    for seed in 0..150 {
        let stray_lines = seed as usize % 3 * 4;
        let original = wad(&random_map(&mut Rng::with_seed(seed), stray_lines));
        let mut library = with_base_game.clone();
        library.add_wad(File::new("random.wad", original.clone())).unwrap();
        let import = formats::import(&library, Some("MAP01")).unwrap();
        assert_eq!(import.left_out, [""; 0], "seed {seed}");
        assert!(stray_lines > 0 || !import.text.contains("sectors = "), "seed {seed} is tidy, and needs no names");

        let toml = File::new("a.toml", import.text.into());
        let export = formats::export(&toml, &library, &library, "MAP01").unwrap();
        let [before, after] = [&original[..], &export.wad.bytes].map(|wad| DoomRecords::read(wad, "MAP01"));
        before.assert_same(&after, &format!("seed {seed}"));

        library.add_map("a", toml);
        let [from_wad, from_toml] = ["MAP01", "a"].map(|name| library.read_map(Some(name)).unwrap().map);
        assert_eq!(lines_and_sectors(from_wad), lines_and_sectors(from_toml), "seed {seed}");
    }
}
