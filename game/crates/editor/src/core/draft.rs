//! The file that keeps an editor's unsaved work against a crash.
//!
//! Several editors may have one map open, so each locks a draft of its own: `.NAME.toml.draft`, then
//! `.NAME.toml.2.draft`, and so on. A draft that nobody has locked was left by an editor that has ended.

use std::path::{Path, PathBuf};

use super::disk::{Disk, Lock};

const MOST_DRAFTS: u32 = 32;

pub struct DraftFile {
    pub path: PathBuf,
    _lock: Lock,
}

impl DraftFile {
    /// Claims a name that holds nobody's work.
    pub fn claim_new(map: &Path, disk: &dyn Disk) -> Result<Self, String> {
        for number in 1..=MOST_DRAFTS {
            if let Some(draft) = Self::claim(map, number, disk)?
                && disk.read(&draft.path)?.is_none()
            {
                return Ok(draft);
            }
        }
        Err(format!("{} has {MOST_DRAFTS} drafts already; delete some", map.display()))
    }

    /// Claims each draft that an ended editor left, in turn, and gives it with its bytes.
    pub fn abandoned(map: &Path, disk: &dyn Disk) -> impl Iterator<Item = (Self, Vec<u8>)> {
        (1..=MOST_DRAFTS).filter_map(move |number| {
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
