//! Plucked strings, by the Karplus-Strong method.

use super::sound::{AudioBuffer, SAMPLE_RATE};

/// A gut string plucked by a finger.
pub fn lyre(pitch: f32, seconds: f32) -> AudioBuffer {
    pluck(pitch, seconds, 0.25).low_pass(1400.0 + 2.0 * pitch).faded(0.002, seconds * 0.4)
}

/// The sound of a thick cord that is released under tension.
pub fn bowstring(pitch: f32, seconds: f32) -> AudioBuffer {
    pluck(pitch, seconds, 1.5).decaying().soft_clipped(2.0)
}

fn pluck(pitch: f32, seconds: f32, roughness: f32) -> AudioBuffer {
    // The loop's low-pass delays by one sample, and an all-pass makes up the fraction that keeps it in tune.
    let delay = SAMPLE_RATE / pitch - 1.0;
    let length = (delay - 0.5) as usize;
    let fraction = delay - length as f32;
    let all_pass_gain = (1.0 - fraction) / (1.0 + fraction);
    let sustain = 0.02f32.powf((pitch * seconds).recip());

    let mut string = pulled_string(length, roughness);
    let mut last = 0.0;
    let mut before_last = 0.0;
    let mut last_filtered = 0.0;
    let mut tuned = 0.0;
    let mut position = 0;
    AudioBuffer::from_fn(seconds, |_| {
        let sample = string[position];
        let filtered = 0.25 * (sample + before_last) + 0.5 * last;
        tuned = all_pass_gain * (filtered - tuned) + last_filtered;
        before_last = last;
        last = sample;
        last_filtered = filtered;
        string[position] = sustain * tuned;
        position = (position + 1) % length;
        sample
    })
}

/// Returns the wave's first period: the asymmetric pulse of a string that is plucked near its end, with some noise.
fn pulled_string(length: usize, roughness: f32) -> Vec<f32> {
    let period = length as f32 / SAMPLE_RATE;
    let pulse = AudioBuffer::noise(period).map(|time, noise| f32::from(time < 0.29 * period) + roughness * noise);
    let mean = pulse.samples.iter().sum::<f32>() / length as f32;
    pulse.map(|_, sample| sample - mean).samples
}
