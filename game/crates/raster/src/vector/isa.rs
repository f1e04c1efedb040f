//! What an instruction set must provide.

use crate::texture::LANE;
use crate::{Expansion, WIDEST_VECTOR};

/// A value of such a type is proof that this CPU has the set.
///
/// A vector is `WIDTH` bytes, or half as many signed 16-bit *words*, in *lanes* of 16 bytes.
pub trait Isa: Copy {
    type Vector: Copy;
    /// A yes or no for each byte.
    type Mask: Copy;
    const WIDTH: usize;
    const LANES: usize = Self::WIDTH / LANE;
    /// How many bytes [`pick`](Self::pick) chooses among.
    const WINDOW: usize;

    /// Calls a kernel, compiled with this set's instructions.
    fn run(self, kernel: impl FnOnce());

    /// # Safety
    /// `WIDTH` bytes must be readable.
    unsafe fn read(self, bytes: *const u8) -> Self::Vector;
    /// Each lane from `offset` bytes past its own start.
    ///
    /// # Safety
    /// 16 bytes must be readable there, for each of the first `LANES` starts.
    unsafe fn read_lanes(self, starts: Starts, offset: usize) -> Self::Vector;
    /// The byte of the window at each place. A place outside it gives any byte.
    ///
    /// # Safety
    /// `WINDOW` bytes must be readable.
    unsafe fn pick(self, window: *const u8, places: Self::Vector) -> Self::Vector;
    /// # Safety
    /// `WIDTH` bytes must be writable.
    unsafe fn write(self, bytes: *mut u8, vector: Self::Vector);

    /// As [`pick`](Self::pick), with each lane its own window.
    fn shuffle(self, windows: Self::Vector, places: Self::Vector) -> Self::Vector;
    /// In each lane, the bytes of both by turns: from their first halves, and from their second.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    fn splat(self, byte: u8) -> Self::Vector;
    /// Wrapping.
    fn subtract(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn is_negative(self, bytes: Self::Vector) -> Self::Mask;
    fn is_equal(self, a: Self::Vector, b: Self::Vector) -> Self::Mask;
    fn but_not(self, yes: Self::Mask, no: Self::Mask) -> Self::Mask;
    fn select(self, mask: Self::Mask, yes: Self::Vector, no: Self::Vector) -> Self::Vector;

    fn splat_word(self, word: u16) -> Self::Vector;
    /// Wrapping.
    fn add_words(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Saturating, so the sign is always right.
    fn subtract_words(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low and the high word of each product, unsigned.
    fn multiply_words(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// Words to signed bytes, saturating. It undoes interleaving with zeros.
    fn narrow(self, words: [Self::Vector; 2]) -> Self::Vector;

    /// Indices to four bytes each, for as many whole vectors as there are. No two sets do this best in the same way.
    fn expand(self, indices: &[u8], expansion: &Expansion, out: &mut [u8]);
}

/// Where each lane is read from.
pub type Starts = [*const u8; WIDEST_VECTOR / LANE];

/// Implements methods of [`Isa`] whose bodies are intrinsics, and touch only the memory that they are said to.
macro_rules! operations {
    ($($($qualifier:ident)+ ($($argument:ident: $kind:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        $($qualifier)+(self, $($argument: $kind),*) $(-> $result)? {
            // SAFETY: `self` is proof of the instructions, and the caller vouches for any pointer.
            unsafe { $body }
        }
    )*};
}
pub(crate) use operations;
