//! What a pickup gives. In Doom that depends on the sprite that the thing shows, and not on its kind.

use super::limits::MAX_AMOUNT;
use super::text::Table;
use crate::dehacked::tables::Tables;

/// The sprite and the message of each weapon's pickup, with the weapon's number.
const WEAPONS: [(&str, &str, usize); 7] = [
    ("SHOT", "GOTSHOTGUN", 2),
    ("MGUN", "GOTCHAINGUN", 3),
    ("LAUN", "GOTLAUNCHER", 4),
    ("PLAS", "GOTPLASMA", 5),
    ("BFUG", "GOTBFG9000", 6),
    ("CSAW", "GOTCHAINSAW", 7),
    ("SGN2", "GOTSHOTGUN2", 8),
];
/// The sprite and the message of each pickup of ammunition, with the ammunition's number and how many clips it holds.
const AMMO: [(&str, &str, usize, f64); 8] = [
    ("CLIP", "GOTCLIP", 0, 1.0),
    ("AMMO", "GOTCLIPBOX", 0, 5.0),
    ("SHEL", "GOTSHELLS", 1, 1.0),
    ("SBOX", "GOTSHELLBOX", 1, 5.0),
    ("CELL", "GOTCELL", 2, 1.0),
    ("CELP", "GOTCELLBOX", 2, 5.0),
    ("ROCK", "GOTROCKET", 3, 1.0),
    ("BROK", "GOTROCKBOX", 3, 5.0),
];
const KEYS: [(&str, &str, &str); 6] = [
    ("BKEY", "GOTBLUECARD", "blue"),
    ("YKEY", "GOTYELWCARD", "yellow"),
    ("RKEY", "GOTREDCARD", "red"),
    ("BSKU", "GOTBLUESKUL", "blue_skull"),
    ("YSKU", "GOTYELWSKUL", "yellow_skull"),
    ("RSKU", "GOTREDSKULL", "red_skull"),
];
const POWERS: [(&str, &str, &str); 6] = [
    ("PINV", "GOTINVUL", "invulnerability"),
    ("PSTR", "GOTBERSERK", "berserk"),
    ("PINS", "GOTINVIS", "invisibility"),
    ("SUIT", "GOTSUIT", "radiation_suit"),
    ("PMAP", "GOTMAP", "area_map"),
    ("PVIS", "GOTVISOR", "light_visor"),
];
const CLIPS_IN_A_WEAPON: f64 = 2.0;

/// The properties of a pickup that shows `sprite`. A monster's dropped weapon or clip has half the ammunition.
pub fn pickup(sprite: &str, tables: &Tables, is_dropped: bool) -> Option<Table> {
    let share = if is_dropped { 0.5 } else { 1.0 };
    let properties = |message: &str, sound: &str, gives: Table| {
        Table::default().with("message", format!("${message}")).with("sound", sound).with("gives", gives)
    };
    if let Some(&(_, message, index)) = WEAPONS.iter().find(|entry| entry.0 == sprite) {
        let weapon = &tables.weapons[index];
        let ammo = weapon.ammo.map(|ammo| clips(tables, &[ammo], CLIPS_IN_A_WEAPON * share));
        return Some(properties(
            message,
            "DSWPNUP",
            Table::default().with("weapon", weapon.name).with_some("ammo", ammo),
        ));
    }
    if let Some(&(_, message, ammo, count)) = AMMO.iter().find(|entry| entry.0 == sprite) {
        let count = if sprite == "CLIP" { count * share } else { count };
        return Some(properties(message, "DSITEMUP", Table::default().with("ammo", clips(tables, &[ammo], count))));
    }
    if let Some(&(_, message, key)) = KEYS.iter().find(|entry| entry.0 == sprite) {
        return Some(properties(message, "DSITEMUP", Table::default().with("key", key)));
    }
    if let Some(&(_, message, power)) = POWERS.iter().find(|entry| entry.0 == sprite) {
        let gives = if power == "berserk" { health(100, 100) } else { Table::default() };
        return Some(properties(message, "DSGETPOW", gives.with("power", power)).with("always_taken", true));
    }
    let misc = &tables.misc;
    let (message, gives) = match sprite {
        "STIM" => ("GOTSTIM", health(10, 100)),
        "MEDI" => ("GOTMEDIKIT", health(25, 100)),
        "ARM1" => ("GOTARMOR", armour_of_class(misc.green_armour_class)),
        "ARM2" => ("GOTMEGA", armour_of_class(misc.blue_armour_class)),
        "BON1" => ("GOTHTHBONUS", health(1, misc.max_health)),
        "BON2" => ("GOTARMBONUS", armour(1, misc.max_armour, 1)),
        "SOUL" => ("GOTSUPER", health(misc.soulsphere_health, misc.max_soulsphere)),
        "MEGA" => {
            let mut gives = health(misc.megasphere_health, misc.megasphere_health);
            gives.extend(armour_of_class(misc.blue_armour_class));
            ("GOTMSPHERE", gives)
        }
        "BPAK" => ("GOTBACKPACK", Table::default().with("pack", true).with("ammo", clips(tables, &[0, 1, 2, 3], 1.0))),
        _ => return None,
    };
    let sound = if matches!(sprite, "SOUL" | "MEGA") { "DSGETPOW" } else { "DSITEMUP" };
    let is_always_taken = matches!(sprite, "BON1" | "BON2" | "SOUL" | "MEGA" | "BPAK");
    Some(properties(message, sound, gives).with("always_taken", is_always_taken))
}

pub fn is_pickup_sprite(sprite: &str) -> bool {
    pickup(sprite, Tables::original(), false).is_some()
}

/// Writes a thing for each pickup's sprite, for the steps of pickups that change their sprite to refer to.
pub fn write_pickups_by_sprite(tables: &Tables, text: &mut String) {
    for sprite in Tables::original().sprites.values() {
        if let Some(table) = pickup(sprite, tables, false).filter(|_| text.contains(&format!("\"pickup_{sprite}\""))) {
            table.write_section(format_args!("things.pickup_{sprite}"), text);
        }
    }
}

fn clips(tables: &Tables, kinds: &[usize], count: f64) -> Table {
    let mut amounts = Table::default();
    for ammo in kinds.iter().map(|&index| &tables.ammo[index]) {
        amounts.set(ammo.name, ((f64::from(ammo.per_clip) * count) as i32).clamp(0, MAX_AMOUNT));
    }
    amounts
}

pub fn health(amount: i32, limit: i32) -> Table {
    Table::default().with("health", amount.clamp(0, MAX_AMOUNT)).with("health_limit", limit.clamp(0, MAX_AMOUNT))
}

pub fn armour(amount: i32, limit: i32, class: i32) -> Table {
    Table::default()
        .with("armour", amount.clamp(0, MAX_AMOUNT))
        .with("armour_limit", limit.clamp(0, MAX_AMOUNT))
        .with("absorbs", if class == 1 { 0.33334 } else { 0.5 })
}

/// A suit of armour has 100 points for each class.
fn armour_of_class(class: i32) -> Table {
    let points = class.saturating_mul(100);
    armour(points, points, class).with("replaces", true)
}
