//! Moves every actor except the player across the map: walking, charging and knockback.

use world::rules::{ActorFlags, AttackId, AttackKind, Physics};
use world::{Bounds, CellLine, Edge, Point, SectorId};

use crate::Sim;
use crate::actor::ActorSlot;
use crate::body::Headroom;
use crate::collision::{MAX_STEP_HEIGHT, Obstacle, enters};
use crate::steps::ClearStep;
use crate::strides::Stride;

/// The fraction of its speed that a sliding body keeps after each tick. Speeds are in map units per tick.
pub const FRICTION: f64 = 0.90625;
pub const STOP_SPEED: f64 = 0.0625;
/// A walking monster caches the lines along this many map units of its way.
const LOOK_AHEAD: f64 = 32.0;

/// The position at which an allowed step ends.
pub struct StepDestination {
    at: Point,
    sector: SectorId,
    headroom: Headroom,
    has_crossed: bool,
    passes_line: bool,
}

impl Sim {
    #[inline]
    pub(crate) fn move_actor(&mut self, actor: ActorSlot) {
        if self.actors[actor].flags.has_any(ActorFlags::MISSILE | ActorFlags::BOUNCES | ActorFlags::TOUCHY) {
            self.move_searching_actor(actor);
        } else {
            self.move_body(actor);
        }
    }

    /// Moves an actor that looks at all the bodies around it in every tick. It waits if the tick has no work left.
    #[inline(never)]
    fn move_searching_actor(&mut self, actor: ActorSlot) {
        if self.has_work_left() {
            self.with_searches_counted(|sim| {
                sim.move_body(actor);
                if sim.actors[actor].is_here() && sim.actors[actor].flags.has(ActorFlags::TOUCHY) {
                    sim.die_if_touched(actor);
                }
            });
        }
    }

    fn move_body(&mut self, actor: ActorSlot) {
        let data = &self.actors[actor];
        let Some(step) = data.cursor.step else { return };
        let is_walking = self.rules[step].walk_speed.is_some();
        match data.contact_attack.map(|attack| (attack, self.rules[attack].kind)) {
            Some((attack, AttackKind::Projectile(_, flight))) => return self.move_projectile(actor, attack, flight),
            Some((_, AttackKind::Send { speed, .. })) => return self.fly_to_spot(actor, speed),
            Some((attack, _)) => self.continue_charge(actor, attack),
            None if is_walking => self.walk(actor),
            None => {}
        }
        let data = &self.actors[actor];
        if data.contact_attack.is_none() && data.velocity[..2] != [0.0; 2] {
            match self.rules.physics {
                Physics::Pilaster => self.slide_with_friction(actor),
                Physics::Doom => self.move_by_momentum(actor),
            }
        }
        self.rise_or_fall(actor, is_walking);
    }

    /// The speed at which an actor walks during its present step.
    #[inline]
    pub(crate) fn walk_speed(&self, actor: ActorSlot) -> f64 {
        let data = &self.actors[actor];
        let Some(step) = data.cursor.step.map(|step| &self.rules[step]) else { return 0.0 };
        let speed = step.walk_speed.unwrap_or(0.0);
        match self.is_fast_skill {
            false => speed,
            true if step.hurries && step.ticks > Some(1) => 2.0 * speed * self.rules[data.kind].fast_speed_factor,
            true => speed * self.rules[data.kind].fast_speed_factor,
        }
    }

    /// Walks for one tick's distance, in a step that takes no time.
    #[inline(never)]
    pub(crate) fn take_instant_step(&mut self, monster: ActorSlot) {
        self.take_stride(monster, self.walk_speed(monster), Stride { ticks: 1, short_ticks: 1 });
    }

    /// Whether an actor takes a second turn in each tick on a fast skill level.
    pub(crate) fn takes_extra_turn(&self, actor: ActorSlot) -> bool {
        let data = &self.actors[actor];
        data.is_alive() && data.is_awake() && self.rules[data.kind].doubles_speed_when_fast
    }

    #[inline]
    fn walk(&mut self, monster: ActorSlot) {
        let speed = self.walk_speed(monster);
        let stride = self.stride_of(monster, speed);
        if self.begins_stride(monster, stride) {
            self.take_stride(monster, speed, stride);
        }
    }

    #[inline(always)]
    fn take_stride(&mut self, monster: ActorSlot, speed: f64, stride: Stride) {
        let actor = &self.actors[monster];
        let from = actor.body.at;
        let angle = actor.angle;
        let direction = self.actors.step_cache_mut(monster).direction(angle);
        let length = speed * f64::from(stride.ticks);
        let mut to = from.moved(direction, length);
        let way_ahead =
            || Edge { start: from, end: from.moved(direction, length + LOOK_AHEAD.copysign(length)) }.bounds();
        self.cache_lines(monster, Edge { start: from, end: to }.bounds(), way_ahead);
        let mut step = self.check_step(monster, to, true);
        if matches!(step, Err(Obstacle::Line(_) | Obstacle::Headroom)) && stride.short_ticks < stride.ticks {
            to = from.moved(direction, speed * f64::from(stride.short_ticks));
            step = self.check_step(monster, to, true);
        }
        match step {
            Ok(destination) => {
                self.actors[monster].glide_ticks = stride.ticks;
                self.apply_step(monster, destination);
            }
            Err(obstacle) => {
                if let Obstacle::Actor(blocker) = obstacle {
                    self.actors.step_cache_mut(monster).blocker = blocker;
                }
                let is_opening = matches!(obstacle, Obstacle::Line(_)) && self.uses_blocking_line(monster, to);
                self.actors[monster].ai.is_blocked = !is_opening;
            }
        }
    }

    /// Makes sure that an actor has cached the lines that it may touch while its centre is within `needed`. If it has
    /// not, it caches those for the larger box that `wanted` gives.
    #[inline(always)]
    pub(crate) fn cache_lines(&mut self, actor: ActorSlot, needed: Bounds, wanted: impl FnOnce() -> Bounds) {
        let collider = self.collider(actor);
        if !self.actors.step_cache(actor).covers(collider.swept_area(needed)) {
            let area = collider.swept_area(wanted());
            self.actors.step_cache_mut(actor).find_lines(&self.grid, area);
        }
    }

    /// Makes a monster use the line that blocks its step, if one does. Returns whether that activated an action.
    fn uses_blocking_line(&mut self, monster: ActorSlot, to: Point) -> bool {
        if !self.collider(monster).may_touch_trigger(self.actors[monster].body.at, to) {
            return false;
        }
        match self.deepest_obstacle(monster, to) {
            Some(Obstacle::Line(line)) => self.monster_uses(monster, line),
            _ => false,
        }
    }

    fn continue_charge(&mut self, attacker: ActorSlot, attack: AttackId) {
        let actor = &self.actors[attacker];
        let rule = &self.rules[self.actors[attacker].kind];
        let after = rule.crash.or(rule.chase).or(rule.idle);
        let flies = actor.flies();
        let to = actor.body.at.moved([actor.velocity[0], actor.velocity[1]], 1.0);
        match self.check_step(attacker, to, true) {
            Ok(destination) => {
                self.apply_step(attacker, destination);
                let stature = self.rules[self.actors[attacker].kind].effective_height();
                let actor = &mut self.actors[attacker];
                if flies {
                    actor.body.feet = (actor.body.feet + actor.velocity[2])
                        .min(actor.headroom.ceiling - stature)
                        .max(actor.headroom.floor);
                }
            }
            Err(_) => {
                if let Some(step) = after {
                    self.enter_state(attacker, step);
                }
                if let Some(Obstacle::Actor(victim)) = self.deepest_obstacle(attacker, to) {
                    let place = self.centre_of(victim);
                    self.apply_attack(victim, place, attack, attacker, self.actors[attacker].angle, 0.0);
                }
            }
        }
    }

    fn slide_with_friction(&mut self, actor: ActorSlot) {
        let [east, north, _] = self.actors[actor].velocity;
        let to = self.actors[actor].body.at.moved([east, north], 1.0);
        let is_moving = east.abs().max(north.abs()) >= STOP_SPEED || self.is_on_conveyor(actor);
        if self.stops_at_body(actor, to) {
            return;
        }
        let Ok(destination) = self.check_step(actor, to, false) else { return self.stop_or_bounce(actor, to) };
        self.apply_step(actor, destination);
        if self.is_acting_doll(actor) {
            self.pick_up_at(actor, self.actors[actor].body.at);
        }
        let data = &self.actors[actor];
        if data.flags.has(ActorFlags::BOUNCES) && !data.is_on_ground() {
            return;
        }
        let kept = if is_moving { self.friction_under(actor) } else { 0.0 };
        for speed in &mut self.actors[actor].velocity[..2] {
            *speed *= kept;
        }
    }

    /// Tests whether an actor can step to `to`. If `avoids_ledges` is set, a walking actor will not step off a ledge.
    /// If several obstacles block the step, the error is any one of them.
    pub(crate) fn check_step(
        &self,
        actor: ActorSlot,
        to: Point,
        avoids_ledges: bool,
    ) -> Result<StepDestination, Obstacle> {
        let data = &self.actors[actor];
        if data.flags.has(ActorFlags::NO_CLIP) {
            return Ok(self.step_through_walls(actor, to));
        }
        let collider = self.collider(actor);
        let ClearStep { headroom, passes_line } = collider.quick_step(data.body, to)?;
        let path = Edge { start: data.body.at, end: to };
        let has_crossed = (passes_line || !self.revision.ignores_distant_lines()) && self.may_change_sector(path);
        let sector = if has_crossed || self.map.crosses_unmarked_border(path) {
            self.map.sector_at(&self.grid, to).ok_or(Obstacle::Headroom)?
        } else {
            data.sector
        };
        let headroom = Headroom::of(&self.map[sector]).within(headroom);
        let is_ledge = self.map[data.sector].floor - self.map[sector].floor > MAX_STEP_HEIGHT;
        let is_cramped = !collider.fits(headroom, data.body.feet) && collider.fits(data.headroom, data.body.feet);
        let minds_ledges = || !data.flags.has_any(ActorFlags::FLIES | ActorFlags::FLOATS | ActorFlags::DROPS_OFF);
        if is_cramped || (is_ledge && avoids_ledges && minds_ledges()) {
            return Err(Obstacle::Headroom);
        }
        Ok(StepDestination { at: to, sector, headroom, has_crossed, passes_line })
    }

    #[inline(never)]
    fn step_through_walls(&self, actor: ActorSlot, at: Point) -> StepDestination {
        let sector = self.map.sector_at(&self.grid, at).unwrap_or(self.actors[actor].sector);
        StepDestination {
            at,
            sector,
            headroom: Headroom::of(&self.map[sector]),
            has_crossed: false,
            passes_line: false,
        }
    }

    /// The line or actor that a blocked step runs into most deeply.
    pub(crate) fn deepest_obstacle(&self, actor: ActorSlot, to: Point) -> Option<Obstacle> {
        self.collider(actor).try_step(self.actors[actor].body, to).err()
    }

    /// Whether a path crosses a line or starts on one. Looking up the sector is slow in a wide room, and is needed only then.
    #[inline]
    pub(crate) fn may_change_sector(&self, path: Edge) -> bool {
        let is_met = |line: &CellLine| line.edge.side(path.start) == 0 || enters(path, line);
        self.grid.rows_near(path.bounds()).any(|row| row.iter().any(is_met))
    }

    #[inline(always)]
    pub(crate) fn apply_step(
        &mut self,
        actor: ActorSlot,
        StepDestination { at, sector, headroom, has_crossed, passes_line }: StepDestination,
    ) {
        let from = self.actors[actor].body.at;
        self.actors.set_position(actor, at);
        let data = &mut self.actors[actor];
        data.sector = sector;
        data.headroom = headroom;
        data.body.feet = data.body.feet.max(headroom.floor);
        if has_crossed || (passes_line && self.faces_brushed(actor, Edge { start: from, end: at }).next().is_some()) {
            self.cross_lines(actor, from, self.crosser(actor));
        }
    }
}
