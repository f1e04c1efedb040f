//! The events that the game sends to a plugin.

use super::optional_actor;
use crate::abi::{self, Event, PILASTER_NO_ACTOR, Surface, Text, own_size};

/// The kind of an [`Event`], which says what details the event has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum EventKind {
    /// A kind of event from a game that is newer than this SDK.
    Unknown = 0,
    /// A map has started, or the plugin was loaded while a map was running. `name` is the map's name.
    MapStart = abi::PILASTER_EVENT_MAP_START,
    /// The player, who is the `source`, fired the weapon `name` in `direction`.
    Shot = abi::PILASTER_EVENT_SHOT,
    /// An attack by `source` travelled in `direction` and hit something. Either it did `amount` damage to `target`,
    /// whose kind is `name`, or it hit `surface`. A hit on the player is reported only as damage.
    Hit = abi::PILASTER_EVENT_HIT,
    /// An actor of the kind `name` exploded. `source` fired it or set it off.
    Explosion = abi::PILASTER_EVENT_EXPLOSION,
    /// The player picked up `target`, whose kind is `name`. There may be a `message`.
    Pickup = abi::PILASTER_EVENT_PICKUP,
    /// `target`, an actor or the player, died. `name` is its kind, and the other fields are those of the last damage.
    Death = abi::PILASTER_EVENT_DEATH,
    /// `target`, an actor or the player, took `amount` damage, before armour. `name` is its kind. Damage from an attack
    /// or a blast has a `source`, an `origin` and a `direction`. Damage from a floor or a crusher has none.
    Damage = abi::PILASTER_EVENT_DAMAGE,
    /// The monster `source` made the attack `name` in `direction`. It may have a `target`.
    Attack = abi::PILASTER_EVENT_ATTACK,
    /// The player stepped on `surface`, at a speed of `amount` map units a second.
    Footstep = abi::PILASTER_EVENT_FOOTSTEP,
    /// The player landed on `surface`, at a speed of `amount` map units a second.
    Landing = abi::PILASTER_EVENT_LANDING,
    /// The action `name` began to move `surface` up or down, as `direction` says. A door is a ceiling that moves, and a
    /// lift is a floor. `position` is the middle of the surface.
    MoveStart = abi::PILASTER_EVENT_MOVE_START,
    /// A door, a lift or another surface stopped moving. The fields are those of its start.
    MoveStop = abi::PILASTER_EVENT_MOVE_STOP,
    /// The player found a secret.
    Secret = abi::PILASTER_EVENT_SECRET,
    /// The player began to raise the weapon `name`.
    WeaponChange = abi::PILASTER_EVENT_WEAPON_CHANGE,
    /// `target`, an actor or the player, was teleported from `origin` to `position`. `name` is its kind.
    Teleport = abi::PILASTER_EVENT_TELEPORT,
    /// The HUD was asked to show `message` for about `amount` seconds.
    Message = abi::PILASTER_EVENT_MESSAGE,
    /// The game played its sound `name`. The player's own sounds are at the player's eye.
    Sound = abi::PILASTER_EVENT_SOUND,
    /// A menu or a plugin paused the game.
    Pause = abi::PILASTER_EVENT_PAUSE,
    /// The game went on after a pause.
    Resume = abi::PILASTER_EVENT_RESUME,
    /// The game was saved.
    Save = abi::PILASTER_EVENT_SAVE,
    /// A saved game was loaded. This comes after the map start event and `load_from_game`.
    Load = abi::PILASTER_EVENT_LOAD,
    /// The player reached an exit of the map `name`.
    MapEnd = abi::PILASTER_EVENT_MAP_END,
}

/// Every kind of event except [`EventKind::Unknown`].
pub const EVENT_KINDS: [EventKind; 22] = [
    EventKind::MapStart,
    EventKind::Shot,
    EventKind::Hit,
    EventKind::Explosion,
    EventKind::Pickup,
    EventKind::Death,
    EventKind::Damage,
    EventKind::Attack,
    EventKind::Footstep,
    EventKind::Landing,
    EventKind::MoveStart,
    EventKind::MoveStop,
    EventKind::Secret,
    EventKind::WeaponChange,
    EventKind::Teleport,
    EventKind::Message,
    EventKind::Sound,
    EventKind::Pause,
    EventKind::Resume,
    EventKind::Save,
    EventKind::Load,
    EventKind::MapEnd,
];

impl<'a> Event<'a> {
    /// The kind of event.
    pub fn kind(&self) -> EventKind {
        EVENT_KINDS.into_iter().find(|&kind| kind as u32 == self.kind).unwrap_or(EventKind::Unknown)
    }

    /// The name of a map, a weapon, an action, a sound or a kind of actor.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }

    /// The id of the actor or player that did it. For a projectile or a barrel, this is whoever fired it or set it off.
    ///
    /// That actor may have left the map.
    pub fn source(&self) -> Option<u32> {
        optional_actor(self.source)
    }

    /// The name of the [`source`](Self::source)'s kind. The player's is `player`.
    pub fn source_kind(&self) -> Option<&'a str> {
        self.source_kind.as_optional_str()
    }

    /// The id of the actor or player that it was done to. That actor may have left the map.
    pub fn target(&self) -> Option<u32> {
        optional_actor(self.target)
    }

    /// The unit vector along which an attack or a surface moved.
    pub fn direction(&self) -> Option<[f32; 3]> {
        (self.direction != [0.0; 3]).then_some(self.direction)
    }

    /// The wall, floor or ceiling that it happened to, with its normal and its texture.
    pub fn surface(&self) -> Option<Surface> {
        self.surface.if_present()
    }

    /// Text for the player, or an empty string.
    pub fn message(&self) -> &'a str {
        self.message.as_str()
    }
}

/// These make an event to [`send`](crate::plugin::Harness::send) in a test.
impl<'a> Event<'a> {
    /// An event with no details.
    pub fn new(kind: EventKind, name: &'a str, position: [f32; 3]) -> Self {
        Self {
            size: own_size::<Self>(),
            kind: kind as u32,
            name: Text::new(name),
            position,
            message: Text::new(""),
            source_kind: Text::new(""),
            source: PILASTER_NO_ACTOR,
            target: PILASTER_NO_ACTOR,
            amount: 0.0,
            direction: [0.0; 3],
            origin: position,
            surface: Surface::default(),
        }
    }

    /// Sets [`source`](Self::source) and [`source_kind`](Self::source_kind).
    #[must_use]
    pub fn with_source(self, id: u32, kind: &'a str) -> Self {
        Self { source: id, source_kind: Text::new(kind), ..self }
    }

    /// Sets [`target`](Self::target).
    #[must_use]
    pub fn with_target(self, id: u32) -> Self {
        Self { target: id, ..self }
    }

    /// Sets `amount`.
    #[must_use]
    pub fn with_amount(self, amount: f32) -> Self {
        Self { amount, ..self }
    }

    /// Sets `origin`.
    #[must_use]
    pub fn with_origin(self, origin: [f32; 3]) -> Self {
        Self { origin, ..self }
    }

    /// Sets [`direction`](Self::direction).
    #[must_use]
    pub fn with_direction(self, direction: [f32; 3]) -> Self {
        Self { direction, ..self }
    }

    /// Sets [`surface`](Self::surface).
    #[must_use]
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// Sets [`message`](Self::message).
    #[must_use]
    pub fn with_message(self, message: &'a str) -> Self {
        Self { message: Text::new(message), ..self }
    }
}
