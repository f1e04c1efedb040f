//! Tells the gauges or the status bar, and the sights, what to show.

use std::f64::consts::TAU;

use pilaster_api::{Frame, Overlay, OverlayContext};
use ui::{Bar, Font, Gauge, Gauges, Placer, Sights};
use world::Picture;
use world::rules::{AmmoId, Content, Count, Face, FrameId, KeyId, Mood, Need, ThingId, Widget};

use super::Game;
use crate::plugin_view::Moment;

/// Health is framed in red at this share of its start.
const LOW_HEALTH: f64 = 0.25;
/// A face looks towards a blow that comes from further aside than this, in degrees; and is in agony at more damage.
const ASIDE: f64 = 45.0;
const AGONY: i32 = 20;
/// For each glance of a face.
const GLANCE_TICKS: u64 = 17;

impl Game {
    /// Of the frame's height, what the status bar hides. None is shown unless its first picture is there.
    pub(super) fn bar_share(&self) -> f64 {
        let is_there = |widget: &&Widget| match &widget.content {
            Content::Picture(choices) => self.level.picture(choices.first().map(|&(frame, _)| frame), 0.0).is_some(),
            _ => false,
        };
        let first = self.level.sim.rules().hud.bar.first().filter(|_| self.has_hud).filter(is_there);
        first.map_or(0.0, |widget| (1.0 - widget.at[1] / 200.0).clamp(0.01, 0.5))
    }

    pub(super) fn draw_status(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>, moment: Moment) {
        let (sim, display, pixel_aspect) = (&self.level.sim, &self.display, moment.lens.pixel_aspect);
        let wound = display.wound.flatten().map(|from| moment.camera.at.bearing(from) - moment.camera.angle);
        if self.bar_share() > 0.0 {
            let mood = self.mood(wound.map(world::Angle::signed_degrees));
            let place_all = |place: &mut Placer<'_>| {
                sim.rules().hud.bar.iter().for_each(|widget| _ = self.place_widget(widget, mood, moment, place));
            };
            Bar { place_all: &place_all, pixel_aspect }.draw(frame, context);
        } else {
            self.draw_gauges(frame, context, moment);
        }
        let mut sights = Sights {
            level: (1.0 - self.bar_share()) / 2.0,
            has_crosshair: sim.player().hand.weapon.is_some() && sim.avatar().is_alive() && !display.has_automap,
            wound: wound.map(|bearing| bearing.turns() * TAU),
            message: &display.message,
            font: Font(&|letter| self.letter(letter)),
            pixel_aspect,
        };
        sights.draw(frame, context);
    }

    fn draw_gauges(&self, frame: &mut Frame<'_>, context: &OverlayContext<'_>, moment: Moment) {
        let sim = &self.level.sim;
        let (rules, player, health) = (sim.rules(), sim.player(), sim.avatar().health);
        let picture = |frame| self.level.picture(frame, moment.seconds);
        let gauge = |icon, value: u32| Gauge { icon: picture(icon), value, is_alarming: false };
        let ammo = |ammo @ AmmoId(index)| gauge(rules[ammo].icon, player.inventory.ammo[index as usize]);
        let keys = (0..).map(KeyId).zip(&player.inventory.keys).filter(|(_, has)| **has);
        let is_low = f64::from(health) <= LOW_HEALTH * f64::from(rules[ThingId::PLAYER].health);
        let mut gauges = Gauges {
            plate: picture(rules.hud.plate),
            digits: picture(rules.hud.digits),
            health: Gauge {
                is_alarming: is_low || self.display.wound.is_some(),
                ..gauge(rules.hud.health, health as u32)
            },
            armour: (player.inventory.armour > 0).then(|| gauge(rules.hud.armour, player.inventory.armour as u32)),
            ammo: player.hand.weapon.and_then(|weapon| rules[weapon].ammo).map(ammo),
            keys: &mut keys.map(|(key, _)| (picture(rules[key].icon), rules[key].colour)),
            pixel_aspect: moment.lens.pixel_aspect,
        };
        gauges.draw(frame, context);
    }

    fn place_widget(&self, widget: &Widget, mood: Mood, moment: Moment, place: &mut Placer<'_>) -> Option<()> {
        let picture = |frame: FrameId| self.level.picture(Some(frame), moment.seconds);
        // A WAD's pictures are shifted right and down by their offsets, and a file's anchor is for standing on floors.
        let shifted = |picture: &Picture| [0, 1].map(|axis| widget.at[axis] - f64::from(picture.anchor[axis].min(0)));
        let whole = match &widget.content {
            Content::Picture(choices) => choices.iter().find(|(_, need)| need.is_none_or(|need| self.has(need)))?.0,
            Content::Face(face) => self.look_of(face, mood)?,
            Content::Number(count, digits) => {
                let (mut value, [mut x, y]) = (self.count(*count)?.min(999) as usize, widget.at);
                loop {
                    x -= picture(digits[0])?.width as f64;
                    place(picture(digits[value % 10])?, [x, y]);
                    value = Some(value / 10).filter(|&rest| rest > 0)?;
                }
            }
        };
        picture(whole).map(|picture| place(picture, shifted(picture)))
    }

    fn has(&self, need: Need) -> bool {
        let (inventory, rules) = (&self.level.sim.player().inventory, self.level.sim.rules());
        match need {
            Need::Key(key) => inventory.keys[key.0 as usize],
            Need::Slot(slot) => {
                rules.weapons.iter().zip(&inventory.weapons).any(|(weapon, &has)| has && weapon.slot == slot)
            }
        }
    }

    fn count(&self, count: Count) -> Option<u32> {
        let (sim, inventory) = (&self.level.sim, &self.level.sim.player().inventory);
        Some(match count {
            Count::Health => sim.avatar().health as u32,
            Count::Armour => inventory.armour as u32,
            Count::Loaded => inventory.ammo[sim.rules()[sim.player().hand.weapon?].ammo?.0 as usize],
            Count::Held(ammo) => inventory.ammo[ammo.0 as usize],
            Count::Most(ammo) => inventory.most(ammo, sim.rules()),
        })
    }

    /// `wound` is where the last blow came from, in degrees to the left.
    fn mood(&self, wound: Option<f64>) -> Mood {
        let (sim, display) = (&self.level.sim, &self.display);
        match wound {
            _ if !sim.avatar().is_alive() => Mood::Dead,
            _ if !display.glad_left.is_zero() => Mood::Glad,
            _ if display.wound.is_some() && display.last_damage > AGONY => Mood::Agony,
            Some(aside) if aside > ASIDE => Mood::HurtFromLeft,
            Some(aside) if aside < -ASIDE => Mood::HurtFromRight,
            _ if display.wound.is_some() => Mood::Fierce,
            _ if sim.powers().any(|(power, _)| power.protects) => Mood::Protected,
            _ => Mood::Calm,
        }
    }

    fn look_of(&self, Face(moods): &Face, mood: Mood) -> Option<FrameId> {
        let (sim, bands) = (
            &self.level.sim,
            Some(&moods[mood as usize]).filter(|bands| !bands.is_empty()).unwrap_or(&moods[Mood::Calm as usize]),
        );
        let whole = sim.rules()[ThingId::PLAYER].health as usize;
        let looks = bands.get(whole.saturating_sub(sim.avatar().health as usize) * bands.len() / (whole + 1))?;
        Some(looks[(((sim.ticks() / GLANCE_TICKS) as u32).wrapping_mul(0x9e37_79b9) >> 24) as usize % looks.len()])
    }
}
