//! What a tick tells the ears, the HUD and the plugins. The simulation never reads these back.

use world::Point;
use world::rules::{ActionId, KeyId, SoundId, ThingId, WeaponId};

use crate::Sim;

/// East, north and up.
pub type Place = [f64; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// With no place, it is the player's own.
    Sound(SoundId, Option<Place>),
    Shot(WeaponId, Place),
    /// With no thing, a surface was hit.
    Hit(Option<ThingId>, Place),
    Explosion(ThingId, Place),
    Pickup(ThingId, Place),
    Death(ThingId, Place),
    /// The player took this much, before armour; from there, if it came from anywhere.
    Hurt(i32, Option<Point>),
    /// The player met the floor hard, at this many units a tick.
    Landed(f64),
    Teleported,
    Locked(KeyId),
    Secret,
    /// An action that has a message was done.
    Done(ActionId),
}

impl Sim {
    pub(crate) fn play_sound(&mut self, sound: Option<SoundId>, place: Option<Place>) {
        self.events.extend(sound.map(|sound| Event::Sound(sound, place)));
    }
}
