//! The game that `pilaster pack` has put beside this program, if there is one.
//!
//! Only the command line looks for it. A program that embeds Pilaster never has a packed game.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use formats::TextFormat;
use plugin_host::{PLUGINS_FOLDER, Platform};
use serde::{Deserialize, Serialize};
use session::files;
use unicode_normalization::char::is_combining_mark;

/// The folder that holds everything of the game. A program's name never has an underscore, so the two cannot clash.
pub const DATA_FOLDER: &str = "game_data";
pub const MANIFEST_FILE: &str = "packed.toml";
/// The copy of the maker's game folder.
pub const GAME_FOLDER: &str = "game";
pub const CONFIG_FILE: &str = "config.toml";
pub const ICON_FILE: &str = "icon.png";
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// Every program that can start a packed game has this text among its bytes. After the first colon comes one letter,
/// which `pack` changes to [`PACKED_LETTER`], and then the program's version.
static PROGRAM_MARK: &str = concat!("Pilaster starts packed games:n", env!("CARGO_PKG_VERSION"), ";");
pub const PACKED_LETTER: u8 = b'y';

static CURRENT: OnceLock<PackedGame> = OnceLock::new();

/// The stored form of `packed.toml`.
#[derive(Default, Deserialize, Serialize)]
pub struct PackedManifest {
    pub version: Option<u32>,
    pub title: String,
    /// The name of the folder for the player's config and saves.
    pub name: String,
    /// What to load, in order. Each is a path in the data folder.
    pub files: Vec<String>,
    /// The file name of a base game that the player must supply.
    pub base_game: Option<String>,
    pub plugins: Vec<String>,
    /// The packed plugins that the game's rules may depend on. They run whatever the player's config says.
    pub required_plugins: Vec<String>,
}

impl TextFormat for PackedManifest {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

pub struct PackedGame {
    pub manifest: PackedManifest,
    /// The data folder.
    pub folder: PathBuf,
    /// The game's default config. The text is empty if the game has none.
    pub config_text: String,
}

impl PackedGame {
    /// Looks for a packed game beside the program, and makes it the [`current`](Self::current) one.
    pub fn find() -> Result<()> {
        let Some(folder) = program_folder().map(|folder| data_folder_for(&folder)) else { return Ok(()) };
        if folder.join(MANIFEST_FILE).exists() {
            _ = CURRENT.set(Self::read(folder)?);
            return Ok(());
        }
        ensure!(
            !split_program_mark().1.as_bytes().starts_with(&[PACKED_LETTER]),
            "the game's files are not in {}; unpack the whole download, and start the game from there",
            folder.display()
        );
        Ok(())
    }

    fn read(folder: PathBuf) -> Result<Self> {
        let file = files::read(&folder.join(MANIFEST_FILE), MAX_TEXT_BYTES, "a packed game's manifest")?;
        let manifest: PackedManifest = file.text()?.parse()?;
        let is_name_letter = |letter: char| is_word_letter(letter) || letter == '-';
        let is_plain_name = !manifest.name.is_empty() && manifest.name.chars().all(is_name_letter);
        ensure!(
            is_plain_name && !manifest.title.contains(char::is_control),
            "{}: this file is damaged; unpack the download again",
            file.name
        );
        let mut game = Self { manifest, folder, config_text: String::new() };
        if game.config_path().exists() {
            let config = files::read(&game.config_path(), MAX_TEXT_BYTES, "a config file")?;
            game.config_text = config.text()?.as_str().to_owned();
        }
        Ok(game)
    }

    pub fn current() -> Option<&'static Self> {
        CURRENT.get()
    }

    pub fn game_folder(&self) -> PathBuf {
        self.folder.join(GAME_FOLDER)
    }

    pub fn config_path(&self) -> PathBuf {
        self.game_folder().join(CONFIG_FILE)
    }

    /// The paths of the game's folders and WADs, in the order of loading.
    pub fn files(&self) -> Vec<PathBuf> {
        let on_disk = |path: &String| path.split('/').fold(self.folder.clone(), |folder, part| folder.join(part));
        self.manifest.files.iter().map(on_disk).collect()
    }

    pub fn plugin_library(&self, name: &str) -> PathBuf {
        self.folder.join(PLUGINS_FOLDER).join(name).join(Platform::current().library_file_name(name))
    }
}

/// What players call this program: the packed game's title, or else Pilaster.
pub fn program_title() -> &'static str {
    PackedGame::current().map_or("Pilaster", |game| &game.manifest.title)
}

/// Whether a character may be in a word of a packed game's name. Scripts such as Thai need their combining marks.
pub fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || is_combining_mark(letter)
}

/// Splits this program's mark into the start, which is the same in every version, and the rest.
pub fn split_program_mark() -> (&'static str, &'static str) {
    // The compiler must not rely on the text, since `pack` changes it in the finished program.
    let mark = black_box(PROGRAM_MARK);
    mark.split_at(mark.find(':').map_or(0, |colon| colon + 1))
}

/// The folder that the program is really in, even if it was started through a symbolic link.
fn program_folder() -> Option<PathBuf> {
    let mut program = std::env::current_exe().ok()?;
    // On Windows, a canonical path begins with `\\?\`, which is ugly in messages. So only a link is resolved.
    if program.is_symlink() {
        program = program.canonicalize().ok()?;
    }
    Some(program.parent()?.to_owned())
}

/// In a macOS bundle, the data is in `Contents/Resources`. Elsewhere it is beside the program.
fn data_folder_for(program_folder: &Path) -> PathBuf {
    if program_folder.ends_with("Contents/MacOS") {
        return program_folder.with_file_name("Resources").join(DATA_FOLDER);
    }
    program_folder.join(DATA_FOLDER)
}
