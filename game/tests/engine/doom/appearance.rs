//! Deep water, light transfers, translucent lines, colormaps, skies, scrolling and animations.
//!
//! The palette is greys, and each texture has one colour, so a pixel's index tells what it shows. The expected values
//! come from Boom's and MBF's documents, and from dsda-doom's pictures of the same kinds of map.

use std::fmt::Write;

use formats::{File, Library};
use pilaster::api::world::{Light, LineId, SectorId};
use pilaster::api::{Frame, RenderContext, WorldRenderer};
use pilaster::{RendererKind, Session, SessionOptions, SoftwareRenderer, tools};

use crate::support::command_line::folder;
use crate::support::{sketch, wad};

const WIDTH: usize = 320;
const HEIGHT: usize = 240;
const WALL: u8 = 50;
const FLOOR: u8 = 60;
const SPRITE: u8 = 70;
const CEILING: u8 = 80;
const BED: u8 = 100;
const SURFACE: u8 = 110;
const GLASS: u8 = 200;

/// A room from x = -64 to 512, with a line across it at x = 128. Both halves have tag 1. The player is at the origin.
#[derive(Default)]
struct Room {
    line: String,
    line_side: String,
    controls: String,
    control_count: usize,
    lumps: Vec<wad::Lump>,
}

impl Room {
    fn with_line(self, keys: &str, side: &str) -> Self {
        Self { line: keys.into(), line_side: side.into(), ..self }
    }

    /// Adds a solid wall that has an action, in a sector of its own.
    fn control(mut self, action: u16, tag: u16, [floor, ceiling]: [i32; 2], sector: &str, side: &str) -> Self {
        let number = self.control_count;
        let [x, vertex, own_side, own_sector] = [1024 + 128 * number, 6 + 3 * number, 4 + number, 2 + number];
        let text = &mut self.controls;
        for [x, y] in [[x, 0], [x, 64], [x + 64, 0]] {
            writeln!(text, "vertex {{ x = {x}.0; y = {y}.0; }}").unwrap();
        }
        let flats = "texturefloor = \"BED\"; textureceiling = \"SURFACE\";";
        writeln!(text, "sector {{ heightfloor = {floor}; heightceiling = {ceiling}; {flats} {sector} }}").unwrap();
        writeln!(text, "sidedef {{ sector = {own_sector}; {side} }}").unwrap();
        for corner in 0..3 {
            let [from, to] = [corner, (corner + 1) % 3].map(|corner| vertex + corner);
            let keys =
                if corner == 0 { format!("special = {action}; id = {tag}; arg0 = {tag};") } else { String::new() };
            writeln!(text, "linedef {{ v1 = {from}; v2 = {to}; sidefront = {own_side}; {keys} }}").unwrap();
        }
        self.control_count += 1;
        self
    }

    fn with_lumps(mut self, lumps: &[wad::Lump]) -> Self {
        self.lumps.extend_from_slice(lumps);
        self
    }

    fn wad(&self) -> Vec<u8> {
        let mut text = String::from("namespace = \"doom\";\n");
        for [x, y] in [[-64, -256], [-64, 256], [128, 256], [512, 256], [512, -256], [128, -256]] {
            writeln!(text, "vertex {{ x = {x}.0; y = {y}.0; }}").unwrap();
        }
        for sector in 0..2 {
            let flats = "texturefloor = \"FLOOR\"; textureceiling = \"CEILING\";";
            writeln!(text, "sector {{ heightceiling = 128; lightlevel = 255; id = 1; {flats} }}").unwrap();
            writeln!(text, "sidedef {{ sector = {sector}; texturemiddle = \"WALL\"; }}").unwrap();
        }
        writeln!(text, "sidedef {{ sector = 0; {} }}\nsidedef {{ sector = 1; }}", self.line_side).unwrap();
        writeln!(text, "linedef {{ v1 = 2; v2 = 5; sidefront = 2; sideback = 3; twosided = true; {} }}", self.line)
            .unwrap();
        for (from, side) in [0, 0, 1, 1, 1, 0].into_iter().enumerate() {
            writeln!(text, "linedef {{ v1 = {from}; v2 = {}; sidefront = {side}; }}", (from + 1) % 6).unwrap();
        }
        for (kind, x) in [(1, 0), (48, 160)] {
            writeln!(text, "thing {{ x = {x}.0; y = 0.0; type = {kind}; single = true; skill3 = true; }}").unwrap();
        }
        let flat = |name, colour| (name, vec![colour; 4096]);
        let textures: [wad::Texture<'_>; 6] = [
            ("BLANK", [8, 8], &[[0, 0, 0]]),
            ("WALL", [8, 8], &[[0, 0, 0]]),
            ("GLASS", [8, 128], &[[0, 0, 1]]),
            ("COLUMNS", [256, 1], &[[0, 0, 2]]),
            ("ROWS", [1, 128], &[[0, 0, 3]]),
            ("SKY1", [8, 8], &[[0, 0, 0]]),
        ];
        let art = [
            wad::greys()[0].clone(),
            // Each light table is one index darker than the one before.
            ("COLORMAP", colormap(|row, index| index.saturating_sub(row))),
            ("P0", wad::patch(8, 8, |_, _| Some(WALL))),
            ("P1", wad::patch(8, 128, |_, _| Some(GLASS))),
            ("P2", wad::patch(256, 1, |x, _| Some(x as u8))),
            ("P3", wad::patch(1, 128, |_, y| Some(y as u8))),
            ("F_START", vec![]),
            flat("FLOOR", FLOOR),
            flat("CEILING", CEILING),
            flat("BED", BED),
            flat("SURFACE", SURFACE),
            ("F_END", vec![]),
            ("S_START", vec![]),
            ("ELECA0", wad::patch(16, 100, |_, _| Some(SPRITE))),
            ("S_END", vec![]),
        ];
        let map = sketch::text_map("MAP01", text + &self.controls);
        wad::iwad(&[&art[..], &wad::textures(&["P0", "P1", "P2", "P3"], &textures), &self.lumps, &map].concat())
    }

    fn open(&self) -> Session {
        self.open_with(|wad| wad)
    }

    fn open_under_sky(&self) -> Session {
        self.open_with(|mut wad| {
            while let Some(at) = wad.windows(9).position(|bytes| bytes == b"\"CEILING\"") {
                wad[at..at + 9].copy_from_slice(b"\"F_SKY1\" ");
            }
            wad
        })
    }

    fn open_with(&self, change: fn(Vec<u8>) -> Vec<u8>) -> Session {
        let folder = folder(&[("room.wad", change(self.wad()))]);
        let mut session = Session::open(&SessionOptions::default().with_file(folder.path().join("room.wad"))).unwrap();
        session.set_lights(false);
        session
    }

    fn load(&self) -> formats::LoadedMap {
        let mut library = Library::default();
        library.add_wad(File::new("room.wad", self.wad())).unwrap();
        tools::add_map_rules(&mut library).unwrap();
        library.load(None).unwrap()
    }
}

fn colormap(entry: fn(u8, u8) -> u8) -> Vec<u8> {
    (0..34).flat_map(|row| (0..=255).map(move |index| entry(row, index))).collect()
}

fn wait(session: &mut Session, ticks: u32) {
    for _ in 0..ticks {
        session.step(&[]);
    }
}

fn draw_with(renderer: &mut SoftwareRenderer, context: &RenderContext<'_>) -> Vec<u8> {
    let mut pixels = vec![255; WIDTH * HEIGHT];
    renderer.draw(&mut Frame::new(&mut pixels, WIDTH, HEIGHT, WIDTH), context);
    pixels
}

/// Draws the view, and checks that both renderers agree at different thread counts, with a coloured light and without.
fn draw(session: &Session) -> Vec<u8> {
    let lights = [Light::new([100.0, 40.0, 50.0], [0.5; 3], 200.0)];
    let plain = RenderContext::new(session.world());
    let [bsp, grid] = [(RendererKind::Bsp, 1), (RendererKind::Grid, 3)].map(|(kind, threads)| {
        let mut renderer = SoftwareRenderer::new(kind, threads).unwrap();
        [plain, plain.with_lights(&lights)].map(|context| draw_with(&mut renderer, &context))
    });
    assert!(bsp == grid);
    let [unlit, _] = bsp;
    unlit
}

/// The middle pixels of the top row and of the bottom row.
fn top_and_bottom(pixels: &[u8]) -> [u8; 2] {
    [0, HEIGHT - 1].map(|y| pixels[y * WIDTH + WIDTH / 2])
}

/// The rows of the middle column that show the sprite. It stands 160 units away, where a unit is 1.2 rows high.
fn sprite_rows(pixels: &[u8]) -> [usize; 2] {
    let shows_sprite = |y: &usize| pixels[y * WIDTH + WIDTH / 2] == SPRITE;
    [(0..HEIGHT).find(shows_sprite).unwrap(), (0..HEIGHT).rfind(shows_sprite).unwrap() + 1]
}

/// The row at which a height shows, 160 units from an eye that is 41 high.
fn row(height: f64) -> f64 {
    HEIGHT as f64 / 2.0 + 1.2 * (41.0 - height)
}

const BRIGHT: &str = "lightlevel = 255;";

#[test]
fn deep_water_shows_the_planes_and_the_part_of_a_sprite_on_the_eyes_side() {
    for (levels, planes, [top, bottom]) in [
        ([16, 90], [CEILING, FLOOR], [90.0, 16.0]),
        ([64, 128], [SURFACE, BED], [64.0, 0.0]),
        ([0, 24], [CEILING, BED], [100.0, 24.0]),
    ] {
        let session = Room::default().control(242, 1, levels, BRIGHT, "").open();
        let pixels = draw(&session);
        assert_eq!(top_and_bottom(&pixels), planes, "{levels:?}");
        for (shown, height) in sprite_rows(&pixels).into_iter().zip([top, bottom]) {
            assert!((shown as f64 - row(height)).abs() < 1.0, "{levels:?}: row {shown} for height {height}");
        }
        assert_eq!(session.world().sector(SectorId(0)).unwrap().floor, 0.0);
    }
}

#[test]
fn water_rises_with_its_control_sector_and_the_colormap_changes_as_it_passes_the_eye() {
    let lumps = [
        ("C_START", vec![]),
        ("ABOVEMAP", colormap(|_, index| index / 2)),
        ("BELOWMAP", colormap(|row, index| index.saturating_add(100 + row))),
        ("C_END", vec![]),
    ];
    let room = Room::default()
        .with_line("special = 58; id = 2; arg0 = 2;", "")
        .control(
            242,
            1,
            [24, 128],
            "lightlevel = 255; id = 2;",
            "texturemiddle = \"ABOVEMAP\"; texturebottom = \"BELOWMAP\";",
        )
        .with_lumps(&lumps);
    assert_eq!(room.load().warnings, Vec::<String>::new());
    let mut session = room.open();
    let mut renderer = SoftwareRenderer::new(RendererKind::Bsp, 1).unwrap();
    let mut planes =
        |session: &Session| top_and_bottom(&draw_with(&mut renderer, &RenderContext::new(session.world())));
    assert_eq!(planes(&session), [CEILING / 2, FLOOR / 2]);
    let start = session.save_state();
    // Crossing the line raises the water by 24.
    for _ in 0..80 {
        session.step(&[pilaster::PlayerInput::default().with_forward(0.5).with_strafe(0.2)]);
    }
    wait(&mut session, 40);
    assert_eq!(session.world().sector_look(SectorId(1)).unwrap().ceiling.height, 48.0);
    assert_eq!(planes(&session)[0], SURFACE + 100);
    session.restore_state(&start).unwrap();
    assert_eq!(planes(&session), [CEILING / 2, FLOOR / 2]);
}

#[test]
fn a_plane_takes_its_light_from_a_control_sector_and_sprites_take_the_mean() {
    let mut session = Room::default().control(213, 1, [0, 8], "lightlevel = 63;", "").open();
    let [ceiling, floor] = top_and_bottom(&draw(&session));
    assert!(ceiling == CEILING && floor < FLOOR - 16, "{ceiling} {floor}");
    assert_eq!(session.world().sprites().next().unwrap().light, 159);

    session = Room::default().control(261, 1, [0, 8], "lightlevel = 255; special = 2;", "").open();
    let mut lights = std::collections::BTreeSet::new();
    for _ in 0..40 {
        wait(&mut session, 1);
        let look = session.world().sector_look(SectorId(0)).unwrap();
        lights.insert([look.ceiling.light, look.floor.light, look.wall_light]);
    }
    assert_eq!(Vec::from_iter(lights), [[0, 255, 255], [255, 255, 255]]);
}

#[test]
fn a_translucent_line_blends_with_the_sprite_behind_it_through_the_table_that_the_map_chooses() {
    const PANE: &str = "texturemiddle = \"GLASS\";";
    let table = |entry: fn(u8, u8) -> u8| {
        (0..=255).flat_map(|behind| (0..=255).map(move |front| entry(behind, front))).collect()
    };
    let lumps =
        [("TRANMAP", table(|behind, _| behind / 2)), ("MINE", table(|behind, front| front.wrapping_sub(behind)))];
    let tagged = || Room::default().with_line("id = 7;", PANE).with_lumps(&lumps);
    for (room, expected) in [
        // Two thirds of 200, and a third of 70.
        (Room::default().with_line("special = 260;", PANE), 156),
        (tagged().control(260, 7, [0, 8], "", ""), SPRITE / 2),
        (tagged().control(260, 7, [0, 8], "", "texturemiddle = \"MINE\";"), GLASS - SPRITE),
        (tagged().control(260, 8, [0, 8], "", ""), GLASS),
    ] {
        assert_eq!(draw(&room.open())[HEIGHT / 2 * WIDTH + WIDTH / 2], expected);
        assert_eq!(room.load().warnings, Vec::<String>::new());
    }
}

#[test]
fn a_transferred_sky_is_flipped_turned_and_raised_by_its_line() {
    // The top row of a level view is 100 rows of the sky above the horizon.
    for (action, side, expected) in [
        (271, "texturetop = \"COLUMNS\";", 255),
        (272, "texturetop = \"COLUMNS\";", 0),
        (271, "texturetop = \"COLUMNS\"; offsetx = 640;", 245),
        (272, "texturetop = \"COLUMNS\"; offsetx = 640;", 10),
        (271, "texturetop = \"ROWS\";", 0),
        (271, "texturetop = \"ROWS\"; offsety = 20;", 20),
        (271, "texturetop = \"ROWS\"; offsety = -20;", 108),
    ] {
        let session = Room::default().control(action, 1, [0, 8], "", side).open_under_sky();
        assert_eq!(top_and_bottom(&draw(&session))[0], expected, "{action} {side}");
    }
}

#[test]
fn a_scrolling_wall_moves_its_front_side_alone() {
    let mut session = Room::default().with_line("special = 48;", "texturemiddle = \"COLUMNS\"; offsety = -87;").open();
    // The texture is one unit high, at the height of the eye.
    let middle = |session: &Session| draw(session)[HEIGHT / 2 * WIDTH + WIDTH / 2 + 1];
    let before = middle(&session);
    wait(&mut session, 10);
    assert_eq!(middle(&session), before + 10);
    let line = session.world().line(LineId(0)).unwrap();
    assert_eq!([line.front.offset[0], line.back.unwrap().offset[0]], [10.0, 0.0]);
}

fn animated(kind: u8, first: &str, last: &str, ticks: i32) -> Vec<u8> {
    [vec![kind], wad::name(last), vec![0], wad::name(first), vec![0], ticks.to_le_bytes().into()].concat()
}

#[test]
fn each_texture_of_an_animation_begins_at_its_own_frame() {
    let lump = [animated(0, "FLOOR", "BED", 4), animated(1, "NO", "SUCH", 8), vec![255]].concat();
    let room = Room::default().with_lumps(&[("ANIMATED", lump)]);
    assert_eq!(room.load().warnings, Vec::<String>::new());
    let mut session = room.open();
    wait(&mut session, 2);
    for expected in [[CEILING, FLOOR], [BED, CEILING], [FLOOR, BED], [CEILING, FLOOR]] {
        assert_eq!(top_and_bottom(&draw(&session)), expected);
        wait(&mut session, 4);
    }
}

#[test]
fn a_switches_lump_pairs_any_two_textures_both_ways() {
    let record = |off, on| [wad::name(off), vec![0], wad::name(on), vec![0, 1, 0]].concat();
    let lump = [record("WALL", "ROWS"), record("COLUMNS", "GLASS"), vec![0; 20]].concat();
    let map = Room::default().with_line("", "texturemiddle = \"GLASS\";").with_lumps(&[("SWITCHES", lump)]).load().map;
    let names = map.switches.iter().map(|pair| pair.map(|id| map.textures[id.0 as usize].name.to_lowercase()));
    assert_eq!(Vec::from_iter(names), [["glass", "columns"], ["wall", "rows"]]);
}

#[test]
fn damaged_lists_get_one_warning_that_names_the_lump_and_the_entry() {
    let good = animated(0, "FLOOR", "CEILING", 8);
    for (name, lump, expected) in [
        ("ANIMATED", [&good[..], &good[..9]].concat(), "entry 2 is cut short"),
        ("ANIMATED", animated(9, "FLOOR", "BED", 8), "entry 1 is for neither"),
        ("ANIMATED", animated(0, "FLOOR", "BED", 0), "entry 1 has a speed of less"),
        ("ANIMATED", animated(0, "BED", "FLOOR", 8), "last frame comes before its first"),
        ("ANIMATED", animated(0, "NO", "SUCH", 8).repeat(8193), "limit of 8192 entries"),
        ("SWITCHES", vec![65; 30], "entry 2 is cut short"),
    ] {
        let warnings = Room::default().with_lumps(&[(name, lump)]).load().warnings;
        let is_expected = |warning: &String| warning.contains(&format!("lump {name}")) && warning.contains(expected);
        assert!(warnings.len() == 1 && is_expected(&warnings[0]), "{expected}: {warnings:?}");
    }
}

#[test]
fn a_toml_map_gets_water_tints_lights_glass_and_skies_from_words_in_the_rules() {
    let rules = "[actions]
        pool = { do = 'water', depth = 60, bed = 'sand', light = 100, tint = '#00ff00', tint_strength = 1, also = 'dawn' }
        dawn = { do = 'sky', texture = 'sky-dawn', turns = 90 }
        glow = { do = 'floor_light', light = 255, also = 'low' }
        low = { do = 'false_ceiling', height = 100 }
        glass = { do = 'translucent', opacity = 0.25 }";
    let map = "start.at = [0, 0]
        defaults = { wall_texture = 'marble', floor_texture = 'water', ceiling_texture = 'sky', light = 150 }
        sector = [
            { points = [[-64, -64], [128, -64], [128, 64], [-64, 64]], action = 'pool' },
            { points = [[128, -64], [256, -64], [256, 64], [128, 64]], action = 'glow' },
        ]
        wall = [{ points = [[128, -64], [128, 64]], texture = 'lapis', action = 'glass' }]";
    let folder = folder(&[("game.toml", rules.into()), ("maps/a.toml", map.into())]);
    let mut session = Session::open(&SessionOptions::default().with_file(folder.path())).unwrap();
    wait(&mut session, 35);
    let world = session.world();
    let [pool, hall] = [0, 1].map(|number| world.sector_look(SectorId(number)).unwrap());
    let names = [pool.floor, pool.ceiling].map(|plane| world.texture_name(plane.texture.unwrap()).unwrap());
    assert_eq!((names, pool.ceiling.height, pool.wall_light), (["sand", "water"], 60.0, 100));
    assert_eq!(pool.sky.unwrap().turn, 768.0);
    assert_eq!((hall.floor.light, hall.wall_light, hall.ceiling.height), (255, 150, 100.0));
    assert_eq!(world.lines().filter(|line| line.translucency.is_some()).count(), 1);
    let mut sums = [0; 3];
    for index in draw(&session) {
        let colour = world.palette().colours()[usize::from(index)];
        sums = [0, 1, 2].map(|channel| sums[channel] + u32::from(colour[channel]));
    }
    assert!(sums[1] > sums[0] && sums[1] > sums[2], "{sums:?}");
}
