//! The clockwork enemies: the frames that every enemy has, and the parts that they share.

mod arbalest;
mod bull;
pub mod colossus;
mod owl;
mod scarab;
pub mod sentinel;
mod wreck;

use super::RenderQueue;
use super::fire::flare;
use super::sculpture::*;
use EnemyPose::*;
pub use sentinel::javelin;

/// Living enemies are this much brighter than scenery of the same materials.
const POLISH: f32 = 1.2;

#[derive(Clone, Copy, PartialEq)]
pub enum EnemyPose {
    Stand,
    /// A frame of the walk cycle. The number says which quarter of the cycle it shows.
    Walk(u8),
    /// The warning before the enemy's main attack.
    WindUp,
    Release,
    Pain,
    /// The warning before a blow, for an enemy whose main attack is from a distance.
    MeleeWindUp,
    MeleeStrike,
    /// The warning before the colossus throws its eggs.
    BroodWindUp,
}

impl EnemyPose {
    /// Returns how far a foot is moved forward and raised. `lag` is the fraction of the walk cycle that the leg is
    /// behind.
    fn step(self, lag: f32, stride: f32, lift: f32) -> Vec3 {
        let Walk(quarter) = self else { return ORIGIN };
        let (rising, forward) = ((f32::from(quarter) / 4.0 - lag + 0.06) * std::f32::consts::TAU).sin_cos();
        v(0, (-rising).max(0.0) * lift, forward * stride)
    }

    /// Returns how far the enemy's gears have turned.
    fn spin(self) -> f32 {
        if let Walk(quarter) = self { 22.5 * f32::from(quarter) } else { 10.0 }
    }

    /// Returns the value that belongs to this pose. `usual` is for standing and walking. All the wind-ups share
    /// one value, and so do the release and the strike.
    fn pick<T>(self, usual: T, wind_up: T, release: T, pain: T) -> T {
        match self {
            Stand | Walk(_) => usual,
            WindUp | MeleeWindUp | BroodWindUp => wind_up,
            Release | MeleeStrike => release,
            Pain => pain,
        }
    }
}

struct EnemyDesign {
    name: &'static str,
    model: fn(EnemyPose) -> Model,
    /// The poses that not every enemy has. Their letters start at `n`, after the death frames.
    extra_poses: &'static [EnemyPose],
    /// The camera's angle above the horizontal. Low enemies are seen from further above.
    tilt: f32,
    /// The point where the enemy explodes.
    blast_centre: Vec3,
    /// The radius of the enemy's wreck.
    wreck_radius: f32,
}

pub fn queue_sprites(queue: &mut RenderQueue) {
    let enemies = [
        EnemyDesign {
            name: "colossus",
            model: colossus::model,
            extra_poses: &[MeleeWindUp, MeleeStrike, BroodWindUp],
            tilt: 2.0,
            blast_centre: v(0, 112, 10),
            wreck_radius: 46.0,
        },
        EnemyDesign {
            name: "bull",
            model: bull::model,
            extra_poses: &[MeleeWindUp, MeleeStrike],
            tilt: 6.0,
            blast_centre: v(0, 38, 12),
            wreck_radius: 29.0,
        },
        EnemyDesign {
            name: "sentinel",
            model: sentinel::model,
            extra_poses: &[MeleeWindUp, MeleeStrike],
            tilt: 5.0,
            blast_centre: v(0, 52, 3),
            wreck_radius: 21.0,
        },
        EnemyDesign {
            name: "arbalest",
            model: arbalest::model,
            extra_poses: &[],
            tilt: 10.0,
            blast_centre: v(0, 52, 0),
            wreck_radius: 18.0,
        },
        EnemyDesign {
            name: "owl",
            model: owl::model,
            extra_poses: &[],
            tilt: 4.0,
            blast_centre: v(0, 19, 3),
            wreck_radius: 16.0,
        },
        scarab_design(),
    ];
    for enemy in &enemies {
        queue_frames(queue, enemy);
    }
}

/// Queues a jewel beetle under the names of the scarab's frames.
pub fn queue_jewel_beetle(queue: &mut RenderQueue) {
    queue_frames(queue, &EnemyDesign { model: scarab::jewel_beetle_model, ..scarab_design() });
}

fn scarab_design() -> EnemyDesign {
    EnemyDesign {
        name: "scarab",
        model: scarab::model,
        extra_poses: &[],
        tilt: 20.0,
        blast_centre: v(0, 18, 4),
        wreck_radius: 16.0,
    }
}

fn queue_frames(queue: &mut RenderQueue, enemy: &EnemyDesign) {
    let poses = [Stand, Walk(0), Walk(1), Walk(2), Walk(3), WindUp, Release, Pain];
    let extra_frames = enemy.extra_poses.iter().copied().zip('n'..);
    for (pose, letter) in poses.into_iter().zip('a'..).chain(extra_frames) {
        let model = (enemy.model)(pose).map_materials(polished);
        let model = if pose == Pain {
            model.with_light(enemy.blast_centre + FRONT * enemy.wreck_radius, enemy.wreck_radius * 1.3)
        } else {
            model
        };
        queue.add_rotations(&format!("{}-{letter}", enemy.name), &model, enemy.tilt, render_outlined_sprite);
    }
    for (stage, letter) in ('i'..='m').enumerate() {
        let model = wreck::model(enemy, stage);
        let tilt = enemy.tilt + (16.0 - enemy.tilt) * stage as f32 / 4.0;
        queue.add_still(&format!("{}-{letter}", enemy.name), move || render_sprite(model, tilt));
    }
}

fn polished(material: Material) -> Material {
    if material.is_solid() { material.toned(POLISH) } else { material }
}

/// The red and white flare that marks the weapon with which an enemy is about to attack.
fn warning_flare(radius: f32) -> Model {
    flare(radius, RED_LIGHT.toned(1.05))
}

/// An iron strut in a sleeve of armour that narrows towards `to`.
fn limb(from: Vec3, to: Vec3, radius: f32, armour: Material) -> Model {
    let direction = to - from;
    let length = (to - from).length();
    let profile = [(0.75, 0.12), (1.0, 0.24), (1.0, 0.42), (0.7, 0.8), (0.86, 0.84), (0.8, 0.92)];
    let sleeve = lathe(&profile.map(|(out, along)| (out * radius, along * length)));
    Model::of(capsule(from, radius * 0.55, to, radius * 0.5), IRON).with(sleeve.facing(direction).at(from), armour)
}

/// A gear on its hub. `axle` is the direction of the gear's axis.
fn wheel(centre: Vec3, axle: Vec3, radius: f32, spin: f32, material: Material) -> Model {
    let half = 0.6 + radius * 0.08;
    Model::of(gear(radius, half, if radius > 5.5 { 12 } else { 8 }), material)
        .with(sphere(ORIGIN, half + radius * 0.13), IRON)
        .yawed(spin)
        .facing(axle)
        .at(centre)
}
