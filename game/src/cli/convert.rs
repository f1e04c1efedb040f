//! `pilaster convert`: converts a picture to the game's palette, as the engine does when it loads one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::{ColourMerge, Colouring, Library, MAX_WAD_BYTES, PngStrip};
use pilaster_api::Palette;

use super::output::parse_png_path;
use crate::cli::output::{OutputFile, OutputKind};
use session::content;
use session::files;

const MAX_PICTURE_BYTES: u64 = 512 << 20;
const PALETTE_HINT: &str =
    "give a game folder, a WAD with a PLAYPAL, a 256-pixel or indexed picture, or a .pal, .act or .gpl file";

#[derive(Args)]
pub struct ConvertArgs {
    /// A GIF, JPEG, PCX or PNG
    picture: PathBuf,
    /// The indexed picture to write, with the frames left to right
    #[arg(long, value_name = "PNG", value_parser = PathBufValueParser::new().try_map(parse_png_path))]
    out: PathBuf,
    /// The palette: a game folder, a WAD, a 256-pixel or indexed picture, or a .pal, .act or .gpl file
    /// [default: the built-in game's palette]
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// Dither: mix the palette's colours to approximate the colours that it lacks
    #[arg(long)]
    dither: bool,
    /// Replace the file even if this command did not make it
    #[arg(long)]
    force: bool,
}

pub fn run(ConvertArgs { picture, out, palette, dither, force }: ConvertArgs) -> Result<()> {
    let file = files::read(&picture, MAX_PICTURE_BYTES, "a picture")?;
    let palette = match palette {
        Some(path) if !path.is_dir() => palette_in_file(&path)?,
        folder => content::load(folder.as_slice())?.library.palette().context("the game has no palette")?.clone(),
    };
    let colouring = if dither { Colouring::Dithered } else { Colouring::Nearest };
    let PngStrip { png, frames, frame_size: [width, height], merge } =
        PngStrip::new(&file.name, &file.bytes, &palette, colouring)?;
    if let Some(ColourMerge { from, into, pixels }) = merge {
        log::warn!(
            "{}: it uses all 256 colours and has holes, so the holes take index {from}, whose {pixels} pixel(s) become {into}",
            file.name
        );
    }
    log::info!("{}: {frames} frame(s) of {width}x{height}", file.name);
    OutputFile { path: &out, kind: OutputKind::ConvertedPicture, input: Some(&picture), force }.write(&png)
}

fn palette_in_file(path: &Path) -> Result<Palette> {
    let file = files::read(path, MAX_WAD_BYTES, "a palette")?;
    let (palette, problem) = if formats::is_wad(&file.bytes) {
        let mut library = Library::default();
        library.add_wad(file)?;
        (library.palette().cloned(), "this WAD has no PLAYPAL")
    } else {
        (formats::decode_any_palette(&file.name, &file.bytes)?, "this is not a palette")
    };
    palette.with_context(|| format!("{}: {problem}; {PALETTE_HINT}", path.display()))
}
