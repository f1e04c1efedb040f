//! Runs the behaviours in the SDK's plain room. The game's own tests play waves in real maps.

use pilaster_api::gameplay::{ActorId, Harness, Vector};

use super::*;

/// A room whose game has a rat with 20 health, and an ogre with 400.
fn room() -> Harness<Horde> {
    let mut harness = Harness::<Horde>::new().unwrap();
    harness.kind_mut("rat").health = 20;
    harness.kind_mut("ogre").health = 400;
    let gate = harness.kind_mut("horde-gate");
    gate.is_monster = false;
    gate.health = 0;
    harness
}

/// Plays as the rules would, except that each gate opens at once.
fn play(harness: &mut Harness<Horde>, seconds: u32) {
    for _ in 0..seconds * TICKS_PER_SECOND {
        harness.tick();
        harness.call("tick").run();
        for gate in all_of(harness, "horde-gate") {
            harness.call("arrive").on(gate).run();
        }
    }
}

fn all_of(harness: &Harness<Horde>, kind: &str) -> Vec<ActorId> {
    harness.actors().filter(|actor| actor.kind() == kind).map(|actor| actor.id).collect()
}

fn kill(harness: &mut Harness<Horde>, monster: ActorId) {
    harness.actor_mut(monster).health = 0;
    harness.call("score").on(monster).run();
}

#[test]
fn the_first_wave_has_only_weak_monsters_and_none_is_near_the_player() {
    let mut harness = room();
    harness.call("start").run();
    play(&mut harness, 6);
    assert_eq!(all_of(&harness, "rat"), []);
    play(&mut harness, 6);
    let rats = all_of(&harness, "rat");
    assert!(rats.len() >= 5 && all_of(&harness, "ogre").is_empty());
    assert!(rats.iter().all(|&rat| harness.actor(rat).position.distance(Vector::ZERO) > 250.0));
    assert!(rats.iter().all(|&rat| harness.actor(rat).target() == Some(harness.player_id())));
}

#[test]
fn clearing_a_wave_scores_and_brings_health_and_the_score_outlasts_the_map() {
    let mut harness = room();
    let bandage = harness.kind_mut("bandage");
    bandage.is_monster = false;
    bandage.is_pickup = true;
    bandage.gives_health = 25;
    play(&mut harness, 5);
    harness.actor_mut(harness.player_id()).health = 60;
    let rats = all_of(&harness, "rat");
    for &rat in &rats {
        kill(&mut harness, rat);
    }
    play(&mut harness, 1);
    assert_eq!(all_of(&harness, "bandage").len(), 2);
    harness.next_map();
    assert_eq!(harness.state().wave_number(), 2);
    assert_eq!(harness.state().score, 20 * rats.len() as u64 + 100);
}

#[test]
fn the_maps_monsters_are_cleared_away_except_for_a_boss_which_scores_nothing() {
    let mut harness = room();
    harness.kind_mut("ogre").is_boss = true;
    harness.spawn("rat", [100.0, 0.0, 0.0]);
    let boss = harness.spawn("ogre", [200.0, 0.0, 0.0]);
    harness.actor_mut(boss).is_needed = true;
    harness.call("start").run();
    assert_eq!(all_of(&harness, "rat"), []);
    play(&mut harness, 9);
    kill(&mut harness, boss);
    assert_eq!(harness.state().score, 0);
}

#[test]
fn a_monster_that_nobody_hurts_is_brought_back_and_in_the_end_dropped() {
    let mut harness = room();
    play(&mut harness, 5);
    let [idle, fought, ..] = all_of(&harness, "rat")[..] else { panic!("the wave has too few monsters") };
    let before = [idle, fought].map(|rat| harness.actor(rat).position);
    play(&mut harness, 15);
    harness.actor_mut(fought).health -= 1;
    play(&mut harness, 15);
    assert_ne!(harness.actor(idle).position, before[0]);
    assert_eq!(harness.actor(fought).position, before[1]);
    play(&mut harness, 78);
    assert_eq!(all_of(&harness, "rat"), []);
}

#[test]
fn a_wave_that_fits_nowhere_ends_and_is_not_counted() {
    let mut harness = room();
    harness.kind_mut("rat").radius = 600.0;
    play(&mut harness, 25);
    assert_eq!(harness.log().messages, ["The horde cannot reach you. Find open ground"]);
    assert_eq!(harness.state().wave_number(), 1);
}

#[test]
fn a_wads_game_uses_only_the_wads_monsters() {
    let mut harness = room();
    harness.kind_mut("ogre").number = 3003;
    play(&mut harness, 5);
    assert!(all_of(&harness, "rat").is_empty() && !all_of(&harness, "ogre").is_empty());
}
