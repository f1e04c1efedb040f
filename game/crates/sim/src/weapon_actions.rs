//! The state actions that only a weapon's steps can have.

use world::rules::{WeaponAction, WeaponId};

use crate::Sim;
use crate::actor::PLAYER;
use crate::state_cursor::StateCursor;

impl Sim {
    pub(crate) fn perform_weapon_action(&mut self, action: WeaponAction) {
        let hand = &mut self.state.player.weapon_state;
        let Some(weapon) = hand.weapon else { return };
        match action {
            WeaponAction::Ready => self.make_weapon_ready(weapon),
            WeaponAction::Refire => {
                let keeps_firing = self.keeps_firing();
                self.state.player.weapon_state.is_refiring = keeps_firing;
                if keeps_firing { self.pull_trigger(weapon) } else { self.check_ammo(weapon) }
            }
            WeaponAction::CheckAmmo => self.check_ammo(weapon),
            WeaponAction::Lower => self.lower_weapon(),
            WeaponAction::Raise => {
                hand.ticks_lowered = hand.ticks_lowered.saturating_sub(1);
                if hand.ticks_lowered == 0 {
                    hand.cursor = StateCursor::at(Some(self.rules[weapon].ready));
                }
            }
            WeaponAction::UseAmmo(amount) => self.use_ammo(weapon, amount),
            WeaponAction::Flash(step) => hand.flash_cursor = StateCursor::at(Some(step)),
        }
    }

    fn make_weapon_ready(&mut self, weapon: WeaponId) {
        let player = &mut self.state.player;
        let hand = &mut player.weapon_state;
        hand.is_firing = false;
        hand.ticks_lowered = 0;
        if hand.wanted_weapon != hand.weapon || !self.actors[PLAYER].is_alive() {
            return self.start_lowering_weapon();
        }
        let was_held = std::mem::replace(&mut hand.is_trigger_held, player.was_firing);
        if player.was_firing && !(was_held && self.rules[weapon].needs_press) {
            self.pull_trigger(weapon);
        }
    }

    fn check_ammo(&mut self, weapon: WeaponId) {
        if !self.state.player.inventory.can_fire(weapon, &self.rules) {
            self.switch_from_empty_weapon(weapon);
        }
    }

    fn use_ammo(&mut self, weapon: WeaponId, amount: Option<i32>) {
        let rule = &self.rules[weapon];
        let Some(ammo) = rule.ammo else { return };
        let inventory = &mut self.state.player.inventory;
        let most = inventory.max_ammo(ammo, &self.rules);
        let held = &mut inventory.ammo[ammo.0 as usize];
        *held = held.saturating_add_signed(-amount.unwrap_or(rule.ammo_per_shot as i32)).min(most.max(*held));
    }
}
