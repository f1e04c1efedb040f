//! The arbalest: a crossbow on three thin legs, with one big lens.

use super::{EnemyPose, limb, warning_flare, wheel};
use crate::sprites::fire::star;
use crate::sprites::sculpture::*;

const COBALT: Material = LAPIS.toned(1.15);

pub fn model(pose: EnemyPose) -> Model {
    let hub = v(pose.step(0.0, 1.2, 0.0).z, pose.pick(42, 37, 39, 40), pose.pick(0, 0, -4, -3));
    let top = stock(pose)
        .and_detachable(bow(pose))
        .and_head(lens(pose).at(v(0, 12, 3)))
        .pitched(pose.pick(0.0, 0.0, -14.0, -22.0))
        .rolled(pose.pick(0.0, 0.0, 0.0, 20.0))
        .at(UP * 9.0);
    let mut body =
        Model::of(lathe(&[(0.3, -10.0), (2.5, -5.0), (5.0, -1.0), (5.0, 1.0), (2.0, 3.0), (2.0, 8.0)]), COBALT)
            .and(wheel(UP * 3.0, UP, 6.0, pose.spin(), BRONZE))
            .and_detachable(top)
            .at(hub);
    for index in [0.0, 1.0, 2.0] {
        let out = FRONT.yawed(60.0 + 120.0 * index);
        let hip = hub + out * 4.0;
        let foot = out * pose.pick(20.0, 23.0, 23.0, 22.0) + UP * 0.5 + pose.step(index / 3.0, 7.0, 8.0);
        let knee = hip.lerp(foot, 0.2) + out * 8.5 + UP * (3.0 + foot.y * 0.6);
        let leg = limb(hip, knee, 2.8, COBALT)
            .and(limb(knee, knee.lerp(foot, 0.66), 3.2, IVORY))
            .with(capsule(knee.lerp(foot, 0.6), 1.8, foot, 0.9), GOLD)
            .with(capsule(knee, 1.4, knee + out * 2.0 + UP * 7.0, 0.3), IVORY)
            .with(sphere(knee, 2.9), GOLD);
        body = body.and_detachable(leg);
    }
    body
}

fn stock(pose: EnemyPose) -> Model {
    let bolt = Model::of(capsule(v(0, 3.2, -6), 0.8, v(0, 3.2, 19), 0.8), SAND)
        .with(capsule(v(0, 3.2, 19), 1.8, v(0, 3.2, 26), 0.2), SILVER);
    Model::of(rounded_box(v(0, 0, 1), v(2.6, 2.4, 16), 1.0), COBALT)
        .with(ellipsoid(v(0, 0, -15), v(4, 4.5, 5)), IVORY)
        .with(capsule(v(0, 0, -4), 1.8, v(0, 10, 0), 1.5), IRON)
        .and(wheel(v(4, 0, -9), RIGHT, 4.6, pose.spin(), BRONZE).with_mirror_copy())
        .and_if(pose != EnemyPose::Release, bolt)
        .and_if(pose == EnemyPose::Release, star(9.0, 8, FLAME, 3).at(v(0, 2, 21)))
}

fn bow(pose: EnemyPose) -> Model {
    let tip = pose.pick(v(20, 6, 5), v(18, 8, 0), v(22, 4, 12), v(20, 6, 5));
    Model::of(curved_capsule([v(0, 0, 15), v(13, -1, 16), tip], 2.9, 1.3), IVORY)
        .with(capsule(tip, 1.6, tip + v(2, 3.5, 2), 0.4), GOLD)
        .with(capsule(tip, 0.5, v(0, 3, pose.pick(-4, -10, 11, -4)), 0.5), MARBLE)
        .with(torus(2.2, 0.8).facing(RIGHT).at(v(4, 0, 15)), GOLD)
        .with_mirror_copy()
}

fn lens(pose: EnemyPose) -> Model {
    let is_aiming = pose == EnemyPose::WindUp;
    let housing = lathe(&[(1.0, -12.0), (3.5, -10.0), (4.0, -6.0), (6.3, -3.0), (7.0, 3.0)]);
    let glass = move |at: Vec3| match at.radius() {
        out if is_aiming => RED_LIGHT.toned(1.14 - out * 0.035),
        out if out < 2.6 => RED_LIGHT,
        _ => RUBY.toned(0.55),
    };
    Model::of(housing, COBALT)
        .with(torus(6.6, 1.2).at(UP * 3.2), GOLD)
        .with(torus(4.2, 0.8).at(UP * -6.0), BRONZE)
        .painted(ellipsoid(UP * 3.0, v(6, if is_aiming { 5.0 } else { 3.4 }, 6)), glass)
        .and_if(is_aiming, Model::of(torus(5.8, 0.9).at(UP * -3.8), RED_LIGHT))
        .facing(FRONT)
        .and_if(is_aiming, warning_flare(19.0).at(FRONT * 9.0))
        .with(extrusion(&[(-2.0, 6.0), (4.0, 11.0), (11.0, 11.5), (7.0, 3.0)], 0.9).yawed(90.0), BRONZE)
}
