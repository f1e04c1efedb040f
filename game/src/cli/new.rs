//! `pilaster new`: creates a small game folder to start from.

use std::path::Path;

use anyhow::Result;

use super::scaffold::{self, shell_quote};
use session::files;

const FILES: [(&str, &str); 3] = [
    ("game.toml", include_str!("../../template/game/game.toml")),
    ("maps/first.toml", include_str!("../../template/game/maps/first.toml")),
    ("maps/second.toml", include_str!("../../template/game/maps/second.toml")),
];
const TITLE_PLACEHOLDER: &str = "\"My Game\"";

pub fn run(folder: &Path) -> Result<()> {
    let name = scaffold::create_empty_folder(folder)?;
    for (path, text) in FILES {
        files::replace_with_folders(
            &folder.join(path),
            text.replace(TITLE_PLACEHOLDER, &toml::Value::from(name.as_str()).to_string()).as_bytes(),
        )?;
    }
    let program = scaffold::program_name();
    let folder = shell_quote(folder);
    let text = format!(
        "Made the game {name}. To play it:\n\n  {program} {folder} --map first\n\nThen edit maps/first.toml or game.toml, and save, while the game runs."
    );
    super::print(text)
}
