//! Renders each effect's recipe to a file with the effect's length and level.

mod debris;
mod enemies;
mod feedback;
mod footsteps;
mod gameplay_plugins;
mod menus;
mod pickups;
mod player;
mod warnings;
mod weapons;
mod world;

use std::path::Path;

use crate::output::write_wav;
use crate::synth::seed_from;
use crate::synth::sound::{AudioBuffer, ease, from_decibels, peak};

const FILE_RATE: u32 = 22_050;
/// Seconds of silence before the sound. The resampler rings during this time, so the file starts from silence.
const LEAD_IN: f32 = 0.0015;
/// The level of the reverb in the game's own effects.
const HALL_WETNESS: f32 = 0.25;
/// The level of the reverb in sounds that belong to no room: the player's steps, hit markers and menus.
const CLOSE_WETNESS: f32 = 0.06;

#[derive(Clone, Copy)]
struct EffectRecipe {
    name: &'static str,
    seconds: f32,
    /// The peak level, in dBFS.
    peak_db: f32,
    synthesise: fn() -> AudioBuffer,
}

pub fn write(folder: &Path) -> anyhow::Result<()> {
    let effects = [weapons::EFFECTS, enemies::EFFECTS, player::EFFECTS, pickups::EFFECTS, world::EFFECTS];
    write_recipes(folder, &effects.concat(), HALL_WETNESS)?;
    write_recipes(folder, warnings::EFFECTS, HALL_WETNESS)?;
    write_recipes(folder, &[feedback::EFFECTS, menus::EFFECTS].concat(), CLOSE_WETNESS)
}

pub fn write_plugin_effects(plugins: &Path) -> anyhow::Result<()> {
    write_recipes(&plugins.join("footsteps/sounds"), footsteps::EFFECTS, CLOSE_WETNESS)?;
    write_recipes(&plugins.join("grapple/sounds"), gameplay_plugins::GRAPPLE, CLOSE_WETNESS)?;
    write_recipes(&plugins.join("horde/sounds"), gameplay_plugins::HORDE, HALL_WETNESS)?;
    write_recipes(&plugins.join("../game/template/gameplay/game/sounds"), gameplay_plugins::HOPPER, HALL_WETNESS)?;
    write_recipes(&plugins.join("debris"), debris::EFFECTS, CLOSE_WETNESS)
}

fn write_recipes(folder: &Path, recipes: &[EffectRecipe], wetness: f32) -> anyhow::Result<()> {
    for &EffectRecipe { name, seconds, peak_db, synthesise } in recipes {
        seed_from(name);
        let samples = mastered(synthesise(), seconds, peak_db, wetness);
        write_wav(folder, name, FILE_RATE, &samples)?;
    }
    Ok(())
}

/// Adds reverb, cuts the sound to `seconds`, resamples it to the file's rate, and sets its peak level.
fn mastered(dry: AudioBuffer, seconds: f32, peak_db: f32, wetness: f32) -> Vec<f32> {
    let mut sound = AudioBuffer::default();
    sound.add(LEAD_IN, 1.0, &dry.with_reverb(seconds.clamp(0.3, 1.2), wetness).high_pass(35.0));
    let mut samples = sound.with_length(seconds).faded(LEAD_IN, seconds * 0.12).resampled(FILE_RATE);
    remove_dc_offset(&mut samples);
    let gain = from_decibels(peak_db) / peak(&samples);
    samples.iter().map(|sample| sample * gain).collect()
}

/// Removes the DC offset. The correction has the shape of an arch, so that both ends of the sound stay at zero.
fn remove_dc_offset(samples: &mut [f32]) {
    let length = samples.len() as f32;
    let mean = samples.iter().sum::<f32>() / length;
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample -= 2.0 * mean * ease(1.0 - (2.0 * index as f32 / length - 1.0).abs());
    }
}
