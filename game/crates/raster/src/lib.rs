//! Low-level drawing: copies texels (texture pixels) into the frame. This crate knows nothing about maps.
//!
//! Depth is constant down a wall, along a row of a floor and over a whole sprite. So walls are drawn as [`Column`]s,
//! floors as [`Span`]s and sprites as [`Blit`]s. Each of them steps through its texture in fixed point. Columns are
//! drawn into a small column-major tile, which is then transposed into the row-major frame. Spans and blits are drawn
//! directly into the frame.
//!
//! A *kernel* is one inner drawing loop. The kernels in `scalar` define the correct results. The SIMD kernels in
//! `vector` produce the same bytes faster. They are built from a few operations, which `avx2`, `avx512` and `neon` each
//! implement.

mod alignment;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod blits;
mod columns;
mod decorated;
mod expansion;
mod fuzz;
mod kernels;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod rasterizer;
mod scalar;
mod spans;
mod strip;
mod texture;
mod thread_pool;
mod tile;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

pub use blits::{Blit, BlitAxis};
pub use columns::{Column, ColumnBlock};
pub use decorated::{DecoratedColumns, DecoratedPlane};
pub use expansion::Expansion;
pub use fuzz::fuzz_table;
pub use kernels::{Kernels, Simd};
pub use lanes::{BLOCK_WIDTH, Lanes, each_lane, lane_numbers, lanes_where, one_at_a_time, set_lanes};
pub use rasterizer::Rasterizer;
pub use spans::{Span, SpanBlock};
pub use strip::FrameStrip;
pub use texture::{ColourLookup, ColourTable, TEXEL, Texture};
pub use thread_pool::ThreadPool;
pub use tile::TILE_WIDTH;
