use sim::Sim;

use super::corridor::*;

fn after(corridor: Corridor) -> Sim {
    let mut sim = corridor.begin();
    wait(&mut sim, 1);
    sim
}

#[test]
fn ammunition_comes_in_its_published_amounts_and_double_on_the_outer_skills() {
    let bullets = [(2007, 10), (2048, 50), (2002, 20), (8, 10)].map(|case| ("bullets", 50, case));
    let shells = [(2008, 4), (2049, 20), (2001, 8), (82, 8), (8, 4)].map(|case| ("shells", 0, case));
    let rockets = [(2010, 1), (2046, 5), (2003, 2), (8, 1)].map(|case| ("rockets", 0, case));
    let cells = [(2047, 20), (17, 100), (2004, 40), (2006, 40), (8, 20)].map(|case| ("cells", 0, case));
    for (kind, held, (number, amount)) in [&bullets[..], &shells, &rockets, &cells].concat() {
        for (skill, times) in [("1", 2), ("3", 1), ("5", 2)] {
            assert_eq!(
                ammo(&after(Corridor::new().giving(&[number]).on(skill)), kind),
                held + amount * times,
                "{number} on {skill}"
            );
        }
    }
}

#[test]
fn a_backpack_doubles_the_limits_and_goes_on_to_the_next_map() {
    assert_eq!(ammo(&after(Corridor::new().giving(&[17; 7])), "cells"), 300);
    let corridor = Corridor::new().giving(&[8]).giving(&[17; 7]);
    let (sim, mut campaign) = (after(corridor.clone()), corridor.campaign());
    campaign.entry = Some(sim.carry());
    assert_eq!((ammo(&sim, "cells"), ammo(&campaign.start_without_pictures("MAP01").unwrap(), "cells")), (600, 600));
}

#[test]
fn health_and_armour_stop_at_their_limits() {
    let cases =
        [(&[2011][..], [60, 0]), (&[2012], [75, 0]), (&[2012; 3], [100, 0]), (&[2023], [100, 0]), (&[2013], [150, 0])];
    let more = [
        (&[2013, 2014][..], [151, 0]),
        (&[2013; 2], [200, 0]),
        (&[83], [200, 200]),
        (&[2018, 2015], [50, 101]),
        (&[2019, 2015], [50, 200]),
    ];
    for (numbers, wanted) in cases.into_iter().chain(more) {
        let sim = after(Corridor::new().giving(numbers).with("player.health = 50\n"));
        assert_eq!([sim.player_actor().health, sim.player().inventory.armour], wanted, "{numbers:?}");
    }
}

#[test]
fn armour_takes_a_third_or_a_half_and_the_easiest_skill_halves_a_blow() {
    let hurt = |numbers: &[u32], skill| {
        let floor = "effects.harsh = { number = 5, damage = 30 }\n";
        100 - after(Corridor::new().starting_on("special = 5;").giving(numbers).with(floor).on(skill))
            .player_actor()
            .health
    };
    assert_eq!([hurt(&[], "3"), hurt(&[2018], "3"), hurt(&[2019], "3"), hurt(&[], "1")], [30, 20, 15, 15]);
}

#[test]
fn powers_last_their_published_times() {
    for (number, seconds) in [(2022, 30), (2024, 60), (2025, 60), (2045, 120)] {
        let mut sim = Corridor::new().giving(&[number]).begin();
        assert_eq!(
            until(&mut sim, Default::default(), 5000, |sim| sim.powers().count() == 0),
            35 * seconds,
            "{number}"
        );
    }
}

#[test]
fn the_invulnerable_are_not_hurt_and_the_invisible_are_hit_less() {
    let hits = |numbers: &[u32]| {
        blows(&wait(&mut Corridor::hall().giving(numbers).thing(65, [200, 0]).with(HARDY).begin(), 1000)).len()
    };
    let [plain, invulnerable, invisible] = [&[][..], &[2022], &[2024]].map(hits);
    assert!(invulnerable == 0 && invisible > 0 && invisible < plain * 2 / 3, "{plain} {invisible}");
}

#[test]
fn the_map_shows_every_line_that_is_not_hidden() {
    let corridor = Corridor::new().cell(16, [0, 0], "", "").cell(64, [0, 128], "", "dontdraw = true;");
    let unseen =
        |sim: Sim| (0..sim.map().lines.len() as u32).filter(|&line| !sim.has_seen(world::LineId(line))).count();
    assert!(unseen(after(corridor.clone())) > 3);
    assert_eq!(unseen(after(corridor.giving(&[2026]))), 1);
}

#[test]
fn a_key_20_units_in_from_a_shelfs_edge_is_had_by_pushing_against_it() {
    let mut sim = Corridor::new().cell(64, [40, 256], "", "").thing(5, [52, 0]).begin();
    hold(&mut sim, running(), 20);
    assert_eq!(sim.carry().keys, ["blue"]);
}
