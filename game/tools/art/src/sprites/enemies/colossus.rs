//! The colossus: a giant with a furnace in its chest, a hammer for one arm and a cannon for the other.

use super::{EnemyPose, bone, wheel};
use crate::sprites::fire::{blaze, flames, sparks};
use crate::sprites::sculpture::*;

pub fn model(action: EnemyPose) -> Model {
    let sway = action.step(0.0, 1.0, 0.0).z;
    let hips = v(0, action.pick(73.0 - sway.abs() * 2.5, 72.0, 69.0, 71.0), action.pick(0, 0, -3, -4));
    let (cannon_elbow, cannon_way) = action.pick(
        (v(42, 99, -3.0 - sway * 6.0), v(0.06, -0.85, 0.6 - sway * 0.25)),
        (v(43, 103, 3), v(-0.12, -0.1, 1)),
        (v(39, 108, 8), v(-0.3, -0.12, 1)),
        (v(47, 104, -6), v(0.4, -0.7, 0.5)),
    );
    let (hammer_elbow, hammer_way) = action.pick(
        (v(-42, 99, -3.0 + sway * 6.0), v(-0.08, -0.9, 0.4 + sway * 0.3)),
        (v(-50, 137, 3), v(0.3, 1, -0.15)),
        (v(-45, 101, -10), v(-0.2, -1, 0.1)),
        (v(-50, 107, -4), v(-0.3, -0.4, 0.8)),
    );
    let upper = torso(action)
        .and_head(head(action).pitched(action.pick(4.0, -4.0, 6.0, -24.0)).at(v(0, 143, 5)))
        .and_detachable(shoulder(1.0, cannon_elbow, action))
        .and_detachable(shoulder(-1.0, hammer_elbow, action))
        .and_detachable(cannon(action).facing(cannon_way).at(cannon_elbow))
        .and_detachable(hammer().facing(hammer_way).at(hammer_elbow))
        .at(UP * -73.0)
        .pitched(action.pick(2.0, -4.0, 3.0, -11.0))
        .rolled(action.pick(action.step(0.25, 2.5, 0.0).z, -3.0, 0.0, 5.0))
        .at(hips);
    [1.0, -1.0].into_iter().fold(upper, |body, side| {
        let stance = v(side * 18.0, 9, side * action.pick(0.0, 6.0, 12.0, -7.0));
        body.and_detachable(leg(hips + RIGHT * (side * 10.5), stance + action.step(0.25 - side * 0.25, 17.0, 12.0)))
    })
}

/// Returns the material of bronze that has turned green in patches.
fn weathered(at: Vec3) -> Material {
    let decay = v(at.x, at.y * 0.4, at.z).bumps(5.0) + 0.4 * at.bumps(1.8);
    if decay > 0.55 { VERDIGRIS.toned(0.72) } else { BRONZE.toned(1.0 - 0.3 * decay.max(0.0)) }
}

fn torso(action: EnemyPose) -> Model {
    let heat = action.pick(0.9, 1.1, 1.0, 1.2);
    let masses = [
        egg(v(0, 115, -1), v(27, 21, 17)),
        egg(v(13, 123, 8), v(13, 9, 9.5)),
        egg(v(-13, 123, 8), v(13, 9, 9.5)),
        egg(v(0, 100, 0), v(18, 12, 13)),
    ];
    let bar = |number: usize| {
        Model::of(rod(v(0, -10, 0), 1.0, v(0, 10, 0), 1.0).at(v(number as f32 * 5.0 - 7.5, 0, 2.5)), SOOT.toned(0.6))
    };
    let mouth =
        Model::of(ring(12.0, 2.2), GOLD).and(Model::of(ball(v(0, 1.8, 12), 1.2), IRON).around(10)).facing(FRONT);
    let furnace = mouth
        .painted(egg(ORIGIN, v(11.5, 11.5, 2.5)), move |at| FLAME.toned(heat + 0.18 * at.bumps(3.0) - at.y * 0.015))
        .and(Model::all(4, bar))
        .lit(FRONT * 9.0, 20.0 * heat);
    let hoop = |number: usize| {
        Model::of(ring(12.5 + number as f32 * 0.9, 2.2).at(UP * (85.0 + number as f32 * 4.0)), OLD_BRONZE)
    };
    let strap = Model::of(block(v(0, -10, 0), v(3.6, 10.5, 1.3), 0.8), RED_CLOTH.toned(0.85))
        .with(block(v(0, -20, 0), v(3.8, 2, 1.8), 0.8), GOLD);
    let flue = Model::of(lathe(&[(4.5, 0.0), (4.0, 28.0), (6.0, 32.0), (6.0, 34.0)]), IRON)
        .with(ring(4.6, 1.2).at(UP * 25.0), BRONZE)
        .and(flames(4.8, 14.0 * heat, action.spin() / 90.0).at(UP * 34.0))
        .rolled(-14.0)
        .at(v(14, 114, -15));
    let belt = Model::of(disc(16.5, 3.2).at(UP * 80.0), BRONZE)
        .with(rod(UP * 70.0, 12.0, UP * 100.0, 12.0), IRON.toned(0.6))
        .and(Model::all(2, hoop))
        .and(wheel(v(0, 80, 17.5), FRONT, 5.4, 0.0, GOLD))
        .and(strap.pitched(-27.0).at(v(0, 79, 16.5)).around(14));
    Model::default()
        .painted(blend(3.0, masses), weathered)
        .and(furnace.at(v(0, 111, 17.5)))
        .with(ring(10.5, 2.6).at(v(0, 134, 1)), GOLD.toned(0.85))
        .and_detachable(belt)
        .and_detachable(flue.clone())
        .and_detachable(flue.mirrored())
        .and_detachable(
            wheel(v(0, 112, -19.5), FRONT, 14.0, action.spin(), GOLD.toned(0.85))
                .with(disc(10.0, 1.0).facing(FRONT).at(v(0, 112, -17.5)), FLAME.toned(0.8)),
        )
}

fn head(action: EnemyPose) -> Model {
    let sockets = block(v(0, 1.6, 10), v(7.5, 1.9, 4), 0.5);
    let face = egg(v(0, 1.5, 0), v(9.2, 11, 9.6)).without(sockets);
    let beard = egg(v(0, -9, 6), v(7.5, 9, 5)).embossed(0.6, |at| (at.x * 2.0 + (at.y * 1.2).sin()).cos());
    let ray = |number: usize| {
        let spike = rod(UP * 9.0, 2.2, UP * (23.0 - (number as f32 - 3.0).abs()), 0.4);
        Model::of(spike.rolled(number as f32 * 24.0 - 72.0).at(v(0, 2, 2)), GOLD)
    };
    let half = Model::of(egg(v(4, 1.5, 7.3), v(2.5, 1.4, 1.6)), FLAME.toned(action.pick(0.95, 1.2, 1.2, 1.4)))
        .with(rod(v(1, 3.2, 9.6), 1.3, v(7.5, 5.4, 6.8), 1.3), BRONZE)
        .with(horn([v(0.8, -4, 10.4), v(5, -4, 10.5), v(6, -9, 9.5)], 1.3, 0.8), VERDIGRIS);
    Model::of(face, BRONZE.toned(1.1))
        .with(ball(v(0, 1, 0), 7.6), SOOT)
        .with(beard, VERDIGRIS.toned(0.85))
        .with(rod(v(0, 3, 9), 1.0, v(0, -1.8, 10.6), 1.7), BRONZE.toned(1.15))
        .with(block(v(0, -6.8, 10), v(2.6, action.pick(0.7, 1.8, 1.5, 2.2), 1.4), 0.5), FLAME.toned(0.8))
        .with(ring(8.4, 1.4).at(UP * 7.6), GOLD)
        .and(half.paired())
        .and(Model::all(7, ray))
}

fn shoulder(side: f32, elbow: Vec3, action: EnemyPose) -> Model {
    let root = v(side * 32.0, 124, 0);
    let lame = |number: usize| {
        let size = 13.5 - number as f32 * 1.6;
        Model::default()
            .painted(egg(ORIGIN, v(size, 11, size)).beyond(ORIGIN, UP), weathered)
            .with(ring(size, 1.2), GOLD)
            .at(UP * (number as f32 * -5.0))
    };
    Model::all(2, lame)
        .with(rod(UP * 9.0, 3.0, UP * 19.0, 0.4), STEEL)
        .rolled(-side * 28.0)
        .at(root + UP)
        .and(bone(root, elbow, 8.5, VERDIGRIS.toned(0.72)))
        .with(ball(elbow, 7.0), IRON)
        .and(wheel(elbow + RIGHT * (side * 7.0), RIGHT, 6.0, action.spin(), GOLD))
}

fn cannon(action: EnemyPose) -> Model {
    let barrel = lathe(&[
        (6.0, 2.0),
        (10.5, 7.0),
        (10.5, 18.0),
        (8.0, 22.0),
        (7.6, 36.0),
        (11.0, 42.0),
        (11.0, 45.0),
        (7.0, 45.0),
        (6.0, 36.0),
    ]);
    let muzzle = UP * 52.0;
    Model::default()
        .painted(barrel, |at| if (21.0..37.0).contains(&at.y) { IRON } else { BRONZE })
        .with(ring(10.6, 1.4).at(UP * 8.0), GOLD)
        .with(ring(10.4, 1.4).at(UP * 18.0), GOLD)
        .with(ring(8.0, 1.2).at(UP * 29.0), BRONZE)
        .and(Model::of(rod(v(0, 11.5, 9.8), 1.3, v(0, 14.5, 9.8), 1.3), FLAME.toned(0.9)).around(10))
        .with(ball(UP * action.pick(35.0, 41.0, 41.0, 35.0), 6.6), FLAME.toned(action.pick(0.6, 1.2, 1.2, 0.6)))
        .and_if(
            action == EnemyPose::Release,
            blaze(muzzle, 18.0, 1.1, 9).and(sparks(9, 25.0, 1.0, FLAME, 8).pitched(90.0).at(muzzle)).lit(muzzle, 70.0),
        )
}

fn hammer() -> Model {
    let face = Model::of(block(v(13.5, 41, 0), v(2.5, 10.5, 10.5), 1.8), STEEL)
        .with(block(v(6.5, 41, 0), v(1.4, 9.6, 9.6), 0.8), GOLD);
    bone(ORIGIN, UP * 34.0, 9.0, BRONZE)
        .with(block(UP * 41.0, v(13, 8.6, 8.6), 1.5), STEEL.toned(0.7))
        .with(egg(UP * 41.0, v(2.8, 4, 9.6)), FLAME.toned(0.85))
        .and(face.paired())
        .yawed(35.0)
}

fn leg(hip: Vec3, ankle: Vec3) -> Model {
    let knee = joint(hip, ankle, 32.8, v(hip.x * 0.02, 0, 1));
    let toe = |number: usize| {
        Model::of(rod(v(0, -4, 6), 3.2, v(0, -6, 15), 2.8).at(ankle + RIGHT * (number as f32 * 5.6 - 5.6)), BRONZE)
    };
    let shin = bone(knee, ankle, 10.0, BRONZE)
        .with(egg(knee + FRONT * 5.0, v(6.8, 8, 5)), GOLD.toned(0.9))
        .with(rod(knee + v(0, -10, 8.5), 1.8, ankle + v(0, 6, 6.5), 1.2), VERDIGRIS)
        .with(ring(7.8, 1.5).at(ankle + UP * 3.5), GOLD)
        .with(block(ankle + v(0, -4, 1), v(9, 5, 11), 3.0), OLD_BRONZE)
        .and(Model::all(3, toe));
    bone(hip, knee, 10.5, VERDIGRIS.toned(0.72)).with(ball(knee, 7.6), IRON).and_detachable(shin)
}
