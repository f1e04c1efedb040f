//! Shows the progress of long work on stderr. Short work shows nothing.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

const UPDATE_INTERVAL: Duration = Duration::from_millis(400);
const BAR_WIDTH: usize = 30;

/// A progress display that several threads can update.
#[derive(Default)]
pub struct ProgressDisplay(Mutex<ProgressState>);

#[derive(Default)]
struct ProgressState {
    /// The name of the current stage, such as "building".
    stage: &'static str,
    parts: Vec<ProgressPart>,
}

struct ProgressPart {
    /// The fraction of this part that is done, from 0 to 1.
    done: f64,
    /// The size of this part, relative to the other parts.
    weight: f64,
}

impl ProgressDisplay {
    /// Runs `work` and shows its progress. A terminal gets a progress bar. Any other stderr, such as a map editor's
    /// log, gets a new line whenever the text changes.
    pub fn during<T>(work: impl FnOnce(&Self) -> T) -> T {
        let progress = &Self::default();
        // Nothing is sent. Dropping `running` tells the display thread that the work has ended.
        let (running, ended) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut out = std::io::stderr();
                let mut shown = String::new();
                let is_terminal = out.is_terminal();
                while ended.recv_timeout(UPDATE_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    let text = progress.text(is_terminal);
                    if text != shown {
                        let width = shown.len();
                        drop(if is_terminal { write!(out, "\r{text:width$}") } else { writeln!(out, "{text}") });
                    }
                    shown = text;
                }
                if is_terminal && !shown.is_empty() {
                    drop(write!(out, "\r{:1$}\r", "", shown.len()));
                }
            });
            let _running = running;
            work(progress)
        })
    }

    /// Starts a stage that has one part for each weight. With no weights, no percentage is shown.
    pub fn begin(&self, stage: &'static str, weights: impl IntoIterator<Item = usize>) {
        if let Ok(mut state) = self.0.lock() {
            let parts = weights.into_iter().map(|weight| ProgressPart { done: 0.0, weight: weight.max(1) as f64 });
            *state = ProgressState { stage, parts: parts.collect() };
        }
    }

    pub fn set(&self, part: usize, done: f64) {
        if let Ok(mut state) = self.0.lock() {
            state.parts[part].done = done;
        }
    }

    fn text(&self, has_bar: bool) -> String {
        let Ok(state) = self.0.lock() else { return String::new() };
        let ProgressState { stage, parts } = &*state;
        let done = parts.iter().map(|part| part.done * part.weight).sum::<f64>()
            / parts.iter().map(|part| part.weight).sum::<f64>();
        match has_bar {
            _ if parts.is_empty() => format!("{stage}..."),
            true => {
                format!("{stage} [{:BAR_WIDTH$}] {:.0}%", "=".repeat((done * BAR_WIDTH as f64) as usize), done * 100.0)
            }
            false => format!("{stage}: {:.0}%", done * 100.0),
        }
    }
}
