//! Notices when files have been saved. The config, a game's files and plugins' libraries are all watched through this.
//!
//! The system tells the one `notify` watcher of activity in a folder. That folder's files are then looked at. A
//! change is reported when the files have stopped changing, so that a half-written file is never read.

mod folders;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use folders::Subscription;

/// Files must stay the same for this long before their change is reported.
const QUIET_TIME: Duration = Duration::from_millis(100);

/// The system says nothing of some changes: on a network drive, through a hard link, or when a folder further up is
/// replaced. So the files that are known are also looked at this often.
const RECHECK_PERIOD: Duration = Duration::from_secs(2);

/// Watches some files, which need not exist yet.
pub struct FileWatch {
    /// Gives the files to watch, and any folders in which more of them may appear.
    list_paths: Box<dyn Fn() -> Vec<PathBuf>>,
    subscription: Subscription,
    /// The files' stamp when they were last reported, or when the watch began.
    reported: Option<u64>,
    last_look: Look,
    /// Whether a change has been seen that may not be finished.
    is_changing: bool,
}

/// What the files were like when they were last looked at.
#[derive(Default)]
struct Look {
    paths: Vec<PathBuf>,
    stamp: Option<u64>,
    age: Duration,
}

impl FileWatch {
    /// Watches one file. Call this before reading the file, so that a change during the read is not missed.
    pub fn of_file(path: &Path) -> Self {
        let path = path.to_owned();
        Self::of_files(move || vec![path.clone()])
    }

    /// Watches whatever files and folders `list_paths` gives. The list is made again after each change.
    pub fn of_files(list_paths: impl Fn() -> Vec<PathBuf> + 'static) -> Self {
        let subscription = Subscription::new();
        let list_paths = Box::new(list_paths);
        let mut watch =
            Self { list_paths, subscription, reported: None, last_look: Look::default(), is_changing: false };
        watch.look();
        watch.reported = watch.last_look.stamp;
        watch
    }

    /// Gives true once for each change. Call it in every frame, with the time since the last call.
    ///
    /// Nothing is reported while none of the files exists, as between a file's removal and its new version.
    pub fn has_changed(&mut self, elapsed: Duration) -> bool {
        self.last_look.age = self.last_look.age.saturating_add(elapsed);
        if !self.is_changing {
            if self.subscription.take_activity() || self.has_changed_unannounced() {
                self.look();
                self.is_changing = true;
            }
            return false;
        }
        if self.last_look.age < QUIET_TIME {
            return false;
        }
        let earlier = self.last_look.stamp;
        self.subscription.take_activity();
        self.look();
        let stamp = self.last_look.stamp;
        self.is_changing = stamp != earlier;
        !self.is_changing && stamp.is_some() && std::mem::replace(&mut self.reported, stamp) != stamp
    }

    fn has_changed_unannounced(&mut self) -> bool {
        if self.last_look.age < RECHECK_PERIOD {
            return false;
        }
        self.last_look.age = Duration::ZERO;
        stamp(&self.last_look.paths) != self.last_look.stamp
    }

    /// Lists and stamps the files, and watches the folders that they are in now.
    fn look(&mut self) {
        self.subscription.watch_folders_of(&(self.list_paths)());
        // Files may have come before their new folder was watched, so they are listed again.
        let paths = (self.list_paths)();
        self.last_look = Look { stamp: stamp(&paths), paths, age: Duration::ZERO };
    }
}

/// A number that changes when one of the files comes, goes or is written. Gives `None` if none of them exists.
fn stamp(paths: &[PathBuf]) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    let mut has_file = false;
    for path in paths {
        if let Ok(metadata) = path.metadata()
            && !metadata.is_dir()
        {
            has_file = true;
            (path, metadata.len(), metadata.created().ok(), metadata.modified().ok()).hash(&mut hasher);
        }
    }
    has_file.then(|| hasher.finish())
}
