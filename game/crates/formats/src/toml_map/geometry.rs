//! Converts outlines that touch and nest into edges that know what is on each side.
//!
//! Every path is split where a corner of another path touches it, and identical pieces are merged into shared edges. A
//! ring is a closed path. Crossing a shared edge enters or leaves each ring that uses the edge, and the space east of
//! one edge is the space west of the next. So one ray cast eastwards from each edge finds the rings that contain that
//! edge.

use std::collections::{BTreeMap, BTreeSet};

use world::{CellLine, Edge, FaceId, Grid, LineId, Map, Point};

pub const MAX_NESTING: usize = 256;
/// Any two edges can cross, so without a limit there could be far more crossings than the file has bytes.
const MAX_CROSSINGS: usize = 1000;
/// Paths that lie along each other are each split by all the others. The limit allows each line to be used by two
/// outlines and two walls.
const MAX_PIECES: usize = 4 * Map::MAX_LINES;

/// A closed path (a ring) is a sector's outline or a hole. Any other path is a wall.
pub struct Polyline {
    /// The last point of a ring repeats the first.
    pub points: Vec<Point>,
    pub is_ring: bool,
}

impl Polyline {
    fn edges(&self) -> impl Iterator<Item = Edge> {
        self.points.windows(2).map(|ends| Edge { start: ends[0], end: ends[1] })
    }

    /// Returns twice the area, measured in `Point`'s integer steps.
    pub fn area(&self) -> u128 {
        self.edges().map(|edge| i128::from(edge.side(self.points[0]))).sum::<i128>().unsigned_abs()
    }
}

/// One path's use of a shared edge.
#[derive(Clone, Copy)]
pub struct EdgeUse {
    pub path: usize,
    /// For the front face and then the back face: the distance along the path to the start of the face, measured in the
    /// face's direction.
    pub distance: [f64; 2],
    /// The face on the path's right: 0 for the front, 1 for the back.
    pub right: usize,
}

pub struct SharedEdge {
    /// The edge runs north, or west if it is horizontal. So its front faces east or north.
    pub edge: Edge,
    pub uses: Vec<EdgeUse>,
    /// The rings that contain the front face, and the rings that contain the back face.
    pub rings: [Vec<usize>; 2],
}

pub enum GeometryError {
    NestedTooDeep { path: usize },
    TooManyCrossings,
    TooManyLines,
}

/// The indices of two paths, the lower first, and the point where the paths cross.
pub type PathCrossing = ([usize; 2], Point);

/// Splits the paths into shared edges. Edges that cross illegally are added to `crossings`, and are bent to meet at the
/// nearest `Point` so that the rest of the map can still be built.
pub fn shared_edges(
    paths: &mut [Polyline],
    welds: bool,
    crossings: &mut BTreeSet<PathCrossing>,
) -> Result<Vec<SharedEdge>, GeometryError> {
    if has_too_many_edges(paths) {
        return Err(GeometryError::TooManyLines);
    }
    if welds {
        weld(paths)?;
    }
    let mut shared_edges = split_edges(paths, crossings)?;
    let lines = cell_lines(shared_edges.iter().map(|shared_edge| shared_edge.edge));
    let grid = Grid::from_cell_lines(&lines);
    let next_east = |line: &CellLine| {
        let level = line.edge.start.y == line.edge.end.y;
        if level { grid.face_east_of_point(line.edge.end) } else { grid.face_east_of_line(line) }
    };
    let mut done = vec![false; shared_edges.len()];
    let mut waiting: Vec<(usize, Option<usize>)> = Vec::new();
    for first in 0..shared_edges.len() {
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| !done[index]) {
            done[index] = true;
            next = next_east(&lines[index]).map(|face: FaceId| face.line().0 as usize);
            waiting.push((index, next));
        }
        while let Some((index, east)) = waiting.pop() {
            let front = east.map_or_else(Vec::new, |east| shared_edges[east].rings[1].clone());
            let mut back = front.clone();
            for &EdgeUse { path, .. } in shared_edges[index].uses.iter().filter(|used| paths[used.path].is_ring) {
                match back.iter().position(|&ring| ring == path) {
                    Some(place) => drop(back.swap_remove(place)),
                    None if back.len() == MAX_NESTING => return Err(GeometryError::NestedTooDeep { path }),
                    None => back.push(path),
                }
            }
            shared_edges[index].rings = [front, back];
        }
    }
    Ok(shared_edges)
}

/// Checks the line limit before the slow step of splitting edges. An ordinary map uses each line in at most two
/// outlines.
fn has_too_many_edges(paths: &[Polyline]) -> bool {
    let edges = || paths.iter().flat_map(Polyline::edges).map(|edge| edge.min(edge.reversed()));
    let count = edges().count();
    count > 2 * Map::MAX_LINES || (count > Map::MAX_LINES && BTreeSet::from_iter(edges()).len() > Map::MAX_LINES)
}

fn cell_lines(edges: impl Iterator<Item = Edge>) -> Vec<CellLine> {
    (0..).zip(edges).map(|(index, edge)| CellLine { edge, line: LineId(index), two_sided: true }).collect()
}

/// Returns a grid of all the paths' edges, and the index of the path that owns each edge.
fn edge_grid(paths: &[Polyline]) -> (Grid, Vec<usize>) {
    let owners = paths.iter().enumerate().flat_map(|(index, path)| path.edges().map(move |_| index)).collect();
    (Grid::from_cell_lines(&cell_lines(paths.iter().flat_map(Polyline::edges))), owners)
}

/// Bends each slanted edge to meet the corners that are very near it. Mappers cannot type a point that lies exactly on
/// a slanted edge.
fn weld(paths: &mut [Polyline]) -> Result<(), GeometryError> {
    let (grid, owners) = edge_grid(paths);
    let mut pieces = 0;
    for (index, path) in paths.iter_mut().enumerate() {
        let mut points = vec![path.points[0]];
        for edge in path.edges() {
            if edge.start.x != edge.end.x && edge.start.y != edge.end.y {
                points.extend(corners_near(edge, &grid, |line| owners[line.0 as usize] != index));
            }
            if pieces + points.len() > MAX_PIECES {
                return Err(GeometryError::TooManyLines);
            }
            points.push(edge.end);
        }
        pieces += points.len() - 1;
        path.points = points;
    }
    Ok(())
}

/// Returns the ends of wanted lines that are within half a unit of `edge`, in order along it. The ends of `edge` itself
/// are left out.
fn corners_near(edge: Edge, grid: &Grid, is_wanted: impl Fn(LineId) -> bool) -> Vec<Point> {
    const REACH: i32 = Point::STEPS_PER_UNIT / 2;
    let run = edge.direction();
    let progress = |point: &Point| (*point - edge.start).dot(run);
    // The cross and dot products are both scaled by the edge's length, so scale the reach too.
    let reach = (edge.length() * f64::from(Point::STEPS_PER_UNIT * REACH)) as i64;
    let is_near =
        |point: &Point| edge.side(*point).abs() < reach && (reach..run.dot(run) - reach).contains(&progress(point));
    // A nearby corner may be in a grid cell that the edge itself just misses.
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

fn split_edges(paths: &[Polyline], crossings: &mut BTreeSet<PathCrossing>) -> Result<Vec<SharedEdge>, GeometryError> {
    let (grid, owners) = edge_grid(paths);
    let mut uses: BTreeMap<Edge, Vec<EdgeUse>> = BTreeMap::new();
    let mut pieces = 0;
    for (index, path) in paths.iter().enumerate() {
        let length = path.edges().map(Edge::length).sum::<f64>();
        let mut travelled = 0.0;
        for edge in path.edges() {
            let progress = |point: &Point| (*point - edge.start).dot(edge.direction());
            let is_on_edge =
                |point: &Point| edge.side(*point) == 0 && (0..=progress(&edge.end)).contains(&progress(point));
            let mut stops = Vec::new();
            for other in grid.lines_along(edge) {
                stops.extend([other.edge.start, other.edge.end].into_iter().filter(is_on_edge));
                // Always measure along the same edge of the pair, so that both are split at the same point.
                let first = edge.min(other.edge);
                let second = edge.max(other.edge);
                if let Some(along) = first.crossing(second) {
                    // A wall may cross anything, if both edges can be split without bending.
                    let at = Point::from_units(first.at(along.value()));
                    let owner = owners[other.line.0 as usize];
                    if (path.is_ring && paths[owner].is_ring) || edge.side(at) != 0 || other.edge.side(at) != 0 {
                        crossings.insert(([index.min(owner), index.max(owner)], at));
                    }
                    if crossings.len() > MAX_CROSSINGS {
                        return Err(GeometryError::TooManyCrossings);
                    }
                    stops.push(at);
                }
            }
            stops.sort_by_key(|point| (progress(point), *point));
            stops.dedup();
            for piece in stops.windows(2).map(|ends| Edge { start: ends[0], end: ends[1] }) {
                let distance = [travelled, length - travelled - piece.length()];
                let upright = (piece.end.y, piece.start.x) > (piece.start.y, piece.end.x);
                let (shared_edge, distance) =
                    if upright { (piece, distance) } else { (piece.reversed(), [distance[1], distance[0]]) };
                uses.entry(shared_edge).or_default().push(EdgeUse {
                    path: index,
                    distance,
                    right: usize::from(!upright),
                });
                travelled += piece.length();
                pieces += 1;
            }
            // Crossing walls make a quadratic number of lines, so check the limit here and not only at the end.
            if uses.len() > Map::MAX_LINES || pieces > MAX_PIECES {
                return Err(GeometryError::TooManyLines);
            }
        }
    }
    Ok(uses.into_iter().map(|(edge, uses)| SharedEdge { edge, uses, rings: Default::default() }).collect())
}
