//! Builds a palette and its light tables from a game's pictures.
//!
//! 1. `sources` finds the game's own pictures, and the pictures that the game borrows from the files under it.
//! 2. `histogram` counts their colours, and adds the darker colours that they fade through.
//! 3. `quantizer` chooses the 256 colours, and `shading` makes the light tables.
//! 4. `preview` draws a sheet for a person to judge them by.
//!
//! No step uses chance, threads or hash order, so the same pictures always give the same files.

mod histogram;
mod preview;
mod quantizer;
mod shading;
mod sources;

use codecs::picture::{TrueColourPicture, decode_true_colour, encode_light_tables};
use pilaster_api::Palette;

use self::histogram::{ExactCounts, Histogram};
use self::preview::{Preview, Thumbnail};
use self::sources::PictureSources;
use crate::appearance::tables::fade_to_black;
use crate::{FolderFile, FormatError, Library, PaletteMapper, Result, encode_png};

/// If the game's own pictures have no more colours than this, the palette keeps each of them exactly.
const MAX_EXACT_COLOURS: usize = 128;
/// However many borrowed pictures there are, they count for at most this much of the game's own.
const MAX_BORROWED_WEIGHT: f64 = 0.6;
/// Black, white, and the magenta of the placeholder for a missing picture.
const BASIC_COLOURS: [[u8; 3]; 3] = [[0; 3], [255; 3], [255, 0, 255]];
const OWN_THUMBNAILS: usize = 6;
const BORROWED_THUMBNAILS: usize = 2;

/// What a palette is built from.
pub struct PaletteRequest<'a> {
    /// The game, with all the files under it.
    pub library: &'a Library,
    /// The name of the game's folder, for messages.
    pub folder_name: &'a str,
    pub folder_files: &'a [FolderFile],
    /// The palette of the files under the game, which the borrowed pictures were made for.
    pub base_palette: &'a Palette,
    /// The colours that the HUD and the menus need.
    pub interface_colours: &'a [[u8; 3]],
}

/// The mean distance in RGB from a pixel's true colour to the one that is shown. Each channel runs from 0 to 255.
#[derive(Clone, Copy)]
pub struct ColourError {
    /// The error with the game's present palette and light tables.
    pub before: f64,
    pub after: f64,
}

pub struct BuiltPalette {
    pub palette_png: Vec<u8>,
    pub light_tables_png: Vec<u8>,
    pub preview_png: Vec<u8>,
    /// An error for each damaged picture that was left out, because the game does not use it.
    pub skipped: Vec<FormatError>,
    pub own_pictures: usize,
    pub borrowed_pictures: usize,
    /// For the game's own pictures in full light.
    pub own_error: ColourError,
    /// For the game's own pictures, over all the light tables.
    pub shaded_error: ColourError,
    pub borrowed_error: ColourError,
}

/// The colours of some pictures.
struct ColourSurvey {
    weighted: Histogram,
    counts: ExactCounts,
    thumbnails: Vec<Thumbnail>,
    skipped: Vec<FormatError>,
}

impl ColourSurvey {
    fn new() -> Self {
        Self { weighted: Histogram::new(), counts: ExactCounts::new(), thumbnails: Vec::new(), skipped: Vec::new() }
    }

    /// A picture counts as the square root of its pixels, so that one large photo does not outweigh all the sprites.
    /// The frames of an animation count for less and less.
    fn add(&mut self, picture: &TrueColourPicture, frame: usize) {
        let opaque_pixels = picture.pixels.iter().flatten().count();
        let weight = 1.0 / (opaque_pixels as f64).sqrt() / (frame + 1) as f64;
        for &colour in picture.pixels.iter().flatten() {
            self.weighted.add(colour.map(f64::from), weight);
            self.counts.add(colour);
        }
    }

    fn of_own(sources: &PictureSources<'_>) -> Result<Self> {
        let mut survey = Self::new();
        for (index, (name, file)) in sources.own.iter().enumerate() {
            let mut frame = 0;
            let decoded = decode_true_colour(&file.name, &file.bytes, &mut |picture| {
                survey.add(&picture, frame);
                if frame == 0 && is_shown(index, sources.own.len(), OWN_THUMBNAILS) {
                    survey.thumbnails.push(Thumbnail::new(name, &picture));
                }
                frame += 1;
            });
            match decoded {
                Err(error) if sources.used_files.contains(&file.name) => return Err(error),
                Err(error) => survey.skipped.push(error),
                Ok(()) => {}
            }
        }
        Ok(survey)
    }

    fn of_borrowed(sources: &PictureSources<'_>, palette: &Palette) -> Self {
        let mut survey = Self::new();
        for (index, (name, animation)) in sources.borrowed.iter().enumerate() {
            for (frame, picture) in animation.frames().enumerate() {
                let pixels = picture.indices.iter().zip(&picture.opaque);
                let pixels = pixels.map(|(&index, opaque)| opaque.then(|| palette.colours()[usize::from(index)]));
                let picture = TrueColourPicture { size: [picture.width, picture.height], pixels: pixels.collect() };
                survey.add(&picture, frame);
                if frame == 0 && is_shown(index, sources.borrowed.len(), BORROWED_THUMBNAILS) {
                    survey.thumbnails.push(Thumbnail::new(&format!("{name} (not the game's own)"), &picture));
                }
            }
        }
        survey
    }
}

/// Whether an item is one of `shown` that are spread evenly through a list of `count`.
fn is_shown(index: usize, count: usize, shown: usize) -> bool {
    (0..shown).any(|place| place * count / shown == index)
}

pub fn build_palette(request: &PaletteRequest<'_>) -> Result<BuiltPalette> {
    let sources = PictureSources::find(request)?;
    let own = ColourSurvey::of_own(&sources)?;
    if own.counts.colours().is_empty() {
        let message = "this game has no pictures to build a palette from; put some in textures/ or sprites/";
        return Err(own.skipped.first().cloned().unwrap_or_else(|| FormatError::new(request.folder_name, message)));
    }
    let borrowed = ColourSurvey::of_borrowed(&sources, request.base_palette);

    let mut fixed = [&BASIC_COLOURS, request.interface_colours, &sources.key_colours].concat();
    if own.counts.colours().len() <= MAX_EXACT_COLOURS {
        fixed.extend(own.counts.colours());
    }
    let borrowed_weight = (MAX_BORROWED_WEIGHT * own.weighted.weight() / borrowed.weighted.weight()).min(1.0);
    let mut wanted = Histogram::new();
    wanted.add_with_shades(&own.weighted, 1.0);
    wanted.add_with_shades(&borrowed.weighted, borrowed_weight);
    wanted.add_spare_colours();
    let palette = quantizer::choose_palette(wanted.samples(), &fixed);
    let tables = shading::light_tables(&palette);

    let old_palette = request.library.palette().unwrap_or(request.base_palette);
    let old_tables = request.library.given_light_tables().copied();
    let old_tables = old_tables
        .unwrap_or_else(|| fade_to_black(old_palette.colours(), &mut PaletteMapper::new(old_palette.clone())));
    let error_of = |counts: &ExactCounts| ColourError {
        before: counts.mean_error(old_palette),
        after: counts.mean_error(&palette),
    };
    let own_samples = own.weighted.samples();
    let shaded_error = ColourError {
        before: shading::mean_error(&own_samples, old_palette, &old_tables),
        after: shading::mean_error(&own_samples, &palette, &tables),
    };
    let thumbnails = Vec::from_iter(own.thumbnails.iter().chain(&borrowed.thumbnails));
    let preview = Preview { palette: &palette, tables: &tables, old_palette, thumbnails: &thumbnails };
    let encoded = |png: std::io::Result<Vec<u8>>| png.map_err(|fault| FormatError::new(request.folder_name, fault));
    Ok(BuiltPalette {
        palette_png: encoded(encode_png(&Vec::from_iter(0..=u8::MAX), 16, &palette))?,
        light_tables_png: encoded(encode_light_tables(&tables, &palette))?,
        preview_png: encoded(preview.to_png())?,
        skipped: own.skipped.clone(),
        own_pictures: sources.own.len() - own.skipped.len(),
        borrowed_pictures: sources.borrowed.len(),
        own_error: error_of(&own.counts),
        shaded_error,
        borrowed_error: error_of(&borrowed.counts),
    })
}
