//! The scarab: a small, fast, biting beetle.

use super::{EnemyPose, wheel};
use crate::sprites::sculpture::*;

pub fn model(action: EnemyPose) -> Model {
    let rear = action.pick(0.0, -30.0, -2.0, -12.0);
    let shift = action.pick(ORIGIN, v(0, 1, -2), v(0, 1, 6), v(0, 2, -2));
    let transform = Transform::IDENTITY
        .about(v(0, 10, -9), |transform| transform.pitched(rear).rolled(action.pick(0.0, 0.0, 0.0, 17.0)))
        .yawed(action.step(0.0, 4.0, 0.0).z)
        .at(shift);
    let case = wing_case().about(v(3, 22, 2), |case| case.rolled(action.pick(0.0, 92.0, 22.0, 28.0)));
    let body = Model::of(egg(v(0, 12, -3), v(9.5, 6, 13)).embossed(0.4, |at| (at.z * 1.8).sin()), OLD_BRONZE)
        .with(egg(v(0, 16, -5), v(6, 4.5, 8)), FLAME)
        .and(wheel(v(2.5, 17, -5), RIGHT, 5.0, action.spin(), GOLD).paired())
        .painted(egg(v(0, 15, 6), v(9.5, 7, 5.5)), |at| if at.z < 5.0 { GOLD } else { LAPIS })
        .and_head(head(action))
        .and_detachable(case.clone())
        .and_detachable(case.mirrored())
        .transformed(&transform);
    (0..6_u8).fold(body, |body, number| {
        let (side, row) = (f32::from(number % 2) * 2.0 - 1.0, f32::from(number / 2) - 1.0);
        let hip = v(side * 7.5, 11, row * 6.0).transformed(&transform);
        let planted = v(side * (18.5 - row.abs() * 2.5), 0.5, row * 12.0);
        let foot = planted + action.step(0.25 * side + 0.5 * row + 0.25, 4.5, 5.0);
        let foot = if action == EnemyPose::WindUp && row > 0.0 { v(side * 18.0, 24, 12) } else { foot };
        let knee = joint(hip, foot, 10.0, v(side, 1.0, 0));
        let leg = Model::of(rod(hip, 1.5, knee, 1.3), OLD_BRONZE).with(ball(knee, 1.9), GOLD);
        body.and_detachable(leg.with(rod(knee, 1.7, foot, 0.6), BRONZE))
    })
}

fn wing_case() -> Model {
    let shell = egg(v(0, 13, -5), v(12.5, 12, 14.5)).without(egg(v(0, 12, -5), v(10, 10.5, 12)));
    let skin = |at: Vec3| match at.x {
        x if x < 1.7 || at.y < 13.6 => GOLD,
        x if (x - 6.8).abs() < 0.55 => GOLD.toned(0.85),
        _ => LAPIS,
    };
    Model::default()
        .painted(shell.beyond(v(0.3, 0, 0), RIGHT).beyond(UP * 11.5, UP).beyond(FRONT * 4.0, FRONT * -1.0), skin)
}

fn head(action: EnemyPose) -> Model {
    let gape = action.pick(action.step(0.0, 9.0, 0.0).z + 14.0, 46.0, -12.0, 28.0);
    let jaw = Model::of(horn([ORIGIN, v(6, -1, 6), v(-1.5, -2, 11)], 2.0, 0.5), SILVER)
        .with(rod(v(2.4, -1, 5), 1.1, v(-1, -1.5, 6), 0.3), SILVER)
        .yawed(gape)
        .at(v(3.5, 10, 14));
    let eye = FLAME.toned(action.pick(0.8, 1.05, 1.0, 1.3));
    Model::of(egg(v(0, 12, 12), v(6.5, 4.5, 4.5)), IRON)
        .with(egg(v(0, 15.4, 11), v(6, 1.8, 4)), IRON)
        .with(horn([v(0, 15, 14), v(0, 19, 21), v(0, 26, 16)], 2.0, 0.5), GOLD)
        .and(jaw.with(ball(v(4, 13.6, 15.2), 2.4), eye).paired())
}
