//! What `game.toml` says of the episode. The rest of it is the rules.

use serde::Deserialize;
use toml::Spanned;

use crate::name::composed;
use crate::{File, TextFormat};

pub const KEYS: [&str; 8] = ["version", "first_map", "title", "logo", "music", "tally_music", "story_music", "ending"];

#[derive(Deserialize)]
pub struct GameFile {
    version: Option<u32>,
    pub first_map: Option<Spanned<String>>,
    title: Option<String>,
    logo: Option<String>,
    music: Option<String>,
    tally_music: Option<String>,
    story_music: Option<String>,
    ending: Option<String>,
}

impl TextFormat for GameFile {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

/// What belongs with a set of maps, and goes when other maps come.
#[derive(Clone, Default)]
pub struct Episode {
    /// With none, there is no title screen.
    pub title: Option<String>,
    pub logo: Option<String>,
    pub music: Option<String>,
    pub tally_music: Option<String>,
    pub story_music: Option<String>,
    pub ending: Option<String>,
    /// Each with its folded name.
    pub demos: Vec<(String, File)>,
}

impl Episode {
    pub(crate) fn take_in(&mut self, game: GameFile) {
        // Another game's logo must not stand over a new title.
        self.logo = game.logo.or(self.logo.take().filter(|_| game.title.is_none()));
        self.title = game.title.as_deref().map(composed).or(self.title.take());
        self.music = game.music.or(self.music.take());
        self.tally_music = game.tally_music.or(self.tally_music.take());
        self.story_music = game.story_music.or(self.story_music.take());
        self.ending = game.ending.as_deref().map(composed).or(self.ending.take());
    }
}
