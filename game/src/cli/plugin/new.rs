//! `pilaster plugin new`: a crate that builds as it is, with its own copy of the SDK.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, DirEntry, include_dir};

use crate::files;

static SDK_SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../engine-api/src");
/// The name that the templates use.
const PLACEHOLDER: &str = "my-plugin";
const FILES: [(&str, &str); 7] = [
    ("Cargo.toml", include_str!("../../../template/package.toml")),
    ("src/lib.rs", include_str!("../../../template/lib.rs")),
    (".gitignore", "/target\n"),
    ("sdk/Cargo.toml", include_str!("../../../template/sdk.toml")),
    ("sdk/include/pilaster.h", include_str!("../../../../engine-api/include/pilaster.h")),
    ("sdk/LICENSE-MIT", include_str!("../../../../LICENSE-MIT")),
    ("sdk/LICENSE-APACHE", include_str!("../../../../LICENSE-APACHE")),
];

pub fn run(folder: &Path) -> Result<()> {
    let is_free = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{}: this exists already; give a new or empty folder", folder.display());
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let name = plugin_name(&folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy());
    for (path, text) in FILES {
        let text = text.replace(PLACEHOLDER, &name).replace("SDK_VERSION", env!("CARGO_PKG_VERSION"));
        write(folder.join(path), text.as_bytes())?;
    }
    write_all(&folder.join("sdk/src"), &SDK_SOURCES)?;

    let program = std::env::args_os().next().map_or_else(|| "pilaster".into(), PathBuf::from);
    let [program, manifest, folder] = [&program, &folder.join("Cargo.toml"), folder].map(quoted);
    let text = format!(
        "Made the plugin {name}. To see it:\n\n  cargo build --release --manifest-path {manifest}\n  {program} --plugin {folder}\n\n\
         Then edit its src/lib.rs and build again, while the game runs."
    );
    writeln!(std::io::stdout(), "{text}").context("cannot write the result")
}

fn write(path: PathBuf, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(&path)).with_context(|| format!("cannot write {}", path.display()))?;
    files::replace(&path, bytes)
}

fn write_all(root: &Path, folder: &Dir<'_>) -> Result<()> {
    folder.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(inner) => write_all(root, inner),
        DirEntry::File(file) => write(root.join(file.path()), file.contents()),
    })
}

/// What cargo and config.toml both take bare: "Étoile Filante" becomes "etoile-filante".
fn plugin_name(folder: &str) -> String {
    let plain = formats::without_accents(&formats::fold(folder));
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = Vec::from_iter(words.skip_while(|&word| word == "pilaster")).join("-");
    // `pilaster-api` is the SDK.
    if ["", "api"].contains(&name.as_str()) { PLACEHOLDER.to_owned() } else { name }
}

/// As a shell takes it.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    match text
        .chars()
        .all(|letter| letter.is_alphanumeric() || "-_./:".contains(letter) || std::path::is_separator(letter))
    {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
