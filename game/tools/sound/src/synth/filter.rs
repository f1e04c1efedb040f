//! Two-pole state-variable filters, which stay stable while their frequency is swept.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use super::sound::{AudioBuffer, SAMPLE_RATE};

#[derive(Clone, Copy)]
pub enum FilterKind {
    Low,
    Band,
    High,
}

impl AudioBuffer {
    pub fn filter_sweep(self, kind: FilterKind, resonance: f32, frequency_at: impl Fn(f32) -> f32) -> Self {
        let damping = resonance.recip();
        let mut band_state = 0.0;
        let mut low_state = 0.0;
        self.map(|time, sample| {
            let gain = (PI * frequency_at(time) / SAMPLE_RATE).tan();
            let high = (sample - (damping + gain) * band_state - low_state) / (1.0 + gain * (damping + gain));
            let band = gain * high + band_state;
            let low = gain * band + low_state;
            band_state = band + gain * high;
            low_state = low + gain * band;
            match kind {
                FilterKind::Low => low,
                FilterKind::Band => band * damping,
                FilterKind::High => high,
            }
        })
    }

    pub fn low_pass(self, frequency: f32) -> Self {
        self.filter_sweep(FilterKind::Low, FRAC_1_SQRT_2, |_| frequency)
    }

    pub fn high_pass(self, frequency: f32) -> Self {
        self.filter_sweep(FilterKind::High, FRAC_1_SQRT_2, |_| frequency)
    }

    pub fn band_pass(self, frequency: f32, resonance: f32) -> Self {
        self.filter_sweep(FilterKind::Band, resonance, |_| frequency)
    }
}
