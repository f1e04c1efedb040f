//! The player's weapon: choosing, raising and firing it.

use world::Rules;
use world::rules::{AttackId, StateStep, StepId, WeaponId, WeaponRule};

use crate::actor::PLAYER;
use crate::state_actions::Machine;
use crate::state_cursor::StateCursor;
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
    /// The weapon's second animation, which a `flash` action starts.
    pub(crate) flash_cursor: StateCursor,
    /// `ticks_lowered` at the start of the tick, for interpolation.
    pub(crate) previous_ticks_lowered: u8,
    /// The present shot was started by a `refire` action.
    pub(crate) is_refiring: bool,
    /// The fire button has not been released since a `ready` action last fired.
    pub(crate) is_trigger_held: bool,
}

impl WeaponState {
    pub(crate) fn holding(weapon: Option<WeaponId>, rules: &Rules) -> Self {
        let first_step = |rule: &WeaponRule| rule.swap_states.map_or(rule.ready, |states| states.raise);
        let cursor = StateCursor::at(weapon.map(|weapon| first_step(&rules[weapon])));
        Self {
            weapon,
            wanted_weapon: weapon,
            ticks_lowered: 0,
            is_firing: false,
            cursor,
            flash_cursor: StateCursor::at(None),
            previous_ticks_lowered: 0,
            is_refiring: false,
            is_trigger_held: false,
        }
    }

    /// The step of the weapon's second animation, if that is running.
    pub fn flash_step(&self) -> Option<StepId> {
        self.flash_cursor.step
    }

    /// Like `ticks_left_in_step`, for the second animation.
    pub fn ticks_left_in_flash_step(&self) -> Option<u16> {
        self.flash_cursor.ticks_left_in_step()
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
        hand.previous_ticks_lowered = hand.ticks_lowered;
        if self.is_weapon_self_driven() {
            self.run_weapon_steps(Machine::Weapon);
        } else if self.is_lowering_weapon() {
            self.lower_weapon();
        } else {
            let hand = &mut self.state.player.weapon_state;
            hand.ticks_lowered = hand.ticks_lowered.saturating_sub(1);
            self.run_weapon_steps(Machine::Weapon);
        }
        self.run_weapon_steps(Machine::Flash);
    }

    /// Whether the held weapon's own steps say when it fires, and lower and raise it.
    pub(crate) fn is_weapon_self_driven(&self) -> bool {
        self.state.player.weapon_state.weapon.is_some_and(|weapon| self.rules[weapon].swap_states.is_some())
    }

    fn is_lowering_weapon(&self) -> bool {
        let hand = &self.state.player.weapon_state;
        !self.actors[PLAYER].is_alive() || (hand.wanted_weapon != hand.weapon && !hand.is_firing)
    }

    /// How far the weapon is drawn lowered at `fraction` of a tick: from 0 (raised) to 1 (off the screen).
    pub fn weapon_lowered(&self, fraction: f64) -> f64 {
        let hand = &self.state.player.weapon_state;
        let now = f64::from(hand.ticks_lowered);
        let ticks = if self.is_weapon_self_driven() {
            now + (f64::from(hand.previous_ticks_lowered) - now) * (1.0 - fraction)
        } else if self.is_lowering_weapon() {
            now + fraction
        } else {
            now - fraction
        };
        (ticks / f64::from(self.rules.player.swap_ticks)).clamp(0.0, 1.0)
    }

    /// Lowers the weapon by one tick's distance. Once it is off the screen, the player takes the wanted weapon.
    pub(crate) fn lower_weapon(&mut self) {
        let hand = &mut self.state.player.weapon_state;
        let out_of_sight = self.rules.player.swap_ticks;
        hand.ticks_lowered = (hand.ticks_lowered + 1).min(out_of_sight);
        if hand.ticks_lowered < out_of_sight || !self.actors[PLAYER].is_alive() {
            return;
        }
        *hand = WeaponState {
            ticks_lowered: out_of_sight,
            previous_ticks_lowered: out_of_sight,
            is_trigger_held: self.state.player.was_firing,
            ..WeaponState::holding(hand.wanted_weapon, &self.rules)
        };
        let sound = hand.weapon.and_then(|weapon| self.rules[weapon].raise_sound);
        self.play_sound(sound, None);
    }

    /// Whether the player holds the fire button, and has not chosen another weapon.
    pub(crate) fn keeps_firing(&self) -> bool {
        let hand = &self.state.player.weapon_state;
        self.state.player.was_firing && hand.wanted_weapon == hand.weapon && self.actors[PLAYER].is_alive()
    }

    fn run_weapon_steps(&mut self, machine: Machine) {
        let mut steps_taken = 0;
        while self.may_take_step(steps_taken) {
            steps_taken += 1;
            let hand = self.state.player.weapon_state;
            let Some(weapon) = hand.weapon else { return };
            let fires_by_itself = machine == Machine::Weapon && !self.is_weapon_self_driven();
            if fires_by_itself && !hand.is_firing && hand.ticks_lowered == 0 && self.keeps_firing() {
                self.pull_trigger(weapon);
            }
            let is_firing = self.keeps_firing() && self.state.player.inventory.can_fire(weapon, &self.rules);
            let hand = &mut self.state.player.weapon_state;
            let cursor = if machine == Machine::Flash { &mut hand.flash_cursor } else { &mut hand.cursor };
            match cursor.advance(&self.rules, &mut self.state.random, is_firing) {
                Some(step) => self.perform_weapon_step(machine, weapon, self.rules[step]),
                None if cursor.step.is_none() && machine == Machine::Weapon => {
                    hand.is_firing = false;
                    hand.cursor = StateCursor::at(Some(self.rules[weapon].ready));
                }
                None => return,
            }
        }
    }

    /// Starts firing, or switches to another weapon if this one has too little ammunition.
    pub(crate) fn pull_trigger(&mut self, weapon: WeaponId) {
        let player = &mut self.state.player;
        if player.inventory.can_fire(weapon, &self.rules) {
            player.weapon_state.is_firing = true;
            player.weapon_state.cursor = StateCursor::at(Some(self.rules[weapon].fire));
            if let Some(attacking) = self.rules[self.actors[PLAYER].kind].missile {
                self.enter_state(PLAYER, attacking);
            }
        } else {
            self.switch_from_empty_weapon(weapon);
        }
    }

    pub(crate) fn switch_from_empty_weapon(&mut self, empty: WeaponId) {
        if let Some(other) = self.fallback_weapon(empty) {
            self.state.player.weapon_state.wanted_weapon = Some(other);
            self.play_sound(self.rules.player.empty_sound, None);
            self.start_lowering_weapon();
        }
    }

    /// Starts the `lower` state of a weapon that has one.
    pub(crate) fn start_lowering_weapon(&mut self) {
        let hand = &mut self.state.player.weapon_state;
        if let Some(states) = hand.weapon.and_then(|weapon| self.rules[weapon].swap_states) {
            hand.is_firing = false;
            hand.cursor = StateCursor::at(Some(states.lower));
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

    fn perform_weapon_step(&mut self, machine: Machine, weapon: WeaponId, step: StateStep) {
        if !self.run_actions(machine, step.actions) {
            return;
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
                self.make_noise(PLAYER, rule.noise_range);
            }
            self.attack_with_weapon(attack);
        }
        self.play_sound(step.sound, None);
        self.spawn_centred(step.spawn, self.centre_of(PLAYER), self.actors[PLAYER].angle);
    }

    /// Makes an attack where the player is aiming.
    pub(crate) fn attack_with_weapon(&mut self, attack: AttackId) {
        if !self.spend_work(1) {
            return;
        }
        let slope = if self.has_aim_assist { self.assisted_slope() } else { self.state.player.pitch };
        if let Some(weapon) = self.state.player.weapon_state.weapon {
            self.events.push(SimEvent::Shot(weapon, self.report_aim(PLAYER, slope)));
        }
        self.attack(PLAYER, attack, slope);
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
