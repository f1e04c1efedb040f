//! Reads TEXTURE1, TEXTURE2 and PNAMES, which say which patches make up each wall texture.

use super::picture_writer::TextureDefinition;
use super::{Lump, RecordFields};
use crate::{File, FormatError, Result, fold_name};

const HEADER_BYTES: usize = 22;
const PLACEMENT_BYTES: usize = 10;
/// Only a damaged lump lists more textures than this.
const MAX_TEXTURES: usize = 1 << 20;

/// A texture's definition, which stays unparsed in its lump until the texture is needed.
#[derive(Clone)]
pub struct WadTexture {
    pub(super) definition: Lump,
    patch_names: Lump,
}

impl WadTexture {
    pub(crate) fn size(&self) -> [usize; 2] {
        [12, 14].map(|at| self.definition.bytes().u16_at(at).into())
    }

    /// Whether this definition comes from a file.
    pub(crate) fn is_in(&self, file: &File) -> bool {
        self.definition.is_in(file)
    }

    /// The definition, without the patches that PNAMES does not list.
    pub(crate) fn parse(&self) -> TextureDefinition {
        let name = self.definition.bytes().name_at(0);
        TextureDefinition { name, size: self.size(), patches: self.patches().flatten().collect() }
    }

    /// Returns each patch's name and the position of its top left corner, starting with the bottom layer.
    pub(super) fn patches(&self) -> impl Iterator<Item = Result<(String, [isize; 2])>> {
        self.definition.bytes()[HEADER_BYTES..].chunks_exact(PLACEMENT_BYTES).map(|placement| {
            let at = 4 + 8 * usize::from(placement.u16_at(4));
            let name = self.patch_names.bytes().get(at..at + 8).ok_or_else(|| self.patch_names.cut_short())?;
            Ok((name.name_at(0), [0, 2].map(|at| placement.i16_at(at).into())))
        })
    }
}

/// Returns the complete definitions with their folded names, in the list's order. Also returns an error if any
/// definition is incomplete.
pub fn read(list: &Lump, patch_names: &Lump) -> (Vec<(String, WadTexture)>, Option<FormatError>) {
    let part = |start: usize, length: usize| list.bytes().get(start..)?.get(..length);
    let count = part(0, 4).map(|count| count.u32_at(0)).filter(|&count| count <= MAX_TEXTURES);
    let Some(offsets) = count.and_then(|count| part(4, 4 * count)) else { return (Vec::new(), Some(list.cut_short())) };
    let definition = |offset: &[u8]| {
        let start = offset.u32_at(0);
        let header = part(start, HEADER_BYTES)?;
        let length = part(start, HEADER_BYTES + PLACEMENT_BYTES * usize::from(header.u16_at(20)))?.len();
        let start = list.range.start + start;
        let definition = Lump { range: start..start + length, ..list.clone() };
        Some((fold_name(&header.name_at(0)), WadTexture { definition, patch_names: patch_names.clone() }))
    };
    let textures = Vec::from_iter(offsets.chunks_exact(4).filter_map(definition));
    let damage = (textures.len() < offsets.len() / 4).then(|| list.cut_short());
    (textures, damage)
}
