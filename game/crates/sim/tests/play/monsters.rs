//! Waking, chasing, attacking and dying.

use pilaster_sim::{Command, Sim, SimEvent, SimSetup};
use world::rules::SkillId;

use crate::arena::*;

const BITER: &str = "attacks.bite = { kind = 'melee', damage = 7 }\n\
                     things.guard = { like = 'guard', states.melee = { frames = 'C', ticks = 20, do = 'face', \
                     attack = 'bite' } }\n";
const DOOR: &str =
    "actions.door = { on = 'use', do = 'move_ceiling', to = 'lowest_ceiling', speed = 8, monsters = true }\n";

fn guard(sim: &Sim) -> &pilaster_sim::SimActor {
    all(sim, "guard")[0]
}

fn thrower(attack: &str) -> String {
    format!(
        "attacks.throw = {attack}\nthings.ball = {{ radius = 4, height = 8, flies = true }}\n\
         things.guard = {{ like = 'guard', speed = 0, rest = 999, states.missile = {{ frames = 'C', ticks = 60, \
         do = 'face', attack = 'throw' }} }}\n"
    )
}

#[test]
fn a_monster_sees_ahead_and_hears_through_gaps_but_not_through_a_shut_door() {
    let wakes = |between: &str, keys: &str, command: Command| {
        let mut sim = begin(
            &[CORRIDOR, between, &stretch([316, 2048], "ceiling = 256"), &thing("guard", [600, 40], keys)].concat(),
            "",
        );
        put(&mut sim, [0.0, -40.0], 180.0);
        hold(&mut sim, command, 30);
        guard(&sim).is_awake()
    };
    let shut = stretch([300, 316], "ceiling = 0");
    let baffle = stretch([300, 316], "floor = 200\nceiling = 256");
    assert_eq!(
        [wakes("", "angle = 180", idle()), wakes("", "", idle()), wakes(&baffle, "angle = 180", idle())],
        [true, false, false]
    );
    assert_eq!([wakes(&baffle, "", fire()), wakes(&shut, "", fire())], [true, false]);
    assert_eq!([wakes(&baffle, "ambush = true", fire()), wakes("", "ambush = true", fire())], [false, true]);
}

#[test]
fn a_monster_finds_its_way_round_a_pillar_and_bites() {
    let map = format!("{HALL}holes = [[[200, -80], [260, -80], [260, 80], [200, 80]]]{}", thing("guard", [600, 0], ""));
    let mut sim = begin(&map, BITER);
    hold(&mut sim, fire(), 1);
    let events = hold(&mut sim, idle(), 420);
    assert!(events.iter().any(|event| matches!(event, SimEvent::Hurt(7, Some(_)))), "it got to {}", guard(&sim).at());
    assert!(guard(&sim).at().distance(sim.player_actor().at()) >= 35.9);
}

#[test]
fn a_monster_opens_a_door_that_is_for_monsters_and_no_other() {
    for (is_for_monsters, arrives) in [(true, true), (false, false)] {
        let map =
            [CORRIDOR, &stretch([300, 316], "ceiling = 0\naction = 'door'"), &thing("guard", [600, 0], "angle = 180")]
                .concat();
        let mut sim = begin(&map, &DOOR.replace("true", &is_for_monsters.to_string()));
        put(&mut sim, [400.0, 0.0], 0.0);
        hold(&mut sim, idle(), 20);
        put(&mut sim, [0.0, 0.0], 0.0);
        hold(&mut sim, idle(), 500);
        assert_eq!(guard(&sim).at().units()[0] < 100.0, arrives);
    }
}

#[test]
fn a_walker_keeps_to_its_ledge_and_a_flyer_leaves_it() {
    for flies in [false, true] {
        let map =
            [CORRIDOR, &stretch([300, 500], "floor = 64\nceiling = 256"), &thing("guard", [330, 0], "angle = 180")]
                .concat();
        let mut sim = begin(&map, &format!("things.guard = {{ like = 'guard', flies = {flies} }}"));
        hold(&mut sim, idle(), 300);
        assert_eq!((guard(&sim).at().units()[0] < 300.0, guard(&sim).feet() == 64.0), (flies, !flies));
    }
}

#[test]
fn a_monster_flinches_by_its_chance_and_dies_dropping_its_things_and_clearing_the_way() {
    for chance in [0, 1] {
        let rules = format!(
            "things.guard = {{ like = 'guard', drops = 'post', pain_chance = {chance}, \
             states.pain = {{ frames = 'P', ticks = 5, sound = 'ow' }} }}\nthings.post = {{}}"
        );
        let mut sim = begin(&[CORRIDOR, &thing("guard", [100, 0], "angle = 180")].concat(), &rules);
        let events = hold(&mut sim, fire(), 150);
        assert_eq!(events.iter().filter(|event| matches!(event, SimEvent::Sound(..))).count(), 9 * chance);
        assert_eq!((sim.tally().kills, all(&sim, "post").len()), (pilaster_sim::Progress { count: 1, total: 1 }, 1));
        hold(&mut sim, run(), 35);
        assert!(x(&sim) > 300.0);
    }
}

#[test]
fn a_monster_that_is_hit_by_another_kind_turns_on_it_and_its_own_kind_is_unhurt() {
    let rules = thrower("{ kind = 'projectile', projectile = 'ball', damage = 5, speed = 20 }")
        + "attacks.bite = { kind = 'melee', damage = 7 }\n\
           [things.brute]\nlike = 'dummy'\nspeed = 4\nstates.chase = { frames = 'B', ticks = 2, do = 'chase' }\n\
           states.melee = { frames = 'C', ticks = 9, do = 'face', attack = 'bite' }";
    // The monster between the guard and the player faces away from the player.
    let after = |kind: &str| {
        let mut sim =
            begin(&[CORRIDOR, &thing("guard", [500, 0], "angle = 180"), &thing(kind, [300, 0], "")].concat(), &rules);
        hold(&mut sim, idle(), 150);
        sim
    };
    let sim = after("brute");
    assert_eq!((healths(&sim, "brute"), guard(&sim).health < 100, sim.player_actor().health), (vec![95], true, 100));
    let sim = after("guard");
    assert!(healths(&sim, "guard") == [100, 100] && sim.player_actor().health == 100);
}

#[test]
fn a_sidestep_dodges_projectiles_and_charges_but_not_homing_projectiles() {
    let attacks = [
        ("{ kind = 'projectile', projectile = 'ball', damage = 5, speed = 10 }", true),
        ("{ kind = 'projectile', projectile = 'ball', damage = 5, speed = 10, gravity = 0.2 }", true),
        ("{ kind = 'charge', damage = 5, speed = 15 }", true),
        ("{ kind = 'projectile', projectile = 'ball', damage = 5, speed = 10, homing = 3 }", false),
    ];
    for (attack, can_be_dodged) in attacks {
        let hurt = [0, 127].map(|right| {
            let mut sim = begin(&[HALL, &thing("guard", [500, 0], "angle = 180")].concat(), &thrower(attack));
            while all(&sim, "ball").is_empty() && guard(&sim).velocity()[0] == 0.0 {
                hold(&mut sim, idle(), 1);
            }
            hold(&mut sim, Command { right, ..idle() }, 6);
            hold(&mut sim, idle(), 70);
            sim.player_actor().health < 100
        });
        assert_eq!(hurt, [true, !can_be_dodged], "{attack}");
    }
}

#[test]
fn a_skill_chooses_the_things_and_scales_the_damage() {
    let rules = format!(
        "skills = [{{ name = 'a', things = 'easy', damage = 0.5 }}, {{ name = 'b' }}, {{ name = 'c', \
         things = 'hard' }}]\n{BITER}"
    );
    let map = [HALL, &thing("guard", [50, 0], "angle = 180"), &thing("guard", [900, 0], "skills = ['hard']")].concat();
    let outcome = |setup: SimSetup<'_>| {
        let mut sim = begin_with(&map, &rules, setup);
        hold(&mut sim, idle(), 15);
        (sim.tally().kills.total, 100 - sim.player_actor().health)
    };
    assert_eq!(
        [Some(0), None, Some(2)].map(|skill| outcome(SimSetup { skill: skill.map(SkillId), ..SimSetup::default() })),
        [(1, 4), (1, 7), (2, 7)]
    );
    assert_eq!(outcome(SimSetup { no_monsters: true, ..SimSetup::default() }), (0, 0));
}
