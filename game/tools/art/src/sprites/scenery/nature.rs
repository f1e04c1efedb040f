//! Scenery that grows, such as plants.

use std::f32::consts::TAU;

use crate::sprites::sculpture::*;

pub fn cypress() -> Model {
    let girth = |rise: f32| 15.0 * (rise * 5.0 + 0.25).min(1.0).sqrt() * (1.0 - rise.powf(1.7));
    let spray = |index: usize| {
        let rise = index as f32 / 170.0;
        let random = random_point(index, 300);
        let out = FRONT.yawed(index as f32 * 137.5);
        let foot = out * (girth(rise) * 0.75) + UP * (20.0 + rise * 128.0);
        let tip = foot + out * (3.6 + random.x * 2.4 - rise * 2.0) + UP * (13.0 + random.y * 3.0);
        let shape = capsule(foot, 4.4 - rise * 2.2, tip, 0.7);
        Model::default().painted(shape.displaced(0.7, |at| at.noise(1.5)), move |at| {
            LEAF.toned(0.86 + 0.12 * random.z + (at.y - foot.y) * 0.035)
        })
    };
    let trunk = smooth_union(2.0, [capsule(ORIGIN, 3.4, UP * 30.0, 2.4), lathe(&[(7.0, 0.0), (2.0, 4.0)])]);
    Model::from_fn(170, spray)
        .with(capsule(UP * 34.0, 10.0, UP * 140.0, 1.0), LEAF.toned(0.5))
        .with(trunk.displaced(0.5, |at| at.radial_wave(7.0)).clipped(ORIGIN, UP), WOOD.toned(0.85))
}

/// One prism in a cluster of crystals.
#[derive(Clone, Copy)]
struct CrystalShard {
    /// The angle from the vertical, in degrees.
    lean: f32,
    length: f32,
    width: f32,
}

pub fn crystal(phase: f32) -> Model {
    let shard = |index: usize| {
        let shards = [
            CrystalShard { lean: 4.0, length: 45.0, width: 5.2 },
            CrystalShard { lean: 27.0, length: 32.0, width: 4.0 },
            CrystalShard { lean: -24.0, length: 35.0, width: 4.2 },
            CrystalShard { lean: -50.0, length: 21.0, width: 3.2 },
            CrystalShard { lean: 55.0, length: 20.0, width: 3.0 },
            CrystalShard { lean: -8.0, length: 19.0, width: 3.4 },
        ];
        let CrystalShard { lean, length, width } = shards[index];
        let mut prism = capsule(ORIGIN, width * 1.3, UP * length, width * 1.3);
        for side in 0..6_u8 {
            let out = FRONT.yawed(f32::from(side) * 60.0);
            prism = prism.clipped(out * width, out * -1.0).clipped(UP * length, out * -1.0 - UP * 0.55);
        }
        let pulse = 0.09 * ((phase + index as f32 * 0.3) * TAU).sin();
        let facet = move |at: Vec3| {
            let side = (at.x.atan2(at.z) * 6.0 / TAU).round();
            let tip = if at.y > length - width / 0.55 { 0.3 } else { 0.0 };
            CRYSTAL.toned(0.42 + pulse + tip + 0.5 * at.y / length - 0.28 * side)
        };
        let position = v(-lean * 0.08, 2, index as f32 * 1.8 - 4.0);
        Model::default().painted(prism.clipped(UP * 2.0, UP), facet).yawed(22.0).rolled(lean).at(position)
    };
    let rock = ellipsoid(ORIGIN, v(15, 7, 13)).displaced(1.6, |at| at.noise(3.5)).clipped(ORIGIN, UP);
    Model::from_fn(6, shard).with(rock, STONE.toned(0.7))
}

pub fn stalagmite() -> Model {
    let spires = [
        capsule(ORIGIN, 9.5, v(1, 64, 0), 1.0),
        capsule(v(-9, 0, 4), 6.0, v(-11, 30, 4), 0.9),
        capsule(v(10, 0, 5), 5.5, v(11.5, 19, 5), 1.0),
    ];
    let drips = |at: Vec3| 0.6 * (at.y * 0.7 + at.noise(6.0) * 3.0).sin() + 0.6 * v(at.x, at.y * 0.2, at.z).noise(1.8);
    Model::default().painted(smooth_union(3.0, spires).displaced(0.8, drips).clipped(ORIGIN, UP), |at| {
        STONE.toned(0.72 + at.y * 0.007 + 0.12 * at.noise(4.0))
    })
}

pub fn reeds() -> Model {
    Model::from_fn(19, |index| {
        let random = random_point(index, 320);
        let foot = v((index as f32 - 9.0) * 0.8, 0, random.z * 5.0);
        let leaf = LEAF.toned(1.3 + 0.25 * random.y);
        if index % 4 == 1 {
            let top = v(foot.x * 1.7, 43.0 + random.y * 8.0, foot.z);
            Model::of(capsule(foot, 0.7, top, 0.55), leaf)
                .with(capsule(foot.lerp(top, 0.78), 1.6, foot.lerp(top, 0.92), 1.6), LEATHER.toned(1.3))
        } else {
            let height = 27.0 + random.y * 10.0;
            let bend = v(foot.x * 1.4, height, foot.z);
            let tip = v(foot.x * 2.3 + random.x * 6.0, height + 4.0 - foot.x.abs() * 1.5, foot.z);
            Model::of(curved_capsule([foot, bend, tip], 1.1, 0.4), leaf)
        }
    })
}
