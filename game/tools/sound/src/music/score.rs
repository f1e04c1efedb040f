//! Plays musical parts that are written as text. `|` separates bars, and a part shorter than the piece repeats. A part
//! with a syntax error is a bug in this program, and causes a panic.

use std::f64::consts::TAU;

use crate::synth::pitch::note;
use crate::synth::random_between;
use crate::synth::sound::{AudioBuffer, Layer, SAMPLE_RATE, layer, mix, samples_in};

#[derive(Clone, Copy)]
pub struct Metre {
    /// The length of an eighth note, in seconds.
    pub eighth_seconds: f32,
    pub eighths_in_bar: usize,
    pub bars: usize,
}

/// One of the sine waves in a drone.
struct DroneHarmonic {
    /// The wave's pitch, as a multiple of the drone's pitch.
    harmonic: f64,
    level: f64,
    /// How many times the wave gets louder during one loop.
    swells: f64,
}

impl Metre {
    pub fn seconds(self) -> f32 {
        self.eighth_seconds * (self.eighths_in_bar * self.bars) as f32
    }

    /// Plays notes written `D4`, `D4:3` (three eighths long), `D3+A3:2` (a chord) or `-:2` (a rest).
    /// `instrument` takes a pitch and the written length in seconds.
    pub fn melody(self, part: &str, instrument: impl Fn(f32, f32) -> AudioBuffer) -> AudioBuffer {
        let mut notes = Vec::new();
        for (bar_start, bar) in self.bars_of(part) {
            let mut position = 0;
            for word in bar.split_whitespace() {
                let (chord, length) = word.split_once(':').unwrap_or((word, "1"));
                let length: usize = length.parse().unwrap_or_else(|_| panic!("{word} has no length"));
                let accent = if position == 0 { 1.0 } else { 0.82 };
                for name in chord.split('+').filter(|&name| name != "-") {
                    let sound = instrument(note(name), length as f32 * self.eighth_seconds);
                    notes.push(humanised(bar_start + position as f32 * self.eighth_seconds, accent, sound));
                }
                position += length;
            }
            assert_eq!(position, self.eighths_in_bar, "the length of the bar `{bar}`");
        }
        mix(notes)
    }

    /// Plays drum hits written `X` (hard), `x` (medium), `o` (soft) or `.` (none), in eighth or sixteenth notes.
    pub fn rhythm(self, part: &str, instrument: impl Fn() -> AudioBuffer) -> AudioBuffer {
        let mut strokes = Vec::new();
        for (bar_start, bar) in self.bars_of(part) {
            assert!(bar.len().is_multiple_of(self.eighths_in_bar), "the length of the bar `{bar}`");
            let step = self.eighth_seconds * self.eighths_in_bar as f32 / bar.len() as f32;
            for (position, stroke) in bar.chars().enumerate() {
                let accent = match stroke {
                    'X' => 1.0,
                    'x' => 0.6,
                    'o' => 0.3,
                    '.' => continue,
                    _ => panic!("{stroke} is not a stroke"),
                };
                strokes.push(humanised(bar_start + position as f32 * step, accent, instrument()));
            }
        }
        mix(strokes)
    }

    /// Holds a note for the whole piece, while its harmonics get louder in turn. Every wave fits the loop a whole
    /// number of times, so the end joins the start smoothly.
    pub fn drone(self, name: &str) -> AudioBuffer {
        let length = samples_in(self.seconds());
        let cycles = f64::from(note(name) * length as f32 / SAMPLE_RATE).round();
        let harmonics = [
            DroneHarmonic { harmonic: 1.0, level: 1.0, swells: 2.0 },
            DroneHarmonic { harmonic: 2.0, level: 0.7, swells: 3.0 },
            DroneHarmonic { harmonic: 3.0, level: 0.4, swells: 1.0 },
            DroneHarmonic { harmonic: 4.0, level: 0.25, swells: 4.0 },
            DroneHarmonic { harmonic: 6.0, level: 0.1, swells: 5.0 },
        ];
        let mut drone = vec![0.0; length];
        for DroneHarmonic { harmonic, level, swells } in harmonics {
            let offset = fastrand::f64() * TAU;
            for (index, sample) in drone.iter_mut().enumerate() {
                let turn = TAU * index as f64 / length as f64;
                let swell = 0.7 + 0.3 * (swells * turn + offset).sin();
                *sample += (level * swell * (harmonic * cycles * turn + offset).sin()) as f32;
            }
        }
        AudioBuffer { samples: drone }
    }

    /// Returns the start time and the text of each bar of the piece.
    fn bars_of(self, part: &str) -> impl Iterator<Item = (f32, &str)> {
        assert!(self.bars.is_multiple_of(part.split('|').count()), "the number of bars in `{part}`");
        let bar_seconds = self.eighth_seconds * self.eighths_in_bar as f32;
        let start_times = (0..self.bars).map(move |bar| bar as f32 * bar_seconds);
        let texts = part.split('|').map(str::trim).cycle();
        start_times.zip(texts)
    }
}

/// Varies a note's timing and loudness a little, as a human player would.
fn humanised(time: f32, accent: f32, sound: AudioBuffer) -> Layer {
    let start = time + random_between(0.0, 0.007);
    let level = accent * random_between(0.88, 1.0);
    layer(start, level, sound)
}
