//! The process's one `notify` watcher, shared by everything that watches files.
//!
//! Folders are watched, and not files, because most programs save a file by putting a new one in its place.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

/// `None` if the system has refused to watch anything.
static WATCHER: LazyLock<Mutex<Option<RecommendedWatcher>>> = LazyLock::new(|| {
    let watcher = RecommendedWatcher::new(handle_event, Config::default().with_event_kinds(EventKindMask::CORE));
    Mutex::new(watcher.inspect_err(|error| log::warn!("files are not reloaded when they are saved: {error}")).ok())
});

/// The watcher's thread locks this. So never call the watcher while holding it, and always lock `WATCHER` first.
static FOLDERS: Mutex<BTreeMap<PathBuf, WatchedFolder>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
struct WatchedFolder {
    /// Each subscriber's flag, which is set when anything happens in the folder.
    subscribers: Vec<Arc<AtomicBool>>,
    /// False before the folder is first watched, and after it may have been removed or replaced.
    is_watched: bool,
}

fn lock<Value>(mutex: &Mutex<Value>) -> MutexGuard<'_, Value> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn handle_event(event: notify::Result<Event>) {
    // After an error or an overflow, anything may have changed.
    let event = event.ok().filter(|event| !event.need_rescan());
    for (path, folder) in lock(&FOLDERS).iter_mut() {
        let concerns = |is_concerned: &dyn Fn(&Path) -> bool| {
            event.as_ref().is_none_or(|event| event.paths.iter().any(|changed| is_concerned(changed)))
        };
        let is_itself_changed = concerns(&|changed| path.starts_with(changed));
        if is_itself_changed {
            folder.is_watched = false;
        }
        if is_itself_changed || concerns(&|changed| changed.parent() == Some(path)) {
            folder.subscribers.iter().for_each(|flag| flag.store(true, Ordering::SeqCst));
        }
    }
}

/// One user's interest in some folders.
pub struct Subscription {
    has_activity: Arc<AtomicBool>,
    folders: BTreeSet<PathBuf>,
}

impl Subscription {
    pub fn new() -> Self {
        Self { has_activity: Arc::default(), folders: BTreeSet::new() }
    }

    /// Whether anything has happened in the folders since the last call.
    pub fn take_activity(&self) -> bool {
        self.has_activity.swap(false, Ordering::SeqCst)
    }

    /// Watches the folders in which these paths can change, and no others.
    pub fn watch_folders_of(&mut self, paths: &[PathBuf]) {
        let wanted = BTreeSet::from_iter(paths.iter().flat_map(|path| folders_of(path)));
        if wanted.is_empty() && self.folders.is_empty() {
            return;
        }
        let mut watcher = lock(&WATCHER);
        let Some(watcher) = watcher.as_mut() else { return };
        for path in self.folders.difference(&wanted) {
            if self.leave(path) {
                // This fails for a folder that has been removed, which is no longer watched anyway.
                _ = watcher.unwatch(path);
            }
        }
        for path in &wanted {
            if self.join(path)
                && let Err(error) = watcher.watch(path, RecursiveMode::NonRecursive)
            {
                log::warn!("{}: files here are not reloaded when they are saved: {error}", path.display());
            }
        }
        self.folders = wanted;
    }

    /// Subscribes to a folder. Gives whether the watcher must be told of it.
    fn join(&self, path: &Path) -> bool {
        let mut folders = lock(&FOLDERS);
        let folder = folders.entry(path.to_owned()).or_default();
        if !self.folders.contains(path) {
            folder.subscribers.push(Arc::clone(&self.has_activity));
        }
        !std::mem::replace(&mut folder.is_watched, true)
    }

    /// Unsubscribes from a folder. Gives whether this was its last subscriber.
    fn leave(&self, path: &Path) -> bool {
        let mut folders = lock(&FOLDERS);
        let Some(folder) = folders.get_mut(path) else { return false };
        folder.subscribers.retain(|flag| !Arc::ptr_eq(flag, &self.has_activity));
        folder.subscribers.is_empty() && folders.remove(path).is_some()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.watch_folders_of(&[]);
    }
}

/// The real paths of the folders in which a path can change.
///
/// A folder changes in itself. A file changes in the nearest folder above it that exists, and a link also changes where
/// its target is.
fn folders_of(path: &Path) -> impl Iterator<Item = PathBuf> {
    let nearest_folder = |path: PathBuf| path.ancestors().find(|folder| folder.is_dir())?.canonicalize().ok();
    [std::path::absolute(path), path.canonicalize()].into_iter().flatten().filter_map(nearest_folder)
}
