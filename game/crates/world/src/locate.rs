//! Finds the sector that contains a point by casting a ray east through the grid. Only a map with
//! self-referencing sectors needs more: see [`Bridges`].

use std::iter::successors;

use crate::{Bridges, CellLine, Edge, FaceId, Fraction, Grid, Map, Point, SectorId};

/// The place where a line crosses the eastward ray. The slope orders lines that cross the ray at the same point.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RayCrossing {
    x: Fraction,
    slope: Fraction,
    /// The ray hits the back of a one-sided line. When two walls stand back to back, this field sorts the wall that
    /// faces the ray first.
    faces_away: bool,
    face: FaceId,
}

impl Map {
    /// The sector that contains a point, or `None` outside the map. The first line east of the point decides.
    ///
    /// A point on a line counts as just north-east of the line.
    pub fn sector_at(&self, grid: &Grid, point: Point) -> Option<SectorId> {
        match &self.bridges {
            None => self.sector_by_ray(grid, point),
            Some(Bridges::FromNodes(tree)) => {
                let mut east = crossings(grid, point, next_crossing(grid, point, None)).map(|crossing| crossing.face);
                let by_nodes = tree.sector_at(point);
                let face = east.find(|face| by_nodes.is_some() || !self[face.line()].is_self_referencing())?;
                let (side, _) = self.sides(face)?;
                by_nodes.or(Some(side.sector))
            }
            Some(Bridges::FromLines(regions)) => {
                let face = grid.face_east_of_point(point)?;
                let host = regions.beside_lines[face.line().0 as usize][usize::from(face.is_back())]?;
                Some(regions.unclosed_at(point).find(|bridge| bridge.host == host).map_or(host, |bridge| bridge.sector))
            }
        }
    }

    /// Whether a path may end in another sector even if it crosses no line, as it may at the edge of a bridge.
    #[inline]
    pub fn crosses_unmarked_border(&self, path: Edge) -> bool {
        match &self.bridges {
            None => false,
            Some(Bridges::FromNodes(tree)) => tree.sector_at(path.start) != tree.sector_at(path.end),
            Some(Bridges::FromLines(regions)) => {
                let bridges_at = |point| regions.unclosed_at(point).map(|bridge| bridge.sector);
                !bridges_at(path.start).eq(bridges_at(path.end))
            }
        }
    }

    /// A line with the same sector on both sides is ignored, unless such lines seem to enclose the point. Only the
    /// simulation's first revision relies on that guess, since any other map with such a place has [`Map::bridges`].
    fn sector_by_ray(&self, grid: &Grid, point: Point) -> Option<SectorId> {
        let sector = |crossing: &RayCrossing| Some(self.sides(crossing.face)?.0.sector);
        let is_self_referencing = |crossing: &RayCrossing| self[crossing.face.line()].is_self_referencing();
        let east = || crossings(grid, point, next_crossing(grid, point, None));
        let outer = sector(&east().find(|crossing| !is_self_referencing(crossing))?)?;
        let inner = || {
            east().take_while(is_self_referencing).filter_map(|crossing| sector(&crossing)).filter(|&own| own != outer)
        };
        // A bridge's lines may form a web with no single outline. So a bridge encloses the point if it has lines both
        // west and east of the point, and an odd number of lines on at least one of those sides.
        let encloses = |&bridge: &SectorId| {
            let Some(boundary) = last_crossing(grid, point, |crossing| !is_self_referencing(crossing)) else {
                return false;
            };
            let boundary_touches_bridge =
                self.sides(boundary.face.other()).is_some_and(|(side, _)| side.sector == bridge);
            let far_west = Point { x: i32::MIN, ..point };
            let west = crossings(grid, far_west, Some(boundary))
                .skip(1)
                .take_while(|crossing| crossing.x <= integer(point.x.into()));
            let west =
                west.filter(|crossing| sector(crossing) == Some(bridge)).count() + usize::from(boundary_touches_bridge);
            west > 0 && (west % 2 == 1 || inner().filter(|&own| own == bridge).count() % 2 == 1)
        };
        let mut last_tried = None;
        for bridge in inner() {
            if last_tried != Some(bridge) && encloses(&bridge) {
                return Some(bridge);
            }
            last_tried = Some(bridge);
        }
        Some(outer)
    }
}

impl Grid {
    /// The first face east of a point. The ray starts just north-east of the point.
    pub fn face_east_of_point(&self, point: Point) -> Option<FaceId> {
        next_crossing(self, point, None).map(|crossing| crossing.face)
    }

    /// The first face east of one of the grid's own lines. The ray starts just north of the line's south end.
    pub fn face_east_of_line(&self, line: &CellLine) -> Option<FaceId> {
        let south = if line.edge.start.y < line.edge.end.y { line.edge.start } else { line.edge.end };
        let own = crossing(line, south.y)?;
        next_crossing(self, Point { x: south.x - 1, ..south }, Some(&own)).map(|crossing| crossing.face)
    }
}

/// The place where a line crosses the east-west ray at `y`. The line includes its south end but not its north end.
fn crossing(line: &CellLine, y: i32) -> Option<RayCrossing> {
    let northward = line.edge.end.y > line.edge.start.y;
    let Edge { start, end } = if northward { line.edge } else { line.edge.reversed() };
    let run = end - start;
    (start.y..end.y).contains(&y).then(|| RayCrossing {
        x: Fraction { numerator: i64::from(start.x) * run.y + i64::from(y - start.y) * run.x, denominator: run.y },
        slope: Fraction { numerator: run.x, denominator: run.y },
        faces_away: northward && !line.two_sided,
        face: FaceId::new(line.line, northward),
    })
}

fn integer(numerator: i64) -> Fraction {
    Fraction { numerator, denominator: 1 }
}

/// Yields `first`, and then each later crossing that is east of the point, from west to east.
fn crossings(grid: &Grid, point: Point, first: Option<RayCrossing>) -> impl Iterator<Item = RayCrossing> {
    successors(first, move |last| next_crossing(grid, point, Some(last)))
}

/// The nearest crossing at or west of the point that `is_wanted` accepts.
fn last_crossing(grid: &Grid, point: Point, is_wanted: impl Fn(&RayCrossing) -> bool) -> Option<RayCrossing> {
    let [column, row] = grid.cell_at(point);
    (grid.extent()[0][0]..=column).rev().find_map(|column| {
        let within = integer(i64::from(column) * grid.cell_size())..=integer(point.x.into());
        let found = grid.lines_in([column, row]).iter().filter_map(|line| crossing(line, point.y));
        found.filter(|crossing| within.contains(&crossing.x) && is_wanted(crossing)).max()
    })
}

/// The nearest crossing that is east of the point and comes after `after`.
fn next_crossing(grid: &Grid, point: Point, after: Option<&RayCrossing>) -> Option<RayCrossing> {
    let [column, row] = grid.cell_at(point);
    let column =
        after.map_or(column, |after| after.x.numerator.div_euclid(after.x.denominator * grid.cell_size()) as i32);
    (column..=grid.extent()[1][0]).find_map(|column| {
        grid.lines_in([column, row])
            .iter()
            .filter_map(|line| crossing(line, point.y))
            .filter(|crossing| crossing.x > integer(point.x.into()) && Some(crossing) > after)
            .filter(|crossing| crossing.x <= integer(i64::from(column + 1) * grid.cell_size()))
            .min()
    })
}
