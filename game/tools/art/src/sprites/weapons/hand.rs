//! The player's fist and forearm.

use crate::sprites::sculpture::*;

/// A right fist round a vertical grip at the origin, seen from behind. The forearm points towards `elbow`.
pub fn fist(elbow: Vec3) -> Model {
    let wrist = v(2.4, -1.2, 4.4);
    let direction = elbow.normalised();
    let level = |index: usize| 2.7 - index as f32 * 1.8;
    let finger = |index: usize| {
        let y = level(index);
        let size = [1.0, 1.04, 1.0, 0.88][index];
        let joints = [v(2.7, y, -1.4), v(-0.4, y + 0.2, -2.6), v(-2.5, y, -0.3), v(-1.3, y - 0.3, 1.8)];
        let bones = joints.windows(2).map(|pair| capsule(pair[0], size * 1.06, pair[1], size * 0.9));
        Model::of(smooth_union(0.1, bones), SKIN)
    };
    let tendons =
        (0..4).map(|index| capsule(v(2.9, level(index), -1.2), 1.2, wrist + v(0.4, level(index) * 0.3, 0), 1.2));
    let palm = [
        ellipsoid(v(2.3, -0.3, 1.6), v(1.9, 3.5, 3.2)),
        capsule(wrist, 2.3, wrist + direction * 5.0, 2.5),
        capsule(v(1.8, 0.2, 3.6), 1.9, v(0.5, 2.9, 2.7), 1.25),
    ];
    let thumb = capsule(v(0.5, 2.9, 2.7), 1.25, v(-1.9, 2.6, 1.8), 0.95);
    Model::of(smooth_union(0.6, tendons.chain(palm).chain([thumb])), SKIN)
        .with(ellipsoid(v(-1.7, 2.9, 2.45), v(0.7, 0.5, 0.35)), SKIN.toned(1.3))
        .and(Model::from_fn(4, finger))
        .and(forearm().facing(direction).at(wrist))
}

fn forearm() -> Model {
    let hide = |at: Vec3| {
        LEATHER.toned(if (at.y * 1.6 + at.radial_wave(3.0) * 1.5).sin() > 0.85 {
            0.6
        } else {
            1.0 + 0.15 * at.noise(0.5)
        })
    };
    let strap = |index: usize| {
        let radius = 3.15 + index as f32 * 0.42;
        Model::of(cylinder(radius, 0.6), BRONZE)
            .and(Model::of(sphere(FRONT * radius, 0.38), GOLD).radial_copies(10))
            .at(UP * (2.8 + index as f32 * 5.5))
    };
    Model::of(capsule(UP * 14.0, 3.3, UP * 42.0, 4.6), SKIN)
        .painted(lathe(&[(2.85, 2.2), (4.2, 19.5)]), hide)
        .and(Model::from_fn(4, strap))
}
