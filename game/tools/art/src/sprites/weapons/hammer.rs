//! The smith's hammer.

use super::hand::fist;
use crate::sprites::sculpture::*;

pub fn held(frame: usize) -> Model {
    // Where the fist is, and how the haft leans forward and to the left.
    let (grip, forward, left) = [
        (v(15, -22, -64), 22.0, 16.0),
        (v(15.5, -13, -58), -6.0, -8.0),
        (v(7, -14, -58), 42.0, 30.0),
        (v(2, -18, -60), 35.0, 76.0),
    ][frame];
    let elbow = [v(0.45, -0.6, 0.7), v(0.15, -1, 0.35), v(0.2, -1, 0.45), v(-0.45, -0.9, 0.5)][frame];
    hammer().yawed(-32.0).and(fist(elbow)).pitched(-forward).rolled(left).at(grip)
}

fn hammer() -> Model {
    let wrapping = |at: Place| (at.y * 4.5 + at.x.atan2(at.z)).sin();
    let face = lathe(&[(2.6, 3.0), (2.7, 4.6), (4.0, 6.2), (4.0, 8.2), (3.3, 8.9)]);
    let end = Model::of(face, STEEL).with(ring(2.9, 0.5).at(UP * 4.2), GOLD).with(ring(3.9, 0.3).at(UP * 6.3), BRONZE);
    let badge = Model::of(gear(2.1, 0.4, 10), GOLD)
        .with(disc(2.8, 0.15), LAPIS.toned(0.7))
        .with(ball(ORIGIN, 0.95), COLD_LIGHT);
    let head = Model::of(block(ORIGIN, v(3.7, 3.7, 3.4), 0.6), BRONZE)
        .and(end.facing(RIGHT).paired())
        .and(badge.facing(FRONT).at(FRONT * 3.5))
        .and(Model::of(ball(v(2.8, 2.8, 3.3), 0.45), STEEL).with(ball(v(2.8, -2.8, 3.3), 0.45), STEEL).paired())
        .with(lathe(&[(2.0, 3.5), (1.8, 4.3), (0.1, 5.8)]), GOLD);
    Model::default()
        .painted(rod(UP * -6.0, 1.3, UP * 14.0, 1.3), |at| super::timber(v(at.x, at.z, at.y)))
        .with(rod(UP * -6.0, 1.5, UP * 6.0, 1.5).embossed(0.13, wrapping), RED_CLOTH.toned(0.7))
        .with(lathe(&[(1.7, 7.5), (1.5, 8.5), (1.6, 10.0), (2.4, 11.5)]), BRONZE)
        .with(ring(1.6, 0.4).at(UP * 7.4), GOLD)
        .with(ball(UP * -7.0, 2.0), GOLD)
        .and(head.at(UP * 15.0))
}
