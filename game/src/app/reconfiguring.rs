//! Carries changed settings into a running game.

use std::time::Duration;

use pilaster_api::GraphicsBackend;
use plugin_host::PluginFolders;

use super::Game;
use crate::settings::{ConfigChange, NOTICE_TOPIC, built_in_renderer, unknown_renderer_message};

/// The pads shake for this long when the rumble setting changes, so that the player can feel its new strength.
const SAMPLE_RUMBLE_TIME: Duration = Duration::from_millis(200);

impl Game {
    pub(super) fn watch_config(&mut self, backend: &mut dyn GraphicsBackend, elapsed: Duration) {
        match self.settings.store.watch(elapsed) {
            Ok(false) => {}
            Ok(true) => {
                self.notices.add_info(NOTICE_TOPIC.into(), "Settings reloaded".into());
                self.settings.warnings_given.clear();
                self.apply_config(backend);
            }
            Err(error) => self.report(NOTICE_TOPIC, format!("{error:#} (the last valid settings are still in use)")),
        }
    }

    /// The changes are saved at once, so that they are kept however the game ends.
    pub(super) fn change_settings(&mut self, changes: &[ConfigChange], backend: &mut dyn GraphicsBackend) {
        if changes.is_empty() {
            return;
        }
        if let Err(error) = self.settings.store.change(changes) {
            self.report(NOTICE_TOPIC, format!("this change is not saved: {error:#}"));
        }
        self.apply_config(backend);
    }

    /// Connects the actions to their controls again. Gives how many bound names are not the name of any control.
    pub(crate) fn rebind(&mut self) -> usize {
        let problems = self.input.bind(&self.settings.config, &self.plugins);
        self.settings.warn(problems.warnings, &mut self.notices);
        self.menus.mark_stale();
        self.automap_controls.forget_prompts();
        problems.unknown_inputs
    }

    /// Reads the store's text again, and acts on each setting that is not simply read in every frame.
    fn apply_config(&mut self, backend: &mut dyn GraphicsBackend) {
        let old = std::mem::replace(&mut self.settings.config, self.settings.store.config());
        self.settings.warn(self.settings.config.warnings.clone(), &mut self.notices);
        self.presenter.overlays.configure(&self.settings.config);
        if old.threads != self.settings.config.threads
            && let Err(error) = self.presenter.set_threads(self.settings.config.threads.count())
        {
            self.report(NOTICE_TOPIC, format!("the threads cannot be started: {error}"));
        }
        if old.soundfont != self.settings.config.soundfont {
            self.choose_music();
        }
        if old.rumble != self.settings.config.rumble {
            self.input.devices.rumble(self.settings.config.rumble, SAMPLE_RUMBLE_TIME);
        }
        let folders = PluginFolders::new(self.settings.config.folder.as_deref());
        let tables = self.settings.config.plugins.clone();
        self.call_plugins(backend, Duration::ZERO, |plugins, context| plugins.configure(&tables, &folders, context));
        self.rebind();
        self.check_renderer();
    }

    /// Whether the renderer that the settings name is the game's own, or a plugin that is running.
    pub(crate) fn has_chosen_renderer(&self) -> bool {
        let name = &self.settings.config.renderer;
        built_in_renderer(name).is_some() || self.plugins.has_renderer(name)
    }

    /// Warns if the config file names a renderer that is not there.
    pub(super) fn check_renderer(&mut self) {
        let config = &self.settings.config;
        if let Some(place) = config.renderer_place.as_ref().filter(|_| !self.has_chosen_renderer())
            && !self.settings.store.is_overridden("video", "renderer")
        {
            let warning = format!("{place}: {}; \"bsp\" is used for now", unknown_renderer_message(&config.renderer));
            self.settings.warn([warning], &mut self.notices);
        }
    }
}
