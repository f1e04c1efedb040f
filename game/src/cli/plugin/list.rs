//! `pilaster plugin list`, and the loading of a plugin's library in a child process, where a crash does no harm.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use plugin_host::{PluginFolders, PluginLoader, same_name};
use session::files;

use super::child::{self, ChildMessage, ChildOutcome};
use crate::settings::{self, Config, ConfigStore};

struct ListedPlugin {
    name: String,
    is_enabled: bool,
    /// `None` if the plugin's library was not found.
    library: Option<PathBuf>,
}

/// What a plugin's library says about itself.
pub struct PluginIdentity {
    /// The NAME in `[plugins.NAME]`.
    pub name: String,
    pub description: String,
}

pub fn run(config: Option<PathBuf>) -> Result<()> {
    let config_path = settings::usual_path(config.clone());
    let config = match settings::find(config) {
        Some(path) => ConfigStore::open(Some(path))?.config(),
        // There is no settings file yet, so use the one that the first `play` will write and run with.
        None => ConfigStore::holding(settings::first_text())?.config(),
    };
    let folders = PluginFolders::new(config_path.as_deref().and_then(Path::parent));
    let plugins = find_plugins(&config, &folders);
    let name_width = plugins.iter().map(|plugin| plugin.name.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for plugin in &plugins {
        text += &plugin.text(name_width);
    }
    if text.is_empty() {
        text += "There are no plugins. `pilaster plugin new DIR` creates one.\n";
    }
    writeln!(std::io::stdout(), "{text}\nPlugins are looked for in: {}", folders.names())
        .context("cannot write the list")
}

/// Returns the plugins in the config, and then the installed plugins that the config does not name.
fn find_plugins(config: &Config, folders: &PluginFolders) -> Vec<ListedPlugin> {
    let mut plugins = Vec::new();
    for table in &config.plugins {
        let library = table.find_library(folders).ok();
        plugins.push(ListedPlugin { name: table.name.clone(), is_enabled: table.enabled, library });
    }
    for (name, library) in folders.installed() {
        if !config.plugins.iter().any(|table| same_name(&table.name, &name)) {
            plugins.push(ListedPlugin { name, is_enabled: false, library: Some(library) });
        }
    }
    plugins
}

impl ListedPlugin {
    /// Formats the plugin's name, state and description. A plugin that loads has its library's path on a second line.
    fn text(&self, name_width: usize) -> String {
        let line = |name: &str, state: &str, about: &str| format!("{name:name_width$}  {state:7}  {about}\n");
        let Some(library) = &self.library else {
            return line(&self.name, "missing", "no library has been built or installed");
        };
        match read_identity(library) {
            Ok(PluginIdentity { description, .. }) => {
                let state = if self.is_enabled { "on" } else { "off" };
                let path_line = line("", "", &library.display().to_string());
                line(&self.name, state, &description) + &path_line
            }
            Err(error) => line(&self.name, "broken", &format!("{error:#}")),
        }
    }
}

/// Loads a library in a child process, and returns its name and description.
pub fn read_identity(library: &Path) -> Result<PluginIdentity> {
    let mut line = String::new();
    let ending = child::run(&["describe".as_ref(), "--".as_ref(), library.as_os_str()], true, |report| {
        if let ChildMessage::Found(found) = report {
            line = found;
        }
    });
    let (name, description) = line.split_once(' ').unwrap_or((&line, ""));
    let identity = PluginIdentity { name: name.to_owned(), description: description.to_owned() };
    match ending.context("cannot start another copy of this program")? {
        ChildOutcome::Done(outcome) => outcome.map(|()| identity).map_err(anyhow::Error::msg),
        ChildOutcome::Died(how) => bail!("{}: it {how} as it was loaded", library.display()),
    }
}

/// The part of [`read_identity`] that runs in the child process.
pub fn describe(library: &Path) -> Result<()> {
    let described = PluginLoader::new(files::read, None).load(library).map(|code| {
        let description = code.description.replace(char::is_control, " ");
        ChildMessage::Found(format!("{} {description}", code.name)).send();
    });
    ChildMessage::Done(described.map_err(|error| format!("{error:#}"))).send();
    Ok(())
}

/// Loads a library in a child process, and fails only if the child dies. The game finds any lesser error when it
/// loads the library itself. The test is skipped if this program has been replaced on disk.
pub fn test_load(library: &Path) -> Result<()> {
    match child::run(&["describe".as_ref(), "--".as_ref(), library.as_os_str()], true, |_| {}) {
        Ok(ChildOutcome::Died(how)) => bail!("it {how} when it was tried in another process; build it again"),
        _ => Ok(()),
    }
}
