//! The keyboard and the mouse.

use std::cell::RefCell;
use std::rc::Rc;

use pilaster_api::{InputDevice, InputEvent};
use sdl2::keyboard::{Keycode, Scancode};

use crate::events::{EventQueues, MOUSE_CONTROLS};

pub fn keys() -> Vec<String> {
    (0..Scancode::Num as i32).map(|code| Scancode::from_i32(code).map_or("", Scancode::name).to_owned()).collect()
}

pub struct Keyboard(pub(crate) Rc<RefCell<EventQueues>>);

impl InputDevice for Keyboard {
    fn controls(&self) -> Vec<String> {
        keys()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        self.0.borrow_mut().pump_events().keyboard.drain(..).for_each(report);
    }

    fn label(&self, control: usize) -> Option<String> {
        let place = Scancode::from_i32(control as i32)?;
        Some(Keycode::from_scancode(place)?.name()).filter(|label| !label.is_empty() && label != place.name())
    }
}

pub struct Mouse(pub(crate) Rc<RefCell<EventQueues>>);

impl InputDevice for Mouse {
    fn controls(&self) -> Vec<String> {
        MOUSE_CONTROLS.map(String::from).into()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        self.0.borrow_mut().pump_events().mouse.drain(..).for_each(report);
    }
}
