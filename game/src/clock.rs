//! Turns uneven frames into even ticks, and holds frames to a cap.

use std::time::{Duration, Instant};

use world::TICKS_PER_SECOND;

/// After a longer stall, such as a dragged window, the game goes on from where it was.
pub const LONGEST_FRAME: Duration = Duration::from_millis(250);
const NANOSECONDS: u64 = 1_000_000_000;

#[derive(Default)]
pub struct Ticker {
    /// In billionths of a tick, so that nothing is lost to rounding.
    progress: u64,
}

impl Ticker {
    /// How many ticks fall due. `elapsed` must be no more than [`LONGEST_FRAME`].
    pub fn advance(&mut self, elapsed: Duration) -> u64 {
        let total = self.progress + elapsed.as_nanos() as u64 * u64::from(TICKS_PER_SECOND);
        self.progress = total % NANOSECONDS;
        total / NANOSECONDS
    }

    /// How far the next tick has come, from 0 up to 1.
    pub fn fraction(&self) -> f64 {
        self.progress as f64 / NANOSECONDS as f64
    }
}

pub struct Pacer {
    last: Instant,
    due: Instant,
}

impl Pacer {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { last: now, due: now }
    }

    /// Sleeps until the next frame is due, and gives the time since the last. A cap of 0 is none.
    pub fn wait(&mut self, frame_cap: u32) -> Duration {
        let period = Duration::from_secs(1).checked_div(frame_cap).unwrap_or_default();
        // Counting from when it was due, not from waking, keeps late wakings from adding up.
        let now = Instant::now();
        self.due = (self.due + period).max(now);
        std::thread::sleep(self.due - now);
        let now = Instant::now();
        now - std::mem::replace(&mut self.last, now)
    }
}
