//! Doom's fuzz effect, in which a sprite only darkens what is behind it.

use crate::texture::ColourTable;

/// Picks the light table that darkens the pixel behind one texel. The choice changes with each tick.
#[inline]
pub fn fuzz_table(light_tables: &[ColourTable; 32], texel: u8, milliseconds: u64) -> &ColourTable {
    let hash = (u32::from(texel) << 16 | (milliseconds / 28) as u32 & 0xffff).wrapping_mul(0x9e37_79b9);
    &light_tables[[4, 6, 11, 16][(hash >> 30) as usize]]
}
