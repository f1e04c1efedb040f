//! Words the report's lists of what is packed, and what is left out.

use std::path::{Path, PathBuf};

use plugin_host::{PluginConfig, PluginFolders, same_name};

use crate::cli::config::changed_settings;
use crate::settings::{self, Config, ConfigStore};

/// A list names only this many items.
const MAX_LISTED: usize = 30;

pub fn list(names: &[String], if_empty: &str) -> String {
    match names.len() {
        0 => if_empty.to_owned(),
        1..=MAX_LISTED => names.join(", "),
        count => format!("{}, and {} more", names[..MAX_LISTED].join(", "), count - MAX_LISTED),
    }
}

/// The paths as they are written from inside `folder`. A subfolder's ends with `/`.
pub fn relative_paths(paths: &[PathBuf], folder: &Path) -> Vec<String> {
    let relative = |path: &PathBuf| {
        let ending = if path.is_dir() { "/" } else { "" };
        format!("{}{ending}", path.strip_prefix(folder).unwrap_or(path).display())
    };
    paths.iter().map(relative).collect()
}

/// What the game's default config changes for players. `packed` has the names of the packed plugins.
pub fn default_settings(config: &Config, packed: &[String]) -> Vec<String> {
    let mut changes = changed_settings(config);
    for table in config.plugins.iter().filter(|table| is_among(table, packed)) {
        changes.extend(table.settings.written.iter().map(|setting| format!("plugins.{}.{}", table.name, setting.key)));
    }
    changes
}

/// The plugins that run when the maker plays, and that are not among `packed`.
pub fn forgotten_plugins(config_flag: Option<PathBuf>, folders: &PluginFolders, packed: &[String]) -> Vec<String> {
    let store = match settings::find(config_flag) {
        Some(path) => ConfigStore::open(Some(path)),
        None => ConfigStore::holding(settings::first_text()),
    };
    // Nothing of the maker's own config is packed, so an error in it must not stop the command.
    let Ok(store) = store else { return Vec::new() };
    let runs = |table: &PluginConfig| table.enabled && (!table.is_optional || folders.by_name(&table.name).is_ok());
    let forgotten = store.config().plugins.into_iter().filter(|table| runs(table) && !is_among(table, packed));
    forgotten.map(|table| table.name).collect()
}

fn is_among(table: &PluginConfig, names: &[String]) -> bool {
    names.iter().any(|name| same_name(name, &table.name))
}
