//! Changes that cheats make between two ticks. No command leads to them, so a demo cannot record them.

use world::rules::{AmmoId, PowerId, ThingId, WeaponId};

use crate::Sim;
use crate::actor::PLAYER;

impl Sim {
    /// Raises the player's health to its starting value.
    pub fn heal_player(&mut self) {
        let player = &mut self.actors[PLAYER];
        player.health = player.health.max(self.rules[ThingId::PLAYER].health);
    }

    pub fn give_weapon(&mut self, weapon: WeaponId) {
        self.state.player.inventory.weapons[weapon.0 as usize] = true;
    }

    pub fn fill_ammo(&mut self) {
        let inventory = &mut self.state.player.inventory;
        for index in 0..inventory.ammo.len() {
            inventory.ammo[index] = inventory.max_ammo(AmmoId(index as u32), &self.rules);
        }
    }

    pub fn give_every_key(&mut self) {
        self.state.player.inventory.keys.fill(true);
    }

    /// Gives the player what a pickup holds. Any other thing gives nothing.
    pub fn give_pickup(&mut self, thing: ThingId) {
        if let Some(gift) = self.rules[thing].pickup.clone() {
            self.receive_gift(&gift);
        }
    }

    pub fn has_power(&self, power: PowerId) -> bool {
        self.powers().any(|(rule, _)| std::ptr::eq(rule, &self.rules[power]))
    }

    pub fn set_power(&mut self, power: PowerId, is_on: bool) {
        if is_on {
            self.give_power(power);
        } else {
            self.state.player.powers.retain(|held| held.power != power);
        }
    }
}
