//! The vector kernels, written once for every instruction set.
//!
//! Fetching one texel a pixel is what makes a scalar loop slow, and gather instructions are no faster. But at high
//! resolutions a texel usually covers several pixels, so a vector of neighbouring pixels comes from a small *window*
//! of neighbouring texels. One load fetches the window, and one byte shuffle gives each pixel the texel at its *place*:
//!
//! ```text
//!   window   a b c d e f g h ...
//!   places   0 0 0 1 1 1 1 2 2 2 3 3 3 3 4 4
//!   pixels   a a a b b b b c c c d d d d e e
//! ```
//!
//! Lighting is the same shuffle again, with the texels as places in a table. Where a column or a span has texels
//! smaller than its pixels, the scalar loop does the work.
//!
//! All here is `#[inline(always)]`, closures too: only then is it compiled with the instructions of [`Isa::run`].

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
pub(crate) use isa::{Isa, Starts, operations};
#[cfg(target_arch = "aarch64")]
pub(crate) use memory::lit;
pub(crate) use memory::load;
#[cfg(target_arch = "x86_64")]
pub(crate) use memory::store;
pub use recolouring::{expand, recolour, recolour_by_depth};
pub use spans::spans;
pub use transposing::{transpose, transpose_depths, transpose_masked};
