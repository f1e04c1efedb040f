//! Turns the controls of devices into actions, and actions into the player's command for each tick.

pub mod automap_prompts;
pub mod bindings;
pub mod cheat_codes;
pub mod controls;
pub mod devices;
pub mod names;
mod toggles;

use std::time::Duration;

use cheat_codes::CheatCodes;
use controls::Controls;
use devices::{ActionInput, InputDevices};
use pilaster_api::host::ActionState;
use pilaster_api::world::EventKind;
use pilaster_api::{InputDevice, World};
use plugin_host::Plugins;
use toggles::Toggles;

use crate::settings::Config;

/// A landing at this speed, or an attack with this damage, shakes a pad as hard as it can shake.
const HARDEST_LANDING: f64 = 20.0;
const HARDEST_DAMAGE: f64 = 30.0;
/// A slower landing than this, in units a tick, does not shake a pad.
const SOFTEST_LANDING: f64 = 7.0;
/// Even the weakest attack shakes a pad this hard.
const LEAST_HURT_RUMBLE: f64 = 0.3;
const RUMBLE_TIME: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct InputSystem {
    pub devices: InputDevices,
    pub controls: Controls,
    pub cheat_codes: CheatCodes,
    toggles: Toggles,
    /// How far the controls ask to turn left and to look up in this frame, in radians. Only plugins read this.
    pub look_input: [f32; 2],
    /// Binding waits for the next frame, by when all the devices have been added.
    is_bound: bool,
    /// Where SDL's devices report that one of them has been lost.
    pub device_errors: Option<sdl::DeviceErrors>,
}

/// What the player's input is for in a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputFocus {
    Menu,
    /// The player is in control of a map.
    Play,
    /// A card, a demo, or an automap that is being panned.
    Watching,
}

/// What is wrong with the config's bindings.
pub struct BindingProblems {
    /// How many bound names are not the name of any control.
    pub unknown_inputs: usize,
    /// A message for each of those, and for each unknown action and each clash.
    pub warnings: Vec<String>,
}

impl InputSystem {
    pub fn add_device(&mut self, device: Box<dyn InputDevice>) {
        self.devices.add(device);
        self.is_bound = false;
    }

    pub fn is_bound(&self) -> bool {
        self.is_bound
    }

    /// Connects each action to the controls that the config binds to it.
    pub fn bind(&mut self, config: &Config, plugins: &Plugins) -> BindingProblems {
        let mut warnings = self.devices.apply_bindings(bindings::resolve(config, plugins), plugins, config);
        let unknown_inputs = warnings.len();
        warnings.extend(bindings::unknown_plugin_actions(config, plugins));
        warnings.extend(bindings::clashes(self.devices.actions()));
        self.is_bound = true;
        BindingProblems { unknown_inputs, warnings }
    }

    /// Reads every device, and tells the plugins of the actions that they read. Those are at rest while a menu is open.
    pub fn poll(&mut self, plugins: &mut Plugins, config: &Config, elapsed: Duration, focus: InputFocus) {
        self.devices.poll(plugins);
        if focus == InputFocus::Play {
            self.devices.read_typing(|character| self.cheat_codes.add(character));
            self.toggles.apply(self.devices.frame_input_mut(), &config.toggled_actions);
        } else {
            self.toggles.release_all();
        }
        let is_menu_open = focus == InputFocus::Menu;
        let input = self.devices.frame_input();
        let tell = |action: &mut ActionState, activity: ActionInput| {
            let activity = if is_menu_open { ActionInput::default() } else { activity };
            action.level = activity.level;
            action.presses = activity.presses;
            action.counts = activity.counts;
        };
        for (action, &activity) in plugins.actions_mut().zip(input.plugin_actions()) {
            tell(action, activity);
        }
        for action in plugins.game_actions_mut() {
            tell(action, input.game_action(&action.name).unwrap_or_default());
        }
        let degrees = if is_menu_open { [0.0; 2] } else { controls::turn_and_look(input, config, elapsed) };
        self.look_input = degrees.map(|degrees| degrees.to_radians() as f32);
    }

    /// Lets go of every action that is held or toggled on.
    pub fn release_all(&mut self) {
        self.controls.release_all();
        self.toggles.release_all();
    }

    /// Shakes the pads for each hard landing and each attack in this frame.
    pub fn rumble(&mut self, world: World<'_>, strength: f64) {
        for event in world.events() {
            let shake = match event.kind {
                EventKind::Landing if event.amount >= SOFTEST_LANDING => event.amount / HARDEST_LANDING,
                EventKind::PlayerHurt => LEAST_HURT_RUMBLE + event.amount / HARDEST_DAMAGE,
                _ => continue,
            };
            self.devices.rumble(shake.min(1.0) * strength, RUMBLE_TIME);
        }
    }
}
