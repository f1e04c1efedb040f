//! Mixes positional effects and looping music into sample buffers. It knows no device.

mod band;

use std::sync::Arc;

pub use band::{Band, Instruments};
use world::{Angle, Sound};

/// Of the buffers that it fills, in samples a second.
pub const RATE: u32 = 44_100;
const MOST_VOICES: usize = 24;
/// More of one sound at once would only be louder.
const MOST_ALIKE: usize = 4;
/// In map units: at full loudness within the first, and silent beyond the second.
const NEAR: f64 = 128.0;
const FAR: f64 = 2200.0;
/// What the far ear loses of a sound that is straight to one side.
const SHADOW: f64 = 0.8;
/// Leaves room for several sounds at once.
const HEADROOM: f32 = 0.6;
/// Places in a sound are counted in this many parts of a sample.
const PARTS: u64 = 1 << 16;
/// A synthesiser leaves far more room than a recording does.
const BAND_LEVEL: f32 = 4.0;
const BLOCK: usize = 256;

/// East, north and up.
pub type Place = [f64; 3];

#[derive(Clone, Copy, Default)]
pub struct Listener {
    pub at: Place,
    pub angle: Angle,
}

impl Listener {
    /// How loud a sound from there is in the left ear and in the right.
    fn gains(self, source: Option<Place>) -> [f32; 2] {
        let Some(source) = source else { return [1.0; 2] };
        let ([east, north, up], [cosine, sine]) =
            ([0, 1, 2].map(|axis| source[axis] - self.at[axis]), self.angle.direction());
        let distance = (east * east + north * north + up * up).sqrt();
        let loudness = (1.0 - (distance - NEAR) / (FAR - NEAR)).clamp(0.0, 1.0).powi(2);
        let rightness = (east * sine - north * cosine) / distance.max(NEAR / 4.0);
        [rightness, -rightness].map(|away| (loudness * (1.0 - SHADOW * away.max(0.0))) as f32)
    }
}

struct Voice {
    sound: Arc<Sound>,
    source: Option<Place>,
    place: u64,
    /// As they were at the end of the last block. They glide, since a jump would click.
    gains: [f32; 2],
}

impl Voice {
    /// Whether it goes on.
    fn add_to(&mut self, block: &mut [[f32; 2]], gains: [f32; 2], loops: bool) -> bool {
        let (samples, step) = (&self.sound.samples, u64::from(self.sound.rate) * PARTS / u64::from(RATE));
        let (from, length, count) =
            (std::mem::replace(&mut self.gains, gains), samples.len() as u64 * PARTS, block.len() as f32);
        for (index, mixed) in block.iter_mut().enumerate() {
            if self.place >= length && (!loops || length == 0) {
                return false;
            }
            self.place %= length;
            let (at, between) = ((self.place / PARTS) as usize, (self.place % PARTS) as f32 / PARTS as f32);
            let next = samples.get(at + 1).copied().unwrap_or(if loops { samples[0] } else { [0; 2] });
            for ear in 0..2 {
                let sample = f32::from(samples[at][ear]) * (1.0 - between) + f32::from(next[ear]) * between;
                mixed[ear] += sample * (from[ear] + (gains[ear] - from[ear]) * index as f32 / count);
            }
            self.place += step;
        }
        true
    }
}

pub struct Mixer {
    pub listener: Listener,
    /// Each from 0 to 1.
    pub effects_volume: f32,
    pub music_volume: f32,
    /// Oldest first.
    voices: Vec<Voice>,
    music: Option<Voice>,
    band: Option<Band>,
}

impl Default for Mixer {
    fn default() -> Self {
        let voices = Vec::with_capacity(MOST_VOICES);
        Self { listener: Listener::default(), effects_volume: 1.0, music_volume: 1.0, voices, music: None, band: None }
    }
}

impl Mixer {
    /// With no source, it is heard in the head. If there are too many, the faintest gives way.
    pub fn play(&mut self, sound: &Arc<Sound>, source: Option<Place>) {
        let gains = self.listener.gains(source).map(|gain| gain * self.effects_volume);
        let loudness = |gains: [f32; 2]| gains[0].max(gains[1]);
        let is_alike = |voice: &Voice| Arc::ptr_eq(&voice.sound, sound);
        let is_crowd = self.voices.iter().filter(|voice| is_alike(voice)).count() >= MOST_ALIKE;
        if is_crowd || self.voices.len() == MOST_VOICES {
            let rivals = self.voices.iter().enumerate().filter(|(_, voice)| !is_crowd || is_alike(voice));
            match rivals.min_by(|a, b| loudness(a.1.gains).total_cmp(&loudness(b.1.gains))) {
                Some((faintest, voice)) if loudness(voice.gains) <= loudness(gains) => {
                    drop(self.voices.remove(faintest))
                }
                _ => return,
            }
        }
        if loudness(gains) > 0.0 {
            self.voices.push(Voice { sound: Arc::clone(sound), source, place: 0, gains });
        }
    }

    /// It loops until it is replaced.
    pub fn set_music(&mut self, music: Option<Arc<Sound>>) {
        self.music = music.map(|sound| Voice { sound, source: None, place: 0, gains: [0.0; 2] });
        self.band = None;
    }

    /// Likewise.
    pub fn set_band(&mut self, band: Band) {
        (self.music, self.band) = (None, Some(band));
    }

    /// Left and right in turn.
    pub fn fill(&mut self, samples: &mut [i16]) {
        for pairs in samples.as_chunks_mut::<2>().0.chunks_mut(BLOCK) {
            let block = &mut [[0.0; 2]; BLOCK][..pairs.len()];
            self.voices.retain_mut(|voice| {
                voice.add_to(block, self.listener.gains(voice.source).map(|gain| gain * self.effects_volume), false)
            });
            self.music.take_if(|music| !music.add_to(block, [self.music_volume; 2], true));
            if let Some(band) = &mut self.band {
                band.add_to(block, self.music_volume * BAND_LEVEL);
            }
            for (pair, mixed) in pairs.iter_mut().zip(block) {
                // A soft limit, so that a battle gets dense and does not crackle.
                *pair = mixed.map(|sum| ((sum * HEADROOM / 32768.0).tanh() * 32767.0) as i16);
            }
        }
    }
}
