//! `pilaster plugin new`: creates a plugin crate that is ready to build, with its own copy of the SDK.

use std::path::Path;

use anyhow::Result;
use include_dir::{Dir, DirEntry, include_dir};

use crate::cli::scaffold::{self, shell_quote};
use session::files::replace_with_folders;

static SDK_SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../engine-api/src");
/// The name that the templates use.
const PLACEHOLDER: &str = "my-plugin";
const FILES: [(&str, &str); 7] = [
    ("Cargo.toml", include_str!("../../../template/plugin/package.toml")),
    ("src/lib.rs", include_str!("../../../template/plugin/lib.rs")),
    (".gitignore", "/target\n"),
    ("sdk/Cargo.toml", include_str!("../../../template/plugin/sdk.toml")),
    ("sdk/include/pilaster.h", include_str!("../../../../engine-api/include/pilaster.h")),
    ("sdk/LICENSE-MIT", include_str!("../../../../LICENSE-MIT")),
    ("sdk/LICENSE-APACHE", include_str!("../../../../LICENSE-APACHE")),
];

pub fn run(folder: &Path) -> Result<()> {
    let name = plugin_name(&scaffold::create_empty_folder(folder)?);
    for (path, text) in FILES {
        let text = text.replace(PLACEHOLDER, &name).replace("SDK_VERSION", env!("CARGO_PKG_VERSION"));
        replace_with_folders(&folder.join(path), text.as_bytes())?;
    }
    write_all(&folder.join("sdk/src"), &SDK_SOURCES)?;

    let program = scaffold::program_name();
    let manifest = shell_quote(&folder.join("Cargo.toml"));
    let folder = shell_quote(folder);
    let text = format!(
        "Made the plugin {name}. To see it:\n\n  cargo build --release --manifest-path {manifest}\n  {program} --plugin {folder} --map temple\n\n\
         Then edit its src/lib.rs and build again, while the game runs."
    );
    crate::cli::print(text)
}

fn write_all(root: &Path, folder: &Dir<'_>) -> Result<()> {
    folder.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) => write_all(root, inner),
        DirEntry::File(file) => replace_with_folders(&root.join(file.path()), file.contents()),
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
