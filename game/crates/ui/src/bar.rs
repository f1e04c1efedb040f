//! A status bar, and the pictures behind cards: a game's own art, on a screen of 320x200 in the middle of the frame.

use pilaster_api::{Frame, Overlay, OverlayContext};
use world::Picture;

use crate::easel::Easel;

const SCREEN: [f64; 2] = [320.0, 200.0];
/// A picture no wider than this is a tile.
const WIDEST_TILE: usize = 128;

/// Dots for each of the screen's pixels.
fn scale(easel: &Easel<'_, '_>) -> f64 {
    (easel.size[0] / SCREEN[0]).min(easel.size[1] / SCREEN[1])
}

/// Takes a picture, and the place on the screen of its top left corner.
pub type Placer<'a> = dyn FnMut(&Picture, [f64; 2]) + 'a;

pub struct Bar<'a> {
    pub place_all: &'a dyn Fn(&mut Placer<'_>),
    pub pixel_aspect: f64,
}

impl Overlay for Bar<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let mut easel = Easel::new(frame, context.palette(), self.pixel_aspect);
        let (scale, [width, height]) = (scale(&easel), easel.size);
        (self.place_all)(&mut |picture, [x, y]| {
            let corner = [width / 2.0 + (x - SCREEN[0] / 2.0) * scale, height + (y - SCREEN[1]) * scale];
            easel.picture(picture, 0..picture.width, corner, scale, None);
        });
    }
}

/// It covers the whole frame: a tile over and over, and any other picture once, on black.
pub struct Backdrop<'a> {
    pub picture: &'a Picture,
    pub pixel_aspect: f64,
}

impl Overlay for Backdrop<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let (mut easel, picture) = (Easel::new(frame, context.palette(), self.pixel_aspect), self.picture);
        easel.fill([0.0; 2], easel.size, [0; 3]);
        if picture.width > WIDEST_TILE {
            return easel.centred(picture, easel.size.map(|side| side / 2.0), easel.size[1] / picture.height as f64);
        }
        let side = (picture.width as f64 * scale(&easel)).max(32.0);
        let scale = side / picture.width as f64;
        // They overlap a little, so that rounding leaves no seam.
        let steps = [side, (picture.height as f64 * scale).max(32.0)].map(|side| side - 1.0);
        let [columns, rows] = [0, 1].map(|axis| (easel.size[axis] / steps[axis]).ceil() as u32);
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
            easel.picture(
                picture,
                0..picture.width,
                [f64::from(column) * steps[0], f64::from(row) * steps[1]],
                scale,
                None,
            );
        }
    }
}
