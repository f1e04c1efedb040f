//! Draws text for a plugin in the game's own fonts.

use super::{Blit, ColourTables};
use crate::abi::PILASTER_FONT_DIGITS;
use crate::world::hud::{PartContent, Statistic};
use crate::{Frame, World, text_size};

/// The height of a capital in the built-in font, in pixels at scale 1.
const BUILT_IN_HEIGHT: f32 = 7.0;
/// The width of a space in a game's font, as a fraction of a capital's height.
const SPACE_WIDTH: f32 = 0.55;
/// A game's pictures are made for pixels that are this much taller than they are wide.
const ART_ASPECT: f32 = 1.2;

/// One of the game's fonts, at one size.
pub struct GameText<'a> {
    world: World<'a>,
    uses_large_digits: bool,
    /// The height of a capital, in pixels.
    height: f32,
}

enum Glyph<'a> {
    /// A picture from the game's own font.
    Picture(Blit<'a>),
    /// A character that the game's own font lacks.
    Space,
    BuiltIn(char),
}

impl<'a> GameText<'a> {
    /// Gives `None` for a height at which nothing could be read.
    pub fn new(world: World<'a>, font: u32, height: f32) -> Option<Self> {
        let is_usable = (0.5..=Frame::MAX_HEIGHT as f32).contains(&height);
        is_usable.then_some(Self { world, uses_large_digits: font == PILASTER_FONT_DIGITS, height })
    }

    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|letter| self.advance(&self.glyph(letter))).sum()
    }

    pub fn draw(&self, frame: &mut Frame<'_>, [mut x, y]: [f32; 2], text: &str, colour: u8, colours: &ColourTables) {
        for letter in text.chars() {
            let glyph = self.glyph(letter);
            match &glyph {
                Glyph::Picture(blit) => blit.draw(frame, [x, y], colours),
                Glyph::Space => {}
                Glyph::BuiltIn(letter) => {
                    let black = colours.palette.nearest([0; 3]);
                    self.draw_outlined(frame, [x as i32, y as i32], *letter, colour, black);
                }
            }
            x += self.advance(&glyph);
        }
    }

    /// Draws a letter of the built-in font with an outline, as the game's own messages have.
    fn draw_outlined(&self, frame: &mut Frame<'_>, [x, y]: [i32; 2], letter: char, colour: u8, outline_colour: u8) {
        let mut buffer = [0; 4];
        let text = letter.encode_utf8(&mut buffer);
        let scale = self.built_in_scale();
        let reach = scale.div_ceil(2) as i32;
        for [right, down] in [[-reach, -reach], [reach, -reach], [-reach, reach], [reach, reach]] {
            frame.draw_text(x.saturating_add(right), y.saturating_add(down), text, scale, outline_colour);
        }
        frame.draw_text(x, y, text, scale, colour);
    }

    fn built_in_scale(&self) -> u32 {
        ((self.height / BUILT_IN_HEIGHT + 0.5) as u32).max(1)
    }

    fn advance(&self, glyph: &Glyph<'_>) -> f32 {
        match glyph {
            Glyph::Picture(blit) => blit.texel_count[0] as f32 * blit.scale[0],
            Glyph::Space => SPACE_WIDTH * self.height,
            Glyph::BuiltIn(_) => text_size(" ", self.built_in_scale())[0] as f32,
        }
    }

    fn glyph(&self, letter: char) -> Glyph<'a> {
        let digit = letter.to_digit(10).filter(|_| self.uses_large_digits);
        if let Some(blit) = digit.and_then(|digit| self.large_digit(digit as usize)) {
            return Glyph::Picture(blit);
        }
        let Some(capital) = self.world.font_letter('A') else { return Glyph::BuiltIn(letter) };
        let Some(picture) = self.world.font_letter(letter) else { return Glyph::Space };
        // A WAD's negative offset moves a letter such as a comma down.
        let anchor = [0.0, picture.anchor[1].min(0) as f32];
        Glyph::Picture(Blit { anchor, ..Blit::new(picture, self.scale_for(capital.height)) })
    }

    /// A digit of the status bar's health, or else of the gauges.
    fn large_digit(&self, digit: usize) -> Option<Blit<'a>> {
        let layout = self.world.hud_layout();
        let on_status_bar = layout.status_bar.iter().find_map(|part| match &part.content {
            PartContent::Number(Statistic::Health, digits) => self.world.sprite_picture(digits[digit]),
            _ => None,
        });
        if let Some(picture) = on_status_bar {
            return Some(Blit::new(picture, self.scale_for(picture.height)));
        }
        let strip = self.world.sprite_picture(layout.digits?).filter(|strip| strip.width >= 10)?;
        let cell_width = strip.width / 10;
        let whole = Blit::new(strip, self.scale_for(strip.height));
        Some(Blit { first_texel: [digit * cell_width, 0], texel_count: [cell_width, strip.height], ..whole })
    }

    /// The scale at which a picture of this height becomes as high as a capital.
    fn scale_for(&self, picture_height: usize) -> [f32; 2] {
        let down = self.height / picture_height as f32;
        [down * self.world.camera().pixel_aspect as f32 / ART_ASPECT, down]
    }
}
