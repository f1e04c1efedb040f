//! Finds the pictures, sounds and music that a game's maps, rules and screens use.

use std::collections::BTreeSet;

use world::rules::FrameName;
use world::{Map, Surface, TextureName, TextureUse};

use crate::interface::AssetName;
use crate::{File, Library, Result, art, fold_name};

/// The folded names of what a game can show or play.
#[derive(Default)]
pub struct UsedNames {
    pub walls: BTreeSet<String>,
    pub flats: BTreeSet<String>,
    pub frames: BTreeSet<FrameName>,
    sounds: BTreeSet<String>,
    music: BTreeSet<String>,
}

impl Library {
    /// The names of the picture, sound and music files that the game's maps, rules and screens use.
    pub fn files_in_use(&self) -> Result<BTreeSet<String>> {
        Ok(UsedNames::of(self)?.files(self))
    }
}

impl UsedNames {
    pub fn of(library: &Library) -> Result<Self> {
        let mut used = Self::default();
        used.add_interface(library);
        used.add_map(library, Map::default())?;
        let has_own_maps = library.map_names().any(|name| !library.is_base_map(name));
        for name in library.map_names().filter(|name| !(has_own_maps && library.is_base_map(name))) {
            // A map that cannot be read shows nothing, and `check` reports it.
            if let Ok((map, _)) = library.load_without_art(Some(name)) {
                used.add_map(library, map)?;
            }
        }
        Ok(used)
    }

    /// The names of the library's files that supply all this.
    pub fn files(&self, library: &Library) -> BTreeSet<String> {
        let mut files: Vec<&File> = Vec::new();
        files.extend(self.walls.iter().filter_map(|name| library.texture(name, TextureUse::Wall)?.file()));
        files.extend(self.flats.iter().filter_map(|name| library.texture(name, TextureUse::Flat)?.file()));
        files.extend(self.sounds.iter().filter_map(|name| library.sounds.get(name)));
        files.extend(self.music.iter().filter_map(|name| library.music.get(name)));
        for FrameName { sprite, letter } in &self.frames {
            let of_frame = rotation_files(library, &format!("{sprite}-{letter}"));
            files.extend(if of_frame.is_empty() { rotation_files(library, sprite) } else { of_frame });
        }
        files.into_iter().map(|file| file.name.clone()).collect()
    }

    fn add_interface(&mut self, library: &Library) {
        let theme = &library.interface().theme;
        let episode = library.episode();
        let named = theme.pictures().chain(&theme.tally_backdrop).chain(episode.screens.pictures());
        self.frames.extend(named.map(AssetName::frame_name));
        let letters = theme.heading_letters().into_iter().map(|(_, name)| name);
        self.frames.extend(letters.chain(episode.logo.clone()).map(|name| AssetName::new(&name).frame_name()));

        let screens = &episode.screens;
        let stamp_sounds = screens.pages().flat_map(|page| &page.stamp_sound);
        self.sounds.extend(theme.sounds.names().chain(stamp_sounds).map(AssetName::folded));
        let story_music = screens.maps.values().flat_map(|map| &map.story_music);
        self.music.extend(screens.pages().flat_map(|page| &page.music).chain(story_music).map(AssetName::folded));
        self.music.extend(episode.music.as_deref().map(fold_name));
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
        self.sounds.extend(rules.sounds.iter().flatten().map(|name| fold_name(name)));
        self.sounds.extend(rules.ambience.iter().map(|rule| fold_name(&rule.sound)));
        self.music.extend(map.music.as_deref().map(fold_name));
        Ok(())
    }
}

/// The sprite files `NAME-1` to `NAME-8` if any of them exists, and otherwise the file `NAME`.
fn rotation_files<'a>(library: &'a Library, name: &str) -> Vec<&'a File> {
    let files = Vec::from_iter((1..=8).filter_map(|rotation| library.sprite_files.get(&format!("{name}-{rotation}"))));
    if files.is_empty() { Vec::from_iter(library.sprite_files.get(name)) } else { files }
}
