use sim::{Command, InterpolatedScene, LightOptions, Outcome};

use super::corridor::*;

fn standing_on(special: u32) -> Corridor {
    Corridor::new().starting_on(&format!("special = {special}; lightlevel = 200;")).cell(
        64,
        [0, 128],
        "lightlevel = 120;",
        "",
    )
}

#[test]
fn floors_hurt_once_in_32_ticks() {
    for (special, damage) in [(4, 20), (5, 10), (7, 5), (16, 20)] {
        assert_eq!(blows(&wait(&mut standing_on(special).begin(), 96)), [damage; 3], "{special}");
    }
}

#[test]
fn a_suit_keeps_out_all_but_a_little_of_the_worst_for_a_minute() {
    let mut sim = standing_on(5).giving(&[2025]).begin();
    assert_eq!(blows(&wait(&mut sim, 2100)), [0; 0]);
    assert_eq!(blows(&wait(&mut sim, 32)), [10]);
    let mut sim = standing_on(16).giving(&[2025]).with("powers.radiation_suit.insulates = true\n").with(HARDY).begin();
    assert!((5..=40).contains(&blows(&wait(&mut sim, 32_000)).len()));
}

#[test]
fn type_11_ends_the_map_before_it_kills() {
    let mut sim = standing_on(11).begin();
    assert_eq!(until(&mut sim, Command::default(), 200, |sim| sim.outcome() == Some(Outcome::Finished)), 129);
    assert_eq!(sim.player_actor().health, 1);
}

#[test]
fn type_9_is_a_secret() {
    let mut sim = standing_on(9).begin();
    wait(&mut sim, 3);
    assert_eq!(sim.tally().secrets, sim::Progress { count: 1, total: 1 });
}

#[test]
fn doors_close_after_30_seconds_and_open_after_5_minutes() {
    for (special, ceiling, tick) in [(10, 100, 1050), (14, 0, 10_500)] {
        let mut sim = Corridor::new().cell(16, [0, ceiling], &format!("special = {special};"), "").begin();
        assert_eq!(
            until(&mut sim, Command::default(), 11_000, |sim| sector(sim, 1).ceiling != f64::from(ceiling)),
            tick + 1
        );
    }
}

#[test]
fn lights_go_between_their_own_level_and_their_dimmest_neighbours() {
    let cases =
        [(1, 120, 0.75..0.95), (2, 120, 0.24..0.26), (3, 120, 0.12..0.13), (4, 120, 0.24..0.26), (8, 120, 0.03..0.1)];
    for (special, dimmest, lit) in
        cases.into_iter().chain([(12, 120, 0.12..0.13), (13, 120, 0.24..0.26), (17, 152, 0.15..0.35)])
    {
        let (mut sim, mut shown) = (standing_on(special).with(HARDY).begin(), InterpolatedScene::default());
        let lights = Vec::from_iter((0..1200).map(|_| {
            wait(&mut sim, 1);
            shown.update(&sim, 0.0, LightOptions::default());
            shown.sectors[0].light
        }));
        let share = lights.iter().filter(|&&light| light == 200).count() as f64 / 1200.0;
        assert!(lights.iter().min() == Some(&dimmest) && lit.contains(&share), "{special}: {share}");
    }
}
