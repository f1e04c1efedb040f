//! Support for starting the program from the desktop. Such a program has no terminal, so it needs no console, and must
//! show errors in a message box.

use std::sync::OnceLock;

use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};

/// The Linux launcher sets this environment variable. Nothing else shows whether the launcher or a script started the
/// program.
const DESKTOP_LAUNCH_VARIABLE: &str = "PILASTER_DIALOGS";

static APP_NAME: OnceLock<String> = OnceLock::new();

/// Sets the name that message boxes and the system's sound mixer show for this program. Only the first call counts.
pub fn set_app_name(name: &str) {
    _ = APP_NAME.set(name.to_owned());
}

pub(crate) fn app_name() -> &'static str {
    APP_NAME.get().map_or("Pilaster", String::as_str)
}

/// Returns whether the program was started from the desktop with a click. If Windows made a console for the program,
/// this function closes the console.
pub fn detect_desktop_launch() -> bool {
    #[cfg(windows)]
    let is_clicked = leave_own_console();
    // A program that is opened from the Finder is a child of launchd, which is process 1.
    #[cfg(not(windows))]
    let is_clicked = cfg!(target_os = "macos") && std::os::unix::process::parent_id() == 1;
    is_clicked || std::env::var_os(DESKTOP_LAUNCH_VARIABLE).is_some_and(|value| value == "1")
}

/// Closes the console if no other process shares it and stderr is not redirected, and returns whether it did. The
/// program is built as a console application, so that a terminal waits for it and receives its output and exit code.
#[cfg(windows)]
fn leave_own_console() -> bool {
    use std::io::IsTerminal;
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, SetStdHandle};

    let (stderr, mut sharers) = (std::io::stderr(), [0; 2]);
    let is_redirected = !stderr.is_terminal() && !stderr.as_raw_handle().is_null();
    // SAFETY: the call writes at most two process ids, and `sharers` has room for two.
    let is_alone = !is_redirected && unsafe { GetConsoleProcessList(sharers.as_mut_ptr(), 2) } <= 1;
    if is_alone {
        // SAFETY: neither call accesses our memory. Clearing the handle discards the logs, which could otherwise go to
        // a file that reuses the old handle's value.
        unsafe {
            FreeConsole();
            SetStdHandle(STD_ERROR_HANDLE, std::ptr::null_mut());
        }
    }
    is_alone
}

/// Shows an error in a message box, and waits until the box is closed. Does nothing if there is no display.
pub fn show_error(text: &str) {
    _ = show_simple_message_box(MessageBoxFlag::ERROR, &format!("{} cannot go on", app_name()), text, None);
}
