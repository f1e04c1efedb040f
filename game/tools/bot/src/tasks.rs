//! Finds the tasks in a map and the places from which each can be done, and chooses the most urgent task.

use std::collections::{BTreeMap, HashMap};

use sim::{AffectedSector, EYE_HEIGHT, Sim, SimActor};
use world::rules::{ActionBehaviour, ActionRule, Pickup, Plane, Refill};
use world::{CellLine, Edge, FaceId, Point, SectorId, TriggerId, TriggerTarget};

use crate::nav_grid::{SquareId, USE_RANGE};
use crate::traversal::Traversal;

const SHOOTING_RANGE: f64 = 1800.0;
const HUNTING_RANGE: f64 = 700.0;
/// The spacing, in squares, of the places that are considered for shooting from.
const SHOOTING_SPACING: i32 = 3;
/// A task is abandoned after this many tries.
const MAX_TRIES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// Pick up the item that has this serial number.
    PickUp(u32),
    /// Kill the actor that has this serial number.
    Kill(u32),
    Activate(TriggerId),
    /// Stand on a floor that ends the map.
    StandOnExitFloor(SectorId),
}

#[derive(Clone, Copy)]
pub struct TaskSite {
    pub square: SquareId,
    /// The square to step onto afterwards, if the task is to cross a line.
    pub onto: Option<SquareId>,
    /// The point to face, or to walk towards, after arriving.
    pub aim_point: Point,
    pub slope: f64,
    pub cost: u32,
}

/// Finds the tasks that can be done from each square.
pub struct TaskFinder<'a> {
    pickups: HashMap<usize, Vec<&'a SimActor>>,
    victims: Vec<&'a SimActor>,
    targets: Vec<(TriggerId, FaceId)>,
    exit_floors: Vec<SectorId>,
    /// What stands on each square.
    contents: Vec<SquareContents>,
}

#[derive(Clone, Copy, Default)]
struct SquareContents {
    has_pickup: bool,
    has_breakable: bool,
}

/// Whether an actor is an obstacle that can be destroyed, such as a barrel.
pub fn is_breakable(sim: &Sim, actor: &SimActor) -> bool {
    actor.is_alive()
        && actor.is_solid()
        && !sim.rules()[actor.kind].is_monster()
        && !sim.rules()[actor.kind].is_voodoo_doll
}

impl<'a> TaskFinder<'a> {
    pub fn new(traversal: &Traversal<'a>) -> Self {
        let sim = traversal.sim;
        let nav_grid = traversal.nav_grid;
        let mut pickups = HashMap::<usize, Vec<&SimActor>>::new();
        let mut contents = vec![SquareContents::default(); nav_grid.squares.len()];
        let has_enemies = has_enemies(sim);
        for actor in sim.actors() {
            let rule = &sim.rules()[actor.kind];
            if rule.pickup.as_ref().is_some_and(|pickup| worth(sim, pickup, has_enemies) > 0) {
                for square in nav_grid.within(actor.at(), rule.radius + 23.0) {
                    pickups.entry(square).or_default().push(actor);
                    contents[square].has_pickup = true;
                }
            } else if is_breakable(sim, actor) {
                for square in nav_grid.within(actor.at(), rule.radius + 17.0) {
                    contents[square].has_breakable = true;
                }
            }
        }
        let holds_key = |actor: &SimActor| {
            sim.rules()[actor.kind]
                .drops
                .iter()
                .any(|&drop| sim.rules()[drop].pickup.as_ref().is_some_and(|pickup| pickup.key.is_some()))
        };
        let usable_trigger = sim.map().faces().filter_map(|(face, _)| Some((traversal.usable_trigger(face)?, face)));
        Self {
            pickups,
            victims: sim
                .actors()
                .filter(|actor| actor.is_alive() && (actor.has_trigger() || holds_key(actor)))
                .collect(),
            targets: usable_trigger
                .filter(|((_, action), _)| action.activation.on_shot)
                .map(|((trigger, _), face)| (trigger, face))
                .collect(),
            exit_floors: sim
                .effects()
                .filter(|(_, effect)| effect.exit_health.is_some())
                .map(|(sector, _)| sector)
                .collect(),
            contents,
        }
    }

    pub fn is_blocked(&self, square: SquareId) -> bool {
        self.contents[square].has_breakable
    }

    pub fn sites_at(
        &self,
        traversal: &Traversal<'_>,
        square: SquareId,
        cost: u32,
        is_known: impl Fn(Task) -> bool,
    ) -> Vec<(Task, TaskSite)> {
        let sim = traversal.sim;
        let nav_grid = traversal.nav_grid;
        let mut sites = Vec::new();
        let at = || nav_grid.centre(square);
        let feet = || traversal.possible_heights(square).floors[0];
        let mut offer = |task: Task, aim: &dyn Fn() -> Option<(Point, f64)>| {
            if !is_known(task)
                && let Some((aim_point, slope)) = aim()
            {
                sites.push((task, TaskSite { square, onto: None, aim_point, slope, cost }));
            }
        };
        let sight = |aim_point: Point, range: f64, heights: [f64; 2]| {
            let [low, high] = (at().distance(aim_point) < range)
                .then(|| sim.visible_slopes(at(), feet() + EYE_HEIGHT, aim_point, heights))??;
            Some((aim_point, (low + high) / 2.0))
                .filter(|(_, slope)| slope.abs() < 0.7 && (high - low) * at().distance(aim_point) > 4.0)
        };
        for actor in self.contents[square].has_pickup.then(|| &self.pickups[&square]).into_iter().flatten() {
            offer(Task::PickUp(actor.serial), &|| {
                // The item may be on a lift, and the player can ride the lift up to the item.
                let is_level = |floor: &f64| (-30.0..=54.0).contains(&(actor.feet() - floor));
                let floor = traversal.possible_heights(square).floors.into_iter().find(is_level)?;
                sim.visible_slopes(at(), floor + EYE_HEIGHT, actor.at(), [actor.feet(), actor.feet() + 56.0])?;
                Some((actor.at(), 0.0))
            });
        }
        for &line in &nav_grid.squares[square].triggers {
            let face = FaceId::new(line, sim.map()[line].edge.side(at()) < 0);
            // A line that is triggered by crossing, and can be walked over, cannot also be used.
            if let Some((trigger, _)) = traversal.usable_trigger(face).filter(|(_, action)| {
                action.activation.on_use && !(action.activation.on_cross && sim.is_walkable(line, feet()))
            }) {
                offer(Task::Activate(trigger), &|| Some((use_point(sim, at(), face)?, 0.0)));
            }
        }
        if self.exit_floors.contains(&nav_grid.sectors(square)[0]) && nav_grid.sectors(square).len() == 1 {
            offer(Task::StandOnExitFloor(nav_grid.sectors(square)[0]), &|| Some((at(), 0.0)));
        }
        if self.victims.len() + self.targets.len() > 0 && nav_grid.is_sample(square, SHOOTING_SPACING) {
            for actor in &self.victims {
                let range = if actor.is_awake() { HUNTING_RANGE } else { SHOOTING_RANGE };
                let top = sim.rules()[actor.kind].effective_height();
                offer(Task::Kill(actor.serial), &|| sight(actor.at(), range, [actor.feet(), actor.feet() + top]));
            }
            for &(trigger, face) in &self.targets {
                offer(Task::Activate(trigger), &|| {
                    let edge = sim.map().edge(face);
                    let front = &sim.map()[sim.map().sides(face)?.0.sector];
                    let before = edge.middle().moved(edge.middle().angle_to(at()).direction(), 2.0);
                    sight(before, SHOOTING_RANGE, [front.floor, front.ceiling]).filter(|_| edge.side(at()) > 0)
                });
            }
        }
        sites
    }
}

/// The point on a face to aim the "use" action at, if the player can reach the face from `at`.
fn use_point(sim: &Sim, at: Point, face: FaceId) -> Option<Point> {
    let edge = sim.map().edge(face);
    let arm = Edge { start: at, end: edge.nearest_inside(at, 8.0) };
    let mut crossed =
        sim.grid().lines_along(arm).filter(|line| line.line != face.line() && arm.crossing(line.edge).is_some());
    let is_square_on = at.distance(Point::from_units(edge.nearest(at))) > arm.length() * 0.97 - 1.0;
    let lets_arm_through = |line: &CellLine| {
        sim.is_line_open(line.line) && !sim.blocks_use(FaceId::new(line.line, line.edge.side(at) < 0))
    };
    (arm.length() <= USE_RANGE && is_square_on && crossed.all(lets_arm_through)).then_some(arm.end)
}

fn has_enemies(sim: &Sim) -> bool {
    sim.actors().any(|actor| actor.is_alive() && (sim.rules()[actor.kind].is_monster() || actor.has_trigger()))
}

fn is_hurt(sim: &Sim) -> bool {
    sim.player_actor().health < 45
}

/// The highest route cost that a pickup is worth. A key that the player lacks is worth `u32::MAX`.
fn worth(sim: &Sim, pickup: &Pickup, has_enemies: bool) -> u32 {
    let inventory = &sim.player().inventory;
    let health = sim.player_actor().health;
    let lacks = |Refill { amount, limit }: Refill, held: i32| amount > 0 && held + amount / 2 <= limit;
    let fullness = pickup
        .ammo
        .iter()
        .map(|&(ammo, _)| 100 * inventory.ammo[ammo.0 as usize] / inventory.max_ammo(ammo, sim.rules()).max(1))
        .min();
    match fullness {
        _ if pickup.key.is_some_and(|key| !inventory.unlocks(key, sim.rules())) => u32::MAX,
        _ if has_enemies && pickup.weapon.is_some_and(|weapon| !inventory.weapons[weapon.0 as usize]) => 8000,
        _ if pickup.power.is_some_and(|power| sim.rules()[power].blocks_floor_damage) => 500,
        _ if !has_enemies && health >= 100 && pickup.health.amount + pickup.armour.amount < 10 => 0,
        _ if lacks(pickup.health, health) && pickup.health.amount >= 10 && is_hurt(sim) => 4000,
        _ if lacks(pickup.health, health) || lacks(pickup.armour, inventory.armour) => {
            (150 + 20 * (pickup.health.amount + pickup.armour.amount) as u32).min(1500)
        }
        _ if !has_enemies => 0,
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
    Kill,
    LastResort,
}

fn urgency(sim: &Sim, task: Task, site: &TaskSite, has_enemies: bool) -> Option<Urgency> {
    Some(match task {
        Task::PickUp(serial) => {
            let pickup = sim.rules()[sim.actors().find(|actor| actor.serial == serial)?.kind].pickup.as_ref()?;
            match worth(sim, pickup, has_enemies) {
                u32::MAX => Urgency::Useful,
                worth => (site.cost < worth).then_some(Urgency::Supplies)?,
            }
        }
        Task::Kill(_) => Urgency::Kill,
        Task::StandOnExitFloor(_) => Urgency::Exit,
        Task::Activate(trigger) => {
            let action = sim.live_action(trigger)?;
            let target = sim.map().triggers[trigger.0 as usize].target;
            match action.behaviour {
                ActionBehaviour::Exit(_) => Urgency::Exit,
                ActionBehaviour::Summon(_) => Urgency::Useful,
                ActionBehaviour::Move(movement) => {
                    let change = |AffectedSector { sector, goal, .. }| match movement.plane {
                        Plane::Floor => (goal - sim.map()[sector].floor).abs(),
                        Plane::Ceiling => goal - sim.map()[sector].ceiling,
                    };
                    let reach = sim.sectors(&target).iter().flat_map(|&sector| sim.affected_sectors(sector, &movement));
                    let mut changes = reach.map(change);
                    let opens = changes.clone().any(|change| change > 0.0);
                    // A locked door that stays open may be the cover of a switch, which no route passes through.
                    let is_plain_door = matches!(target, TriggerTarget::Sector(_)) && action.lock.is_none();
                    let is_passing = is_gate(action, target) && (movement.wait_ticks.is_some() || is_plain_door);
                    (changes.any(|change| change != 0.0) && !is_passing).then_some(if opens {
                        Urgency::Useful
                    } else {
                        Urgency::LastResort
                    })?
                }
                ActionBehaviour::Stop | ActionBehaviour::Pause(_) => Urgency::LastResort,
                _ => return None,
            }
        }
    })
}

/// Chooses the nearest of the most urgent tasks. `tried` counts the attempts at each task. `randomness` sets how much
/// random noise is added to the distances.
pub fn choose(
    sim: &Sim,
    sites: &BTreeMap<Task, TaskSite>,
    tried: &BTreeMap<Task, u32>,
    randomness: f64,
    random: &mut fastrand::Rng,
) -> Option<Task> {
    let has_enemies = has_enemies(sim);
    let rank = |(&task, site): (&Task, &TaskSite)| {
        let urgency = urgency(sim, task, site, has_enemies)?;
        let tries = tried.get(&task).copied().unwrap_or(0);
        let is_slight = matches!(urgency, Urgency::Supplies | Urgency::LastResort);
        let cost = f64::from(site.cost + 200) * (1.0 + randomness * random.f64());
        let round = if urgency == Urgency::LastResort { MAX_TRIES } else { tries / 2 };
        (tries < if is_slight { 1 } else { MAX_TRIES }).then_some((round, urgency, cost as u64, task))
    };
    sites.iter().filter_map(rank).min().map(|(.., task)| task)
}

pub fn is_done(sim: &Sim, task: Task) -> bool {
    match task {
        Task::PickUp(serial) => !sim.actors().any(|actor| actor.serial == serial),
        Task::Kill(serial) => !sim.actors().any(|actor| actor.serial == serial && actor.is_alive()),
        Task::Activate(trigger) => sim.live_action(trigger).is_none(),
        Task::StandOnExitFloor(_) => false,
    }
}

/// Whether an action is triggered only when its sector blocks a route. This holds for movements that return, movements
/// that can be triggered again, and doors.
pub fn is_gate(action: &ActionRule, target: TriggerTarget) -> bool {
    matches!(action.behaviour, ActionBehaviour::Move(movement) if !movement.repeats
        && (movement.wait_ticks.is_some() || !action.is_once || matches!(target, TriggerTarget::Sector(_))))
}
