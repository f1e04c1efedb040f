//! Things that bounce, such as grenades, and touchy things, such as mines.

use world::rules::ActorFlags;
use world::{Bounds, Point, dot};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER, SimActor};
use crate::actor_grid::{Layer, Search};
use crate::body::BodyPosition;
use crate::collision::Obstacle;

/// A thing that is under gravity keeps this fraction of the speed at which it hits a wall.
const WALL_REBOUND: f64 = 0.5;
/// A thing stops bouncing when gravity would undo its rebound within this many ticks.
const SHORTEST_RISE_TICKS: f64 = 4.0;
/// Solid bodies never overlap, so they count as touching across a gap of this size, plus a walker's step.
const TOUCHING_GAP: f64 = 1.0;
const LONGEST_STEP: f64 = 64.0;

impl Sim {
    /// The upward speed of a bouncing actor that has hit the floor at `speed`.
    pub(crate) fn rebound_from_floor(&self, actor: ActorSlot, speed: f64) -> f64 {
        let data = &self.actors[actor];
        let rebound = speed * self.rules[data.kind].rebound;
        match data.flies() {
            true => speed,
            false if rebound > SHORTEST_RISE_TICKS * self.gravity_of(actor) => rebound,
            false => 0.0,
        }
    }

    fn wall_rebound(&self, actor: ActorSlot) -> f64 {
        if self.actors[actor].flies() { 1.0 } else { WALL_REBOUND }
    }

    /// The velocity of a sliding body that had `before`, and was left with `after` by the walls that it met.
    pub(crate) fn velocity_after_slide(&self, actor: ActorSlot, before: [f64; 2], after: [f64; 2]) -> [f64; 2] {
        if !self.actors[actor].flags.has(ActorFlags::BOUNCES) {
            return after;
        }
        [0, 1].map(|axis| after[axis] - (before[axis] - after[axis]) * self.wall_rebound(actor))
    }

    /// Whether a grenade or a missile would be inside a solid body other than its owner's if it moved to `to`.
    pub(crate) fn runs_into_body(&self, actor: ActorSlot, to: Point, counts: impl Fn(&SimActor) -> bool) -> bool {
        let data = &self.actors[actor];
        let owner = self.actors.find(data.owner);
        let collider = self.collider(actor);
        let body = BodyPosition { at: to, ..data.body };
        let is_met = |other: ActorSlot| {
            Some(other) != owner && counts(&self.actors[other]) && collider.overlaps(&self.actors[other], body)
        };
        !data.flags.has(ActorFlags::NO_CLIP)
            && self.actors.first_near(collider.search_for_obstacles(to, 0.0), is_met).is_some()
    }

    /// Stops a bouncing thing that is not solid, if its step to `to` would take it into a body. Returns whether it did.
    #[inline]
    pub(crate) fn stops_at_body(&mut self, actor: ActorSlot, to: Point) -> bool {
        let data = &self.actors[actor];
        let stops = data.flags.has(ActorFlags::BOUNCES) && !data.is_solid() && self.runs_into_body(actor, to, |_| true);
        if stops {
            self.actors[actor].velocity[..2].fill(0.0);
        }
        stops
    }

    /// Stops an actor whose step to `to` is blocked, or bounces it off the obstacle.
    pub(crate) fn stop_or_bounce(&mut self, actor: ActorSlot, to: Point) {
        let data = &self.actors[actor];
        let before = [data.velocity[0], data.velocity[1]];
        let mut along_wall = [0.0; 2];
        if data.flags.has(ActorFlags::BOUNCES)
            && let Some(Obstacle::Line(line)) = self.deepest_obstacle(actor, to)
        {
            let wall = self.map[line].edge.vector();
            along_wall = wall.map(|part| part * dot(before, wall) / dot(wall, wall).max(f64::MIN_POSITIVE));
        }
        let after = self.velocity_after_slide(actor, before, along_wall);
        self.actors[actor].velocity[..2].copy_from_slice(&after);
    }

    /// Kills a touchy actor if a solid thing of another kind has moved up against it. A mine is safe until it lands.
    #[inline(never)]
    pub(crate) fn die_if_touched(&mut self, actor: ActorSlot) {
        let data = &self.actors[actor];
        let rule = &self.rules[data.kind];
        let is_armed = actor == PLAYER || rule.is_monster() || data.velocity == [0.0; 3];
        if (rule.health > 0 && !data.is_alive()) || !is_armed {
            return;
        }
        let own_step = self.reach_of_next_step(actor);
        let collider = self.collider(actor);
        let touches = |other: ActorSlot| {
            let other_data = &self.actors[other];
            let group = self.rules[other_data.kind].groups.touch;
            let is_kin = other_data.kind == data.kind || (group.is_some() && group == rule.groups.touch);
            let step = own_step.max(self.reach_of_next_step(other));
            !is_kin && step > 0.0 && collider.is_nearer_than(TOUCHING_GAP + step, other_data, data.body)
        };
        let search = Search::new(Layer::UNBURIED_BODIES, Bounds::around(data.body.at), rule.radius + LONGEST_STEP);
        if self.actors.first_near(search.except(actor), touches).is_some() {
            self.set_flags(actor, ActorFlags::TOUCHY, false);
            self.kill(actor);
        }
    }

    /// How far an actor is trying to move in one tick.
    fn reach_of_next_step(&self, actor: ActorSlot) -> f64 {
        let [east, north, up] = self.actors[actor].velocity.map(f64::abs);
        let walking = if actor == PLAYER { f64::from(self.is_player_walking) } else { self.walk_speed(actor).abs() };
        east.max(north).max(up.min(TOUCHING_GAP)).max(walking)
    }
}
