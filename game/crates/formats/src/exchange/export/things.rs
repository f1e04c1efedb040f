//! Gives each thing one of Doom's types. A thing whose rule has no number becomes the thing that plays its role in Doom.

use world::rules::{ActorFlags, AmmoId, AttackKind, Pickup, StepId, ThingRule, WeaponRule};
use world::{Rules, TypeRef};

use super::keys::{KeyColour, KeyColours};
use crate::Library;
use crate::exchange::kinds::{Numbers, describe};
use crate::exchange::losses::Losses;
use crate::wad::{PLAYER_START, RawMap};

const BARREL: u16 = 2035;

struct DoomMonster {
    number: u16,
    /// The monster is in the base game if this sprite is.
    sprite: &'static str,
    health: f64,
    radius: f64,
    flies: bool,
    shoots: bool,
}

const MONSTERS: [DoomMonster; 10] = [
    DoomMonster { number: 3004, sprite: "POSS", health: 20.0, radius: 20.0, flies: false, shoots: true },
    DoomMonster { number: 9, sprite: "SPOS", health: 30.0, radius: 20.0, flies: false, shoots: true },
    DoomMonster { number: 3001, sprite: "TROO", health: 60.0, radius: 20.0, flies: false, shoots: true },
    DoomMonster { number: 3002, sprite: "SARG", health: 150.0, radius: 30.0, flies: false, shoots: false },
    DoomMonster { number: 3006, sprite: "SKUL", health: 100.0, radius: 16.0, flies: true, shoots: false },
    DoomMonster { number: 3005, sprite: "HEAD", health: 400.0, radius: 31.0, flies: true, shoots: true },
    DoomMonster { number: 66, sprite: "SKEL", health: 300.0, radius: 20.0, flies: false, shoots: true },
    DoomMonster { number: 69, sprite: "BOS2", health: 500.0, radius: 24.0, flies: false, shoots: true },
    DoomMonster { number: 3003, sprite: "BOSS", health: 1000.0, radius: 24.0, flies: false, shoots: true },
    DoomMonster { number: 16, sprite: "CYBR", health: 4000.0, radius: 40.0, flies: false, shoots: true },
];

/// One of Doom's weapons, and its small and large pickups of ammunition with their amounts.
struct DoomWeapon {
    number: u16,
    ammo: [(u16, u32); 2],
}

const CHAINSAW: DoomWeapon = DoomWeapon { number: 2005, ..CHAINGUN };
const CHAINGUN: DoomWeapon = DoomWeapon { number: 2002, ammo: [(2007, 10), (2048, 50)] };
const SHOTGUN: DoomWeapon = DoomWeapon { number: 2001, ammo: [(2008, 4), (2049, 20)] };
const ROCKET_LAUNCHER: DoomWeapon = DoomWeapon { number: 2003, ammo: [(2010, 1), (2046, 5)] };
const PLASMA_GUN: DoomWeapon = DoomWeapon { number: 2004, ammo: [(2047, 20), (17, 100)] };

pub fn convert(records: &mut RawMap, rules: &Rules, keys: &KeyColours, doom: &Library, losses: &mut Losses) {
    let numbers = Numbers::of(&rules.thing_kinds);
    let mut start = None;
    for (index, mut placed) in std::mem::take(&mut records.things).into_iter().enumerate() {
        let thing = &mut placed.thing;
        let name = describe(&thing.kind);
        let rule = rules.thing_kinds.get(&thing.kind).map(|&kind| &rules[kind]);
        let own_number = numbers.get(&thing.kind);
        if let Some(trigger) = thing.trigger
            && own_number.and(rule).is_none_or(|rule| rule.death_trigger.is_none())
        {
            losses.add_named("actions on things", &describe(&records.triggers[trigger.0 as usize].0.action));
        }
        let Some(number) = own_number.or_else(|| number_by_role(rule?, rules, keys, doom)) else {
            if rule.is_some() {
                losses.add_named("lights, scenery and other things that have no Doom type", &name);
            }
            continue;
        };
        if own_number.is_none() {
            losses.add_named(
                "things that became Doom's nearest, with its looks and behaviour",
                &format!("{name} (type {number})"),
            );
        }
        if thing.waits_for_summon {
            losses.add("`waits` (such things are there from the start, and do not wake at a noise)");
            thing.ambush = true;
        }
        if thing.pose.at.units().iter().chain([&placed.degrees]).any(|value| value.fract() != 0.0) {
            losses.add("fractions of things' positions and angles");
        }
        thing.kind = TypeRef::Number(number);
        if Some(index) == records.start {
            start = Some(records.things.len());
        }
        records.things.push(placed);
    }
    // In Doom, the player begins at the last start, and the earlier ones are voodoo dolls.
    let last = records.things.iter().rposition(|placed| placed.thing.kind == TypeRef::Number(PLAYER_START));
    if let Some((start, last)) = start.zip(last) {
        records.things[start..=last].rotate_left(1);
    }
}

fn number_by_role(rule: &ThingRule, rules: &Rules, keys: &KeyColours, doom: &Library) -> Option<u16> {
    if let Some(pickup) = &rule.pickup {
        return pickup_number(pickup, rules, keys);
    }
    if rule.is_monster() {
        return monster_number(rule, rules, doom);
    }
    let explodes = attack_kinds(rules, rule.steps.clone()).any(|kind| matches!(kind, AttackKind::Splash { .. }));
    match rule {
        _ if rule.is_voodoo_doll => Some(PLAYER_START),
        _ if rule.is_teleport_destination => Some(14),
        _ => (rule.health > 0 && explodes).then_some(BARREL),
    }
}

fn attack_kinds(rules: &Rules, steps: std::ops::Range<u32>) -> impl Iterator<Item = AttackKind> {
    steps.flat_map(|step| rules.attacks_of(&rules[StepId(step)])).map(|attack| rules[attack].kind)
}

/// The monster that moves in the same way and is nearest in health. One that is much wider would get stuck.
fn monster_number(rule: &ThingRule, rules: &Rules, doom: &Library) -> Option<u16> {
    let is_ranged = |kind| matches!(kind, AttackKind::Hitscan | AttackKind::Projectile(..));
    let shoots = attack_kinds(rules, rule.steps.clone()).any(is_ranged);
    let flies = rule.flags.has(ActorFlags::FLIES);
    let unlikeness = |monster: &DoomMonster| {
        let by_health = (monster.health / f64::from(rule.health)).ln().abs();
        let by_width = (monster.radius - rule.radius).max(0.0) / 4.0;
        by_health + by_width + f64::from(monster.shoots != shoots) + 10.0 * f64::from(monster.flies != flies)
    };
    let in_game = MONSTERS.iter().filter(|monster| doom.wad_sprites.rotations(monster.sprite, 'a').is_some());
    in_game.min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))).map(|monster| monster.number)
}

fn pickup_number(pickup: &Pickup, rules: &Rules, keys: &KeyColours) -> Option<u16> {
    if let Some(key) = pickup.key {
        return Some(match keys.of(key)? {
            KeyColour::Red => 13,
            KeyColour::Blue => 5,
            KeyColour::Yellow => 6,
        });
    }
    if let Some(weapon) = pickup.weapon {
        return Some(doom_weapon(&rules[weapon], rules).number);
    }
    if let Some(power) = pickup.power.map(|power| &rules[power]) {
        let powers = [
            (2022, power.makes_invulnerable),
            (2025, power.blocks_floor_damage),
            (2024, power.monster_aim_error > 0.0),
            (2026, power.reveals_map),
            (2045, power.amplifies_light),
            (2023, power.damage_boost.is_some()),
        ];
        return powers.into_iter().find(|&(_, is_like)| is_like).map(|(number, _)| number);
    }
    match (pickup.health.amount, pickup.armour.amount) {
        _ if pickup.is_backpack => Some(8),
        (1..=5, _) => Some(2014),
        (6..=17, _) => Some(2011),
        (18..=60, _) => Some(2012),
        (61.., _) => Some(2013),
        (_, 1..=25) => Some(2015),
        (_, 26..=150) => Some(2018),
        (_, 151..) => Some(2019),
        _ => pickup.ammo.first().and_then(|&(ammo, amount)| ammo_number(ammo, amount, rules)),
    }
}

fn ammo_number(ammo: AmmoId, amount: u32, rules: &Rules) -> Option<u16> {
    let weapon = rules.weapons.iter().find(|weapon| weapon.ammo == Some(ammo))?;
    let pickups = doom_weapon(weapon, rules).ammo;
    pickups.into_iter().min_by_key(|(_, own)| own.abs_diff(amount)).map(|(number, _)| number)
}

fn doom_weapon(weapon: &WeaponRule, rules: &Rules) -> DoomWeapon {
    let mut attacks = weapon.steps.clone().flat_map(|step| rules.attacks_of(&rules[StepId(step)]));
    let Some(attack) = attacks.next().map(|attack| &rules[attack]) else { return CHAINGUN };
    match attack.kind {
        AttackKind::Melee => CHAINSAW,
        AttackKind::Projectile(projectile, _) => {
            let mut kinds = attack_kinds(rules, rules[projectile].steps.clone());
            if kinds.any(|kind| matches!(kind, AttackKind::Splash { .. })) { ROCKET_LAUNCHER } else { PLASMA_GUN }
        }
        _ if attack.count > 2 => SHOTGUN,
        _ => CHAINGUN,
    }
}
