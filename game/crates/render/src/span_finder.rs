//! Turns the columns that a floor or ceiling covers into horizontal runs of pixels.

use std::ops::Range;

use pilaster_api::Frame;
use raster::{BLOCK_WIDTH, lanes_where, set_lanes};

use crate::view::CameraView;

/// The rows `top..bottom` that a plane covers in one column. If it covers none, both are zero.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CoveredRows(u32);

impl CoveredRows {
    #[inline(always)]
    pub fn new(top: i32, bottom: i32) -> Self {
        Self(if top < bottom { (top | bottom << 16) as u32 } else { 0 })
    }

    #[inline(always)]
    fn top(self) -> u32 {
        self.0 & 0xffff
    }

    #[inline(always)]
    fn bottom(self) -> u32 {
        self.0 >> 16
    }
}

/// Columns `left..right` of frame row `y`. The fields are packed so that several runs can be unpacked at once.
#[derive(Clone, Copy, Default)]
pub struct RowRun(u64);

impl RowRun {
    #[inline(always)]
    pub fn new(y: u32, left: u16, right: u16) -> Self {
        Self(u64::from(y) << 32 | u64::from(right) << 16 | u64::from(left))
    }

    #[inline(always)]
    pub fn y(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn left(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline(always)]
    pub fn right(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }
}

/// A column in which the plane covers other rows than in the column before.
#[derive(Clone, Copy)]
struct OutlineStep {
    x: u16,
    rows: CoveredRows,
}

/// A power of two that is larger than any row. An index modulo this size needs no bounds check.
const ROW_LIMIT: usize = (Frame::MAX_HEIGHT + 1).next_power_of_two();

/// Before this many steps are scanned, room is made for all the runs that they could end.
const STEPS_AT_ONCE: usize = 64;

/// Scans the outline of a plane from left to right.
pub struct SpanFinder {
    steps: Vec<OutlineStep>,
    /// For each frame row, the column at which the row's unfinished run started.
    run_starts: Box<[u16; ROW_LIMIT]>,
    /// The first `run_count` entries are the runs that have been found. The others are room for more.
    runs: Vec<RowRun>,
    run_count: usize,
    height: usize,
}

impl SpanFinder {
    pub fn new(view: &CameraView) -> Self {
        Self {
            steps: Vec::with_capacity(view.width + 1),
            run_starts: Box::new([0; ROW_LIMIT]),
            runs: vec![RowRun::default(); (STEPS_AT_ONCE + 16) * view.height],
            run_count: 0,
            height: view.height,
        }
    }

    /// Continues the outline with the columns `rows[range]`, the first of which is frame column `left`. `rows` must have
    /// at least [`BLOCK_WIDTH`] entries after the range.
    #[inline(always)]
    pub fn add_columns(&mut self, left: usize, rows: &[CoveredRows], range: Range<usize>) {
        self.steps.push(OutlineStep { x: left as u16, rows: rows[range.start] });
        for first in (range.start + 1..range.end).step_by(BLOCK_WIDTH) {
            let window = &rows[first - 1..][..=BLOCK_WIDTH];
            let in_range = u16::MAX >> (first + BLOCK_WIDTH).saturating_sub(range.end);
            for lane in set_lanes(lanes_where(|lane| window[lane] != window[lane + 1]) & in_range) {
                self.steps.push(OutlineStep { x: (left + first + lane - range.start) as u16, rows: window[lane + 1] });
            }
        }
    }

    /// Ends the outline before frame column `right`, and finds its runs.
    #[inline(never)]
    pub fn finish_outline(&mut self, right: usize) {
        self.steps.push(OutlineStep { x: right as u16, rows: CoveredRows::default() });
        let mut before = CoveredRows::default();
        for steps in self.steps.chunks(STEPS_AT_ONCE) {
            let room = self.run_count + STEPS_AT_ONCE * self.height + 2;
            if self.runs.len() < room {
                self.runs.resize(2 * room, RowRun::default());
            }
            let mut scan = Scan { run_starts: &mut self.run_starts, runs: &mut self.runs, run_count: self.run_count };
            for &OutlineStep { x, rows } in steps {
                scan.step(x, before, rows);
                before = rows;
            }
            self.run_count = scan.run_count;
        }
        self.steps.clear();
    }

    /// Returns the runs that have been found since the last call.
    pub fn take_runs(&mut self) -> &[RowRun] {
        &self.runs[..std::mem::take(&mut self.run_count)]
    }
}

struct Scan<'a> {
    run_starts: &'a mut [u16; ROW_LIMIT],
    runs: &'a mut [RowRun],
    run_count: usize,
}

impl Scan<'_> {
    /// Moves the scan to column `x`. A row that only the column before covers ends a run. A row that only column `x`
    /// covers starts a run.
    #[inline(always)]
    fn step(&mut self, x: u16, before: CoveredRows, rows: CoveredRows) {
        let top_shift = rows.top() as i32 - before.top() as i32;
        let bottom_shift = before.bottom() as i32 - rows.bottom() as i32;
        let is_overlapping = (before.top() < rows.bottom()) & (rows.top() < before.bottom());
        if is_overlapping & (top_shift.abs() <= 1) & (bottom_shift.abs() <= 1) {
            self.move_edge(x, before.top().min(rows.top()), top_shift);
            self.move_edge(x, before.bottom().min(rows.bottom()), bottom_shift);
            return;
        }
        for y in before.top()..before.bottom().min(rows.top()) {
            self.move_edge(x, y, 1);
        }
        for y in before.top().max(rows.bottom())..before.bottom() {
            self.move_edge(x, y, 1);
        }
        for y in rows.top()..rows.bottom().min(before.top()) {
            self.run_starts[y as usize % ROW_LIMIT] = x;
        }
        for y in rows.top().max(before.bottom())..rows.bottom() {
            self.run_starts[y as usize % ROW_LIMIT] = x;
        }
    }

    /// Moves the top or bottom edge across row `y`. The row's run ends if `inwards` is 1, and starts if it is -1. This
    /// takes no branch, because the CPU cannot predict which edge moves in a column.
    #[inline(always)]
    fn move_edge(&mut self, x: u16, y: u32, inwards: i32) {
        let start = &mut self.run_starts[y as usize % ROW_LIMIT];
        self.runs[self.run_count] = RowRun::new(y, *start, x);
        self.run_count += usize::from(inwards > 0);
        *start = std::hint::select_unpredictable(inwards < 0, x, *start);
    }
}
