//! The weapon in the player's hands.

use pilaster_api::{Frame, Overlay, OverlayContext};
use world::Picture;

use crate::easel::Easel;

/// How far it swings at a run, in dots, sideways and down.
const SWAY: [f64; 2] = [18.0, 14.0];

pub struct WeaponView<'a> {
    pub picture: &'a Picture,
    /// Over that, at full light.
    pub flash: Option<&'a Picture>,
    /// Of their pixels, on a screen 200 high.
    pub scale: f64,
    /// Where their anchors go, in those pixels right of and under the middle of the screen's foot.
    pub origin: [f64; 2],
    /// The share of the frame's height by which that foot is raised.
    pub lift: f64,
    /// From -1 to 1.
    pub swing: f64,
    /// From 0 to 1, which is out of sight.
    pub lowered: f64,
    pub ink: Ink<'a>,
    pub pixel_aspect: f64,
}

#[derive(Clone, Copy)]
pub enum Ink<'a> {
    Lit(&'a [u8; 256]),
    /// For each texel, what it makes of the pixel behind it.
    Veil(&'a dyn Fn(u8) -> &'a [u8; 256]),
}

impl Overlay for WeaponView<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let (mut easel, scale) = (Easel::new(frame, context.palette(), self.pixel_aspect), 2.0 * self.scale);
        let reach =
            |picture: &Picture| [0, 1].map(|axis| (f64::from(picture.anchor[axis]) - self.origin[axis]) * scale);
        // One dot too low, so that rounding never leaves a gap under it.
        let drop = 1.0 + SWAY[1] * self.swing * self.swing + self.lowered * reach(self.picture)[1];
        let foot = [easel.size[0] / 2.0 + SWAY[0] * self.swing, easel.size[1] * (1.0 - self.lift) + drop];
        let corner = |picture: &Picture| [0, 1].map(|axis| foot[axis] - reach(picture)[axis]);
        match self.ink {
            Ink::Lit(light) => {
                easel.picture(self.picture, 0..self.picture.width, corner(self.picture), scale, Some(light))
            }
            Ink::Veil(veil) => easel.veil(self.picture, corner(self.picture), scale, veil),
        }
        if let Some(flash) = self.flash {
            easel.picture(flash, 0..flash.width, corner(flash), scale, None);
        }
    }
}
