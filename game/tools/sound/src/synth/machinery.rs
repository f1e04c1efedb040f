//! Sounds of clockwork, steam, fire and falling pieces.

use super::filter::FilterKind;
use super::random_between;
use super::sound::{AudioBuffer, curve, layer, mix};
use super::struck::{anvil, crack, plate, stone, thump};
use super::wind::sawtooth;

pub fn click(pitch: f32) -> AudioBuffer {
    mix([layer(0.0, 1.0, anvil(pitch, 0.03)), layer(0.0, 0.6, crack(pitch * 1.5, 0.012))])
}

/// The clicks of a ratchet whose speed, in teeth per second, goes from `first_rate` to `last_rate`.
pub fn ratchet(pitch: f32, seconds: f32, first_rate: f32, last_rate: f32) -> AudioBuffer {
    let rate_at = curve([(0.0, first_rate), (seconds, last_rate)]);
    let mut clicks = Vec::new();
    let mut time = 0.0;
    // Every second tooth is lower and quieter.
    for tooth in [1.0, 0.86].into_iter().cycle() {
        let next_time = time + random_between(0.93, 1.07) / rate_at(time);
        if time >= seconds {
            break;
        }
        let level = tooth * random_between(0.7, 1.0);
        let tooth_pitch = pitch * tooth * random_between(0.98, 1.02);
        clicks.push(layer(time, level, click(tooth_pitch)));
        time = next_time;
    }
    mix(clicks)
}

/// The sound of a flywheel that changes speed.
pub fn whine(seconds: f32, from: f32, to: f32) -> AudioBuffer {
    sawtooth(seconds, |time| from * (to / from).powf(time / seconds), |_| 1500.0)
        .with_tremolo(37.0, 0.3)
        .faded(0.02, 0.05)
}

/// The sound of moving air or steam: noise in a frequency band that follows `pitch_at`.
pub fn air_rush(seconds: f32, pitch_at: impl Fn(f32) -> f32) -> AudioBuffer {
    AudioBuffer::noise(seconds).filter_sweep(FilterKind::Band, 2.0, pitch_at).low_pass(6000.0)
}

pub fn steam(seconds: f32) -> AudioBuffer {
    air_rush(seconds, curve([(0.0, 4500.0), (seconds, 2400.0)])).faded(0.015, seconds * 0.85)
}

pub fn fire(seconds: f32) -> AudioBuffer {
    let roar = with_random_tremolo(AudioBuffer::noise(seconds).low_pass(800.0).high_pass(70.0), 30.0);
    mix([layer(0.0, 1.0, roar), layer(0.0, 0.35, crackle(seconds, 40.0))]).faded(seconds * 0.15, seconds * 0.6)
}

/// An explosion: a crack, then noise that loses treble as it fades, over a thump at `pitch`.
pub fn boom(pitch: f32, seconds: f32) -> AudioBuffer {
    let cutoff_at = |time: f32| pitch * (4.0 + 50.0 * (-7.0 * time / seconds).exp());
    let cloud = AudioBuffer::noise(seconds)
        .filter_sweep(FilterKind::Low, 0.8, cutoff_at)
        .with_envelope(|time| cutoff_at(time).powf(-0.5));
    mix([
        layer(0.0, 1.0, cloud.decaying()),
        layer(0.0, 0.55, thump(pitch, seconds * 0.7)),
        layer(0.0, 0.5, crack(2500.0, 0.04)),
    ])
    .soft_clipped(3.5)
}

/// A crackle of about `rate` tiny pops per second.
pub fn crackle(seconds: f32, rate: f32) -> AudioBuffer {
    let pop = |_| {
        let start = random_between(0.0, seconds);
        let level = random_between(0.4, 1.0).powi(2);
        let pitch = random_between(1500.0, 5000.0);
        layer(start, level, crack(pitch, 0.008))
    };
    mix((0..(seconds * rate) as usize).map(pop))
}

/// The sound of bronze parts that fall on a floor.
pub fn scrap(pitch: f32, seconds: f32, pieces: u8) -> AudioBuffer {
    falling_pieces(plate, pitch, seconds, pieces)
}

pub fn rubble(pitch: f32, seconds: f32, pieces: u8) -> AudioBuffer {
    falling_pieces(|pitch, seconds| stone(pitch, seconds.min(0.07)), pitch, seconds, pieces)
}

/// Mixes the sounds of falling pieces. The big pieces land first, and smaller ones follow.
fn falling_pieces(piece: fn(f32, f32) -> AudioBuffer, pitch: f32, seconds: f32, pieces: u8) -> AudioBuffer {
    mix((0..pieces).map(|index| {
        let progress = (f32::from(index) + random_between(0.0, 0.7)) / f32::from(pieces);
        let sound = piece(pitch * (progress + random_between(-0.4, 0.6)).exp2(), seconds * 0.45);
        let start = 0.75 * seconds * progress.powf(1.3);
        let level = (1.0 - 0.8 * progress) * random_between(0.6, 1.0);
        layer(start, level, sound)
    }))
}

/// The sound of stone that sticks and slips as it is dragged over stone.
pub fn grinding(pitch: f32, seconds: f32) -> AudioBuffer {
    let slip = |_| {
        let start = random_between(0.0, seconds);
        let level = random_between(0.3, 1.0);
        let slip_pitch = pitch * random_between(1.5, 4.0);
        layer(start, level, stone(slip_pitch, 0.04))
    };
    let grit = mix((0..(seconds * 150.0) as usize).map(slip)).low_pass(2800.0);
    let rumble = with_random_tremolo(AudioBuffer::noise(seconds).band_pass(pitch, 1.5).low_pass(pitch * 4.0), 25.0);
    mix([layer(0.0, 1.0, rumble), layer(0.0, 0.7, grit)]).with_length(seconds).soft_clipped(1.5)
}

/// Changes the volume at random, up to about `rate` times per second.
pub fn with_random_tremolo(mut sound: AudioBuffer, rate: f32) -> AudioBuffer {
    let modulation = AudioBuffer::noise(sound.seconds()).low_pass(rate).normalised();
    for (sample, modulation) in sound.samples.iter_mut().zip(modulation.samples) {
        *sample *= 1.0 + 0.8 * modulation;
    }
    sound
}
