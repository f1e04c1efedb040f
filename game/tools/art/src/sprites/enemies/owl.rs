//! The owl: a flying enemy of ivory and gold, with cold eyes.

use super::{EnemyPose, wheel};
use crate::sprites::fire::flare;
use crate::sprites::sculpture::*;

#[derive(Clone, Copy)]
struct WingPose {
    /// The angle of the inner wing.
    lift: f32,
    /// The angle of the outer wing.
    flex: f32,
    /// How far the wing is swept back.
    sweep: f32,
}

const WING_BEAT: [WingPose; 4] = [
    WingPose { lift: 52.0, flex: -8.0, sweep: 14.0 },
    WingPose { lift: 14.0, flex: 14.0, sweep: 18.0 },
    WingPose { lift: -16.0, flex: -14.0, sweep: -14.0 },
    WingPose { lift: 26.0, flex: -48.0, sweep: 16.0 },
];

pub fn model(pose: EnemyPose) -> Model {
    let WingPose { lift, flex, sweep } = match pose {
        EnemyPose::Stand => WingPose { lift: 26.0, flex: -16.0, sweep: 22.0 },
        EnemyPose::Walk(quarter) => WING_BEAT[usize::from(quarter)],
        EnemyPose::WindUp | EnemyPose::MeleeWindUp | EnemyPose::BroodWindUp => {
            WingPose { lift: 48.0, flex: 22.0, sweep: 22.0 }
        }
        EnemyPose::Release | EnemyPose::MeleeStrike => WingPose { lift: 10.0, flex: -10.0, sweep: -36.0 },
        EnemyPose::Pain => WingPose { lift: 50.0, flex: -60.0, sweep: 25.0 },
    };
    let wing = |lift: f32| wing(flex).scaled(0.88).pitched(24.0).rolled(lift).yawed(sweep).at(v(6, 25, -1));
    let orb_at = |size: f32, at: Vec3| {
        flare(size, COLD_LIGHT.toned(0.85)).with(sphere(ORIGIN, 4.6), COLD_LIGHT.toned(1.2)).at(at)
    };
    let orb = match pose {
        EnemyPose::WindUp => orb_at(17.0, v(0, 18, 14)),
        EnemyPose::Release => orb_at(11.0, v(0, 22, 17)),
        _ => Model::default(),
    };
    body(pose)
        .and_head(head(pose).pitched(pose.pick(-8.0, -18.0, -8.0, -22.0)).at(v(0, 32, 1.5)))
        .and_detachable(wing(lift))
        .and_detachable(wing(if pose == EnemyPose::Pain { 0.0 } else { lift }).mirrored())
        .about(UP * 18.0, |owl| owl.pitched(pose.pick(12.0, -2.0, 22.0, -14.0)).rolled(pose.pick(0.0, 0.0, 0.0, 14.0)))
        .and(orb)
        .scaled(1.08)
}

fn feather(length: f32, material: Material) -> Model {
    let skin = move |at: Vec3| if at.y < -length * 0.74 { RUBY } else { material };
    Model::default().painted(ellipsoid(UP * (-length / 2.0), v(2.2, length / 2.0 + 0.5, 1)), skin)
}

fn wing(flex: f32) -> Model {
    let outer_feather = |index: usize| {
        let along = index as f32;
        feather(13.0 + along * 0.7, IVORY.toned([1.0, 0.8][index % 2])).yawed(-14.0).rolled(14.0 + along * 17.0).at(v(
            along * 1.9,
            0,
            0,
        ))
    };
    let inner_feather = |index: usize| {
        feather(11.5, IVORY.toned([0.8, 1.0][index % 2])).yawed(-14.0).rolled(index as f32 * 3.0).at(v(
            1.5 + index as f32 * 3.0,
            0,
            0,
        ))
    };
    let outer = Model::from_fn(5, outer_feather).with(ellipsoid(v(4, -1, 0), v(6.5, 2.6, 1.8)), GOLD);
    Model::from_fn(3, inner_feather)
        .with(ellipsoid(v(5, -1, 0), v(6.5, 3.4, 2.2)), GOLD)
        .with(sphere(v(9.5, 0.4, 0), 2.2), STEEL)
        .and(outer.rolled(flex).at(RIGHT * 9.5))
}

fn body(pose: EnemyPose) -> Model {
    let scallops = |at: Vec3| ((at.y + (at.x * 0.9).sin().abs() * 1.8) * 1.7).sin();
    let talon = Model::of(curved_capsule([v(0, 3.5, 0), v(0, 4, 3.4), v(0, 0, 3)], 1.0, 0.45), GOLD).radial_copies(3);
    let leg = talon.with(capsule(v(0, 3, 0), 1.0, v(0, 10, -1), 1.5), IRON).with(sphere(v(0, 9.5, -1), 2.8), BRONZE);
    let tail = |index: usize| feather(12.0, IVORY).rolled(index as f32 * 17.0 - 34.0).pitched(42.0).at(v(0, 13, -5));
    Model::of(ellipsoid(v(0, 19, 0), v(8.2, 10.5, 7.5)), GOLD)
        .with(ellipsoid(v(0, 18.5, 3), v(6.2, 8.5, 5.5)).displaced(0.4, scallops), IVORY)
        .with(sphere(v(0, 20, 7.2), 2.0), COLD_LIGHT)
        .and(wheel(v(0, 21, -7.6), FRONT, 4.6, pose.spin(), VERDIGRIS))
        .and(leg.at(v(4, 0, 3)).with_mirror_copy())
        .and_detachable(Model::from_fn(5, tail))
}

fn head(pose: EnemyPose) -> Model {
    let glow = COLD_LIGHT.toned(pose.pick(1.0, 1.4, 1.3, 0.6));
    let eye = Model::of(cylinder(4.2, 1.0), SOOT)
        .with(torus(4.2, 0.8).at(UP * 0.6), GOLD)
        .with(ellipsoid(UP * 0.8, v(2.7, 1.5, 2.7)), glow);
    let half = eye
        .facing(v(0.42, 0, 1))
        .at(v(4.1, 0, 5.8))
        .with(curved_capsule([v(0, 1.5, 8.4), v(5, 4, 8.5), v(9.5, 9.5, 2)], 1.5, 0.7), BRONZE.toned(0.9))
        .with(capsule(v(5, 4, 1), 2.4, v(9.5, 10, 1.5), 0.5), BRONZE);
    Model::of(ellipsoid(ORIGIN, v(8.8, 6.8, 7)), GOLD)
        .and(half.with_mirror_copy())
        .with(curved_capsule([v(0, 0, 7), v(0, -1.5, 11.5), v(0, -6, 9)], 1.7, 0.4), GOLD)
}
