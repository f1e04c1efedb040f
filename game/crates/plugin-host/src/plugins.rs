//! The set of all of a game's plugins, which starts, stops and reloads them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use pilaster_api::gameplay::GameplayPlugin;
use pilaster_api::host::{ActionState, ColourTables, PluginContext, PluginState, SavedPluginData};
use raster::Kernels;

use crate::slot::{PluginNotice, PluginSlot, SlotShared, StartError};
use crate::{PluginConfig, PluginFolders, PluginLoader, same_name, search};
use watch::FileWatch;

pub struct Plugins {
    /// The plugins in calling order. This field is before `shared` so that it is dropped first, because `shared` owns
    /// the copies of the library files.
    pub(crate) slots: Vec<PluginSlot>,
    pub(crate) shared: SlotShared,
    /// The configs of enabled plugins whose library was not found. If a config names a crate, `watch` waits for that
    /// crate's first build.
    unbuilt: Vec<UnbuiltPlugin>,
}

struct UnbuiltPlugin {
    config: PluginConfig,
    /// Watches the folder in which the library will appear.
    watch: FileWatch,
}

impl UnbuiltPlugin {
    fn new(config: PluginConfig) -> Self {
        let library = config.library.clone();
        Self {
            config,
            watch: FileWatch::of_files(move || library.as_deref().map(search::build_output).unwrap_or_default()),
        }
    }
}

impl Plugins {
    /// `game_actions` are the names of the game's own actions, which plugins may read.
    pub fn new(
        loader: PluginLoader,
        colours: Arc<ColourTables>,
        kernels: Kernels,
        game_actions: Vec<&'static str>,
    ) -> Self {
        let shared = SlotShared {
            loader,
            colours,
            kernels,
            game_actions: game_actions.into(),
            config_folder: None,
            game_data: SavedPluginData::new(),
            notices: Vec::new(),
            pending_reloads: Vec::new(),
            first_fault: None,
            has_changed: false,
            has_gameplay_changed: false,
            is_timing: false,
        };
        Self { slots: Vec::new(), shared, unbuilt: Vec::new() }
    }

    /// Lets the plugins that start from now on load files from beside the config file.
    pub fn set_config_folder(&mut self, folder: Option<PathBuf>) {
        self.shared.config_folder = folder;
    }

    /// Starts a plugin that the user named for this run, with its config if it has one. Returns an error if the plugin
    /// is refused.
    pub fn add_named(&mut self, library: &Path, configs: &[PluginConfig]) -> Result<()> {
        let library_watch = FileWatch::of_file(library);
        let code = self.shared.loader.load(library)?;
        let real_path = |path: &Path| search::library_at(path).ok()?.canonicalize().ok();
        let has_library =
            |config: &&PluginConfig| config.library.as_deref().is_some_and(|own| real_path(own) == real_path(library));
        let by_name = configs.iter().find(|config| same_name(&config.name, &code.name));
        let config = by_name.or(configs.iter().find(has_library));
        let config = config.cloned().unwrap_or(PluginConfig { name: code.name.clone(), ..PluginConfig::default() });
        let mut slot = PluginSlot::new(config, library.to_owned(), library_watch);
        slot.is_named = true;
        match slot.start(&code, &mut self.shared) {
            Ok(()) => {}
            Err(StartError::Refused(reason)) => bail!("plugin {} is refused: {reason}", slot.config.name),
            Err(StartError::Fault(reason)) => slot.disable(&reason, &mut self.shared),
        }
        self.slots.push(slot);
        self.sort();
        Ok(())
    }

    /// Starts each enabled plugin that has no slot yet. The game continues without any plugin that cannot start.
    pub fn add_enabled(&mut self, configs: &[PluginConfig], folders: &PluginFolders) {
        let reported = std::mem::take(&mut self.unbuilt);
        for config in configs.iter().filter(|config| config.enabled) {
            if self.slots.iter().any(|slot| same_name(&slot.config.name, &config.name)) {
                continue;
            }
            match config.find_library(folders) {
                Ok(library) => self.add(config.clone(), library),
                Err(_) if config.is_optional => {}
                Err(error) => {
                    if !reported
                        .iter()
                        .any(|old| (&old.config.name, &old.config.library) == (&config.name, &config.library))
                    {
                        self.shared.report(&config.name, "is off", &format!("{}: {error}", config.place));
                    }
                    self.unbuilt.push(UnbuiltPlugin::new(config.clone()));
                }
            }
        }
    }

    /// Starts, stops and reloads plugins to match a changed config.
    pub fn configure(&mut self, configs: &[PluginConfig], folders: &PluginFolders, context: &PluginContext<'_>) {
        let shared = &mut self.shared;
        self.slots.retain_mut(|slot| {
            let config = configs.iter().find(|config| same_name(&config.name, &slot.config.name));
            let config =
                config.cloned().unwrap_or(PluginConfig { name: slot.config.name.clone(), ..PluginConfig::default() });
            let is_kept = slot.is_named || (config.enabled && config.library == slot.config.library);
            let old = std::mem::replace(&mut slot.config, config);
            if !is_kept {
                slot.switch_off(shared);
            } else if !old.has_same_settings(&slot.config) && !slot.is_switched_off {
                slot.reload(context, shared);
            }
            is_kept
        });
        self.add_enabled(configs, folders);
        let config_position = |slot: &PluginSlot| {
            configs.iter().position(|config| config.name == slot.config.name).filter(|_| !slot.is_named)
        };
        self.slots.sort_by_key(|slot| (slot.draw_order, config_position(slot)));
    }

    /// Stops the plugin called `name` if it is running, and otherwise starts it.
    pub fn toggle(&mut self, name: &str, context: &PluginContext<'_>) {
        for slot in self.slots.iter_mut().filter(|slot| same_name(&slot.config.name, name)) {
            slot.is_switched_off = slot.running.is_some();
            if slot.is_switched_off {
                slot.switch_off(&mut self.shared)
            } else {
                slot.reload(context, &mut self.shared)
            }
        }
    }

    /// The names of the plugins that were added with [`add_named`](Self::add_named).
    pub fn named(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().filter(|slot| slot.is_named).map(|slot| slot.config.name.as_str())
    }

    /// A plugin's description, or `None` if the plugin is not running.
    pub fn description(&self, name: &str) -> Option<&str> {
        let slot = self.slots.iter().find(|slot| same_name(&slot.config.name, name))?;
        Some(&slot.running.as_ref()?.code.description)
    }

    fn add(&mut self, config: PluginConfig, library: PathBuf) {
        let library_watch = FileWatch::of_file(&library);
        let mut slot = PluginSlot::new(config, library, library_watch);
        let code = self.shared.loader.load(slot.library()).map_err(|error| StartError::Refused(format!("{error:#}")));
        match code.and_then(|code| slot.start(&code, &mut self.shared)) {
            Ok(()) => {}
            Err(StartError::Refused(reason)) => self.shared.report(&slot.config.name, "is refused", &reason),
            Err(StartError::Fault(reason)) => slot.disable(&reason, &mut self.shared),
        }
        self.slots.push(slot);
        self.sort();
    }

    fn sort(&mut self) {
        self.slots.sort_by_key(|slot| slot.draw_order);
    }

    /// Reloads the plugins whose files have changed, and starts those that have been built for the first time.
    pub fn watch(&mut self, context: &PluginContext<'_>, elapsed: Duration) {
        self.reload(context, |slot, shared| slot.is_rebuilt(elapsed, shared));
        for index in (0..self.unbuilt.len()).rev() {
            let plugin = &mut self.unbuilt[index];
            if plugin.watch.has_changed(elapsed)
                && let Some(Ok(library)) = plugin.config.library.as_deref().map(search::library_at)
            {
                let config = self.unbuilt.remove(index).config;
                self.add(config, library);
            }
        }
    }

    /// Tells each plugin that a map has started. If the palette or light tables have changed, the plugins are restarted
    /// instead, because their pictures were converted to the old palette.
    pub fn enter_map(&mut self, colours: &Arc<ColourTables>, context: &PluginContext<'_>) {
        let old = &self.shared.colours;
        if (&old.palette, &old.light) == (&colours.palette, &colours.light) {
            self.send(context, &context.map_start_event());
        } else {
            self.shared.colours = Arc::clone(colours);
            for slot in self.slots.iter_mut().filter(|slot| slot.running.is_some()) {
                slot.restart(context, &mut self.shared);
            }
            self.sort();
        }
    }

    pub fn reload_all(&mut self, context: &PluginContext<'_>) {
        self.reload(context, |_, _| true);
    }

    fn reload(&mut self, context: &PluginContext<'_>, is_due: impl Fn(&mut PluginSlot, &mut SlotShared) -> bool) {
        for slot in &mut self.slots {
            if !slot.is_switched_off && is_due(slot, &mut self.shared) {
                slot.reload(context, &mut self.shared);
            }
        }
        if self.shared.has_changed {
            self.sort();
        }
    }

    pub fn stop(&mut self) {
        for slot in &mut self.slots {
            slot.stop(&mut self.shared);
        }
    }

    /// Whether actions or controls may have been added or removed since the last call.
    pub fn take_bindings_changed(&mut self) -> bool {
        std::mem::take(&mut self.shared.has_changed)
    }

    /// The gameplay parts of the plugins that are on, if any may have changed since the last call.
    pub fn take_changed_gameplay(&mut self) -> Option<Vec<GameplayPlugin>> {
        let has_changed = std::mem::take(&mut self.shared.has_gameplay_changed);
        has_changed.then(|| self.slots.iter().filter_map(|slot| slot.gameplay.clone()).collect())
    }

    /// Call this once the game has accepted or refused what [`take_changed_gameplay`](Self::take_changed_gameplay) gave.
    pub fn finish_gameplay_reloads(&mut self, is_accepted: bool) {
        for reload in std::mem::take(&mut self.shared.pending_reloads) {
            self.shared.finish_reload(reload, is_accepted);
        }
    }

    /// Whether the plugin is on, and changes the game.
    pub fn has_gameplay(&self, name: &str) -> bool {
        self.slots.iter().any(|slot| same_name(&slot.config.name, name) && slot.gameplay.is_some())
    }

    pub fn first_fault(&self) -> Option<&str> {
        self.shared.first_fault.as_deref()
    }

    pub fn has_notices(&self) -> bool {
        !self.shared.notices.is_empty()
    }

    pub fn take_notices(&mut self) -> impl Iterator<Item = PluginNotice> {
        self.shared.notices.drain(..)
    }

    pub fn set_timing(&mut self, is_timing: bool) {
        self.shared.is_timing = is_timing;
    }

    /// Each plugin's name, with the time spent in its callbacks since the last call. The time is `None` if the plugin
    /// is not running.
    pub fn take_times(&mut self) -> impl Iterator<Item = (&str, Option<Duration>)> {
        self.slots.iter_mut().map(|slot| {
            let callback_time = std::mem::take(&mut slot.callback_time);
            (slot.config.name.as_str(), slot.running.as_ref().map(|_| callback_time))
        })
    }

    /// The name and state of each running plugin.
    pub fn declared(&self) -> impl Iterator<Item = (&str, &PluginState)> + Clone {
        self.slots
            .iter()
            .filter_map(|slot| Some((slot.config.name.as_str(), &slot.running.as_ref()?.instance.declared)))
    }

    pub(crate) fn declared_mut(&mut self) -> impl Iterator<Item = &mut PluginState> {
        self.slots.iter_mut().filter_map(|slot| Some(&mut slot.running.as_mut()?.instance.declared))
    }

    /// The actions of all running plugins, in the order of [`declared`](Self::declared).
    pub fn actions_mut(&mut self) -> impl Iterator<Item = &mut ActionState> {
        self.declared_mut().flat_map(|declared| &mut declared.actions)
    }

    /// The game's own actions that running plugins read.
    pub fn game_actions_mut(&mut self) -> impl Iterator<Item = &mut ActionState> {
        self.declared_mut().flat_map(|declared| &mut declared.game_actions)
    }
}
