//! The player's fist and forearm.

use crate::sprites::sculpture::*;

/// A right fist round a vertical grip at the origin, seen from behind. The forearm points towards `elbow`.
pub fn fist(elbow: Vec3) -> Model {
    let (wrist, direction) = (v(2.4, -1.2, 4.4), elbow.unit());
    let level = |number: usize| 2.7 - number as f32 * 1.8;
    let finger = |number: usize| {
        let (y, size) = (level(number), [1.0, 1.04, 1.0, 0.88][number]);
        let joints = [v(2.7, y, -1.4), v(-0.4, y + 0.2, -2.6), v(-2.5, y, -0.3), v(-1.3, y - 0.3, 1.8)];
        let bones = joints.windows(2).map(|pair| rod(pair[0], size * 1.06, pair[1], size * 0.9));
        Model::of(blend(0.1, bones), SKIN)
    };
    let tendons =
        (0..4).map(|number| rod(v(2.9, level(number), -1.2), 1.2, wrist + v(0.4, level(number) * 0.3, 0), 1.2));
    let palm = [
        egg(v(2.3, -0.3, 1.6), v(1.9, 3.5, 3.2)),
        rod(wrist, 2.3, wrist + direction * 5.0, 2.5),
        rod(v(1.8, 0.2, 3.6), 1.9, v(0.5, 2.9, 2.7), 1.25),
    ];
    let thumb = rod(v(0.5, 2.9, 2.7), 1.25, v(-1.9, 2.6, 1.8), 0.95);
    Model::of(blend(0.6, tendons.chain(palm).chain([thumb])), SKIN)
        .with(egg(v(-1.7, 2.9, 2.45), v(0.7, 0.5, 0.35)), SKIN.toned(1.3))
        .and(Model::all(4, finger))
        .and(forearm().facing(direction).at(wrist))
}

fn forearm() -> Model {
    let hide = |at: Vec3| {
        LEATHER.toned(if (at.y * 1.6 + at.spokes(3.0) * 1.5).sin() > 0.85 { 0.6 } else { 1.0 + 0.15 * at.bumps(0.5) })
    };
    let strap = |number: usize| {
        let radius = 3.15 + number as f32 * 0.42;
        Model::of(disc(radius, 0.6), BRONZE)
            .and(Model::of(ball(FRONT * radius, 0.38), GOLD).around(10))
            .at(UP * (2.8 + number as f32 * 5.5))
    };
    Model::of(rod(UP * 14.0, 3.3, UP * 42.0, 4.6), SKIN)
        .painted(lathe(&[(2.85, 2.2), (4.2, 19.5)]), hide)
        .and(Model::all(4, strap))
}
