//! Finds the pictures that a game's palette must serve.

use std::collections::BTreeSet;
use std::sync::Arc;

use world::rules::FrameName;
use world::{Animation, Map, Surface, TextureName, TextureUse};

use super::PaletteRequest;
use crate::file_role::is_in_spare_folder;
use crate::interface::AssetName;
use crate::library::TextureSource;
use crate::{File, Library, Result, art, fold_name};

/// Each key's colour takes an entry of the palette, so their number is limited.
const MAX_KEY_COLOURS: usize = 12;

pub struct PictureSources<'a> {
    /// The folder's own pictures, each with its path in the folder.
    pub own: Vec<(&'a str, &'a File)>,
    /// The other pictures that the game's maps, HUD and screens use, each with its name.
    pub borrowed: Vec<(String, Arc<Animation>)>,
    /// The colours of the keys' doors on the automap.
    pub key_colours: Vec<[u8; 3]>,
}

/// The names of the pictures that a game can show.
#[derive(Default)]
struct UsedNames {
    walls: BTreeSet<String>,
    flats: BTreeSet<String>,
    frames: BTreeSet<FrameName>,
}

impl<'a> PictureSources<'a> {
    pub fn find(request: &PaletteRequest<'a>) -> Result<Self> {
        let library = request.library;
        let textures = library.walls.values().filter_map(texture_file);
        let in_library = BTreeSet::from_iter(textures.chain(library.sprite_files.values()).map(|file| &file.name));
        let mut own = Vec::from_iter(request.folder_files.iter().map(|own| (own.relative_path.as_str(), &own.file)));
        own.retain(|(_, file)| in_library.contains(&file.name));
        let own_names = BTreeSet::from_iter(own.iter().map(|(_, file)| &file.name));
        own.retain(|(path, _)| !is_in_spare_folder(path));

        let rules = library.read_rules()?;
        let mut used = UsedNames::default();
        used.add_interface(library);
        used.add_map(library, Map::default())?;
        let has_own_maps = library.map_names().any(|name| !library.is_base_map(name));
        for name in library.map_names().filter(|name| !(has_own_maps && library.is_base_map(name))) {
            // A map that cannot be read shows nothing, and `check` reports it.
            if let Ok((map, _)) = library.load_without_art(Some(name)) {
                used.add_map(library, map)?;
            }
        }

        let mut others = library.clone();
        others.sprite_files.retain(|_, file| !own_names.contains(&file.name));
        for textures in [&mut others.walls, &mut others.flats] {
            textures.retain(|_, source| texture_file(source).is_none_or(|file| !own_names.contains(&file.name)));
        }
        Ok(Self {
            own,
            borrowed: used.load(&others, request),
            key_colours: rules.keys.iter().map(|key| key.colour).take(MAX_KEY_COLOURS).collect(),
        })
    }
}

fn texture_file(source: &TextureSource) -> Option<&File> {
    if let TextureSource::File(file) = source { Some(file) } else { None }
}

impl UsedNames {
    fn add_interface(&mut self, library: &Library) {
        let theme = &library.interface().theme;
        let episode = library.episode();
        let named = theme.pictures().chain(&theme.tally_backdrop).chain(episode.screens.pictures());
        self.frames.extend(named.map(AssetName::frame_name));
        let letters = theme.heading_letters().into_iter().map(|(_, name)| name);
        self.frames.extend(letters.chain(episode.logo.clone()).map(|name| AssetName::new(&name).frame_name()));
    }

    fn add_map(&mut self, library: &Library, map: Map) -> Result<()> {
        let rules = library.read_rules_for(&map)?;
        self.frames.extend(art::frames_to_load(&map, &rules).into_keys().map(|frame| rules[frame].clone()));
        for TextureName { name, used_as } in &map.textures {
            let names = if *used_as == TextureUse::Flat { &mut self.flats } else { &mut self.walls };
            names.insert(fold_name(name));
        }
        if map.sectors.iter().any(|sector| [sector.floor_surface, sector.ceiling_surface].contains(&Surface::Sky)) {
            self.walls.insert(fold_name(&map.sky));
        }
        self.walls.extend(map.appearance.skies.iter().map(|sky| fold_name(&sky.texture)));
        Ok(())
    }

    /// Loads each picture once, in the base palette. Only the front of a sprite is loaded.
    fn load(self, library: &Library, request: &PaletteRequest<'_>) -> Vec<(String, Arc<Animation>)> {
        let walls = self.walls.into_iter().map(|name| TextureName { name, used_as: TextureUse::Wall });
        let flats = self.flats.into_iter().map(|name| TextureName { name, used_as: TextureUse::Flat });
        let mut pictures = library.load_textures(request.base_palette, &Vec::from_iter(walls.chain(flats)));
        let sprites = library.load_pictures(request.base_palette, self.frames).pictures;
        pictures.extend(sprites.into_iter().map(|(frame, animation)| (frame.sprite, animation)));
        let mut seen = BTreeSet::new();
        pictures.retain(|(_, animation)| seen.insert(animation.frames_address()));
        pictures
    }
}
