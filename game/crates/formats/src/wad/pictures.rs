//! Decodes patches, flats, and the wall textures that are built from patches.

use std::cell::Cell;
use std::collections::BTreeMap;

use codecs::picture::{checked_size, is_png_or_jpeg};
use world::Picture;

use super::{Lump, RecordFields, WadColours, WadTexture};
use crate::{PaletteMapper, Result, decode_picture, fold_name};

const FLAT_SIDE: usize = 64;
const END_OF_COLUMN: u8 = 255;
/// A picture larger than 1024x1024 may have at most this many pixels for each byte of its lump, or for each pixel of
/// its patches.
const MAX_PIXELS_PER_BYTE: usize = 256;
const SMALL_PICTURE: usize = 1 << 20;

pub struct WadPictures<'a> {
    lumps: &'a BTreeMap<String, Lump>,
    /// Maps indices in the WADs' palette to the game's palette, which a later game folder may have changed.
    recolour: [u8; 256],
    has_palette: bool,
    black: u8,
    /// The remaining budget of pixels to decode. Lumps and posts can share bytes, so without a budget a small file
    /// could cause unlimited work.
    pixels_left: Cell<usize>,
}

impl<'a> WadPictures<'a> {
    pub fn new(lumps: &'a BTreeMap<String, Lump>, colours: Option<&WadColours>, mapper: &mut PaletteMapper) -> Self {
        let recolour = match colours.filter(|colours| colours.palette != *mapper.palette()) {
            Some(colours) => colours.palette.colours().map(|colour| mapper.index(colour)),
            None => std::array::from_fn(|index| index as u8),
        };
        Self {
            lumps,
            recolour,
            has_palette: colours.is_some(),
            black: mapper.index([0; 3]),
            pixels_left: Cell::new(2 * Picture::MAX_PIXELS),
        }
    }

    /// Decodes a flat, which is raw rows of pixels. The flat is square if its length allows, and otherwise the first
    /// 64x64 pixels are used.
    pub fn flat(&self, lump: &Lump, mapper: &mut PaletteMapper) -> Result<Picture> {
        let bytes = lump.bytes();
        if is_png_or_jpeg(bytes) {
            return self.png_or_jpeg(lump, mapper);
        }
        self.need_palette(lump)?;
        let side = Some(bytes.len().isqrt()).filter(|side| side * side == bytes.len()).unwrap_or(FLAT_SIDE);
        checked_size(side, side).map_err(|fault| lump.error(fault))?;
        self.spend_budget(side * side, lump)?;
        let pixels = bytes.get(..side * side).ok_or_else(|| lump.cut_short())?;
        Ok(Picture::from_fn(side, side, |x, y| self.recolour[usize::from(pixels[y * side + x])]))
    }

    /// Decodes a patch, which has a header, an offset for each column, and the columns. A column consists of runs of
    /// pixels called posts.
    pub fn patch(&self, lump: &Lump, mapper: &mut PaletteMapper) -> Result<Picture> {
        let bytes = lump.bytes();
        if is_png_or_jpeg(bytes) {
            return self.png_or_jpeg(lump, mapper);
        }
        self.need_palette(lump)?;
        let part = |start: usize, length: usize| {
            bytes.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(|| lump.cut_short())
        };
        let header = part(0, 8)?;
        let size = [0, 2].map(|at| usize::from(header.u16_at(at)));
        let offsets = part(8, 4 * size[0])?;
        let mut picture =
            Picture { anchor: [4, 6].map(|at| header.i16_at(at).into()), ..self.blank(size, bytes.len(), lump)? };
        let [width, height] = size;
        // With local slices, the loop below need not read the picture's fields again for each pixel.
        let (indices, opaque) = (picture.indices.as_mut_slice(), picture.opaque.as_mut_slice());
        for (x, offset) in offsets.chunks_exact(4).enumerate() {
            let mut at = offset.u32_at(0);
            let mut last_top = None;
            // Only a damaged column has more posts than rows. Limit the loop so that such a column is not slow.
            for _ in 0..=height + usize::from(END_OF_COLUMN) {
                let offset = part(at, 1)?[0];
                if offset == END_OF_COLUMN {
                    break;
                }
                // Patches over 254 pixels tall: if an offset is not past the previous post's top, the offset is
                // relative to that top.
                let top = usize::from(offset) + last_top.filter(|&last| usize::from(offset) <= last).unwrap_or(0);
                let pixels = part(at + 3, part(at + 1, 1)?[0].into())?;
                self.spend_budget(pixels.len() + 1, lump)?;
                for (y, &index) in (top..height).zip(pixels) {
                    indices[y * width + x] = self.recolour[usize::from(index)];
                    opaque[y * width + x] = true;
                }
                (at, last_top) = (at + pixels.len() + 4, Some(top));
            }
        }
        Ok(picture)
    }

    /// Builds a wall texture from its patches, with two quirks that WAD art relies on. First, a column that only one
    /// patch covers begins at the texture's top, whatever the patch's offset. Second, in other columns, a run of pixels
    /// that begins above the top loses its end instead of its beginning.
    pub fn composite(&self, texture: &WadTexture, mapper: &mut PaletteMapper) -> Result<Picture> {
        let mut patches = BTreeMap::new();
        let mut covered = 0;
        let placements = texture.patches().collect::<Result<Vec<_>>>()?;
        for (name, _) in &placements {
            if !patches.contains_key(name) {
                let lump = self.lumps.get(&fold_name(name));
                let lump = lump.ok_or_else(|| texture.definition.error(format!("there is no patch {name}")))?;
                patches.insert(name, self.patch(lump, mapper)?);
            }
            covered += patches[name].indices.len();
        }
        self.spend_budget(covered, &texture.definition)?;
        let mut picture = self.blank(texture.size(), covered, &texture.definition)?;
        let width = picture.width;
        let mut layers = vec![0_u32; picture.width];
        let columns = |left: isize, patch: &Picture| {
            (0..patch.width)
                .filter_map(move |from| Some((from, from.checked_add_signed(left).filter(|&to| to < width)?)))
        };
        for (name, [left, _]) in &placements {
            for (_, to) in columns(*left, &patches[name]) {
                layers[to] += 1;
            }
        }
        for (name, [left, top]) in &placements {
            let patch = &patches[name];
            for (from, to) in columns(*left, patch) {
                let top = if layers[to] == 1 { 0 } else { *top };
                let mut run_start = 0;
                for row in 0..patch.height {
                    if !patch.opaque[row * patch.width + from] {
                        run_start = row + 1;
                    } else if let Some(y) = row.checked_add_signed(top).filter(|&y| y < picture.height) {
                        let source_row = row.min(run_start + y);
                        picture.indices[y * width + to] = patch.indices[source_row * patch.width + from];
                        picture.opaque[y * width + to] = true;
                    }
                }
            }
        }
        Ok(picture)
    }

    fn need_palette(&self, lump: &Lump) -> Result<()> {
        if self.has_palette {
            Ok(())
        } else {
            Err(lump.error("its colours are in its base game's PLAYPAL; give that WAD first"))
        }
    }

    fn blank(&self, [width, height]: [usize; 2], filling: usize, lump: &Lump) -> Result<Picture> {
        checked_size(width, height).map_err(|fault| lump.error(fault))?;
        if width * height > SMALL_PICTURE.max(filling * MAX_PIXELS_PER_BYTE) {
            return Err(
                lump.error(format!("its header says {width}x{height}, but it has far too little data for that size"))
            );
        }
        self.spend_budget(width * height, lump)?;
        Ok(Picture::empty(width, height, self.black))
    }

    fn png_or_jpeg(&self, lump: &Lump, mapper: &mut PaletteMapper) -> Result<Picture> {
        self.spend_budget(1, lump)?;
        let picture = decode_picture(&lump.place(), lump.bytes(), mapper)?.at(0).clone();
        self.spend_budget(picture.indices.len(), lump).map(|()| picture)
    }

    fn spend_budget(&self, pixels: usize, lump: &Lump) -> Result<()> {
        let left = self.pixels_left.get().checked_sub(pixels);
        self.pixels_left.set(left.unwrap_or(0));
        left.map(drop)
            .ok_or_else(|| lump.error("one map's patches and textures pass the limit of 512 Mi pixels in all"))
    }
}
