//! `pilaster plugin check`: watches over a trial, and gives the verdict.

use std::ffi::OsStr;
use std::io::Write;

use anyhow::{Context, Result, bail};

use super::child::{self, Ending, Report};
use crate::cli::arguments::Subject;

pub fn run(Subject { library, config }: &Subject) -> Result<()> {
    let mut arguments: Vec<&OsStr> = vec!["drive".as_ref()];
    arguments.extend(config.iter().flat_map(|config| ["--config".as_ref(), config.as_os_str()]));
    arguments.extend(["--".as_ref(), library.as_os_str()]);
    let mut doing = String::from("starting");
    let ending = child::run(&arguments, false, |report| match report {
        Report::Doing(step) => doing = step,
        // A closed pipe is reported with the verdict.
        Report::Found(line) => _ = writeln!(std::io::stdout(), "{line}"),
        Report::Done(_) => {}
    });
    match ending.context("cannot start another copy of this program")? {
        Ending::Done(Ok(())) => {
            writeln!(std::io::stdout(), "{} passed", library.display()).context("cannot write the result")
        }
        Ending::Done(Err(fault)) => bail!("{} failed while {doing}: {fault}", library.display()),
        Ending::Died(how) => bail!("{} failed while {doing}: it {how}", library.display()),
    }
}
