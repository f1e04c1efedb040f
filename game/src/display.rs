//! What the HUD remembers from frame to frame: its message, its flashes, and whether the automap is up.

use std::cell::RefCell;
use std::fmt::{Arguments, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

use pilaster_api::Palette;
use sim::Sim;
use world::rules::{Gift, Power};
use world::{Map, Point};

use crate::actions::Action;
use crate::inputs::Activities;

const MESSAGE_LASTS: Duration = Duration::from_millis(2800);
const WOUND_LASTS: Duration = Duration::from_millis(700);
/// How far the picture is tinted: at most, for each point of damage, and less with each second.
const MOST_TINT: f32 = 0.55;
const TINT_A_POINT: f32 = 0.014;
const PICKUP_TINT: f32 = 0.12;
const POWER_TINT: f32 = 0.125;
const WARNING_TICKS: u64 = 128;
const GLADNESS_LASTS: Duration = Duration::from_secs(2);
const FADE: f32 = 0.6;
const HURT: [f32; 3] = [255.0, 10.0, 0.0];
const GLEAM: [f32; 3] = [255.0, 220.0, 110.0];
/// In dots a map unit; and how many times a held key doubles it in a second.
const ZOOMS: [f64; 2] = [0.01, 1.5];
const ZOOM_RATE: f64 = 1.6;

pub struct Display {
    pub message: String,
    message_left: Duration,
    /// The last blow, with where it came from if it came from anywhere.
    pub wound: Option<Option<Point>>,
    wound_left: Duration,
    pub last_damage: i32,
    /// At a new weapon.
    pub glad_left: Duration,
    /// Towards [`HURT`], and towards [`GLEAM`].
    tints: [f32; 2],
    pub has_automap: bool,
    pub zoom: f64,
    /// Scratch, for text that is made afresh in every frame.
    pub caption: RefCell<String>,
}

impl Default for Display {
    fn default() -> Self {
        let [message, caption] = [(); 2].map(|()| String::with_capacity(256));
        let (message_left, wound_left) = (Duration::ZERO, Duration::ZERO);
        Self {
            message,
            message_left,
            wound: None,
            wound_left,
            last_damage: 0,
            glad_left: Duration::ZERO,
            tints: [0.0; 2],
            has_automap: false,
            zoom: 0.16,
            caption: caption.into(),
        }
    }
}

impl Display {
    pub fn enter(&mut self, map: &Map) {
        (self.wound, self.tints) = (None, [0.0; 2]);
        self.say(format_args!("{}", if map.title == map.name { "" } else { &map.title }));
    }

    pub fn say(&mut self, message: Arguments<'_>) {
        self.say_for(MESSAGE_LASTS, message);
    }

    pub fn say_for(&mut self, time: Duration, message: Arguments<'_>) {
        self.message.clear();
        self.message.write_fmt(message).expect("a string accepts any text");
        self.message_left = time;
    }

    pub fn hurt(&mut self, damage: i32, from: Option<Point>) {
        self.tints[0] = (self.tints[0].max(0.1) + damage as f32 * TINT_A_POINT).min(MOST_TINT);
        (self.wound, self.wound_left, self.last_damage) = (Some(from), WOUND_LASTS, damage);
    }

    pub fn pick_up(&mut self, Gift { message, weapon, .. }: &Gift) {
        self.tints[1] = PICKUP_TINT;
        self.glad_left = if weapon.is_some() { GLADNESS_LASTS } else { self.glad_left };
        if !message.is_empty() {
            self.say(format_args!("{message}"));
        }
    }

    pub fn take_in(&mut self, input: &Activities, elapsed: Duration) {
        self.has_automap ^= input[Action::Automap].presses % 2 == 1;
        let [nearer, farther] = [Action::ZoomIn, Action::ZoomOut]
            .map(|action| f64::from(input[action].level) * elapsed.as_secs_f64() + f64::from(input[action].taps) * 0.1);
        self.zoom = (self.zoom * (ZOOM_RATE * (nearer - farther)).exp2()).clamp(ZOOMS[0], ZOOMS[1]);
    }

    pub fn age(&mut self, elapsed: Duration) {
        self.tints = self.tints.map(|tint| (tint - FADE * elapsed.as_secs_f32()).max(0.0));
        [self.message_left, self.wound_left, self.glad_left] =
            [self.message_left, self.wound_left, self.glad_left].map(|left| left.saturating_sub(elapsed));
        self.wound = self.wound.filter(|_| !self.wound_left.is_zero());
        if self.message_left.is_zero() {
            self.message.clear();
        }
    }

    /// The whole picture's colours: for a blow, a pickup or a power. `palettes` are a WAD's, for rules that name them.
    pub fn tint(&self, colours: &mut [[u8; 3]; 256], sim: &Sim, palettes: &[Palette]) {
        let hud = &sim.rules().hud;
        let graded = |range: &Option<RangeInclusive<u8>>, share: f32| {
            let (first, last) = range.clone()?.into_inner();
            Some(first + (f32::from(last - first) * share.min(1.0)).round() as u8)
        };
        let power = powers_shown(sim).find(|power| power.tint.is_some() || power.palette.is_some());
        let tints = [
            (self.tints[0], HURT, graded(&hud.hurt_palettes, self.tints[0] / MOST_TINT)),
            (self.tints[1], GLEAM, graded(&hud.pickup_palettes, self.tints[1] / PICKUP_TINT / 3.0)),
            power.map_or((0.0, HURT, None), |power| {
                (POWER_TINT, power.tint.unwrap_or_default().map(f32::from), power.palette)
            }),
        ];
        for (share, towards, palette) in tints.into_iter().filter(|(share, ..)| *share > 0.0) {
            if let Some(palette) = palette.and_then(|palette| palettes.get(usize::from(palette))) {
                return *colours = *palette.colours();
            }
            for colour in colours.iter_mut() {
                *colour = [0, 1, 2]
                    .map(|channel| (f32::from(colour[channel]) * (1.0 - share) + towards[channel] * share) as u8);
            }
        }
    }
}

/// One that is running out comes and goes.
pub fn powers_shown(sim: &Sim) -> impl Iterator<Item = &Power> {
    let is_shown = |&(power, age): &(&Power, u64)| {
        let left = power.lasts.map_or(u64::MAX, |lasts| u64::from(lasts) - age);
        power.shows.is_none_or(|shows| age < shows.into()) && (left > WARNING_TICKS || left % 32 >= 16)
    };
    sim.powers().filter(is_shown).map(|(power, _)| power)
}
