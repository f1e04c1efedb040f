//! What the HUD remembers from frame to frame. It all comes from the world's events.

use std::f64::consts::{PI, TAU};
use std::time::Duration;

use pilaster_api::World;
use pilaster_api::world::{Event, EventKind};

/// A wound's direction is shown for this long. The face and the health gauge react for the shorter time.
const WOUND_TIME: Duration = Duration::from_millis(1300);
const FLINCH_TIME: Duration = Duration::from_millis(700);
const GRIN_TIME: Duration = Duration::from_secs(2);
const HIT_TIME: Duration = Duration::from_millis(180);
const KILL_TIME: Duration = Duration::from_millis(450);
/// With flashes turned off, a hit marker stays this much longer, so that it does not blink during rapid fire.
const CALM_MARKER_TIME: Duration = Duration::from_millis(350);
const MAX_WOUNDS: usize = 6;
/// A wound replaces an earlier one whose direction is within this many radians.
const SAME_DIRECTION: f64 = 0.5;

#[derive(Clone, Copy, Default)]
pub struct Timer {
    length: Duration,
    age: Duration,
}

impl Timer {
    fn new(length: Duration) -> Self {
        Self { length, age: Duration::ZERO }
    }

    fn is_running(self) -> bool {
        self.age < self.length
    }

    /// From 1 at the start to 0 at the end.
    pub fn share_left(self) -> f64 {
        1.0 - self.age.div_duration_f64(self.length).min(1.0)
    }
}

/// What the player's attacks have done to monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strike {
    Hit,
    Kill,
}

impl Strike {
    /// The most that the player has done in this frame. Hits on scenery, and fights between monsters, do not count.
    pub fn in_frame(world: World<'_>) -> Option<Self> {
        let player = world.player()?.id;
        let strike = |event: Event<'_>| {
            let strike = match event.kind {
                EventKind::Damage => Self::Hit,
                EventKind::Death => Self::Kill,
                _ => return None,
            };
            (event.source?.id == player && world.actor(event.target?.id)?.is_monster).then_some(strike)
        };
        world.events().filter_map(strike).max()
    }
}

/// The sign at the crosshair of the player's latest strike.
#[derive(Clone, Copy)]
pub struct Marker {
    pub strike: Strike,
    pub timer: Timer,
}

/// An attack that has hurt the player.
#[derive(Clone, Copy)]
pub struct Wound {
    pub damage: f64,
    /// The direction that the attack came from, anticlockwise from east. A harmful floor has none.
    direction: Option<f64>,
    pub timer: Timer,
}

/// The turn from one angle to another, from -π to π.
fn turn_between(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}

impl Wound {
    /// How far to the left of the line of sight the attack came from, in radians from -π to π.
    pub fn bearing(&self, world: World<'_>) -> Option<f64> {
        Some(turn_between(world.camera().angle, self.direction?))
    }

    fn has_direction_of(&self, other: &Self) -> bool {
        match (self.direction, other.direction) {
            (Some(own), Some(other)) => turn_between(own, other).abs() < SAME_DIRECTION,
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}

pub struct HudState {
    pub message: String,
    message_timer: Timer,
    pub marker: Option<Marker>,
    /// The oldest is first.
    wounds: Vec<Wound>,
    /// The status bar's face grins at a new weapon.
    grin_timer: Timer,
}

impl Default for HudState {
    fn default() -> Self {
        Self {
            message: String::with_capacity(256),
            message_timer: Timer::default(),
            marker: None,
            wounds: Vec::with_capacity(MAX_WOUNDS),
            grin_timer: Timer::default(),
        }
    }
}

impl HudState {
    pub fn is_grinning(&self) -> bool {
        self.grin_timer.is_running()
    }

    /// The wound that the player has only just taken, if there is one.
    pub fn wound(&self) -> Option<&Wound> {
        self.wounds.last().filter(|wound| wound.timer.age < FLINCH_TIME)
    }

    pub fn wounds(&self) -> &[Wound] {
        &self.wounds
    }

    /// Lets the frame's time pass, and then takes in the frame's events. `flashes` is the player's setting.
    pub fn update(&mut self, world: World<'_>, flashes: f64) {
        self.age(world.elapsed());
        for event in world.events() {
            match event.kind {
                EventKind::MapStart => {
                    self.wounds.clear();
                    self.marker = None;
                    let has_title = world.map_title() != world.map_name();
                    self.show(if has_title { world.map_title() } else { "" }, Event::USUAL_MESSAGE_TIME);
                }
                EventKind::PlayerHurt => self.add_wound(world, &event),
                EventKind::Pickup => {
                    if event.is_weapon {
                        self.grin_timer = Timer::new(GRIN_TIME);
                    }
                    if !event.message.is_empty() {
                        self.show(event.message, Event::USUAL_MESSAGE_TIME);
                    }
                }
                EventKind::Message => self.show(event.message, Duration::from_secs_f64(event.amount)),
                _ => {}
            }
        }
        // A hit must not cut short the sign of a kill.
        if let Some(strike) = Strike::in_frame(world)
            && self.marker.is_none_or(|marker| marker.strike <= strike)
        {
            let time = if strike == Strike::Kill { KILL_TIME } else { HIT_TIME };
            self.marker = Some(Marker { strike, timer: Timer::new(time + CALM_MARKER_TIME.mul_f64(1.0 - flashes)) });
        }
    }

    fn add_wound(&mut self, world: World<'_>, event: &Event<'_>) {
        let Some(player) = world.player() else { return };
        let direction = event.position.map(|[x, y, _]| (y - player.position[1]).atan2(x - player.position[0]));
        let wound = Wound { damage: event.amount, direction, timer: Timer::new(WOUND_TIME) };
        self.wounds.retain(|earlier| !earlier.has_direction_of(&wound));
        if self.wounds.len() == MAX_WOUNDS {
            self.wounds.remove(0);
        }
        self.wounds.push(wound);
    }

    fn show(&mut self, message: &str, time: Duration) {
        self.message.clear();
        self.message.push_str(message);
        self.message_timer = Timer::new(time);
    }

    fn age(&mut self, elapsed: Duration) {
        self.grin_timer.age += elapsed;
        self.message_timer.age += elapsed;
        if !self.message_timer.is_running() {
            self.message.clear();
        }
        if let Some(marker) = &mut self.marker {
            marker.timer.age += elapsed;
        }
        self.marker.take_if(|marker| !marker.timer.is_running());
        for wound in &mut self.wounds {
            wound.timer.age += elapsed;
        }
        self.wounds.retain(|wound| wound.timer.is_running());
    }
}
