//! The size that buffers are padded and aligned to, and a buffer that is aligned to it.

use std::ops::{Deref, DerefMut};

/// The size in bytes of the widest vector in any supported instruction set. It is also the size of a cache line.
pub const WIDEST_VECTOR: usize = 64;

/// Bytes that start on a cache line. A vector that crosses two cache lines takes twice as long to load or store.
#[derive(Debug)]
pub(crate) struct AlignedBytes {
    bytes: Box<[u8]>,
    start: usize,
}

impl AlignedBytes {
    /// Creates at least `length` bytes, which are all zero.
    pub fn zeroed(length: usize) -> Self {
        let bytes = vec![0; length + WIDEST_VECTOR].into_boxed_slice();
        Self { start: bytes.as_ptr().addr().wrapping_neg() % WIDEST_VECTOR, bytes }
    }
}

impl Deref for AlignedBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for AlignedBytes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}
