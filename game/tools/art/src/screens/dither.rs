//! Converts a backdrop to the palette, by mixing the two palette colours that best make each colour.

use std::collections::HashMap;

use pilaster_api::Palette;

use super::backdrop::{Backdrop, HEIGHT, WIDTH};
use crate::paint::{FloatRgb, Image, mix};

/// How many of the nearest palette colours are tried in pairs.
const CANDIDATES: usize = 12;
/// How much the grain of a mixture counts against it, compared with an error in its colour.
const GRAIN_COST: f32 = 0.24;
/// How much the eye notices an error in red, green and blue.
const CHANNEL_WEIGHTS: FloatRgb = [0.32, 0.48, 0.2];

#[derive(Clone, Copy)]
struct Mixture {
    darker: FloatRgb,
    lighter: FloatRgb,
    /// The share of pixels that take the lighter colour.
    share: f32,
}

pub fn to_palette(backdrop: &Backdrop, palette: &Palette) -> Image {
    // The last colour stands for transparency.
    let colours = Vec::from_iter(palette.colours()[..255].iter().map(|colour| colour.map(f32::from)));
    let mut mixtures = HashMap::new();
    let mut pixels = Vec::with_capacity(WIDTH * HEIGHT);
    for (index, colour) in backdrop.pixels.iter().enumerate() {
        let rounded = colour.map(|channel| channel.round() as u8);
        let mixture = *mixtures.entry(rounded).or_insert_with(|| best_mixture(rounded.map(f32::from), &colours));
        let is_lighter = mixture.share > threshold(index % WIDTH, index / WIDTH);
        pixels.push(Some(if is_lighter { mixture.lighter } else { mixture.darker }));
    }
    Image { width: WIDTH, height: HEIGHT, pixels, dither: 0.0 }
}

/// Returns the dither threshold of a pixel. The pattern's period is odd, unlike a Bayer matrix's, so the pattern keeps
/// all its levels when a half-size screen drops every second row and column.
fn threshold(column: usize, row: usize) -> f32 {
    (((column + 2 * row) * 2 % 5) as f32 + 0.5) / 5.0
}

/// Returns the weighted dot product of the steps from `origin` to two other colours.
fn dot(origin: FloatRgb, first: FloatRgb, second: FloatRgb) -> f32 {
    (0..3).map(|at| CHANNEL_WEIGHTS[at] * (first[at] - origin[at]) * (second[at] - origin[at])).sum()
}

fn squared_distance(from: FloatRgb, to: FloatRgb) -> f32 {
    dot(from, to, to)
}

fn best_mixture(target: FloatRgb, colours: &[FloatRgb]) -> Mixture {
    let mut ranked = Vec::from_iter(colours.iter().map(|&colour| (squared_distance(target, colour), colour)));
    ranked.select_nth_unstable_by(CANDIDATES, |a, b| a.0.total_cmp(&b.0));
    let mut nearest = Vec::from_iter(ranked[..CANDIDATES].iter().map(|&(_, colour)| colour));
    nearest.sort_by(|&a, &b| squared_distance([0.0; 3], a).total_cmp(&squared_distance([0.0; 3], b)));

    let mut best = Mixture { darker: nearest[0], lighter: nearest[0], share: 0.0 };
    let mut lowest_cost = f32::MAX;
    for (index, &darker) in nearest.iter().enumerate() {
        for &lighter in &nearest[index + 1..] {
            let contrast = squared_distance(darker, lighter).max(1.0);
            let share = (dot(darker, lighter, target) / contrast).clamp(0.0, 1.0);
            let grain = share * (1.0 - share) * contrast;
            let cost = squared_distance(target, mix(darker, lighter, share)) + GRAIN_COST * grain;
            if cost < lowest_cost {
                lowest_cost = cost;
                best = Mixture { darker, lighter, share };
            }
        }
    }
    best
}
