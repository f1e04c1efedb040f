//! Chooses what is packed of the maker's files: what the game reads, and the game's own licences and readme files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use formats::{File, FolderFile, fold_name};
use pilaster_api::host::Value;
use session::content;
use session::files::{self, file_name};

use super::archive::ArchiveEntry;
use super::game_content::FolderFiles;
use crate::cli::plugin::{is_hidden, normalise_path};
use crate::icon::Icon;
use crate::packed_game::{CONFIG_FILE, GAME_FOLDER, ICON_FILE};
use crate::settings::{Config, ConfigStore, SettingKey};

/// The limit for everything in a packed game, before it is compressed.
pub const MAX_TOTAL_BYTES: u64 = 1536 << 20;
/// The name of a licence or a readme has a word that begins with one of these.
const DOCUMENT_WORDS: [&str; 10] =
    ["readme", "licen", "unlicense", "copying", "copyright", "notice", "credits", "authors", "attribution", "ofl"];
/// The last three are for names such as COPYING.LESSER.
const DOCUMENT_EXTENSIONS: [&str; 12] =
    ["txt", "md", "markdown", "rst", "adoc", "html", "htm", "pdf", "rtf", "lesser", "mit", "apache"];
const LICENCE_FOLDERS: [&str; 2] = ["licenses", "licences"];

#[derive(Default)]
pub struct GameFiles {
    /// The files for the data folder.
    pub data: Vec<ArchiveEntry>,
    /// The licences and readme files for the top of the archive.
    pub documents: Vec<ArchiveEntry>,
    /// The paths in the data folder that the packed game loads, in order.
    pub load_order: Vec<String>,
    /// The game's own icon.
    pub icon: Option<Icon>,
    /// The maker's files that have been used.
    used: BTreeSet<PathBuf>,
    /// The maker's folders that hold any of those files.
    used_folders: BTreeSet<PathBuf>,
    total_bytes: u64,
}

/// Finds a file at the top of a folder by its name in any letter case.
fn find_file(folder: &Path, name: &str) -> Option<PathBuf> {
    files::sorted_entries(folder).into_iter().find(|path| fold_name(&file_name(path)) == name)
}

/// Opens the game's default config. It is only read: no plugin that it names is loaded.
pub fn open_config(game_folder: &Path) -> Result<ConfigStore> {
    ConfigStore::open(find_file(game_folder, CONFIG_FILE))
}

/// The `title` in the game folder's own game.toml, or else the folder's name.
pub fn read_title(game_folder: &Path) -> Result<String> {
    if let Some(path) = find_file(game_folder, "game.toml") {
        let file = files::read(&path, files::MAX_FILE_BYTES, "a rules file")?;
        let rules: toml::Table = file.text()?.as_str().parse().with_context(|| file.name.clone())?;
        if let Some(title) = rules.get("title").and_then(toml::Value::as_str).filter(|title| !title.trim().is_empty()) {
            return Ok(title.to_owned());
        }
    }
    Ok(file_name(&game_folder.canonicalize()?))
}

impl GameFiles {
    /// `paths` are the folders and files that the maker has named. `game_folder` is one of them.
    pub fn collect(paths: &[PathBuf], folders: &FolderFiles, game_folder: &Path, config: &Config) -> Result<Self> {
        let mut game = Self::default();
        for (number, path) in (1..).zip(paths) {
            let place = match path.is_dir() {
                true if path == game_folder => GAME_FOLDER.to_owned(),
                true => format!("files/{number}"),
                false => format!("files/{number}/{}", file_name(path)),
            };
            let place = portable(&place, path)?;
            if game.load_order.contains(&place) {
                continue;
            }
            if let Some(read_files) = folders.get(path) {
                game.add_folder(path, read_files, &place, path == game_folder)?;
            } else {
                let file = files::read(path, MAX_TOTAL_BYTES, "a packed game")?;
                let entry = game.entry(path, &place, &file)?;
                game.data.push(entry);
            }
            game.load_order.push(place);
        }
        game.add_config(game_folder, config)?;
        if let Some(path) = find_file(game_folder, ICON_FILE) {
            game.icon = Some(Icon::read(&path)?);
            game.note_used(&path);
        }
        Ok(game)
    }

    fn add_folder(&mut self, root: &Path, read_files: &[FolderFile], place: &str, is_game_folder: bool) -> Result<()> {
        for read in read_files {
            let path = root.join(&read.relative_path);
            let entry = self.entry(&path, &format!("{place}/{}", read.relative_path), &read.file)?;
            self.data.push(entry);
        }
        let real_root = root.canonicalize()?;
        for relative in self.find_documents(root, "") {
            let path = root.join(&relative);
            let file = content::read_inside(&path, &real_root)?;
            // A licence that lies among the art stays beside that art.
            let is_among_art = relative.split_once('/').is_some_and(|(folder, _)| !is_licence_folder(folder));
            if is_game_folder && !is_among_art {
                let entry = self.entry(&path, &relative, &file)?;
                self.documents.push(entry);
            } else {
                let entry = self.entry(&path, &format!("{place}/{relative}"), &file)?;
                self.data.push(entry);
            }
        }
        Ok(())
    }

    /// Lists the licences and readme files in a folder, and in its subfolders that have packed files. `prefix` is the
    /// folder's relative path. It is empty, or ends with `/`.
    fn find_documents(&self, folder: &Path, prefix: &str) -> Vec<String> {
        let mut documents = Vec::new();
        for path in files::sorted_entries(folder) {
            let name = file_name(&path);
            if is_hidden(&name) {
                continue;
            }
            if self.used_folders.contains(&path) || (prefix.is_empty() && is_licence_folder(&name) && path.is_dir()) {
                documents.extend(self.find_documents(&path, &format!("{prefix}{name}/")));
            } else if path.is_file() && is_document(&name, is_licence_folder(prefix.trim_end_matches('/'))) {
                documents.push(format!("{prefix}{name}"));
            }
        }
        documents
    }

    /// Adds the default config, and the SoundFont that it names.
    fn add_config(&mut self, root: &Path, config: &Config) -> Result<()> {
        let Some(config_path) = find_file(root, CONFIG_FILE) else { return Ok(()) };
        let real_root = root.canonicalize()?;
        let file = content::read_inside(&config_path, &real_root)?;
        let entry = self.entry(&config_path, &format!("{GAME_FOLDER}/{CONFIG_FILE}"), &file)?;
        self.data.push(entry);
        let Value::Text(soundfont) = config.value(SettingKey::named("audio", "soundfont")) else { return Ok(()) };
        if soundfont.is_empty() {
            return Ok(());
        }
        let path = root.join(soundfont);
        ensure!(
            normalise_path(soundfont).is_ok() && files::has_extension(&path, "sf2"),
            "{}: players will not have the soundfont {soundfont:?}; copy a .sf2 file into the game's folder, and give \
             its path from there",
            config_path.display()
        );
        let file = content::read_inside(&path, &real_root)?;
        let entry = self.entry(&path, &format!("{GAME_FOLDER}/{soundfont}"), &file)?;
        self.data.push(entry);
        Ok(())
    }

    /// Makes the entry for one of the maker's files, and counts it.
    fn entry(&mut self, source: &Path, place: &str, file: &File) -> Result<ArchiveEntry> {
        self.total_bytes += file.bytes.len() as u64;
        ensure!(
            self.total_bytes <= MAX_TOTAL_BYTES,
            "{}: with this file, the game passes the limit of {} MiB; pack fewer or smaller files",
            source.display(),
            MAX_TOTAL_BYTES >> 20
        );
        self.note_used(source);
        Ok(ArchiveEntry::data(portable(place, source)?, file.bytes.to_vec()))
    }

    pub fn note_used(&mut self, path: &Path) {
        self.used.insert(path.to_owned());
        self.used_folders.extend(path.ancestors().skip(1).map(Path::to_owned));
    }

    /// Lists what is not packed of a folder. A subfolder that is left out altogether is listed once, unless it
    /// is empty.
    pub fn left_out(&self, folder: &Path) -> Vec<PathBuf> {
        let mut left_out = Vec::new();
        for path in files::sorted_entries(folder) {
            if self.used_folders.contains(&path) {
                left_out.extend(self.left_out(&path));
            } else if !self.used.contains(&path) && !path.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
                left_out.push(path);
            }
        }
        left_out
    }
}

/// Checks that a path in the archive is valid on every system, and returns its standard form.
fn portable(place: &str, source: &Path) -> Result<String> {
    ensure!(!place.contains('\\'), "{}: Windows allows no backslash in a name; rename it", source.display());
    normalise_path(place).with_context(|| source.display().to_string())
}

fn is_licence_folder(name: &str) -> bool {
    LICENCE_FOLDERS.contains(&fold_name(name).as_str())
}

fn is_document(name: &str, is_in_licence_folder: bool) -> bool {
    let name = fold_name(name).replace("read me", "readme");
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    let has_document_word = words.any(|word| DOCUMENT_WORDS.iter().any(|start| word.starts_with(start)));
    let is_editors_copy = name.starts_with(['#', '~']) || name.ends_with('~');
    let is_text = name.rsplit_once('.').is_none_or(|(stem, extension)| {
        // A version number, as in LICENSE-CC-BY-4.0, is no extension. README.txt.1 is a second copy.
        let is_version = stem.ends_with(|letter: char| letter.is_ascii_digit()) && extension.parse::<u8>().is_ok();
        is_version || DOCUMENT_EXTENSIONS.contains(&extension)
    });
    (is_in_licence_folder || has_document_word) && is_text && !is_editors_copy
}
