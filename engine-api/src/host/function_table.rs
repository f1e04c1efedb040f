//! The table of host functions that a plugin receives, and the functions that belong to no larger group.

use super::call::{CallbackPhase, HostCall};
use super::{calls_to_draw as draw, calls_to_play as play, calls_to_set_up as set_up};
use crate::abi::{self, Host, Text, own_size};
use crate::plugin_types::Level;

unsafe extern "C" fn log(host: *mut Host, level: u32, text: Text<'_>) {
    let known = [Level::Error, Level::Warning, Level::Debug].into_iter().find(|&known| known as u32 == level);
    // SAFETY: the plugin passes back the `host` that it received.
    unsafe { HostCall::from_host(host) }.services.log(known.unwrap_or(Level::Info), &text.lossy());
}

unsafe extern "C" fn fail(host: *mut Host, reason: Text<'_>) {
    // SAFETY: the plugin passes back the `host` that it received.
    unsafe { HostCall::from_host(host) }.fail(reason.lossy().into_owned());
}

unsafe extern "C" fn nearest_colour(host: *mut Host, rgb: u32) -> u8 {
    let [_, colour @ ..] = rgb.to_be_bytes();
    // SAFETY: the plugin passes back the `host` that it received.
    unsafe { HostCall::from_host(host) }.colours.palette.nearest(colour)
}

unsafe extern "C" fn keep_state(host: *mut Host, state: *const u8, length: usize) {
    // SAFETY: the plugin passes back the `host` that it received, and `state` points to `length` bytes.
    unsafe {
        let Some(call) = HostCall::from_host_in(host, CallbackPhase::Save, "keep_state") else { return };
        call.declared.state = abi::slice(state, length).to_vec();
    }
}

pub const TABLE: Host = Host {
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
