//! Game controllers, which are the pads whose layout SDL knows.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use pilaster_api::{InputDevice, InputEvent};
use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, GameController};
use sdl2::event::Event;

use crate::events::EventQueues;
use crate::sticks::{AxisResponse, ConnectedDevices, normalise_axis};

/// The buttons' names, in SDL's order.
#[rustfmt::skip]
const BUTTONS: [&str; 21] = [
    "A", "B", "X", "Y", "Back", "Guide", "Start", "LeftStick", "RightStick", "LeftShoulder", "RightShoulder",
    "Up", "Down", "Left", "Right", "Share", "Paddle1", "Paddle2", "Paddle3", "Paddle4", "Touchpad",
];
#[rustfmt::skip]
const AXES: [&str; 10] = [
    "LeftX-", "LeftX+", "LeftY-", "LeftY+", "RightX-", "RightX+", "RightY-", "RightY+", "LeftTrigger", "RightTrigger",
];

pub fn controls() -> Vec<String> {
    BUTTONS.iter().chain(&AXES).map(|name| format!("Pad{name}")).collect()
}

impl ConnectedDevices<GameController> {
    pub fn handle_event(&mut self, event: &Event, system: &GameControllerSubsystem) {
        match *event {
            // For this event only, `which` is a device index and not an instance id.
            Event::ControllerDeviceAdded { which, .. } => match system.open(which) {
                Ok(pad) => {
                    log::info!("game controller: {}", pad.name());
                    self.handles.insert(pad.instance_id(), pad);
                }
                Err(error) => log::warn!("a game controller cannot be opened: {error}"),
            },
            Event::ControllerDeviceRemoved { which, .. } => self.unplug(which),
            Event::ControllerButtonDown { which, button, .. } => self.set(which, button as usize, &[1.0]),
            Event::ControllerButtonUp { which, button, .. } => self.set(which, button as usize, &[0.0]),
            Event::ControllerAxisMotion { which, .. } => self.read_axes(which),
            _ => {}
        }
    }

    fn read_axes(&mut self, id: u32) {
        let Some(pad) = self.handles.get(&id) else { return };
        let [left_x, left_y, right_x, right_y, left, right] =
            [Axis::LeftX, Axis::LeftY, Axis::RightX, Axis::RightY, Axis::TriggerLeft, Axis::TriggerRight]
                .map(|axis| normalise_axis(pad.axis(axis)));
        let sticks = [(left_x, left_y), (left_y, left_x), (right_x, right_y), (right_y, right_x)];
        let sticks = sticks.map(|(along, across)| self.response.halves(along, across));
        self.set(id, BUTTONS.len(), sticks.as_flattened());
        // Triggers use no response curve, which would make them slow to act as buttons.
        let trigger = AxisResponse { curve: 1.0, ..self.response };
        self.set(id, BUTTONS.len() + 8, &[left, right].map(|pull| trigger.halves(pull, 0.0)[1]));
    }
}

/// One input device for all game controllers, including any that are plugged in later.
pub struct Pads(pub(crate) Rc<RefCell<EventQueues>>);

impl InputDevice for Pads {
    fn controls(&self) -> Vec<String> {
        controls()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        self.0.borrow_mut().pump_events().pads.queue.drain(..).for_each(report);
    }

    fn set_response(&mut self, dead_zone: f32, curve: f32) {
        let pads = &mut self.0.borrow_mut().pads;
        pads.response = AxisResponse { dead_zone, curve };
        Vec::from_iter(pads.handles.keys().copied()).into_iter().for_each(|id| pads.read_axes(id));
    }

    fn rumble(&mut self, strength: f32, duration: Duration) {
        let strength = (strength * f32::from(u16::MAX)) as u16;
        for pad in self.0.borrow_mut().pads.handles.values_mut() {
            // Ignore errors, because many controllers have no rumble motors.
            pad.set_rumble(strength, strength, duration.as_millis() as u32).ok();
        }
    }
}
