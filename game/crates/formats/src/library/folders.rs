//! Adds game folders to the library, and chooses among files that have the same name.

use std::collections::BTreeMap;

use codecs::picture::{decode_light_tables, decode_palette};

use super::{Library, TextureSource};
use crate::file_role::{self, FileRole, is_in_spare_folder, is_jpeg, subfolder_depth};
use crate::game_file::{Episode, TitleDemo};
use crate::name::sprite_name;
use crate::{File, FormatError, Result};

/// The most files of one folder that get a warning each for not being used.
const MAX_WARNINGS: usize = 32;

/// A file of a game folder.
#[derive(Clone)]
pub struct FolderFile {
    /// The path from the folder's root, with `/` between its parts, as in `maps/first.toml`.
    pub relative_path: String,
    pub file: File,
}

/// A file that the library reads.
pub(super) struct NamedFile {
    /// The file's stem as it was written.
    stem: String,
    pub relative_path: String,
    file: File,
}

pub(super) type FilesByRole = BTreeMap<FileRole, NamedFile>;

impl Library {
    /// How many levels of subfolders are read below `textures/` and the like.
    pub const MAX_SUBFOLDER_DEPTH: usize = file_role::MAX_SUBFOLDER_DEPTH;

    /// Returns whether the library reads the file at `path`. The path is relative to a game folder and uses `/` as its
    /// separator.
    pub fn reads_path(path: &str) -> bool {
        FileRole::of(path).is_some()
    }

    /// Returns whether a folder can hold files that the library reads. The path is like that of [`Self::reads_path`].
    pub fn reads_folder(path: &str) -> bool {
        file_role::is_read_folder(path)
    }

    /// Returns whether a game must open even if the file at `path` cannot be read. That is so for files in subfolders
    /// and for JPEGs, because a game folder of version 0.1.0 may have any such file without using it.
    pub fn may_skip_path(path: &str) -> bool {
        subfolder_depth(path) > 0 || is_jpeg(path)
    }

    /// Returns whether a game folder's file is in a spare subfolder, or has given way to another file of its name.
    pub fn is_spare_file(&self, FolderFile { relative_path, file }: &FolderFile) -> bool {
        is_in_spare_folder(relative_path) || self.overruled_files.contains(&file.name)
    }

    /// Adds a game folder's files, each with its path within the folder.
    pub fn add_folder(&mut self, files: impl IntoIterator<Item = FolderFile>) -> Result<()> {
        let files = self.choose_files(files.into_iter().collect())?;
        for role in files.keys() {
            match role {
                FileRole::Sprite(name) => self.remove_sprite_files(name),
                FileRole::Map(_) => self.episode = Episode::default(),
                _ => {}
            }
        }
        for (role, file) in files.iter().rev() {
            self.add_file(role, file)?;
        }
        let maps = files.iter().filter(|(role, _)| matches!(role, FileRole::Map(_))).map(|(_, map)| map);
        if let Some(first) = maps.min_by_key(|map| subfolder_depth(&map.relative_path)) {
            self.first_map = Some(first.stem.clone());
        }
        if let Some(tables) = files.get(&FileRole::LightTables) {
            self.add_light_tables(&tables.file)?;
        }
        // The rules come last, because they may name a map or a picture.
        files.get(&FileRole::Rules).map_or(Ok(()), |rules| self.add_rules_of_folder(&rules.file, &files))
    }

    fn add_file(&mut self, role: &FileRole, NamedFile { stem, file, .. }: &NamedFile) -> Result<()> {
        let file = file.clone();
        match role {
            FileRole::Map(_) => self.replace_map(stem, file),
            FileRole::Sound(name) => drop(self.sounds.insert(name.clone(), file)),
            FileRole::Music(name) => drop(self.music.insert(name.clone(), file)),
            FileRole::Demo(name) => self.episode.demos.insert(0, TitleDemo { name: name.clone(), file }),
            FileRole::Palette => {
                self.palette = Some(decode_palette(&file.name, &file.bytes)?);
                self.light_tables = None;
            }
            FileRole::Sprite(name) => drop(self.sprite_files.insert(name.clone(), file)),
            FileRole::Texture(name) => {
                self.scales.textures.remove(name);
                self.walls.insert(name.clone(), TextureSource::File(file.clone()));
                self.flats.insert(name.clone(), TextureSource::File(file));
            }
            FileRole::Rules | FileRole::LightTables => {}
        }
        Ok(())
    }

    fn add_light_tables(&mut self, file: &File) -> Result<()> {
        let Some(palette) = &self.palette else { return Ok(()) };
        let tables = decode_light_tables(&file.name, &file.bytes, palette)?;
        let changed_in_full_light = (0..=u8::MAX).zip(tables[0]).filter(|(index, shown)| index != shown).count();
        if changed_in_full_light > 128 {
            let message = "its top row is unlike the palette, so it may be for another palette; \
                           if the colours look wrong, delete this file";
            self.ignored.push(FormatError::new(&file.name, message));
        }
        self.light_tables = Some(tables);
        Ok(())
    }

    /// Chooses one file for each name, and warns of those that are left out.
    fn choose_files(&mut self, mut files: Vec<FolderFile>) -> Result<FilesByRole> {
        files.sort_by_cached_key(|FolderFile { relative_path: path, .. }| {
            (is_in_spare_folder(path), subfolder_depth(path), is_jpeg(path), path.clone())
        });
        let mut chosen = FilesByRole::new();
        let mut warnings = Vec::new();
        for FolderFile { relative_path, file } in files {
            let Some((role, stem)) = FileRole::of(&relative_path) else { continue };
            let may_skip = Self::may_skip_path(&relative_path);
            if let Some(rival) = chosen.get(&role).filter(|_| !may_skip) {
                let message = format!(
                    "{} has the same name, apart from letter case and extension; rename or remove one",
                    rival.file.name
                );
                return Err(FormatError::new(file.name, message));
            }
            match self.rival_of(&role, &relative_path, &chosen).filter(|_| may_skip) {
                Some(rival) => {
                    let message = format!("this is not used, since {rival} has the same name; rename or remove one");
                    self.overruled_files.insert(file.name.clone());
                    warnings.push(FormatError::new(file.name, message));
                }
                None => drop(chosen.insert(role, NamedFile { stem: stem.to_owned(), relative_path, file })),
            }
        }
        if let Some(first) = warnings.get(MAX_WARNINGS) {
            let more = warnings.len() - MAX_WARNINGS - 1;
            let message = format!("{}. The same goes for {more} more file(s)", first.message);
            warnings[MAX_WARNINGS].message = message;
            warnings.truncate(MAX_WARNINGS + 1);
        }
        self.ignored.extend(warnings);
        Ok(chosen)
    }

    /// The name of the file that is used instead of this one, if there is such a file.
    fn rival_of(&self, role: &FileRole, path: &str, chosen: &FilesByRole) -> Option<String> {
        let own_rival = match role {
            FileRole::Sprite(name) if !chosen.contains_key(role) => chosen_sprite_hidden_by(name, path, chosen),
            _ => chosen.get(role),
        };
        match own_rival {
            Some(rival) => Some(rival.file.name.clone()),
            None if is_in_spare_folder(path) => self.earlier_file(role),
            None => None,
        }
    }

    /// Names what the files added before have for a role.
    fn earlier_file(&self, role: &FileRole) -> Option<String> {
        let in_wad = |name: &str| format!("a WAD's {name:?}");
        match role {
            FileRole::Texture(name) => match self.walls.get(name).or(self.flats.get(name))? {
                TextureSource::File(file) => Some(file.name.clone()),
                _ => Some(in_wad(name)),
            },
            FileRole::Sprite(name) => {
                let sprite = sprite_name(name);
                let file = self.sprite_files_of(sprite).next().map(|(_, file)| file.name.clone());
                file.or_else(|| self.has_picture(sprite).then(|| in_wad(sprite)))
            }
            FileRole::Sound(name) => self.sound(name).map(|file| file.name),
            FileRole::Music(name) => self.music(name).map(|file| file.name),
            _ => None,
        }
    }
}

/// Finds a file directly in `sprites/` that a subfolder's file would hide, as `imp-a-1` hides `imp-a` and `imp`.
fn chosen_sprite_hidden_by<'a>(name: &str, path: &str, chosen: &'a FilesByRole) -> Option<&'a NamedFile> {
    if subfolder_depth(path) == 0 {
        return None;
    }
    let sprite = sprite_name(name);
    let has_letter = name[sprite.len()..].contains(char::is_alphabetic);
    let mut hidden = vec![crate::name::stem(name).to_owned(), sprite.to_owned()];
    hidden.extend(has_letter.then(|| format!("{sprite}-1")));
    let mut files = hidden.into_iter().filter_map(|name| chosen.get(&FileRole::Sprite(name)));
    files.find(|file| subfolder_depth(&file.relative_path) == 0)
}
