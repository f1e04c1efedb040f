//! Textures of a library: its shelves, its carpet and its glowing script.

use super::materials::{GOLD, SOOT, aether, gritty, noise, polished, speckle};
use super::shapes::{centred, dome, falloff, grid_distance, is_greek_key, rosette, wrapped};
use super::surface::{SurfacePoint, glossy, glowing, matte};
use crate::noise::hash;
use crate::paint::{FloatRgb, mix, scale};
use crate::palette::{BRONZE, CLAY, LAPIS, MARBLE, MOSS, RUBY, SAND, SLATE, VERDIGRIS};

/// The distance from one shelf to the next.
const SHELF_SPACING: f32 = 32.0;
const LEATHERS: [FloatRgb; 7] = [CLAY, LAPIS, SAND, RUBY, MOSS, BRONZE, VERDIGRIS];

/// Wood whose grain runs along its first coordinate.
fn cedar(along: f32, across: f32, elevation: f32) -> SurfacePoint {
    matte(scale(mix(BRONZE, CLAY, 0.3), 0.56 + 0.25 * noise(along, across, [2, 32], 330)), elevation)
}

/// The upright at each side of a bookcase.
fn upright(x: f32, y: f32) -> Option<SurfacePoint> {
    let across = wrapped(x, 128.0).abs();
    if let Some(stud) = dome(across.hypot(wrapped(y, SHELF_SPACING)), 2.6) {
        return Some(polished(x, y, 9.0 + stud));
    }
    (across < 5.0).then(|| cedar(y, x, 7.0 + (5.0 - across).min(1.5)))
}

/// The spine of the book at a point, if there is one. `above_shelf` is the point's height above its shelf.
fn book(x: f32, above_shelf: f32, shelf: i32) -> Option<SurfacePoint> {
    let mut left = 5.0;
    let mut index = 0;
    let width = loop {
        let width = (4.0 + 5.0 * hash(index, shelf, 331)).floor();
        if x < left + width {
            break width;
        }
        left += width;
        index += 1;
    };
    let height = 18.0 + 8.0 * hash(index, shelf, 332);
    if above_shelf > height || hash(index, shelf, 333) < 0.07 {
        return None;
    }
    // Neighbouring books often belong to one set, and share its colour.
    let leather = LEATHERS[(hash(index / 2, shelf, 334) * LEATHERS.len() as f32) as usize % LEATHERS.len()];
    let bulge = dome(x - left - width / 2.0, width / 2.0)?;
    let is_gilded = ((above_shelf - height / 2.0).abs() - height * 0.3).abs() < 0.7;
    let colour = if is_gilded { GOLD } else { scale(leather, 0.6 + 0.35 * hash(index, shelf, 335)) };
    Some(matte(gritty(colour, x, above_shelf, 336), 3.5 + 0.6 * bulge))
}

pub fn books(x: f32, y: f32) -> SurfacePoint {
    if let Some(post) = upright(x, y) {
        return post;
    }
    let above_shelf = SHELF_SPACING - 4.0 - y % SHELF_SPACING;
    if above_shelf < 0.0 {
        return cedar(x, y, 6.5).shaded(1.15);
    }
    book(x, above_shelf, (y / SHELF_SPACING) as i32).unwrap_or_else(|| cedar(y, x, 0.0).shaded(0.3))
}

/// Diamond-shaped pigeonholes, each with up to nine scrolls that are seen from their ends.
pub fn scrolls(x: f32, y: f32) -> SurfacePoint {
    if let Some(post) = upright(x, y) {
        return post;
    }
    // These axes run along the slats.
    let down_right = x + y;
    let down_left = y - x;
    let from_slat = grid_distance(down_right, down_left, [64.0; 2]);
    if from_slat < 3.5 {
        return cedar(down_right, down_left, 6.0 + (3.5 - from_slat).min(1.2)).shaded(1.1);
    }
    let slot = |along: f32| ((along.rem_euclid(64.0) - 3.5) / 19.0).floor();
    let offset = |along: f32| along.rem_euclid(64.0) - 13.0 - 19.0 * slot(along);
    let middle_x = x - (offset(down_right) - offset(down_left)) / 2.0;
    let middle_y = y - (offset(down_right) + offset(down_left)) / 2.0;
    let random =
        |salt: u32| hash((middle_x + 0.25).rem_euclid(128.0) as i32, (middle_y + 0.25).rem_euclid(128.0) as i32, salt);
    let radius = (x - middle_x).hypot(y - middle_y);
    // Scrolls lie at the bottom of a pigeonhole, so the upper slots are more often empty.
    let is_filled = slot(down_right) + slot(down_left) + 1.6 * random(337) > 1.9;
    if !is_filled || radius > 6.4 {
        return cedar(y, x, 0.0).shaded(0.28);
    }
    if let Some(knob) = dome(radius, 1.8) {
        return glossy(if random(338) < 0.3 { RUBY } else { BRONZE }, 5.0 + knob);
    }
    let turns = centred(radius, 2.2).abs();
    matte(mix(SAND, MARBLE, random(339)), 4.0 + 0.5 * turns).shaded(0.7 + 0.25 * turns)
}

/// A red runner with gold borders. Its middle is at x = 0, so that it suits an aisle that is centred on the grid.
pub fn carpet(x: f32, y: f32) -> SurfacePoint {
    let across = wrapped(x, 128.0);
    let from_edge = 64.0 - across.abs();
    let diamond = 30.0 - across.abs() - centred(y, 64.0).abs();
    let wool = match from_edge {
        ..3.0 | 21.0..23.0 => scale(GOLD, 0.85),
        ..21.0 if is_greek_key(y / 2.0, (from_edge - 5.0) / 2.0) => scale(GOLD, 0.85),
        ..21.0 => scale(LAPIS, 0.6),
        _ if rosette(across, centred(y, 64.0), 13.0).is_some() || diamond.abs() < 1.5 => scale(GOLD, 0.85),
        _ if diamond > 0.0 => scale(LAPIS, 0.6),
        _ => scale(RUBY, 0.62),
    };
    matte(gritty(wool, x, y, 340), 0.25 * speckle(x, y, 341))
}

/// A dark tile, 64 texels wide, with a ring of glowing script round a glowing flower.
pub fn glyphs(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 32.0;
    let dy = y - 32.0;
    let radius = dx.hypot(dy);
    let edge = grid_distance(x, y, [64.0; 2]);
    if edge < 2.5 {
        return polished(x, y, 1.0 + edge.min(2.5 - edge));
    }
    let around = dx.atan2(dy).to_degrees() + 180.0;
    let is_script = is_greek_key(around / 4.5, (radius - 14.0) / 1.7);
    if is_script || rosette(dx, dy, 10.0).is_some() {
        return glowing(aether(0.85 - radius / 130.0), 0.0);
    }
    let stone = mix(SOOT, gritty(SLATE, x, y, 342), 0.22);
    matte(stone, 0.6).stained(aether(0.3), falloff(radius, 34.0))
}
