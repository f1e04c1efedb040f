//! Conversions from floating point to integers that are faster than a cast, and that the compiler can vectorise. A cast
//! is slow because it has to saturate.

/// Adding 1.5 * 2^52 to an `f64` rounds it to a whole number, which is then in the low bits of the sum.
const F64_SHIFT: f64 = 6_755_399_441_055_744.0;
/// Adding 1.5 * 2^23 does the same for an `f32`.
const F32_SHIFT: f32 = 12_582_912.0;

/// Rounds to the nearest integer. The magnitude must be less than 2^51.
#[inline(always)]
pub fn round_to_i64(value: f64) -> i64 {
    ((value + F64_SHIFT).to_bits() as i64).wrapping_sub(F64_SHIFT.to_bits() as i64)
}

/// Rounds to the nearest integer. The magnitude must be less than 2^22.
#[inline(always)]
pub fn round_to_i32(value: f32) -> i32 {
    ((value + F32_SHIFT).to_bits() as i32).wrapping_sub(F32_SHIFT.to_bits() as i32)
}

/// Rounds to the nearest whole number. The magnitude must be less than 2^51.
#[inline(always)]
pub fn round(value: f64) -> f64 {
    (value + F64_SHIFT) - F64_SHIFT
}

/// Rounds down. The magnitude must be less than 2^31.
#[inline(always)]
pub fn floor_to_i32(value: f64) -> i32 {
    let nearest = round(value);
    round_to_i64(if nearest > value { nearest - 1.0 } else { nearest }) as i32
}

/// Subtracts the nearest multiple of `period` from a whole number. The result may be negative.
#[inline(always)]
pub fn nearest_remainder(value: f64, period: u32) -> i32 {
    let length = f64::from(period);
    round_to_i64(value - round(value * (1.0 / length)) * length) as i32
}

/// Rounds to the nearest integer, and wraps the result into `0..period`.
#[inline(always)]
pub fn round_and_wrap(value: f64, period: u32) -> u32 {
    let remainder = nearest_remainder(round(value), period) as u32;
    // A negative remainder has wrapped around, and is now the larger of these two.
    remainder.min(remainder.wrapping_add(period)).min(period - 1)
}

/// Works like `f32::max`, but takes only one instruction. Gives `low` for NaN.
#[inline(always)]
pub fn at_least(value: f32, low: f32) -> f32 {
    if value > low { value } else { low }
}

/// Works like `f32::min`, but takes only one instruction. Gives `high` for NaN.
#[inline(always)]
pub fn at_most(value: f32, high: f32) -> f32 {
    if value < high { value } else { high }
}

/// Limits a value to `low..=high`. Gives `low` for NaN.
#[inline(always)]
pub fn limit(value: f32, low: f32, high: f32) -> f32 {
    at_most(at_least(value, low), high)
}

/// Returns `[first, end]` for the pixels of the window `[top, bottom]` whose top left corners lie between two edges.
/// Returns `None` if there are no such pixels. This works for columns as well as rows.
#[inline]
pub fn pixels_between(edges: [f64; 2], [top, bottom]: [u16; 2]) -> Option<[u16; 2]> {
    let [first, end] = edges.map(|edge| round_to_i64((edge + 0.5).max(top.into()).min(bottom.into())) as u16);
    (first < end).then_some([first, end])
}
