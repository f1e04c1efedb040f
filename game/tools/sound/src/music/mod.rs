//! The music. Each piece is one stereo loop and has its own module.
//!
//! Every piece quotes one motif, which opens the title's theme: the keynote, a leap to the fifth, a step down and a step
//! back. In D, that is D A G A.

mod archive;
mod cave;
mod chord;
mod colossus;
mod forge;
mod hall;
mod instruments;
mod maze;
mod part;
mod phrase;
mod song;
mod temple;
mod tides;
mod title;

use std::path::Path;

use crate::output::write_ogg;
use crate::synth::seed_from;
use crate::synth::sound::SAMPLE_RATE;
use crate::vorbis::VorbisFormat;
use song::Song;

/// The quality is about the best at which all the pieces fit in 10.2 MB.
const FORMAT: VorbisFormat = VorbisFormat { rate: SAMPLE_RATE as u32, quality: 0.0 };

pub struct MusicPiece {
    pub name: &'static str,
    compose: fn() -> Song,
}

pub const PIECES: [MusicPiece; 8] = [
    MusicPiece { name: "title", compose: title::compose },
    MusicPiece { name: "temple", compose: temple::compose },
    MusicPiece { name: "maze", compose: maze::compose },
    MusicPiece { name: "cave", compose: cave::compose },
    MusicPiece { name: "tides", compose: tides::compose },
    MusicPiece { name: "forge", compose: forge::compose },
    MusicPiece { name: "archive", compose: archive::compose },
    MusicPiece { name: "colossus", compose: colossus::compose },
];

impl MusicPiece {
    pub fn write(&self, folder: &Path) -> anyhow::Result<()> {
        seed_from(self.name);
        write_ogg(folder, self.name, FORMAT, (self.compose)().into_loop().into())
    }
}
