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

struct MusicPiece {
    name: &'static str,
    sample_rate: u32,
    compose: fn() -> Track,
}

const PIECES: [MusicPiece; 5] = [
    MusicPiece { name: "temple", sample_rate: 16_000, compose: temple::compose },
    // The maze and the cave have little treble to lose, so they use a lower sample rate to keep the game small.
    MusicPiece { name: "maze", sample_rate: 11_025, compose: maze::compose },
    MusicPiece { name: "cave", sample_rate: 11_025, compose: cave::compose },
    MusicPiece { name: "forge", sample_rate: 16_000, compose: forge::compose },
    MusicPiece { name: "colossus", sample_rate: 16_000, compose: colossus::compose },
];

pub fn write(folder: &Path) -> anyhow::Result<()> {
    for MusicPiece { name, sample_rate, compose } in PIECES {
        seed_from(name);
        let samples = compose().render_loop(sample_rate);
        write_wav(folder, name, sample_rate, &samples)?;
    }
    Ok(())
}
