//! The state that the `host` pointer points to while one callback runs.
//!
//! The host functions must not panic. They trust a plugin's pointers, but check all of its numbers.

use std::mem::MaybeUninit;

use super::{ColourTables, FULL_OPACITY, PluginContext, PluginState, ResolvedSprite, Services};
use crate::abi::{self, Host, Sprite, Text, read_sized};

/// Below this scale a sprite is too small to see, and the drawing arithmetic would overflow.
const MIN_SCALE: f32 = 1.0 / 1024.0;
/// Above this scale only one texel of a sprite is visible, and the drawing arithmetic would overflow.
const MAX_SCALE: f32 = 8192.0;

/// The plugin callback that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallbackPhase {
    Create,
    Event,
    Input,
    Update,
    Draw,
    Save,
    Restore,
    Destroy,
}

/// Storage for a struct that a host function returns by pointer.
type ResultSlot = MaybeUninit<[u64; 8]>;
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
    /// The arrays that `setting_list` has returned, kept alive until the callback ends.
    pub lists: Vec<Vec<Text<'static>>>,
    pub picture_error: String,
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
            picture_error: String::new(),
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
            call.fail_wrong_callback(function, &format!("in `{phase:?}`").to_lowercase());
            return None;
        }
        Some(call)
    }

    #[cold]
    pub fn fail_wrong_callback(&mut self, function: &str, place: &str) {
        let phase = format!("{:?}", self.phase).to_lowercase();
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

    /// Checks a plugin's sprite and fills in its automatic values. Returns `None` if the sprite would be invisible.
    /// `anchor` is a fraction of the sprite's size, and `light` computes the automatic light level.
    ///
    /// # Safety
    /// `sprite` must be null, or point to a `Sprite`.
    pub unsafe fn resolve_sprite(
        &mut self,
        sprite: *const Sprite,
        anchor: [f32; 2],
        light: impl FnOnce() -> u8,
    ) -> Option<ResolvedSprite> {
        // SAFETY: the caller guarantees the pointer. A `Sprite` holds only numbers, so all zeros are valid.
        let sprite = unsafe { read_sized(sprite) }?;
        let Some(frames) = self.declared.pictures.get((sprite.picture as usize).wrapping_sub(1)) else {
            self.fail(format!("it has no picture {}; a sprite needs one that this instance loaded", sprite.picture));
            return None;
        };
        let images = &self.declared.images[frames.clone()];
        let frame = if let Ok(frame) = usize::try_from(sprite.frame) {
            frame % images.len()
        } else {
            // A negative frame is automatic: play the animation in game time.
            let milliseconds = self.context.map_or(0, |context| (context.view.seconds * 1000.0) as u64);
            let into_loop = milliseconds % images[images.len() - 1].end_ms;
            images.partition_point(|image| image.end_ms <= into_loop)
        };
        let opacity = ((sprite.opacity * f32::from(FULL_OPACITY) + 0.5) as u8).min(FULL_OPACITY);
        let anchor = if sprite.flags & abi::PILASTER_CENTRED == 0 { anchor } else { [0.5; 2] };
        let is_visible = opacity > 0 && sprite.scale.iter().all(|&scale| scale >= MIN_SCALE);
        if !is_visible {
            return None;
        }
        Some(ResolvedSprite {
            image: frames.start + frame,
            scale: sprite.scale.map(|scale| scale.min(MAX_SCALE)),
            anchor: [anchor[0] * images[frame].width as f32, anchor[1] * images[frame].height as f32],
            light: if sprite.light < 0 { light() } else { sprite.light.min(255) as u8 },
            opacity,
        })
    }
}
