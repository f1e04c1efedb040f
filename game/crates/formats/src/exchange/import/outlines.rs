//! Finds the outlines of a WAD's sectors, and the lines whose sectors those outlines do not give.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use world::{CellLine, Edge, Grid, LineId, Point, SectorId, signed_area};

use super::entry::{Entry, path_text, set_rings};
use crate::wad::RawMap;
use crate::{File, FindingKind, toml_map};

/// The search for crossings may compare this many pairs of lines, and `PAIRS_PER_LINE` more for each line.
const FREE_PAIRS: usize = 1 << 22;
const PAIRS_PER_LINE: usize = 1024;
/// A sector gets no outline if more of its edges than this leave one corner.
const MAX_EDGES_AT_CORNER: usize = 1024;

pub struct Outlines {
    /// Each sector's outlines and holes, from the largest to the smallest. A sector has none if its lines do not
    /// enclose it, or if they cross another sector's.
    pub rings: Vec<Vec<Vec<Point>>>,
    /// For each linedef, whether its wall must name its sectors.
    pub names_sectors: Vec<bool>,
}

/// A linedef's place, and the sectors in front of it and behind it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PlacedLine {
    edge: Edge,
    sectors: [Option<SectorId>; 2],
}

impl PlacedLine {
    fn all_of(records: &RawMap) -> Vec<Self> {
        let placed = |linedef| Some(Self { edge: records.edge_of(linedef)?, sectors: records.sectors_of(linedef) });
        records.lines.iter().filter_map(placed).collect()
    }

    /// The same edge for all lines between the same two corners, whichever way they run.
    fn undirected_edge(&self) -> Edge {
        self.edge.min(self.edge.reversed())
    }

    fn is_boundary(&self) -> bool {
        self.sectors[0] != self.sectors[1] && self.edge.start != self.edge.end
    }
}

/// The lines that join the same two corners.
#[derive(Default)]
struct LineStack {
    /// The lines' indices.
    lines: Vec<usize>,
    has_boundary: bool,
}

impl Outlines {
    /// Every vertex of `records` must exist.
    pub fn trace(records: &RawMap) -> Self {
        let lines = PlacedLine::all_of(records);
        let mut boundaries = vec![Vec::new(); records.sectors.len()];
        for line in lines.iter().filter(|line| line.is_boundary()) {
            for (sector, edge) in line.sectors.into_iter().zip([line.edge, line.edge.reversed()]) {
                if let Some(sector) = sector {
                    boundaries[sector.0 as usize].push(edge);
                }
            }
        }
        let rings = boundaries.iter().map(|edges| closed_rings(edges).unwrap_or_default()).collect();
        let mut outlines = Self { rings, names_sectors: vec![false; lines.len()] };
        if records.is_compiled_from_toml {
            return outlines;
        }
        let built = outlines.set_tangled_lines_apart(&lines).and_then(|()| outlines.lines_from_outlines(&lines));
        let built = built.unwrap_or_else(|| {
            outlines.rings.fill(Vec::new());
            HashSet::new()
        });
        for (line, names_sectors) in lines.iter().zip(&mut outlines.names_sectors) {
            *names_sectors |= !built.contains(line);
        }
        outlines
    }

    /// Marks the lines that have no length, that cross another line, or that lie along another. Returns `None` if the
    /// lines are too crowded to be compared.
    fn set_tangled_lines_apart(&mut self, lines: &[PlacedLine]) -> Option<()> {
        let mut stacks = BTreeMap::<Edge, LineStack>::new();
        for (index, line) in lines.iter().enumerate() {
            if line.edge.start == line.edge.end {
                self.names_sectors[index] = true;
            } else {
                let stack = stacks.entry(line.undirected_edge()).or_default();
                stack.lines.push(index);
                stack.has_boundary |= line.is_boundary();
            }
        }
        let (edges, stacks): (Vec<Edge>, Vec<LineStack>) = stacks.into_iter().unzip();
        let cell_line = |(line, &edge): (LineId, &Edge)| CellLine { edge, line, two_sided: true };
        let grid = Grid::from_cell_lines(&Vec::from_iter((0..).map(LineId).zip(&edges).map(cell_line)));
        if count_pairs(&grid) > FREE_PAIRS + PAIRS_PER_LINE * lines.len() {
            return None;
        }
        for (&edge, stack) in edges.iter().zip(&stacks) {
            let others = || grid.lines_along(edge).filter(|other| other.edge != edge);
            // Where a boundary crosses any other line, setting that other line apart is enough.
            let is_crossed = others().any(|other| {
                (stacks[other.line.0 as usize].has_boundary || !stack.has_boundary)
                    && edge.crossing(other.edge).is_some()
            });
            let is_tangled =
                is_crossed || stack.lines.len() > 1 || others().any(|other| lie_along_each_other(edge, other.edge));
            for &index in &stack.lines {
                self.names_sectors[index] = is_tangled;
                if is_crossed && lines[index].is_boundary() {
                    for sector in lines[index].sectors.into_iter().flatten() {
                        self.rings[sector.0 as usize].clear();
                    }
                }
            }
        }
        Some(())
    }

    /// The lines that the map reader makes from the outlines, for the walls that do not name their sectors yet.
    /// Returns `None` if the reader refuses the outlines.
    fn lines_from_outlines(&self, lines: &[PlacedLine]) -> Option<HashSet<PlacedLine>> {
        let mut text = String::from(
            "doom_map = 'MAP01'\ndefaults = { wall_texture = 'a', floor_texture = 'a', ceiling_texture = 'a' }\n",
        );
        for rings in &self.rings {
            let mut sector = Entry::default();
            set_rings(&mut sector, rings);
            text += &sector.to_table("sector");
        }
        for (line, _) in lines.iter().zip(&self.names_sectors).filter(|(_, names_sectors)| !**names_sectors) {
            text += &format!("[[wall]]\npoints = {}\n", path_text(&[line.edge.start, line.edge.end], ""));
        }
        let (records, _) = toml_map::read_doom_records("", &File::new("", text.into())).ok()??;
        let has_crossing = records.findings.iter().any(|finding| finding.kind == FindingKind::Crossing);
        (!has_crossing).then(|| PlacedLine::all_of(&records).into_iter().collect())
    }
}

/// How many pairs of lines share a cell, counted once for each such cell.
fn count_pairs(grid: &Grid) -> usize {
    let [[west, south], [east, north]] = grid.extent();
    let cells = (south..=north).flat_map(|row| (west..=east).map(move |column| [column, row]));
    cells.map(|cell| grid.lines_in(cell).len().pow(2)).sum()
}

/// Whether two edges share more than a point of one straight line.
fn lie_along_each_other(edge: Edge, other: Edge) -> bool {
    let run = edge.direction();
    let [from, to] = [other.start, other.end].map(|end| (end - edge.start).dot(run));
    edge.side(other.start) == 0 && edge.side(other.end) == 0 && from.max(to) > 0 && from.min(to) < run.dot(run)
}

/// Joins edges into rings, taking the sharpest right turn at each corner. Returns `None` if an edge leads nowhere.
fn closed_rings(edges: &[Edge]) -> Option<Vec<Vec<Point>>> {
    let mut leaving: BTreeMap<Point, Vec<Point>> = BTreeMap::new();
    for edge in edges {
        leaving.entry(edge.start).or_default().push(edge.end);
    }
    let mut rings = Vec::new();
    for first in edges.iter().map(|edge| edge.start) {
        let Some(mut corner) = leaving.get_mut(&first)?.pop() else { continue };
        let mut ring = vec![first];
        while corner != first {
            let back = corner.angle_to(ring[ring.len() - 1]);
            let ends = leaving.get_mut(&corner).filter(|ends| ends.len() <= MAX_EDGES_AT_CORNER)?;
            let sharpest = (0..ends.len()).min_by_key(|&end| (corner.angle_to(ends[end]) - back).0.wrapping_sub(1))?;
            ring.push(corner);
            corner = ends.swap_remove(sharpest);
        }
        rings.push(ring);
    }
    rings.retain(|ring| signed_area(ring) != 0);
    rings.sort_by_cached_key(|ring| Reverse(signed_area(ring).abs()));
    // Without an outline round them, the holes would become the sector.
    rings.first().is_some_and(|largest| signed_area(largest) > 0).then_some(rings)
}
