//! One plugin through its life: starting, running, failing and being rebuilt.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use formats::did_you_mean;
use pilaster_api::host::{Code, Colours, Instance, Services, Stage};
use pilaster_api::plugin::{Event, EventKind, Layer, Level};
use raster::Kernels;
use render::ExtraImages;

use crate::services::GameServices;
use crate::watch::Watched;
use crate::{LOG_TARGET, Loader, Notice, Table, search};

/// What all slots share.
pub struct Shared {
    pub loader: Loader,
    pub colours: Arc<Colours>,
    pub kernels: Kernels,
    pub notices: Vec<Notice>,
    pub first_fault: Option<String>,
    /// A plugin has started or stopped, so actions and controls need binding again.
    pub has_changed: bool,
    /// Reading the clock costs more than calling an idle plugin.
    pub is_timing: bool,
}

impl Shared {
    pub fn report(&mut self, name: &str, outcome: &str, reason: &str) {
        let text = format!("plugin {name} {outcome}: {reason}");
        log::error!(target: LOG_TARGET, "{text}");
        self.notices.push(Notice { plugin: name.to_owned(), text, is_fault: true });
        self.first_fault.get_or_insert_with(|| reason.to_owned());
    }
}

pub struct Running {
    pub instance: Instance<GameServices>,
    pub images: ExtraImages,
    pub code: Code,
    has_heard_of_map: bool,
}

impl Running {
    #[inline]
    fn hear_of_map(&mut self, stage: &Stage<'_>) -> Result<(), String> {
        if std::mem::replace(&mut self.has_heard_of_map, true) {
            return Ok(());
        }
        self.instance.event(stage, &Event::new(EventKind::MapStart, stage.map_name(), stage.eye()))
    }
}

/// Why a plugin did not start.
pub enum Failure {
    /// For its library, its settings or its pictures.
    Refused(String),
    /// Its code went wrong.
    Fault(String),
}

impl From<String> for Failure {
    fn from(reason: String) -> Self {
        Self::Fault(reason)
    }
}

pub struct Slot {
    pub table: Table,
    pub running: Option<Running>,
    pub rank: (Layer, i32),
    /// The user named it for this run, so its table cannot turn it off.
    pub is_named: bool,
    pub is_switched_off: bool,
    /// In its callbacks, since this was last taken.
    pub spent: Duration,
    library: Watched,
    /// What `cargo build` makes when `--release` is forgotten.
    debug_library: Option<Watched>,
    pictures: Vec<Watched>,
}

impl Slot {
    pub fn new(table: Table, library: Watched) -> Self {
        let debug_library = search::debug_twin(library.path()).map(Watched::new);
        Self {
            debug_library,
            table,
            running: None,
            rank: (Layer::UnderHud, 0),
            is_named: false,
            is_switched_off: false,
            spent: Duration::ZERO,
            library,
            pictures: Vec::new(),
        }
    }

    pub fn library(&self) -> &Path {
        self.library.path()
    }

    pub fn start(&mut self, code: &Code, shared: &mut Shared) -> Result<(), Failure> {
        let running = self.create(code, shared)?;
        self.adopt(running, shared);
        Ok(())
    }

    /// Calls the plugin if it is running, and stops it if that fails.
    #[inline]
    pub fn call(
        &mut self,
        stage: &Stage<'_>,
        shared: &mut Shared,
        callback: impl FnOnce(&mut Instance<GameServices>) -> Result<(), String>,
    ) {
        let Some(running) = &mut self.running else { return };
        let began = shared.is_timing.then(Instant::now);
        let outcome = running.hear_of_map(stage).and_then(|()| callback(&mut running.instance));
        self.spent += began.map_or(Duration::ZERO, |began| began.elapsed());
        if let Err(reason) = outcome {
            self.disable(&reason, shared);
        }
    }

    pub fn disable(&mut self, reason: &str, shared: &mut Shared) {
        shared.report(&self.table.name, "is disabled until it is rebuilt", reason);
        self.stop(shared);
    }

    pub fn stop(&mut self, shared: &mut Shared) {
        shared.has_changed = true;
        if let Some(Err(reason)) = self.running.take().map(|mut running| running.instance.destroy()) {
            shared.report(&self.table.name, "failed as it stopped", &reason);
        }
    }

    pub fn is_rebuilt(&mut self, shared: &mut Shared) -> bool {
        if self.debug_library.as_mut().is_some_and(Watched::has_settled_anew) {
            shared.report(&self.table.name, "has a new debug build", "it runs the release one, so add `--release`");
        }
        let files = self.pictures.iter_mut().chain([&mut self.library]);
        // Every file is asked, so that changes made together cause one reload.
        files.map(Watched::has_settled_anew).filter(|&changed| changed).count() > 0
    }

    /// Restarts it, and says so.
    pub fn reload(&mut self, stage: &Stage<'_>, shared: &mut Shared) {
        let first_notice = shared.notices.len();
        if self.restart(stage, shared) {
            let (plugin, text) = (self.table.name.clone(), format!("plugin {} is reloaded", self.table.name));
            log::info!(target: LOG_TARGET, "{text}");
            // It takes the place of older notices, so a fault in this very reload must come after it.
            shared.notices.insert(first_notice, Notice { plugin, text, is_fault: false });
        }
    }

    /// Whether the new code has started. If not, the old runs on.
    pub fn restart(&mut self, stage: &Stage<'_>, shared: &mut Shared) -> bool {
        let code = shared.loader.load(self.library.path()).map_err(|error| Failure::Refused(format!("{error:#}")));
        match code.and_then(|code| self.succeed(&code, stage, shared)) {
            Ok(running) => {
                self.adopt(running, shared);
                true
            }
            Err(Failure::Refused(reason) | Failure::Fault(reason)) => {
                let state = if self.running.is_some() { "runs on as it was" } else { "is still off" };
                shared.report(&self.table.name, state, &reason);
                false
            }
        }
    }

    /// A new instance, with the old one's state if both can manage that.
    fn succeed(&mut self, code: &Code, stage: &Stage<'_>, shared: &mut Shared) -> Result<Running, Failure> {
        let old_code = self.running.as_ref().map(|running| running.code.clone());
        let saved = self.running.as_mut().map_or(Ok(Vec::new()), |running| running.instance.save());
        if let Err(reason) = &saved {
            shared.report(&self.table.name, "loses its state", reason);
        }
        if saved.is_err() || old_code.iter().chain([code]).any(|code| code.is_exclusive) {
            self.stop(shared);
        }
        let state = saved.unwrap_or_default();
        let successor = self.create_with_state(code, &state, stage, shared);
        if let Some(old_code) = old_code.filter(|_| successor.is_err() && self.running.is_none()) {
            self.running = self.create_with_state(&old_code, &state, stage, shared).ok();
        }
        successor
    }

    fn create_with_state(
        &mut self,
        code: &Code,
        state: &[u8],
        stage: &Stage<'_>,
        shared: &mut Shared,
    ) -> Result<Running, Failure> {
        let mut running = self.create(code, shared)?;
        running.hear_of_map(stage)?;
        let Err(reason) = running.instance.restore(state) else { return Ok(running) };
        // Otherwise a change to the state's layout could never be loaded.
        shared.report(&self.table.name, "loses its state", &reason);
        drop(running);
        self.create(code, shared)
    }

    fn create(&mut self, code: &Code, shared: &Shared) -> Result<Running, Failure> {
        let services = GameServices {
            name: self.table.name.clone(),
            palette: shared.colours.palette.clone(),
            kernels: shared.kernels,
            read: shared.loader.read,
            folders: search::picture_folders(self.library.path()),
            pictures: Vec::new(),
        };
        let (mut instance, created) =
            Instance::new(code, services, Arc::clone(&shared.colours), self.table.settings.clone());
        self.pictures = std::mem::take(&mut instance.services.pictures);
        created.map_err(if instance.declared.refused { Failure::Refused } else { Failure::Fault })?;
        let settings = &instance.declared.settings;
        for unread in settings.unread() {
            let hint = did_you_mean(&unread.key, settings.known_keys());
            instance
                .services
                .log(Level::Warning, &format!("{}: unknown key {:?} is ignored{hint}", unread.place, unread.key));
        }
        let images = ExtraImages::new(&instance.declared.images, &shared.colours);
        Ok(Running { instance, images, code: code.clone(), has_heard_of_map: false })
    }

    fn adopt(&mut self, running: Running, shared: &mut Shared) {
        self.stop(shared);
        self.rank = (self.table.layer.unwrap_or(running.code.layer), self.table.order.unwrap_or(running.code.order));
        self.running = Some(running);
    }
}
