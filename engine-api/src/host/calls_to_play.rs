//! The host functions that read the game's state, set controls and add to the scene.

use std::ptr::null;

use super::call::{CallbackPhase, HostCall};
use super::{ActionState, PluginContext};
use crate::InputEvent;
use crate::abi::{Actor, Host, Line, PILASTER_NO_SECTOR, Projection, Sector, Sprite};

const MAX_SPRITES: usize = 1 << 16;

#[inline]
fn call_with_view<'a>(host: *mut Host, function: &str) -> Option<(&'a mut HostCall<'a>, &'a PluginContext<'a>)> {
    // SAFETY: only the host functions below call this, with the `host` that the plugin passed back.
    let call = unsafe { HostCall::from_host(host) };
    let Some(context) = call.context else {
        call.fail_wrong_callback(function, "in a callback that has a view");
        return None;
    };
    Some((call, context))
}

#[inline]
fn look_up<'a, T: Copy>(
    host: *mut Host,
    function: &str,
    find: impl FnOnce(&'a PluginContext<'a>) -> Option<T>,
) -> *const T {
    let Some((call, context)) = call_with_view(host, function) else { return null() };
    match find(context) {
        Some(value) => call.store_result(value),
        None => null(),
    }
}

pub unsafe extern "C" fn line(host: *mut Host, index: u32) -> *const Line {
    look_up(host, "line", |context| context.map.line(index as usize))
}

pub unsafe extern "C" fn sector(host: *mut Host, index: u32) -> *const Sector {
    look_up(host, "sector", |context| context.map.sector(index as usize))
}

pub unsafe extern "C" fn actor(host: *mut Host, index: u32) -> *const Actor<'static> {
    look_up(host, "actor", |context| context.map.actor(index as usize))
}

pub unsafe extern "C" fn project(host: *mut Host, x: f32, y: f32, z: f32) -> *const Projection {
    look_up(host, "project", |context| context.project([x, y, z]))
}

pub unsafe extern "C" fn sector_at(host: *mut Host, x: f32, y: f32) -> u32 {
    let context = call_with_view(host, "sector_at").filter(|_| (x + y).is_finite());
    context.and_then(|(_, context)| context.map.sector_at([x, y])).unwrap_or(PILASTER_NO_SECTOR)
}

fn action<T: Default>(host: *mut Host, action: u32, read: impl FnOnce(&ActionState) -> T) -> T {
    call_with_view(host, "action_...")
        .and_then(|(call, _)| call.declared.actions.get(action as usize).map(read))
        .unwrap_or_default()
}

pub unsafe extern "C" fn action_level(host: *mut Host, index: u32) -> f32 {
    action(host, index, |action| action.level)
}

pub unsafe extern "C" fn action_presses(host: *mut Host, index: u32) -> u32 {
    action(host, index, |action| action.presses)
}

pub unsafe extern "C" fn action_motion(host: *mut Host, index: u32) -> f32 {
    action(host, index, |action| action.counts)
}

fn push_input(host: *mut Host, function: &str, control: u32, event: impl FnOnce(usize) -> InputEvent) {
    // SAFETY: the plugin passes back the `host` that it received.
    let Some(call) = (unsafe { HostCall::from_host_in(host, CallbackPhase::Input, function) }) else { return };
    if (control as usize) < call.declared.controls.len() {
        let event = event(control as usize);
        call.declared.input.push(event);
        if let InputEvent::Level { control, level } = event {
            call.declared.levels[control] = level;
        }
    } else {
        call.fail(format!("it has no control {control}; use a number from `declare_control`"));
    }
}

pub unsafe extern "C" fn set_control(host: *mut Host, control: u32, level: f32) {
    push_input(host, "set_control", control, |control| InputEvent::Level { control, level });
}

pub unsafe extern "C" fn move_control(host: *mut Host, control: u32, counts: f32) {
    push_input(host, "move_control", control, |control| InputEvent::Motion { control, counts: counts.max(0.0) });
}

pub unsafe extern "C" fn add_sprite(host: *mut Host, sprite: *const Sprite, x: f32, y: f32, z: f32) {
    // SAFETY: the plugin passes back the `host` that it received.
    let Some(call) = (unsafe { HostCall::from_host_in(host, CallbackPhase::Update, "add_sprite") }) else { return };
    let has_room = call.declared.sprites.len() < MAX_SPRITES;
    let Some(context) = call.context.filter(|context| has_room && context.project([x, y, z]).is_some()) else { return };
    let light = || {
        context
            .map
            .sector_at([x, y])
            .and_then(|index| context.map.sector(index as usize))
            .map_or(255, |sector| sector.light)
    };
    // SAFETY: the plugin guarantees that `sprite` is null or valid.
    if let Some(look) = unsafe { call.resolve_sprite(sprite, [0.5, 1.0], light) } {
        call.declared.sprites.push((look, [x, y, z]));
    }
}

pub unsafe extern "C" fn request_depth(host: *mut Host) {
    // SAFETY: the plugin passes back the `host` that it received.
    if let Some(call) = unsafe { HostCall::from_host_in(host, CallbackPhase::Update, "request_depth") } {
        call.declared.wants_depth = true;
    }
}
