//! Decodes the game's sounds and music, plays them for the world's events, and feeds an [`AudioBackend`].

mod soundfont;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use audio::{Listener, MidiPlayer, Mixer, PlayOptions, SoundBank, SoundLoop};
use formats::{File, Library, Music, decode_music, decode_sound};
use pilaster_api::plugin::PlayedSound;
use pilaster_api::world::SoundId;
use pilaster_api::{AudioBackend, AudioSource, BackendError, World};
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
    music: Option<File>,
    /// `None` until a MIDI score has needed instruments.
    soundfont: Option<LoadedSoundfont>,
}

struct LoadedSoundfont {
    /// What the config named when the instruments were loaded.
    configured_path: Option<PathBuf>,
    instruments: Result<SoundBank, String>,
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
        backend.start(AudioSource::new(move |samples| lock(&shared).fill(samples)))?;
        Ok(Self { backend, mixer, sounds: Vec::new(), played: 0, music: None, soundfont: None })
    }

    /// Decodes the recordings that `names` lists for each sound. Gives an error for each bad file, which is left out.
    pub fn load_sounds(&mut self, library: &Library, names: &[Vec<String>]) -> Vec<String> {
        let mut errors = Vec::new();
        self.sounds.clear();
        for names in names {
            let mut recordings = Vec::new();
            for file in names.iter().filter_map(|name| library.sound(name)) {
                match decode_sound(&file) {
                    Ok(sound) => recordings.push(Arc::new(sound)),
                    Err(error) => errors.push(error.to_string()),
                }
            }
            self.sounds.push(recordings);
        }
        errors
    }

    /// Begins some music, or stops it. If the music is the same as before, it plays on.
    pub fn set_music(&mut self, music: Option<File>, config: &Config) -> Result<(), String> {
        let has_new_soundfont = self.soundfont.take_if(|loaded| loaded.configured_path != config.soundfont).is_some();
        let is_same_music = music.as_ref().map(|file| &file.bytes) == self.music.as_ref().map(|file| &file.bytes);
        if is_same_music && !has_new_soundfont {
            return Ok(());
        }
        let begun = self.begin_music(music.as_ref(), config);
        self.music = music;
        begun
    }

    fn begin_music(&mut self, music: Option<&File>, config: &Config) -> Result<(), String> {
        lock(&self.mixer).set_music(None);
        let Some(music) = music else { return Ok(()) };
        match decode_music(music).map_err(|error| error.to_string())? {
            Music::Recording(sound) => lock(&self.mixer).set_music(Some(Arc::new(sound))),
            Music::Score(score) => {
                let soundfont = self.soundfont.get_or_insert_with(|| LoadedSoundfont {
                    configured_path: config.soundfont.clone(),
                    instruments: soundfont::load(config).map_err(|error| format!("{error:#}")),
                });
                let player = MidiPlayer::new(&soundfont.instruments.clone()?, score);
                lock(&self.mixer).set_midi_player(player);
            }
        }
        Ok(())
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
        mixer.set_loops(heard.filter_map(|sound| {
            Some(SoundLoop { sound: &sound.samples, key: sound.loop_key?, options: play_options(sound) })
        }));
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
