//! Aligns wall textures along connected walls, and fits them to walls.
//!
//! At a distance `d` along a face and at the height `z`, a texture's coordinates are:
//!
//! ```text
//!   u = offset[0] + scale[0] * d
//!   v = offset[1] + scale[1] * (pegged top - z)
//! ```

use std::collections::{HashMap, HashSet, VecDeque};

use world::{Edge, FaceId, Pegging, Point, Side};

use super::built_map::BuiltMap;
use super::elements::MapElement;
use super::geometry::rounded;
use super::model::{EntryId, MapModel};
use super::wall_faces::{WallFaces, WallPart, WallSurface};

const NO_WALL: &str = "Point at a wall that has a texture, or select lines";
/// Offsets that differ by less than this many texels count as equal.
const TOLERANCE: f64 = 0.002;

/// Gives the width and height, in map units, of the texture with a name.
pub type TextureSizes<'a> = &'a dyn Fn(&str) -> [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlignAxes {
    Horizontal,
    Vertical,
    Both,
}

/// The walls that a texture command works on.
#[derive(Clone, Debug, Default)]
pub struct WallChoice {
    /// The texture that the user points at, on the right side of an edge.
    pub pointed: Option<(Edge, WallPart)>,
    /// The selected lines, walls or sectors, in the order of selection.
    pub elements: Vec<MapElement>,
}

impl WallChoice {
    /// One surface for each chosen face, starting with the surface that the user points at.
    fn surfaces(&self, faces: &WallFaces<'_>) -> Vec<WallSurface> {
        let pointed = self.pointed.and_then(|(edge, part)| faces.surface(*faces.along(edge).first()?, part));
        let is_like_pointed = |surface: &WallSurface| pointed.is_some_and(|pointed| pointed.texture == surface.texture);
        let best = |face: FaceId| faces.surfaces(face).find(is_like_pointed).or_else(|| faces.surfaces(face).next());
        let selected = faces.of_elements(&self.elements).into_iter();
        let others = selected.filter(|&face| pointed.is_none_or(|pointed| pointed.face != face)).filter_map(best);
        pointed.into_iter().chain(others).collect()
    }
}

/// How many faces an alignment reached, and how many of those it had to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AlignedCount {
    pub reached: usize,
    pub changed: usize,
}

#[derive(Clone, Copy, Debug)]
struct TexturePlacement {
    offset: [f64; 2],
    scale: [f64; 2],
}

/// Reads and writes the placements of textures on faces.
struct Placer<'a> {
    faces: WallFaces<'a>,
    sizes: TextureSizes<'a>,
}

impl Placer<'_> {
    fn size(&self, surface: WallSurface) -> [f64; 2] {
        (self.sizes)(self.faces.texture_name(surface.texture))
    }

    fn edge(&self, surface: WallSurface) -> Edge {
        self.faces.map.edge(surface.face)
    }

    fn side(&self, surface: WallSurface) -> &Side {
        let line = &self.faces.map[surface.face.line()];
        line.back.as_ref().filter(|_| surface.face.is_back()).unwrap_or(&line.front)
    }

    /// The offset that only this one of the face's textures has.
    fn part_offset(&self, surface: WallSurface) -> [f64; 2] {
        self.side(surface).part_offsets[surface.part as usize].map(f64::from)
    }

    /// The placement that makes a surface look as it does now, once the surface has a wall entry.
    fn placement(&self, surface: WallSurface) -> TexturePlacement {
        let side = self.side(surface);
        let own = self.part_offset(surface);
        let scale = side.scale.map(f64::from);
        let mut offset = [side.offset[0] + own[0], side.offset[1] + own[1]];
        if self.faces.map[surface.face.line()].pegging.is_none() {
            offset[1] += self.offset_for_top(surface, 0.0, scale[1]);
        }
        TexturePlacement { offset, scale }
    }

    /// The height of the texture's top row when it has no offset. See "Alignment" in docs/making/maps.md.
    fn pegged_top(&self, surface: WallSurface, vertical_scale: f64) -> f64 {
        let map = self.faces.map;
        // In a Doom map, a line becomes pegged when it gets a wall entry.
        let is_doom_map = self.faces.built.model.value(EntryId::HEADER, "doom_map").is_some();
        let usual = is_doom_map.then_some(Pegging { upper_unpegged: false, lower_unpegged: false });
        let Some(pegging) = map[surface.face.line()].pegging.or(usual) else {
            return 0.0;
        };
        let standing = surface.bottom + self.size(surface)[1] / vertical_scale;
        match surface.part {
            WallPart::Upper if !pegging.upper_unpegged => standing,
            WallPart::Middle if pegging.lower_unpegged => standing,
            WallPart::Lower if pegging.lower_unpegged => map[self.side(surface).sector].ceiling,
            _ => surface.top,
        }
    }

    /// The vertical offset that puts the texture's top row at a height.
    fn offset_for_top(&self, surface: WallSurface, top: f64, vertical_scale: f64) -> f64 {
        (top - self.pegged_top(surface, vertical_scale)) * vertical_scale
    }

    /// Gives a surface a placement. Returns whether that changes how the surface looks.
    fn place(&mut self, model: &mut MapModel, surface: WallSurface, wanted: TexturePlacement) -> bool {
        let old = self.placement(surface);
        let size = self.size(surface);
        let own = self.part_offset(surface);
        let scale = wanted.scale.map(|scale| rounded(scale, 6));
        let mut offset = [0.0; 2];
        let mut is_changed = scale != old.scale.map(|scale| rounded(scale, 6));
        for axis in 0..2 {
            let repeats = axis == 0 || !surface.is_drawn_once;
            let mut shift = wanted.offset[axis] - old.offset[axis];
            if repeats {
                shift -= (shift / size[axis]).round() * size[axis];
            }
            offset[axis] = if shift.abs() < TOLERANCE {
                (old.offset[axis] - own[axis]) % Point::LIMIT
            } else if repeats {
                rounded(wanted.offset[axis] - own[axis], 3).rem_euclid(size[axis])
            } else {
                wanted.offset[axis] - own[axis]
            };
            is_changed |= shift.abs() >= TOLERANCE;
        }
        if is_changed {
            let id = self.faces.ensure_own_wall(model, surface.face);
            model.set_pair(id, "offset", offset.map(|offset| rounded(offset, 3)));
            model.set_pair(id, "scale", scale);
            if scale == [1.0; 2] {
                model.set(id, "scale", None);
            }
        }
        is_changed
    }
}

/// A surface that a texture has been followed to.
#[derive(Clone, Copy)]
struct Reached {
    surface: WallSurface,
    /// The distance along the walls from the start of the first face to the start of this one. It is negative to the
    /// left of the first face.
    distance: f64,
}

/// Follows textures from face to face. Each face is visited once.
struct WallWalk {
    /// The faces that start or end at each vertex.
    at_vertex: HashMap<Point, Vec<FaceId>>,
    visited: HashSet<FaceId>,
}

impl WallWalk {
    fn new(faces: &WallFaces<'_>, allowed: &[FaceId]) -> Self {
        let mut at_vertex = HashMap::<Point, Vec<FaceId>>::new();
        for &face in allowed {
            let Edge { start, end } = faces.map.edge(face);
            at_vertex.entry(start).or_default().push(face);
            at_vertex.entry(end).or_default().push(face);
        }
        Self { at_vertex, visited: HashSet::new() }
    }

    /// The surfaces that are connected to `first` and have its texture, starting with `first`. Straight walls are
    /// followed before corners, so the seam of a closed loop falls in a corner.
    fn connected(&mut self, faces: &WallFaces<'_>, first: WallSurface) -> Vec<Reached> {
        let mut found = Vec::new();
        let mut waiting = VecDeque::from([Reached { surface: first, distance: 0.0 }]);
        while let Some(reached) = waiting.pop_front() {
            let face = reached.surface.face;
            if !self.visited.insert(face) {
                continue;
            }
            found.push(reached);
            let edge = faces.map.edge(face);
            for &next in [edge.end, edge.start].iter().filter_map(|vertex| self.at_vertex.get(vertex)).flatten() {
                let next_edge = faces.map.edge(next);
                let distance = match next_edge {
                    _ if next.line() == face.line() => continue,
                    Edge { start, .. } if start == edge.end => reached.distance + edge.length(),
                    Edge { end, .. } if end == edge.start => reached.distance - next_edge.length(),
                    _ => continue,
                };
                let same_part = faces.surface(next, reached.surface.part).into_iter();
                let mut candidates = same_part.chain(faces.surfaces(next));
                let Some(surface) = candidates.find(|surface| surface.texture == first.texture) else { continue };
                if goes_straight_on(edge, next_edge) {
                    waiting.push_front(Reached { surface, distance });
                } else {
                    waiting.push_back(Reached { surface, distance });
                }
            }
        }
        found
    }
}

fn goes_straight_on(edge: Edge, next: Edge) -> bool {
    const MIN_COSINE: f64 = 0.999;
    world::dot(edge.vector(), next.vector()) > MIN_COSINE * edge.length() * next.length()
}

/// Makes textures continue from the first chosen wall along the connected walls that have the same texture.
///
/// If several lines or a sector are chosen, only their faces change. Each group of connected faces is then aligned to
/// the first face of the group.
pub fn align_walls(
    model: &mut MapModel,
    built: &BuiltMap,
    choice: &WallChoice,
    axes: AlignAxes,
    sizes: TextureSizes<'_>,
) -> Result<AlignedCount, &'static str> {
    let mut placer = Placer { faces: WallFaces::new(built), sizes };
    let mut firsts = choice.surfaces(&placer.faces);
    let line = firsts.first().ok_or(NO_WALL)?.face.line();
    let allowed = if firsts.iter().all(|surface| surface.face.line() == line) {
        firsts.truncate(1);
        Vec::from_iter(built.reading.map.faces().map(|(face, _)| face))
    } else {
        firsts.iter().map(|surface| surface.face).collect()
    };
    let mut walk = WallWalk::new(&placer.faces, &allowed);
    let mut count = AlignedCount { reached: 0, changed: 0 };
    for first in firsts {
        let TexturePlacement { offset, scale } = placer.placement(first);
        let top = placer.pegged_top(first, scale[1]) + offset[1] / scale[1];
        for Reached { surface, distance } in walk.connected(&placer.faces, first) {
            let mut wanted = placer.placement(surface);
            if axes != AlignAxes::Vertical {
                wanted.offset[0] = offset[0] + distance * scale[0];
                wanted.scale[0] = scale[0];
            }
            // A face's textures share one offset, and a fence must not leave the ground for the sake of a step below it.
            let has_fence = placer.faces.surfaces(surface.face).any(|other| other.is_drawn_once);
            if axes != AlignAxes::Horizontal && (!has_fence || (surface.is_drawn_once && first.is_drawn_once)) {
                wanted.offset[1] = placer.offset_for_top(surface, top, scale[1]);
                wanted.scale[1] = scale[1];
            }
            count.reached += 1;
            count.changed += usize::from(placer.place(model, surface, wanted));
        }
    }
    Ok(count)
}

/// How to fit a texture to a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureFit {
    /// How many times the texture repeats across the wall, and up it. With `None`, that direction stays as it is.
    pub repeats: [Option<u32>; 2],
    /// Chosen walls that are connected and have the same texture count as one wall.
    pub joins_walls: bool,
}

/// Surfaces that a texture is fitted to as one.
struct FitArea {
    surfaces: Vec<Reached>,
    left: f64,
    top: f64,
    /// The width and height, in map units.
    size: [f64; 2],
}

fn fit_areas(placer: &Placer<'_>, choice: &WallChoice, joins_walls: bool) -> Vec<FitArea> {
    let chosen = choice.surfaces(&placer.faces);
    let joined = Vec::from_iter(chosen.iter().map(|surface| surface.face).filter(|_| joins_walls));
    let mut walk = WallWalk::new(&placer.faces, &joined);
    let mut areas = Vec::new();
    for first in chosen {
        let surfaces = walk.connected(&placer.faces, first);
        let [mut left, mut right, mut bottom, mut top] = [0.0, 0.0, first.bottom, first.top];
        for &Reached { surface, distance } in &surfaces {
            left = distance.min(left);
            right = (distance + placer.edge(surface).length()).max(right);
            bottom = surface.bottom.min(bottom);
            top = surface.top.max(top);
        }
        if !surfaces.is_empty() {
            areas.push(FitArea { surfaces, left, top, size: [right - left, top - bottom] });
        }
    }
    areas
}

/// The fit that stretches the first chosen texture least.
pub fn nearest_fit(built: &BuiltMap, choice: &WallChoice, sizes: TextureSizes<'_>) -> Result<TextureFit, &'static str> {
    let placer = Placer { faces: WallFaces::new(built), sizes };
    let areas = fit_areas(&placer, choice, true);
    let area = areas.first().ok_or(NO_WALL)?;
    let texture_size = placer.size(area.surfaces[0].surface);
    let repeats = [0, 1].map(|axis| Some((area.size[axis] / texture_size[axis]).round().max(1.0) as u32));
    Ok(TextureFit { repeats, joins_walls: true })
}

/// Scales and shifts the chosen textures so that each covers its wall a whole number of times. Returns the number of
/// faces. A fence, which does not repeat vertically, is fitted to the height of its opening once.
pub fn fit_walls(
    model: &mut MapModel,
    built: &BuiltMap,
    choice: &WallChoice,
    fit: TextureFit,
    sizes: TextureSizes<'_>,
) -> Result<usize, &'static str> {
    let mut placer = Placer { faces: WallFaces::new(built), sizes };
    let mut count = 0;
    for area in fit_areas(&placer, choice, fit.joins_walls) {
        for Reached { surface, distance } in area.surfaces {
            let [width, height] = placer.size(surface);
            let mut wanted = placer.placement(surface);
            if let Some(repeats) = fit.repeats[0] {
                wanted.scale[0] = f64::from(repeats.max(1)) * width / area.size[0];
                wanted.offset[0] = (distance - area.left) * wanted.scale[0];
            }
            // The track of a closed door has no height to fit to.
            if let Some(repeats) = fit.repeats[1].filter(|_| area.size[1] > 0.0) {
                let repeats = if surface.is_drawn_once { 1 } else { repeats.max(1) };
                wanted.scale[1] = f64::from(repeats) * height / area.size[1];
                wanted.offset[1] = placer.offset_for_top(surface, area.top, wanted.scale[1]);
            }
            if !wanted.scale.iter().all(|scale| Side::SCALES.contains(scale)) {
                return Err("A texture cannot be stretched or shrunk more than 64 times; change the repeats");
            }
            placer.place(model, surface, wanted);
            count += 1;
        }
    }
    if count == 0 { Err(NO_WALL) } else { Ok(count) }
}

/// Removes the offset and scale of the wall entries on the chosen faces, and any entry that then sets nothing. Returns
/// the number of entries that changed.
pub fn reset_walls(model: &mut MapModel, built: &BuiltMap, choice: &WallChoice) -> usize {
    let faces = WallFaces::new(built);
    let mut count = 0;
    for surface in choice.surfaces(&faces) {
        let is_placed = |&id: &_| model.value(id, "offset").or(model.value(id, "scale")).is_some();
        let Some(id) = faces.wall(surface.face).filter(is_placed) else { continue };
        model.set(id, "offset", None);
        model.set(id, "scale", None);
        let is_alone = faces.walls_on(surface.face).count() == 1;
        if is_alone && model.get(id).is_some_and(|wall| wall.properties.keys().all(|key| key == "one_side")) {
            model.remove(id);
        }
        count += 1;
    }
    count
}
