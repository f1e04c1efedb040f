//! The clip windows: for each frame column, the rows that nearer walls have left open.

use raster::{BLOCK_WIDTH, Lanes, lane_numbers, lanes_where};

use crate::blocks::{BlockRows, blocks_of, lanes_among};
use crate::rounding::{limit, round_to_i32};
use crate::view::Columns;

/// A horizontal edge of a face, as a row for each frame column.
#[derive(Clone, Copy)]
pub struct ScreenEdge {
    pub at_zero: f32,
    pub per_column: f32,
}

impl ScreenEdge {
    const LAST_ROW: f32 = u16::MAX as f32;
    pub const ABOVE_FRAME: Self = Self { at_zero: 0.0, per_column: 0.0 };
    pub const BELOW_FRAME: Self = Self { at_zero: Self::LAST_ROW, per_column: 0.0 };

    /// Returns the edge's row in column `x`. The row may be outside the frame.
    #[inline(always)]
    fn row(self, x: f32) -> i32 {
        round_to_i32(limit(self.at_zero + self.per_column * x, 0.0, Self::LAST_ROW))
    }
}

/// Where the parts of a face end. A part that the face does not have ends outside the frame.
pub struct FaceEdges {
    pub ceiling: ScreenEdge,
    pub upper: ScreenEdge,
    pub lower: ScreenEdge,
    pub floor: ScreenEdge,
}

/// The parts that a face divides a clip window into, from top to bottom.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WindowPart {
    Ceiling,
    Upper,
    Opening,
    Lower,
    Floor,
}

/// One block of clip windows after a face has divided them.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct DividedBlock {
    /// The top of each part, and then the bottom of the last.
    borders: [Lanes<i32>; 6],
    /// For each part, the lanes in which it has any rows.
    used_lanes: [u16; 5],
}

/// Which parts of the last divided windows have rows in any column.
#[derive(Clone, Copy)]
pub struct VisibleParts([u16; 5]);

impl VisibleParts {
    #[inline(always)]
    pub fn has(self, part: WindowPart) -> bool {
        self.0[part as usize] != 0
    }
}

pub struct ClipWindows {
    /// The windows of each block of frame columns. A window is rows `top..bottom`.
    top: Vec<Lanes<i32>>,
    bottom: Vec<Lanes<i32>>,
    /// For each block, how the last face in that block divided the windows.
    divided: Vec<DividedBlock>,
    /// One bit per frame column, set while the column is open.
    open: Vec<u64>,
    open_range: Columns,
}

impl ClipWindows {
    const BLOCKS_PER_WORD: usize = 64 / BLOCK_WIDTH;

    pub fn new(width: usize) -> Self {
        let blocks = width.div_ceil(BLOCK_WIDTH);
        Self {
            top: vec![Lanes::default(); blocks],
            bottom: vec![Lanes::default(); blocks],
            divided: vec![DividedBlock::default(); blocks],
            open: vec![0; width / 64 + 1],
            open_range: 0..0,
        }
    }

    pub fn reset(&mut self, columns: Columns, height: usize) {
        self.open.fill(0);
        for block in blocks_of(&columns) {
            self.top[block] = [0; BLOCK_WIDTH];
            self.bottom[block] = [height as i32; BLOCK_WIDTH];
            self.open[block / Self::BLOCKS_PER_WORD] |= Self::bits_in_word(block, lanes_among(block, &columns));
        }
        self.open_range = columns;
    }

    /// Divides the windows of `columns` at the edges of a face. Each window shrinks to the face's opening, and a column
    /// with no opening is closed. [`rows`](Self::rows) then gives each part.
    #[inline(always)]
    pub fn divide(&mut self, columns: &Columns, edges: &FaceEdges) -> VisibleParts {
        let numbers = lane_numbers();
        let mut part_lanes = [0; 5];
        let mut closed_lanes = 0;
        for block in blocks_of(columns) {
            let top = self.top[block];
            let bottom = self.bottom[block];
            let [mut ceiling, mut upper, mut lower, mut floor] = [Lanes::default(); 4];
            for lane in 0..BLOCK_WIDTH {
                let x = (block * BLOCK_WIDTH) as i32 + numbers[lane];
                // This is all ones in the face's columns. In other columns, it moves every edge outside the frame.
                let inside = -i32::from((x >= columns.start as i32) & (x < columns.end as i32));
                let outside = !inside & i32::MAX;
                let x = x as f32;
                ceiling[lane] = (edges.ceiling.row(x) & inside).max(top[lane]).min(bottom[lane]);
                floor[lane] = (edges.floor.row(x) | outside).max(ceiling[lane]).min(bottom[lane]);
                upper[lane] = (edges.upper.row(x) & inside).max(ceiling[lane]).min(floor[lane]);
                lower[lane] = (edges.lower.row(x) | outside).max(upper[lane]).min(floor[lane]);
            }
            self.top[block] = upper;
            self.bottom[block] = lower;
            let divided = &mut self.divided[block];
            divided.borders = [top, ceiling, upper, lower, floor, bottom];
            for (part, lanes) in part_lanes.iter_mut().enumerate() {
                let [top, bottom] = [&divided.borders[part], &divided.borders[part + 1]];
                divided.used_lanes[part] = lanes_where(|lane| top[lane] < bottom[lane]);
                *lanes |= divided.used_lanes[part];
            }
            let closed = !divided.used_lanes[WindowPart::Opening as usize];
            let open = &mut self.open[block / Self::BLOCKS_PER_WORD];
            closed_lanes |= *open & Self::bits_in_word(block, closed);
            *open &= !Self::bits_in_word(block, closed);
        }
        if closed_lanes != 0 {
            self.trim();
        }
        VisibleParts(part_lanes)
    }

    /// Returns one part of the windows that were last divided in a block. In columns that were not divided, all parts
    /// but the opening are empty.
    #[inline(always)]
    pub fn rows(&self, block: usize, part: WindowPart) -> BlockRows<'_> {
        let DividedBlock { borders, used_lanes } = &self.divided[block];
        let part = part as usize;
        BlockRows { top: &borders[part], bottom: &borders[part + 1], used_lanes: used_lanes[part] }
    }

    /// Returns the present windows of a block.
    #[inline(always)]
    pub fn windows(&self, block: usize) -> BlockRows<'_> {
        BlockRows::new(&self.top[block], &self.bottom[block])
    }

    #[inline(always)]
    fn bits_in_word(block: usize, lanes: u16) -> u64 {
        u64::from(lanes) << (block % Self::BLOCKS_PER_WORD * BLOCK_WIDTH)
    }

    /// Returns the range from the first open column to the last open column.
    #[inline]
    pub fn open_range(&self) -> Columns {
        self.open_range.clone()
    }

    #[inline]
    pub fn is_open(&self, x: usize) -> bool {
        self.open[x / 64] >> (x % 64) & 1 == 1
    }

    #[inline]
    pub fn first_open(&self, columns: Columns) -> Option<usize> {
        self.first_different(0, columns)
    }

    #[inline]
    pub fn first_open_run(&self, columns: Columns) -> Option<Columns> {
        let start = self.first_open(columns.clone())?;
        Some(start..self.first_different(u64::MAX, start..columns.end).unwrap_or(columns.end))
    }

    /// Returns the first column whose bit in `open` differs from `pattern`, which is all zeros or all ones.
    #[inline]
    fn first_different(&self, pattern: u64, Columns { mut start, end }: Columns) -> Option<usize> {
        while start < end {
            let different = (self.open[start / 64] ^ pattern) >> (start % 64);
            if different != 0 {
                return Some(start + different.trailing_zeros() as usize).filter(|&x| x < end);
            }
            start = (start | 63) + 1;
        }
        None
    }

    /// Shrinks `open_range` to the columns that are still open.
    #[inline]
    fn trim(&mut self) {
        let Some(first) = self.first_open(self.open_range()) else {
            self.open_range.start = self.open_range.end;
            return;
        };
        let mut word = (self.open_range.end - 1) / 64;
        while self.open[word] == 0 {
            word -= 1;
        }
        self.open_range = first..(word + 1) * 64 - self.open[word].leading_zeros() as usize;
    }
}
