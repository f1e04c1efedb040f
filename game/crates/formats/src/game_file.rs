//! Reads the episode's settings from `game.toml`. The `rules` module reads the rest of that file.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::interface::{AssetName, Cheat, Interface, Screens, Theme};
use crate::name::compose_accents;
use crate::scales::ScalesToml;
use crate::{File, TextFormat};

/// The top-level keys that only this module reads.
#[rustfmt::skip]
pub const KEYS: [&str; 13] = [
    "version", "first_map", "title", "logo", "music", "tally_music", "story_music", "ending",
    "theme", "screens", "captions", "cheats", "scales",
];
/// The keys of `[hud]` that only this module reads.
pub const HUD_KEYS: [&str; 2] = ["title_backdrop", "tally_backdrop"];

/// Whether two versions of a rules file play alike. They may differ in their comments, titles, screens and scales.
pub fn have_same_rules(first: &File, second: &File) -> bool {
    let rules = |file: &File| {
        let mut table: toml::Table = toml::from_slice(&file.bytes).ok()?;
        table.retain(|key, _| !KEYS.contains(&key));
        Some(table)
    };
    first.bytes == second.bytes || rules(first).is_some_and(|first| rules(second) == Some(first))
}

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
    #[serde(default)]
    pub optional_art: bool,
    #[serde(default)]
    theme: Theme,
    #[serde(default)]
    screens: Screens,
    #[serde(default)]
    captions: BTreeMap<String, String>,
    #[serde(default)]
    cheats: BTreeMap<String, Cheat>,
    #[serde(default)]
    strings: BTreeMap<String, String>,
    #[serde(default)]
    hud: HudToml,
    #[serde(default)]
    pub scales: ScalesToml,
}

/// The parts of `[hud]` that affect the screens.
#[derive(Default, Deserialize)]
struct HudToml {
    font: Option<AssetName>,
    /// Game folders from 0.1.0 name the two backdrops here.
    title_backdrop: Option<AssetName>,
    tally_backdrop: Option<AssetName>,
}

impl GameToml {
    /// Returns what the file says about the interface, and about its episode's screens.
    pub(crate) fn into_interface(self) -> (Interface, Screens) {
        let Self { mut theme, mut screens, captions, cheats, strings, hud, .. } = self;
        screens.title = screens.title.or(hud.title_backdrop);
        theme.tally_backdrop = theme.tally_backdrop.or(hud.tally_backdrop);
        // A game with a font of its own does not inherit another game's headings.
        if hud.font.is_some() && theme.heading_font.is_none() {
            theme.heading_font = Some(AssetName::new(""));
        }
        (Interface { theme, captions, cheats, strings }, screens)
    }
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
    pub screens: Screens,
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
    /// Takes in a later file's settings, and returns those that do not belong to the episode.
    pub(crate) fn merge(&mut self, mut game: GameToml) -> Interface {
        // A new title drops the old logo, and the picture that was made to go behind it. They belong to another game.
        if game.title.is_some() && self.logo.take().is_some() {
            self.screens.title = None;
        }
        self.logo = game.logo.take().or(self.logo.take());
        self.title = game.title.as_deref().map(compose_accents).or(self.title.take());
        self.music = game.music.take().or(self.music.take());
        self.tally_music = game.tally_music.take().or(self.tally_music.take());
        self.story_music = game.story_music.take().or(self.story_music.take());
        self.ending = game.ending.as_deref().map(compose_accents).or(self.ending.take());
        let (interface, screens) = game.into_interface();
        self.screens.merge(screens);
        interface
    }
}
