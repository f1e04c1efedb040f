//! The SIMD kernels. Each is written once, and is generic over the instruction set.
//!
//! A scalar loop is slow because it fetches one texel per pixel, and gather instructions are no faster. But at high
//! resolutions a texel usually covers several pixels, so a vector of neighbouring pixels comes from a small *window* of
//! neighbouring texels. One load fetches the window. One byte shuffle then gives each pixel the texel at its *offset*
//! in the window:
//!
//! ```text
//!   window   a b c d e f g h ...
//!   offsets  0 0 0 1 1 1 1 2 2 2 3 3 3 3 4 4
//!   pixels   a a a b b b b c c c d d d d e e
//! ```
//!
//! Lighting uses the same shuffle, with the texels as offsets into a light table. A span whose texels are
//! smaller than its pixels is drawn by the scalar kernel instead. AVX-512 has a kernel of its own, which can draw most of those.
//!
//! Every function and closure in these modules is `#[inline(always)]`. Only inlined code is compiled with the
//! instructions that [`Isa::run`] enables.

mod blits;
mod columns;
mod isa;
mod memory;
mod ramp;
mod recolouring;
mod spans;
mod transposing;

pub use blits::{blit, blit_depth, translucent_blit};
pub use columns::columns;
pub(crate) use isa::{Isa, LaneStarts, operations};
#[cfg(target_arch = "aarch64")]
pub(crate) use memory::apply_table;
pub(crate) use memory::load;
#[cfg(target_arch = "x86_64")]
pub(crate) use memory::{store, store_masked};
pub use recolouring::{expand, recolour, recolour_by_depth};
pub use spans::{decorated_span, spans};
pub use transposing::{transpose, transpose_depths, transpose_masked};
