//! The SIMD vector size that buffers are padded and aligned for.

/// The size in bytes of the widest vector in any supported instruction set.
pub const WIDEST_VECTOR: usize = 64;
