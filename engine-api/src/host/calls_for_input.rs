//! The host functions that read actions and set controls.

use super::ActionState;
use super::call::{CallbackPhase, HostCall};
use crate::InputEvent;
use crate::abi::Host;

/// The numbers of the game's own actions count from here, and those of a plugin's own from 0.
pub const FIRST_GAME_ACTION: u32 = 1 << 31;

fn action<T: Default>(host: *mut Host, number: u32, read: impl FnOnce(&ActionState) -> T) -> T {
    // SAFETY: the plugin passes back the `host` that it received.
    let Some((call, _)) = (unsafe { HostCall::with_context(host, "action_...") }) else { return T::default() };
    let action = match number.checked_sub(FIRST_GAME_ACTION) {
        Some(index) => call.declared.game_actions.get(index as usize),
        None => call.declared.actions.get(number as usize),
    };
    action.map(read).unwrap_or_default()
}

pub unsafe extern "C" fn action_level(host: *mut Host, index: u32) -> f32 {
    action(host, index, |action| action.level)
}

pub unsafe extern "C" fn action_presses(host: *mut Host, index: u32) -> u32 {
    action(host, index, |action| action.presses)
}

pub unsafe extern "C" fn action_motion(host: *mut Host, index: u32) -> f32 {
    action(host, index, |action| action.counts)
}

fn push_input(host: *mut Host, function: &str, control: u32, event: impl FnOnce(usize) -> InputEvent) {
    // SAFETY: the plugin passes back the `host` that it received.
    let Some(call) = (unsafe { HostCall::from_host_in(host, CallbackPhase::Input, function) }) else { return };
    if (control as usize) < call.declared.controls.len() {
        let event = event(control as usize);
        call.declared.input.push(event);
        if let InputEvent::Level { control, level } = event {
            call.declared.levels[control] = level;
        }
    } else {
        call.fail(format!("it has no control {control}; use a number from `declare_control`"));
    }
}

pub unsafe extern "C" fn set_control(host: *mut Host, control: u32, level: f32) {
    push_input(host, "set_control", control, |control| InputEvent::Level { control, level });
}

pub unsafe extern "C" fn move_control(host: *mut Host, control: u32, counts: f32) {
    push_input(host, "move_control", control, |control| InputEvent::Motion { control, counts: counts.max(0.0) });
}
