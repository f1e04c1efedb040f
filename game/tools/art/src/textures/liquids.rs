//! Textures of water and harmful liquids. `time` goes from 0 to 1 over one loop of the animation.

use std::f32::consts::TAU;

use super::materials::{FOAM, fire, gritty, noise, warped_voronoi};
use super::shapes::{falloff, wrapped};
use super::surface::{SurfacePoint, glowing, matte};
use crate::noise::{VoronoiSample, hash};
use crate::paint::{gradient, scale};
use crate::palette::{AETHER, BRONZE, FIRE, MOSS, VERDIGRIS, WATER};

fn swayed(x: f32, y: f32, time: f32, reach: f32) -> (f32, f32) {
    (x + reach * ((y / 128.0 * 3.0 + time) * TAU).sin(), y + reach * ((x / 128.0 * 2.0 + time) * TAU).cos())
}

pub fn water(x: f32, y: f32, time: f32) -> SurfacePoint {
    let (near_x, near_y) = swayed(x, y, time, 2.2);
    let (far_x, far_y) = swayed(x, y, 0.3 - time, 2.0);
    let caustic = falloff(warped_voronoi(near_x, near_y, [5, 6], 12.0, 110).edge, 0.2).powi(3);
    let swell = noise(far_x, far_y, [4, 4], 115);
    let brightness = 0.27 + 0.3 * swell + caustic * (0.36 + 0.6 * swell);
    glowing(gradient(&[scale(WATER, 0.45), WATER, FOAM], brightness), 0.0)
}

pub fn waterfall(x: f32, y: f32) -> SurfacePoint {
    let streaks = 0.55 * noise(x, y, [10, 1], 170) + 0.6 * noise(x, y, [40, 2], 171);
    let spray = (noise(x, y, [48, 14], 172) + streaks - 0.22).max(0.0);
    let brightness = 0.36 + 0.6 * streaks + 0.9 * spray;
    glowing(gradient(&[scale(WATER, 0.45), WATER, FOAM, AETHER[1]], brightness), 0.0)
}

pub fn molten(x: f32, y: f32, time: f32) -> SurfacePoint {
    let VoronoiSample { edge, random: raft } = warped_voronoi(x, y, [5, 5], 10.0, 175);
    let shore = edge - 0.07 - 0.2 * noise(x, y, [3, 3], 176).max(-0.15) - if raft < 0.18 { 1.0 } else { 0.0 };
    if shore > 0.03 {
        let elevation = shore.min(0.15) * 14.0 + 2.5 * noise(x, y, [16, 16], 178);
        let crust = matte(gritty(scale(BRONZE, 0.3), x, y, 177), elevation);
        let fissure = falloff(warped_voronoi(x, y, [12, 12], 4.0, 179).edge, 0.05) * 0.7;
        return crust.stained(FIRE[0], falloff(shore - 0.03, 0.1).max(fissure));
    }
    let (flow_x, flow_y) = swayed(x, y, time, 2.5);
    let throb = ((time + 2.0 * noise(x, y, [2, 2], 180)) * TAU).sin();
    let heat = 0.52 + (-shore * 3.0).min(0.2) + 0.3 * noise(flow_x, flow_y, [10, 10], 181) + 0.06 * throb;
    glowing(fire(heat), 0.0)
}

pub fn acid(x: f32, y: f32, time: f32) -> SurfacePoint {
    let (flow_x, flow_y) = swayed(x, y, time, 1.8);
    let froth = falloff(warped_voronoi(flow_x, flow_y, [7, 7], 16.0, 185).edge, 0.3).powi(2);
    let mut brightness = 0.28 + 0.32 * froth + 0.26 * noise(flow_x, flow_y, [5, 5], 186);
    for bubble in 0..36 {
        let random = |salt: i32| hash(bubble, salt, 187);
        let dx = wrapped(x - 128.0 * random(0), 128.0);
        let dy = wrapped(y - 128.0 * random(1), 128.0);
        let age = (time + random(2)) % 1.0;
        let distance = dx.hypot(dy);
        let radius = (4.0 + 6.0 * random(3)) * age;
        if age > 0.7 {
            brightness += falloff(distance - radius, 1.4) * (1.0 - age) * 1.5;
        } else if distance < radius {
            brightness =
                0.42 + 0.6 * falloff((dx / radius + 0.35).hypot(dy / radius + 0.4), 0.7) - 0.2 * (dx + dy) / radius;
        } else {
            brightness -= 0.35 * falloff((dx - 0.8).hypot(dy - 1.0) - radius, 1.5);
        }
    }
    // The palette's brightest green is moss. Dark troughs and pale highlights make it look brighter.
    let lime = [146.0, 176.0, 84.0];
    glowing(gradient(&[scale(VERDIGRIS, 0.25), MOSS, lime, [150.0, 210.0, 180.0], AETHER[1]], brightness), 0.0)
}
