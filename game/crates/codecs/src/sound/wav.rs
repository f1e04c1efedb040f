//! Reads a WAV file a block at a time.

use std::io::{Chain, Cursor, Read};

use hound::SampleFormat;

use super::source::{RATES, SharedBytes, append_pairs, read_from};
use crate::{File, FormatError, Result};

const RIFF_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
const BLOCK_FRAMES: usize = 1024;

pub struct WavReader {
    name: String,
    reader: hound::WavReader<Chain<Cursor<Vec<u8>>, Cursor<SharedBytes>>>,
    interleaved: Vec<f32>,
    /// The error that ended the samples early. It is reported after the samples before it.
    fault: Option<hound::Error>,
    has_ended: bool,
}

impl WavReader {
    pub fn open(file: &File) -> Result<Self> {
        let (header, data_offset) = header_without_padding(&file.bytes);
        let bytes = Cursor::new(header).chain(read_from(file, data_offset));
        let reader = hound::WavReader::new(bytes).map_err(|fault| unreadable(&file.name, &fault))?;
        let spec = reader.spec();
        if !RATES.contains(&spec.sample_rate) || spec.bits_per_sample > 32 {
            let message = format!(
                "it has {} samples a second of {} bits; export it at 44100 and 16",
                spec.sample_rate, spec.bits_per_sample
            );
            return Err(FormatError::new(&file.name, message));
        }
        Ok(Self { name: file.name.clone(), reader, interleaved: Vec::new(), fault: None, has_ended: false })
    }

    pub fn rate(&self) -> u32 {
        self.reader.spec().sample_rate
    }

    pub fn read(&mut self, pairs: &mut Vec<[f32; 2]>) -> Result<bool> {
        if self.has_ended {
            return self.fault.take().map_or(Ok(false), |fault| Err(unreadable(&self.name, &fault)));
        }
        let channels = usize::from(self.reader.spec().channels);
        let wanted = BLOCK_FRAMES * channels;
        self.fault = self.read_interleaved(wanted).err();
        self.has_ended = self.interleaved.len() < wanted;
        append_pairs(pairs, &self.interleaved, channels);
        Ok(true)
    }

    fn read_interleaved(&mut self, count: usize) -> hound::Result<()> {
        let spec = self.reader.spec();
        self.interleaved.clear();
        match spec.sample_format {
            SampleFormat::Float => {
                for sample in self.reader.samples::<f32>().take(count) {
                    self.interleaved.push(sample?);
                }
            }
            SampleFormat::Int => {
                let scale = 2.0 / (1_u64 << spec.bits_per_sample) as f32;
                for sample in self.reader.samples::<i32>().take(count) {
                    self.interleaved.push(sample? as f32 * scale);
                }
            }
        }
        Ok(())
    }
}

fn unreadable(name: &str, fault: &hound::Error) -> FormatError {
    FormatError::new(name, format!("cannot read this WAV: {fault}; export it again, straight to a file, as 16-bit PCM"))
}

/// Copies everything before the `data` chunk, and also returns that chunk's offset. A chunk of odd length is followed
/// by a zero byte, which hound does not expect, so the copy leaves those bytes out.
fn header_without_padding(bytes: &[u8]) -> (Vec<u8>, usize) {
    let (riff_header, mut rest) = bytes.split_at(RIFF_HEADER_BYTES.min(bytes.len()));
    let mut header = riff_header.to_vec();
    while let Some(&[_, _, _, _, length @ ..]) = rest.first_chunk::<CHUNK_HEADER_BYTES>()
        && !rest.starts_with(b"data")
    {
        let length = u32::from_le_bytes(length) as usize;
        let Some((chunk, after)) = rest.split_at_checked(CHUNK_HEADER_BYTES.saturating_add(length)) else { break };
        header.extend_from_slice(chunk);
        // Some writers leave the padding out.
        rest = after.strip_prefix(&[0]).filter(|_| length % 2 == 1).unwrap_or(after);
    }
    (header, bytes.len() - rest.len())
}
