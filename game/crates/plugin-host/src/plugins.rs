//! All the plugins of a game, called in their order.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use pilaster_api::host::{ActionState, Colours, Declared, Stage, Target};
use pilaster_api::plugin::{Event, EventKind, Layer};
use pilaster_api::{InputDevice, InputEvent};
use raster::Kernels;
use render::{ExtraSprite, Extras};
use world::Point;

use crate::slot::{Failure, Shared, Slot};
use crate::watch::{WATCH_PERIOD, Watched};
use crate::{Folders, Loader, Table, same_name, search};

/// Something to show the player. It has been logged.
pub struct Notice {
    pub plugin: String,
    pub text: String,
    pub is_fault: bool,
}

pub struct Plugins {
    /// In the order that they are called. They go before `shared`, which holds their libraries' files.
    slots: Vec<Slot>,
    shared: Shared,
    /// Enabled tables with no library. Those that name a crate are watched for its first build.
    unbuilt: Vec<Table>,
    unwatched: Duration,
}

impl Plugins {
    pub fn new(loader: Loader, colours: Arc<Colours>, kernels: Kernels) -> Self {
        let shared = Shared {
            loader,
            colours,
            kernels,
            notices: Vec::new(),
            first_fault: None,
            has_changed: false,
            is_timing: false,
        };
        Self { slots: Vec::new(), shared, unbuilt: Vec::new(), unwatched: Duration::ZERO }
    }

    /// Starts a plugin that the user named for this run, with its table if it has one. A refusal is an error.
    pub fn add_named(&mut self, library: &Path, tables: &[Table]) -> Result<()> {
        let library = Watched::new(library.to_owned());
        let code = self.shared.loader.load(library.path())?;
        let real_path = |path: &Path| search::library_at(path).ok()?.canonicalize().ok();
        let has_library =
            |table: &&Table| table.library.as_deref().is_some_and(|own| real_path(own) == real_path(library.path()));
        let table = tables.iter().find(|table| same_name(&table.name, &code.name)).or(tables.iter().find(has_library));
        let mut slot =
            Slot::new(table.cloned().unwrap_or(Table { name: code.name.clone(), ..Table::default() }), library);
        slot.is_named = true;
        match slot.start(&code, &mut self.shared) {
            Ok(()) => {}
            Err(Failure::Refused(reason)) => bail!("plugin {} is refused: {reason}", slot.table.name),
            Err(Failure::Fault(reason)) => slot.disable(&reason, &mut self.shared),
        }
        self.slots.push(slot);
        self.sort();
        Ok(())
    }

    /// Starts those that are enabled and not yet here. The game goes on without any that cannot start.
    pub fn add_enabled(&mut self, tables: &[Table], folders: &Folders) {
        let reported = std::mem::take(&mut self.unbuilt);
        for table in tables.iter().filter(|table| table.enabled) {
            if self.slots.iter().any(|slot| same_name(&slot.table.name, &table.name)) {
                continue;
            }
            match table.find_library(folders) {
                Ok(library) => self.add(table.clone(), library),
                Err(_) if table.is_optional => {}
                Err(error) => {
                    if !reported.iter().any(|old| (&old.name, &old.library) == (&table.name, &table.library)) {
                        self.shared.report(&table.name, "is off", &format!("{}: {error}", table.place));
                    }
                    self.unbuilt.push(table.clone());
                }
            }
        }
    }

    /// Starts, stops and reloads plugins to match a changed config.
    pub fn configure(&mut self, tables: &[Table], folders: &Folders, stage: &Stage<'_>) {
        let shared = &mut self.shared;
        self.slots.retain_mut(|slot| {
            let table = tables.iter().find(|table| same_name(&table.name, &slot.table.name));
            let table = table.cloned().unwrap_or(Table { name: slot.table.name.clone(), ..Table::default() });
            let is_kept = slot.is_named || (table.enabled && table.library == slot.table.library);
            let old = std::mem::replace(&mut slot.table, table);
            if !is_kept {
                slot.stop(shared);
            } else if !old.sets_the_same(&slot.table) && !slot.is_switched_off {
                slot.reload(stage, shared);
            }
            is_kept
        });
        self.add_enabled(tables, folders);
        let written =
            |slot: &Slot| tables.iter().position(|table| table.name == slot.table.name).filter(|_| !slot.is_named);
        self.slots.sort_by_key(|slot| (slot.rank, written(slot)));
    }

    /// Stops a named plugin if it is running, and otherwise starts it.
    pub fn switch(&mut self, name: &str, stage: &Stage<'_>) {
        for slot in self.slots.iter_mut().filter(|slot| same_name(&slot.table.name, name)) {
            slot.is_switched_off = slot.running.is_some();
            if slot.is_switched_off { slot.stop(&mut self.shared) } else { slot.reload(stage, &mut self.shared) }
        }
    }

    pub fn named(&self) -> impl Iterator<Item = &str> {
        self.slots.iter().filter(|slot| slot.is_named).map(|slot| slot.table.name.as_str())
    }

    /// `None` unless it is running.
    pub fn description(&self, name: &str) -> Option<&str> {
        let slot = self.slots.iter().find(|slot| same_name(&slot.table.name, name))?;
        Some(&slot.running.as_ref()?.code.description)
    }

    fn add(&mut self, table: Table, library: PathBuf) {
        let mut slot = Slot::new(table, Watched::new(library));
        let code = self.shared.loader.load(slot.library()).map_err(|error| Failure::Refused(format!("{error:#}")));
        match code.and_then(|code| slot.start(&code, &mut self.shared)) {
            Ok(()) => {}
            Err(Failure::Refused(reason)) => self.shared.report(&slot.table.name, "is refused", &reason),
            Err(Failure::Fault(reason)) => slot.disable(&reason, &mut self.shared),
        }
        self.slots.push(slot);
        self.sort();
    }

    fn sort(&mut self) {
        self.slots.sort_by_key(|slot| slot.rank);
    }

    /// Reloads those whose files have changed.
    pub fn watch(&mut self, stage: &Stage<'_>, elapsed: Duration) {
        self.unwatched = self.unwatched.saturating_add(elapsed);
        if self.unwatched >= WATCH_PERIOD {
            self.unwatched = Duration::ZERO;
            self.reload(stage, Slot::is_rebuilt);
            for table in std::mem::take(&mut self.unbuilt) {
                match table.library.as_deref().map(search::library_at) {
                    Some(Ok(library)) => self.add(table, library),
                    _ => self.unbuilt.push(table),
                }
            }
        }
    }

    /// Tells each that a map has begun. Their pictures are in the palette, so a new one starts them afresh.
    pub fn enter_map(&mut self, colours: &Arc<Colours>, stage: &Stage<'_>) {
        let old = &self.shared.colours;
        if (&old.palette, &old.light) == (&colours.palette, &colours.light) {
            self.send(stage, &Event::new(EventKind::MapStart, stage.map_name(), stage.eye()));
        } else {
            self.shared.colours = Arc::clone(colours);
            for slot in self.slots.iter_mut().filter(|slot| slot.running.is_some()) {
                slot.restart(stage, &mut self.shared);
            }
            self.sort();
        }
    }

    pub fn reload_all(&mut self, stage: &Stage<'_>) {
        self.reload(stage, |_, _| true);
    }

    fn reload(&mut self, stage: &Stage<'_>, is_due: impl Fn(&mut Slot, &mut Shared) -> bool) {
        for slot in &mut self.slots {
            if !slot.is_switched_off && is_due(slot, &mut self.shared) {
                slot.reload(stage, &mut self.shared);
            }
        }
        if self.shared.has_changed {
            self.sort();
        }
    }

    pub fn send(&mut self, stage: &Stage<'_>, event: &Event<'_>) {
        for slot in &mut self.slots {
            slot.call(stage, &mut self.shared, |instance| instance.event(stage, event));
        }
    }

    /// Collects what [`InputDevice::poll`] reports.
    pub fn gather_input(&mut self, stage: &Stage<'_>) {
        for slot in &mut self.slots {
            slot.call(stage, &mut self.shared, |instance| instance.input(stage));
        }
    }

    /// Replaces the extras with those for the next frame.
    pub fn update(&mut self, stage: &Stage<'_>, extras: &mut Extras) {
        extras.sprites.clear();
        extras.wants_depth = false;
        for slot in &mut self.slots {
            slot.call(stage, &mut self.shared, |instance| instance.update(stage));
            let Some(running) = &slot.running else { continue };
            extras.wants_depth |= running.instance.declared.wants_depth;
            extras.sprites.extend(running.instance.declared.sprites.iter().map(|&(look, [x, y, z])| ExtraSprite {
                at: Point::from_units([x.into(), y.into()]),
                height: z.into(),
                images: running.images.clone(),
                look,
            }));
        }
    }

    pub fn draw(&mut self, layer: Layer, stage: &Stage<'_>, target: &mut Target<'_, '_>) {
        for slot in self.slots.iter_mut().filter(|slot| slot.rank.0 == layer) {
            slot.call(stage, &mut self.shared, |instance| instance.draw(stage, target));
        }
    }

    pub fn stop(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.stop(&mut self.shared));
    }

    /// Whether actions or controls may have come or gone since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.shared.has_changed)
    }

    pub fn first_fault(&self) -> Option<&str> {
        self.shared.first_fault.as_deref()
    }

    pub fn has_notices(&self) -> bool {
        !self.shared.notices.is_empty()
    }

    pub fn take_notices(&mut self) -> impl Iterator<Item = Notice> {
        self.shared.notices.drain(..)
    }

    pub fn set_timing(&mut self, is_timing: bool) {
        self.shared.is_timing = is_timing;
    }

    /// Each name, with the time in its callbacks since this was last asked; `None` if it is not running.
    pub fn take_times(&mut self) -> impl Iterator<Item = (&str, Option<Duration>)> {
        self.slots.iter_mut().map(|slot| {
            let spent = std::mem::take(&mut slot.spent);
            (slot.table.name.as_str(), slot.running.as_ref().map(|_| spent))
        })
    }

    /// Those that are running, by name.
    pub fn declared(&self) -> impl Iterator<Item = (&str, &Declared)> {
        self.slots.iter().filter_map(|slot| Some((slot.table.name.as_str(), &slot.running.as_ref()?.instance.declared)))
    }

    /// In the order of [`declared`](Self::declared).
    pub fn actions_mut(&mut self) -> impl Iterator<Item = &mut ActionState> {
        self.slots
            .iter_mut()
            .flat_map(|slot| &mut slot.running)
            .flat_map(|running| &mut running.instance.declared.actions)
    }
}

/// One device with every plugin's controls.
impl InputDevice for Plugins {
    fn controls(&self) -> Vec<String> {
        self.declared().flat_map(|(_, declared)| declared.controls.clone()).collect()
    }

    fn poll(&mut self, report: &mut dyn FnMut(InputEvent)) {
        let mut first = 0;
        for (_, declared) in self.declared() {
            // Levels are told again, since a reload of any plugin renumbers them all.
            let levels =
                declared.levels.iter().enumerate().map(|(control, &level)| InputEvent::Level { control, level });
            for mut event in declared.input.iter().copied().chain(levels) {
                if let InputEvent::Level { control, .. } | InputEvent::Motion { control, .. } = &mut event {
                    *control += first;
                }
                report(event);
            }
            first += declared.controls.len();
        }
    }
}
