//! Bounds-checked loads, stores and table lookups for SIMD vectors.

use std::ops::Range;

use super::isa::Isa;
use crate::alignment::WIDEST_VECTOR;
use crate::texture::ColourLookup;

/// The most entries that one lookup can reach, because offsets are signed bytes.
pub const MAX_LOOKUP_SIZE: usize = 128;

/// Returns the vector 0, 1, 2 and so on.
#[inline(always)]
pub fn byte_indices<I: Isa>(isa: I) -> I::Vector {
    const BYTE_INDICES: [u8; WIDEST_VECTOR] = {
        let mut bytes = [0; WIDEST_VECTOR];
        let mut offset = 0;
        while offset < WIDEST_VECTOR {
            bytes[offset] = offset as u8;
            offset += 1;
        }
        bytes
    };
    load(isa, &BYTE_INDICES)
}

/// Returns a mask of the bytes before `offset`, which must be at most `WIDTH`.
#[inline(always)]
pub fn mask_before<I: Isa>(isa: I, offset: usize) -> I::Mask {
    isa.is_negative(isa.subtract(byte_indices(isa), isa.splat(offset as u8)))
}

#[inline(always)]
pub fn load<I: Isa>(isa: I, bytes: &[u8]) -> I::Vector {
    // SAFETY: the slice is cut to the length that is read.
    unsafe { isa.read(bytes[..I::WIDTH].as_ptr()) }
}

#[inline(always)]
pub fn store<I: Isa>(isa: I, bytes: &mut [u8], vector: I::Vector) {
    // SAFETY: the slice is cut to the length that is written.
    unsafe { isa.write(bytes[..I::WIDTH].as_mut_ptr(), vector) }
}

#[inline(always)]
pub fn to_bytes<I: Isa>(isa: I, vector: I::Vector) -> [u8; WIDEST_VECTOR] {
    let mut bytes = [0; WIDEST_VECTOR];
    store(isa, &mut bytes, vector);
    bytes
}

/// Replaces the first vector of `out` with the result of `update`. If `out` is shorter than a vector, only the bytes
/// that fit are written.
#[inline(always)]
pub fn update_vector<I: Isa>(isa: I, out: &mut [u8], update: impl FnOnce(I::Vector) -> I::Vector) {
    if out.len() >= I::WIDTH {
        let vector = update(load(isa, out));
        store(isa, out, vector);
    } else {
        std::hint::cold_path();
        let mut padded = [0; WIDEST_VECTOR];
        padded[..out.len()].copy_from_slice(out);
        out.copy_from_slice(&to_bytes(isa, update(load(isa, &padded)))[..out.len()]);
    }
}

#[inline(always)]
pub fn store_masked<I: Isa>(isa: I, out: &mut [u8], mask: I::Mask, vector: I::Vector) {
    update_vector(
        isa,
        out,
        #[inline(always)]
        |old| isa.select(mask, vector, old),
    );
}

/// Copies the depths that the mask selects into `out`, which may be shorter than a vector.
#[inline(always)]
pub fn store_depths<I: Isa>(isa: I, out: &mut [u16], mask: I::Mask, depths: &[u16]) {
    let selected = to_bytes(isa, isa.select(mask, isa.splat(255), isa.splat(0)));
    for ((old, &new), &selected) in out.iter_mut().zip(&depths[..I::WIDTH]).zip(&selected) {
        // This select has no branch, so that the compiler can vectorise the loop.
        *old ^= (*old ^ new) & selected as i8 as u16;
    }
}

/// Writes only the range `pixels` of `out`, with vectors from `next`. The first vector starts at `pixels.start`,
/// rounded down to a multiple of `WIDTH`.
#[inline(always)]
pub fn write_run<I: Isa>(isa: I, out: &mut [u8], pixels: Range<usize>, mut next: impl FnMut() -> I::Vector) {
    let first = pixels.start / I::WIDTH * I::WIDTH;
    let last = (pixels.end - 1) / I::WIDTH * I::WIDTH;
    let mut before_run = mask_before(isa, pixels.start - first);
    if first < last {
        let (head, middle) = out[first..last].split_at_mut(I::WIDTH);
        store(isa, head, isa.select(before_run, load(isa, head), next()));
        for out in middle.chunks_exact_mut(I::WIDTH) {
            store(isa, out, next());
        }
        before_run = mask_before(isa, 0);
    }
    store_masked(isa, &mut out[last..], isa.and_not(mask_before(isa, pixels.end - last), before_run), next());
}

/// Returns the byte of `bytes` at each offset. All offsets must be less than `count`, and `count` must be from 1 to
/// [`MAX_LOOKUP_SIZE`]. `bytes` must be at least `count` long, rounded up to whole windows.
#[inline(always)]
pub fn look_up<I: Isa>(isa: I, bytes: &[u8], count: usize, mut offsets: I::Vector) -> I::Vector {
    let (first, others) = bytes[..count.next_multiple_of(I::WINDOW)].split_at(I::WINDOW);
    // SAFETY: `first` is one window long.
    let mut found = unsafe { isa.shuffle_window(first.as_ptr(), offsets) };
    for window in others.chunks_exact(I::WINDOW) {
        // A byte keeps its value once its offset is negative.
        offsets = isa.subtract(offsets, isa.splat(I::WINDOW as u8));
        // SAFETY: each chunk is one window long.
        found = isa.select(isa.is_negative(offsets), found, unsafe { isa.shuffle_window(window.as_ptr(), offsets) });
    }
    found
}

/// Replaces each texel with its entry in a colour table of up to 256 entries.
#[inline(always)]
pub fn apply_table<I: Isa>(isa: I, ColourLookup { table, count }: ColourLookup<'_>, texels: I::Vector) -> I::Vector {
    if count <= MAX_LOOKUP_SIZE {
        return look_up(isa, table, count, texels);
    }
    let offsets = isa.and(texels, isa.splat(MAX_LOOKUP_SIZE as u8 - 1));
    let high = look_up(isa, &table[MAX_LOOKUP_SIZE..], count - MAX_LOOKUP_SIZE, offsets);
    isa.select(isa.is_negative(texels), high, look_up(isa, table, MAX_LOOKUP_SIZE, offsets))
}

/// Runs `$draw` with `$size` as the number of table entries to look up, for a texture with `$count` colours. The usual
/// sizes are constants, and each gets its own copy of the loop.
macro_rules! with_lookup_size {
    ($isa:ty, $count:expr, |$size:ident| $draw:expr) => {
        match $count.div_ceil(<$isa>::WINDOW) {
            1 => {
                let $size = <$isa>::WINDOW;
                $draw
            }
            2 => {
                let $size = 2 * <$isa>::WINDOW;
                $draw
            }
            3 if <$isa>::WINDOW < 64 => {
                let $size = 3 * <$isa>::WINDOW;
                $draw
            }
            4 if <$isa>::WINDOW < 64 => {
                let $size = 4 * <$isa>::WINDOW;
                $draw
            }
            _ => {
                let $size = $count;
                $draw
            }
        }
    };
}
pub(crate) use with_lookup_size;
