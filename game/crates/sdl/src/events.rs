//! Sorts SDL's single event queue into one queue per device.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use pilaster_api::InputEvent;
use sdl2::controller::GameController;
use sdl2::event::{Event, WindowEvent};
use sdl2::joystick::Joystick;
use sdl2::mouse::MouseButton;
use sdl2::{EventPump, GameControllerSubsystem, JoystickSubsystem, Sdl};

use crate::sticks::ConnectedDevices;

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
/// Indices into `MOUSE_CONTROLS`. The control for the opposite direction follows each one.
const WHEEL: usize = 5;
const MOTION_X: usize = 7;
const MOTION_Y: usize = 9;

pub struct EventQueues {
    pump: EventPump,
    /// Keyboard events. A key's control index is its scancode, which depends on the key's position and not on its
    /// label.
    pub keyboard: Vec<InputEvent>,
    pub mouse: Vec<InputEvent>,
    pub pads: ConnectedDevices<GameController>,
    pub joysticks: ConnectedDevices<Joystick>,
    systems: Option<(JoystickSubsystem, GameControllerSubsystem)>,
    /// The mapping from window coordinates to frame pixels. Each axis has the picture's offset in the window, and the
    /// number of frame pixels per window unit.
    pub window_to_frame: [[f64; 2]; 2],
    pub needs_redraw: bool,
    pub closed: bool,
    pub dropped_files: VecDeque<PathBuf>,
    device_errors: VecDeque<&'static str>,
}

/// A queue of messages, with one for each device that was disconnected while in use.
pub struct DeviceErrors(pub(crate) Rc<RefCell<EventQueues>>);

impl DeviceErrors {
    pub fn take(&self) -> Option<&'static str> {
        self.0.borrow_mut().device_errors.pop_front()
    }
}

impl EventQueues {
    pub fn new(sdl: &Sdl) -> Result<Self, String> {
        // PS4 and PS5 pads rumble over Bluetooth only in their extended mode, which SDL leaves off by default.
        sdl2::hint::set("SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", "1");
        sdl2::hint::set("SDL_JOYSTICK_HIDAPI_PS5_RUMBLE", "1");
        let systems = sdl.joystick().and_then(|joysticks| Ok((joysticks, sdl.game_controller()?)));
        Ok(Self {
            pump: sdl.event_pump()?,
            keyboard: Vec::with_capacity(64),
            mouse: Vec::with_capacity(1024),
            pads: ConnectedDevices::new(),
            joysticks: ConnectedDevices::new(),
            systems: systems.inspect_err(|error| log::warn!("pads and joysticks cannot be used: {error}")).ok(),
            window_to_frame: [[0.0, 1.0]; 2],
            needs_redraw: false,
            closed: false,
            dropped_files: VecDeque::new(),
            device_errors: VecDeque::new(),
        })
    }

    /// Moves all of SDL's pending events into the devices' queues.
    pub fn pump_events(&mut self) -> &mut Self {
        let level = |control: usize, down: bool| InputEvent::Level { control, level: f32::from(u8::from(down)) };
        let button = |button: MouseButton, down: bool| {
            BUTTONS.iter().position(|&known| known == button).map(|control| level(control, down))
        };
        while let Some(event) = self.pump.poll_event() {
            self.device_errors.extend(self.disconnection_message(&event));
            if let Some((joysticks, pads)) = &self.systems {
                self.pads.handle_event(&event, pads);
                self.joysticks.handle_event(&event, joysticks, pads);
            }
            match event {
                // Release the mouse buttons. SDL releases the keys itself.
                Event::Window { win_event: WindowEvent::FocusLost, .. } => {
                    self.mouse.extend((0..BUTTONS.len()).map(|control| level(control, false)));
                }
                // SDL sends Quit only when the last window closes. During a playtest, the editor's window is still
                // open.
                Event::Window { win_event: WindowEvent::Close, .. } => self.closed = true,
                Event::Window { .. } => self.needs_redraw = true,
                Event::DropFile { filename, .. } => self.dropped_files.push_back(filename.into()),
                Event::Quit { .. } => self.closed = true,
                Event::KeyDown { scancode: Some(key), repeat: false, .. } => {
                    self.keyboard.push(level(key as usize, true))
                }
                Event::KeyUp { scancode: Some(key), .. } => self.keyboard.push(level(key as usize, false)),
                Event::MouseButtonDown { mouse_btn, x, y, .. } => {
                    self.mouse.extend([self.pointer(x, y)].into_iter().chain(button(mouse_btn, true)))
                }
                Event::MouseButtonUp { mouse_btn, .. } => self.mouse.extend(button(mouse_btn, false)),
                Event::MouseWheel { y, .. } => {
                    let notch = [true, false].map(|down| level(WHEEL + usize::from(y < 0), down));
                    self.mouse.extend((0..y.unsigned_abs()).flat_map(|_| notch));
                }
                Event::MouseMotion { x, y, xrel, yrel, .. } => {
                    self.mouse.push(self.pointer(x, y));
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
        self
    }

    fn disconnection_message(&self, event: &Event) -> Option<&'static str> {
        match event {
            Event::ControllerDeviceRemoved { which, .. } if self.pads.handles.contains_key(which) => {
                Some("The game controller has been disconnected; it will work again when it is back")
            }
            Event::JoyDeviceRemoved { which, .. } if self.joysticks.handles.contains_key(which) => {
                Some("The joystick has been disconnected; it will work again when it is back")
            }
            // An audio device that was never opened has the id 0.
            Event::AudioDeviceRemoved { which: 1.., iscapture: false, .. } => {
                Some("The sound device has gone, so the game is silent until it is started again")
            }
            _ => None,
        }
    }

    fn pointer(&self, x: i32, y: i32) -> InputEvent {
        let pixel = |at: i32, [start, scale]: [f64; 2]| ((f64::from(at) + 0.5 - start) * scale).floor() as i32;
        InputEvent::Pointer { x: pixel(x, self.window_to_frame[0]), y: pixel(y, self.window_to_frame[1]) }
    }
}
