//! From devices' controls to actions.

use std::collections::BTreeSet;

use formats::{did_you_mean, fold};
use pilaster_api::{InputDevice, InputEvent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    StrafeLeft,
    StrafeRight,
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    LookAhead,
    Run,
    SwitchRenderer,
    FrameCounter,
    NoClip,
    Fullscreen,
    Quit,
}

impl Action {
    pub const NAMED: [(&str, Self); 15] = [
        ("forward", Self::Forward),
        ("back", Self::Back),
        ("strafe_left", Self::StrafeLeft),
        ("strafe_right", Self::StrafeRight),
        ("turn_left", Self::TurnLeft),
        ("turn_right", Self::TurnRight),
        ("look_up", Self::LookUp),
        ("look_down", Self::LookDown),
        ("look_ahead", Self::LookAhead),
        ("run", Self::Run),
        ("switch_renderer", Self::SwitchRenderer),
        ("frame_counter", Self::FrameCounter),
        ("no_clip", Self::NoClip),
        ("fullscreen", Self::Fullscreen),
        ("quit", Self::Quit),
    ];
}

/// What people call inputs that have other names.
const ALIASES: [(&str, &[&str]); 8] = [
    ("mouse1", &["mouseleft"]),
    ("mouse2", &["mouseright"]),
    ("mouse3", &["mousemiddle"]),
    ("shift", &["leftshift", "rightshift"]),
    ("ctrl", &["leftctrl", "rightctrl"]),
    ("alt", &["leftalt", "rightalt"]),
    ("enter", &["return"]),
    ("esc", &["escape"]),
];

pub struct Binding {
    /// An [`Action`], or past the last of those, one of the plugins' in turn.
    pub action: usize,
    pub input: String,
    /// Where the user wrote it; `None` for a default.
    pub place: Option<String>,
}

/// What happened to one action in one frame.
#[derive(Clone, Copy, Default)]
pub struct Activity {
    /// Where it stands now.
    pub level: f32,
    /// The highest that it stood, so that a tap within the frame is not lost.
    pub peak: f32,
    pub presses: u32,
    pub counts: f32,
}

#[derive(Default)]
pub struct Activities(Vec<Activity>);

impl Activities {
    pub fn of_plugins(&self) -> &[Activity] {
        &self.0[Action::NAMED.len()..]
    }
}

impl std::ops::Index<Action> for Activities {
    type Output = Activity;

    fn index(&self, action: Action) -> &Activity {
        &self.0[action as usize]
    }
}

/// One control of one device.
struct Control {
    name: String,
    level: f32,
    actions: Vec<usize>,
}

fn controls(device: &dyn InputDevice) -> Vec<Control> {
    device.controls().into_iter().map(|name| Control { name, level: 0.0, actions: Vec::new() }).collect()
}

#[derive(Default)]
pub struct Inputs {
    bindings: Vec<Binding>,
    devices: Vec<Box<dyn InputDevice>>,
    /// The plugins', and then each device's.
    controls: Vec<Vec<Control>>,
    /// Wiring waits for a poll, when all the devices have been added.
    is_wired: bool,
    activities: Activities,
    warned: BTreeSet<String>,
}

impl Inputs {
    pub fn new(bindings: Vec<Binding>) -> Self {
        let activities = Activities(vec![Activity::default(); Action::NAMED.len()]);
        Self { bindings, controls: vec![Vec::new()], activities, ..Self::default() }
    }

    pub fn add(&mut self, device: Box<dyn InputDevice>) {
        self.controls.push(controls(device.as_ref()));
        self.devices.push(device);
        self.is_wired = false;
    }

    /// Replaces the plugins' controls, and the bindings of each of their actions.
    pub fn set_plugins(&mut self, device: &dyn InputDevice, actions: Vec<Vec<Binding>>) {
        let old = std::mem::replace(&mut self.controls[0], controls(device));
        for control in &mut self.controls[0] {
            control.level = old.iter().find(|old| old.name == control.name).map_or(0.0, |old| old.level);
        }
        self.activities.0.resize(Action::NAMED.len() + actions.len(), Activity::default());
        self.bindings.retain(|binding| binding.action < Action::NAMED.len());
        self.bindings.extend(actions.into_iter().flatten());
        self.is_wired = false;
    }

    /// So that a reload does not repeat it.
    pub fn warn_once(&mut self, warning: String) {
        if !self.warned.contains(&warning) {
            log::warn!("{warning}");
            self.warned.insert(warning);
        }
    }

    pub fn poll(&mut self, plugins: &mut (dyn InputDevice + 'static)) -> &Activities {
        if !std::mem::replace(&mut self.is_wired, true) {
            self.wire();
        }
        let activities = &mut self.activities.0;
        activities.fill(Activity::default());
        let devices = [plugins].into_iter().chain(self.devices.iter_mut().map(Box::as_mut));
        for (device, controls) in devices.zip(&mut self.controls) {
            device.poll(&mut |event| {
                let (InputEvent::Level { control, .. } | InputEvent::Motion { control, .. }) = event else { return };
                let Some(control) = controls.get_mut(control) else { return };
                let (was_down, mut counts) = (control.level >= 0.5, 0.0);
                match event {
                    InputEvent::Level { level, .. } if level.is_finite() => control.level = level.clamp(0.0, 1.0),
                    InputEvent::Motion { counts: moved, .. } if moved.is_finite() => counts = moved,
                    _ => return,
                }
                for &action in &control.actions {
                    let activity = &mut activities[action];
                    activity.presses += u32::from(!was_down && control.level >= 0.5);
                    activity.peak = activity.peak.max(control.level);
                    activity.counts += counts;
                }
            });
        }
        for control in self.controls.iter().flatten() {
            for &action in &control.actions {
                let activity = &mut activities[action];
                activity.level = activity.level.max(control.level);
                activity.peak = activity.peak.max(control.level);
            }
        }
        &self.activities
    }

    fn wire(&mut self) {
        for control in self.controls.iter_mut().flatten() {
            let bound = self.bindings.iter().filter(|binding| names(&binding.input, &control.name));
            control.actions = bound.map(|binding| binding.action).collect();
        }
        let known = || self.controls.iter().flatten().map(|control| control.name.as_str());
        let unknown = |Binding { input, place, .. }: &Binding| {
            let place = place.as_ref().filter(|_| !known().any(|name| names(input, name)))?;
            Some(format!("{place}: no device has an input {input:?}, so it is ignored{}", did_you_mean(input, known())))
        };
        for warning in Vec::from_iter(self.bindings.iter().filter_map(unknown)) {
            self.warn_once(warning);
        }
    }
}

/// Whether what a user typed means that control.
fn names(typed: &str, control: &str) -> bool {
    let [typed, control] = [typed, control].map(|name| fold(name).replace([' ', '_'], ""));
    let is_alias = |(alias, meanings): &(&str, &[&str])| *alias == typed && meanings.contains(&control.as_str());
    !control.is_empty() && (typed == control || ALIASES.iter().any(is_alias))
}
