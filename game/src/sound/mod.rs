//! Decodes the game's sounds and music, plays them for the world's events, and feeds an [`AudioBackend`].

mod effect_cache;
mod music;
mod soundfont;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use audio::{Ambience, Listener, Mixer, PlayOptions, SoundLoop};
use effect_cache::EffectCache;
use formats::{File, Library};
use music::MusicLoader;
use pilaster_api::plugin::PlayedSound;
use pilaster_api::world::SoundId;
use pilaster_api::{AudioBackend, AudioSource, BackendError, World};
use world::rules::AmbienceRule;
use world::{Angle, SoundSamples};

use crate::settings::Config;

/// Music is recorded as loud as it can be, and must stay under the effects.
const MUSIC_LEVEL: f64 = 0.7;

/// Which sound effects are not played in a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Muting {
    Nothing,
    Loops,
    AllEffects,
}

pub struct AudioPlayer {
    backend: Box<dyn AudioBackend>,
    mixer: Arc<Mutex<Mixer>>,
    /// For each [`SoundId`], the recordings to choose among.
    sounds: Vec<Vec<Arc<SoundSamples>>>,
    /// How many sounds have been played. The count picks among a sound's recordings.
    played: u32,
    effects: EffectCache,
    music: MusicLoader,
    ambience: Ambience,
    /// The warnings about bad files that have not been taken yet.
    warnings: Vec<String>,
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

impl AudioPlayer {
    pub fn start(mut backend: Box<dyn AudioBackend>, config: &Config) -> Result<Self, BackendError> {
        let mut mixer = Mixer::default();
        set_volumes(&mut mixer, config);
        let mixer = Arc::new(Mutex::new(mixer));
        let shared = Arc::clone(&mixer);
        let game_thread = thread::current().id();
        backend.start(AudioSource::new(move |samples| {
            let mut mixer = lock(&shared);
            // A back end that takes samples on the game's thread is in step with the frames, not with a clock.
            mixer.waits_for_music = thread::current().id() == game_thread;
            mixer.fill(samples);
        }))?;
        Ok(Self {
            backend,
            mixer,
            sounds: Vec::new(),
            played: 0,
            effects: EffectCache::default(),
            music: MusicLoader::new(),
            ambience: Ambience::new(&[], World::empty(), |_| None),
            warnings: Vec::new(),
        })
    }

    /// Takes the warnings about the bad files that have been met since the last call.
    pub fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        self.warnings.drain(..).chain(self.music.take_warnings())
    }

    /// Decodes the recordings that `names` lists for each sound. A bad file is left out, with a warning.
    pub fn load_sounds(&mut self, library: &Library, names: &[Vec<String>]) {
        self.sounds.clear();
        for names in names {
            let mut recordings = Vec::new();
            for name in names {
                recordings.extend(self.effects.get(library, name, &mut self.warnings));
            }
            self.sounds.push(recordings);
        }
    }

    /// Finds where a new map's ambient sounds come from, and decodes them.
    pub fn load_ambience(&mut self, library: &Library, rules: &[AmbienceRule], world: World<'_>) {
        self.ambience = Ambience::new(rules, world, |name| self.effects.get(library, name, &mut self.warnings));
    }

    /// Plays a sound that has no position, such as a menu's, even while the game is paused. Does nothing if the library
    /// has no sound of this name.
    pub fn play_interface_sound(&mut self, library: &Library, name: &str) {
        if let Some(sound) = self.effects.get(library, name, &mut self.warnings) {
            lock(&self.mixer).play(&sound, PlayOptions::at(None));
        }
    }

    /// Begins some music, or stops it. If the music is the same as before, it plays on.
    pub fn set_music(&mut self, music: Option<File>, library: &Library, config: &Config) {
        if !self.music.choose(music, config) {
            return;
        }
        let stream = self.music.start(library, config, &mut self.warnings).unwrap_or_else(|warning| {
            self.warnings.push(warning);
            None
        });
        lock(&self.mixer).set_music(stream);
    }

    /// Moves the listener to the camera, and plays this frame's sounds: the world's, and those from plugins.
    pub fn update(
        &mut self,
        world: World<'_>,
        plugin_sounds: &[PlayedSound],
        config: &Config,
        muting: Muting,
        frame_time: Duration,
    ) {
        let camera = world.camera();
        if muting == Muting::Nothing {
            self.ambience.update(world, frame_time);
        } else {
            self.ambience.silence();
        }
        let mut mixer = lock(&self.mixer);
        mixer.listener = Listener { at: camera.position, angle: Angle::from_radians(camera.angle) };
        set_volumes(&mut mixer, config);
        for event in world.events().filter(|_| muting != Muting::AllEffects) {
            let Some(SoundId(sound)) = event.sound else { continue };
            let recordings = &self.sounds[sound as usize];
            let roll = (self.played.wrapping_mul(0x9e37_79b9) >> 16) as usize;
            self.played = self.played.wrapping_add(1);
            if !recordings.is_empty() {
                mixer.play(&recordings[roll % recordings.len()], PlayOptions::at(event.position));
            }
        }
        for sound in plugin_sounds.iter().filter(|sound| sound.loop_key.is_none() && muting != Muting::AllEffects) {
            mixer.play(&sound.samples, play_options(sound));
        }
        let heard = plugin_sounds.iter().filter(|_| muting == Muting::Nothing);
        let plugin_loops = heard.filter_map(|sound| {
            Some(SoundLoop { sound: &sound.samples, key: sound.loop_key?, options: play_options(sound) })
        });
        mixer.set_loops(plugin_loops.chain(self.ambience.loops(camera.position)));
        // The back end may take samples at once, which needs the mixer.
        drop(mixer);
        self.backend.update(frame_time);
    }
}

fn play_options(sound: &PlayedSound) -> PlayOptions {
    PlayOptions { source: sound.position.map(|at| at.map(f64::from)), volume: sound.volume, pitch: sound.pitch }
}

fn set_volumes(mixer: &mut Mixer, config: &Config) {
    mixer.effects_volume = config.effects_volume as f32;
    mixer.music_volume = (config.music_volume * MUSIC_LEVEL) as f32;
}
