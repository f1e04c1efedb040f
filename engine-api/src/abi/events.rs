//! The events that the game sends to a plugin.

use super::Text;
use super::map::Surface;

/// A map has started, or the plugin was loaded while a map was running. `name` is the map's name.
pub const PILASTER_EVENT_MAP_START: u32 = 1;
/// The player, who is the `source`, fired the weapon `name` in `direction`.
pub const PILASTER_EVENT_SHOT: u32 = 2;
/// An attack by `source` travelled in `direction` and hit something. Either it did `amount` damage to `target`, whose
/// kind is `name`, or it hit `surface`. A hit on the player is reported only as damage.
pub const PILASTER_EVENT_HIT: u32 = 3;
/// An actor of the kind `name` exploded. `source` fired it or set it off.
pub const PILASTER_EVENT_EXPLOSION: u32 = 4;
/// The player picked up `target`, whose kind is `name`. There may be a `message`.
pub const PILASTER_EVENT_PICKUP: u32 = 5;
/// `target`, an actor or the player, died. `name` is its kind, and the other fields are those of the last damage.
pub const PILASTER_EVENT_DEATH: u32 = 6;
/// `target`, an actor or the player, took `amount` damage, before armour. `name` is its kind. Damage from an attack or
/// a blast has a `source`, an `origin` and a `direction`. Damage from a floor or a crusher has none.
pub const PILASTER_EVENT_DAMAGE: u32 = 7;
/// The monster `source` made the attack `name` in `direction`. It may have a `target`.
pub const PILASTER_EVENT_ATTACK: u32 = 8;
/// The player stepped on `surface`, at a speed of `amount` map units a second.
pub const PILASTER_EVENT_FOOTSTEP: u32 = 9;
/// The player landed on `surface`, at a speed of `amount` map units a second.
pub const PILASTER_EVENT_LANDING: u32 = 10;
/// The action `name` began to move `surface` up or down, as `direction` says. A door is a ceiling that moves, and a
/// lift is a floor. `position` is the middle of the surface.
pub const PILASTER_EVENT_MOVE_START: u32 = 11;
/// A door, a lift or another surface stopped moving. The fields are those of its start.
pub const PILASTER_EVENT_MOVE_STOP: u32 = 12;
/// The player found a secret.
pub const PILASTER_EVENT_SECRET: u32 = 13;
/// The player began to raise the weapon `name`.
pub const PILASTER_EVENT_WEAPON_CHANGE: u32 = 14;
/// `target`, an actor or the player, was teleported from `origin` to `position`. `name` is its kind.
pub const PILASTER_EVENT_TELEPORT: u32 = 15;
/// The HUD was asked to show `message` for about `amount` seconds.
pub const PILASTER_EVENT_MESSAGE: u32 = 16;
/// The game played its sound `name`. The player's own sounds are at the player's eye.
pub const PILASTER_EVENT_SOUND: u32 = 17;
/// A menu or a plugin paused the game.
pub const PILASTER_EVENT_PAUSE: u32 = 18;
/// The game went on after a pause.
pub const PILASTER_EVENT_RESUME: u32 = 19;
/// The game was saved.
pub const PILASTER_EVENT_SAVE: u32 = 20;
/// A saved game was loaded. This comes after the map start event and `load_from_game`.
pub const PILASTER_EVENT_LOAD: u32 = 21;
/// The player reached an exit of the map `name`.
pub const PILASTER_EVENT_MAP_END: u32 = 22;

/// Something that happened in the game. The kind of event says which details it has.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Event<'a> {
    /// The size of this struct.
    pub(crate) size: u32,
    /// One of `PILASTER_EVENT_...`.
    pub(crate) kind: u32,
    /// The name of a map, a weapon, an action, a sound or a kind of actor.
    pub(crate) name: Text<'a>,
    /// The event's position: east, north and up, in map units. An event with no place of its own is at the player's
    /// eye.
    pub position: [f32; 3],
    /// Text for the player, or an empty string.
    pub(crate) message: Text<'a>,
    /// The name of the source's kind, or an empty string.
    pub(crate) source_kind: Text<'a>,
    /// The id of the actor or player that did it, or `PILASTER_NO_ACTOR`. That actor may have left the map.
    pub(crate) source: u32,
    /// The id of the actor or player that it was done to, or `PILASTER_NO_ACTOR`. That actor may have left the map.
    pub(crate) target: u32,
    /// A damage, a speed or a time, or else 0.
    pub amount: f32,
    /// The unit vector along which an attack or a surface moved, or else all zeros.
    pub(crate) direction: [f32; 3],
    /// Where an attacker, a blast or a teleported actor was. Without one of those, this equals `position`.
    pub origin: [f32; 3],
    /// The wall, floor or ceiling that it happened to. Its kind may be `PILASTER_SURFACE_NONE`.
    pub(crate) surface: Surface,
}
