//! Real SDL virtual pads and joysticks, plugged in and out of a running game.

use std::ffi::c_void;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use pilaster::api::{HeadlessBackend, InputDevice, InputEvent, Presentation};
use pilaster::{Game, Options};
use pilaster_sdl::Devices;
use sdl2::sys;

static RUMBLE: AtomicU16 = AtomicU16::new(0);

extern "C" fn rumble(_: *mut c_void, strength: u16, _: u16) -> i32 {
    RUMBLE.fetch_max(strength, Ordering::Relaxed);
    0
}

/// A virtual device, which is unplugged when it is dropped. Only the most recently plugged-in device may be dropped.
struct Virtual(i32, *mut sys::SDL_Joystick);

impl Virtual {
    fn plug(kind: sys::SDL_JoystickType) -> Self {
        // SAFETY: zeros are SDL's defaults, and SDL copies the description.
        unsafe {
            let description = sys::SDL_VirtualJoystickDesc {
                version: 1,
                type_: kind as u16,
                naxes: 6,
                nbuttons: 21,
                nhats: 1,
                Rumble: Some(rumble),
                ..std::mem::zeroed()
            };
            let index = sys::SDL_JoystickAttachVirtualEx(&description);
            Self(index, sys::SDL_JoystickOpen(index))
        }
    }

    fn pad() -> Self {
        Self::plug(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER)
    }

    fn joystick() -> Self {
        Self::plug(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_FLIGHT_STICK)
    }

    /// Opens the device again. SDL records the axes' positions as their initial values when it opens a device.
    fn reopen(&mut self) {
        // SAFETY: the old pointer is not used again.
        unsafe {
            sys::SDL_JoystickClose(self.1);
            self.1 = sys::SDL_JoystickOpen(self.0);
        }
    }

    fn axis(&self, axis: i32, travel: f32) {
        // SAFETY: the joystick is open until `self` is dropped.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualAxis(self.1, axis, (travel * 32768.0) as i16) }, 0);
    }

    fn button(&self, button: i32, is_down: bool) {
        // SAFETY: the joystick is open until `self` is dropped.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualButton(self.1, button, is_down.into()) }, 0);
    }

    fn hat(&self, bits: u8) {
        // SAFETY: the joystick is open until `self` is dropped.
        assert_eq!(unsafe { sys::SDL_JoystickSetVirtualHat(self.1, 0, bits) }, 0);
    }
}

impl Drop for Virtual {
    fn drop(&mut self) {
        // SAFETY: this is the last use of the joystick.
        unsafe {
            sys::SDL_JoystickClose(self.1);
            sys::SDL_JoystickDetachVirtual(self.0);
        }
    }
}

/// Lists the controls that are not at rest, with their levels in hundredths.
fn moved(devices: &mut Devices) -> String {
    let mut levels = std::collections::BTreeMap::new();
    for device in [&mut devices.pads as &mut dyn InputDevice, &mut devices.joysticks] {
        let names = device.controls();
        for _ in 0..2 {
            device.poll(&mut |event| {
                let InputEvent::Level { control, level } = event else { panic!("{event:?}") };
                levels.insert(names[control].clone(), (level * 100.0).round());
            });
        }
    }
    Vec::from_iter(levels.iter().filter(|(_, level)| **level > 0.0).map(|(name, level)| format!("{name}={level}")))
        .join(" ")
}

fn every_control_has_a_name_and_none_stirs_at_rest(devices: &mut Devices) {
    devices.pads.set_response(0.2, 2.0);
    devices.joysticks.set_response(0.2, 1.0);
    let pad = Virtual::pad();
    pad.axis(0, 0.1);
    pad.axis(1, -0.15);
    assert_eq!(moved(devices), "");
    pad.axis(1, 0.0);
    pad.axis(0, 0.0);
    let names = "A B X Y Back Guide Start LeftStick RightStick LeftShoulder RightShoulder Up Down Left Right Share Paddle1 Paddle2 Paddle3 Paddle4";
    for (button, name) in (0..).zip(names.split(' ')) {
        pad.button(button, true);
        assert_eq!(moved(devices), format!("Pad{name}=100"));
        pad.button(button, false);
    }
    // A stick half way from the dead zone to the edge gives 0.5 squared. A trigger runs from -1 to 1, with no curve.
    for (axis, travel, rest, expected) in [
        (0, 0.6, 0.0, "PadLeftX+=25"),
        (1, -1.0, 0.0, "PadLeftY-=100"),
        (2, -0.6, 0.0, "PadRightX-=25"),
        (3, 1.0, 0.0, "PadRightY+=100"),
        (4, 1.0, -1.0, "PadLeftTrigger=100"),
        (5, 0.2, -1.0, "PadRightTrigger=50"),
    ] {
        pad.axis(axis, travel);
        assert_eq!(moved(devices), expected);
        pad.axis(axis, rest);
    }

    let mut joystick = Virtual::joystick();
    joystick.axis(2, -1.0);
    joystick.reopen();
    assert_eq!(moved(devices), "");
    joystick.axis(2, 0.2);
    joystick.axis(0, -1.0);
    joystick.button(20, true);
    joystick.hat(0b0011);
    assert_eq!(moved(devices), "Joy21=100 JoyAxis1-=100 JoyAxis3+=50 JoyHat1Right=100 JoyHat1Up=100");
}

fn they_play_and_let_go_when_unplugged(devices: Devices) {
    let folder = tempfile::tempdir().unwrap();
    let (map, config) = (folder.path().join("ledge.toml"), folder.path().join("config.toml"));
    let sector = |reach: i32, floor: i32| {
        let points = [[-reach, -reach], [reach, -reach], [reach, reach], [-reach, reach]];
        format!(
            "[[sector]]\npoints = {points:?}\nfloor = {floor}\nceiling = 400\nwall_texture = 'marble'\nfloor_texture = 'tiles'\nceiling_texture = 'coffers'\n"
        )
    };
    std::fs::write(&map, format!("start.at = [0, 0]\n{}{}", sector(900, 0), sector(20, 250))).unwrap();
    std::fs::write(&config, "video.frame_counter = false\npad.rumble = 0.5").unwrap();
    let mut game = Game::open(&Options::default().with_file(map).with_config(config)).unwrap();
    game.add_device(devices.pads);
    game.add_device(devices.joysticks);
    let mut backend = HeadlessBackend::new(320, 240);
    let mut is_moving = || {
        let [before, after] = [20, 1].map(|frames| {
            (0..frames)
                .for_each(|_| assert!(game.step(&mut backend, Duration::from_millis(100)).unwrap().is_continue()));
            backend.front_buffer().to_vec()
        });
        before != after
    };
    let (pad, joystick) = (Virtual::pad as fn() -> Virtual, Virtual::joystick as fn() -> Virtual);
    for (plug, name) in [(pad, "The game controller"), (joystick, "The joystick"), (pad, "The game controller")] {
        let device = plug();
        assert!(!is_moving());
        while devices.errors.take().is_some() {}
        device.axis(1, -0.7);
        assert!(is_moving());
        drop(device);
        is_moving();
        assert!(!is_moving());
        assert!(devices.errors.take().is_some_and(|loss| loss.starts_with(name)) && devices.errors.take().is_none());
    }
    assert_eq!(RUMBLE.load(Ordering::Relaxed), u16::MAX / 2);
}

// All the checks are in one test, because SDL must be used from only one thread.
#[test]
fn pads_and_joysticks_work_from_plugging_in_to_pulling_out() {
    // SAFETY: no other thread reads the environment in this program.
    unsafe { std::env::set_var("SDL_VIDEODRIVER", "dummy") };
    sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let (_window, mut devices) = pilaster_sdl::open("test", Presentation::default(), raster::Kernels::best()).unwrap();
    for hint in ["SDL_JOYSTICK_HIDAPI_PS4_RUMBLE", "SDL_JOYSTICK_HIDAPI_PS5_RUMBLE"] {
        assert_eq!(sdl2::hint::get(hint).as_deref(), Some("1"), "without {hint}, no rumble over Bluetooth");
    }
    every_control_has_a_name_and_none_stirs_at_rest(&mut devices);
    they_play_and_let_go_when_unplugged(devices);
}
