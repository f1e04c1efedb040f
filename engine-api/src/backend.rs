//! Where frames go.

use crate::{Frame, Palette};

/// Whatever stopped a back end. The game ends and shows its message.
pub type BackendError = Box<dyn std::error::Error + Send + Sync>;

/// A double-buffered 256-colour display. Every method is called on the thread that runs the game.
pub trait GraphicsBackend {
    /// The frame being drawn. Its size may change only at a [`flip`](Self::flip).
    fn back_buffer(&mut self) -> Frame<'_>;

    /// Sets the colours that the next flip shows.
    fn set_palette(&mut self, palette: &Palette) -> Result<(), BackendError>;

    /// Shows the back buffer. The game draws all of the next frame, so its contents need not be kept.
    fn flip(&mut self) -> Result<(), BackendError>;

    /// Asks that flips wait for the display. The game keeps a frame cap of its own as well.
    fn set_vsync(&mut self, _enabled: bool) -> Result<(), BackendError> {
        Ok(())
    }

    /// Fills the screen, or returns to a window.
    fn set_fullscreen(&mut self, _enabled: bool) -> Result<(), BackendError> {
        Ok(())
    }

    /// A pixel's height over its width, as shown: 1.2 for 320x200 at 4:3.
    fn pixel_aspect(&self) -> f64 {
        1.0
    }

    /// Whether to go on. The game ends when this is false, as after a click on the close button.
    fn is_open(&self) -> bool {
        true
    }
}
