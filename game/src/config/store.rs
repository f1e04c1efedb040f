//! The config file of a running game: read again when it is saved, and written when the menus change it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use formats::Text;
use pilaster_api::host::Value;
use plugin_host::{WATCH_PERIOD, Watched};

use super::{Change, Config, DEFAULT_TEXT, Key, edit, find, usual_path};
use crate::files;

const MAX_BYTES: u64 = 1 << 20;

pub struct Store {
    file: Option<Watched>,
    unwatched: Duration,
    /// The last good text, with any changes that could not be saved.
    text: String,
    /// What the file held when it was last good. `None` while it is broken.
    saved: Option<String>,
    /// From the command line. Each holds until its key is changed.
    overrides: Vec<(&'static Key, Value)>,
}

impl Store {
    /// It has the defaults until [`load`](Self::load).
    pub fn new(path: Option<PathBuf>) -> Self {
        Self {
            file: path.map(Watched::new),
            unwatched: Duration::ZERO,
            text: String::new(),
            saved: None,
            overrides: Vec::new(),
        }
    }

    pub fn open(path: Option<PathBuf>) -> Result<Self> {
        let mut store = Self::new(path);
        store.load().map(|_| store)
    }

    /// For a window, where the first run writes the commented default. A player who started it with a click sees no
    /// terminal, so a mistake in the file, or a failure to write it, comes back as something to show in the game.
    pub fn for_play(flag: Option<PathBuf>) -> Result<(Self, Option<String>)> {
        let Some(path) = find(flag) else {
            let mut store = Self { text: DEFAULT_TEXT.to_owned(), ..Self::new(usual_path(None)) };
            let fault = store.save().err().map(|error| format!("settings will not be kept: {error:#}"));
            return Ok((store, fault));
        };
        let mut store = Self::new(Some(path.clone()));
        match store.load() {
            Ok(_) => Ok((store, None)),
            Err(error) if path.is_file() => {
                Ok((store, Some(format!("{error:#} (the defaults hold until it is mended)"))))
            }
            Err(error) => Err(error),
        }
    }

    /// With no file behind it.
    pub fn holding(text: &str) -> Result<Self> {
        let store = Self { text: text.to_owned(), ..Self::new(None) };
        store.parse(text, &[]).map(|_| store)
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(Watched::path)
    }

    pub fn config(&self) -> Config {
        self.parse(&self.text, &self.overrides).expect("only good text is kept")
    }

    pub fn override_with(&mut self, section: &str, name: &str, value: Value) {
        self.overrides.push((Key::named(section, name), value));
    }

    fn parse(&self, text: &str, overrides: &[(&Key, Value)]) -> Result<Config> {
        let name = self.path().map_or("the settings".into(), |path| path.display().to_string());
        Config::parse(Text::new(&name, text.as_bytes())?, self.path().and_then(Path::parent), overrides)
    }

    /// Whether the file has something new. After an error, the last good text stays.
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

    /// As `load`, once the file has been saved.
    pub fn watch(&mut self, elapsed: Duration) -> Result<bool> {
        self.unwatched = self.unwatched.saturating_add(elapsed);
        if self.unwatched < WATCH_PERIOD {
            return Ok(false);
        }
        self.unwatched = Duration::ZERO;
        if self.file.as_mut().is_some_and(Watched::has_settled_anew) { self.load() } else { Ok(false) }
    }

    /// The changes hold for this run even if they cannot be saved, which is the error.
    pub fn change(&mut self, changes: &[Change]) -> Result<()> {
        // What was saved from elsewhere a moment ago must not be lost.
        let loaded = if self.path().is_some_and(Path::exists) { self.load().map(drop) } else { Ok(()) };
        let text = edit::apply(&self.text, changes)?;
        self.parse(&text, &[])?;
        self.text = text;
        self.overrides.retain(|(key, _)| {
            !changes.iter().any(|change| matches!(change, Change::Set(changed, _) if changed == key))
        });
        loaded.context("the file has a mistake, and is left as it is")?;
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
