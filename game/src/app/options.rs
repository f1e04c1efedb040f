//! The options with which a program opens the game.

use std::path::PathBuf;

use pilaster_api::gameplay::GameplayPlugin;
use session::content::{BaseGameSearch, ContentOptions, StartMap};

/// The files, map, config and plugins to open. The default is the built-in game with the default settings.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) content: ContentOptions,
    pub(super) map: Option<StartMap>,
    pub(super) config: Option<PathBuf>,
    pub(super) plugins: Vec<PathBuf>,
    pub(super) gameplay: Vec<GameplayPlugin>,
}

impl Options {
    /// Adds a game folder, a TOML map, a WAD or a zip. Later files override earlier ones.
    #[must_use]
    pub fn with_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.content.paths.push(path.into());
        self
    }

    /// Starts directly in this map.
    #[must_use]
    pub fn with_map(self, name: impl Into<String>) -> Self {
        Self { map: Some(StartMap::Named(name.into())), ..self }
    }

    /// Opens add-on WADs without a base game, rather than over an installed one that fits them.
    #[must_use]
    pub fn without_base_game(mut self) -> Self {
        self.content.base_game = BaseGameSearch::Off;
        self
    }

    /// Reads settings and bindings from this file, and loads the plugins that it enables.
    /// The game reloads the file when it changes, and saves the player's changes to it.
    #[must_use]
    pub fn with_config(self, path: impl Into<PathBuf>) -> Self {
        Self { config: Some(path.into()), ..self }
    }

    /// Adds behaviours of your own, with the rules, sprites and sounds that they bring.
    #[must_use]
    pub fn with_gameplay(mut self, plugin: GameplayPlugin) -> Self {
        self.gameplay.push(plugin);
        self
    }

    /// Adds a plugin, as `--plugin` does. A plugin is native code, and runs with all of this program's permissions.
    #[must_use]
    pub fn with_plugin(mut self, library: impl Into<PathBuf>) -> Self {
        self.plugins.push(library.into());
        self
    }
}
