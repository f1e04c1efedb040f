//! The state that the `host` pointer points to while one callback runs.
//!
//! The host functions must not panic. They trust a plugin's pointers, but check all of its numbers.

use std::mem::MaybeUninit;

use super::pictures::is_game_picture;
use super::{ColourTables, PluginContext, PluginState, Services};
use crate::abi::{self, Host, Sprite, Text, read_sized};

/// The plugin callback that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallbackPhase {
    Create,
    Event,
    Input,
    ControlCamera,
    Update,
    /// `draw` or `render_world`.
    Draw,
    /// `save` or `save_to_game`.
    Save,
    /// `restore` or `load_from_game`.
    Restore,
    Destroy,
}

impl CallbackPhase {
    fn name(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Event => "event",
            Self::Input => "input",
            Self::ControlCamera => "control_camera",
            Self::Update => "update",
            Self::Draw => "draw",
            Self::Save => "save",
            Self::Restore => "restore",
            Self::Destroy => "destroy",
        }
    }
}

/// Storage for a struct that a host function returns by pointer.
type ResultSlot = MaybeUninit<[u64; 20]>;
/// The number of returned structs that stay valid at once, so that a plugin can hold, for example, both sectors of a
/// line. The C header promises this number.
const RESULT_SLOTS: usize = 16;

#[repr(C)]
pub struct HostCall<'a> {
    /// This field must be first, so that a pointer to the table is also a pointer to the whole struct.
    table: Host,
    phase: CallbackPhase,
    pub services: &'a mut dyn Services,
    pub declared: &'a mut PluginState,
    pub colours: &'a ColourTables,
    pub context: Option<&'a PluginContext<'a>>,
    pub canvas: Option<abi::Canvas>,
    /// A ring buffer of the structs most recently returned to the plugin.
    results: [ResultSlot; RESULT_SLOTS],
    result_count: usize,
    /// The arrays of strings that have been returned, kept alive until the callback ends.
    pub lists: Vec<Vec<Text<'static>>>,
    /// The files and file names that have been returned, kept alive until the callback ends.
    pub buffers: Vec<Vec<u8>>,
    /// Why the last picture, sound or file could not be loaded.
    pub load_error: String,
    /// Labels and hints from `describe_setting`: each with its setting's key first.
    pub setting_labels: Vec<[String; 3]>,
    /// The first failure that was reported during the callback.
    pub failure: Option<String>,
}

impl<'a> HostCall<'a> {
    #[inline]
    pub fn new(
        functions: &Host,
        phase: CallbackPhase,
        services: &'a mut dyn Services,
        declared: &'a mut PluginState,
        colours: &'a ColourTables,
        context: Option<&'a PluginContext<'a>>,
        canvas: Option<abi::Canvas>,
    ) -> Self {
        let table = Host { palette: colours.palette.colours().as_ptr().cast(), ..*functions };
        Self {
            table,
            phase,
            services,
            declared,
            colours,
            context,
            canvas,
            results: [ResultSlot::uninit(); RESULT_SLOTS],
            result_count: 0,
            lists: Vec::new(),
            buffers: Vec::new(),
            load_error: String::new(),
            setting_labels: Vec::new(),
            failure: None,
        }
    }

    /// Recovers the call from the `host` pointer that a plugin passed back.
    ///
    /// # Safety
    /// `host` must be the pointer that the running callback received. The result must not outlive the host function
    /// that the plugin called.
    #[inline]
    pub unsafe fn from_host(host: *mut Host) -> &'a mut Self {
        // SAFETY: `Instance::call` made the pointer from a whole `HostCall`.
        unsafe { &mut *host.cast() }
    }

    /// Like [`from_host`](Self::from_host), for a host function that only one callback may call. A call from any other
    /// callback fails the plugin and returns `None`.
    ///
    /// # Safety
    /// The requirements are those of [`from_host`](Self::from_host).
    #[inline]
    pub unsafe fn from_host_in(host: *mut Host, phase: CallbackPhase, function: &str) -> Option<&'a mut Self> {
        // SAFETY: the caller guarantees that `host` belongs to the running callback.
        let call = unsafe { Self::from_host(host) };
        if call.phase != phase {
            call.fail_wrong_callback(function, &format!("in `{}`", phase.name()));
            return None;
        }
        Some(call)
    }

    /// Like [`from_host`](Self::from_host), for a host function that needs the world. A call from a callback that has
    /// no view fails the plugin and returns `None`.
    ///
    /// # Safety
    /// The requirements are those of [`from_host`](Self::from_host).
    #[inline]
    pub unsafe fn with_context(host: *mut Host, function: &str) -> Option<(&'a mut Self, &'a PluginContext<'a>)> {
        // SAFETY: the caller guarantees that `host` belongs to the running callback.
        let call = unsafe { Self::from_host(host) };
        let Some(context) = call.context else {
            call.fail_wrong_callback(function, "in a callback that has a view");
            return None;
        };
        Some((call, context))
    }

    #[cold]
    fn fail_wrong_callback(&mut self, function: &str, place: &str) {
        let phase = self.phase.name();
        self.fail(format!("it called `{function}` in `{phase}`; call it {place}"));
    }

    /// Stores a value in the ring buffer, and returns a pointer that the plugin can read.
    #[inline]
    pub fn store_result<T: Copy>(&mut self, value: T) -> *const T {
        const { assert!(size_of::<T>() <= size_of::<ResultSlot>() && align_of::<T>() <= align_of::<ResultSlot>()) };
        self.result_count += 1;
        let place = self.results[self.result_count % RESULT_SLOTS].as_mut_ptr().cast::<T>();
        // SAFETY: the assertion above shows that a `T` fits in the slot.
        unsafe { place.write(value) };
        place
    }

    pub fn fail(&mut self, reason: String) {
        self.failure.get_or_insert(reason);
    }

    /// Copies a plugin's sprite. A picture that is neither the game's nor this instance's fails the plugin.
    ///
    /// # Safety
    /// `sprite` must be null, or point to a `Sprite`.
    pub unsafe fn read_sprite(&mut self, sprite: *const Sprite) -> Option<Sprite> {
        // SAFETY: the caller guarantees the pointer. A `Sprite` holds only numbers, so all zeros are valid.
        let sprite = unsafe { read_sized(sprite) }?;
        self.check_picture(sprite.picture).map(|()| sprite)
    }

    pub fn check_picture(&mut self, id: u32) -> Option<()> {
        if is_game_picture(id) {
            return Some(());
        }
        let Err(reason) = self.declared.pictures.own(id) else { return Some(()) };
        self.fail(reason);
        None
    }
}
