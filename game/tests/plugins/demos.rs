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
    assert_eq!(run(&folder, "shot --out a.png --tick 5").0, 2);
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
    let data = "fn save_to_game(&self) -> Vec<u8> { vec![1] } fn load_from_game(&mut self, data: Option<&[u8]>) { data.unwrap(); }";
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
