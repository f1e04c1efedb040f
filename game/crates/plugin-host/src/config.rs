//! One plugin's configuration.

use std::path::PathBuf;

use anyhow::Result;
use pilaster_api::host::PluginSettings;
use pilaster_api::plugin::Layer;

use crate::{PluginFolders, search};

/// The contents of a `[plugins.NAME]` table in config.toml.
#[derive(Clone, Debug, Default)]
pub struct PluginConfig {
    pub name: String,
    /// The location of the table's header in the config file, for messages.
    pub place: String,
    pub enabled: bool,
    /// True if the plugin is enabled by default. No error is reported if such a plugin has not been built.
    pub is_optional: bool,
    pub library: Option<PathBuf>,
    pub layer: Option<Layer>,
    pub order: Option<i32>,
    pub settings: PluginSettings,
}

impl PluginConfig {
    pub fn find_library(&self, folders: &PluginFolders) -> Result<PathBuf> {
        self.library.as_deref().map_or_else(|| folders.by_name(&self.name), search::library_at)
    }

    /// Whether both configs have the same layer, order and settings, so that a running plugin needs no reload.
    pub(crate) fn has_same_settings(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|table| table.settings.written.iter().map(|setting| (&setting.key, &setting.value)));
        (self.layer, self.order) == (other.layer, other.order) && own.eq(others)
    }
}
