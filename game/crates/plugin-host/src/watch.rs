//! Notices when a file has changed, and has been left alone since.
//!
//! It asks the file system rather than subscribing to it. That is a few calls a second, and works
//! for a folder that `cargo clean` has removed, and on network drives.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A change is taken up at the second look after it.
pub const WATCH_PERIOD: Duration = Duration::from_millis(100);

/// Length, and when it was made and changed.
type Stamp = (u64, [Option<SystemTime>; 2]);

/// `None` while the file is absent.
fn stamp(path: &Path) -> Option<Stamp> {
    std::fs::metadata(path).ok().map(|metadata| (metadata.len(), [metadata.created().ok(), metadata.modified().ok()]))
}

/// Whatever stands for the state of some files: as it was at the last look, and when they were last read or tried.
pub struct Settling<State> {
    seen: Option<State>,
    used: Option<State>,
}

impl<State: Copy + PartialEq> Settling<State> {
    pub fn new(now: Option<State>) -> Self {
        Self { seen: now, used: now }
    }

    /// True once for each change, when it is there and the same as at the last call.
    pub fn has_settled_anew(&mut self, now: Option<State>) -> bool {
        let is_steady = std::mem::replace(&mut self.seen, now) == now && now.is_some();
        is_steady && std::mem::replace(&mut self.used, now) != now
    }
}

pub struct Watched {
    path: PathBuf,
    settling: Settling<Stamp>,
}

impl Watched {
    /// Call it before reading the file, so that a change during the read is not missed.
    pub fn new(path: PathBuf) -> Self {
        Self { settling: Settling::new(stamp(&path)), path }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// True once for each change, when the file is the same as at the last call.
    pub fn has_settled_anew(&mut self) -> bool {
        self.settling.has_settled_anew(stamp(&self.path))
    }
}
