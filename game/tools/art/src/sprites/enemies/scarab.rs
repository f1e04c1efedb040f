//! The scarab: a small, fast, biting beetle. The jewel beetle is the same body with another look.

use super::{EnemyPose, warning_flare, wheel};
use crate::sprites::sculpture::*;

const CRIMSON: Material = RUBY.toned(1.05);
const JET: Material = IRON.toned(0.3);
/// The beetle is modelled at a smaller size, and then scaled by this factor.
const SIZE: f32 = 1.15;

/// The materials and parts in which the scarab and the jewel beetle differ.
struct BeetleLook {
    /// Returns the material at a point of a wing case.
    wing_pattern: fn(Vec3) -> Material,
    thorax: Material,
    thigh: Material,
    shin: Material,
    jaw: Material,
    /// The light of the eyes and of the core under the wing cases.
    glow: Material,
    horn: Shape,
}

pub fn model(pose: EnemyPose) -> Model {
    let look = BeetleLook {
        wing_pattern: wasp_stripes,
        thorax: AMBER,
        thigh: JET,
        shin: AMBER,
        jaw: IVORY,
        glow: RED_LIGHT.toned(1.25),
        horn: curved_capsule([v(0, 15, 14), v(0, 19, 21), v(0, 26, 16)], 2.0, 0.5),
    };
    beetle(pose, &look)
}

pub fn jewel_beetle_model(pose: EnemyPose) -> Model {
    let fork = v(0, 27, 19);
    let stem = curved_capsule([v(0, 15, 13), v(0, 18, 22), fork], 2.6, 1.3);
    let prong = curved_capsule([fork, fork + v(5, 1, 0), fork + v(4.5, 6.5, -3)], 1.4, 0.6);
    let look = BeetleLook {
        wing_pattern: crimson_spots,
        thorax: CRIMSON,
        thigh: IRON.toned(0.7),
        shin: IRON.toned(0.7),
        jaw: GOLD,
        glow: COLD_LIGHT,
        horn: smooth_union(0.5, [stem, prong.clone().mirrored(), prong]),
    };
    beetle(pose, &look)
}

/// Yellow and black: one or the other differs from any floor, even without colour.
fn wasp_stripes(at: Vec3) -> Material {
    let is_stripe = at.x < 1.2 || (at.x - 7.4).abs() < 0.9;
    if is_stripe { JET } else { AMBER }
}

fn crimson_spots(at: Vec3) -> Material {
    let spots = [v(6.5, 23, -2), v(6, 20, -14.5), v(11.3, 18, -6.5)];
    let is_spot = spots.into_iter().any(|spot| (at - spot).length() < 2.0);
    let is_rim = at.x < 1.0 || at.y < 13.0;
    if is_spot || is_rim { GOLD.toned(1.1) } else { CRIMSON }
}

fn beetle(pose: EnemyPose, look: &BeetleLook) -> Model {
    let thorax = look.thorax;
    let rear = pose.pick(0.0, -30.0, -2.0, -12.0);
    let shift = pose.pick(ORIGIN, v(0, 1, -2), v(0, 1, 6), v(0, 2, -2));
    let transform = Transform::IDENTITY
        .about(v(0, 10, -9), |transform| transform.pitched(rear).rolled(pose.pick(0.0, 0.0, 0.0, 17.0)))
        .yawed(pose.step(0.0, 4.0, 0.0).z)
        .at(shift);
    let case = wing_case(look).about(v(3, 22, 2), |case| case.rolled(pose.pick(0.0, 92.0, 22.0, 28.0)));
    let mut body =
        Model::of(ellipsoid(v(0, 12, -3), v(9.5, 6, 13)).displaced(0.4, |at| (at.z * 1.8).sin()), OLD_BRONZE)
            .with(ellipsoid(v(0, 16, -5), v(6, 4.5, 8)), look.glow)
            .and(wheel(v(2.5, 17, -5), RIGHT, 5.0, pose.spin(), GOLD).with_mirror_copy())
            .painted(ellipsoid(v(0, 15, 6), v(9.5, 7, 5.5)), move |at| if at.z < 5.0 { GOLD } else { thorax })
            .and_head(head(pose, look))
            .and_if(pose == EnemyPose::WindUp, warning_flare(13.0).at(v(0, 12, 22)))
            .and_detachable(case.clone())
            .and_detachable(case.mirrored())
            .transformed(&transform);
    for index in 0..6_u8 {
        let side = f32::from(index % 2) * 2.0 - 1.0;
        let row = f32::from(index / 2) - 1.0;
        let hip = v(side * 7.5, 11, row * 6.0).transformed(&transform);
        let planted = v(side * (18.5 - row.abs() * 2.5), 0.5, row * 12.0);
        let foot = planted + pose.step(0.25 * side + 0.5 * row + 0.25, 4.5, 5.0);
        let foot = if pose == EnemyPose::WindUp && row > 0.0 { v(side * 18.0, 24, 12) } else { foot };
        let knee = two_bone_ik(hip, foot, 10.0, v(side, 1.0, 0));
        let leg = Model::of(capsule(hip, 1.5, knee, 1.3), look.thigh).with(sphere(knee, 1.9), GOLD);
        body = body.and_detachable(leg.with(capsule(knee, 1.8, foot, 0.8), look.shin));
    }
    body.scaled(SIZE)
}

fn wing_case(look: &BeetleLook) -> Model {
    let shell = ellipsoid(v(0, 13, -5), v(12.5, 12, 14.5)).without(ellipsoid(v(0, 12, -5), v(10, 10.5, 12)));
    let case = shell.clipped(v(0.3, 0, 0), RIGHT).clipped(UP * 11.5, UP).clipped(FRONT * 4.0, FRONT * -1.0);
    Model::default().painted(case, look.wing_pattern)
}

fn head(pose: EnemyPose, look: &BeetleLook) -> Model {
    let gape = pose.pick(pose.step(0.0, 9.0, 0.0).z + 14.0, 46.0, -12.0, 28.0);
    let jaw = Model::of(curved_capsule([ORIGIN, v(6, -1, 6), v(-1.5, -2, 11)], 2.0, 0.5), look.jaw)
        .with(capsule(v(2.4, -1, 5), 1.1, v(-1, -1.5, 6), 0.3), look.jaw)
        .yawed(gape)
        .at(v(3.5, 10, 14));
    let eye = look.glow.toned(pose.pick(0.8, 1.05, 1.0, 1.3));
    Model::of(ellipsoid(v(0, 12, 12), v(6.5, 4.5, 4.5)), IRON)
        .with(ellipsoid(v(0, 15.4, 11), v(6, 1.8, 4)), IRON)
        .with(look.horn.clone(), GOLD)
        .and(jaw.with(sphere(v(4, 13.6, 15.2), 2.4), eye).with_mirror_copy())
}
