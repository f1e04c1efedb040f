//! Textures of bronze plates, pipes and lamps.

use super::masonry::block_at;
use super::materials::{GOLD, SOOT, aether, noise, polished, tarnished};
use super::shapes::{RayOffset, centred, dome, falloff, grid_distance, nearest_ray, rectangle, rosette, star, wrapped};
use super::surface::{HOLE, SurfacePoint, glossy, glowing, matte};
use crate::paint::{gradient, scale};
use crate::palette::{FIRE, LAPIS, RUBY, SAND, VERDIGRIS, WATER};

/// Adds a rivet, with dirt round it, to `plate`. `dx` and `dy` are the offset between the rivet and the point.
pub fn riveted(plate: SurfacePoint, dx: f32, dy: f32, radius: f32) -> SurfacePoint {
    match dome(dx.hypot(dy), radius) {
        Some(bulge) => glossy(scale(GOLD, 0.8), plate.elevation + 0.4 + bulge * 0.8),
        None => plate.shaded(1.0 - 0.3 * falloff(dx.hypot(dy) - radius, 1.5)),
    }
}

pub fn bronze_panel(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 32.0;
    let dy = y - 32.0;
    let depth = grid_distance(x, y, [64.0; 2]);
    let radius = dx.hypot(dy);
    let teeth = (21.0 - radius).min(2.4 - nearest_ray(dx, dy, 12.0).across.abs());
    let gear = (17.0 - radius).max(teeth).min((radius - 12.0).max(2.0 - nearest_ray(dx, dy, 6.0).across.abs()));
    if depth < 7.0 {
        let frame = polished(x * 2.0, y * 2.0, 1.5 + depth.min(7.0 - depth).min(1.5)).shaded(0.8);
        riveted(frame, centred(x + 3.5, 14.25), centred(y + 3.5, 14.25), 1.7)
    } else if let Some(hub) = dome(radius, 5.5) {
        polished(x, y, 2.5 + hub * 0.7)
    } else if gear > 0.0 {
        polished(x, y, 1.5 + gear.min(1.2))
    } else {
        tarnished(x * 2.0, y * 2.0, 0.0, 0.35).shaded(0.8)
    }
}

pub fn plates(x: f32, y: f32) -> SurfacePoint {
    let block = block_at(x, y, [64.0, 32.0], 150);
    let elevation = block.edge.min(1.6) + 2.4 * noise(x, y, [6, 6], block.seed);
    let damp = 0.2 + 0.25 * falloff(block.edge, 6.0);
    let plate = tarnished(x, y, elevation, damp);
    let drip = falloff(centred(x + 0.5, 8.0), 2.0) * falloff(y % 32.0 - 6.0, 16.0) * noise(x, y, [16, 4], 151).max(0.0);
    let plate = plate.shaded(0.8 + 0.45 * block.random - drip - y % 32.0 / 110.0).stained(SOOT, 1.2 - block.edge * 1.2);
    riveted(plate, centred(x + 0.5, 8.0), block.edge - 4.0, 1.6).shaded(0.9)
}

/// Bronze panels that have turned green with age.
pub fn verdigris(x: f32, y: f32) -> SurfacePoint {
    let dx = centred(x, 64.0);
    let dy = centred(y, 64.0);
    let depth = grid_distance(x, y, [64.0; 2]);
    let pitting = (noise(x, y, [20, 20], 153) - 0.2).max(0.0);
    let (elevation, damp) = match (depth, rosette(dx, dy, 12.0)) {
        (_, Some(height)) => (2.0 + height * 1.3, 1.15),
        (..8.0, _) => (2.0 + depth.min(8.0 - depth).min(1.5), 0.66),
        _ => ((depth - 11.0).clamp(0.0, 3.0) * 0.6, 0.95),
    };
    let plate = tarnished(x, y, elevation - 3.0 * pitting, damp)
        .stained(VERDIGRIS, noise(x, y, [32, 2], 154) * falloff(dy + 24.0, 50.0) * 1.5)
        .shaded((0.5 + depth * 0.5).min(1.0) - pitting);
    if depth < 8.0 { riveted(plate, centred(dx + 7.0, 14.0), centred(dy + 7.0, 14.0), 2.0) } else { plate }
}

pub fn pipes(x: f32, y: f32) -> SurfacePoint {
    struct Pipe {
        centre: f32,
        radius: f32,
        flange_row: f32,
    }
    const PIPES: [Pipe; 5] = [
        Pipe { centre: 17.0, radius: 12.0, flange_row: 24.0 },
        Pipe { centre: 42.0, radius: 6.0, flange_row: 50.0 },
        Pipe { centre: 57.0, radius: 4.0, flange_row: 10.0 },
        Pipe { centre: 82.0, radius: 14.0, flange_row: 40.0 },
        Pipe { centre: 113.0, radius: 8.0, flange_row: 6.0 },
    ];
    let dial_x = x - 82.0;
    let dial_y = y - 72.0;
    match dial_x.hypot(dial_y) {
        radius @ ..8.0 => {
            let is_mark = radius > 5.5 && nearest_ray(dial_x, dial_y, 10.0).across.abs() < 0.6;
            let is_needle = (dial_x + dial_y).abs() < 1.0 && dial_x > -1.5 && radius < 6.0;
            let face = scale(SAND, if is_mark { 0.3 } else { 1.1 });
            return matte(if is_needle { RUBY } else { face }, 15.0);
        }
        radius @ ..11.0 => return polished(x, y, 16.5 - (radius - 9.5).abs()),
        _ => {}
    }
    let pipe = PIPES.into_iter().find_map(|Pipe { centre, radius, flange_row }| {
        let across = x - centre;
        let down = wrapped(y - flange_row, 64.0);
        let sheen = 0.8 + 0.55 * falloff(across / radius + 0.4, 0.45) - 0.2 * (across / radius).max(0.0);
        if down.abs() < 5.0 {
            let lip = down.abs().min(5.0 - down.abs()).min(1.0);
            let elevation = dome(across, radius + 2.5)? * 0.8 + 1.0 + lip;
            let flange = polished(x, y, elevation).shaded(sheen * (0.5 + 0.45 * lip));
            Some(riveted(flange, wrapped(across, 6.0), down.abs() - 2.6, 1.2))
        } else {
            let damp = 0.1 + 0.45 * falloff(down - 5.0, 20.0);
            Some(tarnished(x, y, dome(across, radius)? * 0.8 + 1.0, damp).shaded(sheen * 1.4))
        }
    });
    let rail = dome(wrapped(y - 28.0, 64.0), 3.5).map(|bulge| tarnished(x, y, bulge - 3.0, 0.5).shaded(0.8));
    pipe.or(rail).unwrap_or(plates(x, y).shaded(0.5).raised(-5.0))
}

pub fn trim(x: f32, y: f32) -> SurfacePoint {
    let across = (x - 16.0).abs();
    let wide = x * 4.0;
    let tall = y * 4.0;
    match across {
        ..7.0 => riveted(tarnished(wide, tall, 0.0, 0.25).shaded(0.7), x - 16.0, centred(y, 16.0), 3.2),
        ..12.0 => {
            let twist = 0.6 + 0.3 * centred(y + across, 4.0).abs();
            polished(wide, tall, 1.5 + dome(across - 9.5, 2.6).unwrap_or(0.0) * twist)
        }
        _ => polished(wide, tall, 1.0 + (across - 12.0).min(16.0 - across).min(1.2)).shaded(0.72),
    }
}

pub fn lamp(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 16.0;
    let dy = centred(y, 64.0);
    let glass = 8.0 - dx.hypot((dy.abs() - 19.0).max(0.0));
    if glass > 0.0 && wrapped(dy + 9.0, 18.0).abs() > 0.9 {
        let heat = 0.3 + 0.7 * (glass / 7.0).powf(0.8) + 0.25 * noise(x, y, [24, 6], 156);
        return glowing(aether(heat), 1.0);
    }
    let frame = match dome(glass + 1.5, 1.8) {
        Some(bulge) => polished(x, y, 2.0 + bulge),
        None => tarnished(x * 4.0, y, 1.0 + (16.0 - dx.abs()).min(1.5), 0.1).stained(WATER, falloff(glass, 7.0) * 0.7),
    };
    riveted(frame, dx.abs() - 11.5, dy.abs() - 27.5, 1.8)
}

pub fn skylight(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 32.0;
    let dy = y - 32.0;
    let depth = grid_distance(x, y, [64.0; 2]);
    let radius = dx.hypot(dy);
    let from_spoke = if radius > 9.0 { nearest_ray(dx, dy, 8.0).across.abs() } else { 9.0 };
    // The distance from the nearest metal strip between the panes.
    let lead = (radius - 9.0).abs().min((radius - 21.0).abs()).min(from_spoke);
    if depth < 6.0 {
        let frame = polished(x * 2.0, y * 2.0, 1.0 + depth.min(6.0 - depth).min(1.5)).shaded(0.8);
        riveted(frame, centred(dx + 7.25, 14.5), centred(dy + 7.25, 14.5), 1.5)
    } else if let Some(bulge) = dome(lead, 1.0) {
        polished(x, y, 1.0 + bulge).shaded(0.8)
    } else {
        let heat = 1.15 - radius / 42.0 + 0.2 * noise(x, y, [24, 24], 158) - 0.25 * falloff(lead.min(depth - 5.0), 3.0);
        glowing(gradient(&[GOLD, [255.0, 222.0, 130.0], FIRE[3]], heat), 0.0)
    }
}

pub fn grille(x: f32, y: f32) -> SurfacePoint {
    let depth = grid_distance(x, y, [64.0; 2]);
    let bar = wrapped(x + y, 12.8).abs().min(wrapped(x - y, 12.8).abs()) * 0.707;
    if depth < 7.0 {
        let frame = tarnished(x * 2.0, y * 2.0, 1.5 + depth.min(7.0 - depth).min(1.4), 0.25).shaded(1.2);
        riveted(frame, centred(x + 6.0, 19.0), centred(y + 6.0, 19.0), 1.8)
    } else if bar < 1.7 {
        polished(x, y, 2.0 - (bar - 0.7).max(0.0)).shaded(0.8)
    } else {
        tarnished(x, y, -3.0, 0.6).shaded(0.35)
    }
}

pub fn grate(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 16.0;
    let dy = y - 16.0;
    let spoke = if dx.hypot(dy) > 10.0 { dx.abs().min(dy.abs()) } else { 9.0 };
    let bar = grid_distance(x, y, [32.0; 2]).min((dx.hypot(dy) - 10.5).abs()).min(spoke);
    let boss = dome(wrapped(x, 32.0).hypot(wrapped(y, 32.0)), 3.6);
    boss.or(dome(bar, 1.5)).map_or(HOLE, |bulge| tarnished(x * 4.0, y * 4.0, bulge, 0.2).shaded(1.4))
}

pub fn window(x: f32, y: f32) -> SurfacePoint {
    let dx = x - 32.0;
    let dy = y - 32.0;
    let arch = (27.0 - dx.hypot(dy.min(0.0))).min(122.0 - y);
    let radius = dx.hypot(dy);
    let glass = |colour, lead: f32| match dome(lead, 0.9) {
        Some(bulge) => polished(x, y, 1.0 + bulge).shaded(0.6),
        None => glowing(scale(colour, 0.7 + 0.12 * lead.min(3.0) + 0.4 * noise(x, y, [20, 20], 160)), 0.0),
    };
    if arch < 0.0 {
        let bevel = (-arch).min(rectangle(dx, y - 64.0, [32.0, 64.0])).min(1.5);
        let frame = tarnished(x * 2.0, y, 2.0 + bevel, 0.3).shaded(1.25);
        return riveted(frame, dx.abs() - 25.0, y - 7.0, 2.5);
    }
    let mullion = (radius - 25.0).abs().min(if radius > 25.0 { dx.abs().min((y - 108.0).abs()) } else { 9.0 });
    if let Some(bulge) = dome(mullion, 1.9) {
        return polished(x, y, 1.5 + bulge);
    }
    let RayOffset { along, across } = nearest_ray(dx, dy, 8.0);
    let petal = 6.2 - ((along - 15.5) * 0.72).hypot(across);
    let lozenge = (13.0 - (dx.abs() - 14.0).abs() * 1.4 - (y - 82.0).abs()) * 0.6;
    match (radius, y) {
        (..6.5, _) => glass(FIRE[2], 6.5 - radius),
        (..25.0, _) if petal > -0.9 => {
            glass(if nearest_ray(dx, dy, 4.0).across.abs() < 7.0 { RUBY } else { WATER }, petal.abs())
        }
        (..25.0, _) => glass(LAPIS, 3.0),
        (_, 108.0..) => glass(if wrapped(dx, 18.0) > 0.0 { LAPIS } else { VERDIGRIS }, wrapped(dx, 9.0).abs()),
        _ if lozenge > -0.9 => {
            glass(if star(dx.abs() - 14.0, y - 82.0, 4.0, 8.0) > 0.0 { FIRE[2] } else { RUBY }, lozenge.abs())
        }
        _ => dome((dx.abs() - 14.0).abs().min((y - 82.0).abs()), 0.9).map_or(HOLE, |bulge| polished(x, y, bulge)),
    }
}
