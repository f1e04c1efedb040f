//! Mechanisms that maps rely on, one small map each. The right ending is whatever dsda-doom does.

use super::map::Row;
use super::{Case, Input};

pub const DOLL: i32 = 1;
pub const LANDING: i32 = 14;
pub const BARREL: i32 = 2035;
const ZOMBIE: i32 = 3004;
pub const INVULNERABILITY: i32 = 2022;

pub const SWITCH_EXIT: i32 = 11;
const WALK_EXIT: i32 = 52;
const WALK_SECRET_EXIT: i32 = 124;
const WALK_CRUSHER: i32 = 25;
pub const WALK_LIFT: i32 = 88;

pub const SHUT: [i32; 2] = [0, 0];
pub const OPEN: [i32; 2] = [0, 128];
pub const USE: Input = Input { ticks: 1, forward: 0.0, uses: true, fires: false };
const FIRE: Input = Input { ticks: 2, forward: 0.0, uses: false, fires: true };

pub fn walk(ticks: usize, forward: f64) -> Input {
    Input { ticks, forward, ..Input::default() }
}

pub fn wait(ticks: usize) -> Input {
    walk(ticks, 0.0)
}

pub fn case(name: impl Into<String>, map: Row, script: &[Input]) -> Case {
    Case {
        name: name.into(),
        lumps: map.lumps("MAP01"),
        script: script.into(),
        passes_tally: false,
        track_slack: None,
        must_end: None,
    }
}

pub fn two_rooms(special: i32, tag: i32) -> Row {
    Row::default().room(0, 128).room(128, 256).line(128, special, tag)
}

/// Walking east starts a crusher over a barrel, far from the player.
fn crushed_barrel() -> Row {
    two_rooms(WALK_CRUSHER, 1).tagged([1040, 1082], [0, 48], 1).thing(1070, BARREL)
}

pub fn all() -> impl Iterator<Item = Case> {
    [using(), shooting(), crossing(), pushed_over_lines(), moving_floors(), exits()].into_iter().flatten()
}

fn using() -> Vec<Case> {
    let twice = [wait(2), USE, wait(20), USE, wait(20)];
    let mut cases = Vec::new();
    for distance in [63, 64, 66] {
        let map = Row::default().room(0, 64 + distance).line(64 + distance, SWITCH_EXIT, 0);
        cases.push(case(format!("a switch {distance} away"), map, &twice));
    }
    // Sector 9 exists, and is already as low as action 23 would move it. Sector 8 does not exist.
    for (special, tag) in [(0, 0), (2, 9), (48, 0), (138, 9), (23, 8), (23, 9)] {
        let map = Row::default().room(0, 90).room(90, 110).tagged([500, 600], OPEN, 9);
        let map = map.line(90, special, tag).line(110, SWITCH_EXIT, 0);
        cases.push(case(format!("a switch behind action {special} with tag {tag}"), map, &twice));
    }
    cases
}

fn shooting() -> Vec<Case> {
    let mut cases = Vec::new();
    for weapon in [2001, 2003, 2004] {
        let map = Row::default().room(0, 600).tagged([600, 616], SHUT, 1).room(616, 900).line(600, 46, 1);
        let script = [walk(2, 0.2), wait(60), FIRE, wait(120), walk(120, 1.0)];
        cases.push(case(format!("a gun line and weapon {weapon}"), map.thing(64, weapon), &script));
    }
    // The monster is kept behind the line. The door that it opens is behind the player.
    for monster in [66, 67, 68, 3001, 16] {
        let map = Row::default().room(-400, -16).tagged([-16, 0], SHUT, 1).room(0, 400).room(400, 420).room(420, 700);
        let map = map.line(400, 4, 1).blocked_at(420).thing(560, monster).thing(64, INVULNERABILITY);
        cases.push(case(format!("the missile of monster {monster}"), map, &[walk(2, 0.2), wait(30), walk(700, -0.4)]));
    }
    // The blast that strikes the player on a ledge throws a doll, far below, over the exit.
    let map = Row::default().tagged([0, 80], [200, 500], 0).tagged([80, 120], [0, 500], 0);
    let map = map.tagged([120, 900], [0, 500], 0).line(120, WALK_EXIT, 0).thing(104, DOLL).thing(700, 64);
    cases.push(case("an arch-vile's blast", map, &[wait(500)]));
    cases
}

fn crossing() -> Vec<Case> {
    let mut cases = Vec::new();
    for end in [70, 78, 84] {
        let map = Row::default().room(0, 512).stub([200, end], WALK_EXIT);
        cases.push(case(format!("a line that ends at y = {end}"), map, &[walk(60, 1.0)]));
    }
    let map = two_rooms(39, 1).flipped_at(128).tagged([1000, 1200], OPEN, 1).thing(1100, LANDING);
    cases.push(case("a teleporter for one use, from behind", map, &[walk(30, 1.0), walk(40, -1.0), wait(30)]));
    let map = two_rooms(97, 0).room(1000, 1200).thing(1100, LANDING);
    cases.push(case("a teleporter with tag 0", map, &[walk(15, 1.0), wait(60)]));
    cases
}

fn pushed_over_lines() -> Vec<Case> {
    let map = crushed_barrel().room(1082, 1170).room(1170, 1400).line(1170, WALK_EXIT, 0).thing(1099, DOLL);
    let mut cases = vec![case("a dead doll over an exit", map, &[walk(20, 1.0), wait(200)])];
    for (thing, special) in [(BARREL, WALK_LIFT), (ZOMBIE, WALK_LIFT), (BARREL, 38), (BARREL, WALK_EXIT)] {
        let map = crushed_barrel().tagged([256, 320], [64, 128], 2).room(320, 512).room(1082, 1130).room(1130, 1400);
        let map = map.line(1130, special, 2).thing(1107, thing);
        cases.push(case(format!("thing {thing} blown over action {special}"), map, &[walk(250, 0.5)]));
    }
    let map = two_rooms(WALK_CRUSHER, 1).tagged([1000, 1100], [0, 32], 1).tagged([2000, 2100], [0, 56], 1);
    let script = [walk(20, 1.0), wait(900)];
    cases.push(case("the brain dies after the player", map.thing(1050, 88).thing(2050, DOLL), &script));
    cases
}

fn moving_floors() -> Vec<Case> {
    let map = Row::default().tagged([0, 128], OPEN, 5).tagged([128, 256], OPEN, 5).tagged([256, 320], [64, 128], 0);
    let mut cases =
        vec![case("a floor with tag 0", map.tagged([320, 512], OPEN, 5).line(128, 38, 0), &[walk(200, 1.0)])];
    // The pit can be crossed only if its floor rises by 64, the height of Freedoom's first texture.
    for texture in ["STARTAN2", "AASHITTY", "-"] {
        let mut map = two_rooms(30, 1).tagged([256, 320], [-64, 128], 1).room(320, 512);
        map.lower_texture = Some(texture);
        let script = [walk(8, 1.0), wait(200), walk(100, 1.0)];
        cases.push(case(format!("a floor that rises by the texture {texture}"), map, &script));
    }
    cases
}

fn exits() -> Vec<Case> {
    let leave = [vec![walk(16, 1.0)], [wait(10), USE].repeat(42)].concat();
    let exit = |name: String, lumps, script| Case {
        name,
        lumps,
        script,
        passes_tally: true,
        track_slack: None,
        must_end: None,
    };
    let mut cases = Vec::new();
    for [map, next] in
        [["MAP00", "MAP01"], ["MAP05", "MAP06"], ["MAP15", "MAP16"], ["MAP32", "MAP33"], ["MAP34", "MAP35"]]
    {
        for special in [WALK_EXIT, WALK_SECRET_EXIT] {
            let lumps = [two_rooms(special, 0).lumps(map), Row::default().room(0, 256).lumps(next)].concat();
            cases.push(exit(format!("action {special} in {map}"), lumps, leave.clone()));
        }
    }
    let lumps = [two_rooms(WALK_EXIT, 0).lumps("MAP03"), two_rooms(WALK_SECRET_EXIT, 0).lumps("MAP04")].concat();
    cases.push(exit("a secret exit after arriving from another map".into(), lumps, leave.repeat(2)));
    cases
}
