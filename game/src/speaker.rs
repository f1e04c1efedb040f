//! The game's side of the mixer: its sounds, decoded, and the music of the moment.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use audio::{Listener, Mixer, Place};
use formats::{File, Library, decode_sound};
use world::rules::SoundId;
use world::{Camera, Rules, Sound};

use crate::config::Config;

/// Music is written to be as loud as it can be, and must stay under the effects.
const MUSIC_LEVEL: f64 = 0.7;

#[derive(Default)]
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    /// By [`SoundId`].
    sounds: Vec<Option<Arc<Sound>>>,
    music: Option<File>,
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Speaker {
    /// What a sound device calls.
    pub fn source(&self) -> sdl::Fill {
        let mixer = Arc::clone(&self.mixer);
        Box::new(move |samples| lock(&mixer).fill(samples))
    }

    /// Gives what is wrong with any files, which are then silent. Music that stays the same plays on.
    pub fn load(&mut self, library: &Library, rules: &Rules, music: Option<&str>) -> Vec<formats::Error> {
        let mut faults = Vec::new();
        let mut decode =
            |file: Option<&File>| decode_sound(file?).map(Arc::new).map_err(|fault| faults.push(fault)).ok();
        self.sounds = rules.sounds.iter().map(|name| decode(library.sound(name))).collect();
        let music = music.and_then(|name| library.music(name));
        if music.map(|file| &file.bytes) != self.music.as_ref().map(|file| &file.bytes) {
            let decoded = decode(music);
            lock(&self.mixer).set_music(decoded);
            self.music = music.cloned();
        }
        faults
    }

    pub fn listen_from(&self, camera: Camera, config: &Config) {
        let (mut mixer, [x, y]) = (lock(&self.mixer), camera.at.units());
        mixer.listener = Listener { at: [x, y, camera.height], angle: camera.angle };
        (mixer.effects_volume, mixer.music_volume) =
            (config.effects_volume as f32, (config.music_volume * MUSIC_LEVEL) as f32);
    }

    pub fn play(&self, sound: SoundId, source: Option<Place>) {
        self.sounds[sound.0 as usize].iter().for_each(|sound| lock(&self.mixer).play(sound, source));
    }
}
