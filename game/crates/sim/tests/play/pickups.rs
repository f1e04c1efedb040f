//! Picking things up, and carrying them to the next map.

use pilaster_sim::SimSetup;

use crate::arena::*;

const RULES: &str = r#"
effects.acid = { damage = 30, every = 1000 }
weapons.cannon = { like = "gun", slot = 3 }
[things]
bandage = { gives = { health = 25 } }
gem = { gives = { health = 1, health_limit = 101 }, treasure = true }
vest = { gives = { armour = 10, absorbs = 0.5 } }
slugs = { gives.ammo.slugs = 25 }
cannon = { gives = { weapon = "cannon" } }
key = { gives.key = "red" }
"#;

fn walk_over(kinds: &[&str], keys: &str) -> pilaster_sim::Sim {
    let things = String::from_iter((1..).zip(kinds).map(|(place, kind)| thing(kind, [100 * place, 0], "")));
    let mut sim = begin(&format!("{CORRIDOR}{keys}{things}"), RULES);
    hold(&mut sim, run(), 100);
    sim
}

#[test]
fn a_useless_pickup_is_left_unless_it_is_treasure() {
    let sim = walk_over(&["bandage", "bandage", "bandage", "gem", "gem", "slugs", "slugs", "slugs"], "effect = 'acid'");
    assert_eq!(
        (sim.player_actor().health, sim.player().inventory.ammo[0], sim.tally().treasures),
        (101, 50, pilaster_sim::Progress { count: 2, total: 2 })
    );
    assert_eq!(["bandage", "gem", "slugs"].map(|kind| all(&sim, kind).len()), [1, 0, 1]);
}

#[test]
fn armour_takes_its_share_until_it_is_gone() {
    let mut sim = begin(&format!("{CORRIDOR}effect = 'acid'{}", thing("vest", [0, 0], "")), RULES);
    hold(&mut sim, idle(), 1);
    assert_eq!((sim.player_actor().health, sim.player().inventory.armour), (80, 0));
}

#[test]
fn nothing_is_taken_through_a_wall_or_from_a_high_ledge() {
    let wall = "[[wall]]\npoints = [[90, -64], [90, 64]]\ntexture = 'a'";
    for between in [wall, &stretch([90, 200], "floor = 60")] {
        assert_eq!(all(&walk_over(&["gem"], between), "gem").len(), 1);
    }
}

#[test]
fn a_new_weapon_is_taken_up_and_all_is_carried_by_name_into_other_rules() {
    let carry = walk_over(&["cannon", "slugs", "key", "gem"], "").carry();
    let rules = format!("ammo.arrows.most = 9\nweapons.axe = {{ like = 'gun', slot = 1 }}\n{RULES}");
    let sim = begin_with(HALL, &rules, SimSetup { carry: Some(&carry), ..SimSetup::default() });
    let inventory = &sim.player().inventory;
    let in_hand = &sim.rules()[sim.player().weapon_state.weapon.unwrap()].name;
    assert_eq!(
        (&inventory.ammo[..], &inventory.weapons[..], in_hand.as_str()),
        (&[0, 45][..], &[false, true, true][..], "cannon")
    );
    assert_eq!(sim.player_actor().health, 101);
}
