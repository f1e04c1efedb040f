//! Writes a demo as it is played.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sim::{Command, Sim};
use world::TICKS_PER_SECOND;

use super::format::{self, MAX_TICKS};
use crate::files;
use crate::luggage::Luggage;

/// A hash is recorded every three seconds.
const TICKS_PER_CHECK: u64 = 3 * TICKS_PER_SECOND as u64;

pub struct Recorder {
    path: PathBuf,
    file: File,
    run: (u64, Command),
    /// Lines that are not yet in the file.
    waiting: String,
    ticks: u64,
}

impl Recorder {
    pub fn new(path: &Path, luggage: &Luggage) -> Result<Self> {
        files::replace(path, format::head(luggage)?.as_bytes())?;
        let file = OpenOptions::new().append(true).open(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), file, run: (0, Command::default()), waiting: String::new(), ticks: 0 })
    }

    /// Records a command that `sim` has just played. The file is never more than a second behind.
    pub fn add(&mut self, command: Command, sim: &Sim) -> Result<()> {
        ensure!(self.ticks < MAX_TICKS, "{}: a demo lasts 24 hours at most", self.path.display());
        if command != self.run.1 {
            self.end_run();
        }
        (self.run, self.ticks) = ((self.run.0 + 1, command), self.ticks + 1);
        if self.ticks.is_multiple_of(TICKS_PER_CHECK) {
            return self.write(&format::check(self.ticks, sim.hash()));
        }
        if self.ticks.is_multiple_of(TICKS_PER_SECOND.into()) { self.write("") } else { Ok(()) }
    }

    pub fn finish(mut self, hash: u64) -> Result<()> {
        self.write(&format::end(hash))
    }

    fn end_run(&mut self) {
        if self.run.0 > 0 {
            self.waiting += &format::run(std::mem::take(&mut self.run.0), self.run.1);
        }
    }

    fn write(&mut self, last_line: &str) -> Result<()> {
        self.end_run();
        let text = std::mem::take(&mut self.waiting) + last_line;
        self.file.write_all(text.as_bytes()).with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
