//! Decodes music, which is either a recording or a score in MIDI or MUS format.

mod midi;
mod mus;

use world::{MidiSong, SoundSamples};

use crate::{File, FormatError, Result, decode_sound};

pub enum Music {
    Recording(SoundSamples),
    Score(MidiSong),
}

pub fn decode_music(file: &File) -> Result<Music> {
    let score = match file.bytes.first_chunk() {
        Some(b"MThd") => midi::read(&file.bytes),
        Some(b"MUS\x1a") => mus::read(&file.bytes),
        Some(b"OggS" | b"fLaC" | [b'I', b'D', b'3', _]) => {
            return Err(FormatError::new(
                &file.name,
                "this music format is not supported; export it as WAV, MIDI or MUS",
            ));
        }
        _ => return decode_sound(file).map(Music::Recording),
    };
    score
        .map(Music::Score)
        .ok_or_else(|| FormatError::new(&file.name, "this music is cut short or damaged; get the file again"))
}
