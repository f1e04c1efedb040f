//! Mixes positional sound effects and looping music into sample buffers. This crate does not open an audio device.

mod ambience;
mod limiter;
mod midi_player;
mod music_stream;
mod opl;
mod resampler;

use std::sync::Arc;

pub use ambience::Ambience;
use limiter::Limiter;
pub use midi_player::{Instruments, MidiPlayer, SoundBank};
pub use music_stream::MusicStream;
use pilaster_api::AudioSource;
use world::{Angle, SoundSamples};

const MAX_VOICES: usize = 24;
/// The most copies of one sound that play at once. More copies would only be louder.
const MAX_COPIES: usize = 4;
/// The most loops that play at once. With more, the loudest play.
const MAX_LOOPS: usize = 16;
/// A sound within this distance, in map units, plays at full volume.
const FULL_VOLUME_DISTANCE: f64 = 128.0;
/// A sound within this distance, in map units, is panned less.
const FULL_PAN_DISTANCE: f64 = 32.0;
/// A sound beyond this distance, in map units, is silent.
const SILENT_DISTANCE: f64 = 2200.0;
/// The fraction of the volume that the far ear loses when a sound is directly to one side.
const FAR_EAR_LOSS: f64 = 0.8;
/// The mix is scaled by this factor, to leave room for several sounds at once.
const HEADROOM: f32 = 0.6;
/// A playback position is a fixed-point number with this many steps per sample.
const STEPS_PER_SAMPLE: u64 = 1 << 16;
/// The size of a 16-bit sample at full scale.
const FULL_SCALE: f32 = 32768.0;
const BLOCK_SAMPLES: usize = 256;

/// A position in map units: east, north and up.
pub type SoundPosition = [f64; 3];

#[derive(Clone, Copy, Default)]
pub struct Listener {
    pub at: SoundPosition,
    pub angle: Angle,
}

impl Listener {
    /// The left and right gain for a sound at `source`.
    fn gains(self, source: Option<SoundPosition>) -> [f32; 2] {
        let Some(source) = source else { return [1.0; 2] };
        let [east, north, up] = [0, 1, 2].map(|axis| source[axis] - self.at[axis]);
        let [cosine, sine] = self.angle.direction();
        let distance = (east * east + north * north + up * up).sqrt();
        let loudness = (1.0 - (distance - FULL_VOLUME_DISTANCE) / (SILENT_DISTANCE - FULL_VOLUME_DISTANCE))
            .clamp(0.0, 1.0)
            .powi(2);
        let pan = (east * sine - north * cosine) / distance.max(FULL_PAN_DISTANCE);
        [pan, -pan].map(|away| (loudness * (1.0 - FAR_EAR_LOSS * away.max(0.0))) as f32)
    }
}

/// Where and how a sound is played.
#[derive(Clone, Copy)]
pub struct PlayOptions {
    /// A sound with no source plays equally in both ears.
    pub source: Option<SoundPosition>,
    pub volume: f32,
    /// The speed. At 2, the sound is an octave higher.
    pub pitch: f32,
}

impl PlayOptions {
    /// The sound as it was recorded.
    pub fn at(source: Option<SoundPosition>) -> Self {
        Self { source, volume: 1.0, pitch: 1.0 }
    }

    /// A sound that is panned but does not fade with distance. `direction` is east and north, and a direction that is
    /// shorter than 1 is panned less.
    pub fn from_direction(ears: SoundPosition, direction: [f64; 2], volume: f32) -> Self {
        let [east, north] = [0, 1].map(|axis| ears[axis] + direction[axis] * FULL_PAN_DISTANCE);
        Self { source: Some([east, north, ears[2]]), volume, pitch: 1.0 }
    }

    fn gains(self, listener: Listener, effects_volume: f32) -> [f32; 2] {
        listener.gains(self.source).map(|gain| gain * self.volume * effects_volume)
    }
}

fn loudness(gains: [f32; 2]) -> f32 {
    gains[0].max(gains[1])
}

/// A sound that plays for as long as it is asked for. Loops of one recording differ by their keys.
pub struct SoundLoop<'a> {
    pub sound: &'a Arc<SoundSamples>,
    pub key: u32,
    pub options: PlayOptions,
}

struct LoopVoice {
    voice: MixerVoice,
    key: u32,
    /// A loop that is no longer wanted fades out over the next block.
    is_wanted: bool,
}

struct MixerVoice {
    sound: Arc<SoundSamples>,
    options: PlayOptions,
    /// The playback position, in steps of `1 / STEPS_PER_SAMPLE` samples.
    position: u64,
    /// The gains at the end of the last block. Gains change gradually over a block, because a jump would click.
    gains: [f32; 2],
}

impl MixerVoice {
    fn new(sound: Arc<SoundSamples>, options: PlayOptions, gains: [f32; 2]) -> Self {
        Self { sound, options, position: 0, gains }
    }

    /// Adds the next samples to `block`. Returns `false` when the sound has ended.
    fn mix_into(&mut self, block: &mut [[f32; 2]], gains: [f32; 2], loops: bool) -> bool {
        let samples = &self.sound.samples;
        let rate = (f64::from(self.sound.rate) * f64::from(self.options.pitch)) as u64;
        let step = rate * STEPS_PER_SAMPLE / u64::from(AudioSource::RATE);
        let old_gains = std::mem::replace(&mut self.gains, gains);
        let length = samples.len() as u64 * STEPS_PER_SAMPLE;
        let count = block.len() as f32;
        for (index, mixed) in block.iter_mut().enumerate() {
            if self.position >= length && (!loops || length == 0) {
                return false;
            }
            self.position %= length;
            let at = (self.position / STEPS_PER_SAMPLE) as usize;
            let fraction = (self.position % STEPS_PER_SAMPLE) as f32 / STEPS_PER_SAMPLE as f32;
            let next = samples.get(at + 1).copied().unwrap_or(if loops { samples[0] } else { [0; 2] });
            for ear in 0..2 {
                let sample = f32::from(samples[at][ear]) * (1.0 - fraction) + f32::from(next[ear]) * fraction;
                mixed[ear] += sample * (old_gains[ear] + (gains[ear] - old_gains[ear]) * index as f32 / count);
            }
            self.position += step;
        }
        true
    }
}

pub struct Mixer {
    pub listener: Listener,
    /// The volume of sound effects, from 0 to 1.
    pub effects_volume: f32,
    /// The volume of music, from 0 to 1.
    pub music_volume: f32,
    /// Whether `fill` waits for music that is not ready. A recording needs every sample, but a device must not wait.
    pub waits_for_music: bool,
    /// The sound effects that are playing, oldest first.
    voices: Vec<MixerVoice>,
    loops: Vec<LoopVoice>,
    music: Option<MusicStream>,
    /// The music's gain at the end of the last block.
    music_gain: f32,
    limiter: Limiter,
}

impl Default for Mixer {
    fn default() -> Self {
        let voices = Vec::with_capacity(MAX_VOICES);
        Self {
            listener: Listener::default(),
            effects_volume: 1.0,
            music_volume: 1.0,
            waits_for_music: true,
            voices,
            // Loops that are fading out stay beside the new ones for one block.
            loops: Vec::with_capacity(2 * MAX_LOOPS),
            music: None,
            music_gain: 0.0,
            limiter: Limiter::new(),
        }
    }
}

impl Mixer {
    /// Starts a sound effect. If too many sounds are playing, the quietest is dropped, and that may be the new sound.
    pub fn play(&mut self, sound: &Arc<SoundSamples>, options: PlayOptions) {
        let gains = options.gains(self.listener, self.effects_volume);
        let is_copy = |voice: &MixerVoice| Arc::ptr_eq(&voice.sound, sound);
        let has_max_copies = self.voices.iter().filter(|voice| is_copy(voice)).count() >= MAX_COPIES;
        if has_max_copies || self.voices.len() == MAX_VOICES {
            let candidates = self.voices.iter().enumerate().filter(|(_, voice)| !has_max_copies || is_copy(voice));
            let quietest = candidates.min_by(|(_, a), (_, b)| loudness(a.gains).total_cmp(&loudness(b.gains)));
            match quietest {
                Some((index, voice)) if loudness(voice.gains) <= loudness(gains) => {
                    self.voices.remove(index);
                }
                _ => return,
            }
        }
        if loudness(gains) > 0.0 {
            self.voices.push(MixerVoice::new(Arc::clone(sound), options, gains));
        }
    }

    /// Sets which loops play. A loop that was playing already goes on from where it is, and any other loop stops.
    pub fn set_loops<'a>(&mut self, wanted: impl Iterator<Item = SoundLoop<'a>>) {
        let loudness_of = |sound_loop: &SoundLoop<'_>| loudness(sound_loop.options.gains(self.listener, 1.0));
        let mut loudest = [const { None }; MAX_LOOPS];
        for sound_loop in wanted {
            let is_quieter = |kept: &Option<SoundLoop<'_>>| {
                kept.as_ref().is_none_or(|kept| loudness_of(kept) < loudness_of(&sound_loop))
            };
            if let Some(rank) = loudest.iter().position(is_quieter) {
                loudest[rank..].rotate_right(1);
                loudest[rank] = Some(sound_loop);
            }
        }
        for playing in &mut self.loops {
            playing.is_wanted = false;
        }
        for SoundLoop { sound, key, options } in loudest.into_iter().flatten() {
            let is_same = |playing: &&mut LoopVoice| playing.key == key && Arc::ptr_eq(&playing.voice.sound, sound);
            match self.loops.iter_mut().find(is_same) {
                Some(playing) => {
                    playing.voice.options = options;
                    playing.is_wanted = true;
                }
                None => {
                    let voice = MixerVoice::new(Arc::clone(sound), options, [0.0; 2]);
                    self.loops.push(LoopVoice { voice, key, is_wanted: true });
                }
            }
        }
        // A loop that has not been heard yet needs no fade.
        self.loops.retain(|playing| playing.is_wanted || loudness(playing.voice.gains) > 0.0);
    }

    /// Plays music until other music replaces it.
    pub fn set_music(&mut self, music: Option<MusicStream>) {
        self.music = music;
        self.music_gain = 0.0;
    }

    fn mix_music_into(&mut self, block: &mut [[f32; 2]]) {
        let Some(music) = &mut self.music else { return };
        let step = (self.music_volume - self.music_gain) / block.len() as f32;
        for mixed in block {
            let Some([left, right]) = music.next_sample(self.waits_for_music) else { return };
            self.music_gain += step;
            let gain = self.music_gain * FULL_SCALE;
            *mixed = [mixed[0] + left * gain, mixed[1] + right * gain];
        }
        self.music_gain = self.music_volume;
    }

    /// Fills a buffer with interleaved left and right samples.
    pub fn fill(&mut self, samples: &mut [i16]) {
        for pairs in samples.as_chunks_mut::<2>().0.chunks_mut(BLOCK_SAMPLES) {
            let block = &mut [[0.0; 2]; BLOCK_SAMPLES][..pairs.len()];
            self.voices.retain_mut(|voice| {
                voice.mix_into(block, voice.options.gains(self.listener, self.effects_volume), false)
            });
            self.loops.retain_mut(|LoopVoice { voice, is_wanted, .. }| {
                let volume = if *is_wanted { self.effects_volume } else { 0.0 };
                voice.mix_into(block, voice.options.gains(self.listener, volume), true) && *is_wanted
            });
            self.mix_music_into(block);
            for (pair, mixed) in pairs.iter_mut().zip(block) {
                *pair = self.limiter.limit(mixed.map(|sum| sum * HEADROOM));
            }
        }
    }
}
