//! What is shown between spells of play: the title, a map's tally, and the ending.

use pilaster_api::{Frame, Overlay, OverlayContext, text_size};
use world::Picture;

use crate::Font;
use crate::easel::{Easel, GOLD};
use crate::label::{self, PLAIN};

const FAINT: [u8; 3] = [190, 180, 160];
/// In dots.
const LOGO_WIDTH: f64 = 440.0;
const PROSE_WIDTH: f64 = 520.0;
const HEADING: f64 = 3.6;
const MOST_LINES: usize = 24;
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";

pub struct TitleCard<'a> {
    pub logo: Option<&'a Picture>,
    pub title: &'a str,
    pub prompt: &'a str,
    /// It makes way for a demo.
    pub is_small: bool,
    pub pixel_aspect: f64,
}

impl Overlay for TitleCard<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let mut easel = Easel::new(frame, context.palette(), self.pixel_aspect);
        let (middle, share) = (easel.size[0] / 2.0, if self.is_small { 0.5 } else { 1.0 });
        let mut top = 12.0 * share;
        if let Some(logo) = self.logo {
            let scale = share * (LOGO_WIDTH / logo.width as f64).min(140.0 / logo.height as f64);
            easel.centred(logo, [middle, top + logo.height as f64 * scale / 2.0], scale);
            top += logo.height as f64 * scale + 4.0;
        }
        let (size, colour) = if self.logo.is_some() { (2.6, PLAIN) } else { (5.0, GOLD) };
        let size = (size * share).min(PROSE_WIDTH / f64::from(text_size(self.title, 1)[0].max(1)));
        easel.text([middle, top], self.title, size.max(1.5), colour);
        easel.text(
            [middle, easel.size[1] * if self.is_small { 0.26 } else { 0.88 }],
            self.prompt,
            2.2 * share.max(0.7),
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
    pub pixel_aspect: f64,
}

impl Overlay for Card<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let (mut easel, font) = (Easel::new(frame, context.palette(), self.pixel_aspect), self.font);
        let size = if self.text.len() > 400 || self.text.lines().count() > 10 { 1.4 } else { 2.2 };
        let columns = PROSE_WIDTH * ALPHABET.len() as f64 / font.width(&easel, ALPHABET, size);
        let text = label::wrapped(self.text, columns.max(8.0) as usize, MOST_LINES);
        let (middle, height) = (easel.size[0] / 2.0, text.lines().count() as f64 * font.line_height(&easel, size));
        let mut top = ((easel.size[1] - height) / 2.0 - 56.0).max(4.0);
        if !self.heading.is_empty() {
            let size = HEADING * (PROSE_WIDTH / font.width(&easel, self.heading, HEADING)).min(1.0);
            top += font.write(&mut easel, [middle, top], self.heading, size, GOLD) + 6.0;
            if !text.is_empty() {
                easel.fill([middle - 180.0, top], [360.0, 1.5], GOLD);
            }
        }
        if !text.is_empty() {
            top += 14.0 + font.write(&mut easel, [middle, top + 14.0], &text, size, PLAIN);
        }
        let top = (top + 20.0).min(easel.size[1] - 18.0);
        easel.text([middle, top], self.prompt, 1.6, FAINT);
    }
}
