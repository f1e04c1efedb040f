//! One running plugin, and safe ways to call it.

use std::ffi::c_void;
use std::ops::Range;
use std::sync::Arc;

use super::call::{Call, Phase};
use super::{Code, Colours, Image, Look, Settings, Source, Stage};
use crate::abi::{self, Descriptor, Event, Host, own_size};
use crate::plugin::Level;
use crate::{Frame, InputEvent};

/// What the game does otherwise than the harness.
pub trait Services {
    fn log(&mut self, level: Level, text: &str);
    /// At least one frame, all of one size.
    fn picture(&mut self, source: Source<'_>) -> Result<Vec<Image>, String>;
    fn recolour(&mut self, rows: &mut dyn Iterator<Item = &mut [u8]>, table: &[u8; 256]);
    /// A pixel takes table `depth * scale >> 16`, or the last. There are from 1 to 256.
    fn recolour_by_depth(&mut self, frame: &mut Frame<'_>, depth: &[u16], tables: &[[u8; 256]], scale: u16);
}

#[derive(Clone, Debug, Default)]
pub struct ActionState {
    pub name: String,
    pub default_inputs: Vec<String>,
    pub level: f32,
    pub presses: u32,
    pub counts: f32,
}

/// What a plugin has told the game.
#[derive(Default)]
pub struct Declared {
    /// Its failure in `create` was down to what it was given, and no fault of its own.
    pub refused: bool,
    pub settings: Settings,
    pub actions: Vec<ActionState>,
    pub controls: Vec<String>,
    /// Where each of those was last set.
    pub levels: Vec<f32>,
    pub images: Vec<Image>,
    /// Each picture's frames, among the images.
    pub(super) pictures: Vec<Range<usize>>,
    /// From the last `input`.
    pub input: Vec<InputEvent>,
    /// From the last `update`.
    pub sprites: Vec<(Look, [f32; 3])>,
    pub wants_depth: bool,
    pub(super) state: Vec<u8>,
}

/// What `draw` draws on.
pub struct Target<'a, 'pixels> {
    pub frame: &'a mut Frame<'pixels>,
    pub depth: Option<&'a [u16]>,
    pub colours: &'a mut [[u8; 3]; 256],
}

/// After an error from any method, it should only be dropped.
pub struct Instance<S: Services> {
    pub services: S,
    pub declared: Declared,
    callbacks: Descriptor,
    colours: Arc<Colours>,
    /// `None` once there is nothing to destroy.
    handle: Option<*mut c_void>,
}

impl<S: Services> Instance<S> {
    /// Also gives the result of `create`, so that a failed instance's services can still be read.
    pub fn new(code: &Code, services: S, colours: Arc<Colours>, settings: Settings) -> (Self, Result<(), String>) {
        let (declared, callbacks) = (Declared { settings, ..Declared::default() }, code.callbacks);
        let mut instance = Self { services, declared, callbacks, colours, handle: None };
        let mut handle = std::ptr::null_mut();
        // SAFETY: `Code` vouches for each callback, here and below, and the pointers outlast the call.
        let create = |host: *mut Host| handle = callbacks.create.map_or(handle, |create| unsafe { create(host) });
        let created = instance.call(Phase::Create, None, None, create);
        instance.handle = (created.is_ok() || !handle.is_null()).then_some(handle);
        (instance, created)
    }

    pub(crate) fn handle(&self) -> Option<*mut c_void> {
        self.handle
    }

    pub fn event(&mut self, stage: &Stage<'_>, event: &Event<'_>) -> Result<(), String> {
        let Some((handle, callback)) = self.handle.zip(self.callbacks.event) else { return Ok(()) };
        // SAFETY: as in `new`.
        self.call(Phase::Event, Some(stage), None, |host| unsafe { callback(handle, host, &stage.view, event) })
    }

    pub fn input(&mut self, stage: &Stage<'_>) -> Result<(), String> {
        self.declared.input.clear();
        let Some((handle, callback)) = self.handle.zip(self.callbacks.input) else { return Ok(()) };
        // SAFETY: as in `new`.
        self.call(Phase::Input, Some(stage), None, |host| unsafe { callback(handle, host, &stage.view) })
    }

    pub fn update(&mut self, stage: &Stage<'_>) -> Result<(), String> {
        self.declared.sprites.clear();
        self.declared.wants_depth = false;
        let Some((handle, callback)) = self.handle.zip(self.callbacks.update) else { return Ok(()) };
        // SAFETY: as in `new`.
        self.call(Phase::Update, Some(stage), None, |host| unsafe { callback(handle, host, &stage.view) })
    }

    pub fn draw(&mut self, stage: &Stage<'_>, target: &mut Target<'_, '_>) -> Result<(), String> {
        let Some((handle, callback)) = self.handle.zip(self.callbacks.draw) else { return Ok(()) };
        let Target { frame, depth, colours } = target;
        // Depth that another plugin asked for is withheld, or this one might come to rely on it.
        let depth = depth.filter(|depth| self.declared.wants_depth && depth.len() == frame.width() * frame.height());
        let canvas = abi::Canvas {
            size: own_size::<abi::Canvas>(),
            width: frame.width() as u32,
            height: frame.height() as u32,
            stride: frame.stride() as u32,
            pixels: frame.pixels_mut().as_mut_ptr(),
            depth: depth.map_or(std::ptr::null(), <[u16]>::as_ptr),
            palette: colours.as_mut_ptr().cast(),
        };
        // SAFETY: as in `new`.
        self.call(Phase::Draw, Some(stage), Some(canvas), |host| unsafe {
            callback(handle, host, &stage.view, &canvas)
        })
    }

    pub fn save(&mut self) -> Result<Vec<u8>, String> {
        let Some((handle, callback)) = self.handle.zip(self.callbacks.save) else { return Ok(Vec::new()) };
        // SAFETY: as in `new`.
        self.call(Phase::Save, None, None, |host| unsafe { callback(handle, host) })?;
        Ok(std::mem::take(&mut self.declared.state))
    }

    pub fn restore(&mut self, state: &[u8]) -> Result<(), String> {
        let wanted = self.handle.zip(self.callbacks.restore).filter(|_| !state.is_empty());
        let Some((handle, callback)) = wanted else { return Ok(()) };
        // SAFETY: as in `new`.
        self.call(Phase::Restore, None, None, |host| unsafe { callback(handle, host, state.as_ptr(), state.len()) })
    }

    /// Dropping does this too, but cannot tell of a failure.
    pub fn destroy(&mut self) -> Result<(), String> {
        let Some((handle, callback)) = self.handle.take().zip(self.callbacks.destroy) else { return Ok(()) };
        // SAFETY: as in `new`; and with the handle gone, there is no later call.
        self.call(Phase::Destroy, None, None, |host| unsafe { callback(handle, host) })
    }

    #[inline]
    fn call(
        &mut self,
        phase: Phase,
        stage: Option<&Stage<'_>>,
        canvas: Option<abi::Canvas>,
        callback: impl FnOnce(*mut Host),
    ) -> Result<(), String> {
        let mut call = Call::new(phase, &mut self.services, &mut self.declared, &self.colours, stage, canvas);
        callback((&raw mut call).cast());
        call.failure.map_or(Ok(()), Err)
    }
}

impl<S: Services> Drop for Instance<S> {
    fn drop(&mut self) {
        if let Err(reason) = self.destroy() {
            self.services.log(Level::Error, &reason);
        }
    }
}
