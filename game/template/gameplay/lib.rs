//! An example gameplay plugin: a clockwork frog that leaps at the player. Its rules and art are in `game/`. Change
//! anything here, and run `cargo build --release` while the game runs.
//!
//! `cargo doc --open --package pilaster-api` shows all that a behaviour can do, under `gameplay`.

use pilaster_api::gameplay::{Call, Game, Gameplay, Registry, Vector};

/// The upward speed of a leap, in map units per tick. Try 14.
const LEAP_LIFT: f64 = 8.0;

/// All that the plugin remembers. The game keeps this in saves, so keep nothing in a `static`.
#[derive(Default)]
struct Hoppers {
    kills: u32,
}

pilaster_api::impl_state!(Hoppers { kills });

impl Gameplay for Hoppers {
    fn register(registry: &mut Registry<Self>) {
        registry.folder("game");
        registry.behaviour("leap", Self::leap).number("speed");
        registry.behaviour("send_hopper", Self::send_hopper);
        registry.behaviour("count_kill", Self::count_kill);
    }
}

impl Hoppers {
    /// Throws the monster at its target, a little to one side. A negative speed throws it backwards.
    fn leap(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        let Some(hopper) = game.actor(call.actor()) else { return };
        let Some(target) = hopper.target().and_then(|id| game.actor(id)) else { return };
        // Random numbers must come from the game, so that a demo gets the same ones.
        let angle = (target.position - hopper.position).angle() + game.random_between(-0.1, 0.1);
        let forward = Vector::from_angle(angle) * call.number("speed", 8.0);
        game.set_velocity(hopper.id, forward + Vector::UP * LEAP_LIFT);
    }

    /// Spawns a hopper where it can reach the player: straight ahead, if there is room.
    fn send_hopper(&mut self, game: &mut Game<'_>, _call: &mut Call<'_>) {
        let player = game.player_actor();
        for turn in [0.0, 0.5, -0.5, 1.5, -1.5, 3.0] {
            for distance in [320.0, 240.0, 160.0, 80.0] {
                let ahead = player.position + Vector::from_angle(player.angle + turn) * distance;
                let Some(sector) = game.sector_at(ahead) else { continue };
                let place = Vector { z: sector.floor, ..ahead };
                if game.fits("hopper", place) && game.can_walk("player", player.position, place) {
                    game.spawn("hopper", place, (player.position - place).angle());
                    return;
                }
            }
        }
    }

    /// Counts a dead hopper, and sends the next one.
    fn count_kill(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        self.kills += 1;
        game.show_message(&format!("Hoppers wrecked: {}", self.kills));
        self.send_hopper(game, call);
    }
}

pilaster_api::export_plugin!(gameplay = Hoppers);

#[cfg(test)]
mod tests {
    use pilaster_api::gameplay::Harness;

    use super::*;

    #[test]
    fn a_hopper_leaps_up_and_towards_the_player() {
        let mut harness = Harness::<Hoppers>::new().unwrap();
        let player = harness.player_id();
        let hopper = harness.spawn("hopper", [300.0, 0.0, 0.0]);
        harness.actor_mut(hopper).target = player;

        harness.call("leap").on(hopper).with("speed", 10).run();
        let velocity = harness.actor(hopper).velocity;
        assert!(velocity.x < -9.0 && velocity.z > 0.0, "{velocity:?}");
    }
}
