//! From devices' controls to actions.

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
    pub action: Action,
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
pub struct Activities([Activity; Action::NAMED.len()]);

impl std::ops::Index<Action> for Activities {
    type Output = Activity;

    fn index(&self, action: Action) -> &Activity {
        &self.0[action as usize]
    }
}

/// One control of one device, bound to one action.
struct Wire {
    device: usize,
    control: usize,
    action: Action,
    level: f32,
}

pub struct Inputs {
    bindings: Vec<Binding>,
    /// Names are checked at the first poll, when all the devices have been added.
    checked: bool,
    devices: Vec<Box<dyn InputDevice>>,
    control_names: Vec<String>,
    wires: Vec<Wire>,
}

impl Inputs {
    pub fn new(bindings: Vec<Binding>) -> Self {
        Self { bindings, checked: false, devices: Vec::new(), control_names: Vec::new(), wires: Vec::new() }
    }

    pub fn add(&mut self, device: Box<dyn InputDevice>) {
        for (control, name) in device.controls().into_iter().enumerate() {
            for binding in self.bindings.iter().filter(|binding| names(&binding.input, &name)) {
                self.wires.push(Wire { device: self.devices.len(), control, action: binding.action, level: 0.0 });
            }
            self.control_names.push(name);
        }
        self.devices.push(device);
    }

    pub fn poll(&mut self) -> Activities {
        if !std::mem::replace(&mut self.checked, true) {
            self.warn_of_unknown_inputs();
        }
        let mut activities = Activities::default();
        for (device, source) in self.devices.iter_mut().enumerate() {
            source.poll(&mut |event| {
                let (InputEvent::Level { control, .. } | InputEvent::Motion { control, .. }) = event else { return };
                for wire in self.wires.iter_mut().filter(|wire| (wire.device, wire.control) == (device, control)) {
                    let activity = &mut activities.0[wire.action as usize];
                    match event {
                        InputEvent::Level { level, .. } if level.is_finite() => {
                            activity.presses += u32::from(wire.level < 0.5 && level >= 0.5);
                            wire.level = level.clamp(0.0, 1.0);
                            activity.peak = activity.peak.max(wire.level);
                        }
                        InputEvent::Motion { counts, .. } if counts.is_finite() => activity.counts += counts,
                        _ => {}
                    }
                }
            });
        }
        for wire in &self.wires {
            let activity = &mut activities.0[wire.action as usize];
            activity.level = activity.level.max(wire.level);
            activity.peak = activity.peak.max(wire.level);
        }
        activities
    }

    fn warn_of_unknown_inputs(&self) {
        for Binding { input, place, .. } in &self.bindings {
            if let Some(place) = place.as_ref().filter(|_| !self.control_names.iter().any(|name| names(input, name))) {
                let hint = did_you_mean(input, self.control_names.iter().map(String::as_str));
                log::warn!("{place}: no device has an input {input:?}, so it is ignored{hint}");
            }
        }
    }
}

/// Whether what a user typed means that control.
fn names(typed: &str, control: &str) -> bool {
    let [typed, control] = [typed, control].map(|name| fold(name).replace([' ', '_'], ""));
    let is_alias = |(alias, meanings): &(&str, &[&str])| *alias == typed && meanings.contains(&control.as_str());
    !control.is_empty() && (typed == control || ALIASES.iter().any(is_alias))
}
