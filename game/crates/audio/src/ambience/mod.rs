//! Ambient sounds: one loop for each rule, which is heard from the nearest of that rule's sources.
//!
//! The sources are looked up ten times a second. Each frame then moves the volumes and the directions a little towards
//! what was found, so nothing jumps when another source becomes the nearest.

mod segment_tree;
mod surfaces;

use std::sync::Arc;
use std::time::Duration;

use pilaster_api::World;
use surfaces::{SourcePoint, Surfaces};
use world::SoundSamples;
use world::rules::AmbienceRule;

use crate::{PlayOptions, SoundLoop};

const SEARCH_INTERVAL: Duration = Duration::from_millis(100);
/// The time in which a volume or a direction makes about two thirds of a change.
const SMOOTHING_SECONDS: f64 = 0.25;
/// The share of a sound's volume that is left when a wall or a shut door is in the way.
const BEHIND_WALL_VOLUME: f64 = 0.3;
/// A source nearer than this, in map units, is spread towards both ears.
const SPREAD_DISTANCE: f64 = 128.0;
/// A ray that is stopped this near its source, in map units, has reached it.
const REACHED_DISTANCE: f64 = 16.0;
/// A loop that is quieter than this is not mixed.
const SILENT_VOLUME: f64 = 0.0005;

/// How a loop reaches the listener.
#[derive(Clone, Copy, Default)]
struct Arrival {
    volume: f64,
    /// East and north, with a length of up to 1. A shorter direction is panned less.
    direction: [f64; 2],
}

struct AmbientLoop {
    /// `None` if the sound is missing, or if nothing in the map can make it.
    sound: Option<Arc<SoundSamples>>,
    nearest: Option<SourcePoint>,
    target: Arrival,
    current: Arrival,
}

/// The ambient sounds of one map.
pub struct Ambience {
    rules: Vec<AmbienceRule>,
    surfaces: Surfaces,
    /// One for each rule.
    loops: Vec<AmbientLoop>,
    until_search: Duration,
}

impl Ambience {
    /// Finds the map's sources. `load` is asked only for the sounds that the map may need.
    pub fn new(
        rules: &[AmbienceRule],
        world: World<'_>,
        mut load: impl FnMut(&str) -> Option<Arc<SoundSamples>>,
    ) -> Self {
        // With no rules, the map need not be read.
        let surfaces = Surfaces::new(rules, if rules.is_empty() { World::empty() } else { world });
        let mut loops = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let is_needed = rule.sky || !rule.things.is_empty() || surfaces.has_texture_for(index);
            let sound = if is_needed { load(&rule.sound) } else { None };
            loops.push(AmbientLoop { sound, nearest: None, target: Arrival::default(), current: Arrival::default() });
        }
        Self { rules: rules.to_vec(), surfaces, loops, until_search: Duration::ZERO }
    }

    /// Follows the camera through one frame.
    pub fn update(&mut self, world: World<'_>, elapsed: Duration) {
        if self.rules.is_empty() {
            return;
        }
        self.until_search = self.until_search.saturating_sub(elapsed);
        if self.until_search.is_zero() {
            self.until_search = SEARCH_INTERVAL;
            self.search(world);
        }
        let share = 1.0 - (-elapsed.as_secs_f64() / SMOOTHING_SECONDS).exp();
        let towards = |from: f64, to: f64| from + (to - from) * share;
        for AmbientLoop { current, target, .. } in &mut self.loops {
            current.volume = towards(current.volume, target.volume);
            current.direction = [0, 1].map(|axis| towards(current.direction[axis], target.direction[axis]));
        }
    }

    /// Stops every loop at once. They fade in again with the next updates.
    pub fn silence(&mut self) {
        for ambient in &mut self.loops {
            ambient.current.volume = 0.0;
        }
    }

    /// The loops that can be heard, for [`Mixer::set_loops`](crate::Mixer::set_loops).
    pub fn loops(&self, ears: [f64; 3]) -> impl Iterator<Item = SoundLoop<'_>> {
        let heard = (0..).zip(&self.loops).filter(|(_, ambient)| ambient.current.volume > SILENT_VOLUME);
        heard.filter_map(move |(key, AmbientLoop { sound, current, .. })| {
            let options = PlayOptions::from_direction(ears, current.direction, current.volume as f32);
            Some(SoundLoop { sound: sound.as_ref()?, key, options })
        })
    }

    fn search(&mut self, world: World<'_>) {
        if self.surfaces.has_changed(world) {
            self.surfaces = Surfaces::new(&self.rules, world);
        }
        let ears = world.camera().position;
        let own_sector = world.sector_at([ears[0], ears[1]]);
        for (index, (rule, ambient)) in self.rules.iter().zip(&mut self.loops).enumerate() {
            ambient.nearest = None;
            for point in self.surfaces.near_points(world, index, rule.range, ears, own_sector) {
                ambient.keep_if_nearer(point, ears);
            }
        }
        self.search_things(world, ears);
        for (rule, ambient) in self.rules.iter().zip(&mut self.loops) {
            ambient.target = match ambient.nearest {
                Some(source) => arrival(world, rule, source, ears),
                None => Arrival { volume: 0.0, ..ambient.target },
            };
        }
    }

    fn search_things(&mut self, world: World<'_>, ears: [f64; 3]) {
        let ranges = self.rules.iter().filter(|rule| !rule.things.is_empty()).map(|rule| rule.range);
        let Some(longest_range) = ranges.reduce(f64::max) else { return };
        for actor in world.actors() {
            let is_dead = actor.full_health > 0 && actor.health <= 0;
            if is_dead || distance(actor.position, ears) > longest_range + actor.height {
                continue;
            }
            let [x, y, feet] = actor.position;
            let point =
                SourcePoint { position: [x, y, ears[2].max(feet).min(feet + actor.height)], sector: actor.sector };
            for (rule, ambient) in self.rules.iter().zip(&mut self.loops) {
                if rule.things.iter().any(|kind| kind == actor.kind) {
                    ambient.keep_if_nearer(point, ears);
                }
            }
        }
    }
}

impl AmbientLoop {
    fn keep_if_nearer(&mut self, point: SourcePoint, ears: [f64; 3]) {
        if self.nearest.is_none_or(|nearest| distance(point.position, ears) < distance(nearest.position, ears)) {
            self.nearest = Some(point);
        }
    }
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

fn arrival(world: World<'_>, rule: &AmbienceRule, source: SourcePoint, ears: [f64; 3]) -> Arrival {
    let distance = distance(source.position, ears);
    let nearness = (rule.range - distance) / (rule.range - AmbienceRule::FULL_VOLUME_DISTANCE);
    let mut volume = f64::from(rule.volume) * nearness.clamp(0.0, 1.0).powi(2);
    if volume > 0.0 && is_behind_wall(world, source, ears) {
        volume *= BEHIND_WALL_VOLUME;
    }
    let direction = [0, 1].map(|axis| (source.position[axis] - ears[axis]) / distance.max(SPREAD_DISTANCE));
    Arrival { volume, direction }
}

fn is_behind_wall(world: World<'_>, source: SourcePoint, ears: [f64; 3]) -> bool {
    let Some(sector) = world.sector(source.sector) else { return false };
    // Aim at the air over the source, as near to level as can be, so that the bank of a pool does not hide its water.
    let height = ears[2].max(sector.floor + REACHED_DISTANCE).min(sector.ceiling - 1.0);
    let goal = [source.position[0], source.position[1], height];
    world.trace(ears, goal).is_some_and(|hit| distance(hit.position, goal) > REACHED_DISTANCE)
}
