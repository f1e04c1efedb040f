//! Keeps the other parts in step when the session loads a map or changes its phase.

use std::time::Duration;

use pilaster_api::GraphicsBackend;
use session::{GAMEPLAY_TOPIC, NOTICE_TOPIC, SessionEvent};

use super::Game;
use crate::plugins;

/// After a reload, this many of the map's warnings are shown. The rest are in the log.
const MOST_MAP_WARNINGS_SHOWN: usize = 2;

impl Game {
    /// Returns whether another screen has taken the place of the last one.
    pub(crate) fn take_session_events(&mut self, backend: &mut dyn GraphicsBackend) -> bool {
        let mut has_new_screen = false;
        for event in self.session.take_events() {
            match event {
                SessionEvent::MapLoaded => self.begin_map(backend),
                SessionEvent::CampaignChanged => {
                    self.notices.remove_topic(GAMEPLAY_TOPIC);
                    let data = self.session.campaign().plugin_data.clone();
                    self.call_plugins(backend, Duration::ZERO, |plugins, context| plugins.load_game(data, context));
                }
                SessionEvent::AutosaveDue => {
                    self.prepare_to_save();
                    self.session.autosave();
                }
                SessionEvent::PhaseChanged => {
                    has_new_screen = true;
                    self.input.release_all();
                    self.menus.mark_stale();
                    self.presenter.overlays.screen_art.forget_card();
                    self.choose_music();
                }
                SessionEvent::MusicChanged => self.choose_music(),
                SessionEvent::Notice { topic, text } => self.notices.add_info(topic.into(), text),
                SessionEvent::Error { topic, text } => self.report(topic, text),
            }
        }
        has_new_screen
    }

    /// Gives the session the gameplay plugins again when one has been rebuilt, or turned on or off.
    pub(super) fn watch_gameplay(&mut self) {
        let Some(gameplay) = self.plugins.take_changed_gameplay() else { return };
        let is_accepted = self.session.set_loaded_gameplay(gameplay);
        self.plugins.finish_gameplay_reloads(is_accepted);
        self.clear_gameplay_errors();
        self.menus.has_changed = true;
        self.menus.mark_stale();
    }

    /// Call this after a reload. Any errors of the reload itself are still among the session's events.
    fn clear_gameplay_errors(&mut self) {
        if self.session.gameplay_fault().is_none() {
            self.notices.remove_topic(GAMEPLAY_TOPIC);
        }
    }

    /// Reads the game's files again when another program has saved one of them.
    pub(super) fn watch_content(&mut self, elapsed: Duration) {
        if !self.game_files_watch.has_changed(elapsed) {
            return;
        }
        if let Err(error) = self.session.reload() {
            self.report("files", format!("{error:#} (the game continues with the files that it had loaded)"));
            return;
        }
        self.clear_gameplay_errors();
        self.notices.add_info("files".into(), "Reloaded".into());
        for warning in self.session.level().warnings.iter().take(MOST_MAP_WARNINGS_SHOWN) {
            self.notices.add_error("files".into(), warning.clone());
        }
    }

    fn begin_map(&mut self, backend: &mut dyn GraphicsBackend) {
        self.input.controls.reset_turning();
        self.notices.remove_topic(NOTICE_TOPIC);
        self.presenter.overlays.screen_art.forget_theme();
        self.listen_for_cheats();
        self.load_sounds();
        self.update_scene();
        if let Err(error) = self.presenter.load_map(self.session.world()) {
            self.report("renderer", format!("{error:#}"));
        }
        let colours = plugins::colour_tables(self.session.world());
        self.call_plugins(backend, Duration::ZERO, |plugins, context| plugins.enter_map(&colours, context));
    }

    pub(super) fn load_sounds(&mut self) {
        let Some(audio) = &mut self.audio else { return };
        audio.load_sounds(&self.session.campaign().library, &self.session.sim().rules().sounds);
        audio.load_ambience(
            &self.session.campaign().library,
            &self.session.sim().rules().ambience,
            self.session.world(),
        );
        self.settings.warn(audio.take_warnings(), &mut self.notices);
    }
}
