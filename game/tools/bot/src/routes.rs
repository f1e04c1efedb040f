//! Finds the cheapest route from the player to every square, with Dijkstra's algorithm. A door or lift counts as
//! passable once the search has reached its switch.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use sim::MAX_STEP_HEIGHT;
use world::rules::ActionBehaviour;
use world::{Angle, Point, SectorId, TriggerId};

use crate::nav_grid::{NavGrid, SquareId, Zone};
use crate::tasks::{Task, TaskFinder, TaskSite, is_gate};
use crate::traversal::{LOW_STEP, Traversal};

const NEIGHBOURS: [([i32; 2], u32); 8] =
    [([1, 0], 8), ([0, 1], 8), ([-1, 0], 8), ([0, -1], 8), ([1, 1], 11), ([-1, 1], 11), ([-1, -1], 11), ([1, -1], 11)];
const LEAP_DIRECTIONS: u32 = 32;
/// A step that has failed this many times is not tried again.
const MAX_STEP_FAILURES: u32 = 3;

/// A group of similar steps: all those from one 64-unit block of the map into one zone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passage {
    from_block: [i32; 2],
    to_zone: Zone,
}

impl Passage {
    pub fn new(nav_grid: &NavGrid, from: SquareId, to: SquareId) -> Self {
        let from_block = nav_grid.centre(from).units().map(|along| (along / 64.0).floor() as i32);
        Self { from_block, to_zone: nav_grid.squares[to].zone }
    }
}

/// What the bot has learnt from failed attempts.
#[derive(Clone, Default)]
pub struct FailureLog {
    /// Whether leaps from low steps are considered too. This is set after the ordinary routes have led nowhere.
    pub allows_low_leaps: bool,
    pub step_failures: BTreeMap<Passage, u32>,
    /// Pairs of a switch and a sector, where the switch does not let the player through the sector in time, or at all.
    pub useless_switches: BTreeSet<(TriggerId, SectorId)>,
}

impl FailureLog {
    pub fn count(&self) -> usize {
        self.step_failures.values().sum::<u32>() as usize + self.useless_switches.len()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveKind {
    Walk,
    Leap(Angle),
    /// Enter a teleporter by stepping towards this point.
    Teleport(Point),
}

/// One step of a route.
#[derive(Clone, Copy)]
pub struct RouteStep {
    pub square: SquareId,
    /// The move that enters the square.
    pub move_kind: MoveKind,
}

/// How the cheapest route enters a square.
#[derive(Clone, Copy)]
struct Arrival {
    from: SquareId,
    move_kind: MoveKind,
}

pub struct Routes {
    pub costs: Vec<u32>,
    previous: Vec<Arrival>,
    /// For each task, the first place found from which it can be done.
    pub sites: BTreeMap<Task, TaskSite>,
    /// For each sector, the reachable triggers that move it.
    pub openers: BTreeMap<SectorId, Vec<TriggerId>>,
}

impl Routes {
    /// The route to a site, starting at the player.
    pub fn to(&self, site: &TaskSite) -> Vec<RouteStep> {
        let earlier = |&square: &SquareId| Some(self.previous[square].from).filter(|&earlier| earlier != square);
        let squares = std::iter::successors(Some(site.square), earlier);
        let mut route =
            Vec::from_iter(squares.map(|square| RouteStep { square, move_kind: self.previous[square].move_kind }));
        route.reverse();
        route.extend(site.onto.map(|square| RouteStep { square, move_kind: MoveKind::Walk }));
        route
    }
}

struct RouteSearch<'a> {
    traversal: Traversal<'a>,
    failure_log: &'a FailureLog,
    zone_has_failures: Vec<bool>,
    task_finder: TaskFinder<'a>,
    routes: Routes,
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
    /// For each sector, the steps (from, to) that it may be blocking. They are retried when the sector can move.
    blocked_steps: Vec<Vec<[SquareId; 2]>>,
    leaps: Vec<(Angle, [f64; 2])>,
}

/// Searches outwards from the player. The search stops early on finding a site for the `wanted` task, if one is given.
pub fn find(traversal: Traversal<'_>, failure_log: &FailureLog, wanted: Option<Task>) -> Option<Routes> {
    let start = traversal.own_square()?;
    let count = traversal.nav_grid.squares.len();
    let costs = vec![u32::MAX; count];
    let previous = vec![Arrival { from: start, move_kind: MoveKind::Walk }; count];
    let mut zone_has_failures =
        vec![false; failure_log.step_failures.keys().map(|passage| passage.to_zone as usize + 1).max().unwrap_or(0)];
    for passage in failure_log.step_failures.keys() {
        zone_has_failures[passage.to_zone as usize] = true;
    }
    let angles =
        (0..LEAP_DIRECTIONS).map(|turn| Angle::from_degrees(360.0 * f64::from(turn) / f64::from(LEAP_DIRECTIONS)));
    let mut search = RouteSearch {
        task_finder: TaskFinder::new(&traversal),
        blocked_steps: vec![Vec::new(); traversal.sim.map().sectors.len()],
        routes: Routes { costs, previous, sites: BTreeMap::new(), openers: BTreeMap::new() },
        frontier: BinaryHeap::from([Reverse((0, start as u32))]),
        leaps: angles.map(|angle| (angle, angle.direction())).collect(),
        traversal,
        failure_log,
        zone_has_failures,
    };
    search.routes.costs[start] = 0;
    while let Some(Reverse((cost, square))) = search.frontier.pop() {
        if cost == search.routes.costs[square as usize] {
            search.visit(square as usize, cost);
            if wanted.is_some_and(|task| search.routes.sites.contains_key(&task)) {
                break;
            }
        }
    }
    Some(search.routes)
}

impl RouteSearch<'_> {
    fn visit(&mut self, from: SquareId, cost: u32) {
        for (task, site) in
            self.task_finder.sites_at(&self.traversal, from, cost, |task| self.routes.sites.contains_key(&task))
        {
            self.add_site(task, site);
        }
        let mut is_at_ledge = false;
        for (offset, length) in NEIGHBOURS {
            let Some(to) = self.traversal.nav_grid.neighbour(from, offset) else { continue };
            is_at_ledge |= self
                .step(from, to, cost + length)
                .is_some_and(|drop| drop > if self.failure_log.allows_low_leaps { LOW_STEP } else { MAX_STEP_HEIGHT });
        }
        if !is_at_ledge {
            return;
        }
        for index in 0..self.leaps.len() {
            let (angle, direction) = self.leaps[index];
            if let Some(to) = self.traversal.leap(from, direction) {
                let length = self.traversal.nav_grid.centre(from).distance(self.traversal.nav_grid.centre(to));
                self.arrive(from, to, to, cost + 400 + 6 * length as u32, MoveKind::Leap(angle));
            }
        }
    }

    /// Tries a step to a neighbouring square. Returns the greatest possible drop, or `None` if the step is blocked or
    /// teleports.
    fn step(&mut self, from: SquareId, to: SquareId, cost: u32) -> Option<f64> {
        let nav_grid = self.traversal.nav_grid;
        let Some(drop) = self.traversal.drop_height(from, to) else {
            for sector in nav_grid.sectors(from).iter().chain(nav_grid.sectors(to)) {
                self.blocked_steps[sector.0 as usize].push([from, to]);
            }
            return None;
        };
        let cost = cost + if drop > MAX_STEP_HEIGHT { 200 } else { 0 };
        if !nav_grid.squares[from].triggers.is_empty() && self.step_failures(from, to) < MAX_STEP_FAILURES {
            if let Some(at) = self.traversal.teleport(from, to) {
                let floor =
                    self.traversal.sim.map()[self.traversal.sim.map().sector_at(self.traversal.sim.grid(), at)?].floor;
                self.arrive(
                    from,
                    to,
                    self.traversal.square_for(at, floor)?,
                    cost + 100,
                    MoveKind::Teleport(nav_grid.centre(to)),
                );
                return None;
            }
            for (trigger, _) in Vec::from_iter(self.traversal.crossed(from, to)) {
                self.add_site(
                    Task::Activate(trigger),
                    TaskSite { square: from, onto: Some(to), aim_point: nav_grid.centre(to), slope: 0.0, cost },
                );
            }
        }
        self.arrive(from, to, to, cost, MoveKind::Walk);
        let is_same = nav_grid.squares[from].zone == nav_grid.squares[to].zone;
        Some(if is_same {
            drop
        } else {
            self.traversal.possible_heights(from).floors[1] - self.traversal.possible_heights(to).floors[0]
        })
    }

    fn step_failures(&self, from: SquareId, to: SquareId) -> u32 {
        let zone_has_failures =
            self.zone_has_failures.get(self.traversal.nav_grid.squares[to].zone as usize) == Some(&true);
        if !zone_has_failures {
            return 0;
        }
        self.failure_log.step_failures.get(&Passage::new(self.traversal.nav_grid, from, to)).copied().unwrap_or(0)
    }

    /// Records a move, if it is the cheapest way to `end` so far. `end` differs from `into` after a teleport.
    fn arrive(&mut self, from: SquareId, into: SquareId, end: SquareId, cost: u32, move_kind: MoveKind) {
        if cost >= self.routes.costs[end] {
            return;
        }
        let step_failures = self.step_failures(from, into);
        let cost = cost
            + 60 * step_failures
            + 6 * u32::from(self.traversal.nav_grid.squares[end].is_near_wall)
            + 30 * u32::from(self.traversal.overhangs(end))
            + 10 * self.traversal.floor_damage(end) as u32
            + 400 * u32::from(self.task_finder.is_blocked(end));
        if step_failures < MAX_STEP_FAILURES && cost < self.routes.costs[end] {
            self.routes.costs[end] = cost;
            self.routes.previous[end] = Arrival { from, move_kind };
            self.frontier.push(Reverse((cost, end as u32)));
        }
    }

    fn add_site(&mut self, task: Task, site: TaskSite) {
        if self.routes.sites.contains_key(&task) {
            return;
        }
        self.routes.sites.insert(task, site);
        let (sim, Task::Activate(trigger)) = (self.traversal.sim, task) else { return };
        let target = sim.map().triggers[trigger.0 as usize].target;
        let Some(ActionBehaviour::Move(movement)) =
            sim.live_action(trigger).filter(|action| is_gate(action, target)).map(|action| action.behaviour)
        else {
            return;
        };
        for &sector in sim
            .sectors(&target)
            .iter()
            .filter(|&&sector| !self.failure_log.useless_switches.contains(&(trigger, sector)))
        {
            let goal = sim.movement_goal(sector, &movement);
            let own = &sim.map()[sector];
            if goal > own.ceiling || (movement.plane == world::rules::Plane::Floor && goal != own.floor) {
                self.routes.openers.entry(sector).or_default().push(trigger);
            }
            if self.traversal.allow(sector, movement.plane, goal) {
                for [from, to] in std::mem::take(&mut self.blocked_steps[sector.0 as usize]) {
                    let way_back =
                        self.traversal.nav_grid.centre(site.square).distance(self.traversal.nav_grid.centre(from));
                    self.step(from, to, site.cost + 100 + way_back as u32);
                }
            }
        }
    }
}
