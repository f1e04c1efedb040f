//! How plugins move the camera, pause the game, draw second views and replace the renderer.

use pilaster::api::InputEvent;

use crate::rig::{Rig, STATUE, WALL, drawing, logged, stateless, studio};
use crate::support::command_line::{run, shot};
use crate::support::libraries::{self, library_name};

const STATUE_BEHIND: &str = "[[thing]]\nkind = 'statue'\nat = [-200, 0]\n";
const SKETCH: &str = "const IS_RENDERER: bool = true;
    fn render_world(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        assert!(world.seconds() < 5.0);
        canvas.fill_rect(0, 0, 9999, 9999, 100 + world.scene_sprites().count() as u8);
        if let Some(depth) = canvas.depth_mut() { depth.fill(77) }
    }";

fn controlling(body: &str) -> String {
    format!("fn control_camera(&mut self, world: &World<'_>, camera: &mut CameraControl<'_>) {{ {body} }}")
}

#[test]
fn a_camera_that_a_plugin_takes_over_sees_what_a_player_there_would() {
    let studio = studio(STATUE_BEHIND);
    stateless(
        studio.path(),
        "crane",
        "",
        &controlling("camera.set(Camera::new([64.0, 32.0, 41.0], std::f32::consts::PI))"),
    );
    let [from_plugin, from_there] = [&format!("--plugin {}", library_name("crane")), "--at 64,32,180"]
        .map(|flag| shot(&studio, &format!(". {flag}")).2);
    // The plugin's angle is an `f32`, so a few pixels on edges may differ.
    assert!(from_plugin.iter().zip(&from_there).filter(|(a, b)| a != b).count() < 200);
    assert!(from_there.contains(&[STATUE, STATUE, STATUE, 255]));
}

#[test]
fn offsets_add_up_and_stop_short_of_a_wall_and_the_player_stays() {
    let studio = studio("");
    let camera_after = |bodies: [&str; 2]| {
        let plugins = [0, 1].map(|at| stateless(studio.path(), &format!("rig{at}"), "", &controlling(bodies[at])));
        let mut rig = Rig::new(&studio, "", &[&plugins[0], &plugins[1]]);
        let world = rig.step().game.world();
        assert_eq!(world.player().unwrap().eye, [0.0, 0.0, 41.0]);
        (world.camera().position.map(f64::round), world.camera().zoom)
    };
    assert_eq!(
        camera_after(["camera.offset([10.0, 20.0, 5.0])", "camera.offset([1.0, 0.0, 0.0]); camera.zoom(2.0)"]),
        ([11.0, 20.0, 46.0], 2.0)
    );
    assert_eq!(camera_after(["camera.offset([-900.0, 0.0, 0.0])", ""]), ([-508.0, 0.0, 41.0], 1.0));
}

#[test]
fn a_player_who_has_turned_shake_off_gets_no_shake() {
    let studio = studio("");
    let plugin = stateless(studio.path(), "quake", "", &controlling("camera.shake(4.0)"));
    let is_shaken =
        |config: &str| Rig::new(&studio, config, &[&plugin]).step().game.world().camera().position != [0.0, 0.0, 41.0];
    assert_eq!(["", "comfort.shake = 0"].map(is_shaken), [true, false]);
}

#[test]
fn a_plugin_pauses_the_game_and_still_reads_the_games_own_actions() {
    let studio = studio("");
    let source = "struct Test(Action, Action); impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self(setup.action(\"hold\", &[\"I\"]), setup.game_action(\"forward\"))) }
        fn control_camera(&mut self, world: &World<'_>, camera: &mut CameraControl<'_>) {
            if world.is_held(self.0) { camera.pause_game() }
        }
        fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
            let shown = [world.is_paused().into(), world.is_held(self.1).into(), (world.look_input()[0] < 0.0).into()];
            canvas.row_mut(0)[..3].copy_from_slice(&shown);
        }
    }";
    let mut rig = Rig::new(&studio, "", &[&libraries::rust(studio.path(), "freeze", source)]);
    let ticks = rig.hold("I", 1.0).step().game.world().ticks();
    rig.hold("W", 1.0).wait().events.send(InputEvent::Motion { control: 3, counts: 50.0 }).unwrap();
    assert_eq!(rig.step().picture()[..3], [1, 1, 1]);
    assert_eq!((rig.game.world().ticks(), rig.game.world().player().unwrap().angle), (ticks, 0.0));
    assert_eq!(rig.hold("I", 0.0).wait().picture()[..3], [0, 1, 0]);
    assert!(rig.game.world().player().unwrap().position[0] > 0.0);

    let typo = stateless(studio.path(), "typo", "setup.game_action(\"forwards\")", "");
    let error = pilaster::Game::open(&pilaster::Options::default().with_plugin(typo)).err().unwrap().to_string();
    assert_eq!(error, "plugin typo is refused: there is no game action \"forwards\" (did you mean \"forward\"?)");
}

#[test]
fn a_second_view_shows_what_is_behind_on_the_frame_and_in_the_world() {
    let studio = studio(STATUE_BEHIND);
    let source = "struct Test(Picture); impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self(setup.make_picture(1, 1, |_, _| None)?)) }
        fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
            scene.draw_view(&mut self.0, Camera::new(world.camera().position, std::f32::consts::PI), [160, 120]);
            scene.add_sprite(self.0.sprite().centred(), [200.0, 0.0, 64.0]);
        }
        fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) { canvas.draw_sprite(self.0.sprite(), 0.0, 0.0) }
    }";
    let mut rig = Rig::new(&studio, "", &[&libraries::rust(studio.path(), "mirror", source)]);
    rig.step();
    assert_eq!([rig.at(81, 59), rig.at(20, 59), rig.showing(200.0, 1.5, 65.0)], [STATUE - 2, WALL, STATUE - 2]);
}

#[test]
fn no_camera_light_decal_or_look_can_crash_the_game() {
    let studio = studio(
        "[[thing]]\nkind = 'statue'\nat = [99, 0]\n[[sector]]\npoints = [[50, 50], [99, 50], [99, 99]]\nfloor = 20\nceiling_texture = 'sky'",
    );
    let source = "struct Test(u32, Picture); impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self(1, setup.make_picture(3, 2, |_, _| Some([9; 3]))?)) }
        fn control_camera(&mut self, _: &World<'_>, camera: &mut CameraControl<'_>) {
            camera.set(self.any_camera());
            if self.0 % 3 == 0 { camera.offset(self.any_point()); camera.turn(self.any(), self.any()); camera.zoom(self.any()); camera.shake(self.any()) }
        }
        fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
            scene.request_depth();
            let statue = world.actors().next().unwrap().id;
            let sprite = self.1.sprite().stretch(self.any(), self.any()).opacity(self.any()).facing(self.any()).tint([9; 3], self.any());
            scene.replace_sprite(statue, sprite);
            scene.attach_sprite(statue, sprite, self.any_point());
            scene.add_sprite(sprite, self.any_point());
            scene.add_light(Light::new(self.any_point(), [255; 3], self.any()).brightness(self.any()));
            world.light_at(self.any_point());
            let surface = world.trace_with_actors(self.any_point(), self.any_point()).and_then(|hit| hit.surface());
            let decal = Decal::new(surface.unwrap_or(Surface::FLOOR), self.any_point(), self.any(), DecalShape::Hole, [9; 3]);
            scene.add_decal(decal);
            world.leave_decal(decal);
            let (camera, size) = (self.any_camera(), [self.0 % 40, self.0 % 7]);
            scene.draw_view(&mut self.1, camera, size);
        }
        fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) {
            canvas.draw_game_text(self.any(), self.any(), \"a1\", Font::Digits, self.any(), 1);
            canvas.draw_sprite_part(self.1.sprite().scale(self.any()), [0; 4].map(|_| self.any() as u32), self.any(), self.any());
        }
    }
    impl Test {
        fn any(&mut self) -> f32 {
            let values = [0.0, 1.0, 1.0, -1.0, 0.3, 8.0, 41.0, 50.0, 99.0, 128.0, 512.0, -512.0, 32768.0, -40000.0, 1e-30, f32::MAX, f32::INFINITY, f32::NAN];
            self.0 = self.0.wrapping_mul(747796405).wrapping_add(2891336453);
            values[(self.0 >> 16) as usize % values.len()]
        }
        fn any_point(&mut self) -> [f32; 3] { [self.any(), self.any(), self.any()] }
        fn any_camera(&mut self) -> Camera {
            let mut camera = Camera::new(self.any_point(), self.any());
            (camera.pitch, camera.zoom) = (self.any(), self.any());
            camera
        }
    }";
    let plugin = libraries::rust(studio.path(), "wild", source);
    for renderer in ["bsp", "grid"] {
        let mut rig = Rig::new(&studio, &format!("video.renderer = '{renderer}'\nvideo.threads = 1"), &[&plugin]);
        let mut backend = pilaster::api::HeadlessBackend::new(97, 61);
        for _ in 0..4000 {
            assert!(rig.game.step(&mut backend, std::time::Duration::from_millis(5)).unwrap().is_continue());
        }
        assert_eq!(logged(), "");
    }
}

#[test]
fn a_plugins_renderer_is_chosen_by_the_config_the_flag_and_the_key() {
    let studio = studio(STATUE_BEHIND);
    let folder = studio.path().join("plugins");
    std::fs::create_dir(&folder).unwrap();
    stateless(&folder, "sketch", "", SKETCH);
    let mut rig = Rig::new(&studio, "video.renderer = 'Sketch'\n[plugins.sketch]", &[]);
    assert_eq!(rig.step().at(9, 240), 101);
    assert_eq!([(); 3].map(|()| rig.tap("F2").at(9, 240)), [WALL, WALL, 101]);
    assert_eq!(logged(), "");

    std::fs::write(studio.path().join("config.toml"), "").unwrap();
    assert_eq!(shot(&studio, ". --bare --config config.toml --renderer sketch").2[0], [101, 101, 101, 255]);
    let (code, _, errors) = run(&studio, "shot --out a.png --config config.toml --renderer etch");
    assert!(code == 2 && errors.contains("there is no renderer \"etch\""), "{errors}");
}

#[test]
fn the_games_own_renderer_draws_while_the_chosen_one_is_off_or_has_failed() {
    let studio = studio("");
    assert_eq!(Rig::new(&studio, "video.renderer = 'sketch'", &[]).step().at(9, 240), WALL);
    assert!(logged().contains("config.toml:2:18: there is no renderer \"sketch\""));
    let mut rig = Rig::configured(&studio, &[&stateless(studio.path(), "sketch", "", SKETCH)]);
    assert_eq!(rig.step().at(9, 240), 100);
    (0..55).for_each(|_| _ = rig.step());
    assert_eq!(rig.at(9, 240), WALL);
    assert!(logged().starts_with("plugin sketch is disabled until it is rebuilt"));
}

#[test]
fn other_plugins_get_the_depth_from_a_plugins_renderer() {
    let studio = studio("");
    let update = crate::rig::updating("scene.request_depth()");
    let draw = drawing("let depth = canvas.depth().unwrap()[0]; canvas.set_pixel(0, 0, depth as u8)");
    let plugins =
        [("sketch", SKETCH), ("probe", &(update + &draw))].map(|(name, own)| stateless(studio.path(), name, "", own));
    assert_eq!(Rig::new(&studio, "video.renderer = 'sketch'", &[&plugins[0], &plugins[1]]).step().at(0, 0), 77);
}
