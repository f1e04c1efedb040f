//! Picks the reader for a recording by its content.

use super::compressed::CompressedReader;
use super::wav::WavReader;
use crate::{File, FormatError, Result};

/// A WAV, Ogg Vorbis, MP3 or FLAC recording, which is decoded a little at a time.
pub enum Recording {
    Wav(Box<WavReader>),
    Compressed(Box<CompressedReader>),
}

impl Recording {
    /// Reads only the headers.
    pub fn open(file: &File) -> Result<Self> {
        let wav = || Ok(Self::Wav(Box::new(WavReader::open(file)?)));
        let compressed = || Ok(Self::Compressed(Box::new(CompressedReader::open(file)?)));
        let extension = file.name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        match (&file.bytes[..], extension.as_str()) {
            ([b'R', b'I', b'F', b'F', ..], _) => wav(),
            ([b'O', b'g', b'g', b'S', ..] | [b'f', b'L', b'a', b'C', ..], _) => compressed(),
            // An MP3 begins with a tag, or with the 11 set bits that begin each of its frames.
            ([b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..], _) => compressed(),
            // The content is not known. The reader that the name suggests may cope, or give a better message.
            (_, "wav") => wav(),
            (_, "ogg" | "mp3" | "flac") => compressed(),
            _ => Err(FormatError::new(
                &file.name,
                "this is damaged, or its sound format is not supported; export it as Ogg Vorbis, MP3, FLAC or WAV",
            )),
        }
    }

    pub fn is_compressed(&self) -> bool {
        matches!(self, Self::Compressed(_))
    }

    /// The number of samples in a second.
    pub fn rate(&self) -> u32 {
        match self {
            Self::Wav(reader) => reader.rate(),
            Self::Compressed(reader) => reader.rate(),
        }
    }

    /// Appends the next left and right samples, which may be none. Full scale is 1. Returns `false` at the end.
    ///
    /// An error reports damage. The caller may read on, to get whatever comes after the damage.
    pub fn read(&mut self, pairs: &mut Vec<[f32; 2]>) -> Result<bool> {
        match self {
            Self::Wav(reader) => reader.read(pairs),
            Self::Compressed(reader) => reader.read(pairs),
        }
    }
}
