//! No fall, teleport or spawn leaves a body unable to walk out.

use pilaster_sim::{Revision, Sim, SimSetup};
use proptest::prelude::*;
use world::Angle;

use crate::arena::*;

const KEG: &str = "things.keg = { radius = 14, height = 40 }\n";
const LEDGE: &str = "[[sector]]\npoints = [[-64, -64], [64, -64], [64, 64], [-64, 64]]\nfloor = 96\nceiling = 256\n";

fn things(kind: &str, places: &[[i32; 2]]) -> String {
    String::from_iter(places.iter().map(|&place| thing(kind, place, "")))
}

/// Tries each of sixteen directions from where the player stands.
fn can_walk_out(sim: &mut Sim) -> bool {
    let start = sim.snapshot();
    let from = sim.player_actor().at();
    (0..16).any(|direction| {
        assert!(sim.restore(&start));
        hold(sim, pilaster_sim::Command { turn: Angle(direction << 28), ..run() }, 1);
        hold(sim, run(), 60);
        sim.player_actor().at().distance(from) > 250.0
    })
}

/// Runs off the ledge, and comes to rest.
fn fall(sim: &mut Sim, running_ticks: u32) {
    hold(sim, run(), running_ticks);
    hold(sim, idle(), 80);
}

#[test]
fn a_fall_onto_four_kegs_wedges_the_player_only_in_the_first_revision() {
    let mut empty = begin(&[HALL, LEDGE].concat(), KEG);
    hold(&mut empty, run(), 10);
    while empty.player_actor().feet() > 40.0 {
        hold(&mut empty, idle(), 1);
    }
    let landing = x(&empty) as i32;
    let kegs = things("keg", &[[landing - 16, -16], [landing - 16, 16], [landing + 16, -16], [landing + 16, 16]]);
    for (revision, is_free) in [(Revision::FIRST, false), (Revision::LATEST, true)] {
        let mut sim = begin_with(&[HALL, LEDGE, &kegs].concat(), KEG, SimSetup { revision, ..SimSetup::default() });
        fall(&mut sim, 10);
        assert_eq!(can_walk_out(&mut sim), is_free, "{revision:?}");
    }
}

#[test]
fn a_teleport_or_a_start_among_solid_things_can_be_walked_out_of() {
    let ring = |radius: i32| [[-radius, -radius], [-radius, radius], [radius, -radius], [radius, radius]];
    // The player starts inside posts that have no height, inside monsters, or between kegs without touching any.
    for things in [things("post", &ring(12)), things("guard", &ring(15)), things("keg", &ring(25))] {
        let rules = format!("{KEG}things.guard = {{ like = 'guard', speed = 0 }}");
        assert!(can_walk_out(&mut begin(&[HALL, &things].concat(), &rules)), "{things}");
    }
}

#[test]
fn a_monster_that_begins_in_a_heap_of_kegs_walks_out() {
    let heap = Vec::from_iter((0..25).map(|at| [436 + at % 5 * 32, at / 5 * 32 - 64]));
    let mut sim = begin(&[HALL, &things("keg", &heap), &thing("guard", [516, 16], "")].concat(), KEG);
    sim.wake_all();
    hold(&mut sim, idle(), 300);
    assert!(all(&sim, "guard")[0].at().units()[0] < 300.0);
}

#[test]
fn scenery_still_blocks_a_player_who_walks_up_to_it() {
    let row = |x: i32| Vec::from_iter((-2..=2).map(|along| [x, along * 28]));
    let mut sim = begin(&[CORRIDOR, &things("keg", &row(200))].concat(), KEG);
    hold(&mut sim, run(), 200);
    assert!(x(&sim) < 200.0);
    // Standing in a keg opens no way through a fence of posts.
    let mut sim = begin(&[CORRIDOR, &things("keg", &[[10, 0]]), &things("post", &row(40))].concat(), KEG);
    hold(&mut sim, run(), 200);
    assert!(x(&sim) < 40.0);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn no_fall_into_a_heap_of_kegs_is_a_trap(
        kegs in prop::collection::vec([140..260, -60..60], 3..24),
        running_ticks in 8..20_u32,
    ) {
        let mut sim = begin(&[HALL, LEDGE, &things("keg", &kegs)].concat(), KEG);
        fall(&mut sim, running_ticks);
        prop_assert!(can_walk_out(&mut sim));
    }
}
