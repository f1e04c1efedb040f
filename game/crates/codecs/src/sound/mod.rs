//! Decodes recorded sound: WAV, Ogg Vorbis, MP3 and FLAC files, and Doom's sound lumps. The content decides the format.

mod compressed;
mod effect;
mod looping;
mod recording;
mod source;
mod wav;

pub use effect::decode_sound;
pub use looping::LoopedRecording;
