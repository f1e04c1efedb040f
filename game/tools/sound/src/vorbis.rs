//! Encodes loops as Ogg Vorbis.
//!
//! Vorbis is lossy, and its errors at the two ends of a file are unrelated. So a perfect loop gains a small step at its
//! seam, which can be heard as a tick. [`encode_loop`] looks for a start whose error matches the error at the end.

use std::num::{NonZeroU8, NonZeroU32};

use anyhow::Result;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisDecoder, VorbisEncoderBuilder};

use crate::synth::random_between;
use crate::synth::sound::ease;

/// The serial number of every Ogg stream. Encoders usually pick one at random, which would change the files on each run.
const STREAM_SERIAL: i32 = 1;
/// The number of samples that the encoder is given at a time. It slows down badly on long blocks.
const ENCODER_BLOCK: usize = 4096;
/// The number of starts that are tried, and the number of samples in each.
const TRIALS: usize = 300;
const TRIAL_LENGTH: usize = 2 * ENCODER_BLOCK;
/// A trial adds up to this much to the first sample, and less to each later one until `NUDGE_LENGTH`.
const LARGEST_NUDGE: f32 = 0.008;
const NUDGE_LENGTH: usize = 200;

#[derive(Clone, Copy)]
pub struct VorbisFormat {
    pub rate: u32,
    /// From -0.2 to 1.
    pub quality: f32,
}

pub fn encode_loop(format: VorbisFormat, mut channels: Vec<Vec<f32>>) -> Result<Vec<u8>> {
    let decoded = decode(&encode(format, &channels)?)?;
    let mut best_start = Vec::new();
    let mut least_bend = f32::INFINITY;
    for _ in 0..TRIALS {
        let start = Vec::from_iter(channels.iter().map(|channel| nudged(&channel[..TRIAL_LENGTH])));
        let bend = bend_at_seam(&decoded, &decode(&encode(format, &start)?)?);
        if bend < least_bend {
            least_bend = bend;
            best_start = start;
        }
    }
    for (channel, start) in channels.iter_mut().zip(best_start) {
        channel[..TRIAL_LENGTH].copy_from_slice(&start);
    }
    encode(format, &channels)
}

fn nudged(samples: &[f32]) -> Vec<f32> {
    let nudge = random_between(-LARGEST_NUDGE, LARGEST_NUDGE);
    let nudge_at = |index: usize| nudge * ease(1.0 - index as f32 / NUDGE_LENGTH as f32);
    samples.iter().enumerate().map(|(index, sample)| sample + nudge_at(index)).collect()
}

/// Returns the sharpest bend in any channel's wave, where `before` runs into `after`.
fn bend_at_seam(before: &[Vec<f32>], after: &[Vec<f32>]) -> f32 {
    let mut sharpest: f32 = 0.0;
    for (before, after) in before.iter().zip(after) {
        for three in [&before[before.len() - 2..], &after[..2]].concat().windows(3) {
            sharpest = sharpest.max((three[0] - 2.0 * three[1] + three[2]).abs());
        }
    }
    sharpest
}

fn encode(format: VorbisFormat, channels: &[Vec<f32>]) -> Result<Vec<u8>> {
    let rate = NonZeroU32::try_from(format.rate)?;
    let channel_count = NonZeroU8::try_from(u8::try_from(channels.len())?)?;
    let mut encoder = VorbisEncoderBuilder::new_with_serial(rate, channel_count, Vec::new(), STREAM_SERIAL)
        .bitrate_management_strategy(VorbisBitrateManagementStrategy::QualityVbr { target_quality: format.quality })
        .build()?;
    let length = channels[0].len();
    for start in (0..length).step_by(ENCODER_BLOCK) {
        let end = length.min(start + ENCODER_BLOCK);
        encoder.encode_audio_block(Vec::from_iter(channels.iter().map(|channel| &channel[start..end])))?;
    }
    Ok(encoder.finish()?)
}

fn decode(bytes: &[u8]) -> Result<Vec<Vec<f32>>> {
    let mut decoder = VorbisDecoder::<&[u8]>::new(bytes)?;
    let mut channels = vec![Vec::new(); usize::from(decoder.channels().get())];
    while let Some(block) = decoder.decode_audio_block()? {
        for (channel, samples) in channels.iter_mut().zip(block.samples()) {
            channel.extend_from_slice(samples);
        }
    }
    Ok(channels)
}
