//! Chooses the automap's prompts, from the player's own bindings for the device in use.

use ui::AutomapPrompt;

use crate::input::devices::InputDevices;
use crate::input::names::InputName;
use crate::settings::actions::InputAction;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DeviceKind {
    #[default]
    Keyboard,
    Mouse,
    Pad,
}

impl DeviceKind {
    pub fn of(input: &InputName) -> Self {
        if input.is_pad() {
            Self::Pad
        } else if input.is_mouse() || input.is_wheel() {
            Self::Mouse
        } else {
            Self::Keyboard
        }
    }
}

/// All that the prompts depend on, apart from the bindings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PromptState {
    pub device: DeviceKind,
    pub is_following: bool,
    pub rotates: bool,
    pub is_overlay: bool,
    pub has_marks: bool,
}

/// Returns each prompt, with the action that a click on it does.
pub fn prompts(devices: &InputDevices, state: PromptState) -> (Vec<AutomapPrompt>, Vec<InputAction>) {
    let is_dragged =
        state.device == DeviceKind::Mouse && input_on(devices, InputAction::MapDrag, state.device).is_some();
    let rows = [
        is_dragged.then_some((InputAction::MapDrag, "drag")),
        (!is_dragged && !state.is_following).then_some((InputAction::Forward, "pan")),
        (!is_dragged && state.is_following).then_some((InputAction::MapFollow, "pan")),
        (!state.is_following).then_some((InputAction::MapFollow, "follow")),
        Some((InputAction::ZoomIn, "zoom in")),
        Some((InputAction::ZoomOut, "zoom out")),
        Some((InputAction::MapRotate, if state.rotates { "north up" } else { "rotate" })),
        Some((InputAction::MapOverlay, if state.is_overlay { "full map" } else { "overlay" })),
        Some((InputAction::MapMark, "mark")),
        state.has_marks.then_some((InputAction::MapClearMarks, "clear marks")),
        Some((InputAction::Automap, "close")),
    ];
    let prompt = |(action, effect): (InputAction, &'static str)| {
        let input = match action {
            InputAction::Forward => movement_label(devices, state.device),
            _ => label(devices, action, state.device),
        };
        Some((AutomapPrompt { input: input?, effect }, action))
    };
    rows.into_iter().flatten().filter_map(prompt).unzip()
}

fn input_on(devices: &InputDevices, action: InputAction, device: DeviceKind) -> Option<&String> {
    devices.actions().get(action as usize)?.inputs.iter().find(|input| DeviceKind::of(&InputName::new(input)) == device)
}

/// An action's input on the device in use, or else on the keyboard, or else on any device.
fn label(devices: &InputDevices, action: InputAction, device: DeviceKind) -> Option<String> {
    let input = input_on(devices, action, device).or_else(|| input_on(devices, action, DeviceKind::Keyboard));
    let input = input.or(devices.actions().get(action as usize)?.inputs.first())?;
    let name = InputName::new(input);
    let is_axis_of =
        |stick: &str| ["X-", "X+", "Y-", "Y+"].iter().any(|axis| name == InputName::new(&format!("{stick}{axis}")));
    Some(if is_axis_of("PadLeft") {
        "Left stick".into()
    } else if is_axis_of("PadRight") {
        "Right stick".into()
    } else {
        devices.label(input)
    })
}

/// The inputs that walk, which pan a map that does not follow the player.
pub fn movement_label(devices: &InputDevices, device: DeviceKind) -> Option<String> {
    let actions = [InputAction::Forward, InputAction::StrafeLeft, InputAction::Back, InputAction::StrafeRight];
    let mut labels = Vec::from_iter(actions.into_iter().filter_map(|action| label(devices, action, device)));
    labels.dedup();
    (!labels.is_empty()).then(|| labels.join(" "))
}
