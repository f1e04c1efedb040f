//! Where input comes from.

/// A change in one control. `control` is an index into [`InputDevice::controls`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key, a button or half of an axis has a new level, which holds until its next event.
    Level {
        /// Which control.
        control: usize,
        /// From 0 (at rest) to 1 (fully pressed).
        level: f32,
    },
    /// A control with no resting place, such as a mouse, has moved.
    Motion {
        /// Which control. Each direction of movement is a control of its own.
        control: usize,
        /// How far, in mouse counts. Never negative.
        counts: f32,
    },
}

/// A source of input. It knows nothing of actions: `config.toml` binds its controls by name.
///
/// ```
/// use pilaster_api::{InputDevice, InputEvent};
///
/// /// Bind it with `forward = ["Pedal"]`.
/// struct Pedal(f32);
///
/// impl InputDevice for Pedal {
///     fn controls(&self) -> Vec<String> {
///         vec!["Pedal".into()]
///     }
///
///     fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
///         report(InputEvent::Level { control: 0, level: self.0 });
///     }
/// }
/// ```
pub trait InputDevice {
    /// The name of each control, asked for once. Bindings ignore letter case, spaces and underscores.
    fn controls(&self) -> Vec<String>;

    /// Reports, in order, what has changed. Called once a frame, on the thread that runs the game.
    fn poll(&mut self, report: &mut dyn FnMut(InputEvent));
}
