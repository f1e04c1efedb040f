//! Saves what is on the screen.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pilaster_api::{Frame, Palette};

use crate::files;

/// In `screenshots`, under the first free number. With no data folder, that is in the current one.
pub fn save(data_folder: Option<&Path>, frame: &Frame<'_>, palette: &Palette) -> Result<PathBuf> {
    let folder = data_folder.unwrap_or(Path::new("")).join("screenshots");
    let mut paths = (1..u32::MAX).map(|number| folder.join(format!("pilaster-{number:04}.png")));
    let path = paths.find(|path| !path.exists()).context("the screenshots folder is full")?;
    let pixels = Vec::from_iter(frame.rows().flatten().copied());
    files::replace_with_folders(&path, &formats::encode_png(&pixels, frame.width(), palette)?)?;
    log::info!("saved {}", path.display());
    Ok(path)
}
