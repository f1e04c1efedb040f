//! The player's weapon: choosing, raising and firing it.

use world::Rules;
use world::rules::{StateAction, StateStep, StepId, WeaponId};

use crate::actor::PLAYER;
use crate::state_cursor::StateCursor;
use crate::states::MAX_STEPS_PER_TICK;
use crate::{Command, Sim, SimEvent, WeaponChoice};

#[derive(Clone, Copy, Debug)]
pub struct WeaponState {
    pub weapon: Option<WeaponId>,
    /// The weapon that the player has chosen. It is raised once the current weapon is fully lowered.
    pub wanted_weapon: Option<WeaponId>,
    /// How far the weapon is lowered: from 0 (raised) to the player's `swap_ticks` (off the screen).
    pub ticks_lowered: u8,
    pub is_firing: bool,
    pub(crate) cursor: StateCursor,
}

impl WeaponState {
    pub(crate) fn holding(weapon: Option<WeaponId>, rules: &Rules) -> Self {
        let cursor = StateCursor::at(weapon.map(|weapon| rules[weapon].ready));
        Self { weapon, wanted_weapon: weapon, ticks_lowered: 0, is_firing: false, cursor }
    }

    pub fn step(&self) -> Option<StepId> {
        self.cursor.step
    }

    /// The ticks until the step ends. `None` if the step has not begun, or lasts for ever.
    pub fn ticks_left_in_step(&self) -> Option<u16> {
        self.cursor.ticks_left_in_step()
    }
}

impl Sim {
    pub(crate) fn run_weapon(&mut self, command: &Command) {
        if let Some(chosen) = command.weapon.and_then(|choice| self.resolve_weapon_choice(choice)) {
            self.state.player.weapon_state.wanted_weapon = Some(chosen);
        }
        let hand = &mut self.state.player.weapon_state;
        let is_alive = self.actors[PLAYER].is_alive();
        if !is_alive || (hand.wanted_weapon != hand.weapon && !hand.is_firing) {
            let out_of_sight = self.rules.player.swap_ticks;
            hand.ticks_lowered = (hand.ticks_lowered + 1).min(out_of_sight);
            if hand.ticks_lowered == out_of_sight && is_alive {
                *hand = WeaponState {
                    ticks_lowered: out_of_sight,
                    ..WeaponState::holding(hand.wanted_weapon, &self.rules)
                };
                let sound = hand.weapon.and_then(|weapon| self.rules[weapon].raise_sound);
                self.play_sound(sound, None);
            }
            return;
        }
        hand.ticks_lowered = hand.ticks_lowered.saturating_sub(1);
        let Some(weapon) = hand.weapon else { return };
        for _ in 0..MAX_STEPS_PER_TICK {
            let hand = self.state.player.weapon_state;
            if !hand.is_firing && hand.ticks_lowered == 0 && hand.wanted_weapon == hand.weapon && command.fire {
                self.pull_trigger(weapon);
            }
            let is_loaded = self.state.player.inventory.can_fire(weapon, &self.rules);
            let hand = &mut self.state.player.weapon_state;
            let is_firing = command.fire && is_loaded && hand.wanted_weapon == hand.weapon;
            match hand.cursor.advance(&self.rules, &mut self.state.random, is_firing) {
                Some(step) => self.perform_weapon_step(weapon, step, command),
                None if hand.cursor.step.is_none() => {
                    hand.is_firing = false;
                    hand.cursor = StateCursor::at(Some(self.rules[weapon].ready));
                }
                None => return,
            }
        }
    }

    /// Starts firing, or switches to another weapon if this one has too little ammunition.
    fn pull_trigger(&mut self, weapon: WeaponId) {
        let player = &mut self.state.player;
        if player.inventory.can_fire(weapon, &self.rules) {
            player.weapon_state.is_firing = true;
            player.weapon_state.cursor = StateCursor::at(Some(self.rules[weapon].fire));
        } else if let Some(other) = self.fallback_weapon(weapon) {
            self.state.player.weapon_state.wanted_weapon = Some(other);
            self.play_sound(self.rules.player.empty_sound, None);
        }
    }

    /// The loaded weapon of the highest rank. Among equal ranks, the nearest one before `empty` in slot order is
    /// preferred.
    fn fallback_weapon(&self, empty: WeaponId) -> Option<WeaponId> {
        let rules = &self.rules;
        let order = |weapon: WeaponId| (rules[weapon].slot, weapon);
        let loaded = self.state.player.inventory.loaded_weapons(rules);
        loaded.max_by_key(|&weapon| (rules[weapon].priority, order(weapon) < order(empty), order(weapon)))
    }

    fn perform_weapon_step(&mut self, weapon: WeaponId, step: StateStep, command: &Command) {
        if let Some(StateAction::Behaviour(id)) = step.action {
            self.run_state_behaviour(PLAYER, id);
        }
        if let Some(attack) = step.attack {
            let rule = &self.rules[weapon];
            let inventory = &mut self.state.player.inventory;
            if !inventory.can_fire(weapon, &self.rules) {
                return;
            }
            if let Some(ammo) = rule.ammo {
                inventory.ammo[ammo.0 as usize] -= rule.ammo_per_shot;
            }
            if rule.noise_range > 0.0 {
                self.make_noise(rule.noise_range);
            }
            let slope = if command.aim_assist { self.assisted_slope() } else { self.state.player.pitch };
            self.events.push(SimEvent::Shot(weapon, self.report_aim(PLAYER, slope)));
            self.attack(PLAYER, attack, slope);
        }
        self.play_sound(step.sound, None);
        self.spawn_centred(step.spawn, self.centre_of(PLAYER), self.actors[PLAYER].angle);
    }

    /// The weapon that a choice selects. Weapons cycle in order of slot, and in order of name within a slot.
    fn resolve_weapon_choice(&self, choice: WeaponChoice) -> Option<WeaponId> {
        let player = &self.state.player;
        let rules = &self.rules;
        let order = |weapon: WeaponId| (rules[weapon].slot, weapon);
        let is_offered = |&weapon: &WeaponId| match choice {
            WeaponChoice::Slot(slot) => player.inventory.weapons[weapon.0 as usize] && rules[weapon].slot == slot,
            _ => player.inventory.can_fire(weapon, rules),
        };
        let offered = (0..rules.weapons.len() as u32).map(WeaponId).filter(is_offered);
        let now = player.weapon_state.wanted_weapon.map(order);
        match choice {
            WeaponChoice::Previous => offered.max_by_key(|&weapon| (Some(order(weapon)) < now, order(weapon))),
            _ => offered.min_by_key(|&weapon| (Some(order(weapon)) <= now, order(weapon))),
        }
    }
}
