//! Textures of clockwork and of the parts that it moves.

use std::f32::consts::{PI, SQRT_2, TAU};

use super::materials::{SOOT, aether, fire, jewel, noise, polished, tarnished};
use super::metal::{plates, riveted};
use super::shapes::{RayOffset, centred, dome, falloff, grid_distance, nearest_ray, rectangle, rotated, wrapped};
use super::surface::{SurfacePoint, glossy, glowing};
use crate::paint::scale;
use crate::palette::{FIRE, SLATE};

// The number of teeth on each wheel. Both wheels have three teeth per spoke, so they look the same after turning three
// teeth.
const LARGE_WHEEL_TEETH: f32 = 21.0;
const SMALL_WHEEL_TEETH: f32 = 15.0;

fn steel(x: f32, y: f32, elevation: f32) -> SurfacePoint {
    glossy(scale(SLATE, 0.66 + 0.3 * noise(x, y, [8, 8], 165)), elevation)
}

/// A wheel at the origin. `turn` is its rotation, measured in teeth.
fn wheel(x: f32, y: f32, teeth: f32, turn: f32) -> Option<SurfacePoint> {
    let pitch_radius = 64.0 * SQRT_2 * teeth / (LARGE_WHEEL_TEETH + SMALL_WHEEL_TEETH);
    let (x, y) = rotated(x, y, turn * TAU / teeth);
    let radius = x.hypot(y);
    let tooth =
        (pitch_radius + 3.4 - radius).min(3.0 - (radius - pitch_radius) * 0.3 - nearest_ray(x, y, teeth).across.abs());
    let RayOffset { along, across } = nearest_ray(x, y, teeth / 3.0);
    let web = (radius - pitch_radius * 0.68).max(3.6 - across.abs()).max(pitch_radius * 0.27 - radius);
    let inside = (pitch_radius - 4.2 - radius).max(tooth).min(web);
    if let Some(axle) = dome(radius, pitch_radius * 0.14) {
        return Some(steel(0.0, 0.0, 7.0 + axle * 0.6));
    }
    // The wear pattern repeats with each spoke. Otherwise it would jump when the loop restarts.
    let groove = falloff(radius - pitch_radius * 0.79, 1.3).max(falloff(radius - pitch_radius * 0.21, 1.2));
    let face = polished(along * 2.0, across.abs() * 2.0, 5.0 + inside.min(1.5) - groove);
    (inside > 0.0).then(|| riveted(face.shaded(teeth / 19.0), along - pitch_radius * 0.66, across, 1.6))
}

pub fn gears(x: f32, y: f32, time: f32) -> SurfacePoint {
    wheel(x - 64.0, y - 64.0, LARGE_WHEEL_TEETH, time * 3.0)
        .or_else(|| wheel(wrapped(x, 128.0), wrapped(y, 128.0), SMALL_WHEEL_TEETH, 0.5 - time * 3.0))
        .unwrap_or_else(|| plates(x, y).shaded(0.42))
}

pub fn furnace(x: f32, y: f32, time: f32) -> SurfacePoint {
    let dx = x - 64.0;
    let mouth = (48.0 - dx.hypot((y - 62.0).min(0.0))).min(112.0 - y);
    if mouth < -8.0 {
        return plates(x, y).raised(2.0).shaded(1.0 - 0.6 * falloff(dx.hypot(y - 10.0), 45.0));
    } else if mouth < 0.0 {
        let rim = polished(x, y, 5.0 + (-mouth).min(8.0 + mouth).min(2.0)).shaded(0.55 + y / 300.0);
        let along = if y < 62.0 {
            dx.atan2(62.0 - y) / PI * 168.0
        } else if y > 112.0 {
            dx
        } else {
            y - 62.0
        };
        return riveted(rim, wrapped(along, 14.0), mouth + 4.0, 1.9);
    }
    let bar = dome(wrapped(y - 56.0, 36.0), 2.6).map(|bulge| bulge + 1.0).or(dome(centred(dx, 13.0), 2.4));
    if let Some(bulge) = bar {
        let firelight = (2.0 - bulge) * y / 160.0;
        return tarnished(x, y, 2.0 + bulge, 0.0).shaded(0.7).stained(FIRE[0], firelight);
    }
    // The fire has two rising layers. Each layer is faded out when it jumps back to its start.
    let mut tongues = 0.0;
    for age in [time, (time + 0.5) % 1.0] {
        let sway = 3.0 * (y / 9.0 + time * TAU).sin();
        tongues += noise(x + sway, y + age * 56.0, [10, 4], 167) * (age * PI).sin();
    }
    glowing(fire((y - 6.0) / 128.0 + tongues * 0.75 - (dx / 95.0).powi(2)), 0.0)
}

pub fn chain(x: f32, y: f32) -> SurfacePoint {
    let across = centred(x, 32.0);
    let down = y + if x < 32.0 { 0.0 } else { 16.0 };
    let ring = across.hypot((centred(down, 32.0).abs() - 5.5).max(0.0)) - 6.2;
    let edge_on = across.hypot((wrapped(down, 32.0).abs() - 8.0).max(0.0));
    if let Some(bulge) = dome(edge_on, 2.8) {
        polished(x * 2.0, y * 2.0, 4.0 + bulge - (wrapped(down, 32.0) / 7.0).powi(2))
    } else if let Some(bulge) = dome(ring, 2.7) {
        polished(x * 2.0, y * 2.0, 1.5 + bulge).shaded(0.9)
    } else if across.abs() > 12.0 {
        let rail = steel(x * 2.0, y * 2.0, (across.abs() - 12.0).min(1.5)).shaded(0.5);
        riveted(rail, 16.0 - across.abs(), centred(y, 16.0), 1.4)
    } else {
        steel(x * 8.0, y * 2.0, -1.0).shaded(0.3)
    }
}

pub fn crusher(x: f32, y: f32) -> SurfacePoint {
    let wide = x * 2.0;
    let tall = y * 2.0;
    let tooth = (64.0 - y) * 0.42 - centred(x, 16.0).abs();
    let strap = 5.0 - (y - 5.0).abs().min((y - 41.0).abs());
    if strap > 0.0 {
        let band = polished(wide, tall, 4.0 + strap.min(1.6)).shaded(0.8);
        riveted(band, centred(x, 16.0), 5.0 - strap, 2.5)
    } else if y < 41.0 {
        let boss = rectangle(centred(x, 32.0), y - 23.0, [13.0, 10.0]);
        let damp = if boss > 0.0 { 0.1 } else { 0.5 };
        tarnished(wide, tall, 1.0 + boss.clamp(0.0, 6.0) * 0.7, damp).shaded(1.2)
    } else if tooth > 0.0 {
        polished(wide, tall, tooth * 0.6).stained(SLATE, (y - 50.0) / 10.0)
    } else {
        glossy(SOOT, -2.0)
    }
}

pub fn lift(x: f32, y: f32) -> SurfacePoint {
    let across = (x - 32.0).abs();
    let rib = |period: f32| (period * 0.36 - centred(y, period).abs()).clamp(0.0, 1.6);
    match across {
        _ if y < 10.0 => {
            let edge = polished(x * 2.0, y, 5.0 + y.min(10.0 - y).min(1.5));
            edge.stained(SOOT, if wrapped(x + y, 16.0) > 0.0 && (2.0..8.0).contains(&y) { 0.8 } else { 0.0 })
        }
        ..7.0 => steel(x, y, 1.5 + rib(8.0) * 1.5).shaded(0.55 + 0.4 * rib(8.0)),
        ..10.0 => polished(x, y, 2.0 + dome(across - 8.5, 1.6).unwrap_or(0.0)),
        ..25.0 => tarnished(x * 2.0, y, rib(16.0) * 1.5, 0.5 - 0.2 * rib(16.0)).shaded(0.8 + 0.2 * rib(16.0)),
        _ => {
            let post = polished(x * 2.0, y, 3.0 + (across - 25.0).min(32.0 - across).min(1.5)).shaded(0.72);
            riveted(post, across - 28.5, centred(y, 16.0), 1.7)
        }
    }
}

pub fn pad(x: f32, y: f32, time: f32) -> SurfacePoint {
    let dx = x - 32.0;
    let dy = y - 32.0;
    let radius = dx.hypot(dy);
    let pulse = 0.5 + 0.5 * (time * TAU).cos();
    let RayOffset { along, across } = nearest_ray(dx, dy, 8.0);
    match radius {
        ..21.0 => {
            let swirl = (radius * 0.7 + dy.atan2(dx) * 3.0 + time * TAU).sin() * (radius / 8.0).min(1.0);
            glowing(aether(0.92 - radius / 36.0 + 0.17 * swirl + 0.14 * pulse), 0.0)
        }
        _ if (along - 25.5).hypot(across) < 2.2 => jewel(along - 25.5, across, 2.2, aether).shaded(0.6 + 0.4 * pulse),
        ..30.0 => polished(x, y, 2.0 + (radius - 21.0).min(30.0 - radius).min(2.0)),
        _ => {
            let plate = tarnished(x * 2.0, y * 2.0, grid_distance(x, y, [64.0; 2]).min(1.5), 0.2);
            riveted(plate.shaded(0.7 + 0.2 * pulse), dx.abs() - 26.5, dy.abs() - 26.5, 2.2)
        }
    }
}
