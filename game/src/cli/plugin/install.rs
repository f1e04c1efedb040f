//! `pilaster plugin install`: unpacks a package into `plugins` beside the config. It never runs the plugin's code.

use anyhow::{Context, Result};
use plugin_host::Platform;

use super::installation::Installation;
use super::package::Package;
use super::user_config::UserConfig;
use crate::cli::arguments::PluginInstallArgs;
use crate::settings::ConfigChange;

const TRUST_WARNING: &str = "A plugin is trusted native code: it can do anything that you can do on this computer. \
                             Run it only if you trust its author.";

pub fn run(PluginInstallArgs { file, enable, config }: PluginInstallArgs) -> Result<()> {
    let package = Package::read(&file)?;
    let manifest = package.manifest.clone();
    let contents = package.into_files_for(&Platform::current()).with_context(|| file.display().to_string())?;
    let config = UserConfig::open(config)?;
    let installation = Installation::open(&config.plugins_folder(), &manifest.name)?;

    let was_enabled = config.plugin_table(&manifest.name).is_some_and(|table| table.enabled);
    let mut changes = Vec::new();
    if enable && !was_enabled {
        changes.push(ConfigChange::EnablePlugin(manifest.name.clone(), true));
    }
    installation.install(&contents, || {
        // The game looks for plugins beside the config file, so the file is needed even without `--enable`.
        config.create_if_missing()?;
        config.change(&changes)
    })?;

    let verb = if installation.exists { "Upgraded to" } else { "Installed" };
    let mut text = format!("{verb} {} in {}", manifest.summary(), installation.folder.display());
    text += &installation.kept_files_text();
    if !config.exists {
        text += &format!("\nWrote the default settings to {}", config.path.display());
    }
    text += &format!("\n{TRUST_WARNING}\n{}", state_text(&config, &manifest.name, enable || was_enabled));
    crate::cli::print(text)
}

/// Says whether the installed plugin will run, and if it will not, how to make it run.
fn state_text(config: &UserConfig, name: &str, is_enabled: bool) -> String {
    if let Some(table) = config.plugin_table(name)
        && let Some(library) = &table.library
    {
        return format!(
            "{}: [plugins.{name}] loads {}. To use the installed plugin, delete that table's `library` line.",
            table.place,
            library.display()
        );
    }
    if is_enabled {
        return format!("It is turned on in {}", config.path.display());
    }
    format!("It is turned off. Turn it on in the Plugins menu or with `--enable`, or try it with `--plugin {name}`.")
}
