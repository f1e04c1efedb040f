//! Tinted copies of pictures. A sprite is tinted before it is lit, so renderers need to know nothing of tints.

use std::collections::HashMap;
use std::sync::Arc;

use super::from_abi::{blend_steps, rgb};
use super::{ColourTables, FULL_OPACITY};
use crate::abi::Sprite;
use crate::world::{Animation, Picture};

/// A copy is dropped when it has not been used for this many frames.
const FRAMES_KEPT: u64 = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tint {
    /// A palette index.
    colour: u8,
    /// From 1 to [`FULL_OPACITY`].
    strength: u8,
}

impl Tint {
    pub fn of(sprite: &Sprite, colours: &ColourTables) -> Option<Self> {
        let strength = blend_steps(sprite.tint_strength);
        (strength > 0).then(|| Self { colour: colours.palette.nearest(rgb(sprite.tint)), strength })
    }

    /// The index that each palette index becomes.
    pub fn table(self, colours: &ColourTables) -> [u8; 256] {
        if self.strength == FULL_OPACITY {
            [self.colour; 256]
        } else {
            *colours.blend_tables(self.strength)(self.colour)
        }
    }
}

struct TintedCopy {
    /// While this is held, no other animation can get the original's address.
    original: Arc<Animation>,
    tinted: Arc<Animation>,
    last_used: u64,
}

#[derive(Default)]
pub struct TintCache {
    copies: HashMap<(usize, Tint), TintedCopy>,
    frame: u64,
}

impl TintCache {
    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.copies
            .retain(|_, copy| copy.last_used + FRAMES_KEPT > self.frame && Arc::strong_count(&copy.original) > 1);
    }

    pub fn tinted(&mut self, original: &Arc<Animation>, tint: Tint, colours: &ColourTables) -> Arc<Animation> {
        let make_copy = || {
            let table = tint.table(colours);
            let tinted = original.map(|picture| Picture {
                indices: picture.indices.iter().map(|&index| table[usize::from(index)]).collect(),
                opaque: picture.opaque.clone(),
                ..*picture
            });
            TintedCopy { original: Arc::clone(original), tinted: Arc::new(tinted), last_used: 0 }
        };
        let copy = self.copies.entry((Arc::as_ptr(original).addr(), tint)).or_insert_with(make_copy);
        copy.last_used = self.frame;
        Arc::clone(&copy.tinted)
    }
}
