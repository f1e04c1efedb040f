//! Decodes WAV files and WAD sound lumps.

use std::io::Cursor;

use hound::{SampleFormat, WavReader};
use world::SoundSamples;

use crate::{File, FormatError, Result};

const RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;
/// The number of padding samples at each end of a sound lump. They are not played.
const LUMP_PADDING: usize = 16;
const RIFF_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

pub fn decode_sound(file: &File) -> Result<SoundSamples> {
    match file.bytes[..] {
        // WADs use four zero bytes as a placeholder for a sound that has not been made yet.
        [0, 0, 0, 0] => Ok(SoundSamples { rate: *RATES.start(), samples: Vec::new() }),
        [3, 0, ..] => decode_lump(file),
        _ => decode_wav(file),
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

/// Decodes a WAV file. If the file has more than two channels, only the first two are kept.
fn decode_wav(file: &File) -> Result<SoundSamples> {
    let unreadable = |fault: hound::Error| {
        FormatError::new(
            &file.name,
            format!("cannot read this WAV: {fault}; export it again, straight to a file, as 16-bit PCM"),
        )
    };
    let mut reader = WavReader::new(Cursor::new(without_chunk_padding(&file.bytes))).map_err(unreadable)?;
    let spec = reader.spec();
    if !RATES.contains(&spec.sample_rate) || spec.bits_per_sample > 32 {
        let message = format!(
            "it has {} samples a second of {} bits; export it at 44100 and 16",
            spec.sample_rate, spec.bits_per_sample
        );
        return Err(FormatError::new(&file.name, message));
    }
    let samples: hound::Result<Vec<i16>> = match spec.sample_format {
        SampleFormat::Float => reader.samples::<f32>().map(|sample| Ok((sample? * 32768.0) as i16)).collect(),
        SampleFormat::Int => reader
            .samples::<i32>()
            .map(|sample| Ok(((i64::from(sample?) << 16) >> spec.bits_per_sample) as i16))
            .collect(),
    };
    let pairs = |samples: Vec<i16>| {
        samples.chunks_exact(spec.channels.into()).map(|frame| [frame[0], *frame.get(1).unwrap_or(&frame[0])]).collect()
    };
    Ok(SoundSamples { rate: spec.sample_rate, samples: pairs(samples.map_err(unreadable)?) })
}

/// A chunk of odd length is followed by a zero byte, which the WAV reader does not expect. This removes those bytes.
fn without_chunk_padding(bytes: &[u8]) -> Vec<u8> {
    let (riff_header, mut rest) = bytes.split_at(RIFF_HEADER_BYTES.min(bytes.len()));
    let mut unpadded = riff_header.to_vec();
    while let Some(&[_, _, _, _, length @ ..]) = rest.first_chunk::<CHUNK_HEADER_BYTES>() {
        let length = u32::from_le_bytes(length) as usize;
        let Some((chunk, after)) = rest.split_at_checked(CHUNK_HEADER_BYTES.saturating_add(length)) else { break };
        unpadded.extend_from_slice(chunk);
        // Some writers leave the padding out.
        rest = after.strip_prefix(&[0]).filter(|_| length % 2 == 1).unwrap_or(after);
    }
    unpadded.extend_from_slice(rest);
    unpadded
}

#[cfg(test)]
mod tests {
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
