//! Puts texels into pixels. It knows nothing of maps.
//!
//! Depth is constant down a wall and across a floor, so walls are drawn as [`Column`]s and floors as
//! [`Span`]s, each stepping through its texture in 16.16 fixed point. Columns go into a small
//! column-major tile, which is transposed into the row-major frame; spans go straight to the frame.
//!
//! `scalar` defines every result. A vector kernel may only be faster.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod brush;
mod crew;
mod kernels;
mod light;
mod scalar;
mod strip;
mod texture;
mod tile;

pub use brush::{Brush, Column, Paints, Span};
pub use crew::Crew;
pub use kernels::{Kernels, Simd, packed_colours};
pub use light::Light;
pub use strip::Strip;
pub use texture::Texture;
pub use tile::TILE_WIDTH;

/// One texel, in the fixed point that columns and spans step in.
pub const TEXEL: f64 = 65536.0;
