//! Converts variable frame times into fixed ticks, and limits the frame rate.

use std::time::{Duration, Instant};

use world::TICKS_PER_SECOND;

/// The most time that one frame can simulate. After a longer stall, such as dragging the window, the game continues
/// from where it was.
pub const MAX_FRAME_TIME: Duration = Duration::from_millis(250);
const NANOSECONDS_PER_SECOND: u64 = 1_000_000_000;

#[derive(Default)]
pub struct TickClock {
    /// Progress towards the next tick, in billionths of a tick, so that nothing is lost to rounding.
    progress: u64,
}

impl TickClock {
    /// Returns how many ticks are due. `elapsed` must not exceed [`MAX_FRAME_TIME`].
    pub fn advance(&mut self, elapsed: Duration) -> u64 {
        let total = self.progress + elapsed.as_nanos() as u64 * u64::from(TICKS_PER_SECOND);
        self.progress = total % NANOSECONDS_PER_SECOND;
        total / NANOSECONDS_PER_SECOND
    }

    /// Returns the progress towards the next tick, from 0 up to 1.
    pub fn fraction(&self) -> f64 {
        self.progress as f64 / NANOSECONDS_PER_SECOND as f64
    }
}

pub struct FrameLimiter {
    last: Instant,
    due: Instant,
}

impl FrameLimiter {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { last: now, due: now }
    }

    /// Sleeps until the next frame is due, and returns the time since the previous frame. A cap of 0 means no limit.
    pub fn wait(&mut self, frame_cap: u32) -> Duration {
        let period = Duration::from_secs(1).checked_div(frame_cap).unwrap_or_default();
        // The period starts when the last frame was due, not when the thread woke, so that late wake-ups do not add up.
        let now = Instant::now();
        self.due = (self.due + period).max(now);
        std::thread::sleep(self.due - now);
        let now = Instant::now();
        now - std::mem::replace(&mut self.last, now)
    }
}
