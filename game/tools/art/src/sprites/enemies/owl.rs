//! The owl: a flying bronze enemy with cold eyes.

use super::{EnemyPose, wheel};
use crate::sprites::fire::star;
use crate::sprites::sculpture::*;

pub fn model(action: EnemyPose) -> Model {
    // The angles of the inner and outer wing, and how far the wing is swept back.
    let (lift, flex, sweep) = match action {
        EnemyPose::Stand => (26.0, -16.0, 22.0),
        EnemyPose::Walk(quarter) => {
            [(52.0, -8.0, 14.0), (14.0, 14.0, 18.0), (-16.0, -14.0, -14.0), (26.0, -48.0, 16.0)][usize::from(quarter)]
        }
        EnemyPose::WindUp => (48.0, 22.0, 22.0),
        EnemyPose::Release => (10.0, -10.0, -36.0),
        EnemyPose::Pain => (50.0, -60.0, 25.0),
    };
    let wing = |lift: f32| {
        wing(flex)
            .scaled(0.88)
            .reskinned(|metal| metal.toned(1.15))
            .pitched(24.0)
            .rolled(lift)
            .yawed(sweep)
            .at(v(6, 25, -1))
    };
    let orb = action.pick(None, Some((4.2, v(0, 17, 12))), Some((8.0, v(0, 22, 17))), None).map_or_else(
        Model::default,
        |(size, at)| {
            star(size + 5.0, 8, COLD_LIGHT, 5).with(ball(ORIGIN, 4.6), COLD_LIGHT.toned(1.2)).at(at).lit(at, 18.0)
        },
    );
    body(action)
        .and_head(head(action).pitched(action.pick(-8.0, -18.0, -8.0, -22.0)).at(v(0, 32, 1.5)))
        .and_detachable(wing(lift))
        .and_detachable(wing(if action == EnemyPose::Pain { 0.0 } else { lift }).mirrored())
        .about(UP * 18.0, |owl| {
            owl.pitched(action.pick(12.0, -2.0, 22.0, -14.0)).rolled(action.pick(0.0, 0.0, 0.0, 14.0))
        })
        .and(orb)
        .scaled(1.08)
}

fn feather(length: f32, material: Material) -> Model {
    let skin = move |at: Vec3| if at.y < -length * 0.74 { VERDIGRIS.toned(1.1) } else { material };
    Model::default().painted(egg(UP * (-length / 2.0), v(2.2, length / 2.0 + 0.5, 1)), skin)
}

fn wing(flex: f32) -> Model {
    let quill = |number: usize| {
        let along = number as f32;
        feather(13.0 + along * 0.7, BRONZE.toned([1.15, 0.85][number % 2]))
            .yawed(-14.0)
            .rolled(14.0 + along * 17.0)
            .at(v(along * 1.9, 0, 0))
    };
    let covert = |number: usize| {
        feather(11.5, BRONZE.toned([0.85, 1.15][number % 2])).yawed(-14.0).rolled(number as f32 * 3.0).at(v(
            1.5 + number as f32 * 3.0,
            0,
            0,
        ))
    };
    let outer = Model::all(5, quill).with(egg(v(4, -1, 0), v(6.5, 2.6, 1.8)), GOLD);
    Model::all(3, covert)
        .with(egg(v(5, -1, 0), v(6.5, 3.4, 2.2)), BRONZE.toned(1.1))
        .with(ball(v(9.5, 0.4, 0), 2.2), STEEL)
        .and(outer.rolled(flex).at(RIGHT * 9.5))
}

fn body(action: EnemyPose) -> Model {
    let scallops = |at: Vec3| ((at.y + (at.x * 0.9).sin().abs() * 1.8) * 1.7).sin();
    let talon = Model::of(horn([v(0, 3.5, 0), v(0, 4, 3.4), v(0, 0, 3)], 1.0, 0.45), GOLD).around(3);
    let leg = talon.with(rod(v(0, 3, 0), 1.0, v(0, 10, -1), 1.5), IRON).with(ball(v(0, 9.5, -1), 2.8), BRONZE);
    let tail =
        |number: usize| feather(12.0, OLD_BRONZE).rolled(number as f32 * 17.0 - 34.0).pitched(42.0).at(v(0, 13, -5));
    Model::of(egg(v(0, 19, 0), v(8.2, 10.5, 7.5)), BRONZE.toned(0.9))
        .with(egg(v(0, 18.5, 3), v(6.2, 8.5, 5.5)).embossed(0.4, scallops), BRONZE.toned(1.25))
        .with(ball(v(0, 20, 7.2), 2.0), COLD_LIGHT)
        .and(wheel(v(0, 21, -7.6), FRONT, 4.6, action.spin(), VERDIGRIS))
        .and(leg.at(v(4, 0, 3)).paired())
        .and_detachable(Model::all(5, tail))
}

fn head(action: EnemyPose) -> Model {
    let glow = COLD_LIGHT.toned(action.pick(1.0, 1.4, 1.3, 0.6));
    let eye = Model::of(disc(4.2, 1.0), SOOT)
        .with(ring(4.2, 0.8).at(UP * 0.6), GOLD)
        .with(egg(UP * 0.8, v(2.7, 1.5, 2.7)), glow);
    let half = eye
        .facing(v(0.42, 0, 1))
        .at(v(4.1, 0, 5.8))
        .with(horn([v(0, 1.5, 8.4), v(5, 4, 8.5), v(9.5, 9.5, 2)], 1.5, 0.7), BRONZE.toned(0.9))
        .with(rod(v(5, 4, 1), 2.4, v(9.5, 10, 1.5), 0.5), BRONZE);
    Model::of(egg(ORIGIN, v(8.8, 6.8, 7)), BRONZE)
        .and(half.paired())
        .with(horn([v(0, 0, 7), v(0, -1.5, 11.5), v(0, -6, 9)], 1.7, 0.4), GOLD)
}
