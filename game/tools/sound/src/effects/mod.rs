//! Turns each effect's recipe into a file of the length and level that it asks for.

mod enemies;
mod pickups;
mod player;
mod weapons;
mod world;

use std::path::Path;

use crate::output::write_wav;
use crate::synth::seed_from;
use crate::synth::sound::{Sound, ease, from_decibels, peak};

const FILE_RATE: u32 = 22_050;
/// Room for the resampler to ring before the first blow, so that the file starts from silence.
const LEAD_IN: f32 = 0.0015;

/// A name, a length in seconds, a peak level in dBFS, and a recipe.
type Effect = (&'static str, f32, f32, fn() -> Sound);

pub fn write(folder: &Path) -> anyhow::Result<()> {
    let effects = [weapons::EFFECTS, enemies::EFFECTS, player::EFFECTS, pickups::EFFECTS, world::EFFECTS];
    for (name, seconds, level, recipe) in effects.concat() {
        seed_from(name);
        write_wav(folder, name, FILE_RATE, &finished(recipe(), seconds, level))?;
    }
    Ok(())
}

fn finished(dry: Sound, seconds: f32, level: f32) -> Vec<f32> {
    let mut sound = Sound::default();
    sound.add(LEAD_IN, 1.0, &dry.in_hall(seconds.clamp(0.3, 1.2), 0.25).high_pass(35.0));
    let mut samples = sound.lasting(seconds).faded(LEAD_IN, seconds * 0.12).resampled(FILE_RATE);
    remove_offset(&mut samples);
    let gain = from_decibels(level) / peak(&samples);
    samples.iter().map(|sample| sample * gain).collect()
}

/// Takes the mean away in the shape of an arch, which leaves both ends at zero.
fn remove_offset(samples: &mut [f32]) {
    let length = samples.len() as f32;
    let mean = samples.iter().sum::<f32>() / length;
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample -= 2.0 * mean * ease(1.0 - (2.0 * index as f32 / length - 1.0).abs());
    }
}
