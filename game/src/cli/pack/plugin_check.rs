//! Tries the plugins and the default config as the packed game will start them.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use formats::File;
use pilaster_api::gameplay::GameplayPlugin;
use plugin_host::{PluginLoader, file_folders, same_name};
use raster::Kernels;
use session::{Session, files};

use super::plugin_sources::PackedPlugin;
use crate::app::{Game, watch_game_files};
use crate::cli::plugin::{normalise_path, test_load};
use crate::plugins::{self, PluginChoice};
use crate::settings::{Config, ConfigStore, built_in_renderer};

thread_local! {
    /// The files that `read_and_note` has read.
    static READ_FILES: RefCell<Vec<(PathBuf, File)>> = const { RefCell::new(Vec::new()) };
}

/// The result of starting a plugin once.
#[derive(Default)]
pub struct StartedPlugin {
    pub gameplay: Option<GameplayPlugin>,
    /// The files that the plugin has read, besides its library.
    pub read_files: Vec<PathBuf>,
}

fn read_and_note(path: &Path, limit: u64, what: &str) -> Result<File> {
    let file = files::read(path, limit, what)?;
    READ_FILES.with_borrow_mut(|read| read.push((path.to_owned(), file.clone())));
    Ok(file)
}

/// A choice of just these libraries, whatever the game's config says.
fn only(libraries: Vec<PathBuf>) -> PluginChoice {
    PluginChoice { named: libraries, leave_out_configured: true, test_load: Some(test_load), ..PluginChoice::default() }
}

/// Starts a plugin with the game's settings for it, and adds the files that it reads to its own. A plugin can read
/// files only as it starts, so these are all that it needs. `config.folder` is the game folder.
pub fn try_plugin(plugin: &mut PackedPlugin, config: &Config) -> Result<StartedPlugin> {
    let Some(library) = &plugin.local_library else {
        log::warn!("plugin {} has no library for this computer, so the game is checked without it", plugin.name);
        return Ok(StartedPlugin::default());
    };
    let loader = Cell::new(Some(PluginLoader::new(read_and_note, Some(test_load))));
    let choice = PluginChoice { loader, ..only(vec![library.clone()]) };
    let mut result = StartedPlugin { gameplay: choice.load_gameplay(config)?.pop(), read_files: Vec::new() };
    let started = plugins::start(&choice, config, Session::for_checks()?.world(), Kernels::best())?;
    let is_running = started.named().any(|name| started.description(name).is_some());
    ensure!(is_running, "plugin {} has failed as it started", plugin.name);

    let mut roots = file_folders(library);
    roots.extend(config.folder.clone());
    for (path, file) in READ_FILES.take().into_iter().filter(|(path, _)| path != library) {
        // One of the folders may lie inside another. The plugin may then have asked for the file by either path.
        let relative_paths = roots.iter().filter_map(|root| path.strip_prefix(root).ok());
        let places =
            Vec::from_iter(relative_paths.filter_map(|relative| normalise_path(&relative.to_string_lossy()).ok()));
        ensure!(
            !places.is_empty(),
            "plugin {} reads {}, which players will not have; copy it into the game's folder, and name it by a path \
             from there that is valid on every system",
            plugin.name,
            path.display()
        );
        for place in places {
            plugin.files.insert(place, file.bytes.to_vec());
        }
        result.read_files.push(path);
    }
    Ok(result)
}

/// Refuses a default config that would show every player an error.
pub fn check_config(store: ConfigStore, config: &Config, plugins: &[PackedPlugin]) -> Result<()> {
    let Some(path) = store.path().map(Path::to_owned) else { return Ok(()) };
    let is_packed = |name: &str| plugins.iter().any(|plugin| same_name(&plugin.name, name));
    for table in config.plugins.iter().filter(|table| table.enabled && !is_packed(&table.name)) {
        log::warn!("{}: a config packs no plugin; to pack this one, add `--plugin {}`", table.place, table.name);
    }
    let renderer = &config.renderer;
    ensure!(
        built_in_renderer(renderer).is_some() || is_packed(renderer),
        "{}: the renderer {renderer:?} is not packed; add `--plugin {renderer}`, or choose another",
        config.renderer_place.as_deref().unwrap_or_default()
    );
    // Only a running game knows the names of all actions and inputs, and it needs every plugin for that.
    let libraries: Option<Vec<PathBuf>> = plugins.iter().map(|plugin| plugin.local_library.clone()).collect();
    let Some(libraries) = libraries.filter(|_| !config.bindings.is_empty()) else {
        for warning in &config.warnings {
            log::warn!("{warning}");
        }
        return Ok(());
    };
    let game = Game::new(Session::for_checks()?, store, watch_game_files(&[]), Kernels::best(), &only(libraries));
    let error_count = game.with_context(|| path.display().to_string())?.rebind();
    ensure!(error_count == 0, "{} has {error_count} error(s) in its bindings", path.display());
    Ok(())
}
