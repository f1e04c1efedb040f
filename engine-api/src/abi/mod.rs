//! The C ABI, from which `include/pilaster.h` is generated. Its rules open that header.
//!
//! To grow it, add a constant, or add fields to a struct from its present size on, so that they
//! never hide in its padding. Zero in a new field must mean what its absence did.

mod data;
mod functions;
mod text;

use std::ffi::c_void;

pub use data::*;
pub use functions::Host;
pub use text::Text;

/// Changes only if the ABI breaks. Additions show in the `size` of a struct instead.
pub const PILASTER_ABI_VERSION: u32 = 1;

/// Draws after the world and before the HUD.
pub const PILASTER_UNDER_HUD: u32 = 0;
/// Draws after the HUD.
pub const PILASTER_OVER_HUD: u32 = 1;

/// A plugin flag: two instances cannot live at once, so a reload destroys the old before it creates the
/// new. If the new fails, the old code is started again.
pub const PILASTER_EXCLUSIVE: u32 = 1;

/// Logged as an error. It does not stop the plugin.
pub const PILASTER_LOG_ERROR: u32 = 1;
/// Logged as a warning.
pub const PILASTER_LOG_WARNING: u32 = 2;
/// Logged as information.
pub const PILASTER_LOG_INFO: u32 = 3;
/// Logged only with `RUST_LOG=plugin=debug`.
pub const PILASTER_LOG_DEBUG: u32 = 4;

/// The type of `pilaster_plugin`.
pub type Entry = unsafe extern "C" fn(host_abi_version: u32) -> *const Descriptor;

/// What a library says of itself. It and its text must last as long as the process.
/// Any callback may be null. In each frame come `input`, any `event`s, `update` and `draw`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Descriptor {
    /// The size of this struct.
    pub size: u32,
    /// `PILASTER_ABI_VERSION`.
    pub abi_version: u32,
    /// The NAME of `[plugins.NAME]`: letters, digits, `-` and `_`. A leading `pilaster-` is dropped.
    pub name: Text<'static>,
    /// One line for `pilaster plugin list`.
    pub description: Text<'static>,
    /// `PILASTER_UNDER_HUD` or `PILASTER_OVER_HUD`, unless the player says otherwise.
    pub layer: u32,
    /// Lower is drawn first, unless the player says otherwise.
    pub order: i32,
    /// 0 or `PILASTER_EXCLUSIVE`.
    pub flags: u32,
    /// A game whose `PilasterHost` is smaller than this refuses the plugin. Give `sizeof(PilasterHost)`.
    pub least_host_size: u32,
    /// Makes an instance, and returns the handle that the other callbacks get. Null will do.
    /// Game thread; `host` lasts until it returns.
    pub create: Option<unsafe extern "C" fn(host: *mut Host) -> *mut c_void>,
    /// The last call to an instance, even one that has failed; skipped if `create` failed and returned null.
    /// Game thread; `host` lasts until it returns.
    pub destroy: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host)>,
    /// Something happened. Ignore kinds that you do not know.
    /// Game thread; `host`, `view` and `event` last until it returns.
    pub event: Option<
        unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>, event: *const Event<'_>),
    >,
    /// Reports the plugin's controls, before the frame's ticks.
    /// Game thread; `host` and `view` last until it returns.
    pub input: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>)>,
    /// Adds sprites and asks for depth, before the world is drawn.
    /// Game thread; `host` and `view` last until it returns.
    pub update: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>)>,
    /// Draws, after the world and before the flip.
    /// Game thread; `host`, `view`, `canvas` and all that it points to last until it returns.
    pub draw: Option<
        unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, view: *const View<'_>, canvas: *const Canvas),
    >,
    /// Calls `keep_state`, before a reload. The instance runs on if the new library is refused.
    /// Game thread; `host` lasts until it returns.
    pub save: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host)>,
    /// Takes what an earlier build saved, if anything, after `create` and the map's start.
    /// Game thread; `host` and `state` last until it returns.
    pub restore: Option<unsafe extern "C" fn(instance: *mut c_void, host: *mut Host, state: *const u8, length: usize)>,
}

/// The frame being drawn.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Canvas {
    /// The size of this struct.
    pub size: u32,
    /// From 1 to 7680.
    pub width: u32,
    /// From 1 to 4320.
    pub height: u32,
    /// Bytes from one row of `pixels` to the next. Those past `width` are not yours.
    pub stride: u32,
    /// Palette indices, from the top left.
    pub pixels: *mut u8,
    /// For each pixel, map units ahead of the eye, in rows of `width`. Null unless this plugin asked.
    pub depth: *const u16,
    /// The 256 colours that this one frame is shown in, as red, green and blue. Change them freely.
    pub palette: *mut u8,
}

/// Copies a struct that the other side may know as longer or shorter. Fields that it lacks are zero.
///
/// # Safety
/// `from` must be null, or point to as many bytes as the `u32` there says. `T` must allow all zeros.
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

/// A C array, whose pointer may be null if it is empty.
///
/// # Safety
/// Unless null, `first` must point to `count` values that last for `'a`.
pub(crate) unsafe fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    if first.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } }
}
