//! Answers behaviours' questions about the map: what a ray hits, and where a body has room.

use pilaster_api::abi::{self, GameHit, Vector};
use world::rules::{ActorFlags, Plane, ThingId};
use world::{Bounds, Point, SectorId};

use crate::actor::{ActorSlot, PLAYER};
use crate::actor_grid::{Layer, Search};
use crate::body::{BodyPosition, Headroom};
use crate::collision::{Collider, Walker};
use crate::trace::{RayHit, TraceRay};
use crate::{MAX_STEP_HEIGHT, Sim};

const MAX_WALK: f64 = 1024.0;
/// Rays are measured along the ground, so one that is straight up or down leans by this much for each unit.
const LEAST_LEAN: f64 = 1e-4;

pub fn point_under(position: Vector) -> Point {
    Point::from_units([position.x, position.y])
}

impl Sim {
    pub(super) fn sector_under(&self, position: Vector) -> Option<SectorId> {
        self.map.sector_at(&self.grid, point_under(position))
    }

    pub(super) fn on_floor(&self, at: Point) -> Vector {
        let [x, y] = at.units();
        Vector::new(x, y, self.map.sector_at(&self.grid, at).map_or(0.0, |sector| self.map[sector].floor))
    }

    pub(super) fn trace_ray(
        &mut self,
        from: Vector,
        direction: Vector,
        range: f64,
        shooter: Option<ActorSlot>,
    ) -> Option<GameHit> {
        let is_upright = direction.flat().length() < LEAST_LEAN;
        let level = if is_upright { Vector::new(LEAST_LEAN, 0.0, 0.0) } else { direction.flat() };
        let share = level.length();
        let ray = TraceRay {
            from: point_under(from),
            height: from.z,
            direction: [level.x / share, level.y / share],
            slope: direction.z / share,
            length: range * share,
        };
        let sector = self.sector_under(from)?;
        let (distance, hit) = match shooter {
            Some(shooter) => {
                // A trace begins in its source's sector, and the shooter may be elsewhere.
                let own_sector = std::mem::replace(&mut self.actors[shooter].sector, sector);
                let found = self.trace(shooter, ray, 0.0, None);
                self.actors[shooter].sector = own_sector;
                found
            }
            None => self.first_surface(sector, ray),
        };
        let mut found = GameHit { position: ray.position(distance).into(), normal: -direction, ..GameHit::default() };
        match hit {
            RayHit::Nothing => return None,
            RayHit::Sky => found.what = abi::PILASTER_HIT_SKY,
            RayHit::Actor(actor) => {
                found.what = abi::PILASTER_HIT_ACTOR;
                found.actor = self.id_of(actor);
            }
            RayHit::Plane(_, Plane::Floor) => {
                found.what = abi::PILASTER_HIT_FLOOR;
                found.normal = Vector::UP;
            }
            RayHit::Plane(_, Plane::Ceiling) => {
                found.what = abi::PILASTER_HIT_CEILING;
                found.normal = -Vector::UP;
            }
            RayHit::Wall(face) => {
                let edge = self.map.edge(face);
                let [start, end] = [edge.start.units(), edge.end.units()];
                let across = Vector::new(end[1] - start[1], start[0] - end[0], 0.0).with_length(1.0);
                found.what = abi::PILASTER_HIT_WALL;
                found.normal = if across.dot(direction) > 0.0 { -across } else { across };
            }
        }
        Some(found)
    }

    pub(super) fn has_room_for(&self, kind: ThingId, position: Vector) -> bool {
        let collider = self.collider_for_kind(kind);
        let at = point_under(position);
        let Some(sector) = self.sector_under(position) else { return false };
        let Some(feet) = self.footing(&collider, at, position.z.max(self.map[sector].floor)) else { return false };
        let body = BodyPosition { at, feet: feet.max(position.z) };
        let search = Search::new(Layer::ALL_BODIES, Bounds::around(at), collider.radius);
        !self.actors.any_near(search, |other| collider.overlaps(&self.actors[other], body))
    }

    pub(super) fn has_way_for(&self, kind: ThingId, from: Vector, to: Vector) -> bool {
        let collider = self.collider_for_kind(kind);
        let way = (to - from).flat();
        let Some(mut sector) = self.sector_under(from).filter(|_| way.length() <= MAX_WALK) else { return false };
        let own = Headroom::of(&self.map[sector]);
        let mut feet = collider.headroom(BodyPosition { at: point_under(from), feet: own.floor }, own).floor;
        // No step is longer than the radius, so none passes over a line without touching it.
        let steps = (way.length() / collider.radius).ceil().max(1.0);
        for step in 1..=steps as u32 {
            let position = from + way * (f64::from(step) / steps);
            let Some(next) = self.sector_under(position) else { return false };
            let is_ledge = self.map[sector].floor - self.map[next].floor > MAX_STEP_HEIGHT;
            if is_ledge && collider.walker == Walker::LandMonster {
                return false;
            }
            let at = point_under(position);
            if collider.walker == Walker::FlyingMonster {
                feet = collider.tightest_headroom(at, Headroom::of(&self.map[next])).floor;
            }
            let Some(floor) = self.footing(&collider, at, feet) else { return false };
            feet = floor;
            sector = next;
        }
        true
    }

    fn collider_for_kind(&self, kind: ThingId) -> Collider<'_> {
        let rule = &self.rules[kind];
        let walker = match kind {
            ThingId::PLAYER => Walker::Player,
            _ if rule.flags.has(ActorFlags::FLIES) => Walker::FlyingMonster,
            _ => Walker::LandMonster,
        };
        Collider { radius: rule.radius.max(1.0), height: rule.effective_height(), walker, ..self.collider(PLAYER) }
    }

    /// The floor on which a body would stand at a point, if no line or ceiling keeps it out.
    fn footing(&self, collider: &Collider<'_>, at: Point, feet: f64) -> Option<f64> {
        let mut headroom = Headroom::of(&self.map[self.map.sector_at(&self.grid, at)?]);
        for line in collider.lines_near(at).filter(|line| collider.touches(at, line.edge)) {
            headroom = headroom.within(collider.opening(line, feet)?);
        }
        collider.fits(headroom, feet).then_some(headroom.floor)
    }
}
