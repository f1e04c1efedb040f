//! Decodes a sound effect whole, from a recording or from a sound lump in Doom's format.

use world::SoundSamples;

use super::recording::Recording;
use super::source::{FULL_SCALE, RATES};
use crate::{File, FormatError, Result};

/// The longest compressed sound effect. An effect is decoded whole, so a small file could otherwise fill the memory.
const MAX_EFFECT_SECONDS: usize = 120;
/// The number of padding samples at each end of a sound lump. They are not played.
const LUMP_PADDING: usize = 16;

/// Decodes the whole of a sound effect. Any damage is an error.
pub fn decode_sound(file: &File) -> Result<SoundSamples> {
    if let Some(sound) = decode_doom_sound(file) {
        return sound;
    }
    let mut recording = Recording::open(file)?;
    let rate = recording.rate();
    let mut samples = Vec::new();
    let mut block = Vec::new();
    while recording.read(&mut block)? {
        samples.extend(block.drain(..).map(|pair| pair.map(|sample| (sample * FULL_SCALE) as i16)));
        if recording.is_compressed() && samples.len() > MAX_EFFECT_SECONDS * rate as usize {
            let message = format!("this sound effect passes the limit of {MAX_EFFECT_SECONDS} seconds; shorten it");
            return Err(FormatError::new(&file.name, message));
        }
    }
    samples.shrink_to_fit();
    Ok(SoundSamples { rate, samples })
}

/// Returns `None` if the file is not in Doom's own format.
pub(super) fn decode_doom_sound(file: &File) -> Option<Result<SoundSamples>> {
    match file.bytes[..] {
        // WADs use four zero bytes as a placeholder for a sound that has not been made yet.
        [0, 0, 0, 0] => Some(Ok(SoundSamples { rate: *RATES.start(), samples: Vec::new() })),
        [3, 0, ..] => Some(decode_lump(file)),
        _ => None,
    }
}

/// Decodes a sound lump: a header (format, sample rate, length) followed by unsigned 8-bit samples.
fn decode_lump(file: &File) -> Result<SoundSamples> {
    let damaged = || FormatError::new(&file.name, "this sound is cut short or damaged; get the file again");
    let (&[_, _, rate @ .., a, b, c, d], bytes) = file.bytes.split_first_chunk::<8>().ok_or_else(damaged)?;
    let rate = u32::from(u16::from_le_bytes(rate));
    let length = u32::from_le_bytes([a, b, c, d]) as usize;
    let bytes = bytes.get(..length).filter(|_| RATES.contains(&rate)).ok_or_else(damaged)?;
    let heard = bytes.get(LUMP_PADDING..length.saturating_sub(LUMP_PADDING)).unwrap_or(bytes);
    Ok(SoundSamples { rate, samples: heard.iter().map(|&byte| [(i16::from(byte) - 128) << 8; 2]).collect() })
}

#[cfg(test)]
mod tests {
    use hound::SampleFormat;

    use super::*;

    fn decoded<Sample: hound::Sample + Copy>(
        channels: u16,
        bits_per_sample: u16,
        sample_format: SampleFormat,
        samples: &[Sample],
    ) -> Vec<[i16; 2]> {
        let spec = hound::WavSpec { channels, sample_rate: 8000, bits_per_sample, sample_format };
        let mut bytes = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        decode_sound(&File::new("a.wav", bytes.into_inner())).unwrap().samples
    }

    #[test]
    fn a_chunk_of_odd_length_is_passed_over_with_or_without_its_padding() {
        let format = b"fmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0";
        let data = b"data\x03\0\0\0\x80\xc0\x40\0";
        for note in [&b"note\x03\0\0\0abc\0"[..], b"note\x03\0\0\0abc", b"note\x04\0\0\0abcd"] {
            for chunks in [[note, format, data], [format, note, data], [format, data, note]] {
                let body = chunks.concat();
                let wav = [b"RIFF", &(4 + body.len() as u32).to_le_bytes()[..], b"WAVE", &body].concat();
                let sound = decode_sound(&File::new("a.wav", wav)).unwrap();
                assert_eq!((sound.rate, sound.samples), (8000, vec![[0; 2], [16384; 2], [-16384; 2]]));
            }
        }
    }

    #[test]
    fn half_loudness_is_the_same_at_every_depth() {
        assert_eq!(decoded(1, 8, SampleFormat::Int, &[64_i8]), [[16384, 16384]]);
        assert_eq!(decoded(2, 24, SampleFormat::Int, &[1 << 22, -(1 << 22)]), [[16384, -16384]]);
        assert_eq!(decoded(3, 32, SampleFormat::Float, &[0.5_f32, -0.5, 1.0]), [[16384, -16384]]);
    }
}
