//! The operations that each SIMD instruction set must provide.

use crate::alignment::WIDEST_VECTOR;
use crate::columns::ColumnBlock;
use crate::decorated::DecoratedPlane;
use crate::expansion::Expansion;
use crate::spans::{Span, SpanBlock};
use crate::strip::FrameStrip;
use crate::texture::{LANE, Texture};
use crate::tile::{ColumnSource, ColumnTile};

/// A SIMD instruction set architecture (ISA). A value of an implementing type exists only if this CPU supports the
/// instruction set.
///
/// A vector holds `WIDTH` bytes, or half as many signed 16-bit *words*. A vector is divided into *lanes* of 16 bytes.
pub trait Isa: Copy {
    type Vector: Copy;
    /// One boolean for each byte of a vector.
    type Mask: Copy;
    const WIDTH: usize;
    const LANES: usize = Self::WIDTH / LANE;
    /// The size in bytes of the window that [`shuffle_window`](Self::shuffle_window) reads.
    const WINDOW: usize;

    /// Calls a kernel, which is compiled with this instruction set enabled.
    fn run<Output>(self, kernel: impl FnOnce() -> Output) -> Output;

    /// # Safety
    /// `WIDTH` bytes must be readable.
    unsafe fn read(self, bytes: *const u8) -> Self::Vector;
    /// Loads each lane from `offset` bytes past the start pointer of that lane.
    ///
    /// # Safety
    /// 16 bytes must be readable there, for each of the first `LANES` starts.
    unsafe fn read_lanes(self, starts: LaneStarts, offset: usize) -> Self::Vector;
    /// Returns the byte of the window at each offset. An offset outside the window gives an unspecified byte.
    ///
    /// # Safety
    /// `WINDOW` bytes must be readable.
    unsafe fn shuffle_window(self, window: *const u8, offsets: Self::Vector) -> Self::Vector;
    /// # Safety
    /// `WIDTH` bytes must be writable.
    unsafe fn write(self, bytes: *mut u8, vector: Self::Vector);

    /// Works like [`shuffle_window`](Self::shuffle_window), but each lane of `windows` is a separate window.
    fn shuffle(self, windows: Self::Vector, offsets: Self::Vector) -> Self::Vector;
    /// Alternates the bytes of `a` and `b` within each lane. The first result comes from the low half of each lane, and
    /// the second from the high half.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    fn splat(self, byte: u8) -> Self::Vector;
    /// Adds bytes, wrapping on overflow.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Subtracts bytes, wrapping on overflow.
    fn subtract(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn is_negative(self, bytes: Self::Vector) -> Self::Mask;
    fn is_equal(self, a: Self::Vector, b: Self::Vector) -> Self::Mask;
    fn and_not(self, yes: Self::Mask, no: Self::Mask) -> Self::Mask;
    fn select(self, mask: Self::Mask, yes: Self::Vector, no: Self::Vector) -> Self::Vector;

    fn splat_word(self, word: u16) -> Self::Vector;
    /// Adds words, wrapping on overflow.
    fn add_words(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Subtracts words with saturation, so the sign of the result is always correct.
    fn subtract_words(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Multiplies unsigned words. Returns the low words and the high words of the products.
    fn multiply_words(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// Converts words to signed bytes with saturation. This reverses an interleave with zeros.
    fn narrow(self, words: [Self::Vector; 2]) -> Self::Vector;

    /// Draws columns with a method that only this instruction set has. Returns false, and draws nothing, if it has none.
    #[inline(always)]
    fn own_columns(self, _tile: &mut ColumnTile, _block: &ColumnBlock, _source: ColumnSource<'_>) -> bool {
        false
    }

    /// Draws spans with a method that only this instruction set has. Returns false, and draws nothing, if it has no
    /// such method for this texture.
    #[inline(always)]
    fn own_spans(self, _strip: &mut FrameStrip<'_>, _spans: &SpanBlock, _texture: &Texture) -> bool {
        false
    }

    /// Works like [`own_spans`](Self::own_spans), for a magnified span from a decorated plane.
    #[inline(always)]
    fn own_decorated_span(self, _strip: &mut FrameStrip<'_>, _span: &Span, _plane: &DecoratedPlane) -> bool {
        false
    }

    /// Expands each palette index to four bytes, for as many whole vectors as `indices` holds. The fastest method is
    /// different for each instruction set.
    fn expand(self, indices: &[u8], expansion: &Expansion, out: &mut [u8]);
}

/// The address that each lane is loaded from.
pub type LaneStarts = [*const u8; WIDEST_VECTOR / LANE];

/// Implements [`Isa`] methods whose bodies are intrinsics. Each body must access only the memory that the documentation
/// of its method allows.
macro_rules! operations {
    ($($(#[$attribute:meta])* $($qualifier:ident)+ $(<$generic:ident>)? ($($argument:ident: $kind:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        $(#[$attribute])*
        #[inline(always)]
        $($qualifier)+ $(<$generic>)? (self, $($argument: $kind),*) $(-> $result)? {
            // SAFETY: `self` exists only if the CPU has the instructions, and the caller guarantees that any pointer is
            // valid.
            unsafe { $body }
        }
    )*};
}
pub(crate) use operations;
