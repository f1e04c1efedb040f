//! Loops for places: water, wind, fire and machinery. Each is an even texture, because a listener soon notices any one
//! event that stands out and comes round again.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::path::Path;

use crate::loudness::integrated_loudness;
use crate::output::write_ogg;
use crate::synth::filter::FilterKind;
use crate::synth::liquid::bubble;
use crate::synth::machinery::{air_rush, click, with_random_tremolo};
use crate::synth::pitch::note;
use crate::synth::sound::{AudioBuffer, SAMPLE_RATE, energy, from_decibels, samples_in, wrapped};
use crate::synth::struck::{bell, crack, plate, thump};
use crate::synth::{random_between, seed_from, wander};
use crate::vorbis::VorbisFormat;

const FILE_RATE: u32 = 22_050;
const FORMAT: VorbisFormat = VorbisFormat { rate: FILE_RATE, quality: 0.4 };
/// The loudness of every loop, in LUFS.
const LOUDNESS: f32 = -24.0;
/// Seconds in which the end of a layer of noise fades into its start.
const CROSSFADE: f32 = 1.0;
/// Seconds of silence on each side of a sound, in which the filters and the resampler ring.
const PADDING: f32 = 0.2;

struct AmbienceRecipe {
    name: &'static str,
    /// The lengths differ, so that loops that play together do not repeat together.
    seconds: f32,
    synthesise: fn(&mut Ambience),
}

const LOOPS: [AmbienceRecipe; 8] = [
    AmbienceRecipe { name: "ambient-water", seconds: 11.0, synthesise: water },
    AmbienceRecipe { name: "ambient-waterfall", seconds: 8.0, synthesise: waterfall },
    AmbienceRecipe { name: "ambient-wind", seconds: 12.0, synthesise: wind },
    AmbienceRecipe { name: "ambient-fire", seconds: 9.0, synthesise: fire },
    AmbienceRecipe { name: "ambient-machinery", seconds: 9.6, synthesise: machinery },
    AmbienceRecipe { name: "ambient-lava", seconds: 10.4, synthesise: lava },
    AmbienceRecipe { name: "ambient-acid", seconds: 7.6, synthesise: acid },
    AmbienceRecipe { name: "ambient-crystal", seconds: 10.0, synthesise: crystal },
];

pub fn write(folder: &Path) -> anyhow::Result<()> {
    for AmbienceRecipe { name, seconds, synthesise } in LOOPS {
        seed_from(name);
        let mut ambience = Ambience { seconds, sound: AudioBuffer::default() };
        synthesise(&mut ambience);
        write_ogg(folder, name, FORMAT, vec![ambience.into_loop()])?;
    }
    Ok(())
}

/// A loop that is being mixed. A layer's `level` is its energy in decibels, relative to the other layers.
struct Ambience {
    seconds: f32,
    sound: AudioBuffer,
}

impl Ambience {
    fn add(&mut self, level: f32, sound: &AudioBuffer) {
        self.sound.add(PADDING, from_decibels(level) / energy(&sound.samples).sqrt(), sound);
    }

    /// Adds noise that `shape` has filtered. Its two ends overlap at constant power.
    fn add_noise(&mut self, level: f32, shape: impl Fn(AudioBuffer) -> AudioBuffer) {
        let end = self.seconds + CROSSFADE;
        let fade = |time: f32| (FRAC_PI_2 * (time.min(end - time) / CROSSFADE).min(1.0)).sin();
        self.add(level, &shape(AudioBuffer::noise(end)).with_envelope(fade));
    }

    /// Adds about `rate` events a second. `scatter` is 0 for a steady beat, and 1 or more for random times.
    fn add_events(&mut self, level: f32, rate: f32, scatter: f32, event: impl Fn() -> AudioBuffer) {
        let count = (self.seconds * rate).round();
        let mut events = AudioBuffer::default();
        for index in 0..count as usize {
            let start = (index as f32 + random_between(0.0, scatter)) * self.seconds / count;
            let quietest = if scatter < 1.0 { 0.8 } else { 0.3 };
            events.add(start, random_between(quietest, 1.0), &event().normalised());
        }
        self.add(level, &events.with_reverb(0.9, 0.45));
    }

    /// Adds a sine wave, retuned a little so that it fits the loop a whole number of times.
    fn add_hum(&mut self, level: f32, pitch: f32) {
        let cycles = f64::from((pitch * self.seconds).round());
        let length = samples_in(self.seconds);
        let phase = fastrand::f64();
        let wave = |index: usize| (TAU * (phase + cycles * index as f64 / length as f64).fract() as f32).sin();
        self.add(level, &AudioBuffer { samples: (0..length).map(wave).collect() });
    }

    fn into_loop(self) -> Vec<f32> {
        let padded_seconds = self.sound.samples.len() as f32 / SAMPLE_RATE + PADDING;
        let resampled = self.sound.with_length(padded_seconds).high_pass(35.0).resampled(FILE_RATE);
        let mut samples = wrapped(&resampled, (self.seconds * FILE_RATE as f32).round() as usize);
        // Playback starts from silence, so the file starts where the wave is nearest to zero.
        let size_at = |index: usize| energy(&samples[index - 4..index + 4]);
        let start = (4..samples.len() - 4).min_by(|&a, &b| size_at(a).total_cmp(&size_at(b)));
        samples.rotate_left(start.unwrap_or(0));
        let gain = from_decibels(LOUDNESS - integrated_loudness(std::slice::from_ref(&samples), FILE_RATE));
        samples.iter().map(|sample| sample * gain).collect()
    }
}

/// A bubble with a pitch between `low` and `high`. Large bubbles are lower, and ring for longer.
fn random_bubble(low: f32, high: f32) -> AudioBuffer {
    let pitch = low * (high / low).powf(fastrand::f32());
    bubble(pitch, 0.012 + 28.0 / pitch)
}

/// Small waves that lap against stone.
fn water(ambience: &mut Ambience) {
    for (level, pitch) in [(-4.0, 320.0), (-6.0, 700.0), (-11.0, 1700.0)] {
        let wave = wander(0.7);
        ambience.add_noise(level, |noise| {
            let wash = noise.filter_sweep(FilterKind::Band, 1.6, |time| pitch * (1.0 + 0.35 * wave(time)));
            with_random_tremolo(wash.low_pass(pitch * 3.0), 14.0).with_envelope(|time| 1.0 + 0.7 * wave(time))
        });
    }
    ambience.add_events(-3.0, 16.0, 4.0, || random_bubble(330.0, 1100.0));
    ambience.add_events(-9.0, 45.0, 8.0, || random_bubble(900.0, 3000.0));
}

fn waterfall(ambience: &mut Ambience) {
    ambience.add_noise(-2.0, |noise| with_random_tremolo(noise.band_pass(150.0, 0.8).low_pass(500.0), 12.0));
    ambience.add_noise(0.0, |noise| noise.band_pass(650.0, 0.5).low_pass(3500.0));
    ambience.add_noise(-7.0, |noise| with_random_tremolo(noise.band_pass(3000.0, 0.6).low_pass(7000.0), 60.0));
    ambience.add_events(-6.0, 260.0, 20.0, || random_bubble(400.0, 3600.0));
}

/// Wind between columns: a low rush, and gaps that whistle.
fn wind(ambience: &mut Ambience) {
    for (level, pitch, resonance) in [(0.0, 190.0, 1.0), (-3.0, 420.0, 5.0), (-6.0, 660.0, 9.0), (-13.0, 1400.0, 1.5)] {
        let gust = wander(0.3);
        ambience.add_noise(level, |noise| {
            noise
                .filter_sweep(FilterKind::Band, resonance, |time| pitch * (1.0 + 0.2 * gust(time)))
                .low_pass(pitch * 3.0)
                .with_envelope(|time| 1.0 + 0.45 * gust(time))
        });
    }
}

fn fire(ambience: &mut Ambience) {
    ambience.add_noise(0.0, |noise| with_random_tremolo(noise.low_pass(330.0).high_pass(70.0), 9.0));
    ambience.add_noise(-9.0, |noise| with_random_tremolo(noise.band_pass(900.0, 0.7).low_pass(4000.0), 22.0));
    ambience.add_events(-13.0, 55.0, 10.0, || crack(random_between(2000.0, 6000.0), 0.005));
    ambience.add_events(-14.0, 9.0, 4.0, || crack(random_between(800.0, 2400.0), 0.016));
}

/// A great wheel, an escapement and small gears, which all turn in step.
fn machinery(ambience: &mut Ambience) {
    for (level, name) in [(-7.0, "D2"), (-9.0, "D3"), (-15.0, "A3")] {
        ambience.add_hum(level, note(name));
    }
    ambience.add_noise(-6.0, |noise| with_random_tremolo(noise.band_pass(240.0, 1.2).low_pass(900.0), 20.0));
    ambience.add_events(-5.0, 1.25, 0.0, || thump(note("D2"), 0.3));
    ambience.add_events(-7.0, 2.5, 0.01, || plate(note("D4"), 0.16).low_pass(2200.0));
    ambience.add_events(-12.0, 7.5, 0.04, || click(1100.0).low_pass(4000.0));
    ambience.add_events(-18.0, 20.0, 0.1, || click(2100.0));
    ambience.add_events(-15.0, 1.25, 0.0, || air_rush(0.65, |time| 1400.0 + 1200.0 * time).faded(0.4, 0.2));
}

fn lava(ambience: &mut Ambience) {
    ambience.add_noise(0.0, |noise| with_random_tremolo(noise.low_pass(170.0).high_pass(45.0), 5.0));
    ambience.add_noise(-10.0, |noise| with_random_tremolo(noise.band_pass(450.0, 1.0).low_pass(1500.0), 10.0));
    ambience.add_events(-1.0, 5.0, 2.5, || random_bubble(85.0, 260.0).soft_clipped(2.0).faded(0.012, 0.02));
    ambience.add_events(-9.0, 7.0, 4.0, || random_bubble(240.0, 520.0));
    ambience.add_events(-22.0, 30.0, 8.0, || crack(random_between(1200.0, 3500.0), 0.007));
}

fn acid(ambience: &mut Ambience) {
    ambience.add_noise(-6.0, |noise| with_random_tremolo(noise.band_pass(4200.0, 1.0).low_pass(6500.0), 90.0));
    ambience.add_events(-5.0, 150.0, 20.0, || random_bubble(2000.0, 5000.0));
    ambience.add_events(0.0, 24.0, 5.0, || random_bubble(650.0, 1700.0));
    ambience.add_events(-6.0, 6.0, 2.5, || random_bubble(280.0, 560.0));
}

/// Faint chimes over glassy tones. Each tone has a twin that is slightly out of tune, so that it swells at its own rate.
fn crystal(ambience: &mut Ambience) {
    let tones = [(-3.0, "A3", 0.3), (-3.0, "E4", 0.5), (-2.0, "A4", 0.7), (-7.0, "E5", 1.1), (-13.0, "B5", 1.3)];
    for (level, name, beat) in tones {
        ambience.add_hum(level, note(name));
        ambience.add_hum(level - 10.0, note(name) + beat);
    }
    for (level, name) in [(-17.0, "E6"), (-21.0, "A6"), (-27.0, "E7")] {
        ambience.add_noise(level, |noise| noise.band_pass(note(name), 120.0).band_pass(note(name), 8.0));
    }
    let chimes = ["A5", "B5", "E6", "A6", "B6", "E7"];
    ambience.add_events(-6.0, 3.0, 1.5, || {
        bell(note(chimes[usize::from(fastrand::u8(..chimes.len() as u8))]), 1.6).faded(0.02, 0.1)
    });
    ambience.add_noise(-22.0, |noise| noise.band_pass(1800.0, 0.6).low_pass(5000.0));
}
