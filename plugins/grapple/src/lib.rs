//! A hook on a chain that pulls the player to where it hits. This gameplay plugin shows how to add a weapon, how to
//! move the player, and how to draw an effect from the plugin's state.
//!
//! `game.toml` names the behaviours that are here. `pull.rs` steers the player, and `chain.rs` draws the chain.

mod chain;
mod hook;
mod pull;
#[cfg(test)]
mod tests;

use hook::{Grapple, Hook};
use pilaster_api::gameplay::{Call, Game, Gameplay, HitKind, Item, Registry, Vector};
use pull::Pull;

const WEAPON: &str = "grapple";
/// The hook's speeds, in map units per tick.
const THROW_SPEED: f64 = 64.0;
const RETURN_SPEED: f64 = 128.0;

impl Gameplay for Grapple {
    fn register(registry: &mut Registry<Self>) {
        registry.behaviour("equip", Self::equip);
        registry.behaviour("throw", Self::throw).number("range");
        registry.behaviour("hold", Self::hold);
        registry.behaviour("tick", Self::tick).number("pull").number("damage");

        registry.rules(include_str!("../game.toml"));
        registry.file("sprites/grapple-a.png", include_bytes!("../sprites/grapple-a.png"));
        registry.file("sprites/grapple-b.png", include_bytes!("../sprites/grapple-b.png"));
        registry.file("sprites/grapple-c.png", include_bytes!("../sprites/grapple-c.png"));
        registry.file("sprites/grapple-d.png", include_bytes!("../sprites/grapple-d.png"));
        registry.file("sounds/grapple-throw.wav", include_bytes!("../sounds/grapple-throw.wav"));
        registry.file("sounds/grapple-bite.wav", include_bytes!("../sounds/grapple-bite.wav"));
        registry.file("sounds/grapple-wind.wav", include_bytes!("../sounds/grapple-wind.wav"));
        registry.file("sounds/grapple-home.wav", include_bytes!("../sounds/grapple-home.wav"));
    }
}

impl Grapple {
    /// Gives the player the weapon at the start of a map, unless they have brought it from the last one.
    fn equip(&mut self, game: &mut Game<'_>, _call: &mut Call<'_>) {
        if game.give(Item::Weapon(WEAPON), 1) > 0 {
            let slot = game.weapons().find(|weapon| weapon.name() == WEAPON).map_or(0, |weapon| weapon.slot);
            game.show_message(&format!("You have a grappling hook: weapon {slot}"));
        }
    }

    fn throw(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        let player = game.player();
        self.hook = Hook::Flying { direction: player.aim, range_left: call.number("range", 1200.0) };
        self.position = player.eye;
        self.is_press_used = true;
    }

    /// Keeps the weapon from firing again until the hook is back, and the player has let go of fire.
    fn hold(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        if !matches!(self.hook, Hook::Stowed) {
            game.set_state(call.actor(), "winding");
        } else if self.is_press_used {
            game.set_state(call.actor(), "waiting");
        }
    }

    fn tick(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        let wants_to_let_go = self.wants_to_let_go(game);
        self.last_position = self.position;
        self.hook = match std::mem::take(&mut self.hook) {
            Hook::Stowed => Hook::Stowed,
            Hook::Flying { .. } | Hook::Pulling { .. } if wants_to_let_go => Hook::Returning,
            Hook::Flying { direction, range_left } => self.fly(game, direction, range_left, call.number("damage", 0.0)),
            Hook::Pulling { mut pull } => {
                let goes_on = pull.tick(game, call.number("pull", 20.0));
                self.position = pull.anchor;
                if goes_on { Hook::Pulling { pull } } else { Hook::Returning }
            }
            Hook::Returning => self.wind_in(game),
        };
    }

    /// A second press of fire lets go of the hook. So do dying and losing the weapon.
    fn wants_to_let_go(&mut self, game: &Game<'_>) -> bool {
        let player = game.player();
        if player.is_firing && matches!(self.hook, Hook::Stowed | Hook::Returning) {
            // A press at this time is for the next throw.
            return false;
        }
        let is_new_press = player.is_firing && !self.is_press_used;
        self.is_press_used = player.is_firing;
        is_new_press || player.weapon() != Some(WEAPON) || !game.player_actor().is_alive()
    }

    fn fly(&mut self, game: &mut Game<'_>, direction: Vector, range_left: f64, damage: f64) -> Hook {
        if range_left <= 0.0 {
            return Hook::Returning;
        }
        let player = game.player().id;
        let step = THROW_SPEED.min(range_left);
        let Some(hit) = game.trace_with_actors(self.position, direction, step, player) else {
            self.position += direction * step;
            return Hook::Flying { direction, range_left: range_left - step };
        };
        self.position = hit.position;
        match hit.kind() {
            HitKind::Sky => return Hook::Returning,
            HitKind::Actor(victim) => _ = game.hurt(victim, damage as i32, Some(player)),
            _ => {}
        }
        game.play_sound("grapple-bite", Some(hit.position));
        Hook::Pulling { pull: Pull::towards(game, &hit) }
    }

    fn wind_in(&mut self, game: &mut Game<'_>) -> Hook {
        let player = game.player();
        let to_player = player.eye - self.position;
        if to_player.length() > RETURN_SPEED {
            self.position += to_player.with_length(RETURN_SPEED);
            return Hook::Returning;
        }
        if player.weapon() == Some(WEAPON) {
            game.play_sound("grapple-home", None);
            game.set_state(player.id, "waiting");
        }
        Hook::Stowed
    }
}

pilaster_api::export_plugin!(chain::Chain, gameplay = Grapple);
