//! The files that the game was started with, read again when one of them is saved.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use formats::Library;
use plugin_host::Settling;

use crate::stack::{self, Stack};

/// A folder has many files to look at, so this is longer than the period for the config.
const WATCH_PERIOD: Duration = Duration::from_millis(200);

pub struct Sources {
    pub paths: Vec<PathBuf>,
    pub library: Library,
    /// Its map is the editor's, and in no file.
    pub is_trial: bool,
    unwatched: Duration,
    settling: Settling<u64>,
}

impl Sources {
    pub fn read(paths: &[PathBuf]) -> Result<(Self, Stack)> {
        // Taken first, so that a change during the reading is not missed.
        let (stamp, stack) = (stamp(paths), stack::of(paths)?);
        for warning in stack.library.ignored_lumps() {
            log::warn!("{warning}");
        }
        Ok((
            Self {
                paths: paths.to_owned(),
                library: stack.library.clone(),
                is_trial: false,
                unwatched: Duration::ZERO,
                settling: Settling::new(Some(stamp)),
            },
            stack,
        ))
    }

    pub fn of_trial(library: Library) -> Self {
        Self {
            paths: Vec::new(),
            library,
            is_trial: true,
            unwatched: Duration::ZERO,
            settling: Settling::new(Some(stamp(&[]))),
        }
    }

    /// Once for each change, when the files have been left alone since the last look: what they now hold.
    pub fn watch(&mut self, elapsed: Duration) -> Option<Result<Library>> {
        self.unwatched += elapsed;
        if self.unwatched < WATCH_PERIOD {
            return None;
        }
        self.unwatched = Duration::ZERO;
        let has_settled = self.settling.has_settled_anew(Some(stamp(&self.paths)));
        has_settled.then(|| Ok(stack::of(&self.paths)?.library))
    }
}

/// It changes when a file that is read comes, goes or changes.
fn stamp(paths: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for path in paths {
        let inside =
            if path.is_dir() { stack::list(path).unwrap_or_default() } else { vec![(String::new(), path.clone())] };
        for (name, path) in inside.into_iter().filter(|(name, _)| name.is_empty() || Library::reads(name)) {
            (name, path.metadata().ok().map(|about| (about.len(), about.modified().ok()))).hash(&mut hasher);
        }
    }
    hasher.finish()
}
