//! The game folders, maps and WADs in use, each overriding those before it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use pilaster_api::Palette;
use world::rules::SoundId;
use world::{Art, Map, Rules};

use crate::game_file::{Episode, GameFile};
use crate::picture::decode_palette;
use crate::role::{FOLDERS, Role};
use crate::wad::{self, Lump, WadColours, WadMap, WadSprites, WadTexture};
use crate::{Error, Result, Text, art, did_you_mean, fold, read_map, rules, wiring};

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

pub struct LoadedMap {
    pub map: Map,
    pub rules: Arc<Rules>,
    pub art: Art,
    pub warnings: Vec<String>,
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
    pub(crate) lumps: BTreeMap<String, Lump>,
    pub(crate) sprite_files: BTreeMap<String, File>,
    pub(crate) wad_sprites: WadSprites,
    sounds: BTreeMap<String, File>,
    music: BTreeMap<String, File>,
    episode: Episode,
    /// In the order that they were added.
    rules: Vec<File>,
    wads: Vec<File>,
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

    pub fn sound(&self, name: &str) -> Option<&File> {
        self.sounds.get(&fold(name))
    }

    pub fn music(&self, name: &str) -> Option<&File> {
        self.music.get(&fold(name))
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

    pub fn add_wad(&mut self, file: File) -> Result<()> {
        let contents = wad::read(&file, self.lumps.get("pnames"))?;
        self.wads.push(file);
        if !contents.maps.is_empty() {
            self.episode = Episode::default();
        }
        self.first_map = contents.maps.first().map(|map| map.name.clone()).or(self.first_map.take());
        self.maps
            .extend(contents.maps.into_iter().map(|map| (fold(&map.name), (map.name.clone(), MapSource::Wad(map)))));
        self.walls
            .extend(contents.textures.into_iter().map(|(name, texture)| (name, TextureSource::Composite(texture))));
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
        Ok(())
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

    /// Reads the named map, or the first of the last file that has any. Also gives its place, for messages.
    pub fn read_map(&self, name: Option<&str>, warnings: &mut Vec<String>) -> Result<(Map, String)> {
        let name = name.unwrap_or(self.first_map());
        let (name, source) = self.maps.get(&fold(name)).ok_or_else(|| Error::new("--map", self.no_such_map(name)))?;
        Ok(match source {
            MapSource::Toml(file) => (read_map(name, file.text()?)?, file.name.clone()),
            MapSource::Wad(map) => (map.read(warnings)?, map.place()),
        })
    }

    pub fn read_rules(&self) -> Result<Arc<Rules>> {
        rules::read(&self.rules, |placed| Ok(Arc::new(placed.rules)))
    }

    /// A map and the rules, ready to be played but not drawn.
    pub fn load_unseen(&self, name: Option<&str>) -> Result<(Map, Arc<Rules>)> {
        let (mut map, rules) = (self.read_map(name, &mut Vec::new())?.0, self.read_rules()?);
        wiring::add_switches(&mut map, &rules);
        Ok((map, rules))
    }

    /// A map as `read_map` finds it, with the rules and the art.
    pub fn load(&self, name: Option<&str>) -> Result<LoadedMap> {
        let mut doubts = Vec::new();
        let (mut map, place) = self.read_map(name, &mut doubts)?;
        rules::read(&self.rules, |placed| {
            wiring::add_switches(&mut map, &placed.rules);
            let art = art::gather(self, &map, &placed, &mut doubts)?;
            doubts.extend(wiring::doubts(&map, &placed.rules));
            doubts.extend(
                map.next
                    .iter()
                    .filter(|next| !self.has_map(next))
                    .map(|next| format!("its exit ends the game, since {}", self.no_such_map(next))),
            );
            let no_music = |name: &String| {
                format!("there is no music/{name}.wav{}", did_you_mean(name, self.music.keys().map(String::as_str)))
            };
            doubts.extend(
                map.music.iter().chain(&self.episode.music).filter(|name| self.music(name).is_none()).map(no_music),
            );

            let mut warnings = Vec::from_iter(doubts.iter().map(|doubt| format!("{place}: {doubt}")));
            for (id, name) in
                (0..).map(SoundId).zip(&placed.rules.sounds).filter(|(_, name)| self.sound(name).is_none())
            {
                let hint = did_you_mean(name, self.sounds.keys().map(String::as_str));
                warnings.push(format!("{}: there is no sounds/{name}.wav{hint}", placed.sound_place(id)));
            }
            Ok(LoadedMap { map, rules: Arc::new(placed.rules), art, warnings })
        })
    }

    fn no_such_map(&self, name: &str) -> String {
        let names: Vec<&str> = self.map_names().collect();
        format!("there is no map {name:?}{}; the maps are {}", did_you_mean(name, self.map_names()), names.join(", "))
    }
}
