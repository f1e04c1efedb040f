//! The host's functions for reading the game, working controls and adding to the scene.

use std::ptr::null;

use super::call::{Call, Phase};
use super::{ActionState, Stage};
use crate::InputEvent;
use crate::abi::{Actor, Host, Line, PILASTER_NO_SECTOR, Projection, Sector, Sprite};

const MAX_SPRITES: usize = 1 << 16;

#[inline]
fn viewing<'a>(host: *mut Host, function: &str) -> Option<(&'a mut Call<'a>, &'a Stage<'a>)> {
    // SAFETY: every caller is one of the functions below, with the `host` that the plugin gave back.
    let call = unsafe { Call::behind(host) };
    let Some(stage) = call.stage else {
        call.misplaced(function, "in a callback that has a view");
        return None;
    };
    Some((call, stage))
}

#[inline]
fn answer<'a, T: Copy>(host: *mut Host, function: &str, find: impl FnOnce(&'a Stage<'a>) -> Option<T>) -> *const T {
    viewing(host, function).and_then(|(call, stage)| Some(call.answer(find(stage)?))).unwrap_or(null())
}

pub unsafe extern "C" fn line(host: *mut Host, index: u32) -> *const Line {
    answer(host, "line", |stage| stage.map.line(index as usize))
}

pub unsafe extern "C" fn sector(host: *mut Host, index: u32) -> *const Sector {
    answer(host, "sector", |stage| stage.map.sector(index as usize))
}

pub unsafe extern "C" fn actor(host: *mut Host, index: u32) -> *const Actor<'static> {
    answer(host, "actor", |stage| stage.map.actor(index as usize))
}

pub unsafe extern "C" fn project(host: *mut Host, x: f32, y: f32, z: f32) -> *const Projection {
    answer(host, "project", |stage| stage.project([x, y, z]))
}

pub unsafe extern "C" fn sector_at(host: *mut Host, x: f32, y: f32) -> u32 {
    let stage = viewing(host, "sector_at").filter(|_| (x + y).is_finite());
    stage.and_then(|(_, stage)| stage.map.sector_at([x, y])).unwrap_or(PILASTER_NO_SECTOR)
}

fn action<T: Default>(host: *mut Host, action: u32, read: impl FnOnce(&ActionState) -> T) -> T {
    viewing(host, "action_...")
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

fn report(host: *mut Host, function: &str, control: u32, event: impl FnOnce(usize) -> InputEvent) {
    // SAFETY: as in `viewing`.
    let Some(call) = (unsafe { Call::during(host, Phase::Input, function) }) else { return };
    if (control as usize) < call.declared.controls.len() {
        if let InputEvent::Level { control, level } = *call.declared.input.push_mut(event(control as usize)) {
            call.declared.levels[control] = level;
        }
    } else {
        call.fail(format!("it has no control {control}; use a number from `declare_control`"));
    }
}

pub unsafe extern "C" fn set_control(host: *mut Host, control: u32, level: f32) {
    report(host, "set_control", control, |control| InputEvent::Level { control, level });
}

pub unsafe extern "C" fn move_control(host: *mut Host, control: u32, counts: f32) {
    report(host, "move_control", control, |control| InputEvent::Motion { control, counts: counts.max(0.0) });
}

pub unsafe extern "C" fn add_sprite(host: *mut Host, sprite: *const Sprite, x: f32, y: f32, z: f32) {
    // SAFETY: as in `viewing`.
    let Some(call) = (unsafe { Call::during(host, Phase::Update, "add_sprite") }) else { return };
    let has_room = call.declared.sprites.len() < MAX_SPRITES;
    let Some(stage) = call.stage.filter(|stage| has_room && stage.project([x, y, z]).is_some()) else { return };
    let light = || {
        stage
            .map
            .sector_at([x, y])
            .and_then(|index| stage.map.sector(index as usize))
            .map_or(255, |sector| sector.light)
    };
    // SAFETY: the plugin's own sprite.
    let look = unsafe { call.look(sprite, [0.5, 1.0], light) };
    call.declared.sprites.extend(look.map(|look| (look, [x, y, z])));
}

pub unsafe extern "C" fn request_depth(host: *mut Host) {
    // SAFETY: as in `viewing`.
    if let Some(call) = unsafe { Call::during(host, Phase::Update, "request_depth") } {
        call.declared.wants_depth = true;
    }
}
