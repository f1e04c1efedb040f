//! The tone of bowed, blown and sung notes. Each player reads a table that holds one cycle of the wave.

use std::f32::consts::TAU;

use super::partials::{HIGHEST_PARTIAL, silence};
use crate::synth::sound::{AudioBuffer, SAMPLE_RATE, ease};
use crate::synth::{random_between, wander};

const TABLE_LENGTH: usize = 4096;
const MOST_HARMONICS: usize = 120;
/// The pitch and the envelope are worked out once for this many samples.
const BLOCK: usize = 32;

/// How a section of players performs a note. Changes of pitch are fractions of the note's pitch.
pub struct Section {
    pub players: usize,
    /// How far each player drifts out of tune.
    pub drift: f32,
    pub vibrato: f32,
    /// How far below the note the players start.
    pub scoop: f32,
    pub attack: f32,
    /// The time for which the note goes on after its written length.
    pub release: f32,
}

impl Section {
    /// Plays a note. `spectrum` gives the level of a harmonic from its number, when the note is at its loudest.
    pub fn play(&self, pitch: f32, seconds: f32, spectrum: impl Fn(f32) -> f32) -> AudioBuffer {
        let mut sound = silence(seconds + self.release);
        for player in 0..self.players {
            // The first player leads. With equal players, the note would vanish whenever they were out of phase.
            let level = if player == 0 { 1.0 } else { 0.55 };
            self.add_player(&mut sound, pitch, seconds, &wave_table(pitch, |harmonic| level * spectrum(harmonic)));
        }
        sound
    }

    /// The loudness at a time in a note of `seconds`. A note swells a little towards its middle.
    pub fn envelope(&self, time: f32, seconds: f32) -> f32 {
        let attack = self.attack.min(seconds * 0.6);
        let arch = 0.78 + 0.22 * (0.5 * TAU * (time / seconds).min(1.0).powf(0.8)).sin();
        ease(time / attack) * arch * ease((seconds + self.release - time) / (self.release * 1.3))
    }

    fn add_player(&self, sound: &mut AudioBuffer, pitch: f32, seconds: f32, table: &[WavePoint]) {
        let drift = wander(0.5);
        let tremble = wander(7.0);
        let vibrato_rate = random_between(4.7, 5.9);
        let vibrato_phase = random_between(0.0, TAU);
        let mut phase = random_between(0.0, TABLE_LENGTH as f32 - 1.0);
        let mut level = 0.0;
        for (index, block) in sound.samples.chunks_mut(BLOCK).enumerate() {
            let time = ((index + 1) * BLOCK) as f32 / SAMPLE_RATE;
            let vibrato = self.vibrato * ease(time / 0.6) * (TAU * vibrato_rate * time + vibrato_phase).sin();
            let error = self.drift * (drift(time) + 0.4 * tremble(time)) - self.scoop * (-time / 0.03).exp();
            let step = pitch * (1.0 + vibrato + error) * TABLE_LENGTH as f32 / SAMPLE_RATE;
            let target = self.envelope(time, seconds) * (1.0 + 0.07 * tremble(time + 9.0) + 9.0 * vibrato);
            let level_step = (target - level) / BLOCK as f32;
            for sample in block {
                let point = phase as usize;
                let before = table[point].at(level);
                let after = table[(point + 1) % TABLE_LENGTH].at(level);
                *sample += level * (before + (after - before) * (phase - point as f32));
                level += level_step;
                phase += step;
                if phase >= TABLE_LENGTH as f32 {
                    phase -= TABLE_LENGTH as f32;
                }
            }
        }
    }
}

/// One point of the wave, for a soft note and for a loud one. The loud wave has more treble.
#[derive(Clone, Copy, Default)]
struct WavePoint {
    soft: f32,
    loud: f32,
}

impl WavePoint {
    fn at(self, level: f32) -> f32 {
        self.soft + (self.loud - self.soft) * level * level
    }
}

fn wave_table(pitch: f32, spectrum: impl Fn(f32) -> f32) -> Vec<WavePoint> {
    let sine = Vec::from_iter((0..TABLE_LENGTH).map(|index| (TAU * index as f32 / TABLE_LENGTH as f32).sin()));
    let mut table = vec![WavePoint::default(); TABLE_LENGTH];
    for harmonic in 1..=MOST_HARMONICS.min((HIGHEST_PARTIAL / pitch) as usize) {
        let loud = spectrum(harmonic as f32) * random_between(0.8, 1.2);
        let soft = loud * 0.72f32.powi(harmonic as i32 - 1);
        let offset = fastrand::u16(..TABLE_LENGTH as u16) as usize;
        for (index, point) in table.iter_mut().enumerate() {
            let value = sine[(index * harmonic + offset) % TABLE_LENGTH];
            point.soft += soft * value;
            point.loud += loud * value;
        }
    }
    table
}

/// A resonance of an instrument's body or of a throat.
pub struct Formant {
    pitch: f32,
    sharpness: f32,
    level: f32,
}

pub const fn formant(pitch: f32, sharpness: f32, level: f32) -> Formant {
    Formant { pitch, sharpness, level }
}

/// Passes a sound through resonances. `direct` is the level of the sound that goes round them.
pub fn resonated(sound: &AudioBuffer, direct: f32, formants: &[Formant]) -> AudioBuffer {
    let mut sum = AudioBuffer::default();
    sum.add(0.0, direct, sound);
    for formant in formants {
        sum.add(0.0, formant.level, &sound.clone().band_pass(formant.pitch, formant.sharpness));
    }
    sum
}

/// The level at `frequency` of a spectrum that is flat up to `cutoff` and then falls by 12 dB an octave.
pub fn roll_off(frequency: f32, cutoff: f32) -> f32 {
    (1.0 + (frequency / cutoff).powi(4)).sqrt().recip()
}
