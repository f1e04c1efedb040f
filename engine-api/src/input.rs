//! The interface for input devices, and the events that they report.

/// A change in one control. `control` is an index into [`InputDevice::controls`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key, a button or half of an axis has a new level. The control keeps that level until its next event.
    Level {
        /// The control's index.
        control: usize,
        /// The new level, from 0 (at rest) to 1 (fully pressed).
        level: f32,
    },
    /// A relative control, such as a mouse axis, has moved.
    Motion {
        /// The control's index. Each direction of movement is a separate control.
        control: usize,
        /// The distance moved, in mouse counts. The distance is never negative.
        counts: f32,
    },
    /// The pointer that operates the menus is over this pixel. The pixel may be outside the frame.
    Pointer {
        /// The distance from the frame's left edge, in pixels.
        x: i32,
        /// The distance from the frame's top edge, in pixels.
        y: i32,
    },
}

/// A source of input. A device reports only controls, and `config.toml` binds those controls to actions by name.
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
    /// The name of each control. The game calls this once. Bindings ignore letter case, spaces and underscores.
    fn controls(&self) -> Vec<String>;

    /// Reports the changes since the last call, in order. The game calls this once per frame, on the game's thread.
    fn poll(&mut self, report: &mut dyn FnMut(InputEvent));

    /// The text that prompts should now show for a control, if it differs from the control's name. For example, the key
    /// "W" has the label "Z" on a French keyboard.
    fn label(&self, _control: usize) -> Option<String> {
        None
    }

    /// Receives the player's settings for sticks and triggers. The device should report a level under `dead_zone` as 0.
    /// Higher levels should be rescaled to run from 0 to 1, and then raised to the power `curve`.
    fn set_response(&mut self, _dead_zone: f32, _curve: f32) {}

    /// Vibrates the device, with a strength from 0 to 1.
    fn rumble(&mut self, _strength: f32, _duration: std::time::Duration) {}
}
