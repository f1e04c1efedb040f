//! The services that the game provides to a plugin: the log, the picture decoders and the SIMD kernels.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use formats::{PaletteMapper, decode_picture};
use pilaster_api::host::{PictureSource, PluginImage, Services};
use pilaster_api::plugin::Level;
use pilaster_api::world::Picture;
use pilaster_api::{Frame, Palette};
use raster::Kernels;

use crate::{LOG_TARGET, ReadFileFn};
use watch::FileWatch;

const MAX_PICTURE_BYTES: u64 = 512 << 20;

pub struct GameServices {
    pub name: String,
    pub palette: Palette,
    pub kernels: Kernels,
    pub read: ReadFileFn,
    pub folders: Vec<PathBuf>,
    /// Every path at which a picture was looked for, whether or not the file exists.
    pub pictures: Vec<FileWatch>,
}

impl GameServices {
    fn read_picture(&mut self, path: &str) -> Result<formats::File> {
        let places: Vec<PathBuf> = self.folders.iter().map(|folder| folder.join(path)).collect();
        self.pictures.extend(places.iter().map(|place| FileWatch::of_file(place)));
        let found = places.iter().find(|place| place.exists()).ok_or_else(|| {
            let folders = Vec::from_iter(self.folders.iter().map(|folder| folder.display().to_string()));
            anyhow!("there is no picture {path:?}; put it in {}", folders.join(" or "))
        })?;
        (self.read)(found, MAX_PICTURE_BYTES, "a picture")
    }
}

impl Services for GameServices {
    fn log(&mut self, level: Level, text: &str) {
        let level = match level {
            Level::Error => log::Level::Error,
            Level::Warning => log::Level::Warn,
            Level::Debug => log::Level::Debug,
            _ => log::Level::Info,
        };
        log::log!(target: LOG_TARGET, level, "plugin {}: {text}", self.name);
    }

    fn picture(&mut self, source: PictureSource<'_>) -> Result<Vec<PluginImage>, String> {
        let mut mapper = PaletteMapper::new(self.palette.clone());
        let animation = match source {
            PictureSource::Memory { name, bytes } => decode_picture(name, bytes, &mut mapper),
            PictureSource::Folder { path } => {
                let file = self.read_picture(path).map_err(|error| format!("{error:#}"))?;
                decode_picture(&file.name, &file.bytes, &mut mapper)
            }
        };
        let image = |(Picture { width, height, indices, opaque, .. }, ends): (Picture, u64)| PluginImage {
            width,
            height,
            indices,
            opaque,
            end_ms: ends,
        };
        Ok(animation.map_err(|error| error.to_string())?.into_timed_frames().into_iter().map(image).collect())
    }

    fn recolour(&mut self, rows: &mut dyn Iterator<Item = &mut [u8]>, table: &[u8; 256]) {
        for row in rows {
            self.kernels.recolour(row, table);
        }
    }

    fn recolour_by_depth(&mut self, frame: &mut Frame<'_>, depth: &[u16], tables: &[[u8; 256]], scale: u16) {
        for (depths, row) in depth.chunks_exact(frame.width()).zip(frame.rows_mut()) {
            self.kernels.recolour_by_depth(row, depths, tables, scale);
        }
    }
}
