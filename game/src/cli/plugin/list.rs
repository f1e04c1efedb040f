//! `pilaster plugin list`, and asking a library about itself from a safe distance.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use plugin_host::{Folders, Loader, same_name};

use super::child::{self, Ending, Report};
use crate::config::{self, Store};
use crate::files;

pub fn run(config: Option<PathBuf>) -> Result<()> {
    let config = match config::find(config) {
        Some(path) => Store::open(Some(path))?.config(),
        // What the first `play` will write, and run.
        None => Store::holding(config::DEFAULT_TEXT)?.config(),
    };
    let folders = Folders::new(config.folder.as_deref());
    let mut plugins = Vec::from_iter(
        config.plugins.iter().map(|table| (table.name.clone(), table.enabled, table.find_library(&folders))),
    );
    let is_unlisted = |(name, _): &(String, PathBuf)| !config.plugins.iter().any(|table| same_name(&table.name, name));
    plugins
        .extend(folders.installed().into_iter().filter(is_unlisted).map(|(name, library)| (name, false, Ok(library))));

    let width = plugins.iter().map(|(name, ..)| name.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for (name, enabled, library) in plugins {
        let (state, about, place) = match library.map(|library| (ask(&library), library.display().to_string())) {
            Ok((Ok(description), place)) => {
                (if enabled { "on" } else { "off" }, description, format!("{:width$}           {place}\n", ""))
            }
            Ok((Err(error), _)) => ("broken", format!("{error:#}"), String::new()),
            Err(_) => ("missing", "no library has been built or installed".to_owned(), String::new()),
        };
        text += &format!("{name:width$}  {state:7}  {about}\n{place}");
    }
    if text.is_empty() {
        text += "There are no plugins. `pilaster plugin new DIR` starts one.\n";
    }
    writeln!(std::io::stdout(), "{text}\nPlugins are looked for in: {}", folders.names())
        .context("cannot write the list")
}

fn ask(library: &Path) -> Result<String> {
    let mut description = String::new();
    let ending = child::run(&["describe".as_ref(), "--".as_ref(), library.as_os_str()], true, |report| {
        if let Report::Found(found) = report {
            description = found;
        }
    });
    match ending.context("cannot start another copy of this program")? {
        Ending::Done(outcome) => outcome.map(|()| description).map_err(anyhow::Error::msg),
        Ending::Died(how) => bail!("{}: it {how} as it was loaded", library.display()),
    }
}

/// The child's side of [`ask`].
pub fn describe(library: &Path) -> Result<()> {
    let described = Loader::new(files::read, None).load(library).map(|code| {
        Report::Found(code.description.replace(char::is_control, " ")).send();
    });
    Report::Done(described.map_err(|error| format!("{error:#}"))).send();
    Ok(())
}

/// Only death counts. The game finds any lesser fault for itself, and does without the trial if
/// this program has been replaced on disk.
pub fn vet(library: &Path) -> Result<()> {
    match child::run(&["describe".as_ref(), "--".as_ref(), library.as_os_str()], true, |_| {}) {
        Ok(Ending::Died(how)) => bail!("it {how} when it was tried in another process; build it again"),
        _ => Ok(()),
    }
}
