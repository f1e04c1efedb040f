//! Indexes sprite lumps by name, frame and rotation.
//!
//! `TROOA2A8` is sprite TROO, frame A, in rotation 2 and, mirrored, in rotation 8. Rotation 0 serves
//! for all eight.

use std::collections::BTreeMap;

use super::{Lump, stand_ins};

/// A lump, and whether it is mirrored.
type SpriteRotation = (Lump, bool);

#[derive(Clone, Default)]
pub struct WadSprites {
    frames: BTreeMap<(String, char), [Option<SpriteRotation>; 8]>,
    /// For each sprite that a patch has renamed, the name of its lumps. Both are in upper case.
    aliases: BTreeMap<String, String>,
}

impl WadSprites {
    pub fn add(&mut self, lump: &Lump) {
        let letters: Vec<char> = lump.name.chars().collect();
        let Some((sprite, frames)) = letters.split_at_checked(4) else { return };
        for (&[frame, rotation], mirrored) in frames.as_chunks().0.iter().zip([false, true]) {
            let rotations = match rotation.to_digit(9) {
                Some(0) => 0..8,
                Some(rotation) => rotation as usize - 1..rotation as usize,
                None => continue,
            };
            let all_rotations = self.frames.entry((sprite.iter().collect(), frame)).or_default();
            all_rotations[rotations].fill(Some((lump.clone(), mirrored)));
        }
    }

    pub fn set_aliases(&mut self, aliases: &BTreeMap<String, String>) {
        self.aliases = aliases.iter().map(|(name, lumps)| (name.to_uppercase(), lumps.to_uppercase())).collect();
    }

    /// The name that a patch has given to a sprite's lumps.
    pub fn alias(&self, sprite: &str) -> Option<&str> {
        self.aliases.get(&sprite.to_ascii_uppercase()).map(String::as_str)
    }

    /// Returns a frame's eight rotations. Returns only one if all eight are the same lump or if some are missing.
    pub fn rotations(&self, sprite: &str, frame: char) -> Option<Vec<&SpriteRotation>> {
        let sprite = sprite.to_ascii_uppercase();
        let sprite = self.aliases.get(&sprite).unwrap_or(&sprite);
        let letter = frame.to_ascii_uppercase();
        let find = |(sprite, letter): (&str, char)| self.frames.get(&(sprite.to_owned(), letter));
        let rotations = find((sprite, letter)).or_else(|| find(stand_ins::frame(sprite, letter)?))?;
        let mut present: Vec<&SpriteRotation> = rotations.iter().flatten().collect();
        if present.len() < 8 || present.iter().all(|(lump, _)| lump.name == present[0].0.name) {
            present.truncate(1);
        }
        Some(present)
    }
}
