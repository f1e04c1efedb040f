//! Finds the outlines of a WAD's sectors, and the lines whose sectors those outlines do not give.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use world::{CellLine, Edge, Grid, LineId, Point, SectorId};

use super::entry::{Entry, path_text, set_rings};
use crate::wad::RawMap;
use crate::{File, FindingKind, toml_map};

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

    fn is_boundary(&self) -> bool {
        self.sectors[0] != self.sectors[1] && self.edge.start != self.edge.end
    }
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
        outlines.set_tangled_lines_apart(&lines);
        let built = outlines.lines_from_outlines(&lines).unwrap_or_else(|| {
            outlines.rings.fill(Vec::new());
            HashSet::new()
        });
        for (line, names_sectors) in lines.iter().zip(&mut outlines.names_sectors) {
            *names_sectors |= !built.contains(line);
        }
        outlines
    }

    /// Marks the lines that have no length, that cross another line, or that lie along another.
    fn set_tangled_lines_apart(&mut self, lines: &[PlacedLine]) {
        let with_length = (0..).map(LineId).zip(lines).filter(|(_, line)| line.edge.start != line.edge.end);
        let cells =
            Vec::from_iter(with_length.map(|(id, line)| CellLine { edge: line.edge, line: id, two_sided: true }));
        let grid = Grid::from_cell_lines(&cells);
        for (index, line) in lines.iter().enumerate() {
            if line.edge.start == line.edge.end {
                self.names_sectors[index] = true;
                continue;
            }
            let others = || {
                let others = grid.lines_along(line.edge).filter(|other| other.line.0 as usize != index);
                others.map(|other| &lines[other.line.0 as usize])
            };
            // Where a boundary crosses any other line, setting that other line apart is enough.
            let is_crossed = others()
                .any(|other| (other.is_boundary() || !line.is_boundary()) && line.edge.crossing(other.edge).is_some());
            self.names_sectors[index] = is_crossed || others().any(|other| lie_along_each_other(line.edge, other.edge));
            if is_crossed && line.is_boundary() {
                for sector in line.sectors.into_iter().flatten() {
                    self.rings[sector.0 as usize].clear();
                }
            }
        }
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
            let ends = leaving.get_mut(&corner)?;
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

/// Twice the area of a ring. It is positive for an outline, which runs clockwise, and negative for a hole.
pub fn signed_area(ring: &[Point]) -> i128 {
    ring.windows(2).map(|ends| i128::from(Edge { start: ends[0], end: ends[1] }.side(ring[0]))).sum()
}
