//! The config file that `plugin install` and `plugin remove` work with. The file may not exist yet.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use plugin_host::{PLUGINS_FOLDER, PluginConfig, PluginFolders, same_name};
use session::files;

use crate::settings::{self, Config, ConfigChange, ConfigStore};

pub struct UserConfig {
    pub path: PathBuf,
    /// Whether the file existed when it was opened.
    pub exists: bool,
    /// The settings when the file was opened. Without a file, these are the settings that the first play would write.
    pub settings: Config,
}

impl UserConfig {
    /// Reads the config that `--config` names, or else the usual one. Fails if the file has an error.
    pub fn open(flag: Option<PathBuf>) -> Result<Self> {
        let path = settings::usual_path(flag).context("this system has no config folder; give --config FILE")?;
        let exists = path.symlink_metadata().is_ok();
        let store = if exists {
            ConfigStore::open(Some(path.clone())).context("nothing has changed, because the config has an error")?
        } else {
            ConfigStore::holding(settings::first_text())?
        };
        Ok(Self { path, exists, settings: store.config() })
    }

    /// The folder that plugins are installed in.
    pub fn plugins_folder(&self) -> PathBuf {
        self.folder().join(PLUGINS_FOLDER)
    }

    /// The folders in which a game with this config looks for plugins.
    pub fn search_folders(&self) -> PluginFolders {
        PluginFolders::new(Some(self.folder()))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The table `[plugins.NAME]`, if the config has it.
    pub fn plugin_table(&self, name: &str) -> Option<&PluginConfig> {
        self.settings.plugins.iter().find(|table| same_name(&table.name, name))
    }

    /// Writes the default config, with its comments, if there is no file yet.
    pub fn create_if_missing(&self) -> Result<()> {
        if self.exists {
            return Ok(());
        }
        files::replace_with_folders(&self.path, settings::first_text().as_bytes())
    }

    /// Applies changes to the file. With no changes, the file is not written.
    pub fn change(&self, changes: &[ConfigChange]) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        ConfigStore::open(Some(self.path.clone()))?.change(changes)
    }
}
