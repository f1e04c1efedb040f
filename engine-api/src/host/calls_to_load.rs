//! The host functions with which `create` loads and makes pictures and sounds, and reads files.

use std::ptr::null;
use std::sync::Arc;

use super::call::HostCall;
use super::calls_to_set_up::call_in_create;
use super::state::LoadedSound;
use super::{FileSource, check_picture_size};
use crate::World;
use crate::abi::{self, Host, Sound, Text};
use crate::plugin_types::SoundSamples;
use crate::world::{Animation, Picture};

const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;

type Rotations = Vec<Arc<Animation>>;

/// Runs one of the functions below. A failure gives null, and keeps the reason for `picture_error`.
fn load<T>(
    host: *mut Host,
    function: &str,
    work: impl FnOnce(&mut HostCall<'_>) -> Result<*const T, String>,
) -> *const T {
    let Some(call) = call_in_create(host, function) else { return null() };
    work(call).unwrap_or_else(|error| {
        call.load_error = error;
        null()
    })
}

pub unsafe extern "C" fn picture_error(host: *mut Host) -> Text<'static> {
    Text::new(call_in_create(host, "picture_error").map_or("", |call| &call.load_error))
}

fn add_picture(
    host: *mut Host,
    function: &str,
    make: impl FnOnce(&mut HostCall<'_>) -> Result<Rotations, String>,
) -> *const abi::Picture {
    load(host, function, |call| {
        let rotations = make(call)?;
        let id = call.declared.pictures.add(rotations);
        let picture = call.declared.pictures.describe(id, World::empty());
        let picture = picture.ok_or_else(|| format!("`{function}` was given no pictures"))?;
        Ok(call.store_result(picture))
    })
}

pub unsafe extern "C" fn load_picture(host: *mut Host, path: Text<'_>) -> *const abi::Picture {
    add_picture(host, "load_picture", |call| {
        Ok(vec![Arc::new(call.services.picture(FileSource::Folder { path: &path.lossy() })?)])
    })
}

pub unsafe extern "C" fn decode_picture(
    host: *mut Host,
    name: Text<'_>,
    bytes: *const u8,
    length: usize,
) -> *const abi::Picture {
    // SAFETY: the plugin guarantees that the array has the given length.
    let bytes = unsafe { abi::slice(bytes, length) };
    add_picture(host, "decode_picture", |call| {
        Ok(vec![Arc::new(call.services.picture(FileSource::Memory { name: &name.lossy(), bytes })?)])
    })
}

pub unsafe extern "C" fn make_picture(
    host: *mut Host,
    width: u32,
    height: u32,
    rgba: *const u8,
) -> *const abi::Picture {
    add_picture(host, "make_picture", |call| {
        check_picture_size(width, height)?;
        let [width, height] = [width as usize, height as usize];
        // SAFETY: the plugin guarantees that `rgba` has four bytes per pixel.
        let pixels = unsafe { abi::slice(rgba.cast::<[u8; 4]>(), width * height) };
        if pixels.is_empty() {
            return Err("a picture's pixels cannot be null".into());
        }
        let mut picture = Picture::from_fn(width, height, |x, y| {
            let [colour @ .., _] = pixels[y * width + x];
            call.colours.palette.nearest(colour)
        });
        picture.opaque = pixels.iter().map(|&[.., alpha]| alpha >= 128).collect();
        Ok(vec![Arc::new(Animation::still(picture))])
    })
}

pub unsafe extern "C" fn copy_picture(
    host: *mut Host,
    picture: u32,
    x: u32,
    y: u32,
    width: u32,
    height: u32,
    is_mirrored: bool,
) -> *const abi::Picture {
    add_picture(host, "copy_picture", |call| {
        let rotations = call.declared.pictures.own(picture)?;
        let rectangle @ [x, y, width, height] = [x, y, width, height].map(|pixels| pixels as usize);
        for frame in rotations.iter().flat_map(|animation| animation.frames()) {
            let fits = width <= frame.width.saturating_sub(x) && height <= frame.height.saturating_sub(y);
            if !fits || width == 0 || height == 0 {
                let whole = format!("{}x{}", frame.width, frame.height);
                return Err(format!("a picture of {whole} has no part of {width}x{height} at {x}, {y}"));
            }
        }
        let copy = |frame: &Picture| {
            let part = cropped(frame, rectangle);
            if is_mirrored { part.mirrored() } else { part }
        };
        Ok(rotations.iter().map(|animation| Arc::new(animation.map(copy))).collect())
    })
}

/// A whole picture keeps its anchor. A smaller part is anchored at the middle of its bottom edge.
fn cropped(whole: &Picture, [left, top, width, height]: [usize; 4]) -> Picture {
    if [width, height] == [whole.width, whole.height] {
        return whole.clone();
    }
    let texel = |x: usize, y: usize| (top + y) * whole.width + left + x;
    let mut part = Picture::from_fn(width, height, |x, y| whole.indices[texel(x, y)]);
    part.opaque = (0..width * height).map(|at| whole.opaque[texel(at % width, at / width)]).collect();
    part
}

pub unsafe extern "C" fn make_animation(
    host: *mut Host,
    pictures: *const u32,
    count: usize,
    milliseconds: u32,
) -> *const abi::Picture {
    // SAFETY: the plugin guarantees that the array has the given length.
    let ids = unsafe { abi::slice(pictures, count) };
    add_picture(host, "make_animation", |call| {
        let pictures = ids.iter().map(|&id| call.declared.pictures.own(id)).collect::<Result<Vec<_>, _>>()?;
        let rotation_count = pictures.iter().map(|rotations| rotations.len()).max().unwrap_or(0);
        let animate = |rotation: usize| {
            // A picture with fewer rotations than the others gives the nearest one that it has.
            let frames = pictures.iter().map(|own| own[rotation * own.len() / rotation_count].frame(0).clone());
            Animation::new(frames.map(|frame| (frame, milliseconds))).map(Arc::new)
        };
        Ok((0..rotation_count).filter_map(animate).collect())
    })
}

pub unsafe extern "C" fn make_rotations(host: *mut Host, pictures: *const u32, count: usize) -> *const abi::Picture {
    // SAFETY: the plugin guarantees that the array has the given length.
    let ids = unsafe { abi::slice(pictures, count) };
    add_picture(host, "make_rotations", |call| {
        let fronts = ids.iter().map(|&id| call.declared.pictures.own(id).map(|rotations| rotations.first().cloned()));
        fronts.filter_map(Result::transpose).collect()
    })
}

fn add_sound(
    host: *mut Host,
    function: &str,
    name: &str,
    make: impl FnOnce(&mut HostCall<'_>) -> Result<SoundSamples, String>,
) -> *const Sound {
    load(host, function, |call| {
        let samples = Arc::new(make(call)?);
        call.declared.sounds.push(LoadedSound { name: name.into(), samples });
        // Ids start at 1, so that a zeroed sound is an error.
        let sound = Sound::of(call.declared.sounds.len() as u32);
        Ok(call.store_result(sound))
    })
}

pub unsafe extern "C" fn load_sound(host: *mut Host, path: Text<'_>) -> *const Sound {
    let path = &path.lossy();
    add_sound(host, "load_sound", path, |call| call.services.sound(FileSource::Folder { path }))
}

pub unsafe extern "C" fn decode_sound(
    host: *mut Host,
    name: Text<'_>,
    bytes: *const u8,
    length: usize,
) -> *const Sound {
    let name = &name.lossy();
    // SAFETY: the plugin guarantees that the array has the given length.
    let bytes = unsafe { abi::slice(bytes, length) };
    add_sound(host, "decode_sound", name, |call| call.services.sound(FileSource::Memory { name, bytes }))
}

pub unsafe extern "C" fn make_sound(host: *mut Host, rate: u32, samples: *const f32, count: usize) -> *const Sound {
    // SAFETY: the plugin guarantees that the array has the given length.
    let samples = unsafe { abi::slice(samples, count) };
    add_sound(host, "make_sound", "", |_| {
        if !SAMPLE_RATES.contains(&rate) {
            let [least, most] = [SAMPLE_RATES.start(), SAMPLE_RATES.end()];
            return Err(format!("a sound cannot have {rate} samples a second; the limits are {least} and {most}"));
        }
        let samples = samples.iter().map(|sample| [(sample * f32::from(i16::MAX)) as i16; 2]).collect();
        Ok(SoundSamples { rate, samples })
    })
}

/// # Safety
/// `place` must be null or valid.
unsafe fn report_length(place: *mut usize, length: usize) {
    // SAFETY: the caller guarantees the pointer.
    if let Some(place) = unsafe { place.as_mut() } {
        *place = length;
    }
}

pub unsafe extern "C" fn read_file(host: *mut Host, path: Text<'_>, length: *mut usize) -> *const u8 {
    load(host, "read_file", |call| {
        let bytes = call.services.read_file(&path.lossy())?;
        // SAFETY: the plugin guarantees that `length` is null or valid.
        unsafe { report_length(length, bytes.len()) };
        Ok(call.buffers.push_mut(bytes).as_ptr())
    })
}

pub unsafe extern "C" fn list_files(host: *mut Host, folder: Text<'_>, count: *mut usize) -> *const Text<'static> {
    load(host, "list_files", |call| {
        let folder = folder.lossy();
        let mut paths = Vec::new();
        for name in call.services.list_files(&folder)? {
            let path = if folder.is_empty() { name } else { format!("{}/{name}", folder.trim_end_matches('/')) };
            let kept = call.buffers.push_mut(path.into_bytes());
            // SAFETY: the bytes are a string's, and stay where they are until the callback ends.
            paths.push(Text::new(unsafe { str::from_utf8_unchecked(abi::slice(kept.as_ptr(), kept.len())) }));
        }
        // SAFETY: the plugin guarantees that `count` is null or valid.
        unsafe { report_length(count, paths.len()) };
        Ok(call.lists.push_mut(paths).as_ptr())
    })
}
