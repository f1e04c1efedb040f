//! What the project's own tools and tests need of the game. This is not public, and may change in any release.

use std::path::{Path, PathBuf};

use anyhow::Result;
use formats::{File, Library};
use pilaster_api::GraphicsBackend;
use plugin_host::Plugins;
use raster::Kernels;
use session::content::{self, LoadedFiles};
pub use session::content::{add_game_rules, add_map_rules};
pub use session::demo::{OpenedDemo, record};
use session::demo::{Playback, Prefer};
pub use session::files::sha256;
use session::save::SaveContents;
use session::save::{OpenedSave, SaveDirectory, SaveSlot, WadCheck};
pub use session::{Campaign, GameOptions};
use session::{Marks, Pictures, Session};
use sim::{Command, Sim};
use world::Camera;

use crate::app::{Game, watch_game_files};
use crate::cli;
use crate::input::InputSystem;
use crate::plugins::PluginChoice;
pub use crate::settings::{Config, ConfigChange, ConfigStore, KEYS};

pub fn campaign(paths: &[PathBuf], options: GameOptions) -> Result<Campaign> {
    Ok(Campaign::new(content::load(paths)?.library, options))
}

/// A demo's options, and its command for each tick.
pub fn read_demo(path: &Path) -> Result<(GameOptions, Vec<Command>)> {
    let OpenedDemo { mut playback, campaign, .. } =
        Playback::open(&Playback::read(path)?, content::load(&[])?, Prefer::Demo)?;
    Ok((campaign.options, std::iter::from_fn(|| playback.next_command()).collect()))
}

/// The text of a save that has no marks.
pub fn save_text(campaign: &Campaign, sim: &Sim) -> Result<String> {
    session::save::to_text(SaveContents { campaign, sim, marks: &Marks::default(), picture: None })
}

/// Saves a game to a real file in the folder, and loads it again.
pub fn save_and_load(folder: &Path, campaign: &Campaign, sim: &Sim) -> Result<Sim> {
    let contents = SaveContents { campaign, sim, marks: &Marks::default(), picture: None };
    let path = SaveDirectory::new(folder, &[], &campaign.library).write(SaveSlot::Quick, contents)?;
    Ok(OpenedSave::read(&path, &campaign.library, WadCheck::SameWads)?.resume(Pictures::Load)?.into_sim())
}

/// Opens a demo with no files but those that it carries.
pub fn open_demo(file: &File) -> Result<OpenedDemo> {
    Playback::open(file, LoadedFiles::without_user_files(Library::default()), Prefer::Demo)
}

/// Opens a save with no pictures.
pub fn open_save(file: &File, library: &Library) -> Result<(Campaign, Sim)> {
    let save = OpenedSave::open(file, library, WadCheck::SameWads)?;
    let sim = save.resume(Pictures::Skip)?.into_sim();
    Ok((save.campaign, sim))
}

/// The warnings that a game would give about the config's bindings.
pub fn bind(config: &Config, plugins: &Plugins) -> Vec<String> {
    InputSystem::default().bind(config, plugins).warnings
}

/// Opens a demo as `play --demo` does.
pub fn watch_demo(demo: &Path, files: &[PathBuf], config: &Path) -> Result<Game> {
    let store = ConfigStore::open(Some(config.into()))?;
    Game::new(
        Session::watch_demo(demo, files)?,
        store,
        watch_game_files(&[]),
        Kernels::best(),
        &PluginChoice::default(),
    )
}

/// Draws as `pilaster bench` does.
pub fn draw_bare(game: &mut Game, backend: &mut dyn GraphicsBackend, camera: Camera) {
    game.hide_hud();
    game.draw_from(backend, camera);
}

pub fn sim(game: &Game) -> &Sim {
    game.session.sim()
}

/// Plays in a window, with the program's own handling of panics.
pub fn play_as_the_program_does(game: Game, config: &Path) -> std::process::ExitCode {
    cli::failure::guard(Some(config.into()), sdl::detect_desktop_launch(), || cli::play::in_window(game, None))
}
