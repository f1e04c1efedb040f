//! Resolves the inputs of every action, the game's and the plugins', from the preset and the config.

use formats::did_you_mean;
use plugin_host::{Plugins, same_name};

use crate::input::names::InputName;
use crate::settings::actions::{ACTIONS, ActionGroup, ActionInfo, InputAction, preset_inputs};
use crate::settings::{Config, ConfigBinding};

#[derive(Clone)]
pub struct ActionBinding {
    /// The action's name in config.toml. A plugin's action is named `plugin.action`.
    pub name: String,
    pub title: String,
    pub group: ActionGroup,
    pub inputs: Vec<String>,
    pub defaults: Vec<String>,
    /// The location of the binding in the user's config file, if it is there.
    pub place: Option<String>,
}

impl ActionBinding {
    pub fn is(&self, action: InputAction) -> bool {
        self.name == ACTIONS[action as usize].name
    }

    /// Whether the two actions must not share an input. The input that opens the menu also closes it, so the only menu
    /// action that may share that input is `MenuBack`. The open automap must leave the inputs that close it and
    /// that open the menu.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let closes = |a: &Self, b: &Self| {
            let leaves_automap = a.is(InputAction::Menu) || a.is(InputAction::Automap);
            (a.is(InputAction::Menu) && b.group == ActionGroup::Menu && !b.is(InputAction::MenuBack))
                || (leaves_automap && b.group == ActionGroup::Automap)
        };
        self.group.clashes_with(other.group) || closes(self, other) || closes(other, self)
    }

    pub fn has_input(&self, input: &InputName) -> bool {
        self.inputs.iter().any(|own| InputName::new(own).overlaps(input))
    }
}

/// Returns the bindings of the game's actions in order, followed by those of each running plugin.
pub fn resolve(config: &Config, plugins: &Plugins) -> Vec<ActionBinding> {
    let bind = |name: String, title: String, group: ActionGroup, defaults: Vec<String>| {
        let configured = config.bindings.iter().find(|configured| same_name(&configured.action, &name));
        let inputs = configured.map_or_else(|| defaults.clone(), |configured| configured.inputs.clone());
        ActionBinding {
            name,
            title,
            group,
            inputs,
            defaults,
            place: configured.map(|configured| configured.place.clone()),
        }
    };
    let own = ACTIONS.iter().enumerate().map(|(action, &ActionInfo { name, title, group, .. })| {
        bind(
            name.into(),
            title.into(),
            group,
            preset_inputs(config.preset, action).iter().map(|&input| input.into()).collect(),
        )
    });
    let plugin_actions =
        plugins.declared().flat_map(|(plugin, declared)| declared.actions.iter().map(move |action| (plugin, action)));
    let plugin_actions = plugin_actions.map(|(plugin, action)| {
        bind(
            format!("{plugin}.{}", action.name),
            format!("{plugin} {}", action.name),
            ActionGroup::Play,
            action.default_inputs.clone(),
        )
    });
    let mut actions = Vec::from_iter(own.chain(plugin_actions));
    give_way(&mut actions);
    actions
}

/// Takes from the automap's defaults each input that the config, the preset or a plugin has given another use.
///
/// The automap keeps an input that it shares with play in the modern preset, such as the wheel.
fn give_way(actions: &mut [ActionBinding]) {
    let mut taken = Vec::new();
    for (index, binding) in actions.iter().enumerate().filter(|(_, binding)| binding.group != ActionGroup::Menu) {
        let usual = if index < ACTIONS.len() { preset_inputs(0, index) } else { &[] };
        let names = binding.inputs.iter().map(|input| InputName::new(input));
        taken.extend(names.filter(|name| !usual.iter().any(|input| InputName::new(input) == *name)));
    }
    for binding in actions.iter_mut().filter(|binding| binding.group == ActionGroup::Automap && binding.place.is_none())
    {
        binding.inputs.retain(|input| !taken.contains(&InputName::new(input)));
    }
}

/// Returns a warning for each pair of conflicting actions that share an input.
pub fn clashes(actions: &[ActionBinding]) -> Vec<String> {
    let mut warnings = Vec::new();
    let names = |binding: &ActionBinding| Vec::from_iter(binding.inputs.iter().map(|input| InputName::new(input)));
    let named = Vec::from_iter(actions.iter().map(|binding| (binding, names(binding))));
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

/// Returns warnings about bindings for unknown plugin actions. A binding may be for a plugin that is disabled, so an
/// unknown plugin is reported only if its name is close to that of a running plugin.
pub fn unknown_plugin_actions(config: &Config, plugins: &Plugins) -> Vec<String> {
    let warning_for = |ConfigBinding { action, place, .. }: &ConfigBinding| {
        let (plugin, action) = action.split_once('.')?;
        let Some((_, declared)) = plugins.declared().find(|(name, _)| same_name(name, plugin)) else {
            let hint = did_you_mean(plugin, plugins.declared().map(|(name, _)| name));
            let is_typo = !hint.is_empty() && !config.plugins.iter().any(|table| same_name(&table.name, plugin));
            return is_typo.then(|| format!("{place}: there is no plugin {plugin:?}, so this is ignored{hint}"));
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
    config.bindings.iter().filter_map(warning_for).collect()
}
