//! Saves what is on the screen.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pilaster_api::{Frame, Overlay, OverlayContext, Palette};
use session::files;
use ui::Notices;

use super::palette_flash::graded;
use crate::settings::Config;

const TOPIC: &str = "screenshot";

/// An overlay that draws nothing. It saves the frame as it is so far, and says where.
pub struct Screenshot<'a> {
    pub config: &'a Config,
    /// The frame's colours, with any flash.
    pub colours: &'a [[u8; 3]; 256],
    pub notices: &'a mut Notices,
}

impl Overlay for Screenshot<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let palette = graded(*self.colours, context.palette(), self.config);
        match save(self.config, frame, &palette) {
            Ok(path) => self.notices.add_info(TOPIC.into(), format!("Saved {}", path.display())),
            Err(error) => {
                log::error!("{error:#}");
                self.notices.add_error(TOPIC.into(), format!("{error:#}"));
            }
        }
    }
}

/// Writes to the `screenshots` folder, under the first free number. With no data folder, the current folder is used.
fn save(config: &Config, frame: &Frame<'_>, palette: &Palette) -> Result<PathBuf> {
    let folder = config.data_folder.as_deref().unwrap_or(Path::new("")).join("screenshots");
    let name = config.packed_game.map_or("pilaster", |game| &game.name);
    let mut paths = (1..u32::MAX).map(|number| folder.join(format!("{name}-{number:04}.png")));
    let path = paths.find(|path| !path.exists()).context("the screenshots folder is full")?;
    let pixels = Vec::from_iter(frame.rows().flatten().copied());
    files::replace_with_folders(&path, &formats::encode_png(&pixels, frame.width(), palette)?)?;
    log::info!("saved {}", path.display());
    Ok(path)
}
