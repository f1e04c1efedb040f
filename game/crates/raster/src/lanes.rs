//! Arrays that hold one value for each of several columns or spans. The compiler turns a loop over such an array into
//! SIMD instructions.

/// The number of columns or spans that are set up together, as one block.
pub const BLOCK_WIDTH: usize = 16;

/// One value for each *lane* of a block.
pub type Lanes<Value> = [Value; BLOCK_WIDTH];

/// Works like `std::array::from_fn`, but is always inlined.
#[inline(always)]
pub fn each_lane<Value: Copy + Default>(mut value_of: impl FnMut(usize) -> Value) -> Lanes<Value> {
    let mut values = [Value::default(); BLOCK_WIDTH];
    for (lane, value) in values.iter_mut().enumerate() {
        *value = value_of(lane);
    }
    values
}

/// Returns one bit for each lane for which `is_set` returns true.
#[inline(always)]
pub fn lanes_where(is_set: impl Fn(usize) -> bool) -> u16 {
    let flags = each_lane(
        #[inline(always)]
        |lane| -i8::from(is_set(lane)),
    );
    top_bits(flags)
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn top_bits(flags: Lanes<i8>) -> u16 {
    use std::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8};

    // SAFETY: every x86-64 CPU has SSE2, and `flags` has the 16 bytes that are read.
    unsafe { _mm_movemask_epi8(_mm_loadu_si128(flags.as_ptr().cast())) as u16 }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn top_bits(flags: Lanes<i8>) -> u16 {
    each_lane(|lane| flags[lane] as u16 & 1 << lane).into_iter().sum()
}

/// Yields the number of each lane whose bit is set in `mask`, in order.
#[inline(always)]
pub fn set_lanes(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lane = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            Some(lane)
        },
    )
}

/// Returns 0, 1, 2 and so on. The values are hidden from the compiler, which would otherwise simplify the first lane's
/// arithmetic, and then fail to vectorise it with the others.
#[inline(always)]
pub fn lane_numbers() -> Lanes<i32> {
    static NUMBERS: Lanes<i32> = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    *std::hint::black_box(&NUMBERS)
}

/// Yields blocks for a loop that works on the lanes of one block at a time.
///
/// The compiler might otherwise give each *block* a SIMD lane, and collect their values with gather instructions. That is
/// about ten times as slow. It does not do so with a loop that holds a `black_box`.
#[inline(always)]
pub fn one_at_a_time<Block>(blocks: &mut [Block]) -> impl Iterator<Item = &mut Block> {
    blocks.iter_mut().inspect(
        #[inline(always)]
        |_| std::hint::black_box(()),
    )
}
