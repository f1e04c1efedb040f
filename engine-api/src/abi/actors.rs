//! The actors, the player, and what the player carries.

use super::Text;

/// The actor id that means "no actor".
pub const PILASTER_NO_ACTOR: u32 = 0xffff_ffff;

/// A thing in the map, other than the player.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// An id that belongs to this actor alone until the map ends.
    pub id: u32,
    /// The name of the actor's kind in the game's rules, in lower case.
    pub(crate) kind: Text<'a>,
    /// The position of the actor's feet: east, north and up, in map units.
    pub position: [f32; 3],
    /// The direction that the actor faces, in radians anticlockwise from east.
    pub angle: f32,
    /// The actor's collision radius, or 0 if the actor does not block the player.
    pub radius: f32,
    /// The actor's height, from its feet to its top.
    pub height: f32,
    /// The name of the actor's state in the game's rules, such as `idle`, `chase`, `pain` or `death`.
    pub(crate) state: Text<'a>,
    /// The picture id of the sprite that the game's rules give the actor now.
    pub(crate) picture: u32,
    /// The health that is left. A dead monster has 0 or less.
    pub health: i32,
    /// The health with which the actor's kind begins. This is 0 for a kind that cannot be hurt.
    pub full_health: i32,
    /// The index of the sector that contains the actor's centre.
    pub sector: u32,
    /// True if the actor's kind is a monster.
    pub is_monster: bool,
    /// True if the player can pick the actor up.
    pub is_pickup: bool,
    /// True if the actor has a target to attack.
    pub is_awake: bool,
}

/// The player.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Player<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The id that stands for the player in events. No actor has this id.
    pub id: u32,
    /// The position of the player's feet: east, north and up, in map units.
    pub position: [f32; 3],
    /// The position of the player's eye. The camera is here too, unless a plugin has moved it.
    pub eye: [f32; 3],
    /// The direction that the player faces, in radians anticlockwise from east.
    pub angle: f32,
    /// The slope along which the player aims. Positive is up.
    pub pitch: f32,
    /// The player's velocity: east, north and up, in map units a second.
    pub velocity: [f32; 3],
    /// The player's speed over the ground, in map units a second. A run is about 580.
    pub speed: f32,
    /// The index of the sector that the player is in.
    pub sector: u32,
    /// The health that is left. A dead player has 0.
    pub health: i32,
    /// The health with which the player begins.
    pub full_health: i32,
    /// The armour that is left.
    pub armour: i32,
    /// The name of the weapon in the player's hands, or an empty string.
    pub(crate) weapon: Text<'a>,
    /// The name of the ammunition that this weapon uses, or an empty string.
    pub(crate) ammo: Text<'a>,
    /// The picture id of the weapon as it looks now, or 0.
    pub(crate) weapon_picture: u32,
    /// The picture id of the weapon's muzzle flash, or 0.
    pub(crate) flash_picture: u32,
    /// How far the weapon has been lowered, from 0 to 1, which is out of sight.
    pub weapon_lowered: f32,
    /// The light level on the weapon, from 0 to 255.
    pub weapon_light: u8,
    /// True if the weapon is in the middle of an attack.
    pub is_firing: bool,
    /// True if the player stands on a floor, and is not falling.
    pub is_on_ground: bool,
}

/// One kind of ammunition.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Ammo<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The picture id of a small icon, or 0.
    pub(crate) icon: u32,
    /// The ammunition's name in the game's rules.
    pub(crate) name: Text<'a>,
    /// How much the player has.
    pub count: u32,
    /// The most that the player can carry.
    pub limit: u32,
}

/// One of the game's weapons.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Weapon<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The number key that selects the weapon, from 1 to 9.
    pub slot: u32,
    /// The weapon's name in the game's rules.
    pub(crate) name: Text<'a>,
    /// The name of the ammunition that the weapon uses, or an empty string.
    pub(crate) ammo: Text<'a>,
    /// True if the player has the weapon.
    pub is_owned: bool,
}

/// One of the game's door keys.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Key<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// The picture id of a small icon, or 0.
    pub(crate) icon: u32,
    /// The key's name in the game's rules.
    pub(crate) name: Text<'a>,
    /// The key's red, green and blue.
    pub colour: [u8; 3],
    /// True if the player has the key.
    pub is_owned: bool,
}

/// A power-up that the player has.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Power<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// Seconds until the power runs out. The value is infinite for a power that lasts until the map ends.
    pub seconds_left: f32,
    /// The power's name in the game's rules.
    pub(crate) name: Text<'a>,
}

/// The score in the present map.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The size of this struct.
    pub(crate) size: u32,
    /// How many monsters have been killed.
    pub kills: u32,
    /// How many monsters the map has.
    pub total_kills: u32,
    /// How many treasures have been taken. Doom calls them items.
    pub treasures: u32,
    /// How many treasures the map has.
    pub total_treasures: u32,
    /// How many secrets have been found.
    pub secrets: u32,
    /// How many secrets the map has.
    pub total_secrets: u32,
}
