//! Moves every actor but the player: walking, flying, charging, being knocked back, and falling.

use world::rules::{AttackId, AttackKind, Deed};
use world::{Edge, Point, SectorId};

use crate::Sim;
use crate::collision::{Body, HIGHEST_STEP, Headroom, Obstacle, enters};
use crate::triggers::Crosser;

/// Speeds are in units a tick.
pub const FRICTION: f64 = 0.90625;
pub const STANDSTILL: f64 = 0.0625;
pub const GRAVITY: f64 = 1.0;
/// What flies keeps its feet this far over its target's, and gets there at this speed.
const HOVER: f64 = 40.0;
const CLIMB: f64 = 2.0;

/// Where a step ends.
pub struct Footing {
    at: Point,
    sector: SectorId,
    room: Headroom,
    has_crossed: bool,
}

impl Sim {
    #[inline]
    pub(crate) fn move_actor(&mut self, index: usize) {
        let actor = &self.actors[index];
        let Some(step) = actor.cursor.step else { return };
        let is_walking = self.rules[step].deed == Some(Deed::Chase);
        match actor.payload.map(|attack| (attack, self.rules[attack].kind)) {
            Some((attack, AttackKind::Projectile(_, flight))) => return self.fly(index, attack, flight),
            Some((_, AttackKind::Send(_, speed))) => return self.travel(index, speed),
            Some((attack, _)) => self.charge_on(index, attack),
            None if is_walking => self.walk(index),
            None => {}
        }
        let actor = &self.actors[index];
        if actor.payload.is_none() && actor.velocity[..2] != [0.0; 2] {
            self.drift(index);
        }
        self.rise_or_fall(index, is_walking);
    }

    /// On a fast skill.
    pub(crate) fn hurries(&self, index: usize) -> bool {
        let actor = &self.actors[index];
        actor.is_alive() && actor.is_awake() && self.rules[actor.kind].hurries
    }

    fn walk(&mut self, index: usize) {
        let actor = &self.actors[index];
        let to = actor.body.at.moved(actor.angle.direction(), self.rules[actor.kind].speed);
        match self.footing(index, to, true) {
            Ok(footing) => self.step_onto(index, footing),
            Err(obstacle) => {
                let is_opening = matches!(obstacle, Obstacle::Line(line) if self.monster_uses(index, line));
                self.actors[index].mind.is_blocked = !is_opening;
            }
        }
    }

    fn charge_on(&mut self, index: usize, attack: AttackId) {
        let (actor, rule) = (&self.actors[index], &self.rules[self.actors[index].kind]);
        let (after, flies) = (rule.crash.or(rule.chase).or(rule.idle), rule.flies);
        match self.footing(index, actor.body.at.moved([actor.velocity[0], actor.velocity[1]], 1.0), true) {
            Ok(footing) => {
                self.step_onto(index, footing);
                let (stature, actor) = (self.rules[self.actors[index].kind].stature(), &mut self.actors[index]);
                if flies {
                    actor.body.feet =
                        (actor.body.feet + actor.velocity[2]).min(actor.room.ceiling - stature).max(actor.room.floor);
                }
            }
            Err(obstacle) => {
                after.into_iter().for_each(|step| self.enter(index, step));
                if let Obstacle::Actor(victim) = obstacle {
                    let place = self.middle(victim);
                    self.strike(victim, place, attack, index, self.actors[index].angle);
                }
            }
        }
    }

    fn drift(&mut self, index: usize) {
        let [east, north, _] = self.actors[index].velocity;
        let footing = self.footing(index, self.actors[index].body.at.moved([east, north], 1.0), false);
        let goes_on = footing.is_ok() && east.abs().max(north.abs()) >= STANDSTILL;
        footing.into_iter().for_each(|footing| self.step_onto(index, footing));
        self.actors[index].velocity[..2].iter_mut().for_each(|speed| *speed *= if goes_on { FRICTION } else { 0.0 });
    }

    /// What is careful does not walk off a ledge.
    pub(crate) fn footing(&self, index: usize, to: Point, is_careful: bool) -> Result<Footing, Obstacle> {
        let (actor, space) = (&self.actors[index], self.space(index));
        space.try_step(actor.body, to)?;
        // Finding the sector afresh is slow in a wide room, and it can change only across or off a line.
        let path = Edge { start: actor.body.at, end: to };
        let has_crossed =
            self.grid.lines_near(path.bounds()).any(|line| enters(path, line) || line.edge.side(path.start) == 0);
        let sector = if has_crossed { self.map.sector_at(&self.grid, to).ok_or(Obstacle::Room)? } else { actor.sector };
        let room = space.headroom(Body { at: to, ..actor.body }, Headroom::of(&self.map[sector]));
        let is_ledge = self.map[actor.sector].floor - self.map[sector].floor > HIGHEST_STEP;
        let is_cramped = !space.admits(room, actor.body.feet) && space.admits(actor.room, actor.body.feet);
        if is_cramped || (is_ledge && is_careful && !self.rules[actor.kind].flies) {
            return Err(Obstacle::Room);
        }
        Ok(Footing { at: to, sector, room, has_crossed })
    }

    pub(crate) fn step_onto(&mut self, index: usize, Footing { at, sector, room, has_crossed }: Footing) {
        let from = self.actors[index].body.at;
        self.actors.put(index, at);
        let actor = &mut self.actors[index];
        (actor.sector, actor.room, actor.body.feet) = (sector, room, actor.body.feet.max(room.floor));
        let crosser = if actor.is_alive() { Crosser::Living } else { Crosser::Corpse };
        if has_crossed || self.faces_brushed(index, Edge { start: from, end: at }).next().is_some() {
            self.cross_lines(index, from, crosser);
        }
    }

    #[inline]
    fn rise_or_fall(&mut self, index: usize, is_walking: bool) {
        let (actor, rule) = (&self.actors[index], &self.rules[self.actors[index].kind]);
        let is_dead = rule.health > 0 && !actor.is_alive();
        if (rule.flies && !is_dead) || rule.hangs.is_some() {
            if let Some(target) = self.actors.find(actor.mind.target).filter(|_| is_walking) {
                let (feet, room) = (actor.body.feet, actor.room);
                // Coming down a little, when something is in its way, gets it under a lintel.
                let wanted = self.actors[target].body.feet + if actor.mind.is_blocked { 0.0 } else { HOVER };
                let climbed = feet + (wanted - feet).clamp(-CLIMB, CLIMB);
                self.actors[index].body.feet = climbed.min(room.ceiling - rule.stature()).max(room.floor);
            }
        } else if actor.body.feet > actor.room.floor || actor.velocity[2] > 0.0 {
            self.actors[index].fall();
        }
    }
}

impl crate::Actor {
    /// One tick of gravity. Gives how fast it met the floor.
    pub(crate) fn fall(&mut self) -> f64 {
        let speed = -self.velocity[2];
        self.velocity[2] -= GRAVITY;
        self.body.feet += self.velocity[2];
        if self.body.feet > self.room.floor {
            return 0.0;
        }
        (self.body.feet, self.velocity[2]) = (self.room.floor, 0.0);
        speed
    }
}
