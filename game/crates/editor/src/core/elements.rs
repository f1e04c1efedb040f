//! The elements of a map that can be selected, and how a selection is moved.

use std::collections::BTreeSet;

use world::{CellLine, Edge, Grid, LineId, Point};

use super::geometry::points_within;
use super::model::{EntryId, MapEntry, MapModel};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MapElement {
    /// A corner. Every sector and wall with a corner at this point shares the vertex.
    Vertex(Point),
    /// One of the map's lines, seen from the right side of the edge.
    Line(Edge),
    Entry(EntryId),
}

impl MapElement {
    pub fn points(self, model: &MapModel) -> Vec<Point> {
        match self {
            Self::Vertex(point) => vec![point],
            Self::Line(edge) => vec![edge.start, edge.end],
            Self::Entry(id) => model.get(id).into_iter().flat_map(MapEntry::points).collect(),
        }
    }

    /// The entry that holds this element's properties, if there is one.
    pub(crate) fn entry(self, model: &MapModel) -> Option<EntryId> {
        match self {
            Self::Vertex(_) => None,
            Self::Line(edge) => model.wall_on(edge),
            Self::Entry(id) => Some(id),
        }
    }
}

/// The elements that are being dragged. Each move starts from their positions when the drag began.
pub struct DragSet {
    before: MapModel,
    elements: BTreeSet<MapElement>,
    vertices: BTreeSet<Point>,
    pub(super) things: BTreeSet<EntryId>,
}

impl DragSet {
    pub fn new(model: &MapModel, elements: &BTreeSet<MapElement>) -> Self {
        let thing = |element: &MapElement| {
            if let MapElement::Entry(id) = *element { model.get(id)?.position().map(|_| id) } else { None }
        };
        let things = BTreeSet::from_iter(elements.iter().filter_map(thing));
        let mut vertices = BTreeSet::from_iter(
            elements.iter().filter(|element| thing(element).is_none()).flat_map(|element| element.points(model)),
        );
        // A switch or a doorway on a moving wall moves with that wall.
        let moves =
            |edge: Edge, vertices: &BTreeSet<Point>| vertices.contains(&edge.start) && vertices.contains(&edge.end);
        let moving =
            Vec::from_iter(model.entries().flat_map(|(_, entry)| entry.edges()).filter(|&edge| moves(edge, &vertices)));
        let all = if vertices.is_empty() { BTreeSet::new() } else { model.vertices() };
        vertices.extend(moving.into_iter().flat_map(|edge| points_within(edge, &all)));
        // Before an edge bends or swings, it gets a vertex wherever other geometry touches it, so that doorways stay
        // attached.
        let bends = |edge: Edge| {
            vertices.contains(&edge.start) || vertices.contains(&edge.end) || !points_within(edge, &vertices).is_empty()
        };
        let mut before = model.clone();
        before.insert_vertices(&all, |edge| !moves(edge, &vertices) && bends(edge));
        Self { before, elements: elements.clone(), vertices, things }
    }

    pub fn has_vertex(&self, vertex: Point) -> bool {
        self.vertices.contains(&vertex)
    }

    /// The points where dragged edges cross each other.
    fn crossings(&self) -> Vec<Point> {
        let edges = self
            .before
            .entries()
            .flat_map(|(_, entry)| entry.edges())
            .filter(|edge| self.has_vertex(edge.start) && self.has_vertex(edge.end));
        let lines = Vec::from_iter(edges.map(|edge| CellLine { edge, line: LineId(0), two_sided: true }));
        let grid = Grid::from_cell_lines(&lines);
        let along = |edge: Edge| {
            grid.lines_along(edge)
                .filter_map(move |other| Some(Point::from_units(edge.at(edge.crossing(other.edge)?.value()))))
        };
        lines.iter().flat_map(|line| along(line.edge)).collect()
    }

    /// Gives each dragged edge a vertex wherever other geometry touches or crosses it. Without that, rounding would move
    /// such a point off an edge that is rotated or scaled.
    pub(super) fn pin_junctions(&mut self) {
        let crossings = self.crossings();
        self.vertices.extend(crossings);
        self.before.insert_vertices(&self.vertices, |edge| {
            self.vertices.contains(&edge.start) && self.vertices.contains(&edge.end)
        });
    }

    /// Returns the model with the elements moved, and the same elements at their new positions. Vertices that meet are
    /// merged.
    pub fn moved(&self, to: impl Fn(Point) -> Point) -> DragResult {
        let mut model = self.before.clone();
        let shift = |point: Point| if self.has_vertex(point) { to(point) } else { point };
        model.rewrite_paths(|path, _| {
            path.iter().any(|point| self.vertices.contains(point)).then(|| path.iter().copied().map(shift).collect())
        });
        for &id in &self.things {
            model.change(id, |entry| entry.paths[0][0] = to(entry.paths[0][0]));
        }
        let element = |element: &MapElement| match *element {
            MapElement::Vertex(point) => MapElement::Vertex(shift(point)),
            MapElement::Line(Edge { start, end }) => MapElement::Line(Edge { start: shift(start), end: shift(end) }),
            entry => entry,
        };
        DragResult { model, elements: self.elements.iter().map(element).collect() }
    }
}

/// A map after some of its elements have been moved or rotated.
pub struct DragResult {
    pub model: MapModel,
    /// The same elements, at their new positions.
    pub elements: BTreeSet<MapElement>,
}
