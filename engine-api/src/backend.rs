//! Where frames go.

use crate::{Frame, Palette};

/// The error of a back end or a renderer. A graphics back end's error ends the game, which shows the message.
pub type BackendError = Box<dyn std::error::Error + Send + Sync>;

/// How the player wants frames to be shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Presentation {
    /// The frame's width and height, to be scaled to the window. With `None`, the frame has the window's size.
    pub size: Option<[usize; 2]>,
    /// Whether to scale only by whole numbers.
    pub whole_scaling: bool,
    /// Which monitor, counting from 0.
    pub display: usize,
}

impl Presentation {
    /// A pixel's height over its width. 320x200 and 640x400 come from 4:3 displays, and are shown so.
    pub fn pixel_aspect(&self) -> f64 {
        if matches!(self.size, Some([320, 200] | [640, 400])) { 1.2 } else { 1.0 }
    }
}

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

    /// Asks for a size, a way of scaling and a monitor. A new size takes effect at the next flip.
    fn set_presentation(&mut self, _presentation: &Presentation) -> Result<(), BackendError> {
        Ok(())
    }

    /// Hides and holds the mouse for play, or gives it back for the menus.
    fn capture_pointer(&mut self, _captured: bool) {}

    /// The next file that has been dropped on the window, for the game to open.
    fn take_dropped_file(&mut self) -> Option<std::path::PathBuf> {
        None
    }

    /// Whether nobody can see the display. A running game then waits, and draws nothing.
    fn is_minimised(&self) -> bool {
        false
    }

    /// Whether the display has been uncovered or resized since the last flip. A paused game draws only when it must.
    fn needs_redraw(&self) -> bool {
        false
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
