//! Finds the pictures that a game's palette must serve.

use std::collections::BTreeSet;
use std::sync::Arc;

use world::{Animation, TextureName, TextureUse};

use super::PaletteRequest;
use crate::file_role::is_in_spare_folder;
use crate::library::TextureSource;
use crate::used_names::UsedNames;
use crate::{File, Library, Result};

/// Each key's colour takes an entry of the palette, so their number is limited.
const MAX_KEY_COLOURS: usize = 12;

pub struct PictureSources<'a> {
    /// The folder's own pictures, each with its path in the folder.
    pub own: Vec<(&'a str, &'a File)>,
    /// The names of the files that the game shows or plays.
    pub used_files: BTreeSet<String>,
    /// The other pictures that the game's maps, HUD and screens use, each with its name.
    pub borrowed: Vec<(String, Arc<Animation>)>,
    /// The colours of the keys' doors on the automap.
    pub key_colours: Vec<[u8; 3]>,
}

impl<'a> PictureSources<'a> {
    pub fn find(request: &PaletteRequest<'a>) -> Result<Self> {
        let library = request.library;
        let textures = library.walls.values().filter_map(TextureSource::file);
        let in_library = BTreeSet::from_iter(textures.chain(library.sprite_files.values()).map(|file| &file.name));
        let mut own = Vec::from_iter(request.folder_files.iter().map(|own| (own.relative_path.as_str(), &own.file)));
        own.retain(|(_, file)| in_library.contains(&file.name));
        let own_names = BTreeSet::from_iter(own.iter().map(|(_, file)| &file.name));
        own.retain(|(path, _)| !is_in_spare_folder(path));

        let rules = library.read_rules()?;
        let used = UsedNames::of(library)?;
        let mut others = library.clone();
        others.sprite_files.retain(|_, file| !own_names.contains(&file.name));
        for textures in [&mut others.walls, &mut others.flats] {
            textures.retain(|_, source| source.file().is_none_or(|file| !own_names.contains(&file.name)));
        }
        Ok(Self {
            own,
            used_files: used.files(library),
            borrowed: load_pictures(used, &others, request),
            key_colours: rules.keys.iter().map(|key| key.colour).take(MAX_KEY_COLOURS).collect(),
        })
    }
}

/// Loads each picture once, in the base palette. Only the front of a sprite is loaded.
fn load_pictures(used: UsedNames, library: &Library, request: &PaletteRequest<'_>) -> Vec<(String, Arc<Animation>)> {
    let walls = used.walls.into_iter().map(|name| TextureName { name, used_as: TextureUse::Wall });
    let flats = used.flats.into_iter().map(|name| TextureName { name, used_as: TextureUse::Flat });
    let mut pictures = library.load_textures(request.base_palette, &Vec::from_iter(walls.chain(flats)));
    let sprites = library.load_pictures(request.base_palette, used.frames).pictures;
    pictures.extend(sprites.into_iter().map(|(frame, animation)| (frame.sprite, animation)));
    let mut seen = BTreeSet::new();
    pictures.retain(|(_, animation)| seen.insert(animation.frames_address()));
    pictures
}
