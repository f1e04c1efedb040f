//! The cheapest ways from the player to everywhere, opening each door and calling each lift once its switch is reached.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use sim::HIGHEST_STEP;
use world::rules::{Action, Response};
use world::{Angle, Point, SectorId, Target, TriggerId};

use crate::errands::{Lookout, Site, Task};
use crate::ground::{Ground, Zone};
use crate::ways::{LOW_STEP, Ways};

const NEIGHBOURS: [([i32; 2], u32); 8] =
    [([1, 0], 8), ([0, 1], 8), ([-1, 0], 8), ([0, -1], 8), ([1, 1], 11), ([-1, 1], 11), ([-1, -1], 11), ([1, -1], 11)];
const LEAP_DIRECTIONS: u32 = 32;
/// A step that has failed so often is not tried again.
const MOST_SLIPS: u32 = 3;

/// Steps that are alike: from one patch of the map, into one zone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Passage([i32; 2], Zone);

impl Passage {
    pub fn new(ground: &Ground, from: usize, to: usize) -> Self {
        Self(ground.middle(from).units().map(|along| (along / 64.0).floor() as i32), ground.squares[to].zone)
    }
}

/// What has been found not to work.
#[derive(Clone, Default)]
pub struct Lessons {
    /// The plain ways have led nowhere, so leaps from low steps are thought of too.
    pub is_bold: bool,
    pub slips: BTreeMap<Passage, u32>,
    /// Switches that do not let the player through those sectors, or not in time.
    pub useless: BTreeSet<(TriggerId, SectorId)>,
}

impl Lessons {
    pub fn count(&self) -> usize {
        self.slips.values().sum::<u32>() as usize + self.useless.len()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    Walk,
    Leap(Angle),
    /// By stepping towards there.
    Teleport(Point),
}

pub struct Routes {
    pub costs: Vec<u32>,
    previous: Vec<(u32, Gait)>,
    /// The first place from which each task can be done.
    pub sites: BTreeMap<Task, Site>,
    /// By sector, the triggers within reach that move it.
    pub openers: BTreeMap<SectorId, Vec<TriggerId>>,
}

impl Routes {
    /// From its start, each square with how it is come to.
    pub fn to(&self, site: &Site) -> Vec<(usize, Gait)> {
        let earlier = |&square: &usize| Some(self.previous[square].0 as usize).filter(|&earlier| earlier != square);
        let squares = std::iter::successors(Some(site.square), earlier);
        let mut route = Vec::from_iter(squares.map(|square| (square, self.previous[square].1)));
        route.reverse();
        route.extend(site.onto.map(|square| (square, Gait::Walk)));
        route
    }
}

struct Flood<'a> {
    ways: Ways<'a>,
    lessons: &'a Lessons,
    has_slipped: Vec<bool>,
    lookout: Lookout<'a>,
    routes: Routes,
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
    /// By sector, the steps that it may be in the way of.
    doorsteps: Vec<Vec<[usize; 2]>>,
    leaps: Vec<(Angle, [f64; 2])>,
}

/// It stops at the `wanted` task, if there is one.
pub fn find(ways: Ways<'_>, lessons: &Lessons, wanted: Option<Task>) -> Option<Routes> {
    let (start, count) = (ways.own_square()?, ways.ground.squares.len());
    let (costs, previous) = (vec![u32::MAX; count], vec![(start as u32, Gait::Walk); count]);
    let mut has_slipped = vec![false; lessons.slips.keys().map(|passage| passage.1 as usize + 1).max().unwrap_or(0)];
    lessons.slips.keys().for_each(|passage| has_slipped[passage.1 as usize] = true);
    let angles =
        (0..LEAP_DIRECTIONS).map(|turn| Angle::from_degrees(360.0 * f64::from(turn) / f64::from(LEAP_DIRECTIONS)));
    let mut flood = Flood {
        lookout: Lookout::new(&ways),
        doorsteps: vec![Vec::new(); ways.sim.map().sectors.len()],
        routes: Routes { costs, previous, sites: BTreeMap::new(), openers: BTreeMap::new() },
        frontier: BinaryHeap::from([Reverse((0, start as u32))]),
        leaps: angles.map(|angle| (angle, angle.direction())).collect(),
        ways,
        lessons,
        has_slipped,
    };
    flood.routes.costs[start] = 0;
    while let Some(Reverse((cost, square))) = flood.frontier.pop() {
        if cost == flood.routes.costs[square as usize] {
            flood.visit(square as usize, cost);
            if wanted.is_some_and(|task| flood.routes.sites.contains_key(&task)) {
                break;
            }
        }
    }
    Some(flood.routes)
}

/// Whether it is worked only when it is in the way: it goes back, can be done again, or is a door.
pub fn is_gate(action: &Action, target: Target) -> bool {
    matches!(action.response, Response::Move(movement) if !movement.repeats
        && (movement.wait.is_some() || !action.is_once || matches!(target, Target::Sector(_))))
}

impl Flood<'_> {
    fn visit(&mut self, from: usize, cost: u32) {
        for (task, site) in self.lookout.sites_at(&self.ways, from, cost, |task| self.routes.sites.contains_key(&task))
        {
            self.note(task, site);
        }
        let mut is_at_brink = false;
        for (offset, length) in NEIGHBOURS {
            let Some(to) = self.ways.ground.beside(from, offset) else { continue };
            is_at_brink |= self
                .step(from, to, cost + length)
                .is_some_and(|drop| drop > if self.lessons.is_bold { LOW_STEP } else { HIGHEST_STEP });
        }
        for place in 0..if is_at_brink { self.leaps.len() } else { 0 } {
            let (angle, direction) = self.leaps[place];
            if let Some(to) = self.ways.leap(from, direction) {
                let length = self.ways.ground.middle(from).distance(self.ways.ground.middle(to));
                self.arrive([from, to, to], cost + 400 + 6 * length as u32, Gait::Leap(angle));
            }
        }
    }

    /// Gives how far it can drop, if it can be taken.
    fn step(&mut self, from: usize, to: usize, cost: u32) -> Option<f64> {
        let ground = self.ways.ground;
        let Some(drop) = self.ways.drop(from, to) else {
            for sector in ground.sectors(from).iter().chain(ground.sectors(to)) {
                self.doorsteps[sector.0 as usize].push([from, to]);
            }
            return None;
        };
        let cost = cost + if drop > HIGHEST_STEP { 200 } else { 0 };
        if !ground.squares[from].triggers.is_empty() && self.slips(from, to) < MOST_SLIPS {
            if let Some(at) = self.ways.teleport(from, to) {
                let floor = self.ways.sim.map()[self.ways.sim.map().sector_at(self.ways.sim.grid(), at)?].floor;
                self.arrive(
                    [from, to, self.ways.square_for(at, floor)?],
                    cost + 100,
                    Gait::Teleport(ground.middle(to)),
                );
                return None;
            }
            for (trigger, _) in Vec::from_iter(self.ways.crossed(from, to)) {
                self.note(
                    Task::Work(trigger),
                    Site { square: from, onto: Some(to), mark: ground.middle(to), slope: 0.0, cost },
                );
            }
        }
        self.arrive([from, to, to], cost, Gait::Walk);
        let is_same = ground.squares[from].zone == ground.squares[to].zone;
        Some(if is_same { drop } else { self.ways.room(from).floors[1] - self.ways.room(to).floors[0] })
    }

    fn slips(&self, from: usize, to: usize) -> u32 {
        let has_slipped = self.has_slipped.get(self.ways.ground.squares[to].zone as usize) == Some(&true);
        has_slipped
            .then(|| self.lessons.slips.get(&Passage::new(self.ways.ground, from, to)).copied())
            .flatten()
            .unwrap_or(0)
    }

    /// A step into one square may `end` in another.
    fn arrive(&mut self, [from, into, end]: [usize; 3], cost: u32, gait: Gait) {
        if cost >= self.routes.costs[end] {
            return;
        }
        let slips = self.slips(from, into);
        let cost = cost
            + 60 * slips
            + 6 * u32::from(self.ways.ground.squares[end].is_by_wall)
            + 30 * u32::from(self.ways.overhangs(end))
            + 10 * self.ways.harm(end) as u32
            + 400 * u32::from(self.lookout.is_blocked(end));
        if slips < MOST_SLIPS && cost < self.routes.costs[end] {
            (self.routes.costs[end], self.routes.previous[end]) = (cost, (from as u32, gait));
            self.frontier.push(Reverse((cost, end as u32)));
        }
    }

    fn note(&mut self, task: Task, site: Site) {
        if self.routes.sites.contains_key(&task) {
            return;
        }
        self.routes.sites.insert(task, site);
        let (sim, Task::Work(trigger)) = (self.ways.sim, task) else { return };
        let target = sim.map().triggers[trigger.0 as usize].target;
        let Some(Response::Move(movement)) =
            sim.live_action(trigger).filter(|action| is_gate(action, target)).map(|action| action.response)
        else {
            return;
        };
        for &sector in sim.sectors(&target).iter().filter(|&&sector| !self.lessons.useless.contains(&(trigger, sector)))
        {
            let (goal, own) = (sim.goal(sector, &movement), &sim.map()[sector]);
            if goal > own.ceiling || (movement.plane == world::rules::Plane::Floor && goal != own.floor) {
                self.routes.openers.entry(sector).or_default().push(trigger);
            }
            if self.ways.allow(sector, movement.plane, goal) {
                for [from, to] in std::mem::take(&mut self.doorsteps[sector.0 as usize]) {
                    let way_back = self.ways.ground.middle(site.square).distance(self.ways.ground.middle(from));
                    self.step(from, to, site.cost + 100 + way_back as u32);
                }
            }
        }
    }
}
