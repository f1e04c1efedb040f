//! Follows a route: walking, waiting for doors and lifts, leaping, and stepping into teleporters.

use sim::{Command, Event, HIGHEST_STEP};
use world::{Angle, Edge, Point};

use crate::errands;
use crate::ground::SIDE;
use crate::pilot::{Intent, Pilot};
use crate::routes::{Gait, Passage};
use crate::ways::Ways;

/// In squares.
const LOOK_AHEAD: usize = 22;
/// In ticks: for a step, for what is moving, and for a fight.
const STEP_PATIENCE: u32 = 45;
const LONGEST_WAIT: u32 = 1400;
const LONGEST_FIGHT: u32 = 4000;
/// Running and sidestepping at once goes this many degrees to the left of ahead.
const SLANT: f64 = 38.66;

pub enum Halt {
    /// The way has changed, or a fight has led off it.
    Astray,
    Slipped(Passage),
}

impl Pilot<'_> {
    /// `haste` is from 0 to 1.
    pub fn follow(&mut self, route: &[(usize, Gait)], haste: f64) -> Result<(), Halt> {
        let (ground, mut place, mut idle, mut waited, mut fought) = (self.ground, 0, 0, 0, 0);
        loop {
            let (now, at, feet) = (Ways::as_they_are(self.sim, ground), self.at(), self.sim.avatar().feet());
            let is_open = |place: &usize| {
                route[*place].1 == Gait::Walk && now.drop(route[place - 1].0, route[*place].0).is_some()
            };
            let off = |place: usize| ground.middle(route[place].0).distance(at);
            let open = (place + 1..route.len()).take(LOOK_AHEAD).take_while(is_open).last().unwrap_or(place);
            let is_level = |&place: &usize| now.room(route[place].0).floors[0] <= feet + HIGHEST_STEP;
            let nearest = (place..=open).filter(is_level).min_by(|&a, &b| off(a).total_cmp(&off(b))).unwrap_or(place);
            (idle, waited) = if nearest > place { (0, 0) } else { (idle, waited) };
            place = nearest;
            let (here, slipped) = (route[place].0, |to: usize| Halt::Slipped(Passage::new(ground, route[place].0, to)));
            let Some(&(next, gait)) = route.get(place + 1) else { return Ok(()) };
            let has_fallen = now.room(here).floors[0] - feet > 2.0 * HIGHEST_STEP;
            if self.is_over() || idle > STEP_PATIENCE || waited > LONGEST_WAIT || fought > LONGEST_FIGHT {
                return Err(slipped(next));
            } else if off(place) > 6.0 * SIDE || has_fallen {
                return Err(if (fought > 0 || waited > 0) && !self.has_teleported() {
                    Halt::Astray
                } else {
                    slipped(next)
                });
            }
            let is_clear = |&end: &usize| now.is_level_walk(here, Edge { start: at, end: ground.middle(route[end].0) });
            let end = (place + 1..=open).rev().step_by(3).find(is_clear).unwrap_or(place + 1);
            let pace = ((3.0 + 0.9 * (end - place) as f64) * (0.4 + 0.6 * haste)).max(2.5);
            let is_waiting = open == place && gait == Gait::Walk;
            let intent = if is_waiting {
                self.settling_at(ground.middle(now.waiting_place(here)))
            } else {
                self.towards(ground.middle(route[end].0), pace)
            };
            let onward = (now.harm(here) > 0).then_some(intent.velocity);
            if is_waiting && Ways::as_they_will_be(self.sim, ground).drop(here, next).is_none() {
                return Err(Halt::Astray);
            }
            if self.fight(onward) || self.clear_the_way(&route[place..]) {
                fought += 1;
                continue;
            }
            match gait {
                Gait::Leap(angle) => self.leap(here, next, angle).ok_or(slipped(next))?,
                Gait::Teleport(pad) => self.step_in(pad).ok_or_else(|| slipped(ground.at(pad).unwrap_or(next)))?,
                Gait::Walk => {
                    self.act(intent);
                    *if is_waiting { &mut waited } else { &mut idle } += 1;
                    continue;
                }
            }
            (place, idle) = (place + 1, 0);
        }
    }

    fn has_teleported(&self) -> bool {
        self.sim.events().contains(&Event::Teleported)
    }

    /// Shoots at something that stands on the route, while there is still room to.
    fn clear_the_way(&mut self, route: &[(usize, Gait)]) -> bool {
        let (sim, eye) = (&*self.sim, self.sim.camera());
        let is_near = |actor: &&sim::Actor| actor.at().distance(eye.at) < 240.0 && errands::is_breakable(sim, actor);
        let is_in_the_way = |actor: &&sim::Actor| {
            let rule = &sim.rules()[actor.kind];
            route
                .iter()
                .take(40)
                .any(|&(square, _)| self.ground.middle(square).distance(actor.at()) < rule.radius + 16.0)
                && sim.sight(eye.at, eye.height, actor.at(), [actor.feet(), actor.feet() + rule.stature()]).is_some()
        };
        let obstacle = sim.actors().filter(is_near).find(is_in_the_way).copied();
        let has_shot = obstacle.is_some_and(|actor| self.attack(&actor, None));
        // It takes a while to go off.
        let is_broken = has_shot && self.sim.events().iter().any(|event| matches!(event, Event::Death(..)));
        (0..if is_broken { 30 } else { 0 }).for_each(|_| self.act(self.settling_at(eye.at)));
        has_shot
    }

    fn step_in(&mut self, pad: Point) -> Option<()> {
        let intent = self.towards(pad, 5.0);
        (0..STEP_PATIENCE).find(|_| {
            self.act(intent);
            self.has_teleported()
        })?;
        (0..self.sim.player().frozen).for_each(|_| self.press(Command::default()));
        Some(())
    }

    /// Tries run-ups and speeds until one lands there.
    fn leap(&mut self, from: usize, to: usize, angle: Angle) -> Option<()> {
        let (before, ground, direction) = (self.moment(), self.ground, angle.direction());
        let longest = Ways::as_they_are(self.sim, ground).run_up(from, direction);
        let (brink, landing) = (ground.middle(from), ground.middle(to));
        let tries =
            [(0.0, 8.0), (32.0, 9.0), (64.0, 12.0), (96.0, 30.0), (longest, 30.0), (longest - SIDE, 30.0), (16.0, 5.0)];
        for (run_up, speed) in tries {
            let start = brink.moved(direction, -run_up.clamp(0.0, longest));
            let facing = angle + Angle::from_degrees(if speed > 16.0 { -SLANT } else { 0.0 });
            for _ in 0..80 {
                let (me, intent) = (self.sim.avatar(), Intent { facing, ..self.settling_at(start) });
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
                let velocity = self.at().bearing(landing.moved(direction, 64.0)).direction().map(|part| part * speed);
                self.act(Intent { velocity, facing, ..Intent::default() });
                if is_past(self.at()) {
                    break;
                }
            }
            (0..14).for_each(|_| self.act(self.settling_at(landing.moved(direction, 6.0))));
            let floor = Ways::as_they_are(self.sim, ground).room(to).floors[0];
            let has_landed =
                (self.sim.avatar().feet() - floor).abs() <= HIGHEST_STEP && self.at().distance(landing) < 5.0 * SIDE;
            if has_landed && self.sim.avatar().is_alive() {
                return Some(());
            }
            self.go_back(&before);
        }
        None
    }
}
