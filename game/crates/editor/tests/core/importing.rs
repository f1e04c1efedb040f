//! Importing a map as TOML.

use formats::{File, Library};
use pilaster_editor::core::import;
use world::{Map, Side, TypeRef};

use crate::support::{HEADER, open};

const ROOMS: &str = "[[sector]]\npoints = [[0, 0], [64, 0], [64, 64], [0, 64]]
[[sector]]\npoints = [[64, 0], [128, 0], [128, 64], [64, 64]]\n";
const NORTHWARD: &str = "[[wall]]\npoints = [[64, 0], [64, 64]]\n";
const SOUTHWARD: &str = "[[wall]]\npoints = [[64, 64], [64, 0]]\n";

/// Imports two rooms with the given walls. Returns the map, and the east and west sides of the opening between the
/// rooms.
fn imported(walls: &str) -> (Map, [Side; 2]) {
    let read = |text: &str| open(text).build_map().unwrap().reading.map;
    let mut library = Library::default();
    library.add_map("a", File::new("a.toml", format!("{HEADER}{ROOMS}{walls}").into()));
    let map = read(&import(&library, None).unwrap().text);
    let sides = map.lines.iter().find_map(|line| Some([line.front.clone(), line.back.clone()?])).unwrap();
    (map, sides)
}

#[test]
fn an_action_on_both_sides_of_a_line_stays_one_trigger_and_each_side_keeps_its_looks() {
    let walls = format!("{NORTHWARD}action = 'lift'\n{NORTHWARD}one_side = true\ntexture = 'bars'\nblocking = false\n");
    let (map, [east, west]) = imported(&walls);
    assert_eq!((map.triggers.len(), east.trigger.is_some(), east.trigger), (1, true, west.trigger));
    assert_eq!([east.middle.is_some(), west.middle.is_some()], [true, false]);
}

#[test]
fn each_side_of_a_line_keeps_an_action_of_its_own() {
    let walls = format!("{NORTHWARD}one_side = true\naction = 'lift'\n{SOUTHWARD}one_side = true\naction = 'door'\n");
    let (map, sides) = imported(&walls);
    let actions = sides.map(|side| map.triggers[side.trigger.unwrap().0 as usize].action.clone());
    assert_eq!(actions, ["lift", "door"].map(|name| TypeRef::Name(name.into())));
}
