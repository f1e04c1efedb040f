//! A status bar like Doom's: a game's own pictures, placed on a 320x200 screen at the bottom of the frame.

use std::collections::BTreeMap;

use pilaster_api::World;
use pilaster_api::world::hud::{Condition, HudPart, Mood, PartContent, Statistic, StatusBarPart};
use pilaster_api::world::{Picture, Player, SpriteId};

use super::state::HudState;
use crate::canvas::{CLASSIC_SCREEN, UiCanvas};
use crate::captions::CAPTION_BAND;

/// The face looks towards an attack that comes from further aside than this, in degrees.
const SIDE_ATTACK: f64 = 45.0;
/// The face is in agony after more damage than this.
const AGONY_DAMAGE: f64 = 20.0;
/// The face glances somewhere else after this many ticks.
const GLANCE_TICKS: u64 = 17;

/// Whether the game has a status bar whose first part is a picture that exists. Without one, the HUD shows gauges.
pub fn has_status_bar(world: World<'_>) -> bool {
    let Some(first) = world.hud_layout().status_bar.first() else { return false };
    let PartContent::Picture(choices) = &first.content else { return false };
    choices.first().is_some_and(|&(_, sprite)| world.sprite_picture(sprite).is_some())
}

/// The share of the frame's height that the game's status bar covers at size 1.
pub fn usual_share(world: World<'_>) -> f64 {
    let top = world.hud_layout().status_bar.first().map_or(CLASSIC_SCREEN[1], |first| first.position[1]);
    (1.0 - top / CLASSIC_SCREEN[1]).clamp(0.01, 0.5)
}

/// The sizes at which a status bar loses none of its pixels, fits across the frame, and keeps clear of the captions.
/// Size 1 is always among them.
#[derive(Clone, Copy)]
pub struct BarSizes {
    least: f64,
    most: f64,
}

impl Default for BarSizes {
    fn default() -> Self {
        Self { least: 0.0, most: 1.0 }
    }
}

impl BarSizes {
    pub fn for_frame(canvas: &UiCanvas<'_, '_>, world: World<'_>) -> Self {
        let scale = canvas.classic_scale();
        let least = (scale * canvas.pixels_per_dot[0]).recip();
        let widest = canvas.size[0] / (scale * CLASSIC_SCREEN[0]);
        let tallest = (1.0 - CAPTION_BAND[1]) / usual_share(world);
        Self { least: least.min(1.0), most: widest.min(tallest).max(1.0) }
    }

    pub fn nearest_to(self, size: f64) -> f64 {
        size.clamp(self.least, self.most)
    }
}

/// How far a picture's own offsets move it right and down.
///
/// A sprite's anchor is at its feet, and is only for standing on floors. So a positive offset counts only if the anchor
/// is in the upper half of the picture.
fn shift(picture: &Picture) -> [f64; 2] {
    let is_standing = picture.anchor[1] > picture.height as i32 / 2;
    picture.anchor_in_units().map(|offset| -if is_standing { offset.min(0.0) } else { offset })
}

/// The part of the HUD that a plugin must hide to hide this part of the bar.
fn hud_part(part: &StatusBarPart, whole_bar: &[StatusBarPart]) -> HudPart {
    match &part.content {
        PartContent::Number(Statistic::Health, _) => HudPart::Health,
        PartContent::Number(Statistic::Armour, _) => HudPart::Armour,
        PartContent::Number(..) => HudPart::Ammo,
        PartContent::Face(_) => HudPart::Face,
        PartContent::Picture(choices) if matches!(choices.first(), Some((Condition::Key(_), _))) => HudPart::Keys,
        _ => {
            // A picture at the end of a number, such as a per cent sign, belongs to that number.
            let is_number = |other: &&StatusBarPart| matches!(other.content, PartContent::Number(..));
            let number = whole_bar.iter().filter(is_number).find(|number| number.position == part.position);
            number.map_or(HudPart::StatusBar, |number| hud_part(number, whole_bar))
        }
    }
}

pub struct StatusBar<'a> {
    pub world: World<'a>,
    pub player: Player<'a>,
    pub state: &'a HudState,
    /// At size 1, the bar's 320x200 screen is as large as fits in the frame.
    pub size: f64,
}

impl StatusBar<'_> {
    pub fn draw(&self, canvas: &mut UiCanvas<'_, '_>) {
        let parts = &self.world.hud_layout().status_bar;
        let shown_parts = parts.iter().enumerate().filter(|(_, part)| !self.world.is_hidden(hud_part(part, parts)));
        for (index, StatusBarPart { position, content, .. }) in shown_parts {
            match content {
                PartContent::Picture(choices) => {
                    let chosen = choices.iter().find(|&&(condition, _)| self.holds(condition));
                    match chosen.and_then(|&(_, sprite)| self.world.sprite_picture(sprite)) {
                        Some(background) if index == 0 => self.draw_background(canvas, background, *position),
                        Some(picture) => self.place(canvas, picture, *position),
                        None => {}
                    }
                }
                PartContent::Face(moods) => {
                    if let Some(face) = self.face_picture(moods).and_then(|face| self.world.sprite_picture(face)) {
                        self.place(canvas, face, *position);
                    }
                }
                PartContent::Number(statistic, digits) => self.draw_number(canvas, *statistic, digits, *position),
                _ => {}
            }
        }
    }

    /// The face that the bar would show, if it has one.
    pub fn face(&self) -> Option<SpriteId> {
        self.world.hud_layout().status_bar.iter().find_map(|part| match &part.content {
            PartContent::Face(moods) => self.face_picture(moods),
            _ => None,
        })
    }

    /// A background that is made for wide screens is centred, whatever its own offset.
    fn draw_background(&self, canvas: &mut UiCanvas<'_, '_>, picture: &Picture, [x, y]: [f64; 2]) {
        let overhang = (picture.size_in_units()[0] - CLASSIC_SCREEN[0]) / 2.0;
        let x = if overhang > 0.0 { -overhang.floor() - shift(picture)[0] } else { x };
        self.place(canvas, picture, [x, y]);
    }

    /// Draws a picture at a place on the 320x200 screen.
    fn place(&self, canvas: &mut UiCanvas<'_, '_>, picture: &Picture, at: [f64; 2]) {
        let scale = canvas.classic_scale() * self.size;
        let [x, y] = [0, 1].map(|axis| at[axis] + shift(picture)[axis]);
        let [width, height] = canvas.size;
        let corner = [width / 2.0 + (x - CLASSIC_SCREEN[0] / 2.0) * scale, height + (y - CLASSIC_SCREEN[1]) * scale];
        canvas.scaled_picture(picture, corner, scale, None);
    }

    /// Draws up to three digits, whose right edge is at `x`.
    fn draw_number(
        &self,
        canvas: &mut UiCanvas<'_, '_>,
        statistic: Statistic,
        digits: &[SpriteId],
        [mut x, y]: [f64; 2],
    ) {
        let (Some(value), Some(zero)) = (self.value(statistic), self.world.sprite_picture(digits[0])) else { return };
        let mut rest = value.min(999) as usize;
        while let Some(digit) = self.world.sprite_picture(digits[rest % 10]) {
            x -= zero.size_in_units()[0];
            self.place(canvas, digit, [x, y]);
            rest /= 10;
            if rest == 0 {
                break;
            }
        }
    }

    fn holds(&self, condition: Condition) -> bool {
        match condition {
            Condition::Key(index) => self.player.keys().nth(index).is_some_and(|key| key.is_owned),
            Condition::WeaponInSlot(slot) => self.player.weapons().any(|weapon| weapon.is_owned && weapon.slot == slot),
            _ => true,
        }
    }

    fn value(&self, statistic: Statistic) -> Option<u32> {
        match statistic {
            Statistic::Health => Some(self.player.health as u32),
            Statistic::Armour => Some(self.player.armour as u32),
            Statistic::HeldWeaponAmmo => Some(self.player.held_weapon?.ammo?.count),
            Statistic::Ammo(index) => Some(self.player.ammo().nth(index)?.count),
            Statistic::AmmoLimit(index) => Some(self.player.ammo().nth(index)?.limit),
            _ => None,
        }
    }

    fn mood(&self) -> Mood {
        if !self.player.is_alive() {
            return Mood::Dead;
        }
        if self.state.is_grinning() {
            return Mood::Glad;
        }
        let Some(wound) = self.state.wound() else {
            let is_invulnerable = self.player.powers().any(|power| power.is_invulnerability);
            return if is_invulnerable { Mood::Protected } else { Mood::Calm };
        };
        match wound.bearing(self.world).map(f64::to_degrees) {
            _ if wound.damage > AGONY_DAMAGE => Mood::Agony,
            Some(left) if left > SIDE_ATTACK => Mood::HurtFromLeft,
            Some(left) if left < -SIDE_ATTACK => Mood::HurtFromRight,
            _ => Mood::Fierce,
        }
    }

    /// Chooses the face by mood, then by health, and then at random for each glance.
    fn face_picture(&self, moods: &BTreeMap<Mood, Vec<Vec<SpriteId>>>) -> Option<SpriteId> {
        let by_health = moods.get(&self.mood()).or(moods.get(&Mood::Calm))?;
        let full_health = self.player.full_health as usize;
        let lost_health = full_health.saturating_sub(self.player.health as usize);
        let glances = by_health.get(lost_health * by_health.len() / (full_health + 1))?;
        let roll = ((self.world.ticks() / GLANCE_TICKS) as u32).wrapping_mul(0x9e37_79b9) >> 24;
        Some(glances[roll as usize % glances.len()])
    }
}
