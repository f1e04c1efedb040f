//! The gauges for health, armour and ammunition in the frame's corners, and the player's keys.

use pilaster_api::World;
use pilaster_api::world::hud::HudPart;
use pilaster_api::world::{Key, Picture, Player, SpriteId};

use super::numbers::{DIGIT_WIDTH, Digits};
use super::options::{HudOptions, HudStyle};
use super::status_bar::StatusBar;
use crate::canvas::{BACKGROUND, GOLD, RED, STRETCH, UiCanvas};
use crate::captions::CAPTION_BAND;
use crate::label::TEXT_COLOUR;
use crate::shapes::shade;
use crate::text::TextStyle;

/// The gap between the gauges and the screen's edge, in dots.
const MARGIN: f64 = 6.0;
// The sizes of a gauge's parts are in dots, and grow with the HUD's size.
const PLATE: [f64; 2] = [124.0, 44.0];
const ICON: f64 = 30.0;
const ICON_MIDDLE: f64 = 24.0;
const DIGITS_RIGHT: f64 = 114.0;
const BAR_HEIGHT: f64 = 6.0;
const GAP: f64 = 3.0;
/// An armour gauge that stands on the health gauge is this much smaller.
const STACKED_ARMOUR: f64 = 0.8;
/// The gauges never shrink so far that a digit is narrower than this many pixels.
const LEAST_DIGIT_PIXELS: f64 = 8.0;
/// A digit whose picture is no wider than this needs every one of its columns. A wider one needs half of them.
const COARSE_DIGIT: f64 = 16.0;
/// Health is marked in red from this share of full health down.
const LOW_HEALTH: f64 = 0.25;
pub const HEALTH_COLOUR: [u8; 3] = [110, 210, 90];
pub const ARMOUR_COLOUR: [u8; 3] = [110, 170, 240];

pub struct Gauges<'a> {
    pub world: World<'a>,
    pub player: Player<'a>,
    pub options: &'a HudOptions,
    /// A game with a status bar lends the gauges its digits and its face.
    pub bar: Option<StatusBar<'a>>,
    pub is_hurt: bool,
}

/// What one gauge shows.
struct Reading<'a> {
    icon: Option<&'a Picture>,
    value: u32,
    /// The value at which a minimal gauge's bar is full.
    full: u32,
    colour: [u8; 3],
    is_alarming: bool,
}

/// Where a gauge is: its bottom left corner in dots, and its scale.
#[derive(Clone, Copy)]
struct Place {
    left: f64,
    bottom: f64,
    scale: f64,
}

impl<'a> Gauges<'a> {
    pub fn draw(&self, canvas: &mut UiCanvas<'_, '_>) {
        let digits = self.bar.as_ref().and_then(|_| Digits::of_status_bar(self.world));
        let digits = digits.unwrap_or_else(|| Digits::of_gauges(self.world));
        let box_width = canvas.size[0].min(canvas.size[1] * STRETCH * self.options.max_aspect);
        let left = (canvas.size[0] - box_width) / 2.0 + MARGIN;
        let right = canvas.size[0] - left;
        let bottom = canvas.size[1] - MARGIN;
        let room = bottom - CAPTION_BAND[1] * canvas.size[1];
        let scale = self.scale(canvas, digits, [right - left, room]);
        let width = self.gauge_width() * scale;
        let above = bottom - PLATE[1] * scale - 2.0;

        let armour_scale = (STACKED_ARMOUR * scale).max(least_scale(canvas, digits));
        let is_stacked = self.options.style == HudStyle::Full && PLATE[1] * (scale + armour_scale) + 2.0 <= room;
        if let Some(armour) = self.armour() {
            let place = if is_stacked {
                Place { left, bottom: above, scale: armour_scale }
            } else {
                Place { left: left + width + 2.0 * GAP * scale, bottom, scale }
            };
            self.draw_gauge(canvas, digits, &armour, place);
        }
        if let Some(health) = self.health() {
            self.draw_gauge(canvas, digits, &health, Place { left, bottom, scale });
        }
        if let Some(ammo) = self.ammo() {
            self.draw_gauge(canvas, digits, &ammo, Place { left: right - width, bottom, scale });
        }
        if (PLATE[1] + ICON + GAP) * scale + 2.0 <= room {
            self.draw_keys(canvas, [right, above - (ICON + GAP) * scale / 2.0], scale);
        } else {
            self.draw_keys(canvas, [right - width - GAP * scale, bottom - PLATE[1] * scale / 2.0], scale);
        }
    }

    /// The scale that the player has asked for, as far as the digits stay readable and the gauges fit in `room`.
    fn scale(&self, canvas: &UiCanvas<'_, '_>, digits: Digits<'_>, room: [f64; 2]) -> f64 {
        let of_style = match self.options.style {
            HudStyle::Compact if self.bar.is_some() => 1.0,
            HudStyle::Compact => 0.8,
            HudStyle::Minimal => 0.6,
            _ => 1.0,
        };
        // One row must hold three gauges and three keys.
        let row_width = 3.0 * (self.gauge_width() + ICON + GAP);
        let most = (room[0] / row_width).min(room[1] / (PLATE[1] + GAP));
        (of_style * self.options.size).max(least_scale(canvas, digits)).min(most)
    }

    fn gauge_width(&self) -> f64 {
        match self.options.style {
            HudStyle::Minimal => 3.0 * DIGIT_WIDTH,
            HudStyle::Compact => DIGITS_RIGHT,
            _ => PLATE[0],
        }
    }

    fn picture(&self, sprite: Option<SpriteId>) -> Option<&'a Picture> {
        self.world.sprite_picture(sprite?)
    }

    fn health(&self) -> Option<Reading<'a>> {
        let Player { health, full_health, .. } = self.player;
        let face = self.bar.as_ref().filter(|_| !self.world.is_hidden(HudPart::Face)).and_then(StatusBar::face);
        (!self.world.is_hidden(HudPart::Health)).then(|| Reading {
            icon: self.picture(face.or(self.world.hud_layout().health_icon)),
            value: health as u32,
            full: full_health as u32,
            colour: HEALTH_COLOUR,
            is_alarming: self.is_hurt || f64::from(health) <= LOW_HEALTH * f64::from(full_health),
        })
    }

    fn armour(&self) -> Option<Reading<'a>> {
        (self.player.armour > 0 && !self.world.is_hidden(HudPart::Armour)).then(|| Reading {
            icon: self.picture(self.world.hud_layout().armour_icon),
            value: self.player.armour as u32,
            full: self.player.full_health as u32,
            colour: ARMOUR_COLOUR,
            is_alarming: false,
        })
    }

    fn ammo(&self) -> Option<Reading<'a>> {
        let ammo = self.player.held_weapon?.ammo.filter(|_| !self.world.is_hidden(HudPart::Ammo))?;
        let icon = self.picture(ammo.icon);
        Some(Reading { icon, value: ammo.count, full: ammo.limit, colour: GOLD, is_alarming: false })
    }

    fn draw_gauge(&self, canvas: &mut UiCanvas<'_, '_>, digits: Digits<'_>, reading: &Reading<'_>, place: Place) {
        let Place { left, bottom, scale } = place;
        let size = [self.gauge_width() * scale, PLATE[1] * scale];
        let top = bottom - size[1];
        let middle_y = top + size[1] / 2.0;
        if self.options.style == HudStyle::Minimal {
            draw_bar(canvas, reading, [left, bottom - BAR_HEIGHT * scale], [size[0], BAR_HEIGHT * scale]);
            digits.draw(canvas, reading.value, [left + size[0], middle_y - BAR_HEIGHT * scale], scale);
            return;
        }
        if self.options.style == HudStyle::Full {
            if reading.is_alarming {
                canvas.fill([left - GAP, top - GAP], size.map(|side| side + 2.0 * GAP), RED);
            }
            match self.picture(self.world.hud_layout().plate) {
                Some(plate) => canvas.centred(plate, [left + size[0] / 2.0, middle_y], size[0] / plate.width as f64),
                None => canvas.fill([left, top], size, BACKGROUND),
            }
        } else {
            shade(canvas, self.world, [left, top], size);
            if reading.is_alarming {
                canvas.fill([left, bottom], [size[0], GAP], RED);
            }
        }
        if let Some(icon) = reading.icon {
            // A status bar's pictures are drawn for a coarser screen.
            let side = if self.bar.is_some() { PLATE[1] - GAP } else { ICON };
            draw_icon(canvas, icon, [left + ICON_MIDDLE * scale, middle_y], side * scale);
        }
        let padding = if self.options.style == HudStyle::Full { 0.0 } else { GAP };
        digits.draw(canvas, reading.value, [left + (DIGITS_RIGHT - padding) * scale, middle_y], scale);
    }

    /// Draws the player's keys in a row that runs to the left from `end`.
    fn draw_keys(&self, canvas: &mut UiCanvas<'_, '_>, end: [f64; 2], scale: f64) {
        if self.world.is_hidden(HudPart::Keys) {
            return;
        }
        let side = ICON * scale;
        for (place, key) in self.player.keys().filter(|key| key.is_owned).enumerate() {
            let middle = [end[0] - side * (0.5 + place as f64), end[1]];
            shade(canvas, self.world, middle.map(|along| along - side / 2.0), [side; 2]);
            match self.picture(key.icon) {
                // A status bar tells its keys apart by their places, so their pictures may differ only in colour.
                Some(icon) if self.bar.is_some() => {
                    draw_icon(canvas, icon, [middle[0], middle[1] - side / 4.0], side / 2.0);
                    draw_initial(canvas, key, [middle[0], middle[1] + side / 12.0], scale);
                }
                Some(icon) => draw_icon(canvas, icon, middle, side),
                None => {
                    canvas.fill(middle.map(|along| along - side / 3.0), [side / 1.5; 2], key.colour);
                    draw_initial(canvas, key, [middle[0], middle[1] - side / 5.0], scale);
                }
            }
        }
    }
}

/// The smallest scale at which these digits can be read in this frame.
fn least_scale(canvas: &UiCanvas<'_, '_>, digits: Digits<'_>) -> f64 {
    let cell = digits.cell_width();
    let pixels = if cell <= COARSE_DIGIT { cell } else { cell / 2.0 };
    pixels.clamp(LEAST_DIGIT_PIXELS, DIGIT_WIDTH) / (DIGIT_WIDTH * canvas.pixels_per_dot[0])
}

fn draw_bar(canvas: &mut UiCanvas<'_, '_>, reading: &Reading<'_>, corner: [f64; 2], size: [f64; 2]) {
    canvas.fill(corner.map(|along| along - 1.0), size.map(|side| side + 2.0), BACKGROUND);
    if reading.value > 0 {
        let share = (f64::from(reading.value) / f64::from(reading.full)).min(1.0);
        canvas.fill(corner, [size[0] * share, size[1]], if reading.is_alarming { RED } else { reading.colour });
    }
}

/// Draws an icon as large as fits in a square.
fn draw_icon(canvas: &mut UiCanvas<'_, '_>, icon: &Picture, middle: [f64; 2], side: f64) {
    canvas.centred(icon, middle, side / icon.width.max(icon.height) as f64);
}

fn draw_initial(canvas: &mut UiCanvas<'_, '_>, key: Key<'_>, top: [f64; 2], scale: f64) {
    let initial = key.name.chars().next().unwrap_or(' ').to_ascii_uppercase();
    TextStyle::built_in(1.6 * scale).write(canvas, top, initial.encode_utf8(&mut [0; 4]), TEXT_COLOUR);
}
