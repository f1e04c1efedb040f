//! SDL has one event queue. This sorts it into a queue for each device.

use pilaster_api::InputEvent;
use sdl2::EventPump;
use sdl2::event::Event;
use sdl2::mouse::MouseButton;

pub const MOUSE_CONTROLS: [&str; 11] = [
    "MouseLeft",
    "MouseMiddle",
    "MouseRight",
    "Mouse4",
    "Mouse5",
    "WheelUp",
    "WheelDown",
    "MouseX+",
    "MouseX-",
    "MouseY+",
    "MouseY-",
];
const BUTTONS: [MouseButton; 5] =
    [MouseButton::Left, MouseButton::Middle, MouseButton::Right, MouseButton::X1, MouseButton::X2];
/// Each is followed by its opposite direction.
const WHEEL: usize = 5;
const MOTION_X: usize = 7;
const MOTION_Y: usize = 9;

pub struct Events {
    pump: EventPump,
    /// A key's control is its scancode, which follows its place and not its letter.
    pub keyboard: Vec<InputEvent>,
    pub mouse: Vec<InputEvent>,
    pub closed: bool,
}

impl Events {
    pub fn new(pump: EventPump) -> Self {
        Self { pump, keyboard: Vec::with_capacity(64), mouse: Vec::with_capacity(1024), closed: false }
    }

    pub fn pump(&mut self) {
        let level = |control: usize, down: bool| InputEvent::Level { control, level: f32::from(u8::from(down)) };
        let button = |button: MouseButton, down: bool| {
            BUTTONS.iter().position(|&known| known == button).map(|control| level(control, down))
        };
        while let Some(event) = self.pump.poll_event() {
            match event {
                Event::Quit { .. } => self.closed = true,
                Event::KeyDown { scancode: Some(key), repeat: false, .. } => {
                    self.keyboard.push(level(key as usize, true))
                }
                Event::KeyUp { scancode: Some(key), .. } => self.keyboard.push(level(key as usize, false)),
                Event::MouseButtonDown { mouse_btn, .. } => self.mouse.extend(button(mouse_btn, true)),
                Event::MouseButtonUp { mouse_btn, .. } => self.mouse.extend(button(mouse_btn, false)),
                Event::MouseWheel { y, .. } => {
                    let notch = [true, false].map(|down| level(WHEEL + usize::from(y < 0), down));
                    self.mouse.extend((0..y.unsigned_abs()).flat_map(|_| notch));
                }
                Event::MouseMotion { xrel, yrel, .. } => {
                    for (axis, counts) in [(MOTION_X, xrel), (MOTION_Y, yrel)] {
                        self.mouse.push(InputEvent::Motion {
                            control: axis + usize::from(counts < 0),
                            counts: counts.unsigned_abs() as f32,
                        });
                    }
                }
                _ => {}
            }
        }
    }
}
