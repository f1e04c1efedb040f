//! What each file in a game folder is for.

use crate::fold;

const PICTURE_EXTENSIONS: [&str; 3] = ["gif", "png", "pcx"];
pub const FOLDERS: [&str; 6] = ["maps", "textures", "sprites", "sounds", "music", "demos"];

/// With the file's folded name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Rules,
    Palette,
    Map(String),
    Texture(String),
    Sprite(String),
    Sound(String),
    Music(String),
    Demo(String),
}

impl Role {
    /// With the file's stem as it was written.
    pub fn of(path: &str) -> Option<(Self, &str)> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        // Hidden files include the `._` twins that macOS leaves in archives.
        let (stem, extension) = name.rsplit_once('.').filter(|_| !name.starts_with('.'))?;
        let (name, extension) = (fold(stem), fold(extension));
        let is_picture = PICTURE_EXTENSIONS.contains(&extension.as_str());
        let role = match (fold(folder).as_str(), extension.as_str()) {
            ("", "toml") if name == "game" => Self::Rules,
            ("", _) if name == "palette" && is_picture => Self::Palette,
            ("maps", "toml") => Self::Map(name),
            ("textures", _) if is_picture => Self::Texture(name),
            ("sprites", _) if is_picture => Self::Sprite(name),
            ("sounds", "wav") => Self::Sound(name),
            ("music", "wav" | "mid" | "mus") => Self::Music(name),
            ("demos", "demo") => Self::Demo(name),
            _ => return None,
        };
        Some((role, stem))
    }
}
