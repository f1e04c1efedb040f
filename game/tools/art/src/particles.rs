//! Smoke and fire, for the particles plugin.

use crate::noise::fractal_noise;
use crate::paint::{Image, gradient, mix, scale};
use crate::palette::{FIRE, SLATE};

pub fn smoke() -> Image {
    Image::paint(24, 24, |x, y| {
        let billow = fractal_noise([x / 24.0, y / 24.0], [3, 3], 410);
        let thickness = 0.8 - (x - 12.0).hypot(y - 12.0) / 12.0 + 0.45 * billow;
        (thickness > 0.0).then(|| scale(SLATE, 1.15 + 0.5 * billow - (y - 12.0) / 60.0))
    })
}

/// Returns the frames of a fireball that grows, cools from the outside in, and breaks up.
pub fn fireball() -> Vec<Image> {
    const FRAMES: usize = 12;
    let frame = |number: usize| {
        let age = (number as f32 + 0.5) / FRAMES as f32;
        Image::paint(64, 64, |x, y| {
            let radius = 26.0 * age.powf(0.35);
            let across = (x - 32.0) / radius;
            let down = (y - 32.0) / radius;
            let billow = fractal_noise([across / 3.0, down / 3.0 + age / 6.0], [6, 6], 420);
            let inside = 1.0 - across.hypot(down) + 0.4 * billow;
            let heat = inside * 1.5 + 0.55 - 1.25 * age + 0.7 * billow;
            let is_whole = inside > 0.0 && billow > age * age - 0.75;
            is_whole.then(|| mix(gradient(&FIRE, heat), scale(SLATE, 0.25), -3.0 * heat))
        })
    };
    (0..FRAMES).map(frame).collect()
}
