//! The main loop, through the public facade, on a device, overlay and back end of the tests' own.

use std::time::Duration;

use pilaster::api::{BackendError, Frame, GraphicsBackend, HeadlessBackend, Overlay, OverlayContext, Palette};

use crate::rig::Rig;

#[test]
fn a_binding_replaces_its_default_in_any_letter_case() {
    let still = Rig::new("").frames(10, 20);
    let walked = Rig::new("").hold("W", 1.0).frames(10, 20);
    assert!(walked != still);
    assert!(Rig::new("forward = 'i'").hold("I", 1.0).frames(10, 20) == walked);
    assert!(Rig::new("forward = ['right_shift']\nrun = []").hold("Right Shift", 1.0).frames(10, 20) == walked);
    assert!(Rig::new("forward = ['I']").hold("W", 1.0).frames(10, 20) == still);
    assert!(Rig::new("").hold("W", 1.0).hold("Right Shift", 1.0).frames(10, 20) != walked);
}

#[test]
fn a_walk_ends_in_the_same_place_at_any_frame_rate() {
    let [slow, fast] =
        [(5, 100), (500, 1)].map(|(count, milliseconds)| Rig::new("").hold("W", 1.0).frames(count, milliseconds));
    assert!(slow == fast);
}

#[test]
fn frames_between_two_ticks_move_on() {
    let mut rig = Rig::new("");
    rig.hold("W", 1.0).frames(2, 200);
    let frames = [(); 5].map(|()| rig.frames(1, 5));
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_tap_between_two_ticks_is_not_lost() {
    let mut rig = Rig::new("");
    let before = rig.frames(1, 1);
    assert!(rig.hold("W", 1.0).hold("W", 0.0).frames(200, 1) != before);
}

#[test]
fn the_mouse_turns_and_looks_in_the_very_next_frame_and_the_tick_changes_nothing() {
    for axis in ["MouseX+", "MouseY-"] {
        let mut rig = Rig::new("");
        let before = rig.frames(1, 1);
        let after = rig.nudge(axis, 50.0).frames(1, 1);
        assert!(after != before && rig.frames(1, 100) == after);
    }
}

#[test]
fn a_key_switches_renderer_an_overlay_draws_before_the_flip_and_a_key_quits() {
    struct Marker;
    impl Overlay for Marker {
        fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
            frame.fill_rect(0, 0, 1, 1, context.renderer().as_bytes()[0]);
        }
    }
    let mut rig = Rig::new("");
    rig.game.add_overlay(Marker);
    assert_eq!(rig.frames(1, 1)[0], b'b');
    assert_eq!(rig.hold("F2", 1.0).frames(2, 1)[0], b'g');
    assert_eq!(rig.hold("F2", 0.0).hold("F2", 1.0).frames(1, 1)[0], b'b');
    rig.tap("F10").hold("F10", 1.0);
    assert!(rig.game.step(&mut rig.backend, Duration::ZERO).unwrap().is_break());
}

#[test]
fn a_run_sets_the_back_end_up_toggles_fullscreen_and_ends_when_it_closes() {
    struct Recorder(HeadlessBackend, Vec<String>);
    impl GraphicsBackend for Recorder {
        fn back_buffer(&mut self) -> Frame<'_> {
            self.0.back_buffer()
        }
        fn set_palette(&mut self, _: &Palette) -> Result<(), BackendError> {
            self.1.push("palette".into());
            Ok(())
        }
        fn flip(&mut self) -> Result<(), BackendError> {
            self.1.push("flip".into());
            Ok(())
        }
        fn set_vsync(&mut self, enabled: bool) -> Result<(), BackendError> {
            self.1.push(format!("vsync {enabled}"));
            Ok(())
        }
        fn set_fullscreen(&mut self, enabled: bool) -> Result<(), BackendError> {
            self.1.push(format!("fullscreen {enabled}"));
            Ok(())
        }
        fn is_open(&self) -> bool {
            self.1.len() < 5
        }
    }
    let mut backend = Recorder(HeadlessBackend::new(8, 8), Vec::new());
    Rig::new("").hold("F11", 1.0).game.run(&mut backend).unwrap();
    assert_eq!(backend.1, ["vsync true", "fullscreen true", "palette", "flip", "flip"]);
}
