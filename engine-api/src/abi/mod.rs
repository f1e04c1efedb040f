//! The C ABI, from which `include/pilaster.h` is generated. The ABI's rules are at the top of that header.
//!
//! To extend the ABI, add a constant, or add fields to the end of a struct. A new field must start at or after the
//! struct's present size, so that it never lies in the old padding. Zero in a new field must give the same behaviour as
//! before the field existed.

mod actors;
mod effects;
mod events;
mod functions;
mod gameplay_data;
mod gameplay_functions;
mod map;
mod pictures;
mod text;
mod view;

use std::ffi::c_void;

pub use actors::*;
pub use effects::*;
pub use events::*;
pub use functions::Host;
pub use gameplay_data::*;
pub use gameplay_functions::*;
pub use map::*;
pub use pictures::*;
pub use text::Text;
pub use view::*;

/// The ABI's version, which changes only if compatibility breaks. Additions increase a struct's `size` instead.
pub const PILASTER_ABI_VERSION: u32 = 1;

/// The layer that is drawn after the world and before the HUD.
pub const PILASTER_UNDER_HUD: u32 = 0;
/// The layer that is drawn after the HUD.
pub const PILASTER_OVER_HUD: u32 = 1;

/// A plugin flag that means that two instances cannot exist at once. A reload then destroys the old instance before it
/// creates the new one. If the new one fails, the old code is started again.
pub const PILASTER_EXCLUSIVE: u32 = 1;

/// The log level for errors. Logging an error does not stop the plugin.
pub const PILASTER_LOG_ERROR: u32 = 1;
/// The log level for warnings.
pub const PILASTER_LOG_WARNING: u32 = 2;
/// The log level for information.
pub const PILASTER_LOG_INFO: u32 = 3;
/// The log level for debug messages, which are shown only with `RUST_LOG=plugin=debug`.
pub const PILASTER_LOG_DEBUG: u32 = 4;

/// The type of `pilaster_plugin`, a library's entry point.
pub type Entry = unsafe extern "C" fn(host_abi_version: u32) -> *const Descriptor;

/// A plugin's name, options and callbacks. This struct and its strings must stay valid until the process ends. Any
/// callback may be null. Each frame calls `input`, then `event` for each event, then `control_camera`, `update`,
/// `render_world` and `draw`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Descriptor {
    /// The size of this struct.
    pub size: u32,
    /// `PILASTER_ABI_VERSION`.
    pub abi_version: u32,
    /// The NAME in `[plugins.NAME]`, made of letters, digits, `-` and `_`. A leading `pilaster-` is removed.
    pub name: Text<'static>,
    /// A one-line description, which `pilaster plugin list` shows.
    pub description: Text<'static>,
    /// `PILASTER_UNDER_HUD` or `PILASTER_OVER_HUD`. The player can override the layer.
    pub layer: u32,
    /// Plugins with a lower order are drawn first. The player can override the order.
    pub order: i32,
    /// 0 or `PILASTER_EXCLUSIVE`.
    pub flags: u32,
    /// A game whose `PilasterHost` is smaller than this size refuses the plugin. Set it to `sizeof(PilasterHost)`.
    pub least_host_size: u32,
    /// Creates an instance, and returns the handle that the other callbacks receive. The handle may be null. Runs on
    /// the game thread. `host` is valid until the callback returns.
    pub create: Option<unsafe extern "C" fn(host: *mut Host) -> *mut c_void>,
    /// Destroys an instance, even one that has failed. This is the last call to the instance, and is skipped if
    /// `create` failed and returned null. Runs on the game thread. `host` is valid until the callback returns.
    pub destroy: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host)>,
    /// Receives an event from the game. Ignore kinds of event that you do not know. Runs on the game thread. `host`,
    /// `view` and `event` are valid until the callback returns.
    pub event: Option<
        unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>, event: *const Event<'_>),
    >,
    /// Reports the state of the plugin's controls, before the frame's ticks run. Runs on the game thread. `host` and
    /// `view` are valid until the callback returns.
    pub input: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>)>,
    /// Adds to the scene and changes it, before the world is drawn. Runs on the game thread. `host` and
    /// `view` are valid until the callback returns.
    pub update: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>)>,
    /// Draws on the frame, after the world is drawn and before the frame is shown. Runs on the game thread. `host`,
    /// `view`, `canvas` and the canvas's buffers are valid until the callback returns.
    pub draw: Option<
        unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>, canvas: *const Canvas),
    >,
    /// Saves the instance's state before a reload, by calling `keep_state`. The instance keeps running if the new
    /// library is refused. Runs on the game thread. `host` is valid until the callback returns.
    pub save: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host)>,
    /// Receives the state that an earlier build saved, if there is any, after `create` and the map start event. Runs on
    /// the game thread. `host` and `state` are valid until the callback returns.
    pub restore: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, state: *const u8, length: usize)>,
    /// Moves the camera or pauses the game. The view's camera is the player's own here and in `input` and `event`. Runs
    /// on the game thread. `host` and `view` are valid until the callback returns.
    pub control_camera: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>)>,
    /// Draws the world in place of the game's renderers, and must write every pixel. A plugin that has this callback is
    /// a renderer, which the player chooses by the plugin's name. The callback may call all that `draw` may. Runs on
    /// the game thread. `host`, `view`, `canvas` and the canvas's buffers are valid until the callback returns.
    pub render_world: Option<
        unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>, canvas: *const Canvas),
    >,
    /// Gives the data to keep in a saved game, by calling `keep_state` with up to 16 MiB. Runs on the game thread.
    /// `host` is valid until the callback returns.
    pub save_to_game: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host)>,
    /// Receives the data from a saved game, after the map start event. `data` is null when a new game begins, or when
    /// the save has nothing from this plugin. Runs on the game thread. `host` and `data` are valid until the callback
    /// returns.
    pub load_from_game:
        Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, data: *const u8, length: usize)>,
    /// The part of the plugin that changes the game, or null.
    pub gameplay: Option<&'static GameplayCallbacks>,
}

pub(crate) const fn own_size<T>() -> u32 {
    size_of::<T>() as u32
}

/// Copies a struct that may be longer or shorter on the other side of the ABI. Missing fields are set to zero.
///
/// # Safety
/// `from` must be null, or point to a `u32` that gives the number of readable bytes at `from`. All zeros must be a
/// valid `T`.
#[inline]
pub(crate) unsafe fn read_sized<T>(from: *const T) -> Option<T> {
    // SAFETY: no more than `size` bytes are read, and no more than a `T` is written.
    unsafe {
        let size = *from.cast::<u32>().as_ref()? as usize;
        if size >= size_of::<T>() {
            return Some(from.read());
        }
        let mut whole = std::mem::MaybeUninit::<T>::zeroed();
        from.cast::<u8>().copy_to_nonoverlapping(whole.as_mut_ptr().cast(), size);
        Some(whole.assume_init())
    }
}

/// Makes a slice from a C array. The pointer may be null if the array is empty.
///
/// # Safety
/// `first` must be null, or point to `count` values that are valid for `'a`.
pub(crate) unsafe fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller guarantees that `first` points to `count` values.
    if first.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } }
}
