//! Captions, the text size, and actions that are toggled instead of held.

use crate::rig::Rig;

#[test]
fn a_sound_that_matters_gets_a_caption_for_a_while_if_captions_are_on() {
    for is_on in [true, false] {
        let scarab = "[[thing]]\nkind = 'scarab'\nat = [-400, 0]";
        let mut rig = Rig::journey(&format!("comfort.captions = {is_on}"), scarab, Some("one"));
        assert_eq!(rig.press("MouseLeft").shows("A scarab chitters"), is_on);
        rig.frames(12, 250);
        assert!(!rig.shows("A scarab chitters"));
    }
}

#[test]
fn a_captions_arrow_points_to_the_sound() {
    // An arrow has more of its pixels in the half that holds its head.
    let lean = |y: i32| {
        let scarab = format!("[[thing]]\nkind = 'scarab'\nat = [0, {y}]");
        let mut rig = Rig::journey("comfort.captions = true", &scarab, Some("one"));
        let [middle, row] = rig.press("MouseLeft").find("A scarab chitters", 1).unwrap();
        let gold = rig.backend.palette().nearest([255, 204, 100]);
        let arrow = (row - 6..row + 6).flat_map(|y| (middle - 66..middle - 51).map(move |x| [x, y]));
        let columns =
            Vec::from_iter(arrow.filter(|[x, y]| rig.backend.front_buffer()[y * 320 + x] == gold).map(|[x, _]| x));
        let span_middle = (columns.iter().min().unwrap() + columns.iter().max().unwrap()) as f64 / 2.0;
        columns.iter().sum::<usize>() as f64 / columns.len() as f64 - span_middle
    };
    // The player faces east, so north is on the left.
    assert!(lean(480) < -0.3 && lean(-480) > 0.3, "{} {}", lean(480), lean(-480));
}

#[test]
fn text_follows_the_text_size_as_far_as_it_fits() {
    for (text_size, list_scale, prompt_scale) in [(0.75, 3, 2), (1.0, 4, 3), (1.5, 6, 5), (2.0, 6, 6)] {
        let mut rig = Rig::journey(&format!("comfort.text_size = {text_size}"), "", Some("one"));
        rig.press("E").resize([1920, 1080]).frames(1, 0);
        assert!(rig.find("Press E to go on", prompt_scale).is_some(), "{text_size}");
        assert!(rig.tap("Escape Up Up Return Return").find("Preset", list_scale).is_some(), "{text_size}");
    }
}

#[test]
fn the_largest_text_size_never_makes_a_menus_rows_overlap() {
    let mut rig = Rig::journey("comfort.text_size = 2", "", Some("one"));
    rig.tap("Escape Up Up Return");
    for size in [[320, 200], [426, 240], [640, 360]] {
        rig.resize(size).frames(1, 0);
        let scale = (1..=3).find(|&scale| rig.find("Video", scale).is_some()).unwrap();
        let [video, sound] = ["Video", "Sound"].map(|row| rig.find(row, scale).unwrap()[1]);
        assert!(sound - video >= 10 * scale as usize - 1, "{size:?}");
    }
}

#[test]
fn a_new_games_hint_names_the_players_own_keys_until_the_automap_opens() {
    let mut rig = Rig::journey("bindings.forward = 'I'", "", None);
    assert!(rig.tap("Return Return Return").shows("I A S D: walk") && rig.shows("Left click: fire"));
    assert!(!rig.tap("Tab").shows("Left click: fire"));
}

#[test]
fn a_toggled_action_goes_as_far_as_one_that_is_held_for_as_long() {
    let mut held = Rig::new("");
    held.hold("W", 1.0).hold("Right Shift", 1.0).frames(1, 0);
    held.frames(3, 100);
    held.hold("W", 0.0).frames(20, 100);

    let mut toggled = Rig::with_config("held_actions = { forward = 'toggle', run = 'toggle' }");
    toggled.hold("Right Shift", 1.0).hold("Right Shift", 0.0).tap("W").frames(3, 100);
    toggled.tap("W").frames(20, 100);
    let [held, toggled] = [held, toggled].map(|rig| rig.sim().camera().at.units());
    assert!(held[0] > 100.0 && held == toggled, "{held:?} {toggled:?}");
}

#[test]
fn a_toggle_ends_at_a_pause_and_the_menus_keys_do_not_start_one() {
    let mut rig = Rig::with_config("held_actions = { fire = 'toggle', forward = 'toggle' }");
    rig.press("MouseLeft");
    assert!(rig.bolts() < 48);
    let bolts = rig.tap("Escape Up Escape").bolts();
    rig.frames(10, 100);
    assert_eq!((rig.bolts(), rig.sim().camera().at.units()), (bolts, [0.0, 0.0]));
}

#[test]
fn a_stick_is_never_toggled_and_the_opposite_key_ends_a_toggle() {
    let mut rig = Rig::with_config("held_actions = { look_up = 'toggle', turn_left = 'toggle' }");
    rig.hold("PadRightY-", 1.0).frames(1, 50);
    rig.hold("PadRightY-", 0.0).tap("Left").frames(3, 100);
    rig.tap("Right").frames(2, 100);
    let camera = rig.sim().camera();
    rig.frames(5, 100);
    assert!(camera == rig.sim().camera() && camera.angle.turns() > 0.1 && camera.pitch < 0.1, "{camera:?}");
}

#[test]
fn the_automap_can_be_held_instead_of_toggled() {
    let mut rig = Rig::journey("held_actions.automap = 'hold'", "", Some("one"));
    rig.hold("Tab", 1.0).frames(2, 100);
    assert!(rig.shows("Kills"));
    rig.hold("Tab", 0.0).frames(2, 100);
    assert!(!rig.shows("Kills"));
}
