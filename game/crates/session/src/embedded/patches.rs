//! Records which patch files a demo or a save was made with.

use anyhow::{Result, bail};
use formats::{File, Library, fold_name};
use serde::{Deserialize, Serialize};

use super::base_name;
use crate::files::sha256;

/// `None` is for a demo or a save from before patches were read, which opens with any patches.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RecordedPatches(Option<Vec<PatchIdentity>>);

#[derive(Serialize, Deserialize)]
struct PatchIdentity {
    name: String,
    /// The hash of the patch without its carriage returns, which version control may add or remove.
    sha256: String,
}

/// What makes a patch the same as a recorded one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PatchMatch {
    Content,
    NameOrContent,
}

impl PatchIdentity {
    fn of(file: &File) -> Self {
        let bytes = Vec::from_iter(file.bytes.iter().copied().filter(|&byte| byte != b'\r'));
        Self { name: base_name(file), sha256: sha256(&bytes) }
    }
}

impl RecordedPatches {
    pub fn of(library: &Library) -> Self {
        Self(Some(library.patch_files().iter().map(PatchIdentity::of).collect()))
    }

    /// Fails if the library has other patches. `owner` is the name of the demo or the save.
    pub fn check(&self, owner: &str, library: &Library, needed: PatchMatch) -> Result<()> {
        let Some(wanted) = &self.0 else { return Ok(()) };
        let is_same = |wanted: &PatchIdentity, found: &PatchIdentity| {
            let has_same_name = fold_name(&wanted.name) == fold_name(&found.name);
            wanted.sha256 == found.sha256 || (has_same_name && needed == PatchMatch::NameOrContent)
        };
        let found = Vec::from_iter(library.patch_files().iter().map(PatchIdentity::of));
        if wanted.len() == found.len() && wanted.iter().zip(&found).all(|(wanted, found)| is_same(wanted, found)) {
            return Ok(());
        }
        let names = Vec::from_iter(wanted.iter().map(|patch| patch.name.as_str())).join(" ");
        match found.iter().find(|found| !wanted.iter().any(|wanted| is_same(wanted, found))) {
            Some(other) if wanted.is_empty() => bail!("{owner}: it was made with no patch; leave out {}", other.name),
            Some(other) => bail!(
                "{owner}: it was made with {names}, and {} is another patch or another version; give the same files",
                other.name
            ),
            None => bail!("{owner}: it was made with {names}; give just those patches, in that order"),
        }
    }
}
