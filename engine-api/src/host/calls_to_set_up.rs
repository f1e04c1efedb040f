//! The host's functions for `create`: settings, actions, controls and pictures.

use std::borrow::Cow;
use std::ptr::null;

use super::call::{Call, Phase};
use super::{ActionState, Image, Settings, Source, check_picture_size, is_name};
use crate::abi::{self, Host, Picture, Text, own_size};

/// `None` if the key is absent, or is bad and has failed the plugin.
fn setting<'a, T>(
    host: *mut Host,
    key: Text<'_>,
    read: impl FnOnce(&'a mut Settings, &str) -> Result<Option<T>, String>,
) -> Option<T> {
    let (call, key) = (creating(host, "setting_...")?, key.lossy());
    let value = Settings::check_not_reserved(&key).and_then(|()| read(&mut call.declared.settings, &key));
    value.map_err(|reason| decline(host, reason)).ok()?
}

fn decline(host: *mut Host, reason: String) {
    let Some(call) = creating(host, "refuse") else { return };
    call.declared.refused = true;
    call.fail(reason);
}

fn creating<'a>(host: *mut Host, function: &str) -> Option<&'a mut Call<'a>> {
    // SAFETY: every caller is one of the functions below, with the `host` that the plugin gave back.
    unsafe { Call::during(host, Phase::Create, function) }
}

unsafe fn texts<'a>(first: *const Text<'a>, count: usize) -> Vec<Cow<'a, str>> {
    // SAFETY: the plugin points to that many.
    unsafe { abi::slice(first, count) }.iter().map(|text| text.lossy()).collect()
}

pub unsafe extern "C" fn refuse(host: *mut Host, reason: Text<'_>) {
    decline(host, reason.lossy().into_owned());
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
    // SAFETY: the plugin's own array.
    let names = unsafe { texts(names, count) };
    setting(host, key, |settings, key| settings.choice(key, &names)).unwrap_or(0)
}

pub unsafe extern "C" fn setting_text<'a>(host: *mut Host, key: Text<'_>, fallback: Text<'a>) -> Text<'a> {
    setting(host, key, |settings, key| settings.text(key)).map_or(fallback, Text::new)
}

pub unsafe extern "C" fn setting_list(host: *mut Host, key: Text<'_>, count: *mut usize) -> *const Text<'static> {
    let list = setting(host, key, |settings, key| settings.list(key));
    // SAFETY: the plugin points to a number of its own.
    if let Some(count) = unsafe { count.as_mut() } {
        *count = list.as_ref().map_or(0, Vec::len);
    }
    let Some((list, call)) = list.zip(creating(host, "setting_list")) else { return null() };
    call.lists.push_mut(list.into_iter().map(Text::new).collect()).as_ptr()
}

pub unsafe extern "C" fn reject_setting(host: *mut Host, key: Text<'_>, reason: Text<'_>) {
    let Some(call) = creating(host, "reject_setting") else { return };
    decline(host, call.declared.settings.refusal(&key.lossy(), reason.lossy()));
}

pub unsafe extern "C" fn declare_action(host: *mut Host, name: Text<'_>, inputs: *const Text<'_>, count: usize) -> u32 {
    let (Some(call), name) = (creating(host, "declare_action"), name.lossy().into_owned()) else { return 0 };
    if !is_name(&name) || call.declared.actions.iter().any(|action| action.name == name) {
        call.fail(format!("it has an action {name:?}; give each its own name of letters, digits, - and _"));
    }
    // SAFETY: the plugin's own array.
    let default_inputs = unsafe { texts(inputs, count) }.into_iter().map(Cow::into_owned).collect();
    call.declared.actions.push(ActionState { name, default_inputs, ..ActionState::default() });
    call.declared.actions.len() as u32 - 1
}

pub unsafe extern "C" fn declare_control(host: *mut Host, name: Text<'_>) -> u32 {
    let Some(call) = creating(host, "declare_control") else { return 0 };
    call.declared.controls.push(name.lossy().into_owned());
    call.declared.levels.push(0.0);
    call.declared.controls.len() as u32 - 1
}

fn add_picture(
    host: *mut Host,
    function: &str,
    load: impl FnOnce(&mut Call<'_>) -> Result<Vec<Image>, String>,
) -> *const Picture {
    let Some(call) = creating(host, function) else { return null() };
    let Ok(images) = load(call).map_err(|error| call.picture_error = error) else { return null() };
    let [width, height, frames] = [images[0].width, images[0].height, images.len()].map(|count| count as u32);
    let first = call.declared.images.len();
    call.declared.images.extend(images);
    call.declared.pictures.push(first..call.declared.images.len());
    // From 1, so that a sprite of zeros is a mistake rather than the first picture.
    let id = call.declared.pictures.len() as u32;
    call.answer(Picture { size: own_size::<Picture>(), id, width, height, frames })
}

pub unsafe extern "C" fn load_picture(host: *mut Host, path: Text<'_>) -> *const Picture {
    add_picture(host, "load_picture", |call| call.services.picture(Source::Folder { path: &path.lossy() }))
}

pub unsafe extern "C" fn decode_picture(
    host: *mut Host,
    name: Text<'_>,
    bytes: *const u8,
    length: usize,
) -> *const Picture {
    // SAFETY: the plugin points to that many.
    let bytes = unsafe { abi::slice(bytes, length) };
    add_picture(host, "decode_picture", |call| call.services.picture(Source::Memory { name: &name.lossy(), bytes }))
}

pub unsafe extern "C" fn make_picture(host: *mut Host, width: u32, height: u32, rgba: *const u8) -> *const Picture {
    add_picture(host, "make_picture", |call| {
        check_picture_size(width, height)?;
        let (width, height) = (width as usize, height as usize);
        // SAFETY: the plugin points to four bytes a pixel.
        let pixels = unsafe { abi::slice(rgba.cast::<[u8; 4]>(), width * height) };
        let pixel =
            |&[red, green, blue, alpha]: &[u8; 4]| (call.colours.palette.nearest([red, green, blue]), alpha >= 128);
        let (indices, opaque) = pixels.iter().map(pixel).unzip();
        let image = (!pixels.is_empty()).then_some(Image { width, height, indices, opaque, ends: 1 });
        Ok(vec![image.ok_or("a picture's pixels cannot be null")?])
    })
}

pub unsafe extern "C" fn picture_error(host: *mut Host) -> Text<'static> {
    Text::new(creating(host, "picture_error").map_or("", |call| &call.picture_error))
}
