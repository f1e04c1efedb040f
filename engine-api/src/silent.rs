//! The parts that do nothing, for tests and for games with no screen or sound.

#![allow(clippy::exhaustive_structs, reason = "a part that does nothing will never need a field")]

use crate::{
    AudioBackend, AudioSource, BackendError, Frame, InputDevice, InputEvent, Overlay, OverlayContext, RenderContext,
    WorldRenderer,
};

/// An [`AudioBackend`] that plays nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct SilentAudio;

impl AudioBackend for SilentAudio {
    fn start(&mut self, _source: AudioSource) -> Result<(), BackendError> {
        Ok(())
    }
}

/// A [`WorldRenderer`] that draws a black frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlankRenderer;

impl WorldRenderer for BlankRenderer {
    fn name(&self) -> &str {
        "blank"
    }

    fn draw(&mut self, frame: &mut Frame<'_>, context: &RenderContext<'_>) {
        let black = context.world().palette().nearest([0; 3]);
        frame.rows_mut().for_each(|row| row.fill(black));
    }
}

/// An [`InputDevice`] with no controls.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoInput;

impl InputDevice for NoInput {
    fn controls(&self) -> Vec<String> {
        Vec::new()
    }

    fn poll(&mut self, _report: &mut dyn FnMut(InputEvent)) {}
}

/// An [`Overlay`] that draws nothing. Put it in the place of one of the game's own overlays to hide that overlay.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoOverlay;

impl Overlay for NoOverlay {
    fn draw(&mut self, _frame: &mut Frame<'_>, _context: &OverlayContext<'_>) {}
}
