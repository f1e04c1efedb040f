//! Conveyors, friction, wind, elevators and other mechanisms, as a TOML map and a game's own rules use them.

use formats::{File, Library};
use pilaster_sim::Command;

use crate::arena::{all, begin, hold, idle, operate, run, stretch, thing, x};

fn belt(action: &str) -> String {
    stretch([-64, 4000], &format!("action = '{action}'"))
}

#[test]
fn a_conveyor_brings_the_player_and_things_to_its_own_speed() {
    for speed in [0.25, 2.0] {
        let rules = format!("actions.belt = {{ do = 'scroll', moves = 'things', speed = [{speed}, 0] }}");
        let mut sim = begin(&(belt("belt") + &thing("dummy", [200, 0], "")), &rules);
        hold(&mut sim, idle(), 100);
        let before = [x(&sim), all(&sim, "dummy")[0].at().units()[0]];
        hold(&mut sim, idle(), 100);
        let after = [x(&sim), all(&sim, "dummy")[0].at().units()[0]];
        for (before, after) in before.into_iter().zip(after) {
            assert!((after - before - 100.0 * speed).abs() < 0.5, "{before} to {after}");
        }
    }
}

#[test]
fn a_body_on_ice_keeps_the_share_of_its_speed_that_the_rule_gives() {
    let mut sim = begin(&belt("ice"), "actions.ice = { do = 'friction', keeps = 0.98 }");
    hold(&mut sim, run(), 20);
    let speed = sim.player_actor().velocity()[0];
    hold(&mut sim, idle(), 2);
    assert!(speed > 1.0 && (sim.player_actor().velocity()[0] - speed * 0.98 * 0.98).abs() < 1e-9);
}

#[test]
fn wind_is_half_as_strong_on_the_floor_and_a_switched_wind_needs_its_effect() {
    let speed_in = |wind: &str, keys: &str| {
        let rules = format!("effects.fan.pushers = true\nactions.gale = {{ do = 'wind', force = [1, 0], {wind} }}");
        let mut sim = begin(&stretch([-64, 4000], &format!("action = 'gale'\n{keys}")), &rules);
        hold(&mut sim, idle(), 1);
        sim.player_actor().velocity()[0]
    };
    assert_eq!(speed_in("switched = false", ""), 0.5);
    assert_eq!(speed_in("switched = true", ""), 0.0);
    assert_eq!(speed_in("switched = true", "effect = 'fan'"), 0.5);
}

#[test]
fn a_point_force_pulls_the_player_from_within_its_range() {
    let rules = "things.drain = {}\nactions.suck = { do = 'point_force', puller = 'drain', range = 200 }";
    for (distance, is_pulled) in [(190, true), (210, false)] {
        let mut sim = begin(&(belt("suck") + &thing("drain", [distance, 0], "")), rules);
        hold(&mut sim, idle(), 5);
        assert_eq!(x(&sim) > 0.0, is_pulled);
    }
}

#[test]
fn an_elevator_keeps_its_height_and_a_toggle_waits_at_each_end() {
    let map = stretch([-64, 32], "ceiling = 100\ntag = 'car'")
        + &stretch([32, 200], "floor = 200\nceiling = 300\naction = 'ride'\ntarget = 'car'");
    let rules = "actions.ride = { on = 'use', do = 'move_floor', to = 'next_floor', speed = 8, elevator = true, toggles = true }";
    let mut sim = begin(&map, rules);
    for floor in [200.0, 0.0, 200.0] {
        hold(&mut sim, operate(), 1);
        hold(&mut sim, Command::default(), 100);
        let sector = &sim.map().sectors[0];
        assert_eq!([sector.floor, sector.ceiling, sim.player_actor().feet()], [floor, floor + 100.0, floor]);
    }
}

#[test]
fn a_silent_teleporter_keeps_the_speed_and_turns_the_player_to_face_as_its_destination_does() {
    let map = stretch([-64, 100], "")
        + &stretch([100, 200], "action = 'warp'\ntarget = 'there'")
        + &stretch([1000, 2000], "");
    let rules = "things.spot = {}\nactions.warp = { on = 'cross', do = 'teleport', arrives = 'moving' }";
    let mut sim = begin(&(map + &thing("spot", [1900, 0], "tag = 'there'\nangle = 180")), rules);
    while x(&sim) < 1000.0 {
        hold(&mut sim, run(), 1);
    }
    assert!(sim.player_actor().velocity()[0] < -8.0 && (sim.player_actor().angle.turns() - 0.5).abs() < 1e-6);
}

#[test]
fn a_doll_on_a_chained_conveyor_collects_a_key_and_opens_a_locked_door() {
    let rules = "things.doll = { effigy = true, radius = 16 }\nthings.key = { gives.key = 'red', flies = true }
        actions.belt = { do = 'scroll', moves = 'things', speed = 4 }
        actions.slippery_belt = { do = 'friction', keeps = 0.91, also = 'belt' }
        actions.open = { on = 'cross', do = 'move_ceiling', offset = 64, key = 'red' }";
    let map = stretch([-64, 32], "") + &stretch([32, 64], "ceiling = 0\ntag = 'gate'");
    let closet =
        stretch([1000, 1200], "action = 'slippery_belt'") + &stretch([1200, 1300], "action = 'open'\ntarget = 'gate'");
    for (key, ceiling) in [(thing("key", [1100, 0], ""), 64.0), (String::new(), 0.0)] {
        let mut sim = begin(&[&map, &closet, &thing("doll", [1020, 0], ""), &key].map(String::as_str).concat(), rules);
        hold(&mut sim, idle(), 120);
        assert_eq!(sim.map().sectors[1].ceiling, ceiling);
    }
}

#[test]
fn a_member_of_a_family_is_found_by_its_family_even_from_also() {
    let rules =
        "actions.p = { do = 'wind', numbers = [8, 11], bits = [{ mask = 3, values = [{}, { force = [2, 0] }] }] }
        actions.q = { do = 'wind', numbers = [8, 11], force = [8, 0] }
        actions.both = { do = 'wind', force = [1, 0], also = 'p#9' }";
    for (action, speed) in [("p#9", 1.0), ("q#9", 4.0), ("both", 1.5)] {
        let mut sim = begin(&belt(action), rules);
        hold(&mut sim, idle(), 1);
        assert_eq!(sim.player_actor().velocity()[0], speed, "{action}");
    }
}

#[test]
fn a_mistake_in_a_family_names_its_place_and_its_fix() {
    let error = |family: &str| {
        let mut library = Library::default();
        let rules = format!("[actions.lift]\ndo = 'move_floor'\n{family}");
        library.add_rules(&File::new("game.toml", rules.into())).unwrap();
        library.read_rules().unwrap_err().to_string()
    };
    let cases = [
        ("bits = []", "`bits` needs `numbers` beside it"),
        ("numbers = [9, 4]", "game.toml:3:11: the first number is greater than the last; swap them"),
        (
            "numbers = [4, 9]\nbits = [{ mask = 1, values = [{}, {}, {}] }]",
            "has only 2 values; widen it, or list fewer",
        ),
        (
            "numbers = [4, 9]\nbits = [{ mask = 1, values = [{}, { sped = 3 }] }]",
            "game.toml:4:37: there is no property",
        ),
        ("numbers = [4, 9]\nbits = [{ mask = 1, values = [{}, { like = 'lift#5' }] }]", "cannot be `like` a member"),
    ];
    for (family, message) in cases {
        assert!(error(family).contains(message), "{}", error(family));
    }
}
