//! Starts a game's plugins.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use pilaster_api::World;
use pilaster_api::host::ColourTables;
use plugin_host::{PluginFolders, PluginLoader, Plugins, TestLoadFn, same_name};
use raster::Kernels;
use render::RendererKind;
use session::files;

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
}

pub fn start(choice: &PluginChoice, config: &Config, world: World<'_>, kernels: Kernels) -> Result<Plugins> {
    let loader = PluginLoader::new(files::read, choice.test_load);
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
