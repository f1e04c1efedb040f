//! Downsamples a sound to a file's sample rate without aliasing.

use std::f64::consts::PI;

use super::sound::{AudioBuffer, SAMPLE_RATE};

/// Half the filter's width, in output samples.
const FILTER_RADIUS: f64 = 32.0;
/// The filter's cutoff as a fraction of the new Nyquist frequency. The stop band begins below that frequency.
const CUTOFF: f64 = 0.91;

impl AudioBuffer {
    pub fn resampled(&self, rate: u32) -> Vec<f32> {
        let step = f64::from(SAMPLE_RATE) / f64::from(rate);
        let sample_at = |centre: f64| {
            let first = (centre - FILTER_RADIUS * step).ceil().max(0.0) as usize;
            let end = ((centre + FILTER_RADIUS * step).ceil() as usize).min(self.samples.len());
            let weighted =
                |index: usize| f64::from(self.samples[index]) * blackman_sinc((index as f64 - centre) / step);
            ((first..end).map(weighted).sum::<f64>() / step) as f32
        };
        let length = (self.samples.len() as f64 / step).round() as usize;
        (0..length).map(|index| sample_at(index as f64 * step)).collect()
    }
}

fn blackman_sinc(distance: f64) -> f64 {
    let angle = PI * distance;
    let sinc = if angle.abs() < 1e-9 { CUTOFF } else { (CUTOFF * angle).sin() / angle };
    sinc * (0.42 + 0.5 * (angle / FILTER_RADIUS).cos() + 0.08 * (2.0 * angle / FILTER_RADIUS).cos())
}
