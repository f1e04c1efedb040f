//! The line at the bottom of a card that says how to go on.

use pilaster_api::{Frame, Overlay, OverlayContext, text_size};

use crate::canvas::UiCanvas;
use crate::label::TEXT_COLOUR;
use crate::panel::{self, PixelBox};

const PROMPT_SIZE: f64 = 1.4;
/// The gap round the text, in dots.
const MARGIN: f64 = 5.0;

pub struct Prompt<'a> {
    pub text: &'a str,
    pub text_size: f64,
}

impl Prompt<'_> {
    /// How many dots at the bottom of the screen a card must leave free.
    pub(crate) fn room(canvas: &UiCanvas<'_, '_>, text_size: f64) -> f64 {
        line_height(canvas, PROMPT_SIZE * text_size) + 3.0 * MARGIN
    }
}

fn line_height(canvas: &UiCanvas<'_, '_>, size: f64) -> f64 {
    f64::from(text_size(" ", canvas.text_scale(size))[1]) / canvas.pixels_per_dot[1]
}

impl Overlay for Prompt<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        if self.text.is_empty() {
            return;
        }
        let mut canvas = UiCanvas::for_world(frame, context.world());
        let across = canvas.pixels_per_dot[0];
        let columns = f64::from(text_size(self.text, 1)[0]);
        let largest = (canvas.size[0] * across / columns).floor() / across;
        let size = (PROMPT_SIZE * self.text_size).min(largest);
        let width = columns * f64::from(canvas.text_scale(size)) / across;
        let height = line_height(&canvas, size);
        let middle = [canvas.size[0] / 2.0, canvas.size[1] - MARGIN - height / 2.0];
        let area = PixelBox::around(&canvas, middle, [width + 3.0 * MARGIN, height + MARGIN]);
        panel::draw_shadow(canvas.frame, context.world(), area);
        canvas.text([middle[0], middle[1] - height * 0.4], self.text, size, TEXT_COLOUR);
    }
}
