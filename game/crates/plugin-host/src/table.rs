//! What the config says of one plugin.

use std::path::PathBuf;

use anyhow::Result;
use pilaster_api::host::Settings;
use pilaster_api::plugin::Layer;

use crate::{Folders, search};

/// `[plugins.NAME]`.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub name: String,
    /// Of its header.
    pub place: String,
    pub enabled: bool,
    /// It is on by default, and nothing is said if it has not been built.
    pub is_optional: bool,
    pub library: Option<PathBuf>,
    pub layer: Option<Layer>,
    pub order: Option<i32>,
    pub settings: Settings,
}

impl Table {
    pub fn find_library(&self, folders: &Folders) -> Result<PathBuf> {
        self.library.as_deref().map_or_else(|| folders.by_name(&self.name), search::library_at)
    }

    /// Whether a running plugin would be none the wiser for a change from one to the other.
    pub(crate) fn sets_the_same(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|table| table.settings.written.iter().map(|setting| (&setting.key, &setting.value)));
        (self.layer, self.order) == (other.layer, other.order) && own.eq(others)
    }
}
