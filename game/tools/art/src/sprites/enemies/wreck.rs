//! An enemy's death frames: it explodes, loses gears and falls into a heap.

use super::{EnemyDesign, EnemyPose};
use crate::sprites::fire::{blaze, smoke, sparks, star};
use crate::sprites::sculpture::*;

/// For each stage, how far the pieces have flown apart and how far they have fallen.
const PROGRESS: [(f32, f32); 5] = [(0.06, 0.0), (0.42, 0.08), (0.72, 0.45), (0.92, 0.86), (1.0, 1.0)];

pub fn model(enemy: &EnemyDesign, stage: usize) -> Model {
    let (heart, size, (apart, fallen)) = (enemy.heart, enemy.size, PROGRESS[stage]);
    let pieces = (enemy.model)(EnemyPose::Pain).pieces();
    let tumble = |number: usize| {
        let (piece, chance) = (pieces[number].clone(), scatter(number, 400));
        let start = middle(&piece);
        let piece = piece.at(start * -1.0);
        let is_head = piece.parts[0].is_head;
        let (axis, angle) = if is_head { (v(0.6, 0.3, -1), 42.0) } else { flattest(&piece, 430 + number as u32 * 2) };
        let outwards = v(start.x / size + chance.x * 0.6, 0, start.z / size * 0.4 + chance.z * 0.7);
        let end = outwards * (size * 0.75 / outwards.length().max(1.0));
        // Bulky pieces sink into the heap, so that the heap stays low.
        let bulk = extent(&piece, UP.turned(axis, -angle));
        let rest = (size * (0.12 + 0.3 * (1.0 - end.length() / size / 0.75))).min(size * 0.52 - bulk);
        let (end, rest) = if is_head { (v(-0.2, 0, 1.05) * size, size * 0.3) } else { (end, rest) };
        let flung = start.lerp(end, apart) + outwards * (size * apart * (1.0 - apart) * 1.8);
        piece.turned(axis, angle * (apart + fallen) / 2.0).at(v(flung.x, start.y + (rest - start.y) * fallen, flung.z))
    };
    let shed = |number: usize| {
        let chance = scatter(number, 410);
        let across = (number as f32 / 4.0 - 1.0) * size * (1.0 + 0.9 * (1.0 - fallen)) * apart.sqrt();
        let radius = 1.5 + size * (0.1 + 0.04 * chance.z);
        let height = (heart.y + size * (0.6 + chance.y) * apart * 1.5) * (1.0 - fallen) + radius * 0.7;
        let axle = scatter(number + stage * 9, 411) * 0.6 + v(0, fallen * 0.6, 0.8);
        let cog = gear(radius, 0.5 + size * 0.015, if radius > 5.0 { 10 } else { 6 }).facing(axle);
        Model::of(
            cog.at(v(across, height, size * (0.7 + 0.15 * chance.x) - across.abs() * 0.15)),
            [GOLD, STEEL, GOLD, VERDIGRIS][number % 4],
        )
    };
    let dead = |material: Material| if material.finish == Finish::Glowing { SOOT } else { material };
    let body = Model::all(pieces.len(), tumble);
    let mut body = if stage > 1 { body.reskinned(dead) } else { body }.and(Model::all(9, shed));
    if stage > 1 {
        for part in &mut body.parts {
            part.shape = part.shape.clone().beyond(ORIGIN, UP);
        }
    }
    let seat = v(0, heart.y * (1.0 - fallen) + size * 0.35 * fallen, size * 0.55);
    body.and(match stage {
        0 => star(size * 0.75, 10, FLAME, 1).at(seat + FRONT * (size * 0.8)).lit(seat + FRONT * size, size * 1.6),
        1 => blaze(seat, size * 0.85, 0.95, 420)
            .and(sparks(11, size * 1.2, 0.75, FLAME, 421).at(seat))
            .lit(seat + FRONT * size, size * 1.8),
        2 => blaze(seat + UP * (size * 0.2), size * 0.62, 0.72, 422)
            .and(smoke(seat + v(0, 0.7, -0.4) * size, size * 0.45, size * 0.24, SMOKE.toned(0.62), 425))
            .lit(seat, size * 1.3),
        3 => blaze(seat, size * 0.3, 0.7, 423).and(smoke(
            seat + UP * (size * 0.7),
            size * 0.33,
            size * 0.16,
            SMOKE.toned(0.72),
            424,
        )),
        _ => Model::of(
            egg(ORIGIN, v(0.7, 0.2, 0.5) * size).embossed(1.0, |at| at.bumps(2.0)).beyond(ORIGIN, UP),
            IRON.toned(0.7),
        ),
    })
}

fn middle(piece: &Model) -> Vec3 {
    let weight = |shape: &Shape| shape.reach * shape.reach;
    let shapes = || piece.parts.iter().map(|part| &part.shape);
    shapes().fold(ORIGIN, |sum, shape| sum + shape.centre * weight(shape)) * (1.0 / shapes().map(weight).sum::<f32>())
}

/// Estimates how far a piece extends along `direction`, from its distance to a far point in that direction.
fn extent(piece: &Model, direction: Vec3) -> f32 {
    const FAR: f32 = 500.0;
    let of = |shape: &Shape| (FAR - shape.distance(direction * FAR)).min(shape.centre.dot(direction) + shape.reach);
    piece.parts.iter().map(|part| of(&part.shape)).fold(0.0, f32::max)
}

/// Returns the axis and angle of the rotation that makes a piece lie flattest.
fn flattest(piece: &Model, seed: u32) -> (Vec3, f32) {
    let height = |&(axis, angle): &(Vec3, f32)| {
        let direction = UP.turned(axis, -angle);
        extent(piece, direction) + extent(piece, direction * -1.0)
    };
    let turns = (0..16).map(|number| (scatter(number, seed), 65.0 + 45.0 * scatter(number, seed + 1).x));
    turns.min_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or((UP, 0.0))
}
