//! Sprites of projectiles and their impacts, and of hits, parries and kills.

use super::RenderQueue;
use super::enemies::javelin;
use super::fire::{fireball, smoke, sparks, star};
use super::pickups::fire_pot;
use super::sculpture::*;
use crate::paint::Image;

pub fn queue_sprites(queue: &mut RenderQueue) {
    queue.add_rotations("javelin-a", &javelin().scaled(0.8).and(fins()), 8.0, render_sprite);
    queue.add_frames("spark", 5, |frame| centred(&spark(frame), if frame < 2 { 16 } else { 26 }));
    queue.add_frames("fireball", 2, |frame| {
        let seed = 50 + frame as u32 * 3;
        centred(&fireball(ORIGIN, 10.5, 1.02, seed).and(sparks(7, 12.5, 0.8, FLAME.toned(0.65), seed)), 22)
    });
    queue.add_frames("pot-shot", 2, |frame| {
        centred(&fire_pot(frame as u32).at(UP * -7.5).scaled(0.8).rolled([25.0, -35.0][frame]), 16)
    });
    queue.add_frames("blast", 5, |frame| centred(&blast(frame), 72));
    queue.add_frames("dust", 3, |frame| centred(&dust(frame), 12));
    queue.add_frames("chips", 3, |frame| centred(&chips(frame), 22));
    queue.add_frames("clang", 3, |frame| centred(&clang(frame), 22));
    queue.add_frames("gear-burst", 5, |frame| centred(&gear_burst(frame, 44.0), 56));
    queue.add_frames("gear-burst-small", 5, |frame| centred(&gear_burst(frame, 28.0), 28));
    queue.add_frames("warp", 5, |frame| {
        crop(&[render_orthographic(&warp(frame).pitched(12.0), 48, 64, 4.0)], false).remove(0)
    });
}

/// Renders a frame with its centre at half the height `rows`, so that an effect grows in place from frame to frame.
fn centred(model: &Model, rows: usize) -> Image {
    crop(&[render_orthographic(model, rows * 2, rows * 2, rows as f32 / 2.0)], false).remove(0)
}

/// The javelin's fins. Without them, a javelin that flies straight at the player looks like a dot.
fn fins() -> Model {
    Model::of(extrusion(&[(0.0, -11.0), (4.6, -17.0), (4.6, -21.0), (0.0, -19.0)], 0.7), RED_CLOTH.toned(1.3))
        .radial_copies(4)
        .yawed(45.0)
        .facing(FRONT)
}

fn spark(frame: usize) -> Model {
    let seed = 40 + frame as u32;
    let halo = |radius: f32, thickness: f32, tone: f32| {
        Model::of(torus(radius, thickness).facing(FRONT), COLD_LIGHT.toned(tone))
    };
    match frame {
        0 | 1 => star(8.8, 10, COLD_LIGHT.toned(0.7), seed)
            .rolled(frame as f32 * 36.0)
            .with(sphere(ORIGIN, 5.2), COLD_LIGHT.toned(1.1)),
        2 => star(13.0, 12, COLD_LIGHT, seed).and(halo(6.5, 1.2, 0.8)),
        3 => halo(9.5, 1.0, 0.9).and(sparks(9, 14.0, 0.9, COLD_LIGHT, seed)).and(star(5.0, 8, COLD_LIGHT, seed)),
        _ => sparks(11, 14.5, 0.7, COLD_LIGHT.toned(0.6), seed),
    }
}

fn blast(frame: usize) -> Model {
    let wreath = |radius: f32, size: f32, heat: f32| {
        Model::from_fn(8, |index| {
            let random = random_point(index, 88);
            let place = (UP * (radius * (1.0 + 0.2 * random.x))).rolled(index as f32 * 45.0 + random.y * 14.0);
            fireball(place, size * (1.0 + 0.25 * random.z), heat + 0.08 * random.y, 80 + index as u32)
        })
    };
    match frame {
        0 => star(27.0, 14, FLAME, 70).and(fireball(ORIGIN, 14.0, 1.25, 71)),
        1 => fireball(ORIGIN, 28.0, 1.08, 72).and(sparks(15, 37.0, 1.0, FLAME, 73)),
        2 => fireball(FRONT * 6.0, 29.0, 0.92, 74).and(wreath(23.0, 15.0, 0.7)).and(sparks(
            13,
            42.0,
            0.8,
            FLAME.toned(0.7),
            75,
        )),
        3 => fireball(v(0, 3, 36), 19.0, 0.7, 76).and(wreath(24.0, 10.0, 0.52).at(FRONT * 20.0)).and(smoke(
            UP * 3.0,
            23.0,
            12.0,
            SMOKE.toned(0.55),
            78,
        )),
        _ => smoke(UP * 9.0, 24.0, 9.5, SMOKE.toned(0.68), 78)
            .and(sparks(9, 24.0, 0.7, FLAME.toned(0.7), 77).at(FRONT * 40.0)),
    }
}

fn dust(frame: usize) -> Model {
    let spread = [1.8, 3.2, 4.4][frame];
    let puff = [2.0, 2.4, 1.7][frame];
    smoke(UP * (frame as f32 * 0.6), spread, puff, DUST.toned(0.95), 90)
        .and(sparks(6, 5.0 + frame as f32, 0.6, STONE.toned(0.7), 91))
        .and_if(frame == 0, star(4.0, 8, FLAME, 92).at(FRONT * 6.0))
}

/// A wound: a spray of hot sparks and small cogs.
fn chips(frame: usize) -> Model {
    let age = frame as f32;
    let cog = |index: usize| {
        let place = (UP * (5.0 + age * 2.2)).rolled(index as f32 * 120.0 + 50.0) - UP * (age * 0.5);
        Model::of(
            gear(2.4, 0.6, 5).yawed(age * 30.0).facing(FRONT + random_point(index + frame, 95) * 0.4).at(place),
            IRON,
        )
    };
    let flash = star([9.5, 5.0, 0.0][frame], 10, FLAME.toned(0.85), 97).at(FRONT * 4.0);
    Model::from_fn(3, cog)
        .and(sparks(9 - frame * 2, 9.5 + age * 1.5, 0.8, FLAME.toned(1.0 - age * 0.22), 96))
        .and_if(frame < 2, flash)
}

/// A parry: a cold ring that spreads, so that it differs from a wound in both shape and colour.
fn clang(frame: usize) -> Model {
    let radius = [6.0, 9.0, 11.5][frame];
    let thickness = [1.3, 1.0, 0.6][frame];
    let ring = Model::of(torus(radius, thickness).facing(FRONT), COLD_LIGHT.toned(1.2 - 0.2 * frame as f32));
    let dark_edge = Model::of(torus(radius + thickness, 0.9).facing(FRONT).at(FRONT * -2.0), LAPIS.toned(0.5));
    ring.and(dark_edge).and_if(frame == 0, Model::of(sphere(ORIGIN, 2.2), COLD_LIGHT.toned(1.4)))
}

/// A kill: a flash, and gears that fly up and out to about `reach`, and then start to fall.
fn gear_burst(frame: usize, reach: f32) -> Model {
    const GEARS: usize = 9;
    let age = frame as f32 / 4.0;
    let spread = reach * [0.36, 0.6, 0.78, 0.9, 0.97][frame];
    let flying_gear = |index: usize| {
        let random = random_point(index, 110);
        let angle = (index as f32 / (GEARS - 1) as f32 - 0.5) * 200.0 + random.x * 8.0;
        let place = (UP * (spread * (0.85 + 0.15 * random.y))).rolled(angle) - UP * (reach * 0.3 * age * age);
        let radius = (2.4 + reach * 0.05 + 0.8 * random.z) * (1.0 - 0.35 * age);
        let axle = FRONT + random_point(index + frame * GEARS, 111) * 0.5;
        let cog = gear(radius, 0.7, 6).yawed(age * 80.0).facing(axle).at(place + FRONT * 12.0);
        Model::of(cog, [GOLD, SILVER, GOLD][index % 3].toned(1.3 - 0.4 * age))
    };
    Model::from_fn(GEARS, flying_gear).and_if(frame == 0, star(reach * 0.6, 12, FLAME, 112)).and_if(
        (1..4).contains(&frame),
        sparks(13, spread * 0.8, 0.9, FLAME.toned(1.1 - 0.5 * age), 113).at(UP * (reach * 0.12)),
    )
}

/// One frame of the teleport effect.
#[derive(Clone, Copy)]
struct WarpFrame {
    /// The radius of the central column of light.
    core: f32,
    /// The radius of the hoops.
    radius: f32,
    tone: f32,
}

fn warp(frame: usize) -> Model {
    let stages = [
        WarpFrame { core: 3.0, radius: 8.0, tone: 1.0 },
        WarpFrame { core: 8.0, radius: 14.0, tone: 1.1 },
        WarpFrame { core: 4.0, radius: 18.0, tone: 1.0 },
        WarpFrame { core: 1.0, radius: 19.0, tone: 0.8 },
        WarpFrame { core: 0.0, radius: 19.0, tone: 0.6 },
    ];
    let WarpFrame { core, radius, tone } = stages[frame];
    let light = COLD_LIGHT.toned(tone);
    let hoop = |index: usize| {
        let level = (index as f32 - 2.0) / 2.0;
        let shape = torus(radius * (1.0 - 0.4 * level * level), 0.3 + tone * 0.6)
            .rolled(8.0 * random_point(index, frame as u32).x);
        Model::of(shape.at(UP * (33.0 + level * (12.0 + radius * 0.9))), light)
    };
    let mote = |index: usize| {
        let random = random_point(index, 100);
        let place = v(random.x * radius, 31.0 + random.y * 27.0 + frame as f32 * 2.0, 14.0 + random.z);
        if index.is_multiple_of(5) {
            star(3.8, 4, light, 0).at(place)
        } else {
            Model::of(capsule(place, 0.7, place - UP * (tone * 5.0), 0.4), light)
        }
    };
    Model::from_fn(26, mote).and_if(
        frame < 4,
        Model::from_fn(5, hoop).with(ellipsoid(UP * 34.0, v(core + 0.1, 35, core + 0.1)), light.toned(1.1)),
    )
}
