//! Polls the input devices, and maps their controls to each action's input for the frame.

use std::time::Duration;

use formats::did_you_mean;
use pilaster_api::{InputDevice, InputEvent};

use crate::input::bindings::ActionBinding;
use crate::input::names::InputName;
use crate::settings::actions::{ACTIONS, ActionGroup, InputAction};
use crate::settings::{Config, InvertedAxes};

/// Mouse movement counts as one press of an action per this many counts.
const COUNTS_PER_PRESS: f32 = 60.0;
/// Mouse movement is accepted for rebinding after this many counts, which is too far to be an accident.
const COUNTS_FOR_DELIBERATE_PRESS: f32 = 250.0;
/// A stick turns faster than a key, since it can also turn slowly.
const STICK_GAIN: f32 = 1.5;
/// What prompts call some inputs, in place of their names in the config.
const PLAIN_LABELS: [(&str, &str); 6] = [
    ("Escape", "Esc"),
    ("MouseLeft", "Left click"),
    ("MouseRight", "Right click"),
    ("MouseMiddle", "Middle click"),
    ("PadLeftTrigger", "Left trigger"),
    ("PadRightTrigger", "Right trigger"),
];
const MAX_TYPED_IN_A_FRAME: usize = 32;

/// What happened to one action in one frame.
#[derive(Clone, Copy, Default)]
pub struct ActionInput {
    /// How far the action is held down now.
    pub level: f32,
    pub presses: u32,
    /// The part of `level` that comes from sticks, and the part of `presses` that comes from keys and buttons.
    pub axis_level: f32,
    pub button_presses: u32,
    /// Presses that were released within the same frame, such as those of a mouse wheel.
    pub taps: u32,
    /// Presses of mouse buttons.
    pub clicks: u32,
    pub counts: f32,
}

#[derive(Default)]
pub struct FrameInput {
    actions: Vec<ActionInput>,
    pub pointer: Option<[i32; 2]>,
    pressed: Option<usize>,
    /// The controls for letters and digits that were pressed in this frame, in order.
    typed: Vec<usize>,
    /// Whether any control changed or the pointer moved in this frame.
    pub has_changed: bool,
}

impl FrameInput {
    pub fn plugin_actions(&self) -> &[ActionInput] {
        &self.actions[ACTIONS.len()..]
    }

    /// The input of one of the game's own actions, by its name in the config.
    pub fn game_action(&self, name: &str) -> Option<ActionInput> {
        self.actions.get(ACTIONS.iter().position(|action| action.name == name)?).copied()
    }
}

impl std::ops::Index<InputAction> for FrameInput {
    type Output = ActionInput;

    fn index(&self, action: InputAction) -> &ActionInput {
        &self.actions[action as usize]
    }
}

impl std::ops::IndexMut<InputAction> for FrameInput {
    fn index_mut(&mut self, action: InputAction) -> &mut ActionInput {
        &mut self.actions[action as usize]
    }
}

/// Which of the inputs that are bound to its actions the automap takes for itself.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum AutomapClaim {
    /// The automap is closed, and each input does all of its actions.
    #[default]
    Nothing,
    /// An input that is also bound in play does only what it does in play.
    SpareInputs,
    /// An input that is also bound in play does only what it does in the automap.
    SharedInputs,
}

struct DeviceControl {
    display_name: String,
    /// The letter or digit that the control types, if it is such a key.
    character: Option<char>,
    name: InputName,
    level: f32,
    was_pressed_this_frame: bool,
    /// The accumulated movement, in mouse counts.
    travel: f32,
    /// The index of each action that this control is bound to, with its gain.
    bound: Vec<(usize, f32)>,
    /// The entries of `bound` that the control triggers now. The open automap takes some inputs away from play.
    targets: Vec<(usize, f32)>,
}

fn controls_of(device: &dyn InputDevice) -> Vec<DeviceControl> {
    let control = |(index, display_name): (usize, String)| DeviceControl {
        name: InputName::new(&display_name),
        // A letter is taken from the keyboard's layout. The row of digits is in the same place in every layout.
        character: device.label(index).and_then(|label| typed_character(&label)).or(typed_character(&display_name)),
        display_name,
        level: 0.0,
        was_pressed_this_frame: false,
        travel: 0.0,
        bound: Vec::new(),
        targets: Vec::new(),
    };
    device.controls().into_iter().enumerate().map(control).collect()
}

fn typed_character(key_name: &str) -> Option<char> {
    key_name.parse::<char>().ok().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

#[derive(Default)]
pub struct InputDevices {
    /// Each device, with the index in `controls` at which its controls end.
    devices: Vec<(Box<dyn InputDevice>, usize)>,
    /// The controls of each device in turn, followed by the plugins' controls.
    controls: Vec<DeviceControl>,
    actions: Vec<ActionBinding>,
    activities: FrameInput,
    automap_claim: AutomapClaim,
}

impl InputDevices {
    /// Adds a device. The device triggers no actions until the next [`apply_bindings`](Self::apply_bindings).
    pub fn add(&mut self, device: Box<dyn InputDevice>) {
        let first = self.first_plugin_control();
        let controls = controls_of(device.as_ref());
        self.devices.push((device, first + controls.len()));
        self.controls.splice(first..first, controls);
    }

    fn first_plugin_control(&self) -> usize {
        self.devices.last().map_or(0, |(_, end)| *end)
    }

    /// Connects controls to actions, and returns a warning for each unknown input name. An action whose inputs are all
    /// unknown keeps its previous inputs.
    pub fn apply_bindings(
        &mut self,
        mut actions: Vec<ActionBinding>,
        plugins: &dyn InputDevice,
        config: &Config,
    ) -> Vec<String> {
        let old = self.controls.split_off(self.first_plugin_control());
        let level = |name: &InputName| old.iter().find(|old| old.name == *name).map_or(0.0, |old| old.level);
        self.controls.extend(
            controls_of(plugins).into_iter().map(|control| DeviceControl { level: level(&control.name), ..control }),
        );
        let warnings = self.check_names(&mut actions);

        for control in &mut self.controls {
            control.bound.clear();
        }
        for (action, binding) in actions.iter().enumerate() {
            let names = Vec::from_iter(binding.inputs.iter().map(|input| InputName::new(input)));
            for control in
                self.controls.iter_mut().filter(|control| names.iter().any(|name| name.covers(&control.name)))
            {
                control.bound.push(action_and_gain(action, &control.name, config));
            }
        }
        for (device, _) in &mut self.devices {
            device.set_response(config.dead_zone as f32, config.curve as f32);
        }
        self.activities.typed.reserve(MAX_TYPED_IN_A_FRAME);
        self.activities.actions.resize(actions.len(), ActionInput::default());
        self.actions = actions;
        self.choose_targets();
        warnings
    }

    pub fn set_automap_claim(&mut self, claim: AutomapClaim) {
        if std::mem::replace(&mut self.automap_claim, claim) != claim {
            self.choose_targets();
        }
    }

    /// Decides, for each control that both play and the automap have bound, which of them gets it.
    fn choose_targets(&mut self) {
        let is_in_automap = |&(action, _): &(usize, f32)| self.actions[action].group == ActionGroup::Automap;
        let is_in_play = |&(action, _): &(usize, f32)| {
            matches!(self.actions[action].group, ActionGroup::Move | ActionGroup::Modifier | ActionGroup::Play)
        };
        for control in &mut self.controls {
            control.targets.clone_from(&control.bound);
            if control.bound.iter().any(is_in_automap) && control.bound.iter().any(is_in_play) {
                control.targets.retain(|target| match self.automap_claim {
                    AutomapClaim::Nothing => true,
                    AutomapClaim::SpareInputs => !is_in_automap(target),
                    AutomapClaim::SharedInputs => !is_in_play(target),
                });
            }
        }
    }

    /// Returns a warning for each unknown input name. The controls of the built-in devices are valid even when those
    /// devices are absent, because one config file must work on every machine.
    fn check_names(&self, actions: &mut [ActionBinding]) -> Vec<String> {
        let standard = sdl::all_controls().into_iter().flat_map(|(_, controls)| controls);
        let known = Vec::from_iter(standard.chain(self.controls.iter().map(|control| control.display_name.clone())));
        let names = Vec::from_iter(known.iter().map(|display_name| InputName::new(display_name)));
        let mut warnings = Vec::new();
        for binding in actions {
            let is_unknown = |input: &&String| {
                let typed = InputName::new(input);
                !names.iter().any(|name| typed.covers(name))
            };
            let unknown = Vec::from_iter(binding.inputs.iter().filter(is_unknown));
            let are_all_unknown = !unknown.is_empty() && unknown.len() == binding.inputs.len();
            let outcome = if are_all_unknown {
                format!("{} is left as it was", binding.name)
            } else {
                "it is ignored".to_owned()
            };
            let place = binding.place.clone().unwrap_or_else(|| format!("the default for {}", binding.name));
            for input in unknown {
                let hint = did_you_mean(input, known.iter().map(String::as_str));
                let hint = if hint.is_empty() { "; `pilaster config inputs` lists them".to_owned() } else { hint };
                warnings.push(format!("{place}: no device has an input {input:?}, so {outcome}{hint}"));
            }
            if are_all_unknown {
                binding.inputs.clone_from(
                    self.actions
                        .iter()
                        .find(|old| old.name == binding.name)
                        .map_or(&binding.defaults, |old| &old.inputs),
                );
            }
        }
        warnings
    }

    pub fn poll(&mut self, plugins: &mut (dyn InputDevice + 'static)) {
        let Self { activities, controls, .. } = self;
        activities.actions.fill(ActionInput::default());
        activities.pointer = None;
        activities.pressed = None;
        activities.typed.clear();
        activities.has_changed = false;
        let devices =
            self.devices.iter_mut().map(|(device, end)| (device.as_mut(), *end)).chain([(plugins, controls.len())]);
        let mut first = 0;
        for (device, end) in devices {
            device.poll(&mut |event| match event {
                InputEvent::Pointer { x, y } => {
                    activities.pointer = Some([x, y]);
                    activities.has_changed = true;
                }
                InputEvent::Level { control, .. } | InputEvent::Motion { control, .. } if control < end - first => {
                    let is_pressed = controls[first + control].apply_event(event, activities);
                    activities.pressed = activities.pressed.or(is_pressed.then_some(first + control));
                    let is_typed = is_pressed && controls[first + control].character.is_some();
                    if is_typed && activities.typed.len() < MAX_TYPED_IN_A_FRAME {
                        activities.typed.push(first + control);
                    }
                }
                _ => {}
            });
            first = end;
        }
        for control in controls.iter_mut().filter(|control| control.level > 0.0) {
            control.was_pressed_this_frame = false;
            for &(action, gain) in &control.targets {
                let activity = &mut activities.actions[action];
                activity.level = activity.level.max(control.level * gain);
                if control.name.is_axis() {
                    activity.axis_level = activity.axis_level.max(control.level * gain);
                }
            }
        }
    }

    /// Passes each letter and digit that was typed in this frame to `swallows`. If that returns true, the key's press
    /// is taken away from its actions.
    pub fn read_typing(&mut self, mut swallows: impl FnMut(char) -> bool) {
        let FrameInput { typed, actions, .. } = &mut self.activities;
        for control in typed.iter().map(|&index| &self.controls[index]) {
            if control.character.is_some_and(&mut swallows) {
                for &(action, _) in &control.targets {
                    actions[action] = ActionInput { level: actions[action].level, ..ActionInput::default() };
                }
            }
        }
    }

    pub fn frame_input_mut(&mut self) -> &mut FrameInput {
        &mut self.activities
    }

    pub fn frame_input(&self) -> &FrameInput {
        &self.activities
    }

    pub fn actions(&self) -> &[ActionBinding] {
        &self.actions
    }

    /// The name of the first control that was pressed in this frame, bound or not.
    pub fn pressed(&self) -> Option<&str> {
        self.activities.pressed.map(|control| self.controls[control].display_name.as_str())
    }

    /// Like [`pressed`](Self::pressed), in the canonical spelling.
    pub fn pressed_name(&self) -> Option<&InputName> {
        self.activities.pressed.map(|control| &self.controls[control].name)
    }

    /// Resets accumulated mouse movement, so that only movement from now on counts as a press.
    pub fn reset_mouse_travel(&mut self) {
        for control in &mut self.controls {
            control.travel = 0.0;
        }
    }

    /// Returns the label that the player sees on an input. For a key, this is its letter in the current keyboard
    /// layout.
    pub fn label(&self, input: &str) -> String {
        let name = InputName::new(input);
        let label = || {
            let control = self.controls.iter().position(|control| control.name == name)?;
            let (earlier, later) = self.devices.split_at(self.devices.partition_point(|(_, end)| *end <= control));
            later.first()?.0.label(control - earlier.last().map_or(0, |(_, end)| *end))
        };
        label().unwrap_or_else(|| input.to_owned())
    }

    /// Returns the label of an action's first input on the kind of device in use, or else of its first input.
    pub fn prompt(&self, action: InputAction, is_on_pad: bool) -> Option<String> {
        let inputs = &self.actions.get(action as usize)?.inputs;
        let on_current_device = inputs.iter().find(|input| InputName::new(input).is_pad() == is_on_pad);
        let label = self.label(on_current_device.or(inputs.first())?);
        Some(PLAIN_LABELS.iter().find(|(name, _)| *name == label).map_or(label, |(_, plain)| (*plain).to_owned()))
    }

    pub fn rumble(&mut self, strength: f64, duration: Duration) {
        if strength > 0.0 {
            for (device, _) in &mut self.devices {
                device.rumble(strength as f32, duration);
            }
        }
    }
}

impl DeviceControl {
    /// Applies an event to this control and its actions. Returns whether the event was a deliberate press.
    fn apply_event(&mut self, event: InputEvent, activities: &mut FrameInput) -> bool {
        let (level, travel) = (self.level, self.travel);
        match event {
            InputEvent::Level { level, .. } if level.is_finite() => self.level = level.clamp(0.0, 1.0),
            InputEvent::Motion { counts, .. } if counts.is_finite() => {
                self.travel = travel % (COUNTS_PER_PRESS * COUNTS_FOR_DELIBERATE_PRESS) + counts.max(0.0)
            }
            _ => {}
        }
        let counts = if let InputEvent::Motion { counts: counts @ 0.0..=f32::MAX, .. } = event { counts } else { 0.0 };
        let passed = |step: f32| ((self.travel / step) as u32).saturating_sub(((self.travel - counts) / step) as u32);
        let is_press = level < 0.5 && self.level >= 0.5;
        let is_release = level >= 0.5 && self.level < 0.5;
        for &(action, _) in &self.targets {
            let activity = &mut activities.actions[action];
            activity.presses = activity.presses.saturating_add(u32::from(is_press) + passed(COUNTS_PER_PRESS).min(8));
            activity.button_presses += u32::from(is_press && !self.name.is_axis());
            activity.clicks += u32::from(is_press && self.name.is_mouse());
            activity.taps += u32::from(is_release && self.was_pressed_this_frame);
            activity.counts += counts;
        }
        activities.has_changed |= self.level != level || counts > 0.0;
        let is_deliberate = is_press || passed(COUNTS_FOR_DELIBERATE_PRESS) > 0;
        self.was_pressed_this_frame = is_press || (self.was_pressed_this_frame && !is_release);
        is_deliberate
    }
}

/// Returns the action to trigger and its gain, after applying the inversion and sensitivity of a turn or look axis.
fn action_and_gain(action: usize, control: &InputName, config: &Config) -> (usize, f32) {
    let pairs = [[InputAction::TurnLeft, InputAction::TurnRight], [InputAction::LookUp, InputAction::LookDown]]
        .map(|pair| pair.map(|own| own as usize));
    let Some(axis) = pairs.iter().position(|pair| pair.contains(&action)).filter(|_| control.is_axis()) else {
        return (action, 1.0);
    };
    let (inverted, gain) = match (control.is_mouse(), control.is_pad()) {
        (true, _) => (config.mouse_inverted, 1.0),
        (_, true) => (config.pad_inverted, STICK_GAIN * config.pad_sensitivity as f32),
        _ => (InvertedAxes::default(), 1.0),
    };
    let is_inverted = if axis == 0 { inverted.turning } else { inverted.looking };
    (if is_inverted { pairs[axis][0] + pairs[axis][1] - action } else { action }, gain)
}
