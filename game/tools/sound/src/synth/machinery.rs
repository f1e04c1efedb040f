//! Clockwork, steam, fire and falling pieces.

use super::between;
use super::filter::Pass;
use super::sound::{Sound, curve, mix};
use super::struck::{anvil, crack, plate, stone, thump};
use super::wind::buzz;

pub fn click(pitch: f32) -> Sound {
    mix([(0.0, 1.0, anvil(pitch, 0.03)), (0.0, 0.6, crack(pitch * 1.5, 0.012))])
}

/// A pawl on a wheel whose speed, in teeth a second, goes from `first_rate` to `last_rate`.
pub fn ratchet(pitch: f32, seconds: f32, first_rate: f32, last_rate: f32) -> Sound {
    let rate_at = curve([(0.0, first_rate), (seconds, last_rate)]);
    let teeth = std::iter::successors(Some(0.0), |&time| Some(time + between(0.93, 1.07) / rate_at(time)));
    let clicks = teeth.take_while(|&time| time < seconds).zip([1.0, 0.86].into_iter().cycle());
    mix(clicks.map(|(time, tooth)| (time, tooth * between(0.7, 1.0), click(pitch * tooth * between(0.98, 1.02)))))
}

/// A flywheel changing speed.
pub fn whine(seconds: f32, from: f32, to: f32) -> Sound {
    buzz(seconds, |time| from * (to / from).powf(time / seconds), |_| 1500.0).fluttering(37.0, 0.3).faded(0.02, 0.05)
}

/// Moving air or steam, whose band follows `pitch_at`.
pub fn rush(seconds: f32, pitch_at: impl Fn(f32) -> f32) -> Sound {
    Sound::noise(seconds).swept(Pass::Band, 2.0, pitch_at).low_pass(6000.0)
}

pub fn steam(seconds: f32) -> Sound {
    rush(seconds, curve([(0.0, 4500.0), (seconds, 2400.0)])).faded(0.015, seconds * 0.85)
}

pub fn fire(seconds: f32) -> Sound {
    let roar = roughened(Sound::noise(seconds).low_pass(800.0).high_pass(70.0), 30.0);
    mix([(0.0, 1.0, roar), (0.0, 0.35, crackle(seconds, 40.0))]).faded(seconds * 0.15, seconds * 0.6)
}

/// An explosion: a crack, then noise that darkens as it dies, over a thump at `pitch`.
pub fn boom(pitch: f32, seconds: f32) -> Sound {
    let cutoff_at = |time: f32| pitch * (4.0 + 50.0 * (-7.0 * time / seconds).exp());
    let cloud = Sound::noise(seconds).swept(Pass::Low, 0.8, cutoff_at).shaped(|time| cutoff_at(time).powf(-0.5));
    mix([(0.0, 1.0, cloud.dying()), (0.0, 0.55, thump(pitch, seconds * 0.7)), (0.0, 0.5, crack(2500.0, 0.04))])
        .driven(3.5)
}

/// About `rate` tiny pops a second.
pub fn crackle(seconds: f32, rate: f32) -> Sound {
    let pop = |_| (between(0.0, seconds), between(0.4, 1.0).powi(2), crack(between(1500.0, 5000.0), 0.008));
    mix((0..(seconds * rate) as usize).map(pop))
}

/// Bronze parts falling on a floor.
pub fn scrap(pitch: f32, seconds: f32, pieces: u8) -> Sound {
    scatter(plate, pitch, seconds, pieces)
}

pub fn rubble(pitch: f32, seconds: f32, pieces: u8) -> Sound {
    scatter(|pitch, seconds| stone(pitch, seconds.min(0.07)), pitch, seconds, pieces)
}

/// The big pieces land first, and smaller ones trail after them.
fn scatter(piece: fn(f32, f32) -> Sound, pitch: f32, seconds: f32, pieces: u8) -> Sound {
    mix((0..pieces).map(|index| {
        let progress = (f32::from(index) + between(0.0, 0.7)) / f32::from(pieces);
        let sound = piece(pitch * (progress + between(-0.4, 0.6)).exp2(), seconds * 0.45);
        (0.75 * seconds * progress.powf(1.3), (1.0 - 0.8 * progress) * between(0.6, 1.0), sound)
    }))
}

/// Stone dragged over stone, sticking and slipping.
pub fn grinding(pitch: f32, seconds: f32) -> Sound {
    let slip = |_| (between(0.0, seconds), between(0.3, 1.0), stone(pitch * between(1.5, 4.0), 0.04));
    let grit = mix((0..(seconds * 150.0) as usize).map(slip)).low_pass(2800.0);
    let rumble = roughened(Sound::noise(seconds).band_pass(pitch, 1.5).low_pass(pitch * 4.0), 25.0);
    mix([(0.0, 1.0, rumble), (0.0, 0.7, grit)]).lasting(seconds).driven(1.5)
}

/// Makes the level lurch at random, up to about `rate` times a second.
fn roughened(mut sound: Sound, rate: f32) -> Sound {
    let lurch = Sound::noise(sound.seconds()).low_pass(rate).normalised();
    for (sample, lurch) in sound.0.iter_mut().zip(lurch.0) {
        *sample *= 1.0 + 0.8 * lurch;
    }
    sound
}
