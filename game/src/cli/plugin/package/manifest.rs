//! `plugin.toml`, which names a package's plugin and lists its libraries.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use formats::{TextFormat, TomlText};
use pilaster_api::host::is_valid_name;
use serde::{Deserialize, Serialize};

use super::paths::is_windows_device;

pub const MANIFEST_FILE: &str = "plugin.toml";
const MAX_BYTES: usize = 64 << 10;
const MAX_NAME_LENGTH: usize = 64;

/// The stored form of `plugin.toml`.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The version of the package format.
    version: Option<u32>,
    /// The NAME in `[plugins.NAME]`, which is also the name of the installed folder.
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// The plugin's own version. It is only shown to the user.
    pub plugin_version: Option<String>,
    /// Each library's path in the package, by the name of its platform.
    #[serde(default)]
    pub libraries: BTreeMap<String, String>,
}

impl TextFormat for Manifest {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

impl Manifest {
    /// A manifest of the current version, with no libraries yet.
    pub fn new(name: String, description: String, plugin_version: Option<String>) -> Self {
        Self { version: Some(Self::VERSION), name, description, plugin_version, libraries: BTreeMap::new() }
    }

    /// Reads a manifest, and checks that its name is safe to use as a folder's name.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= MAX_BYTES, "{MANIFEST_FILE} passes the limit of {} KiB; shorten it", MAX_BYTES >> 10);
        let manifest: Self = TomlText::new(MANIFEST_FILE, bytes)?.parse()?;
        let name = &manifest.name;
        ensure!(
            is_valid_name(name) && name.len() <= MAX_NAME_LENGTH,
            "{MANIFEST_FILE}: `name` cannot be {name:?}; use 1 to {MAX_NAME_LENGTH} ASCII letters, digits, - and _"
        );
        ensure!(!is_windows_device(name), "{MANIFEST_FILE}: Windows reserves the name {name:?}; rename the plugin");
        ensure!(!manifest.libraries.is_empty(), "{MANIFEST_FILE}: [libraries] lists no library; pack the plugin again");
        Ok(manifest)
    }

    pub fn to_toml(&self) -> Result<String> {
        Ok(toml::to_string(self)?)
    }

    /// The plugin's name, version and description, as one line that is safe to print on a terminal.
    pub fn summary(&self) -> String {
        let mut summary = self.name.clone();
        if let Some(version) = &self.plugin_version {
            summary += &format!(" {version}");
        }
        if !self.description.is_empty() {
            summary += &format!(" ({})", self.description);
        }
        summary.replace(char::is_control, " ")
    }
}
