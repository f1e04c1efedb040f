//! Sounds of the menus and the tally. They use the notes D and A, which suit the title music.

use super::EffectRecipe;
use super::pickups::arpeggio;
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, layer, mix};
use crate::synth::strings::lyre;
use crate::synth::struck::{bell, stone};

pub(super) const EFFECTS: &[EffectRecipe] = &[
    EffectRecipe { name: "menu-move", seconds: 0.1, peak_db: -12.0, synthesise: menu_move },
    EffectRecipe { name: "menu-select", seconds: 0.32, peak_db: -10.0, synthesise: menu_select },
    EffectRecipe { name: "menu-back", seconds: 0.26, peak_db: -11.0, synthesise: menu_back },
    EffectRecipe { name: "tally-tick", seconds: 0.05, peak_db: -13.0, synthesise: tally_tick },
    EffectRecipe { name: "tally-done", seconds: 0.7, peak_db: -9.0, synthesise: tally_done },
];

fn menu_move() -> AudioBuffer {
    mix([layer(0.0, 1.0, bell(note("A4"), 0.1)), layer(0.0, 0.35, stone(note("A5"), 0.025))]).low_pass(3500.0)
}

fn menu_select() -> AudioBuffer {
    mix([layer(0.0, 1.0, arpeggio(lyre, "A4 D5", 0.06, 0.25)), layer(0.06, 0.3, bell(note("D6"), 0.26))])
}

fn menu_back() -> AudioBuffer {
    arpeggio(lyre, "A4 D4", 0.06, 0.19).low_pass(1800.0)
}

fn tally_tick() -> AudioBuffer {
    mix([layer(0.0, 1.0, bell(note("D6"), 0.04)), layer(0.0, 0.5, stone(note("A5"), 0.02))]).low_pass(4500.0)
}

fn tally_done() -> AudioBuffer {
    mix([
        layer(0.0, 0.9, arpeggio(lyre, "D4 A4 D5", 0.025, 0.6)),
        layer(0.05, 1.0, arpeggio(bell, "A5 D6", 0.07, 0.62)),
    ])
}
