//! How an enemy dies: it bursts, sheds gears and falls into a heap.

use super::{Action, Enemy};
use crate::sprites::fire::{blaze, smoke, sparks, star};
use crate::sprites::sculpture::*;

/// At each stage, how far the pieces have flown apart, and how far they have fallen.
const PROGRESS: [(f32, f32); 5] = [(0.06, 0.0), (0.42, 0.08), (0.72, 0.45), (0.92, 0.86), (1.0, 1.0)];

pub fn model(enemy: &Enemy, stage: usize) -> Model {
    let (heart, size, (apart, fallen)) = (enemy.heart, enemy.size, PROGRESS[stage]);
    let pieces = (enemy.model)(Action::Pain).pieces();
    let tumble = |number: usize| {
        let (piece, chance) = (pieces[number].clone(), scatter(number, 400));
        let start = middle(&piece);
        let piece = piece.at(start * -1.0);
        let (axis, angle) = flattest(&piece);
        let outwards = v(start.x / size + chance.x * 0.6, 0, start.z / size * 0.4 + chance.z * 0.7);
        let end = outwards * (size * 0.75 / outwards.length().max(1.0));
        let rest = size * (0.06 + 0.2 * (1.0 - end.length() / size / 0.75));
        let flung = start.towards(end, apart) + outwards * (size * apart * (1.0 - apart) * 1.2);
        piece.turned(axis, angle * apart).at(v(flung.x, start.y + (rest - start.y) * fallen, flung.z))
    };
    let shed = |number: usize| {
        let chance = scatter(number, 410);
        let out = v(0, 0, size * (0.95 + 0.2 * chance.x) * apart.sqrt()).yawed(number as f32 * 40.0 + 15.0);
        let height = (heart.y + size * (0.5 + chance.y) * apart * 1.6) * (1.0 - fallen) + 2.0;
        let axle = scatter(number + stage * 9, 411) * 0.7 + v(0, fallen, 0.8);
        let cog = gear(1.6 + size * (0.09 + 0.03 * chance.z), 0.5 + size * 0.015, 7).facing(axle);
        Model::of(cog.at(v(out.x, height, out.z * 0.6)), [GOLD, BRONZE, STEEL][number % 3])
    };
    let dead = |material: Material| if material.finish == Finish::Glowing { SOOT } else { material.toned(0.9) };
    let body = Model::all(pieces.len(), tumble);
    let mut body = if stage > 1 { body.reskinned(dead) } else { body }.and(Model::all(9, shed));
    if stage > 1 {
        for part in &mut body.parts {
            part.shape = part.shape.clone().beyond(ORIGIN, UP);
        }
    }
    let seat = v(0, heart.y * (1.0 - fallen) + size * 0.35 * fallen, size * 0.3);
    body.and(match stage {
        0 => star(size * 0.75, 10, FLAME, 1).at(seat + FRONT * (size * 0.8)).lit(seat + FRONT * size, size * 1.6),
        1 => blaze(seat, size * 0.85, 0.95, 420)
            .and(sparks(11, size * 1.2, 0.75, FLAME, 421).at(seat))
            .lit(seat + FRONT * size, size * 1.8),
        2 => blaze(seat + UP * (size * 0.3), size * 0.68, 0.62, 422).lit(seat, size * 1.3),
        3 => blaze(seat, size * 0.3, 0.7, 423).and(smoke(
            seat + UP * (size * 0.7),
            size * 0.33,
            size * 0.16,
            STONE.toned(0.55),
            424,
        )),
        _ => Model::of(
            egg(ORIGIN, v(0.7, 0.2, 0.5) * size).embossed(1.0, |at| at.bumps(2.0)).beyond(ORIGIN, UP),
            IRON.toned(0.7),
        ),
    })
}

fn middle(piece: &Model) -> Place {
    let weight = |shape: &Shape| shape.reach * shape.reach;
    let shapes = || piece.parts.iter().map(|part| &part.shape);
    shapes().fold(ORIGIN, |sum, shape| sum + shape.centre * weight(shape)) * (1.0 / shapes().map(weight).sum::<f32>())
}

/// The turn that lays a piece lowest, as an axis and an angle.
fn flattest(piece: &Model) -> (Place, f32) {
    let height = |&(axis, angle): &(Place, f32)| {
        // From far away, the distance to a shape tells how far it sticks out that way.
        let sticks_out = |side: f32| {
            let far = (UP * (side * 500.0)).turned(axis, -angle);
            500.0
                - piece
                    .parts
                    .iter()
                    .map(|part| {
                        part.shape.distance(far).max(500.0 - part.shape.centre.dot(far) / 500.0 - part.shape.reach)
                    })
                    .fold(f32::MAX, f32::min)
        };
        sticks_out(1.0) + sticks_out(-1.0)
    };
    let turns = (0..30).map(|number| (scatter(number, 430), 65.0 + 45.0 * scatter(number, 431).x));
    turns.min_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or((UP, 0.0))
}
