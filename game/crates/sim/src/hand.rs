//! The weapon in the player's hand: choosing, raising and firing it.

use world::Rules;
use world::rules::{Step, StepId, WeaponId};

use crate::actors::PLAYER;
use crate::steps::{Cursor, MOST_STEPS};
use crate::{Command, Event, Sim, WeaponChoice};

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub weapon: Option<WeaponId>,
    /// It is taken up once the one in hand is out of sight.
    pub wanted: Option<WeaponId>,
    /// From 0 to the player's `swap_ticks`, which is out of sight.
    pub lowered: u8,
    pub is_firing: bool,
    pub(crate) cursor: Cursor,
}

impl Hand {
    pub(crate) fn holding(weapon: Option<WeaponId>, rules: &Rules) -> Self {
        let cursor = Cursor::at(weapon.map(|weapon| rules[weapon].ready));
        Self { weapon, wanted: weapon, lowered: 0, is_firing: false, cursor }
    }

    pub fn step(&self) -> Option<StepId> {
        self.cursor.step
    }
}

impl Sim {
    pub(crate) fn run_hand(&mut self, command: &Command) {
        if let Some(chosen) = command.weapon.and_then(|choice| self.chosen(choice)) {
            self.state.player.hand.wanted = Some(chosen);
        }
        let (hand, is_alive) = (&mut self.state.player.hand, self.actors[PLAYER].is_alive());
        if !is_alive || (hand.wanted != hand.weapon && !hand.is_firing) {
            let out_of_sight = self.rules.player.swap_ticks;
            hand.lowered = (hand.lowered + 1).min(out_of_sight);
            if hand.lowered == out_of_sight && is_alive {
                *hand = Hand { lowered: out_of_sight, ..Hand::holding(hand.wanted, &self.rules) };
                let sound = hand.weapon.and_then(|weapon| self.rules[weapon].raise_sound);
                self.play_sound(sound, None);
            }
            return;
        }
        hand.lowered = hand.lowered.saturating_sub(1);
        let Some(weapon) = hand.weapon else { return };
        for _ in 0..MOST_STEPS {
            let hand = self.state.player.hand;
            if !hand.is_firing && hand.lowered == 0 && hand.wanted == hand.weapon && command.fire {
                self.pull_trigger(weapon);
            }
            let is_loaded = self.state.player.inventory.can_fire(weapon, &self.rules);
            let hand = &mut self.state.player.hand;
            let is_firing = command.fire && is_loaded && hand.wanted == hand.weapon;
            match hand.cursor.advance(&self.rules, &mut self.state.random, is_firing) {
                Some(step) => self.perform_with(weapon, step, command),
                None if hand.cursor.step.is_none() => {
                    (hand.is_firing, hand.cursor) = (false, Cursor::at(Some(self.rules[weapon].ready)));
                }
                None => return,
            }
        }
    }

    /// An empty weapon gives way to the loaded one of the highest rank: that in the nearest lower slot, or else any.
    fn pull_trigger(&mut self, weapon: WeaponId) {
        let player = &mut self.state.player;
        if player.inventory.can_fire(weapon, &self.rules) {
            (player.hand.is_firing, player.hand.cursor) = (true, Cursor::at(Some(self.rules[weapon].fire)));
        } else if let Some(other) = self.stand_in(weapon) {
            self.state.player.hand.wanted = Some(other);
            self.play_sound(self.rules.player.empty_sound, None);
        }
    }

    fn stand_in(&self, empty: WeaponId) -> Option<WeaponId> {
        let (rules, place) = (&self.rules, |weapon: WeaponId| (self.rules[weapon].slot, weapon));
        let loaded = self.state.player.inventory.loaded(rules);
        loaded.max_by_key(|&weapon| (rules[weapon].rank, place(weapon) < place(empty), place(weapon)))
    }

    fn perform_with(&mut self, weapon: WeaponId, step: Step, command: &Command) {
        if let Some(attack) = step.attack {
            let (rule, inventory) = (&self.rules[weapon], &mut self.state.player.inventory);
            if !inventory.can_fire(weapon, &self.rules) {
                return;
            }
            rule.ammo.into_iter().for_each(|ammo| inventory.ammo[ammo.0 as usize] -= rule.uses);
            if rule.noise > 0.0 {
                self.make_noise(rule.noise);
            }
            self.events.push(Event::Shot(weapon, self.middle(PLAYER)));
            let slope = if command.aim_assist { self.assisted_slope() } else { self.state.player.pitch };
            self.attack(PLAYER, attack, slope);
        }
        self.play_sound(step.sound, None);
        self.spawn_centred(step.spawn, self.middle(PLAYER), self.actors[PLAYER].angle);
    }

    /// Weapons go round in order of slot, and of name within one.
    fn chosen(&self, choice: WeaponChoice) -> Option<WeaponId> {
        let (player, rules) = (&self.state.player, &self.rules);
        let rank = |weapon: WeaponId| (rules[weapon].slot, weapon);
        let is_offered = |&weapon: &WeaponId| match choice {
            WeaponChoice::Slot(slot) => player.inventory.weapons[weapon.0 as usize] && rules[weapon].slot == slot,
            _ => player.inventory.can_fire(weapon, rules),
        };
        let (offered, now) =
            ((0..rules.weapons.len() as u32).map(WeaponId).filter(is_offered), player.hand.wanted.map(rank));
        match choice {
            WeaponChoice::Previous => offered.max_by_key(|&weapon| (Some(rank(weapon)) < now, rank(weapon))),
            _ => offered.min_by_key(|&weapon| (Some(rank(weapon)) <= now, rank(weapon))),
        }
    }
}
