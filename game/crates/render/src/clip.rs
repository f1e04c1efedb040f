//! Tracks the part of the frame that is not drawn yet. Each column has one *clip window*, a continuous range of undrawn
//! rows. A column is *open* while its window is not empty.

use crate::view::Columns;

pub struct ClipWindows {
    /// The top of each frame column's window. `top` and `bottom` hold whole numbers. They are stored as floats because
    /// wall edges are clamped to them in bulk.
    pub top: Vec<f32>,
    pub bottom: Vec<f32>,
    /// One bit per frame column, set while the column is open.
    open: Vec<u64>,
    open_range: Columns,
}

impl ClipWindows {
    pub fn new(width: usize) -> Self {
        Self { top: vec![0.0; width], bottom: vec![0.0; width], open: vec![0; width / 64 + 1], open_range: 0..0 }
    }

    pub fn reset(&mut self, columns: Columns, height: usize) {
        self.top[columns.clone()].fill(0.0);
        self.bottom[columns.clone()].fill(height as f32);
        for_each_word(columns.clone(), |word, bits| self.open[word] |= bits);
        self.open_range = columns;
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

    pub fn close(&mut self, columns: Columns) {
        for_each_word(columns, |word, bits| self.open[word] &= !bits);
        self.trim();
    }

    /// Closes each column in `columns` whose window has become empty.
    pub fn close_empty(&mut self, columns: Columns) {
        let windows = self.top[columns.clone()].iter().zip(&self.bottom[columns.clone()]);
        if windows.fold(false, |any, (top, bottom)| any | (top >= bottom)) {
            for x in columns {
                self.open[x / 64] &= !(u64::from(self.top[x] >= self.bottom[x]) << (x % 64));
            }
            self.trim();
        }
    }

    fn trim(&mut self) {
        self.open_range.start = self.first_open(self.open_range()).unwrap_or(self.open_range.end);
        while !self.open_range.is_empty() && !self.is_open(self.open_range.end - 1) {
            self.open_range.end -= 1;
        }
    }
}

/// Calls `visit` for each word of the bit set that `columns` overlaps, with the index of the word and the mask of those
/// columns.
fn for_each_word(Columns { mut start, end }: Columns, mut visit: impl FnMut(usize, u64)) {
    while start < end {
        let count = (64 - start % 64).min(end - start);
        visit(start / 64, u64::MAX >> (64 - count) << (start % 64));
        start += count;
    }
}
