//! The mechanisms of Boom and MBF21, and square bodies. The two players must keep together in every tick.

use super::cases::{
    BARREL, DOLL, INVULNERABILITY, LANDING, OPEN, SHUT, SWITCH_EXIT, USE, WALK_LIFT, two_rooms, wait, walk,
};
use super::map::Row;
use super::{Case, Input};

const CARRY: i32 = 252;
const DISPLACEMENT_CARRY: i32 = 247;
const ACCELERATING_CARRY: i32 = 216;
const FRICTION_BIT: i32 = 256;
const PUSHER_BIT: i32 = 512;
const KILLS_PLAYER: i32 = 4096 + 32;
const LAMP: i32 = 2028;
const IMP: i32 = 3001;
const BARON: i32 = 3003;

pub fn all() -> impl Iterator<Item = Case> {
    let families =
        [movers(), texture_changes(), locks(), conveyors(), forces(), teleporters(), flags(), effects(), bodies()];
    families.into_iter().flatten()
}

fn case(name: impl Into<String>, map: Row, script: &[Input]) -> Case {
    Case { track_slack: Some(1.0), ..super::cases::case(name, map, script) }
}

/// A player that runs into a wall stops a little short of it in dsda-doom, for one tick.
fn case_with_wall(name: impl Into<String>, map: Row, script: &[Input]) -> Case {
    Case { track_slack: Some(6.0), ..case(name, map, script) }
}

/// Adds a conveyor that takes a doll over lines with these actions and tag 1, 30 ticks apart.
fn with_script(mut map: Row, specials: &[i32]) -> Row {
    map = map.tagged([6000, 6128], OPEN, 2).control(64, CARRY, 2).thing(6110, DOLL);
    for (x, &special) in (6128..).step_by(64).zip(specials) {
        map = map.tagged([x, x + 64], OPEN, 2).line(x, special, 1);
    }
    map
}

/// The player rides a conveyor that follows the floor and the ceiling of sector 1, and so shows where they are.
fn gauge(scroller: i32) -> Row {
    let map = Row::default().tagged([-4000, 4000], OPEN, 7).tagged([5000, 5128], [-70, 300], 0);
    let map = map.tagged([5128, 5192], [0, 130], 1).north_wall(scroller, 7);
    map.tagged([5192, 5320], [50, 110], 0).tagged([5320, 5448], [10, 256], 0)
}

fn movers() -> Vec<Case> {
    let scripts: [(&str, &[i32]); 13] = [
        ("extended floors", &[219, 143, 142]),
        ("extended ceilings", &[199, 200, 145]),
        ("a floor and a ceiling at once", &[73, 88]),
        ("a ceiling that lowers the floor too", &[151]),
        ("elevators", &[228, 232, 236]),
        ("an instant toggle", &[212, 212, 212]),
        ("a stopped crusher", &[150, 74, 89, 77]),
        ("generalised floors", &[0x6089, 0x6351, 0x60c1, 0x61d9]),
        ("generalised ceilings", &[0x4051, 0x4099, 0x4381, 0x4219]),
        ("generalised doors", &[0x3c49, 0x3d11]),
        ("a generalised lift", &[0x3409]),
        ("a generalised crusher", &[0x2f91]),
        ("a door that shuts on a sinking floor", &[82, 75]),
    ];
    let to_case = |(name, specials)| case(name, with_script(gauge(DISPLACEMENT_CARRY), specials), &[wait(400)]);
    let mut cases = Vec::from(scripts.map(to_case));
    let map = with_script(gauge(DISPLACEMENT_CARRY), &[0x7259]).thing(5160, BARON);
    cases.push(case("a crushing floor waits for its victim", map, &[wait(600)]));
    // The player stands on the second step, and builds the stairs up and then down.
    let map = Row::default().tagged([-200, 0], OPEN, 1).room(0, 100).line(100, 0x3193, 1);
    cases.push(case("stairs that alternate", map, &[wait(2), USE, wait(5), USE, wait(30), USE, wait(40)]));
    cases
}

/// The player dies when the sector that they stand in copies a deadly one.
fn texture_changes() -> Vec<Case> {
    let to_case = |special: i32| {
        let map = Row::default().tagged([-128, 0], [-24, 104], 0).effect(KILLS_PLAYER).tagged([0, 128], OPEN, 1);
        case(format!("the change of action {special:#x}"), with_script(map, &[special]), &[wait(80)])
    };
    [0x6f21, 0x6b21, 0x6f01, 0x4f21, 84, 240].map(to_case).into()
}

fn locks() -> Vec<Case> {
    let mut cases = Vec::new();
    // Any key, the red card, the red skull, all six, red of either kind, and all three.
    for lock in [0, 1, 4, 7, 9, 15] {
        for keys in [&[38][..], &[13, 5, 39]] {
            let map = two_rooms(0x3838 + lock * 64, 1).tagged([256, 272], SHUT, 1).room(272, 900);
            let map = keys.iter().fold(map, |map, &key| map.thing(64, key));
            cases.push(case_with_wall(format!("lock {lock} and keys {keys:?}"), map, &[walk(50, 0.5)]));
        }
    }
    cases
}

/// Something that crosses x = 1100 lowers the player's floor.
fn trip_wire(effect: i32) -> Row {
    let map = Row::default().tagged([0, 256], OPEN, 9).tagged([256, 300], [-64, 128], 0);
    map.tagged([1000, 1100], OPEN, 1).effect(effect).room(1100, 1300).line(1100, WALK_LIFT, 9)
}

fn conveyors() -> Vec<Case> {
    let mut cases = Vec::new();
    for length in [10, 22, 64, 1000] {
        let map = trip_wire(0).control(length, CARRY, 1).thing(1090, DOLL);
        cases.push(case(format!("a doll on a conveyor of length {length}"), map, &[wait(400)]));
    }
    // A barrel, a stimpack, a corpse, a lost soul and a teleporter's destination.
    for thing in [BARREL, 2011, 10, 3006, LANDING] {
        let map = trip_wire(0).control(64, CARRY, 1).thing(1060, thing);
        cases.push(case(format!("thing {thing} on a conveyor"), map, &[wait(60)]));
    }
    cases.push(case("an accelerating conveyor", with_script(gauge(ACCELERATING_CARRY), &[92]), &[wait(28)]));
    let map = Row::default().room(0, 100).tagged([100, 116], SHUT, 0).room(116, 900).line(100, 26, 0);
    let map = map.tagged([1000, 1300], OPEN, 1).control(64, CARRY, 1).thing(1020, DOLL).thing(1100, 5);
    let held = trip_wire(0).tagged([900, 1000], SHUT, 0).control(64, CARRY, 1);
    cases.push(case("a doll that starts partly inside a door", held.thing(1008, DOLL), &[wait(100)]));
    let pit = trip_wire(0).tagged([1300, 1400], [-200, 128], 0).line(1100, 0, 0).line(1300, WALK_LIFT, 9);
    let pit = pit.tagged([1400, 1500], [-200, 128], 0).control(640, CARRY, 1).thing(1010, DOLL).thing(1320, BARREL);
    cases.push(case("a doll that a barrel in a pit holds back", pit, &[wait(100)]));
    cases.push(case("a doll that collects a key", map, &[wait(60), USE, wait(40), walk(20, 1.0)]));
    cases
}

fn forces() -> Vec<Case> {
    let mut cases = Vec::new();
    for length in [30, 80, 100, 150, 200] {
        let map = Row::default().tagged([0, 8000], OPEN, 1).effect(FRICTION_BIT).control(length, 223, 1);
        cases.push(case(format!("friction of length {length}"), map, &[walk(40, 1.0), walk(10, -1.0), wait(30)]));
    }
    for (special, effect) in [(224, PUSHER_BIT), (225, PUSHER_BIT), (225, 0)] {
        let map = Row::default().tagged([0, 100], OPEN, 1).effect(effect);
        let map = map.tagged([100, 3000], [-300, 128], 1).effect(effect).control(101, special, 1);
        cases.push(case(format!("force {special} in sector type {effect}, over a drop"), map, &[wait(100)]));
    }
    for source in [5001, 5002] {
        let map = Row::default().tagged([-500, 900], OPEN, 1).effect(PUSHER_BIT).control(100, 226, 1);
        cases.push(case(format!("the point force of thing {source}"), map.thing(200, source), &[wait(14)]));
    }
    for thing in [DOLL, IMP, BARREL] {
        let map = trip_wire(PUSHER_BIT).control(100, 226, 1).thing(1010, 5001).thing(1060, thing);
        cases.push(case(format!("a point force on thing {thing}"), map, &[wait(30)]));
    }
    cases
}

fn teleporters() -> Vec<Case> {
    let to_case = |special: i32| {
        let map = two_rooms(special, 1).tagged([1000, 1400], [16, 200], 1).tagged([1400, 1800], [16, 200], 0);
        case(format!("teleporter {special}"), map.line(1400, 0, 1).thing(1200, LANDING), &[walk(14, 1.0)])
    };
    let mut cases = Vec::from([208, 244, 263, 267].map(to_case));
    let map = Row::default().room(0, 100).line(100, 210, 1).tagged([1000, 1400], [8, 128], 1).thing(1200, LANDING);
    cases.push(case("a switch that teleports", map, &[wait(2), USE, wait(5)]));
    cases
}

fn flags() -> Vec<Case> {
    let mut cases = Vec::new();
    for flags in [0, 512, 512 + 2048] {
        let map = Row::default().room(0, 90).room(90, 110).line(90, 192, 0).flags(90, flags).line(110, SWITCH_EXIT, 0);
        cases.push(case(format!("a switch behind a line with flags {flags}"), map, &[wait(2), USE, wait(5)]));
    }
    for flags in [4096, 8192, 8192 + 2048] {
        for thing in [DOLL, IMP] {
            let map = trip_wire(0).flags(1100, flags).control(64, CARRY, 1).thing(1060, thing);
            cases.push(case(format!("thing {thing} and a line with flags {flags}"), map, &[wait(60)]));
        }
    }
    cases
}

fn effects() -> Vec<Case> {
    let mut cases = Vec::new();
    for (effect, gift) in
        [(96 + 2, 2014), (4096, 2014), (4096, 2025), (KILLS_PLAYER, INVULNERABILITY), (4096 + 64, 2014)]
    {
        let map = Row::default().room(0, 128).room(128, 2000).effect(effect).thing(64, gift);
        cases.push(case(format!("sector type {effect} and pickup {gift}"), map, &[walk(10, 1.0), wait(250)]));
    }
    // Commander Keen hangs, and so lives. The boss brain stands, and its death ends the map.
    for thing in [72, 88] {
        let map = Row::default().room(0, 128).room(1000, 1200).effect(8192).thing(1100, thing);
        cases.push(case(format!("thing {thing} on a floor that kills monsters"), map, &[wait(200)]));
    }
    cases
}

fn bodies() -> Vec<Case> {
    let mut cases = Vec::new();
    for y in [94, 97] {
        let map = Row::default().room(0, 2000).thing_at([400, y], LAMP);
        cases.push(case(format!("a lamp at y = {y}"), map, &[walk(50, 1.0)]));
    }
    for gap in [132, 156] {
        let map = Row::default().room(0, 600).tagged([600, 600 + gap], [-200, 128], 0).room(600 + gap, 4000);
        cases.push(Case { track_slack: Some(16.0), ..case(format!("a pit {gap} wide"), map, &[walk(80, 1.0)]) });
    }
    // The key lies beyond a wall, and opens the door that is behind the player.
    for beyond in [18, 36] {
        let map = Row::default().room(-400, -16).tagged([-16, 0], SHUT, 1).room(0, 100).room(100, 200);
        let map = map.line(100, 0x3839 + 2 * 64, 1).room(208, 400).thing_at([200 + beyond, 98], 5);
        let script = [walk(40, 0.5), walk(45, -0.5)];
        cases.push(case_with_wall(format!("a key {beyond} beyond a wall"), map, &script));
    }
    cases
}
