//! What stands behind the `host` pointer while one callback runs.
//!
//! The functions in its table may not panic, and trust a plugin's pointers but none of its numbers.

use std::mem::MaybeUninit;

use super::{Colours, Declared, Look, SOLID, Services, Stage};
use super::{calls_to_draw as draw, calls_to_play as play, calls_to_set_up as set_up};
use crate::abi::{self, Host, Sprite, Text, own_size, read_sized};
use crate::plugin::Level;

/// Beyond these a sprite is a speck or a single texel, and its arithmetic would overflow.
const SCALE_LIMITS: [f32; 2] = [1.0 / 1024.0, 8192.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Create,
    Event,
    Input,
    Update,
    Draw,
    Save,
    Restore,
    Destroy,
}

/// Room for a struct that a function returns a pointer to.
type Answer = MaybeUninit<[u64; 8]>;
/// So that a plugin can hold both ends of a line, or both its sectors. The header promises this many.
const ANSWERS_KEPT: usize = 16;

#[repr(C)]
pub struct Call<'a> {
    /// First, so that a pointer to it is a pointer to all this.
    table: Host,
    phase: Phase,
    pub services: &'a mut dyn Services,
    pub declared: &'a mut Declared,
    pub colours: &'a Colours,
    pub stage: Option<&'a Stage<'a>>,
    pub canvas: Option<abi::Canvas>,
    answers: [Answer; ANSWERS_KEPT],
    answered: usize,
    pub lists: Vec<Vec<Text<'static>>>,
    pub picture_error: String,
    /// The first reason given.
    pub failure: Option<String>,
}

impl<'a> Call<'a> {
    #[inline]
    pub fn new(
        phase: Phase,
        services: &'a mut dyn Services,
        declared: &'a mut Declared,
        colours: &'a Colours,
        stage: Option<&'a Stage<'a>>,
        canvas: Option<abi::Canvas>,
    ) -> Self {
        let table = Host { palette: colours.palette.colours().as_ptr().cast(), ..TABLE };
        let (answers, lists, picture_error) = ([Answer::uninit(); ANSWERS_KEPT], Vec::new(), String::new());
        Self {
            table,
            phase,
            services,
            declared,
            colours,
            stage,
            canvas,
            answers,
            answered: 0,
            lists,
            picture_error,
            failure: None,
        }
    }

    /// # Safety
    /// `host` must be that of the running callback. The result must not outlive the function called.
    #[inline]
    pub unsafe fn behind(host: *mut Host) -> &'a mut Self {
        // SAFETY: `Instance::call` made the pointer from a whole `Call`.
        unsafe { &mut *host.cast() }
    }

    /// The same for a function that belongs in one callback. In any other, the plugin fails.
    ///
    /// # Safety
    /// As for [`behind`](Self::behind).
    #[inline]
    pub unsafe fn during(host: *mut Host, phase: Phase, function: &str) -> Option<&'a mut Self> {
        // SAFETY: the caller's promise.
        let call = unsafe { Self::behind(host) };
        if call.phase != phase {
            call.misplaced(function, &format!("in `{phase:?}`").to_lowercase());
            return None;
        }
        Some(call)
    }

    #[cold]
    pub fn misplaced(&mut self, function: &str, place: &str) {
        let phase = format!("{:?}", self.phase).to_lowercase();
        self.fail(format!("it called `{function}` in `{phase}`; call it {place}"));
    }

    /// Keeps a value where the plugin can read it.
    #[inline]
    pub fn answer<T: Copy>(&mut self, value: T) -> *const T {
        const { assert!(size_of::<T>() <= size_of::<Answer>() && align_of::<T>() <= align_of::<Answer>()) };
        self.answered += 1;
        let place = self.answers[self.answered % ANSWERS_KEPT].as_mut_ptr().cast::<T>();
        // SAFETY: it fits, as was just asserted.
        unsafe { place.write(value) };
        place
    }

    pub fn fail(&mut self, reason: String) {
        self.failure.get_or_insert(reason);
    }

    /// `None` for a sprite that shows nothing. `anchor` is in shares of its size, and `light` its automatic one.
    ///
    /// # Safety
    /// `sprite` must be null, or point to one.
    pub unsafe fn look(&mut self, sprite: *const Sprite, anchor: [f32; 2], light: impl FnOnce() -> u8) -> Option<Look> {
        // SAFETY: the caller's promise; a sprite is only numbers.
        let sprite = unsafe { read_sized(sprite) }?;
        let Some(frames) = self.declared.pictures.get((sprite.picture as usize).wrapping_sub(1)) else {
            self.fail(format!("it has no picture {}; a sprite needs one that this instance loaded", sprite.picture));
            return None;
        };
        let images = &self.declared.images[frames.clone()];
        let frame = usize::try_from(sprite.frame).map(|frame| frame % images.len()).unwrap_or_else(|_| {
            let milliseconds = self.stage.map_or(0, |stage| (stage.view.seconds * 1000.0) as u64);
            let into_loop = milliseconds % images[images.len() - 1].ends;
            images.partition_point(|image| image.ends <= into_loop)
        });
        let opacity = ((sprite.opacity * f32::from(SOLID) + 0.5) as u8).min(SOLID);
        let anchor = if sprite.flags & abi::PILASTER_CENTRED == 0 { anchor } else { [0.5; 2] };
        (opacity > 0 && sprite.scale.iter().all(|&scale| scale >= SCALE_LIMITS[0])).then(|| Look {
            image: frames.start + frame,
            scale: sprite.scale.map(|scale| scale.min(SCALE_LIMITS[1])),
            anchor: [anchor[0] * images[frame].width as f32, anchor[1] * images[frame].height as f32],
            light: if sprite.light < 0 { light() } else { sprite.light.min(255) as u8 },
            opacity,
        })
    }
}

unsafe extern "C" fn log(host: *mut Host, level: u32, text: Text<'_>) {
    let known = [Level::Error, Level::Warning, Level::Debug].into_iter().find(|&known| known as u32 == level);
    // SAFETY: the plugin gives back its `host`, here and below.
    unsafe { Call::behind(host) }.services.log(known.unwrap_or(Level::Info), &text.lossy());
}

unsafe extern "C" fn fail(host: *mut Host, reason: Text<'_>) {
    // SAFETY: as in `log`.
    unsafe { Call::behind(host) }.fail(reason.lossy().into_owned());
}

unsafe extern "C" fn nearest_colour(host: *mut Host, rgb: u32) -> u8 {
    let [_, colour @ ..] = rgb.to_be_bytes();
    // SAFETY: as in `log`.
    unsafe { Call::behind(host) }.colours.palette.nearest(colour)
}

unsafe extern "C" fn keep_state(host: *mut Host, state: *const u8, length: usize) {
    // SAFETY: as in `log`; and the plugin points to that many bytes.
    unsafe {
        let Some(call) = Call::during(host, Phase::Save, "keep_state") else { return };
        call.declared.state = abi::slice(state, length).to_vec();
    }
}

const TABLE: Host = Host {
    size: own_size::<Host>(),
    palette: std::ptr::null(),
    log,
    fail,
    nearest_colour,
    refuse: set_up::refuse,
    setting_flag: set_up::setting_flag,
    setting_integer: set_up::setting_integer,
    setting_number: set_up::setting_number,
    setting_colour: set_up::setting_colour,
    setting_choice: set_up::setting_choice,
    setting_text: set_up::setting_text,
    setting_list: set_up::setting_list,
    reject_setting: set_up::reject_setting,
    declare_action: set_up::declare_action,
    declare_control: set_up::declare_control,
    load_picture: set_up::load_picture,
    decode_picture: set_up::decode_picture,
    make_picture: set_up::make_picture,
    picture_error: set_up::picture_error,
    line: play::line,
    sector: play::sector,
    actor: play::actor,
    sector_at: play::sector_at,
    project: play::project,
    action_level: play::action_level,
    action_presses: play::action_presses,
    action_motion: play::action_motion,
    set_control: play::set_control,
    move_control: play::move_control,
    add_sprite: play::add_sprite,
    request_depth: play::request_depth,
    draw_sprite: draw::draw_sprite,
    fill_rect: draw::fill_rect,
    draw_line: draw::draw_line,
    draw_text: draw::draw_text,
    recolour: draw::recolour,
    recolour_by_depth: draw::recolour_by_depth,
    keep_state,
};
