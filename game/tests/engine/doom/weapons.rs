use std::collections::BTreeSet;

use sim::{Command, Sim, SimEvent, WeaponChoice};

use super::corridor::*;

/// Starts a game with full ammunition, and a dummy target `distance` units ahead.
fn armed(pickups: &[u32], slot: Option<u8>, distance: i32) -> Sim {
    let full = "player.ammo = { bullets = 200, shells = 50, rockets = 50, cells = 300 }\n";
    let mut sim =
        Corridor::hall().giving(pickups).thing(5000, [distance, 0]).with(DUMMY).with(HARDY).with(full).begin();
    hold(&mut sim, Command { weapon: slot.map(WeaponChoice::Slot), ..Command::default() }, 1);
    wait(&mut sim, 40);
    sim
}

/// Fires for `ticks` ticks. Returns the intervals between shots, and each tick's damage.
fn fire(sim: &mut Sim, ticks: u32) -> (BTreeSet<u64>, Vec<i32>) {
    let (mut shots, mut damage) = (Vec::new(), Vec::new());
    for _ in 0..ticks {
        let health = one(sim, "dummy").health;
        shots.extend(
            hold(sim, firing(), 1).iter().any(|event| matches!(event, SimEvent::Shot(..))).then_some(sim.ticks()),
        );
        damage.extend(Some(health - one(sim, "dummy").health).filter(|&damage| damage > 0));
    }
    (shots.windows(2).map(|pair| pair[1] - pair[0]).collect(), damage)
}

#[test]
fn each_weapon_has_its_published_rate_damage_and_cost() {
    let cases = [
        (&[][..], Some(1), 17, [2, 10], ("bullets", 0)),
        (&[2023], Some(1), 17, [20, 10], ("bullets", 0)),
        (&[2005], None, 4, [2, 10], ("bullets", 0)),
        (&[], None, 14, [5, 3], ("bullets", 1)),
        (&[2002], None, 4, [5, 3], ("bullets", 1)),
        (&[2004], None, 3, [5, 8], ("cells", 1)),
    ];
    for (pickups, slot, period, [damage, dice], (kind, cost)) in cases {
        let mut sim = armed(pickups, slot, 70);
        let held = ammo(&sim, kind);
        let (periods, blows) = fire(&mut sim, 150 * period as u32);
        assert_eq!(periods, [period].into(), "{pickups:?}");
        assert_eq!(BTreeSet::from_iter(blows), (1..=dice).map(|roll| roll * damage).collect(), "{pickups:?}");
        assert_eq!(held - ammo(&sim, kind), 150 * cost, "{pickups:?}");
    }
}

#[test]
fn shotguns_fire_7_and_20_pellets_of_10_on_average() {
    for (pickup, period, pellets, cost) in [(2001, 37, 7, 1), (82, 51, 20, 2)] {
        let mut sim = armed(&[pickup], None, 60);
        let (periods, blows) = fire(&mut sim, 25 * period);
        assert_eq!((periods, ammo(&sim, "shells")), ([period.into()].into(), 50 - 25 * cost));
        assert!((blows.iter().sum::<i32>() - 25 * pellets * 10).abs() < 25 * pellets, "{blows:?}");
    }
}

#[test]
fn only_the_first_shot_of_a_burst_flies_true() {
    let mut sim = armed(&[], None, 1800);
    for _ in 0..20 {
        assert_eq!(fire(&mut sim, 6).1.len(), 1);
        wait(&mut sim, 20);
    }
    assert!(fire(&mut sim, 20 * 14).1.len() < 12);
}

#[test]
fn a_rocket_flies_at_20_and_adds_a_blast_of_128() {
    let mut sim = armed(&[2003], None, 800);
    until(&mut sim, firing(), 20, |sim| !all(sim, "flying_rocket").is_empty());
    let [east, north, up] = one(&sim, "flying_rocket").velocity();
    assert!((east.hypot(north).hypot(up) - 20.0).abs() < 0.01);
    let (periods, blows) = fire(&mut sim, 1000);
    assert_eq!(periods, [20].into());
    let (hits, blasts): (Vec<i32>, Vec<i32>) = blows.iter().partition(|&damage| damage % 20 == 0);
    assert_eq!(BTreeSet::from_iter(hits), (1..=8).map(|roll| 20 * roll).collect());
    assert!(blasts.len() > 40 && blasts.iter().all(|blast| (110..=128).contains(blast)), "{blasts:?}");
}

#[test]
fn a_blast_reaches_the_bottom_of_a_pit_in_full() {
    let pit = Corridor::new().cell(300, [0, 256], "", "").cell(64, [-400, 256], "", "");
    let mut sim = pit.thing(5000, [360, 0]).giving(&[2003]).with(DUMMY).begin();
    wait(&mut sim, 60);
    let level = Command { aim_assist: false, ..firing() };
    until(&mut sim, level, 40, |sim| one(sim, "dummy").health < 1_000_000);
    let damage = 1_000_000 - one(&sim, "dummy").health;
    assert!((100..=128).contains(&damage), "{damage}");
}

#[test]
fn the_big_gun_takes_40_cells_and_follows_its_ball_with_40_rays() {
    let mut sim = armed(&[2006], None, 40);
    let (periods, blows) = fire(&mut sim, 100);
    assert_eq!((periods, ammo(&sim, "cells")), ([40].into(), 220));
    assert!(blows[0] % 100 == 0 && (100..=800).contains(&blows[0]), "{blows:?}");
    // The dummy is square, and fills all the fan's 90 degrees, and a ray's mean is 67.5.
    assert!((2500..=2900).contains(&blows[1]), "{blows:?}");
}

#[test]
fn an_empty_weapon_never_gives_way_to_a_rocket_while_there_are_bullets() {
    let mut sim = Corridor::hall().giving(&[2003, 2004]).begin();
    hold(&mut sim, firing(), 300);
    assert_eq!(
        (sim.rules()[sim.player().weapon_state.weapon.unwrap()].name.as_str(), ammo(&sim, "rockets")),
        ("pistol", 2)
    );
}

#[test]
fn barrels_set_each_other_off() {
    let mut sim = Corridor::hall().thing(2035, [300, 0]).thing(2035, [340, 60]).thing(2035, [700, 300]).begin();
    until(&mut sim, firing(), 100, |sim| !one(sim, "barrel").is_alive());
    wait(&mut sim, 90);
    assert_eq!((all(&sim, "barrel").len(), sim.tally().kills), (1, sim::Progress { count: 0, total: 0 }));
}
