//! `pilaster convert`: a picture as the engine sees it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use formats::{Colouring, Library, MAX_WAD_BYTES, Merge, Strip};
use pilaster_api::Palette;

use super::arguments::png_path;
use crate::files;
use crate::output::{Output, OutputKind};
use crate::stack;

const MAX_PICTURE_BYTES: u64 = 512 << 20;
const WHAT_PALETTES_ARE: &str =
    "give a game folder, a WAD with a PLAYPAL, a 256-pixel or indexed picture, or a .pal, .act or .gpl file";

#[derive(Args)]
pub struct Convert {
    /// A GIF, PCX or PNG
    picture: PathBuf,
    /// The indexed picture to write, with the frames left to right
    #[arg(long, value_name = "PNG", value_parser = PathBufValueParser::new().try_map(png_path))]
    out: PathBuf,
    /// A game folder, a WAD, a 256-pixel or indexed picture, or a .pal, .act or .gpl [default: the built-in game's]
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// Mix the palette's colours to stand for those that it lacks
    #[arg(long)]
    dither: bool,
    /// Replace the file even if this command did not make it
    #[arg(long)]
    force: bool,
}

pub fn run(Convert { picture, out, palette, dither, force }: Convert) -> Result<()> {
    let file = files::read(&picture, MAX_PICTURE_BYTES, "a picture")?;
    let palette = match palette {
        Some(path) if !path.is_dir() => palette_in_file(&path)?,
        folder => stack::of(folder.as_slice())?.library.palette().context("the game has no palette")?.clone(),
    };
    let colouring = if dither { Colouring::Dithered } else { Colouring::Nearest };
    let Strip { png, frames, frame_size: [width, height], merge } =
        Strip::new(&file.name, &file.bytes, &palette, colouring)?;
    if let Some(Merge { from, into, pixels }) = merge {
        log::warn!(
            "{}: it uses all 256 colours and has holes, so the holes take index {from}, whose {pixels} pixel(s) become {into}",
            file.name
        );
    }
    log::info!("{}: {frames} frame(s) of {width}x{height}", file.name);
    Output { path: &out, kind: OutputKind::ConvertedPicture, input: Some(&picture), force }.write(&png)
}

fn palette_in_file(path: &Path) -> Result<Palette> {
    let file = files::read(path, MAX_WAD_BYTES, "a palette")?;
    let (palette, fault) = if formats::is_wad(&file.bytes) {
        let mut library = Library::default();
        library.add_wad(file)?;
        (library.palette().cloned(), "this WAD has no PLAYPAL")
    } else {
        (formats::decode_any_palette(&file.name, &file.bytes)?, "this is no palette")
    };
    palette.with_context(|| format!("{}: {fault}; {WHAT_PALETTES_ARE}", path.display()))
}
