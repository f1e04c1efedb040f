//! Starts a piece of music, as a stream from a decoder or from a synthesiser.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use audio::{Instruments, MidiPlayer, MusicStream, SoundBank};
use formats::{File, Library, LoopedRecording, Music, decode_genmidi, decode_music};

use super::soundfont;
use crate::settings::Config;

const NO_INSTRUMENTS: &str = "this game's music needs a SoundFont, and none was found. Install one, such as \
    your system's fluid-soundfont-gm package, or download a General MIDI .sf2 file and put it beside config.toml";

pub struct MusicLoader {
    playing: Option<File>,
    /// `None` until a MIDI score has needed instruments.
    soundfont: Option<LoadedSoundfont>,
    /// The music's thread sends a warning here when it meets damage.
    damage_sender: Sender<String>,
    damage: Receiver<String>,
}

struct LoadedSoundfont {
    /// What the config named when the instruments were loaded.
    configured_path: Option<PathBuf>,
    /// `None` if no SoundFont was named or found.
    instruments: Option<Result<SoundBank, String>>,
}

impl MusicLoader {
    pub fn new() -> Self {
        let (damage_sender, damage) = channel();
        Self { playing: None, soundfont: None, damage_sender, damage }
    }

    /// Chooses the music for [`start`](Self::start). Returns `false` if that music is playing already.
    pub fn choose(&mut self, music: Option<File>, config: &Config) -> bool {
        let has_new_soundfont = self.soundfont.take_if(|loaded| loaded.configured_path != config.soundfont).is_some();
        let is_same_music = music.as_ref().map(|file| &file.bytes) == self.playing.as_ref().map(|file| &file.bytes);
        self.playing = music;
        has_new_soundfont || !is_same_music
    }

    pub fn start(
        &mut self,
        library: &Library,
        config: &Config,
        warnings: &mut Vec<String>,
    ) -> Result<Option<MusicStream>, String> {
        let Some(file) = self.playing.clone() else { return Ok(None) };
        let stream = match decode_music(&file).map_err(|error| error.to_string())? {
            Music::Recording(recording) => self.stream_recording(recording),
            Music::Score(score) => {
                let mut player = MidiPlayer::new(self.instruments(library, config, warnings)?, score);
                MusicStream::start(player.rate(), move |samples| player.render(samples))
            }
        };
        stream.map(Some).map_err(|error| format!("{}: cannot start a thread to play this music: {error}", file.name))
    }

    /// Takes the warnings about damage that playing has met.
    pub fn take_warnings(&self) -> impl Iterator<Item = String> {
        self.damage.try_iter()
    }

    /// Prefers a SoundFont. If there is none, or it cannot be read, takes the WAD's instruments for the OPL chip.
    fn instruments(
        &mut self,
        library: &Library,
        config: &Config,
        warnings: &mut Vec<String>,
    ) -> Result<Instruments, String> {
        let soundfont = self.soundfont.get_or_insert_with(|| LoadedSoundfont {
            configured_path: config.soundfont.clone(),
            instruments: soundfont::load(config).map(|loaded| loaded.map_err(|error| format!("{error:#}"))),
        });
        match (soundfont.instruments.clone(), library.opl_instruments()) {
            (Some(Ok(bank)), _) => Ok(Instruments::SoundFont(bank)),
            (Some(Err(error)), None) => Err(error),
            (None, None) => Err(NO_INSTRUMENTS.into()),
            (unusable, Some(lump)) => {
                warnings.extend(unusable.and_then(Result::err));
                decode_genmidi(&lump).map(Instruments::Opl).map_err(|error| error.to_string())
            }
        }
    }

    fn stream_recording(&self, mut recording: LoopedRecording) -> std::io::Result<MusicStream> {
        let damage_sender = self.damage_sender.clone();
        MusicStream::start(recording.rate(), move |samples| {
            recording.read(samples);
            if let Some(damage) = recording.take_damage() {
                // Sending fails only if the game has ended.
                damage_sender.send(damage.to_string()).ok();
            }
        })
    }
}
