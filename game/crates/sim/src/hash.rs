//! A hash of the game's state, for telling whether two games are the same.

use crate::Sim;
use crate::actor::Presence;
use crate::floor_style::FloorStyle;
use crate::movers::MoverPhase;

impl Sim {
    /// Demos store this hash, so the function lists the hashed fields by hand: a field that a later release adds must
    /// not change the result. The algorithm is FNV-1a, which is the same on every platform.
    pub fn hash(&self) -> u64 {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut add = |numbers: &[f64]| {
            // Adding zero turns -0.0 into 0.0, so that both hash alike.
            for byte in numbers.iter().flat_map(|number| (number + 0.0).to_le_bytes()) {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        };
        let state = &self.state;
        let player = &self.state.player;
        let or_none = |number: Option<u32>| number.map_or(-1.0, f64::from);
        add(&[state.ticks as f64, (state.random.0 >> 11) as f64, player.pitch, player.step_lag]);
        add(&[player.inventory.armour.into(), or_none(player.weapon_state.weapon.map(|weapon| weapon.0))]);
        add(&[state.tally.kills.count, state.tally.treasures.count, state.tally.secrets.count].map(f64::from));
        for &held in &player.inventory.ammo {
            add(&[held.into()]);
        }
        for flags in
            [&player.inventory.weapons, &player.inventory.keys, &state.triggers_spent, &state.sectors_with_noise]
        {
            for &flag in flags {
                add(&[flag.into()]);
            }
        }
        for actor in self.actors.all().iter().filter(|actor| actor.presence != Presence::Gone) {
            add(&actor.position(0.0));
            add(&actor.velocity);
            add(&[
                actor.serial.into(),
                actor.angle.turns(),
                actor.health.into(),
                or_none(actor.cursor.ticks_left.map(u32::from)),
            ]);
            let changed = self.changed_flags(actor).0;
            if changed != 0 {
                add(&[(changed as u32).into(), ((changed >> 32) as u32).into()]);
            }
        }
        for sector in &self.map.sectors {
            add(&[sector.floor, sector.ceiling, sector.light.into()]);
        }
        for mover in state.movers.iter().filter(|mover| mover.phase != MoverPhase::Done) {
            add(&[mover.sector.0.into(), mover.goal]);
        }
        for held in &player.powers {
            add(&[held.power.0.into(), held.taken_at as f64]);
        }
        for (sector, FloorStyle { effect, .. }) in &state.changed_floors {
            add(&[sector.0.into(), or_none(effect.map(|effect| effect.0))]);
        }
        self.hash_gameplay(&mut add);
        hash
    }
}
