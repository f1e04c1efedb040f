//! Smoke and embers over fires, sparks where shots land, and explosions. It shows how to put sprites
//! in the world, and how to use events and embedded pictures.
//!
//! Where a particle is follows from its source and its age, so only the bursts need remembering.

use std::f32::consts::TAU;

use pilaster_api::plugin::{Action, Event, EventKind, Picture, Plugin, Result, Scene, Setup, World};

const FIRES: [&str; 4] = ["brazier", "burning_barrel", "tall_red_torch", "short_red_torch"];
/// Fires farther than this, in map units, are left alone.
const SIGHT: f32 = 1200.0;
/// In seconds.
const BURST_LASTS: f32 = 1.6;
const FIREBALL_LASTS: f32 = 0.6;

struct Burst {
    at: [f32; 3],
    age: f32,
    is_explosion: bool,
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
            self.bursts.push(Burst { at: spot_ahead(world), age: 0.0, is_explosion: true });
        }
        self.bursts.iter_mut().for_each(|burst| burst.age += world.delta_seconds());
        self.bursts.retain(|burst| burst.age < BURST_LASTS);
        self.bursts.iter().for_each(|burst| self.add_burst(world, scene, burst));
        for fire in world.actors().filter(|actor| self.fires.iter().any(|kind| kind == actor.kind())) {
            let top = moved(fire.position, [0.0, 0.0, fire.height * 0.8], 1.0);
            if (1.0..SIGHT).contains(&depth(world, top)) {
                self.add_fire(world, scene, top, fire.id);
            }
        }
    }
}

impl Particles {
    fn add_fire(&self, world: &World<'_>, scene: &mut Scene<'_>, top: [f32; 3], id: u32) {
        // Each of `count` particles lives over and over, from age 0 to 1, with a new seed each time.
        let lives = |count: u32, seconds: f64| {
            (0..count).map(move |index| {
                let lived = world.seconds() / seconds + f64::from(index) / f64::from(count) + f64::from(random(id, 0));
                (lived.fract() as f32, id << 20 ^ index << 16 ^ lived as u32)
            })
        };
        for (age, seed) in lives(7, 2.6) {
            let at = moved(top, [14.0 * spread(seed, 1), 14.0 * spread(seed, 2), 52.0], age);
            self.add_smoke(world, scene, at, (9.0 + 20.0 * age, 0.5 * (3.0 * age).min(1.0 - age), 208));
        }
        for (age, seed) in lives(10, 1.3) {
            let at = moved(top, [18.0 * spread(seed, 3), 18.0 * spread(seed, 4), 30.0 + 30.0 * random(seed, 5)], age);
            self.add_spark(world, scene, at, 2.0 - 1.4 * age);
        }
    }

    fn add_burst(&self, world: &World<'_>, scene: &mut Scene<'_>, &Burst { at, age, is_explosion }: &Burst) {
        let (size, seed) =
            (if is_explosion { 1.0_f32 } else { 0.25 }, at[0].to_bits() ^ at[1].to_bits().rotate_left(16));
        if is_explosion && age < FIREBALL_LASTS {
            let frame = (age / FIREBALL_LASTS * self.fireball.frames as f32) as u32;
            scene.add_sprite(
                self.fireball.sprite().frame(frame).centred().light(255).scale(depth(world, at).min(130.0) / 100.0),
                at,
            );
        }
        let left = 1.0 - age / BURST_LASTS;
        for index in 0..(60.0 * size) as u32 {
            let (heading, speed) = (TAU * random(seed, 3 * index), 220.0 * size.sqrt() * random(seed, 3 * index + 1));
            let velocity = [
                speed * heading.cos(),
                speed * heading.sin(),
                240.0 * size.sqrt() * random(seed, 3 * index + 2) - 200.0 * age,
            ];
            self.add_spark(world, scene, moved(at, velocity, age), 1.8 * left);
        }
        for index in 0..(4.0 * size) as u32 {
            let drift = [26.0 * spread(seed, 200 + index), 26.0 * spread(seed, 300 + index), 24.0 + 6.0 * index as f32];
            let look = ((30.0 + 12.0 * age) * size, 0.7 * left.min(3.0 * (age - 0.2)), 128);
            self.add_smoke(world, scene, moved(at, drift, age), look);
        }
    }

    /// Close up, a spark would be a plain square.
    fn add_spark(&self, world: &World<'_>, scene: &mut Scene<'_>, at: [f32; 3], width: f32) {
        scene.add_sprite(self.spark.sprite().light(255).scale(width.min(depth(world, at) / 100.0)), at);
    }

    /// Smoke thins as it nears the eye, where it would hide everything and cost the most.
    fn add_smoke(
        &self,
        world: &World<'_>,
        scene: &mut Scene<'_>,
        at: [f32; 3],
        (width, opacity, light): (f32, f32, u8),
    ) {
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

/// Where the player looks, short of any wall.
fn spot_ahead(world: &World<'_>) -> [f32; 3] {
    let camera = world.camera();
    let spots = (1..=32)
        .map(|step| moved(camera.position, [camera.angle.cos(), camera.angle.sin(), camera.pitch], 8.0 * step as f32));
    let is_open = |&[x, y, z]: &[f32; 3]| {
        world.sector_at([x, y]).is_some_and(|sector| z > sector.floor && (sector.sky || z < sector.ceiling))
    };
    spots.take_while(is_open).last().unwrap_or(camera.position)
}

/// Zero behind the eye.
fn depth(world: &World<'_>, at: [f32; 3]) -> f32 {
    world.project(at).map_or(0.0, |seen| seen.depth)
}

fn moved(from: [f32; 3], velocity: [f32; 3], time: f32) -> [f32; 3] {
    [0, 1, 2].map(|axis| from[axis] + velocity[axis] * time)
}

/// From 0 to 1, and always the same for one seed and salt.
fn random(seed: u32, salt: u32) -> f32 {
    let stir = |bits: u32| (bits ^ bits >> 16).wrapping_mul(0x45d9_f3b5);
    (stir(stir(seed).wrapping_add(stir(salt + 1))) >> 8) as f32 / (1 << 24) as f32
}

/// From -1 to 1.
fn spread(seed: u32, salt: u32) -> f32 {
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
