//! Traces rays through the map, to find what a shot hits and whether one place is visible from another.

use std::cmp::Ordering;

use world::rules::{Physics, Plane};
use world::{Edge, FaceId, Point, SectorId, Surface, dot};

use crate::Sim;
use crate::actor::ActorSlot;
use crate::actor_grid::Search;
use crate::body::Headroom;
use crate::collision::enters;
use crate::event::WorldPosition;
use crate::square::ray_through_square;

/// The search for actors goes along a ray in segments of this length, so that a near hit ends the search early.
const SEARCH_SEGMENT_LENGTH: f64 = 128.0;

#[derive(Clone, Copy)]
pub struct TraceRay {
    pub from: Point,
    pub height: f64,
    /// A horizontal unit vector. Distances along a ray are measured horizontally.
    pub direction: [f64; 2],
    pub slope: f64,
    pub length: f64,
}

impl TraceRay {
    pub fn position(&self, distance: f64) -> WorldPosition {
        let [x, y] = self.from.moved(self.direction, distance).units();
        [x, y, self.height + self.slope * distance]
    }

    fn path(&self) -> Edge {
        Edge { start: self.from, end: self.from.moved(self.direction, self.length) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum RayHit {
    Nothing,
    Sky,
    Plane(SectorId, Plane),
    Wall(FaceId),
    Actor(ActorSlot),
}

/// A face that a path crosses.
#[derive(Clone, Copy)]
pub struct FaceCrossing {
    /// The distance from the start of the path.
    pub distance: f64,
    pub face: FaceId,
}

impl FaceCrossing {
    /// Whether the path comes to `wall` before it comes to this face.
    pub fn is_behind(&self, wall: Option<&Self>) -> bool {
        wall.is_some_and(|wall| self.nearest_first(wall).is_gt())
    }

    pub fn nearest_first(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then(self.face.cmp(&other.face))
    }
}

impl Sim {
    /// Fills `crossings` with the faces that a path crosses, nearest first.
    pub(crate) fn find_crossings(&mut self, path: Edge) {
        self.find_unsorted_crossings(path);
        self.crossings.sort_unstable_by(FaceCrossing::nearest_first);
        self.crossings.dedup_by_key(|crossing| crossing.face);
    }

    /// Fills `crossings` with the faces that a path crosses, in any order. A face may be listed more than once.
    pub(crate) fn find_unsorted_crossings(&mut self, path: Edge) {
        let length = path.length();
        self.crossings.clear();
        for row in self.grid.rows_along(path) {
            for line in row.iter().filter(|line| enters(path, line)) {
                let [from, to] = [path.start, path.end].map(|point| line.edge.side(point));
                let face = FaceId::new(line.line, from < 0);
                let distance = length * from as f64 / (from - to) as f64;
                self.crossings.push(FaceCrossing { distance, face });
            }
        }
    }

    /// The distance to the first thing that a ray from `source` hits, and what it hits. The ray passes through
    /// `ignored`.
    pub(crate) fn trace(
        &mut self,
        source: ActorSlot,
        ray: TraceRay,
        extra_radius: f64,
        ignored: Option<ActorSlot>,
    ) -> (f64, RayHit) {
        let (distance, surface) = self.first_surface(self.actors[source].sector, ray);
        let is_level = |distance: f64, [low, high]: [f64; 2]| {
            (low - extra_radius..=high + extra_radius).contains(&(ray.height + ray.slope * distance))
        };
        let found = self.first_actor(
            source,
            TraceRay { length: distance, ..ray },
            extra_radius,
            |actor, [near, far], heights| {
                // A steep ray may enter through the top and leave through the bottom, so the midpoint is tested too.
                let is_met = [near, (near + far) / 2.0, far].iter().any(|&distance| is_level(distance, heights));
                Some(actor) != ignored && is_met
            },
        );
        found.map_or((distance, surface), |(distance, actor)| (distance, RayHit::Actor(actor)))
    }

    pub(crate) fn first_surface(&mut self, mut sector: SectorId, ray: TraceRay) -> (f64, RayHit) {
        self.find_crossings(ray.path());
        let crossings = self.crossings.iter().map(|crossing| (crossing.distance, Some(crossing.face)));
        for (distance, face) in crossings.chain([(ray.length, None)]) {
            let near = &self.map[sector];
            let height = ray.height + ray.slope * distance;
            let plane_hit = if height < near.floor {
                Some((Plane::Floor, near.floor, near.floor_surface))
            } else if height > near.ceiling {
                Some((Plane::Ceiling, near.ceiling, near.ceiling_surface))
            } else {
                None
            };
            if let Some((plane, level, surface)) = plane_hit {
                let reached =
                    if ray.slope == 0.0 { 0.0 } else { ((level - ray.height) / ray.slope).clamp(0.0, distance) };
                return (reached, if surface == Surface::Sky { RayHit::Sky } else { RayHit::Plane(sector, plane) });
            }
            let Some(face) = face else { break };
            let behind = self.map.sides(face).and_then(|(_, behind)| behind).filter(|_| !self.map[face.line()].opaque);
            let Some(behind) = behind.map(|side| side.sector) else { return (distance, RayHit::Wall(face)) };
            let far = &self.map[behind];
            if height > far.ceiling && [near, far].iter().all(|sector| sector.ceiling_surface == Surface::Sky) {
                return (distance, RayHit::Sky);
            } else if !(far.floor..far.ceiling).contains(&height) {
                return (distance, RayHit::Wall(face));
            }
            sector = behind;
        }
        (ray.length, RayHit::Nothing)
    }

    /// The nearest living actor that is in line with a ray from `source`, at any height, and that `is_wanted` accepts.
    /// `is_wanted` gets the actor's slot, the distances at which the ray enters and leaves its body, and the heights of
    /// its bottom and top.
    pub(crate) fn first_actor(
        &self,
        source: ActorSlot,
        ray: TraceRay,
        extra_radius: f64,
        is_wanted: impl Fn(ActorSlot, [f64; 2], [f64; 2]) -> bool,
    ) -> Option<(f64, ActorSlot)> {
        let met = |actor: ActorSlot| {
            let data = &self.actors[actor];
            let origin = ray.from.units();
            let rule = &self.rules[data.kind];
            let centre = data.body.at.units();
            let offset = [centre[0] - origin[0], centre[1] - origin[1]];
            let ahead = dot(offset, ray.direction);
            let radius = rule.radius + extra_radius;
            if !data.is_shootable() || ahead <= 0.0 {
                return None;
            }
            let [near, far] = if self.rules.physics == Physics::Doom {
                ray_through_square(offset, ray.direction, radius).filter(|&[_, far]| far >= 0.0)?
            } else {
                let squared = radius * radius - (dot(offset, offset) - ahead * ahead);
                let half = (squared >= 0.0).then(|| squared.sqrt())?;
                [ahead - half, ahead + half]
            };
            let near = near.max(0.0);
            let heights = [data.body.feet, data.body.feet + rule.effective_height()];
            (near <= ray.length && is_wanted(actor, [near, far], heights)).then_some((near, actor))
        };
        let layers = self.layers_hit_by(source);
        (0..=(ray.length / SEARCH_SEGMENT_LENGTH) as u32).find_map(|piece| {
            let [start, end] =
                [piece, piece + 1].map(|pieces| (f64::from(pieces) * SEARCH_SEGMENT_LENGTH).min(ray.length));
            let stretch = Edge { start: ray.from.moved(ray.direction, start), end: ray.from.moved(ray.direction, end) };
            let search = Search::new(layers, stretch.bounds(), extra_radius).except(source);
            let mut nearest = None;
            self.actors.for_each_near(search, |actor| {
                if let Some(hit) = met(actor)
                    && hit.0 <= end
                    && nearest.is_none_or(|nearest| hit < nearest)
                {
                    nearest = Some(hit);
                }
            });
            nearest
        })
    }

    /// The lowest and highest slopes at which an eye sees a vertical span of heights. Returns `None` if the whole span
    /// is hidden.
    pub fn visible_slopes(&self, eye: Point, eye_height: f64, at: Point, heights: [f64; 2]) -> Option<[f64; 2]> {
        let path = Edge { start: eye, end: at };
        let length = path.length().max(1.0);
        let [mut low, mut high] = heights.map(|height| (height - eye_height) / length);
        for row in self.grid.rows_along(path) {
            for line in row.iter().filter(|line| enters(path, line)) {
                let gap = Headroom::clear_through(&self.map, line.line)?;
                let [from, to] = [eye, at].map(|point| line.edge.side(point));
                let distance = (length * from as f64 / (from - to) as f64).max(1.0);
                low = low.max((gap.floor - eye_height) / distance);
                high = high.min((gap.ceiling - eye_height) / distance);
                if low >= high {
                    return None;
                }
            }
        }
        Some([low, high])
    }
}
