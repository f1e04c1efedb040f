//! Friends of the player, and the groups in which things spare each other.

use pilaster_sim::Sim;

use crate::arena::*;

const FIGHTERS: &str = r#"
attacks.dart = { kind = "projectile", projectile = "pebble", damage = 10, speed = 20 }
things.pebble = { flies = true, height = 2 }
things.archer = { like = "guard", rest = 5, states.missile = { frames = "C", ticks = 5, do = "face", attack = "dart" } }
"#;

#[test]
fn a_friend_fights_monsters_follows_the_player_and_is_no_kill() {
    let map =
        [HALL, &thing("archer", [600, 0], "angle = 180\nfriendly = true"), &thing("guard", [600, 400], "")].concat();
    let mut sim = begin(&map, FIGHTERS);
    assert_eq!(sim.tally().kills.total, 1);
    hold(&mut sim, idle(), 900);
    assert_eq!((healths(&sim, "guard"), sim.tally().kills.count), (vec![0], 1));
    assert!(all(&sim, "archer")[0].at().distance(sim.player_actor().at()) < 250.0);
}

#[test]
fn a_friend_finds_an_enemy_at_any_distance() {
    let map = [CORRIDOR, &thing("archer", [100, 0], "friendly = true"), &thing("guard", [2000, 0], "")].concat();
    let mut sim = begin(&map, FIGHTERS);
    hold(&mut sim, idle(), 200);
    assert!(healths(&sim, "guard")[0] < 100);
}

#[test]
fn a_friend_does_not_turn_on_the_player_who_shoots_it() {
    let mut sim = begin(&[HALL, &thing("archer", [100, 0], "friendly = true")].concat(), FIGHTERS);
    hold(&mut sim, fire(), 1);
    hold(&mut sim, idle(), 300);
    assert_eq!((healths(&sim, "archer"), sim.player_actor().health), (vec![90], 100));
}

#[test]
fn a_monster_that_cannot_see_the_player_wakes_at_the_sight_of_a_friend() {
    let rules = FIGHTERS.to_owned() + "things.pet = { like = 'guard', friendly = true, speed = 0 }";
    let mut sim = begin(&[HALL, &thing("archer", [400, 0], ""), &thing("pet", [700, 0], "")].concat(), &rules);
    hold(&mut sim, idle(), 200);
    assert!(healths(&sim, "pet")[0] < 100);
}

/// A `turret` fires at the player for a while, with a `victim` in the way.
fn crossfire(turret: &str, victim: &str) -> Sim {
    let rules = format!(
        "{FIGHTERS}things.turret = {{ like = 'archer', speed = 0, {turret} }}\n\
         things.victim = {{ like = 'guard', speed = 0, reach = 200, states.melee = {{ ticks = 9, do = 'melee', damage = 1, range = 200 }}, {victim} }}"
    );
    let mut sim =
        begin(&[HALL, &thing("turret", [600, 0], "angle = 180"), &thing("victim", [500, 0], "")].concat(), &rules);
    hold(&mut sim, idle(), 80);
    sim
}

#[test]
fn groups_stop_projectiles_and_infighting_separately() {
    let hurt = |turret: &str, victim: &str| {
        let sim = crossfire(turret, victim);
        ["victim", "turret"].map(|kind| healths(&sim, kind)[0] < 100)
    };
    assert_eq!(hurt("", ""), [true, true]);
    assert_eq!(hurt("groups.infighting = 'a'", "groups.infighting = 'a'"), [true, false]);
    assert_eq!(hurt("groups.infighting = 'a'", "groups.infighting = 'b'"), [true, true]);
    assert_eq!(hurt("groups.projectiles = 'a'", "groups.projectiles = 'A'"), [false, false]);
    assert_eq!(hurt("groups.projectiles = 'a'", "groups.infighting = 'a'"), [true, true]);
}

#[test]
fn a_blast_spares_its_own_group_and_can_be_forced_on_the_immune() {
    let is_hurt = |bomb: &str, victim: &str| {
        let rules = format!(
            "things.bomb = {{ states.idle = {{ ticks = 'forever', attack = 'blast' }}, {bomb} }}\nthings.dummy = {{ like = 'dummy', {victim} }}"
        );
        let mut sim = begin(&[HALL, &thing("bomb", [500, 0], ""), &thing("dummy", [550, 0], "")].concat(), &rules);
        hold(&mut sim, idle(), 2);
        healths(&sim, "dummy")[0] < 100
    };
    assert!(is_hurt("groups.blasts = 'a'", "groups.blasts = 'b'"));
    assert!(!is_hurt("groups.blasts = 'a'", "groups.blasts = 'a'"));
    assert!(!is_hurt("", "ignores_splash = true"));
    assert!(is_hurt("forces_splash = true", "ignores_splash = true"));
}
