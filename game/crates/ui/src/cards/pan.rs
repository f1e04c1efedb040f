//! A backdrop that slides aside to show another, and the pictures that are stamped on it afterwards.

use std::time::Duration;

use pilaster_api::world::Picture;
use pilaster_api::{Frame, Overlay, OverlayContext};

use crate::backdrop::backdrop_scale;
use crate::canvas::UiCanvas;

const PAN_START: Duration = Duration::from_millis(6570);
const PAN_TIME: Duration = Duration::from_millis(18_290);
/// The time of the first stamp, after a pan and without one.
const STAMP_AFTER_PAN: Duration = Duration::from_millis(32_290);
const STAMP_WITHOUT_PAN: Duration = Duration::from_secs(1);
/// The wait between the first stamp and the second, and then between the others.
const FIRST_STAMP_TIME: Duration = Duration::from_millis(1570);
const STAMP_PERIOD: Duration = Duration::from_millis(143);

/// Shows `from`, and slides it to the right while `to` comes in from the left.
pub struct PanningBackdrop<'a> {
    pub from: &'a Picture,
    pub to: &'a Picture,
    pub age: Duration,
}

impl Overlay for PanningBackdrop<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let mut canvas = UiCanvas::for_world(frame, context.world());
        canvas.fill([0.0; 2], canvas.size, [0; 3]);
        let width = |picture: &Picture| picture.width as f64 * backdrop_scale(&canvas, picture);
        let distance = (width(self.from) + width(self.to)) / 2.0;
        let window = width(self.from).min(width(self.to));
        let share = self.age.saturating_sub(PAN_START).div_duration_f64(PAN_TIME).min(1.0);
        let middle = canvas.size.map(|side| side / 2.0);
        for (picture, shift) in [(self.from, share), (self.to, share - 1.0)] {
            let scale = backdrop_scale(&canvas, picture);
            canvas.centred(picture, [middle[0] + shift * distance, middle[1]], scale);
        }
        // A wide screen must not show the second picture before its time.
        let border = (canvas.size[0] - window) / 2.0;
        if border > 0.0 {
            canvas.fill([0.0; 2], [border, canvas.size[1]], [0; 3]);
            canvas.fill([canvas.size[0] - border, 0.0], [border + 1.0, canvas.size[1]], [0; 3]);
        }
    }
}

/// Pictures that appear in the middle of the screen, each in place of the one before.
pub struct Stamps<'a> {
    pub pictures: Vec<&'a Picture>,
    /// How many dots each of their pixels covers.
    pub scale: f64,
    pub follows_pan: bool,
    pub age: Duration,
}

impl Stamps<'_> {
    /// The card's age at which the stamp with this index appears.
    pub fn time_of(index: usize, follows_pan: bool) -> Duration {
        let first = if follows_pan { STAMP_AFTER_PAN } else { STAMP_WITHOUT_PAN };
        match index.checked_sub(1) {
            Some(later) => first + FIRST_STAMP_TIME + STAMP_PERIOD * later as u32,
            None => first,
        }
    }
}

impl Overlay for Stamps<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let latest = (0..self.pictures.len()).rfind(|&index| Self::time_of(index, self.follows_pan) <= self.age);
        if let Some(index) = latest {
            let mut canvas = UiCanvas::for_world(frame, context.world());
            canvas.centred(self.pictures[index], canvas.size.map(|side| side / 2.0), self.scale);
        }
    }
}
