//! The music. Each piece is one loop and has its own module.

mod cave;
mod colossus;
mod forge;
mod maze;
mod score;
mod temple;
mod track;

use std::path::Path;

use crate::output::write_wav;
use crate::synth::seed_from;
use track::Track;

/// A piece's name, its sample rate, and the function that composes it.
type MusicPiece = (&'static str, u32, fn() -> Track);

const PIECES: [MusicPiece; 5] = [
    ("temple", 16_000, temple::compose),
    // These two pieces use a lower sample rate to keep the game small. They have little treble to lose.
    ("maze", 11_025, maze::compose),
    ("cave", 11_025, cave::compose),
    ("forge", 16_000, forge::compose),
    ("colossus", 16_000, colossus::compose),
];

pub fn write(folder: &Path) -> anyhow::Result<()> {
    for (name, rate, compose) in PIECES {
        seed_from(name);
        write_wav(folder, name, rate, &compose().looped(rate))?;
    }
    Ok(())
}
