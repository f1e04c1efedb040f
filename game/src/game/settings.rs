//! Carries changed settings into a running game.

use std::time::Duration;

use pilaster_api::{GraphicsBackend, Presentation};
use plugin_host::Folders;
use render::Renderer;

use super::Game;
use crate::actions::Action;
use crate::bindings;
use crate::config::{Change, Key};
use crate::menus::Wish;
use crate::save::Slot;

const TOPIC: &str = "settings";
/// The rest are in the log.
const MOST_COMPLAINTS_SHOWN: usize = 3;

/// What a back end has been asked for.
#[derive(Clone, Copy, PartialEq)]
pub struct Shown {
    vsync: bool,
    fullscreen: bool,
    presentation: Presentation,
    is_captured: bool,
}

impl Game {
    pub(super) fn watch_config(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) {
        match self.store.watch(elapsed) {
            Ok(false) => {}
            Ok(true) => {
                self.notices.add(TOPIC.into(), "Settings reloaded".into(), false);
                self.complaints.clear();
                self.take_up_config(backend);
            }
            Err(error) => self.report(TOPIC, format!("{error:#} (the last good settings stay)")),
        }
    }

    /// The keys that do something at once, outside the simulation.
    pub(super) fn take_shortcuts(&mut self, backend: &mut dyn GraphicsBackend) {
        let (input, config) = (self.inputs.activities(), &self.config);
        self.wants_screenshot |= input[Action::Screenshot].presses > 0;
        let was_toggled = |action: Action| input[action].presses % 2 == 1;
        let set = |name: &str, value: pilaster_api::host::Value| Change::Set(Key::named("video", name), value);
        let changes = [
            was_toggled(Action::SwitchRenderer).then(|| set("renderer", config.renderer.other().name().into())),
            was_toggled(Action::Fullscreen).then(|| set("fullscreen", (!config.fullscreen).into())),
            was_toggled(Action::FrameCounter).then(|| set("frame_counter", (!config.frame_counter).into())),
        ];
        let [saves, loads] =
            [Action::QuickSave, Action::QuickLoad].map(|action| input[action].presses > 0 && !self.menus.is_open());
        self.change(&Vec::from_iter(changes.into_iter().flatten()), backend);
        if loads {
            self.leave_menus_by(Self::quick_load);
        } else if saves {
            self.leave_menus_by(|game| game.save(Slot::Quick));
        }
    }

    pub(super) fn grant(&mut self, wish: Wish, backend: &mut dyn GraphicsBackend) {
        match wish {
            Wish::Change(changes, news) => {
                news.into_iter().for_each(|news| self.notices.add("menu".into(), news, false));
                self.change(&changes, backend);
            }
            Wish::Switch(plugin) => {
                self.plugins.switch(&plugin, &self.level.stage(self.moment(backend, Duration::ZERO), backend))
            }
            Wish::Begin(skill, map) => self.leave_menus_by(|game| game.new_game(skill, map.as_deref())),
            Wish::Play(paths) => self.leave_menus_by(|game| game.switch_to(&paths)),
            Wish::Save(slot) => self.leave_menus_by(|game| game.save(Slot::Numbered(slot))),
            Wish::Load(path) => self.leave_menus_by(|game| game.load(&path)),
            Wish::Quit | Wish::SaveAndQuit => {}
        }
        self.menus.mark_stale();
    }

    pub(super) fn leave_menus_by(&mut self, deed: impl FnOnce(&mut Self) -> anyhow::Result<()>) {
        let outcome = deed(self);
        if outcome.is_ok() {
            self.menus.close();
        }
        self.report_any(outcome);
    }

    /// Saved at once, so that it is kept however the game ends.
    fn change(&mut self, changes: &[Change], backend: &mut dyn GraphicsBackend) {
        if changes.is_empty() {
            return;
        }
        if let Err(error) = self.store.change(changes) {
            self.report(TOPIC, format!("this change is not saved: {error:#}"));
        }
        self.take_up_config(backend);
    }

    fn take_up_config(&mut self, backend: &mut dyn GraphicsBackend) {
        let old = std::mem::replace(&mut self.config, self.store.config());
        self.complain(self.config.warnings.clone());
        if old.threads != self.config.threads {
            match Renderer::new(self.kernels, self.config.threads.count()) {
                Ok(renderer) => self.renderer = renderer,
                Err(error) => self.report(TOPIC, format!("the threads cannot be started: {error}")),
            }
        }
        if old.soundfont != self.config.soundfont {
            self.choose_music();
        }
        if old.rumble != self.config.rumble {
            self.inputs.rumble(self.config.rumble, Duration::from_millis(200));
        }
        let stage = self.level.stage(self.moment(backend, Duration::ZERO), backend);
        self.plugins.configure(&self.config.plugins, &Folders::new(self.config.folder.as_deref()), &stage);
        self.rebind();
    }

    /// Gives how many names are no input's.
    pub(crate) fn rebind(&mut self) -> usize {
        let mistakes = self.inputs.wire(bindings::resolve(&self.config, &self.plugins), &self.plugins, &self.config);
        let count = mistakes.len();
        let doubts = [
            mistakes,
            bindings::unknown_plugin_actions(&self.config, &self.plugins),
            bindings::clashes(self.inputs.actions()),
        ];
        self.complain(doubts.concat());
        self.is_bound = true;
        self.menus.mark_stale();
        count
    }

    pub(super) fn complain(&mut self, warnings: Vec<String>) {
        for warning in warnings.into_iter().filter(|warning| !self.complaints.contains(warning)).collect::<Vec<_>>() {
            log::warn!("{warning}");
            if self.complaints.len() < MOST_COMPLAINTS_SHOWN {
                self.notices.add(TOPIC.into(), warning.clone(), true);
            }
            self.complaints.insert(warning);
        }
    }

    /// Asks the back end for whatever has changed.
    pub(super) fn present(&mut self, backend: &mut dyn GraphicsBackend) {
        let is_captured = !self.menus.is_open() && self.playback.is_none() && !self.is_at_title();
        let new = Shown {
            vsync: self.config.vsync,
            fullscreen: self.config.fullscreen,
            presentation: self.config.presentation,
            is_captured,
        };
        let old = self.shown.replace(new);
        if old.is_none_or(|old| old.vsync != new.vsync)
            && let Err(error) = backend.set_vsync(new.vsync)
        {
            log::warn!("vsync cannot be set, so only the frame cap holds: {error}");
        }
        if old.is_none_or(|old| old.presentation != new.presentation)
            && let Err(error) = backend.set_presentation(&new.presentation)
        {
            self.report(TOPIC, error.to_string());
        }
        if old.is_some_and(|old| old.fullscreen) != new.fullscreen
            && let Err(error) = backend.set_fullscreen(new.fullscreen)
        {
            self.report(TOPIC, format!("fullscreen cannot be set: {error}"));
        }
        if old.is_none_or(|old| old.is_captured != is_captured) {
            backend.capture_pointer(is_captured);
        }
    }
}
