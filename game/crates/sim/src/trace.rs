//! Rays through the map: what a shot meets, and whether one place can be seen from another.

use world::{Edge, FaceId, Point, Surface};

use crate::Sim;
use crate::collision::{Headroom, dot, enters};
use crate::event::Place;

/// Actors are looked for along a ray in pieces this long, so that a near one ends the search.
const PIECE: f64 = 128.0;

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Point,
    pub height: f64,
    /// Of length one. Distances along a ray are measured on the level.
    pub direction: [f64; 2],
    pub slope: f64,
    pub length: f64,
}

impl Ray {
    pub fn place(&self, distance: f64) -> Place {
        let [x, y] = self.from.moved(self.direction, distance).units();
        [x, y, self.height + self.slope * distance]
    }

    fn path(&self) -> Edge {
        Edge { start: self.from, end: self.from.moved(self.direction, self.length) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Struck {
    Nothing,
    Sky,
    /// A floor or a ceiling.
    Plane,
    Wall(FaceId),
    Actor(usize),
}

impl Sim {
    /// Puts into `crossings` the faces that a path meets, nearest first, each with its distance.
    pub(crate) fn find_crossings(&mut self, path: Edge) {
        let length = path.length();
        self.crossings.clear();
        for line in self.grid.lines_along(path).filter(|line| enters(path, line)) {
            let [from, to] = [path.start, path.end].map(|point| line.edge.side(point));
            let face = FaceId::new(line.line, from < 0);
            self.crossings.push((length * from as f64 / (from - to) as f64, face));
        }
        self.crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.crossings.dedup_by_key(|(_, face)| *face);
    }

    /// The first thing that a ray from an actor meets, and how far on. It passes through `ignored`.
    pub(crate) fn trace(&mut self, source: usize, ray: Ray, girth: f64, ignored: Option<usize>) -> (f64, Struck) {
        let (distance, surface) = self.first_surface(self.actors[source].sector, ray);
        let is_level = |distance: f64, [low, high]: [f64; 2]| {
            (low - girth..=high + girth).contains(&(ray.height + ray.slope * distance))
        };
        let found = self.first_actor(Ray { length: distance, ..ray }, girth, |index, [near, far], heights| {
            // A steep ray may come in through the top, and leave through the bottom.
            let is_met = [near, (near + far) / 2.0, far].iter().any(|&distance| is_level(distance, heights));
            index != source && Some(index) != ignored && is_met
        });
        found.map_or((distance, surface), |(distance, index)| (distance, Struck::Actor(index)))
    }

    fn first_surface(&mut self, mut sector: world::SectorId, ray: Ray) -> (f64, Struck) {
        self.find_crossings(ray.path());
        let crossings = self.crossings.iter().map(|&(distance, face)| (distance, Some(face)));
        for (distance, face) in crossings.chain([(ray.length, None)]) {
            let (near, height) = (&self.map[sector], ray.height + ray.slope * distance);
            let plane = [
                (height < near.floor, near.floor, near.floor_surface),
                (height > near.ceiling, near.ceiling, near.ceiling_surface),
            ];
            if let Some((_, level, surface)) = plane.into_iter().find(|(is_past, ..)| *is_past) {
                let reached =
                    if ray.slope == 0.0 { 0.0 } else { ((level - ray.height) / ray.slope).clamp(0.0, distance) };
                return (reached, if surface == Surface::Sky { Struck::Sky } else { Struck::Plane });
            }
            let Some(face) = face else { break };
            let behind = self.map.sides(face).and_then(|(_, behind)| behind).filter(|_| !self.map[face.line()].opaque);
            let Some(behind) = behind.map(|side| side.sector) else { return (distance, Struck::Wall(face)) };
            let far = &self.map[behind];
            if height > far.ceiling && [near, far].iter().all(|sector| sector.ceiling_surface == Surface::Sky) {
                return (distance, Struck::Sky);
            } else if !(far.floor..far.ceiling).contains(&height) {
                return (distance, Struck::Wall(face));
            }
            sector = behind;
        }
        (ray.length, Struck::Nothing)
    }

    /// The nearest living actor that a ray passes over or under, of those that are wanted. `is_wanted` is
    /// given where the ray enters and leaves its circle, and its bottom and top.
    pub(crate) fn first_actor(
        &self,
        ray: Ray,
        girth: f64,
        is_wanted: impl Fn(usize, [f64; 2], [f64; 2]) -> bool,
    ) -> Option<(f64, usize)> {
        let met = |index: usize| {
            let (actor, origin) = (&self.actors[index], ray.from.units());
            let (rule, centre) = (&self.rules[actor.kind], actor.body.at.units());
            let offset = [centre[0] - origin[0], centre[1] - origin[1]];
            let (ahead, radius) = (dot(offset, ray.direction), rule.radius + girth);
            let squared = radius * radius - (dot(offset, offset) - ahead * ahead);
            let half = (actor.is_alive() && ahead > 0.0 && squared >= 0.0).then(|| squared.sqrt())?;
            let (near, heights) = ((ahead - half).max(0.0), [actor.body.feet, actor.body.feet + rule.stature()]);
            (near <= ray.length && is_wanted(index, [near, ahead + half], heights)).then_some((near, index))
        };
        (0..=(ray.length / PIECE) as u32).find_map(|piece| {
            let [start, end] = [piece, piece + 1].map(|pieces| (f64::from(pieces) * PIECE).min(ray.length));
            let stretch = Edge { start: ray.from.moved(ray.direction, start), end: ray.from.moved(ray.direction, end) };
            let within = self.actors.near(stretch.bounds(), girth).filter_map(met).filter(|(near, _)| *near <= end);
            within.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        })
    }

    /// The slopes between which an eye sees an upright span of heights, if it sees any of it.
    pub fn sight(&self, eye: Point, eye_height: f64, at: Point, heights: [f64; 2]) -> Option<[f64; 2]> {
        let path = Edge { start: eye, end: at };
        let length = path.length().max(1.0);
        let [mut low, mut high] = heights.map(|height| (height - eye_height) / length);
        for line in self.grid.lines_along(path).filter(|line| enters(path, line)) {
            let gap = Headroom::clear_through(&self.map, line.line)?;
            let [from, to] = [eye, at].map(|point| line.edge.side(point));
            let distance = (length * from as f64 / (from - to) as f64).max(1.0);
            (low, high) =
                (low.max((gap.floor - eye_height) / distance), high.min((gap.ceiling - eye_height) / distance));
            if low >= high {
                return None;
            }
        }
        Some([low, high])
    }
}
