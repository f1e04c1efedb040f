//! Makes the lines of a Doom map: a map that has `doom_map`.
//!
//! Doom's actions depend on the order, direction and length of lines. So in a Doom map, each edge of a wall is one line,
//! which is split only where the sectors beside it change. A wall that has `sectors` does not depend on outlines at all.

use std::collections::{HashMap, HashSet};

use toml::Spanned;
use world::{CellLine, Edge, Grid, Line, LineId, MiddleFill, Pegging, Point, SectorId, Side};

use super::builder::{MapBuilder, add_flags};
use super::file::WallEntry;
use super::geometry::SharedEdge;
use super::shapes::ShapeRole;
use crate::wad::{Linedef, RawMap};
use crate::{FindingKind, Origin, Result, fold_name, unknown_name_message};

/// The sectors that have a `name`, by folded name.
pub type SectorNames = HashMap<String, SectorId>;

/// A wall that runs along a line.
#[derive(Clone, Copy)]
struct WallOnLine {
    /// The wall's place in the file.
    index: usize,
    /// The face on the wall's right: 0 for the line's front, 1 for its back.
    right: usize,
    /// How far along the wall each face of the line begins.
    distance: [f64; 2],
}

/// A line that has at least one wall.
struct WallLine {
    edge: Edge,
    /// The sector or hole at the front and at the back.
    beside: [Option<ShapeRole<'static>>; 2],
    /// In the order of the file.
    walls: Vec<WallOnLine>,
}

impl WallLine {
    fn sector(&self, face: usize) -> Option<SectorId> {
        if let Some(ShapeRole::Outline(sector)) = self.beside[face] { Some(sector) } else { None }
    }

    fn turn_round(&mut self) {
        self.edge = self.edge.reversed();
        self.beside.reverse();
        for wall in &mut self.walls {
            wall.right = 1 - wall.right;
            wall.distance.reverse();
        }
    }

    /// Whether `next` goes on from this line, with the same walls and sectors.
    fn is_continued_by(&self, next: &Self) -> bool {
        self.edge.end == next.edge.start
            && [0, 1].map(|face| self.sector(face)) == [0, 1].map(|face| next.sector(face))
            && self.walls.iter().map(|wall| wall.index).eq(next.walls.iter().map(|wall| wall.index))
    }
}

pub struct LinedefBuilder<'a, 'b> {
    builder: &'b mut MapBuilder<'a>,
    walls: &'a [Spanned<WallEntry>],
    raw_map: &'b mut RawMap,
    vertex_numbers: HashMap<Point, u32>,
}

impl<'a, 'b> LinedefBuilder<'a, 'b> {
    pub fn new(builder: &'b mut MapBuilder<'a>, walls: &'a [Spanned<WallEntry>], raw_map: &'b mut RawMap) -> Self {
        Self { builder, walls, raw_map, vertex_numbers: HashMap::new() }
    }

    /// Adds the walls' lines in the order of the file, and then the sectors' edges that have no wall.
    pub fn add_all(mut self, sector_names: &SectorNames) -> Result<()> {
        let first_wall_path = self.builder.shapes.roles.len();
        let (mut lines, wall_of_path) = self.add_walls(sector_names)?;
        let free_edges = lines.iter().map(|line| line.edge).filter(|edge| edge.start != edge.end);
        let free_edges = Vec::from_iter(free_edges.map(|edge| CellLine { edge, line: LineId(0), two_sided: true }));
        let free_lines = Grid::from_cell_lines(&free_edges);

        let builder = &mut *self.builder;
        let shared_edges = builder.shapes.shared_edges(&builder.origins, &mut builder.findings)?;
        let mut pieces = Vec::new();
        let mut bare_edges = Vec::new();
        let mut in_sectors = Vec::new();
        for shared_edge in &shared_edges {
            let line = self.piece(shared_edge, |path| Some(wall_of_path[path.checked_sub(first_wall_path)?]));
            if line.sector(0).or(line.sector(1)).is_none() {
                continue;
            }
            in_sectors.push(shared_edge);
            if !line.walls.is_empty() {
                pieces.push(line);
            } else if !free_lines.lines_along(line.edge).any(|free| covers(free.edge, line.edge)) {
                bare_edges.push(shared_edge);
            }
        }
        let strays = self.builder.shapes.hidden_paths(&in_sectors).into_iter();
        self.builder
            .findings
            .extend(strays.filter(|stray| stray.kind == FindingKind::Outside && stray.origin.noun() == "wall"));

        lines.extend(self.joined(pieces));
        lines.sort_by_key(|line| line.walls[0].index);
        for line in &lines {
            self.add_wall_line(line);
        }
        for shared_edge in bare_edges {
            self.add_bare_edge(shared_edge);
        }
        Ok(())
    }

    /// Returns the lines of the walls that have `sectors`. Adds the other walls to the shapes, and also returns the
    /// index of the wall for each path that it added.
    fn add_walls(&mut self, sector_names: &SectorNames) -> Result<(Vec<WallLine>, Vec<usize>)> {
        let mut lines: Vec<WallLine> = Vec::new();
        // For each face of those lines, the last line there and which of its faces it is.
        let mut faces: HashMap<Edge, (usize, usize)> = HashMap::new();
        let mut wall_of_path = Vec::new();
        for (index, spanned) in self.walls.iter().enumerate() {
            let wall = spanned.get_ref();
            let edges = edges_with_distances(wall);
            if let Some(names) = wall.sectors.as_ref().filter(|_| !edges.is_empty()) {
                let beside = self.named_sectors(names, sector_names)?;
                for (edge, distance) in edges {
                    faces.insert(edge, (lines.len(), 0));
                    faces.insert(edge.reversed(), (lines.len(), 1));
                    lines.push(WallLine { edge, beside, walls: vec![WallOnLine { index, right: 0, distance }] });
                }
            } else if !edges.is_empty() && edges.iter().all(|(edge, _)| faces.contains_key(edge)) {
                for (edge, along) in edges {
                    let (line, right) = faces[&edge];
                    let distance = [along[right], along[1 - right]];
                    lines[line].walls.push(WallOnLine { index, right, distance });
                }
            } else {
                let paths_before = self.builder.shapes.roles.len();
                self.builder.add_shape(&wall.points, ShapeRole::Wall(wall, None), Origin::of("wall", spanned));
                if self.builder.shapes.roles.len() > paths_before {
                    wall_of_path.push(index);
                }
            }
        }
        Ok((lines, wall_of_path))
    }

    fn named_sectors(
        &self,
        names: &Spanned<Vec<String>>,
        sector_names: &SectorNames,
    ) -> Result<[Option<ShapeRole<'static>>; 2]> {
        let text = self.builder.text;
        if names.get_ref().len() > 2 {
            return Err(text.error(names.span(), "a wall has only two sides; name the front sector and the back one"));
        }
        let mut beside = [None; 2];
        for (role, name) in beside.iter_mut().zip(names.get_ref()).filter(|(_, name)| !name.is_empty()) {
            let Some(&sector) = sector_names.get(&fold_name(name)) else {
                let known = sector_names.keys().map(String::as_str);
                return Err(text.error(names.span(), unknown_name_message("sector with the name", name, known)));
            };
            *role = Some(ShapeRole::Outline(sector));
        }
        Ok(beside)
    }

    /// The line along a shared edge. It runs the way of its first wall, and may have no wall.
    fn piece(&self, shared_edge: &SharedEdge, wall_of_path: impl Fn(usize) -> Option<usize>) -> WallLine {
        let role = |rings: &Vec<usize>| match self.builder.shapes.roles[*rings.first()?] {
            ShapeRole::Outline(sector) => Some(ShapeRole::Outline(sector)),
            ShapeRole::Hole(texture) => Some(ShapeRole::Hole(texture)),
            ShapeRole::Wall(..) => None,
        };
        let mut line =
            WallLine { edge: shared_edge.edge, beside: shared_edge.rings.each_ref().map(role), walls: Vec::new() };
        for used in &shared_edge.uses {
            if let Some(index) = wall_of_path(used.path) {
                line.walls.push(WallOnLine { index, right: used.right, distance: used.distance });
            }
        }
        if line.walls.first().is_some_and(|wall| wall.right == 1) {
            line.turn_round();
        }
        line
    }

    /// Joins the pieces that other corners have split an edge of a wall into, and gives each line its direction.
    fn joined(&self, mut pieces: Vec<WallLine>) -> Vec<WallLine> {
        let mut corners = HashSet::new();
        for (index, wall) in self.walls.iter().enumerate() {
            corners.extend(wall.get_ref().points.iter().map(|pair| (index, pair.point())));
        }
        pieces.sort_by(|a, b| {
            let [a, b] = [a.walls[0], b.walls[0]];
            a.index.cmp(&b.index).then(a.distance[0].total_cmp(&b.distance[0]))
        });
        let mut lines: Vec<WallLine> = Vec::new();
        for piece in pieces {
            let is_at_corner = piece.walls.iter().any(|wall| corners.contains(&(wall.index, piece.edge.start)));
            let Some(line) = lines.last_mut().filter(|line| !is_at_corner && line.is_continued_by(&piece)) else {
                lines.push(piece);
                continue;
            };
            line.edge.end = piece.edge.end;
            for (wall, further) in line.walls.iter_mut().zip(&piece.walls) {
                wall.distance[1] = further.distance[1];
            }
        }
        for line in &mut lines {
            let is_directing = |wall: &&WallOnLine| {
                let entry = self.walls[wall.index].get_ref();
                entry.directed || (entry.one_side && entry.action.is_some())
            };
            let faces_back = line.walls.iter().rfind(is_directing).is_some_and(|wall| wall.right == 1);
            if line.sector(0).is_none() || (faces_back && line.sector(1).is_some()) {
                line.turn_round();
            }
        }
        lines
    }

    fn add_wall_line(&mut self, line: &WallLine) {
        let walls = self.walls;
        // Each property of the whole line comes from the last wall that sets it.
        let entries = || line.walls.iter().rev().map(|wall| walls[wall.index].get_ref());
        let last_set = |property: fn(&WallEntry) -> Option<bool>| entries().find_map(property);
        let origin = Origin::of("wall", &walls[line.walls[0].index]);
        let table = &mut self.builder.trigger_table;
        let action = entries().find_map(|wall| wall.action.as_ref()).and_then(|name| table.special(name.get_ref()));
        let target = entries().find_map(|wall| wall.target.as_ref());
        let tag = table.line_tag(target, entries().find_map(|wall| wall.tag.as_ref()), line.edge.start);

        let mut sides = [0, 1].map(|face| self.side(line, face));
        for side in sides.iter_mut().flatten().filter(|_| action.is_some()) {
            side.trigger = None;
        }
        let is_opening = sides.iter().all(Option::is_some);
        let has_middle = is_opening && sides.iter().flatten().any(|side| side.middle.is_some());
        let is_drawn_once = last_set(|wall| wall.tiled) == Some(false);
        let is_tiled = has_middle && !is_drawn_once;
        let blocking = last_set(|wall| wall.blocking).unwrap_or(has_middle || !is_opening);
        let mut linedef = Linedef {
            is_two_sided: last_set(|wall| wall.two_sided).unwrap_or(is_opening),
            blocking,
            pegging: Some(Pegging {
                upper_unpegged: last_set(|wall| wall.upper_unpegged).unwrap_or(false),
                lower_unpegged: last_set(|wall| wall.lower_unpegged).unwrap_or(is_drawn_once),
            }),
            middle: if is_tiled { MiddleFill::Tiled } else { MiddleFill::Once },
            opaque: blocking && is_tiled && !entries().any(|wall| wall.see_through),
            scroll: entries().map(|wall| wall.scroll.0).find(|&speed| speed != [0.0; 2]).unwrap_or_default(),
            action,
            tag,
            ..self.raw_map.new_linedef(line.edge, sides, origin, &mut self.vertex_numbers)
        };
        for wall in entries().rev() {
            add_flags(&mut linedef.marks, wall);
            linedef.extra_flags |= wall.extra_flags.unwrap_or(0);
        }
        self.raw_map.lines.push(linedef);
    }

    fn side(&mut self, line: &WallLine, face: usize) -> Option<Side> {
        let sector = line.sector(face)?;
        let covers_face = |wall: &&WallOnLine| wall.right == face || !self.walls[wall.index].get_ref().one_side;
        let Some(wall) = line.walls.iter().rfind(covers_face) else {
            return Some(self.builder.side(sector, line.beside[1 - face], None, 0.0));
        };
        let entry = self.walls[wall.index].get_ref();
        // Adding up the lengths of pieces leaves a tiny error.
        let steps = f64::from(Point::STEPS_PER_UNIT);
        let distance = (wall.distance[face] * steps).round() / steps;
        let mut side = self.builder.side(sector, line.beside[1 - face], Some(entry), distance);
        let upper = self.builder.texture_override(&entry.upper);
        let lower = self.builder.texture_override(&entry.lower);
        // A part that cannot be seen has no texture, unless the wall or the sector behind it names one.
        let [needs_upper, needs_lower] =
            line.sector(1 - face).map_or([false; 2], |behind| self.builder.needed_textures(sector, behind));
        side.upper = upper.unwrap_or(side.upper.filter(|_| needs_upper));
        side.lower = lower.unwrap_or(side.lower.filter(|_| needs_lower));
        side.middle = self.builder.texture_override(&entry.texture).unwrap_or(side.middle);
        Some(side)
    }

    /// Adds the line of a sector's edge that has no wall, just as in any other map.
    fn add_bare_edge(&mut self, shared_edge: &SharedEdge) {
        let rings = shared_edge.rings.each_ref().map(|rings| rings.first().copied());
        let Some(Line { edge, front, back, pegging, .. }) = self.builder.line(shared_edge, rings) else { return };
        let origin = self.builder.shapes.origins[shared_edge.uses[0].path];
        let blocking = back.is_none();
        let linedef = self.raw_map.new_linedef(edge, [Some(front), back], origin, &mut self.vertex_numbers);
        self.raw_map.lines.push(Linedef { blocking, pegging, ..linedef });
    }
}

/// A wall's edges. Each comes with how far along the wall its right face and its left face begin.
fn edges_with_distances(wall: &WallEntry) -> Vec<(Edge, [f64; 2])> {
    let edges = || wall.points.windows(2).map(|ends| Edge { start: ends[0].point(), end: ends[1].point() });
    let length: f64 = edges().map(Edge::length).sum();
    let mut travelled = 0.0;
    let mut list = Vec::new();
    for edge in edges() {
        list.push((edge, [travelled, length - travelled - edge.length()]));
        travelled += edge.length();
    }
    list
}

/// Whether all of `part` lies on `edge`.
fn covers(edge: Edge, part: Edge) -> bool {
    [part.start, part.end].iter().all(|&end| edge.side(end) == 0) && edge.bounds().contains(part.bounds())
}
