//! Decodes music, which is either a recording or a score in MIDI or MUS format.

mod genmidi;
mod midi;
mod mus;

pub use genmidi::decode_genmidi;
use world::MidiSong;

use crate::{File, FormatError, LoopedRecording, Result};

pub enum Music {
    Recording(LoopedRecording),
    Score(MidiSong),
}

/// Reads the whole of a score, but only the headers of a recording.
pub fn decode_music(file: &File) -> Result<Music> {
    let score = match file.bytes.first_chunk() {
        Some(b"MThd") => midi::read(&file.bytes),
        Some(b"MUS\x1a") => mus::read(&file.bytes),
        _ => return LoopedRecording::open(file).map(Music::Recording),
    };
    score
        .map(Music::Score)
        .ok_or_else(|| FormatError::new(&file.name, "this music is cut short or damaged; get the file again"))
}
