//! Turns the simulation's events into the public ones.

use std::time::Duration;

use pilaster_api::world::{Event, EventKind, SoundId};
use sim::{Sim, SimEvent};

pub enum LevelEvent {
    MapStart,
    Sim(SimEvent),
    /// A message that comes from outside the simulation, such as a hint about the controls.
    Message {
        text: String,
        lasts: Duration,
    },
}

impl LevelEvent {
    pub fn to_public<'a>(&'a self, sim: &'a Sim) -> Event<'a> {
        match self {
            Self::MapStart => Event { name: &sim.map().name, ..Event::new(EventKind::MapStart) },
            Self::Sim(event) => from_sim(*event, sim),
            Self::Message { text, lasts } => message(text, *lasts),
        }
    }
}

fn message(text: &str, lasts: Duration) -> Event<'_> {
    Event { message: text, amount: lasts.as_secs_f64(), ..Event::new(EventKind::Message) }
}

fn placed(kind: EventKind, name: &str, position: [f64; 3]) -> Event<'_> {
    Event { name, position: Some(position), ..Event::new(kind) }
}

fn from_sim(event: SimEvent, sim: &Sim) -> Event<'_> {
    let rules = sim.rules();
    match event {
        SimEvent::Sound(sound, position) => {
            Event { sound: Some(SoundId(sound.0)), position, ..Event::new(EventKind::Sound) }
        }
        SimEvent::Shot(weapon, position) => placed(EventKind::Shot, &rules[weapon].name, position),
        SimEvent::Hit(kind, position) => placed(EventKind::Hit, kind.map_or("", |kind| &rules[kind].name), position),
        SimEvent::Explosion(kind, position) => placed(EventKind::Explosion, &rules[kind].name, position),
        SimEvent::Death(kind, position) => placed(EventKind::Death, &rules[kind].name, position),
        SimEvent::Pickup(kind, position) => {
            let gift = rules[kind].pickup.as_ref();
            Event {
                message: gift.map_or("", |gift| &gift.message),
                is_weapon: gift.is_some_and(|gift| gift.weapon.is_some()),
                ..placed(EventKind::Pickup, &rules[kind].name, position)
            }
        }
        SimEvent::Hurt(damage, from) => {
            let position = from.map(|from| from.units()).map(|[x, y]| [x, y, sim.player_actor().feet()]);
            Event { amount: damage.into(), position, ..Event::new(EventKind::PlayerHurt) }
        }
        SimEvent::Landed(speed) => Event { amount: speed, ..Event::new(EventKind::PlayerLanded) },
        SimEvent::Teleported => Event::new(EventKind::PlayerTeleported),
        SimEvent::Locked(key) => message(&rules[key].message, Event::USUAL_MESSAGE_TIME),
        SimEvent::Secret => message("You have found a secret", Event::USUAL_MESSAGE_TIME),
        SimEvent::Done(action) => message(&rules[action].message, Event::USUAL_MESSAGE_TIME),
    }
}
