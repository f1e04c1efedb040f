//! The SDL2 window, input devices and sound device. No other crate uses SDL directly.

mod egui_window;
mod events;
mod joysticks;
mod keyboard_and_mouse;
mod launch;
mod pads;
mod sound;
mod sticks;
mod window;

use std::cell::RefCell;
use std::rc::Rc;

pub use egui_window::{EguiSession, EguiWindow};
pub use events::DeviceErrors;
use events::{EventQueues, MOUSE_CONTROLS};
use joysticks::Joysticks;
use keyboard_and_mouse::{Keyboard, Mouse};
pub use launch::{detect_desktop_launch, set_app_name, show_error};
use pads::Pads;
use pilaster_api::{BackendError, Presentation};
pub use sound::SdlAudio;
pub use window::Window;

pub struct Devices {
    pub keyboard: Keyboard,
    pub mouse: Mouse,
    pub pads: Pads,
    pub joysticks: Joysticks,
    pub errors: DeviceErrors,
}

/// Each device's title and the names of its controls. This function needs no display.
pub fn all_controls() -> [(&'static str, Vec<String>); 4] {
    [
        ("Keyboard", keyboard_and_mouse::keys()),
        ("Mouse", MOUSE_CONTROLS.map(String::from).into()),
        ("Game controller", pads::controls()),
        ("Joystick", joysticks::controls()),
    ]
}

/// Video drivers that show nothing. SDL falls back to them silently, and the game would then run invisibly.
const INVISIBLE_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

/// Opens a window and its input devices.
pub fn open(
    title: &str,
    presentation: Presentation,
    kernels: raster::Kernels,
) -> Result<(Window, Devices), BackendError> {
    let video = video()?;
    // Turn off text input, because a held key can open an input method's accent picker.
    video.text_input().stop();
    let events = Rc::new(RefCell::new(EventQueues::new(&video.sdl())?));
    let window = Window::new(&video, title, presentation, kernels, Rc::clone(&events))?;
    let devices = Devices {
        keyboard: Keyboard(Rc::clone(&events)),
        mouse: Mouse(Rc::clone(&events)),
        pads: Pads(Rc::clone(&events)),
        joysticks: Joysticks(Rc::clone(&events)),
        errors: DeviceErrors(events),
    };
    Ok((window, devices))
}

fn video() -> Result<sdl2::VideoSubsystem, BackendError> {
    sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    sdl2::hint::set("SDL_APP_NAME", launch::app_name());
    if cfg!(target_os = "linux")
        && ["WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"].iter().all(|name| std::env::var_os(name).is_none())
    {
        // Wayland cannot be running, and its library would print its own error if SDL tried it.
        sdl2::hint::set("SDL_VIDEODRIVER", "x11,KMSDRM,offscreen");
    }
    let sdl = sdl2::init()?;
    let video = sdl.video().map_err(|error| no_display(&format!("SDL says: {error}")))?;
    let asked_for = std::env::var_os("SDL_VIDEODRIVER").is_some_and(|name| !name.is_empty());
    if !asked_for && INVISIBLE_DRIVERS.contains(&video.current_video_driver()) {
        return Err(no_display(&no_display_reason()));
    }
    log::info!("video driver: {}", video.current_video_driver());
    if cfg!(target_os = "linux") && video.current_video_driver() == "x11" && !has_graphics_device() {
        // Without a GPU, SDL would pick a software OpenGL, which uses three times the memory for no gain.
        sdl2::hint::set("SDL_RENDER_DRIVER", "software");
        sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    Ok(video)
}

fn has_graphics_device() -> bool {
    ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| std::path::Path::new(path).exists())
}

fn no_display_reason() -> String {
    if sdl2::video::drivers().all(|driver| INVISIBLE_DRIVERS.contains(&driver) || driver == "KMSDRM") {
        return "SDL was built without X11 or Wayland headers; install them, run `cargo clean --release -p sdl2-sys`, and build again".into();
    }
    let set = ["DISPLAY", "WAYLAND_DISPLAY"]
        .into_iter()
        .find_map(|name| Some((name, std::env::var(name).ok().filter(|value| !value.is_empty())?)));
    match set {
        Some((name, value)) => format!("nothing answers at {name}={value}"),
        None => "neither DISPLAY nor WAYLAND_DISPLAY is set".into(),
    }
}

fn no_display(cause: &str) -> BackendError {
    format!(
        "there is no display to play on: {cause}. Run Pilaster from a desktop, or use `pilaster shot`, which needs none"
    )
    .into()
}
