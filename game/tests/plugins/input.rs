//! Plugins' actions and controls.

use pilaster::api::InputEvent;

use crate::rig::{Rig, logged, studio};
use crate::support::libraries::{self, SHIPPED};

const THING: &str = "[[thing]]\nkind = 'statue'\nat = [400, 50]\n";

/// A plugin that shows its actions in the top row, and the player's position below. `press` operates its pedal.
fn gadget(more_setup: &str) -> String {
    format!(
        "struct Test([Action; 2], Control);
        impl Plugin for Test {{
            fn new(setup: &mut Setup<'_>) -> Result<Self> {{
                {more_setup};
                Ok(Self([setup.action(\"press\", &[\"I\"]), setup.action(\"break\", &[\"K\"])], setup.control(\"Pedal\")))
            }}
            fn input(&mut self, world: &World<'_>, input: &mut Input<'_>) {{
                input.set(self.1, world.level(self.0[0]));
            }}
            fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {{
                let [press, r#break] = self.0;
                assert!(!world.is_held(r#break));
                let shown = [world.was_pressed(press).into(), world.is_held(press).into(), world.motion(press) as u8, world.camera().position[0] as u8];
                canvas.row_mut(0)[..4].copy_from_slice(&shown);
            }}
        }}"
    )
}

#[test]
fn an_action_has_its_default_inputs_until_the_config_binds_it() {
    let studio = studio("");
    let plugin = libraries::rust(studio.path(), "gadget", &gadget(""));
    let mut rig = Rig::new(&studio, "", &[&plugin]);
    assert_eq!(rig.hold("I", 1.0).step().picture()[..2], [1, 1]);
    assert_eq!(rig.step().picture()[..2], [0, 1]);
    for written in ["[bindings]\ngadget.press", "[bindings]\n'Gadget.Press'", "[bindings.gadget]\npress"] {
        let mut rig = Rig::new(&studio, &format!("{written} = ['w', 'MouseX+']"), &[&plugin]);
        rig.step();
        assert_eq!(logged().matches(" and gadget.press; give one of them other inputs").count(), 2);
        assert_eq!(rig.hold("I", 1.0).step().picture()[..3], [0, 0, 0]);
        rig.events.send(InputEvent::Motion { control: 3, counts: 9.0 }).unwrap();
        assert_eq!(rig.hold("W", 1.0).step().picture()[..3], [1, 1, 9]);
    }
    assert_eq!(logged(), "");
    Rig::new(&studio, "[bindings]\ngadget.pres = 'W'\ngadgit.press = 'W'\nminimap.toggle = 'W'", &[&plugin]).wait();
    let log = logged();
    assert!(
        log.contains(
            "config.toml:3:15: plugin gadget has no action \"pres\", so this is ignored (did you mean \"press\"?)"
        ),
        "{log}"
    );
    assert!(log.contains("there is no plugin \"gadgit\"") && log.lines().count() == 2, "{log}");
}

#[test]
fn a_plugins_control_moves_the_player_even_after_a_reload_renumbers_it() {
    let studio = studio("");
    let mut rig =
        Rig::new(&studio, "bindings.forward = 'pedal'", &[&libraries::rust(studio.path(), "gadget", &gadget(""))]);
    libraries::rust(studio.path(), "gadget", &gadget("setup.control(\"Other\"); setup.action(\"other\", &[])"));
    assert_eq!(rig.wait().at(3, 0), 0);
    assert!(rig.hold("I", 1.0).wait().at(3, 0) > 5);
    assert_eq!(logged(), "plugin gadget is reloaded");
}

#[test]
fn a_control_is_let_go_when_its_plugin_is_disabled() {
    let studio = studio(THING);
    let mut rig =
        Rig::new(&studio, "bindings.turn_left = 'pedal'", &[&libraries::rust(studio.path(), "gadget", &gadget(""))]);
    let turning = rig.hold("I", 0.1).wait().picture();
    let stopped = rig.hold("K", 1.0).wait().picture();
    assert!(stopped[640..] != turning[640..] && rig.wait().picture() == stopped);
}

#[test]
fn the_same_input_walks_the_same_way_with_every_shipped_plugin() {
    let studio = studio(THING);
    let source = "struct Test; impl Plugin for Test {
        fn new(_: &mut Setup<'_>) -> Result<Self> { Ok(Self) }
        fn draw(&mut self, world: &World<'_>, _: &mut Canvas<'_>) { world.log(Level::Info, &format!(\"{:?}\", world.player().camera())) }
    }";
    let mut plugins = vec![libraries::rust(studio.path(), "tracker", source)];
    plugins.extend(SHIPPED.map(libraries::shipped));
    let [alone, with_all] = [1, plugins.len()].map(|count| {
        let plugins = Vec::from_iter(plugins[..count].iter().map(|path| path.as_path()));
        let mut rig = Rig::new(&studio, "[bindings]\nturn_left = 'I'\nparticles.explode = 'K'", &plugins);
        let mut random = fastrand::Rng::with_seed(3);
        (0..100).for_each(|_| _ = rig.hold(["W", "I", "K"][random.usize(..3)], random.f32()).step());
        logged()
    });
    assert!(alone == with_all && alone.lines().next() != alone.lines().last());
}

#[test]
fn a_control_stays_set_while_another_plugin_reloads() {
    let studio = studio(THING);
    let source = "struct Test(Option<Control>); impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self(Some(setup.control(\"Brick\")))) }
        fn input(&mut self, _: &World<'_>, input: &mut Input<'_>) { self.0.take().map(|brick| input.set(brick, 0.1)); }
    }";
    let plugins =
        [libraries::rust(studio.path(), "gadget", &gadget("")), libraries::rust(studio.path(), "brick", source)];
    let mut rig = Rig::new(&studio, "bindings.turn_left = 'brick'", &[&plugins[0], &plugins[1]]);
    rig.step();
    libraries::rust(studio.path(), "gadget", &gadget("setup.control(\"Other\")"));
    assert!(rig.wait().picture()[..640 * 400] != rig.wait().picture()[..640 * 400]);
}
