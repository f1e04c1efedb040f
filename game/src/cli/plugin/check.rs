//! `pilaster plugin check`: runs the check's steps in a child process, and prints the result.

use std::ffi::OsStr;
use std::io::Write;

use anyhow::{Context, Result, bail};

use super::child::{self, ChildMessage, ChildOutcome};
use crate::cli::arguments::PluginCheckArgs;

pub fn run(PluginCheckArgs { library, files, demo, config }: &PluginCheckArgs) -> Result<()> {
    let mut arguments: Vec<&OsStr> = vec!["drive".as_ref()];
    if let Some(config) = config {
        arguments.extend(["--config".as_ref(), config.as_os_str()]);
    }
    if let Some(demo) = demo {
        arguments.extend(["--demo".as_ref(), demo.as_os_str()]);
    }
    arguments.extend(["--".as_ref(), library.as_os_str()]);
    arguments.extend(files.iter().map(|file| file.as_os_str()));
    let mut current_step = String::from("starting");
    let ending = child::run(&arguments, false, |report| match report {
        ChildMessage::Doing(step) => current_step = step,
        // A closed pipe is ignored here, and reported when the final result is written.
        ChildMessage::Found(line) => _ = writeln!(std::io::stdout(), "{line}"),
        ChildMessage::Done(_) => {}
    });
    match ending.context("cannot start another copy of this program")? {
        ChildOutcome::Done(Ok(())) => {
            writeln!(std::io::stdout(), "{} passed", library.display()).context("cannot write the result")
        }
        ChildOutcome::Done(Err(error)) => bail!("{} failed while {current_step}: {error}", library.display()),
        ChildOutcome::Died(how) => bail!("{} failed while {current_step}: it {how}", library.display()),
    }
}
