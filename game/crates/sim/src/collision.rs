//! Moves an upright cylinder through the map.
//!
//! It goes in strides shorter than its radius. After each, it is pushed straight out of whatever it
//! overlaps, which leaves the part of the stride that runs along the wall. A stride is kept only if
//! an exact test finds that the centre met no wall on the way, so nothing is ever passed through.

use world::{Bounds, CellLine, Edge, Grid, Line, LineId, Map, Point, Rules, Sector};

use crate::Sim;
use crate::actor::Actor;
use crate::actors::{Actors, PLAYER};
use crate::unwedging::Unwedging;

pub const HIGHEST_STEP: f64 = 24.0;
const STRIDES_A_RADIUS: f64 = 4.0;
/// Pushes aim for the radius but land on the lattice, so overlap begins this much further in.
pub const SKIN: f64 = 2.0 / Point::STEPS_PER_UNIT as f64;
/// In a corner, one push can cause another.
const MOST_PUSHES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub at: Point,
    pub feet: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Headroom {
    pub floor: f64,
    pub ceiling: f64,
}

impl Headroom {
    pub const OUTSIDE: Self = Self { floor: 0.0, ceiling: Point::LIMIT };

    pub fn of(sector: &Sector) -> Self {
        Self { floor: sector.floor, ceiling: sector.ceiling }
    }

    pub fn within(self, other: Self) -> Self {
        Self { floor: self.floor.max(other.floor), ceiling: self.ceiling.min(other.ceiling) }
    }

    /// The gap in a line, however narrow; none in a solid wall.
    #[inline]
    pub fn through(map: &Map, line: LineId) -> Option<Self> {
        let line = &map[line];
        Some(Self::of(&map[line.back.as_ref()?.sector]).within(Self::of(&map[line.front.sector])))
    }

    /// Likewise, if sight and sound can pass.
    #[inline]
    pub fn clear_through(map: &Map, line: LineId) -> Option<Self> {
        Self::through(map, line).filter(|gap| gap.ceiling > gap.floor && !map[line].opaque)
    }
}

/// What stops a step.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Line(LineId),
    Actor(usize),
    /// A gap that is too low, or a drop.
    Room,
}

/// How far an obstacle's surface is from a centre, and the direction away from it.
struct Contact {
    distance: f64,
    away: [f64; 2],
}

impl Contact {
    fn new(centre: [f64; 2], obstacle: [f64; 2], radius: f64) -> Self {
        let offset = [centre[0] - obstacle[0], centre[1] - obstacle[1]];
        let length = dot(offset, offset).sqrt();
        Self { distance: length - radius, away: if length > 0.0 { offset.map(|part| part / length) } else { [0.0; 2] } }
    }

    fn with_edge(centre: Point, edge: Edge) -> Self {
        Self::new(centre.units(), edge.nearest(centre), 0.0)
    }
}

/// The map and the other actors, as they are to one actor.
pub struct Space<'a> {
    map: &'a Map,
    grid: &'a Grid,
    pub rules: &'a Rules,
    pub actors: &'a Actors,
    pub own: usize,
    pub radius: f64,
    height: f64,
    is_monster: bool,
    pub unwedging: Unwedging,
}

impl Sim {
    #[inline]
    pub(crate) fn space(&self, own: usize) -> Space<'_> {
        let (rule, Self { map, grid, rules, actors, .. }) = (&self.rules[self.actors[own].kind], self);
        let (radius, height) = (rule.radius.max(1.0), rule.stature());
        let is_monster = own != PLAYER && !rule.is_effigy;
        let can_walk = own == PLAYER || rule.is_monster();
        let unwedging = if can_walk && self.revision.frees_wedged_bodies() { Unwedging::Usual } else { Unwedging::Off };
        Space { map, grid, rules, actors, own, radius, height, is_monster, unwedging }
    }

    /// Whether sight, sound and the player's arm pass a line.
    pub fn is_clear(&self, line: LineId) -> bool {
        Headroom::clear_through(&self.map, line).is_some()
    }

    /// Whether it is clear, and the player could walk over it with their feet at that height.
    pub fn is_walkable(&self, line: LineId, feet: f64) -> bool {
        let gap = Headroom::clear_through(&self.map, line);
        !self.map[line].blocking && gap.is_some_and(|gap| self.space(PLAYER).admits(gap, feet))
    }
}

impl Space<'_> {
    /// Moves by the velocity, climbing steps, and takes from it whatever ran into a wall.
    pub fn slide(&self, body: &mut Body, velocity: &mut [f64; 2]) {
        let strides = (dot(*velocity, *velocity).sqrt() / (self.radius / STRIDES_A_RADIUS)).ceil();
        for _ in 0..strides as u32 {
            match self.stride(*body, velocity, strides) {
                Some(moved) => *body = moved,
                None => return *velocity = [0.0; 2],
            }
        }
    }

    /// One stride that is taken whole or not at all, as a monster's is.
    pub fn try_step(&self, from: Body, to: Point) -> Result<(), Obstacle> {
        match self.deepest_overlap(from.at, Body { at: to, ..from }) {
            Some((.., obstacle)) => Err(obstacle),
            None => self.wall_on_the_way(from, to).map_or(Ok(()), |line| Err(Obstacle::Line(line))),
        }
    }

    /// The highest floor and lowest ceiling that the body stands in, given those at its centre.
    pub fn headroom(&self, body: Body, own: Headroom) -> Headroom {
        let touched = self.lines_near(body.at).filter(|line| self.touches(body.at, line.edge));
        touched.filter_map(|line| self.opening(line, body.feet)).fold(own, Headroom::within)
    }

    #[inline]
    pub fn touches(&self, centre: Point, edge: Edge) -> bool {
        Contact::with_edge(centre, edge).distance < self.radius - SKIN
    }

    #[inline]
    pub fn admits(&self, room: Headroom, feet: f64) -> bool {
        room.floor - feet <= HIGHEST_STEP && room.ceiling - room.floor.max(feet) >= self.height
    }

    /// `None` outside the map.
    fn room_at(&self, body: Body) -> Option<Headroom> {
        Some(self.headroom(body, Headroom::of(&self.map[self.map.sector_at(self.grid, body.at)?])))
    }

    fn stride(&self, body: Body, velocity: &mut [f64; 2], strides: f64) -> Option<Body> {
        let mut moved = Body { at: body.at.moved(*velocity, 1.0 / strides), ..body };
        for _ in 0..MOST_PUSHES {
            let Some((depth, contact, _)) = self.deepest_overlap(body.at, moved) else {
                return self.arrive(body, moved);
            };
            moved.at = moved.at.moved(contact.away, depth + SKIN);
            let into_wall = dot(*velocity, contact.away).min(0.0);
            *velocity = [0, 1].map(|axis| velocity[axis] - contact.away[axis] * into_wall);
        }
        None
    }

    fn wall_on_the_way(&self, from: Body, to: Point) -> Option<LineId> {
        let path = Edge { start: from.at, end: to };
        let stops = |line: &&CellLine| enters(path, line) && self.opening(line, from.feet).is_none();
        self.grid.lines_near(path.bounds()).find(stops).map(|line| line.line)
    }

    fn arrive(&self, from: Body, to: Body) -> Option<Body> {
        if self.wall_on_the_way(from, to.at).is_some() {
            return None;
        }
        // Two openings may each admit a body while leaving no room between them.
        let Some(room) = self.room_at(to) else { return Some(to) };
        let was_cramped = || self.room_at(from).is_none_or(|room| !self.admits(room, from.feet));
        (self.admits(room, to.feet) || was_cramped()).then(|| Body { feet: to.feet.max(room.floor), ..to })
    }

    /// The obstacle that a body has gone furthest into, and how far. One that it overlapped already,
    /// as at a cramped start, counts only from that depth, or the body could never leave.
    fn deepest_overlap(&self, before: Point, body: Body) -> Option<(f64, Contact, Obstacle)> {
        let mut deepest: Option<(f64, Contact, Obstacle)> = None;
        let mut meet = |contact: &dyn Fn(Point) -> Contact, obstacle: Obstacle| {
            let (now, touching) = (contact(body.at), self.radius - SKIN);
            if now.distance < touching {
                let depth = contact(before).distance.min(touching) - now.distance;
                if depth > 0.0 && deepest.as_ref().is_none_or(|(most, ..)| depth >= *most) {
                    deepest = Some((depth, now, obstacle));
                }
            }
        };
        for line in self.lines_near(body.at).filter(|line| self.opening(line, body.feet).is_none()) {
            meet(&|at| Contact::with_edge(at, line.edge), Obstacle::Line(line.line));
        }
        if self.actors[self.own].is_solid {
            self.actors.near(Bounds::around(body.at), self.radius).for_each(|index| {
                let other = &self.actors[index];
                if index != self.own && self.is_in_the_way(other, body) && !self.may_pass(index, before, body.feet) {
                    let radius = self.rules[other.kind].radius;
                    meet(&|at| Contact::new(at.units(), other.body.at.units(), radius), Obstacle::Actor(index));
                }
            });
        }
        deepest
    }

    #[inline]
    fn is_in_the_way(&self, other: &Actor, body: Body) -> bool {
        self.is_nearer_than(0.0, other, body)
    }

    /// Whether the gap between the body and a solid actor at its height is less than `gap`. An overlap is negative.
    #[inline]
    pub fn is_nearer_than(&self, gap: f64, other: &Actor, body: Body) -> bool {
        let (rule, offset) = (&self.rules[other.kind], other.body.at - body.at);
        let reach = (rule.radius + self.radius + gap) * f64::from(Point::STEPS_PER_UNIT);
        let is_level = |height: f64| other.body.feet < body.feet + self.height && body.feet < other.body.feet + height;
        other.is_solid && (offset.dot(offset) as f64) < reach * reach && rule.height.is_none_or(is_level)
    }

    /// The gap in a line, if a body with its feet at that height can pass through.
    #[inline]
    fn opening(&self, line: &CellLine, feet: f64) -> Option<Headroom> {
        let is_barred = |line: &Line| line.blocking || (self.is_monster && line.marks.stops_monsters);
        Headroom::through(self.map, line.line).filter(|&gap| !is_barred(&self.map[line.line]) && self.admits(gap, feet))
    }

    #[inline]
    fn lines_near(&self, point: Point) -> impl Iterator<Item = &CellLine> {
        self.grid.lines_near(Bounds::around(point).grown((self.radius * f64::from(Point::STEPS_PER_UNIT)) as i32))
    }
}

/// Whether a path reaches or crosses a line. One that begins on a wall may leave by an open side.
pub fn enters(path: Edge, line: &CellLine) -> bool {
    let [from, to] = [path.start, path.end].map(|point| line.edge.side(point).signum());
    let changes_side = if from == 0 { to < 0 && !line.two_sided } else { from != to };
    changes_side && path.side(line.edge.start).signum() * path.side(line.edge.end).signum() <= 0
}

pub fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}
