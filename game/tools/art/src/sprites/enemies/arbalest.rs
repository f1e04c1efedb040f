//! The arbalest: a crossbow on three thin legs, with one big lens.

use super::{EnemyPose, bone, wheel};
use crate::sprites::fire::star;
use crate::sprites::sculpture::*;

pub fn model(action: EnemyPose) -> Model {
    let hub = v(action.step(0.0, 1.2, 0.0).z, action.pick(42, 37, 39, 40), action.pick(0, 0, -4, -3));
    let top = stock(action)
        .and_detachable(bow(action))
        .and_head(lens(action).at(v(0, 12, 3)))
        .pitched(action.pick(0.0, 0.0, -14.0, -22.0))
        .rolled(action.pick(0.0, 0.0, 0.0, 20.0))
        .at(UP * 9.0);
    let body =
        Model::of(lathe(&[(0.3, -10.0), (2.5, -5.0), (5.0, -1.0), (5.0, 1.0), (2.0, 3.0), (2.0, 8.0)]), VERDIGRIS)
            .and(wheel(UP * 3.0, UP, 6.0, action.spin(), BRONZE))
            .and_detachable(top)
            .at(hub);
    (0..3_u8).map(f32::from).fold(body, |body, number| {
        let out = FRONT.yawed(60.0 + 120.0 * number);
        let hip = hub + out * 4.0;
        let foot = out * action.pick(20.0, 23.0, 23.0, 22.0) + UP * 0.5 + action.step(number / 3.0, 7.0, 8.0);
        let knee = hip.lerp(foot, 0.2) + out * 8.5 + UP * (3.0 + foot.y * 0.6);
        let leg = bone(hip, knee, 2.1, VERDIGRIS)
            .and(bone(knee, knee.lerp(foot, 0.66), 2.4, VERDIGRIS))
            .with(rod(knee.lerp(foot, 0.6), 1.4, foot, 0.6), BRONZE)
            .with(rod(knee, 1.4, knee + out * 2.0 + UP * 7.0, 0.3), VERDIGRIS)
            .with(ball(knee, 2.4), BRONZE);
        body.and_detachable(leg)
    })
}

fn stock(action: EnemyPose) -> Model {
    let bolt = Model::of(rod(v(0, 3.2, -6), 0.8, v(0, 3.2, 19), 0.8), SAND)
        .with(rod(v(0, 3.2, 19), 1.8, v(0, 3.2, 26), 0.2), SILVER);
    Model::of(block(v(0, 0, 1), v(2.6, 2.4, 16), 1.0), VERDIGRIS)
        .with(egg(v(0, 0, -15), v(4, 4.5, 5)), VERDIGRIS)
        .with(rod(v(0, 0, -4), 1.8, v(0, 10, 0), 1.5), IRON)
        .and(wheel(v(4, 0, -9), RIGHT, 4.6, action.spin(), BRONZE).paired())
        .and_if(action != EnemyPose::Release, bolt)
        .and_if(action == EnemyPose::Release, star(9.0, 8, FLAME, 3).at(v(0, 2, 21)))
}

fn bow(action: EnemyPose) -> Model {
    let tip = action.pick(v(20, 6, 5), v(18, 8, 0), v(22, 4, 12), v(20, 6, 5));
    Model::of(horn([v(0, 0, 15), v(13, -1, 16), tip], 2.3, 1.0), VERDIGRIS.toned(1.15))
        .with(rod(tip, 1.6, tip + v(2, 3.5, 2), 0.4), GOLD)
        .with(rod(tip, 0.5, v(0, 3, action.pick(-4, -10, 11, -4)), 0.5), MARBLE)
        .with(ring(2.2, 0.8).facing(RIGHT).at(v(4, 0, 15)), GOLD)
        .paired()
}

fn lens(action: EnemyPose) -> Model {
    let is_aiming = action == EnemyPose::WindUp;
    let housing = lathe(&[(1.0, -12.0), (3.5, -10.0), (4.0, -6.0), (6.3, -3.0), (7.0, 3.0)]);
    let glass = move |at: Vec3| match at.radius() {
        out if is_aiming => RED_LIGHT.toned(1.14 - out * 0.035),
        out if out < 2.0 => RED_LIGHT.toned(0.85),
        _ => RUBY.toned(0.42),
    };
    let ray = |number: usize| {
        Model::of(
            rod(v(0, 6, 7), 1.3, v(0, 6, [16, 12][number % 2]), 0.3).yawed(number as f32 * 45.0),
            RED_LIGHT.toned(0.92),
        )
    };
    Model::of(housing, VERDIGRIS)
        .with(ring(6.6, 1.2).at(UP * 3.2), GOLD)
        .with(ring(4.2, 0.8).at(UP * -6.0), BRONZE)
        .painted(egg(UP * 3.0, v(6, if is_aiming { 5.0 } else { 3.4 }, 6)), glass)
        .and_if(is_aiming, Model::all(8, ray).with(ring(5.8, 0.9).at(UP * -3.8), RED_LIGHT))
        .facing(FRONT)
        .with(plate(&[(-2.0, 6.0), (4.0, 11.0), (11.0, 11.5), (7.0, 3.0)], 0.9).yawed(90.0), BRONZE)
}
