//! The player's inventory: picking things up, and carrying them to the next map.

use std::collections::{BTreeMap, BTreeSet};

use world::rules::{ActorFlags, AmmoId, KeyId, Lock, Physics, Pickup, Refill, WeaponId};
use world::{Bounds, Point, Rules};

use crate::actor::{ActorSlot, PLAYER};
use crate::actor_grid::{Layer, Search};
use crate::{ActorRef, Carry, Sim, SimEvent, WeaponState};

/// The player can pick up things that lie up to this far below their feet.
const PICKUP_REACH_BELOW: f64 = 32.0;
const DOOM_PICKUP_REACH_BELOW: f64 = 8.0;

/// The player's possessions. Each list has the same indices as the list of the same name in the rules.
#[derive(Clone, Debug)]
pub struct Inventory {
    pub armour: i32,
    /// The fraction of each hit's damage that the armour absorbs.
    pub absorbs: f64,
    pub ammo: Vec<u32>,
    pub weapons: Vec<bool>,
    pub keys: Vec<bool>,
    pub(crate) has_pack: bool,
}

impl Inventory {
    pub(crate) const MAX_HEALTH: i32 = 1_000_000;

    pub(crate) fn new(rules: &Rules) -> Self {
        let mut weapons = vec![false; rules.weapons.len()];
        for weapon in &rules.player.weapons {
            weapons[weapon.0 as usize] = true;
        }
        let ammo = vec![0; rules.ammo.len()];
        let keys = vec![false; rules.keys.len()];
        let mut inventory = Self { armour: 0, absorbs: 0.0, ammo, weapons, keys, has_pack: false };
        for &(ammo, amount) in &rules.player.ammo {
            inventory.add_ammo(ammo, amount, rules);
        }
        inventory
    }

    /// Adds ammunition, up to the limit. Returns whether there was room for any.
    fn add_ammo(&mut self, ammo: AmmoId, amount: u32, rules: &Rules) -> bool {
        let most = self.max_ammo(ammo, rules);
        let held = &mut self.ammo[ammo.0 as usize];
        let old = *held;
        *held = old.saturating_add(amount).min(most);
        *held != old
    }

    pub fn max_ammo(&self, ammo: AmmoId, rules: &Rules) -> u32 {
        rules[ammo].limit(self.has_pack)
    }

    pub fn unlocks(&self, lock: KeyId, rules: &Rules) -> bool {
        let mut held = rules.keys.iter().zip(&self.keys).filter(|(_, has)| **has);
        self.keys[lock.0 as usize] || held.any(|(key, _)| key.also_opens == Some(lock))
    }

    pub fn opens(&self, lock: &Lock, rules: &Rules) -> bool {
        lock.opens(|key| self.keys[key.0 as usize], |key| self.unlocks(key, rules))
    }

    pub(crate) fn can_fire(&self, weapon: WeaponId, rules: &Rules) -> bool {
        let rule = &rules[weapon];
        self.weapons[weapon.0 as usize] && rule.ammo.is_none_or(|ammo| self.ammo[ammo.0 as usize] >= rule.ammo_per_shot)
    }

    /// The best weapon that can take over, uses `ammo`, and can fire now but could not with the amount `had`.
    fn newly_loaded_weapon(&self, ammo: AmmoId, had: u32, rules: &Rules) -> Option<WeaponId> {
        let was_empty = |&weapon: &WeaponId| rules[weapon].ammo == Some(ammo) && had < rules[weapon].ammo_per_shot;
        let weapons = self.loaded_weapons(rules).filter(was_empty).filter(|&weapon| rules[weapon].takes_over);
        weapons.max_by_key(|&weapon| rules[weapon].priority)
    }

    /// The weapons that the player has, with enough ammunition to fire.
    pub fn loaded_weapons(&self, rules: &Rules) -> impl Iterator<Item = WeaponId> {
        (0..rules.weapons.len() as u32).map(WeaponId).filter(move |&weapon| self.can_fire(weapon, rules))
    }
}

/// Adds `amount` to `value`, up to `limit`, and never lowers it. Returns whether the value rose.
fn top_up(value: &mut i32, Refill { amount, limit }: Refill) -> bool {
    let old = *value;
    *value = (old + amount).min(limit).max(old);
    *value != old
}

impl Sim {
    /// Gives the player the pickups that `collector` can reach from `at`. The collector is the player or a voodoo doll.
    pub(crate) fn pick_up_at(&mut self, collector: ActorSlot, at: Point) {
        let is_doom = self.rules.physics == Physics::Doom;
        if (is_doom || collector != PLAYER) && !self.actors[PLAYER].is_alive() {
            return;
        }
        let rules = std::sync::Arc::clone(&self.rules);
        let feet = self.actors[collector].body.feet;
        let own = &rules[self.actors[collector].kind];
        let reach_below = if is_doom { DOOM_PICKUP_REACH_BELOW } else { PICKUP_REACH_BELOW };
        let mut nearby = std::mem::take(&mut self.nearby);
        let search = Search::new(&Layer::ALL, Bounds::around(at), own.radius + rules.player.pickup_margin);
        self.actors.list_near(search, |item| self.actors[item].flags.has(ActorFlags::COLLECTABLE), &mut nearby);
        for item in nearby.drain(..) {
            let thing = &self.actors[item];
            let rule = &rules[self.actors[item].kind];
            let gives_as = thing.cursor.step.and_then(|step| rules[step].pickup).unwrap_or(thing.kind);
            let Some(gift) = &rules[gives_as].pickup else { continue };
            let is_treasure = rule.pickup.as_ref().is_some_and(|own| own.is_treasure);
            let is_level = (-reach_below..=own.effective_height()).contains(&(thing.body.feet - feet));
            let is_near = self.body_distance(thing.body.at, at) < own.radius + rule.radius + rules.player.pickup_margin;
            let is_in_reach = is_level && is_near && (is_doom || self.sees(collector, item));
            if is_in_reach
                && self.run_pickup_hooks(item, collector)
                && (self.receive_gift(gift) || gift.is_always_taken)
            {
                self.state.tally.treasures.count += u32::from(is_treasure);
                let taken = ActorRef { kind: gives_as, ..self.actor_ref(item) };
                self.events.push(SimEvent::Pickup(taken, self.actors[item].position(8.0)));
                self.play_sound(gift.sound, None);
                self.activate_thing_trigger(item);
                self.actors.remove(item);
            }
        }
        self.nearby = nearby;
    }

    /// Gives the player a pickup's contents. Returns whether any of them was useful.
    pub(crate) fn receive_gift(&mut self, gift: &Pickup) -> bool {
        let player = &mut self.state.player;
        let share = self.rules[self.state.skill].ammo_multiplier;
        let inventory = &mut player.inventory;
        let mut is_of_use = top_up(&mut self.actors[PLAYER].health, gift.health);
        if gift.is_backpack && !inventory.has_pack {
            inventory.has_pack = true;
            is_of_use = true;
        }
        let had_armour = inventory.armour > 0 && !gift.replaces_absorption;
        if top_up(&mut inventory.armour, gift.armour) {
            inventory.absorbs = if had_armour { inventory.absorbs.max(gift.absorption) } else { gift.absorption };
            is_of_use = true;
        }
        for &(ammo, amount) in &gift.ammo {
            let had = inventory.ammo[ammo.0 as usize];
            is_of_use |= inventory.add_ammo(ammo, (f64::from(amount) * share).ceil() as u32, &self.rules);
            if player.weapon_state.weapon.is_some_and(|held| self.rules[held].gives_way) {
                let loaded = inventory.newly_loaded_weapon(ammo, had, &self.rules);
                player.weapon_state.wanted_weapon = loaded.or(player.weapon_state.wanted_weapon);
            }
        }
        if let Some(weapon) = gift.weapon.filter(|weapon| !inventory.weapons[weapon.0 as usize]) {
            inventory.weapons[weapon.0 as usize] = true;
            player.weapon_state.wanted_weapon = Some(weapon);
            is_of_use = true;
        }
        if let Some(key) = gift.key {
            inventory.keys[key.0 as usize] = true;
        }
        if let Some(power) = gift.power {
            self.give_power(power);
        }
        is_of_use || gift.key.is_some() || gift.power.is_some()
    }

    /// What the player takes into the next map. Keys stay behind, and a dead player gets the starting inventory.
    pub fn carry_to_next_map(&self) -> Carry {
        if !self.state.finished_dead {
            return Carry { keys: Vec::new(), ..self.carry() };
        }
        Carry {
            health: self.rules[self.actors[PLAYER].kind].health,
            armour: 0,
            absorbs: 0.0,
            ammo: BTreeMap::new(),
            has_pack: false,
            weapons: Vec::new(),
            in_hand: None,
            keys: Vec::new(),
        }
    }

    pub fn carry(&self) -> Carry {
        let Inventory { armour, absorbs, ammo, weapons, keys, has_pack } = &self.state.player.inventory;
        let rules = &self.rules;
        Carry {
            health: self.actors[PLAYER].health,
            has_pack: *has_pack,
            armour: *armour,
            absorbs: *absorbs,
            ammo: rules.ammo.iter().zip(ammo).map(|(rule, &held)| (rule.name.clone(), held)).collect(),
            weapons: rules
                .weapons
                .iter()
                .zip(weapons)
                .filter(|(_, has)| **has)
                .map(|(rule, _)| rule.name.clone())
                .collect(),
            in_hand: self.state.player.weapon_state.wanted_weapon.map(|weapon| rules[weapon].name.clone()),
            keys: rules.keys.iter().zip(keys).filter(|(_, has)| **has).map(|(rule, _)| rule.name.clone()).collect(),
        }
    }

    /// Gives the player what they carried from the previous map. Items that the rules no longer have are dropped. The
    /// player also keeps the rules' starting weapons.
    pub(crate) fn apply_carry(&mut self, carry: &Carry) {
        let player = &mut self.state.player;
        let rules = &self.rules;
        let inventory = &mut player.inventory;
        self.actors[PLAYER].health = carry.health.clamp(1, Inventory::MAX_HEALTH);
        inventory.armour = carry.armour.clamp(0, Inventory::MAX_HEALTH);
        inventory.absorbs = carry.absorbs.clamp(0.0, 1.0);
        inventory.has_pack = carry.has_pack;
        for (held, rule) in inventory.ammo.iter_mut().zip(&rules.ammo) {
            if let Some(&carried) = carry.ammo.get(&rule.name) {
                *held = carried.min(rule.limit(carry.has_pack));
            }
        }
        let [keys, weapons] = [&carry.keys, &carry.weapons].map(BTreeSet::from_iter);
        for (has, rule) in inventory.keys.iter_mut().zip(&rules.keys) {
            *has = keys.contains(&rule.name);
        }
        for (id, (has, rule)) in (0..).map(WeaponId).zip(inventory.weapons.iter_mut().zip(&rules.weapons)) {
            *has |= weapons.contains(&rule.name);
            if *has && carry.in_hand.as_ref() == Some(&rule.name) {
                player.weapon_state = WeaponState::holding(Some(id), rules);
            }
        }
    }
}
