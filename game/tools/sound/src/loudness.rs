//! Measures loudness as ITU-R BS.1770 defines it.

use ebur128::{EbuR128, Mode};

/// Returns the integrated loudness of one or two channels, in LUFS. Pauses do not count.
pub fn integrated_loudness(channels: &[Vec<f32>], rate: u32) -> f32 {
    let measure = || {
        let mut meter = EbuR128::new(channels.len() as u32, rate, Mode::I)?;
        meter.add_frames_planar_f32(&Vec::from_iter(channels.iter().map(Vec::as_slice)))?;
        meter.loudness_global()
    };
    measure().expect("the channels have the same length and a usual sample rate") as f32
}
