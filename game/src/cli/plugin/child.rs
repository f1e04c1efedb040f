//! Runs a plugin's code in another copy of this program, which may crash or hang in its place.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Sets reports apart from whatever the plugin prints.
const MARK: &str = "\u{1e}pilaster ";
/// From one report to the next.
const PATIENCE: Duration = Duration::from_secs(5);

/// What a child tells its parent.
#[derive(Serialize, Deserialize)]
pub enum Report {
    /// What it is about to do.
    Doing(String),
    /// Something for the user.
    Found(String),
    /// The last report of all.
    Done(Result<(), String>),
}

impl Report {
    pub fn send(&self) {
        println!("\n{MARK}{}", serde_json::to_string(self).expect("a report is only text"));
    }
}

pub enum Ending {
    Done(Result<(), String>),
    /// How, in words.
    Died(String),
}

/// `hear` is given every report but the last. A `quiet` child's own output is thrown away.
pub fn run(arguments: &[&OsStr], quiet: bool, mut hear: impl FnMut(Report)) -> std::io::Result<Ending> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("plugin").args(arguments).stdin(Stdio::null()).stdout(Stdio::piped());
    // CREATE_NO_WINDOW: a game that has left its console would otherwise flash a new one.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, if quiet { 0x0800_0000 } else { 0 });
    let mut child = command.stderr(if quiet { Stdio::null() } else { Stdio::inherit() }).spawn()?;
    let (output, (sender, reports)) = (child.stdout.take().expect("it was piped"), mpsc::channel());
    std::thread::spawn(move || {
        for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            match line.strip_prefix(MARK).and_then(|report| serde_json::from_str::<Report>(report).ok()) {
                Some(report) => _ = sender.send(report),
                None if quiet || line.is_empty() => {}
                None => eprintln!("{line}"),
            }
        }
    });
    let (mut done, mut deadline) = (None, Instant::now() + PATIENCE);
    let status = loop {
        match reports.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(Report::Done(outcome)) => done = Some(outcome),
            Ok(report) => {
                deadline = Instant::now() + PATIENCE;
                hear(report);
            }
            Err(RecvTimeoutError::Disconnected) if Instant::now() < deadline => match child.try_wait()? {
                Some(status) => break status,
                None => std::thread::sleep(Duration::from_micros(200)),
            },
            Err(_) => {
                child.kill()?;
                child.wait()?;
                return Ok(Ending::Died(format!("hung for {} seconds", PATIENCE.as_secs())));
            }
        }
    };
    Ok(done.filter(|_| status.success()).map_or_else(|| Ending::Died(death(status)), Ending::Done))
}

fn death(status: ExitStatus) -> String {
    // On Windows a crash is an exit code with its top bit set.
    if status.code().is_some_and(|code| code >= 0) {
        format!("ended the process ({status})")
    } else {
        format!("crashed ({status})")
    }
}
