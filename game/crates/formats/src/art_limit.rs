//! Refuses a map whose pictures would not fit in memory. Only the pictures' headers are read, so the check is fast.

use std::collections::{BTreeMap, BTreeSet};

use codecs::picture::{checked_size, declared_size, is_png_or_jpeg};
use world::{Map, Picture, Rules, TextureUse};

use crate::library::TextureSource;
use crate::name::sprite_name;
use crate::wad::Lump;
use crate::{File, FormatError, Library, Result, fold_name, used_frames};

/// The limit on the total pixels of all textures and sprites that one map uses.
pub const MAX_PIXELS: usize = 2 * Picture::MAX_PIXELS;
/// The memory that one pixel needs, counting its picture and the renderer's row-major and column-major copies.
const BYTES_PER_PIXEL: usize = 5;

/// The number of pixels in each picture, keyed by the name that messages use for the picture.
#[derive(Default)]
struct PixelCounts(BTreeMap<String, usize>);

impl PixelCounts {
    /// Ignores a picture with no valid size. That error is reported when the picture is decoded.
    fn add(&mut self, name: String, size: Option<[usize; 2]>) {
        if let Some([width, height]) = size.filter(|&[width, height]| checked_size(width, height).is_ok()) {
            self.0.insert(name, width * height);
        }
    }

    fn add_file(&mut self, file: &File) {
        self.add(file.name.clone(), declared_size(&file.bytes));
    }

    fn add_lump(&mut self, lump: &Lump, raw_size: Option<[usize; 2]>) {
        self.add(lump.place(), if is_png_or_jpeg(lump.bytes()) { declared_size(lump.bytes()) } else { raw_size });
    }
}

pub fn check(library: &Library, map: &Map, rules: &Rules) -> Result<()> {
    let PixelCounts(sizes) = measure(library, map, rules);
    let pixels: usize = sizes.values().sum();
    let Some((largest, _)) = sizes.iter().max_by_key(|(_, pixels)| **pixels) else { return Ok(()) };
    let refuse = |why: &str| {
        let message = format!(
            "its textures and sprites have {} Mi pixels in all, {why}; \
             use fewer or smaller ones, starting with {largest}",
            pixels >> 20
        );
        Err(FormatError::new(&map.name, message))
    };
    if pixels > MAX_PIXELS {
        return refuse(&format!("which passes the limit of {} Mi", MAX_PIXELS >> 20));
    }
    // Running out of memory while decoding would abort the program, so try to reserve the memory first. The reserved
    // memory is never written.
    let mut reservation = Vec::<u8>::new();
    if reservation.try_reserve_exact(pixels * BYTES_PER_PIXEL).is_err() {
        return refuse("and there is not enough memory for them");
    }
    std::hint::black_box(reservation);
    Ok(())
}

/// The largest texture files, which must be left out if all the others are to be loaded at once. A game may keep more
/// pictures than any one map can use. A quarter of the limit is kept for sprites.
pub fn textures_past_budget(library: &Library) -> BTreeSet<&str> {
    let mut files = Vec::new();
    for (name, source) in &library.walls {
        if let TextureSource::File(file) = source {
            let size = declared_size(&file.bytes).and_then(|[width, height]| checked_size(width, height).ok());
            files.push((size.map_or(0, |[width, height]| width * height), name.as_str()));
        }
    }
    files.sort_unstable();
    let mut total = 0;
    let mut left_out = BTreeSet::new();
    for (pixels, name) in files {
        total += pixels;
        if total > MAX_PIXELS / 4 * 3 {
            left_out.insert(name);
        }
    }
    left_out
}

fn measure(library: &Library, map: &Map, rules: &Rules) -> PixelCounts {
    let mut sizes = PixelCounts::default();
    let textures = map.textures.iter().map(|texture| (&texture.name, texture.used_as));
    for (name, used_as) in textures.chain([(&map.sky, TextureUse::Wall)]) {
        match library.texture(name, used_as) {
            Some(TextureSource::File(file)) => sizes.add_file(file),
            Some(TextureSource::Flat(lump)) => sizes.add_lump(lump, Some([lump.bytes().len().isqrt(); 2])),
            Some(TextureSource::Patch(lump)) => sizes.add_lump(lump, lump.patch_size()),
            Some(TextureSource::Composite(texture)) => {
                sizes.add(format!("the texture {:?}", fold_name(name)), Some(texture.size()));
            }
            None => {}
        }
    }
    let mut sprites = BTreeSet::new();
    for frame in used_frames::frames_in_use(map, rules).into_keys().map(|frame| &rules[frame]) {
        sprites.insert(frame.sprite.as_str());
        for (lump, _) in library.wad_sprites.rotations(&frame.sprite, frame.letter).into_iter().flatten() {
            sizes.add_lump(lump, lump.patch_size());
        }
    }
    for (name, file) in &library.sprite_files {
        if sprites.contains(name.as_str()) || sprites.contains(sprite_name(name)) {
            sizes.add_file(file);
        }
    }
    sizes
}
