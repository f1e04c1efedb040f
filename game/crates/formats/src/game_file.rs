//! Reads the episode's settings from `game.toml`. The `rules` module reads the rest of that file.

use serde::Deserialize;
use toml::Spanned;

use crate::name::compose_accents;
use crate::{File, TextFormat};

pub const KEYS: [&str; 8] = ["version", "first_map", "title", "logo", "music", "tally_music", "story_music", "ending"];

#[derive(Deserialize)]
pub struct GameToml {
    version: Option<u32>,
    pub first_map: Option<Spanned<String>>,
    title: Option<String>,
    logo: Option<String>,
    music: Option<String>,
    tally_music: Option<String>,
    story_music: Option<String>,
    ending: Option<String>,
}

impl TextFormat for GameToml {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

/// The settings that belong to a set of maps. They are reset when other maps are added.
#[derive(Clone, Default)]
pub struct Episode {
    /// Without a title, there is no title screen.
    pub title: Option<String>,
    pub logo: Option<String>,
    pub music: Option<String>,
    pub tally_music: Option<String>,
    pub story_music: Option<String>,
    pub ending: Option<String>,
    pub demos: Vec<TitleDemo>,
}

/// A demo that plays behind the title.
#[derive(Clone)]
pub struct TitleDemo {
    /// The demo's name, as [`fold_name`](crate::fold_name) gives it.
    pub name: String,
    pub file: File,
}

impl Episode {
    pub(crate) fn merge(&mut self, game: GameToml) {
        // A new title drops the old logo, which belongs to another game.
        self.logo = game.logo.or(self.logo.take().filter(|_| game.title.is_none()));
        self.title = game.title.as_deref().map(compose_accents).or(self.title.take());
        self.music = game.music.or(self.music.take());
        self.tally_music = game.tally_music.or(self.tally_music.take());
        self.story_music = game.story_music.or(self.story_music.take());
        self.ending = game.ending.as_deref().map(compose_accents).or(self.ending.take());
    }
}
