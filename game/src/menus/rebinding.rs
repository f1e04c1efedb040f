//! What a press at the prompt does to the bindings.

use super::Wish;
use crate::actions::{Action, Group};
use crate::bindings::Bound;
use crate::config::{Change, Config};
use crate::input_names::InputName;
use crate::inputs::Inputs;

fn find<'a>(action: &str, inputs: &'a Inputs) -> Option<&'a Bound> {
    inputs.actions().iter().find(|bound| bound.name == action)
}

pub fn prompt(action: &str, inputs: &Inputs) -> Option<String> {
    let title = &find(action, inputs)?.title;
    Some(format!(
        "Press a key or button, or move a stick, for\n\n{title}\n\nPressing one that it has removes it.\nEscape cancels, and so does waiting."
    ))
}

/// Adds the input, taking it from any action that would clash; or removes it, if the action has it.
pub fn toggle(action: &str, input: &str, inputs: &Inputs) -> Option<Wish> {
    let (bound, name) = (find(action, inputs)?, InputName::new(input));
    // Escape cancels, except where it is being given back to an action that came with it.
    if input == "Escape" && (bound.has(&name) || !bound.defaults.iter().any(|default| default == input)) {
        return None;
    }
    let input = if input == "Return" { "Enter" } else { input };
    let without =
        |bound: &Bound| Vec::from_iter(bound.inputs.iter().filter(|own| !InputName::new(own).overlaps(&name)).cloned());
    if bound.has(&name) {
        return Some(rebind(vec![(bound, without(bound))], None));
    }
    let losers = Vec::from_iter(inputs.actions().iter().filter(|other| other.clashes_with(bound) && other.has(&name)));
    let titles = Vec::from_iter(losers.iter().map(|loser| loser.title.as_str())).join(" and ");
    let news = (!losers.is_empty()).then(|| format!("{} is taken from {titles}", inputs.label(input)));
    // First, so that it shows in the row.
    let gain = (bound, [input.to_owned()].into_iter().chain(bound.inputs.iter().cloned()).collect());
    Some(rebind(losers.into_iter().map(|loser| (loser, without(loser))).chain([gain]).collect(), news))
}

pub fn clear(action: &str, inputs: &Inputs) -> Option<Wish> {
    Some(rebind(vec![(find(action, inputs)?, Vec::new())], None))
}

pub fn reset(config: &Config) -> Wish {
    Wish::Change(config.bindings.iter().map(|written| Change::Bind(written.action.clone(), None)).collect(), None)
}

/// Refuses to leave the player with no way into the menus, or round them.
fn rebind(lists: Vec<(&Bound, Vec<String>)>, news: Option<String>) -> Wish {
    let is_vital = |bound: &Bound| bound.group == Group::Menu || bound.is(Action::Menu);
    if let Some((bound, _)) = lists.iter().find(|(bound, list)| list.is_empty() && is_vital(bound)) {
        return Wish::Change(Vec::new(), Some(format!("{} needs an input, so nothing has changed", bound.title)));
    }
    Wish::Change(lists.into_iter().map(|(bound, list)| Change::Bind(bound.name.clone(), Some(list))).collect(), news)
}
