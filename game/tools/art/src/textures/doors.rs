//! Door textures, and the emblems that show which key opens a door.

use super::architecture::carved;
use super::materials::{GOLD, SOOT, aether, gritty, noise, polished, ruby, tarnished};
use super::metal::riveted;
use super::shapes::{
    RayOffset, centred, disc, dome, falloff, is_exit, nearest_ray, polygon, rectangle, rosette, star, wrapped,
};
use super::surface::{SurfacePoint, glossy, glowing, matte};
use crate::paint::{FloatRgb, scale};
use crate::palette::{FIRE, LAPIS, MARBLE, RUBY, SLATE, WATER};

/// A double door with panels. `across` is the distance from the line where the two halves meet.
fn double_door(x: f32, y: f32) -> SurfacePoint {
    let across = (x - 64.0).abs();
    let (middle, half_height) = if y < 64.0 { (34.0, 23.0) } else { (94.0, 23.0) };
    let dx = across - 32.0;
    let dy = y - middle;
    let depth = rectangle(dx, dy, [21.0, half_height]);
    let point = if depth < 0.0 {
        let edge = rectangle(dx, y - 64.0, [32.0, 64.0]);
        let stile = tarnished(x, y, 2.0 + edge.min(2.0), 0.1).shaded(1.3).stained(SOOT, 1.4 - edge);
        riveted(stile, wrapped(dx, 13.25), wrapped(y - 5.5, 14.625), 2.2)
    } else if let Some(bulge) = dome(depth - 1.5, 1.6) {
        polished(x, y, 3.0 + bulge)
    } else if let Some(height) = rosette(dx, dy, 11.0) {
        polished(x, y, 2.0 + height * 1.2)
    } else {
        let damp = 0.2 + 0.35 * falloff(depth - 3.0, 5.0);
        tarnished(x, y, (depth - 5.5).clamp(0.0, 2.5) * 0.7, damp).shaded(0.9)
    };
    point.shaded(1.08 - y / 600.0 - 0.25 * falloff(128.0 - y, 14.0))
}

pub fn plain(x: f32, y: f32) -> SurfacePoint {
    let across = (x - 64.0).abs() - 12.0;
    let mount = dome(across.hypot(y - 66.0), 4.5).map(|bulge| 6.0 + bulge);
    let ring = dome(across.hypot(y - 75.0) - 7.5, 1.8).map(|bulge| 6.5 + bulge);
    mount.or(ring).map_or_else(|| double_door(x, y), |elevation| glossy(GOLD, elevation))
}

/// A locked door with enamel bands of the colour `band`, and an emblem on a disc of the colour `field`.
fn locked_door(x: f32, y: f32, band: FloatRgb, field: FloatRgb, emblem: Option<SurfacePoint>) -> SurfacePoint {
    let radius = (x - 64.0).hypot(y - 64.0);
    let strap = 7.0 - ((y - 64.0).abs() - 47.0).abs().min((y - 64.0).abs());
    match radius {
        ..31.0 => emblem.unwrap_or(matte(gritty(field, x, y, 190), 5.0)),
        ..37.0 => {
            let RayOffset { along, across } = nearest_ray(x - 64.0, y - 64.0, 20.0);
            let rim = polished(x, y, 6.0 + (radius - 31.0).min(37.0 - radius).min(1.5));
            riveted(rim, along - 34.0, across, 1.4)
        }
        _ if (x - 64.0).abs() < 1.0 || strap < 0.0 => double_door(x, y),
        _ if strap < 2.0 => polished(x, y, 6.0 - (strap - 1.0).abs()),
        _ => {
            let lozenge = strap - 3.0 - centred(x, 16.0).abs() * 0.7;
            glossy(gritty(band, x, y, 191), 5.0 + lozenge.max(0.0) * 0.6).shaded(1.15)
        }
    }
}

pub fn sun(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 64.0;
    let dy = y - 64.0;
    let rays = star(dx, dy, 12.0, 31.0);
    let centre = dome(dx.hypot(dy), 13.0).map(|bulge| glossy(FIRE[2], 7.5 + bulge * 0.45).shaded(0.95));
    let emblem = centre.or((rays > 0.0 && dx.hypot(dy) > 14.5).then(|| glossy(FIRE[2], 6.0 + rays * 0.6)));
    locked_door(x, y, FIRE[2], scale(GOLD, 0.25), emblem)
}

pub fn moon(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 64.0;
    let dy = y - 64.0;
    let crescent = (25.0 - dx.hypot(dy)).min((dx - 11.0).hypot(dy + 5.0) - 20.0);
    let inside = crescent.max(star(dx - 11.0, dy + 5.0, 4.0, 10.0));
    let colour = if crescent > 1.6 { [92.0, 122.0, 210.0] } else { scale(SLATE, 1.35) };
    let emblem = (inside > 0.0).then(|| glossy(colour, 6.5 + inside.min(6.0) * 0.5));
    locked_door(x, y, scale(LAPIS, 1.25), scale(LAPIS, 0.45), emblem)
}

pub fn blood(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 64.0;
    let dy = y - 64.0;
    let tip =
        polygon(dx, dy, &[disc(0.0, -28.0, 0.0), disc(14.5, 1.0, 0.0), disc(0.0, 22.0, 0.0), disc(-14.5, 1.0, 0.0)]);
    let inside = tip.max(16.5 - dx.hypot(dy - 9.0));
    let glint = falloff((dx + 6.0).hypot((dy - 4.0) * 0.55), 3.5);
    let gem = glowing(ruby(0.35 + inside / 26.0 - (dx + dy - 9.0) / 70.0), 8.0).stained(MARBLE, glint * 1.5);
    let emblem = (inside > 0.0).then(|| if inside < 2.8 { glossy(MARBLE, 7.0 + inside * 0.5) } else { gem });
    locked_door(x, y, RUBY, scale(RUBY, 0.2), emblem)
}

/// A dark tablet centred on the origin, with the word EXIT cut into it. The strokes are `cell` texels wide.
pub fn exit_sign(dx: f32, dy: f32, cell: f32, light: FloatRgb) -> Option<SurfacePoint> {
    let depth = rectangle(dx, dy, [cell * 11.0 + 4.0, cell * 4.5 + 3.0]);
    match depth {
        ..0.0 => None,
        ..2.5 => Some(polished(dx, dy, 9.0 - (depth - 1.25).abs())),
        _ if is_exit(dx / cell, dy / cell) => Some(glowing(light, 6.0)),
        _ => Some(matte(gritty(scale(SLATE, 0.17), dx, dy, 193), 7.0)),
    }
}

pub fn exit(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 64.0;
    let arch = 26.0 - dx.hypot((y - 82.0).min(0.0));
    if let Some(sign) = exit_sign(dx, y - 29.5, 3.0, aether(0.95 - (y - 19.0) / 70.0)) {
        return sign;
    }
    match (arch, dx.abs()) {
        _ if !(8.0..=121.0).contains(&y) => carved(x, y, 6.0 + centred(y, 4.0).abs() * 0.5),
        (_, 50.0..) if (y - 64.0).abs() > 50.0 => polished(x, y, 6.0 + centred(y, 4.0).abs() * 0.6),
        (_, 52.0..) => carved(x, y, 7.0 - dome(centred(dx.abs(), 4.0), 1.6).unwrap_or(0.0)),
        (0.0.., _) => {
            let spark = star(dx, y - 88.0, 8.0, 19.0);
            let seam = falloff(dx, 1.5) * 0.6;
            let heat = 0.12 + 0.8 * falloff(arch - 2.0, 5.0).powi(2) + 0.4 * falloff(dx.hypot(y - 88.0), 24.0) + seam;
            let heat = if spark > 0.0 { 0.7 + spark * 0.2 } else { heat + 0.15 * noise(x, y, [24, 4], 194) };
            glowing(aether(heat), 2.0)
        }
        (-8.0.., _) => {
            let along = if y < 82.0 { dx.atan2(82.0 - y) * 31.8 } else { y - 82.0 };
            polished(x, y, 5.0 + (-arch).min(8.0 + arch).min(wrapped(along, 10.0).abs()).min(1.5))
        }
        _ => {
            let plate = tarnished(x, y, 2.0 + dx.abs().min(1.5), 0.2).stained(WATER, falloff(arch + 8.0, 9.0) * 0.5);
            riveted(plate, dx.abs() - 44.0, centred(y, 16.0), 2.4)
        }
    }
}

pub fn bars(x: f32, y: f32) -> SurfacePoint {
    let across = centred(x, 16.0);
    let rail = 4.5 - wrapped(y - 12.0, 30.0).abs();
    if rail > 0.0 {
        let metal = tarnished(x * 2.0, y, 4.5 + rail.min(1.5), 0.3).shaded(1.25);
        return riveted(metal, across, 4.5 - rail, 2.4);
    }
    let spike = ((128.0 - y) * 0.36).min(if y > 112.0 { 6.0 } else { 3.8 });
    match dome(across, spike) {
        Some(bulge) => tarnished(x * 2.0, y, bulge, 0.25).shaded(1.1 + 0.5 * falloff(across + 1.2, 2.0)),
        None => matte(gritty(scale(SLATE, 0.13), x * 2.0, y, 195), -3.0),
    }
}
