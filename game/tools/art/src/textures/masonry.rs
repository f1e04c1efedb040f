//! Textures of walls that are built from rows of blocks or bricks.

use super::materials::{GOLD, SOOT, chips, gritty, hairline_cracks, noise, speckle, veined};
use super::shapes::{Disc, centred, disc, falloff, grid_distance, path, rosette, wrapped};
use super::surface::{SurfacePoint, glossy, matte};
use crate::noise::hash;
use crate::paint::{mix, scale};
use crate::palette::{CLAY, LAPIS, MARBLE, MOSS, SAND, SLATE, WATER};

pub struct Block {
    /// The point's distance from the nearest joint.
    pub edge: f32,
    /// A random value from 0 to 1, different for each block.
    pub random: f32,
    pub seed: u32,
}

/// Returns the block at a point in a wall of blocks of `size`. Every second row is offset by half a block.
pub fn block_at(x: f32, y: f32, size: [f32; 2], seed: u32) -> Block {
    let row = (y / size[1]) as i32;
    let along = (x + (row % 2) as f32 * size[0] / 2.0).rem_euclid(128.0);
    let random = hash((along / size[0]) as i32, row, seed);
    // The half-texel shift makes a joint fill one texel, where it would otherwise blur two.
    Block { edge: grid_distance(along + 0.5, y + 0.5, size), random, seed: (random * 9999.0) as u32 }
}

/// A wall of smooth, rectangular marble blocks.
pub fn ashlar(x: f32, y: f32) -> SurfacePoint {
    let block = block_at(x, y, [64.0, 32.0], 3);
    let edge = block.edge - chips(x, y, 5);
    let runoff = (noise(x, y, [24, 2], 8) + 0.15).max(0.0) * falloff(y % 32.0, 30.0);
    let stone = veined(mix(MARBLE, SAND, block.random * 0.3), x, y, block.seed);
    let elevation = edge.clamp(0.0, 2.2) * 0.8 + 0.35 * noise(x, y, [16, 16], block.seed);
    let dirt = falloff(edge, 6.0) * (0.22 + 0.6 * noise(x, y, [8, 8], 12));
    matte(stone, elevation)
        .shaded(0.95 + 0.1 * hash(0, 0, block.seed) - 0.35 * runoff - 0.3 * hairline_cracks(x, y, block.seed))
        .stained(scale(SAND, 0.5), dirt)
        .shaded(if edge < 0.5 { 0.6 } else { 1.0 })
}

pub fn mossy(x: f32, y: f32) -> SurfacePoint {
    let tide = y - 86.0 - 7.0 * noise(x, 0.0, [6, 1], 14);
    let wet = (tide / 2.0).clamp(0.0, 1.0) * ((128.0 - y) / 14.0).min(1.0);
    let tufts = noise(x, y, [32, 32], 15);
    let joint = falloff(block_at(x, y, [64.0, 32.0], 3).edge, 8.0);
    let growth = noise(x, y, [5, 4], 16) + 0.4 * tufts + 0.34 * joint + 0.06 * wet - 0.37;
    let stone = ashlar(x, y)
        .stained(scale(MOSS, 0.7), 0.06 + 0.6 * noise(x, y, [20, 2], 17).max(0.0) + wet * 0.3)
        .shaded(0.97 - 0.24 * wet - 0.2 * falloff(tide - 2.0, 3.0))
        .stained(MARBLE, falloff(tide + 1.5, 1.5) * (0.5 + tufts));
    if growth > 0.0 {
        let moss = scale(MOSS, 0.66 + growth * 0.6 + 0.35 * speckle(x, y, 18));
        return matte(moss, 1.8 + growth * 3.0 + tufts * 1.5);
    }
    stone.stained(scale(MOSS, 0.6), falloff(growth, 0.12) * 0.6)
}

pub fn cracked(x: f32, y: f32) -> SurfacePoint {
    const CRACKS: [&[Disc]; 4] = [
        &[
            disc(70.0, 2.0, 0.2),
            disc(58.0, 28.0, 1.0),
            disc(72.0, 50.0, 1.5),
            disc(58.0, 76.0, 2.2),
            disc(70.0, 98.0, 1.4),
            disc(62.0, 126.0, 0.3),
        ],
        &[disc(72.0, 50.0, 1.1), disc(90.0, 56.0, 0.7), disc(106.0, 44.0, 0.1)],
        &[disc(58.0, 76.0, 1.4), disc(42.0, 80.0, 0.8), disc(26.0, 106.0, 0.1)],
        &[disc(70.0, 98.0, 0.9), disc(90.0, 114.0, 0.1)],
    ];
    let [dx, dy] = [20, 21].map(|seed| 7.0 * noise(x, y, [12, 12], seed));
    let crack = CRACKS.iter().map(|crack| path(x + dx, y + dy, crack)).fold(f32::MIN, f32::max);
    let chip_depth = (crack + 1.5 + 2.0 * chips(x, y, 22)).clamp(0.0, 2.5);
    ashlar(x, y).raised(-chip_depth).shaded(1.0 - 0.14 * falloff(crack, 7.0)).stained(SOOT, crack * 2.0 + 0.5)
}

pub fn sandstone(x: f32, y: f32) -> SurfacePoint {
    let block = block_at(x + 14.0, y, [64.0, 32.0], 24);
    // The upper two rows are merged into one row of very large blocks.
    let block = if y < 64.0 { block_at(x + 30.0, y, [64.0, 64.0], 27) } else { block };
    let edge = block.edge - 1.3 * chips(x, y, 25) - noise(x, y, [8, 8], 26);
    let bedding = noise(x, y + 5.0 * noise(x, y, [2, 2], block.seed), [2, 24], block.seed);
    let pits = (noise(x, y, [24, 32], 28) - 0.3).max(0.0);
    let stone = gritty(mix(SAND, CLAY, 0.03 + 0.14 * block.random + 0.15 * bedding), x, y, block.seed);
    let face = 1.5 * edge.clamp(0.0, 5.0).sqrt() + 0.9 * bedding + 2.0 * noise(x, y, [6, 6], block.seed) - 5.0 * pits;
    matte(stone, face).shaded(if edge < 0.6 { 0.5 } else { 1.04 - 0.16 * falloff(edge, 7.0) })
}

pub fn brick(x: f32, y: f32) -> SurfacePoint {
    let block = block_at(x + 12.0 * hash(0, (y / 8.0) as i32, 30), y, [32.0, 8.0], 31);
    let edge = block.edge - 0.8 * chips(x, y, 32);
    let point = if edge < 0.9 {
        matte(gritty(scale(mix(SAND, MARBLE, 0.5), 0.66), x, y, 33), 0.3)
    } else {
        let fired = scale(mix(CLAY, SAND, (block.random - 0.7).max(0.0)), 0.7 + 0.35 * hash(1, 0, block.seed));
        let is_chipped = hash(2, 0, block.seed) < 0.07;
        let elevation = if is_chipped { -0.8 } else { edge.min(1.8) * 0.7 + 0.4 * block.random };
        matte(gritty(fired, x, y, block.seed), elevation + 0.7 * noise(x, y, [24, 24], 34))
    };
    point.shaded(1.0 + 0.3 * noise(x, y, [4, 2], 35))
}

pub fn lapis(x: f32, y: f32) -> SurfacePoint {
    let block = block_at(x, y, [16.0, 8.0], 38);
    let edge = block.edge - 0.5 * chips(x, y, 39);
    let band = wrapped(y, 128.0).abs();
    let face = edge.clamp(0.0, 1.6) * 0.6 + 0.5 * noise(x, y, [16, 16], block.seed);
    let large = rosette(centred(x, 64.0), y - 64.0, 19.0);
    let flower = large.or(rosette(wrapped(x, 64.0), (y - 64.0).abs() - 30.0, 9.0));
    if let Some(height) = flower {
        return glossy(gritty(GOLD, x, y, 37), 1.0 + height).shaded(if edge < 0.4 { 0.8 } else { 1.05 });
    }
    let glaze = match band {
        ..8.0 if wrapped(x, 16.0).abs() + band < 7.0 => scale(MARBLE, 0.85),
        8.0..11.0 => GOLD,
        _ => scale(mix(LAPIS, WATER, block.random - 0.7), 0.72 + 0.42 * hash(1, 0, block.seed)),
    };
    if edge < 0.5 {
        matte(scale(mix(glaze, SLATE, 0.2), 0.5), 0.0)
    } else if noise(x, y, [12, 12], 42) + 0.1 * falloff(edge, 3.0) > 0.56 {
        matte(gritty(scale(SAND, 0.6), x, y, 44), 0.2)
    } else {
        glossy(gritty(glaze, x, y, 46), face).shaded(1.1)
    }
}
