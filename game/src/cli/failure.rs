//! Reports fatal errors. An error ends the program with a message, and a panic also writes a crash report.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::io::Write;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;

use anyhow::Result;

use crate::packed_game::program_title;
use crate::settings;
use session::files;

/// The exit code that Rust itself uses after a panic.
const PANIC_EXIT_CODE: u8 = 101;
const USAGE_EXIT_CODE: u8 = 2;
/// Some platforms do not wrap the text of a message box, so it is wrapped here.
const MESSAGE_BOX_COLUMNS: usize = 80;

/// The message for the first panic. Any later panics are a result of the first.
static CRASH_MESSAGE: OnceLock<String> = OnceLock::new();

/// Runs `work` and reports its error or panic, also in a message box if `shows_box` is set. Unwinding closes the
/// game's window, which releases the mouse and the display, before the box is shown.
pub fn guard(config_flag: Option<PathBuf>, shows_box: bool, work: impl FnOnce() -> Result<()>) -> ExitCode {
    let folder = settings::usual_path(config_flag).as_deref().and_then(Path::parent).map(settings::data_folder);
    // The hook writes the report at once, because a panic on the audio thread ends the process without unwinding.
    panic::set_hook(Box::new(move |panic| {
        if formats::is_decoding() || session::content::is_unpacking_zip() {
            return;
        }
        CRASH_MESSAGE.get_or_init(|| {
            let message = write_crash_report(panic, folder.as_deref());
            print_error(&message);
            message
        });
    }));
    let (text, code) = match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => {
            // Some flags can be checked only when the game has started.
            if let Some(usage_error) = error.downcast_ref::<clap::Error>() {
                return report_usage_error(usage_error);
            }
            print_error(&format!("{error:#}"));
            (format!("{error:#}"), ExitCode::FAILURE)
        }
        Err(_) => (CRASH_MESSAGE.get().cloned().unwrap_or_default(), PANIC_EXIT_CODE.into()),
    };
    if shows_box {
        show_message_box(&text);
    }
    code
}

/// Prints a usage error, or the text for `--help`. A program started by a shortcut or a launcher has no terminal, so
/// an error is then shown in a message box too.
pub fn report_usage_error(error: &clap::Error) -> ExitCode {
    _ = error.print();
    if !error.use_stderr() {
        return ExitCode::SUCCESS;
    }
    if sdl::detect_desktop_launch() {
        show_message_box(error.to_string().trim_start_matches("error: "));
    }
    USAGE_EXIT_CODE.into()
}

fn show_message_box(text: &str) {
    sdl::show_error(&textwrap::fill(text, textwrap::Options::new(MESSAGE_BOX_COLUMNS).break_words(false)));
}

/// Prints straight to stderr, because RUST_LOG could silence the log. A failed write cannot be reported anywhere.
fn print_error(error: &str) {
    _ = writeln!(std::io::stderr(), "error: {error}");
}

/// Saves a crash report in `folder`, or else in the temporary folder. Returns the message for the user.
fn write_crash_report(panic: &PanicHookInfo<'_>, folder: Option<&Path>) -> String {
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
    let title = program_title();
    let ending = match places.find(|path| files::replace_with_folders(path, report.as_bytes()).is_ok()) {
        Some(path) => format!("Please send this report to whoever gave you {title}:\n{}", path.display()),
        None => format!("This report could not be saved:\n{report}"),
    };
    format!("{title} has crashed because of a bug: {cause}\n{ending}")
}
