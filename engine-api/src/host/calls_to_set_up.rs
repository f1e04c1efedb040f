//! The host functions with which `create` reads settings, and declares actions and controls.

use std::borrow::Cow;
use std::ptr::null;

use super::call::{CallbackPhase, HostCall};
use super::calls_for_input::FIRST_GAME_ACTION;
use super::from_abi::rgb;
use super::{ActionState, DeclaredSetting, PluginSettings, SettingType, Value, is_valid_name};
use crate::abi::{self, Host, Text};

/// Reads a setting. Returns `None` if the key is absent. A bad value refuses the plugin and also returns `None`.
fn read_setting<'a, T>(
    host: *mut Host,
    key: Text<'_>,
    read: impl FnOnce(&'a mut PluginSettings, &str) -> Result<Option<T>, String>,
) -> Option<T> {
    let call = call_in_create(host, "setting_...")?;
    let key = key.lossy();
    let value = PluginSettings::check_not_reserved(&key).and_then(|()| read(&mut call.declared.settings, &key));
    match value {
        Ok(value) => value,
        Err(reason) => {
            refuse_plugin(host, reason);
            None
        }
    }
}

/// Lists a setting for the Plugins menu, unless it is there already.
fn declare_setting(host: *mut Host, key: Text<'_>, kind: SettingType, value: Value) {
    let Some(call) = call_in_create(host, "setting_...") else { return };
    let key = key.lossy();
    let declared = &mut call.declared.declared_settings;
    if !declared.iter().any(|setting| setting.key.eq_ignore_ascii_case(&key)) {
        declared.push(DeclaredSetting::new(&key, kind, value));
    }
}

fn refuse_plugin(host: *mut Host, reason: String) {
    let Some(call) = call_in_create(host, "refuse") else { return };
    call.declared.refused = true;
    call.fail(reason);
}

pub fn call_in_create<'a>(host: *mut Host, function: &str) -> Option<&'a mut HostCall<'a>> {
    // SAFETY: only host functions call this, with the `host` that the plugin passed back.
    unsafe { HostCall::from_host_in(host, CallbackPhase::Create, function) }
}

unsafe fn texts<'a>(first: *const Text<'a>, count: usize) -> Vec<Cow<'a, str>> {
    // SAFETY: the plugin guarantees that the array has the given length.
    unsafe { abi::slice(first, count) }.iter().map(|text| text.lossy()).collect()
}

pub unsafe extern "C" fn refuse(host: *mut Host, reason: Text<'_>) {
    refuse_plugin(host, reason.lossy().into_owned());
}

pub unsafe extern "C" fn setting_flag(host: *mut Host, key: Text<'_>, fallback: bool) -> bool {
    let flag = read_setting(host, key, |settings, key| settings.flag(key)).unwrap_or(fallback);
    declare_setting(host, key, SettingType::Flag, flag.into());
    flag
}

pub unsafe extern "C" fn setting_integer(host: *mut Host, key: Text<'_>, fallback: i64, least: i64, most: i64) -> i64 {
    let integer = read_setting(host, key, |settings, key| settings.integer(key, least, most)).unwrap_or(fallback);
    let kind = SettingType::Number { least: least as f64, most: most as f64, default: fallback as f64, is_whole: true };
    declare_setting(host, key, kind, Value::Number(integer as f64));
    integer
}

pub unsafe extern "C" fn setting_number(host: *mut Host, key: Text<'_>, fallback: f64, least: f64, most: f64) -> f64 {
    let number = read_setting(host, key, |settings, key| settings.number(key, least, most)).unwrap_or(fallback);
    declare_setting(host, key, SettingType::Number { least, most, default: fallback, is_whole: false }, number.into());
    number
}

pub unsafe extern "C" fn setting_colour(host: *mut Host, key: Text<'_>, fallback: u32) -> u32 {
    let colour = read_setting(host, key, |settings, key| settings.colour(key)).unwrap_or(fallback);
    let as_text = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    let kind = SettingType::Colour { default: as_text(rgb(fallback)) };
    declare_setting(host, key, kind, Value::Text(as_text(rgb(colour))));
    colour
}

pub unsafe extern "C" fn setting_choice(host: *mut Host, key: Text<'_>, names: *const Text<'_>, count: usize) -> usize {
    // SAFETY: the plugin guarantees that the array has `count` strings.
    let names = Vec::from_iter(unsafe { texts(names, count) }.into_iter().map(Cow::into_owned));
    let index = read_setting(host, key, |settings, key| settings.choice(key, &names)).unwrap_or(0);
    if let Some(name) = names.get(index).cloned() {
        declare_setting(host, key, SettingType::Choice(names), Value::Text(name));
    }
    index
}

pub unsafe extern "C" fn setting_text<'a>(host: *mut Host, key: Text<'_>, fallback: Text<'a>) -> Text<'a> {
    let text = read_setting(host, key, |settings, key| settings.text(key)).map_or(fallback, Text::new);
    declare_setting(host, key, SettingType::Text, Value::Text(text.lossy().into_owned()));
    text
}

pub unsafe extern "C" fn setting_list(host: *mut Host, key: Text<'_>, count: *mut usize) -> *const Text<'static> {
    let list = read_setting(host, key, |settings, key| settings.list(key));
    declare_setting(host, key, SettingType::Text, Value::Text(list.as_deref().unwrap_or_default().join(", ")));
    // SAFETY: the plugin guarantees that `count` is null or valid.
    if let Some(count) = unsafe { count.as_mut() } {
        *count = list.as_ref().map_or(0, Vec::len);
    }
    let Some((list, call)) = list.zip(call_in_create(host, "setting_list")) else { return null() };
    call.lists.push_mut(list.into_iter().map(Text::new).collect()).as_ptr()
}

pub unsafe extern "C" fn describe_setting(host: *mut Host, key: Text<'_>, label: Text<'_>, hint: Text<'_>) {
    if let Some(call) = call_in_create(host, "describe_setting") {
        call.setting_labels.push([key, label, hint].map(|text| text.lossy().into_owned()));
    }
}

pub unsafe extern "C" fn reject_setting(host: *mut Host, key: Text<'_>, reason: Text<'_>) {
    let Some(call) = call_in_create(host, "reject_setting") else { return };
    refuse_plugin(host, call.declared.settings.error_message(&key.lossy(), reason.lossy()));
}

pub unsafe extern "C" fn declare_action(host: *mut Host, name: Text<'_>, inputs: *const Text<'_>, count: usize) -> u32 {
    let Some(call) = call_in_create(host, "declare_action") else { return 0 };
    let name = name.lossy().into_owned();
    if !is_valid_name(&name) || call.declared.actions.iter().any(|action| action.name == name) {
        call.fail(format!("it has an action {name:?}; give each its own name of letters, digits, - and _"));
    }
    // SAFETY: the plugin guarantees that the array has `count` strings.
    let default_inputs = unsafe { texts(inputs, count) }.into_iter().map(Cow::into_owned).collect();
    call.declared.actions.push(ActionState { name, default_inputs, ..ActionState::default() });
    call.declared.actions.len() as u32 - 1
}

pub unsafe extern "C" fn declare_control(host: *mut Host, name: Text<'_>) -> u32 {
    let Some(call) = call_in_create(host, "declare_control") else { return 0 };
    call.declared.controls.push(name.lossy().into_owned());
    call.declared.levels.push(0.0);
    call.declared.controls.len() as u32 - 1
}

pub unsafe extern "C" fn game_action(host: *mut Host, name: Text<'_>) -> u32 {
    let Some(call) = call_in_create(host, "game_action") else { return FIRST_GAME_ACTION };
    let name = name.lossy().into_owned();
    if let Err(reason) = call.services.check_game_action(&name) {
        call.declared.refused = true;
        call.fail(reason);
    }
    call.declared.game_actions.push(ActionState { name, ..ActionState::default() });
    FIRST_GAME_ACTION + call.declared.game_actions.len() as u32 - 1
}
