//! What a program asks the game to open.

use std::path::PathBuf;

/// What to open. The default is the built-in game with the default settings.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) files: Vec<PathBuf>,
    pub(super) map: Option<String>,
    pub(super) config: Option<PathBuf>,
    pub(super) plugins: Vec<PathBuf>,
}

impl Options {
    /// Adds a game folder, a TOML map or a WAD, which overrides those before it.
    #[must_use]
    pub fn with_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.files.push(path.into());
        self
    }

    /// Goes straight into this map.
    #[must_use]
    pub fn with_map(self, name: impl Into<String>) -> Self {
        Self { map: Some(name.into()), ..self }
    }

    /// Reads settings and bindings from this file, and loads the plugins that it enables.
    /// The game follows changes to the file, and saves there what the player changes.
    #[must_use]
    pub fn with_config(self, path: impl Into<PathBuf>) -> Self {
        Self { config: Some(path.into()), ..self }
    }

    /// Adds a plugin, as `--plugin` does. It is native code, and runs with all of this program's rights.
    #[must_use]
    pub fn with_plugin(mut self, library: impl Into<PathBuf>) -> Self {
        self.plugins.push(library.into());
        self
    }
}
