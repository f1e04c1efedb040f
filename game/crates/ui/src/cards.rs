//! The screens between periods of play: the title, a map's tally, and the ending.

use pilaster_api::world::Picture;
use pilaster_api::{Frame, Overlay, OverlayContext, text_size};

use crate::canvas::{GOLD, UiCanvas};
use crate::label::{self, TEXT_COLOUR};
use crate::lettering::Font;

const PROMPT_COLOUR: [u8; 3] = [190, 180, 160];
/// The logo's maximum width, in dots.
const LOGO_WIDTH: f64 = 440.0;
const TEXT_WIDTH: f64 = 520.0;
const HEADING_SIZE: f64 = 3.6;
const MAX_LINES: usize = 24;
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";

pub struct TitleCard<'a> {
    pub logo: Option<&'a Picture>,
    pub title: &'a str,
    pub prompt: &'a str,
    /// Whether the card is drawn small, to leave room for a demo.
    pub is_small: bool,
}

impl Overlay for TitleCard<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let mut canvas = UiCanvas::for_world(frame, context.world());
        let (middle, size_factor) = (canvas.size[0] / 2.0, if self.is_small { 0.5 } else { 1.0 });
        let mut top = 12.0 * size_factor;
        if let Some(logo) = self.logo {
            let scale = size_factor * (LOGO_WIDTH / logo.width as f64).min(140.0 / logo.height as f64);
            canvas.centred(logo, [middle, top + logo.height as f64 * scale / 2.0], scale);
            top += logo.height as f64 * scale + 4.0;
        }
        let (size, colour) = if self.logo.is_some() { (2.6, TEXT_COLOUR) } else { (5.0, GOLD) };
        let size = (size * size_factor).min(TEXT_WIDTH / f64::from(text_size(self.title, 1)[0].max(1)));
        canvas.text([middle, top], self.title, size.max(1.5), colour);
        canvas.text(
            [middle, canvas.size[1] * if self.is_small { 0.26 } else { 0.88 }],
            self.prompt,
            2.2 * size_factor.max(0.7),
            GOLD,
        );
    }
}

/// A heading over some lines, in the middle of the screen.
pub struct Card<'a> {
    pub heading: &'a str,
    pub text: &'a str,
    pub prompt: &'a str,
    pub font: Font<'a>,
}

impl Overlay for Card<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let (mut canvas, font) = (UiCanvas::for_world(frame, context.world()), self.font);
        let size = if self.text.len() > 400 || self.text.lines().count() > 10 { 1.4 } else { 2.2 };
        let columns = TEXT_WIDTH * ALPHABET.len() as f64 / font.width(&canvas, ALPHABET, size);
        let text = label::wrapped(self.text, columns.max(8.0) as usize, MAX_LINES);
        let (middle, height) = (canvas.size[0] / 2.0, text.lines().count() as f64 * font.line_height(&canvas, size));
        let mut top = ((canvas.size[1] - height) / 2.0 - 56.0).max(4.0);
        if !self.heading.is_empty() {
            let size = HEADING_SIZE * (TEXT_WIDTH / font.width(&canvas, self.heading, HEADING_SIZE)).min(1.0);
            top += font.write(&mut canvas, [middle, top], self.heading, size, GOLD) + 6.0;
            if !text.is_empty() {
                canvas.fill([middle - 180.0, top], [360.0, 1.5], GOLD);
            }
        }
        if !text.is_empty() {
            top += 14.0 + font.write(&mut canvas, [middle, top + 14.0], &text, size, TEXT_COLOUR);
        }
        let top = (top + 20.0).min(canvas.size[1] - 18.0);
        canvas.text([middle, top], self.prompt, 1.6, PROMPT_COLOUR);
    }
}
