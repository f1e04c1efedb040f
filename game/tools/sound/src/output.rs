//! Writes finished samples as WAV or Ogg Vorbis files.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::vorbis::{VorbisFormat, encode_loop};

/// Writes `folder/name.wav` as 16-bit mono. Returns an error if the samples would clip.
pub fn write_wav(folder: &Path, name: &str, rate: u32, samples: &[f32]) -> Result<()> {
    ensure!(samples.iter().all(|sample| sample.abs() < 1.0), "{name} clips or is not a number");
    let path = folder.join(name).with_extension("wav");
    let write = || -> Result<()> {
        std::fs::create_dir_all(folder)?;
        let spec = WavSpec { channels: 1, sample_rate: rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut writer = WavWriter::create(&path, spec)?;
        for sample in samples {
            writer.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
        Ok(writer.finalize()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a loop as `folder/name.ogg`. Returns an error if the samples would clip.
pub fn write_ogg(folder: &Path, name: &str, format: VorbisFormat, channels: Vec<Vec<f32>>) -> Result<()> {
    ensure!(channels.iter().flatten().all(|sample| sample.abs() < 1.0), "{name} clips or is not a number");
    let path = folder.join(name).with_extension("ogg");
    let write = || -> Result<()> {
        std::fs::create_dir_all(folder)?;
        Ok(std::fs::write(&path, encode_loop(format, channels)?)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
