//! Demos: the commands of a game, with the maps and rules that give them their meaning.

mod format;
mod recorder;

use std::path::Path;

use anyhow::{Result, ensure};
use format::Demo;
use formats::File;
pub use recorder::Recorder;
use sim::{Command, Sim};

use crate::course::Course;
use crate::files;
use crate::stack::Stack;

const MAX_BYTES: u64 = 512 << 20;

/// Whose maps and rules count where a demo and the files given both have some.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefer {
    Demo,
    Files,
}

/// A demo, ready to be played.
pub struct Playback {
    name: String,
    demo: Demo,
    /// With other maps or rules, it may well end elsewhere.
    has_other_files: bool,
    /// The run in hand, and how many of its ticks have been played.
    place: (usize, u64),
    ticks_played: u64,
    /// The last tick whose hash was as recorded.
    last_match: u64,
    /// The first tick whose hash was not as recorded.
    first_mismatch: Option<u64>,
}

/// Whether a file that begins with these bytes is a demo.
pub fn is_demo(start: &[u8]) -> bool {
    start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).starts_with(format::SIGNATURE.as_bytes())
}

impl Playback {
    pub fn read(path: &Path) -> Result<File> {
        let file = files::read(path, MAX_BYTES, "a demo or a save")?;
        ensure!(!formats::is_wad(&file.bytes), "{}: this is a WAD; give the demo first, and then its WADs", file.name);
        Ok(file)
    }

    /// With the course that it takes, and the map where that begins.
    pub fn open(
        file: &File,
        Stack { mut library, own_rules, has_toml_maps }: Stack,
        prefer: Prefer,
    ) -> Result<(Self, Course, String)> {
        let demo = format::parse(&file.name, &String::from_utf8_lossy(&file.bytes))?;
        if demo.hash.is_none() {
            log::warn!("{}: this recording was cut short, and is played as far as it goes", file.name);
        }
        let own_rules = if prefer == Prefer::Files { own_rules } else { Vec::new() };
        demo.luggage.check_wads(&file.name, library.wads())?;
        demo.luggage.unpack_rules(&file.name, &mut library, &own_rules)?;
        let takes_own_maps = prefer == Prefer::Files && has_toml_maps;
        if !takes_own_maps {
            demo.luggage.unpack_maps(&file.name, &mut library);
        }
        // One map alone stands in for the demo's, whatever it is called.
        let names = Vec::from_iter(library.map_names());
        let map = if takes_own_maps && names.len() == 1 { names[0] } else { &demo.luggage.map }.to_owned();
        ensure!(
            library.has_map(&map),
            "{}: it was made on the map {map:?}, and the files given have only {}",
            file.name,
            names.join(", ")
        );
        let course = Course { revision: demo.revision, ..Course::new(library, demo.luggage.terms()) };
        let playback = Self {
            name: file.name.clone(),
            demo,
            has_other_files: takes_own_maps || !own_rules.is_empty(),
            place: (0, 0),
            ticks_played: 0,
            last_match: 0,
            first_mismatch: None,
        };
        Ok((playback, course, map))
    }

    pub fn is_over(&mut self) -> bool {
        while self.demo.runs.get(self.place.0).is_some_and(|(ticks, _)| self.place.1 == *ticks) {
            self.place = (self.place.0 + 1, 0);
        }
        self.place.0 == self.demo.runs.len()
    }

    pub fn next_command(&mut self) -> Option<Command> {
        (!self.is_over()).then(|| {
            self.place.1 += 1;
            self.ticks_played += 1;
            self.demo.runs[self.place.0].1
        })
    }

    /// After each tick, compares the game with the recording, if that has a hash for the tick.
    pub fn check_tick(&mut self, sim: &Sim) {
        if let Some(&recorded) = self.demo.checks.get(&self.ticks_played) {
            self.compare(recorded, sim);
        }
    }

    /// After the last command, gives whether the whole demo played as it was recorded, where that is known.
    pub fn check_ending(&mut self, sim: &Sim) -> Option<bool> {
        if let Some(recorded) = self.demo.hash {
            self.compare(recorded, sim);
        }
        match self.first_mismatch {
            Some(_) => Some(false),
            None => self.demo.hash.map(|_| true),
        }
    }

    /// The first tick at which the game was seen to differ from the recording.
    pub fn first_mismatch(&self) -> Option<u64> {
        self.first_mismatch
    }

    fn compare(&mut self, recorded: u64, sim: &Sim) {
        if self.first_mismatch.is_some() {
            return;
        }
        if recorded == sim.hash() {
            self.last_match = self.ticks_played;
            return;
        }
        self.first_mismatch = Some(self.ticks_played);
        if !self.has_other_files {
            log::warn!(
                "{}: at tick {} the game is not as it was recorded (it last matched at tick {}); the demo may have been edited",
                self.name,
                self.ticks_played,
                self.last_match
            );
        }
    }
}
