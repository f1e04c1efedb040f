//! A plugin as an input device.

use super::link::Link;

/// Something that the player can ask of a plugin. See [`Setup::action`](super::Setup::action).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action(pub(super) u32);

/// A button or axis that a plugin works. See [`Setup::control`](super::Setup::control).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control(pub(super) u32);

/// Where a plugin reports its controls.
///
/// ```
/// use pilaster_api::plugin::{Control, Harness, Input, Plugin, Result, Setup, World};
///
/// /// Bind it with `forward = ["W", "Cruise"]`.
/// struct Cruise(Control);
///
/// impl Plugin for Cruise {
///     fn new(setup: &mut Setup<'_>) -> Result<Self> {
///         Ok(Self(setup.control("Cruise")))
///     }
///
///     fn input(&mut self, world: &World<'_>, input: &mut Input<'_>) {
///         input.set(self.0, (world.seconds() as f32).min(1.0));
///     }
/// }
///
/// let mut harness = Harness::<Cruise>::new(&[])?;
/// harness.frame(320, 200, 0.5);
/// assert_eq!(harness.input(), [pilaster_api::InputEvent::Level { control: 0, level: 0.5 }]);
/// # Ok::<(), pilaster_api::plugin::Error>(())
/// ```
pub struct Input<'a> {
    pub(super) link: Link<'a>,
}

impl Input<'_> {
    /// Sets a control, from 0 (at rest) to 1. It stays there until it is set again, or the plugin stops.
    pub fn set(&mut self, control: Control, level: f32) {
        call!(self.link, set_control(control.0, level));
    }

    /// Moves a control by some mouse counts. Each direction needs a control of its own.
    pub fn nudge(&mut self, control: Control, counts: f32) {
        call!(self.link, move_control(control.0, counts));
    }
}
