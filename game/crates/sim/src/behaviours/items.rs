//! The player's items, as behaviours count, give and take them.

use pilaster_api::abi;
use world::rules::{AmmoId, KeyId, PowerId, WeaponId};

use crate::actor::PLAYER;
use crate::{Inventory, Sim};

/// What armour absorbs if the player had none. It is the default for pickups too.
const ARMOUR_ABSORPTION: f64 = 0.5;

#[derive(Clone, Copy)]
pub enum PlayerItem {
    Health,
    Armour,
    Ammo(AmmoId),
    Weapon(WeaponId),
    Key(KeyId),
    Power(PowerId),
}

pub fn index_of<'a>(names: impl IntoIterator<Item = &'a String>, name: &str) -> Option<u32> {
    names.into_iter().position(|own| own == name).map(|index| index as u32)
}

impl Sim {
    /// `item` is one of `PILASTER_ITEM_...`.
    pub(super) fn find_item(&self, item: u32, name: &str) -> Option<PlayerItem> {
        let rules = &self.rules;
        Some(match item {
            abi::PILASTER_ITEM_HEALTH => PlayerItem::Health,
            abi::PILASTER_ITEM_ARMOUR => PlayerItem::Armour,
            abi::PILASTER_ITEM_AMMO => {
                PlayerItem::Ammo(AmmoId(index_of(rules.ammo.iter().map(|own| &own.name), name)?))
            }
            abi::PILASTER_ITEM_WEAPON => {
                PlayerItem::Weapon(WeaponId(index_of(rules.weapons.iter().map(|own| &own.name), name)?))
            }
            abi::PILASTER_ITEM_KEY => PlayerItem::Key(KeyId(index_of(rules.keys.iter().map(|own| &own.name), name)?)),
            abi::PILASTER_ITEM_POWER => PlayerItem::Power(PowerId(index_of(&rules.names.powers, name)?)),
            _ => return None,
        })
    }

    pub(super) fn item_count(&self, item: PlayerItem) -> i32 {
        let inventory = &self.state.player.inventory;
        match item {
            PlayerItem::Health => self.actors[PLAYER].health,
            PlayerItem::Armour => inventory.armour,
            PlayerItem::Ammo(ammo) => inventory.ammo[ammo.0 as usize].try_into().unwrap_or(i32::MAX),
            PlayerItem::Weapon(weapon) => inventory.weapons[weapon.0 as usize].into(),
            PlayerItem::Key(key) => inventory.keys[key.0 as usize].into(),
            PlayerItem::Power(power) => self.has_power(power).into(),
        }
    }

    pub(super) fn item_capacity(&self, item: PlayerItem) -> i32 {
        match item {
            PlayerItem::Health | PlayerItem::Armour => Inventory::MAX_HEALTH,
            PlayerItem::Ammo(ammo) => self.state.player.inventory.max_ammo(ammo, &self.rules) as i32,
            PlayerItem::Weapon(_) | PlayerItem::Key(_) | PlayerItem::Power(_) => 1,
        }
    }

    pub(super) fn set_item_count(&mut self, item: PlayerItem, count: i32) {
        let player = &mut self.state.player;
        let inventory = &mut player.inventory;
        match item {
            PlayerItem::Health if self.actors[PLAYER].is_alive() => self.actors[PLAYER].health = count.max(1),
            PlayerItem::Health => {}
            PlayerItem::Armour => {
                if inventory.armour == 0 {
                    inventory.absorbs = ARMOUR_ABSORPTION;
                }
                inventory.armour = count;
            }
            PlayerItem::Ammo(ammo) => inventory.ammo[ammo.0 as usize] = count as u32,
            PlayerItem::Weapon(weapon) => {
                inventory.weapons[weapon.0 as usize] = count > 0;
                let hand = &mut player.weapon_state;
                if hand.wanted_weapon.is_none_or(|wanted| !inventory.weapons[wanted.0 as usize]) {
                    let held = (0..).map(WeaponId).zip(&inventory.weapons).filter(|(_, has)| **has);
                    let rank =
                        |&weapon: &WeaponId| (inventory.can_fire(weapon, &self.rules), self.rules[weapon].priority);
                    hand.wanted_weapon = held.map(|(weapon, _)| weapon).max_by_key(rank);
                }
            }
            PlayerItem::Key(key) => inventory.keys[key.0 as usize] = count > 0,
            PlayerItem::Power(power) => self.set_power(power, count > 0),
        }
    }
}
