//! Plays one instrument's notes into a stereo loop.

use std::collections::HashMap;
use std::f32::consts::{FRAC_PI_4, TAU};

use super::phrase::Note;
use crate::synth::pitch::pitch_of;
use crate::synth::random_between;
use crate::synth::sound::{AudioBuffer, SAMPLE_RATE, energy, samples_in};

/// Each note is synthesised up to this many times, and the takes are used in turn, so that repeated notes differ.
const TAKES: usize = 3;
/// The most by which a note is late, in seconds.
const TIMING_ERROR: f32 = 0.009;
const ECHOES: i32 = 3;
/// The strength of each echo, relative to the one before it.
const ECHO_FEEDBACK: f32 = 0.4;

/// Makes the sound of a note from its pitch and its written length in seconds.
pub type Instrument = fn(f32, f32) -> AudioBuffer;

/// Where a part is heard. A position goes from -1 (left) to 1 (right).
#[derive(Clone, Copy)]
pub enum Placement {
    At(f32),
    /// Each pitch has its own position, up to this far from the centre.
    Scattered(f32),
    /// Two players, this far to each side of the centre.
    Pair(f32),
}

/// An instrument and its place in the mix.
pub struct Part {
    instrument: Instrument,
    /// The loudness while the part plays, in LU relative to the other parts.
    pub level: f32,
    placement: Placement,
    /// The loudness of the part's reverb, relative to the part itself.
    pub wetness: f32,
    echo_eighths: Option<f32>,
}

impl Part {
    pub fn new(instrument: Instrument, level: f32, placement: Placement, wetness: f32) -> Self {
        Self { instrument, level, placement, wetness, echo_eighths: None }
    }

    /// Adds echoes that bounce from side to side, `eighths` apart.
    pub fn with_echo(self, eighths: f32) -> Self {
        Self { echo_eighths: Some(eighths), ..self }
    }

    /// Returns the left and right channels of a loop of `length` samples.
    pub fn play(&self, notes: &[Note], eighth_seconds: f32, length: usize) -> [Vec<f32>; 2] {
        let mut channels = [vec![0.0; length], vec![0.0; length]];
        let mut takes_by_note: HashMap<_, Takes> = HashMap::new();
        for note in notes {
            let takes = takes_by_note.entry((note.key, note.length.to_bits())).or_default();
            for pan in self.placement.positions(note.key) {
                let sound = takes.next(|| (self.instrument)(pitch_of(note.key), note.length * eighth_seconds));
                let start = note.start * eighth_seconds + random_between(0.0, TIMING_ERROR);
                let strength = note.strength * random_between(0.88, 1.0);
                mix_note(&mut channels, sound, start, strength, pan);
                if let Some(eighths) = self.echo_eighths {
                    for echo in 1..=ECHOES {
                        let delay = echo as f32 * eighths * eighth_seconds;
                        let side = -0.8f32.copysign(pan) * if echo % 2 == 1 { 1.0 } else { -1.0 };
                        mix_note(&mut channels, sound, start + delay, strength * ECHO_FEEDBACK.powi(echo), side);
                    }
                }
            }
        }
        channels
    }
}

impl Placement {
    fn positions(self, key: i32) -> Vec<f32> {
        match self {
            Self::At(pan) => vec![pan],
            // Steps of the golden angle put the notes of any chord far apart.
            Self::Scattered(width) => vec![width * (2.4 * key as f32).sin()],
            Self::Pair(width) => vec![-width, width],
        }
    }
}

/// The takes of one note.
#[derive(Default)]
struct Takes {
    sounds: Vec<AudioBuffer>,
    uses: usize,
}

impl Takes {
    fn next(&mut self, synthesise: impl FnOnce() -> AudioBuffer) -> &AudioBuffer {
        if self.sounds.len() < TAKES {
            self.sounds.push(levelled(synthesise()));
        }
        self.uses += 1;
        &self.sounds[(self.uses - 1) % TAKES]
    }
}

/// Gives every note the same energy in its loudest fifth of a second, so that an instrument is even over its range.
fn levelled(sound: AudioBuffer) -> AudioBuffer {
    let loudest = sound.samples.chunks(samples_in(0.2)).map(energy).fold(0.0, f32::max);
    let gain = loudest.sqrt().recip();
    sound.with_envelope(|_| gain)
}

/// Adds a note to a loop. Sound that rings past the end goes to the start. A softer note is also duller.
fn mix_note([left, right]: &mut [Vec<f32>; 2], sound: &AudioBuffer, start: f32, strength: f32, pan: f32) {
    let (right_gain, left_gain) = (FRAC_PI_4 * (1.0 + pan)).sin_cos();
    let cutoff = 2500.0 + 14_000.0 * strength * strength;
    let smoothing = 1.0 - (-TAU * cutoff / SAMPLE_RATE).exp();
    let mut filtered = 0.0;
    let mut position = samples_in(start) % left.len();
    for sample in &sound.samples {
        filtered += smoothing * (strength * sample - filtered);
        left[position] += left_gain * filtered;
        right[position] += right_gain * filtered;
        position += 1;
        if position == left.len() {
            position = 0;
        }
    }
}
