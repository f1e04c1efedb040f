//! Plugins in demos: `shot --demo`, the demos of `plugin check`, and that no plugin changes how a demo plays.

use std::time::Duration;

use pilaster::api::HeadlessBackend;

use crate::rig::{drawing, stateless, studio};
use crate::support::command_line::{assert_one_error, run, shot};
use crate::support::libraries::{self, REPOSITORY, SHIPPED, library_name};

#[test]
fn shot_draws_a_tick_of_a_demo_after_the_plugins_have_seen_all_that_led_to_it() {
    let folder = studio("");
    let source = "struct Test(u32); impl Plugin for Test {
        fn new(_: &mut Setup<'_>) -> Result<Self> { Ok(Self(0)) }
        fn event(&mut self, _: &World<'_>, event: &Event<'_>) { self.0 += u32::from(event.kind() == EventKind::Death) }
        fn draw(&mut self, world: &World<'_>, _: &mut Canvas<'_>) {
            if (world.seconds() * 35.0).round() == 1501.0 {
                world.log(Level::Info, &format!(\"{:?} {}\", world.frame_size(), self.0 >= world.tally().kills && world.tally().kills > 0));
            }
        }
    }";
    libraries::rust(folder.path(), "witness", source);
    let flags =
        format!("shot --out a.png --demo temple --tick 1500 --size 300x200 --plugin {}", library_name("witness"));
    assert_eq!(run(&folder, &flags), (0, String::new(), "info: plugin witness: [300, 200] true\n".into()));

    std::fs::copy(format!("{REPOSITORY}/assets/demos/maze.demo"), folder.path().join("my.demo")).unwrap();
    let [first, again, next] = [200, 200, 201].map(|tick| shot(&folder, &format!("--demo my.demo --tick {tick}")));
    assert!(first == again && first != next);
    assert!(shot(&folder, "--demo my.demo --tick 0") == shot(&folder, "--map maze"));
    assert_one_error(&folder, "shot --out a.png --demo my.demo --tick 999999", "--tick 999999: the demo has only");
    assert_one_error(&folder, "shot --out a.png --demo tempel --tick 5", "or a title demo: archive, cave, colossus,");
}

#[test]
fn shot_lets_time_pass_without_a_demo() {
    let folder = studio("");
    let [early, late] = [0, 70].map(|tick| shot(&folder, &format!("--map temple --at=-720,815,35 --tick {tick}")));
    assert!(early == shot(&folder, "--map temple --at=-720,815,35") && early != late);
    assert_one_error(&folder, "shot --out a.png --tick 21001", "without --demo, the most is 21000");
}

#[test]
fn check_fails_a_plugin_that_panics_on_any_screen_or_when_the_player_is_dead() {
    let folder = studio("");
    for (condition, step) in [
        ("world.is_automap_open()", "the automap"),
        ("world.is_paused()", "the menu"),
        ("world.phase() == Phase::Tally", "the Tally phase"),
        ("world.phase() == Phase::Ending", "the Ending phase"),
        ("world.player().health <= 0", "the player's death"),
    ] {
        let update =
            format!("fn update(&mut self, world: &World<'_>, _: &mut Scene<'_>) {{ assert!(!({condition})); }}");
        stateless(folder.path(), "shy", "", &update);
        let (code, _, errors) = run(&folder, &format!("plugin check {}", library_name("shy")));
        assert!(code == 1 && errors.contains(&format!("failed while showing {step}: panicked")), "{errors}");
    }
}

#[test]
fn a_plugin_is_told_that_the_first_game_has_no_data_for_it() {
    let folder = studio("");
    let source = "struct Test(bool); impl Plugin for Test {
        fn new(_: &mut Setup<'_>) -> Result<Self> { Ok(Self(false)) }
        fn load_from_game(&mut self, data: Option<&[u8]>) { self.0 = data.is_none() }
        fn draw(&mut self, world: &World<'_>, _: &mut Canvas<'_>) { world.log(Level::Info, &self.0.to_string()) }
    }";
    libraries::rust(folder.path(), "fresh", source);
    let (_, _, log) = run(&folder, &format!("shot --out a.png --plugin {}", library_name("fresh")));
    assert_eq!(log, "info: plugin fresh: true\n");
}

#[test]
fn a_hit_keeps_its_shots_slope_and_a_wall_that_is_hit_has_a_texture() {
    let folder = studio("");
    let source = "struct Test(f32); impl Plugin for Test {
        fn new(_: &mut Setup<'_>) -> Result<Self> { Ok(Self(0.0)) }
        fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
            let by_player = event.source() == Some(world.player().id);
            match (event.kind(), event.surface()) {
                (EventKind::Shot, _) => self.0 = event.direction().unwrap()[2],
                (EventKind::Hit, Some(surface)) => assert!(surface.kind() == SurfaceKind::Sky || surface.texture().is_some()),
                (EventKind::Hit | EventKind::Damage, None) if by_player && self.0 < -0.1 && world.seconds() < 12.0 => {
                    assert!(event.direction().unwrap()[2] < -0.03);
                    world.log(Level::Info, \"downwards\");
                }
                _ => {}
            }
        }
    }";
    libraries::rust(folder.path(), "gunner", source);
    let flags = format!("shot --out a.png --demo temple --tick 1500 --size 64x40 --plugin {}", library_name("gunner"));
    let (code, _, log) = run(&folder, &flags);
    assert!(code == 0 && log.contains("downwards") && !log.contains("panicked"), "{log}");
}

#[test]
fn check_fails_a_plugin_that_panics_when_a_real_monster_dies() {
    let folder = studio("");
    let event = "fn event(&mut self, world: &World<'_>, event: &Event<'_>) {
        let victim = event.target().and_then(|id| world.actor(id));
        assert!(event.kind() != EventKind::Death || victim.is_none_or(|actor| actor.kind() != \"colossus\"));
    }";
    stateless(folder.path(), "mourner", "", event);
    let (code, _, errors) = run(&folder, &format!("plugin check {}", library_name("mourner")));
    assert!(code == 1 && errors.contains("failed while playing the demo colossus, at tick "), "{errors}");
    let (code, out, _) = run(&folder, &format!("plugin check {} --demo maze", library_name("mourner")));
    assert!(code == 0 && out.contains("played    1 demo(s)"), "{out}");
}

#[test]
fn check_fails_a_renderer_that_panics_and_a_plugin_that_cannot_load_its_own_data() {
    let folder = studio("");
    let renderer = drawing("canvas.row_mut(1);").replace("fn draw", "const IS_RENDERER: bool = true; fn render_world");
    let data = "fn save_to_game(&self) -> Vec<u8> { vec![1] }
        fn load_from_game(&mut self, data: Option<&[u8]>) {
            static HAS_LOADED: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
            assert!(!HAS_LOADED.swap(data.is_some(), std::sync::atomic::Ordering::Relaxed) || data.is_some());
        }";
    for (methods, expected) in [(renderer.as_str(), "running at 1x1"), (data, "beginning a new game")] {
        stateless(folder.path(), "shaky", "", methods);
        let (code, _, errors) = run(&folder, &format!("plugin check {}", library_name("shaky")));
        assert!(code == 1 && errors.contains(&format!("failed while {expected}: panicked")), "{errors}");
    }
}

#[test]
fn a_demo_ends_as_it_was_recorded_with_every_shipped_plugin_on() {
    let folder = studio("");
    let config = folder.path().join("c.toml");
    let tables = SHIPPED.map(|name| libraries::table(name, &libraries::shipped(name), "")).concat();
    std::fs::write(&config, format!("video.renderer = 'wireframe'\n{tables}")).unwrap();
    let demo = format!("{REPOSITORY}/assets/demos/temple.demo");
    let mut game = pilaster::tools::watch_demo(demo.as_ref(), &[], &config).unwrap();
    let mut backend = HeadlessBackend::new(96, 60);
    while game.step(&mut backend, Duration::from_millis(100)).unwrap().is_continue() {}
    let report = libraries::succeed(crate::support::pilaster().args(["replay", "--json", &demo]));
    let hash = format!("\"hash\":\"{:016x}\",\"as_recorded\":true", pilaster::tools::sim(&game).hash());
    assert!(report.contains(&hash), "{report}");
}
