//! The services and the palette that replace the game's in a [`Harness`](super::Harness).

use std::collections::BTreeMap;

use super::Level;
use crate::host::{ColourTables, FileSource, LIGHT_LEVELS, Services, SoundSamples};
use crate::world::{Animation, Picture};
use crate::{Frame, Palette};

/// The palette has every combination of six levels of red, green and blue, and white is the last of them.
pub const WHITE: u8 = 215;

/// The files that a plugin finds in a [`Harness`](super::Harness).
///
/// The SDK has no decoders. So any picture file loads as a white rectangle and any sound as silence, whether or not it
/// has been added here.
#[derive(Clone, Debug)]
pub struct TestFiles {
    /// Each file's bytes, by its path.
    contents: BTreeMap<String, Vec<u8>>,
    picture_size: [usize; 2],
}

impl Default for TestFiles {
    fn default() -> Self {
        Self { contents: BTreeMap::new(), picture_size: [8, 8] }
    }
}

impl TestFiles {
    /// Adds a file, for `list_files` and `read_file`.
    #[must_use]
    pub fn with_file(mut self, path: &str, bytes: &[u8]) -> Self {
        self.contents.insert(path.to_owned(), bytes.to_vec());
        self
    }

    /// Sets the size at which picture files load, so that a sprite sheet can be cut up. The default is 8x8.
    #[must_use]
    pub fn with_picture_size(self, width: usize, height: usize) -> Self {
        Self { picture_size: [width, height].map(|side| side.clamp(1, Picture::MAX_SIDE)), ..self }
    }
}

pub struct TestServices {
    pub log: Vec<(Level, String)>,
    pub files: TestFiles,
}

impl Services for TestServices {
    fn log(&mut self, level: Level, text: &str) {
        self.log.push((level, text.to_owned()));
    }

    fn picture(&mut self, _source: FileSource<'_>) -> Result<Animation, String> {
        let [width, height] = self.files.picture_size;
        Ok(Animation::still(Picture::from_fn(width, height, |_, _| WHITE)))
    }

    fn sound(&mut self, _source: FileSource<'_>) -> Result<SoundSamples, String> {
        Ok(SoundSamples { rate: 22_050, samples: Vec::new() })
    }

    fn read_file(&mut self, path: &str) -> Result<Vec<u8>, String> {
        self.files
            .contents
            .get(path)
            .cloned()
            .ok_or_else(|| format!("there is no file {path:?}; add it to the `TestFiles`"))
    }

    fn list_files(&mut self, folder: &str) -> Result<Vec<String>, String> {
        let folder = folder.trim_end_matches('/');
        let paths = self.files.contents.keys().map(|path| path.rsplit_once('/').unwrap_or(("", path)));
        let names = Vec::from_iter(paths.filter(|&(parent, _)| parent == folder).map(|(_, name)| name.to_owned()));
        if names.is_empty() {
            return Err(format!("there is no folder {folder:?}; add its files to the `TestFiles`"));
        }
        Ok(names)
    }

    fn check_game_action(&self, _name: &str) -> Result<(), String> {
        Ok(())
    }

    fn recolour(&mut self, rows: &mut dyn Iterator<Item = &mut [u8]>, table: &[u8; 256]) {
        for pixel in rows.flatten() {
            *pixel = table[usize::from(*pixel)];
        }
    }

    fn recolour_by_depth(&mut self, frame: &mut Frame<'_>, depth: &[u16], tables: &[[u8; 256]], scale: u16) {
        for (pixel, &depth) in frame.rows_mut().flatten().zip(depth) {
            let table = ((usize::from(depth) * usize::from(scale)) >> 16).min(tables.len() - 1);
            *pixel = tables[table][usize::from(*pixel)];
        }
    }
}

pub fn colours() -> ColourTables {
    let palette = Palette::new(std::array::from_fn(|index| match index {
        0..216 => [index / 36, index / 6 % 6, index % 6].map(|level| level as u8 * 51),
        _ => [((index - 215) * 255 / 41) as u8; 3],
    }));
    let light = std::array::from_fn(|level| palette.tint([0; 3], level as f32 / LIGHT_LEVELS as f32));
    ColourTables::new(palette, light)
}
