//! The events that the game sends to a plugin.

use crate::abi::{self, Event, Text, own_size};

/// The kind of an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum EventKind {
    /// A kind of event from a game that is newer than this SDK.
    Unknown = 0,
    /// A map has started, or the plugin was loaded while a map was running.
    MapStart = abi::PILASTER_EVENT_MAP_START,
    /// A weapon was fired.
    Shot = abi::PILASTER_EVENT_SHOT,
    /// A shot hit a surface or an actor.
    Hit = abi::PILASTER_EVENT_HIT,
    /// Something exploded.
    Explosion = abi::PILASTER_EVENT_EXPLOSION,
    /// The player picked up an item.
    Pickup = abi::PILASTER_EVENT_PICKUP,
    /// An actor or the player died.
    Death = abi::PILASTER_EVENT_DEATH,
}

/// Every kind of event except [`EventKind::Unknown`].
pub const EVENT_KINDS: [EventKind; 6] =
    [EventKind::MapStart, EventKind::Shot, EventKind::Hit, EventKind::Explosion, EventKind::Pickup, EventKind::Death];

impl<'a> Event<'a> {
    /// Makes an event to [`send`](crate::plugin::Harness::send) in a test.
    pub fn new(kind: EventKind, name: &'a str, position: [f32; 3]) -> Self {
        Self { size: own_size::<Self>(), kind: kind as u32, name: Text::new(name), position }
    }

    /// The kind of event.
    pub fn kind(&self) -> EventKind {
        EVENT_KINDS.into_iter().find(|&kind| kind as u32 == self.kind).unwrap_or(EventKind::Unknown)
    }

    /// The map's name, or the name that the game's rules give to the thing that was fired, hit, picked up or killed.
    pub fn name(&self) -> &'a str {
        self.name.as_str()
    }
}
