//! The host functions that add to the scene or change it. Most of them may be called only from `update`.
//!
//! A request that could not be seen or heard is left out, and so is any past its limit.

use std::ptr::null;
use std::sync::Arc;

use super::call::{CallbackPhase, HostCall};
use super::from_abi::{self, are_finite, is_in_reach};
use super::state::{AttachedSprite, ViewRequest};
use crate::abi::{Camera, Decal, Host, Light, Picture, Sound, Sprite, read_sized};
use crate::plugin_types::PlayedSound;
use crate::world::ActorId;
use crate::{Frame, world};

/// These limits are for one plugin in one frame.
const MAX_SPRITES: usize = 1 << 16;
const MAX_LIGHTS: usize = 512;
const MAX_DECALS: usize = 1024;
const MAX_LASTING_DECALS: usize = 64;
const MAX_SOUNDS: usize = 256;
const MAX_VIEWS: usize = 8;

const MAX_VOLUME: f32 = 4.0;
const MIN_PITCH: f32 = 0.25;
const MAX_PITCH: f32 = 4.0;

fn call_in_update<'a>(host: *mut Host, function: &str) -> Option<&'a mut HostCall<'a>> {
    // SAFETY: only the host functions below call this, with the `host` that the plugin passed back.
    unsafe { HostCall::from_host_in(host, CallbackPhase::Update, function) }
}

fn push_within<T>(list: &mut Vec<T>, limit: usize, item: Option<T>) {
    if list.len() < limit {
        list.extend(item);
    }
}

pub unsafe extern "C" fn request_depth(host: *mut Host) {
    if let Some(call) = call_in_update(host, "request_depth") {
        call.declared.requests.wants_depth = true;
    }
}

pub unsafe extern "C" fn hide_hud(host: *mut Host, parts: u32) {
    if let Some(call) = call_in_update(host, "hide_hud") {
        call.declared.requests.hidden_hud_parts |= parts;
    }
}

pub unsafe extern "C" fn add_sprite(host: *mut Host, sprite: *const Sprite, x: f32, y: f32, z: f32) {
    let Some(call) = call_in_update(host, "add_sprite") else { return };
    // SAFETY: the plugin guarantees that `sprite` is null or valid.
    let sprite = unsafe { call.read_sprite(sprite) }.filter(|_| are_finite(&[x, y, z]));
    push_within(&mut call.declared.requests.sprites, MAX_SPRITES, sprite.map(|sprite| (sprite, [x, y, z])));
}

pub unsafe extern "C" fn attach_sprite(
    host: *mut Host,
    actor: u32,
    sprite: *const Sprite,
    forward: f32,
    left: f32,
    up: f32,
) {
    let Some(call) = call_in_update(host, "attach_sprite") else { return };
    let offset = [forward, left, up];
    // SAFETY: the plugin guarantees that `sprite` is null or valid.
    let sprite = unsafe { call.read_sprite(sprite) }.filter(|_| are_finite(&offset));
    let attached = sprite.map(|sprite| AttachedSprite { actor: ActorId(actor), sprite, offset });
    push_within(&mut call.declared.requests.attached_sprites, MAX_SPRITES, attached);
}

pub unsafe extern "C" fn set_actor_look(host: *mut Host, actor: u32, look: *const Sprite) {
    let Some(call) = call_in_update(host, "set_actor_look") else { return };
    // SAFETY: the plugin guarantees that `look` is null or valid, and all zeros are a valid `Sprite`.
    let look = unsafe { read_sized(look) };
    let look = look.filter(|look| look.picture == 0 || call.check_picture(look.picture).is_some());
    push_within(&mut call.declared.requests.actor_looks, MAX_SPRITES, look.map(|look| (ActorId(actor), look)));
}

pub unsafe extern "C" fn add_light(host: *mut Host, light: *const Light) {
    let Some(call) = call_in_update(host, "add_light") else { return };
    // SAFETY: the plugin guarantees that `light` is null or valid, and all zeros are a valid `Light`.
    let light = unsafe { read_sized(light) };
    push_within(&mut call.declared.requests.lights, MAX_LIGHTS, light.as_ref().and_then(from_abi::light));
}

/// # Safety
/// `decal` must be null, or point to a `Decal`.
unsafe fn read_decal(call: &HostCall<'_>, decal: *const Decal) -> Option<world::Decal> {
    // SAFETY: the caller guarantees the pointer, and all zeros are a valid `Decal`.
    from_abi::decal(&unsafe { read_sized(decal) }?, call.context?.world)
}

pub unsafe extern "C" fn add_decal(host: *mut Host, decal: *const Decal) {
    let Some(call) = call_in_update(host, "add_decal") else { return };
    // SAFETY: the plugin guarantees that `decal` is null or valid.
    let decal = unsafe { read_decal(call, decal) };
    push_within(&mut call.declared.requests.decals, MAX_DECALS, decal);
}

pub unsafe extern "C" fn leave_decal(host: *mut Host, decal: *const Decal) {
    // SAFETY: the plugin passes back the `host` that it received, and guarantees that `decal` is null or valid.
    unsafe {
        let Some((call, _)) = HostCall::with_context(host, "leave_decal") else { return };
        let decal = read_decal(call, decal);
        push_within(&mut call.declared.left_decals, MAX_LASTING_DECALS, decal);
    }
}

/// # Safety
/// `sound` must be null, or point to a `Sound`.
unsafe fn read_sound(call: &mut HostCall<'_>, sound: *const Sound, loop_key: Option<u32>) -> Option<PlayedSound> {
    // SAFETY: the caller guarantees the pointer, and all zeros are a valid `Sound`.
    let Sound { id, volume, pitch, position, is_placed, .. } = unsafe { read_sized(sound) }?;
    let Some(loaded) = call.declared.sounds.get((id as usize).wrapping_sub(1)) else {
        call.fail(format!("it has no sound {id}; use one that this instance loaded"));
        return None;
    };
    let is_usable = are_finite(&[volume, pitch]) && (!is_placed || is_in_reach(position));
    is_usable.then(|| PlayedSound {
        name: Arc::clone(&loaded.name),
        volume: volume.clamp(0.0, MAX_VOLUME),
        pitch: pitch.clamp(MIN_PITCH, MAX_PITCH),
        position: is_placed.then_some(position),
        loop_key,
        samples: Arc::clone(&loaded.samples),
    })
}

pub unsafe extern "C" fn play_sound(host: *mut Host, sound: *const Sound) {
    // SAFETY: the plugin passes back the `host` that it received, and guarantees that `sound` is null or valid.
    unsafe {
        let Some((call, _)) = HostCall::with_context(host, "play_sound") else { return };
        let sound = read_sound(call, sound, None);
        push_within(&mut call.declared.started_sounds, MAX_SOUNDS, sound);
    }
}

pub unsafe extern "C" fn loop_sound(host: *mut Host, key: u32, sound: *const Sound) {
    let Some(call) = call_in_update(host, "loop_sound") else { return };
    // SAFETY: the plugin guarantees that `sound` is null or valid.
    let sound = unsafe { read_sound(call, sound, Some(key)) };
    push_within(&mut call.declared.requests.loops, MAX_SOUNDS, sound);
}

pub unsafe extern "C" fn draw_view(
    host: *mut Host,
    picture: u32,
    camera: *const Camera,
    width: u32,
    height: u32,
) -> *const Picture {
    let Some(call) = call_in_update(host, "draw_view") else { return null() };
    if let Err(reason) = call.declared.pictures.own(picture) {
        call.fail(reason);
        return null();
    }
    let size = [(width as usize).clamp(1, Frame::MAX_WIDTH), (height as usize).clamp(1, Frame::MAX_HEIGHT)];
    // SAFETY: the plugin guarantees that `camera` is null or valid, and all zeros are a valid `Camera`.
    let camera = unsafe { read_sized(camera) }.zip(call.context);
    let camera = camera.and_then(|(camera, context)| from_abi::camera(&camera, context.world.camera()));
    push_within(
        &mut call.declared.requests.views,
        MAX_VIEWS,
        camera.map(|camera| ViewRequest { picture, camera, size }),
    );
    call.store_result(Picture::still(picture, size.map(|side| side as u32)))
}
