//! What the library does with the WADs' UMAPINFO and MUSINFO lumps.

use super::Library;
use crate::map_info::ReferenceKind;
use crate::{FormatError, Result};

impl Library {
    /// Adds the rules that the WADs' UMAPINFO and MUSINFO lumps stand for. `add_wad` does this for all but a base game,
    /// whose lumps must wait until Doom's rules have been added.
    pub fn apply_map_info(&mut self) -> Result<()> {
        let map_names = Vec::from_iter(self.map_names().map(str::to_owned));
        if let Some(file) = self.map_info.take_rules(&self.rules, &mut self.episode.screens, &map_names) {
            self.add_rules(&file)?;
        }
        if let Some(start) = self.map_info.episode_starts().iter().find(|map| self.has_map(map)) {
            self.first_map = Some(start.clone());
        }
        Ok(())
    }

    /// Warnings about the names in those lumps that no file has.
    pub(super) fn missing_map_info_names(&self) -> Vec<FormatError> {
        self.map_info.missing_names(|kind, name| match kind {
            ReferenceKind::Map => self.has_map(name),
            ReferenceKind::Picture => self.has_picture(name),
            ReferenceKind::Music => self.has_music(name),
        })
    }
}
