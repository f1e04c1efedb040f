//! What is stored for plugins: their settings in config.toml, and their data in saved games.

use crate::rig::{Rig, logged, studio, studio_with_weapons};
use crate::support::libraries;
use crate::support::reading::find_text;

const KNOBS: &str = "struct Test([u8; 4]); impl Plugin for Test {
    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        setup.label(\"speed\", \"Top speed\", \"How fast it goes.\");
        Ok(Self([
            (setup.number(\"speed\", 0.5, 0.0..=0.6) * 100.0).round() as u8,
            setup.integer(\"spark_count\", 3, 1..=9) as u8,
            setup.flag(\"loud\", false).into(),
            setup.choice(\"kind\", &[(\"rain\", 7), (\"snow\", 8)]),
        ]))
    }
    fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) { canvas.row_mut(0)[..4].copy_from_slice(&self.0) }
}";

/// Counts the presses of its action, and shows the count and the number of maps that the game has entered.
const COUNTER: &str = "struct Test([u8; 2], Action); impl Plugin for Test {
    fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self([0; 2], setup.action(\"add\", &[\"I\"]))) }
    fn event(&mut self, _: &World<'_>, event: &Event<'_>) { self.0[1] += u8::from(event.kind() == EventKind::MapStart) }
    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.0[0] += u8::from(world.was_pressed(self.1));
        canvas.row_mut(0)[..2].copy_from_slice(&self.0);
    }
    fn save_to_game(&self) -> Vec<u8> { assert!(self.0[0] < 9); self.0.to_vec() }
    fn load_from_game(&mut self, data: Option<&[u8]>) { self.0 = data.map_or([0, 1], |data| [data[0], data[1]]) }
}";

/// Opens the Plugins page, and selects the first setting of the plugin `0knobs`, whose name puts it first.
fn open_settings(rig: &mut Rig) -> &mut Rig {
    rig.tap("Escape Up Up Return Up Up Return Down")
}

#[test]
fn a_plugins_settings_are_in_the_menu_with_their_labels_and_are_saved() {
    let studio = studio("");
    let table = libraries::table("0knobs", &libraries::rust(studio.path(), "knobs", KNOBS), "loud = false # Mine.");
    let mut rig = Rig::new(&studio, &table, &[]);
    let picture = open_settings(&mut rig).picture();
    for text in ["Top speed", "How fast it goes.", "Spark count", "rain"] {
        assert!((1..=3).any(|scale| find_text(&picture, 640, text, scale).is_some()), "{text}");
    }
    // The slider's steps are 0.02, and it stops at the end of its range.
    rig.tap("Right Right Right Right Right Right Down Right Down Return Down Right Escape Escape Escape");
    assert_eq!(rig.picture()[..4], [60, 4, 1, 8]);
    let config = std::fs::read_to_string(studio.path().join("config.toml")).unwrap();
    assert!(config.contains("loud = true # Mine.\nspeed = 0.6\nspark_count = 4\nkind = \"snow\"\n"), "{config}");
    assert_eq!(Rig::configured(&studio, &[]).step().picture()[..4], [60, 4, 1, 8]);
}

#[test]
fn changing_a_setting_of_a_plugin_from_the_command_line_does_not_turn_it_on_for_good() {
    let studio = studio("");
    let plugin = libraries::rust(studio.path(), "0knobs", KNOBS);
    open_settings(&mut Rig::new(&studio, "", &[&plugin])).tap("Right");
    assert_eq!(Rig::configured(&studio, &[&plugin]).step().at(0, 0), 52);
    logged();
    assert_eq!(Rig::configured(&studio, &[]).step().at(0, 0), 20);
    assert_eq!(logged(), "");
}

#[test]
fn a_plugins_data_is_saved_and_loaded_and_outlives_a_save_made_without_the_plugin() {
    let studio = studio("");
    let plugin = libraries::rust(studio.path(), "counter", COUNTER);
    let mut rig = Rig::new(&studio, "", &[&plugin]);
    assert_eq!(rig.tap("I I F5 I").at(0, 0), 3);
    assert_eq!(rig.tap("F9").at(0, 0), 2);

    let mut without_plugin = Rig::configured(&studio, &[]);
    without_plugin.tap("F9").hold("W", 1.0).wait().hold("W", 0.0).tap("F5");
    assert_eq!(logged(), "");
    let mut rig = Rig::configured(&studio, &[&plugin]);
    assert_eq!(rig.tap("F9").at(0, 0), 2);
    assert!(rig.game.world().player().unwrap().position[0] > 10.0);

    libraries::rust(studio.path(), "counter", &format!("{COUNTER} // Rebuilt."));
    assert_eq!(rig.tap("I").wait().at(0, 0), 3);
    assert_eq!(rig.tap("Escape Down Down Down Return Return").at(0, 0), 0, "a new game has no data");
}

#[test]
fn a_plugin_that_panics_as_the_game_is_saved_loses_neither_the_save_nor_its_older_data() {
    let studio = studio("");
    let plugin = libraries::rust(studio.path(), "counter", COUNTER);
    let mut rig = Rig::new(&studio, "", &[&plugin]);
    rig.tap("I F5 I I I I I I I I").hold("W", 1.0).wait().tap("F5");
    assert!(logged().starts_with("plugin counter is disabled until it is rebuilt: panicked"));
    let mut rig = Rig::configured(&studio, &[&plugin]);
    assert_eq!(rig.tap("F9").at(0, 0), 1);
    assert!(rig.game.world().player().unwrap().position[0] > 10.0);
}

#[test]
fn a_maps_autosave_has_the_data_from_after_the_plugin_has_entered_that_map() {
    let studio = studio_with_weapons("[[wall]]\npoints = [[40, 20], [40, -20]]\naction = 'exit'");
    crate::rig::add_second_map(&studio);
    let plugin = libraries::rust(studio.path(), "counter", COUNTER);
    let mut rig = Rig::new(&studio, "", &[&plugin]);
    rig.tap("I").hold("W", 1.0).wait().wait().hold("W", 0.0).wait().wait().wait().tap("E");
    assert_eq!((rig.game.world().map_name(), &rig.picture()[..2]), ("two", &[1, 2][..]));
    let mut rig = Rig::configured(&studio, &[&plugin]);
    rig.tap("Escape Down Down Return Return");
    assert_eq!((rig.game.world().map_name(), &rig.picture()[..2]), ("two", &[1, 2][..]));
}
