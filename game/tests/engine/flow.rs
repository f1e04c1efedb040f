//! The flow from title to ending, the HUD, the comfort settings, and files that are edited during play.

use crate::journey::{RULES, room};
use crate::rig::Rig;
use crate::support::pictures::plain;

const ACID: &str = "effect = 'acid'";

#[test]
fn a_game_goes_from_its_title_through_each_tally_to_its_ending_and_back() {
    let mut rig = Rig::journey("", "[[thing]]\nkind = 'key-sun'\nat = [0, 0]", None);
    rig.frames(1, 10);
    assert!(rig.find("Two Rooms", 3).is_some() && rig.shows("Press any key"));
    assert!(rig.tap("I").shows("New game") && !rig.shows("Resume"));
    rig.tap("Return Down Return");
    assert!(rig.shows("First Room") && rig.sim().rules()[rig.sim().skill()].name == "hard");
    rig.frames(2, 100);
    assert!(rig.shows("The sun key") && rig.sim().player().inventory.keys.contains(&true));
    assert!(rig.press("MouseLeft").press("E").shows("Press E to go on") && rig.shows("0:0"));
    assert!(rig.press("E").shows("Second Room"));
    assert_eq!((rig.bolts(), rig.sim().player().inventory.keys.contains(&true)), (49, false));
    assert!(rig.press("E").press("E").shows("All is well."));
    assert!(rig.press("E").shows("Press any key"));
}

#[test]
fn the_built_in_title_plays_the_demos_in_turn() {
    let mut rig = Rig::open(crate::support::command_line::folder(&[("c.toml", vec![])]), "", None);
    rig.resize([64, 40]);
    let mut maps = vec![rig.sim().map().name.clone()];
    let mut kills = 0;
    while maps.len() < 3 {
        rig.frames(1, 250);
        kills = kills.max(rig.sim().tally().kills.count);
        maps.push(rig.sim().map().name.clone());
        maps.dedup();
    }
    assert!(maps == ["temple", "maze", "cave"] && kills > 10 && !rig.path("saves").exists(), "{kills} in {maps:?}");
}

#[test]
fn the_click_that_closes_a_menu_fires_nothing() {
    let mut rig = Rig::new("menu_back = ['Escape', 'MouseLeft']\nmenu_select = 'Return'");
    rig.tap("Escape").hold("MouseLeft", 1.0).frames(5, 100);
    assert!(!rig.shows("Resume") && rig.bolts() == 50);
    rig.hold("MouseLeft", 0.0).hold("MouseLeft", 1.0).frames(5, 100);
    assert!(rig.bolts() < 49);
}

#[test]
fn death_begins_the_map_again_with_what_was_brought_into_it() {
    let mut rig = Rig::journey("", "", Some("one"));
    rig.rewrite("game/maps/two.toml", room("", "effect = 'molten'"));
    rig.press("MouseLeft").press("E").press("E").press("MouseLeft").frames(40, 200);
    assert!(rig.find("You have fallen", 2).is_some() && rig.bolts() == 48);
    rig.tap("E").frames(1, 30);
    assert_eq!((rig.sim().map().name.as_str(), rig.sim().player_actor().health, rig.bolts()), ("two", 100, 49));
}

#[test]
fn the_automap_draws_only_walls_that_have_been_seen() {
    let wall = |rig: &Rig, west: bool| {
        let ink = rig.backend.palette().nearest([240, 230, 200]);
        rig.backend.front_buffer()[120 * 320..][if west { 20..140 } else { 162..180 }].contains(&ink)
    };
    let mut rig = Rig::journey("", "", Some("one"));
    assert!(rig.press("Tab").shows("Kills 0/0") && !wall(&rig, true));
    rig.nudge("MouseX+", 1500.0).frames(10, 100);
    assert!(wall(&rig, true));
    assert!(!rig.press("Tab").shows("Kills 0/0"));
}

#[test]
fn flashes_can_be_dimmed_without_hiding_that_the_player_is_hurt() {
    let hurt = |flashes: f64| {
        let mut rig = Rig::journey(
            &format!("comfort.flashes = {flashes}"),
            "[[thing]]\nkind = 'scarab'\nat = [-60, 0]",
            Some("one"),
        );
        let reds = |rig: &Rig, plain: &pilaster::api::Palette| {
            rig.backend.front_buffer().iter().filter(|&&index| index == plain.nearest([230, 40, 40])).count()
        };
        rig.frames(1, 1);
        let (plain, before) = (rig.backend.palette().clone(), reds(&rig, rig.backend.palette()));
        while rig.sim().player_actor().health == 100 {
            rig.frames(1, 20);
        }
        (rig.backend.palette().colours()[0][0] - plain.colours()[0][0], reds(&rig, &plain) - before)
    };
    let [(full, _), (half, _), (none, marks)] = [1.0, 0.5, 0.0].map(hurt);
    assert!(full > 20 && half.abs_diff(full / 2) <= 1 && none == 0 && marks > 300, "{full} {half} {none} {marks}");
}

#[test]
fn blinking_lights_can_be_calmed_and_the_game_is_the_same() {
    for effect in ["blink", "flicker", "glow"] {
        let [blinking, calm] = [true, false].map(|blinks| {
            let more =
                format!("light = 144\neffect = '{effect}'\n[[thing]]\nkind = 'sentinel'\nat = [-400, 0]\nangle = 180");
            let mut rig = Rig::journey(&format!("comfort.blinking_lights = {blinks}"), &more, Some("one"));
            // A strip of wall that nothing passes in front of.
            let mut strips = Vec::from_iter((0..25).map(|_| rig.frames(1, 100)[..320 * 8].to_vec()));
            strips.dedup();
            rig.press("MouseLeft").frames(20, 200);
            assert!(rig.sim().player_actor().health < 100);
            (strips.len(), rig.sim().hash())
        });
        assert!(blinking.0 > 2 && calm.0 == 1 && blinking.1 == calm.1, "{effect}: {blinking:?} {calm:?}");
    }
}

#[test]
fn a_saved_map_picture_or_rule_is_taken_up_with_the_player_left_in_place() {
    let mut rig = Rig::journey("", "[[thing]]\nkind = 'keg'\nat = [-300, 300]", Some("one"));
    rig.nudge("MouseX+", 1000.0).hold("W", 1.0).frames(3, 100);
    rig.hold("W", 0.0).press("MouseLeft").frames(20, 200);
    let (camera, before) = (rig.sim().camera(), rig.frames(1, 0));

    let ticks = rig.sim().ticks();
    assert!(rig.rewrite("game/textures/marble.png", plain(0)).shows("Reloaded"));
    assert!(rig.frames(1, 0)[320 * 110..320 * 111] != before[320 * 110..320 * 111] && rig.sim().ticks() > ticks);

    rig.rewrite(
        "game/maps/one.toml",
        room("", "[[thing]]\nkind = 'urn'\nat = [-300, 300]\n[[thing]]\nkind = 'urn'\nat = [-300, 200]"),
    );
    assert_eq!((rig.sim().actors().count(), rig.sim().camera(), rig.bolts()), (2, camera, 49));
    rig.rewrite("game/game.toml", format!("{RULES}things.urn = {{ like = 'urn', health = 7 }}"));
    assert!(rig.sim().actors().all(|urn| urn.health == 7) && rig.sim().camera() == camera);

    assert!(
        rig.rewrite("game/game.toml", "things.urn.helth = 8").resize([640, 300]).frames(1, 0).len() > 1
            && rig.shows("helth")
    );
    assert!(rig.sim().actors().all(|urn| urn.health == 7));
    rig.rewrite("game/game.toml", RULES).rewrite("game/maps/one.toml", room("", ACID)).frames(10, 100);
    assert!(rig.sim().player_actor().health < 100);
}

#[test]
fn a_thrown_switch_changes_its_picture_and_walls_and_floors_scroll() {
    let mut rig = Rig::journey("", "", Some("one"));
    let lever = |rig: &Rig| {
        let map = rig.sim().map();
        map.textures
            [map.lines.iter().find(|line| line.front.trigger.is_some()).unwrap().front.middle.unwrap().0 as usize]
            .name
            .clone()
    };
    assert_eq!([lever(&rig), lever(rig.press("E"))], ["exit-off", "exit-on"]);

    let scroll = "[[wall]]\npoints = [[-512, 512], [-512, -512]]\nscroll = [64, 0]";
    for (more, rows) in [("", 110..130), ("flow = [0, 64]", 150..160), (scroll, 110..130)] {
        let mut rig = Rig::journey("", more, Some("one"));
        rig.nudge("MouseX+", 1500.0).frames(20, 200);
        // The textures are 128 wide, so their scrolling repeats after two seconds.
        let [first, later, round] =
            [0, 1, 7].map(|frames| rig.frames(frames, 250)[320 * rows.start..320 * rows.end].to_vec());
        assert!(round == first && (later != first) != more.is_empty(), "{more}");
    }
}

#[test]
fn a_reload_does_not_shut_the_player_in_a_door() {
    let mut rig = Rig::journey("", "", Some("one"));
    rig.rewrite(
        "game/maps/one.toml",
        room("", "[[sector]]\npoints = [[-8, -64], [8, -64], [8, 64], [-8, 64]]\nceiling = 0"),
    );
    assert_eq!((rig.sim().camera().at.units(), rig.sim().camera().height), ([-32.0, 0.0], 41.0));
}
