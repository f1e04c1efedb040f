//! Which plugins a game starts with.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use plugin_host::{Folders, Loader, Plugins, Vet};
use raster::Kernels;

use crate::config::Config;
use crate::files;
use crate::level::Level;

/// Native code comes from here and the user's config, and from nowhere else.
#[derive(Default)]
pub struct Choice {
    /// As `--plugin` takes them.
    pub named: Vec<PathBuf>,
    pub leave_out_configured: bool,
    pub vet: Option<Vet>,
}

pub fn start(choice: &Choice, config: &Config, level: &Level, kernels: Kernels) -> Result<Plugins> {
    let mut plugins = Plugins::new(Loader::new(files::read, choice.vet), Arc::clone(&level.materials.colours), kernels);
    let folders = Folders::new(config.folder.as_deref());
    for named in &choice.named {
        plugins.add_named(&folders.resolve(named)?, &config.plugins)?;
    }
    if !choice.leave_out_configured {
        plugins.add_enabled(&config.plugins, &folders);
    }
    Ok(plugins)
}
