//! Joysticks, wheels and pads with an unknown layout. Their controls have numbers instead of names.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use pilaster_api::{InputDevice, InputEvent};
use sdl2::event::Event;
use sdl2::joystick::Joystick;
use sdl2::{GameControllerSubsystem, JoystickSubsystem, sys};

use crate::events::EventQueues;
use crate::sticks::{AxisResponse, ConnectedDevices, normalise_axis};

const BUTTONS: usize = 128;
const AXES: usize = 16;
const HATS: usize = 4;
/// A hat's directions, in the order of its bits.
const DIRECTIONS: [&str; 4] = ["Up", "Right", "Down", "Left"];
/// An axis whose initial value is beyond this limit is a trigger, pedal or throttle, which rests at one end.
const END_OF_TRAVEL: f32 = 0.9;

pub fn controls() -> Vec<String> {
    let buttons = (1..=BUTTONS).map(|button| format!("Joy{button}"));
    let axes = (1..=AXES).flat_map(|axis| ["-", "+"].map(|half| format!("JoyAxis{axis}{half}")));
    let hats = (1..=HATS).flat_map(|hat| DIRECTIONS.map(|direction| format!("JoyHat{hat}{direction}")));
    buttons.chain(axes).chain(hats).collect()
}

impl ConnectedDevices<Joystick> {
    pub fn handle_event(&mut self, event: &Event, system: &JoystickSubsystem, pads: &GameControllerSubsystem) {
        // SDL also reports each game controller as a joystick, so ignore devices that were not opened here.
        let is_own = |id: u32, index: u8, count: usize| self.handles.contains_key(&id) && usize::from(index) < count;
        match *event {
            Event::JoyDeviceAdded { which, .. } if !pads.is_game_controller(which) => match system.open(which) {
                Ok(joystick) => {
                    log::info!("joystick: {}", joystick.name());
                    self.handles.insert(joystick.instance_id(), joystick);
                }
                Err(error) => log::warn!("a joystick cannot be opened: {error}"),
            },
            Event::JoyDeviceRemoved { which, .. } => self.unplug(which),
            Event::JoyButtonDown { which, button_idx, .. } if is_own(which, button_idx, BUTTONS) => {
                self.set(which, button_idx.into(), &[1.0])
            }
            Event::JoyButtonUp { which, button_idx, .. } if is_own(which, button_idx, BUTTONS) => {
                self.set(which, button_idx.into(), &[0.0])
            }
            Event::JoyAxisMotion { which, axis_idx, value, .. } if is_own(which, axis_idx, AXES) => {
                let rest =
                    Some(initial_axis_value(which, axis_idx)).filter(|rest| rest.abs() > END_OF_TRAVEL).unwrap_or(0.0);
                let halves = self.response.halves((normalise_axis(value) - rest) / (1.0 + rest.abs()), 0.0);
                self.set(which, BUTTONS + 2 * usize::from(axis_idx), &halves);
            }
            Event::JoyHatMotion { which, hat_idx, state, .. } if is_own(which, hat_idx, HATS) => {
                let levels = [0, 1, 2, 3].map(|bit| f32::from(state.to_raw() >> bit & 1));
                self.set(which, BUTTONS + 2 * AXES + 4 * usize::from(hat_idx), &levels);
            }
            _ => {}
        }
    }
}

fn initial_axis_value(id: u32, axis: u8) -> f32 {
    let mut value = 0;
    // SAFETY: SDL validates the joystick, even a null one, and the axis. SDL writes at most one number.
    unsafe {
        sys::SDL_JoystickGetAxisInitialState(sys::SDL_JoystickFromInstanceID(id as i32), axis.into(), &mut value)
    };
    normalise_axis(value)
}

/// One input device for all joysticks, including any that are plugged in later.
pub struct Joysticks(pub(crate) Rc<RefCell<EventQueues>>);

impl InputDevice for Joysticks {
    fn controls(&self) -> Vec<String> {
        controls()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        self.0.borrow_mut().pump_events().joysticks.queue.drain(..).for_each(report);
    }

    fn set_response(&mut self, dead_zone: f32, curve: f32) {
        self.0.borrow_mut().joysticks.response = AxisResponse { dead_zone, curve };
    }

    fn rumble(&mut self, strength: f32, duration: Duration) {
        let strength = (strength * f32::from(u16::MAX)) as u16;
        for joystick in self.0.borrow_mut().joysticks.handles.values_mut() {
            // Ignore errors, because most joysticks have no rumble motors.
            joystick.set_rumble(strength, strength, duration.as_millis() as u32).ok();
        }
    }
}
