//! The sky: one whole turn, with the horizon on row 100.

use std::f32::consts::TAU;

use crate::noise::rough;
use crate::paint::{Image, gradient};
use crate::palette::DUSK;

pub fn dusk() -> Image {
    Image::paint(1024, 128, |x, y| {
        let at = [x / 1024.0, y / 128.0];
        let glow = 0.5 + 0.5 * ((at[0] - 0.64) * TAU).cos();
        let cloud = |drop: f32| rough([at[0], at[1] + drop], [8, 7], 200) * (y / 24.0).min(1.0);
        let cover = ((cloud(0.0) - 0.06) * 6.0).clamp(0.0, 1.0);
        // The low sun lights the clouds' undersides.
        let air = 0.08 + y / 90.0 * (0.55 + 0.35 * glow * y / 90.0) + cover * (0.1 + (cloud(0.0) - cloud(0.025)) * 1.1);
        let ridge = |base: f32, seed: u32| y > base - 34.0 * rough([at[0], 0.0], [12, 1], seed);
        let crags = 0.1 * rough(at, [64, 8], 230);
        Some(gradient(
            &DUSK,
            if ridge(86.0, 210) {
                0.08 + crags
            } else if ridge(74.0, 220) {
                0.27 + crags
            } else {
                air
            },
        ))
    })
}
