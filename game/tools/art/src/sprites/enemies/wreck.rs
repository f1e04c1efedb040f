//! An enemy's death frames: it explodes, loses gears and falls into a heap.

use super::{EnemyDesign, EnemyPose};
use crate::sprites::fire::{fireball, smoke, sparks, star};
use crate::sprites::sculpture::*;

/// One of the death frames.
#[derive(Clone, Copy)]
struct WreckStage {
    /// How far the pieces have flown apart, from 0 to 1.
    apart: f32,
    /// How far the pieces have fallen, from 0 to 1.
    fallen: f32,
}

const STAGES: [WreckStage; 5] = [
    WreckStage { apart: 0.06, fallen: 0.0 },
    WreckStage { apart: 0.42, fallen: 0.08 },
    WreckStage { apart: 0.72, fallen: 0.45 },
    WreckStage { apart: 0.92, fallen: 0.86 },
    WreckStage { apart: 1.0, fallen: 1.0 },
];

struct Rotation {
    axis: Vec3,
    angle: f32,
}

pub fn model(enemy: &EnemyDesign, stage: usize) -> Model {
    let blast_centre = enemy.blast_centre;
    let size = enemy.wreck_radius;
    let WreckStage { apart, fallen } = STAGES[stage];
    let pieces = (enemy.model)(EnemyPose::Pain).pieces();
    let tumble = |index: usize| {
        let piece = pieces[index].clone();
        let random = random_point(index, 400);
        let start = centre_of_mass(&piece);
        let piece = piece.at(start * -1.0);
        let is_head = piece.parts[0].is_head;
        let Rotation { axis, angle } = if is_head {
            Rotation { axis: v(0.6, 0.3, -1), angle: 42.0 }
        } else {
            flattest_rotation(&piece, 430 + index as u32 * 2)
        };
        let outwards = v(start.x / size + random.x * 0.6, 0, start.z / size * 0.4 + random.z * 0.7);
        let end = outwards * (size * 0.75 / outwards.length().max(1.0));
        // Bulky pieces sink into the heap, so that the heap stays low.
        let bulk = extent(&piece, UP.rotated(axis, -angle));
        let rest_height = (size * (0.12 + 0.3 * (1.0 - end.length() / size / 0.75))).min(size * 0.52 - bulk);
        let (end, rest_height) = if is_head { (v(-0.2, 0, 1.05) * size, size * 0.3) } else { (end, rest_height) };
        let flung = start.lerp(end, apart) + outwards * (size * apart * (1.0 - apart) * 1.8);
        let height = start.y + (rest_height - start.y) * fallen;
        piece.rotated(axis, angle * (apart + fallen) / 2.0).at(v(flung.x, height, flung.z))
    };
    let loose_gear = |index: usize| {
        let random = random_point(index, 410);
        let across = (index as f32 / 4.0 - 1.0) * size * (1.0 + 0.9 * (1.0 - fallen)) * apart.sqrt();
        let radius = 1.5 + size * (0.1 + 0.04 * random.z);
        let height = (blast_centre.y + size * (0.6 + random.y) * apart * 1.5) * (1.0 - fallen) + radius * 0.7;
        let axle = random_point(index + stage * 9, 411) * 0.6 + v(0, fallen * 0.6, 0.8);
        let cog = gear(radius, 0.5 + size * 0.015, if radius > 5.0 { 10 } else { 6 }).facing(axle);
        let position = v(across, height, size * (0.7 + 0.15 * random.x) - across.abs() * 0.15);
        Model::of(cog.at(position), [GOLD, STEEL, GOLD, VERDIGRIS][index % 4])
    };
    let extinguished = |material: Material| if material.finish == Finish::Glowing { SOOT } else { material };
    let mut body = Model::from_fn(pieces.len(), tumble);
    if stage > 1 {
        body = body.map_materials(extinguished);
    }
    body = body.and(Model::from_fn(9, loose_gear));
    if stage > 2 {
        body = body.map_materials(Material::tarnished);
    }
    if stage > 1 {
        for part in &mut body.parts {
            part.shape = part.shape.clone().clipped(ORIGIN, UP);
        }
    }
    let fire_centre = v(0, blast_centre.y * (1.0 - fallen) + size * 0.35 * fallen, size * 0.55);
    let effect = match stage {
        0 => star(size * 0.75, 10, FLAME, 1)
            .at(fire_centre + FRONT * (size * 0.8))
            .with_light(fire_centre + FRONT * size, size * 1.6),
        1 => fireball(fire_centre, size * 0.85, 0.95, 420)
            .and(sparks(11, size * 1.2, 0.75, FLAME, 421).at(fire_centre))
            .with_light(fire_centre + FRONT * size, size * 1.8),
        2 => fireball(fire_centre + UP * (size * 0.2), size * 0.62, 0.72, 422)
            .and(smoke(fire_centre + v(0, 0.7, -0.4) * size, size * 0.45, size * 0.24, SMOKE.toned(0.62), 425))
            .with_light(fire_centre, size * 1.3),
        3 => fireball(fire_centre, size * 0.3, 0.7, 423).and(smoke(
            fire_centre + UP * (size * 0.7),
            size * 0.33,
            size * 0.16,
            SMOKE.toned(0.72),
            424,
        )),
        _ => Model::of(
            ellipsoid(ORIGIN, v(0.7, 0.2, 0.5) * size).displaced(1.0, |at| at.noise(2.0)).clipped(ORIGIN, UP),
            IRON.toned(0.7),
        ),
    };
    body.and(effect)
}

fn centre_of_mass(piece: &Model) -> Vec3 {
    let mut weighted_sum = ORIGIN;
    let mut total_weight = 0.0;
    for part in &piece.parts {
        let weight = part.shape.bounding_radius * part.shape.bounding_radius;
        weighted_sum = weighted_sum + part.shape.centre * weight;
        total_weight += weight;
    }
    weighted_sum * (1.0 / total_weight)
}

/// Estimates how far a piece extends along `direction`, from its distance to a far point in that direction.
fn extent(piece: &Model, direction: Vec3) -> f32 {
    const FAR: f32 = 500.0;
    let shape_extent = |shape: &Shape| {
        (FAR - shape.distance(direction * FAR)).min(shape.centre.dot(direction) + shape.bounding_radius)
    };
    piece.parts.iter().map(|part| shape_extent(&part.shape)).fold(0.0, f32::max)
}

/// Returns the rotation that makes a piece lie flattest.
fn flattest_rotation(piece: &Model, seed: u32) -> Rotation {
    let height = |&Rotation { axis, angle }: &Rotation| {
        let direction = UP.rotated(axis, -angle);
        extent(piece, direction) + extent(piece, direction * -1.0)
    };
    let candidates = (0..16).map(|index| Rotation {
        axis: random_point(index, seed),
        angle: 65.0 + 45.0 * random_point(index, seed + 1).x,
    });
    candidates.min_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(Rotation { axis: UP, angle: 0.0 })
}
