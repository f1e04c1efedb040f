//! Follows a route: walking, waiting for doors and lifts, leaping, and stepping into teleporters.

use sim::{Command, MAX_STEP_HEIGHT, SimEvent};
use world::{Angle, Edge, Point};

use crate::nav_grid::{SQUARE_SIZE, SquareId};
use crate::pilot::{Intent, Pilot};
use crate::routes::{MoveKind, Passage, RouteStep};
use crate::tasks;
use crate::traversal::Traversal;

/// How far ahead along the route the bot looks, in squares.
const LOOK_AHEAD: usize = 22;
/// The most ticks that the bot walks without advancing along the route.
const STEP_TIMEOUT: u32 = 45;
/// The longest wait for a door or lift, in ticks.
const LONGEST_WAIT: u32 = 1400;
/// The most ticks spent fighting along one route.
const LONGEST_FIGHT: u32 = 4000;
/// A player who runs and sidesteps at once moves this many degrees to the left of straight ahead.
const STRAFE_RUN_ANGLE: f64 = 38.66;

pub enum WalkError {
    /// The map has changed along the route, or a fight has led the bot away from the route.
    OffRoute,
    StepFailed(Passage),
}

impl Pilot<'_> {
    /// Follows a route to its end. `haste` sets the speed, from 0 (slowest) to 1 (fastest).
    pub fn follow(&mut self, route: &[RouteStep], haste: f64) -> Result<(), WalkError> {
        let nav_grid = self.nav_grid;
        let mut place = 0;
        let mut idle = 0;
        let mut waited = 0;
        let mut fought = 0;
        loop {
            let now = Traversal::current(self.session.sim(), nav_grid);
            let at = self.at();
            let feet = self.session.sim().player_actor().feet();
            let is_open = |place: &usize| {
                route[*place].move_kind == MoveKind::Walk
                    && now.drop_height(route[place - 1].square, route[*place].square).is_some()
            };
            let off = |place: usize| nav_grid.centre(route[place].square).distance(at);
            let open = (place + 1..route.len()).take(LOOK_AHEAD).take_while(is_open).last().unwrap_or(place);
            let is_level =
                |&place: &usize| now.possible_heights(route[place].square).floors[0] <= feet + MAX_STEP_HEIGHT;
            let nearest = (place..=open).filter(is_level).min_by(|&a, &b| off(a).total_cmp(&off(b))).unwrap_or(place);
            if nearest > place {
                idle = 0;
                waited = 0;
            }
            place = nearest;
            let here = route[place].square;
            let step_failed = |to: SquareId| WalkError::StepFailed(Passage::new(nav_grid, route[place].square, to));
            let Some(&RouteStep { square: next, move_kind }) = route.get(place + 1) else { return Ok(()) };
            let has_fallen = now.possible_heights(here).floors[0] - feet > 2.0 * MAX_STEP_HEIGHT;
            if self.is_over() || idle > STEP_TIMEOUT || waited > LONGEST_WAIT || fought > LONGEST_FIGHT {
                return Err(step_failed(next));
            } else if off(place) > 6.0 * SQUARE_SIZE || has_fallen {
                return Err(if (fought > 0 || waited > 0) && !self.has_teleported() {
                    WalkError::OffRoute
                } else {
                    step_failed(next)
                });
            }
            let is_clear =
                |&end: &usize| now.is_level_walk(here, Edge { start: at, end: nav_grid.centre(route[end].square) });
            let end = (place + 1..=open).rev().step_by(3).find(is_clear).unwrap_or(place + 1);
            let pace = ((3.0 + 0.9 * (end - place) as f64) * (0.4 + 0.6 * haste)).max(2.5);
            let is_waiting = open == place && move_kind == MoveKind::Walk;
            let intent = if is_waiting {
                self.stopping_at(nav_grid.centre(now.waiting_place(here)))
            } else {
                self.towards(nav_grid.centre(route[end].square), pace)
            };
            let forced_velocity = (now.floor_damage(here) > 0).then_some(intent.velocity);
            if is_waiting && Traversal::predicted(self.session.sim(), nav_grid).drop_height(here, next).is_none() {
                return Err(WalkError::OffRoute);
            }
            if self.fight(forced_velocity) || self.clear_the_way(&route[place..]) {
                fought += 1;
                continue;
            }
            match move_kind {
                MoveKind::Leap(angle) => self.leap(here, next, angle).ok_or(step_failed(next))?,
                MoveKind::Teleport(pad) => {
                    self.enter_teleporter(pad).ok_or_else(|| step_failed(nav_grid.at(pad).unwrap_or(next)))?
                }
                MoveKind::Walk => {
                    self.act(intent);
                    if is_waiting {
                        waited += 1;
                    } else {
                        idle += 1;
                    }
                    continue;
                }
            }
            place += 1;
            idle = 0;
        }
    }

    fn has_teleported(&self) -> bool {
        self.session.sim().events().iter().any(SimEvent::is_player_teleport)
    }

    /// Shoots at a breakable obstacle on the route, while there is still room to do so. Returns whether the bot
    /// attacked.
    fn clear_the_way(&mut self, route: &[RouteStep]) -> bool {
        let sim = self.session.sim();
        let eye = self.session.sim().camera();
        let is_near = |actor: &&sim::SimActor| actor.at().distance(eye.at) < 240.0 && tasks::is_breakable(sim, actor);
        let is_in_the_way = |actor: &&sim::SimActor| {
            let rule = &sim.rules()[actor.kind];
            route
                .iter()
                .take(40)
                .any(|step| self.nav_grid.centre(step.square).distance(actor.at()) < rule.radius + 16.0)
                && sim
                    .visible_slopes(
                        eye.at,
                        eye.height,
                        actor.at(),
                        [actor.feet(), actor.feet() + rule.effective_height()],
                    )
                    .is_some()
        };
        let obstacle = sim.actors().filter(is_near).find(is_in_the_way).copied();
        let has_shot = obstacle.is_some_and(|actor| self.attack(&actor, None));
        // Wait after destroying the obstacle, because it takes a while to explode.
        let is_broken =
            has_shot && self.session.sim().events().iter().any(|event| matches!(event, SimEvent::Death(..)));
        if is_broken {
            for _ in 0..30 {
                self.act(self.stopping_at(eye.at));
            }
        }
        has_shot
    }

    fn enter_teleporter(&mut self, pad: Point) -> Option<()> {
        let intent = self.towards(pad, 5.0);
        for _ in 0..STEP_TIMEOUT {
            self.act(intent);
            if self.has_teleported() {
                for _ in 0..self.session.sim().player().ticks_frozen {
                    self.send_command(Command::default());
                }
                return Some(());
            }
        }
        None
    }

    /// Tries different run-ups and speeds until a leap lands on the square `to`. Rewinds after each failure.
    fn leap(&mut self, from: SquareId, to: SquareId, angle: Angle) -> Option<()> {
        let before = self.bot_snapshot();
        let nav_grid = self.nav_grid;
        let direction = angle.direction();
        let longest = Traversal::current(self.session.sim(), nav_grid).run_up(from, direction);
        let ledge = nav_grid.centre(from);
        let landing = nav_grid.centre(to);
        let tries = [
            (0.0, 8.0),
            (32.0, 9.0),
            (64.0, 12.0),
            (96.0, 30.0),
            (longest, 30.0),
            (longest - SQUARE_SIZE, 30.0),
            (16.0, 5.0),
        ];
        for (run_up, speed) in tries {
            let start = ledge.moved(direction, -run_up.clamp(0.0, longest));
            let facing = angle + Angle::from_degrees(if speed > 16.0 { -STRAFE_RUN_ANGLE } else { 0.0 });
            for _ in 0..80 {
                let me = self.session.sim().player_actor();
                let intent = Intent { facing, ..self.stopping_at(start) };
                let is_still =
                    me.velocity()[0].hypot(me.velocity()[1]) < 0.7 && (me.angle - facing).signed_degrees().abs() < 1.0;
                if is_still && self.at().distance(start) < 2.5 {
                    break;
                }
                self.act(intent);
            }
            let is_past = |at: Point| {
                (0..2).map(|axis| (at.units()[axis] - landing.units()[axis]) * direction[axis]).sum::<f64>() >= 0.0
            };
            for _ in 0..90 {
                let velocity = self.at().angle_to(landing.moved(direction, 64.0)).direction().map(|part| part * speed);
                self.act(Intent { velocity, facing, ..Intent::default() });
                if is_past(self.at()) {
                    break;
                }
            }
            for _ in 0..14 {
                self.act(self.stopping_at(landing.moved(direction, 6.0)));
            }
            let floor = Traversal::current(self.session.sim(), nav_grid).possible_heights(to).floors[0];
            let has_landed = (self.session.sim().player_actor().feet() - floor).abs() <= MAX_STEP_HEIGHT
                && self.at().distance(landing) < 5.0 * SQUARE_SIZE;
            if has_landed && self.session.sim().player_actor().is_alive() {
                return Some(());
            }
            self.rewind(&before);
        }
        None
    }
}
