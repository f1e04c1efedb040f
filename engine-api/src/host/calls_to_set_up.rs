//! The host functions that a plugin may call from `create`: settings, actions, controls and pictures.

use std::borrow::Cow;
use std::ptr::null;

use super::call::{CallbackPhase, HostCall};
use super::{ActionState, PictureSource, PluginImage, PluginSettings, check_picture_size, is_valid_name};
use crate::abi::{self, Host, Picture, Text, own_size};

/// Reads a setting. Returns `None` if the key is absent. A bad value refuses the plugin and also returns `None`.
fn setting<'a, T>(
    host: *mut Host,
    key: Text<'_>,
    read: impl FnOnce(&'a mut PluginSettings, &str) -> Result<Option<T>, String>,
) -> Option<T> {
    let call = call_in_create(host, "setting_...")?;
    let key = key.lossy();
    let value = PluginSettings::check_not_reserved(&key).and_then(|()| read(&mut call.declared.settings, &key));
    match value {
        Ok(value) => value,
        Err(reason) => {
            refuse_plugin(host, reason);
            None
        }
    }
}

fn refuse_plugin(host: *mut Host, reason: String) {
    let Some(call) = call_in_create(host, "refuse") else { return };
    call.declared.refused = true;
    call.fail(reason);
}

fn call_in_create<'a>(host: *mut Host, function: &str) -> Option<&'a mut HostCall<'a>> {
    // SAFETY: only the host functions in this file call this, with the `host` that the plugin passed back.
    unsafe { HostCall::from_host_in(host, CallbackPhase::Create, function) }
}

unsafe fn texts<'a>(first: *const Text<'a>, count: usize) -> Vec<Cow<'a, str>> {
    // SAFETY: the plugin guarantees that the array has the given length.
    unsafe { abi::slice(first, count) }.iter().map(|text| text.lossy()).collect()
}

pub unsafe extern "C" fn refuse(host: *mut Host, reason: Text<'_>) {
    refuse_plugin(host, reason.lossy().into_owned());
}

pub unsafe extern "C" fn setting_flag(host: *mut Host, key: Text<'_>, fallback: bool) -> bool {
    setting(host, key, |settings, key| settings.flag(key)).unwrap_or(fallback)
}

pub unsafe extern "C" fn setting_integer(host: *mut Host, key: Text<'_>, fallback: i64, least: i64, most: i64) -> i64 {
    setting(host, key, |settings, key| settings.integer(key, least, most)).unwrap_or(fallback)
}

pub unsafe extern "C" fn setting_number(host: *mut Host, key: Text<'_>, fallback: f64, least: f64, most: f64) -> f64 {
    setting(host, key, |settings, key| settings.number(key, least, most)).unwrap_or(fallback)
}

pub unsafe extern "C" fn setting_colour(host: *mut Host, key: Text<'_>, fallback: u32) -> u32 {
    setting(host, key, |settings, key| settings.colour(key)).unwrap_or(fallback)
}

pub unsafe extern "C" fn setting_choice(host: *mut Host, key: Text<'_>, names: *const Text<'_>, count: usize) -> usize {
    // SAFETY: the plugin guarantees that the array has `count` strings.
    let names = unsafe { texts(names, count) };
    setting(host, key, |settings, key| settings.choice(key, &names)).unwrap_or(0)
}

pub unsafe extern "C" fn setting_text<'a>(host: *mut Host, key: Text<'_>, fallback: Text<'a>) -> Text<'a> {
    setting(host, key, |settings, key| settings.text(key)).map_or(fallback, Text::new)
}

pub unsafe extern "C" fn setting_list(host: *mut Host, key: Text<'_>, count: *mut usize) -> *const Text<'static> {
    let list = setting(host, key, |settings, key| settings.list(key));
    // SAFETY: the plugin guarantees that `count` is null or valid.
    if let Some(count) = unsafe { count.as_mut() } {
        *count = list.as_ref().map_or(0, Vec::len);
    }
    let Some((list, call)) = list.zip(call_in_create(host, "setting_list")) else { return null() };
    call.lists.push_mut(list.into_iter().map(Text::new).collect()).as_ptr()
}

pub unsafe extern "C" fn reject_setting(host: *mut Host, key: Text<'_>, reason: Text<'_>) {
    let Some(call) = call_in_create(host, "reject_setting") else { return };
    refuse_plugin(host, call.declared.settings.error_message(&key.lossy(), reason.lossy()));
}

pub unsafe extern "C" fn declare_action(host: *mut Host, name: Text<'_>, inputs: *const Text<'_>, count: usize) -> u32 {
    let Some(call) = call_in_create(host, "declare_action") else { return 0 };
    let name = name.lossy().into_owned();
    if !is_valid_name(&name) || call.declared.actions.iter().any(|action| action.name == name) {
        call.fail(format!("it has an action {name:?}; give each its own name of letters, digits, - and _"));
    }
    // SAFETY: the plugin guarantees that the array has `count` strings.
    let default_inputs = unsafe { texts(inputs, count) }.into_iter().map(Cow::into_owned).collect();
    call.declared.actions.push(ActionState { name, default_inputs, ..ActionState::default() });
    call.declared.actions.len() as u32 - 1
}

pub unsafe extern "C" fn declare_control(host: *mut Host, name: Text<'_>) -> u32 {
    let Some(call) = call_in_create(host, "declare_control") else { return 0 };
    call.declared.controls.push(name.lossy().into_owned());
    call.declared.levels.push(0.0);
    call.declared.controls.len() as u32 - 1
}

fn add_picture(
    host: *mut Host,
    function: &str,
    load: impl FnOnce(&mut HostCall<'_>) -> Result<Vec<PluginImage>, String>,
) -> *const Picture {
    let Some(call) = call_in_create(host, function) else { return null() };
    let images = match load(call) {
        Ok(images) => images,
        Err(error) => {
            call.picture_error = error;
            return null();
        }
    };
    let [width, height, frames] = [images[0].width, images[0].height, images.len()].map(|count| count as u32);
    let first = call.declared.images.len();
    call.declared.images.extend(images);
    call.declared.pictures.push(first..call.declared.images.len());
    // Ids start at 1, so that a zeroed sprite is an error and does not show the first picture.
    let id = call.declared.pictures.len() as u32;
    call.store_result(Picture { size: own_size::<Picture>(), id, width, height, frames })
}

pub unsafe extern "C" fn load_picture(host: *mut Host, path: Text<'_>) -> *const Picture {
    add_picture(host, "load_picture", |call| call.services.picture(PictureSource::Folder { path: &path.lossy() }))
}

pub unsafe extern "C" fn decode_picture(
    host: *mut Host,
    name: Text<'_>,
    bytes: *const u8,
    length: usize,
) -> *const Picture {
    // SAFETY: the plugin guarantees that the array has the given length.
    let bytes = unsafe { abi::slice(bytes, length) };
    add_picture(host, "decode_picture", |call| {
        call.services.picture(PictureSource::Memory { name: &name.lossy(), bytes })
    })
}

pub unsafe extern "C" fn make_picture(host: *mut Host, width: u32, height: u32, rgba: *const u8) -> *const Picture {
    add_picture(host, "make_picture", |call| {
        check_picture_size(width, height)?;
        let (width, height) = (width as usize, height as usize);
        // SAFETY: the plugin guarantees that `rgba` has four bytes per pixel.
        let pixels = unsafe { abi::slice(rgba.cast::<[u8; 4]>(), width * height) };
        let pixel =
            |&[red, green, blue, alpha]: &[u8; 4]| (call.colours.palette.nearest([red, green, blue]), alpha >= 128);
        let (indices, opaque) = pixels.iter().map(pixel).unzip();
        if pixels.is_empty() {
            return Err("a picture's pixels cannot be null".into());
        }
        Ok(vec![PluginImage { width, height, indices, opaque, end_ms: 1 }])
    })
}

pub unsafe extern "C" fn picture_error(host: *mut Host) -> Text<'static> {
    Text::new(call_in_create(host, "picture_error").map_or("", |call| &call.picture_error))
}
