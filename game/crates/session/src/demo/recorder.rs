//! Writes a demo as it is played.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sim::{Command, Sim};
use world::TICKS_PER_SECOND;

use super::format::{self, CommandRun, DemoHeader, MAX_TICKS};
use crate::campaign::Campaign;
use crate::files;

/// A hash is recorded every three seconds.
const TICKS_PER_CHECK: u64 = 3 * TICKS_PER_SECOND as u64;

pub struct Recorder {
    path: PathBuf,
    file: File,
    run: CommandRun,
    /// Lines that have not been written to the file yet.
    pending_lines: String,
    ticks: u64,
}

impl Recorder {
    /// The demo holds at most `max_maps` maps, starting at `map`.
    pub fn new(path: &Path, campaign: &Campaign, map: &str, max_maps: usize) -> Result<Self> {
        files::replace(path, format::header_lines(&DemoHeader::new(campaign, map, max_maps)?)?.as_bytes())?;
        let file = OpenOptions::new().append(true).open(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), file, run: CommandRun::default(), pending_lines: String::new(), ticks: 0 })
    }

    /// Records a command that `sim` has just played. The file is never more than a second behind.
    pub fn add(&mut self, command: Command, sim: &Sim) -> Result<()> {
        ensure!(self.ticks < MAX_TICKS, "{}: a demo lasts 24 hours at most", self.path.display());
        if command != self.run.command {
            self.end_run();
        }
        self.run.command = command;
        self.run.ticks += 1;
        self.ticks += 1;
        if self.ticks.is_multiple_of(TICKS_PER_CHECK) {
            return self.write(&format::hash_line(self.ticks, sim.hash()));
        }
        if self.ticks.is_multiple_of(TICKS_PER_SECOND.into()) { self.write("") } else { Ok(()) }
    }

    pub fn finish(mut self, hash: u64) -> Result<()> {
        self.write(&format::end_line(hash))
    }

    fn end_run(&mut self) {
        if self.run.ticks > 0 {
            self.pending_lines += &format::run_line(self.run);
            self.run.ticks = 0;
        }
    }

    fn write(&mut self, last_line: &str) -> Result<()> {
        self.end_run();
        let text = std::mem::take(&mut self.pending_lines) + last_line;
        self.file.write_all(text.as_bytes()).with_context(|| cannot_write(&self.path))
    }
}

/// Plays some commands on one map from a fresh start, and records them as a demo.
pub fn record(path: &Path, campaign: &Campaign, map: &str, commands: &[Command]) -> Result<()> {
    let mut sim = campaign.start_without_pictures(map)?;
    let mut recorder = Recorder::new(path, campaign, map, 1)?;
    for command in commands {
        sim.tick(command);
        recorder.add(*command, &sim)?;
    }
    recorder.finish(sim.hash())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
