//! Decides from a file's path what the file is for in a game folder.

use crate::fold_name;

const PICTURE_EXTENSIONS: [&str; 3] = ["gif", "png", "pcx"];
pub const FOLDERS: [&str; 6] = ["maps", "textures", "sprites", "sounds", "music", "demos"];

/// The purpose of a file. Each `String` is the file's stem after `fold_name`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    Rules,
    Palette,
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
        let is_picture = PICTURE_EXTENSIONS.contains(&extension.as_str());
        let role = match (fold_name(folder).as_str(), extension.as_str()) {
            ("", "toml") if name == "game" => Self::Rules,
            ("", _) if name == "palette" && is_picture => Self::Palette,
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
