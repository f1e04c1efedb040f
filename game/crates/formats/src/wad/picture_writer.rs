//! Writes patches, and the lists of wall textures that are built from them.

use std::collections::HashMap;

use world::Picture;

use super::pack::padded;

const END_OF_COLUMN: u8 = 255;
/// The lowest row at which a post can begin without counting from the post before.
const MAX_POST_TOP: usize = 254;
const MAX_POST_LENGTH: usize = 128;

/// A wall texture, as TEXTURE1 holds it.
#[derive(Clone, PartialEq, Eq)]
pub struct TextureDefinition {
    /// In upper case.
    pub name: String,
    pub size: [usize; 2],
    /// Each patch's name and the position of its top left corner.
    pub patches: Vec<(String, [isize; 2])>,
}

pub fn patch(picture: &Picture) -> Vec<u8> {
    let header = [picture.width, picture.height, 0, 0];
    let mut lump = Vec::from_iter(header.into_iter().flat_map(|number| (number as u16).to_le_bytes()));
    let mut columns = Vec::new();
    for x in 0..picture.width {
        lump.extend(((8 + 4 * picture.width + columns.len()) as u32).to_le_bytes());
        write_column(picture, x, &mut columns);
    }
    lump.extend(columns);
    lump
}

/// A post's first byte is its top row. In a tall patch, a byte that is not past the previous post's top counts from
/// that top, and empty posts bridge the gaps that are too long for one byte.
fn write_column(picture: &Picture, x: usize, lump: &mut Vec<u8>) {
    let is_opaque = |y: usize| picture.opaque[y * picture.width + x];
    let mut last_top = 0;
    let mut y = 0;
    while let Some(top) = (y..picture.height).find(|&y| is_opaque(y)) {
        y = top + (top..picture.height).take(MAX_POST_LENGTH).take_while(|&y| is_opaque(y)).count();
        while top > MAX_POST_TOP && top - last_top > last_top.min(MAX_POST_TOP) {
            lump.extend([MAX_POST_TOP as u8, 0, 0, 0]);
            last_top = if last_top < MAX_POST_TOP { MAX_POST_TOP } else { last_top + MAX_POST_TOP };
        }
        let written_top = if top > MAX_POST_TOP { top - last_top } else { top };
        let pixel = |y: usize| picture.indices[y * picture.width + x];
        // The unused byte at each end repeats the nearest pixel, because some ports read it.
        lump.extend([written_top as u8, (y - top) as u8, pixel(top)]);
        lump.extend((top..y).map(pixel));
        lump.push(pixel(y - 1));
        last_top = top;
    }
    lump.push(END_OF_COLUMN);
}

/// The names of a PNAMES lump, which lists of textures refer to by number.
#[derive(Default)]
pub struct PatchNames {
    names: Vec<[u8; 8]>,
    numbers: HashMap<[u8; 8], usize>,
}

impl PatchNames {
    /// Begins with the names of another PNAMES lump, which keep their numbers.
    pub fn extending(lump: &[u8]) -> Self {
        let Some((count, names)) = lump.split_first_chunk() else { return Self::default() };
        let names = Vec::from_iter(names.as_chunks().0.iter().take(u32::from_le_bytes(*count) as usize).copied());
        Self { numbers: names.iter().copied().zip(0..).collect(), names }
    }

    /// Writes a list such as TEXTURE1, and adds the names of its patches.
    pub fn texture_list(&mut self, textures: &[TextureDefinition]) -> Vec<u8> {
        let mut lump = (textures.len() as u32).to_le_bytes().to_vec();
        let mut definitions = Vec::new();
        for TextureDefinition { name, size: [width, height], patches } in textures {
            lump.extend(((4 + 4 * textures.len() + definitions.len()) as u32).to_le_bytes());
            definitions.extend(padded(name));
            let mut words = vec![0, 0, *width as u16, *height as u16, 0, 0, patches.len() as u16];
            for (patch, [left, top]) in patches {
                words.extend([*left as u16, *top as u16, self.number(patch) as u16, 1, 0]);
            }
            definitions.extend(words.into_iter().flat_map(u16::to_le_bytes));
        }
        lump.extend(definitions);
        lump
    }

    fn number(&mut self, name: &str) -> usize {
        *self.numbers.entry(padded(name)).or_insert_with_key(|name| {
            self.names.push(*name);
            self.names.len() - 1
        })
    }

    pub fn to_lump(&self) -> Vec<u8> {
        [&(self.names.len() as u32).to_le_bytes(), self.names.as_flattened()].concat()
    }
}
