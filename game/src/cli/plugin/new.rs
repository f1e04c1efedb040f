//! `pilaster plugin new`: creates a plugin crate that is ready to build, with its own copy of the SDK.

use std::path::Path;

use anyhow::Result;
use include_dir::{Dir, DirEntry, include_dir};

use crate::cli::scaffold::{self, shell_quote};
use session::files::replace_with_folders;

static SDK_SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../engine-api/src");
/// The name that the templates use.
const PLACEHOLDER: &str = "my-plugin";
/// The rules, sprites and sounds of the gameplay template.
pub static GAME_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/template/gameplay/game");
const FILES: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("../../../template/plugin/package.toml")),
    (".gitignore", "/target\n"),
    ("sdk/Cargo.toml", include_str!("../../../template/plugin/sdk.toml")),
    ("sdk/include/pilaster.h", include_str!("../../../../engine-api/include/pilaster.h")),
    ("sdk/LICENSE-MIT", include_str!("../../../../LICENSE-MIT")),
    ("sdk/LICENSE-APACHE", include_str!("../../../../LICENSE-APACHE")),
];

/// What differs between a new effect and a new gameplay plugin.
struct Template {
    source: &'static str,
    description: &'static str,
    /// The files for the crate's `game` folder.
    game_files: Option<&'static Dir<'static>>,
}

const EFFECT: Template = Template {
    source: include_str!("../../../template/plugin/lib.rs"),
    description: "Wisps that circle ahead of you",
    game_files: None,
};
const GAMEPLAY: Template = Template {
    source: include_str!("../../../template/gameplay/lib.rs"),
    description: "A clockwork frog that leaps at you",
    game_files: Some(&GAME_FILES),
};

pub fn run(folder: &Path, is_gameplay: bool) -> Result<()> {
    let template = if is_gameplay { GAMEPLAY } else { EFFECT };
    let name = plugin_name(&scaffold::create_empty_folder(folder)?);
    let fill_in = |text: &str| {
        let text = text.replace(PLACEHOLDER, &name).replace("SDK_VERSION", env!("CARGO_PKG_VERSION"));
        text.replace("PLUGIN_DESCRIPTION", template.description)
    };
    for (path, text) in FILES.into_iter().chain([("src/lib.rs", template.source)]) {
        replace_with_folders(&folder.join(path), fill_in(text).as_bytes())?;
    }
    write_all(&folder.join("sdk/src"), &SDK_SOURCES, &|text| text.to_owned())?;
    if let Some(game_files) = template.game_files {
        write_all(&folder.join("game"), game_files, &fill_in)?;
    }

    let program = scaffold::program_name();
    let manifest = shell_quote(&folder.join("Cargo.toml"));
    let folder = shell_quote(folder);
    let text = format!(
        "Made the plugin {name}. To see it:\n\n  cargo build --release --manifest-path {manifest}\n  {program} --plugin {folder} --map temple\n\n\
         Then edit its src/lib.rs and build again, while the game runs."
    );
    crate::cli::print(text)
}

/// Each text file passes through `edit`.
fn write_all(root: &Path, folder: &Dir<'_>, edit: &dyn Fn(&str) -> String) -> Result<()> {
    folder.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) => write_all(root, inner, edit),
        DirEntry::File(file) => {
            let text = file.contents_utf8().map(edit);
            replace_with_folders(&root.join(file.path()), text.as_ref().map_or(file.contents(), String::as_bytes))
        }
    })
}

/// Makes a name that cargo and config.toml both accept without quotes: "Étoile Filante" becomes "etoile-filante".
fn plugin_name(folder: &str) -> String {
    let plain = formats::without_accents(&formats::fold_name(folder));
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = Vec::from_iter(words.skip_while(|&word| word == "pilaster")).join("-");
    // A plugin cannot be called "api", because `pilaster-api` is the SDK's crate.
    if ["", "api"].contains(&name.as_str()) { PLACEHOLDER.to_owned() } else { name }
}
