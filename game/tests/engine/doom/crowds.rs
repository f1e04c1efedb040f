//! Maps with many thousands of monsters.

use super::corridor::{Corridor, HARDY, all, wait};

const IMP: u32 = 3001;
const PAIN_ELEMENTAL: u32 = 71;

fn stack(number: u32, count: usize) -> Corridor {
    (0..count).fold(Corridor::hall().with(HARDY), |hall, _| hall.thing(number, [600, 0]))
}

#[test]
fn a_stack_of_thousands_of_imps_wakes_and_reaches_the_player() {
    let mut sim = stack(IMP, 3000).begin();
    wait(&mut sim, 500);
    let player = sim.player_actor().at();
    let imps = all(&sim, "imp");
    assert!(imps.iter().all(|imp| imp.is_awake()));
    assert!(imps.iter().any(|imp| imp.at().distance(player) < 80.0));
}

#[test]
fn a_stack_of_pain_elementals_keeps_to_the_limit_on_lost_souls() {
    let mut sim = stack(PAIN_ELEMENTAL, 500).with("attacks.soul = { like = 'soul', most = 21 }\n").begin();
    let mut most = 0;
    for _ in 0..200 {
        wait(&mut sim, 1);
        most = most.max(all(&sim, "lost_soul").iter().filter(|soul| soul.is_alive()).count());
    }
    assert_eq!(most, 21);
}

#[test]
fn a_distant_monster_of_a_large_crowd_walks_as_far_as_it_would_alone_and_is_drawn_evenly() {
    let path_with_crowd_of = |count: usize| {
        // The crowd is behind the player, and the imp that is watched walks at a steady speed from far in front.
        let hall =
            Corridor::hall().with(HARDY).with("things.imp = { like = 'imp', range = 0 }\n").thing(IMP, [2000, 0]);
        let mut sim = (0..count).fold(hall, |hall, _| hall.thing(IMP, [-900, 900])).begin();
        sim.wake_all();
        wait(&mut sim, 16);
        let drawn = |_| {
            wait(&mut sim, 1);
            sim.actors().next().unwrap().interpolated_position(1.0).0
        };
        Vec::from_iter((0..41).map(drawn))
    };
    for path in [path_with_crowd_of(0), path_with_crowd_of(1100)] {
        // An imp walks 8 units in 3 ticks.
        assert!(path.windows(2).all(|step| (step[0].distance(step[1]) - 8.0 / 3.0).abs() < 0.05), "{path:?}");
    }
}
