//! A hash of the game's state, for telling whether two games are the same.

use crate::Sim;
use crate::actor::Presence;
use crate::floors::Flooring;
use crate::movers::Phase;

impl Sim {
    /// Demos store this hash, so it lists its fields by hand: one that a later release adds
    /// must not change it. It is FNV-1a, which no platform does differently.
    pub fn hash(&self) -> u64 {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut add = |numbers: &[f64]| {
            // Adding zero gives both zeros one spelling.
            for byte in numbers.iter().flat_map(|number| (number + 0.0).to_le_bytes()) {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        };
        let (state, player) = (&self.state, &self.state.player);
        let or_none = |number: Option<u32>| number.map_or(-1.0, f64::from);
        add(&[state.ticks as f64, (state.random.0 >> 11) as f64, player.pitch, player.step_lag]);
        add(&[player.inventory.armour.into(), or_none(player.hand.weapon.map(|weapon| weapon.0))]);
        add(&[state.tally.kills[0], state.tally.treasures[0], state.tally.secrets[0]].map(f64::from));
        player.inventory.ammo.iter().for_each(|&held| add(&[held.into()]));
        for flags in [&player.inventory.weapons, &player.inventory.keys, &state.spent, &state.heard] {
            flags.iter().for_each(|&flag| add(&[flag.into()]));
        }
        for actor in self.actors.all().iter().filter(|actor| actor.presence != Presence::Gone) {
            add(&actor.place(0.0));
            add(&actor.velocity);
            add(&[
                actor.serial.into(),
                actor.angle.turns(),
                actor.health.into(),
                or_none(actor.cursor.left.map(u32::from)),
            ]);
        }
        self.map.sectors.iter().for_each(|sector| add(&[sector.floor, sector.ceiling, sector.light.into()]));
        for mover in state.movers.iter().filter(|mover| mover.phase != Phase::Done) {
            add(&[mover.sector.0.into(), mover.goal]);
        }
        player.powers.iter().for_each(|&(power, since)| add(&[power.0.into(), since as f64]));
        for (sector, Flooring { effect, .. }) in &state.floorings {
            add(&[sector.0.into(), or_none(effect.map(|effect| effect.0))]);
        }
        hash
    }
}
