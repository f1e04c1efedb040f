//! Sounds of clockwork, steam, fire and falling pieces.

use super::filter::FilterKind;
use super::random_between;
use super::sound::{AudioBuffer, curve, mix};
use super::struck::{anvil, crack, plate, stone, thump};
use super::wind::buzz;

pub fn click(pitch: f32) -> AudioBuffer {
    mix([(0.0, 1.0, anvil(pitch, 0.03)), (0.0, 0.6, crack(pitch * 1.5, 0.012))])
}

/// The clicks of a ratchet whose speed, in teeth per second, goes from `first_rate` to `last_rate`.
pub fn ratchet(pitch: f32, seconds: f32, first_rate: f32, last_rate: f32) -> AudioBuffer {
    let rate_at = curve([(0.0, first_rate), (seconds, last_rate)]);
    let teeth = std::iter::successors(Some(0.0), |&time| Some(time + random_between(0.93, 1.07) / rate_at(time)));
    let clicks = teeth.take_while(|&time| time < seconds).zip([1.0, 0.86].into_iter().cycle());
    mix(clicks.map(|(time, tooth)| {
        (time, tooth * random_between(0.7, 1.0), click(pitch * tooth * random_between(0.98, 1.02)))
    }))
}

/// The sound of a flywheel that changes speed.
pub fn whine(seconds: f32, from: f32, to: f32) -> AudioBuffer {
    buzz(seconds, |time| from * (to / from).powf(time / seconds), |_| 1500.0).with_tremolo(37.0, 0.3).faded(0.02, 0.05)
}

/// The sound of moving air or steam: noise in a frequency band that follows `pitch_at`.
pub fn rush(seconds: f32, pitch_at: impl Fn(f32) -> f32) -> AudioBuffer {
    AudioBuffer::noise(seconds).swept(FilterKind::Band, 2.0, pitch_at).low_pass(6000.0)
}

pub fn steam(seconds: f32) -> AudioBuffer {
    rush(seconds, curve([(0.0, 4500.0), (seconds, 2400.0)])).faded(0.015, seconds * 0.85)
}

pub fn fire(seconds: f32) -> AudioBuffer {
    let roar = roughened(AudioBuffer::noise(seconds).low_pass(800.0).high_pass(70.0), 30.0);
    mix([(0.0, 1.0, roar), (0.0, 0.35, crackle(seconds, 40.0))]).faded(seconds * 0.15, seconds * 0.6)
}

/// An explosion: a crack, then noise that loses treble as it fades, over a thump at `pitch`.
pub fn boom(pitch: f32, seconds: f32) -> AudioBuffer {
    let cutoff_at = |time: f32| pitch * (4.0 + 50.0 * (-7.0 * time / seconds).exp());
    let cloud =
        AudioBuffer::noise(seconds).swept(FilterKind::Low, 0.8, cutoff_at).shaped(|time| cutoff_at(time).powf(-0.5));
    mix([(0.0, 1.0, cloud.decaying()), (0.0, 0.55, thump(pitch, seconds * 0.7)), (0.0, 0.5, crack(2500.0, 0.04))])
        .soft_clipped(3.5)
}

/// A crackle of about `rate` tiny pops per second.
pub fn crackle(seconds: f32, rate: f32) -> AudioBuffer {
    let pop = |_| {
        (random_between(0.0, seconds), random_between(0.4, 1.0).powi(2), crack(random_between(1500.0, 5000.0), 0.008))
    };
    mix((0..(seconds * rate) as usize).map(pop))
}

/// The sound of bronze parts that fall on a floor.
pub fn scrap(pitch: f32, seconds: f32, pieces: u8) -> AudioBuffer {
    scatter(plate, pitch, seconds, pieces)
}

pub fn rubble(pitch: f32, seconds: f32, pieces: u8) -> AudioBuffer {
    scatter(|pitch, seconds| stone(pitch, seconds.min(0.07)), pitch, seconds, pieces)
}

/// Mixes the sounds of falling pieces. The big pieces land first, and smaller ones follow.
fn scatter(piece: fn(f32, f32) -> AudioBuffer, pitch: f32, seconds: f32, pieces: u8) -> AudioBuffer {
    mix((0..pieces).map(|index| {
        let progress = (f32::from(index) + random_between(0.0, 0.7)) / f32::from(pieces);
        let sound = piece(pitch * (progress + random_between(-0.4, 0.6)).exp2(), seconds * 0.45);
        (0.75 * seconds * progress.powf(1.3), (1.0 - 0.8 * progress) * random_between(0.6, 1.0), sound)
    }))
}

/// The sound of stone that sticks and slips as it is dragged over stone.
pub fn grinding(pitch: f32, seconds: f32) -> AudioBuffer {
    let slip =
        |_| (random_between(0.0, seconds), random_between(0.3, 1.0), stone(pitch * random_between(1.5, 4.0), 0.04));
    let grit = mix((0..(seconds * 150.0) as usize).map(slip)).low_pass(2800.0);
    let rumble = roughened(AudioBuffer::noise(seconds).band_pass(pitch, 1.5).low_pass(pitch * 4.0), 25.0);
    mix([(0.0, 1.0, rumble), (0.0, 0.7, grit)]).with_length(seconds).soft_clipped(1.5)
}

/// Changes the volume at random, up to about `rate` times per second.
fn roughened(mut sound: AudioBuffer, rate: f32) -> AudioBuffer {
    let lurch = AudioBuffer::noise(sound.seconds()).low_pass(rate).normalised();
    for (sample, lurch) in sound.0.iter_mut().zip(lurch.0) {
        *sample *= 1.0 + 0.8 * lurch;
    }
    sound
}
