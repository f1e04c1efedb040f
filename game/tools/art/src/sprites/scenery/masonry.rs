//! Scenery of marble.

use crate::sprites::sculpture::*;

/// Returns the material of old marble, which has veins, and moss near the ground.
fn aged(at: Vec3) -> Material {
    if at.noise(4.0) + 0.5 * at.noise(1.3) > 0.35 + at.y * 0.09 {
        return LEAF.toned(0.9);
    }
    MARBLE.toned(if (at.noise(9.0) + 0.25 * at.noise(2.5)).abs() < 0.05 { 0.82 } else { 1.03 })
}

/// A robed woman who holds up a torch.
pub fn statue() -> Model {
    let folds = |at: Vec3| v(at.x + (at.y * 0.12).sin() * 1.5, 0, at.z).radial_wave(13.0);
    let skirt = smooth_union(
        3.0,
        [
            lathe(&[(9.0, 0.0), (7.4, 14.0), (7.0, 32.0), (4.6, 42.0)]).stretched(v(1, 1, 0.8)),
            capsule(v(2.5, 34, 1), 4.0, v(3.5, 21, 5), 3.0),
        ],
    );
    let bodice = smooth_union(
        1.5,
        [
            ellipsoid(UP * 49.0, v(6, 8, 4)),
            sphere(v(2.7, 50, 3), 2.5),
            sphere(v(-2.7, 50, 3), 2.5),
            capsule(v(-6, 54.5, 0), 2.3, v(6, 53.5, 0), 2.3),
        ],
    );
    let head = smooth_union(
        0.8,
        [
            ellipsoid(v(0, 62, 0.8), v(3.3, 4.4, 3.6)),
            capsule(UP * 55.0, 1.8, UP * 60.0, 1.7),
            capsule(v(0, 63, 4), 0.4, v(0, 61.4, 4.6), 0.7),
        ],
    );
    let sockets = smooth_union(0.1, [sphere(v(1.5, 62.6, 4.6), 1.1), sphere(v(-1.5, 62.6, 4.6), 1.1)]);
    let arm = |[shoulder, elbow, hand]: [Vec3; 3]| {
        smooth_union(0.5, [capsule(shoulder, 2.2, elbow, 1.7), capsule(elbow, 1.8, hand, 1.2), sphere(hand, 1.7)])
    };
    let figure = Model::of(skirt.displaced(0.6, folds), MARBLE)
        .with(
            lathe(&[(8.4, 30.0), (5.0, 42.0)])
                .stretched(v(1, 1, 0.85))
                .displaced(0.45, |at| at.radial_wave(15.0))
                .about(UP * 40.0, |fold| fold.rolled(7.0)),
            MARBLE,
        )
        .with(bodice.displaced(0.2, |at| (at.x * 1.6 + at.y).sin()), MARBLE.toned(1.05))
        .with(head.without(sockets), MARBLE.toned(1.12))
        .with(ellipsoid(v(0, 63.6, -0.8), v(4.4, 4.2, 4.2)).displaced(0.3, |at| at.noise(1.0)), MARBLE.toned(0.85))
        .with(torus(3.9, 0.7).pitched(-15.0).at(UP * 65.0), GOLD)
        .with(torus(4.6, 0.9).at(UP * 42.5), GOLD)
        .with(arm([v(-6.5, 54.5, 0), v(-13, 57, 2), v(-12, 66, 3)]), MARBLE.toned(1.08))
        .with(arm([v(6.5, 53.5, 0), v(10, 44, 0), v(11, 35, 3)]), MARBLE.toned(1.08))
        .with(lathe(&[(0.6, 60.0), (1.2, 69.0), (3.0, 71.0)]).at(v(-12, 0, 3)), BRONZE)
        .with(capsule(v(-12, 72.5, 3), 2.2, v(-11, 77, 3), 0.3), GOLD)
        .with(
            torus(4.0, 1.1).displaced(0.4, |at| at.radial_wave(9.0)).facing(v(0.4, 0, 1)).at(v(11.5, 30, 4)),
            VERDIGRIS,
        );
    Model::default()
        .painted(rounded_box(UP * 2.0, v(14, 2, 12), 0.6), aged)
        .painted(
            rounded_box(UP * 9.0, v(11.5, 6, 9.5), 0.4).without(rounded_box(v(0, 9.5, 10), v(8, 3, 1.4), 0.3)),
            aged,
        )
        .painted(rounded_box(UP * 16.5, v(13.5, 1.6, 11.5), 0.6), aged)
        .yawed(-14.0)
        .and(figure.at(UP * 18.0))
}

fn fluted(radius: f32, half: f32) -> Shape {
    cylinder(radius, half).displaced(0.7, |at| 1.0 - 2.0 * at.radial_wave(8.0).abs())
}

pub fn stump() -> Model {
    let fracture = sphere(v(14, 76, 18), 42.0).displaced(2.4, |at| at.noise(5.0) + 0.4 * at.noise(2.0));
    Model::default()
        .painted(rounded_box(UP * 2.5, v(16, 2.5, 16), 0.7).without(sphere(v(16, 6, 16), 5.0)).yawed(-12.0), aged)
        .painted(torus(13.0, 2.4).at(UP * 7.0), aged)
        .painted(torus(12.0, 1.5).at(UP * 11.0), aged)
        .painted(fluted(11.5, 23.0).at(UP * 28.0).without(fracture), aged)
}

pub fn rubble() -> Model {
    let stone = |index: usize| {
        let random = random_point(index, 200);
        let size = 5.0 - index as f32 * 0.28;
        let lump = rounded_box(ORIGIN, v(size * 1.2, size * 0.8, size), 0.5).rotated(random_point(index, 201), 50.0);
        let place =
            v((index as f32 * 2.4).cos() * (9.0 + index as f32), size * 0.6, 2.0 + index as f32 + random.z * 3.0);
        Model::default().painted(lump.at(place).clipped(ORIGIN, UP), |at| aged(at + UP * 3.0).toned(0.95))
    };
    Model::from_fn(12, stone).painted(fluted(7.5, 8.0).facing(v(1, 0.35, 0.7)).at(v(-3, 9, -3)), aged).pitched(6.0)
}
