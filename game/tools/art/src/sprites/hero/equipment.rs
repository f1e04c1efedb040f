//! What the hero carries: his cloak, quiver and crossbow. The cloak and the quiver hang from the origin.

use crate::sprites::sculpture::*;

// Points on the crossbow.
pub const REAR_GRIP: Vec3 = Vec3 { x: -0.5, y: -2.5, z: 1.0 };
pub const FRONT_GRIP: Vec3 = Vec3 { x: 2.0, y: -2.2, z: 8.0 };
pub const MUZZLE: Vec3 = Vec3 { x: 0.0, y: 1.5, z: 19.5 };

/// A short cloak, which leaves the legs in view.
pub fn cloak() -> Model {
    const LENGTH: f32 = 21.5;
    let cloth = lathe(&[(9.8, -LENGTH), (8.6, -8.0), (8.0, -3.0), (4.0, 0.5)])
        .displaced(0.6, |at| at.radial_wave(13.0) * (-at.y / 14.0).clamp(0.0, 1.0))
        .without(lathe(&[(7.8, -LENGTH - 2.0), (6.6, -8.0)]))
        .clipped(FRONT * -1.0, FRONT * -1.0)
        .stretched(v(1, 1, 0.68));
    let border = |at: Vec3| if at.y < 1.8 - LENGTH { GOLD } else { BLUE_CLOTH };
    Model::default()
        .painted(cloth, border)
        .with(torus(4.0, 1.6).pitched(18.0).at(v(0, -0.8, 0.8)), BLUE_CLOTH)
        .with(sphere(v(0, -2.6, 6), 1.3), GOLD)
}

/// A quiver of glowing bolts, slung across the back.
pub fn quiver() -> Model {
    let bolt = |x: f32, height: f32| {
        Model::of(capsule(v(x, 6, 0), 0.5, v(x * 1.3, height, 0), 0.5), STEEL)
            .with(capsule(v(x * 1.3, height, 0), 0.9, v(x * 1.5, height + 2.0, 0), 0.4), COLD_LIGHT.toned(0.9))
    };
    Model::of(lathe(&[(1.2, -8.5), (2.0, -7.5), (2.5, 6.5)]), LEATHER.toned(1.65))
        .with(torus(2.3, 0.7).at(UP * 6.0), GOLD)
        .with(torus(1.9, 0.6).at(UP * -5.0), GOLD)
        .and(bolt(-1.4, 9.0))
        .and(bolt(0.0, 10.5))
        .and(bolt(1.4, 9.0))
        .pitched(4.0)
        .rolled(-28.0)
        .at(v(2.2, -7, -8.2))
}

/// The repeater, with fewer and thicker parts than the first-person model, so that they show at this size.
pub fn crossbow(has_fired: bool) -> Model {
    let tip = if has_fired { v(16.5, 3.5, 13) } else { v(16, 3.5, 9.5) };
    let string_middle = if has_fired { v(0, 1.8, 13) } else { v(0, 1.8, 5) };
    let bow = Model::of(curved_capsule([v(0, 0.5, 16), v(10, 1.5, 17.5), tip], 1.6, 1.1), VERDIGRIS)
        .with(capsule(tip, 1.3, tip + v(1.4, 2.4, 1), 0.5), GOLD)
        .with(capsule(tip, 0.35, string_middle, 0.35), MARBLE)
        .with_mirror_copy();
    let drum = Model::of(cylinder(2.9, 2.0), BRONZE).with(gear(3.0, 0.6, 8).at(UP * 2.2), STEEL);
    Model::of(rounded_box(v(0, 0, 6), v(1.3, 1.3, 11), 0.5), WOOD.toned(1.2))
        .with(rounded_box(v(0, 0.2, 16), v(1.9, 1.6, 1.5), 0.5), GOLD)
        .and(drum.facing(FRONT).at(v(0, 0, 4.5)))
        .and(bow)
        .and_if(!has_fired, Model::of(capsule(v(0, 1.8, 15), 1.1, MUZZLE, 0.5), COLD_LIGHT))
}
