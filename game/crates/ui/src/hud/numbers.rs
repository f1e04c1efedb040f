//! Draws a gauge's number, with whichever digits the game has.

use pilaster_api::World;
use pilaster_api::world::hud::{PartContent, Statistic};
use pilaster_api::world::{Picture, SpriteId};

use crate::canvas::{GOLD, UiCanvas};

/// The width of a digit's cell at scale 1, in dots.
pub const DIGIT_WIDTH: f64 = 22.0;
/// The built-in font's letters are this wide and high, in its own pixels.
const PLAIN_DIGIT: [f64; 2] = [6.0, 7.0];

#[derive(Clone, Copy)]
pub enum Digits<'a> {
    /// The digits 0 to 9, side by side in one picture.
    Strip(&'a Picture),
    /// A status bar's picture for each digit.
    Separate(World<'a>, &'a [SpriteId]),
    Plain,
}

impl<'a> Digits<'a> {
    pub fn of_gauges(world: World<'a>) -> Self {
        let strip = world.hud_layout().digits.and_then(|sprite| world.sprite_picture(sprite));
        strip.filter(|strip| strip.width >= 10).map_or(Self::Plain, Self::Strip)
    }

    /// The digits in which the game's status bar shows the health.
    pub fn of_status_bar(world: World<'a>) -> Option<Self> {
        let digits = world.hud_layout().status_bar.iter().find_map(|part| match &part.content {
            PartContent::Number(Statistic::Health, digits) => Some(digits),
            _ => None,
        })?;
        digits.iter().all(|&digit| world.sprite_picture(digit).is_some()).then_some(Self::Separate(world, digits))
    }

    /// The width of a digit's cell, in its picture's pixels.
    pub fn cell_width(self) -> f64 {
        match self {
            Self::Strip(strip) => (strip.width / 10) as f64,
            Self::Separate(world, digits) => world.sprite_picture(digits[0]).map_or(1.0, |zero| zero.width as f64),
            Self::Plain => PLAIN_DIGIT[0],
        }
    }

    /// Draws a number of up to three digits. `end` is the middle of its right edge.
    pub fn draw(self, canvas: &mut UiCanvas<'_, '_>, value: u32, end: [f64; 2], scale: f64) {
        let value = value.min(999) as usize;
        let width = DIGIT_WIDTH * scale;
        for (place, worth) in [1, 10, 100].into_iter().enumerate() {
            if value >= worth || worth == 1 {
                self.draw_digit(canvas, value / worth % 10, [end[0] - width * (place as f64 + 0.5), end[1]], width);
            }
        }
    }

    fn draw_digit(self, canvas: &mut UiCanvas<'_, '_>, digit: usize, middle: [f64; 2], width: f64) {
        let scale = width / self.cell_width();
        match self {
            Self::Strip(strip) => {
                let cell = strip.width / 10;
                let corner = [middle[0] - width / 2.0, middle[1] - strip.height as f64 * scale / 2.0];
                canvas.picture(strip, digit * cell..(digit + 1) * cell, corner, scale, None);
            }
            Self::Separate(world, digits) => {
                if let Some(picture) = world.sprite_picture(digits[digit]) {
                    canvas.centred(picture, middle, scale);
                }
            }
            Self::Plain => {
                let size = 0.8 * scale;
                let top = [middle[0], middle[1] - size * PLAIN_DIGIT[1] / 2.0];
                canvas.text(top, &"0123456789"[digit..=digit], size, GOLD);
            }
        }
    }
}
