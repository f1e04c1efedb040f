//! Pickup sounds. The tuned ones use the notes D, A, E and G where they can, because those suit most of the music.

use super::EffectRecipe;
use crate::synth::machinery::{click, ratchet};
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, layer, mix};
use crate::synth::strings::lyre;
use crate::synth::struck::{anvil, bell, plate, thump};

pub(super) const EFFECTS: &[EffectRecipe] = &[
    EffectRecipe { name: "item", seconds: 0.16, peak_db: -10.0, synthesise: item },
    EffectRecipe { name: "health", seconds: 0.35, peak_db: -11.0, synthesise: health },
    EffectRecipe { name: "armour", seconds: 0.3, peak_db: -8.0, synthesise: armour },
    EffectRecipe { name: "weapon", seconds: 0.3, peak_db: -7.0, synthesise: weapon },
    EffectRecipe { name: "key", seconds: 0.45, peak_db: -12.0, synthesise: key },
    EffectRecipe { name: "secret", seconds: 0.95, peak_db: -9.0, synthesise: secret },
];

/// Plays `notes` one after another, `gap` seconds apart. Each note rings for `seconds`.
pub(super) fn arpeggio(instrument: fn(f32, f32) -> AudioBuffer, notes: &str, gap: f32, seconds: f32) -> AudioBuffer {
    let mut layers = Vec::new();
    for (index, name) in notes.split(' ').enumerate() {
        layers.push(layer(index as f32 * gap, 1.0, instrument(note(name), seconds)));
    }
    mix(layers)
}

fn item() -> AudioBuffer {
    mix([layer(0.0, 0.7, click(1100.0)), layer(0.035, 1.0, anvil(note("A5"), 0.14))])
}

fn health() -> AudioBuffer {
    arpeggio(bell, "D4 A4 D5", 0.055, 0.3).faded(0.01, 0.05)
}

fn armour() -> AudioBuffer {
    mix([
        layer(0.0, 0.7, plate(note("D4"), 0.14)),
        layer(0.0, 0.5, thump(130.0, 0.08)),
        layer(0.08, 1.0, plate(note("A4"), 0.27)),
    ])
}

fn weapon() -> AudioBuffer {
    mix([
        layer(0.0, 0.6, ratchet(1400.0, 0.08, 45.0, 70.0)),
        layer(0.1, 0.9, plate(note("D4"), 0.2)),
        layer(0.1, 0.6, thump(note("D3"), 0.12)),
        layer(0.1, 0.7, arpeggio(lyre, "D4 A4 D5", 0.012, 0.2)),
    ])
}

fn key() -> AudioBuffer {
    arpeggio(bell, "A5 E6 D6 A6", 0.05, 0.36)
}

fn secret() -> AudioBuffer {
    mix([
        layer(0.0, 0.8, arpeggio(lyre, "D4 G4 A4 C5 E5", 0.06, 0.55)),
        layer(0.34, 1.0, arpeggio(lyre, "D5 A5", 0.025, 0.7)),
    ])
}
