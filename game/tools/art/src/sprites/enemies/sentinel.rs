//! The sentinel: a hoplite (a Greek foot soldier) behind a big round shield.

use super::{EnemyPose, bone, wheel};
use crate::sprites::sculpture::*;

pub fn model(action: EnemyPose) -> Model {
    let sway = action.step(0.0, 1.0, 0.0).z;
    let hips = v(0, action.pick(36.0 - sway.abs() * 1.2, 34.5, 33.0, 35.0), action.pick(0, -2, 3, -3));
    let shield_hand = action.pick(v(2.5, 47, 11), v(19, 47, 6), v(23, 49, -2), v(21, 54, 3));
    let shield_turn = action.pick(0.0, 50.0, 68.0, 58.0);
    let spear_hand = action.pick(v(-17, 47, 6.0 - sway * 3.0), v(-20, 73, -5), v(-15, 48, 16), v(-21, 50, 0));
    let spear = action.pick(
        javelin().pitched(-86.0).at(UP * 4.0),
        javelin().pitched(-24.0).yawed(32.0).lit(v(0, 12, 14), 22.0),
        Model::default(),
        javelin().pitched(-90.0).rolled(22.0),
    );
    let upper = torso(action)
        .and_head(head(action).pitched(action.pick(0.0, 0.0, -6.0, -20.0)).at(v(0, 68, 1)))
        .and_detachable(arm(1.0, shield_hand))
        .and_detachable(arm(-1.0, spear_hand))
        .and_detachable(spear.at(spear_hand))
        .and_detachable(
            shield().facing(FRONT).pitched(action.pick(0.0, 0.0, 0.0, -28.0)).yawed(shield_turn).at(shield_hand),
        )
        .at(v(0, -36, 0))
        .pitched(action.pick(0.0, -6.0, 17.0, -14.0))
        .rolled(action.pick(sway * 2.0, -5.0, 6.0, 6.0))
        .at(hips);
    let stance = action.pick(0.0, 8.0, -9.0, 5.0);
    [1.0, -1.0].into_iter().fold(upper, |body, side| {
        let ankle =
            v(side * action.pick(6.5, 8.5, 8.0, 8.0), 4, side * stance) + action.step(0.25 - side * 0.25, 10.0, 7.0);
        body.and_detachable(leg(hips + RIGHT * (side * 4.5), ankle))
    })
}

/// A horizontal javelin that points at the viewer and is held at the origin.
pub fn javelin() -> Model {
    let blade = lathe(&[(0.9, 17.0), (2.7, 21.0), (0.1, 32.0)]);
    Model::of(rod(v(0, -25, 0), 0.9, v(0, 18, 0), 1.0), SAND.toned(0.8))
        .with(blade, SILVER)
        .with(rod(v(0, 13, 0), 1.8, v(0, 16, 0), 1.3), RED_CLOTH)
        .with(rod(v(0, -27, 0), 0.6, v(0, -22, 0), 1.5), GOLD)
        .facing(FRONT)
}

fn torso(action: EnemyPose) -> Model {
    let chest = [egg(v(0, 55, 0), v(9.5, 8.5, 6.3)), egg(v(0, 47, 0), v(6.3, 6, 5))];
    let muscles = [-4.0, 4.0].map(|x| egg(v(x, 57, 3.6), v(4.4, 3.4, 3.4)));
    let strap = Model::of(block(v(0, -5.5, 0), v(1.7, 5.5, 0.8), 0.5), RED_CLOTH).with(ball(v(0, -11, 0), 1.4), GOLD);
    Model::of(blend(1.5, chest.into_iter().chain(muscles)), BRONZE)
        .with(rod(v(0, 32, 0), 5.0, v(0, 66, 0), 2.4), IRON)
        .with(ring(6.2, 1.4).at(UP * 42.0), GOLD)
        .with(ring(3.2, 0.9).facing(FRONT).at(v(0, 51.5, 5.8)), GOLD)
        .with(ball(v(0, 51.5, 4.8), 3.0), FLAME)
        .and_detachable(strap.pitched(-18.0).at(v(0, 41, 6)).around(11))
        .and_detachable(
            wheel(v(0, 54, -7.5), FRONT, 7.0, action.spin(), VERDIGRIS).with(ball(v(0, 54, -8.5), 2.0), FLAME),
        )
}

fn head(action: EnemyPose) -> Model {
    let helmet = blend(
        2.0,
        [egg(v(0, 1, 0), v(5.4, 5.8, 6)), egg(v(0, -3, 1.5), v(4.8, 5, 5.2)), disc(5.5, 0.7).at(v(0, -5, -1.5))],
    )
    .without(block(v(0, 0.2, 6), v(6, 1.3, 3.6), 0.2))
    .without(block(v(0, -5, 7), v(1, 5, 3.5), 0.2));
    let crest = egg(v(0, 0, 0), v(11.5, 3.4, 10))
        .embossed(0.4, |at| at.spokes(26.0))
        .rolled(90.0)
        .without(ball(v(0, -2, 0.5), 6.0))
        .beyond(v(0, 0, 2), v(0, 1, -0.75));
    Model::of(helmet, BRONZE.toned(1.1))
        .with(ball(v(0, -1, 0.3), 4.3), SOOT)
        .and(Model::of(egg(v(2.4, 0.2, 4.4), v(1.8, 1.2, 1.4)), FLAME.toned(action.pick(1.05, 1.3, 1.2, 1.4))).paired())
        .with(crest.at(v(0, 3, -1.5)), RED_CLOTH.toned(1.1))
        .with(ring(6.0, 1.1).facing(RIGHT).beyond(ORIGIN, UP).at(v(0, 1.5, -0.5)), GOLD)
}

fn shield() -> Model {
    let face = |at: Vec3| match at.radius() {
        _ if at.y < 1.2 => OLD_BRONZE,
        out if out < 10.6 - at.spokes(8.0).acos() * 2.0 => GOLD,
        out if out < 11.6 => RUBY.toned(0.85),
        _ => BRONZE,
    };
    Model::default()
        .painted(egg(UP, v(14, 4, 14)).beyond(UP * 0.6, UP), face)
        .with(ring(14.0, 1.4).at(UP * 1.5), BRONZE.toned(1.15))
        .with(ball(UP * 3.6, 3.0), BRONZE)
}

fn arm(side: f32, hand: Vec3) -> Model {
    let shoulder = v(side * 11.0, 59, 0);
    let elbow = joint(shoulder, hand, 10.5, v(side, -0.6, -0.6));
    bone(shoulder, elbow, 2.8, OLD_BRONZE)
        .and(bone(elbow, hand, 3.1, BRONZE))
        .with(egg(shoulder + UP, v(5, 4.2, 4.8)), BRONZE)
        .with(ring(4.5, 0.8).rolled(-side * 25.0).at(shoulder - UP * 0.6), GOLD)
        .with(ball(elbow, 2.4), VERDIGRIS)
        .with(ball(hand, 2.5), STEEL.toned(0.8))
}

fn leg(hip: Vec3, ankle: Vec3) -> Model {
    let knee = joint(hip, ankle, 16.3, v(hip.x * 0.05, 0, 1));
    bone(hip, knee, 3.9, OLD_BRONZE)
        .and(bone(knee, ankle, 3.8, BRONZE.toned(1.1)))
        .with(ball(knee + FRONT * 0.8, 3.0), VERDIGRIS)
        .with(ball(ankle, 2.2), IRON)
        .with(egg(v(0, -3.4, 2), v(3.4, 3.8, 6.4)).beyond(UP * -4.0, UP).at(ankle), BRONZE)
}
