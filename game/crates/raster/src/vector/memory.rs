//! Vectors to and from slices, with their bounds checked.

use std::ops::Range;

use super::Isa;
use crate::WIDEST_VECTOR;
use crate::texture::Light;

/// Places are signed bytes, so a lookup reaches no further.
pub const MOST_PLACES: usize = 128;

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn counting<I: Isa>(isa: I) -> I::Vector {
    const COUNTING: [u8; WIDEST_VECTOR] = {
        let (mut bytes, mut place) = ([0; WIDEST_VECTOR], 0);
        while place < WIDEST_VECTOR {
            bytes[place] = place as u8;
            place += 1;
        }
        bytes
    };
    load(isa, &COUNTING)
}

/// The bytes before that place, which is at most `WIDTH`.
#[inline(always)]
pub fn before<I: Isa>(isa: I, place: usize) -> I::Mask {
    isa.is_negative(isa.subtract(counting(isa), isa.splat(place as u8)))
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

/// Replaces the first vector of `out`, or as much of one as it holds.
#[inline(always)]
pub fn change<I: Isa>(isa: I, out: &mut [u8], changed: impl FnOnce(I::Vector) -> I::Vector) {
    if out.len() >= I::WIDTH {
        let vector = changed(load(isa, out));
        store(isa, out, vector);
    } else {
        std::hint::cold_path();
        let mut padded = [0; WIDEST_VECTOR];
        padded[..out.len()].copy_from_slice(out);
        out.copy_from_slice(&to_bytes(isa, changed(load(isa, &padded)))[..out.len()]);
    }
}

#[inline(always)]
pub fn store_masked<I: Isa>(isa: I, out: &mut [u8], mask: I::Mask, vector: I::Vector) {
    change(
        isa,
        out,
        #[inline(always)]
        |old| isa.select(mask, vector, old),
    );
}

/// Sets the depths that the mask picks, of as many as there are.
#[inline(always)]
pub fn store_depths<I: Isa>(isa: I, out: &mut [u16], mask: I::Mask, depths: &[u16]) {
    let picked = to_bytes(isa, isa.select(mask, isa.splat(255), isa.splat(0)));
    for ((old, &new), &picked) in out.iter_mut().zip(&depths[..I::WIDTH]).zip(&picked) {
        // With no branch, so that it vectorises.
        *old ^= (*old ^ new) & picked as i8 as u16;
    }
}

/// Writes just those pixels of `out`, from vectors that begin at the multiple of `WIDTH` at or before the first.
#[inline(always)]
pub fn write_run<I: Isa>(isa: I, out: &mut [u8], pixels: Range<usize>, mut next: impl FnMut() -> I::Vector) {
    let (first, last) = (pixels.start / I::WIDTH * I::WIDTH, (pixels.end - 1) / I::WIDTH * I::WIDTH);
    let mut too_early = before(isa, pixels.start - first);
    if first < last {
        let (head, middle) = out[first..last].split_at_mut(I::WIDTH);
        store(isa, head, isa.select(too_early, load(isa, head), next()));
        for out in middle.chunks_exact_mut(I::WIDTH) {
            store(isa, out, next());
        }
        too_early = before(isa, 0);
    }
    store_masked(isa, &mut out[last..], isa.but_not(before(isa, pixels.end - last), too_early), next());
}

/// The byte at each place, where all places are under `count`, and that is from 1 to [`MOST_PLACES`]. There must be
/// bytes enough for whole windows.
#[inline(always)]
pub fn look_up<I: Isa>(isa: I, bytes: &[u8], count: usize, mut places: I::Vector) -> I::Vector {
    let (first, others) = bytes[..count.next_multiple_of(I::WINDOW)].split_at(I::WINDOW);
    // SAFETY: `first` is one window long.
    let mut found = unsafe { isa.pick(first.as_ptr(), places) };
    for window in others.chunks_exact(I::WINDOW) {
        // A byte keeps what it has once its place has gone negative.
        places = isa.subtract(places, isa.splat(I::WINDOW as u8));
        // SAFETY: so is each chunk.
        found = isa.select(isa.is_negative(places), found, unsafe { isa.pick(window.as_ptr(), places) });
    }
    found
}

#[inline(always)]
pub fn lit<I: Isa>(isa: I, Light { table, count }: Light<'_>, texels: I::Vector) -> I::Vector {
    if count <= MOST_PLACES {
        return look_up(isa, table, count, texels);
    }
    let places = isa.and(texels, isa.splat(MOST_PLACES as u8 - 1));
    let high = look_up(isa, &table[MOST_PLACES..], count - MOST_PLACES, places);
    isa.select(isa.is_negative(texels), high, look_up(isa, table, MOST_PLACES, places))
}
