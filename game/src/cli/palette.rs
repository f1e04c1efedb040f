//! `pilaster palette`: builds a palette and its light tables from a game's own pictures.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::{BuiltPalette, ColourError, Library, PaletteRequest, fold_name};
use session::content::installed_games::resolve_wad_name;
use session::{content, files};

use super::output::{OutputFile, OutputKind, parse_png_path};

const PALETTE_FILE: &str = "palette.png";
const LIGHT_TABLES_FILE: &str = "light-tables.png";
const PREVIEW_FILE: &str = "palette-preview.png";

#[derive(Args)]
pub struct PaletteArgs {
    /// The game folder, which gets palette.png and light-tables.png
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A WAD, zip or folder that is loaded before the game, and whose art the game uses
    #[arg(long = "with", value_name = "FILE", value_parser = PathBufValueParser::new().map(resolve_wad_name))]
    base_files: Vec<PathBuf>,
    /// Where to write the preview [default: DIR/palette-preview.png]
    #[arg(long, value_name = "PNG", value_parser = PathBufValueParser::new().try_map(parse_png_path))]
    preview: Option<PathBuf>,
    /// Write only the preview, and leave the game as it is
    #[arg(long)]
    preview_only: bool,
    /// Replace the files even if this command did not make them
    #[arg(long)]
    force: bool,
}

pub fn run(PaletteArgs { folder, base_files, preview, preview_only, force }: PaletteArgs) -> Result<()> {
    ensure!(folder.is_dir(), "{}: this is not a folder; give a game's folder", folder.display());
    let mut paths = vec![preview.unwrap_or_else(|| folder.join(PREVIEW_FILE))];
    refuse_preview_in_game(&paths[0], &folder)?;
    if !preview_only {
        paths.extend([path_to_write(&folder, PALETTE_FILE)?, path_to_write(&folder, LIGHT_TABLES_FILE)?]);
    }
    let outputs =
        Vec::from_iter(paths.iter().map(|path| OutputFile { path, kind: OutputKind::Palette, input: None, force }));
    // The palette and its tables belong together, so nothing is written unless all can be.
    for output in &outputs {
        output.check()?;
        files::check_writable(output.path)?;
    }

    let built = build(&folder, &base_files)?;
    for error in &built.skipped {
        log::warn!("{error} (the game does not use this picture, so the palette is built without it)");
    }
    for (output, png) in outputs.iter().zip([&built.preview_png, &built.palette_png, &built.light_tables_png]) {
        output.write(png)?;
    }
    super::print(report(&built, &paths))
}

fn build(folder: &Path, base_files: &[PathBuf]) -> Result<BuiltPalette> {
    let base_palette = content::load(base_files)?.library.palette().context("the game has no palette")?.clone();
    let folder_files = content::read_folder(folder)?;
    let library = content::load_with_folder(base_files, folder_files.clone())?.library;
    Ok(formats::build_palette(&PaletteRequest {
        library: &library,
        folder_name: &folder.display().to_string(),
        folder_files: &folder_files,
        base_palette: &base_palette,
        interface_colours: &ui::interface_colours(),
    })?)
}

/// The path of one of the game's files, in the letter case that the file already has. A game cannot have that file in
/// two formats, so another format is refused.
fn path_to_write(folder: &Path, name: &str) -> Result<PathBuf> {
    let stem = name.trim_end_matches("png");
    let is_same_role = |path: &str| Library::reads_path(path) && fold_name(path).starts_with(stem);
    let Some(existing) = content::list_folder(folder)?.into_iter().find(|file| is_same_role(&file.relative_path))
    else {
        return Ok(folder.join(name));
    };
    ensure!(
        fold_name(&existing.relative_path) == name,
        "{}: the new {name} would clash with this file; rename or remove it",
        existing.path.display()
    );
    Ok(existing.path)
}

fn refuse_preview_in_game(preview: &Path, folder: &Path) -> Result<()> {
    let real_path =
        || Some(std::path::absolute(preview).ok()?.parent()?.canonicalize().ok()?.join(preview.file_name()?));
    let in_game =
        || Some(real_path()?.strip_prefix(folder.canonicalize().ok()?).ok()?.to_string_lossy().replace('\\', "/"));
    ensure!(
        !in_game().is_some_and(|path| Library::reads_path(&path)),
        "{}: the game would read this file as one of its own; choose another place for the preview",
        preview.display()
    );
    Ok(())
}

fn report(built: &BuiltPalette, written: &[PathBuf]) -> String {
    let row = |label: String, ColourError { before, after }| format!("{label:<44}{before:>7.2}{after:>7.2}");
    let mut lines = vec![
        format!("{:<44}{:>7}{:>7}", "Mean colour error (RGB distance)", "before", "after"),
        row(format!("  the game's {} picture(s)", built.own_pictures), built.own_error),
        row("  the same, over all light levels".into(), built.shaded_error),
    ];
    if built.borrowed_pictures > 0 {
        lines.push(row(
            format!("  {} other picture(s) that the game uses", built.borrowed_pictures),
            built.borrowed_error,
        ));
    }
    lines.extend(written.iter().map(|path| format!("Wrote {}", path.display())));
    lines.join("\n")
}
