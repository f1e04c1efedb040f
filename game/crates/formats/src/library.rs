//! The game folders, maps and WADs in use, each overriding those before it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use pilaster_api::Palette;
use world::{Rules, TextureUse};

use crate::game_file::{Episode, GameFile};
use crate::picture::decode_palette;
use crate::role::{FOLDERS, Role};
use crate::wad::{self, Lump, WadColours, WadMap, WadSprites, WadTexture};
use crate::{Error, Reading, Result, Text, did_you_mean, fold, rules, toml_map};

/// A file's bytes, with the name that messages give it.
#[derive(Clone)]
pub struct File {
    pub name: String,
    pub bytes: Arc<Cow<'static, [u8]>>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes: Arc::new(bytes.into()) }
    }

    /// One that is part of the program, and is not copied.
    pub fn embedded(name: impl Into<String>, bytes: &'static [u8]) -> Self {
        Self { name: name.into(), bytes: Arc::new(bytes.into()) }
    }

    pub fn text(&self) -> Result<Text<'_>> {
        Text::new(&self.name, &self.bytes)
    }
}

/// What a WAD is, which decides the rules that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WadRole {
    /// A whole game, such as an IWAD.
    BaseGame,
    /// Maps or art for such a game.
    AddOn,
    /// Maps that were compiled from TOML.
    OurOwnMaps,
}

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

/// Everything is keyed by its folded name.
#[derive(Clone, Default)]
pub struct Library {
    /// With each map's name as it was written.
    maps: BTreeMap<String, (String, MapSource)>,
    first_map: Option<String>,
    /// From the last game folder or WAD that has one.
    pub(crate) palette: Option<Palette>,
    pub(crate) wad_colours: Option<WadColours>,
    pub(crate) walls: BTreeMap<String, TextureSource>,
    pub(crate) flats: BTreeMap<String, TextureSource>,
    /// The first entry of the last TEXTURE1, by its folded name.
    pub(crate) first_texture: Option<(String, WadTexture)>,
    pub(crate) lumps: BTreeMap<String, Lump>,
    pub(crate) sprite_files: BTreeMap<String, File>,
    pub(crate) wad_sprites: WadSprites,
    pub(crate) sounds: BTreeMap<String, File>,
    pub(crate) music: BTreeMap<String, File>,
    /// From the WADs' DEHACKED lumps.
    pub(crate) strings: BTreeMap<String, String>,
    /// The names of the WADs' walls, and of their flats, as they are listed.
    order: [Vec<String>; 2],
    episode: Episode,
    /// In the order that they were added.
    rules: Vec<File>,
    wads: Vec<File>,
    has_base_game: bool,
    /// For each WAD that has any, the lumps that change how it plays and that are not read.
    ignored: Vec<Error>,
    /// What the WADs have lost.
    pub(crate) damage: Vec<Error>,
}

impl Library {
    /// Whether a path within a game folder, with `/` between its parts, is one that is read.
    pub fn reads(path: &str) -> bool {
        Role::of(path).is_some()
    }

    /// Whether a folder at the top of a game folder may hold such files.
    pub fn reads_folder(name: &str) -> bool {
        FOLDERS.contains(&fold(name).as_str())
    }

    /// Adds a game folder's files, each with its path within the folder.
    pub fn add_folder(&mut self, files: impl IntoIterator<Item = (String, File)>) -> Result<()> {
        let mut by_role: BTreeMap<Role, (String, File)> = BTreeMap::new();
        for (path, file) in files {
            let Some((role, stem)) = Role::of(&path) else { continue };
            if let Some((_, twin)) = by_role.insert(role, (stem.to_owned(), file.clone())) {
                let message =
                    format!("{} has the same name, letter case and extension aside; rename or remove one", twin.name);
                return Err(Error::new(file.name, message));
            }
        }
        for role in by_role.keys() {
            match role {
                Role::Sprite(name) => self.forget_sprite(name),
                Role::Map(_) => self.episode = Episode::default(),
                _ => {}
            }
        }
        // The rules come last, as they may name a map. Going backwards leaves the first map first.
        let rules = by_role.remove(&Role::Rules);
        for (role, (stem, file)) in by_role.into_iter().rev() {
            match role {
                Role::Map(_) => {
                    self.replace_map(&stem, file);
                    self.first_map = Some(stem);
                }
                Role::Sound(name) => drop(self.sounds.insert(name, file)),
                Role::Music(name) => drop(self.music.insert(name, file)),
                Role::Demo(name) => self.episode.demos.insert(0, (name, file)),
                Role::Palette => self.palette = Some(decode_palette(&file.name, &file.bytes)?),
                Role::Sprite(name) => drop(self.sprite_files.insert(name, file)),
                Role::Texture(name) => {
                    self.walls.insert(name.clone(), TextureSource::File(file.clone()));
                    self.flats.insert(name, TextureSource::File(file));
                }
                Role::Rules => {}
            }
        }
        rules.map_or(Ok(()), |(_, file)| self.add_rules(&file))
    }

    /// Adds a file in the format of `game.toml`.
    pub fn add_rules(&mut self, file: &File) -> Result<()> {
        let mut game: GameFile = file.text()?.parse()?;
        if let Some(first) = game.first_map.take() {
            if !self.has_map(first.get_ref()) {
                return Err(file.text()?.error(first.span(), self.no_such_map(first.get_ref())));
            }
            self.first_map = Some(first.into_inner());
        }
        self.episode.take_in(game);
        self.rules.push(file.clone());
        Ok(())
    }

    /// Takes all the rules from these files alone.
    pub fn replace_rules(&mut self, files: Vec<File>) -> Result<()> {
        files.iter().try_for_each(|file| file.text()?.parse::<GameFile>().map(drop))?;
        self.rules = files;
        Ok(())
    }

    pub fn palette(&self) -> Option<&Palette> {
        self.palette.as_ref()
    }

    pub fn episode(&self) -> &Episode {
        &self.episode
    }

    /// A file, or else a lump.
    pub fn sound(&self, name: &str) -> Option<File> {
        self.sounds.get(&fold(name)).cloned().or_else(|| self.lumps.get(&fold(name)).map(Lump::to_file))
    }

    pub fn music(&self, name: &str) -> Option<File> {
        self.music.get(&fold(name)).cloned().or_else(|| self.lumps.get(&fold(name)).map(Lump::to_file))
    }

    pub(crate) fn has_sound(&self, name: &str) -> bool {
        self.sounds.contains_key(&fold(name)) || self.has_lump(name)
    }

    pub(crate) fn has_music(&self, name: &str) -> bool {
        self.music.contains_key(&fold(name)) || self.has_lump(name)
    }

    pub(crate) fn has_base_game(&self) -> bool {
        self.has_base_game
    }

    /// A warning for each WAD that has lumps which change how it plays, and which are not read.
    pub fn ignored_lumps(&self) -> &[Error] {
        &self.ignored
    }

    /// A flat can serve as a wall, and a wall as a flat, if there is none of the right kind.
    pub(crate) fn texture(&self, name: &str, used_as: TextureUse) -> Option<&TextureSource> {
        let name = fold(name);
        match used_as {
            TextureUse::Flat => self.flats.get(&name).or_else(|| self.walls.get(&name)),
            TextureUse::Wall => self.walls.get(&name).or_else(|| self.flats.get(&name)),
        }
    }

    pub(crate) fn order(&self, used_as: TextureUse) -> &[String] {
        &self.order[used_as as usize]
    }

    pub fn first_map(&self) -> &str {
        self.first_map.as_deref().unwrap_or_default()
    }

    pub fn has_map(&self, name: &str) -> bool {
        self.maps.contains_key(&fold(name))
    }

    pub fn rules(&self) -> &[File] {
        &self.rules
    }

    /// Whether a WAD has such a lump, outside its maps and its sections of flats.
    pub fn has_lump(&self, name: &str) -> bool {
        self.lumps.contains_key(&fold(name))
    }

    pub fn wads(&self) -> &[File] {
        &self.wads
    }

    /// `None` for a map in a WAD.
    pub fn map_file(&self, name: &str) -> Option<&File> {
        if let (_, MapSource::Toml(file)) = self.maps.get(&fold(name))? { Some(file) } else { None }
    }

    /// Forgets a sprite's files, in every frame and rotation, so that a later one is not hidden by them.
    fn forget_sprite(&mut self, name: &str) {
        let is_part =
            |rest: &str| rest.len() <= 4 && rest.split('-').enumerate().all(|(at, part)| part.len() == at.min(1));
        let from_name =
            self.sprite_files.range(name.to_owned()..).map_while(|(own, _)| Some((own, own.strip_prefix(name)?)));
        for own in Vec::from_iter(from_name.filter(|(_, rest)| is_part(rest)).map(|(own, _)| own.clone())) {
            self.sprite_files.remove(&own);
        }
    }

    /// Adds a TOML map that belongs to no game, and makes it the first.
    pub fn add_map(&mut self, name: &str, file: File) {
        self.replace_map(name, file);
        (self.first_map, self.episode) = (Some(name.to_owned()), Episode::default());
    }

    /// Adds a TOML map, and changes nothing else.
    pub fn replace_map(&mut self, name: &str, file: File) {
        self.maps.insert(fold(name), (name.to_owned(), MapSource::Toml(file)));
    }

    /// A WAD that holds only the named map, which must be from a WAD.
    pub fn map_as_wad(&self, name: &str) -> Result<Vec<u8>> {
        match self.source(name)? {
            (_, MapSource::Wad(map)) => map.to_wad(),
            (_, MapSource::Toml(file)) => Err(Error::new(&file.name, "this map is not in a WAD")),
        }
    }

    /// Adds the first map of a WAD, and changes nothing else.
    pub fn replace_wad_map(&mut self, file: &File) -> Result<()> {
        let map = wad::read(file, None)?.maps.into_iter().next();
        let map = map.ok_or_else(|| Error::new(&file.name, "this WAD has no maps"))?;
        let key = fold(&map.name);
        // The library's own is kept if it will do, since it may have nodes.
        let had_it = matches!(self.maps.get(&key), Some((_, MapSource::Wad(own))) if own.is_same_map(&map));
        if !had_it {
            self.maps.insert(key, (map.name.clone(), MapSource::Wad(map)));
        }
        Ok(())
    }

    pub fn add_wad(&mut self, file: File) -> Result<WadRole> {
        let mut contents = wad::read(&file, self.lumps.get("pnames"))?;
        let is_base_game = wad::is_base_game(Cursor::new(&file.bytes[..]));
        let role = if is_base_game {
            WadRole::BaseGame
        } else if !contents.maps.is_empty() && contents.maps.iter().all(WadMap::is_our_own) {
            WadRole::OurOwnMaps
        } else {
            WadRole::AddOn
        };
        for map in &mut contents.maps {
            map.is_in_base_game = is_base_game;
        }
        self.ignored.extend(wad::ignored::warning(&file, &contents.others));
        self.damage.extend(contents.damage);
        // More maps for a game in a WAD are part of that game.
        if !contents.maps.is_empty() && !self.has_base_game {
            self.episode = Episode::default();
        }
        self.has_base_game |= is_base_game;
        self.wads.push(file);
        self.first_texture = contents.first_texture.or(self.first_texture.take());
        self.order[TextureUse::Wall as usize].extend(contents.textures.iter().rev().map(|(name, _)| name.clone()));
        self.order[TextureUse::Flat as usize].extend(contents.flats.iter().map(|lump| fold(&lump.name)));
        let patches = contents.others.iter().filter(|lump| lump.name == "DEHACKED");
        self.strings.extend(patches.flat_map(|lump| wad::strings::read(lump.bytes())));
        self.first_map = contents.maps.first().map(|map| map.name.clone()).or(self.first_map.take());
        self.maps
            .extend(contents.maps.into_iter().map(|map| (fold(&map.name), (map.name.clone(), MapSource::Wad(map)))));
        self.walls
            .extend(contents.textures.into_iter().map(|(name, texture)| (name, TextureSource::Composite(texture))));
        self.walls.extend(contents.walls.into_iter().map(|lump| (fold(&lump.name), TextureSource::Patch(lump))));
        self.flats.extend(contents.flats.into_iter().map(|lump| (fold(&lump.name), TextureSource::Flat(lump))));
        let recolours = contents.others.iter().any(|lump| lump.name == "PLAYPAL");
        self.lumps.extend(contents.others.into_iter().map(|lump| (fold(&lump.name), lump)));
        // A sprite can serve as a patch too, but never displaces one.
        for lump in contents.sprites {
            self.forget_sprite(&fold(&lump.name.chars().take(4).collect::<String>()));
            self.wad_sprites.add(&lump);
            self.lumps.entry(fold(&lump.name)).or_insert(lump);
        }
        if let Some(palette) = self.lumps.get("playpal") {
            let colours = WadColours::read(palette, self.lumps.get("colormap"))?;
            if recolours {
                self.palette = Some(colours.palette.clone());
            }
            self.wad_colours = Some(colours);
        }
        Ok(role)
    }

    /// Forgets the maps so far, and keeps their art. The result puts them back if none have come since.
    pub fn set_maps_aside(&mut self) -> impl FnOnce(&mut Self) + use<> {
        let (maps, first_map) = (std::mem::take(&mut self.maps), self.first_map.take());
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
        matches!(self.maps.get(&fold(name)), Some((_, MapSource::Wad(map))) if map.is_in_base_game)
    }

    /// The name as the map's file has it.
    pub fn find_map(&self, name: &str) -> Result<&str> {
        self.source(name).map(|(name, _)| name.as_str())
    }

    fn source(&self, name: &str) -> Result<&(String, MapSource)> {
        self.maps.get(&fold(name)).ok_or_else(|| Error::new("--map", self.no_such_map(name)))
    }

    /// Reads the named map, or the first of the last file that has any, errors and all.
    pub fn read_map(&self, name: Option<&str>) -> Result<Reading> {
        match self.source(name.unwrap_or(self.first_map()))? {
            (name, MapSource::Toml(file)) => toml_map::read(name, file),
            (_, MapSource::Wad(map)) => map.read(),
        }
    }

    pub fn read_rules(&self) -> Result<Arc<Rules>> {
        rules::read(&self.rules, &self.strings, |placed| Ok(Arc::new(placed.rules)))
    }

    pub(crate) fn no_such_map(&self, name: &str) -> String {
        let names = Vec::from_iter(self.map_names()).join(", ");
        let known = if names.is_empty() { ", nor any other".into() } else { format!("; the maps are {names}") };
        format!("there is no map {name:?}{}{known}", did_you_mean(name, self.map_names()))
    }
}
