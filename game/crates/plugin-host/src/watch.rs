//! Notices when a file has changed, and has been left alone since.
//!
//! It asks the file system rather than subscribing to it. That is a few calls a second, and works
//! for a folder that `cargo clean` has removed, and on network drives.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A change is taken up at the second look after it.
pub const WATCH_PERIOD: Duration = Duration::from_millis(100);

/// Length, and when it was made and changed. `None` while the file is absent.
type Stamp = Option<(u64, [Option<SystemTime>; 2])>;

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).ok().map(|metadata| (metadata.len(), [metadata.created().ok(), metadata.modified().ok()]))
}

pub struct Watched {
    path: PathBuf,
    seen: Stamp,
    /// As it was when it was last read, or tried.
    used: Stamp,
}

impl Watched {
    /// Call it before reading the file, so that a change during the read is not missed.
    pub fn new(path: PathBuf) -> Self {
        let now = stamp(&path);
        Self { path, seen: now, used: now }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// True once for each change, when the file is the same as at the last call.
    pub fn has_settled_anew(&mut self) -> bool {
        let now = stamp(&self.path);
        let is_steady = std::mem::replace(&mut self.seen, now) == now && now.is_some();
        is_steady && std::mem::replace(&mut self.used, now) != now
    }
}
