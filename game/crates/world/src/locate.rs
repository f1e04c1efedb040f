//! Which sector a point is in, found with the grid alone.

use std::iter::successors;

use crate::{CellLine, Edge, FaceId, Fraction, Grid, Map, Point, SectorId};

/// Where a line crosses the eastward ray. The slope orders lines that cross at one point.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    x: Fraction,
    slope: Fraction,
    face: FaceId,
}

impl Map {
    /// The sector that the first line to the east faces; `None` outside the map.
    ///
    /// A point on a line counts as just north-east of it. A line with one sector on both sides
    /// bounds nothing, unless such lines enclose the point, as they do round an invisible bridge.
    pub fn sector_at(&self, grid: &Grid, point: Point) -> Option<SectorId> {
        let crossings = || successors(next_crossing(grid, point, None), |last| next_crossing(grid, point, Some(last)));
        let two_faced = |crossing: &Crossing| {
            let (side, behind) = self.sides(crossing.face)?;
            (side.sector == behind?.sector).then_some(side.sector)
        };
        let outer = self.sides(crossings().find(|crossing| two_faced(crossing).is_none())?.face)?.0.sector;
        let inner = || crossings().map_while(|crossing| two_faced(&crossing)).filter(|&sector| sector != outer);
        inner().find(|&sector| inner().filter(|&other| other == sector).count() % 2 == 1).or(Some(outer))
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
        face: FaceId::new(line.line, northward),
    })
}

fn next_crossing(grid: &Grid, point: Point, after: Option<&Crossing>) -> Option<Crossing> {
    let whole = |numerator: i64| Fraction { numerator, denominator: 1 };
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
