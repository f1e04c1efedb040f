//! Works the automap with the player's input.
//!
//! While the map follows the player, the game is played as usual. While it does not, the player stands still, the
//! inputs that walk and turn pan the map, and the mouse has a pointer.

use std::time::Duration;

use pilaster_api::GraphicsBackend;
use pilaster_api::world::Phase;
use ui::AutomapMarks;

use super::Game;
use crate::input::automap_prompts::{DeviceKind, PromptState, prompts};
use crate::input::devices::{AutomapClaim, FrameInput};
use crate::settings::actions::InputAction;
use crate::settings::{ConfigChange, SettingKey};

/// One step of a mouse wheel zooms or pans as far as a key that is held for this many seconds.
const WHEEL_STEP_SECONDS: f64 = 0.15;
/// A click on a prompt for zooming counts as holding its key for this many seconds.
const CLICK_SECONDS: f64 = 0.3;

#[derive(Default)]
pub struct AutomapControls {
    /// The kind of device that the player has used last.
    device: DeviceKind,
    /// The pointer's last known pixel.
    pointer: Option<[i32; 2]>,
    is_dragging: bool,
    /// What the prompts were made for. `None` makes them again.
    prompt_state: Option<PromptState>,
    /// The action that a click on each prompt does.
    prompt_actions: Vec<InputAction>,
}

impl AutomapControls {
    /// Call this when the bindings have changed.
    pub fn forget_prompts(&mut self) {
        self.prompt_state = None;
    }
}

fn seconds_held(input: &FrameInput, action: InputAction, elapsed: Duration) -> f64 {
    f64::from(input[action].level) * elapsed.as_secs_f64() + f64::from(input[action].taps) * WHEEL_STEP_SECONDS
}

impl Game {
    pub(super) fn is_automap_showing(&self) -> bool {
        self.presenter.overlays.is_automap_open && self.session.phase() == Phase::Playing
    }

    /// Whether the player's controls pan the automap, and do not play the game.
    pub(super) fn is_panning_automap(&self) -> bool {
        self.is_automap_showing() && !self.presenter.overlays.automap.is_following
    }

    pub(super) fn automap_claim(&self) -> AutomapClaim {
        if !self.is_automap_showing() || self.menus.is_open() {
            AutomapClaim::Nothing
        } else if self.settings.config.automap.is_overlay && !self.is_panning_automap() {
            AutomapClaim::SpareInputs
        } else {
            AutomapClaim::SharedInputs
        }
    }

    /// Handles one frame's input during play.
    pub(super) fn control_automap(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) {
        self.note_device();
        let earlier_pointer = self.automap_controls.pointer;
        self.automap_controls.pointer = self.input.devices.frame_input().pointer.or(earlier_pointer);
        let key = self.input.devices.frame_input()[InputAction::Automap];
        let opens_or_closes = if self.settings.config.toggled_actions.contains(&InputAction::Automap) {
            key.presses % 2 == 1
        } else {
            (key.level >= 0.5) != self.presenter.overlays.is_automap_open
        };
        if opens_or_closes {
            self.toggle_automap();
        }
        if !self.presenter.overlays.is_automap_open {
            return;
        }
        let controls = &self.automap_controls;
        self.presenter.overlays.automap.pointer = controls.pointer.filter(|_| controls.device == DeviceKind::Mouse);

        let clicked = self.drag_automap(earlier_pointer);
        self.move_automap(clicked, elapsed);
        self.take_automap_commands(clicked, backend);
        // A dead player needs the game's controls, to try again.
        self.presenter.overlays.automap.is_following |= !self.session.sim().player_actor().is_alive();
        self.refresh_automap_prompts();
    }

    fn toggle_automap(&mut self) {
        let overlays = &mut self.presenter.overlays;
        overlays.is_automap_open = !overlays.is_automap_open;
        if overlays.is_automap_open {
            overlays.hud.dismiss_message();
        }
        overlays.automap.centre_on_player(self.session.world());
        overlays.automap.is_following = self.settings.config.automap.opens_following;
        self.automap_controls.is_dragging = false;
    }

    /// Turning with the mouse is a part of playing with the keyboard, so it does not make the mouse the device in use.
    fn note_device(&mut self) {
        let pointer = self.input.devices.frame_input().pointer;
        if let Some(pressed) = self.input.devices.pressed_name() {
            let device = DeviceKind::of(pressed);
            if device != DeviceKind::Mouse || (!pressed.is_axis() && self.is_automap_showing()) {
                self.automap_controls.device = device;
            } else if self.automap_controls.device == DeviceKind::Pad {
                self.automap_controls.device = DeviceKind::Keyboard;
            }
        } else if self.is_panning_automap() && pointer.is_some() && pointer != self.automap_controls.pointer {
            self.automap_controls.device = DeviceKind::Mouse;
        }
    }

    /// Drags the map with the pointer. A press on a prompt begins no drag, and gives the prompt's action.
    fn drag_automap(&mut self, earlier_pointer: Option<[i32; 2]>) -> Option<InputAction> {
        let drag = self.input.devices.frame_input()[InputAction::MapDrag];
        let automap = &mut self.presenter.overlays.automap;
        let controls = &mut self.automap_controls;
        if let (true, Some(from), Some(to)) = (controls.is_dragging, earlier_pointer, controls.pointer) {
            automap.drag(from, to);
        }
        let clicked = automap.prompt_under_pointer().filter(|_| drag.presses > 0);
        if drag.presses > 0 && clicked.is_none() {
            controls.is_dragging = true;
            automap.is_following = false;
        }
        controls.is_dragging &= drag.level >= 0.5;
        controls.prompt_actions.get(clicked?).copied()
    }

    fn move_automap(&mut self, clicked: Option<InputAction>, elapsed: Duration) {
        use InputAction::{Back, Forward, LookDown, LookUp, StrafeLeft, StrafeRight, TurnLeft, TurnRight};
        let input = self.input.devices.frame_input();
        let held = |action: InputAction| {
            seconds_held(input, action, elapsed) + if clicked == Some(action) { CLICK_SECONDS } else { 0.0 }
        };
        let automap = &mut self.presenter.overlays.automap;
        automap.zoom_in(held(InputAction::ZoomIn) - held(InputAction::ZoomOut));
        if !automap.is_following && clicked.is_none() {
            let right = held(StrafeRight) + held(TurnRight) - held(StrafeLeft) - held(TurnLeft);
            let up = held(Forward) + held(LookUp) - held(Back) - held(LookDown);
            let speed = 1.0 + f64::from(input[InputAction::Run].level);
            automap.pan([right * speed, up * speed]);
        }
    }

    fn take_automap_commands(&mut self, clicked: Option<InputAction>, backend: &mut dyn GraphicsBackend) {
        let input = self.input.devices.frame_input();
        let is_asked = |action: InputAction| input[action].presses % 2 == 1 || clicked == Some(action);
        let automap = &mut self.presenter.overlays.automap;
        automap.is_following ^= is_asked(InputAction::MapFollow);

        let mut marks = self.session.campaign().automap_marks;
        if is_asked(InputAction::MapClearMarks) {
            marks = AutomapMarks::default();
        }
        if is_asked(InputAction::MapMark) && !automap.toggle_mark(&mut marks) {
            let text = format!("All {} marks are in use; mark one again to remove it", marks.len());
            self.notices.add_info("automap".into(), text);
        }
        self.session.set_automap_marks(marks);

        let options = self.settings.config.automap;
        let set = |name: &str, value: bool| ConfigChange::Set(SettingKey::named("automap", name), value.into());
        let mut changes = Vec::new();
        if is_asked(InputAction::MapRotate) {
            changes.push(set("rotate", !options.rotates));
        }
        if is_asked(InputAction::MapOverlay) {
            changes.push(set("overlay", !options.is_overlay));
        }
        self.change_settings(&changes, backend);
        if clicked == Some(InputAction::Automap) {
            self.toggle_automap();
        }
    }

    fn refresh_automap_prompts(&mut self) {
        let automap = &mut self.presenter.overlays.automap;
        let options = self.settings.config.automap;
        let controls = &mut self.automap_controls;
        // Over the view, the mouse plays the game.
        let mouse_plays = options.is_overlay && automap.is_following && controls.device == DeviceKind::Mouse;
        let state = PromptState {
            device: if mouse_plays { DeviceKind::Keyboard } else { controls.device },
            is_following: automap.is_following,
            rotates: options.rotates,
            is_overlay: options.is_overlay,
            has_marks: self.session.campaign().automap_marks.iter().any(Option::is_some),
        };
        if controls.prompt_state.replace(state) != Some(state) {
            let (shown, actions) = prompts(&self.input.devices, state);
            automap.set_prompts(shown);
            controls.prompt_actions = actions;
        }
    }
}
