//! How the program ends when it cannot go on: with an error in words, or after a panic, with a report.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::io::Write;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;

use anyhow::Result;

use crate::{config, files};

/// What Rust itself exits with after a panic.
const PANICKED: u8 = 101;
const WRONG_USAGE: u8 = 2;
/// A box does not wrap its text on every platform.
const BOX_WIDTH: usize = 80;

/// What was said of the first panic. Any others follow from it.
static APOLOGY: OnceLock<String> = OnceLock::new();

/// Unwinding closes the window, which gives back the mouse and the display, before any box is shown.
pub fn guard(config_flag: Option<PathBuf>, shows_box: bool, work: impl FnOnce() -> Result<()>) -> ExitCode {
    let folder = config::usual_path(config_flag).as_deref().and_then(Path::parent).map(config::data_folder);
    // Written as it happens, since a panic on the sound device's thread ends the process with no unwinding.
    panic::set_hook(Box::new(move |panic| {
        APOLOGY.get_or_init(|| {
            let apology = apologise(panic, folder.as_deref());
            say(&apology);
            apology
        });
    }));
    let (text, code) = match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => {
            say(&format!("{error:#}"));
            (format!("{error:#}"), ExitCode::FAILURE)
        }
        Err(_) => (APOLOGY.get().cloned().unwrap_or_default(), PANICKED.into()),
    };
    if shows_box {
        show_box(&text);
    }
    code
}

/// Prints a usage error, or the text for `--help`. A shortcut or a launcher has no terminal, so it gets a box too.
pub fn refuse_usage(error: &clap::Error) -> ExitCode {
    _ = error.print();
    if !error.use_stderr() {
        return ExitCode::SUCCESS;
    }
    if sdl::settle_in() {
        show_box(error.to_string().trim_start_matches("error: "));
    }
    WRONG_USAGE.into()
}

fn show_box(text: &str) {
    sdl::show_error(&textwrap::fill(text, textwrap::Options::new(BOX_WIDTH).break_words(false)));
}

/// Not through the log, which RUST_LOG could silence. There is nowhere to report a failure.
fn say(error: &str) {
    _ = writeln!(std::io::stderr(), "error: {error}");
}

fn apologise(panic: &PanicHookInfo<'_>, folder: Option<&Path>) -> String {
    let place = panic.location().map(ToString::to_string).unwrap_or_default();
    let cause = format!("{} ({place})", panic.payload_as_str().unwrap_or("an unknown panic"));
    let report = format!(
        "Pilaster {} crashed on {OS} {ARCH}.\n\nCause: {cause}\nThread: {}\nCommand: {:?}\n\n{}",
        env!("CARGO_PKG_VERSION"),
        std::thread::current().name().unwrap_or("unnamed"),
        Vec::from_iter(std::env::args_os()),
        Backtrace::force_capture()
    );
    let name = format!("pilaster-crash-{}.txt", UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
    let mut places =
        folder.map(Path::to_owned).into_iter().chain([std::env::temp_dir()]).map(|folder| folder.join(&name));
    let ending = match places.find(|path| files::replace_with_folders(path, report.as_bytes()).is_ok()) {
        Some(path) => format!("Please send this report to whoever you had Pilaster from:\n{}", path.display()),
        None => format!("This report could not be saved:\n{report}"),
    };
    format!("Pilaster has crashed, through a fault of its own: {cause}\n{ending}")
}
