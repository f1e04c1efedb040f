//! The tables that a patch changes. Values are as a patch writes them, so lengths are in fixed point.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::pointers::Pointer;

/// One map unit, in fixed point.
pub const UNIT: i32 = 1 << 16;
/// The number of the sprite TNT1, which is never drawn.
pub const INVISIBLE_SPRITE: u32 = 138;
/// The projectile group of the baron and the hell knight. A patch cannot name it.
pub const BARON_GROUP: i64 = 1 << 32;

/// Which of Doom's two kinds of game the rules describe. Either has Doom's player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DoomGame {
    /// Maps such as E1M1.
    Episodes,
    /// Maps such as MAP01.
    Numbered,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tables {
    /// Keyed by the patch's number, which begins at 1.
    pub things: BTreeMap<u32, Thing>,
    pub frames: BTreeMap<u32, Frame>,
    pub weapons: [Weapon; 9],
    pub ammo: [Ammo; 4],
    /// The name that rules use for each sprite, such as `TROO`. It stays the same when a patch renames the lumps.
    pub sprites: BTreeMap<u32, String>,
    /// The name that rules use for each sound, such as `DSPISTOL`. It stays the same when a patch renames the lump.
    pub sounds: BTreeMap<u32, String>,
    pub misc: Misc,
}

/// A kind of thing. A frame, sound or item of 0 stands for none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thing {
    /// The thing's name in the rules.
    pub name: String,
    /// Whether Doom's rules have a table of that name.
    pub has_rules: bool,
    /// The number that maps use, or -1.
    pub editor_number: i32,
    pub spawn_frame: u32,
    pub see_frame: u32,
    pub pain_frame: u32,
    pub melee_frame: u32,
    pub missile_frame: u32,
    pub death_frame: u32,
    pub gib_frame: u32,
    pub raise_frame: u32,
    pub health: i32,
    pub reaction_time: i32,
    /// Out of 256.
    pub pain_chance: i32,
    /// Whole map units for a monster's step, and fixed point for a projectile.
    pub speed: i32,
    pub fast_speed: Option<i32>,
    pub radius: i32,
    pub height: i32,
    pub mass: i32,
    pub damage: i32,
    pub melee_range: i32,
    pub see_sound: u32,
    pub attack_sound: u32,
    pub pain_sound: u32,
    pub death_sound: u32,
    pub active_sound: u32,
    pub rip_sound: u32,
    /// See `bits::thing`.
    pub bits: u32,
    /// See `bits::mbf21`.
    pub mbf21_bits: u32,
    pub infighting_group: Option<i64>,
    /// A negative group is hurt even by the projectiles of its own kind.
    pub projectile_group: Option<i64>,
    pub splash_group: Option<i64>,
    /// The number of the thing that it drops when it dies.
    pub dropped_item: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub sprite: u32,
    /// The sprite's letter, where 0 is A.
    pub subframe: u32,
    pub is_bright: bool,
    /// In ticks. A frame of -1 lasts for ever.
    pub duration: i32,
    pub next: u32,
    pub pointer: Option<Pointer>,
    /// `Unknown 1` and `Unknown 2`.
    pub misc: [i32; 2],
    /// `Args1` to `Args8`. The pointer's default applies to those that no patch has set.
    pub args: [Option<i32>; 8],
    /// See `bits::frame`.
    pub mbf21_bits: u32,
    /// The name of the light that Doom's rules give this step, or else the thing that it belongs to.
    pub light: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weapon {
    /// The weapon's name in the rules.
    pub name: &'static str,
    /// An index into `Tables::ammo`.
    pub ammo: Option<usize>,
    /// A patch calls this the `Deselect frame`.
    pub raise_frame: u32,
    /// A patch calls this the `Select frame`.
    pub lower_frame: u32,
    pub ready_frame: u32,
    pub fire_frame: u32,
    pub flash_frame: u32,
    pub ammo_per_shot: Option<i32>,
    /// See `bits::weapon`.
    pub mbf21_bits: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ammo {
    /// The ammunition's name in the rules.
    pub name: &'static str,
    pub max: i32,
    /// How much the small pickup gives.
    pub per_clip: i32,
}

/// The miscellaneous values. Armour of class 1 absorbs a third of the damage, and any other class half.
#[derive(Clone, Debug, PartialEq)]
pub struct Misc {
    pub initial_health: i32,
    pub initial_bullets: i32,
    /// The limit for health bonuses.
    pub max_health: i32,
    /// The limit for armour bonuses.
    pub max_armour: i32,
    pub green_armour_class: i32,
    pub blue_armour_class: i32,
    pub max_soulsphere: i32,
    pub soulsphere_health: i32,
    pub megasphere_health: i32,
    pub god_mode_health: i32,
    pub idfa_armour: i32,
    pub idfa_armour_class: i32,
    pub idkfa_armour: i32,
    pub idkfa_armour_class: i32,
    pub bfg_cells_per_shot: i32,
    /// Whether monsters' projectiles hurt their own kind.
    pub monsters_infight: bool,
}

impl Tables {
    /// Returns a thing, which is blank if the table has no such entry.
    pub fn thing(&self, number: u32) -> Cow<'_, Thing> {
        self.things.get(&number).map_or_else(|| Cow::Owned(Thing::blank(number)), Cow::Borrowed)
    }

    /// Returns a frame, which is blank if the table has no such entry.
    pub fn frame(&self, number: u32) -> Cow<'_, Frame> {
        self.frames.get(&number).map_or_else(|| Cow::Owned(Frame::blank(number)), Cow::Borrowed)
    }

    /// Returns a sprite's name, or `None` for the invisible sprite and for a number that has no name.
    pub fn sprite(&self, number: u32) -> Option<&str> {
        self.sprites.get(&number).map(String::as_str).filter(|&name| name != "TNT1")
    }

    /// Returns a sound's name, or `None` for 0 and for any other number that has no name.
    pub fn sound(&self, number: u32) -> Option<&str> {
        self.sounds.get(&number).map(String::as_str)
    }
}

impl Thing {
    /// DSDHacked's defaults for a new thing.
    pub fn blank(number: u32) -> Self {
        Self { name: format!("thing_{number}"), editor_number: -1, melee_range: 64 * UNIT, ..Self::default() }
    }
}

impl Frame {
    /// DSDHacked's defaults for a new frame.
    pub fn blank(number: u32) -> Self {
        Self { sprite: INVISIBLE_SPRITE, duration: -1, next: number, ..Self::default() }
    }
}
