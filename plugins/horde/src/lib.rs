//! Waves of monsters and a score, on any map. This gameplay plugin shows how to run a whole mode from hooks, how to
//! choose things from the rules without naming any, and how to draw a HUD from the plugin's state.
//!
//! `game.toml` names the behaviours that are here. Read `state.rs` first, and then `Horde::tick`.

mod hud;
mod places;
mod roster;
mod state;
mod supplies;
#[cfg(test)]
mod tests;
mod wave;

use pilaster_api::gameplay::{Call, Game, Gameplay, Registry, TICKS_PER_SECOND};
use state::{Horde, Phase};
use wave::Wave;

const FIRST_REST_TICKS: u32 = 7 * TICKS_PER_SECOND;
/// During a wave, a player who has no ammunition gets some this often.
const RELIEF_TICKS: u64 = 8 * TICKS_PER_SECOND as u64;
/// Clearing a wave scores this much, times the wave's number.
const WAVE_BONUS: u64 = 100;

impl Gameplay for Horde {
    fn register(registry: &mut Registry<Self>) {
        registry.behaviour("start", Self::start).flag("clears_map");
        registry.behaviour("tick", Self::tick).number("size").number("rest");
        registry.behaviour("arrive", Self::arrive);
        registry.behaviour("score", Self::score);

        registry.rules(include_str!("../game.toml"));
        registry.file("sprites/horde-gate-a.png", include_bytes!("../sprites/horde-gate-a.png"));
        registry.file("sprites/horde-gate-b.png", include_bytes!("../sprites/horde-gate-b.png"));
        registry.file("sprites/horde-gate-c.png", include_bytes!("../sprites/horde-gate-c.png"));
        registry.file("sprites/horde-gate-d.png", include_bytes!("../sprites/horde-gate-d.png"));
        registry.file("sprites/horde-gate-e.png", include_bytes!("../sprites/horde-gate-e.png"));
        registry.file("sprites/horde-gate-f.png", include_bytes!("../sprites/horde-gate-f.png"));
        registry.file("sounds/horde-gate.wav", include_bytes!("../sounds/horde-gate.wav"));
        registry.file("sounds/horde-wave.wav", include_bytes!("../sounds/horde-wave.wav"));
        registry.file("sounds/horde-cleared.wav", include_bytes!("../sounds/horde-cleared.wav"));
    }

    /// The score goes on in the next map, where an unfinished wave begins again.
    fn next_map(self) -> Self {
        Self { waves_cleared: self.waves_cleared, score: self.score, ..Self::default() }
    }
}

impl Horde {
    fn start(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        if call.flag("clears_map", true) {
            // The player's friends stay, and so does a monster whose death may be what opens the way.
            let monsters = game
                .actors()
                .filter(|actor| actor.is_monster && !actor.is_needed && !game.has_flag(actor.id, "friendly"));
            for monster in Vec::from_iter(monsters.map(|actor| actor.id)) {
                game.remove(monster);
            }
        }
        self.rest(game, FIRST_REST_TICKS);
    }

    fn tick(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        if !game.player_actor().is_alive() {
            return;
        }
        match &mut self.phase {
            Phase::Resting { ticks_left: 0 } => self.begin_wave(game, call.number("size", 1.0)),
            Phase::Resting { ticks_left } => *ticks_left -= 1,
            Phase::Fighting { wave } if wave.monsters_left() > 0 => {
                wave.tick(game);
                if game.ticks().is_multiple_of(RELIEF_TICKS) && supplies::is_out_of_ammo(game) {
                    self.lay_out(game, &supplies::ammo(game));
                }
            }
            Phase::Fighting { wave } => {
                let is_cleared = wave.is_won();
                self.end_wave(game, is_cleared, call.number("rest", 350.0) as u32);
            }
        }
    }

    /// Lets a monster out of the gate that has just opened.
    fn arrive(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        if let Phase::Fighting { wave } = &mut self.phase {
            wave.arrive(game, call.actor());
        }
    }

    /// A monster of the wave scores its full health, whoever has killed it.
    fn score(&mut self, game: &mut Game<'_>, call: &mut Call<'_>) {
        if let Phase::Fighting { wave } = &mut self.phase
            && wave.count_kill(call.actor())
        {
            let kind = game.actor(call.actor()).and_then(|victim| game.kind(victim.kind()));
            self.score += kind.map_or(0, |kind| u64::from(kind.health.unsigned_abs()));
            self.corpses.push(call.actor());
        }
    }

    fn begin_wave(&mut self, game: &mut Game<'_>, size: f64) {
        for corpse in self.corpses.drain(..) {
            if game.actor(corpse).is_some_and(|corpse| !corpse.is_alive()) {
                game.remove(corpse);
            }
        }
        game.play_sound("horde-wave", None);
        self.phase = Phase::Fighting { wave: Wave::of(roster::choose_wave(game, self.wave_number(), size)) };
    }

    /// A wave that could not get at the player is tried again.
    fn end_wave(&mut self, game: &mut Game<'_>, is_cleared: bool, rest_ticks: u32) {
        if is_cleared {
            self.waves_cleared += 1;
            let bonus = WAVE_BONUS * u64::from(self.waves_cleared);
            self.score += bonus;
            game.play_sound("horde-cleared", None);
            game.show_message(&format!("Wave {} cleared: {bonus} points", self.waves_cleared));
        } else {
            game.show_message("The horde cannot reach you. Find open ground");
        }
        self.rest(game, rest_ticks);
    }

    fn rest(&mut self, game: &mut Game<'_>, ticks: u32) {
        self.phase = Phase::Resting { ticks_left: ticks };
        self.lay_out(game, &supplies::before_wave(game, self.wave_number()));
    }

    /// Puts pickups near the player, in place of any that are left from the last time.
    fn lay_out(&mut self, game: &mut Game<'_>, kinds: &[String]) {
        for pickup in self.pickups.drain(..) {
            game.remove(pickup);
        }
        for kind in kinds {
            let place = places::for_pickup(game);
            self.pickups.extend(game.spawn(kind, place, 0.0));
        }
    }
}

pilaster_api::export_plugin!(hud::Hud, gameplay = Horde);
