//! The receipt, which lists the files that `install` put in a plugin's folder.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use formats::TextFormat;
use serde::{Deserialize, Serialize};
use session::files;

use crate::cli::plugin::package::{FileContents, MAX_UNPACKED_BYTES};

/// The receipt is a dot-file, so no file from a package can have its name.
pub const RECEIPT_FILE: &str = ".installed.toml";
const RECEIPT_COMMENT: &str = "# `pilaster plugin install` put these files here. Do not edit this list.\n";
const MAX_RECEIPT_BYTES: u64 = 16 << 20;

/// The stored form of the receipt.
#[derive(Deserialize, Serialize)]
pub struct Receipt {
    version: Option<u32>,
    /// Each file's SHA-256, by its path in the folder.
    files: BTreeMap<String, String>,
}

impl TextFormat for Receipt {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

impl Receipt {
    /// The receipt for installing these files.
    pub fn of(contents: &FileContents) -> Self {
        let files = contents.iter().map(|(path, bytes)| (path.clone(), files::sha256(bytes))).collect();
        Self { version: Some(Self::VERSION), files }
    }

    /// Reads the receipt in a plugin's folder.
    pub fn read(folder: &Path) -> Result<Self> {
        let file = files::read(&folder.join(RECEIPT_FILE), MAX_RECEIPT_BYTES, "a list of installed files")?;
        let receipt = file.text().and_then(|text| text.parse());
        receipt.with_context(|| format!("cannot tell which files were installed; delete {} yourself", folder.display()))
    }

    pub fn to_toml(&self) -> Result<String> {
        Ok(RECEIPT_COMMENT.to_owned() + &toml::to_string(self)?)
    }

    /// Whether any file was installed in this subfolder.
    pub fn has_folder(&self, relative: &Path) -> bool {
        self.files.keys().any(|path| Path::new(path).starts_with(relative) && Path::new(path) != relative)
    }

    /// Whether the file at `path` was installed as `relative`, and still has the same content.
    pub fn has_unchanged_file(&self, relative: &Path, path: &Path) -> bool {
        let key = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let Some(hash) = self.files.get(&key) else { return false };
        let file = files::read(path, MAX_UNPACKED_BYTES, "an installed file");
        !path.is_symlink() && file.is_ok_and(|file| files::sha256(&file.bytes) == *hash)
    }
}
