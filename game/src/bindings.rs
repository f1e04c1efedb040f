//! Every action with its inputs: the game's and the plugins', from the preset and the config.

use formats::did_you_mean;
use plugin_host::{Plugins, same_name};

use crate::actions::{ACTIONS, Action, Group, preset_inputs};
use crate::config::{Config, Written};
use crate::input_names::InputName;

#[derive(Clone)]
pub struct Bound {
    /// As config.toml has it. A plugin's is `plugin.action`.
    pub name: String,
    pub title: String,
    pub group: Group,
    pub inputs: Vec<String>,
    pub defaults: Vec<String>,
    /// Where the user wrote it.
    pub place: Option<String>,
}

impl Bound {
    pub fn is(&self, action: Action) -> bool {
        self.name == ACTIONS[action as usize].0
    }

    /// The menu's own key also closes it, so there it goes only with going back.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let closes = |a: &Self, b: &Self| a.is(Action::Menu) && b.group == Group::Menu && !b.is(Action::MenuBack);
        self.group.clashes_with(other.group) || closes(self, other) || closes(other, self)
    }

    pub fn has(&self, input: &InputName) -> bool {
        self.inputs.iter().any(|own| InputName::new(own).overlaps(input))
    }
}

/// The game's actions in their order, and then each running plugin's.
pub fn resolve(config: &Config, plugins: &Plugins) -> Vec<Bound> {
    let bind = |name: String, title: String, group: Group, defaults: Vec<String>| {
        let written = config.bindings.iter().find(|written| same_name(&written.action, &name));
        let inputs = written.map_or_else(|| defaults.clone(), |written| written.inputs.clone());
        Bound { name, title, group, inputs, defaults, place: written.map(|written| written.place.clone()) }
    };
    let own = ACTIONS.iter().enumerate().map(|(action, &(name, title, group, _))| {
        bind(
            name.into(),
            title.into(),
            group,
            preset_inputs(config.preset, action).iter().map(|&input| input.into()).collect(),
        )
    });
    let of_plugins =
        plugins.declared().flat_map(|(plugin, declared)| declared.actions.iter().map(move |action| (plugin, action)));
    let of_plugins = of_plugins.map(|(plugin, action)| {
        bind(
            format!("{plugin}.{}", action.name),
            format!("{plugin} {}", action.name),
            Group::Play,
            action.default_inputs.clone(),
        )
    });
    own.chain(of_plugins).collect()
}

/// Inputs that do two things at once.
pub fn clashes(actions: &[Bound]) -> Vec<String> {
    let mut warnings = Vec::new();
    let names = |bound: &Bound| Vec::from_iter(bound.inputs.iter().map(|input| InputName::new(input)));
    let named = Vec::from_iter(actions.iter().map(|bound| (bound, names(bound))));
    for (index, (first, own)) in named.iter().enumerate() {
        for (second, others) in named[index + 1..].iter().filter(|(second, _)| first.clashes_with(second)) {
            let shared = own.iter().position(|own| others.iter().any(|other| other.overlaps(own)));
            let Some(input) = shared.map(|at| &first.inputs[at]) else { continue };
            let place =
                first.place.as_ref().or(second.place.as_ref()).map_or(String::new(), |place| format!("{place}: "));
            warnings.push(format!(
                "{place}{input:?} is bound to both {} and {}; give one of them other inputs, or []",
                first.name, second.name
            ));
        }
    }
    warnings
}

/// A binding may be for a plugin that is off today, so it is doubted only if its name is nearly a running one's.
pub fn unknown_plugin_actions(config: &Config, plugins: &Plugins) -> Vec<String> {
    let doubt = |Written { action, place, .. }: &Written| {
        let (plugin, action) = action.split_once('.')?;
        let Some((_, declared)) = plugins.declared().find(|(name, _)| same_name(name, plugin)) else {
            let hint = did_you_mean(plugin, plugins.declared().map(|(name, _)| name));
            let is_slip = !hint.is_empty() && !config.plugins.iter().any(|table| same_name(&table.name, plugin));
            return is_slip.then(|| format!("{place}: there is no plugin {plugin:?}, so this is ignored{hint}"));
        };
        let names = || declared.actions.iter().map(|action| action.name.as_str());
        let unknown = || {
            format!(
                "{place}: plugin {plugin} has no action {action:?}, so this is ignored{}",
                did_you_mean(action, names())
            )
        };
        (!names().any(|name| same_name(name, action))).then(unknown)
    };
    config.bindings.iter().filter_map(doubt).collect()
}
