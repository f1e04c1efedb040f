//! Textures of rock, soil and leaves.

use std::f32::consts::TAU;

use super::masonry::sandstone;
use super::materials::{aether, gritty, hairline_cracks, noise, speckle, warped_voronoi};
use super::shapes::{dome, falloff, leaf, rotated, star, wrapped};
use super::surface::{HOLE, SurfacePoint, glossy, glowing, matte};
use crate::noise::{VoronoiSample, hash};
use crate::paint::{FloatRgb, mix, scale};
use crate::palette::{BRONZE, CLAY, MARBLE, MOSS, SAND, SLATE, WATER};

/// One of many items that are scattered over a tile, relative to the point that is being drawn.
struct ScatteredItem {
    /// The offset from the item to the point, as x and y.
    offset: (f32, f32),
    /// The item's position on the tile.
    position: (f32, f32),
    /// Random values for the item, each from 0 to 1.
    randoms: [f32; 3],
}

/// Scatters one item in each grid cell, and returns the highest at a point. `model` gives each item's surface.
fn scatter_items(
    x: f32,
    y: f32,
    cells: i32,
    seed: u32,
    model: impl Fn(ScatteredItem) -> Option<SurfacePoint>,
) -> Option<SurfacePoint> {
    let size = 128.0 / cells as f32;
    let item_at = |neighbour: i32| {
        let column = (x / size) as i32 + neighbour % 5 - 2;
        let row = (y / size) as i32 + neighbour / 5 - 2;
        let random = |salt: u32| hash(column.rem_euclid(cells), row.rem_euclid(cells), seed * 8 + salt);
        let left = (column as f32 + random(0)) * size;
        let top = (row as f32 + random(1)) * size;
        let position = (left.rem_euclid(128.0), top.rem_euclid(128.0));
        model(ScatteredItem { offset: (x - left, y - top), position, randoms: [2, 3, 4].map(random) })
    };
    (0..25).filter_map(item_at).max_by(|a, b| a.elevation.total_cmp(&b.elevation))
}

struct CragSample {
    stone: SurfacePoint,
    /// The point's distance from the edge of its boulder, measured in boulders.
    edge: f32,
}

/// Boulders whose faces break into tilted facets.
fn crag(x: f32, y: f32, body: FloatRgb, seed: u32) -> CragSample {
    let VoronoiSample { edge, random: stone } = warped_voronoi(x, y, [3, 4], 12.0, seed);
    let VoronoiSample { edge: ridge, random: facet } = warped_voronoi(x, y, [7, 9], 5.0, seed + 30);
    let elevation = 9.0 * edge.min(0.25).sqrt() + 5.0 * ridge * (facet + 0.2) + 4.0 * noise(x, y, [6, 10], seed + 1);
    let tone = (0.7 + 0.2 * stone + 0.14 * facet) * (0.4 + edge * 14.0).min(1.0);
    CragSample { stone: matte(gritty(scale(body, tone), x, y, seed), elevation), edge }
}

pub fn rock(x: f32, y: f32) -> SurfacePoint {
    let CragSample { stone, edge } = crag(x, y, mix(SLATE, MARBLE, 0.1), 90);
    stone.stained(gritty(scale(MOSS, 0.6), x, y, 98), (noise(x, y, [6, 6], 99) - edge * 2.0) * 5.0)
}

pub fn strata(x: f32, y: f32) -> SurfacePoint {
    let depth = y + 11.0 * noise(x, y, [3, 2], 100) + 4.0 * (y / 128.0 * TAU * 3.0).sin();
    let bed = (depth.rem_euclid(128.0) / 12.8) as u32;
    let within = depth.rem_euclid(12.8);
    let random = hash(bed as i32, 0, 101);
    let VoronoiSample { edge: fissure, random: slab } =
        warped_voronoi(x, y * 0.25 + 13.0 * bed as f32, [4, 2], 14.0, 102 + bed);
    let ledge = within.min(12.8 - within).min(fissure * 45.0).min(3.0);
    let tone = 0.48 + 0.22 * hash(bed as i32, 1, 101) + 0.1 * slab;
    let body = scale(mix(mix(SAND, BRONZE, 0.35), CLAY, random * 0.4), tone);
    let elevation = ledge * (0.5 + slab) + 2.2 * noise(x, depth, [6, 24], 103) + 2.0 * noise(x, y, [10, 10], 104);
    matte(gritty(body, x, y, 105), elevation).shaded((0.65 + ledge * 0.4).min(1.08))
}

pub fn crystal(x: f32, y: f32) -> SurfacePoint {
    let CragSample { stone, edge } = crag(x, y, scale(SLATE, 0.48), 110);
    let charge = (noise(x, y, [3, 3], 112) * 4.0 + 0.6).clamp(0.0, 1.0);
    let shard = scatter_items(x, y, 10, 113, |ScatteredItem { offset: (dx, dy), position: (left, top), randoms }| {
        let (along, across) = rotated(dx, dy, 0.7 + 1.8 * randoms[0]);
        let inside = (2.4 - across.abs()).min((4.0 + 5.0 * randoms[1] - along.abs()) * 0.7 - across.abs());
        let heat = if across > 0.6 { 0.85 } else { 0.5 + across * 0.12 };
        (inside > 0.0 && warped_voronoi(left, top, [3, 4], 12.0, 110).edge < 0.04)
            .then(|| glowing(aether(heat), 8.0 + inside))
    });
    let seam = falloff(edge, 0.042) * charge;
    let lit = stone.stained(WATER, falloff(edge, 0.16) * charge * 0.7);
    let rock = if seam > 0.2 { glowing(aether(0.2 + seam * 0.85), stone.elevation) } else { lit };
    shard.unwrap_or(rock)
}

/// An ivy leaf that points in the direction of the `along` axis.
fn ivy_leaf(along: f32, across: f32, size: f32, random: f32) -> Option<SurfacePoint> {
    let (side_along, side_across) = rotated(along + size * 0.35, across.abs(), 1.25);
    let lobe = leaf(side_along - size * 0.3, side_across, [size * 0.6, size * 0.36]);
    let inside = leaf(along, across, [size, size * 0.5]).max(lobe);
    let green = scale(MOSS, 0.55 + 0.6 * random + 0.25 * falloff(across, 0.7));
    (inside > 0.0).then(|| glossy(green, 4.0 + 3.0 * random + 0.5 * inside.min(2.0) + 0.15 * along))
}

pub fn ivy(x: f32, y: f32) -> SurfacePoint {
    let cover = |x: f32, y: f32| noise(x, y, [4, 2], 120) + 0.27;
    let leaves = scatter_items(x, y, 22, 121, |ScatteredItem { offset: (dx, dy), position: (left, top), randoms }| {
        let (along, across) = rotated(dx, dy, 0.7 + 1.8 * randoms[0]);
        ivy_leaf(along, across, 4.0 + 2.0 * randoms[1], randoms[2]).filter(|_| cover(left, top) > 0.16 * randoms[1])
    });
    let stem = dome(wrapped(x + 26.0 * noise(x, y, [2, 3], 122), 32.0), 1.3);
    let wall = sandstone(x, y).shaded((0.85 - cover(x, y) * 1.8).max(0.3));
    leaves.or(stem.map(|bulge| matte(scale(BRONZE, 0.4), 3.5 + bulge))).unwrap_or(wall)
}

pub fn hedge(x: f32, y: f32) -> SurfacePoint {
    let clump = noise(x, y, [6, 6], 125);
    let leaves = scatter_items(x, y, 40, 126, |ScatteredItem { offset: (dx, dy), randoms, .. }| {
        let (along, across) = rotated(dx, dy, TAU * randoms[0]);
        let inside = leaf(along, across, [3.8, 1.9]);
        let green = scale(MOSS, 0.45 + 0.65 * randoms[1] * randoms[1] + 0.1 * randoms[2] + 0.35 * clump);
        (inside > 0.0).then(|| matte(green, 2.0 * randoms[1] + 0.5 * inside + 4.0 * clump))
    });
    leaves.unwrap_or(matte(scale(MOSS, 0.18), 4.0 * clump - 1.0))
}

pub fn vines(x: f32, y: f32) -> SurfacePoint {
    let strand = |number: i32| {
        let length = 50.0 + 72.0 * hash(number, 0, 130);
        let sway = |y: f32| number as f32 * 128.0 / 9.0 + 9.0 * noise(0.0, y, [1, 3], 131 + number as u32 * 7);
        let leaves = (-1..=1).filter_map(|near| {
            let node = (y / 7.0) as i32 + near;
            let top = node as f32 * 7.0 + 3.0 * hash(number, node, 132);
            let side = (node & 1) as f32 * 2.0 - 1.0;
            let (along, across) = rotated(wrapped(x - sway(top), 128.0) * side - 2.5, y - top, 0.9);
            ivy_leaf(along, across, 5.2 - 2.0 * top / length, hash(number, node, 133)).filter(|_| top < length)
        });
        let stem = dome(wrapped(x - sway(y), 128.0), 0.8).filter(|_| y < length + 3.0);
        leaves.chain(stem.map(|bulge| matte(scale(mix(MOSS, BRONZE, 0.4), 0.5), 3.0 + bulge))).next()
    };
    (0..9).find_map(strand).unwrap_or(HOLE)
}

pub fn sand(x: f32, y: f32) -> SurfacePoint {
    let phase = (y * 10.0 + x * 2.0) / 128.0 * TAU + 9.0 * noise(x, y, [3, 3], 135);
    let ripple = (phase + 0.5 * phase.sin()).sin() * (0.55 + noise(x, y, [4, 4], 136) * 0.6);
    let shell = scatter_items(x, y, 5, 137, |ScatteredItem { offset: (dx, dy), randoms, .. }| {
        let (along, across) = rotated(dx, dy, TAU * randoms[0]);
        let ribs = (across.atan2(along + 4.0) * 11.0).cos();
        let scallop = dome(along.hypot(across), 3.8).filter(|_| across.abs() < along + 4.5);
        let starfish = star(along, across, 5.0, 6.5) + 0.3;
        match randoms[1] {
            ..0.14 => scallop.map(|bulge| matte(scale(MARBLE, 0.96 + 0.12 * ribs), 0.8 + bulge * 0.5)),
            0.25..0.28 => (starfish > 0.0).then(|| matte(mix(CLAY, SAND, 0.25), 0.8 + starfish)),
            _ => dome(along.hypot(across), 1.6 * randoms[2]).map(|bulge| matte(scale(SAND, 0.6), bulge)),
        }
    });
    let tone = 0.9 + 0.12 * noise(x, y, [4, 4], 138) + 0.12 * speckle(x, y, 139);
    shell.unwrap_or(matte(scale(SAND, tone), ripple))
}

pub fn grass(x: f32, y: f32) -> SurfacePoint {
    let lush = noise(x, y, [5, 5], 140);
    let blades = scatter_items(x, y, 56, 141, |ScatteredItem { offset: (dx, dy), randoms, .. }| {
        if randoms[2] > 0.995 {
            return dome(dx.hypot(dy), 1.2).map(|_| matte(MARBLE, 2.5));
        }
        let (along, across) = rotated(dx, dy, -2.2 + 1.3 * randoms[0]);
        let green = scale(mix(MOSS, SAND, 0.08 - 0.4 * lush), 0.66 + 0.34 * randoms[1] + 0.05 * along + 0.2 * lush);
        (leaf(along, across, [4.0, 0.8]) > 0.0).then(|| matte(green, 0.6 * randoms[1] + 0.14 * along + 0.6))
    });
    blades.unwrap_or(matte(gritty(scale(MOSS, 0.55), x, y, 142), 0.0))
}

pub fn gravel(x: f32, y: f32) -> SurfacePoint {
    let pebbles = |cells: i32, largest: f32| {
        scatter_items(x, y, cells, 145 + cells as u32, |ScatteredItem { offset: (dx, dy), randoms, .. }| {
            let (along, across) = rotated(dx, dy, TAU * randoms[0]);
            let radius = largest * (0.3 + 0.7 * randoms[1] * randoms[1]);
            let body = scale(mix(SLATE, SAND, randoms[2]), 0.5 + 0.3 * randoms[0]);
            let from_middle = along.hypot(across * 1.3) + largest * 0.3 * noise(x, y, [24, 24], 144);
            dome(from_middle, radius).map(|bulge| matte(gritty(body, x, y, 146), 0.6 * bulge + largest * 0.15))
        })
    };
    let earth = matte(gritty(scale(SAND, 0.42), x, y, 147), 0.0).shaded(1.0 - 0.4 * hairline_cracks(x, y, 148));
    pebbles(10, 6.0).or_else(|| pebbles(32, 3.2)).unwrap_or(earth)
}
