//! The types that let a plugin receive actions and act as an input device.

use super::link::HostLink;

/// A plugin's command, which the player can bind to an input. See [`Setup::action`](super::Setup::action).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action(pub(super) u32);

/// A virtual button or axis that a plugin operates. See [`Setup::control`](super::Setup::control).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control(pub(super) u32);

/// The object through which a plugin reports the state of its controls.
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
    pub(super) link: HostLink<'a>,
}

impl Input<'_> {
    /// Sets a control's level, from 0 (at rest) to 1. The control keeps the level until it is set again or the plugin
    /// stops.
    pub fn set(&mut self, control: Control, level: f32) {
        call!(self.link, set_control(control.0, level));
    }

    /// Moves a control by a number of mouse counts. Each direction needs a separate control.
    pub fn nudge(&mut self, control: Control, counts: f32) {
        call!(self.link, move_control(control.0, counts));
    }
}
