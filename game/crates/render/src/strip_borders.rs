//! Chooses where a frame is cut into strips, so that all threads finish at about the same time.
//!
//! Each strip walks the map again, and cuts the spans that cross its borders. So there is only one strip per thread. The
//! borders follow the times that the strips took in the frame before. They never affect the picture.

use raster::TILE_WIDTH;

/// How far a border moves towards its ideal place in one frame. A share below 1 smooths out noise in the times.
const ADAPTATION: f64 = 0.5;

pub struct StripBorders {
    width: usize,
    /// The right edge of each strip, in tiles, before rounding.
    ideal_ends: Vec<f64>,
    /// The right edge of each strip, in tiles. Every strip has at least one tile.
    ends: Vec<usize>,
    /// How long each strip took to draw. The renderer fills this in.
    pub seconds: Vec<f64>,
}

impl StripBorders {
    /// Starts with strips of equal width. There are fewer strips than threads if the frame is very narrow.
    pub fn new(width: usize, threads: usize) -> Self {
        let tiles = width.div_ceil(TILE_WIDTH);
        let count = threads.min(tiles);
        let ends = Vec::from_iter((1..=count).map(|number| tiles * number / count));
        Self { width, ideal_ends: ends.iter().map(|&end| end as f64).collect(), ends, seconds: vec![0.0; count] }
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// Yields the right edge of each strip as a frame column, and the place to store the strip's time.
    pub fn strips(&mut self) -> impl Iterator<Item = (usize, &mut f64)> + Send {
        self.ends.iter().map(|end| (end * TILE_WIDTH).min(self.width)).zip(&mut self.seconds)
    }

    /// Moves the borders towards the places where the last frame's strips would have taken equal times.
    pub fn rebalance(&mut self) {
        let count = self.count();
        let share = self.seconds.iter().sum::<f64>() / count as f64;
        for border in 0..count - 1 {
            let target = self.tiles_drawn_in(share * (border + 1) as f64);
            self.ideal_ends[border] += (target - self.ideal_ends[border]) * ADAPTATION;
        }
        let tiles = self.ends[count - 1];
        let mut start = 0;
        for border in 0..count - 1 {
            let later_strips = count - 1 - border;
            self.ends[border] = (self.ideal_ends[border].round() as usize).clamp(start + 1, tiles - later_strips);
            start = self.ends[border];
        }
    }

    /// Estimates how many tiles, counted from the left, took this long in the last frame.
    fn tiles_drawn_in(&self, mut seconds: f64) -> f64 {
        let mut start = 0;
        for (&end, &taken) in self.ends.iter().zip(&self.seconds) {
            if seconds < taken {
                return start as f64 + (end - start) as f64 * seconds / taken;
            }
            seconds -= taken;
            start = end;
        }
        start as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Draws frames in which a column takes `cost(x)`, and returns the borders that the strips settle on.
    fn settled_borders(width: usize, threads: usize, cost: impl Fn(usize) -> f64) -> Vec<usize> {
        let mut borders = StripBorders::new(width, threads);
        for _ in 0..40 {
            let mut start = 0;
            for (end, seconds) in borders.strips() {
                *seconds = (start..end).map(&cost).sum();
                start = end;
            }
            borders.rebalance();
        }
        borders.strips().map(|(end, _)| end).collect()
    }

    #[test]
    fn a_costly_part_of_the_frame_gets_a_narrower_strip() {
        // The first 256 columns cost as much as all the others.
        let borders = settled_borders(1280, 2, |x| if x < 256 { 4.0 } else { 1.0 });
        assert!(borders[0].abs_diff(256) <= TILE_WIDTH, "{borders:?}");
    }

    #[test]
    fn every_strip_keeps_a_tile_whatever_the_times() {
        assert_eq!(settled_borders(200, 8, |_| 1.0), [64, 128, 192, 200]);
        assert_eq!(settled_borders(640, 3, |x| f64::from(x == 0)), [64, 128, 640]);
        assert_eq!(settled_borders(640, 3, |_| 0.0), [512, 576, 640]);
    }
}
