//! What a plugin hears of the game.

use super::Event;
use crate::abi::{self, Text, own_size};

/// What an [`Event`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum EventKind {
    /// A kind from a game newer than this SDK.
    Unknown = 0,
    /// A map has begun, or the plugin has been loaded into one.
    MapStart = abi::PILASTER_EVENT_MAP_START,
    /// A weapon was fired.
    Shot = abi::PILASTER_EVENT_SHOT,
    /// A shot struck a surface or an actor.
    Hit = abi::PILASTER_EVENT_HIT,
    /// Something blew up.
    Explosion = abi::PILASTER_EVENT_EXPLOSION,
    /// The player took something.
    Pickup = abi::PILASTER_EVENT_PICKUP,
    /// An actor or the player died.
    Death = abi::PILASTER_EVENT_DEATH,
}

/// All but [`EventKind::Unknown`].
pub const EVENT_KINDS: [EventKind; 6] =
    [EventKind::MapStart, EventKind::Shot, EventKind::Hit, EventKind::Explosion, EventKind::Pickup, EventKind::Death];

impl<'a> Event<'a> {
    /// An event to [`send`](super::Harness::send) in a test.
    pub fn new(kind: EventKind, name: &'a str, position: [f32; 3]) -> Self {
        Self { size: own_size::<Self>(), kind: kind as u32, name: Text::new(name), position }
    }

    /// What happened.
    pub fn kind(&self) -> EventKind {
        EVENT_KINDS.into_iter().find(|&kind| kind as u32 == self.kind).unwrap_or(EventKind::Unknown)
    }

    /// The map's name, or the name in the game's rules of what was fired, hit, taken or killed.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }
}
