//! A program that was started with a click has no terminal: it needs no console, and its errors need a box.

use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};

/// The Linux launcher sets it, since nothing else tells its child from a script's.
const CLICKED: &str = "PILASTER_DIALOGS";

/// Whether the program was started with a click. If Windows made a console for that, this closes it.
pub fn settle_in() -> bool {
    #[cfg(windows)]
    let is_clicked = leave_own_console();
    // The Finder has launchd start it.
    #[cfg(not(windows))]
    let is_clicked = cfg!(target_os = "macos") && std::os::unix::process::parent_id() == 1;
    is_clicked || std::env::var_os(CLICKED).is_some_and(|value| value == "1")
}

/// The program is a console one, so that a terminal waits for it and has its output and exit code.
#[cfg(windows)]
fn leave_own_console() -> bool {
    use std::io::IsTerminal;
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, SetStdHandle};

    let (stderr, mut sharers) = (std::io::stderr(), [0; 2]);
    let is_redirected = !stderr.is_terminal() && !stderr.as_raw_handle().is_null();
    // SAFETY: it writes at most the two numbers that there is room for.
    let is_alone = !is_redirected && unsafe { GetConsoleProcessList(sharers.as_mut_ptr(), 2) } <= 1;
    if is_alone {
        // SAFETY: neither takes memory. With no handle, logs go nowhere, and not to a file that is given the old number.
        unsafe {
            FreeConsole();
            SetStdHandle(STD_ERROR_HANDLE, std::ptr::null_mut());
        }
    }
    is_alone
}

/// Waits until it is dismissed. With no display, it does nothing.
pub fn show_error(text: &str) {
    _ = show_simple_message_box(MessageBoxFlag::ERROR, "Pilaster cannot go on", text, None);
}
