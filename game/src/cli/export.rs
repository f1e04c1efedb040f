//! `pilaster export`: converts a TOML map to a WAD in Doom's format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::{File, Library, WadArchive};
use session::content::{self, BaseGameSearch, ContentOptions};
use session::files;

use super::compile::{DEFAULT_MAP_MARKER, parse_wad_path};
use super::content_args::load_and_warn;
use super::output::{OutputFile, OutputKind};
use crate::installed_games::resolve_wad_name;

#[derive(Args)]
pub struct ExportArgs {
    /// The TOML map
    #[arg(value_name = "MAP.toml")]
    input: PathBuf,
    /// The base game, and the WADs, zips and game folders that have the map's art and rules. Later files override earlier ones
    #[arg(value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    files: Vec<PathBuf>,
    /// The WAD to write
    #[arg(long, value_name = "WAD", value_parser = PathBufValueParser::new().try_map(parse_wad_path))]
    out: PathBuf,
    /// The map's name in the WAD [default: the map's `doom_map`, or MAP01]
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// Replace the file even if this command did not make it
    #[arg(long)]
    force: bool,
}

pub struct ExportedWad {
    pub bytes: Vec<u8>,
    /// A phrase for each kind of feature that was left out or changed.
    pub left_out: Vec<String>,
}

pub fn run(options: ExportArgs) -> Result<()> {
    let input = &options.input;
    ensure!(
        files::has_extension(input, "toml") && !input.is_dir(),
        "{}: this is not a TOML map; give the map first, and then the files that it needs",
        input.display()
    );
    let map = files::read(input, files::MAX_FILE_BYTES, "a map")?;
    let marker = marker_for(&map, options.map.as_deref()).context("--map")?;
    let ExportedWad { bytes, left_out } = export_map(&map, input, &options.files, &marker)?;
    let kind = OutputKind::ExportedMap;
    OutputFile { path: &options.out, kind, input: Some(input), force: options.force }.write(&bytes)?;
    super::print(super::import::report(&format!("Exported {marker} to {}.", options.out.display()), &left_out))
}

/// Loads the files, the game folder that the map at `path` is in, and the map.
fn load(map: &File, path: &Path, files: &[PathBuf], search: BaseGameSearch) -> Result<Library> {
    let mut paths = files.to_owned();
    paths.sort_by_cached_key(|path| !content::is_base_game(path));
    if !paths.iter().any(|path| path.is_dir()) {
        paths.extend(content::game_folder_of_map(&std::path::absolute(path)?).map(Path::to_owned));
    }
    paths.extend(saved_map(path));
    let mut loaded = load_and_warn(&ContentOptions::new(&paths, search))?;
    loaded.library.add_map(&path.file_stem().unwrap_or_default().to_string_lossy(), map.clone());
    Ok(loaded.library)
}

/// The map name for which a base game is loaded with the map's files. A base game's textures would hide a game's own
/// textures of the same names, so it joins them only where needed.
fn name_needing_base_game(doom_map: Option<String>, files: &[PathBuf], marker: &str) -> Option<String> {
    let has_wads = files.iter().any(|path| !path.is_dir() && !files::has_extension(path, "toml"));
    doom_map.or_else(|| has_wads.then(|| marker.to_owned()))
}

/// The map's path, if the map has been saved. The search for a base game looks beside each path that is loaded.
fn saved_map(path: &Path) -> Option<PathBuf> {
    (path.is_file() && files::has_extension(path, "toml")).then(|| path.to_owned())
}

/// The map's name in the WAD.
pub fn marker_for(map: &File, name: Option<&str>) -> Result<String> {
    let own = formats::doom_map_name(map);
    match name {
        None => Ok(own.unwrap_or_else(|| DEFAULT_MAP_MARKER.into())),
        Some(name) => (own.filter(|own| own.eq_ignore_ascii_case(name)).or_else(|| WadArchive::marker_name(name)))
            .ok_or_else(|| anyhow!("{name:?} cannot be a map's name; use up to 8 letters and digits, as in MAP01")),
    }
}

/// Makes a WAD of the TOML map at `path`, with the art and rules of `files` and of the map's game. If those have no base
/// game, an installed one is used.
pub fn export_map(map: &File, path: &Path, files: &[PathBuf], marker: &str) -> Result<ExportedWad> {
    let doom_map = formats::doom_map_name(map);
    let is_doom_map = doom_map.is_some();
    let sought = name_needing_base_game(doom_map, files, marker);
    let library = &load(map, path, files, sought.clone().map_or(BaseGameSearch::Off, BaseGameSearch::ForMapNamed))?;
    let found;
    let doom = if library.wads().iter().any(content::holds_base_game) {
        library
    } else {
        let has_failed = sought.as_deref() == Some(marker);
        let search = if has_failed { BaseGameSearch::Off } else { BaseGameSearch::ForMapNamed(marker.to_owned()) };
        found = content::load_with(&ContentOptions::new(saved_map(path).as_slice(), search))?.library;
        &found
    };
    // A Doom map's names have their numbers in Doom's rules, which come with the first WAD.
    let mut library = library.clone();
    if is_doom_map && library.wads().is_empty() {
        content::add_map_rules(&mut library)?;
    }
    let export = formats::export(map, &library, doom, marker)?;
    let bytes = if export.has_nodes { export.wad.bytes.to_vec() } else { with_nodes(export.wad)? };
    Ok(ExportedWad { bytes, left_out: export.left_out })
}

fn with_nodes(wad: File) -> Result<Vec<u8>> {
    let place = wad.name.clone();
    let archive = WadArchive::open(wad)?;
    let source = archive.read(0)?;
    let map = &source.reading.map;
    let tree = bsp::build(map, |_| {}).context(place)?;
    let mut compiled = source.with_tree(&tree, || bsp::outlines(&tree, map.bounds()))?;
    archive.replace_old_tables(&mut compiled, source.blank_reject());
    Ok(archive.write(&[compiled])?)
}
