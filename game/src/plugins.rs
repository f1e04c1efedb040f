//! Starts a game's plugins.

use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use pilaster_api::World;
use pilaster_api::gameplay::GameplayPlugin;
use pilaster_api::host::ColourTables;
use plugin_host::{PluginFolders, PluginLoader, Plugins, TestLoadFn, same_name};
use raster::Kernels;
use render::RendererKind;
use session::files;
use session::gameplay::in_running_order;

use crate::settings::actions::ACTIONS;
use crate::settings::{BUILT_IN_RENDERERS, Config};

/// Which plugins a game starts with. Native code comes from here and the user's config, and from nowhere else.
#[derive(Default)]
pub struct PluginChoice {
    /// The plugins that the user has named, as `--plugin` takes them.
    pub named: Vec<PathBuf>,
    /// The plugin that `--renderer` names. It is started if it is installed, whatever the config says.
    pub renderer: Option<String>,
    pub leave_out_configured: bool,
    /// Tries a library in a child process first, so that one which crashes cannot take the game with it.
    pub test_load: Option<TestLoadFn>,
    /// The loader that `load_gameplay` has used. `start` takes it, so that no library is loaded twice.
    pub loader: Cell<Option<PluginLoader>>,
}

impl PluginChoice {
    /// The gameplay parts of the chosen plugins, which a session needs before it opens.
    pub fn load_gameplay(&self, config: &Config) -> Result<Vec<GameplayPlugin>> {
        let mut loader = self.take_loader();
        let config_folder = config.folder.as_deref();
        let folders = PluginFolders::new(config_folder);
        let mut gameplay = Vec::new();
        for named in &self.named {
            gameplay.extend(loader.load_gameplay(&folders.resolve(named)?, config_folder)?);
        }
        for table in config.plugins.iter().filter(|table| table.enabled && !self.leave_out_configured) {
            // `start` reports a plugin that cannot be found or loaded, and the game goes on without it.
            let loaded = table.find_library(&folders).and_then(|library| loader.load_gameplay(&library, config_folder));
            gameplay.extend(loaded.ok().flatten());
        }
        self.loader.set(Some(loader));
        Ok(in_running_order(gameplay))
    }

    fn take_loader(&self) -> PluginLoader {
        self.loader.take().unwrap_or_else(|| PluginLoader::new(files::read, self.test_load))
    }
}

pub fn start(choice: &PluginChoice, config: &Config, world: World<'_>, kernels: Kernels) -> Result<Plugins> {
    let loader = choice.take_loader();
    let game_actions = ACTIONS.iter().map(|action| action.name).collect();
    let mut plugins = Plugins::new(loader, colour_tables(world), kernels, game_actions);
    plugins.set_config_folder(config.folder.clone());
    let folders = PluginFolders::new(config.folder.as_deref());
    for named in &choice.named {
        plugins.add_named(&folders.resolve(named)?, &config.plugins)?;
    }
    if !choice.leave_out_configured {
        plugins.add_enabled(&config.plugins, &folders);
    }
    if let Some(name) = choice.renderer.as_deref().filter(|name| plugins.description(name).is_none()) {
        let table = config.plugins.iter().find(|table| same_name(&table.name, name));
        if let Ok(library) = table.map_or_else(|| folders.by_name(name), |table| table.find_library(&folders)) {
            plugins.add_named(&library, &config.plugins)?;
        }
    }
    Ok(plugins)
}

/// The names of the renderers that the player can choose now: the game's own, and then the running plugins'.
pub fn renderer_names(plugins: &Plugins) -> Vec<String> {
    let built_in = BUILT_IN_RENDERERS.map(RendererKind::name);
    built_in.into_iter().map(str::to_owned).chain(plugins.renderers().map(formats::fold_name)).collect()
}

pub fn colour_tables(world: World<'_>) -> Arc<ColourTables> {
    Arc::new(ColourTables::new(world.palette().clone(), *world.light_tables()))
}
