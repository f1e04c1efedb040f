//! A grid of square cells for ray casting and collisions, like Doom's blockmap. Each cell lists the lines that touch
//! it.
//!
//! A cell includes its border, and the test for touching is exact. So a line through a corner is listed in all four
//! cells there, and a line along a border is listed in both cells. Every point of a line can be found from any cell
//! that contains that point. One extra ring of cells surrounds the map, so the outermost lines also have a cell on each
//! side.

use crate::{Bounds, Edge, Line, LineId, Point};

/// The smallest cell is `1 << 14` lattice steps wide, which is 64 map units.
const SMALLEST_CELL_SHIFT: u32 = 14;

#[derive(Clone, Copy, Debug)]
pub struct CellLine {
    pub edge: Edge,
    pub line: LineId,
    pub two_sided: bool,
}

/// The south-west corner of cell `[column, row]` is at `[column, row]` times the cell size, from the map's origin.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The base-2 logarithm of the cell size.
    shift: u32,
    /// The south-west cell.
    first: [i32; 2],
    size: [usize; 2],
    /// For each cell, the index in `lines` of the cell's first line. One extra entry marks the end.
    starts: Vec<u32>,
    lines: Vec<CellLine>,
    max_lines: usize,
}

impl Grid {
    pub fn new(lines: &[Line]) -> Self {
        let cell_line = |(index, line): (usize, &Line)| CellLine {
            edge: line.edge,
            line: LineId(index as u32),
            two_sided: line.back.is_some(),
        };
        Self::from_cell_lines(&lines.iter().enumerate().map(cell_line).collect::<Vec<_>>())
    }

    pub fn from_cell_lines(lines: &[CellLine]) -> Self {
        let bounds = lines.iter().map(|line| line.edge.bounds()).reduce(Bounds::union).unwrap_or_default();
        let shift = cell_shift(lines);
        let first = [bounds.min.x, bounds.min.y].map(|steps| (steps >> shift) - 1);
        let last = [bounds.max.x, bounds.max.y].map(|steps| (steps >> shift) + 1);
        let size = [0, 1].map(|axis| (last[axis] - first[axis] + 1) as usize);
        let mut grid = Self { shift, first, size, starts: Vec::new(), lines: Vec::new(), max_lines: 0 };

        let mut listed: Vec<(u32, u32)> = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let cells = grid.cells_touching(line.edge).filter_map(|cell| grid.index(cell));
            listed.extend(cells.map(|cell| (cell as u32, index as u32)));
        }
        listed.sort_unstable();
        grid.lines = listed.iter().map(|&(_, line)| lines[line as usize]).collect();
        grid.starts = vec![0; size[0] * size[1] + 1];
        for &(cell, _) in &listed {
            grid.starts[cell as usize + 1] += 1;
        }
        grid.max_lines = grid.starts.iter().fold(0, |most, &count| most.max(count as usize));
        for cell in 1..grid.starts.len() {
            grid.starts[cell] += grid.starts[cell - 1];
        }
        grid
    }

    /// The width of a cell, in lattice steps.
    #[inline]
    pub fn cell_size(&self) -> i64 {
        1 << self.shift
    }

    #[inline]
    pub fn cell_at(&self, point: Point) -> [i32; 2] {
        [point.x >> self.shift, point.y >> self.shift]
    }

    /// The south-west and north-east cells.
    #[inline]
    pub fn extent(&self) -> [[i32; 2]; 2] {
        [self.first, [0, 1].map(|axis| self.first[axis] + self.size[axis] as i32 - 1)]
    }

    pub fn cell_count(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// The total length of all the cells' lists.
    pub fn entry_count(&self) -> usize {
        self.lines.len()
    }

    /// The largest number of lines that any one cell lists.
    pub fn max_lines_per_cell(&self) -> usize {
        self.max_lines
    }

    /// The lines that touch a cell. Cells outside the grid are empty.
    #[inline]
    pub fn lines_in(&self, cell: [i32; 2]) -> &[CellLine] {
        self.index(cell).map_or(&[], |index| &self.lines[self.starts[index] as usize..self.starts[index + 1] as usize])
    }

    /// Yields every line that touches the box, and some that do not. A line may be yielded more than once.
    #[inline]
    pub fn lines_near(&self, bounds: Bounds) -> impl Iterator<Item = &CellLine> {
        self.rows_near(bounds).flatten()
    }

    /// Yields the lines of [`Self::lines_near`] a row of cells at a time, for loops that must be fast.
    #[inline]
    pub fn rows_near(&self, bounds: Bounds) -> impl Iterator<Item = &[CellLine]> {
        let ([west, south], [east, north]) = (self.cell_at(bounds.min), self.cell_at(bounds.max));
        (south..north + 1).map(move |row| self.lines_in_row(row, west, east))
    }

    /// Yields every line that touches the edge, and some that do not, a row of cells at a time from the edge's start.
    /// This is faster than [`Self::lines_along`], and yields a few more lines.
    #[inline]
    pub fn rows_along(&self, edge: Edge) -> impl Iterator<Item = &[CellLine]> {
        let first_row = edge.start.y >> self.shift;
        let rows = ((edge.end.y >> self.shift) - first_row).abs();
        let run = edge.direction();
        let is_northward = run.y > 0;
        let east_per_north = if rows == 0 { 0.0 } else { run.x as f64 / run.y as f64 };
        let mut entry_x = edge.start.x;
        (0..rows + 1).map(move |passed| {
            let row = if is_northward { first_row + passed } else { first_row - passed };
            let exit_y = (row + i32::from(is_northward)) << self.shift;
            let crossing_x = || edge.start.x + (f64::from(exit_y - edge.start.y) * east_per_north) as i32;
            let exit_x = if passed == rows { edge.end.x } else { crossing_x() };
            // The margin allows for the rounding of `crossing_x`.
            let west = (entry_x.min(exit_x) - 2) >> self.shift;
            let east = (entry_x.max(exit_x) + 2) >> self.shift;
            entry_x = exit_x;
            self.lines_in_row(row, west, east)
        })
    }

    /// The lists of the cells from `west` to `east` in one row, which lie one after another.
    #[inline]
    fn lines_in_row(&self, row: i32, west: i32, east: i32) -> &[CellLine] {
        let row = (row - self.first[1]) as usize;
        let west = (west - self.first[0]).max(0) as usize;
        let beyond_east = ((east + 1 - self.first[0]).max(0) as usize).min(self.size[0]);
        if row >= self.size[1] || west >= beyond_east {
            return &[];
        }
        let first = row * self.size[0];
        &self.lines[self.starts[first + west] as usize..self.starts[first + beyond_east] as usize]
    }

    /// Yields every line that touches the edge, and some that do not. A line may be yielded more than once.
    pub fn lines_along(&self, edge: Edge) -> impl Iterator<Item = &CellLine> {
        self.cells_touching(edge).flat_map(|cell| self.lines_in(cell))
    }

    /// Numbers the cells from zero. Gives `None` for a cell outside the grid.
    #[inline]
    pub fn index(&self, [column, row]: [i32; 2]) -> Option<usize> {
        let (column, row) = ((column - self.first[0]) as usize, (row - self.first[1]) as usize);
        (column < self.size[0] && row < self.size[1]).then(|| row * self.size[0] + column)
    }

    /// Yields the cells that an edge touches. For each column, these are the cells between the edge's southmost and
    /// northmost point in that column.
    fn cells_touching(&self, edge: Edge) -> impl Iterator<Item = [i32; 2]> + use<> {
        let size = self.cell_size();
        let (west, east) = (edge.start.min(edge.end), edge.start.max(edge.end));
        let (run, west_x, west_y) = (east - west, i64::from(west.x), i64::from(west.y));
        // `spanning` gives the cells of width `size` that touch `low..=high`. A cell includes its border.
        let spanning = |low: i64, high: i64, size: i64| (low - 1).div_euclid(size)..=high.div_euclid(size);
        spanning(west_x, west_x + run.x, size).flat_map(move |column| {
            let rows = if run.x == 0 {
                spanning(west_y, west_y + run.y, size)
            } else {
                // The y coordinates are multiplied by `run.x`, so that they stay integers.
                let [left, right] = [column, column + 1]
                    .map(|border| west_y * run.x + (border * size - west_x).clamp(0, run.x) * run.y);
                spanning(left.min(right), left.max(right), size * run.x)
            };
            rows.map(move |row| [column as i32, row as i32])
        })
    }
}

/// Chooses the cell size, as a base-2 logarithm. Cells are made larger when the lines are so long that the cells' lists
/// would be far larger than the map itself.
fn cell_shift(lines: &[CellLine]) -> u32 {
    let length_of = |line: &CellLine| line.edge.direction().x.abs() + line.edge.direction().y.abs();
    let total: i64 = lines.iter().map(length_of).sum();
    let max_entries = 4 * lines.len() as i64 + (1 << 16);
    let mut shift = SMALLEST_CELL_SHIFT;
    while total >> shift > max_entries {
        shift += 1;
    }
    shift
}
