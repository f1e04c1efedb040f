//! Joins plugins to the rest of the game: which to load, and what their actions are bound to.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use formats::did_you_mean;
use plugin_host::{Folders, Loader, Plugins, Vet, same_name};
use raster::Kernels;

use crate::bindings::{Action, Binding};
use crate::config::{Config, PluginBinding};
use crate::files;
use crate::level::Level;

/// Native code comes from here and the user's config, and from nowhere else.
#[derive(Default)]
pub struct Choice {
    /// As `--plugin` takes them.
    pub named: Vec<PathBuf>,
    pub leave_out_configured: bool,
    pub vet: Option<Vet>,
}

pub fn start(choice: &Choice, config: &Config, level: &Level, kernels: Kernels) -> Result<Plugins> {
    let mut plugins = Plugins::new(Loader::new(files::read, choice.vet), Arc::clone(&level.materials.colours), kernels);
    let folders = Folders::new(config.folder.as_deref());
    for named in &choice.named {
        plugins.add_named(&folders.resolve(named)?, &config.plugins)?;
    }
    if !choice.leave_out_configured {
        plugins.add_enabled(&config.plugins, &folders);
    }
    Ok(plugins)
}

/// For each of the plugins' actions in turn, its bindings. They are numbered on from the game's own.
pub fn bindings(plugins: &Plugins, written: &[PluginBinding]) -> Vec<Vec<Binding>> {
    let actions =
        plugins.declared().flat_map(|(plugin, declared)| declared.actions.iter().map(move |action| (plugin, action)));
    (Action::NAMED.len()..)
        .zip(actions)
        .map(|(action, (plugin, state))| {
            let own = written.iter().find(|own| same_name(&own.plugin, plugin) && same_name(&own.action, &state.name));
            let inputs = own.map_or(&state.default_inputs, |own| &own.inputs);
            inputs
                .iter()
                .map(|input| Binding { action, input: input.clone(), place: own.map(|own| own.place.clone()) })
                .collect()
        })
        .collect()
}

/// A binding may be for a plugin that is off today, so its name is doubted only if it is nearly a running one's.
pub fn unknown_actions(plugins: &Plugins, config: &Config) -> BTreeSet<String> {
    let doubt = |PluginBinding { plugin, action, place, .. }: &PluginBinding| {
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
    config.plugin_bindings.iter().filter_map(doubt).collect()
}
