//! Textures of paved floors and of ceilings.

use std::f32::consts::TAU;

use super::masonry::block_at;
use super::materials::{
    GOLD, SOOT, chips, gritty, hairline_cracks, noise, polished, speckle, vein, veined, warped_voronoi,
};
use super::shapes::{RayOffset, centred, dome, falloff, grid_distance, is_wave_curl, leaf, nearest_ray, star, wrapped};
use super::surface::{SurfacePoint, glossy, matte};
use crate::noise::{VoronoiSample, hash};
use crate::paint::{FloatRgb, mix, scale};
use crate::palette::{BRONZE, CLAY, LAPIS, MARBLE, MOSS, SAND, SLATE, VERDIGRIS, WATER};

/// A worn slab, with dirt along its joints.
fn slab(colour: FloatRgb, x: f32, y: f32, edge: f32, seed: u32) -> SurfacePoint {
    let edge = edge - 0.7 * chips(x, y, 61);
    let dirt = falloff(edge, 5.0) * (0.12 + 0.3 * noise(x, y, [8, 8], 63));
    matte(colour, edge.clamp(0.0, 1.6) * 0.6)
        .shaded(1.0 - 0.4 * hairline_cracks(x, y, seed) - dirt)
        .stained(scale(SAND, 0.3), if edge < 0.5 { 0.6 } else { 0.0 })
}

pub fn tiles(x: f32, y: f32) -> SurfacePoint {
    let diamond = (13.0 - wrapped(x, 64.0).abs() - wrapped(y, 64.0).abs()) * 0.7;
    let column = x as u32 / 64;
    let row = y as u32 / 64;
    let (body, edge) = if diamond > 0.0 {
        (scale(CLAY, 0.85), diamond)
    } else {
        let body = if column == row { MARBLE } else { scale(SLATE, 0.8) };
        (body, grid_distance(x + 0.5, y + 0.5, [64.0; 2]).min(-diamond))
    };
    let seed = 60 + column + 2 * row;
    slab(veined(body, x, y, seed), x, y, edge, seed)
}

pub fn dark_tiles(x: f32, y: f32) -> SurfacePoint {
    let diamond = (32.0 - centred(x, 64.0).abs() - centred(y, 64.0).abs()) * 0.707;
    if let Some(bulge) = dome(diamond, 1.1) {
        return polished(x, y, 0.6 + bulge * 0.5).shaded(0.7);
    }
    let (body, seed) = if diamond > 0.0 { (VERDIGRIS, 64 + x as u32 / 64 + y as u32 / 64 * 2) } else { (SLATE, 69) };
    let stone = scale(body, 0.36 + 0.17 * noise(x, y, [8, 8], seed) + 0.3 * vein(x, y, seed).powi(2));
    slab(stone, x, y, diamond.abs() - 0.8, seed)
}

pub fn checker(x: f32, y: f32) -> SurfacePoint {
    let column = x as i32 / 16;
    let row = y as i32 / 16;
    let random = hash(column, row, 71);
    let body =
        if (column + row) % 2 == 0 { mix(MARBLE, SAND, random * 0.4) } else { scale(CLAY, 0.68 + 0.16 * random) };
    let colour = veined(body, x, y, (random * 999.0) as u32);
    let edge = grid_distance(x + 0.5, y + 0.5, [16.0; 2]) + 0.2;
    slab(colour, x, y, edge, 72)
}

pub fn flagstones(x: f32, y: f32) -> SurfacePoint {
    let VoronoiSample { edge, random: stone } = warped_voronoi(x, y, [4, 4], 3.0, 70);
    let edge = edge * 32.0 - 0.6 * chips(x, y, 74);
    let seed = (stone * 999.0) as u32;
    if edge < 0.8 {
        let mossiness = noise(x, y, [3, 3], 78) * 6.0 + 0.4;
        let soil = mix(scale(SAND, 0.4), scale(MOSS, 0.7), mossiness);
        return matte(gritty(soil, x, y, 77), 0.0);
    }
    let flaking = (noise(x, y, [6, 6], seed) * 5.0).floor() * 0.35;
    let colour = scale(mix(SAND, MARBLE, 0.2 + 0.7 * stone), 0.8);
    matte(gritty(colour, x, y, seed), edge.min(2.5) * 0.7 + flaking)
        .shaded(1.0 - 0.4 * hairline_cracks(x, y, seed) - 0.12 * falloff(edge, 5.0))
}

fn mosaic_design(x: f32, y: f32) -> FloatRgb {
    let radius = x.hypot(y);
    let cream = scale(MARBLE, 0.92);
    let RayOffset { along, across } = nearest_ray(x, y, 8.0);
    let around = centred(x.atan2(y) / TAU * 240.0, 20.0);
    let out = radius - 46.0;
    let is_wave = is_wave_curl(around / 8.5, out / 8.5);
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
    const TILE_SIZE: f32 = 3.0;
    // The mosaic's tiles are laid in rings, so that they follow the design.
    let dx = x - 64.0;
    let dy = y - 64.0;
    let radius = dx.hypot(dy);
    let ring = (dx.hypot(dy) / TILE_SIZE).floor() + 0.5;
    let pitch = TAU / (ring * TAU).round();
    let tile = (dy.atan2(dx) / pitch).floor() + 0.5;
    let (middle, edge, random) = if radius < 63.0 {
        let edge = wrapped(radius, TILE_SIZE).abs().min(wrapped(dy.atan2(dx), pitch).abs() * radius);
        let middle = ((tile * pitch).cos() * ring * TILE_SIZE, (tile * pitch).sin() * ring * TILE_SIZE);
        (middle, edge, speckle(tile, ring, 80))
    } else {
        let middle = (dx - centred(dx, 3.2), dy - centred(dy, 3.2));
        (middle, grid_distance(x, y, [3.2; 2]), speckle(x / 3.2, y / 3.2, 81))
    };
    if random > 0.485 {
        return matte(scale(SAND, 0.5), -0.6);
    }
    // Tiles are cut to fit the waves, which are too fine for whole tiles.
    let (design_x, design_y) = if (36.0..57.0).contains(&radius) { (dx, dy) } else { middle };
    let tone = 0.98 + 0.2 * random + 0.18 * noise(x, y, [4, 4], 82);
    matte(scale(mosaic_design(design_x, design_y), tone), 0.0)
        .stained(scale(SAND, 0.35), if edge < 0.35 { 0.45 } else { 0.0 })
}

pub fn planks(x: f32, y: f32) -> SurfacePoint {
    let board = (y / 16.0) as i32;
    let along = x + (board * 48) as f32;
    let seed = 84 + board as u32 * 9;
    let edge = grid_distance(along + 0.5, y + 0.5, [128.0, 16.0]) - 0.6 * chips(x, y, 83);
    let nail = (wrapped(along, 128.0).abs() - 5.0).hypot(centred(y, 16.0).abs() - 3.5);
    if let Some(bulge) = dome(nail, 1.5) {
        return glossy(scale(SLATE, 0.4), 1.5 + bulge);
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
    let spark = star(
        wrapped(x + 32.0, 64.0).abs().min(wrapped(y + 32.0, 64.0).abs()),
        grid_distance(x, y, [64.0; 2]),
        4.0,
        4.0,
    );
    let inside = great.max(lesser).max(spark);
    if inside > -0.2 {
        return glossy(gritty(GOLD, x, y, 87), 1.0 + inside * 0.8).shaded(1.15);
    }
    let block = block_at(x, y, [32.0, 32.0], 88);
    matte(veined(scale(LAPIS, 0.72 + 0.12 * block.random), x, y, block.seed), block.edge.min(1.0) * 0.5)
        .stained(GOLD, if speckle(x, y, 89) > 0.494 { 0.6 } else { 0.0 })
}
