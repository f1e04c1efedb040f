//! Keeps an action on from one press to the next, for players who would rather not hold a key.

use crate::input::devices::FrameInput;
use crate::settings::actions::InputAction;

/// Pressing either action of a pair turns the other off.
const OPPOSITES: [[InputAction; 2]; 4] = [
    [InputAction::Forward, InputAction::Back],
    [InputAction::StrafeLeft, InputAction::StrafeRight],
    [InputAction::TurnLeft, InputAction::TurnRight],
    [InputAction::LookUp, InputAction::LookDown],
];

/// Whether each of [`InputAction::HELD`] is toggled on.
#[derive(Default)]
pub struct Toggles([bool; InputAction::HELD.len()]);

impl Toggles {
    /// Makes each toggled action look as if it were held for as long as it is on.
    pub fn apply(&mut self, input: &mut FrameInput, toggled_actions: &[InputAction]) {
        for (action, is_on) in InputAction::HELD.into_iter().zip(&mut self.0) {
            // The automap keeps its own state, since it stays open through a pause.
            if action == InputAction::Automap || !toggled_actions.contains(&action) {
                *is_on = false;
                continue;
            }
            if opposite(action).is_some_and(|opposite| input[opposite].button_presses > 0) {
                *is_on = false;
            }
            let activity = &mut input[action];
            *is_on ^= activity.button_presses % 2 == 1;
            activity.level = if *is_on { 1.0 } else { activity.axis_level };
            activity.taps = 0;
            if !*is_on {
                activity.presses = activity.presses.saturating_sub(activity.button_presses);
            }
        }
    }

    pub fn release_all(&mut self) {
        *self = Self::default();
    }
}

fn opposite(action: InputAction) -> Option<InputAction> {
    let pair = OPPOSITES.into_iter().find(|pair| pair.contains(&action))?;
    pair.into_iter().find(|&other| other != action)
}
