//! Starts gameplay plugins, and saves and restores their state.

use pilaster_api::host::gameplay::GameplayPlugin;
use world::rules::{BehaviourCall, Hook};

use super::{BehaviourRunner, Binding, GameplayStates, RunningGameplay};
use crate::Sim;

impl RunningGameplay {
    /// Starts a map, with the state in which the map before it ended.
    fn after(plugin: &GameplayPlugin, last_map: Option<&Vec<u8>>) -> Result<Self, String> {
        // A build that cannot read what another build left begins afresh, so that the game can go on.
        let readable = last_map.filter(|_| Self::new(plugin, last_map, false).is_ok());
        Self::new(plugin, readable, true).or_else(|reason| {
            let mut stopped = Self::new(plugin, None, false)?;
            stopped.stop("on its way to this map", &reason);
            Ok(stopped)
        })
    }

    fn new(plugin: &GameplayPlugin, saved: Option<&Vec<u8>>, is_from_last_map: bool) -> Result<Self, String> {
        let mut instance = plugin.create()?;
        if let Some(saved) = saved {
            instance.load(saved, is_from_last_map)?;
        }
        let mut state = Vec::new();
        instance.save(&mut state)?;
        Ok(Self {
            plugin: plugin.clone(),
            instance: Some(instance),
            state,
            fault: None,
            has_started: false,
            calls_in_tick: 0,
            call_counts: vec![0; plugin.manifest.behaviours.len()],
            crossings: Vec::new(),
        })
    }
}

fn bind(call: &BehaviourCall, plugins: &[GameplayPlugin]) -> Option<Binding> {
    let plugin = plugins.iter().position(|plugin| plugin.is_named(&call.plugin))?;
    let behaviour = plugins[plugin].manifest.behaviours.iter().position(|own| own.name == call.behaviour)?;
    Some(Binding { plugin, behaviour: behaviour as u32 })
}

impl Sim {
    /// Gives the map its gameplay plugins, before the first tick. A behaviour that none of them has does nothing.
    ///
    /// `last_map` has their states from the end of the map before. `has_picture` says of each kind of thing whether it
    /// has a picture, and must follow from what a demo carries. `warn` is told of each name that the rules lack.
    pub fn start_gameplay(
        &mut self,
        plugins: &[GameplayPlugin],
        last_map: &GameplayStates,
        has_picture: Vec<bool>,
        warn: fn(&str),
    ) -> Result<(), String> {
        let mut running = Vec::new();
        for plugin in plugins {
            let started = RunningGameplay::after(plugin, last_map.get(&plugin.name));
            running.push(started.map_err(|reason| format!("plugin {} cannot start: {reason}", plugin.name))?);
        }
        self.behaviours = BehaviourRunner {
            plugins: running,
            bindings: self.rules.behaviours.iter().map(|call| bind(call, plugins)).collect(),
            has_picture,
            warn: Some(warn),
            roles: self.find_kind_roles(),
            has_thing_tick_hooks: self.rules.things.iter().any(|thing| thing.hooks.on(Hook::Tick).next().is_some()),
            ..BehaviourRunner::default()
        };
        Ok(())
    }

    /// Each gameplay plugin's state. One that has stopped has the state of the last tick that it got through.
    pub fn gameplay_states(&self) -> GameplayStates {
        self.behaviours.plugins.iter().map(|own| (own.plugin.name.clone(), own.state.clone())).collect()
    }

    /// The state of a gameplay plugin that is running.
    pub fn gameplay_state(&self, plugin: &str) -> Option<&[u8]> {
        let found = self.behaviours.plugins.iter().find(|own| own.plugin.is_named(plugin) && own.fault.is_none());
        found.map(|own| own.state.as_slice())
    }

    /// Why each gameplay plugin that has stopped did so.
    pub fn gameplay_faults(&self) -> impl Iterator<Item = &str> {
        self.behaviours.plugins.iter().filter_map(|own| own.fault.as_deref())
    }

    /// The messages that behaviours have shown in the last tick.
    pub fn messages(&self) -> &[String] {
        &self.behaviours.messages
    }

    /// The full name of each behaviour that the plugins have, and how often it has run in this map.
    pub fn behaviour_calls(&self) -> Vec<(String, u64)> {
        let mut calls = Vec::new();
        for RunningGameplay { plugin, call_counts, .. } in &self.behaviours.plugins {
            for (behaviour, &count) in plugin.manifest.behaviours.iter().zip(call_counts) {
                calls.push((format!("{}.{}", plugin.name, behaviour.name), count));
            }
        }
        calls
    }

    /// The name of each gameplay plugin that cannot read its state in `states`, with the reason.
    pub fn unreadable_states(&self, states: &GameplayStates) -> Vec<(String, String)> {
        let refusal = |RunningGameplay { plugin, .. }: &RunningGameplay| {
            let reason = RunningGameplay::new(plugin, Some(states.get(&plugin.name)?), false).err()?;
            Some((plugin.name.clone(), reason))
        };
        self.behaviours.plugins.iter().filter_map(refusal).collect()
    }

    /// Replaces every plugin's instance. A plugin that `states` lacks begins afresh, with `on_start`. Returns `false`,
    /// and changes nothing, if one of them cannot read its state.
    pub(crate) fn restore_gameplay(&mut self, states: &GameplayStates, ticks: u64) -> bool {
        let restore = |old: &RunningGameplay| {
            let saved = states.get(&old.plugin.name);
            let new = RunningGameplay::new(&old.plugin, saved, false).ok()?;
            Some(RunningGameplay {
                has_started: saved.is_some() && ticks > 0,
                call_counts: old.call_counts.clone(),
                ..new
            })
        };
        let Some(plugins) = self.behaviours.plugins.iter().map(restore).collect() else { return false };
        self.behaviours.plugins = plugins;
        self.behaviours.slots_by_serial.clear();
        self.behaviours.messages.clear();
        true
    }

    /// Gives `add` the plugins' states as numbers, for the hash.
    pub(crate) fn hash_gameplay(&self, add: &mut impl FnMut(&[f64])) {
        for RunningGameplay { state, .. } in &self.behaviours.plugins {
            add(&[state.len() as f64]);
            for bytes in state.chunks(4) {
                add(&[bytes.iter().fold(0.0, |number, &byte| number * 256.0 + f64::from(byte))]);
            }
        }
    }
}
