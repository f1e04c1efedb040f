//! Mixes positional sound effects and looping music into sample buffers. This crate does not open an audio device.

mod midi_player;

use std::sync::Arc;

pub use midi_player::{MidiPlayer, SoundBank};
use pilaster_api::AudioSource;
use world::{Angle, SoundSamples};

const MAX_VOICES: usize = 24;
/// The most copies of one sound that play at once. More copies would only be louder.
const MAX_COPIES: usize = 4;
/// The most loops that play at once. With more, the loudest play.
const MAX_LOOPS: usize = 16;
/// A sound within this distance, in map units, plays at full volume.
const FULL_VOLUME_DISTANCE: f64 = 128.0;
/// A sound beyond this distance, in map units, is silent.
const SILENT_DISTANCE: f64 = 2200.0;
/// The fraction of the volume that the far ear loses when a sound is directly to one side.
const FAR_EAR_LOSS: f64 = 0.8;
/// The mix is scaled by this factor, to leave room for several sounds at once.
const HEADROOM: f32 = 0.6;
/// A playback position is a fixed-point number with this many steps per sample.
const STEPS_PER_SAMPLE: u64 = 1 << 16;
/// The gain for MIDI music. A synthesiser's output is far quieter than a recording.
const MIDI_GAIN: f32 = 4.0;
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
        let pan = (east * sine - north * cosine) / distance.max(FULL_VOLUME_DISTANCE / 4.0);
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
    /// The sound effects that are playing, oldest first.
    voices: Vec<MixerVoice>,
    loops: Vec<LoopVoice>,
    music: Option<MixerVoice>,
    midi_player: Option<MidiPlayer>,
}

impl Default for Mixer {
    fn default() -> Self {
        let voices = Vec::with_capacity(MAX_VOICES);
        Self {
            listener: Listener::default(),
            effects_volume: 1.0,
            music_volume: 1.0,
            voices,
            loops: Vec::new(),
            music: None,
            midi_player: None,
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
        let mut wanted = Vec::from_iter(wanted);
        wanted.sort_by(|a, b| loudness_of(b).total_cmp(&loudness_of(a)));
        for playing in &mut self.loops {
            playing.is_wanted = false;
        }
        for SoundLoop { sound, key, options } in wanted.into_iter().take(MAX_LOOPS) {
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

    /// Plays recorded music in a loop until other music replaces it.
    pub fn set_music(&mut self, music: Option<Arc<SoundSamples>>) {
        self.music = music.map(|sound| MixerVoice::new(sound, PlayOptions::at(None), [0.0; 2]));
        self.midi_player = None;
    }

    /// Plays MIDI music in a loop until other music replaces it.
    pub fn set_midi_player(&mut self, midi_player: MidiPlayer) {
        self.music = None;
        self.midi_player = Some(midi_player);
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
            if let Some(music) = &mut self.music {
                let is_playing = music.mix_into(block, [self.music_volume; 2], true);
                if !is_playing {
                    self.music = None;
                }
            }
            if let Some(midi_player) = &mut self.midi_player {
                midi_player.mix_into(block, self.music_volume * MIDI_GAIN);
            }
            for (pair, mixed) in pairs.iter_mut().zip(block) {
                // `tanh` is a soft limiter: many loud sounds are compressed instead of clipping.
                *pair = mixed.map(|sum| ((sum * HEADROOM / 32768.0).tanh() * 32767.0) as i16);
            }
        }
    }
}
