//! Takes in the game's files again, after another program has changed them.

use anyhow::Result;
use formats::{File, Library, have_same_rules};
use pilaster_api::gameplay::GameplayPlugin;
use pilaster_api::world::Phase;
use world::Pose;

use super::gameplay_changes::GAMEPLAY_TOPIC;
use super::{Session, SessionEvent};
use crate::campaign::Campaign;
use crate::content::{self, BaseGameSearch, ContentOptions};
use crate::gameplay::with_plugins_files;

/// Whether one map plays the same in two versions of a game. That depends on the map, the rules and the WADs.
fn play_alike(new: &Library, old: &Library, map: &str) -> bool {
    let mut rules = new.rules().iter().zip(old.rules());
    have_same_bytes(new.map_file(map).into_iter().chain(new.wads()), old.map_file(map).into_iter().chain(old.wads()))
        && new.rules().len() == old.rules().len()
        && rules.all(|(new, old)| have_same_rules(new, old))
}

fn toml_maps(library: &Library) -> impl Iterator<Item = &File> {
    library.map_names().filter_map(|name| library.map_file(name))
}

fn have_same_bytes<'a>(new: impl Iterator<Item = &'a File>, old: impl Iterator<Item = &'a File>) -> bool {
    new.map(|file| &file.bytes).eq(old.map(|file| &file.bytes))
}

#[doc(hidden)]
impl Session {
    /// Reads the game's files again. After an error, the game goes on as it was.
    ///
    /// New pictures, sounds and screens change nothing else. A new map or new rules begin the map again, round the player.
    pub fn reload(&mut self) -> Result<()> {
        let same_files = ContentOptions::new(&self.files.paths, BaseGameSearch::Off);
        let library = content::load_with(&ContentOptions { launch: self.files.launch.clone(), ..same_files })?.library;
        self.take_files(library, self.campaign.gameplay.plugins.clone())
    }

    /// Goes on with other files, and with other builds of the run's gameplay plugins.
    pub(super) fn take_files(&mut self, library: Library, plugins: Vec<GameplayPlugin>) -> Result<()> {
        let known = self.files.library.ignored_lumps();
        for warning in library.ignored_lumps().iter().filter(|warning| !known.contains(warning)) {
            log::warn!("{warning}");
            self.notify("files", warning.to_string());
        }
        if self.demos.playback.is_some() {
            with_plugins_files(&library, &self.files.gameplay)?.read_rules()?;
            self.files.library = library;
            return Ok(());
        }
        let sim = &self.level.sim;
        let map = &sim.map().name;
        let old_plugins = &self.campaign.gameplay.plugins;
        let has_new_code = plugins.iter().zip(old_plugins).any(|(new, old)| new.library_hash != old.library_hash);
        let mut campaign = Campaign { library: with_plugins_files(&library, &plugins)?, ..self.campaign.clone() };
        let plays_the_same = play_alike(&campaign.library, &with_plugins_files(&self.files.library, old_plugins)?, map);
        campaign.gameplay.plugins = plugins;
        campaign.note_faults(sim);
        campaign.launch_rules.add_to(&mut campaign.library)?;
        if plays_the_same {
            // The map and the rules in play may be a save's own, and must stay so.
            campaign.library.replace_rules(self.campaign.library.rules().to_vec())?;
            if let Some(file) = self.campaign.library.map_file(map) {
                campaign.library.replace_map(map, file.clone());
            }
        }

        let inventory = if sim.player_actor().is_alive() { Some(sim.carry()) } else { campaign.entry.clone() };
        let mut level = self.load_level(&Campaign { entry: inventory, ..campaign.clone() }, Some(map))?;
        let mut snapshot = sim.snapshot();
        let lost_states = if plays_the_same { level.sim.unreadable_states(&snapshot.gameplay) } else { Vec::new() };
        for (plugin, _) in &lost_states {
            snapshot.gameplay.remove(plugin);
        }
        let is_restored = plays_the_same && level.restore(&snapshot, self.level.marks());
        if !is_restored {
            let camera = sim.camera();
            level.sim.place_player_near(Pose { at: camera.at, angle: camera.angle });
            level.sim.set_pitch(camera.pitch);
        }
        // A recording carries the later maps as they were, so a change to any map ends it.
        if !plays_the_same || !have_same_bytes(toml_maps(&library), toml_maps(&self.files.library)) {
            self.end_demos("a map or the rules have changed");
            campaign.is_test_run = true;
        } else if has_new_code {
            self.end_demos("a gameplay plugin has been rebuilt");
            campaign.is_test_run = true;
        }
        for (plugin, reason) in lost_states {
            let text = format!("plugin {plugin} loses its state: {reason}");
            self.pending_events.push(SessionEvent::Error { topic: GAMEPLAY_TOPIC, text });
        }

        self.files.library = library;
        // After an edit to this map or the rules, a death must not bring the old ones back.
        let retry_save = self.saves.retry_save.take().filter(|_| plays_the_same);
        let begins_again = !is_restored && matches!(self.level.phase, Phase::Tally | Phase::Story);
        self.enter(campaign, level, if begins_again { Phase::Playing } else { self.level.phase });
        if self.card().is_some() {
            self.refresh_cards();
        }
        self.saves.retry_save = retry_save;
        self.note_game_files();
        Ok(())
    }
}
