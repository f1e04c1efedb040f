//! Scenery that grows, such as plants.

use std::f32::consts::TAU;

use crate::sprites::sculpture::*;

pub fn cypress() -> Model {
    let girth = |rise: f32| 15.0 * (rise * 5.0 + 0.25).min(1.0).sqrt() * (1.0 - rise.powf(1.7));
    let spray = |number: usize| {
        let (rise, chance) = (number as f32 / 170.0, scatter(number, 300));
        let out = FRONT.yawed(number as f32 * 137.5);
        let foot = out * (girth(rise) * 0.75) + UP * (20.0 + rise * 128.0);
        let shape = rod(
            foot,
            4.4 - rise * 2.2,
            foot + out * (3.6 + chance.x * 2.4 - rise * 2.0) + UP * (13.0 + chance.y * 3.0),
            0.7,
        );
        Model::default().painted(shape.embossed(0.7, |at| at.bumps(1.5)), move |at| {
            LEAF.toned(0.86 + 0.12 * chance.z + (at.y - foot.y) * 0.035)
        })
    };
    let trunk = blend(2.0, [rod(ORIGIN, 3.4, UP * 30.0, 2.4), lathe(&[(7.0, 0.0), (2.0, 4.0)])]);
    Model::all(170, spray)
        .with(rod(UP * 34.0, 10.0, UP * 140.0, 1.0), LEAF.toned(0.5))
        .with(trunk.embossed(0.5, |at| at.spokes(7.0)).beyond(ORIGIN, UP), WOOD.toned(0.85))
}

pub fn crystal(phase: f32) -> Model {
    let shard = |number: usize| {
        let (lean, length, width) = [
            (4.0, 45.0, 5.2),
            (27.0, 32.0, 4.0),
            (-24.0, 35.0, 4.2),
            (-50.0, 21.0, 3.2),
            (55.0, 20.0, 3.0),
            (-8.0, 19.0, 3.4),
        ][number];
        let prism = (0..6_u8).fold(rod(ORIGIN, width * 1.3, UP * length, width * 1.3), |shape, side| {
            let out = FRONT.yawed(f32::from(side) * 60.0);
            shape.beyond(out * width, out * -1.0).beyond(UP * length, out * -1.0 - UP * 0.55)
        });
        let pulse = 0.09 * ((phase + number as f32 * 0.3) * TAU).sin();
        let facet = move |at: Vec3| {
            let side = (at.x.atan2(at.z) * 6.0 / TAU).round();
            let tip = if at.y > length - width / 0.55 { 0.3 } else { 0.0 };
            CRYSTAL.toned(0.42 + pulse + tip + 0.5 * at.y / length - 0.28 * side)
        };
        Model::default().painted(prism.beyond(UP * 2.0, UP), facet).yawed(22.0).rolled(lean).at(v(
            -lean * 0.08,
            2,
            number as f32 * 1.8 - 4.0,
        ))
    };
    let rock = egg(ORIGIN, v(15, 7, 13)).embossed(1.6, |at| at.bumps(3.5)).beyond(ORIGIN, UP);
    Model::all(6, shard).with(rock, STONE.toned(0.7))
}

pub fn stalagmite() -> Model {
    let spires = [
        rod(ORIGIN, 9.5, v(1, 64, 0), 1.0),
        rod(v(-9, 0, 4), 6.0, v(-11, 30, 4), 0.9),
        rod(v(10, 0, 5), 5.5, v(11.5, 19, 5), 1.0),
    ];
    let drips = |at: Vec3| 0.6 * (at.y * 0.7 + at.bumps(6.0) * 3.0).sin() + 0.6 * v(at.x, at.y * 0.2, at.z).bumps(1.8);
    Model::default().painted(blend(3.0, spires).embossed(0.8, drips).beyond(ORIGIN, UP), |at| {
        STONE.toned(0.72 + at.y * 0.007 + 0.12 * at.bumps(4.0))
    })
}

pub fn reeds() -> Model {
    Model::all(19, |number| {
        let chance = scatter(number, 320);
        let foot = v((number as f32 - 9.0) * 0.8, 0, chance.z * 5.0);
        let leaf = LEAF.toned(1.3 + 0.25 * chance.y);
        if number % 4 == 1 {
            let top = v(foot.x * 1.7, 43.0 + chance.y * 8.0, foot.z);
            Model::of(rod(foot, 0.7, top, 0.55), leaf)
                .with(rod(foot.lerp(top, 0.78), 1.6, foot.lerp(top, 0.92), 1.6), LEATHER.toned(1.3))
        } else {
            let height = 27.0 + chance.y * 10.0;
            Model::of(
                horn(
                    [
                        foot,
                        v(foot.x * 1.4, height, foot.z),
                        v(foot.x * 2.3 + chance.x * 6.0, height + 4.0 - foot.x.abs() * 1.5, foot.z),
                    ],
                    1.1,
                    0.4,
                ),
                leaf,
            )
        }
    })
}
