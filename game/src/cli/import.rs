//! `pilaster import`: converts a WAD's map to a TOML map.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::Import;
use session::content::{self, BaseGameSearch, ContentOptions};
use session::files;

use super::content_args::load_and_warn;
use super::output::{OutputFile, OutputKind};
use super::scaffold::shell_quote;
use crate::installed_games::resolve_wad_name;

#[derive(Args)]
pub struct ImportArgs {
    /// The WAD or zip that has the map
    #[arg(value_name = "WAD", value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    wad: PathBuf,
    /// The map's base game, and the other WADs and patches that the map needs. They are loaded before WAD
    #[arg(value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    files: Vec<PathBuf>,
    /// The map to import [default: the WAD's first]
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// The TOML map to write
    #[arg(long, value_name = "MAP.toml")]
    out: PathBuf,
    /// Replace the file even if this command did not make it, or it has been edited
    #[arg(long)]
    force: bool,
    /// Do not look for an installed base game when the files have none
    #[arg(long)]
    no_base_game: bool,
}

pub fn run(options: ImportArgs) -> Result<()> {
    let shown = options.wad.display();
    let out = &options.out;
    ensure!(
        !options.wad.is_dir() && !files::has_extension(&options.wad, "toml"),
        "{shown}: this is not a WAD; give the WAD or zip that has the map first"
    );
    ensure!(
        files::has_extension(out, "toml") || out.exists(),
        "{}: the result is a TOML map; give it a name that ends in .toml",
        out.display()
    );
    // A base game comes before the files that add to it, and the other files' art gives way to the WAD's own.
    let mut paths = options.files.clone();
    let is_base_game = content::is_base_game(&options.wad);
    paths.insert(if is_base_game { 0 } else { paths.len() }, options.wad.clone());
    let search = if options.no_base_game { BaseGameSearch::Off } else { BaseGameSearch::default() };
    let loaded = load_and_warn(&ContentOptions::new(&paths, search))?;
    let library = &loaded.library;
    let name = library.find_map(options.map.as_deref().unwrap_or(library.first_map()))?;
    let has_other_base_game =
        loaded.has_found_base_game || options.files.iter().any(|path| content::is_base_game(path));
    if library.map_file(name).is_some() || (has_other_base_game && !is_base_game && library.is_base_map(name)) {
        let own = Vec::from_iter(
            library.map_names().filter(|own| library.map_file(own).is_none() && !library.is_base_map(own)),
        );
        match own.is_empty() {
            true => bail!("{shown}: this WAD has no maps; give a WAD that has the map"),
            false => bail!("{shown}: there is no map {name:?} in it; its maps are {}", own.join(", ")),
        }
    }

    let Import { text, left_out } = formats::import(library, Some(name))?;
    let kind = OutputKind::ImportedMap { map_name: name };
    OutputFile { path: out, kind, input: Some(&options.wad), force: options.force }.write(text.as_bytes())?;
    let done = report(&format!("Imported {name} as {}.", out.display()), &left_out);
    let words = Vec::from_iter(std::iter::once(out).chain(&paths).map(|path| shell_quote(path)));
    super::print(format!("{done}\nTo make a WAD of it: pilaster export {} --out new.wad", words.join(" ")))
}

/// What `import` and `export` print: a sentence, and then what was lost.
pub(super) fn report(done: &str, left_out: &[String]) -> String {
    if left_out.is_empty() {
        return format!("{done} Nothing is left out.");
    }
    format!("{done} Left out or changed:\n  {}", left_out.join("\n  "))
}
