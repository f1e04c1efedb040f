//! Heaps of monsters, most of which are buried so that a tick's cost stays linear.

use pilaster_sim::{Command, Revision, Sim, SimEvent, SimSetup};
use proptest::prelude::*;
use world::Angle;

use crate::arena::*;

/// Monsters that shoot, throw, charge, explode and heal.
const FIGHTERS: &str = r#"
player.health = 1000000
attacks.wild = { kind = "hitscan", damage = 10, spread = 20 }
attacks.throw = { kind = "projectile", projectile = "ball", damage = 20, speed = 10 }
attacks.rush = { kind = "charge", damage = 10, speed = 12 }
things.ball = { radius = 6, flies = true, states.death = { attack = "blast" } }
things.walker = { like = "guard", mass = 100, health = 300, states.revive = { frames = "R", ticks = 5 } }
things.gunner = { like = "walker", states.missile = { frames = "C", ticks = 8, do = "face", attack = "wild" } }
things.giant = { like = "walker", radius = 48, states.missile = { frames = "C", ticks = 8, attack = "throw" } }
things.ram = { like = "walker", radius = 16, states.missile = { frames = "C", ticks = 20, attack = "rush" } }
things.healer = { like = "walker", states.heal = { frames = "H", ticks = 10 } }
"#;
const KINDS: [&str; 5] = ["walker", "gunner", "giant", "ram", "healer"];

fn stack(kind: &str, at: [i32; 2], count: usize) -> String {
    thing(kind, at, "").repeat(count)
}

/// A hall with `count` fighters in rows of 15, `spacing` apart.
fn fighters(count: i32, spacing: i32) -> String {
    let fighter = |at: i32| thing(KINDS[at as usize % 5], [-900 + at % 15 * spacing, -440 + at / 15 * spacing], "");
    HALL.to_owned() + &String::from_iter((0..count).map(fighter))
}

fn circling() -> Command {
    Command { forward: 64, turn: Angle(1 << 25), ..fire() }
}

/// The hashes come from a build that tested each step, shot and blast against every actor nearby.
#[test]
fn burying_changes_neither_a_loose_crowd_nor_a_heap_in_the_first_revision() {
    for (revision, spacing, hash) in [
        (Revision::LATEST, 100, 0x7d9f_270f_ce43_d32e),
        (Revision::FIRST, 100, 0x7d9f_270f_ce43_d32e),
        (Revision::FIRST, 3, 0xfd89_e3e6_239e_ee53),
    ] {
        let mut sim = begin_with(&fighters(120, spacing), FIGHTERS, SimSetup { revision, ..SimSetup::default() });
        hold(&mut sim, circling(), 400);
        assert_eq!(sim.hash(), hash, "{revision:?}, {spacing} apart");
    }
}

#[test]
fn the_players_blast_reaches_all_of_a_stack() {
    let rules =
        "things.keg = { radius = 10, height = 60, health = 5, mass = 1e9, states.death = { attack = 'blast' } }";
    let mut sim = begin(&[HALL, &thing("keg", [300, 0], ""), &stack("dummy", [300, 70], 200)].concat(), rules);
    hold(&mut sim, fire(), 5);
    // The dummies' edges are half of the blast's range away.
    assert_eq!(healths(&sim, "dummy"), [50; 200]);
}

#[test]
fn the_player_can_shoot_and_cannot_walk_through_a_monster_that_is_buried() {
    // The stack fills the cell, and is out of the player's way.
    let mut sim = begin(&[HALL, &stack("dummy", [280, 60], 100), &thing("dummy", [280, 0], "")].concat(), "");
    hold(&mut sim, fire(), 1);
    assert_eq!(healths(&sim, "dummy").last(), Some(&90));
    hold(&mut sim, run(), 100);
    assert!(x(&sim) < 280.0);
}

#[test]
fn a_telefrag_kills_all_of_a_stack() {
    let rules = "things.pad = {}\nactions.teleport = { on = 'cross', do = 'teleport' }";
    let gate = stretch([100, 164], "action = 'teleport'\ntarget = 'far'");
    let far = thing("pad", [1500, 0], "tag = 'far'") + &stack("dummy", [1510, 0], 200);
    let mut sim = begin(&[CORRIDOR, &gate, &far].concat(), rules);
    assert!(hold(&mut sim, run(), 40).iter().any(SimEvent::is_player_teleport));
    assert_eq!(healths(&sim, "dummy"), [0; 200]);
}

#[test]
fn a_stack_walks_up_to_a_fence_and_no_further() {
    let fence = String::from_iter((-2..=2).map(|along| thing("post", [200, along * 28], "")));
    let mut sim = begin(&[CORRIDOR, &stack("guard", [600, 0], 300), &fence].concat(), "");
    sim.wake_all();
    hold(&mut sim, idle(), 400);
    let places = Vec::from_iter(all(&sim, "guard").iter().map(|guard| guard.at().units()[0]));
    assert!(places.iter().all(|&x| x > 200.0));
    assert!(places.iter().filter(|&&x| x < 500.0).count() > 250);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn a_heap_fights_on_in_the_same_way_after_a_load(spacing in 0..12, saved_at in 1..150_u32) {
        let map = fighters(300, spacing);
        let mut played = begin(&map, FIGHTERS);
        hold(&mut played, circling(), saved_at);
        let mut loaded = begin(&map, FIGHTERS);
        prop_assert!(loaded.restore(&played.snapshot()));
        let play_on = |sim: &mut Sim| (hold(sim, circling(), 100), sim.hash());
        prop_assert!(play_on(&mut loaded) == play_on(&mut played));
    }
}
