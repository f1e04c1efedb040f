//! Asks the graphics back end for the settings that have changed.

use pilaster_api::{GraphicsBackend, Presentation};

use crate::settings::Config;

/// What the back end has been asked for. Each is `None` until it has first been asked.
#[derive(Default)]
pub struct BackendSettings {
    vsync: Option<bool>,
    presentation: Option<Presentation>,
    is_fullscreen: bool,
    is_pointer_captured: Option<bool>,
}

/// Stores a new value, and gives whether it differs from the old one.
fn changes<Value: Copy + PartialEq>(stored: &mut Option<Value>, value: Value) -> bool {
    stored.replace(value) != Some(value)
}

impl BackendSettings {
    /// Gives a message for each request that the back end has refused.
    pub fn apply(&mut self, backend: &mut dyn GraphicsBackend, config: &Config, captures_pointer: bool) -> Vec<String> {
        let mut errors = Vec::new();
        if changes(&mut self.vsync, config.vsync)
            && let Err(error) = backend.set_vsync(config.vsync)
        {
            log::warn!("vsync cannot be set, so only the frame cap limits the frame rate: {error}");
        }
        if changes(&mut self.presentation, config.presentation)
            && let Err(error) = backend.set_presentation(&config.presentation)
        {
            errors.push(error.to_string());
        }
        if std::mem::replace(&mut self.is_fullscreen, config.fullscreen) != config.fullscreen
            && let Err(error) = backend.set_fullscreen(config.fullscreen)
        {
            errors.push(format!("fullscreen cannot be set: {error}"));
        }
        if changes(&mut self.is_pointer_captured, captures_pointer) {
            backend.capture_pointer(captures_pointer);
        }
        errors
    }
}
