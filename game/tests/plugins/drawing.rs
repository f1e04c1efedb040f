//! What plugins put on the frame and in the world.

use pilaster::api::{Frame, Overlay, OverlayContext};

use crate::rig::{Rig, STATUE, WALL, drawing, logged, stateless, studio};
use crate::support::command_line::{run, shot};
use crate::support::libraries::{self, SHIPPED, library_name};
use crate::support::pictures::{gif, pcx, plain};

const EVERY_WAY: [&str; 4] = [
    "video.renderer = 'bsp'\nvideo.threads = 1\n",
    "video.renderer = 'grid'\nvideo.threads = 1\n",
    "video.renderer = 'bsp'\nvideo.threads = 3\n",
    "video.renderer = 'grid'\nvideo.threads = 3\n",
];
/// A wall that covers what lies just left of straight ahead.
const SCREEN: &str = "[[wall]]\npoints = [[100, 0], [100, 60]]\ntexture = 'wall'\n";
const THING: &str = "[[thing]]\nkind = 'statue'\nat = [200, 0]\n";
const SCULPTOR: &str = "
    struct Test(Sprite);
    impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> {
            let sprite = setup.load_picture(\"sprites/stat.png\")?.sprite();
            Ok(Self(sprite.opacity(setup.number(\"opacity\", 1.0, 0.0..=1.0)).scale(setup.number(\"scale\", 1.0, 0.0..=9.0))))
        }
        fn update(&mut self, _: &World<'_>, scene: &mut Scene<'_>) {
            scene.add_sprite(self.0, [200.0, 0.0, 0.0]);
        }
    }";

#[test]
fn a_sprite_is_half_hidden_by_a_wall_on_both_renderers() {
    let studio = studio(SCREEN);
    let plugin = libraries::rust(studio.path(), "sculptor", SCULPTOR);
    for way in EVERY_WAY {
        let mut rig = Rig::new(&studio, way, &[&plugin]);
        rig.step();
        assert_eq!(
            [-15.0, -2.0, 2.0, 15.0, 25.0].map(|right| rig.showing(200.0, right, 45.0)),
            [WALL, WALL, STATUE - 2, STATUE - 3, WALL]
        );
    }
    let mut faint = Rig::new(&studio, "plugins.sculptor = { opacity = 0.25, scale = 1.5 }", &[&plugin]);
    // The blend is a quarter of level 197 and three quarters of level 10.
    assert_eq!([-25.0, 25.0, 35.0].map(|right| faint.step().showing(200.0, right, 70.0)), [WALL, 57, WALL]);
}

#[test]
fn a_sprite_is_lit_and_hidden_exactly_as_the_games_own() {
    let scenery = format!("light = 120\n{SCREEN}[[wall]]\npoints = [[150, -10], [150, -60]]\ntexture = 'bars'\n");
    let (with_plugin, with_thing) = (studio(&scenery), studio(&format!("{scenery}{THING}")));
    let plugin = libraries::rust(with_plugin.path(), "sculptor", SCULPTOR);
    for way in EVERY_WAY {
        let mut own = Rig::new(&with_thing, way, &[]);
        assert!((50..STATUE - 20).contains(&own.step().showing(200.0, 5.0, 45.0)));
        assert!(Rig::new(&with_plugin, way, &[&plugin]).step().picture() == own.picture());
    }
}

#[test]
fn depth_is_of_walls_floors_sky_and_the_solid_parts_of_sprites_and_only_for_those_who_ask() {
    let studio = studio(&format!(
        "ceiling_texture = 'sky'\n{THING}[[wall]]\npoints = [[152, -60], [152, -120]]\ntexture = 'bars'\n"
    ));
    let paint = "let Some(depth) = canvas.depth() else { return };
        for (row, depths) in canvas.rows_mut().zip(depth.chunks(640)) {
            row.iter_mut().zip(depths).for_each(|(pixel, &depth)| *pixel = if depth == SKY_DEPTH { 255 } else { (depth / 4) as u8 });
        }";
    let asks = "fn update(&mut self, _: &World<'_>, scene: &mut Scene<'_>) { scene.request_depth() }";
    let asker = stateless(studio.path(), "asker", "", &(drawing(paint) + asks));
    let idler = stateless(studio.path(), "idler", "", &drawing("assert!(canvas.depth().is_none())"));
    let pictures = EVERY_WAY.map(|way| {
        let mut rig = Rig::new(&studio, way, &[&asker, &idler]);
        rig.step();
        let [wall, sky, floor] = [rig.showing(512.0, 100.0, 60.0), rig.at(320, 0), rig.showing(122.0, -30.0, 0.0)];
        assert_eq!([wall, sky, floor], [128, 255, 30]);
        assert_eq!([rig.showing(200.0, -18.0, 45.0), rig.showing(200.0, -18.0, 55.0)], [50, 128]);
        let mut bar_and_gap = [rig.showing(152.0, 90.0, 45.0), rig.showing(152.0, 90.0, 55.0)];
        bar_and_gap.sort();
        assert_eq!(bar_and_gap, [38, 128]);
        rig.picture()
    });
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
    assert_eq!(logged(), "");
}

#[test]
fn a_projected_point_falls_where_the_renderer_draws_it() {
    let studio = studio(THING);
    // Just inside and outside the statue's top right corner.
    let probe = "let eye = world.camera().position;
        let actor = world.actors().next().unwrap();
        let top = world.project([actor.position[0], actor.position[1], actor.height]).unwrap();
        let (x, y) = ((top.x + 20.0 * top.scale[0]) as usize, top.y as usize);
        let seen = [canvas.row_mut(y + 2)[x - 1], canvas.row_mut(y + 2)[x + 2], canvas.row_mut(y - 1)[x - 1]];
        world.log(Level::Info, &format!(\"{seen:?} {:?}\", world.project([eye[0] - 50.0, eye[1], 0.0]).is_some()));";
    let mut rig = Rig::new(
        &studio,
        "[bindings]\nlook_down = 'K'\nturn_left = 'I'",
        &[&stateless(studio.path(), "probe", "", &drawing(probe))],
    );
    rig.hold("K", 1.0).hold("I", 1.0).hold("W", 1.0).step().step();
    assert_eq!(logged().lines().last(), Some("plugin probe: [197, 10, 10] false"));
}

#[test]
fn a_changed_palette_lasts_one_frame() {
    let studio = studio("");
    let flash = drawing("if world.seconds() < 0.15 { canvas.colours_mut()[10] = [255, 0, 0] }");
    let mut rig = Rig::new(&studio, "", &[&stateless(studio.path(), "flash", "", &flash)]);
    assert_eq!([(); 2].map(|()| rig.step().backend.palette().colours()[10]), [[255, 0, 0], [10; 3]]);
}

#[test]
fn plugins_draw_under_or_over_the_hud_in_the_configured_order() {
    struct Hud;
    impl Overlay for Hud {
        fn draw(&mut self, frame: &mut Frame<'_>, _: &OverlayContext<'_>) {
            let row = frame.rows_mut().next().unwrap();
            row.copy_within(..8, 1);
            row[0] = 99;
        }
    }
    let studio = studio("");
    let source = "struct Test(u8); impl Plugin for Test {
        const ORDER: i32 = 5;
        fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self(setup.integer(\"mark\", 0, 0..=9) as u8)) }
        fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) { canvas.row_mut(0).copy_within(..8, 1); canvas.row_mut(0)[0] = self.0 }
    }";
    libraries::rust(studio.path(), "pusher", source);
    let table = |name: &str, keys: &str| format!("[plugins.{name}]\nlibrary = '{}'\n{keys}\n", library_name("pusher"));
    let config = [
        table("z", "mark = 1\nlayer = 'Over_HUD'\norder = -9"),
        table("y", "mark = 2"),
        table("x", "mark = 3"),
        table("w", "mark = 4\norder = 4"),
        table("v", "mark = 5\nenabled = false"),
    ];
    let mut rig = Rig::new(&studio, &config.concat(), &[]);
    rig.game.add_overlay(Hud);
    assert_eq!(rig.step().picture()[..6], [1, 99, 3, 2, 4, 20]);
}

#[test]
fn gif_png_and_pcx_pictures_come_embedded_or_from_the_folder() {
    let studio = studio("");
    for (name, bytes) in [("a.png", plain(101)), ("é b.pcx", pcx(102)), ("c.gif", gif(&[103, 104]))] {
        std::fs::write(studio.path().join(name), bytes).unwrap();
    }
    let source = "struct Test(Vec<Picture>); impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> {
            let embedded = setup.decode_picture(\"c\", include_bytes!(\"c.gif\"))?;
            let missing = setup.load_picture(\"d.png\").unwrap_err();
            setup.log(Level::Warning, &missing.to_string());
            Ok(Self(vec![setup.load_picture(\"a.png\")?, setup.load_picture(\"é b.pcx\")?, setup.load_picture(\"c.gif\")?, embedded]))
        }
        fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) {
            (0..4).for_each(|x| canvas.draw_sprite(self.0[x].sprite(), x as f32, 0.0));
            canvas.draw_sprite(self.0[3].sprite().frame(3), 4.0, 0.0);
            canvas.draw_sprite(self.0[1].sprite().light(127), 5.0, 0.0);
        }
    }";
    let mut rig = Rig::new(&studio, "", &[&libraries::rust(studio.path(), "gallery", source)]);
    assert!(logged().starts_with("plugin gallery: there is no picture \"d.png\"; put it in "));
    // Each frame of the GIF lasts 0.15 seconds.
    assert_eq!(rig.step().picture()[..6], [101, 102, 103, 103, 104, 51]);
    assert_eq!(rig.step().picture()[..6], [101, 102, 104, 104, 104, 51]);
}

#[test]
fn a_shot_has_each_shipped_plugin_unless_it_is_bare() {
    let folder = studio("");
    // The player has just shot a scarab.
    let view = "--size 480x270 --demo temple --tick 117 --config c.toml";
    std::fs::write(folder.path().join("c.toml"), "video.frame_counter = false").unwrap();
    let (plain, bare) = (shot(&folder, view), shot(&folder, &format!("{view} --bare")));
    std::fs::create_dir(folder.path().join("plugins")).unwrap();
    for name in SHIPPED.into_iter().filter(|&name| name != "footsteps") {
        let library = libraries::shipped(name);
        std::fs::copy(&library, folder.path().join("plugins").join(library.file_name().unwrap())).unwrap();
        let config = format!("video.frame_counter = false\n[plugins.{name}]");
        std::fs::write(folder.path().join("c.toml"), config).unwrap();
        let renderer = if name == "wireframe" { "--renderer wireframe" } else { "" };
        assert!(shot(&folder, &format!("{view} {renderer}")) != plain, "{name}");
        assert!(shot(&folder, &format!("{view} --bare")) == bare, "{name}");
    }
}

#[test]
fn the_default_config_is_silent_when_no_plugin_is_built() {
    let folder = studio("");
    std::fs::write(folder.path().join("c.toml"), include_str!("../../../config.toml")).unwrap();
    assert_eq!(run(&folder, "shot --out a.png --config c.toml"), (0, String::new(), String::new()));
}
