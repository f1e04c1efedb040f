//! Smoke and embers over fires, sparks where shots hit, and explosions. This plugin shows how to add sprites to the
//! world, and how to use events and embedded pictures.
//!
//! A particle's position is computed from its source and its age, so the plugin stores only the bursts.

use std::f32::consts::TAU;

use pilaster_api::plugin::{Action, Event, EventKind, Picture, Plugin, Result, Scene, Setup, World};

const FIRES: [&str; 4] = ["brazier", "burning_barrel", "tall_red_torch", "short_red_torch"];
/// Fires farther away than this distance, in map units, have no particles.
const MAX_FIRE_DISTANCE: f32 = 1200.0;
/// The lifetime of the sparks and smoke from a hit or an explosion.
const BURST_SECONDS: f32 = 1.6;
const FIREBALL_SECONDS: f32 = 0.6;

struct Burst {
    at: [f32; 3],
    age: f32,
    is_explosion: bool,
}

struct SmokePuff {
    width: f32,
    opacity: f32,
    light: u8,
}

struct Particles {
    smoke: Picture,
    fireball: Picture,
    spark: Picture,
    fires: Vec<String>,
    explode: Action,
    bursts: Vec<Burst>,
}

impl Plugin for Particles {
    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        Ok(Self {
            smoke: setup.decode_picture("smoke.png", include_bytes!("../smoke.png"))?,
            fireball: setup.decode_picture("fireball.gif", include_bytes!("../fireball.gif"))?,
            spark: setup.make_picture(1, 1, |_, _| Some([255, 200, 70]))?,
            fires: setup.list("fires", &FIRES).iter().map(|kind| kind.to_lowercase()).collect(),
            explode: setup.action("explode", &[]),
            bursts: Vec::new(),
        })
    }

    fn event(&mut self, _world: &World<'_>, event: &Event<'_>) {
        let burst = |is_explosion: bool| Burst { at: event.position, age: 0.0, is_explosion };
        match event.kind() {
            EventKind::MapStart => self.bursts.clear(),
            EventKind::Hit => self.bursts.push(burst(false)),
            EventKind::Explosion => self.bursts.push(burst(true)),
            _ => {}
        }
    }

    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        if world.was_pressed(self.explode) {
            self.bursts.push(Burst { at: point_ahead(world), age: 0.0, is_explosion: true });
        }
        for burst in &mut self.bursts {
            burst.age += world.delta_seconds();
        }
        self.bursts.retain(|burst| burst.age < BURST_SECONDS);
        for burst in &self.bursts {
            self.add_burst(world, scene, burst);
        }
        for fire in world.actors().filter(|actor| self.fires.iter().any(|kind| kind == actor.kind())) {
            let top = moved(fire.position, [0.0, 0.0, fire.height * 0.8], 1.0);
            if (1.0..MAX_FIRE_DISTANCE).contains(&depth(world, top)) {
                self.add_fire(world, scene, top, fire.id);
            }
        }
    }
}

impl Particles {
    fn add_fire(&self, world: &World<'_>, scene: &mut Scene<'_>, top: [f32; 3], id: u32) {
        // Gives the age and seed of `count` particles. Each age runs from 0 to 1 and repeats, with a new seed each
        // time.
        let lives = |count: u32, seconds: f64| {
            (0..count).map(move |index| {
                let lived = world.seconds() / seconds + f64::from(index) / f64::from(count) + f64::from(random(id, 0));
                (lived.fract() as f32, id << 20 ^ index << 16 ^ lived as u32)
            })
        };
        for (age, seed) in lives(7, 2.6) {
            let at = moved(top, [14.0 * random_signed(seed, 1), 14.0 * random_signed(seed, 2), 52.0], age);
            let puff = SmokePuff { width: 9.0 + 20.0 * age, opacity: 0.5 * (3.0 * age).min(1.0 - age), light: 208 };
            self.add_smoke(world, scene, at, puff);
        }
        for (age, seed) in lives(10, 1.3) {
            let at = moved(
                top,
                [18.0 * random_signed(seed, 3), 18.0 * random_signed(seed, 4), 30.0 + 30.0 * random(seed, 5)],
                age,
            );
            self.add_spark(world, scene, at, 2.0 - 1.4 * age);
        }
    }

    fn add_burst(&self, world: &World<'_>, scene: &mut Scene<'_>, &Burst { at, age, is_explosion }: &Burst) {
        let size = if is_explosion { 1.0_f32 } else { 0.25 };
        let seed = at[0].to_bits() ^ at[1].to_bits().rotate_left(16);
        if is_explosion && age < FIREBALL_SECONDS {
            let frame = (age / FIREBALL_SECONDS * self.fireball.frames as f32) as u32;
            scene.add_sprite(
                self.fireball.sprite().frame(frame).centred().light(255).scale(depth(world, at).min(130.0) / 100.0),
                at,
            );
        }
        let life_left = 1.0 - age / BURST_SECONDS;
        for index in 0..(60.0 * size) as u32 {
            let heading = TAU * random(seed, 3 * index);
            let speed = 220.0 * size.sqrt() * random(seed, 3 * index + 1);
            let velocity = [
                speed * heading.cos(),
                speed * heading.sin(),
                240.0 * size.sqrt() * random(seed, 3 * index + 2) - 200.0 * age,
            ];
            self.add_spark(world, scene, moved(at, velocity, age), 1.8 * life_left);
        }
        for index in 0..(4.0 * size) as u32 {
            let drift = [
                26.0 * random_signed(seed, 200 + index),
                26.0 * random_signed(seed, 300 + index),
                24.0 + 6.0 * index as f32,
            ];
            let puff = SmokePuff {
                width: (30.0 + 12.0 * age) * size,
                opacity: 0.7 * life_left.min(3.0 * (age - 0.2)),
                light: 128,
            };
            self.add_smoke(world, scene, moved(at, drift, age), puff);
        }
    }

    /// Adds a spark. The width shrinks near the camera, where a spark would look like a plain square.
    fn add_spark(&self, world: &World<'_>, scene: &mut Scene<'_>, at: [f32; 3], width: f32) {
        scene.add_sprite(self.spark.sprite().light(255).scale(width.min(depth(world, at) / 100.0)), at);
    }

    /// Adds a puff of smoke. Smoke fades near the camera, where it would hide everything and be slowest to draw.
    fn add_smoke(&self, world: &World<'_>, scene: &mut Scene<'_>, at: [f32; 3], puff: SmokePuff) {
        let SmokePuff { width, opacity, light } = puff;
        let thinning = (depth(world, at) / width - 3.5).min(1.0);
        scene.add_sprite(
            self.smoke
                .sprite()
                .centred()
                .light(light)
                .scale(width / self.smoke.width as f32)
                .opacity(opacity * thinning),
            at,
        );
    }
}

/// A point along the player's line of sight, in front of any wall.
fn point_ahead(world: &World<'_>) -> [f32; 3] {
    let camera = world.camera();
    let spots = (1..=32)
        .map(|step| moved(camera.position, [camera.angle.cos(), camera.angle.sin(), camera.pitch], 8.0 * step as f32));
    let is_open = |&[x, y, z]: &[f32; 3]| {
        world.sector_at([x, y]).is_some_and(|sector| z > sector.floor && (sector.sky || z < sector.ceiling))
    };
    spots.take_while(is_open).last().unwrap_or(camera.position)
}

/// A point's distance in front of the camera, or zero if the point is behind the camera.
fn depth(world: &World<'_>, at: [f32; 3]) -> f32 {
    world.project(at).map_or(0.0, |seen| seen.depth)
}

fn moved(from: [f32; 3], velocity: [f32; 3], time: f32) -> [f32; 3] {
    [0, 1, 2].map(|axis| from[axis] + velocity[axis] * time)
}

/// A pseudo-random number from 0 to 1. The same seed and salt always give the same number.
fn random(seed: u32, salt: u32) -> f32 {
    let hash = |bits: u32| (bits ^ bits >> 16).wrapping_mul(0x45d9_f3b5);
    (hash(hash(seed).wrapping_add(hash(salt + 1))) >> 8) as f32 / (1 << 24) as f32
}

/// Like `random`, but from -1 to 1.
fn random_signed(seed: u32, salt: u32) -> f32 {
    2.0 * random(seed, salt) - 1.0
}

pilaster_api::export_plugin!(Particles);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::Harness;

    use super::*;

    fn covered(harness: &mut Harness<Particles>, seconds: f32) -> usize {
        harness.frame(640, 480, seconds);
        harness.changed_pixels()
    }

    #[test]
    fn only_fires_smoke() {
        let mut harness = Harness::<Particles>::new(&[("fires", "Urn".into())]).unwrap();
        harness.add_actor("brazier", [200.0, 0.0, 0.0]);
        assert_eq!(covered(&mut harness, 0.0), 0);
        harness.add_actor("urn", [200.0, 0.0, 0.0]);
        assert!(covered(&mut harness, 0.0) > 500);
    }

    #[test]
    fn an_explosion_outdoes_a_hit_and_both_pass() {
        let mut harness = Harness::<Particles>::new(&[]).unwrap();
        let [hit, explosion] = [EventKind::Hit, EventKind::Explosion].map(|kind| {
            harness.send(Event::new(kind, "", [250.0, 0.0, 40.0]));
            let early = covered(&mut harness, 0.2);
            assert_eq!(covered(&mut harness, 2.0), 0);
            early
        });
        assert!(hit > 0 && explosion > 4 * hit);
    }
}
