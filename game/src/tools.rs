//! What the project's own tools and tests need of the game. It is not public, and changes freely.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sim::{Command, Sim};

pub use crate::course::{Course, Terms};
use crate::demo::Recorder;
use crate::luggage::Luggage;
use crate::{Game, files};

pub fn course(paths: &[PathBuf], terms: Terms) -> Result<Course> {
    Ok(Course::new(files::stack(paths)?.library, terms))
}

/// Plays the commands on one map from a fresh start, and records them.
pub fn record(path: &Path, course: &Course, map: &str, commands: &[Command]) -> Result<()> {
    let (mut sim, mut recorder) = (course.begin_unseen(map)?, Recorder::new(path, &Luggage::of(course, map, 1)?)?);
    for command in commands {
        sim.tick(command);
        recorder.add(*command)?;
    }
    recorder.finish(sim.hash())
}

pub fn sim(game: &Game) -> &Sim {
    &game.level.sim
}
