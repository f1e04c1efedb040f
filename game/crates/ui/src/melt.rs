//! The old screen slides down in narrow, uneven strips, and uncovers the new one.

use std::time::Duration;

use pilaster_api::{Frame, Overlay, OverlayContext};

/// How long one strip takes to leave the screen.
const FALL_TIME: Duration = Duration::from_millis(780);
/// The last strips start this long after the first.
const LONGEST_DELAY: Duration = Duration::from_millis(400);
/// A strip's width is the frame's height, divided by this.
const STRIPS_PER_HEIGHT: usize = 120;

#[derive(Default)]
pub struct Melt {
    /// The old screen's pixels. This is empty while nothing melts.
    old_pixels: Vec<u8>,
    old_size: [usize; 2],
    /// `None` until the first update, because the frame that loads a map may be a long one.
    age: Option<Duration>,
    /// How many melts there have been. The count gives each its own shape.
    count: u32,
}

impl Melt {
    pub fn begin(&mut self, old_screen: &Frame<'_>) {
        self.old_pixels = old_screen.rows().collect::<Vec<_>>().concat();
        self.old_size = [old_screen.width(), old_screen.height()];
        self.age = None;
        self.count = self.count.wrapping_add(1);
    }

    pub fn is_running(&self) -> bool {
        !self.old_pixels.is_empty()
    }

    pub fn update(&mut self, elapsed: Duration) {
        if !self.is_running() {
            return;
        }
        let age = self.age.map_or(Duration::ZERO, |age| age + elapsed);
        self.age = Some(age);
        if age >= FALL_TIME + LONGEST_DELAY {
            self.old_pixels = Vec::new();
        }
    }

    /// How far a strip has fallen, from 0 to 1. It speeds up as it goes.
    fn fallen(&self, strip: u32) -> f64 {
        // Broad waves, finer waves and single strips each add their share of the delay.
        let share = 0.5 * self.noise(strip, 17) + 0.3 * self.noise(strip, 4) + 0.2 * self.noise(strip, 1);
        let time = self.age.unwrap_or_default().saturating_sub(LONGEST_DELAY.mul_f64(share));
        time.div_duration_f64(FALL_TIME).min(1.0).powf(1.4)
    }

    /// A value from 0 to 1 that is random at every `period` strips, and changes evenly between them.
    fn noise(&self, strip: u32, period: u32) -> f64 {
        let random = |knot: u32| {
            let mixed = (knot ^ (period << 12) ^ (self.count << 20)).wrapping_mul(0x9e37_79b9);
            f64::from((mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b)) / f64::from(u32::MAX)
        };
        let along = f64::from(strip % period) / f64::from(period);
        random(strip / period) * (1.0 - along) + random(strip / period + 1) * along
    }
}

impl Overlay for Melt {
    fn draw(&mut self, frame: &mut Frame<'_>, _: &OverlayContext<'_>) {
        let [width, height] = self.old_size;
        if !self.is_running() || self.old_size != [frame.width(), frame.height()] {
            return;
        }
        let strip_width = height.div_ceil(STRIPS_PER_HEIGHT);
        let strips = 0..width.div_ceil(strip_width) as u32;
        let drops = Vec::from_iter(strips.map(|strip| (self.fallen(strip) * height as f64) as usize));
        for (y, row) in frame.rows_mut().enumerate() {
            for (strip, (pixels, &drop)) in row.chunks_mut(strip_width).zip(&drops).enumerate() {
                if let Some(old_y) = y.checked_sub(drop) {
                    pixels.copy_from_slice(&self.old_pixels[old_y * width + strip * strip_width..][..pixels.len()]);
                }
            }
        }
    }
}
