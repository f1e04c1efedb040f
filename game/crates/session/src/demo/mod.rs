//! Demos: the player's recorded commands, with the maps and rules that are needed to play them back.

mod format;
mod recorder;

use std::path::Path;

use anyhow::{Result, ensure};
use format::Demo;
use formats::File;
pub(crate) use recorder::Recorder;
pub use recorder::record;
use sim::{Command, Sim};

use crate::campaign::Campaign;
use crate::content::LoadedFiles;
use crate::embedded::WadIdentity;
use crate::files;

const MAX_BYTES: u64 = 512 << 20;

/// Which maps and rules to use when both the demo and the player's files have some.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefer {
    Demo,
    Files,
}

/// A demo, ready to be played.
pub struct Playback {
    name: String,
    demo: Demo,
    /// Whether the player's maps or rules replace the demo's. A mismatch is then expected, and is not logged.
    has_other_files: bool,
    /// The index of the current run in `demo.runs`.
    run_index: usize,
    /// How many ticks of the current run have been played.
    ticks_into_run: u64,
    ticks_played: u64,
    /// The last tick whose hash matched the recording.
    last_match: u64,
    /// The first tick whose hash differed from the recording.
    first_mismatch: Option<u64>,
}

/// A demo that is ready to play.
pub struct OpenedDemo {
    pub playback: Playback,
    /// The campaign to play the demo in.
    pub campaign: Campaign,
    pub first_map: String,
}

impl Playback {
    pub fn read(path: &Path) -> Result<File> {
        let file = files::read(path, MAX_BYTES, "a demo or a save")?;
        ensure!(!formats::is_wad(&file.bytes), "{}: this is a WAD; give the demo first, and then its WADs", file.name);
        Ok(file)
    }

    /// The WADs that a demo was made on.
    pub(crate) fn recorded_wads(file: &File) -> Result<Vec<WadIdentity>> {
        Ok(format::parse(&file.name, &String::from_utf8_lossy(&file.bytes))?.embedded.wads)
    }

    /// Parses a demo. The demo takes its maps and rules from its own text or from the files, as `prefer` says.
    pub fn open(
        file: &File,
        LoadedFiles { mut library, own_rules, has_toml_maps, .. }: LoadedFiles,
        prefer: Prefer,
    ) -> Result<OpenedDemo> {
        let demo = format::parse(&file.name, &String::from_utf8_lossy(&file.bytes))?;
        if demo.hash.is_none() {
            log::warn!("{}: this recording was cut short, and is played as far as it goes", file.name);
        }
        let own_rules = if prefer == Prefer::Files { own_rules } else { Vec::new() };
        demo.embedded.check_wads(&file.name, library.wads())?;
        demo.embedded.unpack_rules(&file.name, &mut library, &own_rules)?;
        let takes_own_maps = prefer == Prefer::Files && has_toml_maps;
        if !takes_own_maps {
            demo.embedded.unpack_maps(&file.name, &mut library);
        }
        // If the player gave exactly one map, that map replaces the demo's map, whatever its name.
        let names = Vec::from_iter(library.map_names());
        let map = if takes_own_maps && names.len() == 1 { names[0] } else { &demo.embedded.map }.to_owned();
        ensure!(
            library.has_map(&map),
            "{}: it was made on the map {map:?}, and the files given have only {}",
            file.name,
            names.join(", ")
        );
        let mut campaign = Campaign { revision: demo.revision, ..Campaign::new(library, demo.embedded.options()) };
        campaign.gameplay.names.clone_from(&demo.gameplay_plugins);
        let playback = Self {
            name: file.name.clone(),
            demo,
            has_other_files: takes_own_maps || !own_rules.is_empty(),
            run_index: 0,
            ticks_into_run: 0,
            ticks_played: 0,
            last_match: 0,
            first_mismatch: None,
        };
        Ok(OpenedDemo { playback, campaign, first_map: map })
    }

    pub fn is_over(&mut self) -> bool {
        while self.demo.runs.get(self.run_index).is_some_and(|run| self.ticks_into_run == run.ticks) {
            self.run_index += 1;
            self.ticks_into_run = 0;
        }
        self.run_index == self.demo.runs.len()
    }

    pub fn next_command(&mut self) -> Option<Command> {
        if self.is_over() {
            return None;
        }
        self.ticks_into_run += 1;
        self.ticks_played += 1;
        Some(self.demo.runs[self.run_index].command)
    }

    /// After each tick, compares the game with the recording, if that has a hash for the tick.
    pub fn check_tick(&mut self, sim: &Sim) {
        if let Some(&recorded) = self.demo.checks.get(&self.ticks_played) {
            self.compare(recorded, sim);
        }
    }

    /// Call this after the last command. Returns whether the whole demo played as recorded, or `None` if unknown.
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
            let plugins = self.demo.gameplay_plugins.join(" or ");
            let other_cause =
                if plugins.is_empty() { plugins } else { format!(", or made with another build of {plugins}") };
            log::warn!(
                "{}: at tick {} the game is not as it was recorded (it last matched at tick {}); \
                 the demo may have been edited{other_cause}",
                self.name,
                self.ticks_played,
                self.last_match
            );
        }
    }
}
