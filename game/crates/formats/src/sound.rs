//! WAV files.

use hound::{SampleFormat, WavReader};
use world::Sound;

use crate::{Error, File, Result};

const RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;

/// Of more than two channels, the first two are kept.
pub fn decode_sound(file: &File) -> Result<Sound> {
    let unreadable =
        |fault: hound::Error| Error::new(&file.name, format!("cannot read this WAV: {fault}; export it again as PCM"));
    let mut reader = WavReader::new(&file.bytes[..]).map_err(unreadable)?;
    let spec = reader.spec();
    if !RATES.contains(&spec.sample_rate) || spec.bits_per_sample > 32 {
        let message = format!(
            "it has {} samples a second of {} bits; export it at 44100 and 16",
            spec.sample_rate, spec.bits_per_sample
        );
        return Err(Error::new(&file.name, message));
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
    Ok(Sound { rate: spec.sample_rate, samples: pairs(samples.map_err(unreadable)?) })
}
