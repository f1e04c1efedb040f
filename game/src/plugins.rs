//! Starts a game's plugins, and tells them what happens in the world.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use pilaster_api::World;
use pilaster_api::host::{ColourTables, PluginContext};
use pilaster_api::plugin;
use pilaster_api::world::EventKind;
use plugin_host::{PluginFolders, PluginLoader, Plugins, TestLoadFn};
use raster::Kernels;
use session::files;

use crate::settings::Config;

/// Which plugins a game starts with. Native code comes from here and the user's config, and from nowhere else.
#[derive(Default)]
pub struct PluginChoice {
    /// The plugins that the user has named, as `--plugin` takes them.
    pub named: Vec<PathBuf>,
    pub leave_out_configured: bool,
    /// Tries a library in a child process first, so that one which crashes cannot take the game with it.
    pub test_load: Option<TestLoadFn>,
}

pub fn start(choice: &PluginChoice, config: &Config, world: World<'_>, kernels: Kernels) -> Result<Plugins> {
    let mut plugins = Plugins::new(PluginLoader::new(files::read, choice.test_load), colour_tables(world), kernels);
    let folders = PluginFolders::new(config.folder.as_deref());
    for named in &choice.named {
        plugins.add_named(&folders.resolve(named)?, &config.plugins)?;
    }
    if !choice.leave_out_configured {
        plugins.add_enabled(&config.plugins, &folders);
    }
    Ok(plugins)
}

pub fn colour_tables(world: World<'_>) -> Arc<ColourTables> {
    Arc::new(ColourTables::new(world.palette().clone(), *world.light_tables()))
}

/// Sends the plugins those of the frame's events that the plugin ABI has.
pub fn send_events(plugins: &mut Plugins, world: World<'_>, context: &PluginContext<'_>) {
    for event in world.events() {
        let kind = match event.kind {
            EventKind::Shot => plugin::EventKind::Shot,
            EventKind::Hit => plugin::EventKind::Hit,
            EventKind::Explosion => plugin::EventKind::Explosion,
            EventKind::Pickup => plugin::EventKind::Pickup,
            EventKind::Death => plugin::EventKind::Death,
            _ => continue,
        };
        let position = event.position.unwrap_or_default().map(|along| along as f32);
        plugins.send(context, &plugin::Event::new(kind, event.name, position));
    }
}
