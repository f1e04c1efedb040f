//! `pilaster plugin list`, and the loading of a plugin's library in a child process, where a crash does no harm.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use plugin_host::{PluginFolders, PluginLoader, same_name};

use super::child::{self, ChildMessage, ChildOutcome};
use crate::settings::{self, ConfigStore};
use session::files;

pub fn run(config: Option<PathBuf>) -> Result<()> {
    let config = match settings::find(config) {
        Some(path) => ConfigStore::open(Some(path))?.config(),
        // There is no settings file yet, so use the one that the first `play` will write and run with.
        None => ConfigStore::holding(settings::DEFAULT_TEXT)?.config(),
    };
    let folders = PluginFolders::new(config.folder.as_deref());
    let mut plugins = Vec::from_iter(
        config.plugins.iter().map(|table| (table.name.clone(), table.enabled, table.find_library(&folders))),
    );
    let is_unlisted = |(name, _): &(String, PathBuf)| !config.plugins.iter().any(|table| same_name(&table.name, name));
    plugins
        .extend(folders.installed().into_iter().filter(is_unlisted).map(|(name, library)| (name, false, Ok(library))));

    let width = plugins.iter().map(|(name, ..)| name.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for (name, enabled, library) in plugins {
        let (state, about, place) =
            match library.map(|library| (read_description(&library), library.display().to_string())) {
                Ok((Ok(description), place)) => {
                    (if enabled { "on" } else { "off" }, description, format!("{:width$}           {place}\n", ""))
                }
                Ok((Err(error), _)) => ("broken", format!("{error:#}"), String::new()),
                Err(_) => ("missing", "no library has been built or installed".to_owned(), String::new()),
            };
        text += &format!("{name:width$}  {state:7}  {about}\n{place}");
    }
    if text.is_empty() {
        text += "There are no plugins. `pilaster plugin new DIR` creates one.\n";
    }
    writeln!(std::io::stdout(), "{text}\nPlugins are looked for in: {}", folders.names())
        .context("cannot write the list")
}

fn read_description(library: &Path) -> Result<String> {
    let mut description = String::new();
    let ending = child::run(&["describe".as_ref(), "--".as_ref(), library.as_os_str()], true, |report| {
        if let ChildMessage::Found(found) = report {
            description = found;
        }
    });
    match ending.context("cannot start another copy of this program")? {
        ChildOutcome::Done(outcome) => outcome.map(|()| description).map_err(anyhow::Error::msg),
        ChildOutcome::Died(how) => bail!("{}: it {how} as it was loaded", library.display()),
    }
}

/// The part of [`read_description`] that runs in the child process.
pub fn describe(library: &Path) -> Result<()> {
    let described = PluginLoader::new(files::read, None).load(library).map(|code| {
        ChildMessage::Found(code.description.replace(char::is_control, " ")).send();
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
