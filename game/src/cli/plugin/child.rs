//! Runs a plugin's code in a child copy of this program, so that a crash or a hang does not affect the parent.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Marks the child's messages, to tell them apart from anything that the plugin prints.
const MESSAGE_PREFIX: &str = "\u{1e}pilaster ";
/// The longest wait between two messages. A child that takes longer has hung.
const MESSAGE_TIMEOUT: Duration = Duration::from_secs(5);

/// A message from the child process to its parent.
#[derive(Serialize, Deserialize)]
pub enum ChildMessage {
    /// The step that the child is about to run.
    Doing(String),
    /// A line of text for the user.
    Found(String),
    /// The final message, with the result.
    Done(Result<(), String>),
}

impl ChildMessage {
    pub fn send(&self) {
        println!("\n{MESSAGE_PREFIX}{}", serde_json::to_string(self).expect("a message is only text"));
    }
}

pub enum ChildOutcome {
    Done(Result<(), String>),
    /// The child crashed, hung or exited abnormally. The text says which, as in "hung for 5 seconds".
    Died(String),
}

/// Runs `pilaster plugin` with the given arguments. `on_message` receives every message except `Done`. If `quiet` is
/// set, the child's other output is discarded.
pub fn run(
    arguments: &[&OsStr],
    quiet: bool,
    mut on_message: impl FnMut(ChildMessage),
) -> std::io::Result<ChildOutcome> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("plugin").args(arguments).stdin(Stdio::null()).stdout(Stdio::piped());
    // The flag is CREATE_NO_WINDOW. Without it, a game that has detached from its console would flash a new console.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, if quiet { 0x0800_0000 } else { 0 });
    let mut child = command.stderr(if quiet { Stdio::null() } else { Stdio::inherit() }).spawn()?;
    let output = child.stdout.take().expect("stdout was piped");
    let (sender, messages) = mpsc::channel();
    std::thread::spawn(move || {
        for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            match line
                .strip_prefix(MESSAGE_PREFIX)
                .and_then(|message| serde_json::from_str::<ChildMessage>(message).ok())
            {
                Some(message) => _ = sender.send(message),
                None if quiet || line.is_empty() => {}
                None => eprintln!("{line}"),
            }
        }
    });
    let mut done = None;
    let mut deadline = Instant::now() + MESSAGE_TIMEOUT;
    let status = loop {
        match messages.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(ChildMessage::Done(outcome)) => done = Some(outcome),
            Ok(message) => {
                deadline = Instant::now() + MESSAGE_TIMEOUT;
                on_message(message);
            }
            Err(RecvTimeoutError::Disconnected) if Instant::now() < deadline => match child.try_wait()? {
                Some(status) => break status,
                None => std::thread::sleep(Duration::from_micros(200)),
            },
            Err(_) => {
                child.kill()?;
                child.wait()?;
                return Ok(ChildOutcome::Died(format!("hung for {} seconds", MESSAGE_TIMEOUT.as_secs())));
            }
        }
    };
    match done {
        Some(outcome) if status.success() => Ok(ChildOutcome::Done(outcome)),
        _ => Ok(ChildOutcome::Died(describe_exit(status))),
    }
}

fn describe_exit(status: ExitStatus) -> String {
    // On Windows a crash is an exit code with its top bit set.
    if status.code().is_some_and(|code| code >= 0) {
        format!("ended the process ({status})")
    } else {
        format!("crashed ({status})")
    }
}
