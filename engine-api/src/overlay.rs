//! Drawing over the world.

use std::time::Duration;

use crate::{Frame, Palette, World};

/// Draws on each frame, after the world and before the flip.
///
/// ```
/// use pilaster_api::{Frame, Overlay, OverlayContext};
///
/// struct Crosshair;
///
/// impl Overlay for Crosshair {
///     fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
///         let (x, y) = (frame.width() as i32 / 2, frame.height() as i32 / 2);
///         frame.fill_rect(x - 1, y - 1, 2, 2, context.palette().nearest([255, 255, 255]));
///     }
/// }
/// ```
pub trait Overlay {
    /// Called once a frame, on the thread that runs the game.
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>);
}

/// What an overlay may know of the frame it draws on.
#[derive(Clone, Copy, Debug)]
pub struct OverlayContext<'a> {
    palette: &'a Palette,
    frame_time: Duration,
    renderer: &'a str,
    world: World<'a>,
}

impl<'a> OverlayContext<'a> {
    /// The context of a first frame, with an [empty](World::empty) world.
    pub fn new(palette: &'a Palette) -> Self {
        Self { palette, frame_time: Duration::ZERO, renderer: "", world: World::empty() }
    }

    /// Sets [`frame_time`](Self::frame_time).
    #[must_use]
    pub fn with_frame_time(self, frame_time: Duration) -> Self {
        Self { frame_time, ..self }
    }

    /// Sets [`renderer`](Self::renderer).
    #[must_use]
    pub fn with_renderer(self, renderer: &'a str) -> Self {
        Self { renderer, ..self }
    }

    /// Sets [`world`](Self::world).
    #[must_use]
    pub fn with_world(self, world: World<'a>) -> Self {
        Self { world, ..self }
    }

    /// The game as it stands in this frame.
    pub fn world(&self) -> World<'a> {
        self.world
    }

    /// The colours that the frame's indices stand for.
    pub fn palette(&self) -> &'a Palette {
        self.palette
    }

    /// Real time since the previous frame, including any wait. The first frame has zero.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// The renderer that drew the world, as `--renderer` names it.
    pub fn renderer(&self) -> &'a str {
        self.renderer
    }
}
