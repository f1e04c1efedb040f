//! Shows on stderr how long work is going. Short work shows nothing.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(400);
const BAR_WIDTH: usize = 30;

/// What is being done, and the share of each of its parts that is, with that part's weight.
#[derive(Default)]
pub struct Progress(Mutex<(&'static str, Vec<[f64; 2]>)>);

impl Progress {
    /// A terminal gets a bar. Anything else, such as a map editor's log, gets a line when the text changes.
    pub fn during<Made>(work: impl FnOnce(&Self) -> Made) -> Made {
        let (progress, (running, ended)) = (&Self::default(), channel::<()>());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let (mut out, mut shown) = (std::io::stderr(), String::new());
                let is_terminal = out.is_terminal();
                while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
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

    /// With no weights, it shows no share.
    pub fn begin(&self, stage: &'static str, weights: impl IntoIterator<Item = usize>) {
        if let Ok(mut state) = self.0.lock() {
            *state = (stage, weights.into_iter().map(|weight| [0.0, weight.max(1) as f64]).collect());
        }
    }

    pub fn set(&self, part: usize, share: f64) {
        if let Ok(mut state) = self.0.lock() {
            state.1[part][0] = share;
        }
    }

    fn text(&self, has_bar: bool) -> String {
        let Ok(state) = self.0.lock() else { return String::new() };
        let (stage, parts) = &*state;
        let done = parts.iter().map(|[share, weight]| share * weight).sum::<f64>()
            / parts.iter().map(|[_, weight]| weight).sum::<f64>();
        match has_bar {
            _ if parts.is_empty() => format!("{stage}..."),
            true => {
                format!("{stage} [{:BAR_WIDTH$}] {:.0}%", "=".repeat((done * BAR_WIDTH as f64) as usize), done * 100.0)
            }
            false => format!("{stage}: {:.0}%", done * 100.0),
        }
    }
}
