//! Power-ups: the effects that pickups give the player for a time.

use world::rules::{ActorFlags, AttackId, PowerId, PowerRule};

use crate::Sim;
use crate::actor::PLAYER;
use crate::player::HeldPower;

/// Monsters aim up to this many degrees wide of a player who has the `shadow` flag.
const SHADOW_AIM_ERROR: f64 = 45.0;

impl Sim {
    /// The player's active power-ups, each with its age in ticks.
    pub fn powers(&self) -> impl Iterator<Item = (&PowerRule, u64)> {
        let age = |held: &HeldPower| self.state.ticks.saturating_sub(held.taken_at);
        let powers = self.state.player.powers.iter().map(move |held| (&self.rules[held.power], age(held)));
        powers.filter(|(power, age)| power.duration.is_none_or(|lasts| *age < u64::from(lasts)))
    }

    /// Gives the player a power-up. If the player already has it, its time starts again.
    pub(crate) fn give_power(&mut self, power: PowerId) {
        self.state.player.powers.retain(|held| held.power != power);
        self.state.player.powers.push(HeldPower { power, taken_at: self.state.ticks });
    }

    /// The factor by which power-ups multiply the damage of one of the player's attacks.
    pub(crate) fn damage_multiplier(&self, attack: AttackId) -> f64 {
        let boosts = self.powers().filter_map(|(power, _)| power.damage_boost);
        let named = boosts.filter(|&(boosted, _)| boosted == attack).map(|(_, times)| times).max().unwrap_or(1);
        let own = self.rules[attack].boost.filter(|&(power, _)| self.has_power(power));
        f64::from(named) * own.map_or(1.0, |(_, times)| times)
    }

    /// The largest error, in degrees, that the player's power-ups add to a monster's aim.
    pub(crate) fn aim_error(&self) -> f64 {
        let own = if self.actors[PLAYER].flags.has(ActorFlags::SHADOW) { SHADOW_AIM_ERROR } else { 0.0 };
        self.powers().fold(own, |most, (power, _)| power.monster_aim_error.max(most))
    }
}
