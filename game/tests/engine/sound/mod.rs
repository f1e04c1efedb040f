//! What a game sounds like, through an audio back end that is in step with the frames.

mod ambience;
mod files;
mod opl;

use std::cell::RefCell;
use std::f64::consts::TAU;
use std::rc::Rc;
use std::time::Duration;

use pilaster::api::{AudioBackend, AudioSource, BackendError};

use crate::rig::Rig;
use crate::support::command_line::folder;

const TEXTURES: &str = "defaults = { wall_texture = 'marble', floor_texture = 'tiles', ceiling_texture = 'coffers' }\n";

type Samples = Vec<[i16; 2]>;

struct Recorder {
    source: Option<AudioSource>,
    samples: Rc<RefCell<Samples>>,
}

impl AudioBackend for Recorder {
    fn start(&mut self, source: AudioSource) -> Result<(), BackendError> {
        self.source = Some(source);
        Ok(())
    }

    fn update(&mut self, elapsed: Duration) {
        let mut samples = vec![[0; 2]; (elapsed.as_secs_f64() * f64::from(AudioSource::RATE)).round() as usize];
        self.source.as_mut().unwrap().fill(samples.as_flattened_mut());
        self.samples.borrow_mut().extend(samples);
    }
}

struct Listening {
    rig: Rig,
    samples: Rc<RefCell<Samples>>,
}

impl Listening {
    /// Opens `game` in a folder of `files`, which may include the config, c.toml.
    fn open(files: &[(&str, Vec<u8>)], game: &str) -> Self {
        Self::to(Rig::open(folder(&[&[("c.toml", Vec::new())], files].concat()), game, None))
    }

    fn to(mut rig: Rig) -> Self {
        let samples = Rc::default();
        rig.game.set_audio(Recorder { source: None, samples: Rc::clone(&samples) }).unwrap();
        Self { rig, samples }
    }

    /// Plays on for some tenths of a second, and returns their sound.
    fn hear(&mut self, tenths: u32) -> Samples {
        self.rig.frames(5 * tenths, 20);
        self.samples.take()
    }
}

/// The amplitude of one frequency in the left and the right channel.
fn amplitudes(samples: &[[i16; 2]], hertz: f64) -> [f64; 2] {
    [0, 1].map(|ear| {
        let part = |wave: fn(f64) -> f64| {
            let phases = (0..).map(|index| TAU * hertz * f64::from(index) / f64::from(AudioSource::RATE));
            phases.zip(samples).map(|(phase, pair)| wave(phase) * f64::from(pair[ear])).sum::<f64>()
        };
        2.0 * part(f64::sin).hypot(part(f64::cos)) / samples.len() as f64
    })
}

/// A recording of 500 Hz on the left and 1000 Hz on the right.
fn tones(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/sound/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A map of one room, with `properties` at its top.
fn room(properties: &str) -> Vec<u8> {
    format!("start.at = [0, 0]\n{properties}\n{TEXTURES}{}", crate::studio::ROOM).into()
}
