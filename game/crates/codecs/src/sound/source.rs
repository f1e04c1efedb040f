//! What the readers of all the sound formats share.

use std::io::Cursor;
use std::ops::RangeInclusive;

use crate::File;

/// The sample rates that are accepted, in hertz.
pub const RATES: RangeInclusive<u32> = 1000..=384_000;
/// The size of a 16-bit sample at full scale.
pub const FULL_SCALE: f32 = 32768.0;

/// A file's bytes, which a reader can own without copying them.
pub struct SharedBytes(File);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0.bytes
    }
}

pub fn read_from(file: &File, offset: usize) -> Cursor<SharedBytes> {
    let mut cursor = Cursor::new(SharedBytes(file.clone()));
    cursor.set_position(offset as u64);
    cursor
}

/// Appends interleaved samples as left and right pairs. Mono goes to both ears. Channels after the second are dropped.
pub fn append_pairs(pairs: &mut Vec<[f32; 2]>, interleaved: &[f32], channels: usize) {
    // A damaged file can hold any number, and one that is not finite would spread through the whole mix.
    let bounded = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-2.0, 2.0) };
    for frame in interleaved.chunks_exact(channels.max(1)) {
        let right = frame.get(1).unwrap_or(&frame[0]);
        pairs.push([bounded(frame[0]), bounded(*right)]);
    }
}
