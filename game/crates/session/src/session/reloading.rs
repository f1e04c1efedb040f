//! Takes in the game's files again, after another program has changed them.

use anyhow::Result;
use formats::{File, Library, have_same_rules};
use pilaster_api::world::Phase;
use world::Pose;

use super::Session;
use crate::campaign::Campaign;
use crate::content::{self, BaseGameSearch, ContentOptions};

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
        if self.demos.playback.is_some() {
            library.read_rules()?;
            self.files.library = library;
            return Ok(());
        }
        let sim = &self.level.sim;
        let map = &sim.map().name;
        let plays_the_same = play_alike(&library, &self.files.library, map);
        let mut campaign = Campaign { library: library.clone(), ..self.campaign.clone() };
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
        let is_restored = plays_the_same && level.restore(&sim.snapshot(), self.level.marks());
        if !is_restored {
            let camera = sim.camera();
            level.sim.place_player_near(Pose { at: camera.at, angle: camera.angle });
            level.sim.set_pitch(camera.pitch);
        }
        // A recording carries the later maps as they were, so a change to any map ends it.
        if !plays_the_same || !have_same_bytes(toml_maps(&library), toml_maps(&self.files.library)) {
            self.end_demos("a map or the rules have changed");
            campaign.is_test_run = true;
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
