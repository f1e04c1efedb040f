//! Switch textures: levers set in the marble wall.

use super::architecture::carved;
use super::doors::exit_sign;
use super::masonry::ashlar;
use super::materials::{GOLD, SOOT, aether, jewel, polished, ruby, tarnished};
use super::metal::riveted;
use super::shapes::{disc, dome, falloff, rectangle, star, stroke};
use super::surface::{SurfacePoint, glossy, matte};
use crate::paint::{FloatRgb, scale};
use crate::palette::SLATE;

/// The lever's pivot is 48 texels above the bottom.
const PIVOT_ROW: f32 = 80.0;
const LAMP_ROW: f32 = 50.0;

fn lamp_glass(is_on: bool) -> fn(f32) -> FloatRgb {
    if is_on { aether } else { ruby }
}

/// Returns the surface of the plate with its lamp and lever. Outside the plate, `Err` holds the distance to it.
fn plate(x: f32, y: f32, is_on: bool) -> Result<SurfacePoint, f32> {
    let dx = x - 32.0;
    let dy = y - PIVOT_ROW;
    let from_lamp = dx.hypot(y - LAMP_ROW);
    let depth = rectangle(dx, y - 77.0, [16.0, 27.0]).max(16.0 - dx.hypot((y - y.clamp(LAMP_ROW, PIVOT_ROW)).abs()));
    if depth < 0.0 {
        return Err(-depth);
    }
    let throw = if is_on { 14.0 } else { -13.0 };
    let grip = stroke(dx, dy, disc(-7.0, throw, 3.2), disc(7.0, throw, 3.2));
    let arm = stroke(dx, dy, disc(0.0, 0.0, 2.0), disc(0.0, throw, 2.0));
    Ok(if from_lamp < 9.5 {
        jewel(dx, y - LAMP_ROW, 9.5, lamp_glass(is_on))
    } else if let Some(bulge) = dome(from_lamp - 11.0, 1.8) {
        glossy(GOLD, 5.0 + bulge)
    } else if let Some(bulge) = dome(3.2 - grip, 3.2) {
        glossy(GOLD, 8.0 + bulge).shaded(1.05)
    } else if let Some(bulge) = dome(2.0 - arm, 2.0) {
        glossy(scale(SLATE, 1.15), 6.0 + bulge + dy.abs() * 0.1)
    } else if let Some(bulge) = dome(dy, 4.0).filter(|_| dx.abs() < 6.5) {
        polished(x, y, 3.0 + bulge)
    } else if rectangle(dx, dy, [3.0, 16.0]) > 0.0 {
        matte(SOOT, 0.0)
    } else if depth < 3.0 {
        polished(x, y, 3.0 + depth.min(3.0 - depth))
    } else {
        let face = tarnished(x, y, 3.0, 0.15)
            .shaded(0.75)
            .stained(lamp_glass(is_on)(0.5), falloff(from_lamp - 11.0, 8.0) * 0.5);
        riveted(face, dx.abs() - 10.0, (dy - 3.0).abs() - 15.0, 1.5)
    })
}

pub fn lever(x: f32, y: f32, is_on: bool) -> SurfacePoint {
    let outside = match plate(x, y, is_on) {
        Ok(point) => return point,
        Err(distance) => distance,
    };
    match dome(outside - 2.5, 2.6) {
        Some(bulge) => carved(x, y, 1.8 + bulge * 0.7),
        None => ashlar(x, y),
    }
}

pub fn exit_lever(x: f32, y: f32, is_on: bool) -> SurfacePoint {
    let dx = x - 32.0;
    let across = (x - 32.0).abs();
    let surround = |outside: f32| {
        let pediment = (y - 1.0 - across * 0.3).min(12.0 - y);
        let rays = star(dx, y - LAMP_ROW, 16.0, 26.0);
        match (y, across) {
            (..12.0, _) if pediment > 0.0 => polished(x, y, 6.0 + pediment.min(2.0)),
            (..12.0 | 118.0.., _) | (_, 30.0..) => ashlar(x, y),
            (110.0.., _) => carved(x, y, 5.0 + ((y - 110.0) / 4.0).floor() - (y % 4.0 - 2.0).abs() * 0.3),
            (..39.0 | 105.0.., 22.0..) => polished(x, y, 6.0 - (y % 3.0 - 1.5).abs()),
            (_, 23.0..) => carved(x, y, 3.0 + dome(across - 26.5, 3.6).unwrap_or(0.0)),
            _ if rays > 0.0 => glossy(GOLD, 1.0 + rays * 0.6),
            _ => matte(scale(SLATE, 0.2), 0.0).stained(lamp_glass(is_on)(0.6), falloff(outside, 6.0) * 0.8),
        }
    };
    let letters = if is_on { aether(0.85) } else { ruby(1.0) };
    exit_sign(dx, y - 23.0, 2.0, letters).unwrap_or_else(|| plate(x, y, is_on).unwrap_or_else(surround))
}
