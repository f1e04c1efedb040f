//! What the HUD remembers from frame to frame. It all comes from the world's events.

use std::time::Duration;

use pilaster_api::World;
use pilaster_api::world::{Event, EventKind};

const WOUND_TIME: Duration = Duration::from_millis(700);
const GRIN_TIME: Duration = Duration::from_secs(2);

/// The last attack that hurt the player.
#[derive(Clone, Copy)]
pub struct Wound {
    pub damage: f64,
    /// Where the attack came from. A harmful floor has no place.
    source: Option<[f64; 3]>,
    time_left: Duration,
}

impl Wound {
    /// How far to the left of the line of sight the attack came from, in radians from -π to π.
    pub fn bearing(&self, world: World<'_>) -> Option<f64> {
        let [x, y, _] = self.source?;
        let camera = world.camera();
        let (sine, cosine) = ((y - camera.position[1]).atan2(x - camera.position[0]) - camera.angle).sin_cos();
        Some(sine.atan2(cosine))
    }
}

pub struct HudState {
    pub message: String,
    message_time_left: Duration,
    pub wound: Option<Wound>,
    /// The status bar's face grins for this much longer, at a new weapon.
    grin_time_left: Duration,
}

impl Default for HudState {
    fn default() -> Self {
        let message = String::with_capacity(256);
        Self { message, message_time_left: Duration::ZERO, wound: None, grin_time_left: Duration::ZERO }
    }
}

impl HudState {
    pub fn is_grinning(&self) -> bool {
        !self.grin_time_left.is_zero()
    }

    /// Lets the frame's time pass, and then takes in the frame's events.
    pub fn update(&mut self, world: World<'_>) {
        self.age(world.elapsed());
        for event in world.events() {
            match event.kind {
                EventKind::MapStart => {
                    self.wound = None;
                    let has_title = world.map_title() != world.map_name();
                    self.show(if has_title { world.map_title() } else { "" }, Event::USUAL_MESSAGE_TIME);
                }
                EventKind::PlayerHurt => {
                    self.wound = Some(Wound { damage: event.amount, source: event.position, time_left: WOUND_TIME });
                }
                EventKind::Pickup => {
                    if event.is_weapon {
                        self.grin_time_left = GRIN_TIME;
                    }
                    if !event.message.is_empty() {
                        self.show(event.message, Event::USUAL_MESSAGE_TIME);
                    }
                }
                EventKind::Message => self.show(event.message, Duration::from_secs_f64(event.amount)),
                _ => {}
            }
        }
    }

    fn show(&mut self, message: &str, time: Duration) {
        self.message.clear();
        self.message.push_str(message);
        self.message_time_left = time;
    }

    fn age(&mut self, elapsed: Duration) {
        self.grin_time_left = self.grin_time_left.saturating_sub(elapsed);
        self.message_time_left = self.message_time_left.saturating_sub(elapsed);
        if self.message_time_left.is_zero() {
            self.message.clear();
        }
        if let Some(wound) = &mut self.wound {
            wound.time_left = wound.time_left.saturating_sub(elapsed);
        }
        self.wound.take_if(|wound| wound.time_left.is_zero());
    }
}
