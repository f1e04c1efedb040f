//! Puts texels into pixels. It knows nothing of maps.
//!
//! Depth is constant down a wall, across a floor and all over a sprite, so walls are drawn as [`Column`]s, floors as
//! [`Span`]s and sprites as [`Blit`]s, each stepping through its texture in fixed point. Columns go into a small
//! column-major tile, which is transposed into the row-major frame; the others go straight to the frame.
//!
//! `scalar` defines every result. `vector` gives the same bytes faster, in the few operations that `avx2`, `avx512`
//! and `neon` each provide.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod brush;
mod crew;
mod expansion;
mod kernels;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
mod strip;
mod strokes;
mod texture;
mod tile;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

pub use brush::Brush;
pub use crew::Crew;
pub use expansion::Expansion;
pub use kernels::{Kernels, Simd};
pub use strip::Strip;
pub use strokes::{Blit, Column, Span, Stretch, TEXEL};
pub use texture::{Table, Texture};
pub use tile::TILE_WIDTH;

/// The most bytes in any instruction set's vector.
const WIDEST_VECTOR: usize = 64;
