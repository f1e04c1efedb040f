//! Changes the bindings in response to a press at the rebinding prompt.

use super::MenuCommand;
use crate::input::bindings::ActionBinding;
use crate::input::devices::InputDevices;
use crate::input::names::InputName;
use crate::settings::actions::{ActionGroup, InputAction};
use crate::settings::{Config, ConfigChange};

fn find<'a>(action: &str, inputs: &'a InputDevices) -> Option<&'a ActionBinding> {
    inputs.actions().iter().find(|binding| binding.name == action)
}

pub fn prompt(action: &str, inputs: &InputDevices) -> Option<String> {
    let title = &find(action, inputs)?.title;
    Some(format!(
        "Press a key or button, or move a stick, for\n\n{title}\n\n\
        Pressing one that it has removes it.\nEscape cancels, and so does waiting."
    ))
}

/// Adds the input to the action, and removes it from conflicting actions. If the action already has the input, removes
/// it from the action instead.
pub fn toggle(action: &str, input: &str, inputs: &InputDevices) -> Option<MenuCommand> {
    let (binding, name) = (find(action, inputs)?, InputName::new(input));
    // Escape cancels, unless it is being restored to an action that has it by default.
    if input == "Escape" && (binding.has_input(&name) || !binding.defaults.iter().any(|default| default == input)) {
        return None;
    }
    let input = if input == "Return" { "Enter" } else { input };
    let without = |binding: &ActionBinding| {
        Vec::from_iter(binding.inputs.iter().filter(|own| !InputName::new(own).overlaps(&name)).cloned())
    };
    if binding.has_input(&name) {
        return Some(rebind(vec![(binding, without(binding))], None));
    }
    let conflicts =
        Vec::from_iter(inputs.actions().iter().filter(|other| other.clashes_with(binding) && other.has_input(&name)));
    let titles = Vec::from_iter(conflicts.iter().map(|conflict| conflict.title.as_str())).join(" and ");
    let message = (!conflicts.is_empty()).then(|| format!("{} is taken from {titles}", inputs.label(input)));
    // The new input goes first, so that it is visible in the menu row.
    let new_binding = (binding, [input.to_owned()].into_iter().chain(binding.inputs.iter().cloned()).collect());
    Some(rebind(
        conflicts.into_iter().map(|conflict| (conflict, without(conflict))).chain([new_binding]).collect(),
        message,
    ))
}

pub fn clear(action: &str, inputs: &InputDevices) -> Option<MenuCommand> {
    Some(rebind(vec![(find(action, inputs)?, Vec::new())], None))
}

pub fn reset(config: &Config) -> MenuCommand {
    MenuCommand::ChangeConfig {
        changes: config.bindings.iter().map(|written| ConfigChange::Bind(written.action.clone(), None)).collect(),
        message: None,
    }
}

/// Builds the command that sets these bindings. Refuses a change that would leave the player unable to open or navigate
/// the menus.
fn rebind(lists: Vec<(&ActionBinding, Vec<String>)>, message: Option<String>) -> MenuCommand {
    let is_required = |binding: &ActionBinding| binding.group == ActionGroup::Menu || binding.is(InputAction::Menu);
    if let Some((binding, _)) = lists.iter().find(|(binding, list)| list.is_empty() && is_required(binding)) {
        return MenuCommand::ChangeConfig {
            changes: Vec::new(),
            message: Some(format!("{} needs an input, so nothing has changed", binding.title)),
        };
    }
    MenuCommand::ChangeConfig {
        changes: lists
            .into_iter()
            .map(|(binding, list)| ConfigChange::Bind(binding.name.clone(), Some(list)))
            .collect(),
        message,
    }
}
