//! The hero's body: a bare-headed man in a linen tunic, a leather jerkin and boots.

use super::equipment::{cloak, crossbow, quiver};
use super::pose::{FootPose, HeroPose};
use crate::sprites::sculpture::*;

const LINEN: Material = MARBLE.toned(1.15);
const HAIR: Material = LEATHER.toned(0.95);
const BOOT_LEATHER: Material = LEATHER.toned(1.35);
const TANNED_SKIN: Material = SKIN.toned(1.08);

pub fn model(pose: &HeroPose) -> Model {
    let back_gear = cloak().and(quiver()).pitched(pose.cloak_lift).rolled(pose.cloak_swing).at(v(0, 22, -0.8));
    let upper_body =
        torso().and(head().yawed(pose.head_yaw).at(v(0, 27.5, 0.8))).and(back_gear).transformed(&pose.torso);
    let mut model = upper_body
        .and(arm(pose, 1.0, pose.left_hand))
        .and(arm(pose, -1.0, pose.right_hand))
        .and(leg(pose, 1.0, pose.left_foot))
        .and(leg(pose, -1.0, pose.right_foot))
        .and(crossbow(pose.is_firing).transformed(&pose.crossbow));
    // The floor hides what is under a lying body.
    for part in &mut model.parts {
        part.shape = part.shape.clone().clipped(ORIGIN, UP);
    }
    model
}

fn torso() -> Model {
    let chest = smooth_union(2.0, [ellipsoid(v(0, 15, 0), v(8, 6.5, 5)), ellipsoid(v(0, 7, 0), v(5.8, 6, 4.2))]);
    let jerkin = |at: Vec3| if (at.y - 12.0 + at.x).abs() < 1.5 { GOLD.toned(0.85) } else { LEATHER.toned(1.4) };
    let skirt = lathe(&[(8.6, -8.0), (7.4, -1.0), (5.6, 4.5)])
        .displaced(0.35, |at| at.radial_wave(11.0))
        .stretched(v(1, 1, 0.8));
    let hem = |at: Vec3| if at.y < -6.2 { BLUE_CLOTH } else { LINEN };
    Model::of(capsule(v(0, 19, 0), 2.5, v(0, 25, 0.5), 2.2), TANNED_SKIN)
        .painted(chest, jerkin)
        .painted(skirt, hem)
        .with(cylinder(6.5, 1.3).stretched(v(1, 1, 0.8)).at(UP * 4.0), LEATHER)
        .with(sphere(v(0, 4, 4.8), 1.6), GOLD)
        .with(rounded_box(v(7.2, 0.8, -1.5), v(1.5, 2.4, 2.2), 1.0), LEATHER.toned(1.3))
}

/// The head, with its centre at the origin.
fn head() -> Model {
    let skull = [
        ellipsoid(ORIGIN, v(3.9, 4.6, 4.2)),
        ellipsoid(v(0, -2.4, 1.2), v(2.9, 2.6, 2.9)),
        capsule(v(0, 0.4, 3.9), 0.5, v(0, -1.2, 4.7), 0.7),
    ];
    let face = |at: Vec3| {
        let is_eye = hypot(at.x.abs() - 1.6, at.y - 0.2) < 0.8 && at.z > 0.0;
        let is_beard = at.y < -2.9;
        if is_eye || is_beard { HAIR } else { TANNED_SKIN.toned(1.12) }
    };
    let hair = ellipsoid(v(0, 0.9, -0.8), v(4.7, 5, 4.9))
        .displaced(0.5, |at| at.noise(1.5))
        .without(ellipsoid(v(0, -1.8, 3.6), v(6, 4.8, 4.6)));
    Model::default()
        .painted(smooth_union(0.8, skull), face)
        .with(hair, HAIR)
        .with(torus(4.5, 0.75).stretched(v(1, 1, 1.12)).pitched(-12.0).at(v(0, 1.7, -0.9)), GOLD)
}

/// An arm. `side` is 1 for the left arm and -1 for the right.
fn arm(pose: &HeroPose, side: f32, hand: Vec3) -> Model {
    let shoulder = v(side * 8.6, 18, 0).transformed(&pose.torso);
    let outwards = v(side * 18.6, 10, -2).transformed(&pose.torso) - shoulder;
    let elbow = two_bone_ik(shoulder, hand, 10.5, outwards);
    let bracer_top = elbow.lerp(hand, 0.35);
    let wrist = elbow.lerp(hand, 0.78);
    Model::of(capsule(shoulder, 2.9, elbow, 2.2), TANNED_SKIN)
        .with(capsule(shoulder, 3.3, shoulder.lerp(elbow, 0.2), 3.1), LINEN)
        .with(capsule(elbow, 2.2, hand, 1.5), TANNED_SKIN)
        .with(capsule(bracer_top, 2.4, wrist, 2.0), LEATHER)
        .with(torus(2.0, 0.6).facing(hand - elbow).at(wrist), BRONZE)
        .with(sphere(hand, 2.0), TANNED_SKIN)
}

/// A leg. `side` is 1 for the left leg and -1 for the right.
fn leg(pose: &HeroPose, side: f32, foot: FootPose) -> Model {
    let hip = v(side * 3.6, 0, 0).transformed(&pose.torso);
    let ankle = foot.ankle;
    let knee = two_bone_ik(hip, ankle, 15.6, pose.knee_direction);
    let boot_top = knee.lerp(ankle, 0.36);
    let skin = [capsule(hip, 3.5, knee, 2.5), capsule(knee, 2.4, boot_top, 2.7)];
    let shoe = ellipsoid(v(0, -2.2, 2), v(2.6, 3.2, 5.2)).clipped(UP * -3.0, UP);
    let sole = |at: Vec3| if at.y < -2.3 { SAND.toned(1.4) } else { BOOT_LEATHER };
    Model::of(smooth_union(0.5, skin), TANNED_SKIN)
        .with(capsule(hip, 3.9, hip.lerp(knee, 0.32), 3.9), LINEN)
        .with(capsule(boot_top, 2.8, ankle, 2.0), BOOT_LEATHER)
        .with(torus(2.5, 0.9).facing(knee - ankle).at(boot_top), LINEN)
        .and(Model::default().painted(shoe, sole).pitched(foot.pitch).yawed(side * 8.0).at(ankle))
}
