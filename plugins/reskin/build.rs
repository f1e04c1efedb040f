//! Lists the example skin's files, so that the plugin can embed them all.

use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=skin");
    let mut entries = Vec::new();
    for file in std::fs::read_dir(Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("skin"))? {
        let file = file?;
        entries.push(format!("({:?}, include_bytes!({:?})),", file.file_name(), file.path()));
    }
    entries.sort();
    let list = PathBuf::from(std::env::var("OUT_DIR")?).join("example_skin.rs");
    Ok(std::fs::write(list, format!("&[{}]", entries.concat()))?)
}
