//! Pickup sounds. The tuned ones use the notes D, A, E and G where they can, because those suit most of the music.

use super::EffectRecipe;
use crate::synth::machinery::{click, ratchet};
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, mix};
use crate::synth::strings::lyre;
use crate::synth::struck::{anvil, bell, plate, thump};

pub const EFFECTS: &[EffectRecipe] = &[
    ("item", 0.16, -10.0, item),
    ("health", 0.35, -11.0, health),
    ("armour", 0.3, -8.0, armour),
    ("weapon", 0.3, -7.0, weapon),
    ("key", 0.45, -12.0, key),
    ("secret", 0.95, -9.0, secret),
];

/// Plays `notes` one after another, `gap` seconds apart. Each note rings for `seconds`.
fn flourish(instrument: fn(f32, f32) -> AudioBuffer, notes: &str, gap: f32, seconds: f32) -> AudioBuffer {
    mix(notes.split(' ').enumerate().map(|(index, name)| (index as f32 * gap, 1.0, instrument(note(name), seconds))))
}

fn item() -> AudioBuffer {
    mix([(0.0, 0.7, click(1100.0)), (0.035, 1.0, anvil(note("A5"), 0.14))])
}

fn health() -> AudioBuffer {
    flourish(bell, "D4 A4 D5", 0.055, 0.3).faded(0.01, 0.05)
}

fn armour() -> AudioBuffer {
    mix([(0.0, 0.7, plate(note("D4"), 0.14)), (0.0, 0.5, thump(130.0, 0.08)), (0.08, 1.0, plate(note("A4"), 0.27))])
}

fn weapon() -> AudioBuffer {
    mix([
        (0.0, 0.6, ratchet(1400.0, 0.08, 45.0, 70.0)),
        (0.1, 0.9, plate(note("D4"), 0.2)),
        (0.1, 0.6, thump(note("D3"), 0.12)),
        (0.1, 0.7, flourish(lyre, "D4 A4 D5", 0.012, 0.2)),
    ])
}

fn key() -> AudioBuffer {
    flourish(bell, "A5 E6 D6 A6", 0.05, 0.36)
}

fn secret() -> AudioBuffer {
    mix([(0.0, 0.8, flourish(lyre, "D4 G4 A4 C5 E5", 0.06, 0.55)), (0.34, 1.0, flourish(lyre, "D5 A5", 0.025, 0.7))])
}
