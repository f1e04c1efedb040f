//! What pickups lend the player for a time.

use world::rules::{AttackId, Power, PowerId};

use crate::Sim;

impl Sim {
    /// Those that the player has, each with its age in ticks.
    pub fn powers(&self) -> impl Iterator<Item = (&Power, u64)> {
        let held = self
            .state
            .player
            .powers
            .iter()
            .map(|&(id, since)| (&self.rules[id], self.state.ticks.saturating_sub(since)));
        held.filter(|(power, age)| power.lasts.is_none_or(|lasts| *age < u64::from(lasts)))
    }

    /// One that they have begins again.
    pub(crate) fn lend(&mut self, power: PowerId) {
        self.state.player.powers.retain(|&(held, _)| held != power);
        self.state.player.powers.push((power, self.state.ticks));
    }

    /// What the damage of the player's attack is multiplied by.
    pub(crate) fn boost(&self, attack: AttackId) -> u32 {
        let boosts = self.powers().filter_map(|(power, _)| power.boosts);
        boosts.filter(|&(boosted, _)| boosted == attack).map(|(_, times)| times).max().unwrap_or(1)
    }

    /// The most degrees by which a monster aims wide of the player.
    pub(crate) fn concealment(&self) -> f64 {
        self.powers().fold(0.0, |most, (power, _)| power.hides.max(most))
    }
}
