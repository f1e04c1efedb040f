//! The keyboard and the mouse.

use std::cell::RefCell;
use std::rc::Rc;

use pilaster_api::{InputDevice, InputEvent};
use sdl2::keyboard::Scancode;

use crate::events::{Events, MOUSE_CONTROLS};

pub struct Keyboard(pub(crate) Rc<RefCell<Events>>);

impl InputDevice for Keyboard {
    fn controls(&self) -> Vec<String> {
        (0..Scancode::Num as i32).map(|code| Scancode::from_i32(code).map_or("", Scancode::name).to_owned()).collect()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        let mut events = self.0.borrow_mut();
        events.pump();
        events.keyboard.drain(..).for_each(report);
    }
}

pub struct Mouse(pub(crate) Rc<RefCell<Events>>);

impl InputDevice for Mouse {
    fn controls(&self) -> Vec<String> {
        MOUSE_CONTROLS.map(String::from).into()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        let mut events = self.0.borrow_mut();
        events.pump();
        events.mouse.drain(..).for_each(report);
    }
}
