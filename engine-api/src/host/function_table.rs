//! The table of host functions that a plugin receives, and the functions that belong to no larger group.

use super::call::{CallbackPhase, HostCall};
use super::{
    calls_for_camera as camera, calls_for_input as input, calls_for_scene as scene, calls_to_draw as draw,
    calls_to_load as load, calls_to_read as read, calls_to_set_up as set_up, from_abi,
};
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
    // SAFETY: the plugin passes back the `host` that it received.
    unsafe { HostCall::from_host(host) }.colours.palette.nearest(from_abi::rgb(rgb))
}

unsafe extern "C" fn light_tables(host: *mut Host) -> *const u8 {
    // SAFETY: the plugin passes back the `host` that it received.
    unsafe { HostCall::from_host(host) }.colours.light.as_ptr().cast()
}

unsafe extern "C" fn keep_state(host: *mut Host, state: *const u8, length: usize) {
    // SAFETY: the plugin passes back the `host` that it received, and `state` points to `length` bytes.
    unsafe {
        let Some(call) = HostCall::from_host_in(host, CallbackPhase::Save, "keep_state") else { return };
        call.declared.state = abi::slice(state, length).to_vec();
    }
}

unsafe extern "C" fn gameplay_state(host: *mut Host, length: *mut usize) -> *const u8 {
    // SAFETY: the plugin passes back the `host` that it received, and `length` is null or valid.
    unsafe {
        let Some((call, context)) = HostCall::with_context(host, "gameplay_state") else { return std::ptr::null() };
        let state = context.world().source().gameplay_state(&call.declared.own_name);
        if let Some(length) = length.as_mut() {
            *length = state.map_or(0, <[u8]>::len);
        }
        state.map_or(std::ptr::null(), <[u8]>::as_ptr)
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
    describe_setting: set_up::describe_setting,
    game_action: set_up::game_action,
    load_picture: load::load_picture,
    decode_picture: load::decode_picture,
    make_picture: load::make_picture,
    picture_error: load::picture_error,
    list_files: load::list_files,
    read_file: load::read_file,
    copy_picture: load::copy_picture,
    make_animation: load::make_animation,
    make_rotations: load::make_rotations,
    load_sound: load::load_sound,
    decode_sound: load::decode_sound,
    make_sound: load::make_sound,
    line: read::line,
    sector: read::sector,
    actor: read::actor,
    sector_at: read::sector_at,
    project: read::project,
    player: read::player,
    ammo: read::ammo,
    weapon: read::weapon,
    key: read::key,
    power: read::power,
    tally: read::tally,
    find_actor: read::find_actor,
    side: read::side,
    line_is_seen: read::line_is_seen,
    line_action: read::line_action,
    trace: read::trace,
    floor_at: read::floor_at,
    light_at: read::light_at,
    light: read::light,
    decal: read::decal,
    scene_sprite: read::scene_sprite,
    picture: read::picture,
    picture_name: read::picture_name,
    find_sprite: read::find_sprite,
    texture: read::texture,
    pixels: read::pixels,
    game_text_width: read::game_text_width,
    action_level: input::action_level,
    action_presses: input::action_presses,
    action_motion: input::action_motion,
    set_control: input::set_control,
    move_control: input::move_control,
    add_sprite: scene::add_sprite,
    request_depth: scene::request_depth,
    play_sound: scene::play_sound,
    leave_decal: scene::leave_decal,
    set_actor_look: scene::set_actor_look,
    attach_sprite: scene::attach_sprite,
    add_light: scene::add_light,
    add_decal: scene::add_decal,
    loop_sound: scene::loop_sound,
    hide_hud: scene::hide_hud,
    draw_view: scene::draw_view,
    set_camera: camera::set_camera,
    offset_camera: camera::offset_camera,
    shake_camera: camera::shake_camera,
    pause_game: camera::pause_game,
    draw_sprite: draw::draw_sprite,
    fill_rect: draw::fill_rect,
    draw_line: draw::draw_line,
    draw_text: draw::draw_text,
    recolour: draw::recolour,
    recolour_by_depth: draw::recolour_by_depth,
    draw_sprite_part: draw::draw_sprite_part,
    draw_game_text: draw::draw_game_text,
    light_tables,
    keep_state,
    sector_look: read::sector_look,
    line_blend_table: read::line_blend_table,
    view_light_tables: read::view_light_tables,
    gameplay_state,
};
