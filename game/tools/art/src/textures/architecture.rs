//! Textures of the temple's carved stone: columns, mouldings and panels.

use super::masonry::{ashlar, brick};
use super::materials::{GOLD, chips, gritty, hairline_cracks, noise, polished, vein, veined};
use super::shapes::{centred, dome, falloff, grid_distance, is_greek_key, leaf, rectangle, rosette, rotated, wrapped};
use super::surface::{HOLE, SurfacePoint, glossy, matte};
use crate::paint::{Image, ReliefPoint, mix, scale};
use crate::palette::{CLAY, LAPIS, MARBLE, RUBY, SAND, SLATE, VERDIGRIS};

/// Marble with rain streaks and hairline cracks.
pub fn carved(x: f32, y: f32, elevation: f32) -> SurfacePoint {
    matte(veined(MARBLE, x, y, 33), elevation + 0.3 * noise(x, y, [16, 16], 34))
        .stained(scale(SAND, 0.55), 0.08 + 0.5 * noise(x, y, [16, 2], 35))
        .shaded(1.02 - 0.3 * hairline_cracks(x, y, 36))
}

/// Returns the height of an egg-and-dart moulding that is ten texels tall and centred on row 0.
pub fn egg_and_dart(x: f32, y: f32) -> f32 {
    let from_egg = (centred(x, 16.0) * 1.15).hypot((y + 2.0) * 0.8);
    let dart = 2.0 - wrapped(x, 16.0).abs() * 1.5;
    if let Some(egg) = dome(from_egg, 4.4) {
        egg * 0.8
    } else if let Some(shell) = dome(from_egg - 6.4, 1.1) {
        shell + 1.2
    } else {
        dart.max(0.0)
    }
}

/// The shaft of a column, with vertical grooves.
pub fn fluted(x: f32, y: f32) -> SurfacePoint {
    let joint = (wrapped(y + 0.5, 64.0).abs() - chips(x * 2.0, y, 20)).clamp(0.0, 1.5);
    let flute = dome(centred(x, 64.0 / 6.0), 4.6).unwrap_or(0.0);
    let brightness = (1.05 - 0.02 * flute) * (0.65 + joint * 0.7).min(1.0);
    carved(x * 2.0, y, joint - 0.62 * flute).shaded(brightness)
}

pub fn frieze(x: f32, y: f32) -> SurfacePoint {
    let joint = (wrapped(x + 0.5, 64.0).abs() - chips(x, y, 31)).clamp(0.0, 1.2);
    let stone = |elevation: f32| carved(x, y, elevation + joint * 0.7);
    let paint = |colour, elevation| {
        let wear = (noise(x, y, [12, 12], 38) - 0.3) * 7.0;
        matte(gritty(colour, x, y, 37), elevation).stained(scale(MARBLE, 0.6), wear)
    };
    match y as u32 {
        0..8 => stone(7.0 + (y - chips(x, y, 32)).min(1.5)),
        8..20 => stone(3.5 + egg_and_dart(x, y - 13.0)),
        20..23 => stone(6.0),
        23..32 if centred(x, 8.0).abs() < 3.0 => stone(5.0),
        23..32 => stone(1.0).shaded(0.7),
        32..38 | 90..96 => stone(3.5),
        38..42 | 86..90 => paint(CLAY, 1.0),
        50..78 if is_greek_key(x / 4.0, (y - 50.0) / 4.0) => glossy(gritty(GOLD, x, y, 39), 1.8),
        42..86 => paint(LAPIS, 0.0),
        96..102 => stone(1.0 + dome(centred(x, 8.0).hypot(y - 99.0), 3.2).unwrap_or(0.0)),
        102..120 => stone(2.0 + rosette(centred(x, 32.0), y - 111.0, 7.5).unwrap_or(0.0)),
        _ => stone(3.0 + (127.5 - y).min(1.5)),
    }
}

pub fn step(x: f32, y: f32) -> SurfacePoint {
    let nosing = dome(y - 2.5, 3.2 - chips(x, y, 51)).map_or(0.0, |bulge| 1.0 + bulge * 0.7);
    let joint = wrapped(x + 0.5, 64.0).abs().min(1.2);
    carved(x, y, nosing + joint).shaded(1.02 - 0.3 * falloff(16.0 - y, 4.0))
}

/// The meander (Greek key) texture. The lines are two texels wide, so cast shadows would hide them.
pub fn meander() -> Image {
    Image::relief(64, 16, |x, y| {
        let (inlay, elevation) =
            if is_greek_key(x / 2.0, (y - 1.0) / 2.0) { (scale(GOLD, 1.1), 0.6) } else { (scale(LAPIS, 0.6), 0.0) };
        Some(ReliefPoint { colour: gritty(inlay, x * 2.0, y, 53), elevation })
    })
}

/// Panels of serpentine, a dark green stone.
pub fn serpentine(x: f32, y: f32) -> SurfacePoint {
    let (top, height) = if y < 88.0 { (0.0, 88.0) } else { (88.0, 40.0) };
    let depth = grid_distance(x, y - top, [64.0, height]);
    let seed = if depth < 8.0 { 56 } else { 57 + (x / 64.0) as u32 + top as u32 };
    let body = scale(VERDIGRIS, if depth < 8.0 { 0.22 } else { 0.33 } + 0.24 * noise(x, y, [8, 8], seed));
    let stone = mix(body, VERDIGRIS, 0.6 * vein(x, y, seed).powi(2) + 0.3 * hairline_cracks(x, y, seed));
    let stud = rosette(centred(x, 64.0), y - 108.0, 6.5);
    match (depth, stud) {
        (_, Some(height)) => polished(x, y, 2.5 + height),
        (..6.0, _) => glossy(stone, 2.0 + (depth - chips(x, y, 58)).clamp(0.0, 1.5)),
        (..8.0, _) => polished(x, y, 3.5 - (depth - 7.0).abs()).shaded(0.8),
        _ => glossy(stone, (depth - 9.5).clamp(0.0, 3.5) * 0.7),
    }
}

pub fn pilasters(x: f32, y: f32) -> SurfacePoint {
    let across = (x - 64.0).abs();
    let scroll_x = across - 18.0;
    let scroll_y = y - 19.0;
    let scroll = scroll_x.hypot(scroll_y);
    let torus = |middle: f32, half_width: f32| dome((across - half_width).max(0.0).hypot(y - middle), 3.0);
    let elevation = match y {
        ..8.0 => Some(7.5 + y.min(1.5) - (y / 4.0).floor()),
        ..12.0 if across < 24.0 => Some(8.5),
        _ if scroll < 7.5 => Some(7.5 + 0.8 * (scroll * 1.75 - scroll_y.atan2(scroll_x)).sin()),
        ..24.0 if across < 18.0 => Some(5.0 + 0.7 * egg_and_dart(x * 1.6 + 1.6, y - 17.5)),
        ..28.0 if across < 17.0 => return polished(x, y, 5.5 + dome(y - 26.0, 2.1).unwrap_or(0.0)),
        120.0.. if across < 23.0 => Some(7.0 + rectangle(across, y - 124.0, [23.0, 4.0]).min(1.2)),
        _ => torus(117.0, 19.0).or(torus(111.0, 16.0)).map(|bulge| 5.0 + bulge),
    };
    match elevation {
        Some(elevation) => carved(x, y, elevation).shaded(1.05),
        None if across < 15.0 => {
            let flute = centred(x - 49.0, 6.0).hypot(((y - 68.0).abs() - 35.0).max(0.0));
            carved(x, y, 6.0 - 0.8 * dome(flute, 2.2).unwrap_or(0.0)).shaded(1.06)
        }
        None if y > 116.0 => carved(x, y, 1.5 + (y - 116.0).min(2.0)).shaded(0.85),
        None => {
            let depth = rectangle(wrapped(x, 128.0), y - 62.0, [33.0, 44.0]);
            match depth {
                ..0.0 => ashlar(x, y).shaded(0.78),
                ..4.0 => carved(x, y, 1.5 + dome(depth - 2.0, 2.1).unwrap_or(0.0)).shaded(0.9),
                _ => match rosette(wrapped(x, 128.0), y - 62.0, 11.0) {
                    Some(height) => polished(x, y, 2.0 + height),
                    None => {
                        let lozenge = 19.0 - wrapped(x, 128.0).abs() * 0.84 - (y - 62.0).abs() * 0.55;
                        let body = if lozenge > 0.0 { scale(CLAY, 0.7) } else { scale(SLATE, 0.6) };
                        glossy(veined(body, x, y, 62), lozenge.abs().min(1.4))
                    }
                },
            }
        }
    }
}

pub fn plaster(x: f32, y: f32) -> SurfacePoint {
    let loss = noise(x, y, [4, 4], 64) + 0.2 * noise(x, y, [16, 16], 65) + 0.16 * falloff(y - 100.0, 28.0)
        - 0.25
        - 0.7 * falloff((x - 64.0).hypot(y - 50.0), 44.0)
        - 0.3 * falloff(wrapped(y, 128.0), 12.0);
    if loss > 0.07 {
        return brick(x, y).shaded(0.8).raised(-2.5);
    } else if loss > 0.0 {
        return matte(gritty(scale(MARBLE, 0.8), x, y, 66), 0.6);
    }
    let across = x - 64.0;
    let red = scale(RUBY, 0.72);
    let black = scale(SLATE, 0.22);
    let depth = rectangle(across, y - 50.0, [54.0, 40.0]);
    let (sprig_x, sprig_y) = rotated(wrapped(x, 128.0).abs() - 3.0, centred(y, 8.0), -0.8);
    let wreath_radius = across.hypot(y - 50.0) - 16.0;
    let wreath_turn = across.abs().atan2(y - 50.0) * 16.0;
    let (wreath_x, wreath_y) = rotated(centred(wreath_turn, 6.5), wreath_radius.abs() - 2.2, 0.6);
    let paint = match y as u32 {
        0..3 | 94..97 | 124.. => scale(GOLD, 0.85),
        3..6 | 91..94 => scale(MARBLE, 0.85),
        97.. if (wrapped(x, 32.0).abs() * 0.6 + (y - 110.5).abs() - 8.0).abs() < 0.8 => scale(GOLD, 0.7),
        97.. => black,
        _ if leaf(sprig_x, sprig_y, [3.6, 1.3]) > 0.0 => scale(VERDIGRIS, 0.8),
        _ if across.abs() > 56.0 => black,
        _ if (5.0..6.0).contains(&depth) || (9.0..11.0).contains(&depth) && centred(x + y, 4.0) > 0.0 => GOLD,
        _ if leaf(wreath_x, wreath_y, [3.6, 1.3]) > 0.0 && y > 36.0 || rosette(across, y - 50.0, 7.0).is_some() => GOLD,
        _ => red,
    };
    matte(gritty(paint, x, y, 67), 1.5)
        .stained(scale(SAND, 0.8), 0.6 * (noise(x, y, [32, 24], 68) - 0.26))
        .shaded(1.1 - 0.5 * hairline_cracks(x, y, 69))
}

/// A coffered ceiling: a sunken square panel with a flower in the middle.
pub fn coffers(x: f32, y: f32) -> SurfacePoint {
    let depth = grid_distance(x, y, [64.0; 2]);
    let along = if wrapped(x, 64.0).abs() > depth { x } else { y };
    let stone = |elevation: f32| carved(x * 2.0, y * 2.0, elevation).shaded(0.97 - depth / 90.0);
    match (depth, rosette(x - 32.0, y - 32.0, 11.0)) {
        (_, Some(height)) => glossy(GOLD, height),
        (17.0.., _) => matte(gritty(LAPIS, x * 2.0, y * 2.0, 80), 0.0),
        (15.0.., _) => polished(x, y, 1.5),
        (11.0.., _) => stone(2.5),
        (6.0.., _) => stone(3.0 + dome(centred(along, 64.0 / 12.0).hypot(depth - 8.5), 2.4).unwrap_or(0.0) * 0.7),
        _ => stone(5.0 + depth.min(1.0)),
    }
}

pub fn railing(x: f32, y: f32) -> SurfacePoint {
    // The baluster's radius at every second row, starting under the rail.
    const PROFILE: [f32; 13] = [4.5, 4.0, 2.2, 3.2, 2.0, 2.6, 3.6, 4.8, 5.0, 3.8, 2.4, 4.6, 4.6];
    let place = ((y - 6.0) / 2.0).clamp(0.0, 11.0);
    let radius = PROFILE[place as usize] * (1.0 - place.fract()) + PROFILE[place as usize + 1] * place.fract();
    let elevation = match y {
        ..6.0 => Some(4.0 + dome(y - 2.5, 3.6).unwrap_or(0.0)),
        28.0.. => Some(4.0 + (y - 28.0).min(1.5)),
        _ => dome(centred(x, 16.0), radius),
    };
    elevation.map_or(HOLE, |elevation| carved(x * 2.0, y, elevation))
}
