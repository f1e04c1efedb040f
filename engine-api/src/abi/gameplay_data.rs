//! What a behaviour reads of the game. All numbers are exact, so that behaviours give the same result everywhere.

use super::Text;

/// The cause of a call: a step of a thing or a weapon has begun.
pub const PILASTER_CAUSE_STEP: u32 = 0;
/// The cause of a call: a map's action has been set off.
pub const PILASTER_CAUSE_ACTION: u32 = 1;
/// The cause of a call: `on_start`.
pub const PILASTER_CAUSE_START: u32 = 2;
/// The cause of a call: `on_tick`.
pub const PILASTER_CAUSE_TICK: u32 = 3;
/// The cause of a call: `on_damage`.
pub const PILASTER_CAUSE_DAMAGE: u32 = 4;
/// The cause of a call: `on_death`.
pub const PILASTER_CAUSE_DEATH: u32 = 5;
/// The cause of a call: `on_pickup`.
pub const PILASTER_CAUSE_PICKUP: u32 = 6;
/// The cause of a call: `on_spawn`.
pub const PILASTER_CAUSE_SPAWN: u32 = 7;

/// A parameter that is a number.
pub const PILASTER_PARAMETER_NUMBER: u32 = 0;
/// A parameter that is a string.
pub const PILASTER_PARAMETER_TEXT: u32 = 1;
/// A parameter that is true or false.
pub const PILASTER_PARAMETER_FLAG: u32 = 2;

/// The player's health, as an item. It has no name.
pub const PILASTER_ITEM_HEALTH: u32 = 0;
/// The player's armour, as an item. It has no name.
pub const PILASTER_ITEM_ARMOUR: u32 = 1;
/// A named kind of ammunition.
pub const PILASTER_ITEM_AMMO: u32 = 2;
/// A named weapon.
pub const PILASTER_ITEM_WEAPON: u32 = 3;
/// A named key.
pub const PILASTER_ITEM_KEY: u32 = 4;
/// A named power-up.
pub const PILASTER_ITEM_POWER: u32 = 5;

/// A ray has hit a wall.
pub const PILASTER_HIT_WALL: u32 = 0;
/// A ray has hit a floor.
pub const PILASTER_HIT_FLOOR: u32 = 1;
/// A ray has hit a ceiling.
pub const PILASTER_HIT_CEILING: u32 = 2;
/// A ray has hit the sky.
pub const PILASTER_HIT_SKY: u32 = 3;
/// A ray has hit an actor.
pub const PILASTER_HIT_ACTOR: u32 = 4;

/// Stands for no tag. A WAD's tags are its own numbers, and a TOML map's are numbered from 0 in alphabetical order.
pub const PILASTER_NO_TAG: u32 = 0xffff_ffff;

/// Names one actor until its map ends, across saves too. It is the same number that effects see. 0 is no actor.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameActorId(pub u32);

/// A point, a direction or a velocity. Lengths are map units, and speeds are map units a tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    /// East.
    pub x: f64,
    /// North.
    pub y: f64,
    /// Up.
    pub z: f64,
}

/// Why a behaviour is running, and on whom. The behaviour may change `damage` and `is_refused`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct BehaviourCall {
    /// The size of this struct.
    pub size: u32,
    /// One of `PILASTER_CAUSE_...`.
    pub cause: u32,
    /// The thing whose step or hook this is, or the activator of an action. It is the player for a weapon's step, and
    /// for the whole game's `on_start` and `on_tick`.
    pub actor: GameActorId,
    /// The attacker in `on_damage` and `on_death`, if there is one, and the collector in `on_pickup`.
    pub other: GameActorId,
    /// The tag that an action is aimed at, or `PILASTER_NO_TAG`.
    pub tag: u32,
    /// In `on_damage`, the damage before the skill and armour change it.
    pub damage: i32,
    /// Set this to leave a pickup where it is, or to say that an action has done nothing.
    pub is_refused: bool,
}

/// The value that the rules give to a parameter.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Parameter<'a> {
    /// The size of this struct.
    pub size: u32,
    /// A number, or 1 for true and 0 for false.
    pub number: f64,
    /// A string.
    pub text: Text<'a>,
}

/// An actor as it is now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GameActor<'a> {
    /// The size of this struct.
    #[doc(hidden)]
    pub size: u32,
    /// The actor's id.
    pub id: GameActorId,
    /// The name of the actor's kind.
    #[doc(hidden)]
    pub kind: Text<'a>,
    /// The name of the actor's state.
    #[doc(hidden)]
    pub state: Text<'a>,
    /// The middle of the actor's feet.
    pub position: Vector,
    /// The actor's momentum. A monster's walking is not included.
    pub velocity: Vector,
    /// The way that the actor faces, in radians anticlockwise from east.
    pub angle: f64,
    /// The body's radius.
    pub radius: f64,
    /// The body's height.
    pub height: f64,
    /// 0 for the dead, and for things that cannot be hurt.
    pub health: i32,
    /// The actor that this one is after, or 0.
    #[doc(hidden)]
    pub target: GameActorId,
    /// The actor that fired this projectile or killed this corpse, or 0.
    #[doc(hidden)]
    pub owner: GameActorId,
    /// The tag that the map gave the actor, or `PILASTER_NO_TAG`.
    #[doc(hidden)]
    pub tag: u32,
    /// Whether the actor's kind has health and chases. This stays true after its death.
    pub is_monster: bool,
    /// Whether the actor stands on the floor.
    pub is_on_ground: bool,
    /// Whether the map has given the actor an action, which its death or its collection sets off.
    pub has_trigger: bool,
    /// Whether the map may be impossible to finish without the actor, so that `remove` refuses it. It has a trigger,
    /// or is a key that the player lacks, or is one of the map's own bosses or carriers of keys.
    pub is_needed: bool,
}

/// What the player has, besides what every actor has.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GamePlayer<'a> {
    /// The size of this struct.
    #[doc(hidden)]
    pub size: u32,
    /// The player's actor.
    pub id: GameActorId,
    /// The name of the weapon in hand, or an empty string.
    #[doc(hidden)]
    pub weapon: Text<'a>,
    /// Where the player's eye is.
    pub eye: Vector,
    /// The direction in which the player aims. Its length is 1.
    pub aim: Vector,
    /// Whether the fire button is held.
    pub is_firing: bool,
    /// Whether the use button is held.
    pub is_using: bool,
}

/// The map in play.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GameMap<'a> {
    /// The size of this struct.
    #[doc(hidden)]
    pub size: u32,
    /// The skill's place in the game's list, from 0 for the easiest.
    pub skill: u32,
    /// The map's name.
    #[doc(hidden)]
    pub name: Text<'a>,
    /// The ticks since the map began. There are 35 in a second.
    pub ticks: u64,
    /// Where the player starts.
    pub start: Vector,
}

/// A kind of thing in the rules.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GameKind<'a> {
    /// The size of this struct.
    #[doc(hidden)]
    pub size: u32,
    /// The number by which WADs place the thing, or 0.
    pub number: u32,
    /// The kind's name.
    #[doc(hidden)]
    pub name: Text<'a>,
    /// The first kind of ammunition that the pickup gives, or an empty string.
    #[doc(hidden)]
    pub gives_ammo: Text<'a>,
    /// The weapon that the pickup gives, or an empty string.
    #[doc(hidden)]
    pub gives_weapon: Text<'a>,
    /// The body's radius.
    pub radius: f64,
    /// The body's height.
    pub height: f64,
    /// The walking speed.
    pub speed: f64,
    /// The health that the thing starts with.
    pub health: i32,
    /// The health that the pickup gives.
    pub gives_health: i32,
    /// The armour that the pickup gives.
    pub gives_armour: i32,
    /// How much of its first kind of ammunition the pickup gives.
    pub ammo_amount: u32,
    /// Whether the pickup gives a key.
    pub gives_key: bool,
    /// Whether the pickup gives a power-up.
    pub gives_power: bool,
    /// Whether the player can pick the thing up.
    pub is_pickup: bool,
    /// Whether the thing has health and chases.
    pub is_monster: bool,
    /// Whether the thing is included in the map's kill count.
    pub counts_as_kill: bool,
    /// Whether the thing flies.
    pub flies: bool,
    /// Whether the thing has a `melee` state.
    pub has_melee: bool,
    /// Whether the thing has a `missile` state.
    pub has_missile: bool,
    /// Whether the thing's death or its steps can set off an action in this map, or those of a thing that it spawns can.
    pub is_boss: bool,
    /// Whether the thing drops or spawns a key, or a thing that does.
    pub drops_key: bool,
    /// Whether one of the thing's attacks spawns monsters.
    pub spawns_monsters: bool,
    /// Whether one of the game's teleporters shows the thing as its flash.
    pub is_teleport_flash: bool,
    /// Whether the rules give the thing a sprite, and the game's WADs do not lack it. Doom's first game lacks the
    /// second's monsters. Picture files do not count, because a demo must play without them.
    pub has_picture: bool,
}

/// A weapon in the rules.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GameWeapon<'a> {
    /// The size of this struct.
    #[doc(hidden)]
    pub size: u32,
    /// The slot that selects the weapon.
    pub slot: u32,
    /// The weapon's name.
    #[doc(hidden)]
    pub name: Text<'a>,
    /// The name of the weapon's ammunition, or an empty string.
    #[doc(hidden)]
    pub ammo: Text<'a>,
}

/// A place at which the map has a thing, on any skill.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GameSpot<'a> {
    /// The size of this struct.
    #[doc(hidden)]
    pub size: u32,
    /// The name of the thing's kind.
    #[doc(hidden)]
    pub kind: Text<'a>,
    /// The place, on the floor.
    pub position: Vector,
    /// The way that the thing faces, in radians.
    pub angle: f64,
}

/// The sector at a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GameSector {
    /// The size of this struct.
    #[doc(hidden)]
    pub size: u32,
    /// The sector's tag, or `PILASTER_NO_TAG`.
    #[doc(hidden)]
    pub tag: u32,
    /// The floor's height.
    pub floor: f64,
    /// The ceiling's height.
    pub ceiling: f64,
    /// Whether the floor hurts the player or kills monsters.
    pub is_harmful: bool,
}

/// Where a ray ends.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GameHit {
    /// The size of this struct.
    #[doc(hidden)]
    pub size: u32,
    /// One of `PILASTER_HIT_...`.
    #[doc(hidden)]
    pub what: u32,
    /// The point that was hit.
    pub position: Vector,
    /// The direction straight out of the surface. Its length is 1.
    pub normal: Vector,
    /// The actor that was hit, or 0.
    #[doc(hidden)]
    pub actor: GameActorId,
}
