//! The sprites of the horde plugin, and of the monster that `pilaster plugin new --gameplay` writes.

use super::RenderQueue;
use super::fire::{sparks, star};
use super::sculpture::*;
use crate::noise::fractal_noise;
use crate::paint::{Image, gradient};
use crate::palette::FIRE;

const GATE_FRAMES: usize = 6;

pub fn queue_horde(queue: &mut RenderQueue) {
    queue.add_frames("horde-gate", GATE_FRAMES, gate);
}

pub fn queue_hopper(queue: &mut RenderQueue) {
    queue.add_frames("hopper", 5, |frame| match frame {
        0 => render_outlined_sprite(hopper(15.0, 8.0), 10.0),
        1 => render_outlined_sprite(hopper(10.0, 2.0), 10.0),
        2 => render_outlined_sprite(hopper(27.0, 34.0), 10.0),
        3 => render_sprite(hopper(15.0, 40.0).rolled(18.0).and(burst()), 10.0),
        _ => render_sprite(wrecked_hopper(), 16.0),
    });
}

/// A tear in the air, through which a monster arrives. It opens over three frames, and then swirls.
fn gate(frame: usize) -> Image {
    let half_width = [3.0, 9.0, 16.0, 21.0, 22.0, 21.0][frame];
    let half_height = [16.0, 26.0, 31.0, 33.0, 33.0, 34.0][frame];
    Image::paint(56, 76, |x, y| {
        let across = (x - 28.0) / half_width;
        let down = (y - 38.0) / half_height;
        let ragged = fractal_noise([x / 56.0, y / 76.0 + frame as f32 / 9.0], [5, 5], 430);
        let radius = across.hypot(down) + 0.16 * ragged;
        let swirl = (3.0 * down.atan2(across) + 9.0 * radius + 2.1 * frame as f32).sin();
        let rim = 1.0 - (radius - 0.86).abs() * 6.0;
        let heat = rim.max(0.25 * swirl + 0.35 * radius - 0.05);
        let colour = if heat > 0.0 { gradient(&FIRE, heat) } else { [40.0, 6.0, 8.0] };
        (radius < 1.0).then_some(colour)
    })
}

/// A clockwork frog. `lift` is the height of its body, and `gape` is how wide its mouth is open, in degrees.
fn hopper(lift: f32, gape: f32) -> Model {
    let hip = v(10, lift - 2.0, -4);
    let heel = v(13, 1.5, -2);
    let knee = two_bone_ik(hip, heel, 12.5, v(1, 0.3, 0.3));
    let toe = |index: usize| Model::of(capsule(heel, 1.6, heel + v(index as f32 * 3.0 - 1.0, -0.5, 7), 1.0), GOLD);
    let hand = v(8, (lift - 14.0).max(1.2), 11);
    let half = Model::of(capsule(hip, 4.2, knee, 2.4), VERDIGRIS)
        .with(sphere(knee, 2.8), GOLD)
        .with(capsule(knee, 1.6, heel, 1.3), STEEL)
        .and(Model::from_fn(3, toe))
        .with(capsule(v(8, lift - 3.0, 7), 1.9, hand, 1.2), STEEL)
        .with(ellipsoid(hand, v(2.6, 1.2, 2.6)), GOLD);
    half.with_mirror_copy().and(hopper_body(gape).at(UP * lift))
}

fn hopper_body(gape: f32) -> Model {
    let shell = || ellipsoid(ORIGIN, v(13, 9, 13));
    let eye = Model::of(sphere(ORIGIN, 4.3), GOLD).with(sphere(v(0.3, 0.3, 2), 3.0), RED_LIGHT).at(v(6.5, 8, 5));
    let tooth = |index: usize| {
        Model::of(capsule(v(0, 0.5, 11.8), 1.2, v(0, -2.8, 12.2), 0.2), IVORY).yawed(index as f32 * 20.0 - 50.0)
    };
    let skull = Model::of(shell().clipped(ORIGIN, UP), VERDIGRIS)
        .with(torus(12.6, 0.9), GOLD)
        .and(eye.with_mirror_copy())
        .and(Model::from_fn(6, tooth));
    Model::of(shell().clipped(ORIGIN, UP * -1.0), BRONZE)
        .with(ellipsoid(ORIGIN, v(10.5, 3, 10.5)), RED_CLOTH.toned(0.6))
        .and(skull.about(FRONT * -10.0, |skull| skull.pitched(-gape * 0.6)))
}

fn burst() -> Model {
    star(15.0, 12, FLAME, 51).and(sparks(10, 24.0, 0.5, FLAME, 52)).at(v(0, 19, 16))
}

fn wrecked_hopper() -> Model {
    Model::of(ellipsoid(ORIGIN, v(13, 9, 13)).clipped(ORIGIN, UP), VERDIGRIS)
        .with(torus(12.6, 0.9), GOLD)
        .with(sphere(v(6, 6, 7), 3.6), SOOT)
        .rolled(10.0)
        .with(gear(5.0, 0.8, 8).pitched(25.0).at(v(-16, 1, 7)), GOLD)
        .with(capsule(v(10, 1, 8), 3.0, v(21, 1, 3), 1.8), STEEL)
        .map_materials(|material| material.toned(0.65))
}
