//! Scenery of marble.

use crate::sprites::sculpture::*;

/// Returns the material of old marble, which has veins, and moss near the ground.
fn aged(at: Vec3) -> Material {
    if at.bumps(4.0) + 0.5 * at.bumps(1.3) > 0.35 + at.y * 0.09 {
        return LEAF.toned(0.9);
    }
    MARBLE.toned(if (at.bumps(9.0) + 0.25 * at.bumps(2.5)).abs() < 0.05 { 0.82 } else { 1.03 })
}

/// A robed woman who holds up a torch.
pub fn statue() -> Model {
    let folds = |at: Vec3| v(at.x + (at.y * 0.12).sin() * 1.5, 0, at.z).spokes(13.0);
    let skirt = blend(
        3.0,
        [
            lathe(&[(9.0, 0.0), (7.4, 14.0), (7.0, 32.0), (4.6, 42.0)]).stretched(v(1, 1, 0.8)),
            rod(v(2.5, 34, 1), 4.0, v(3.5, 21, 5), 3.0),
        ],
    );
    let bodice = blend(
        1.5,
        [
            egg(UP * 49.0, v(6, 8, 4)),
            ball(v(2.7, 50, 3), 2.5),
            ball(v(-2.7, 50, 3), 2.5),
            rod(v(-6, 54.5, 0), 2.3, v(6, 53.5, 0), 2.3),
        ],
    );
    let head = blend(
        0.8,
        [
            egg(v(0, 62, 0.8), v(3.3, 4.4, 3.6)),
            rod(UP * 55.0, 1.8, UP * 60.0, 1.7),
            rod(v(0, 63, 4), 0.4, v(0, 61.4, 4.6), 0.7),
        ],
    );
    let sockets = blend(0.1, [ball(v(1.5, 62.6, 4.6), 1.1), ball(v(-1.5, 62.6, 4.6), 1.1)]);
    let arm = |points: [Vec3; 3]| {
        blend(0.5, [rod(points[0], 2.2, points[1], 1.7), rod(points[1], 1.8, points[2], 1.2), ball(points[2], 1.7)])
    };
    let figure = Model::of(skirt.embossed(0.6, folds), MARBLE)
        .with(
            lathe(&[(8.4, 30.0), (5.0, 42.0)])
                .stretched(v(1, 1, 0.85))
                .embossed(0.45, |at| at.spokes(15.0))
                .about(UP * 40.0, |fold| fold.rolled(7.0)),
            MARBLE,
        )
        .with(bodice.embossed(0.2, |at| (at.x * 1.6 + at.y).sin()), MARBLE.toned(1.05))
        .with(head.without(sockets), MARBLE.toned(1.12))
        .with(egg(v(0, 63.6, -0.8), v(4.4, 4.2, 4.2)).embossed(0.3, |at| at.bumps(1.0)), MARBLE.toned(0.85))
        .with(ring(3.9, 0.7).pitched(-15.0).at(UP * 65.0), GOLD)
        .with(ring(4.6, 0.9).at(UP * 42.5), GOLD)
        .with(arm([v(-6.5, 54.5, 0), v(-13, 57, 2), v(-12, 66, 3)]), MARBLE.toned(1.08))
        .with(arm([v(6.5, 53.5, 0), v(10, 44, 0), v(11, 35, 3)]), MARBLE.toned(1.08))
        .with(lathe(&[(0.6, 60.0), (1.2, 69.0), (3.0, 71.0)]).at(v(-12, 0, 3)), BRONZE)
        .with(rod(v(-12, 72.5, 3), 2.2, v(-11, 77, 3), 0.3), GOLD)
        .with(ring(4.0, 1.1).embossed(0.4, |at| at.spokes(9.0)).facing(v(0.4, 0, 1)).at(v(11.5, 30, 4)), VERDIGRIS);
    Model::default()
        .painted(block(UP * 2.0, v(14, 2, 12), 0.6), aged)
        .painted(block(UP * 9.0, v(11.5, 6, 9.5), 0.4).without(block(v(0, 9.5, 10), v(8, 3, 1.4), 0.3)), aged)
        .painted(block(UP * 16.5, v(13.5, 1.6, 11.5), 0.6), aged)
        .yawed(-14.0)
        .and(figure.at(UP * 18.0))
}

fn fluted(radius: f32, half: f32) -> Shape {
    disc(radius, half).embossed(0.7, |at| 1.0 - 2.0 * at.spokes(8.0).abs())
}

pub fn stump() -> Model {
    let fracture = ball(v(14, 76, 18), 42.0).embossed(2.4, |at| at.bumps(5.0) + 0.4 * at.bumps(2.0));
    Model::default()
        .painted(block(UP * 2.5, v(16, 2.5, 16), 0.7).without(ball(v(16, 6, 16), 5.0)).yawed(-12.0), aged)
        .painted(ring(13.0, 2.4).at(UP * 7.0), aged)
        .painted(ring(12.0, 1.5).at(UP * 11.0), aged)
        .painted(fluted(11.5, 23.0).at(UP * 28.0).without(fracture), aged)
}

pub fn rubble() -> Model {
    let stone = |number: usize| {
        let (chance, size) = (scatter(number, 200), 5.0 - number as f32 * 0.28);
        let lump = block(ORIGIN, v(size * 1.2, size * 0.8, size), 0.5).turned(scatter(number, 201), 50.0);
        let place =
            v((number as f32 * 2.4).cos() * (9.0 + number as f32), size * 0.6, 2.0 + number as f32 + chance.z * 3.0);
        Model::default().painted(lump.at(place).beyond(ORIGIN, UP), |at| aged(at + UP * 3.0).toned(0.95))
    };
    Model::all(12, stone).painted(fluted(7.5, 8.0).facing(v(1, 0.35, 0.7)).at(v(-3, 9, -3)), aged).pitched(6.0)
}
