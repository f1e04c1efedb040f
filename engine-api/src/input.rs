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
    /// A pointer, which works the menus, is over this pixel of the frame. It may be off the frame.
    Pointer {
        /// From the left.
        x: i32,
        /// From the top.
        y: i32,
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

    /// What prompts call a control just now, if that is not its name: "Z" for the key "W" on a French keyboard.
    fn label(&self, _control: usize) -> Option<String> {
        None
    }

    /// Takes the player's settings for sticks and triggers. A level under `dead_zone` should be 0,
    /// and the rest spread from 0 to 1 and raised to the power `curve`.
    fn set_response(&mut self, _dead_zone: f32, _curve: f32) {}

    /// Shakes, with a strength from 0 to 1.
    fn rumble(&mut self, _strength: f32, _duration: std::time::Duration) {}
}
