//! One running plugin instance, with safe wrappers for its callbacks.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::Arc;

use super::call::{CallbackPhase, HostCall};
use super::function_table::TABLE;
use super::{CameraRequest, ColourTables, PluginCode, PluginContext, PluginSettings, PluginState, Services};
use crate::Frame;
use crate::abi::{self, Descriptor, Event, Host, own_size};
use crate::plugin_types::Level;

/// The most that one plugin may keep in a saved game.
pub const MAX_SAVED_BYTES: usize = 16 << 20;

/// The bytes that each plugin keeps in a saved game, by the plugin's name.
pub type SavedPluginData = BTreeMap<String, Vec<u8>>;

/// The frame, depth buffer and palette that the `draw` callback receives.
pub struct DrawTarget<'a, 'pixels> {
    pub frame: &'a mut Frame<'pixels>,
    pub depth: Option<&'a [u16]>,
    pub colours: &'a mut [[u8; 3]; 256],
}

/// A running plugin. After any method returns an error, the caller should only drop the instance.
pub struct Instance<S: Services> {
    pub services: S,
    pub declared: PluginState,
    callbacks: Descriptor,
    colours: Arc<ColourTables>,
    /// The handle that `create` returned, or `None` when there is nothing to destroy.
    handle: Option<*mut c_void>,
}

impl<S: Services> Instance<S> {
    /// Creates an instance. The result of `create` is returned separately, so that the caller can still read the
    /// services of an instance that failed.
    pub fn new(
        code: &PluginCode,
        services: S,
        colours: Arc<ColourTables>,
        settings: PluginSettings,
    ) -> (Self, Result<(), String>) {
        let declared = PluginState { own_name: code.name.clone(), settings, ..PluginState::default() };
        let callbacks = code.callbacks;
        let mut instance = Self { services, declared, callbacks, colours, handle: None };
        let mut handle = std::ptr::null_mut();
        let create = |host: *mut Host| {
            if let Some(create) = callbacks.create {
                // SAFETY: `PluginCode` guarantees that the callback is valid, and `host` outlives the call.
                handle = unsafe { create(host) };
            }
            // SAFETY: `host` belongs to this call, and the plugin has finished with it.
            apply_setting_labels(unsafe { HostCall::from_host(host) });
        };
        let created = instance.call(CallbackPhase::Create, None, None, create);
        instance.handle = (created.is_ok() || !handle.is_null()).then_some(handle);
        (instance, created)
    }

    pub(crate) fn handle(&self) -> Option<*mut c_void> {
        self.handle
    }

    pub fn event(&mut self, context: &PluginContext<'_>, event: &Event<'_>) -> Result<(), String> {
        let Some((handle, callback)) = self.handle.zip(self.callbacks.event) else { return Ok(()) };
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::Event, Some(context), None, |host| unsafe {
            callback(handle, host, &context.view, event)
        })
    }

    pub fn input(&mut self, context: &PluginContext<'_>) -> Result<(), String> {
        self.declared.input.clear();
        let Some((handle, callback)) = self.handle.zip(self.callbacks.input) else { return Ok(()) };
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::Input, Some(context), None, |host| unsafe { callback(handle, host, &context.view) })
    }

    pub fn control_camera(&mut self, context: &PluginContext<'_>) -> Result<(), String> {
        self.declared.camera = CameraRequest::default();
        let Some((handle, callback)) = self.handle.zip(self.callbacks.control_camera) else { return Ok(()) };
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::ControlCamera, Some(context), None, |host| unsafe {
            callback(handle, host, &context.view)
        })
    }

    pub fn update(&mut self, context: &PluginContext<'_>) -> Result<(), String> {
        self.declared.requests.clear();
        let Some((handle, callback)) = self.handle.zip(self.callbacks.update) else { return Ok(()) };
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::Update, Some(context), None, |host| unsafe { callback(handle, host, &context.view) })
    }

    /// `depth` is the depth buffer to fill, or is empty if none is wanted.
    pub fn render_world(
        &mut self,
        context: &PluginContext<'_>,
        frame: &mut Frame<'_>,
        depth: &mut [u16],
        colours: &mut [[u8; 3]; 256],
    ) -> Result<(), String> {
        let Some((handle, callback)) = self.handle.zip(self.callbacks.render_world) else { return Ok(()) };
        let mut canvas = canvas_of(frame, colours);
        if depth.len() == frame.width() * frame.height() {
            canvas.depth_to_write = depth.as_mut_ptr();
        }
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::Draw, Some(context), Some(canvas), |host| unsafe {
            callback(handle, host, &context.view, &canvas)
        })
    }

    pub fn draw(&mut self, context: &PluginContext<'_>, target: &mut DrawTarget<'_, '_>) -> Result<(), String> {
        let Some((handle, callback)) = self.handle.zip(self.callbacks.draw) else { return Ok(()) };
        let DrawTarget { frame, depth, colours } = target;
        // Hide the depth buffer unless this plugin requested it. Otherwise the plugin might come to depend on another
        // plugin's request.
        let depth = depth.filter(|depth| self.declared.wants_depth() && depth.len() == frame.width() * frame.height());
        let canvas =
            abi::Canvas { depth: depth.map_or(std::ptr::null(), <[u16]>::as_ptr), ..canvas_of(frame, colours) };
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::Draw, Some(context), Some(canvas), |host| unsafe {
            callback(handle, host, &context.view, &canvas)
        })
    }

    /// The data for a saved game. It is empty if the plugin has none.
    pub fn save_to_game(&mut self) -> Result<Vec<u8>, String> {
        let Some((handle, callback)) = self.handle.zip(self.callbacks.save_to_game) else { return Ok(Vec::new()) };
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::Save, None, None, |host| unsafe { callback(handle, host) })?;
        let data = std::mem::take(&mut self.declared.state);
        if data.len() > MAX_SAVED_BYTES {
            let limit = MAX_SAVED_BYTES >> 20;
            return Err(format!("`save_to_game` gave {} bytes, and the limit is {limit} MiB", data.len()));
        }
        Ok(data)
    }

    pub fn load_from_game(&mut self, data: Option<&[u8]>) -> Result<(), String> {
        let Some((handle, callback)) = self.handle.zip(self.callbacks.load_from_game) else { return Ok(()) };
        let first = data.map_or(std::ptr::null(), <[u8]>::as_ptr);
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::Restore, None, None, |host| unsafe {
            callback(handle, host, first, data.map_or(0, <[u8]>::len))
        })
    }

    pub fn save(&mut self) -> Result<Vec<u8>, String> {
        let Some((handle, callback)) = self.handle.zip(self.callbacks.save) else { return Ok(Vec::new()) };
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::Save, None, None, |host| unsafe { callback(handle, host) })?;
        Ok(std::mem::take(&mut self.declared.state))
    }

    pub fn restore(&mut self, state: &[u8]) -> Result<(), String> {
        if state.is_empty() {
            return Ok(());
        }
        let Some((handle, callback)) = self.handle.zip(self.callbacks.restore) else { return Ok(()) };
        // SAFETY: `PluginCode` guarantees that the callback is valid, and the pointers outlive the call.
        self.call(CallbackPhase::Restore, None, None, |host| unsafe {
            callback(handle, host, state.as_ptr(), state.len())
        })
    }

    /// Calls the `destroy` callback. Dropping the instance does the same, but cannot return an error.
    pub fn destroy(&mut self) -> Result<(), String> {
        let Some((handle, callback)) = self.handle.take().zip(self.callbacks.destroy) else { return Ok(()) };
        // SAFETY: `PluginCode` guarantees that the callback is valid. The handle has been taken, so no call follows.
        self.call(CallbackPhase::Destroy, None, None, |host| unsafe { callback(handle, host) })
    }

    #[inline]
    fn call(
        &mut self,
        phase: CallbackPhase,
        context: Option<&PluginContext<'_>>,
        canvas: Option<abi::Canvas>,
        callback: impl FnOnce(*mut Host),
    ) -> Result<(), String> {
        let mut call =
            HostCall::new(&TABLE, phase, &mut self.services, &mut self.declared, &self.colours, context, canvas);
        callback((&raw mut call).cast());
        call.failure.map_or(Ok(()), Err)
    }
}

fn canvas_of(frame: &mut Frame<'_>, colours: &mut [[u8; 3]; 256]) -> abi::Canvas {
    abi::Canvas {
        size: own_size::<abi::Canvas>(),
        width: frame.width() as u32,
        height: frame.height() as u32,
        stride: frame.stride() as u32,
        pixels: frame.pixels_mut().as_mut_ptr(),
        depth: std::ptr::null(),
        palette: colours.as_mut_ptr().cast(),
        depth_to_write: std::ptr::null_mut(),
    }
}

/// Gives the settings their labels at the end of `create`, so that a plugin may label a setting before it reads it.
fn apply_setting_labels(call: &mut HostCall<'_>) {
    for [key, label, hint] in std::mem::take(&mut call.setting_labels) {
        let settings = &mut call.declared.declared_settings;
        match settings.iter_mut().find(|setting| setting.key.eq_ignore_ascii_case(&key)) {
            Some(setting) => {
                setting.label = label;
                setting.hint = hint;
            }
            None if call.failure.is_some() => {}
            None => call.services.log(Level::Warning, &format!("it labels the setting `{key}`, but never reads it")),
        }
    }
}

impl<S: Services> Drop for Instance<S> {
    fn drop(&mut self) {
        if let Err(reason) = self.destroy() {
            self.services.log(Level::Error, &reason);
        }
    }
}
