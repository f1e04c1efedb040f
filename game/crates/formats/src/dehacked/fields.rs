//! The `name = value` lines of the blocks that change the tables.

use super::bits;
use super::fault::Fault;
use super::source::is_same_name;
use super::tables::{Ammo, Frame, Tables, Thing, Weapon};
use super::values::{index, number, set_bits};

const BRIGHT: u32 = 0x8000;
/// A sprite's letters go from `A` to `]`.
const LAST_SUBFRAME: u32 = 28;
const BFG: usize = 6;

/// Where a value is stored, and how it is read.
enum Field<'a> {
    Number(&'a mut i32),
    OptionalNumber(&'a mut Option<i32>),
    /// The number of a frame, a sprite, a sound or a thing.
    Index(&'a mut u32),
    Bits(&'a mut u32, &'static [(&'static str, u32)]),
    /// A number that cannot be negative.
    Amount(&'a mut Option<i32>),
    Group(&'a mut Option<i64>),
    /// A group whose number may be negative.
    ProjectileGroup(&'a mut Option<i64>),
    /// A sprite's letter, and whether it is bright.
    Subframe(&'a mut u32, &'a mut bool),
    AmmoType(&'a mut Option<usize>),
    Infighting(&'a mut bool),
    /// A number that means nothing to Pilaster.
    Unused,
}

impl Field<'_> {
    fn set(&mut self, text: &str) -> Result<(), Fault> {
        match self {
            Self::Number(value) => **value = number(text)?,
            Self::OptionalNumber(value) => **value = Some(number(text)?),
            Self::Index(value) => **value = index(text)?,
            Self::Bits(value, names) => set_bits(value, text, names)?,
            Self::Amount(value) => **value = Some(index(text)?.cast_signed()),
            Self::Group(value) => **value = Some(index(text)?.into()),
            Self::ProjectileGroup(value) => **value = Some(number(text)?.into()),
            Self::Subframe(subframe, is_bright) => {
                let value = index(text)?;
                if value & !BRIGHT > LAST_SUBFRAME {
                    return Err(format!("give 0 to {LAST_SUBFRAME}, and add {BRIGHT} for a bright frame").into());
                }
                **subframe = value & !BRIGHT;
                **is_bright = value & BRIGHT != 0;
            }
            Self::AmmoType(ammo) => match index(text)? {
                kind @ 0..=3 => **ammo = Some(kind as usize),
                4 | 5 => **ammo = None,
                _ => return Err("there is no such ammunition; give 0 to 3, or 5 for none".into()),
            },
            Self::Infighting(is_on) => match number(text)? {
                221 => **is_on = true,
                // WhackEd4 writes 220 for off.
                202 | 220 => **is_on = false,
                _ => return Err("give 221 to turn infighting on, or 202 to turn it off".into()),
            },
            Self::Unused => _ = number(text)?,
        }
        Ok(())
    }
}

/// `what` describes the fields, for the message about a name that none of them has.
fn set(what: &'static str, fields: &mut [(&'static str, Field<'_>)], name: &str, text: &str) -> Result<(), Fault> {
    match fields.iter_mut().find(|(own, _)| is_same_name(own, name)) {
        Some((_, field)) => field.set(text),
        None => Err(Fault::unknown(what, name, Vec::from_iter(fields.iter().map(|(own, _)| *own)))),
    }
}

pub fn set_in_thing(thing: &mut Thing, name: &str, text: &str) -> Result<(), Fault> {
    let fields = &mut [
        ("ID #", Field::Number(&mut thing.editor_number)),
        ("Initial frame", Field::Index(&mut thing.spawn_frame)),
        ("First moving frame", Field::Index(&mut thing.see_frame)),
        ("Injury frame", Field::Index(&mut thing.pain_frame)),
        ("Close attack frame", Field::Index(&mut thing.melee_frame)),
        ("Far attack frame", Field::Index(&mut thing.missile_frame)),
        ("Death frame", Field::Index(&mut thing.death_frame)),
        ("Exploding frame", Field::Index(&mut thing.gib_frame)),
        ("Respawn frame", Field::Index(&mut thing.raise_frame)),
        ("Hit points", Field::Number(&mut thing.health)),
        ("Reaction time", Field::Number(&mut thing.reaction_time)),
        ("Pain chance", Field::Number(&mut thing.pain_chance)),
        ("Speed", Field::Number(&mut thing.speed)),
        ("Fast speed", Field::OptionalNumber(&mut thing.fast_speed)),
        ("Width", Field::Number(&mut thing.radius)),
        ("Height", Field::Number(&mut thing.height)),
        ("Mass", Field::Number(&mut thing.mass)),
        ("Missile damage", Field::Number(&mut thing.damage)),
        ("Melee range", Field::Number(&mut thing.melee_range)),
        ("Alert sound", Field::Index(&mut thing.see_sound)),
        ("Attack sound", Field::Index(&mut thing.attack_sound)),
        ("Pain sound", Field::Index(&mut thing.pain_sound)),
        ("Death sound", Field::Index(&mut thing.death_sound)),
        ("Action sound", Field::Index(&mut thing.active_sound)),
        ("Rip sound", Field::Index(&mut thing.rip_sound)),
        ("Bits", Field::Bits(&mut thing.bits, bits::thing::NAMES)),
        ("MBF21 Bits", Field::Bits(&mut thing.mbf21_bits, bits::mbf21::NAMES)),
        ("Infighting group", Field::Group(&mut thing.infighting_group)),
        ("Projectile group", Field::ProjectileGroup(&mut thing.projectile_group)),
        ("Splash group", Field::Group(&mut thing.splash_group)),
        ("Dropped item", Field::Index(&mut thing.dropped_item)),
        ("Blood color", Field::Unused),
    ];
    set("thing property", fields, name, text)?;
    thing.fast_speed = thing.fast_speed.filter(|&speed| speed != -1);
    Ok(())
}

pub fn set_in_frame(frame: &mut Frame, name: &str, text: &str) -> Result<(), Fault> {
    let [misc_1, misc_2] = &mut frame.misc;
    let mut fields = vec![
        ("Sprite number", Field::Index(&mut frame.sprite)),
        ("Sprite subnumber", Field::Subframe(&mut frame.subframe, &mut frame.is_bright)),
        ("Duration", Field::Number(&mut frame.duration)),
        ("Next frame", Field::Index(&mut frame.next)),
        ("Unknown 1", Field::Number(misc_1)),
        ("Unknown 2", Field::Number(misc_2)),
        ("MBF21 Bits", Field::Bits(&mut frame.mbf21_bits, bits::frame::NAMES)),
        // Early versions of DeHackEd write the pointer's address in Doom's program.
        ("Action pointer", Field::Unused),
    ];
    let arg_names = ["Args1", "Args2", "Args3", "Args4", "Args5", "Args6", "Args7", "Args8"];
    fields.extend(arg_names.into_iter().zip(frame.args.iter_mut().map(Field::OptionalNumber)));
    set("frame property", &mut fields, name, text)
}

/// `Codep Frame` names the frame whose original pointer is wanted, whatever pointer a patch has given that frame.
pub fn set_in_pointer(frame: &mut Frame, name: &str, text: &str) -> Result<(), Fault> {
    let mut source = 0;
    set("pointer property", &mut [("Codep Frame", Field::Index(&mut source))], name, text)?;
    frame.pointer = Tables::original().frame(source).pointer;
    Ok(())
}

pub fn set_in_weapon(weapon: &mut Weapon, name: &str, text: &str) -> Result<(), Fault> {
    let fields = &mut [
        ("Ammo type", Field::AmmoType(&mut weapon.ammo)),
        ("Deselect frame", Field::Index(&mut weapon.raise_frame)),
        ("Select frame", Field::Index(&mut weapon.lower_frame)),
        ("Bobbing frame", Field::Index(&mut weapon.ready_frame)),
        ("Shooting frame", Field::Index(&mut weapon.fire_frame)),
        ("Firing frame", Field::Index(&mut weapon.flash_frame)),
        ("Ammo per shot", Field::Amount(&mut weapon.ammo_per_shot)),
        ("MBF21 Bits", Field::Bits(&mut weapon.mbf21_bits, bits::weapon::NAMES)),
    ];
    set("weapon property", fields, name, text)
}

pub fn set_in_ammo(ammo: &mut Ammo, name: &str, text: &str) -> Result<(), Fault> {
    let fields = &mut [("Max ammo", Field::Number(&mut ammo.max)), ("Per ammo", Field::Number(&mut ammo.per_clip))];
    set("ammunition property", fields, name, text)
}

pub fn set_in_misc(Tables { misc, weapons, .. }: &mut Tables, name: &str, text: &str) -> Result<(), Fault> {
    const BFG_CELLS: &str = "BFG Cells/Shot";
    let fields = &mut [
        ("Initial Health", Field::Number(&mut misc.initial_health)),
        ("Initial Bullets", Field::Number(&mut misc.initial_bullets)),
        ("Max Health", Field::Number(&mut misc.max_health)),
        ("Max Armor", Field::Number(&mut misc.max_armour)),
        ("Green Armor Class", Field::Number(&mut misc.green_armour_class)),
        ("Blue Armor Class", Field::Number(&mut misc.blue_armour_class)),
        ("Max Soulsphere", Field::Number(&mut misc.max_soulsphere)),
        ("Soulsphere Health", Field::Number(&mut misc.soulsphere_health)),
        ("Megasphere Health", Field::Number(&mut misc.megasphere_health)),
        ("God Mode Health", Field::Number(&mut misc.god_mode_health)),
        ("IDFA Armor", Field::Number(&mut misc.idfa_armour)),
        ("IDFA Armor Class", Field::Number(&mut misc.idfa_armour_class)),
        ("IDKFA Armor", Field::Number(&mut misc.idkfa_armour)),
        ("IDKFA Armor Class", Field::Number(&mut misc.idkfa_armour_class)),
        (BFG_CELLS, Field::Number(&mut misc.bfg_cells_per_shot)),
        ("Monsters Infight", Field::Infighting(&mut misc.monsters_infight)),
    ];
    set("miscellaneous value", fields, name, text)?;
    if let Some(ammo_per_shot) = weapons[BFG].ammo_per_shot.as_mut().filter(|_| is_same_name(name, BFG_CELLS)) {
        *ammo_per_shot = misc.bfg_cells_per_shot;
    }
    Ok(())
}

/// Checks a line of a `Sound` block, whose values describe only how Doom's program keeps and mixes its sounds.
pub fn check_in_sound(name: &str, text: &str) -> Result<(), Fault> {
    let names = ["Offset", "Zero/One", "Value", "Zero 1", "Zero 2", "Zero 3", "Zero 4", "Neg. One 1", "Neg. One 2"];
    set("sound property", &mut names.map(|name| (name, Field::Unused)), name, text)
}

/// Checks a line of a `Sprite` block, which gives an address in Doom's program.
pub fn check_in_sprite(name: &str, text: &str) -> Result<(), Fault> {
    set("sprite property", &mut [("Offset", Field::Unused)], name, text)
}

/// Checks a line of `[HELPER]`, which chooses the thing for MBF's `-dogs` option. Pilaster has no such option.
pub fn check_in_helper(name: &str, text: &str) -> Result<(), Fault> {
    set("helper property", &mut [("Type", Field::Unused)], name, text)
}
