//! Textures of paved floors and of ceilings.

use std::f32::consts::TAU;

use super::masonry::bond;
use super::materials::{GOLD, SOOT, chips, gritty, hairline_cracks, noise, polished, shards, speckle, vein, veined};
use super::shapes::{centred, dome, falloff, inset, is_scroll, leaf, ray, star, wrapped};
use super::surface::{SurfacePoint, glossy, matte};
use crate::noise::hash;
use crate::paint::{FloatRgb, mix, scale};
use crate::palette::{BRONZE, CLAY, LAPIS, MARBLE, MOSS, SAND, SLATE, VERDIGRIS, WATER};

/// A worn slab, with dirt along its joints.
fn slab(colour: FloatRgb, x: f32, y: f32, edge: f32, seed: u32) -> SurfacePoint {
    let edge = edge - 0.7 * chips(x, y, 61);
    matte(colour, edge.clamp(0.0, 1.6) * 0.6)
        .shaded(1.0 - 0.4 * hairline_cracks(x, y, seed) - falloff(edge, 5.0) * (0.12 + 0.3 * noise(x, y, [8, 8], 63)))
        .stained(scale(SAND, 0.3), if edge < 0.5 { 0.6 } else { 0.0 })
}

pub fn tiles(x: f32, y: f32) -> SurfacePoint {
    let diamond = (13.0 - wrapped(x, 64.0).abs() - wrapped(y, 64.0).abs()) * 0.7;
    let (column, row) = (x as u32 / 64, y as u32 / 64);
    let (body, edge) = if diamond > 0.0 {
        (scale(CLAY, 0.85), diamond)
    } else {
        (if column == row { MARBLE } else { scale(SLATE, 0.8) }, inset(x + 0.5, y + 0.5, [64.0; 2]).min(-diamond))
    };
    let seed = 60 + column + 2 * row;
    slab(veined(body, x, y, seed), x, y, edge, seed)
}

pub fn dark_tiles(x: f32, y: f32) -> SurfacePoint {
    let diamond = (32.0 - centred(x, 64.0).abs() - centred(y, 64.0).abs()) * 0.707;
    if let Some(round) = dome(diamond, 1.1) {
        return polished(x, y, 0.6 + round * 0.5).shaded(0.7);
    }
    let (body, seed) = if diamond > 0.0 { (VERDIGRIS, 64 + x as u32 / 64 + y as u32 / 64 * 2) } else { (SLATE, 69) };
    let stone = scale(body, 0.36 + 0.17 * noise(x, y, [8, 8], seed) + 0.3 * vein(x, y, seed).powi(2));
    slab(stone, x, y, diamond.abs() - 0.8, seed)
}

pub fn checker(x: f32, y: f32) -> SurfacePoint {
    let (column, row) = (x as i32 / 16, y as i32 / 16);
    let random = hash(column, row, 71);
    let body =
        if (column + row) % 2 == 0 { mix(MARBLE, SAND, random * 0.4) } else { scale(CLAY, 0.68 + 0.16 * random) };
    slab(veined(body, x, y, (random * 999.0) as u32), x, y, inset(x + 0.5, y + 0.5, [16.0; 2]) + 0.2, 72)
}

pub fn flagstones(x: f32, y: f32) -> SurfacePoint {
    let (edge, stone) = shards(x, y, [4, 4], 3.0, 70);
    let (edge, seed) = (edge * 32.0 - 0.6 * chips(x, y, 74), (stone * 999.0) as u32);
    if edge < 0.8 {
        return matte(
            gritty(mix(scale(SAND, 0.4), scale(MOSS, 0.7), noise(x, y, [3, 3], 78) * 6.0 + 0.4), x, y, 77),
            0.0,
        );
    }
    let flaking = (noise(x, y, [6, 6], seed) * 5.0).floor() * 0.35;
    matte(gritty(scale(mix(SAND, MARBLE, 0.2 + 0.7 * stone), 0.8), x, y, seed), edge.min(2.5) * 0.7 + flaking)
        .shaded(1.0 - 0.4 * hairline_cracks(x, y, seed) - 0.12 * falloff(edge, 5.0))
}

fn mosaic_design(x: f32, y: f32) -> FloatRgb {
    let (radius, cream) = (x.hypot(y), scale(MARBLE, 0.92));
    let (along, across) = ray(x, y, 8.0);
    let (round, out) = (centred(x.atan2(y) / TAU * 240.0, 20.0), radius - 46.0);
    let is_wave = is_scroll(round / 8.5, out / 8.5);
    match radius {
        ..6.0 => GOLD,
        ..30.0 if leaf(along - 18.0, across, [13.0, 5.5]) > 0.0 => scale(CLAY, if across > 0.0 { 1.0 } else { 0.72 }),
        ..30.0 => cream,
        ..33.0 | 57.0..60.0 => scale(SLATE, 0.3),
        ..36.0 | 60.0..63.0 => GOLD,
        ..57.0 if is_wave => scale(WATER, 0.85),
        ..57.0 => cream,
        _ if star(64.0 - x.abs(), 64.0 - y.abs(), 4.0, 24.0) > -1.0 => cream,
        _ => scale(LAPIS, 0.85),
    }
}

pub fn mosaic(x: f32, y: f32) -> SurfacePoint {
    const TESSERA: f32 = 3.0;
    // The mosaic's tiles are laid in rings, so that they follow the design.
    let (dx, dy) = (x - 64.0, y - 64.0);
    let (radius, ring) = (dx.hypot(dy), (dx.hypot(dy) / TESSERA).floor() + 0.5);
    let pitch = TAU / (ring * TAU).round();
    let cube = (dy.atan2(dx) / pitch).floor() + 0.5;
    let (middle, edge, random) = if radius < 63.0 {
        let edge = wrapped(radius, TESSERA).abs().min(wrapped(dy.atan2(dx), pitch).abs() * radius);
        (((cube * pitch).cos() * ring * TESSERA, (cube * pitch).sin() * ring * TESSERA), edge, speckle(cube, ring, 80))
    } else {
        ((dx - centred(dx, 3.2), dy - centred(dy, 3.2)), inset(x, y, [3.2; 2]), speckle(x / 3.2, y / 3.2, 81))
    };
    if random > 0.485 {
        return matte(scale(SAND, 0.5), -0.6);
    }
    // Tiles are cut to fit the waves, which are too fine for whole tiles.
    let (design_x, design_y) = if (36.0..57.0).contains(&radius) { (dx, dy) } else { middle };
    matte(scale(mosaic_design(design_x, design_y), 0.98 + 0.2 * random + 0.18 * noise(x, y, [4, 4], 82)), 0.0)
        .stained(scale(SAND, 0.35), if edge < 0.35 { 0.45 } else { 0.0 })
}

pub fn planks(x: f32, y: f32) -> SurfacePoint {
    let board = (y / 16.0) as i32;
    let along = x + (board * 48) as f32;
    let (seed, edge) = (84 + board as u32 * 9, inset(along + 0.5, y + 0.5, [128.0, 16.0]) - 0.6 * chips(x, y, 83));
    let nail = (wrapped(along, 128.0).abs() - 5.0).hypot(centred(y, 16.0).abs() - 3.5);
    if let Some(round) = dome(nail, 1.5) {
        return glossy(scale(SLATE, 0.4), 1.5 + round);
    }
    let knot = falloff((wrapped(along - 30.0 - 70.0 * hash(board, 0, 85), 128.0) * 0.45).hypot(centred(y, 16.0)), 6.0);
    let grain = (y * 1.9 + 9.0 * noise(x, y, [2, 6], seed) + 9.0 * knot * knot).sin();
    let fibre = noise(x, y, [4, 64], seed + 1);
    let tone = 0.5 + 0.16 * hash(board, 1, 85) + 0.04 * grain + 0.18 * fibre - 0.2 * knot.powi(3);
    matte(scale(mix(BRONZE, SAND, 0.45), tone), edge.clamp(0.0, 2.0) * 0.8 + 0.5 * fibre)
        .stained(SOOT, (1.3 - edge * 1.3).max(0.5 * falloff(nail, 4.0)))
}

pub fn stars(x: f32, y: f32) -> SurfacePoint {
    let great = star(centred(x, 64.0), centred(y, 64.0), 8.0, 15.0);
    let lesser = star(wrapped(x, 64.0), wrapped(y, 64.0), 4.0, 9.0);
    let spark =
        star(wrapped(x + 32.0, 64.0).abs().min(wrapped(y + 32.0, 64.0).abs()), inset(x, y, [64.0; 2]), 4.0, 4.0);
    let inside = great.max(lesser).max(spark);
    if inside > -0.2 {
        return glossy(gritty(GOLD, x, y, 87), 1.0 + inside * 0.8).shaded(1.15);
    }
    let block = bond(x, y, [32.0, 32.0], 88);
    matte(veined(scale(LAPIS, 0.72 + 0.12 * block.random), x, y, block.seed), block.edge.min(1.0) * 0.5)
        .stained(GOLD, if speckle(x, y, 89) > 0.494 { 0.6 } else { 0.0 })
}
