//! How presets and bindings map inputs to actions.

use crate::rig::Rig;

/// Runs `play` and then one more second. Returns the last frame, in which the view is at rest.
fn after(config: &str, play: impl Fn(&mut Rig) -> &mut Rig) -> Vec<u8> {
    play(&mut Rig::with_config(&format!("video.frame_counter = false\n{config}"))).frames(10, 100)
}

fn holding(config: &str, names: &[&str]) -> Vec<u8> {
    after(config, |rig| names.iter().fold(rig, |rig, name| rig.hold(name, 1.0)))
}

#[test]
fn each_preset_has_its_own_way_to_move_and_a_binding_goes_over_it() {
    let [still, forward, back, right] = [&[][..], &["W"], &["Down"], &["D"]].map(|names| holding("", names));
    let (classic, raycaster) = ("input.preset = 'Classic'", "input.preset = 'raycaster'");
    assert!(holding(classic, &["Up"]) == forward && holding(classic, &["W"]) == still);
    assert!(holding(classic, &["."]) == right && holding(classic, &["Left Alt", "Right"]) == right);
    assert!(after(classic, |rig| rig.nudge("MouseX+", 99.0)) == still);
    assert!(holding(raycaster, &["MouseLeft"]) == forward && holding(raycaster, &["MouseRight"]) == back);
    assert!(
        after(raycaster, |rig| rig.nudge("MouseX+", 99.0).nudge("MouseY-", 99.0))
            == after("", |rig| rig.nudge("MouseX+", 99.0))
    );
    assert!(holding(&format!("{classic}\nbindings.forward = 'I'"), &["I"]) == forward);
    assert!(holding("bindings.forward = []", &["W", "Up"]) == still && forward != still);
}

#[test]
fn always_run_swaps_walking_and_running() {
    let always = "input.always_run = true";
    assert!(holding(always, &["W"]) == holding("", &["W", "Right Shift"]));
    assert!(holding(always, &["W", "Right Shift"]) == holding("", &["W"]));
}

#[test]
fn the_same_mouse_counts_turn_the_same_angle_at_35_and_1000_frames_a_second() {
    let turned = |frames: u32, milliseconds: u64| {
        let mut rig = Rig::new("");
        (0..frames).for_each(|_| drop(rig.nudge("MouseX+", 7000.0 / frames as f32).frames(1, milliseconds)));
        rig.frames(1, 100)
    };
    assert!(turned(35, 28) == turned(1000, 1) && turned(1, 1) == turned(35, 28));
}

#[test]
fn a_wheel_is_one_step_a_notch_however_its_notches_fall_in_frames() {
    for action in ["forward", "turn_left"] {
        let spun = |notches: u32, frames: u32, milliseconds: u64| {
            let mut rig = Rig::new(&format!("{action} = 'Mouse Wheel Up'\nprevious_weapon = []"));
            for _ in 0..frames {
                (0..notches)
                    .fold(&mut rig, |rig, _| rig.hold("WheelUp", 1.0).hold("WheelUp", 0.0))
                    .frames(1, milliseconds);
            }
            rig.frames(20, 200)
        };
        assert!(spun(6, 1, 20) == spun(1, 6, 1) && spun(6, 1, 20) != spun(5, 1, 20), "{action}");
    }
}

#[test]
fn inversion_and_sensitivity_touch_only_their_own_device() {
    let mouse_up = |config: &str| after(config, |rig| rig.nudge("MouseY-", 100.0));
    let stick_up = |config: &str, level: f32| after(config, |rig| rig.hold("PadRightY-", level));
    let down = "bindings = { look_up = [], look_down = ['MouseY-', 'PadRightY-'] }";
    assert!(mouse_up("mouse.invert_y = true") == mouse_up(down) && mouse_up("pad.invert_y = true") == mouse_up(""));
    assert!(stick_up("pad.invert_y = true", 0.25) == stick_up(down, 0.25) && mouse_up(down) != mouse_up(""));
    assert!(stick_up("pad.sensitivity = 2\nmouse.invert_y = true", 0.125) == stick_up("", 0.25));
}
