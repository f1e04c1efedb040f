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
