//! Ice and mud, wind, currents and point forces.
//!
//! The figures that turn a line's length into a force were measured in dsda-doom.

use std::collections::BTreeMap;

use world::appearance::FalsePlanes;
use world::rules::{ActionBehaviour, ForceKind, ForceRule, SectorEffect, ThingId};
use world::{Bounds, Edge, Grid, Map, Point, Rules, SectorId, TriggerTarget, dot};

use crate::Sim;
use crate::actor::ActorSlot;
use crate::actor_grid::{Layer, Search};
use crate::map_tables::MapTables;
use crate::motion::FRICTION;

/// A wind or a current gives one unit of speed a tick for this many units of its line's length.
const LINE_LENGTH_PER_PUSH: f64 = 128.0;
/// A point force's push at a distance of one unit, for each unit of its range.
const POINT_PUSH_PER_RANGE: f64 = 64.0;
/// The least share of their usual thrust that a player has on any floor.
const MIN_GRIP: f64 = 1.0 / 64.0;
/// In mud, a player's thrust doubles at each of these speeds.
const MUD_GEAR_SPEEDS: [f64; 3] = [0.229, 0.458, 0.916];

#[derive(Clone, Copy)]
struct FloorFriction {
    kept: f64,
    is_switched: bool,
}

/// Which winds or currents add up to one [`Flow`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FlowKind {
    target: TriggerTarget,
    is_switched: bool,
    /// For a wind, a body that stands with its edge on a higher floor is not in the air.
    is_wind: bool,
}

/// The speed that a wind or a current gives a player in each tick.
#[derive(Clone, Copy, Default)]
struct Flow {
    in_air: [f64; 2],
    on_floor: [f64; 2],
    under_water: [f64; 2],
}

/// Which point forces add up to one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PointKind {
    source: ThingId,
    target: TriggerTarget,
    is_switched: bool,
}

#[derive(Clone, Copy, Default)]
struct PointStrength {
    range: f64,
    /// The speed that a body gains at the source itself. A pull is negative.
    push: f64,
}

#[derive(Clone, Copy)]
struct PointForce {
    at: Point,
    sector: SectorId,
    is_switched: bool,
    strength: PointStrength,
}

#[derive(Default)]
pub struct Forces {
    /// Each sector's friction, if it is not the usual one. Empty if no sector has any.
    frictions: Vec<Option<FloorFriction>>,
    flows: Vec<(FlowKind, Flow)>,
    points: Vec<PointForce>,
}

impl Forces {
    pub fn new(map: &Map, grid: &Grid, rules: &Rules, tables: &MapTables) -> Self {
        // Forces of one kind on one target are added up, so that a tick's cost does not grow as lines times sectors.
        let mut frictions = BTreeMap::new();
        let mut flows = BTreeMap::<FlowKind, Flow>::new();
        let mut points = BTreeMap::<PointKind, PointStrength>::new();
        for standing in tables.standing_actions(map, rules) {
            let ActionBehaviour::Force(ForceRule { kind, is_switched }) = standing.action.behaviour else { continue };
            let target = standing.target;
            let line = standing.line_vector(map);
            let length = rough_length(line).floor();
            let full_push = line.map(|part| part / LINE_LENGTH_PER_PUSH);
            match kind {
                ForceKind::Friction(kept) => {
                    let kept = kept.unwrap_or(friction_of_line(length));
                    frictions.insert(target, FloorFriction { kept, is_switched });
                }
                ForceKind::Wind(push) => {
                    let half_of_line = line.map(|part| (part / 2.0).floor() / LINE_LENGTH_PER_PUSH);
                    let flow = flows.entry(FlowKind { target, is_switched, is_wind: true }).or_default();
                    add_to(&mut flow.in_air, push.unwrap_or(full_push));
                    add_to(&mut flow.on_floor, push.map_or(half_of_line, |push| push.map(|part| part / 2.0)));
                }
                ForceKind::Current(push) => {
                    let flow = flows.entry(FlowKind { target, is_switched, is_wind: false }).or_default();
                    add_to(&mut flow.on_floor, push.unwrap_or(full_push));
                    add_to(&mut flow.under_water, push.unwrap_or(full_push));
                }
                ForceKind::Point { range, pusher, puller } => {
                    let range = range.unwrap_or(2.0 * length);
                    for (source, sign) in [(pusher, 1.0), (puller, -1.0)] {
                        let Some(source) = source else { continue };
                        let strength = points.entry(PointKind { source, target, is_switched }).or_default();
                        strength.range = strength.range.max(range);
                        strength.push += sign * range * POINT_PUSH_PER_RANGE;
                    }
                }
            }
        }
        let mut forces = Self { flows: Vec::from_iter(flows), ..Self::default() };
        for (target, friction) in frictions {
            forces.frictions.resize(map.sectors.len(), None);
            for sector in tables.sectors(&target) {
                forces.frictions[sector.0 as usize] = Some(friction);
            }
        }
        let mut sources = BTreeMap::new();
        for (PointKind { source, target, is_switched }, strength) in points {
            let places = sources.entry(source).or_insert_with(|| places_by_sector(map, grid, rules, source));
            for &sector in tables.sectors(&target) {
                forces.points.extend(places.get(&sector).map(|&at| PointForce { at, sector, is_switched, strength }));
            }
        }
        forces
    }
}

fn add_to(sum: &mut [f64; 2], more: [f64; 2]) {
    *sum = [sum[0] + more[0], sum[1] + more[1]];
}

/// For each sector that has a thing of this kind, where the first of them is.
fn places_by_sector(map: &Map, grid: &Grid, rules: &Rules, kind: ThingId) -> BTreeMap<SectorId, Point> {
    let things = map.things.iter().rev().filter(|thing| rules.thing_kinds.get(&thing.kind) == Some(&kind));
    things.filter_map(|thing| Some((map.sector_at(grid, thing.pose.at)?, thing.pose.at))).collect()
}

/// Doom's estimate of a vector's length, which is up to an eighth too long.
fn rough_length(vector: [f64; 2]) -> f64 {
    let [east, north] = vector.map(f64::abs);
    east.max(north) + east.min(north) / 2.0
}

/// A line of up to 100 units makes mud, and a longer one makes ice.
fn friction_of_line(length: f64) -> f64 {
    (0.812_48 + length * 0.000_937_5).min(1.0)
}

impl Sim {
    /// The fraction of its speed that a body on the ground keeps after a tick. Mud counts before ice.
    pub(crate) fn friction_under(&self, actor: ActorSlot) -> f64 {
        if self.forces.frictions.is_empty() {
            return FRICTION;
        }
        let friction = |sector: SectorId| {
            let friction = self.forces.frictions[sector.0 as usize]?;
            let is_on = !friction.is_switched || self.has_effect(sector, |effect| effect.enables_friction);
            (is_on && self.rests_on(actor, sector)).then_some(friction.kept)
        };
        self.touched_sectors(actor).filter_map(friction).reduce(f64::min).unwrap_or(FRICTION)
    }

    /// The share of their usual thrust that a player has on the floor under them.
    pub(crate) fn grip_under(&self, actor: ActorSlot) -> f64 {
        let kept = self.friction_under(actor);
        if kept == FRICTION {
            return 1.0;
        }
        if kept > FRICTION {
            return if kept < 1.0 { 10.422 * (1.0022 - kept) } else { MIN_GRIP };
        }
        let [east, north, _] = self.actors[actor].velocity;
        let gears = MUD_GEAR_SPEEDS.iter().filter(|&&speed| rough_length([east, north]) > speed).count();
        (2.5 * (kept - 0.856_45)).max(MIN_GRIP) * f64::from(1 << gears)
    }

    pub(crate) fn run_forces(&mut self) {
        let is_on = |sim: &Self, sector: SectorId, is_switched: bool| {
            !is_switched || sim.has_effect(sector, |effect| effect.enables_pushers)
        };
        for index in 0..self.forces.flows.len() {
            let (FlowKind { target, is_switched, is_wind }, flow) = self.forces.flows[index];
            for place in 0..self.tables.sectors(&target).len() {
                let sector = self.tables.sectors(&target)[place];
                if is_on(self, sector, is_switched) {
                    self.push_actors_in(sector, |sim, actor| sim.push_of_flow(&flow, is_wind, sector, actor));
                }
            }
        }
        for index in 0..self.forces.points.len() {
            let point = self.forces.points[index];
            if is_on(self, point.sector, point.is_switched) {
                let area = Bounds::around(point.at);
                self.push_actors_near(area, point.strength.range, |sim, actor| sim.push_of_point(&point, actor));
            }
        }
    }

    fn push_of_flow(&self, flow: &Flow, is_wind: bool, sector: SectorId, actor: ActorSlot) -> Option<[f64; 2]> {
        if !self.counts_as_player(actor) {
            return None;
        }
        let data = &self.actors[actor];
        let feet = data.body.feet;
        Some(match self.water_level(sector) {
            Some(level) if feet > level => flow.in_air,
            Some(level) if self.camera().height < level => flow.under_water,
            Some(_) => flow.on_floor,
            None if feet <= self.map[sector].floor || (is_wind && data.is_on_ground()) => flow.on_floor,
            None => flow.in_air,
        })
    }

    fn push_of_point(&self, point: &PointForce, actor: ActorSlot) -> Option<[f64; 2]> {
        let data = &self.actors[actor];
        let is_pushed = self.counts_as_player(actor) || (data.is_alive() && self.rules[data.kind].is_monster());
        if !is_pushed {
            return None;
        }
        let offset = Edge { start: point.at, end: data.body.at }.vector();
        if rough_length(offset) >= point.strength.range {
            return None;
        }
        self.sees_from(point.at, self.map[point.sector].floor + 4.0, actor)?;
        let push = point.strength.push / (dot(offset, offset) + 1.0);
        Some(point.at.angle_to(data.body.at).direction().map(|part| part * push))
    }

    /// Adds to the velocity of each actor that touches a sector, if `push` gives it any.
    pub(crate) fn push_actors_in(&mut self, sector: SectorId, push: impl Fn(&Self, ActorSlot) -> Option<[f64; 2]>) {
        let push_inside = |sim: &Self, actor: ActorSlot| push(sim, actor).filter(|_| sim.touches_sector(actor, sector));
        self.push_actors_near(self.tables.bounds[sector.0 as usize], 0.0, push_inside);
    }

    fn push_actors_near(&mut self, area: Bounds, reach: f64, push: impl Fn(&Self, ActorSlot) -> Option<[f64; 2]>) {
        /// No sum of forces makes a body faster than this along an axis, in map units per tick.
        const MAX_PUSHED_SPEED: f64 = 30.0;
        let mut nearby = std::mem::take(&mut self.nearby);
        self.actors.for_each_near(Search::new(&Layer::ALL, area, reach), |actor| nearby.push(actor));
        for actor in nearby.drain(..) {
            let Some(push) = push(self, actor) else { continue };
            for (speed, part) in self.actors[actor].velocity.iter_mut().zip(push) {
                *speed = (*speed + part).clamp(-MAX_PUSHED_SPEED, MAX_PUSHED_SPEED);
            }
        }
        self.nearby = nearby;
    }

    /// Whether an actor that touches a sector is on that sector's floor or in its water, and so moves with it.
    pub(crate) fn rests_on(&self, actor: ActorSlot, sector: SectorId) -> bool {
        let data = &self.actors[actor];
        let rule = &self.rules[data.kind];
        let is_weightless = (data.flies() && (data.is_alive() || rule.health == 0))
            || rule.ceiling_offset.is_some()
            || data.contact_attack.is_some();
        // Puffs, fog and markers have no body.
        if rule.radius == 0.0 {
            return false;
        }
        let is_in_water = self.water_level(sector).is_some_and(|level| data.body.feet < level);
        is_in_water && data.contact_attack.is_none() || (!is_weightless && data.body.feet <= self.map[sector].floor)
    }

    /// The height of the surface of a sector's deep water.
    fn water_level(&self, sector: SectorId) -> Option<f64> {
        match self.map.appearance.sectors.get(sector.0)?.false_planes? {
            FalsePlanes::Control(control) => Some(self.map[control].floor),
            FalsePlanes::Fixed(planes) => planes.floor,
        }
    }

    fn has_effect(&self, sector: SectorId, is_wanted: impl Fn(&SectorEffect) -> bool) -> bool {
        self.effect_in(sector).is_some_and(is_wanted)
    }
}
