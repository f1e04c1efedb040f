//! The config file of a running game: read again when it is saved, and written when the menus change it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use formats::TomlText;
use pilaster_api::host::Value;
use watch::FileWatch;

use super::{Config, ConfigChange, SettingKey, edit, find, first_text, usual_path};
use session::files;

const MAX_BYTES: u64 = 1 << 20;

pub struct ConfigStore {
    path: Option<PathBuf>,
    watch: Option<FileWatch>,
    /// The last good text, with any changes that could not be saved.
    text: String,
    /// What the file held when it was last good. `None` while the file has an error.
    saved: Option<String>,
    /// The settings from the command line. Each holds until the player changes that setting.
    overrides: Vec<(&'static SettingKey, Value)>,
}

impl ConfigStore {
    /// The store has the default settings until [`load`](Self::load).
    pub fn new(path: Option<PathBuf>) -> Self {
        Self {
            watch: path.as_deref().map(FileWatch::of_file),
            path,
            text: String::new(),
            saved: None,
            overrides: Vec::new(),
        }
    }

    pub fn open(path: Option<PathBuf>) -> Result<Self> {
        let mut store = Self::new(path);
        store.load().map(|_| store)
    }

    /// Opens the config for a game in a window. The first run writes the default file, with its comments.
    ///
    /// A player who started the game with a click sees no terminal. So a mistake in the file, or a failure to write it,
    /// comes back as a message to show in the game.
    pub fn for_play(flag: Option<PathBuf>) -> Result<(Self, Option<String>)> {
        let Some(path) = find(flag) else {
            let mut store = Self { text: first_text().to_owned(), ..Self::new(usual_path(None)) };
            let fault = store.save().err().map(|error| format!("settings will not be kept: {error:#}"));
            return Ok((store, fault));
        };
        let mut store = Self::new(Some(path.clone()));
        match store.load() {
            Ok(_) => Ok((store, None)),
            Err(error) if path.is_file() => {
                Ok((store, Some(format!("{error:#} (the default settings apply until it is fixed)"))))
            }
            Err(error) => Err(error),
        }
    }

    /// A store that has this text, and no file.
    pub fn holding(text: &str) -> Result<Self> {
        let store = Self { text: text.to_owned(), ..Self::new(None) };
        store.parse(text, &[]).map(|_| store)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn config(&self) -> Config {
        self.parse(&self.text, &self.overrides).expect("only good text is kept")
    }

    pub fn override_with(&mut self, section: &str, name: &str, value: Value) {
        self.overrides.push((SettingKey::named(section, name), value));
    }

    pub fn is_overridden(&self, section: &str, name: &str) -> bool {
        self.overrides.iter().any(|(key, _)| *key == SettingKey::named(section, name))
    }

    fn parse(&self, text: &str, overrides: &[(&SettingKey, Value)]) -> Result<Config> {
        let name = self.path().map_or("the settings".into(), |path| path.display().to_string());
        Config::parse(TomlText::new(&name, text.as_bytes())?, self.path().and_then(Path::parent), overrides)
    }

    /// Reads the file, and gives whether it has changed. After an error, the last good text stays.
    pub fn load(&mut self) -> Result<bool> {
        let Some(path) = self.path().map(Path::to_owned) else { return Ok(false) };
        let saved = self.saved.take();
        let text = files::read(&path, MAX_BYTES, "a config file")?.text()?.as_str().to_owned();
        let is_new = saved.as_ref() != Some(&text);
        if is_new {
            let (old, new) = (self.parse(&self.text, &[])?, self.parse(&text, &[])?);
            self.overrides.retain(|(key, _)| old.value(key) == new.value(key));
            self.text.clone_from(&text);
        }
        self.saved = Some(text);
        Ok(is_new)
    }

    /// Does what `load` does, but only after another program has saved the file.
    pub fn watch(&mut self, elapsed: Duration) -> Result<bool> {
        if self.watch.as_mut().is_some_and(|watch| watch.has_changed(elapsed)) { self.load() } else { Ok(false) }
    }

    /// Applies some changes and saves them. If they cannot be saved, that is an error, but they hold for this run.
    pub fn change(&mut self, changes: &[ConfigChange]) -> Result<()> {
        // What was saved from elsewhere a moment ago must not be lost.
        let loaded = if self.path().is_some_and(Path::exists) { self.load().map(drop) } else { Ok(()) };
        let packed_plugins = self.config().packed_game.map(|game| game.plugins.as_slice()).unwrap_or_default();
        let text = edit::apply(&self.text, changes, packed_plugins)?;
        self.parse(&text, &[])?;
        self.text = text;
        self.overrides.retain(|(key, _)| {
            !changes.iter().any(|change| matches!(change, ConfigChange::Set(changed, _) if changed == key))
        });
        loaded.context("the file has an error, so it has not been changed")?;
        self.save()
    }

    fn save(&mut self) -> Result<()> {
        let Some(path) = self.path() else { return Ok(()) };
        ensure!(
            !path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()),
            "{} is read-only",
            path.display()
        );
        files::replace_with_folders(path, self.text.as_bytes())?;
        self.saved = Some(self.text.clone());
        Ok(())
    }
}
