//! Converts music to the mixer's sample rate, with a windowed sinc filter.

use std::f64::consts::PI;

use pilaster_api::AudioSource;

/// How far the filter reaches to each side, in samples of the lower of the two rates.
const HALF_WIDTH: f64 = 16.0;
/// The filter is tabulated for this many positions between two input samples, and interpolated between those.
const PHASES: usize = 64;
/// The filter's cutoff, as a share of the highest frequency that both rates can hold.
const CUTOFF: f64 = 0.92;
const OUTPUT_RATE: usize = AudioSource::RATE as usize;

pub struct Resampler {
    input_rate: usize,
    taps: usize,
    /// `PHASES + 1` rows of `taps` weights.
    weights: Vec<f32>,
    /// The input that later output still depends on.
    input: Vec<[f32; 2]>,
    /// The position of the next output in `input`, in steps of `1 / OUTPUT_RATE` samples.
    position: usize,
}

impl Resampler {
    pub fn new(input_rate: u32) -> Self {
        let stretch = (f64::from(input_rate) / OUTPUT_RATE as f64).max(1.0);
        let reach = (HALF_WIDTH * stretch).ceil() as usize;
        let mut weights = Vec::new();
        for phase in 0..=PHASES {
            let centre = (reach - 1) as f64 + phase as f64 / PHASES as f64;
            let row = Vec::from_iter((0..2 * reach).map(|tap| windowed_sinc((tap as f64 - centre) / stretch)));
            let sum: f64 = row.iter().sum();
            weights.extend(row.iter().map(|weight| (weight / sum) as f32));
        }
        Self {
            input_rate: input_rate as usize,
            taps: 2 * reach,
            weights,
            input: vec![[0.0; 2]; reach - 1],
            position: 0,
        }
    }

    /// Takes more input, and appends all the output that it completes.
    pub fn convert(&mut self, input: &[[f32; 2]], output: &mut Vec<[f32; 2]>) {
        if self.input_rate == OUTPUT_RATE {
            output.extend_from_slice(input);
            return;
        }
        self.input.extend_from_slice(input);
        while let Some(window) = self.input[self.position / OUTPUT_RATE..].get(..self.taps) {
            let phase = self.position % OUTPUT_RATE * PHASES;
            let fraction = (phase % OUTPUT_RATE) as f32 / OUTPUT_RATE as f32;
            let (row, next_row) = self.weights[phase / OUTPUT_RATE * self.taps..].split_at(self.taps);
            let mut sum = [0.0; 2];
            for ((pair, weight), next_weight) in window.iter().zip(row).zip(next_row) {
                let weight = weight + (next_weight - weight) * fraction;
                sum = [sum[0] + pair[0] * weight, sum[1] + pair[1] * weight];
            }
            output.push(sum);
            self.position += self.input_rate;
        }
        self.input.drain(..self.position / OUTPUT_RATE);
        self.position %= OUTPUT_RATE;
    }
}

/// A sinc function under a Blackman window.
fn windowed_sinc(offset: f64) -> f64 {
    let angle = PI * (offset / HALF_WIDTH).clamp(-1.0, 1.0);
    let window = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
    let phase = PI * CUTOFF * offset;
    if phase == 0.0 { window } else { window * phase.sin() / phase }
}
