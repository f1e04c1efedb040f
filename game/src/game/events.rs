//! Takes what happened in a tick to the ears, the HUD, the pad and the plugins.

use std::time::Duration;

use pilaster_api::GraphicsBackend;
use pilaster_api::plugin::{self, EventKind};
use sim::Event;

use super::Game;

/// A landing this fast, and a blow this hard, shake the pad as much as it can be.
const HARDEST_LANDING: f64 = 20.0;
const HARDEST_BLOW: f64 = 30.0;
const SHAKE: Duration = Duration::from_millis(150);

impl Game {
    pub(super) fn take_events(&mut self) {
        let (sim, is_heard) = (&self.level.sim, !self.is_at_title());
        let rules = sim.rules();
        self.speaker.iter().for_each(|speaker| speaker.listen_from(sim.camera(), &self.config));
        for &event in sim.events() {
            let shake = match event {
                Event::Landed(speed) => speed / HARDEST_LANDING,
                Event::Hurt(damage, _) => 0.3 + f64::from(damage) / HARDEST_BLOW,
                _ => 0.0,
            };
            if is_heard {
                self.inputs.rumble(shake.min(1.0) * self.config.rumble, SHAKE);
            }
            match event {
                Event::Sound(sound, place) => {
                    self.speaker.iter().filter(|_| is_heard).for_each(|speaker| speaker.play(sound, place))
                }
                Event::Hurt(damage, from) => self.display.hurt(damage, from),
                Event::Pickup(kind, _) => rules[kind].gift.iter().for_each(|gift| self.display.pick_up(gift)),
                Event::Locked(key) => self.display.say(format_args!("{}", rules[key].message)),
                Event::Secret => self.display.say(format_args!("You have found a secret")),
                Event::Done(action) => self.display.say(format_args!("{}", rules[action].message)),
                Event::Teleported => self.previous = sim.camera(),
                _ => {}
            }
        }
        self.untold.extend_from_slice(sim.events());
    }

    /// A plugin is called with the frame's stage, so events wait for that.
    pub(super) fn tell_plugins(&mut self, backend: &mut dyn GraphicsBackend) {
        if !self.is_map_new && self.untold.is_empty() {
            return;
        }
        self.show_level();
        let moment = self.moment(backend, Duration::ZERO);
        let (stage, rules) = (self.level.stage(moment, backend), self.level.sim.rules());
        if std::mem::take(&mut self.is_map_new) {
            self.untold.clear();
            self.plugins.enter_map(&self.level.materials.colours, &stage);
        }
        for event in self.untold.drain(..) {
            let (kind, name, place) = match event {
                Event::Shot(weapon, place) => (EventKind::Shot, rules[weapon].name.as_str(), place),
                Event::Hit(thing, place) => (EventKind::Hit, thing.map_or("", |thing| &rules[thing].name), place),
                Event::Explosion(thing, place) => (EventKind::Explosion, rules[thing].name.as_str(), place),
                Event::Pickup(thing, place) => (EventKind::Pickup, rules[thing].name.as_str(), place),
                Event::Death(thing, place) => (EventKind::Death, rules[thing].name.as_str(), place),
                _ => continue,
            };
            self.plugins.send(&stage, &plugin::Event::new(kind, name, place.map(|along| along as f32)));
        }
    }
}
