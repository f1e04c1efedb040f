//! Chooses pickups for what the player lacks, from whatever the game's rules have.

use std::collections::BTreeSet;

use pilaster_api::gameplay::{Game, Item, Kind};

use crate::roster::own_kinds;

const FULL_HEALTH: i32 = 100;
const LOW_ARMOUR: i32 = 50;
/// Supplies bring each kind of ammunition up to about this percentage of what the player can carry.
const AMMO_PERCENT: i32 = 60;
const MAX_OF_ONE_KIND: i32 = 4;

/// The kinds of pickup to lay out before a wave. Odd waves bring a new weapon, and even ones bring armour.
pub fn before_wave(game: &Game<'_>, wave_number: u32) -> Vec<String> {
    let mut kinds = ammo(game);
    kinds.extend(health(game));
    kinds.extend(if wave_number % 2 == 1 { next_weapon(game) } else { armour(game) });
    kinds
}

pub fn is_out_of_ammo(game: &Game<'_>) -> bool {
    ammo_in_use(game).iter().all(|ammo| game.count(Item::Ammo(ammo)) == 0)
}

pub fn ammo(game: &Game<'_>) -> Vec<String> {
    let mut kinds = Vec::new();
    for ammo in ammo_in_use(game) {
        let boxes = pickups(game, |kind| kind.gives_ammo() == Some(ammo) && kind.gives_weapon().is_none());
        let wanted = game.capacity(Item::Ammo(ammo)).saturating_mul(AMMO_PERCENT) / 100;
        if let Some(largest) = boxes.iter().max_by_key(|kind| kind.ammo_amount) {
            kinds.extend(enough_of(largest, largest.ammo_amount as i32, wanted - game.count(Item::Ammo(ammo))));
        }
    }
    kinds
}

fn health(game: &Game<'_>) -> Vec<String> {
    let kits = pickups(game, |kind| (1..FULL_HEALTH).contains(&kind.gives_health));
    let Some(largest) = kits.iter().max_by_key(|kind| kind.gives_health) else { return Vec::new() };
    enough_of(largest, largest.gives_health, FULL_HEALTH - game.count(Item::Health))
}

fn armour(game: &Game<'_>) -> Option<String> {
    let suits = pickups(game, |kind| kind.gives_armour > LOW_ARMOUR);
    let lightest = suits.iter().min_by_key(|kind| kind.gives_armour)?;
    (game.count(Item::Armour) < LOW_ARMOUR).then(|| lightest.name().to_owned())
}

/// The pickup of the gun in the lowest slot that the player lacks.
fn next_weapon(game: &Game<'_>) -> Option<String> {
    let racks = pickups(game, |kind| kind.gives_weapon().is_some());
    let mut guns = Vec::from_iter(game.weapons().filter(|weapon| weapon.ammo().is_some()));
    guns.retain(|gun| game.count(Item::Weapon(gun.name())) == 0);
    guns.sort_by_key(|gun| gun.slot);
    let pickup = guns.iter().find_map(|gun| racks.iter().find(|kind| kind.gives_weapon() == Some(gun.name())))?;
    Some(pickup.name().to_owned())
}

/// The kinds of ammunition that the player's weapons use.
fn ammo_in_use<'a>(game: &Game<'a>) -> BTreeSet<&'a str> {
    let held = game.weapons().filter(|weapon| game.count(Item::Weapon(weapon.name())) > 0);
    held.filter_map(|weapon| weapon.ammo()).collect()
}

/// Keys and power-ups are never supplies.
fn pickups<'a>(game: &Game<'a>, is_wanted: impl Fn(&Kind<'a>) -> bool) -> Vec<Kind<'a>> {
    own_kinds(game, |kind| kind.is_pickup && !kind.gives_key && !kind.gives_power && is_wanted(kind))
}

/// Lists enough copies of a pickup to supply the amount that is `lacking`. Each copy supplies `gives`.
fn enough_of(kind: &Kind<'_>, gives: i32, lacking: i32) -> Vec<String> {
    let count = if lacking > 0 { 1 + (lacking - 1) / gives.max(1) } else { 0 };
    vec![kind.name().to_owned(); count.min(MAX_OF_ONE_KIND) as usize]
}
