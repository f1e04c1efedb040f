//! What the project's own tools and tests need of the game. It is not public, and changes freely.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sim::{Command, Sim};

pub use crate::course::{Course, Terms};
use crate::demo::{Playback, Prefer, Recorder};
use crate::luggage::Luggage;
use crate::save::{self, Shelf, Slot};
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

/// Its terms, and a command for each tick.
pub fn read_demo(path: &Path) -> Result<(Terms, Vec<Command>)> {
    let (mut playback, course, _) = Playback::open(&Playback::read(path)?, files::stack(&[])?, Prefer::Demo)?;
    Ok((course.terms, std::iter::from_fn(|| playback.next_command()).collect()))
}

/// By way of a real file in that folder.
pub fn save_and_load(folder: &Path, course: &Course, sim: &Sim) -> Result<Sim> {
    let shelf = Shelf::new(folder, &[]);
    shelf.write(Slot::Quick, course, sim)?;
    Ok(save::load(&shelf.path(Slot::Quick), &course.library)?.1.sim)
}

pub fn sim(game: &Game) -> &Sim {
    &game.level.sim
}
