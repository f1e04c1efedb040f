//! The game's side of the mixer: its sounds, decoded, and the music of the moment.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use audio::{Band, Instruments, Listener, Mixer, Place};
use formats::{File, Library, Music, decode_music, decode_sound};
use world::rules::SoundId;
use world::{Camera, Rules, Sound};

use crate::config::Config;
use crate::soundfont;

/// Music is written to be as loud as it can be, and must stay under the effects.
const MUSIC_LEVEL: f64 = 0.7;

#[derive(Default)]
pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    /// By [`SoundId`], those to choose among.
    sounds: Vec<Vec<Arc<Sound>>>,
    played: Cell<u32>,
    music: Option<File>,
    /// Once a score has wanted them, with what the config named then.
    instruments: Option<(Option<PathBuf>, Result<Instruments, String>)>,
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

    /// Gives what is wrong with any files, which are then silent.
    pub fn load_sounds(&mut self, library: &Library, rules: &Rules) -> Vec<String> {
        let mut faults = Vec::new();
        let mut decode =
            |name: &String| decode_sound(&library.sound(name)?).map_err(|fault| faults.push(fault.to_string())).ok();
        self.sounds =
            rules.sounds.iter().map(|names| names.iter().filter_map(&mut decode).map(Arc::new).collect()).collect();
        faults
    }

    /// Music that stays the same plays on.
    pub fn set_music(&mut self, music: Option<File>, config: &Config) -> Result<(), String> {
        let has_new_instruments = self.instruments.take_if(|(named, _)| *named != config.soundfont).is_some();
        if !has_new_instruments && music.as_ref().map(|file| &file.bytes) == self.music.as_ref().map(|file| &file.bytes)
        {
            return Ok(());
        }
        let begun = self.begin(music.as_ref(), config);
        self.music = music;
        begun
    }

    fn begin(&mut self, music: Option<&File>, config: &Config) -> Result<(), String> {
        lock(&self.mixer).set_music(None);
        match music.map(decode_music).transpose().map_err(|fault| fault.to_string())? {
            Some(Music::Recording(sound)) => lock(&self.mixer).set_music(Some(Arc::new(sound))),
            Some(Music::Score(score)) => {
                let load = || (config.soundfont.clone(), soundfont::load(config).map_err(|fault| format!("{fault:#}")));
                let band = Band::new(&self.instruments.get_or_insert_with(load).1.clone()?, score);
                lock(&self.mixer).set_band(band);
            }
            None => {}
        }
        Ok(())
    }

    pub fn listen_from(&self, camera: Camera, config: &Config) {
        let (mut mixer, [x, y]) = (lock(&self.mixer), camera.at.units());
        mixer.listener = Listener { at: [x, y, camera.height], angle: camera.angle };
        (mixer.effects_volume, mixer.music_volume) =
            (config.effects_volume as f32, (config.music_volume * MUSIC_LEVEL) as f32);
    }

    pub fn play(&self, sound: SoundId, source: Option<Place>) {
        let (choices, played) =
            (&self.sounds[sound.0 as usize], self.played.replace(self.played.get().wrapping_add(1)));
        let chosen = choices.get((played.wrapping_mul(0x9e37_79b9) >> 16) as usize % choices.len().max(1));
        chosen.into_iter().for_each(|sound| lock(&self.mixer).play(sound, source));
    }
}
