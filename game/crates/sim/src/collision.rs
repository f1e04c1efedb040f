//! Moves an upright cylinder through the map.
//!
//! It goes in strides shorter than its radius. After each, it is pushed straight out of whatever it
//! overlaps, which leaves the part of the stride that runs along the wall. A stride is kept only if
//! an exact test finds that the centre met no wall on the way, so nothing is ever passed through.

use world::{Bounds, CellLine, Edge, Grid, Map, Point, Sector, Sprite};

const RADIUS: f64 = 16.0;
const HEIGHT: f64 = 56.0;
const HIGHEST_STEP: f64 = 24.0;
const LONGEST_STRIDE: f64 = RADIUS / 4.0;
/// Pushes aim for the radius but land on the lattice, so overlap begins a little further in.
const TOUCHING: f64 = RADIUS - 2.0 / Point::STEPS_PER_UNIT as f64;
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
    pub fn of(sector: &Sector) -> Self {
        Self { floor: sector.floor, ceiling: sector.ceiling }
    }

    fn within(self, other: Self) -> Self {
        Self { floor: self.floor.max(other.floor), ceiling: self.ceiling.min(other.ceiling) }
    }

    fn admits(self, feet: f64) -> bool {
        self.floor - feet <= HIGHEST_STEP && self.ceiling - self.floor.max(feet) >= HEIGHT
    }
}

/// A thing that is in the way, at any height.
pub struct Post {
    at: [f64; 2],
    radius: f64,
}

impl Post {
    pub fn of(sprite: &Sprite) -> Option<Self> {
        (sprite.look.radius > 0.0).then(|| Self { at: sprite.pose.at.units(), radius: sprite.look.radius })
    }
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
        let along = (centre - edge.start).dot(edge.direction()) as f64 / edge.direction().dot(edge.direction()) as f64;
        Self::new(centre.units(), edge.at(along.clamp(0.0, 1.0)), 0.0)
    }
}

pub struct Space<'a> {
    pub map: &'a Map,
    pub grid: &'a Grid,
    pub posts: &'a [Post],
}

impl Space<'_> {
    /// Moves by the velocity, climbing steps, and takes from it whatever ran into a wall.
    pub fn slide(&self, body: &mut Body, velocity: &mut [f64; 2]) {
        let strides = (dot(*velocity, *velocity).sqrt() / LONGEST_STRIDE).ceil();
        for _ in 0..strides as u32 {
            match self.stride(*body, velocity, strides) {
                Some(moved) => *body = moved,
                None => return *velocity = [0.0; 2],
            }
        }
    }

    /// The highest floor and lowest ceiling that the body stands in; `None` outside the map.
    pub fn headroom(&self, body: Body, centre_only: bool) -> Option<Headroom> {
        let own = Headroom::of(&self.map[self.map.sector_at(self.grid, body.at)?]);
        let touched = self
            .lines_near(body.at)
            .filter(|line| !centre_only && Contact::with_edge(body.at, line.edge).distance < TOUCHING);
        Some(touched.filter_map(|line| self.opening(line, body.feet)).fold(own, Headroom::within))
    }

    fn stride(&self, body: Body, velocity: &mut [f64; 2], strides: f64) -> Option<Body> {
        let shifted = |at: Point, direction: [f64; 2], distance: f64| {
            Point::from_units([0, 1].map(|axis| at.units()[axis] + direction[axis] * distance))
        };
        let mut moved = Body { at: shifted(body.at, *velocity, 1.0 / strides), ..body };
        for _ in 0..MOST_PUSHES {
            let Some((depth, contact)) = self.deepest_overlap(body.at, moved) else {
                return self.arrive(body, moved);
            };
            moved.at = shifted(moved.at, contact.away, depth + (RADIUS - TOUCHING));
            let into_wall = dot(*velocity, contact.away).min(0.0);
            *velocity = [0, 1].map(|axis| velocity[axis] - contact.away[axis] * into_wall);
        }
        None
    }

    fn arrive(&self, from: Body, to: Body) -> Option<Body> {
        let path = Edge { start: from.at, end: to.at };
        let stops = |line: &CellLine| self.opening(line, from.feet).is_none() && enters(path, line);
        if self.grid.lines_near(path.bounds()).any(stops) {
            return None;
        }
        // Two openings may each admit a body while leaving no room between them.
        let Some(room) = self.headroom(to, false) else { return Some(to) };
        let was_cramped = || self.headroom(from, false).is_none_or(|room| !room.admits(from.feet));
        (room.admits(to.feet) || was_cramped()).then(|| Body { feet: to.feet.max(room.floor), ..to })
    }

    /// The obstacle that a body has gone furthest into, and how far. One that it overlapped already,
    /// as at a cramped start, counts only from that depth, or the body could never leave.
    fn deepest_overlap(&self, before: Point, body: Body) -> Option<(f64, Contact)> {
        let walls = self.lines_near(body.at).filter(|line| self.opening(line, body.feet).is_none());
        let centre = body.at.units();
        let posts = (self.posts.iter())
            .filter(|post| (0..2).all(|axis| (post.at[axis] - centre[axis]).abs() < post.radius + RADIUS));
        (walls.map(|line| [before, body.at].map(|at| Contact::with_edge(at, line.edge))))
            .chain(posts.map(|post| [before, body.at].map(|at| Contact::new(at.units(), post.at, post.radius))))
            .map(|[before, now]| (before.distance.min(TOUCHING) - now.distance, now))
            .filter(|(depth, _)| *depth > 0.0)
            .max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The gap in a line, if a body with its feet at that height can pass through.
    fn opening(&self, line: &CellLine, feet: f64) -> Option<Headroom> {
        let line = &self.map[line.line];
        let back = line.back.as_ref().filter(|_| !line.blocking)?;
        Some(Headroom::of(&self.map[line.front.sector]).within(Headroom::of(&self.map[back.sector])))
            .filter(|gap| gap.admits(feet))
    }

    fn lines_near(&self, point: Point) -> impl Iterator<Item = &CellLine> {
        self.grid.lines_near(Bounds::around(point).grown(RADIUS as i32 * Point::STEPS_PER_UNIT))
    }
}

/// Whether a path reaches or crosses a line. One that begins on a wall may leave by an open side.
fn enters(path: Edge, line: &CellLine) -> bool {
    let [from, to] = [path.start, path.end].map(|point| line.edge.side(point).signum());
    let changes_side = if from == 0 { to < 0 && !line.two_sided } else { from != to };
    changes_side && path.side(line.edge.start).signum() * path.side(line.edge.end).signum() <= 0
}

fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}
