//! Tells the player when a gameplay plugin stops, and follows plugins that are rebuilt or turned on or off.

use pilaster_api::gameplay::GameplayPlugin;
use sim::Command;

use super::{Session, SessionEvent};
use crate::gameplay::in_running_order;

/// The topic of the notices about gameplay plugins.
pub const GAMEPLAY_TOPIC: &str = "gameplay";

fn find<'a>(plugins: &'a [GameplayPlugin], wanted: &GameplayPlugin) -> Option<&'a GameplayPlugin> {
    plugins.iter().find(|plugin| plugin.is_named(&wanted.name))
}

impl Session {
    /// Which gameplay plugin has stopped in this map and why, if one has. The map goes on without it.
    pub fn gameplay_fault(&self) -> Option<&str> {
        self.level.sim.gameplay_faults().next()
    }

    /// Plays one tick of the level. A recording ends before a tick in which a gameplay plugin stops.
    pub(super) fn tick_level(&mut self, command: &Command) {
        if self.campaign.gameplay.plugins.is_empty() {
            return self.level.tick(command);
        }
        let hash_before = self.demos.recorder.as_ref().map(|_| self.hash_for_recording());
        self.level.tick(command);
        let fault_count = self.level.sim.gameplay_faults().count();
        if std::mem::replace(&mut self.level.reported_faults, fault_count) >= fault_count {
            return;
        }
        let faults = Vec::from_iter(self.level.sim.gameplay_faults()).join("; ");
        let text = format!("{faults} (this map goes on without it, and cannot be saved; your saves are unharmed)");
        self.pending_events.push(SessionEvent::Error { topic: GAMEPLAY_TOPIC, text });
        if let Some((recorder, hash)) = self.demos.recorder.take().zip(hash_before) {
            self.notify("demo", "The recording ends here, since a plugin has stopped");
            self.report(recorder.finish(hash));
        }
    }

    /// The plugins that a save may use: those that are loaded, and those that the run in progress has kept.
    pub(super) fn gameplay_for_saves(&self) -> Vec<GameplayPlugin> {
        [&self.files.gameplay[..], &self.campaign.gameplay.plugins].concat()
    }

    /// Whether a save that needs the named gameplay plugins can have them all.
    #[doc(hidden)]
    pub fn has_gameplay_for(&self, names: &[String]) -> bool {
        let available = self.gameplay_for_saves();
        names.iter().all(|name| available.iter().any(|plugin| plugin.is_named(name)))
    }

    /// After a save is loaded, names the plugins that are on but that the save does not use.
    pub(super) fn announce_unused_gameplay(&mut self) {
        let unused =
            self.files.gameplay.iter().filter(|plugin| find(&self.campaign.gameplay.plugins, plugin).is_none());
        let names = Vec::from_iter(unused.map(|plugin| plugin.name.as_str())).join(", ");
        if !names.is_empty() {
            let notice =
                format!("This save was made without {names}, and goes on that way. Start a new game to use {names}");
            log::info!(target: "plugin", "{notice}");
            self.notify(GAMEPLAY_TOPIC, notice);
        }
    }

    /// Sets the gameplay plugins that are loaded from libraries. The run in progress takes the new builds of its own
    /// plugins at once. Any other change waits for the next new game. Gives false if a new build is refused.
    #[doc(hidden)]
    pub fn set_loaded_gameplay(&mut self, loaded: Vec<GameplayPlugin>) -> bool {
        let built_in = self.files.gameplay.iter().filter(|plugin| plugin.library_hash.is_none()).cloned();
        let mut available = in_running_order(built_in.chain(loaded).collect());
        self.announce_switches(&available);

        let in_run = self.campaign.gameplay.plugins.clone();
        let newest = Vec::from_iter(in_run.iter().map(|old| find(&available, old).unwrap_or(old).clone()));
        if newest.iter().zip(&in_run).any(|(new, old)| !new.is_same_build(old))
            && let Err(error) = self.take_files(self.files.library.clone(), newest)
        {
            let text = format!("{error:#} (the game keeps the plugin's previous build)");
            self.pending_events.push(SessionEvent::Error { topic: GAMEPLAY_TOPIC, text });
            for plugin in &mut available {
                *plugin = find(&in_run, plugin).unwrap_or(plugin).clone();
            }
            self.files.gameplay = available;
            return false;
        }
        self.files.gameplay = available;
        true
    }

    fn announce_switches(&mut self, available: &[GameplayPlugin]) {
        let before = &self.files.gameplay;
        let in_run = &self.campaign.gameplay.plugins;
        let mut notices = Vec::new();
        for plugin in available.iter().filter(|plugin| find(before, plugin).or(find(in_run, plugin)).is_none()) {
            notices.push(format!("{} changes the rules, so it begins with the next new game", plugin.name));
        }
        for plugin in before.iter().filter(|plugin| find(available, plugin).is_none() && find(in_run, plugin).is_some())
        {
            notices.push(format!("{} stays in this game, and is left out of the next new game", plugin.name));
        }
        for notice in notices {
            log::info!(target: "plugin", "{notice}");
            self.notify(GAMEPLAY_TOPIC, notice);
        }
    }
}
