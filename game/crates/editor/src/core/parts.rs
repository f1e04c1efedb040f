//! What can be selected, and moving it.

use std::collections::BTreeSet;

use world::{CellLine, Edge, Grid, LineId, Point};

use super::geometry::{centre, points_within};
use super::plan::{Item, ItemId, Plan, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Of every sector and wall that has a corner there.
    Vertex(Point),
    /// One of the map's lines, seen from its right.
    Line(Edge),
    Item(ItemId),
}

impl Part {
    pub fn points(self, plan: &Plan) -> Vec<Point> {
        match self {
            Self::Vertex(point) => vec![point],
            Self::Line(edge) => vec![edge.start, edge.end],
            Self::Item(id) => plan.get(id).into_iter().flat_map(Item::points).collect(),
        }
    }

    /// The one that holds its keys, if any does.
    pub(crate) fn item(self, plan: &Plan) -> Option<ItemId> {
        match self {
            Self::Vertex(_) => None,
            Self::Line(edge) => plan.wall_on(edge),
            Self::Item(id) => Some(id),
        }
    }

    /// An item that stands for it by itself, for copying.
    pub fn copy(self, plan: &Plan) -> Option<Item> {
        match self {
            Self::Vertex(_) => None,
            Self::Line(edge) => {
                let keys = plan.wall_on(edge).and_then(|id| plan.get(id)).map(|wall| wall.keys.clone());
                Some(Item { role: Role::Wall, paths: vec![vec![edge.start, edge.end]], keys: keys.unwrap_or_default() })
            }
            Self::Item(id) => plan.get(id).cloned(),
        }
    }
}

/// Parts that have been taken hold of. Each move is from where they were then.
pub struct Grip {
    before: Plan,
    parts: BTreeSet<Part>,
    vertices: BTreeSet<Point>,
    pub(super) things: BTreeSet<ItemId>,
}

impl Grip {
    pub fn new(plan: &Plan, parts: &BTreeSet<Part>) -> Self {
        let thing = |part: &Part| if let Part::Item(id) = *part { plan.get(id)?.place().map(|_| id) } else { None };
        let things = BTreeSet::from_iter(parts.iter().filter_map(thing));
        let mut vertices =
            BTreeSet::from_iter(parts.iter().filter(|part| thing(part).is_none()).flat_map(|part| part.points(plan)));
        // A switch or a doorway on a wall that moves goes with it.
        let moves =
            |edge: Edge, vertices: &BTreeSet<Point>| vertices.contains(&edge.start) && vertices.contains(&edge.end);
        let moving =
            Vec::from_iter(plan.items().flat_map(|(_, item)| item.edges()).filter(|&edge| moves(edge, &vertices)));
        let all = if vertices.is_empty() { BTreeSet::new() } else { plan.vertices() };
        vertices.extend(moving.into_iter().flat_map(|edge| points_within(edge, &all)));
        // An edge that is to bend or swing is first joined to all that touches it, so that no doorway comes away.
        let bends = |edge: Edge| {
            vertices.contains(&edge.start) || vertices.contains(&edge.end) || !points_within(edge, &vertices).is_empty()
        };
        let mut before = plan.clone();
        before.pin(&all, |edge| !moves(edge, &vertices) && bends(edge));
        Self { before, parts: parts.clone(), vertices, things }
    }

    pub fn holds(&self, vertex: Point) -> bool {
        self.vertices.contains(&vertex)
    }

    /// Where walls that are held cross other edges that are.
    fn crossings(&self) -> Vec<Point> {
        let edges = self
            .before
            .items()
            .flat_map(|(_, item)| item.edges())
            .filter(|edge| self.holds(edge.start) && self.holds(edge.end));
        let lines = Vec::from_iter(edges.map(|edge| CellLine { edge, line: LineId(0), two_sided: true }));
        let grid = Grid::of(&lines);
        let along = |edge: Edge| {
            grid.lines_along(edge)
                .filter_map(move |other| Some(Point::from_units(edge.at(edge.crossing(other.edge)?.value()))))
        };
        lines.iter().flat_map(|line| along(line.edge)).collect()
    }

    /// The plan with them moved, and the same parts in their new places. Vertices that meet become one.
    pub fn moved(&self, to: impl Fn(Point) -> Point) -> (Plan, BTreeSet<Part>) {
        let mut plan = self.before.clone();
        let shift = |point: Point| if self.holds(point) { to(point) } else { point };
        plan.reshape(|path, _| {
            path.iter().any(|point| self.vertices.contains(point)).then(|| path.iter().copied().map(shift).collect())
        });
        self.things.iter().for_each(|&id| plan.change(id, |item| item.paths[0][0] = to(item.paths[0][0])));
        let part = |part: &Part| match *part {
            Part::Vertex(point) => Part::Vertex(shift(point)),
            Part::Line(Edge { start, end }) => Part::Line(Edge { start: shift(start), end: shift(end) }),
            item => item,
        };
        (plan, self.parts.iter().map(part).collect())
    }

    /// Anticlockwise about their middle. Things turn too.
    pub fn rotated(mut self, degrees: f64) -> (Plan, BTreeSet<Part>) {
        // Rounding would take a point off the edge that it only lay on.
        if degrees % 90.0 != 0.0 {
            let crossings = self.crossings();
            self.vertices.extend(crossings);
            self.before
                .pin(&self.vertices, |edge| self.vertices.contains(&edge.start) && self.vertices.contains(&edge.end));
        }
        let things = self.things.iter().filter_map(|&id| self.before.get(id)?.place());
        let [x, y] = centre(self.vertices.iter().copied().chain(things)).unwrap_or_default().map(f64::round);
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let (mut plan, parts) = self.moved(|point| {
            let [east, north] = [point.units()[0] - x, point.units()[1] - y];
            Point::from_units([x + east * cosine - north * sine, y + east * sine + north * cosine])
        });
        self.things.iter().for_each(|&id| plan.set_amount(id, "angle", plan.amount(id, "angle") + degrees));
        (plan, parts)
    }
}
