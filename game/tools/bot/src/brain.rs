//! One tick's decision: fight what is in sight, and otherwise get on with an errand.

use std::collections::BTreeMap;

use sim::{Actor, Command, Sim, WeaponChoice};
use world::{Angle, Point};

use crate::errands::{self, Errand, Task};
use crate::fighting;
use crate::ground::{Ground, SIDE};
use crate::routes::Ways;

/// Degrees, and units, a tick.
const FASTEST_TURN: f64 = 16.0;
const PACE: f64 = 11.0;
/// In ticks.
const REPLAN: u64 = 24;
const WORK_TIME: u32 = 20;
const PATIENCE: u64 = 140;
/// In squares.
const LOOK_AHEAD: usize = 12;

#[derive(Clone)]
pub struct Brain {
    pub random: fastrand::Rng,
    errand: Option<Errand>,
    tried: BTreeMap<Task, u32>,
    /// From its end back to where the player is.
    route: Vec<usize>,
    plans_at: u64,
    worked: u32,
    /// The foe's serial and health, and when it was last hurt.
    duel: (u32, i32, u64),
    /// By serial, until when each foe that could not be hurt is left alone.
    ignored: BTreeMap<u32, u64>,
    /// 1 to sidestep to the left, and -1 to the right.
    hand: f64,
}

/// Where to go and how fast, and which way to face.
struct Intent {
    velocity: [f64; 2],
    facing: Angle,
    operate: bool,
    fire: bool,
}

impl Brain {
    pub fn new() -> Self {
        let (random, tried, ignored) = (fastrand::Rng::with_seed(1), BTreeMap::new(), BTreeMap::new());
        Self {
            random,
            errand: None,
            tried,
            route: Vec::new(),
            plans_at: 0,
            worked: 0,
            duel: (0, 0, 0),
            ignored,
            hand: 1.0,
        }
    }

    pub fn doing(&self) -> String {
        self.errand.map_or("with nothing left within reach".into(), |errand| format!("on its way to {}", errand.mark))
    }

    pub fn command(&mut self, sim: &Sim, ground: &Ground) -> Command {
        let (me, now) = (sim.avatar(), Ways::as_they_are(sim, ground));
        let foe = fighting::foe(sim, |actor| self.ignored.get(&actor.serial).is_some_and(|&until| sim.ticks() < until));
        let armed = foe.and_then(|foe| Some((foe, fighting::best_weapon(sim, foe)?)));
        let is_in_reach = |&(foe, (_, range)): &(&Actor, (_, f64))| foe.at().distance(me.at()) < range + 160.0;
        let (intent, weapon) = match armed.filter(is_in_reach) {
            Some((foe, (weapon, range))) => {
                let mut intent = self.fight(sim, &now, foe, range);
                // There is no standing to fight in a pool that burns, or when a drink is near.
                let is_burning = now.own_square().is_some_and(|square| now.harms(square));
                if is_burning
                    || (errands::is_hurt(sim) && matches!(self.errand, Some(Errand { task: Task::Fetch(_), .. })))
                {
                    intent.velocity = self.travel(sim, &now).velocity;
                }
                (intent, Some(weapon).filter(|&weapon| sim.player().hand.wanted != Some(weapon)))
            }
            None => (self.travel(sim, &now), None),
        };
        let turn = Angle::from_degrees(
            ((intent.facing - me.angle).signed_degrees() * 0.7).clamp(-FASTEST_TURN, FASTEST_TURN).round(),
        );
        let ([cosine, sine], [east, north]) =
            ((me.angle + turn).direction(), [0, 1].map(|axis| 1.1 * intent.velocity[axis] - me.velocity()[axis]));
        // In a few steps, so that many ticks are alike and the demo is small.
        let [forward, right] = [east * cosine + north * sine, east * sine - north * cosine]
            .map(|push| ((push * 1.5).round().clamp(-2.0, 2.0) * 63.5) as i8);
        let (operate, weapon) =
            (intent.operate && sim.ticks() % 4 < 2, weapon.map(|weapon| WeaponChoice::Slot(sim.rules()[weapon].slot)));
        Command {
            forward,
            right,
            turn,
            fire: intent.fire && weapon.is_none(),
            operate,
            aim_assist: true,
            weapon,
            ..Command::default()
        }
    }

    fn fight(&mut self, sim: &Sim, now: &Ways<'_>, foe: &Actor, range: f64) -> Intent {
        if (foe.serial, foe.health) != (self.duel.0, self.duel.1) {
            self.duel = (foe.serial, foe.health, sim.ticks());
        } else if sim.ticks() > self.duel.2 + PATIENCE {
            self.ignored.insert(foe.serial, sim.ticks() + PATIENCE);
            self.duel.0 = 0;
        }
        let (me, radius) = (sim.avatar(), sim.rules()[foe.kind].radius);
        let (distance, bearing) = (me.at().distance(foe.at()), me.at().bearing(foe.at()));
        if self.random.u32(..45) == 0 {
            self.hand = -self.hand;
        }
        let swerve = match distance - radius {
            _ if distance > range.min(480.0) => 35.0,
            ..200.0 if range > 200.0 => 145.0,
            _ => 90.0,
        };
        let is_free = |angle: Angle| {
            now.own_square().is_some_and(|own| now.is_level_walk(own, me.at().moved(angle.direction(), 56.0)))
        };
        let mut tries = [swerve, 90.0].into_iter().flat_map(|degrees| [(self.hand, degrees), (-self.hand, degrees)]);
        let way = tries.find(|(hand, degrees)| is_free(bearing + Angle::from_degrees(hand * degrees)));
        self.hand = way.map_or(self.hand, |(hand, _)| hand);
        let velocity = way.map_or([0.0; 2], |(hand, degrees)| {
            (bearing + Angle::from_degrees(hand * degrees)).direction().map(|part| part * 7.0)
        });
        let facing = me.at().moved([me.velocity()[0], me.velocity()[1]], 1.5).bearing(foe.at());
        let is_on_target = (bearing - me.angle).signed_degrees().abs().to_radians() * distance < radius + 8.0;
        Intent { velocity, facing, operate: false, fire: is_on_target && distance < range + radius }
    }

    fn plan(&mut self, sim: &Sim, ground: &Ground) {
        let ways = Ways::as_they_could_be(sim, ground);
        let Some(routes) = ways.own_square().map(|own| ways.routes(own)) else { return };
        let is_kept = |errand: &Errand| {
            routes.costs[errand.square] < u32::MAX
                && !matches!(errand.task, Task::Hunt(_))
                && !errands::is_hurt(sim)
                && self.random.u32(..8) > 0
        };
        self.errand =
            self.errand.filter(is_kept).or_else(|| errands::choose(sim, &ways, &routes, &self.tried, &mut self.random));
        self.route = self.errand.map_or_else(Vec::new, |errand| routes.to(errand.square));
        self.plans_at = sim.ticks() + REPLAN;
    }

    fn travel(&mut self, sim: &Sim, now: &Ways<'_>) -> Intent {
        let (me, ground) = (sim.avatar(), now.ground);
        if let Some(errand) =
            self.errand.take_if(|errand| self.worked > WORK_TIME || errands::is_done(sim, errand.task))
        {
            *self.tried.entry(errand.task).or_default() += 1;
            (self.worked, self.plans_at) = (0, 0);
        }
        let off_route = |square: &usize| ground.middle(*square).distance(me.at());
        let nearest = self
            .route
            .iter()
            .enumerate()
            .rev()
            .take(2 * LOOK_AHEAD)
            .min_by(|a, b| off_route(a.1).total_cmp(&off_route(b.1)));
        self.route.truncate(nearest.map_or(0, |(place, _)| place + 1));
        if self.worked == 0
            && (sim.ticks() >= self.plans_at || self.route.last().is_some_and(|square| off_route(square) > 4.0 * SIDE))
        {
            self.plan(sim, ground);
        }
        let towards = |mark: Point, pace: f64| {
            let facing = me.at().bearing(mark);
            Intent { velocity: facing.direction().map(|part| part * pace), facing, operate: false, fire: false }
        };
        let Some(errand) = self.errand else { return Intent { facing: me.angle, ..towards(me.at(), 0.0) } };
        let (&[.., next, here], 0) = (self.route.as_slice(), self.worked) else {
            self.worked += 1;
            let ways = if let Task::Work(trigger) = errand.task {
                sim.live_action(trigger).map(|action| action.triggers)
            } else {
                None
            };
            let (intent, is_shot) = (towards(errand.mark, 5.0), ways.is_some_and(|ways| ways.on_shot));
            let is_facing = (intent.facing - me.angle).signed_degrees().abs() < 3.0;
            return Intent {
                operate: ways.is_some() && is_facing,
                fire: is_shot && is_facing,
                ..towards(errand.mark, if is_shot { 0.0 } else { 5.0 })
            };
        };
        if ground.middle(here).distance(ground.middle(next)) > 2.0 * SIDE {
            return towards(now.pad_beside(here).unwrap_or(me.at()), 5.0);
        }
        let clear = self
            .route
            .iter()
            .rev()
            .skip(1)
            .take(LOOK_AHEAD)
            .take_while(|&&square| now.is_level_walk(here, ground.middle(square)));
        let (count, end) = clear.enumerate().last().map_or((0, next), |(count, &square)| (count, square));
        match now.drop(here, next) {
            Some(_) => {
                Intent { fire: self.is_stuck_at_keg(sim), ..towards(ground.middle(end), PACE.min(4.5 + count as f64)) }
            }
            // A door or lift to work and wait for; or a crusher, which must not be leant on.
            None => {
                let ahead = self.route.iter().rev().nth(3).unwrap_or(&next);
                let rest = towards(ground.middle(here), (off_route(&here) / 4.0).min(3.0)).velocity;
                Intent { velocity: rest, operate: true, ..towards(ground.middle(*ahead), 0.0) }
            }
        }
    }

    /// Something that can be broken stands in the way.
    fn is_stuck_at_keg(&mut self, sim: &Sim) -> bool {
        let me = sim.avatar();
        let is_touching =
            |actor: &Actor| actor.is_alive() && actor.at().distance(me.at()) < sim.rules()[actor.kind].radius + 18.0;
        me.velocity()[0].hypot(me.velocity()[1]) < 0.5 && sim.actors().any(is_touching) && self.random.u32(..35) == 0
    }
}
