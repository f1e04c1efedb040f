//! Adds WADs to the library, and takes single maps in and out as WADs.

use std::io::Cursor;

use world::TextureUse;

use super::{Library, MapSource, TextureSource};
use crate::dehacked::{self, Patches, Tables};
use crate::game_file::Episode;
use crate::name::sprite_name;
use crate::wad::{self, WadColours, WadMap};
use crate::{File, FormatError, Result, fold_name};

/// The kind of a WAD, which decides the rules that the WAD needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WadRole {
    /// A whole game, such as an IWAD.
    BaseGame,
    /// Maps or art for a base game.
    AddOn,
    /// Maps that were compiled from TOML.
    CompiledMaps,
}

impl Library {
    /// Builds a WAD that holds only the named map. The map must come from a WAD.
    pub fn map_as_wad(&self, name: &str) -> Result<Vec<u8>> {
        match self.source(name)? {
            (_, MapSource::Wad(map)) => map.to_wad(),
            (_, MapSource::Toml(file)) => Err(FormatError::new(&file.name, "this map is not in a WAD")),
        }
    }

    /// Adds the first map of a WAD, and changes nothing else.
    pub fn replace_wad_map(&mut self, file: &File) -> Result<()> {
        let map = wad::read(file, None)?.maps.into_iter().next();
        let map = map.ok_or_else(|| FormatError::new(&file.name, "this WAD has no maps"))?;
        let key = fold_name(&map.name);
        // If the library already has the same map, keep that copy, because it may have nodes.
        let is_unchanged = matches!(self.maps.get(&key), Some((_, MapSource::Wad(own))) if own.is_same_map(&map));
        if !is_unchanged {
            self.maps.insert(key, (map.name.clone(), MapSource::Wad(map)));
        }
        Ok(())
    }

    /// Adds a WAD. Its DEHACKED lumps must have been read before, with `read_patch_lumps`.
    pub fn add_wad(&mut self, file: File) -> Result<WadRole> {
        let mut contents = wad::read(&file, self.lumps.get("pnames"))?;
        let is_base_game = wad::is_base_game(Cursor::new(&file.bytes[..]));
        let role = if is_base_game {
            WadRole::BaseGame
        } else if !contents.maps.is_empty() && contents.maps.iter().all(WadMap::is_compiled_from_toml) {
            WadRole::CompiledMaps
        } else {
            WadRole::AddOn
        };
        for map in &mut contents.maps {
            map.is_in_base_game = is_base_game;
        }
        self.ignored.extend(wad::ignored::warning(&file, &contents.others));
        let patched = self.patches.as_deref().map_or(Tables::original(), Patches::tables);
        self.ignored.extend(self.map_info.read(&contents.others, patched));
        self.damage.extend(contents.damage);
        // Maps that are added to a base game keep that game's episode.
        if !contents.maps.is_empty() && !self.has_base_game {
            self.episode = Episode::default();
        }
        self.has_base_game |= is_base_game;
        if is_base_game {
            dehacked::use_texts_of_game(&mut self.strings, &file.name);
        }
        if role == WadRole::AddOn {
            self.add_on_maps.extend(contents.maps.iter().map(|map| (fold_name(&map.name), self.wads.len())));
        }
        self.wads.push(file);
        self.first_texture = contents.first_texture.or(self.first_texture.take());
        self.texture_order[TextureUse::Wall as usize]
            .extend(contents.textures.iter().rev().map(|(name, _)| name.clone()));
        self.texture_order[TextureUse::Flat as usize].extend(contents.flats.iter().map(|lump| fold_name(&lump.name)));
        self.first_map = contents.maps.first().map(|map| map.name.clone()).or(self.first_map.take());
        self.maps.extend(
            contents.maps.into_iter().map(|map| (fold_name(&map.name), (map.name.clone(), MapSource::Wad(map)))),
        );
        for (name, _) in &contents.textures {
            self.scales.textures.remove(name);
        }
        for lump in contents.walls.iter().chain(&contents.flats) {
            self.scales.textures.remove(&fold_name(&lump.name));
        }
        self.walls
            .extend(contents.textures.into_iter().map(|(name, texture)| (name, TextureSource::Composite(texture))));
        self.walls.extend(contents.walls.into_iter().map(|lump| (fold_name(&lump.name), TextureSource::Patch(lump))));
        self.flats.extend(contents.flats.into_iter().map(|lump| (fold_name(&lump.name), TextureSource::Flat(lump))));
        let recolours = contents.others.iter().any(|lump| lump.name == "PLAYPAL");
        if recolours || contents.others.iter().any(|lump| lump.name == "COLORMAP") {
            self.light_tables = None;
        }
        self.lumps.extend(contents.others.into_iter().map(|lump| (fold_name(&lump.name), lump)));
        // A sprite can also serve as a patch, but never replaces a patch of the same name.
        for lump in contents.sprites {
            let sprite = fold_name(&lump.name.chars().take(4).collect::<String>());
            self.remove_sprite_files(&sprite);
            self.scales.wad_sprites.retain(|name, _| sprite_name(name) != sprite);
            self.wad_sprites.add(&lump);
            self.lumps.entry(fold_name(&lump.name)).or_insert(lump);
        }
        if let Some(palette) = self.lumps.get("playpal") {
            let colours = WadColours::read(palette, self.lumps.get("colormap"))?;
            if recolours {
                self.palette = Some(colours.palette.clone());
            }
            self.wad_colours = Some(colours);
        }
        if role == WadRole::CompiledMaps && !self.has_base_game {
            self.map_info.forget_boss_actions();
        }
        if !is_base_game {
            self.apply_map_info()?;
        }
        Ok(role)
    }

    /// Returns warnings about what the WADs ask for and do not get: lumps that affect gameplay and that Pilaster does
    /// not read, the faults in patches, and the faults and missing names in UMAPINFO and MUSINFO.
    pub fn ignored_lumps(&self) -> Vec<FormatError> {
        let about_patches = self.patches.as_ref().map(|patches| patches.warnings()).unwrap_or_default();
        [self.ignored.clone(), about_patches, self.missing_map_info_names()].concat()
    }
}
