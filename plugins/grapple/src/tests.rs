//! Runs the behaviours in the SDK's plain room. The game's own tests try ledges, walls and saves in real maps.

use pilaster_api::gameplay::Harness;

use super::*;

fn after_a_throw(aim: Vector, range: f64) -> Harness<Grapple> {
    let mut harness = Harness::<Grapple>::new().unwrap();
    harness.set_count(Item::Weapon(WEAPON), 1);
    harness.player_mut().aim = aim.with_length(1.0);
    harness.call("throw").with("range", range).run();
    harness
}

fn play(harness: &mut Harness<Grapple>, ticks: u32) -> Vector {
    let player = harness.player_id();
    for _ in 0..ticks {
        harness.call("tick").with("damage", 5).run();
        // The harness has no gravity or friction of its own.
        let body = harness.actor_mut(player);
        body.velocity.z -= 1.0;
        if body.position.z <= 0.0 {
            body.velocity = Vector { z: body.velocity.z.max(0.0), ..body.velocity * 0.9 };
        }
        harness.tick();
    }
    harness.actor(player).position
}

const EAST: Vector = Vector::new(1.0, 0.0, 0.0);

#[test]
fn the_player_is_pulled_to_the_wall_and_the_hook_comes_back() {
    let mut harness = after_a_throw(EAST, 1200.0);
    assert!(play(&mut harness, 70).x > 480.0);
    assert!(matches!(harness.state().hook, Hook::Stowed));
    assert_eq!(harness.log().sounds, ["grapple-bite", "grapple-home"]);
}

#[test]
fn a_wall_beyond_the_range_is_missed() {
    let mut harness = after_a_throw(EAST, 500.0);
    assert_eq!(play(&mut harness, 30), Vector::ZERO);
    assert!(matches!(harness.state().hook, Hook::Stowed));
}

#[test]
fn the_player_hangs_from_the_ceiling_while_fire_is_held() {
    let mut harness = after_a_throw(Vector::new(1.0, 0.0, 0.5), 1200.0);
    harness.player_mut().is_firing = true;
    assert!(play(&mut harness, 100).z > 64.0);
    harness.player_mut().is_firing = false;
    assert_eq!(play(&mut harness, 30).z, 0.0);
}

#[test]
fn a_second_press_lets_go() {
    let mut harness = after_a_throw(EAST, 1200.0);
    play(&mut harness, 12);
    assert!(matches!(harness.state().hook, Hook::Pulling { .. }));
    harness.player_mut().is_firing = true;
    assert!(play(&mut harness, 70).x < 300.0);
}

#[test]
fn a_monster_is_hurt_and_the_player_is_pulled_after_it() {
    let mut harness = after_a_throw(EAST, 1200.0);
    let monster = harness.spawn("imp", [300.0, 0.0, 0.0]);
    play(&mut harness, 6);
    harness.actor_mut(monster).position.y = 100.0;
    let end = play(&mut harness, 25);
    assert_eq!(harness.actor(monster).health, 95);
    assert!(end.distance(harness.actor(monster).position) < 56.0, "{end:?}");
}

#[test]
fn the_chain_is_drawn_only_while_the_hook_is_away() {
    let mut effects = pilaster_api::plugin::Harness::<chain::Chain>::new(&[]).unwrap();
    let mut sprites_with = |hook: Hook| {
        let position = Vector::new(400.0, 0.0, 41.0);
        effects.set_gameplay(&Grapple { hook, position, last_position: position, is_press_used: false });
        effects.frame(320, 200, 0.0);
        effects.sprites().len()
    };
    assert_eq!(sprites_with(Hook::Stowed), 0);
    assert!(sprites_with(Hook::Returning) > 100);
}
