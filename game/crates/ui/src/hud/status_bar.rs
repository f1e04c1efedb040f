//! A status bar like Doom's: a game's own pictures, placed on a 320x200 screen at the bottom of the frame.

use std::collections::BTreeMap;

use pilaster_api::World;
use pilaster_api::world::hud::{Condition, HudPart, Mood, PartContent, Statistic, StatusBarPart};
use pilaster_api::world::{Picture, Player, SpriteId};

use super::state::HudState;
use crate::canvas::{CLASSIC_SCREEN, UiCanvas};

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

/// The share of the frame's height that the game's status bar covers. Gives 0 if there is no bar, or it is hidden.
pub fn status_bar_share(world: World<'_>) -> f64 {
    if !has_status_bar(world) || world.is_hidden(HudPart::StatusBar) {
        return 0.0;
    }
    (1.0 - world.hud_layout().status_bar[0].position[1] / CLASSIC_SCREEN[1]).clamp(0.01, 0.5)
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
}

impl StatusBar<'_> {
    pub fn draw(&self, canvas: &mut UiCanvas<'_, '_>) {
        let parts = &self.world.hud_layout().status_bar;
        let shown_parts = parts.iter().filter(|part| !self.world.is_hidden(hud_part(part, parts)));
        for StatusBarPart { position, content, .. } in shown_parts {
            match content {
                PartContent::Picture(choices) => {
                    let chosen = choices.iter().find(|&&(condition, _)| self.holds(condition));
                    self.draw_picture(canvas, chosen.map(|&(_, sprite)| sprite), *position);
                }
                PartContent::Face(moods) => self.draw_picture(canvas, self.face_picture(moods), *position),
                PartContent::Number(statistic, digits) => self.draw_number(canvas, *statistic, digits, *position),
                _ => {}
            }
        }
    }

    fn draw_picture(&self, canvas: &mut UiCanvas<'_, '_>, sprite: Option<SpriteId>, at: [f64; 2]) {
        let Some(picture) = sprite.and_then(|sprite| self.world.sprite_picture(sprite)) else { return };
        // A WAD's negative offsets shift a picture right and down. A positive anchor is only for standing on floors.
        place(canvas, picture, [0, 1].map(|axis| at[axis] - f64::from(picture.anchor[axis].min(0))));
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
            x -= zero.width as f64;
            place(canvas, digit, [x, y]);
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
        let Some(wound) = self.state.wound else {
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

/// Draws a picture with its top left corner at a place on the 320x200 screen.
fn place(canvas: &mut UiCanvas<'_, '_>, picture: &Picture, [x, y]: [f64; 2]) {
    let scale = canvas.classic_scale();
    let [width, height] = canvas.size;
    let corner = [width / 2.0 + (x - CLASSIC_SCREEN[0] / 2.0) * scale, height + (y - CLASSIC_SCREEN[1]) * scale];
    canvas.picture(picture, 0..picture.width, corner, scale, None);
}
