//! Flips, scales, rotates and moves a selection.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use world::{Bounds, Edge, Point};

use super::elements::{DragResult, DragSet, MapElement};
use super::geometry::{edges, is_in_or_on, rounded};
use super::model::{EntryId, EntryRole, MapEntry, MapModel};

/// Scales about the centre of a selection, then rotates about it, and then moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The factors for the width and the height. A negative factor flips.
    pub scale: [f64; 2],
    /// The rotation, anticlockwise.
    pub degrees: f64,
    /// The move east and north, in map units.
    pub shift: [f64; 2],
}

impl Transform {
    pub const IDENTITY: Self = Self { scale: [1.0; 2], degrees: 0.0, shift: [0.0; 2] };
    /// Swaps east and west.
    pub const FLIP_HORIZONTALLY: Self = Self { scale: [-1.0, 1.0], ..Self::IDENTITY };
    /// Swaps north and south.
    pub const FLIP_VERTICALLY: Self = Self { scale: [1.0, -1.0], ..Self::IDENTITY };

    /// Where a position goes, when `centre` is the centre of the selection.
    pub fn position(self, centre: [f64; 2], position: [f64; 2]) -> [f64; 2] {
        let turned = rotate([0, 1].map(|axis| (position[axis] - centre[axis]) * self.scale[axis]), self.degrees);
        [0, 1].map(|axis| centre[axis] + turned[axis] + self.shift[axis])
    }

    /// Whether left and right change places. Two flips are only a half turn.
    fn is_mirror(self) -> bool {
        self.scale[0] * self.scale[1] < 0.0
    }

    /// Whether points that lie on an edge are sure to stay on it.
    fn is_exact(self) -> bool {
        self.scale.map(f64::abs) == [1.0; 2] && self.degrees % 90.0 == 0.0
    }

    /// The new angle of a thing. Stretching does not turn things.
    fn angle(self, mut degrees: f64) -> f64 {
        if self.scale[0] < 0.0 {
            degrees = 180.0 - degrees;
        }
        if self.scale[1] < 0.0 {
            degrees = -degrees;
        }
        rounded((degrees + self.degrees).rem_euclid(360.0), 3)
    }

    /// The new direction of a floor's flow, at the same speed.
    fn velocity(self, velocity: [f64; 2]) -> [f64; 2] {
        let flipped = [0, 1].map(|axis| velocity[axis] * self.scale[axis].signum());
        rotate(flipped, self.degrees).map(|speed| rounded(speed, 3))
    }
}

/// Rotates a vector anticlockwise.
pub fn rotate([east, north]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    [east * cosine - north * sine, east * sine + north * cosine]
}

/// A selection that is ready to be transformed, again and again from the same start. A sector takes along the sectors,
/// walls and things that are inside it.
pub struct TransformSet {
    before: MapModel,
    selection: BTreeSet<MapElement>,
    /// The selection and what is inside it.
    carried: BTreeSet<MapElement>,
    /// The points that are inside a selected sector or on its outline.
    covered: BTreeSet<Point>,
    pub bounds: Bounds,
}

impl TransformSet {
    /// Returns `None` if the selection has no points.
    pub fn new(model: &MapModel, selection: &BTreeSet<MapElement>) -> Option<Self> {
        let points = BTreeSet::from_iter(model.entries().flat_map(|(_, entry)| entry.points()));
        let mut covered = BTreeSet::new();
        let sectors = model.of_role(EntryRole::Sector).filter(|&(id, _)| selection.contains(&MapElement::Entry(id)));
        for ring in sectors.flat_map(|(_, sector)| &sector.paths) {
            let Some(bounds) = edges(ring, true).map(Edge::bounds).reduce(Bounds::union) else { continue };
            let bounds = bounds.grown(Point::STEPS_PER_UNIT);
            let near = points.range(bounds.min..=bounds.max).filter(|&&at| bounds.contains(Bounds::around(at)));
            covered.extend(near.filter(|&&point| is_in_or_on(ring, point)));
        }
        let is_inside =
            |entry: &MapEntry| !entry.paths.is_empty() && entry.paths.iter().all(|path| is_covered(path, &covered));
        let inside = model.entries().filter(|(_, entry)| is_inside(entry)).map(|(id, _)| MapElement::Entry(id));
        let carried = BTreeSet::from_iter(selection.iter().copied().chain(inside));
        let bounds =
            carried.iter().flat_map(|element| element.points(model)).map(Bounds::around).reduce(Bounds::union)?;
        Some(Self { before: model.clone(), selection: selection.clone(), carried, covered, bounds })
    }

    /// The centre of the selection, in map units.
    pub fn centre(&self) -> [f64; 2] {
        Edge { start: self.bounds.min, end: self.bounds.max }.at(0.5)
    }

    /// Whether the selection can leave its neighbours behind. Vertices and lines are parts of their neighbours.
    pub fn can_detach(&self) -> bool {
        self.selection.iter().all(|element| matches!(element, MapElement::Entry(_)))
    }

    /// Returns the transformed map and selection. With `stretches_neighbours`, the vertices that other sectors and walls
    /// share with the selection move too. A mirror image never stretches neighbours if it can leave them, because that
    /// would twist them.
    pub fn apply(&self, transform: Transform, stretches_neighbours: bool) -> Result<DragResult, &'static str> {
        if transform == Transform::IDENTITY {
            return Ok(DragResult { model: self.before.clone(), elements: self.selection.clone() });
        }
        if self.can_detach() && (!stretches_neighbours || transform.is_mirror()) {
            return self.apply_detached(transform);
        }
        let DragResult { model, elements } = self.apply_to(&self.before, &self.carried, transform)?;
        let is_selected =
            |element: &MapElement| !matches!(element, MapElement::Entry(_)) || self.selection.contains(element);
        Ok(DragResult { model, elements: elements.into_iter().filter(is_selected).collect() })
    }

    /// Transforms the carried entries as a map of their own. A hole that they fill in another sector goes with them.
    fn apply_detached(&self, transform: Transform) -> Result<DragResult, &'static str> {
        let mut part = self.before.clone();
        // The indices of the paths that are taken from each sector that stays.
        let mut filled_holes = BTreeMap::<EntryId, Vec<usize>>::new();
        for (id, entry) in self.before.entries().filter(|&(id, _)| !self.carried.contains(&MapElement::Entry(id))) {
            let holes =
                Vec::from_iter((0..entry.paths.len()).filter(|&at| is_covered(&entry.paths[at], &self.covered)));
            if holes.is_empty() {
                part.remove(id);
            } else {
                part.change(id, |own| own.paths = holes.iter().map(|&at| entry.paths[at].clone()).collect());
                filled_holes.insert(id, holes);
            }
        }
        let all = part.entries().map(|(id, _)| MapElement::Entry(id)).collect();
        let moved = self.apply_to(&part, &all, transform)?.model;
        let mut model = self.before.clone();
        for (&id, entry) in &moved.entries {
            match filled_holes.get(&id) {
                Some(holes) => model.change(id, |sector| {
                    for (&at, path) in holes.iter().zip(&entry.paths) {
                        sector.paths[at].clone_from(path);
                    }
                }),
                None => drop(model.entries.insert(id, Arc::clone(entry))),
            }
        }
        Ok(DragResult { model, elements: self.selection.clone() })
    }

    fn apply_to(
        &self,
        before: &MapModel,
        elements: &BTreeSet<MapElement>,
        transform: Transform,
    ) -> Result<DragResult, &'static str> {
        let centre = self.centre();
        let to = |point: Point| transform.position(centre, point.units());
        let mut points = elements.iter().flat_map(|element| element.points(before));
        if !points.all(|point| to(point).iter().all(|along| along.abs() <= Point::LIMIT)) {
            return Err("That would pass the edge of the map, which is 32768 units from its origin");
        }
        let mut drag_set = DragSet::new(before, elements);
        if !transform.is_exact() {
            drag_set.pin_junctions();
        }
        let DragResult { mut model, mut elements } = drag_set.moved(|point| Point::from_units(to(point)));
        let path_count = |model: &MapModel| {
            let paths = model.entries().flat_map(|(_, entry)| &entry.paths);
            paths.filter(|path| edges(path, false).next().is_some()).count()
        };
        if path_count(&model) < path_count(before) {
            return Err("That would shrink a sector or wall to nothing");
        }
        for (id, entry) in before.entries() {
            let moves_whole =
                || entry.edges().next().is_some() && entry.points().all(|point| drag_set.has_vertex(point));
            match entry.role {
                // A wall's right side is what `one_side`, `directed` and `tag` refer to.
                EntryRole::Wall if transform.is_mirror() && moves_whole() => {
                    model.change(id, |wall| wall.paths[0].reverse())
                }
                EntryRole::Sector if model.value(id, "flow").is_some() => {
                    let flow = model.pair(id, "flow");
                    if transform.velocity(flow) != flow && moves_whole() {
                        model.set_pair(id, "flow", transform.velocity(flow));
                    }
                }
                _ => {}
            }
        }
        for &id in &drag_set.things {
            let angle = before.number(id, "angle");
            if transform.angle(angle) != angle.rem_euclid(360.0) {
                model.set_number(id, "angle", transform.angle(angle));
            }
        }
        if transform.is_mirror() {
            let same_side = |element| match element {
                MapElement::Line(edge) => MapElement::Line(edge.reversed()),
                other => other,
            };
            elements = elements.into_iter().map(same_side).collect();
        }
        Ok(DragResult { model, elements })
    }
}

fn is_covered(path: &[Point], covered: &BTreeSet<Point>) -> bool {
    !path.is_empty() && path.iter().all(|point| covered.contains(point))
}
