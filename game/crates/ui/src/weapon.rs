//! The weapon in the player's hands.

use pilaster_api::{Frame, Overlay, OverlayContext};
use world::Picture;

use crate::easel::Easel;

/// How far it swings at a run, in dots, sideways and down.
const SWAY: [f64; 2] = [18.0, 14.0];

pub struct WeaponView<'a> {
    /// Its anchor goes at the middle of the screen's foot.
    pub picture: &'a Picture,
    /// Of its pixels, on a screen 200 high.
    pub scale: f64,
    /// From -1 to 1.
    pub swing: f64,
    /// From 0 to 1, which is out of sight.
    pub lowered: f64,
    pub light: &'a [u8; 256],
    pub pixel_aspect: f64,
}

impl Overlay for WeaponView<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let (mut easel, scale) = (Easel::new(frame, context.palette(), self.pixel_aspect), 2.0 * self.scale);
        let [left, up] = self.picture.anchor.map(|texels| f64::from(texels) * scale);
        // One dot too low, so that rounding never leaves a gap under it.
        let drop = 1.0 + SWAY[1] * self.swing * self.swing + self.lowered * up;
        let corner = [easel.size[0] / 2.0 - left + SWAY[0] * self.swing, easel.size[1] - up + drop];
        easel.picture(self.picture, 0..self.picture.width, corner, scale, Some(self.light));
    }
}
