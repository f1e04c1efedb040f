//! `pilaster plugin check`: runs the check's steps in a child process, and prints the result.

use std::ffi::OsStr;
use std::io::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::child::{self, ChildMessage, ChildOutcome};
use super::gameplay_check;
use crate::cli::arguments::PluginCheckArgs;

impl PluginCheckArgs {
    /// The arguments with which a child process does its part of this check. `command` comes first.
    pub(super) fn for_child<'a>(&'a self, command: &[&'a str]) -> Vec<&'a OsStr> {
        let mut arguments = Vec::from_iter(command.iter().map(|&word| OsStr::new(word)));
        if let Some(config) = &self.config {
            arguments.extend(["--config".as_ref(), config.as_os_str()]);
        }
        if let Some(demo) = &self.demo {
            arguments.extend(["--demo".as_ref(), demo.as_os_str()]);
        }
        arguments.extend(["--".as_ref(), self.library.as_os_str()]);
        arguments.extend(self.files.iter().map(|file| file.as_os_str()));
        arguments
    }
}

pub fn run(arguments: &PluginCheckArgs) -> Result<()> {
    let library = &arguments.library;
    let gameplay_report =
        gameplay_check::check(arguments).map_err(|error| anyhow!("{} failed {error:#}", library.display()))?;
    let uses_files = arguments.demo.is_some() || !gameplay_report.is_empty();
    ensure!(uses_files || arguments.files.is_empty(), "this plugin has no gameplay, so FILES need a --demo to play");
    let mut current_step = String::from("starting");
    let ending = child::run(&arguments.for_child(&["drive"]), false, |report| match report {
        ChildMessage::Doing(step) => current_step = step,
        // A closed pipe is ignored here, and reported when the final result is written.
        ChildMessage::Found(line) => _ = writeln!(std::io::stdout(), "{line}"),
        ChildMessage::Done(_) => {}
    });
    match ending.context("cannot start another copy of this program")? {
        ChildOutcome::Done(Ok(())) => {
            let mut lines = gameplay_report;
            lines.push(format!("{} passed", library.display()));
            writeln!(std::io::stdout(), "{}", lines.join("\n")).context("cannot write the result")
        }
        ChildOutcome::Done(Err(error)) => bail!("{} failed while {current_step}: {error}", library.display()),
        ChildOutcome::Died(how) => bail!("{} failed while {current_step}: it {how}", library.display()),
    }
}
