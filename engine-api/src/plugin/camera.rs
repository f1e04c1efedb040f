//! The controls with which a plugin moves the camera.

use super::Camera;
use super::link::HostLink;

/// Changes where one frame is seen and heard from. The player's position and aim stay as they are.
///
/// ```
/// use pilaster_api::plugin::{Action, CameraControl, Harness, Plugin, Result, Setup, World};
///
/// struct Lean(Action);
///
/// impl Plugin for Lean {
///     fn new(setup: &mut Setup<'_>) -> Result<Self> {
///         Ok(Self(setup.action("left", &["Q"])))
///     }
///
///     fn control_camera(&mut self, world: &World<'_>, camera: &mut CameraControl<'_>) {
///         camera.offset([0.0, 24.0 * world.level(self.0), 0.0]);
///     }
/// }
///
/// let mut harness = Harness::<Lean>::new(&[])?;
/// harness.press("left");
/// harness.frame(320, 200, 0.0);
/// assert_eq!(harness.shown_camera().position, [0.0, 24.0, 41.0]);
/// # Ok::<(), pilaster_api::plugin::Error>(())
/// ```
pub struct CameraControl<'a> {
    pub(super) link: HostLink<'a>,
}

impl CameraControl<'_> {
    /// Takes over the camera. If several plugins do, the last one wins. Offsets and shakes then apply to that camera.
    ///
    /// Nothing keeps this camera out of walls: use [`World::trace`](super::World::trace) for that.
    pub fn set(&mut self, camera: Camera) {
        call!(self.link, set_camera(&camera));
    }

    /// Moves the camera forward, left and up, in map units. The offsets of all plugins add up, and walls stop them.
    pub fn offset(&mut self, offset: [f32; 3]) {
        call!(self.link, offset_camera(offset.as_ptr(), 0.0, 0.0, 1.0));
    }

    /// Turns the camera left by `angle` radians, and adds `pitch` to the slope of its line of sight.
    pub fn turn(&mut self, angle: f32, pitch: f32) {
        call!(self.link, offset_camera(std::ptr::null(), angle, pitch, 1.0));
    }

    /// Multiplies the camera's zoom. At 2, everything looks twice as large.
    pub fn zoom(&mut self, factor: f32) {
        call!(self.link, offset_camera(std::ptr::null(), 0.0, 0.0, factor));
    }

    /// Shakes the camera by up to `strength` map units, unless the player has turned shake off. 4 is a hard jolt.
    pub fn shake(&mut self, strength: f32) {
        call!(self.link, shake_camera(strength));
    }

    /// Stops the game's ticks until a frame in which no plugin calls this. Frames are still drawn, and actions still
    /// reach plugins.
    pub fn pause_game(&mut self) {
        call!(self.link, pause_game());
    }
}
