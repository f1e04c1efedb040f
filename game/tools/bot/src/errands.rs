//! What there is to do in a map, and which of it is the most pressing.

use std::collections::BTreeMap;

use sim::{EYE_HEIGHT, HIGHEST_STEP, Sim};
use world::rules::{Gift, Response};
use world::{FaceId, LineId, Point, Target, TriggerId};

use crate::routes::{Routes, Ways};

/// Before a line, from where it is used or crossed.
const STAND_OFF: f64 = 36.0;
/// After this many tries, an errand waits until there is nothing else.
const TRIES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// These two are by serial.
    Fetch(u32),
    Hunt(u32),
    Work(TriggerId),
}

#[derive(Clone, Copy)]
pub struct Errand {
    pub task: Task,
    pub square: usize,
    /// What to walk at, once there.
    pub mark: Point,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Useful,
    Exit,
    LastResort,
}

pub fn is_hurt(sim: &Sim) -> bool {
    sim.avatar().health < 45
}

/// How long a walk a pickup is worth.
fn worth(sim: &Sim, gift: &Gift) -> u32 {
    let (inventory, health) = (&sim.player().inventory, sim.avatar().health);
    let lacks = |[amount, limit]: [i32; 2], held: i32| amount > 0 && held + amount / 2 <= limit;
    let fullness =
        gift.ammo.iter().map(|&(ammo, _)| 100 * inventory.ammo[ammo.0 as usize] / sim.rules()[ammo].most.max(1)).min();
    match fullness {
        _ if gift.key.is_some() || gift.weapon.is_some_and(|weapon| !inventory.weapons[weapon.0 as usize]) => u32::MAX,
        _ if lacks(gift.health, health) && gift.health[0] >= 10 && is_hurt(sim) => 4000,
        _ if lacks(gift.health, health) || lacks(gift.armour, inventory.armour) => {
            150 + 20 * (gift.health[0] + gift.armour[0]) as u32
        }
        Some(..15) => 1500,
        Some(..80) => 400,
        _ => 0,
    }
}

/// The nearest of the most urgent. `tried` counts how often each has been taken up.
pub fn choose(
    sim: &Sim,
    ways: &Ways<'_>,
    routes: &Routes,
    tried: &BTreeMap<Task, u32>,
    random: &mut fastrand::Rng,
) -> Option<Errand> {
    let mut errands = Vec::new();
    let mut offer = |task: Task,
                     urgency: Urgency,
                     worth: u32,
                     place: Point,
                     reach: f64,
                     mark: Point,
                     is_good: &dyn Fn(usize) -> bool| {
        let reached =
            ways.ground.within(place, reach).filter(|&square| routes.costs[square] < worth && is_good(square));
        if let Some(square) = reached.min_by_key(|&square| ways.ground.middle(square).distance(place) as u32) {
            let tries = tried.get(&task).copied().unwrap_or(0);
            let rank = if tries >= TRIES || urgency == Urgency::LastResort {
                (Urgency::LastResort, tries)
            } else {
                (urgency, 0)
            };
            let cost = f64::from(routes.costs[square]) * (1.0 + 0.3 * random.f64());
            errands.push((rank, cost as u32, Errand { task, square, mark }));
        }
    };
    for actor in sim.actors() {
        let rule = &sim.rules()[actor.kind];
        let floor =
            |square: usize| ways.ground.square(square).map_or(f64::MAX, |square| sim.map()[square.sectors[0]].floor);
        if let Some(gift) = &rule.gift {
            let is_level = |square: usize| (floor(square) - actor.feet()).abs() <= HIGHEST_STEP;
            offer(
                Task::Fetch(actor.serial),
                Urgency::Useful,
                worth(sim, gift),
                actor.at(),
                28.0,
                actor.at(),
                &is_level,
            );
        } else if rule.is_monster() && actor.is_alive() {
            let sees = |square: usize| {
                sim.sight(
                    ways.ground.middle(square),
                    floor(square) + EYE_HEIGHT,
                    actor.at(),
                    [actor.feet(), actor.feet() + rule.stature()],
                )
                .is_some()
            };
            offer(Task::Hunt(actor.serial), Urgency::LastResort, u32::MAX, actor.at(), 160.0, actor.at(), &sees);
        }
    }
    for face in (0..sim.map().lines.len() as u32)
        .flat_map(|line| [false, true].map(|is_back| FaceId::new(LineId(line), is_back)))
    {
        let Some((side, trigger)) = sim.map().sides(face).and_then(|(side, _)| Some((side, side.trigger?))) else {
            continue;
        };
        let Some(action) = sim.live_action(trigger) else { continue };
        let is_own = matches!(sim.map().triggers[trigger.0 as usize].target, Target::Sector(_));
        let urgency = match action.response {
            _ if action.key.is_some_and(|key| !sim.player().inventory.keys[key.0 as usize]) => continue,
            Response::Exit => Urgency::Exit,
            // The routes know of these.
            Response::Teleport(_) => continue,
            Response::Move(_) if is_own && !action.is_once => continue,
            _ if action.is_once || !tried.contains_key(&Task::Work(trigger)) => Urgency::Useful,
            _ => Urgency::LastResort,
        };
        let edge = sim.map().edge(face);
        let (middle, run) = (Point::from_units(edge.at(0.5)), edge.direction());
        let outward = [run.y as f64, -run.x as f64].map(|part| part / f64::from(Point::STEPS_PER_UNIT) / edge.length());
        let eye = sim.map()[side.sector].floor;
        let is_before = |square: usize| edge.side(ways.ground.middle(square)) > 0;
        let in_sight = |square: usize| {
            is_before(square)
                && sim
                    .sight(ways.ground.middle(square), eye + EYE_HEIGHT, middle.moved(outward, 2.0), [eye, eye + 56.0])
                    .is_some()
        };
        let reach = if action.triggers.on_shot { 512.0 } else { 24.0 };
        offer(
            Task::Work(trigger),
            urgency,
            u32::MAX,
            middle.moved(outward, STAND_OFF),
            reach,
            middle.moved(outward, -8.0),
            &in_sight,
        );
    }
    errands.into_iter().min_by_key(|(rank, cost, _)| (*rank, *cost)).map(|(.., errand)| errand)
}

pub fn is_done(sim: &Sim, task: Task) -> bool {
    match task {
        Task::Fetch(serial) => !sim.actors().any(|actor| actor.serial == serial),
        Task::Hunt(serial) => !sim.actors().any(|actor| actor.serial == serial && actor.is_alive()),
        Task::Work(trigger) => sim.live_action(trigger).is_none(),
    }
}
