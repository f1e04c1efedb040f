//! The services that the game provides to a plugin: the log, its files, the decoders and the SIMD kernels.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::{File, PaletteMapper, decode_picture, decode_sound, unknown_name_message};
use pilaster_api::Frame;
use pilaster_api::host::{FileSource, Services, SoundSamples};
use pilaster_api::plugin::Level;
use pilaster_api::world::Animation;
use raster::Kernels;
use watch::FileWatch;

use crate::{LOG_TARGET, ReadFileFn};

pub const MAX_FILE_BYTES: u64 = 512 << 20;

pub struct GameServices {
    pub name: String,
    pub mapper: PaletteMapper,
    pub kernels: Kernels,
    pub read: ReadFileFn,
    pub game_actions: Arc<[&'static str]>,
    /// The folders in which the plugin's files are looked for, in order.
    pub folders: Vec<PathBuf>,
    /// Every path at which a file or a folder was looked for, whether or not it exists.
    pub watches: Vec<FileWatch>,
}

impl GameServices {
    /// Finds a file or a folder, and watches each place where it might be. `watch` makes the watch for one place.
    fn find(&mut self, path: &str, what: &str, watch: fn(&Path) -> FileWatch) -> Result<PathBuf, String> {
        for place in self.folders.iter().map(|folder| folder.join(path)) {
            self.watches.push(watch(&place));
            if place.exists() {
                return Ok(place);
            }
        }
        let mut folders = Vec::from_iter(self.folders.iter().map(|folder| folder_name(folder)));
        folders.dedup();
        Err(format!("there is no {what} {path:?}; put it in {}", folders.join(" or ")))
    }

    fn read(&mut self, source: FileSource<'_>, what: &str) -> Result<File, String> {
        match source {
            FileSource::Memory { name, bytes } => Ok(File::new(name, bytes.to_vec())),
            FileSource::Folder { path } => {
                let place = self.find(path, what, FileWatch::of_file)?;
                (self.read)(&place, MAX_FILE_BYTES, &format!("a {what}")).map_err(|error| format!("{error:#}"))
            }
        }
    }
}

/// The folder of a file that was named without one is an empty path, which would show as nothing in a message.
pub fn folder_name(folder: &Path) -> String {
    if folder.as_os_str().is_empty() { "the current folder".into() } else { folder.display().to_string() }
}

/// The sorted names of the files in a folder. Hidden files, which systems and editors leave about, are left out.
fn file_names(folder: &Path) -> std::io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_file() && !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

fn watch_folder(folder: &Path) -> FileWatch {
    let folder = folder.to_owned();
    FileWatch::of_files(move || {
        let files = file_names(&folder).unwrap_or_default().into_iter().map(|name| folder.join(name));
        files.chain([folder.clone()]).collect()
    })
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

    fn picture(&mut self, source: FileSource<'_>) -> Result<Animation, String> {
        let file = self.read(source, "picture")?;
        decode_picture(&file.name, &file.bytes, &mut self.mapper).map_err(|error| error.to_string())
    }

    fn sound(&mut self, source: FileSource<'_>) -> Result<SoundSamples, String> {
        decode_sound(&self.read(source, "sound")?).map_err(|error| error.to_string())
    }

    fn read_file(&mut self, path: &str) -> Result<Vec<u8>, String> {
        Ok(self.read(FileSource::Folder { path }, "file")?.bytes.to_vec())
    }

    fn list_files(&mut self, folder: &str) -> Result<Vec<String>, String> {
        let place = self.find(folder, "folder", watch_folder)?;
        file_names(&place).map_err(|error| format!("cannot read the folder {}: {error}", place.display()))
    }

    fn check_game_action(&self, name: &str) -> Result<(), String> {
        if self.game_actions.contains(&name) {
            return Ok(());
        }
        Err(unknown_name_message("game action", name, self.game_actions.iter().copied()))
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
