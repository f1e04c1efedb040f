//! The smith's hammer.

use super::hand::fist;
use crate::sprites::sculpture::*;

/// The hammer's pose in one frame.
#[derive(Clone, Copy)]
struct HammerPose {
    /// The fist's position.
    grip: Vec3,
    /// How far the handle leans forward, in degrees.
    forward: f32,
    /// How far the handle leans to the left, in degrees.
    left: f32,
}

pub fn first_person(frame: usize) -> Model {
    let poses = [
        HammerPose { grip: v(13, -24.6, -66), forward: 22.0, left: 14.0 },
        HammerPose { grip: v(12.5, -16, -68), forward: -10.0, left: -6.0 },
        HammerPose { grip: v(5, -13.5, -60), forward: 42.0, left: 28.0 },
        HammerPose { grip: v(-1, -18, -60), forward: 35.0, left: 72.0 },
    ];
    let HammerPose { grip, forward, left } = poses[frame];
    let elbow = [v(0.3, -0.75, 0.7), v(0.25, -1, 0.35), v(0.0, -1, 0.35), v(-0.5, -0.9, 0.45)][frame];
    let held = hammer().yawed(-32.0).and(fist(elbow)).pitched(-forward).rolled(left).at(grip);
    held.and_if(frame == 2, trail().rolled(left).at(grip - FRONT * 12.0))
}

/// Streaks in the air behind the swinging head.
fn trail() -> Model {
    Model::from_fn(4, |index| {
        let radius = 9.0 + index as f32 * 2.2;
        let arc = [-35.0, -55.0, -78.0 - index as f32 % 2.0 * 10.0].map(|angle| (UP * radius).rolled(angle));
        Model::of(curved_capsule(arc, 0.45, 0.05), DUST.toned(1.4))
    })
}

fn hammer() -> Model {
    let wrapping = |at: Vec3| (at.y * 4.5 + at.x.atan2(at.z)).sin();
    let face = lathe(&[(2.6, 3.0), (2.7, 4.6), (4.0, 6.2), (4.0, 8.2), (3.3, 8.9)]);
    let end =
        Model::of(face, STEEL).with(torus(2.9, 0.5).at(UP * 4.2), GOLD).with(torus(3.9, 0.3).at(UP * 6.3), BRONZE);
    let badge = Model::of(gear(2.1, 0.4, 10), GOLD)
        .with(cylinder(2.8, 0.15), LAPIS.toned(0.7))
        .with(sphere(ORIGIN, 0.95), COLD_LIGHT);
    let head = Model::of(rounded_box(ORIGIN, v(3.7, 3.7, 3.4), 0.6), BRONZE)
        .and(end.facing(RIGHT).with_mirror_copy())
        .and(badge.facing(FRONT).at(FRONT * 3.5))
        .and(
            Model::of(sphere(v(2.8, 2.8, 3.3), 0.45), STEEL)
                .with(sphere(v(2.8, -2.8, 3.3), 0.45), STEEL)
                .with_mirror_copy(),
        )
        .with(lathe(&[(2.0, 3.5), (1.8, 4.3), (0.1, 5.8)]), GOLD);
    Model::default()
        .painted(capsule(UP * -6.0, 1.3, UP * 14.0, 1.3), |at| super::wood_grain(v(at.x, at.z, at.y)))
        .with(capsule(UP * -6.0, 1.5, UP * 6.0, 1.5).displaced(0.13, wrapping), RED_CLOTH.toned(0.7))
        .with(lathe(&[(1.7, 7.5), (1.5, 8.5), (1.6, 10.0), (2.4, 11.5)]), BRONZE)
        .with(torus(1.6, 0.4).at(UP * 7.4), GOLD)
        .with(sphere(UP * -7.0, 2.0), GOLD)
        .and(head.at(UP * 15.0))
}
