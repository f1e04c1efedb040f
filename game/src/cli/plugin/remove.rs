//! `pilaster plugin remove`: removes a plugin that `install` installed, and stops the config from asking for it.

use anyhow::{Result, bail, ensure};
use formats::did_you_mean;
use pilaster_api::host::is_valid_name;
use plugin_host::{PluginConfig, same_name};

use super::installation::{Installation, installed_names};
use super::user_config::UserConfig;
use crate::cli::arguments::PluginRemoveArgs;
use crate::settings::ConfigChange;

pub fn run(PluginRemoveArgs { name, config }: PluginRemoveArgs) -> Result<()> {
    ensure!(is_valid_name(&name), "{name:?} is not a plugin's name; give a name that `pilaster plugin list` shows");
    let config = UserConfig::open(config)?;
    let installation = Installation::open(&config.plugins_folder(), &name)?;
    if !installation.exists {
        bail!(not_installed_message(&config, &name));
    }

    let users = tables_that_load(&config, &installation);
    let mut changes = Vec::new();
    installation.remove(|| {
        // A table is left alone if it now finds another library, such as the shipped plugin of the same name.
        let missing = users.iter().filter(|table| !has_library(&config, table));
        changes.extend(missing.map(|table| change_for_missing_plugin(&config, table)));
        config.change(&changes)
    })?;

    let mut text = format!("Removed {name} from {}", config.plugins_folder().display());
    text += &installation.kept_files_text();
    if !changes.is_empty() {
        text += &format!("\n{} no longer asks for it.", config.path.display());
    }
    if let Ok(library) = config.search_folders().by_name(&name) {
        text += &format!("\nThe name {name} now means {}", library.display());
    }
    crate::cli::print(text)
}

fn not_installed_message(config: &UserConfig, name: &str) -> String {
    if let Ok(library) = config.search_folders().by_name(name) {
        return format!(
            "{}: `plugin install` did not install this; turn it off in the Plugins menu, or delete it yourself",
            library.display()
        );
    }
    let folder = config.plugins_folder();
    let installed = installed_names(&folder);
    let hint = did_you_mean(name, installed.iter().map(String::as_str));
    let known = if installed.is_empty() { "none".to_owned() } else { installed.join(", ") };
    format!("there is no plugin {name:?}{hint} in {}; installed there: {known}", folder.display())
}

/// The config's tables that load the installed plugin, by its name or with a `library` path into its folder.
fn tables_that_load<'a>(config: &'a UserConfig, installation: &Installation) -> Vec<&'a PluginConfig> {
    if !config.exists {
        return Vec::new();
    }
    let name = installation.folder.file_name().unwrap_or_default().to_string_lossy();
    let real_folder = installation.folder.canonicalize().unwrap_or_else(|_| installation.folder.clone());
    let loads_it = |table: &&PluginConfig| match &table.library {
        Some(library) => library.canonicalize().is_ok_and(|library| library.starts_with(&real_folder)),
        None => same_name(&table.name, &name),
    };
    config.settings.plugins.iter().filter(loads_it).collect()
}

fn has_library(config: &UserConfig, table: &PluginConfig) -> bool {
    table.find_library(&config.search_folders()).is_ok_and(|library| library.is_file())
}

/// The table of a plugin that has bindings is only turned off. Without the table, the game could report those bindings
/// as misspelt.
fn change_for_missing_plugin(config: &UserConfig, table: &PluginConfig) -> ConfigChange {
    let mut bound_actions = config.settings.bindings.iter().filter_map(|binding| binding.action.split_once('.'));
    if bound_actions.any(|(plugin, _)| same_name(plugin, &table.name)) {
        ConfigChange::EnablePlugin(table.name.clone(), false)
    } else {
        ConfigChange::ForgetPlugin(table.name.clone())
    }
}
