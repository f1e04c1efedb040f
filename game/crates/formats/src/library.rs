//! The game folders, maps and WADs in use, each overriding those before it.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilaster_api::Palette;
use world::{Art, Map, ThingKind};

use crate::game_file::{GameFile, ThingRule};
use crate::picture::decode_palette;
use crate::wad::{self, Lump, WadColours, WadMap, WadSprites, WadTexture};
use crate::{Error, Result, Text, art, did_you_mean, fold, read_map};

const PICTURE_EXTENSIONS: [&str; 3] = ["gif", "png", "pcx"];

/// A file's bytes, with the name that messages give it.
#[derive(Clone)]
pub struct File {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes: Arc::new(bytes) }
    }

    pub fn text(&self) -> Result<Text<'_>> {
        Text::new(&self.name, &self.bytes)
    }
}

pub struct LoadedMap {
    pub map: Map,
    pub art: Art,
    pub warnings: Vec<String>,
}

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
#[derive(Default)]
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
    pub(crate) things: BTreeMap<String, ThingRule>,
    /// The name of the thing that each number in a WAD map stands for.
    thing_numbers: BTreeMap<u16, String>,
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
        ["maps", "textures", "sprites"].contains(&fold(name).as_str())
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
            if let Role::Sprite(name) = role {
                self.forget_sprite(name);
            }
        }
        // The rules come last, as they may name a map. Going backwards leaves the first map first.
        let rules = by_role.remove(&Role::Rules);
        for (role, (stem, file)) in by_role.into_iter().rev() {
            match role {
                Role::Map(_) => self.add_map(&stem, file),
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
        let game: GameFile = file.text()?.parse()?;
        if let Some(first) = game.first_map {
            if !self.maps.contains_key(&fold(first.get_ref())) {
                return Err(file.text()?.error(first.span(), self.no_such_map(first.get_ref())));
            }
            self.first_map = Some(first.into_inner());
        }
        self.add_things(game.things, file);
        Ok(())
    }

    /// Takes every thing's rule from these files alone.
    pub fn replace_rules(&mut self, files: &[File]) -> Result<()> {
        (self.things, self.thing_numbers, self.rules) = Default::default();
        for file in files {
            self.add_things(file.text()?.parse::<GameFile>()?.things, file);
        }
        Ok(())
    }

    fn add_things(&mut self, things: BTreeMap<String, ThingRule>, file: &File) {
        for (name, rule) in things {
            self.thing_numbers.extend(rule.number.map(|number| (number, fold(&name))));
            self.things.insert(fold(&name), rule);
        }
        self.rules.push(file.clone());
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

    /// A rule, with its name.
    pub(crate) fn thing(&self, kind: &ThingKind) -> Option<(&String, &ThingRule)> {
        self.things.get_key_value(match kind {
            ThingKind::Name(name) => name,
            ThingKind::Number(number) => self.thing_numbers.get(number)?,
        })
    }

    /// Forgets a sprite's files, in every rotation, so that a later one is not hidden by them.
    fn forget_sprite(&mut self, name: &str) {
        self.sprite_files.remove(name);
        for rotation in rotation_names(name) {
            self.sprite_files.remove(&rotation);
        }
    }

    /// Adds a TOML map.
    pub fn add_map(&mut self, name: &str, file: File) {
        self.maps.insert(fold(name), (name.to_owned(), MapSource::Toml(file)));
        self.first_map = Some(name.to_owned());
    }

    pub fn add_wad(&mut self, file: File) -> Result<()> {
        let contents = wad::read(&file, self.lumps.get("pnames"))?;
        self.wads.push(file);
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

    /// Loads the named map, or the first of the last file that has any.
    pub fn load(&self, name: Option<&str>) -> Result<LoadedMap> {
        let name = name.or(self.first_map.as_deref()).unwrap_or_default();
        let (name, source) = self.maps.get(&fold(name)).ok_or_else(|| Error::new("--map", self.no_such_map(name)))?;
        let mut warnings = Vec::new();
        let (place, map) = match source {
            MapSource::Toml(file) => (file.name.clone(), read_map(name, file.text()?)?),
            MapSource::Wad(map) => (map.place(), map.read(&mut warnings)?),
        };
        let art = art::gather(self, &map, &mut warnings)?;
        Ok(LoadedMap { map, art, warnings: warnings.iter().map(|warning| format!("{place}: {warning}")).collect() })
    }

    fn no_such_map(&self, name: &str) -> String {
        let names: Vec<&str> = self.map_names().collect();
        format!("there is no map {name:?}{}; the maps are {}", did_you_mean(name, self.map_names()), names.join(", "))
    }
}

/// What the files of a sprite's eight rotations are called.
pub(crate) fn rotation_names(sprite: &str) -> [String; 8] {
    std::array::from_fn(|index| format!("{sprite}-{}", index + 1))
}

/// What a file in a game folder is for, with its folded name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Rules,
    Palette,
    Map(String),
    Texture(String),
    Sprite(String),
}

impl Role {
    /// With the file's stem as it was written.
    fn of(path: &str) -> Option<(Self, &str)> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        // Hidden files include the `._` twins that macOS leaves in archives.
        let (stem, extension) = name.rsplit_once('.').filter(|_| !name.starts_with('.'))?;
        let (name, extension) = (fold(stem), fold(extension));
        let is_picture = PICTURE_EXTENSIONS.contains(&extension.as_str());
        let role = match fold(folder).as_str() {
            "" if name == "game" && extension == "toml" => Self::Rules,
            "" if name == "palette" && is_picture => Self::Palette,
            "maps" if extension == "toml" => Self::Map(name),
            "textures" if is_picture => Self::Texture(name),
            "sprites" if is_picture => Self::Sprite(name),
            _ => return None,
        };
        Some((role, stem))
    }
}
