//! Which sector a point is in, found with the grid alone.

use std::iter::successors;

use crate::{CellLine, Edge, FaceId, Fraction, Grid, Map, Point, SectorId};

/// Where a line crosses the eastward ray. The slope orders lines that cross at one point.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    x: Fraction,
    slope: Fraction,
    /// Of two walls back to back, the one that faces the ray comes first.
    is_blind: bool,
    face: FaceId,
}

impl Map {
    /// The sector that the first line to the east faces; `None` outside the map.
    ///
    /// A point on a line counts as just north-east of it. A line with one sector on both sides
    /// bounds nothing, unless such lines enclose the point, as they do round an invisible bridge.
    pub fn sector_at(&self, grid: &Grid, point: Point) -> Option<SectorId> {
        let sector = |crossing: &Crossing| Some(self.sides(crossing.face)?.0.sector);
        let is_two_faced = |crossing: &Crossing| self[crossing.face.line()].is_within_a_sector();
        let east = || crossings(grid, point, next_crossing(grid, point, None));
        let outer = sector(&east().find(|crossing| !is_two_faced(crossing))?)?;
        let inner =
            || east().take_while(is_two_faced).filter_map(|crossing| sector(&crossing)).filter(|&own| own != outer);
        // A bridge's lines may be a web with no one outline, so they must be on both hands, and odd on one.
        let encloses = |&bridge: &SectorId| {
            let Some(bound) = last_crossing(grid, point, |crossing| !is_two_faced(crossing)) else { return false };
            let is_shore = self.sides(bound.face.other()).is_some_and(|(side, _)| side.sector == bridge);
            let far_west = Point { x: i32::MIN, ..point };
            let west = crossings(grid, far_west, Some(bound))
                .skip(1)
                .take_while(|crossing| crossing.x <= whole(point.x.into()));
            let west = west.filter(|crossing| sector(crossing) == Some(bridge)).count() + usize::from(is_shore);
            west > 0 && (west % 2 == 1 || inner().filter(|&own| own == bridge).count() % 2 == 1)
        };
        let mut tried = None;
        inner().filter(|&own| tried.replace(own) != Some(own)).find(encloses).or(Some(outer))
    }
}

impl Grid {
    /// The first face east of a point, which counts as just north-east of where it is.
    pub fn face_east_of_point(&self, point: Point) -> Option<FaceId> {
        next_crossing(self, point, None).map(|crossing| crossing.face)
    }

    /// The first face east of one of the grid's own lines, just north of its south end.
    pub fn face_east_of_line(&self, line: &CellLine) -> Option<FaceId> {
        let south = if line.edge.start.y < line.edge.end.y { line.edge.start } else { line.edge.end };
        let own = crossing(line, south.y)?;
        next_crossing(self, Point { x: south.x - 1, ..south }, Some(&own)).map(|crossing| crossing.face)
    }
}

fn crossing(line: &CellLine, y: i32) -> Option<Crossing> {
    let northward = line.edge.end.y > line.edge.start.y;
    let Edge { start, end } = if northward { line.edge } else { line.edge.reversed() };
    let run = end - start;
    (start.y..end.y).contains(&y).then(|| Crossing {
        x: Fraction { numerator: i64::from(start.x) * run.y + i64::from(y - start.y) * run.x, denominator: run.y },
        slope: Fraction { numerator: run.x, denominator: run.y },
        is_blind: northward && !line.two_sided,
        face: FaceId::new(line.line, northward),
    })
}

fn whole(numerator: i64) -> Fraction {
    Fraction { numerator, denominator: 1 }
}

/// From that one eastwards, of those east of the point.
fn crossings(grid: &Grid, point: Point, first: Option<Crossing>) -> impl Iterator<Item = Crossing> {
    successors(first, move |last| next_crossing(grid, point, Some(last)))
}

/// The nearest wanted one that is not east of the point.
fn last_crossing(grid: &Grid, point: Point, is_wanted: impl Fn(&Crossing) -> bool) -> Option<Crossing> {
    let [column, row] = grid.cell_at(point);
    (grid.extent()[0][0]..=column).rev().find_map(|column| {
        let within = whole(i64::from(column) * grid.cell_size())..=whole(point.x.into());
        let found = grid.lines_in([column, row]).iter().filter_map(|line| crossing(line, point.y));
        found.filter(|crossing| within.contains(&crossing.x) && is_wanted(crossing)).max()
    })
}

fn next_crossing(grid: &Grid, point: Point, after: Option<&Crossing>) -> Option<Crossing> {
    let [column, row] = grid.cell_at(point);
    let column =
        after.map_or(column, |after| after.x.numerator.div_euclid(after.x.denominator * grid.cell_size()) as i32);
    (column..=grid.extent()[1][0]).find_map(|column| {
        grid.lines_in([column, row])
            .iter()
            .filter_map(|line| crossing(line, point.y))
            .filter(|crossing| crossing.x > whole(point.x.into()) && Some(crossing) > after)
            .filter(|crossing| crossing.x <= whole(i64::from(column + 1) * grid.cell_size()))
            .min()
    })
}
