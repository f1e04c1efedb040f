//! The methods with which a plugin loads and makes its pictures and sounds.

use super::{Picture, Result, Setup, Sound};
use crate::abi::{self, Text};

/// Pictures.
impl Setup<'_> {
    /// Loads a GIF, JPEG, PNG or PCX file. The game reloads the plugin when the file changes.
    ///
    /// A relative path is looked for in the library's folder, then in the crate whose `target` folder holds the
    /// library, and then beside config.toml.
    pub fn load_picture(&mut self, path: &str) -> Result<Picture> {
        self.loaded(fetch!(self.link, load_picture(Text::new(path))))
    }

    /// Decodes a GIF, JPEG, PNG or PCX file from its bytes, such as those from `include_bytes!`. `name` is used in
    /// messages.
    pub fn decode_picture(&mut self, name: &str, bytes: &[u8]) -> Result<Picture> {
        self.loaded(fetch!(self.link, decode_picture(Text::new(name), bytes.as_ptr(), bytes.len())))
    }

    /// Makes a picture of up to 8192x8192. `pixel` returns the colour at x and y, or `None` for a transparent pixel.
    pub fn make_picture(
        &mut self,
        width: u32,
        height: u32,
        mut pixel: impl FnMut(u32, u32) -> Option<[u8; 3]>,
    ) -> Result<Picture> {
        crate::host::check_picture_size(width, height)?;
        let with_alpha = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
        let rgba: Vec<[u8; 4]> =
            (0..width * height).map(|at| pixel(at % width, at / width).map_or([0; 4], with_alpha)).collect();
        self.loaded(fetch!(self.link, make_picture(width, height, rgba.as_ptr().cast())))
    }

    /// Makes a picture from one rectangle of another, such as a cell of a sprite sheet: its x, y, width and height.
    pub fn crop_picture(&mut self, picture: Picture, [x, y, width, height]: [u32; 4]) -> Result<Picture> {
        self.loaded(fetch!(self.link, copy_picture(picture.id, x, y, width, height, false)))
    }

    /// Makes a copy of a picture with left and right swapped.
    pub fn mirror_picture(&mut self, picture: Picture) -> Result<Picture> {
        self.loaded(fetch!(self.link, copy_picture(picture.id, 0, 0, picture.width, picture.height, true)))
    }

    /// Makes an animation that shows each picture for `seconds`. The pictures may have rotations.
    pub fn make_animation(&mut self, frames: &[Picture], seconds: f32) -> Result<Picture> {
        let ids = Vec::from_iter(frames.iter().map(|picture| picture.id));
        let milliseconds = (seconds * 1000.0).round() as u32;
        self.loaded(fetch!(self.link, make_animation(ids.as_ptr(), ids.len(), milliseconds)))
    }

    /// Makes a picture that looks different from each side. The first picture is the front, and the others go
    /// anticlockwise round it in equal steps, like the game's own eight. The pictures may be animated.
    pub fn make_rotations(&mut self, rotations: &[Picture]) -> Result<Picture> {
        let ids = Vec::from_iter(rotations.iter().map(|picture| picture.id));
        self.loaded(fetch!(self.link, make_rotations(ids.as_ptr(), ids.len())))
    }
}

/// Sounds and other files. A path is found as [`load_picture`](Self::load_picture) finds one, and is watched too.
impl Setup<'_> {
    /// Loads a WAV, Ogg Vorbis, MP3 or FLAC file.
    pub fn load_sound(&mut self, path: &str) -> Result<Sound> {
        self.loaded(fetch!(self.link, load_sound(Text::new(path))))
    }

    /// Decodes a sound file from its bytes, such as those from `include_bytes!`. `name` is used in
    /// messages.
    pub fn decode_sound(&mut self, name: &str, bytes: &[u8]) -> Result<Sound> {
        self.loaded(fetch!(self.link, decode_sound(Text::new(name), bytes.as_ptr(), bytes.len())))
    }

    /// Makes a sound from mono samples between -1 and 1, with `rate` samples a second.
    pub fn make_sound(&mut self, rate: u32, samples: &[f32]) -> Result<Sound> {
        self.loaded(fetch!(self.link, make_sound(rate, samples.as_ptr(), samples.len())))
    }

    /// Reads any file of the plugin's.
    pub fn read_file(&mut self, path: &str) -> Result<Vec<u8>> {
        let mut length = 0;
        let first = call!(self.link, read_file(Text::new(path), &mut length));
        // SAFETY: the game guarantees that `first` points to `length` bytes until this callback returns.
        self.loaded((!first.is_null()).then(|| unsafe { abi::slice(first, length) }.to_vec()))
    }

    /// The sorted paths of the files in a folder, ready to be loaded. Folders and hidden files are left out.
    pub fn list_files(&mut self, folder: &str) -> Result<Vec<String>> {
        let mut count = 0;
        let first = call!(self.link, list_files(Text::new(folder), &mut count));
        // SAFETY: the game guarantees that `first` points to `count` strings until this callback returns.
        let paths = self.loaded((!first.is_null()).then(|| unsafe { abi::slice(first, count) }))?;
        Ok(paths.iter().map(|path| path.as_str().to_owned()).collect())
    }

    fn loaded<T>(&self, result: Option<T>) -> Result<T> {
        result.ok_or_else(|| call!(self.link, picture_error()).as_str().into())
    }
}
