//! What the player carries, picking things up, and taking it all to the next map.

use std::collections::{BTreeMap, BTreeSet};

use world::rules::{AmmoId, Gift, KeyId, WeaponId};
use world::{Bounds, Rules};

use crate::actors::PLAYER;
use crate::{Carry, Event, Hand, Sim};

/// The player takes what lies this far below their feet.
const STOOP: f64 = 32.0;

/// Each list runs beside that of the rules.
#[derive(Clone, Debug)]
pub struct Inventory {
    pub armour: i32,
    /// The share of each blow that the armour takes.
    pub absorbs: f64,
    pub ammo: Vec<u32>,
    pub weapons: Vec<bool>,
    pub keys: Vec<bool>,
    pub(crate) has_pack: bool,
}

impl Inventory {
    pub(crate) const MOST_HEALTH: i32 = 1_000_000;

    pub(crate) fn new(rules: &Rules) -> Self {
        let mut weapons = vec![false; rules.weapons.len()];
        rules.player.weapons.iter().for_each(|weapon| weapons[weapon.0 as usize] = true);
        let (ammo, keys) = (vec![0; rules.ammo.len()], vec![false; rules.keys.len()]);
        let mut inventory = Self { armour: 0, absorbs: 0.0, ammo, weapons, keys, has_pack: false };
        for &(ammo, amount) in &rules.player.ammo {
            inventory.add_ammo(ammo, amount, rules);
        }
        inventory
    }

    /// Whether there was room for any.
    fn add_ammo(&mut self, ammo: AmmoId, amount: u32, rules: &Rules) -> bool {
        let (most, held) = (self.most(ammo, rules), &mut self.ammo[ammo.0 as usize]);
        let more = held.saturating_add(amount).min(most);
        std::mem::replace(held, more) != more
    }

    pub fn most(&self, ammo: AmmoId, rules: &Rules) -> u32 {
        rules[ammo].most[usize::from(self.has_pack)]
    }

    pub fn unlocks(&self, lock: KeyId, rules: &Rules) -> bool {
        let mut held = rules.keys.iter().zip(&self.keys).filter(|(_, has)| **has);
        self.keys[lock.0 as usize] || held.any(|(key, _)| key.fits == Some(lock))
    }

    pub(crate) fn can_fire(&self, weapon: WeaponId, rules: &Rules) -> bool {
        let rule = &rules[weapon];
        self.weapons[weapon.0 as usize] && rule.ammo.is_none_or(|ammo| self.ammo[ammo.0 as usize] >= rule.uses)
    }

    /// The weapons that can fire.
    pub fn loaded(&self, rules: &Rules) -> impl Iterator<Item = WeaponId> {
        (0..rules.weapons.len() as u32).map(WeaponId).filter(move |&weapon| self.can_fire(weapon, rules))
    }
}

/// Whether it rose.
fn top_up(value: &mut i32, [amount, limit]: [i32; 2]) -> bool {
    let more = (*value + amount).min(limit).max(*value);
    std::mem::replace(value, more) != more
}

impl Sim {
    pub(crate) fn pick_up(&mut self) {
        let (rules, player) = (std::sync::Arc::clone(&self.rules), self.actors[PLAYER]);
        let (own, mut nearby) = (&rules[player.kind], std::mem::take(&mut self.nearby));
        nearby.extend(self.actors.near(Bounds::around(player.body.at), own.radius + rules.player.grasp));
        for index in nearby.drain(..) {
            let (thing, rule) = (&self.actors[index], &rules[self.actors[index].kind]);
            let Some(gift) = &rule.gift else { continue };
            let is_level = (-STOOP..=own.stature()).contains(&(thing.body.feet - player.body.feet));
            let is_near = thing.body.at.distance(player.body.at) < own.radius + rule.radius + rules.player.grasp;
            if is_level && is_near && self.sees(PLAYER, index) && (self.receive(gift) || gift.is_treasure) {
                self.state.tally.treasures[0] += u32::from(gift.is_treasure);
                self.events.push(Event::Pickup(self.actors[index].kind, self.actors[index].place(8.0)));
                self.play_sound(gift.sound, None);
                self.spend_thing(index);
                self.actors.remove(index);
            }
        }
        self.nearby = nearby;
    }

    /// Whether any of it was of use.
    fn receive(&mut self, gift: &Gift) -> bool {
        let (player, share) = (&mut self.state.player, self.rules[self.state.skill].ammo);
        let inventory = &mut player.inventory;
        let mut is_of_use = top_up(&mut self.actors[PLAYER].health, gift.health);
        is_of_use |= gift.is_pack && !std::mem::replace(&mut inventory.has_pack, true);
        let had_armour = inventory.armour > 0 && !gift.replaces;
        if top_up(&mut inventory.armour, gift.armour) {
            inventory.absorbs = if had_armour { inventory.absorbs.max(gift.absorbs) } else { gift.absorbs };
            is_of_use = true;
        }
        for &(ammo, amount) in &gift.ammo {
            is_of_use |= inventory.add_ammo(ammo, (f64::from(amount) * share).ceil() as u32, &self.rules);
        }
        if let Some(weapon) = gift.weapon.filter(|weapon| !inventory.weapons[weapon.0 as usize]) {
            inventory.weapons[weapon.0 as usize] = true;
            player.hand.wanted = Some(weapon);
            is_of_use = true;
        }
        gift.key.into_iter().for_each(|key| inventory.keys[key.0 as usize] = true);
        gift.power.into_iter().for_each(|power| self.lend(power));
        is_of_use || gift.key.is_some() || gift.power.is_some()
    }

    /// What the player takes into the next map. Keys stay behind, and a dead player begins afresh.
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
        let (Inventory { armour, absorbs, ammo, weapons, keys, has_pack }, rules) =
            (&self.state.player.inventory, &self.rules);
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
            in_hand: self.state.player.hand.wanted.map(|weapon| rules[weapon].name.clone()),
            keys: rules.keys.iter().zip(keys).filter(|(_, has)| **has).map(|(rule, _)| rule.name.clone()).collect(),
        }
    }

    /// What the rules no longer have is dropped. The weapons that they start the player with are kept.
    pub(crate) fn take_over(&mut self, carry: &Carry) {
        let (player, rules) = (&mut self.state.player, &self.rules);
        let inventory = &mut player.inventory;
        self.actors[PLAYER].health = carry.health.clamp(1, Inventory::MOST_HEALTH);
        (inventory.armour, inventory.absorbs) =
            (carry.armour.clamp(0, Inventory::MOST_HEALTH), carry.absorbs.clamp(0.0, 1.0));
        inventory.has_pack = carry.has_pack;
        for (held, rule) in inventory.ammo.iter_mut().zip(&rules.ammo) {
            *held = carry
                .ammo
                .get(&rule.name)
                .map_or(*held, |&carried| carried.min(rule.most[usize::from(carry.has_pack)]));
        }
        let [keys, weapons] = [&carry.keys, &carry.weapons].map(BTreeSet::from_iter);
        inventory.keys.iter_mut().zip(&rules.keys).for_each(|(has, rule)| *has = keys.contains(&rule.name));
        for (id, (has, rule)) in (0..).map(WeaponId).zip(inventory.weapons.iter_mut().zip(&rules.weapons)) {
            *has |= weapons.contains(&rule.name);
            if *has && carry.in_hand.as_ref() == Some(&rule.name) {
                player.hand = Hand::holding(Some(id), rules);
            }
        }
    }
}
