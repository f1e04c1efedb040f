//! The game folders, maps and WADs in use. Later files override earlier ones.

mod folders;
mod map_info;
mod patches;
mod scaling;
mod wads;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilaster_api::Palette;
use world::{LightTables, Map, Rules, TextureUse};

use self::folders::FilesByRole;
pub use self::folders::FolderFile;
pub use self::wads::WadRole;
use crate::dehacked::{Aliases, Patches, Strings};
use crate::game_file::{Episode, GameToml};
use crate::interface::Interface;
use crate::map_info::MapInfo;
use crate::name::compose_accents;
use crate::rules::UsedKinds;
use crate::scales::Scales;
use crate::wad::{self, Lump, WadColours, WadMap, WadSprites, WadTexture};
use crate::{File, FormatError, ParsedMap, Result, did_you_mean, fold_name, rules, toml_map};

#[derive(Clone)]
enum MapSource {
    Toml(File),
    Wad(WadMap),
}

#[derive(Clone)]
pub(crate) enum TextureSource {
    File(File),
    Flat(Lump),
    Patch(Lump),
    Composite(WadTexture),
}

impl TextureSource {
    pub fn file(&self) -> Option<&File> {
        if let Self::File(file) = self { Some(file) } else { None }
    }
}

/// All the content that has been added. Each table is keyed by folded name (see `fold_name`).
#[derive(Clone, Default)]
pub struct Library {
    /// Each map's name as it was written, and its source.
    maps: BTreeMap<String, (String, MapSource)>,
    first_map: Option<String>,
    /// The palette of the last game folder or WAD that has one.
    pub(crate) palette: Option<Palette>,
    /// A game folder's own light tables for `palette`.
    light_tables: Option<Box<LightTables>>,
    pub(crate) scales: Scales,
    pub(crate) wad_colours: Option<WadColours>,
    pub(crate) walls: BTreeMap<String, TextureSource>,
    pub(crate) flats: BTreeMap<String, TextureSource>,
    /// The folded name and the definition of the first entry in the last TEXTURE1 lump.
    pub(crate) first_texture: Option<(String, WadTexture)>,
    pub(crate) lumps: BTreeMap<String, Lump>,
    pub(crate) sprite_files: BTreeMap<String, File>,
    pub(crate) wad_sprites: WadSprites,
    pub(crate) sounds: BTreeMap<String, File>,
    pub(crate) music: BTreeMap<String, File>,
    /// The texts that patches have set.
    pub(crate) strings: Strings,
    patches: Option<Arc<Patches>>,
    patch_files: Vec<File>,
    /// The lumps that patches have put in the place of others.
    aliases: Aliases,
    /// The names of the WADs' wall textures and flats, in the order that the WADs list them. Indexed by `TextureUse`.
    texture_order: [Vec<String>; 2],
    /// For each map that an add-on has brought, the index in `wads` of the last such add-on.
    add_on_maps: BTreeMap<String, usize>,
    /// What the WADs' UMAPINFO and MUSINFO lumps say.
    map_info: MapInfo,
    episode: Episode,
    interface: Interface,
    /// The rules files, in the order that they were added.
    rules: Vec<File>,
    /// How many of the rules files are those of the game that the user's files build on. `None` means all.
    base_rules_count: Option<usize>,
    wads: Vec<File>,
    has_base_game: bool,
    /// Warnings about what is not used: lumps and lines of lumps that affect gameplay, and game folders' files and scales.
    ignored: Vec<FormatError>,
    /// The names of the game folders' files that have given way to other files.
    overruled_files: BTreeSet<String>,
    /// Warnings about the parts of WADs that were left out because they are damaged.
    pub(crate) damage: Vec<FormatError>,
}

impl Library {
    /// Adds a file in the format of `game.toml`.
    pub fn add_rules(&mut self, file: &File) -> Result<()> {
        self.add_rules_of_folder(file, &FilesByRole::new())
    }

    fn add_rules_of_folder(&mut self, file: &File, own_files: &FilesByRole) -> Result<()> {
        let mut game: GameToml = file.text()?.parse()?;
        self.add_scales(file.text()?, &game.scales, own_files);
        if let Some(first) = game.first_map.take() {
            if !self.has_map(first.get_ref()) {
                return Err(file.text()?.error(first.span(), self.no_such_map(first.get_ref())));
            }
            self.first_map = Some(first.into_inner());
        }
        let interface = self.episode.merge(game);
        self.interface.merge(interface);
        self.rules.push(file.clone());
        Ok(())
    }

    /// Notes that the rules so far are the base game's, and that later ones are the user's.
    pub fn end_base_rules(&mut self) {
        self.base_rules_count = Some(self.rules.len());
    }

    /// Moves the rules files from index `first` on, so that they override the base game's and the user's override them.
    pub fn put_under_users_rules(&mut self, first: usize) -> Result<()> {
        let start = self.base_rules_count.map_or(first, |count| count.min(first));
        for file in &self.rules[start..first] {
            self.interface.merge(Episode::default().merge(file.text()?.parse()?));
        }
        self.rules[start..].rotate_left(first - start);
        Ok(())
    }

    /// A copy whose only sprites are those of the WADs.
    pub fn without_sprite_files(&self) -> Self {
        Self { sprite_files: BTreeMap::new(), ..self.clone() }
    }

    /// Replaces all the rules files with `files`.
    pub fn replace_rules(&mut self, files: Vec<File>) -> Result<()> {
        files.iter().try_for_each(|file| file.text()?.parse::<GameToml>().map(drop))?;
        self.rules = files;
        Ok(())
    }

    pub fn palette(&self) -> Option<&Palette> {
        self.palette.as_ref()
    }

    /// The light tables that a game folder or a WAD has for the palette, if any does.
    pub(crate) fn given_light_tables(&self) -> Option<&LightTables> {
        let wad = self.wad_colours.as_ref().filter(|wad| Some(&wad.palette) == self.palette.as_ref());
        self.light_tables.as_deref().or_else(|| wad?.tables.first_chunk())
    }

    pub fn episode(&self) -> &Episode {
        &self.episode
    }

    pub fn interface(&self) -> &Interface {
        &self.interface
    }

    /// Resolves text for the player. `$NAME` refers to an entry of `[strings]` if there is one, and `$$` is a literal `$`.
    pub fn player_text(&self, written: &str) -> String {
        let text = match written.strip_prefix('$') {
            Some(plain) if plain.starts_with('$') => plain,
            Some(name) => {
                let name = fold_name(name);
                self.strings.get(&name).or(self.interface.strings.get(&name)).map_or(written, String::as_str)
            }
            None => written,
        };
        compose_accents(text)
    }

    /// A map's par time in seconds, if it has one.
    pub fn par_time(&self, map: &str) -> Option<u32> {
        let is_in_screens = self.map_file(map).is_some() || self.map_info.has_par_time(map);
        let patched = self.patched_par_time(map).filter(|_| !is_in_screens);
        // The base game's par times are not for the maps that replace its own.
        let is_replaced = !is_in_screens && self.add_on_maps.contains_key(&fold_name(map));
        let seconds = patched.or_else(|| self.episode.screens.map(map)?.par.filter(|_| !is_replaced));
        seconds.filter(|&seconds| seconds > 0)
    }

    /// Looks up a sound: first among the sound files, and then among the lumps.
    pub fn sound(&self, name: &str) -> Option<File> {
        self.sounds.get(&fold_name(name)).cloned().or_else(|| self.sound_lump(name).map(Lump::to_file))
    }

    pub fn music(&self, name: &str) -> Option<File> {
        self.music.get(&fold_name(name)).cloned().or_else(|| self.music_lump(name).map(Lump::to_file))
    }

    pub(crate) fn has_sound(&self, name: &str) -> bool {
        self.sounds.contains_key(&fold_name(name)) || self.sound_lump(name).is_some()
    }

    pub(crate) fn has_music(&self, name: &str) -> bool {
        self.music.contains_key(&fold_name(name)) || self.music_lump(name).is_some()
    }

    pub(crate) fn sound_lump(&self, name: &str) -> Option<&Lump> {
        let name = fold_name(name);
        let name = self.aliases.sounds.get(&name).unwrap_or(&name);
        self.lumps.get(name).or_else(|| self.lumps.get(wad::stand_ins::sound(name)?))
    }

    fn music_lump(&self, name: &str) -> Option<&Lump> {
        let name = fold_name(name);
        self.lumps.get(self.aliases.music.get(&name).unwrap_or(&name))
    }

    pub(crate) fn has_base_game(&self) -> bool {
        self.has_base_game
    }

    /// Looks up a texture. If there is none of the requested kind, a flat can serve as a wall texture, and a wall
    /// texture as a flat.
    pub(crate) fn texture(&self, name: &str, used_as: TextureUse) -> Option<&TextureSource> {
        let name = fold_name(name);
        match used_as {
            TextureUse::Flat => self.flats.get(&name).or_else(|| self.walls.get(&name)),
            TextureUse::Wall => self.walls.get(&name).or_else(|| self.flats.get(&name)),
        }
    }

    pub(crate) fn texture_order(&self, used_as: TextureUse) -> &[String] {
        &self.texture_order[used_as as usize]
    }

    pub fn first_map(&self) -> &str {
        self.first_map.as_deref().unwrap_or_default()
    }

    pub fn has_map(&self, name: &str) -> bool {
        self.maps.contains_key(&fold_name(name))
    }

    pub fn rules(&self) -> &[File] {
        &self.rules
    }

    /// Returns whether any WAD has a lump of this name, not counting map lumps and flats.
    pub fn has_lump(&self, name: &str) -> bool {
        self.lumps.contains_key(&fold_name(name))
    }

    pub fn wads(&self) -> &[File] {
        &self.wads
    }

    /// Returns the TOML file of a map, or `None` for a map in a WAD.
    pub fn map_file(&self, name: &str) -> Option<&File> {
        if let (_, MapSource::Toml(file)) = self.maps.get(&fold_name(name))? { Some(file) } else { None }
    }

    /// Yields the files of every frame and rotation of a sprite, with their names.
    pub(crate) fn sprite_files_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a String, &'a File)> {
        let is_part =
            |rest: &str| rest.len() <= 4 && rest.split('-').enumerate().all(|(at, part)| part.len() == at.min(1));
        let from_name = self.sprite_files.range(name.to_owned()..).take_while(move |(own, _)| own.starts_with(name));
        from_name.filter(move |(own, _)| is_part(&own[name.len()..]))
    }

    /// Removes a sprite's files, so that they do not hide a sprite added later.
    fn remove_sprite_files(&mut self, name: &str) {
        for own in Vec::from_iter(self.sprite_files_of(name).map(|(own, _)| own.clone())) {
            self.sprite_files.remove(&own);
            self.scales.sprite_files.remove(&own);
        }
    }

    /// Adds a TOML map that belongs to no game, and makes it the first map.
    pub fn add_map(&mut self, name: &str, file: File) {
        self.replace_map(name, file);
        (self.first_map, self.episode) = (Some(name.to_owned()), Episode::default());
    }

    /// Adds a TOML map, and changes nothing else.
    pub fn replace_map(&mut self, name: &str, file: File) {
        self.maps.insert(fold_name(name), (name.to_owned(), MapSource::Toml(file)));
    }

    /// Removes the maps added so far, but keeps their art. The returned closure restores those maps if no others have
    /// been added since.
    pub fn set_maps_aside(&mut self) -> impl FnOnce(&mut Self) + use<> {
        let maps = std::mem::take(&mut self.maps);
        let first_map = self.first_map.take();
        move |library| {
            if library.maps.is_empty() {
                (library.maps, library.first_map) = (maps, first_map);
            }
        }
    }

    pub fn map_names(&self) -> impl Iterator<Item = &str> {
        self.maps.values().map(|(name, _)| name.as_str())
    }

    /// Whether the map is from a base game.
    pub fn is_base_map(&self, name: &str) -> bool {
        matches!(self.maps.get(&fold_name(name)), Some((_, MapSource::Wad(map))) if map.is_in_base_game)
    }

    /// Returns a map's name as it is written in the map's file.
    pub fn find_map(&self, name: &str) -> Result<&str> {
        self.source(name).map(|(name, _)| name.as_str())
    }

    fn source(&self, name: &str) -> Result<&(String, MapSource)> {
        self.maps.get(&fold_name(name)).ok_or_else(|| FormatError::new("--map", self.no_such_map(name)))
    }

    /// Reads the named map, even if its findings include errors. With no name, reads the first map of the last file
    /// that has maps.
    pub fn read_map(&self, name: Option<&str>) -> Result<ParsedMap> {
        match self.source(name.unwrap_or(self.first_map()))? {
            (name, MapSource::Toml(file)) => toml_map::read(name, file),
            (_, MapSource::Wad(map)) => map.read(),
        }
    }

    /// Reads and checks the rules. They lack most members of families, so use `read_rules_for` to play a map.
    pub fn read_rules(&self) -> Result<Arc<Rules>> {
        rules::read(&self.rules, &self.strings, UsedKinds::samples(), |located| Ok(Arc::new(located.rules)))
    }

    /// Reads the rules, with the members of families that a map uses.
    pub fn read_rules_for(&self, map: &Map) -> Result<Arc<Rules>> {
        rules::read(&self.rules, &self.strings, UsedKinds::of(map), |located| Ok(Arc::new(located.rules)))
    }

    pub(crate) fn no_such_map(&self, name: &str) -> String {
        let names = Vec::from_iter(self.map_names()).join(", ");
        let known = if names.is_empty() { ", nor any other".into() } else { format!("; the maps are {names}") };
        format!("there is no map {name:?}{}{known}", did_you_mean(name, self.map_names()))
    }
}
