//! The sentinel: a hoplite (a Greek foot soldier) behind a big round shield.

use super::{EnemyPose, limb, warning_flare, wheel};
use crate::sprites::sculpture::*;

pub fn model(pose: EnemyPose) -> Model {
    let sway = pose.step(0.0, 1.0, 0.0).z;
    let hips = v(0, pose.pick(36.0 - sway.abs() * 1.2, 34.5, 33.0, 35.0), pose.pick(0, -2, 3, -3));
    let shield_hand = pose.pick(v(2.5, 47, 11), v(19, 47, 6), v(23, 49, -2), v(21, 54, 3));
    let shield_turn = pose.pick(0.0, 50.0, 68.0, 58.0);
    let spear_hand = match pose {
        EnemyPose::MeleeWindUp => v(-24, 46, -8),
        EnemyPose::MeleeStrike => v(-10, 52, 18),
        _ => pose.pick(v(-17, 47, 6.0 - sway * 3.0), v(-20, 73, -5), v(-15, 48, 16), v(-21, 50, 0)),
    };
    let flaring_javelin = javelin().and(warning_flare(15.0).at(FRONT * 26.0));
    let spear = match pose {
        EnemyPose::Stand | EnemyPose::Walk(_) => javelin().pitched(-86.0).at(UP * 4.0),
        EnemyPose::WindUp | EnemyPose::BroodWindUp => flaring_javelin.pitched(-12.0).yawed(8.0),
        EnemyPose::MeleeWindUp => flaring_javelin.pitched(4.0).yawed(14.0),
        EnemyPose::MeleeStrike => javelin().pitched(-8.0).yawed(20.0),
        EnemyPose::Release => Model::default(),
        EnemyPose::Pain => javelin().pitched(-90.0).rolled(22.0),
    };
    let upper = torso(pose)
        .and_head(head(pose).pitched(pose.pick(0.0, 0.0, -6.0, -20.0)).at(v(0, 68, 1)))
        .and_detachable(arm(1.0, shield_hand))
        .and_detachable(arm(-1.0, spear_hand))
        .and_detachable(spear.at(spear_hand))
        .and_detachable(
            shield().facing(FRONT).pitched(pose.pick(0.0, 0.0, 0.0, -28.0)).yawed(shield_turn).at(shield_hand),
        )
        .at(v(0, -36, 0))
        .pitched(pose.pick(0.0, -6.0, 17.0, -14.0))
        .rolled(pose.pick(sway * 2.0, -5.0, 6.0, 6.0))
        .at(hips);
    let stance = pose.pick(0.0, 8.0, -9.0, 5.0);
    let mut body = upper;
    for side in [1.0, -1.0] {
        let ankle =
            v(side * pose.pick(6.5, 8.5, 8.0, 8.0), 4, side * stance) + pose.step(0.25 - side * 0.25, 10.0, 7.0);
        body = body.and_detachable(leg(hips + RIGHT * (side * 4.5), ankle));
    }
    body
}

/// A horizontal javelin that points at the viewer and is held at the origin.
pub fn javelin() -> Model {
    let blade = lathe(&[(0.9, 17.0), (2.7, 21.0), (0.1, 32.0)]);
    Model::of(capsule(v(0, -25, 0), 0.9, v(0, 18, 0), 1.0), SAND.toned(0.8))
        .with(blade, SILVER)
        .with(capsule(v(0, 13, 0), 1.8, v(0, 16, 0), 1.3), RED_CLOTH)
        .with(capsule(v(0, -27, 0), 0.6, v(0, -22, 0), 1.5), GOLD)
        .facing(FRONT)
}

fn torso(pose: EnemyPose) -> Model {
    let chest = [ellipsoid(v(0, 55, 0), v(9.5, 8.5, 6.3)), ellipsoid(v(0, 47, 0), v(6.3, 6, 5))];
    let muscles = [-4.0, 4.0].map(|x| ellipsoid(v(x, 57, 3.6), v(4.4, 3.4, 3.4)));
    let strap =
        Model::of(rounded_box(v(0, -5.5, 0), v(1.7, 5.5, 0.8), 0.5), RED_CLOTH).with(sphere(v(0, -11, 0), 1.4), GOLD);
    Model::of(smooth_union(1.5, chest.into_iter().chain(muscles)), GOLD)
        .with(capsule(v(0, 32, 0), 5.0, v(0, 66, 0), 2.4), IRON)
        .with(torus(6.2, 1.4).at(UP * 42.0), GOLD)
        .with(torus(3.2, 0.9).facing(FRONT).at(v(0, 51.5, 5.8)), GOLD)
        .with(sphere(v(0, 51.5, 4.8), 3.0), FLAME)
        .and_detachable(strap.pitched(-18.0).at(v(0, 41, 6)).radial_copies(11))
        .and_detachable(
            wheel(v(0, 54, -7.5), FRONT, 7.0, pose.spin(), VERDIGRIS).with(sphere(v(0, 54, -8.5), 2.0), FLAME),
        )
}

fn head(pose: EnemyPose) -> Model {
    let helmet = smooth_union(
        2.0,
        [
            ellipsoid(v(0, 1, 0), v(5.4, 5.8, 6)),
            ellipsoid(v(0, -3, 1.5), v(4.8, 5, 5.2)),
            cylinder(5.5, 0.7).at(v(0, -5, -1.5)),
        ],
    )
    .without(rounded_box(v(0, 0.2, 6), v(6, 1.3, 3.6), 0.2))
    .without(rounded_box(v(0, -5, 7), v(1, 5, 3.5), 0.2));
    let crest = ellipsoid(v(0, 0, 0), v(11.5, 3.4, 10))
        .displaced(0.4, |at| at.radial_wave(26.0))
        .rolled(90.0)
        .without(sphere(v(0, -2, 0.5), 6.0))
        .clipped(v(0, 0, 2), v(0, 1, -0.75));
    Model::of(helmet, GOLD)
        .with(sphere(v(0, -1, 0.3), 4.3), SOOT)
        .and(
            Model::of(ellipsoid(v(2.4, 0.2, 4.4), v(1.8, 1.2, 1.4)), FLAME.toned(pose.pick(1.05, 1.3, 1.2, 1.4)))
                .with_mirror_copy(),
        )
        .with(crest.at(v(0, 3, -1.5)), RED_CLOTH.toned(1.1))
        .with(torus(6.0, 1.1).facing(RIGHT).clipped(ORIGIN, UP).at(v(0, 1.5, -0.5)), GOLD)
}

fn shield() -> Model {
    let face = |at: Vec3| match at.radius() {
        _ if at.y < 1.2 => OLD_BRONZE,
        out if out < 10.6 - at.radial_wave(8.0).acos() * 2.0 => GOLD,
        out if out < 11.6 => RUBY.toned(1.05),
        _ => BRONZE,
    };
    Model::default()
        .painted(ellipsoid(UP, v(14, 4, 14)).clipped(UP * 0.6, UP), face)
        .with(torus(14.0, 1.4).at(UP * 1.5), GOLD)
        .with(sphere(UP * 3.6, 3.0), BRONZE)
}

fn arm(side: f32, hand: Vec3) -> Model {
    let shoulder = v(side * 11.0, 59, 0);
    let elbow = two_bone_ik(shoulder, hand, 10.5, v(side, -0.6, -0.6));
    limb(shoulder, elbow, 2.8, OLD_BRONZE)
        .and(limb(elbow, hand, 3.1, BRONZE))
        .with(ellipsoid(shoulder + UP, v(5, 4.2, 4.8)), BRONZE)
        .with(torus(4.5, 0.8).rolled(-side * 25.0).at(shoulder - UP * 0.6), GOLD)
        .with(sphere(elbow, 2.4), RUBY)
        .with(sphere(hand, 2.5), STEEL.toned(0.8))
}

fn leg(hip: Vec3, ankle: Vec3) -> Model {
    let knee = two_bone_ik(hip, ankle, 16.3, v(hip.x * 0.05, 0, 1));
    limb(hip, knee, 3.9, OLD_BRONZE)
        .and(limb(knee, ankle, 3.8, GOLD))
        .with(sphere(knee + FRONT * 0.8, 3.0), RUBY)
        .with(sphere(ankle, 2.2), IRON)
        .with(ellipsoid(v(0, -3.4, 2), v(3.4, 3.8, 6.4)).clipped(UP * -4.0, UP).at(ankle), BRONZE)
}
