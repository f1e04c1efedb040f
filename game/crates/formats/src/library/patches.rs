//! What the library does with DeHackEd patches.
//!
//! All of a game's patches are read before its first WAD is added. Their rules can then go directly after Doom's rules,
//! where UMAPINFO and game folders build on them.

use std::sync::Arc;

use super::Library;
use crate::dehacked::{DoomGame, PatchFile, Patches};
use crate::interface::AssetName;
use crate::{File, Result, fold_name, wad};

/// The name of the generated rules file.
const RULES_NAME: &str = "rules from DeHackEd patches";

impl Library {
    /// Reads a WAD's DEHACKED lumps, which `add_wad` leaves alone. A later patch overrides an earlier one.
    pub fn read_patch_lumps(&mut self, wad: &File) -> Result<()> {
        for lump in wad::lumps_named(wad, "DEHACKED")? {
            self.patches_mut().read_lump(&wad.name, &lump.place(), lump.bytes());
        }
        self.take_patch_strings();
        Ok(())
    }

    pub fn read_patch_file(&mut self, patch: &PatchFile) {
        if self.patches_mut().read_file(patch) {
            self.patch_files.extend(patch.files().cloned());
        }
        self.take_patch_strings();
    }

    /// The patches that are files of their own, with the files that they include.
    pub fn patch_files(&self) -> &[File] {
        &self.patch_files
    }

    /// Adds the rules that the patches stand for. Call this directly after Doom's rules have been added. `game` says
    /// whether those include a whole game's.
    pub fn apply_patches(&mut self, game: Option<DoomGame>) -> Result<()> {
        let Some(patches) = self.patches.as_mut().map(Arc::make_mut) else { return Ok(()) };
        let (rules, aliases) = patches.translate(game);
        self.wad_sprites.set_aliases(&aliases.sprites);
        self.aliases = aliases;
        if let Some(text) = rules {
            self.add_rules(&File::new(RULES_NAME, text.into()))?;
        }
        if let Some(patches) = &self.patches {
            patches.change_cheat_codes(&mut self.interface.cheats);
        }
        let cast_page = self.episode.screens.named_pages.get_mut("cast");
        if let (Some(page), Some(picture)) = (cast_page, self.strings.get("bgcastcall")) {
            page.picture = Some(AssetName::new(picture));
        }
        Ok(())
    }

    /// Call this in the place of `apply_patches`, for a game that does not have Doom's rules.
    pub fn warn_of_unused_patches(&mut self) {
        if let Some(patches) = &mut self.patches {
            Arc::make_mut(patches).warn_of_unused_tables();
        }
    }

    /// The par time that a patch gives a map, unless a later WAD than the patch's has replaced the map.
    pub(super) fn patched_par_time(&self, map: &str) -> Option<u32> {
        let map = fold_name(map);
        let time = self.patches.as_ref()?.par_time(&map)?;
        let source = self.wads.iter().rposition(|wad| wad.name == time.source);
        let is_outdated = source.zip(self.add_on_maps.get(&map)).is_some_and(|(source, &add_on)| source < add_on);
        (!is_outdated).then_some(time.seconds)
    }

    fn patches_mut(&mut self) -> &mut Patches {
        Arc::make_mut(self.patches.get_or_insert_default())
    }

    fn take_patch_strings(&mut self) {
        if let Some(patches) = &mut self.patches {
            self.strings.extend(Arc::make_mut(patches).take_strings());
        }
    }
}
