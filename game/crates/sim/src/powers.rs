//! Power-ups: the effects that pickups give the player for a time.

use world::rules::{AttackId, PowerId, PowerRule};

use crate::Sim;
use crate::player::HeldPower;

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
    pub(crate) fn damage_multiplier(&self, attack: AttackId) -> u32 {
        let boosts = self.powers().filter_map(|(power, _)| power.damage_boost);
        boosts.filter(|&(boosted, _)| boosted == attack).map(|(_, times)| times).max().unwrap_or(1)
    }

    /// The largest error, in degrees, that the player's power-ups add to a monster's aim.
    pub(crate) fn aim_error(&self) -> f64 {
        self.powers().fold(0.0, |most, (power, _)| power.monster_aim_error.max(most))
    }
}
