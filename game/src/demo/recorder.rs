//! Writes a demo as it is played.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sim::Command;
use world::TICKS_PER_SECOND;

use super::format::{self, MAX_TICKS, SIGNATURE};
use crate::files;
use crate::luggage::Luggage;

pub struct Recorder {
    path: PathBuf,
    file: File,
    run: (u64, Command),
    /// Lines that are not yet in the file.
    waiting: String,
    ticks: u64,
}

impl Recorder {
    /// A slip must not put a demo in place of a map.
    pub fn check_place(path: &Path) -> Result<()> {
        let mut start = Vec::new();
        if path.is_file() {
            File::open(path)
                .and_then(|file| file.take(64).read_to_end(&mut start))
                .with_context(|| cannot_write(path))?;
        }
        let is_demo = String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').starts_with(SIGNATURE);
        ensure!(
            start.is_empty() || is_demo,
            "{}: this file exists and is not a demo; give --record another name",
            path.display()
        );
        Ok(())
    }

    pub fn new(path: &Path, luggage: &Luggage) -> Result<Self> {
        files::replace(path, format::head(luggage)?.as_bytes())?;
        let file = OpenOptions::new().append(true).open(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), file, run: (0, Command::default()), waiting: String::new(), ticks: 0 })
    }

    /// The file is never more than a second behind.
    pub fn add(&mut self, command: Command) -> Result<()> {
        ensure!(self.ticks < MAX_TICKS, "{}: a demo lasts 24 hours at most", self.path.display());
        if command != self.run.1 {
            self.end_run();
        }
        (self.run, self.ticks) = ((self.run.0 + 1, command), self.ticks + 1);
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
