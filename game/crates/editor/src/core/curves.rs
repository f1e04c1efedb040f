//! Bends straight lines into arcs.

use std::collections::{BTreeMap, BTreeSet};

use world::{Edge, Point};

use super::built_map::BuiltMap;
use super::elements::{DragResult, MapElement};
use super::geometry::{edges, points_within};
use super::model::EntryRole;
use super::transform::rotate;
use super::wall_faces::WallFaces;

/// The most lines that one command may make.
const MAX_NEW_LINES: usize = 100_000;
/// The corners of an arc are put on whole map units if its segments are at least this long.
const MIN_ROUNDED_SEGMENT: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    pub segments: usize,
    /// How far the middle of the arc is from the line, as a fraction of half the line's length. So 1 is a half circle.
    /// A positive bulge goes to the line's left, which is out of the room for a solid wall.
    pub bulge: f64,
}

impl Curve {
    /// The points of the arc over an edge, with both of the edge's ends.
    fn points(self, edge: Edge) -> Vec<Point> {
        let half_angle = 2.0 * self.bulge.atan();
        let is_rounded = self.bulge != 0.0 && edge.length() / self.segments as f64 >= MIN_ROUNDED_SEGMENT;
        let mut points = vec![edge.start];
        for step in 1..self.segments {
            // The chord from the arc's start to this point, as a turn and a fraction of the whole edge.
            let share = step as f64 / self.segments as f64;
            let length = if self.bulge == 0.0 { share } else { (half_angle * share).sin() / half_angle.sin() };
            let chord = rotate(edge.vector(), (half_angle * (1.0 - share)).to_degrees());
            let point = edge.start.moved(chord, length);
            points.push(if is_rounded { Point::from_units(point.units().map(f64::round)) } else { point });
        }
        points.push(edge.end);
        points.dedup();
        points
    }
}

/// The map's lines that the selected lines and walls consist of. Each line is listed once.
pub fn lines_to_curve(built: &BuiltMap, elements: &BTreeSet<MapElement>) -> Vec<Edge> {
    let faces = WallFaces::new(built);
    let mut lines = BTreeMap::new();
    for &element in elements {
        let selected = match element {
            MapElement::Line(edge) => vec![edge],
            MapElement::Entry(id) => {
                let wall = built.model.get(id).filter(|entry| entry.role == EntryRole::Wall);
                wall.into_iter().flat_map(|wall| wall.edges()).collect()
            }
            MapElement::Vertex(_) => Vec::new(),
        };
        for face in selected.into_iter().flat_map(|edge| faces.along(edge)) {
            lines.entry(face.line()).or_insert(faces.map.edge(face));
        }
    }
    lines.into_values().collect()
}

/// Replaces each line with an arc, in every sector and wall that runs along it. The arcs' segments become the selection.
pub fn curve_lines(built: &BuiltMap, lines: &[Edge], curve: Curve) -> Result<DragResult, &'static str> {
    if lines.len().saturating_mul(curve.segments) > MAX_NEW_LINES {
        return Err("That would make more than 100,000 lines; select fewer lines, or use fewer segments");
    }
    let mut arcs = BTreeMap::new();
    let mut elements = BTreeSet::new();
    for &line in lines {
        let points = curve.points(line);
        elements.extend(edges(&points, false).map(MapElement::Line));
        arcs.insert(line.reversed(), points.iter().rev().copied().collect());
        arcs.insert(line, points);
    }
    let ends = BTreeSet::from_iter(arcs.keys().map(|line| line.start));
    let mut model = built.model.clone();
    model.rewrite_paths(|path, is_ring| {
        let mut points = Vec::new();
        let mut is_curved = false;
        for edge in edges(path, is_ring) {
            let stops = [vec![edge.start], points_within(edge, &ends), vec![edge.end]].concat();
            if edges(&stops, false).any(|piece| arcs.contains_key(&piece)) {
                is_curved = true;
                for piece in edges(&stops, false) {
                    points.extend(arcs.get(&piece).cloned().unwrap_or(vec![piece.start, piece.end]));
                }
            } else {
                points.extend([edge.start, edge.end]);
            }
        }
        is_curved.then_some(points)
    });
    Ok(DragResult { model, elements })
}
