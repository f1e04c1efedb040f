//! The automap, by keyboard, mouse and pad.

use pilaster::api::InputEvent;

use crate::rig::Rig;
use crate::support::command_line::{folder, run};

const MIDDLE: [i32; 2] = [160, 138];
const ARROW: [u8; 3] = [255, 204, 100];
const MARK: [u8; 3] = [50, 90, 210];
const WALL: [u8; 3] = [240, 230, 200];
/// The banner is above this row, and the gauges are below the other.
const MAP_ROWS: std::ops::Range<usize> = 82..205;

/// A game whose player has looked all round, with the automap open.
fn open_map(config: &str, more: &str) -> Rig {
    let mut rig = Rig::journey(&format!("hud.messages = false\n{config}"), more, Some("one"));
    for _ in 0..4 {
        rig.nudge("MouseX+", 750.0).frames(3, 100);
    }
    rig.tap("Tab");
    rig
}

fn pixels_of(rig: &Rig, colour: [u8; 3]) -> Vec<[i32; 2]> {
    let index = rig.game.world().palette().nearest(colour);
    let places = (MAP_ROWS.start * 320..MAP_ROWS.end * 320).filter(|&at| rig.backend.front_buffer()[at] == index);
    places.map(|at| [at % 320, at / 320].map(|along| along as i32)).collect()
}

/// The middle of the box round all that has a colour.
fn place_of(rig: &Rig, colour: [u8; 3]) -> Option<[i32; 2]> {
    let pixels = pixels_of(rig, colour);
    let middle = |axis: usize| {
        let along = || pixels.iter().map(|pixel| pixel[axis]);
        Some((along().min()? + along().max()?) / 2)
    };
    Some([middle(0)?, middle(1)?])
}

fn is_near(found: Option<[i32; 2]>, expected: [i32; 2]) -> bool {
    found.is_some_and(|found| (0..2).all(|axis| found[axis].abs_diff(expected[axis]) <= 2))
}

/// Whether the one mark, which is a pin, stands on a pixel.
fn is_pinned_at(rig: &Rig, [x, y]: [i32; 2]) -> bool {
    place_of(rig, MARK).is_some_and(|head| head[0].abs_diff(x) <= 1 && (y - 14..y - 6).contains(&head[1]))
}

fn hold_for(rig: &mut Rig, name: &str, milliseconds: u64) {
    rig.hold(name, 1.0).frames(1, milliseconds);
    rig.hold(name, 0.0).frames(1, 0);
}

fn point(rig: &mut Rig, [x, y]: [i32; 2]) -> &mut Rig {
    rig.events.send(InputEvent::Pointer { x, y }).unwrap();
    rig.frames(1, 0);
    rig
}

fn click_on(rig: &mut Rig, text: &str) {
    let place = rig.find(text, 1).expect(text).map(|along| along as i32);
    point(rig, place).tap("MouseLeft");
}

fn position(rig: &Rig) -> [f64; 2] {
    rig.sim().camera().at.units()
}

/// The column of the room's west wall, which is 512 units from the player.
fn west_wall(rig: &Rig) -> i32 {
    pixels_of(rig, WALL).iter().filter(|&&[_, y]| y == 130).map(|&[x, _]| x).min().unwrap()
}

#[test]
fn the_inputs_that_walk_pan_a_map_that_does_not_follow() {
    for (follow, back, prompt) in [("Q", "Down", "W A S D"), ("PadY", "PadLeftY+", "Left stick")] {
        let mut rig = open_map("", "");
        assert!(!rig.shows(prompt) && rig.tap(follow).shows(prompt));
        hold_for(&mut rig, back, 150);
        rig.frames(5, 100);
        assert!(place_of(&rig, ARROW).unwrap()[1] < 118 && position(&rig) == [0.0; 2]);
        assert!(is_near(place_of(rig.tap(follow), ARROW), MIDDLE));
        hold_for(&mut rig, back, 150);
        assert!(is_near(place_of(&rig, ARROW), MIDDLE) && position(&rig)[0] < 0.0);
    }
}

#[test]
fn panning_stops_at_the_edge_of_what_has_been_seen() {
    let mut rig = open_map("automap.follow = false", "");
    rig.hold("Left", 1.0).frames(50, 100);
    assert!(pixels_of(&rig, WALL).contains(&[160, 165]));
}

#[test]
fn the_wheel_and_the_left_button_work_the_map_and_not_the_weapon() {
    let mut rig = open_map("", "");
    let weapon = |rig: &Rig| rig.game.world().player().unwrap().held_weapon.unwrap().name.to_owned();
    let (held, wall) = (weapon(&rig), west_wall(&rig));
    rig.tap("WheelUp").frames(10, 100);
    assert!(west_wall(&rig) < wall - 5 && weapon(&rig) == held);

    point(&mut rig, [100, 150]).hold("MouseLeft", 1.0).frames(5, 100);
    point(&mut rig, [130, 170]).hold("MouseLeft", 0.0).frames(1, 0);
    assert!(is_near(place_of(point(&mut rig, [50, 100]), ARROW), [190, 158]) && rig.bolts() == 50);
    // A zoom keeps its place under the pointer.
    assert!(is_near(place_of(point(&mut rig, [190, 158]).tap("WheelUp WheelUp WheelUp"), ARROW), [190, 158]));
    assert!(rig.tap("Tab").press("MouseLeft").bolts() < 50 && weapon(rig.press("WheelUp")) != held);
}

#[test]
fn the_pointer_marks_a_place_and_clicks_on_the_prompts() {
    let mut rig = open_map("", "");
    assert!(rig.tap("MouseMiddle").shows("MouseRight"));
    assert!(is_pinned_at(point(&mut rig, [130, 140]).tap("MouseRight"), [130, 140]));
    click_on(&mut rig, "clear marks");
    assert_eq!(place_of(&rig, MARK), None);
    click_on(&mut rig, "rotate");
    assert!(rig.config().contains("rotate = true") && rig.shows("north up"));
    click_on(&mut rig, "close");
    assert!(!rig.shows("Kills") && rig.bolts() == 50);
}

#[test]
fn a_rotating_map_puts_what_is_ahead_above_the_player() {
    for rotate in ["R", "PadLeft"] {
        // The exit is 64 units east of the player, who faces it.
        let mut rig = open_map("", "");
        let exit = |rig: &Rig| rig.find("exit", 1).unwrap();
        assert!(exit(&rig)[0] > 163);
        assert!(exit(rig.tap(rotate))[0].abs_diff(160) <= 1 && exit(&rig)[1] < 130);
    }
}

#[test]
fn an_overlay_leaves_the_view_and_the_weapon_in_use() {
    let mut rig = open_map("", "");
    let brightness = |rig: &Rig| {
        let pixels = &rig.backend.front_buffer()[90 * 320..150 * 320];
        pixels.iter().map(|&index| u32::from(rig.backend.palette().colours()[usize::from(index)][1])).sum::<u32>()
    };
    let full_map = brightness(&rig);
    let overlay = brightness(rig.tap("O"));
    let view = brightness(rig.tap("Tab"));
    assert!(overlay > view / 2 && full_map < view / 3, "{full_map} {overlay} {view}");
    assert!(rig.tap("Tab").press("MouseLeft").bolts() < 50 && rig.shows("Kills"));
}

#[test]
fn marks_are_kept_by_saves_and_left_behind_with_their_map() {
    let mut rig = open_map("", "");
    assert!(is_pinned_at(rig.tap("X"), MIDDLE));
    assert_eq!(place_of(rig.tap("F5 X"), MARK), None);
    assert!(is_pinned_at(rig.tap("F9"), MIDDLE));
    assert_eq!(place_of(rig.tap("Backspace"), MARK), None);
    rig.tap("X");
    for _ in 0..6 {
        if rig.sim().map().name == "one" {
            rig.press("E");
        }
    }
    assert!(rig.sim().map().name == "two" && rig.shows("Kills") && place_of(&rig, MARK).is_none());
}

#[test]
fn a_tenth_mark_is_refused_in_words() {
    let mut rig = open_map("automap.follow = false", "");
    for place in 0..9 {
        assert!(!point(&mut rig, [20 + 30 * place, 150]).tap("MouseRight").shows("in use"));
    }
    assert!(point(&mut rig, [100, 100]).tap("MouseRight").shows("All 9 marks are in use"));
}

#[test]
fn locks_and_keys_are_named_even_when_their_colours_are_the_same() {
    let more = "[[thing]]\nkind = 'key-moon'\nat = [-300, -300]\n\
        [[wall]]\npoints = [[-512, -32], [-512, 32]]\naction = 'sun-exit'";
    let mut rig = open_map("", "");
    let rules =
        "keys.sun = { icon = 'key-sun', colour = [92, 122, 200] }\nactions.sun-exit = { like = 'exit', key = 'sun' }";
    rig.rewrite("game/game.toml", format!("{}{rules}", crate::journey::RULES));
    rig.rewrite("game/maps/one.toml", crate::journey::room("", more));
    assert!(!rig.shows("sun lock"));
    rig.nudge("MouseX+", 1500.0).frames(10, 100);
    assert!(rig.shows("sun lock") && rig.shows("moon key") && !rig.shows("moon lock"));
    assert!(!rig.save("automap.keys = false").shows("moon key") && rig.shows("sun lock"));
}

#[test]
fn prompts_name_the_players_own_bindings_on_the_device_in_use() {
    let mut rig = open_map("bindings.map_mark = ['Delete', 'PadB']", "");
    assert!(rig.shows("Delete") && !rig.shows("PadB "));
    assert!(rig.tap("PadY").shows("PadB ") && !rig.shows("Delete"));
    assert!(rig.save("bindings.map_mark = 'PadA'").shows("PadA"));
    assert!(!rig.save("automap = { prompts = false, tally = false }").shows("zoom") && !rig.shows("Kills"));
}

#[test]
fn the_automap_takes_no_input_that_a_config_or_a_preset_has_given_to_play() {
    let mut rig = open_map("bindings = { back = 'Q', fire = 'X' }", "");
    hold_for(&mut rig, "Q", 200);
    assert!(position(&rig)[0] < 0.0 && rig.press("X").bolts() < 50 && place_of(&rig, MARK).is_none());
    let mut rig = open_map("input.preset = 'raycaster'", "");
    hold_for(&mut rig, "MouseRight", 200);
    assert!(position(&rig)[0] < 0.0 && place_of(&rig, MARK).is_none());

    let config = "bindings = { use = 'q', zoom_in = 'R', menu = 'Backspace', menu_clear = [], fire = ['I', 'Mouse1'] }";
    let (code, listed, warnings) = run(&folder(&[("c.toml", config.into())]), "config inputs --config c.toml");
    assert_eq!((code, warnings.as_str()), (0, ""));
    for line in [
        "map_follow = [\"MouseMiddle\", \"PadY\"]",
        "map_rotate = [\"PadLeft\"]",
        "map_clear_marks = [\"PadLeftStick\"]",
        "map_drag = [\"MouseLeft\"]",
    ] {
        assert!(listed.contains(line), "{line}");
    }
}
