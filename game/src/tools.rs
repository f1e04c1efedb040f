//! What the project's own tools and tests need of the game. It is not public, and changes freely.

use std::path::{Path, PathBuf};

use anyhow::Result;
use formats::{File, Library};
use pilaster_api::GraphicsBackend;
use plugin_host::Plugins;
use raster::Kernels;
use sim::{Command, Sim};
use world::Camera;

pub use crate::config::{Change, Config, KEYS, Store};
pub use crate::course::{Course, Terms};
use crate::demo::{Playback, Prefer, Recorder};
pub use crate::doom::{add_game_rules, add_map_rules};
use crate::game::Opening;
use crate::inputs::Inputs;
use crate::luggage::Luggage;
pub use crate::luggage::sha256;
use crate::plugins::Choice;
pub use crate::save::to_text as save_text;
use crate::save::{OpenedSave, SaveDirectory, Slot, WadCheck};
use crate::stack::{self, Stack};
use crate::{Game, bindings, cli};

pub fn course(paths: &[PathBuf], terms: Terms) -> Result<Course> {
    Ok(Course::new(stack::of(paths)?.library, terms))
}

/// Plays the commands on one map from a fresh start, and records them.
pub fn record(path: &Path, course: &Course, map: &str, commands: &[Command]) -> Result<()> {
    let (mut sim, mut recorder) = (course.begin_unseen(map)?, Recorder::new(path, &Luggage::of(course, map, 1)?)?);
    for command in commands {
        sim.tick(command);
        recorder.add(*command, &sim)?;
    }
    recorder.finish(sim.hash())
}

/// Its terms, and a command for each tick.
pub fn read_demo(path: &Path) -> Result<(Terms, Vec<Command>)> {
    let (mut playback, course, _) = Playback::open(&Playback::read(path)?, stack::of(&[])?, Prefer::Demo)?;
    Ok((course.terms, std::iter::from_fn(|| playback.next_command()).collect()))
}

/// By way of a real file in that folder.
pub fn save_and_load(folder: &Path, course: &Course, sim: &Sim) -> Result<Sim> {
    let path = SaveDirectory::new(folder, &[], &course.library).write(Slot::Quick, course, sim)?;
    Ok(OpenedSave::read(&path, &course.library, WadCheck::SameWads)?.resume()?.sim)
}

/// On nothing but what it carries.
pub fn open_demo(file: &File) -> Result<(Playback, Course, String)> {
    Playback::open(file, Stack::bare(Library::default()), Prefer::Demo)
}

/// Opens a save with no pictures.
pub fn open_save(file: &File, library: &Library) -> Result<(Course, Sim)> {
    let save = OpenedSave::open(file, library, WadCheck::SameWads)?;
    let sim = save.resume_unseen()?;
    Ok((save.course, sim))
}

/// What a game would say of the config's bindings.
pub fn bind(config: &Config, plugins: &Plugins) -> Vec<String> {
    let mut inputs = Inputs::default();
    let mistakes = inputs.wire(bindings::resolve(config, plugins), plugins, config);
    [mistakes, bindings::unknown_plugin_actions(config, plugins), bindings::clashes(inputs.actions())].concat()
}

/// As `play --demo` has it.
pub fn watch_demo(demo: &Path, files: &[PathBuf], config: &Path) -> Result<Game> {
    Game::new(Opening::of_demo(demo, files)?, Store::open(Some(config.into()))?, Kernels::best(), &Choice::default())
}

/// As `bench` draws.
pub fn draw_bare(game: &mut Game, backend: &mut dyn GraphicsBackend, camera: Camera) {
    game.has_hud = false;
    game.draw_from(backend, camera);
}

pub fn sim(game: &Game) -> &Sim {
    &game.level.sim
}

/// In a window, and with the program's own care for panics.
pub fn play_as_the_program_does(game: Game, config: &Path) -> std::process::ExitCode {
    cli::failure::guard(Some(config.into()), sdl::settle_in(), || cli::play::in_window(game, None))
}
