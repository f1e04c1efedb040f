//! The draft file, which keeps an editor's unsaved work in case of a crash.
//!
//! Several editors may have the same map open, so each locks its own draft: `.NAME.toml.draft`, then
//! `.NAME.toml.2.draft`, and so on. An unlocked draft was left by an editor that has ended.

use std::path::{Path, PathBuf};

use super::disk::{Disk, Lock};

const MAX_DRAFTS: u32 = 32;

pub struct DraftFile {
    pub path: PathBuf,
    _lock: Lock,
}

impl DraftFile {
    /// Locks the first draft name that is not in use and holds no earlier work.
    pub fn claim_new(map: &Path, disk: &dyn Disk) -> Result<Self, String> {
        for number in 1..=MAX_DRAFTS {
            if let Some(draft) = Self::claim(map, number, disk)?
                && disk.read(&draft.path)?.is_none()
            {
                return Ok(draft);
            }
        }
        Err(format!("{} has {MAX_DRAFTS} drafts already; delete some", map.display()))
    }

    /// Locks each draft that an ended editor left, one at a time, and returns the draft with its contents.
    pub fn abandoned(map: &Path, disk: &dyn Disk) -> impl Iterator<Item = (Self, Vec<u8>)> {
        (1..=MAX_DRAFTS).filter_map(move |number| {
            let bytes = disk.read(&sibling(map, number, "draft")).ok()??;
            Some((Self::claim(map, number, disk).ok()??, bytes))
        })
    }

    fn claim(map: &Path, number: u32, disk: &dyn Disk) -> Result<Option<Self>, String> {
        let lock = disk.lock(&sibling(map, number, "lock"))?;
        Ok(lock.map(|lock| Self { path: sibling(map, number, "draft"), _lock: lock }))
    }
}

fn sibling(map: &Path, number: u32, extension: &str) -> PathBuf {
    let name = map.file_name().unwrap_or_default().display();
    let number = if number == 1 { String::new() } else { format!(".{number}") };
    map.with_file_name(format!(".{name}{number}.{extension}"))
}
