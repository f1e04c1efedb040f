//! What is still undrawn: in each column, one unbroken window of rows.

use crate::view::Columns;

pub struct Clip {
    /// By frame column. Whole numbers, held as floats because edges are clamped to them in bulk.
    pub top: Vec<f32>,
    pub bottom: Vec<f32>,
    /// One bit a frame column, set while its window has rows.
    open: Vec<u64>,
    unfinished: Columns,
}

impl Clip {
    pub fn new(width: usize) -> Self {
        Self { top: vec![0.0; width], bottom: vec![0.0; width], open: vec![0; width / 64 + 1], unfinished: 0..0 }
    }

    pub fn reset(&mut self, columns: Columns, height: usize) {
        self.top[columns.clone()].fill(0.0);
        self.bottom[columns.clone()].fill(height as f32);
        for_each_word(columns.clone(), |word, bits| self.open[word] |= bits);
        self.unfinished = columns;
    }

    /// From the first open column to the last.
    #[inline]
    pub fn unfinished(&self) -> Columns {
        self.unfinished.clone()
    }

    #[inline]
    pub fn is_open(&self, x: usize) -> bool {
        self.open[x / 64] >> (x % 64) & 1 == 1
    }

    #[inline]
    pub fn first_open(&self, columns: Columns) -> Option<usize> {
        self.first_unlike(0, columns)
    }

    #[inline]
    pub fn first_open_run(&self, columns: Columns) -> Option<Columns> {
        let start = self.first_open(columns.clone())?;
        Some(start..self.first_unlike(u64::MAX, start..columns.end).unwrap_or(columns.end))
    }

    #[inline]
    fn first_unlike(&self, pattern: u64, Columns { mut start, end }: Columns) -> Option<usize> {
        while start < end {
            let unlike = (self.open[start / 64] ^ pattern) >> (start % 64);
            if unlike != 0 {
                return Some(start + unlike.trailing_zeros() as usize).filter(|&x| x < end);
            }
            start = (start | 63) + 1;
        }
        None
    }

    pub fn close(&mut self, columns: Columns) {
        for_each_word(columns, |word, bits| self.open[word] &= !bits);
        self.trim();
    }

    /// Closes those of the columns whose windows have shrunk to nothing.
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
        self.unfinished.start = self.first_open(self.unfinished()).unwrap_or(self.unfinished.end);
        while !self.unfinished.is_empty() && !self.is_open(self.unfinished.end - 1) {
            self.unfinished.end -= 1;
        }
    }
}

/// Gives each word of the bit set that the columns reach, with their bits in it.
fn for_each_word(Columns { mut start, end }: Columns, mut visit: impl FnMut(usize, u64)) {
    while start < end {
        let count = (64 - start % 64).min(end - start);
        visit(start / 64, u64::MAX >> (64 - count) << (start % 64));
        start += count;
    }
}
