//! What there is to do in a map, from where it can be done, and which of it is the most pressing.

use std::collections::{BTreeMap, HashMap};

use sim::{Actor, EYE_HEIGHT, Sim};
use world::rules::{Gift, Plane, Response};
use world::{CellLine, Edge, FaceId, Point, SectorId, TriggerId};

use crate::ground::REACH;
use crate::routes::{Routes, is_gate};
use crate::ways::Ways;

const SHOOTING_RANGE: f64 = 1800.0;
const HUNTING_RANGE: f64 = 700.0;
/// In squares, between the places from which shots are thought of.
const SHOOTING_SPACING: i32 = 3;
/// After this many tries, an errand is given up.
const TRIES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// These two are by serial.
    Fetch(u32),
    Hunt(u32),
    Work(TriggerId),
    /// Stand on a floor that ends the map.
    Endure(SectorId),
}

#[derive(Clone, Copy)]
pub struct Site {
    pub square: usize,
    /// One more step, over a line.
    pub onto: Option<usize>,
    /// What to face, or walk at, once there.
    pub mark: Point,
    pub slope: f64,
    pub cost: u32,
}

/// Knows what can be done from each square.
pub struct Lookout<'a> {
    pickups: HashMap<usize, Vec<&'a Actor>>,
    quarry: Vec<&'a Actor>,
    targets: Vec<(TriggerId, FaceId)>,
    last_floors: Vec<SectorId>,
    /// By square: whether it has a pickup, and whether something that can be broken stands on it.
    marks: Vec<[bool; 2]>,
}

/// Such as a keg.
pub fn is_breakable(sim: &Sim, actor: &Actor) -> bool {
    actor.is_alive() && actor.is_solid() && !sim.rules()[actor.kind].is_monster() && !sim.rules()[actor.kind].is_effigy
}

impl<'a> Lookout<'a> {
    pub fn new(ways: &Ways<'a>) -> Self {
        let (sim, ground) = (ways.sim, ways.ground);
        let (mut pickups, mut marks) = (HashMap::<usize, Vec<&Actor>>::new(), vec![[false; 2]; ground.squares.len()]);
        let has_foes = has_foes(sim);
        for actor in sim.actors() {
            let rule = &sim.rules()[actor.kind];
            if rule.gift.as_ref().is_some_and(|gift| worth(sim, gift, has_foes) > 0) {
                for square in ground.within(actor.at(), rule.radius + 23.0) {
                    pickups.entry(square).or_default().push(actor);
                    marks[square][0] = true;
                }
            } else if is_breakable(sim, actor) {
                ground.within(actor.at(), rule.radius + 17.0).for_each(|square| marks[square][1] = true);
            }
        }
        let holds_key = |actor: &Actor| {
            sim.rules()[actor.kind]
                .drops
                .iter()
                .any(|&drop| sim.rules()[drop].gift.as_ref().is_some_and(|gift| gift.key.is_some()))
        };
        let armed = sim.map().faces().filter_map(|(face, _)| Some((ways.armed(face)?, face)));
        Self {
            pickups,
            quarry: sim
                .actors()
                .filter(|actor| actor.is_alive() && (actor.has_trigger() || holds_key(actor)))
                .collect(),
            targets: armed
                .filter(|((_, action), _)| action.triggers.on_shot)
                .map(|((trigger, _), face)| (trigger, face))
                .collect(),
            last_floors: sim
                .effects()
                .filter(|(_, effect)| effect.exits_at.is_some())
                .map(|(sector, _)| sector)
                .collect(),
            marks,
        }
    }

    pub fn is_blocked(&self, square: usize) -> bool {
        self.marks[square][1]
    }

    pub fn sites_at(
        &self,
        ways: &Ways<'_>,
        square: usize,
        cost: u32,
        is_known: impl Fn(Task) -> bool,
    ) -> Vec<(Task, Site)> {
        let (sim, ground, mut sites) = (ways.sim, ways.ground, Vec::new());
        let (at, feet) = (|| ground.middle(square), || ways.room(square).floors[0]);
        let mut offer = |task: Task, aim: &dyn Fn() -> Option<(Point, f64)>| {
            let aim = (!is_known(task)).then(aim).flatten();
            sites.extend(aim.map(|(mark, slope)| (task, Site { square, onto: None, mark, slope, cost })));
        };
        let sight = |mark: Point, range: f64, heights: [f64; 2]| {
            let [low, high] =
                (at().distance(mark) < range).then(|| sim.sight(at(), feet() + EYE_HEIGHT, mark, heights))??;
            Some((mark, (low + high) / 2.0))
                .filter(|(_, slope)| slope.abs() < 0.7 && (high - low) * at().distance(mark) > 4.0)
        };
        for actor in self.marks[square][0].then(|| &self.pickups[&square]).into_iter().flatten() {
            offer(Task::Fetch(actor.serial), &|| {
                // It may be on a lift, which is ridden up to it.
                let is_level = |floor: &f64| (-30.0..=54.0).contains(&(actor.feet() - floor));
                let floor = ways.room(square).floors.into_iter().find(is_level)?;
                sim.sight(at(), floor + EYE_HEIGHT, actor.at(), [actor.feet(), actor.feet() + 56.0])?;
                Some((actor.at(), 0.0))
            });
        }
        for &line in &ground.squares[square].triggers {
            let face = FaceId::new(line, sim.map()[line].edge.side(at()) < 0);
            // What is there to be walked over cannot be used.
            if let Some((trigger, _)) = ways.armed(face).filter(|(_, action)| {
                action.triggers.on_use && !(action.triggers.on_cross && sim.is_walkable(line, feet()))
            }) {
                offer(Task::Work(trigger), &|| Some((handle(sim, at(), face)?, 0.0)));
            }
        }
        if self.last_floors.contains(&ground.sectors(square)[0]) && ground.sectors(square).len() == 1 {
            offer(Task::Endure(ground.sectors(square)[0]), &|| Some((at(), 0.0)));
        }
        if self.quarry.len() + self.targets.len() > 0 && ground.is_sample(square, SHOOTING_SPACING) {
            for actor in &self.quarry {
                let (range, top) =
                    (if actor.is_awake() { HUNTING_RANGE } else { SHOOTING_RANGE }, sim.rules()[actor.kind].stature());
                offer(Task::Hunt(actor.serial), &|| sight(actor.at(), range, [actor.feet(), actor.feet() + top]));
            }
            for &(trigger, face) in &self.targets {
                offer(Task::Work(trigger), &|| {
                    let (edge, front) = (sim.map().edge(face), &sim.map()[sim.map().sides(face)?.0.sector]);
                    let before = edge.middle().moved(edge.middle().bearing(at()).direction(), 2.0);
                    sight(before, SHOOTING_RANGE, [front.floor, front.ceiling]).filter(|_| edge.side(at()) > 0)
                });
            }
        }
        sites
    }
}

/// The point of a face to reach for, if an arm can get to it.
fn handle(sim: &Sim, at: Point, face: FaceId) -> Option<Point> {
    let edge = sim.map().edge(face);
    let arm = Edge { start: at, end: edge.nearest_inside(at, 8.0) };
    let mut crossed =
        sim.grid().lines_along(arm).filter(|line| line.line != face.line() && arm.crossing(line.edge).is_some());
    let is_square_on = at.distance(Point::from_units(edge.nearest(at))) > arm.length() * 0.97 - 1.0;
    let lets_arm_through =
        |line: &CellLine| sim.is_clear(line.line) && !sim.blocks_use(FaceId::new(line.line, line.edge.side(at) < 0));
    (arm.length() <= REACH && is_square_on && crossed.all(lets_arm_through)).then_some(arm.end)
}

fn has_foes(sim: &Sim) -> bool {
    sim.actors().any(|actor| actor.is_alive() && (sim.rules()[actor.kind].is_monster() || actor.has_trigger()))
}

fn is_hurt(sim: &Sim) -> bool {
    sim.avatar().health < 45
}

/// How long a walk a pickup is worth.
fn worth(sim: &Sim, gift: &Gift, has_foes: bool) -> u32 {
    let (inventory, health) = (&sim.player().inventory, sim.avatar().health);
    let lacks = |[amount, limit]: [i32; 2], held: i32| amount > 0 && held + amount / 2 <= limit;
    let fullness = gift
        .ammo
        .iter()
        .map(|&(ammo, _)| 100 * inventory.ammo[ammo.0 as usize] / inventory.most(ammo, sim.rules()).max(1))
        .min();
    match fullness {
        _ if gift.key.is_some_and(|key| !inventory.unlocks(key, sim.rules())) => u32::MAX,
        _ if has_foes && gift.weapon.is_some_and(|weapon| !inventory.weapons[weapon.0 as usize]) => 8000,
        _ if gift.power.is_some_and(|power| sim.rules()[power].insulates) => 500,
        _ if !has_foes && health >= 100 && gift.health[0] + gift.armour[0] < 10 => 0,
        _ if lacks(gift.health, health) && gift.health[0] >= 10 && is_hurt(sim) => 4000,
        _ if lacks(gift.health, health) || lacks(gift.armour, inventory.armour) => {
            (150 + 20 * (gift.health[0] + gift.armour[0]) as u32).min(1500)
        }
        _ if !has_foes => 0,
        Some(..15) => 1500,
        Some(..80) => 400,
        _ => 0,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Supplies,
    Exit,
    Useful,
    Hunt,
    LastResort,
}

fn urgency(sim: &Sim, task: Task, site: &Site, has_foes: bool) -> Option<Urgency> {
    Some(match task {
        Task::Fetch(serial) => {
            let gift = sim.rules()[sim.actors().find(|actor| actor.serial == serial)?.kind].gift.as_ref()?;
            match worth(sim, gift, has_foes) {
                u32::MAX => Urgency::Useful,
                worth => (site.cost < worth).then_some(Urgency::Supplies)?,
            }
        }
        Task::Hunt(_) => Urgency::Hunt,
        Task::Endure(_) => Urgency::Exit,
        Task::Work(trigger) => {
            let (action, target) = (sim.live_action(trigger)?, sim.map().triggers[trigger.0 as usize].target);
            match action.response {
                Response::Exit(_) => Urgency::Exit,
                Response::Summon(_) => Urgency::Useful,
                Response::Move(movement) => {
                    let change = |(sector, goal, _): (SectorId, f64, _)| match movement.plane {
                        Plane::Floor => (goal - sim.map()[sector].floor).abs(),
                        Plane::Ceiling => goal - sim.map()[sector].ceiling,
                    };
                    let reach = sim.sectors(&target).iter().flat_map(|&sector| sim.reach_of(sector, &movement));
                    let mut changes = reach.map(change);
                    let opens = changes.clone().any(|change| change > 0.0);
                    // A locked door that stays open may be the cover of a switch, which no route passes through.
                    let is_plain_door = matches!(target, world::Target::Sector(_)) && action.key.is_none();
                    let is_passing = is_gate(action, target) && (movement.wait.is_some() || is_plain_door);
                    (changes.any(|change| change != 0.0) && !is_passing).then_some(if opens {
                        Urgency::Useful
                    } else {
                        Urgency::LastResort
                    })?
                }
                Response::Stop | Response::Pause => Urgency::LastResort,
                _ => return None,
            }
        }
    })
}

/// The nearest of the most urgent. `tried` counts how often each has been taken up; `whim` blurs the distances.
pub fn choose(
    sim: &Sim,
    routes: &Routes,
    tried: &BTreeMap<Task, u32>,
    whim: f64,
    random: &mut fastrand::Rng,
) -> Option<Task> {
    let has_foes = has_foes(sim);
    let rank = |(&task, site): (&Task, &Site)| {
        let (urgency, tries) = (urgency(sim, task, site, has_foes)?, tried.get(&task).copied().unwrap_or(0));
        let is_slight = matches!(urgency, Urgency::Supplies | Urgency::LastResort);
        let cost = f64::from(site.cost + 200) * (1.0 + whim * random.f64());
        let round = if urgency == Urgency::LastResort { TRIES } else { tries / 2 };
        (tries < if is_slight { 1 } else { TRIES }).then_some((round, urgency, cost as u64, task))
    };
    routes.sites.iter().filter_map(rank).min().map(|(.., task)| task)
}

pub fn is_done(sim: &Sim, task: Task) -> bool {
    match task {
        Task::Fetch(serial) => !sim.actors().any(|actor| actor.serial == serial),
        Task::Hunt(serial) => !sim.actors().any(|actor| actor.serial == serial && actor.is_alive()),
        Task::Work(trigger) => sim.live_action(trigger).is_none(),
        Task::Endure(_) => false,
    }
}
