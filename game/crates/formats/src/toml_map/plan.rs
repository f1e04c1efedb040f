//! From outlines that touch and nest to lines that know what is on each side.
//!
//! Every path is cut where another's corner touches it, and equal pieces are merged into strands.
//! Crossing a strand enters or leaves each ring that it belongs to, and the space east of a strand
//! is the space west of the next one. So one look eastwards from each tells which rings hold it.

use std::collections::{BTreeMap, BTreeSet};

use world::{CellLine, Edge, FaceId, Grid, LineId, Map, Point};

pub const MAX_NESTING: usize = 256;
/// Any two edges can cross, so there could be far more crossings than the file has bytes.
const MAX_CROSSINGS: usize = 1000;
/// Paths that lie along each other are each cut by all the rest. A line serves two outlines and two walls.
const MAX_PIECES: usize = 4 * Map::MAX_LINES;

/// A sector's outline or a hole, if closed, and otherwise a wall.
pub struct Path {
    /// Closed when the last is the first.
    pub points: Vec<Point>,
    pub is_ring: bool,
}

impl Path {
    fn edges(&self) -> impl Iterator<Item = Edge> {
        self.points.windows(2).map(|ends| Edge { start: ends[0], end: ends[1] })
    }

    /// Twice the area, in lattice steps.
    pub fn area(&self) -> u128 {
        self.edges().map(|edge| i128::from(edge.side(self.points[0]))).sum::<i128>().unsigned_abs()
    }
}

/// One path's use of a strand.
#[derive(Clone, Copy)]
pub struct Use {
    pub path: usize,
    /// How far along the path a face begins, reading the way that face runs: front, then back.
    pub distance: [f64; 2],
    /// The face that is on the path's right: 0 for the front, or 1.
    pub right: usize,
}

pub struct Strand {
    /// It runs north, or else west: either way its front is to the east or the north.
    pub edge: Edge,
    pub uses: Vec<Use>,
    /// The rings that hold its front, and its back.
    pub rings: [Vec<usize>; 2],
}

pub enum Refusal {
    TooDeep { path: usize },
    TooTangled,
    PastLineLimit,
}

/// Two paths, the earlier first, and where they cross.
pub type Crossing = ([usize; 2], Point);

/// Edges that should not cross are bent to meet at a lattice point, so that the rest can still be made out.
pub fn strands(paths: &mut [Path], crossings: &mut BTreeSet<Crossing>) -> Result<Vec<Strand>, Refusal> {
    if has_too_many_edges(paths) {
        return Err(Refusal::PastLineLimit);
    }
    weld(paths)?;
    let mut strands = cut(paths, crossings)?;
    let lines = cell_lines(strands.iter().map(|strand| strand.edge));
    let grid = Grid::of(&lines);
    let next_east = |line: &CellLine| {
        let level = line.edge.start.y == line.edge.end.y;
        if level { grid.face_east_of_point(line.edge.end) } else { grid.face_east_of_line(line) }
    };
    let mut done = vec![false; strands.len()];
    let mut waiting: Vec<(usize, Option<usize>)> = Vec::new();
    for first in 0..strands.len() {
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| !done[index]) {
            done[index] = true;
            next = next_east(&lines[index]).map(|face: FaceId| face.line().0 as usize);
            waiting.push((index, next));
        }
        while let Some((index, east)) = waiting.pop() {
            let front = east.map_or_else(Vec::new, |east| strands[east].rings[1].clone());
            let mut back = front.clone();
            for &Use { path, .. } in strands[index].uses.iter().filter(|used| paths[used.path].is_ring) {
                match back.iter().position(|&ring| ring == path) {
                    Some(place) => drop(back.swap_remove(place)),
                    None if back.len() == MAX_NESTING => return Err(Refusal::TooDeep { path }),
                    None => back.push(path),
                }
            }
            strands[index].rings = [front, back];
        }
    }
    Ok(strands)
}

/// Known before any is cut, which is the slow part. Each line belongs to at most two outlines in an ordinary map.
fn has_too_many_edges(paths: &[Path]) -> bool {
    let edges = || paths.iter().flat_map(Path::edges).map(|edge| edge.min(edge.reversed()));
    let count = edges().count();
    count > 2 * Map::MAX_LINES || (count > Map::MAX_LINES && BTreeSet::from_iter(edges()).len() > Map::MAX_LINES)
}

fn cell_lines(edges: impl Iterator<Item = Edge>) -> Vec<CellLine> {
    (0..).zip(edges).map(|(index, edge)| CellLine { edge, line: LineId(index), two_sided: true }).collect()
}

/// All the paths' edges in a grid, and the path that each line of it belongs to.
fn gridded(paths: &[Path]) -> (Grid, Vec<usize>) {
    let owners = paths.iter().enumerate().flat_map(|(index, path)| path.edges().map(move |_| index)).collect();
    (Grid::of(&cell_lines(paths.iter().flat_map(Path::edges))), owners)
}

/// Nobody can type a point exactly on a slanted edge, so the edge bends to meet one that is very near.
fn weld(paths: &mut [Path]) -> Result<(), Refusal> {
    let (grid, owners) = gridded(paths);
    let mut pieces = 0;
    for (index, path) in paths.iter_mut().enumerate() {
        let mut points = vec![path.points[0]];
        for edge in path.edges() {
            if edge.start.x != edge.end.x && edge.start.y != edge.end.y {
                points.extend(corners_near(edge, &grid, |line| owners[line.0 as usize] != index));
            }
            if pieces + points.len() > MAX_PIECES {
                return Err(Refusal::PastLineLimit);
            }
            points.push(edge.end);
        }
        pieces += points.len() - 1;
        path.points = points;
    }
    Ok(())
}

/// In order along an edge, the ends of wanted lines that lie within half a unit of it, its own ends aside.
fn corners_near(edge: Edge, grid: &Grid, is_wanted: impl Fn(LineId) -> bool) -> Vec<Point> {
    const REACH: i32 = Point::STEPS_PER_UNIT / 2;
    let run = edge.direction();
    let progress = |point: &Point| (*point - edge.start).dot(run);
    // Both products carry the edge's length, so the reach must too.
    let reach = (edge.length() * f64::from(Point::STEPS_PER_UNIT * REACH)) as i64;
    let is_near =
        |point: &Point| edge.side(*point).abs() < reach && (reach..run.dot(run) - reach).contains(&progress(point));
    // A near corner may be in a cell that the edge itself just misses.
    let shifted = [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(|[east, north]| {
        let [start, end] = [edge.start, edge.end].map(|at| Point { x: at.x + east * REACH, y: at.y + north * REACH });
        Edge { start, end }
    });
    let others = shifted.into_iter().flat_map(|edge| grid.lines_along(edge)).filter(|other| is_wanted(other.line));
    let mut near: Vec<Point> = others.flat_map(|other| [other.edge.start, other.edge.end]).filter(is_near).collect();
    near.sort_by_key(|point| (progress(point), *point));
    near.dedup();
    near
}

fn cut(paths: &[Path], crossings: &mut BTreeSet<Crossing>) -> Result<Vec<Strand>, Refusal> {
    let (grid, owners) = gridded(paths);
    let mut uses: BTreeMap<Edge, Vec<Use>> = BTreeMap::new();
    let mut pieces = 0;
    for (index, path) in paths.iter().enumerate() {
        let (length, mut travelled) = (path.edges().map(Edge::length).sum::<f64>(), 0.0);
        for edge in path.edges() {
            let progress = |point: &Point| (*point - edge.start).dot(edge.direction());
            let is_on_edge =
                |point: &Point| edge.side(*point) == 0 && (0..=progress(&edge.end)).contains(&progress(point));
            let mut stops = Vec::new();
            for other in grid.lines_along(edge) {
                stops.extend([other.edge.start, other.edge.end].into_iter().filter(is_on_edge));
                // Measured along the same one of the two, whichever is being cut.
                let (first, second) = (edge.min(other.edge), edge.max(other.edge));
                if let Some(along) = first.crossing(second) {
                    // A wall may cross anything, provided that both can be cut without being bent.
                    let (at, owner) = (Point::from_units(first.at(along.value())), owners[other.line.0 as usize]);
                    if (path.is_ring && paths[owner].is_ring) || edge.side(at) != 0 || other.edge.side(at) != 0 {
                        crossings.insert(([index.min(owner), index.max(owner)], at));
                    }
                    if crossings.len() > MAX_CROSSINGS {
                        return Err(Refusal::TooTangled);
                    }
                    stops.push(at);
                }
            }
            stops.sort_by_key(|point| (progress(point), *point));
            stops.dedup();
            for piece in stops.windows(2).map(|ends| Edge { start: ends[0], end: ends[1] }) {
                let distance = [travelled, length - travelled - piece.length()];
                let upright = (piece.end.y, piece.start.x) > (piece.start.y, piece.end.x);
                let (strand, distance) =
                    if upright { (piece, distance) } else { (piece.reversed(), [distance[1], distance[0]]) };
                uses.entry(strand).or_default().push(Use { path: index, distance, right: usize::from(!upright) });
                travelled += piece.length();
                pieces += 1;
            }
            // Walls that cross make lines as the square of their number, so this cannot wait for the end.
            if uses.len() > Map::MAX_LINES || pieces > MAX_PIECES {
                return Err(Refusal::PastLineLimit);
            }
        }
    }
    Ok(uses.into_iter().map(|(edge, uses)| Strand { edge, uses, rings: Default::default() }).collect())
}
