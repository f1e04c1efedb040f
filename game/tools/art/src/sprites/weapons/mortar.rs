//! The mortar: a fat barrel that spits fire pots from a lion's mouth.

use super::hand::fist;
use super::{aimed, band, butt};
use crate::sprites::fire::{blaze, flames, smoke, sparks};
use crate::sprites::sculpture::*;

pub fn held(frame: usize) -> Model {
    let (rise, back, heat) = [(0.0, 0.0, 0.85), (1.5, 2.5, 1.25), (7.0, 7.0, 0.65)][frame];
    let flame = blaze(v(0, 5, 46), 12.0, 1.15, 30)
        .and(
            Model::all(7, |tongue| {
                flames(3.5, 12.0, 0.3 * tongue as f32).at(UP * 8.0).rolled(tongue as f32 * 34.0 - 102.0)
            })
            .at(v(0, 5, 48)),
        )
        .and(sparks(11, 20.0, 0.3, FLAME, 31).at(v(0, 5, 46)))
        .lit(v(0, 14, 30), 22.0);
    let hand = fist(v(0.65, -0.45, 0.7)).scaled(0.9).rolled(-16.0).yawed(180.0).at(v(-11.5, -0.5, 12));
    let gun = gun(heat)
        .and(hand)
        .and_if(frame == 1, flame)
        .and_if(frame == 2, smoke(v(0, 4, 46), 5.0, 2.8, SMOKE.toned(0.7), 32));
    aimed(gun.pitched(-rise).at(v(0, -rise * 0.35, -back)), v(5, -19, -50))
}

pub fn gun(heat: f32) -> Model {
    let profile = [(3.5, -1.5), (6.0, 0.0), (6.8, 3.0), (6.8, 10.0), (5.6, 14.0), (5.4, 26.0)];
    let vent = Model::of(rod(v(0, 4.6, 6.35), 0.7, v(0, 8.4, 6.35), 0.7), FLAME.toned(heat));
    let barrel = Model::default()
        .painted(lathe(&profile), |at| match at.y {
            y if (14.0..22.0).contains(&y) => RUBY.toned(if at.spokes(12.0) > 0.7 { 0.45 } else { 0.75 }),
            y if (2.5..10.5).contains(&y) => IRON,
            _ => OLD_BRONZE,
        })
        .and(vent.around(14))
        .facing(FRONT);
    barrel
        .and(band(7.0, 2.4))
        .and(band(7.0, 10.6))
        .and(band(6.0, 20.0))
        .and(lion(heat).scaled(1.2).at(v(0, 0.6, 28)).lit(v(3, 13, 20), 18.0))
        // The lion on the muzzle faces away from the player, so the breech has a second lion.
        .and(lion(heat).scaled(0.56).pitched(-28.0).yawed(180.0).at(v(0, 3.8, -1.2)))
        .with(horn([v(-5, -3, 12), v(-10, -8, 12), v(-10.6, -3, 12)], 1.0, 1.0), BRONZE)
        .with(rod(v(-10.6, -3, 12), 1.2, v(-12.5, 3.4, 12), 1.2), BRONZE)
        .and(butt().at(v(0, -3, 2)))
}

fn lion(heat: f32) -> Model {
    let lock = |radius: f32, along: f32, material: Material| {
        Model::of(
            horn(
                [
                    v(0, along + 2.0, radius - 2.4),
                    v(0.6, along + 1.0, radius + 0.6),
                    v(-0.5, along - 2.2, radius + 1.2),
                ],
                1.5,
                0.25,
            ),
            material,
        )
        .around(14)
    };
    let mane = lock(6.2, -1.0, GOLD).yawed(13.0).and(lock(5.4, 1.2, BRONZE.toned(1.2))).facing(FRONT);
    let skull = blend(
        1.2,
        [
            egg(v(0, 0.8, 3), v(4.6, 4.6, 4.2)),
            rod(v(0, 2.6, 5), 1.5, v(0, 1.4, 8.6), 1.4),
            egg(v(0, -4, 6), v(2.6, 1.2, 3.2)),
        ],
    );
    let half = Model::of(egg(v(1.5, 0.1, 8), v(1.8, 1.3, 2)), GOLD)
        .with(ball(v(2.1, 2.5, 6.1), 0.8), RED_LIGHT.toned(0.85))
        .with(rod(v(0.9, 3.2, 6.6), 0.6, v(3.3, 3.9, 5), 0.7), GOLD)
        .with(rod(v(3, 3.8, 3.8), 1.4, v(4.1, 5.4, 3.8), 0.6).without(ball(v(3.5, 4.6, 5), 0.9)), GOLD)
        .with(rod(v(1.9, -0.6, 8.8), 0.6, v(1.8, -2.6, 9), 0.15), MARBLE.toned(1.2));
    Model::of(skull.without(rod(v(0, -1.7, 4), 2.0, v(0, -1.9, 10), 2.0)), GOLD.toned(0.9))
        .with(ball(v(0, -1.7, 4.6), 2.1), FLAME.toned(heat * 0.75))
        .with(egg(v(0, 1.5, 9.6), v(1.2, 0.8, 0.8)), IRON)
        .and(half.paired())
        .and(mane)
}
