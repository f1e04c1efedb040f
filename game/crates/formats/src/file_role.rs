//! Decides from a file's path what the file is for in a game folder.

use crate::fold_name;

const LOSSLESS_EXTENSIONS: [&str; 3] = ["gif", "png", "pcx"];
const JPEG_EXTENSIONS: [&str; 3] = ["jpg", "jpeg", "jfif"];
pub const FOLDERS: [&str; 6] = ["maps", "textures", "sprites", "sounds", "music", "demos"];
/// How many levels of subfolders are read below `textures/` and the like.
pub const MAX_SUBFOLDER_DEPTH: usize = 8;
/// Makers keep what their game does not use in subfolders with these names.
#[rustfmt::skip]
const SPARE_FOLDERS: [&str; 16] = [
    "backup", "backups", "bak", "disabled", "draft", "drafts", "junk", "old", "original", "originals", "source", "sources",
    "src", "trash", "unused", "wip",
];

/// The purpose of a file. Each `String` is the file's stem after `fold_name`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    Rules,
    Palette,
    LightTables,
    Map(String),
    Texture(String),
    Sprite(String),
    Sound(String),
    Music(String),
    Demo(String),
}

impl FileRole {
    /// Returns the role and the file's stem as it was written, or `None` for a file that is not read.
    pub fn of(path: &str) -> Option<(Self, &str)> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        // Skip hidden files, such as the `._` files that macOS adds to archives.
        let (stem, extension) = name.rsplit_once('.').filter(|_| !name.starts_with('.'))?;
        let name = fold_name(stem);
        let extension = fold_name(extension);
        let is_lossless = LOSSLESS_EXTENSIONS.contains(&extension.as_str());
        let is_picture = is_lossless || is_jpeg(path);
        let top_folder = match folder.split_once('/') {
            Some((top_folder, _)) => is_read_folder(folder).then_some(top_folder)?,
            None => folder,
        };
        let role = match (fold_name(top_folder).as_str(), extension.as_str()) {
            ("", "toml") if name == "game" => Self::Rules,
            ("", _) if name == "palette" && is_lossless => Self::Palette,
            ("", _) if name == "light-tables" && is_lossless => Self::LightTables,
            ("maps", "toml") => Self::Map(name),
            ("textures", _) if is_picture => Self::Texture(name),
            ("sprites", _) if is_picture => Self::Sprite(name),
            ("sounds", "wav" | "ogg" | "mp3" | "flac") => Self::Sound(name),
            ("music", "wav" | "ogg" | "mp3" | "flac" | "mid" | "mus") => Self::Music(name),
            ("demos", "demo") => Self::Demo(name),
            _ => return None,
        };
        Some((role, stem))
    }
}

/// Whether the files in a folder are read. `path` is the folder's path from the root of a game folder.
pub fn is_read_folder(path: &str) -> bool {
    let Some((top_folder, subfolders)) = path.split_once('/') else {
        return FOLDERS.contains(&fold_name(path).as_str());
    };
    let is_hidden = |name: &str| name.starts_with('.') || name == "__MACOSX";
    if subfolders.split('/').count() > MAX_SUBFOLDER_DEPTH || subfolders.split('/').any(is_hidden) {
        return false;
    }
    match fold_name(top_folder).as_str() {
        "textures" | "sprites" | "sounds" | "music" => true,
        // Every map that is read is part of the game, and is checked with it.
        "maps" => !subfolders.split('/').any(is_spare_folder),
        _ => false,
    }
}

/// How many subfolders a file is in. That is 0 for `textures/brick.png`, and 1 for `textures/walls/brick.png`.
pub fn subfolder_depth(path: &str) -> usize {
    path.matches('/').count().saturating_sub(1)
}

pub fn is_in_spare_folder(path: &str) -> bool {
    path.rsplit('/').skip(1).any(is_spare_folder)
}

/// Digits and signs at the ends of the name do not count, so `_old` and `backup 2` are spare too.
fn is_spare_folder(name: &str) -> bool {
    SPARE_FOLDERS.contains(&fold_name(name).trim_matches(|letter: char| !letter.is_alphabetic()))
}

pub fn is_jpeg(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| JPEG_EXTENSIONS.contains(&fold_name(extension).as_str()))
}
