//! From devices' controls to what happens to each action in a frame.

use std::time::Duration;

use formats::did_you_mean;
use pilaster_api::{InputDevice, InputEvent};

use crate::actions::{ACTIONS, Action};
use crate::bindings::Bound;
use crate::config::Config;
use crate::input_names::InputName;

/// Mouse movement presses an action once in this many counts.
const COUNTS_A_PRESS: f32 = 60.0;
/// And is offered for rebinding after this many, which no hand makes by accident.
const COUNTS_TO_BE_MEANT: f32 = 250.0;
/// A stick turns faster than a key, since it can also turn slowly.
const STICK_GAIN: f32 = 1.5;

/// What happened to one action in one frame.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// Where it stands now.
    pub level: f32,
    pub presses: u32,
    /// Presses that ended within the frame, as a wheel's do.
    pub taps: u32,
    /// Presses of mouse buttons.
    pub clicks: u32,
    pub counts: f32,
}

#[derive(Default)]
pub struct Activities {
    actions: Vec<Activity>,
    pub pointer: Option<[i32; 2]>,
    pressed: Option<usize>,
    /// A control has changed.
    pub is_stirred: bool,
}

impl Activities {
    pub fn of_plugins(&self) -> &[Activity] {
        &self.actions[ACTIONS.len()..]
    }
}

impl std::ops::Index<Action> for Activities {
    type Output = Activity;

    fn index(&self, action: Action) -> &Activity {
        &self.actions[action as usize]
    }
}

struct Control {
    written: String,
    name: InputName,
    level: f32,
    is_fresh: bool,
    /// Mouse counts.
    travel: f32,
    /// Each action that it works, and how strongly.
    wires: Vec<(usize, f32)>,
}

fn controls_of(device: &dyn InputDevice) -> impl Iterator<Item = Control> + use<> {
    let control = |written: String| Control {
        name: InputName::new(&written),
        written,
        level: 0.0,
        is_fresh: false,
        travel: 0.0,
        wires: Vec::new(),
    };
    device.controls().into_iter().map(control)
}

#[derive(Default)]
pub struct Inputs {
    /// Each with where its controls end.
    devices: Vec<(Box<dyn InputDevice>, usize)>,
    /// Each device's in turn, and then the plugins'.
    controls: Vec<Control>,
    actions: Vec<Bound>,
    activities: Activities,
}

impl Inputs {
    /// It does nothing until the next [`wire`](Self::wire).
    pub fn add(&mut self, device: Box<dyn InputDevice>) {
        let (first, controls) = (self.first_of_plugins(), Vec::from_iter(controls_of(device.as_ref())));
        self.devices.push((device, first + controls.len()));
        self.controls.splice(first..first, controls);
    }

    fn first_of_plugins(&self) -> usize {
        self.devices.last().map_or(0, |(_, end)| *end)
    }

    /// Gives the mistakes: names that are no input's. An action that has only those keeps what it had.
    pub fn wire(&mut self, mut actions: Vec<Bound>, plugins: &dyn InputDevice, config: &Config) -> Vec<String> {
        let old = self.controls.split_off(self.first_of_plugins());
        let level = |name: &InputName| old.iter().find(|old| old.name == *name).map_or(0.0, |old| old.level);
        self.controls.extend(controls_of(plugins).map(|control| Control { level: level(&control.name), ..control }));
        let mistakes = self.check_names(&mut actions);

        self.controls.iter_mut().for_each(|control| control.wires.clear());
        for (action, bound) in actions.iter().enumerate() {
            let names = Vec::from_iter(bound.inputs.iter().map(|input| InputName::new(input)));
            for control in
                self.controls.iter_mut().filter(|control| names.iter().any(|name| name.covers(&control.name)))
            {
                control.wires.push(aimed(action, &control.name, config));
            }
        }
        self.devices
            .iter_mut()
            .for_each(|(device, _)| device.set_response(config.dead_zone as f32, config.curve as f32));
        self.activities.actions.resize(actions.len(), Activity::default());
        self.actions = actions;
        mistakes
    }

    /// The game's own devices count even where they are absent, since one config serves everywhere.
    fn check_names(&self, actions: &mut [Bound]) -> Vec<String> {
        let standard = sdl::all_controls().into_iter().flat_map(|(_, controls)| controls);
        let known = Vec::from_iter(standard.chain(self.controls.iter().map(|control| control.written.clone())));
        let names = Vec::from_iter(known.iter().map(|written| InputName::new(written)));
        let mut mistakes = Vec::new();
        for bound in actions {
            let is_unknown = |input: &&String| {
                let typed = InputName::new(input);
                !names.iter().any(|name| typed.covers(name))
            };
            let unknown = Vec::from_iter(bound.inputs.iter().filter(is_unknown));
            let is_all = !unknown.is_empty() && unknown.len() == bound.inputs.len();
            let outcome = if is_all { format!("{} is left as it was", bound.name) } else { "it is ignored".to_owned() };
            let place = bound.place.clone().unwrap_or_else(|| format!("the default for {}", bound.name));
            for input in unknown {
                let hint = did_you_mean(input, known.iter().map(String::as_str));
                let hint = if hint.is_empty() { "; `pilaster config inputs` lists them".to_owned() } else { hint };
                mistakes.push(format!("{place}: no device has an input {input:?}, so {outcome}{hint}"));
            }
            if is_all {
                bound.inputs.clone_from(
                    self.actions.iter().find(|old| old.name == bound.name).map_or(&bound.defaults, |old| &old.inputs),
                );
            }
        }
        mistakes
    }

    pub fn poll(&mut self, plugins: &mut (dyn InputDevice + 'static)) {
        let Self { activities, controls, .. } = self;
        activities.actions.fill(Activity::default());
        (activities.pointer, activities.pressed, activities.is_stirred) = (None, None, false);
        let devices =
            self.devices.iter_mut().map(|(device, end)| (device.as_mut(), *end)).chain([(plugins, controls.len())]);
        let mut first = 0;
        for (device, end) in devices {
            device.poll(&mut |event| match event {
                InputEvent::Pointer { x, y } => (activities.pointer, activities.is_stirred) = (Some([x, y]), true),
                InputEvent::Level { control, .. } | InputEvent::Motion { control, .. } if control < end - first => {
                    let is_pressed = controls[first + control].take(event, activities);
                    activities.pressed = activities.pressed.or(is_pressed.then_some(first + control));
                }
                _ => {}
            });
            first = end;
        }
        for control in controls.iter_mut().filter(|control| control.level > 0.0) {
            control.is_fresh = false;
            for &(action, gain) in &control.wires {
                activities.actions[action].level = activities.actions[action].level.max(control.level * gain);
            }
        }
    }

    pub fn activities(&self) -> &Activities {
        &self.activities
    }

    pub fn actions(&self) -> &[Bound] {
        &self.actions
    }

    /// The name of the first control that was pressed in this frame, bound or not.
    pub fn pressed(&self) -> Option<&str> {
        self.activities.pressed.map(|control| self.controls[control].written.as_str())
    }

    /// So that only movement from now on counts as a press.
    pub fn forget_movement(&mut self) {
        self.controls.iter_mut().for_each(|control| control.travel = 0.0);
    }

    /// What the player sees on that input: for a key, its letter on the keyboard in use.
    pub fn label(&self, input: &str) -> String {
        let name = InputName::new(input);
        let label = || {
            let control = self.controls.iter().position(|control| control.name == name)?;
            let (earlier, later) = self.devices.split_at(self.devices.partition_point(|(_, end)| *end <= control));
            later.first()?.0.label(control - earlier.last().map_or(0, |(_, end)| *end))
        };
        label().unwrap_or_else(|| input.to_owned())
    }

    /// The label of an action's first input on the device in hand.
    pub fn prompt(&self, action: Action, is_on_pad: bool) -> Option<String> {
        let inputs = &self.actions.get(action as usize)?.inputs;
        let in_hand = inputs.iter().find(|input| InputName::new(input).is_pad() == is_on_pad);
        Some(self.label(in_hand.or(inputs.first())?).replace("Escape", "Esc"))
    }

    pub fn rumble(&mut self, strength: f64, duration: Duration) {
        if strength > 0.0 {
            self.devices.iter_mut().for_each(|(device, _)| device.rumble(strength as f32, duration));
        }
    }
}

impl Control {
    /// Whether that was a deliberate press.
    fn take(&mut self, event: InputEvent, activities: &mut Activities) -> bool {
        let (level, travel) = (self.level, self.travel);
        match event {
            InputEvent::Level { level, .. } if level.is_finite() => self.level = level.clamp(0.0, 1.0),
            InputEvent::Motion { counts, .. } if counts.is_finite() => {
                self.travel = travel % (COUNTS_A_PRESS * COUNTS_TO_BE_MEANT) + counts.max(0.0)
            }
            _ => {}
        }
        let counts = if let InputEvent::Motion { counts: counts @ 0.0..=f32::MAX, .. } = event { counts } else { 0.0 };
        let passed = |step: f32| ((self.travel / step) as u32).saturating_sub(((self.travel - counts) / step) as u32);
        let (is_press, is_release) = (level < 0.5 && self.level >= 0.5, level >= 0.5 && self.level < 0.5);
        for &(action, _) in &self.wires {
            let activity = &mut activities.actions[action];
            activity.presses = activity.presses.saturating_add(u32::from(is_press) + passed(COUNTS_A_PRESS).min(8));
            activity.clicks += u32::from(is_press && self.name.is_mouse());
            activity.taps += u32::from(is_release && self.is_fresh);
            activity.counts += counts;
        }
        activities.is_stirred |= self.level != level || counts > 0.0;
        let is_meant = is_press || passed(COUNTS_TO_BE_MEANT) > 0;
        self.is_fresh = is_press || (self.is_fresh && !is_release);
        is_meant
    }
}

/// A wire, with the inversion and sensitivity of an axis that turns or looks.
fn aimed(action: usize, control: &InputName, config: &Config) -> (usize, f32) {
    let pairs = [[Action::TurnLeft, Action::TurnRight], [Action::LookUp, Action::LookDown]]
        .map(|pair| pair.map(|own| own as usize));
    let Some(axis) = pairs.iter().position(|pair| pair.contains(&action)).filter(|_| control.is_axis()) else {
        return (action, 1.0);
    };
    let (is_inverted, gain) = match (control.is_mouse(), control.is_pad()) {
        (true, _) => (config.mouse_inverted[axis], 1.0),
        (_, true) => (config.pad_inverted[axis], STICK_GAIN * config.pad_sensitivity as f32),
        _ => (false, 1.0),
    };
    (if is_inverted { pairs[axis][0] + pairs[axis][1] - action } else { action }, gain)
}
