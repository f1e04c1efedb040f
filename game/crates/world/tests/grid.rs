use pilaster_world::{CellLine, Edge, Grid, LineId, Point};
use proptest::prelude::*;

/// Generates points that are mostly on multiples of 32 units, or one lattice step away. These test the corners and
/// borders of cells.
fn point() -> impl Strategy<Value = Point> {
    let coordinate = || (-8..=8, prop_oneof![Just(0), -1..=1, 0..8192]).prop_map(|(coarse, fine)| coarse * 8192 + fine);
    (coordinate(), coordinate()).prop_map(|(x, y)| Point { x, y })
}

proptest! {
    #[test]
    fn a_cell_lists_just_the_lines_that_touch_it_border_included(start in point(), end in point()) {
        prop_assume!(start != end);
        let edge = Edge { start, end };
        let grid = Grid::from_cell_lines(&[CellLine { edge, line: LineId(0), two_sided: false }]);
        let size = grid.cell_size() as i32;
        for (column, row) in (-7..7).flat_map(|column| (-7..7).map(move |row| (column, row))) {
            // The line touches the cell unless the two are separated along x, along y, or along the line's normal.
            let meets = |cell: i32, a: i32, b: i32| a.min(b) <= (cell + 1) * size && a.max(b) >= cell * size;
            let sides = [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(x, y)| edge.side(Point { x: (column + x) * size, y: (row + y) * size }));
            let touches = meets(column, start.x, end.x) && meets(row, start.y, end.y)
                && sides.iter().any(|&side| side >= 0) && sides.iter().any(|&side| side <= 0);
            prop_assert_eq!(grid.lines_in([column, row]).len(), usize::from(touches), "cell {} {}", column, row);
        }
    }

    #[test]
    fn the_rows_along_a_path_list_every_line_that_it_meets(ends in [point(), point(), point(), point()]) {
        let edge = Edge { start: ends[0], end: ends[1] };
        let path = Edge { start: ends[2], end: ends[3] };
        let reaches = |a: Edge, b: Edge| a.side(b.start).signum() * a.side(b.end).signum() <= 0;
        if edge.start != edge.end && reaches(edge, path) && reaches(path, edge) && edge.bounds().touches(path.bounds()) {
            let grid = Grid::from_cell_lines(&[CellLine { edge, line: LineId(0), two_sided: false }]);
            prop_assert!(grid.rows_along(path).any(|row| !row.is_empty()));
        }
    }
}
