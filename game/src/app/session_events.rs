//! Keeps the other parts in step when the session loads a map or changes its phase.

use std::time::Duration;

use pilaster_api::GraphicsBackend;
use pilaster_api::world::Phase;
use session::{NOTICE_TOPIC, SessionEvent};

use super::Game;
use crate::plugins;

/// After a reload, this many of the map's warnings are shown. The rest are in the log.
const MOST_MAP_WARNINGS_SHOWN: usize = 2;

impl Game {
    pub(crate) fn take_session_events(&mut self, backend: &mut dyn GraphicsBackend) {
        for event in self.session.take_events() {
            match event {
                SessionEvent::MapLoaded => self.begin_map(backend),
                SessionEvent::CampaignChanged => {
                    let data = self.session.campaign().plugin_data.clone();
                    self.call_plugins(backend, Duration::ZERO, |plugins, context| plugins.load_game(data, context));
                }
                SessionEvent::AutosaveDue => {
                    self.gather_plugin_data();
                    self.session.autosave();
                }
                SessionEvent::PhaseChanged => {
                    self.input.controls.release_all();
                    self.menus.mark_stale();
                    self.choose_music();
                }
                SessionEvent::Notice { topic, text } => self.notices.add_info(topic.into(), text),
                SessionEvent::Error { topic, text } => self.report(topic, text),
            }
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
        self.notices.add_info("files".into(), "Reloaded".into());
        for warning in self.session.level().warnings.iter().take(MOST_MAP_WARNINGS_SHOWN) {
            self.notices.add_error("files".into(), warning.clone());
        }
    }

    fn begin_map(&mut self, backend: &mut dyn GraphicsBackend) {
        self.input.controls.reset_turning();
        self.notices.remove_topic(NOTICE_TOPIC);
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

    pub(super) fn choose_music(&mut self) {
        let Some(audio) = &mut self.audio else { return };
        let episode = self.session.library().episode();
        let map_music = self.session.sim().map().music.as_ref();
        let name = match self.session.phase() {
            Phase::Title => episode.music.as_ref(),
            Phase::Tally => episode.tally_music.as_ref().or(map_music),
            Phase::Story => episode.story_music.as_ref().or(map_music),
            Phase::Ending => episode.story_music.as_ref().or(episode.music.as_ref()),
            _ => map_music,
        };
        let music = name.and_then(|name| self.session.campaign().library.music(name));
        audio.set_music(music, &self.session.campaign().library, &self.settings.config);
        self.settings.warn(audio.take_warnings(), &mut self.notices);
    }
}
