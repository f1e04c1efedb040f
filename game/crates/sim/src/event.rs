//! The events that a tick reports to the sound, the HUD and the plugins. The simulation never reads them back.

use world::Point;
use world::rules::{ActionId, KeyId, SoundId, ThingId, WeaponId};

use crate::Sim;

/// A position in map units: east, north and up.
pub type WorldPosition = [f64; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SimEvent {
    /// A sound with no position is the player's own.
    Sound(SoundId, Option<WorldPosition>),
    Shot(WeaponId, WorldPosition),
    /// An attack hit a thing, or a surface if the thing is `None`.
    Hit(Option<ThingId>, WorldPosition),
    Explosion(ThingId, WorldPosition),
    Pickup(ThingId, WorldPosition),
    Death(ThingId, WorldPosition),
    /// The player took this much damage, before armour. The point shows the direction that it came from, if any.
    Hurt(i32, Option<Point>),
    /// The player landed hard, at this speed in map units per tick.
    Landed(f64),
    Teleported,
    Locked(KeyId),
    Secret,
    /// The player activated an action that has a message.
    Done(ActionId),
}

impl Sim {
    pub(crate) fn play_sound(&mut self, sound: Option<SoundId>, place: Option<WorldPosition>) {
        if let Some(sound) = sound {
            self.events.push(SimEvent::Sound(sound, place));
        }
    }
}
