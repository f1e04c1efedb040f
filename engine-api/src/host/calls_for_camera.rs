//! The host functions that a plugin may call from `control_camera`.

use super::call::{CallbackPhase, HostCall};
use super::from_abi::{self, are_finite};
use super::{CameraRequest, PluginContext};
use crate::abi::{Camera, Host, read_sized};

/// Adds to the plugin's request for this frame. A request with a number that is not finite is left out.
fn request(host: *mut Host, function: &str, make: impl FnOnce(&PluginContext<'_>) -> Option<CameraRequest>) {
    // SAFETY: only the host functions below call this, with the `host` that the plugin passed back.
    let Some(call) = (unsafe { HostCall::from_host_in(host, CallbackPhase::ControlCamera, function) }) else { return };
    if let Some(request) = call.context.and_then(make) {
        call.declared.camera.add(&request);
    }
}

pub unsafe extern "C" fn set_camera(host: *mut Host, camera: *const Camera) {
    request(host, "set_camera", |context| {
        // SAFETY: the plugin guarantees that `camera` is null or valid, and all zeros are a valid `Camera`.
        let camera = unsafe { read_sized(camera) }?;
        Some(CameraRequest { takeover: from_abi::camera(&camera, context.world.camera()), ..CameraRequest::default() })
    });
}

pub unsafe extern "C" fn offset_camera(host: *mut Host, offset: *const f32, turn: f32, pitch: f32, zoom: f32) {
    // SAFETY: the plugin guarantees that `offset` is null or has three numbers.
    let offset = unsafe { offset.cast::<[f32; 3]>().as_ref() }.copied().unwrap_or_default();
    request(host, "offset_camera", |_| {
        (are_finite(&offset) && are_finite(&[turn, pitch, zoom])).then(|| CameraRequest {
            offset: offset.map(f64::from),
            turn: turn.into(),
            pitch: pitch.into(),
            zoom_factor: if zoom > 0.0 { zoom.into() } else { 1.0 },
            ..CameraRequest::default()
        })
    });
}

pub unsafe extern "C" fn shake_camera(host: *mut Host, strength: f32) {
    request(host, "shake_camera", |_| {
        strength.is_finite().then(|| CameraRequest { shake: strength.max(0.0).into(), ..CameraRequest::default() })
    });
}

pub unsafe extern "C" fn pause_game(host: *mut Host) {
    request(host, "pause_game", |_| Some(CameraRequest { pauses_game: true, ..CameraRequest::default() }));
}
