//! The life cycle of one plugin: starting, running, failing and reloading.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use formats::{PaletteMapper, did_you_mean};
use pilaster_api::gameplay::GameplayPlugin;
use pilaster_api::host::{ColourTables, Instance, PluginCode, PluginContext, SavedPluginData, Services};
use pilaster_api::plugin::{Layer, Level};
use raster::Kernels;

use crate::gameplay::GameplayFiles;
use crate::services::GameServices;
use crate::{LOG_TARGET, PluginConfig, PluginLoader, search};
use watch::FileWatch;

/// A message to show to the player. The message has already been logged.
pub struct PluginNotice {
    pub plugin: String,
    pub text: String,
    pub is_error: bool,
}

/// A reload that the player has not yet been told of.
pub struct Reload {
    plugin: String,
    /// What went wrong on the way, such as a loss of state.
    errors: Vec<PluginNotice>,
}

/// The state that all plugin slots share.
pub struct SlotShared {
    pub loader: PluginLoader,
    pub colours: Arc<ColourTables>,
    pub kernels: Kernels,
    pub game_actions: Arc<[&'static str]>,
    pub config_folder: Option<PathBuf>,
    /// What each plugin last gave for a saved game, or what the loaded game has for it.
    pub game_data: SavedPluginData,
    pub notices: Vec<PluginNotice>,
    /// The reloads of gameplay plugins, which the game may yet refuse.
    pub pending_reloads: Vec<Reload>,
    pub first_fault: Option<String>,
    /// True if a plugin has started or stopped, so that actions and controls must be bound again.
    pub has_changed: bool,
    /// True if a plugin's gameplay part has been loaded or turned off.
    pub has_gameplay_changed: bool,
    /// Whether to time the callbacks. Timing is optional, because reading the clock costs more than calling an idle
    /// plugin.
    pub is_timing: bool,
}

impl SlotShared {
    pub fn finish_reload(&mut self, Reload { plugin, errors }: Reload, is_accepted: bool) {
        if is_accepted {
            let text = format!("plugin {plugin} is reloaded");
            log::info!(target: LOG_TARGET, "{text}");
            // This notice replaces older notices on screen, so any error from this same reload must come after it.
            self.notices.push(PluginNotice { plugin, text, is_error: false });
        }
        self.notices.extend(errors);
    }

    pub fn report(&mut self, name: &str, outcome: &str, reason: &str) {
        let text = format!("plugin {name} {outcome}: {reason}");
        log::error!(target: LOG_TARGET, "{text}");
        self.notices.push(PluginNotice { plugin: name.to_owned(), text, is_error: true });
        self.first_fault.get_or_insert_with(|| reason.to_owned());
    }
}

pub struct RunningPlugin {
    pub instance: Instance<GameServices>,
    pub code: PluginCode,
    has_sent_map_start: bool,
}

impl RunningPlugin {
    /// Sends the instance its first event.
    fn send_first_map_start(&mut self, context: &PluginContext<'_>) -> Result<(), String> {
        self.has_sent_map_start = true;
        self.instance.event(context, &context.map_start_event())
    }

    /// Gives a new instance the data that the game in progress has for it, or tells it that there is none.
    fn receive_game_data(&mut self, data: Option<&Vec<u8>>) -> Result<(), String> {
        self.instance.load_from_game(data.map(Vec::as_slice))
    }
}

/// The reason why a plugin did not start.
pub enum StartError {
    /// The plugin's library, settings or pictures are not usable.
    Refused(String),
    /// The plugin's code panicked or reported a failure.
    Fault(String),
}

impl From<String> for StartError {
    fn from(reason: String) -> Self {
        Self::Fault(reason)
    }
}

/// The key that slots are sorted by: first the layer, then the order within the layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DrawOrder {
    pub layer: Layer,
    pub order: i32,
}

/// One plugin's config and watched files, and its instance if it is running.
pub struct PluginSlot {
    pub config: PluginConfig,
    pub running: Option<RunningPlugin>,
    /// The part that changes the game. A fault in the other part leaves it alone, or drawing could spoil a demo.
    pub gameplay: Option<GameplayPlugin>,
    pub draw_order: DrawOrder,
    /// True if the user named the plugin for this run, so its config cannot disable it.
    pub is_named: bool,
    pub is_switched_off: bool,
    /// The time spent in the plugin's callbacks since `Plugins::take_times` was last called.
    pub callback_time: Duration,
    library: PathBuf,
    library_watch: FileWatch,
    /// The library that `cargo build` makes if the user forgets `--release`.
    debug_library: Option<FileWatch>,
    /// The files and folders that the plugin has read or looked for.
    files: Vec<FileWatch>,
    /// The same for the gameplay part.
    gameplay_files: Vec<FileWatch>,
}

impl PluginSlot {
    pub fn new(config: PluginConfig, library: PathBuf, library_watch: FileWatch) -> Self {
        let debug_library = search::debug_build_path(&library).map(|path| FileWatch::of_file(&path));
        Self {
            debug_library,
            config,
            running: None,
            gameplay: None,
            gameplay_files: Vec::new(),
            draw_order: DrawOrder { layer: Layer::UnderHud, order: 0 },
            is_named: false,
            is_switched_off: false,
            callback_time: Duration::ZERO,
            library,
            library_watch,
            files: Vec::new(),
        }
    }

    pub fn library(&self) -> &Path {
        &self.library
    }

    pub fn is_renderer(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.code.is_renderer)
    }

    /// The name under which saved games keep the plugin's data.
    pub fn data_key(&self) -> String {
        search::plain_name(&self.config.name)
    }

    /// Asks the plugin for its data for a saved game. If that fails, the plugin is disabled, and its older data stays.
    pub fn keep_game_data(&mut self, shared: &mut SlotShared) {
        // An instance that has not had its first event has not had its data either.
        let Some(running) = self.running.as_mut().filter(|running| running.has_sent_map_start) else { return };
        match running.instance.save_to_game() {
            Ok(data) if data.is_empty() => _ = shared.game_data.remove(&self.data_key()),
            Ok(data) => _ = shared.game_data.insert(self.data_key(), data),
            Err(reason) => self.disable(&reason, shared),
        }
    }

    /// Stops a plugin that the player has turned off. Its data stays in saved games.
    pub fn switch_off(&mut self, shared: &mut SlotShared) {
        self.keep_game_data(shared);
        self.stop(shared);
        self.set_gameplay(None, shared);
    }

    fn read_gameplay(&mut self, code: &PluginCode, shared: &SlotShared) -> Result<Option<GameplayPlugin>, StartError> {
        let mut files = GameplayFiles::new(shared.loader.read, &self.library, shared.config_folder.as_deref());
        let gameplay = files.gameplay_of(code);
        self.gameplay_files = files.watches;
        gameplay.map_err(|error| StartError::Refused(format!("{error:#}")))
    }

    fn set_gameplay(&mut self, gameplay: Option<GameplayPlugin>, shared: &mut SlotShared) {
        shared.has_gameplay_changed |= self.gameplay.is_some() || gameplay.is_some();
        self.gameplay = gameplay;
    }

    pub fn start(&mut self, code: &PluginCode, shared: &mut SlotShared) -> Result<(), StartError> {
        let gameplay = self.read_gameplay(code, shared)?;
        self.set_gameplay(gameplay, shared);
        let running = self.create(code, shared)?;
        self.set_running(running, shared);
        Ok(())
    }

    /// Calls the plugin if it is running, and disables it if the call fails.
    #[inline]
    pub fn call(
        &mut self,
        context: &PluginContext<'_>,
        shared: &mut SlotShared,
        callback: impl FnOnce(&mut Instance<GameServices>) -> Result<(), String>,
    ) {
        let Some(running) = &mut self.running else { return };
        let began = shared.is_timing.then(Instant::now);
        let mut outcome = Ok(());
        if !running.has_sent_map_start {
            let data = shared.game_data.get(&search::plain_name(&self.config.name));
            outcome = running.send_first_map_start(context).and_then(|()| running.receive_game_data(data));
        }
        let outcome = outcome.and_then(|()| callback(&mut running.instance));
        self.callback_time += began.map_or(Duration::ZERO, |began| began.elapsed());
        if let Err(reason) = outcome {
            self.disable(&reason, shared);
        }
    }

    pub fn disable(&mut self, reason: &str, shared: &mut SlotShared) {
        shared.report(&self.config.name, "is disabled until it is rebuilt", reason);
        self.stop(shared);
    }

    pub fn stop(&mut self, shared: &mut SlotShared) {
        shared.has_changed = true;
        let Some(mut running) = self.running.take() else { return };
        let destroyed = running.instance.destroy();
        drop(running);
        if let Err(reason) = destroyed {
            shared.report(&self.config.name, "failed while it was stopping", &reason);
        }
    }

    pub fn is_rebuilt(&mut self, elapsed: Duration, shared: &mut SlotShared) -> bool {
        if self.debug_library.as_mut().is_some_and(|watch| watch.has_changed(elapsed)) {
            shared.report(&self.config.name, "has a new debug build", "it runs the release one, so add `--release`");
        }
        let files = self.files.iter_mut().chain(&mut self.gameplay_files).chain([&mut self.library_watch]);
        // Ask every file, without stopping at the first change, so that files changed together cause only one reload.
        let mut has_changed = false;
        for file in files {
            has_changed |= file.has_changed(elapsed);
        }
        has_changed
    }

    /// Restarts the plugin, and tells the player if the restart succeeds.
    pub fn reload(&mut self, context: &PluginContext<'_>, shared: &mut SlotShared) {
        let first_notice = shared.notices.len();
        if self.restart(context, shared) {
            let reload = Reload { plugin: self.config.name.clone(), errors: shared.notices.split_off(first_notice) };
            if self.gameplay.is_some() {
                shared.pending_reloads.push(reload);
            } else {
                shared.finish_reload(reload, true);
            }
        }
    }

    /// Loads the library again, and returns whether the new code started. If it did not, the old code keeps running.
    pub fn restart(&mut self, context: &PluginContext<'_>, shared: &mut SlotShared) -> bool {
        let code = shared.loader.load(&self.library).map_err(|error| StartError::Refused(format!("{error:#}")));
        let parts = code.and_then(|code| {
            let gameplay = self.read_gameplay(&code, shared)?;
            Ok((gameplay, self.create_replacement(&code, context, shared)?))
        });
        match parts {
            Ok((gameplay, running)) => {
                self.set_gameplay(gameplay, shared);
                self.set_running(running, shared);
                true
            }
            Err(StartError::Refused(reason) | StartError::Fault(reason)) => {
                let state = if self.running.is_some() { "keeps running its previous build" } else { "is still off" };
                shared.report(&self.config.name, state, &reason);
                false
            }
        }
    }

    /// Creates the instance that replaces the running one. The state carries over if both saving and restoring succeed.
    fn create_replacement(
        &mut self,
        code: &PluginCode,
        context: &PluginContext<'_>,
        shared: &mut SlotShared,
    ) -> Result<RunningPlugin, StartError> {
        self.keep_game_data(shared);
        let old_code = self.running.as_ref().map(|running| running.code.clone());
        let saved = self.running.as_mut().map_or(Ok(Vec::new()), |running| running.instance.save());
        if let Err(reason) = &saved {
            shared.report(&self.config.name, "loses its state", reason);
        }
        let is_exclusive = code.is_exclusive || old_code.as_ref().is_some_and(|old| old.is_exclusive);
        if saved.is_err() || is_exclusive {
            self.stop(shared);
        }
        let state = saved.unwrap_or_default();
        let replacement = self.create_with_state(code, &state, context, shared);
        if let Some(old_code) = old_code
            && replacement.is_err()
            && self.running.is_none()
        {
            self.running = self.create_with_state(&old_code, &state, context, shared).ok();
        }
        replacement
    }

    fn create_with_state(
        &mut self,
        code: &PluginCode,
        state: &[u8],
        context: &PluginContext<'_>,
        shared: &mut SlotShared,
    ) -> Result<RunningPlugin, StartError> {
        let mut running = self.create(code, shared)?;
        running.send_first_map_start(context)?;
        let received = running.receive_game_data(shared.game_data.get(&self.data_key()));
        if received.is_err() {
            shared.game_data.remove(&self.data_key());
        }
        let Err(reason) = received.and_then(|()| running.instance.restore(state)) else { return Ok(running) };
        // Start without the state. Otherwise a build that changes the state's format could never be loaded.
        shared.report(&self.config.name, "loses its state", &reason);
        drop(running);
        self.create(code, shared)
    }

    fn create(&mut self, code: &PluginCode, shared: &SlotShared) -> Result<RunningPlugin, StartError> {
        let services = GameServices {
            name: self.config.name.clone(),
            mapper: PaletteMapper::new(shared.colours.palette.clone()),
            kernels: shared.kernels,
            read: shared.loader.read,
            game_actions: Arc::clone(&shared.game_actions),
            folders: search::file_folders(&self.library).into_iter().chain(shared.config_folder.clone()).collect(),
            watches: Vec::new(),
        };
        let (mut instance, created) =
            Instance::new(code, services, Arc::clone(&shared.colours), self.config.settings.clone());
        self.files = std::mem::take(&mut instance.services.watches);
        created.map_err(if instance.declared.refused { StartError::Refused } else { StartError::Fault })?;
        let settings = &instance.declared.settings;
        for unread in settings.unread() {
            let hint = did_you_mean(&unread.key, settings.known_keys());
            instance
                .services
                .log(Level::Warning, &format!("{}: unknown key {:?} is ignored{hint}", unread.place, unread.key));
        }
        Ok(RunningPlugin { instance, code: code.clone(), has_sent_map_start: false })
    }

    fn set_running(&mut self, running: RunningPlugin, shared: &mut SlotShared) {
        self.stop(shared);
        self.draw_order = DrawOrder {
            layer: self.config.layer.unwrap_or(running.code.layer),
            order: self.config.order.unwrap_or(running.code.order),
        };
        self.running = Some(running);
    }
}
