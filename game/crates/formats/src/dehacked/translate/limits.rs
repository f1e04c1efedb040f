//! The limits of the rules. A patch's value that is beyond one is moved to it.

use std::ops::RangeInclusive;

pub const MAX_AMOUNT: i32 = 1_000_000;
pub const MAX_DAMAGE: i32 = 100_000;
pub const MAX_SHOTS: i32 = world::rules::Attack::MAX_COUNT as i32;
pub const MAX_TICKS: i32 = u16::MAX as i32;
pub const MAX_WALK_SPEED: f64 = 64.0;
pub const SIZE: RangeInclusive<f64> = 0.0..=1024.0;
pub const DISTANCE: RangeInclusive<f64> = 0.0..=32768.0;
pub const RANGE: RangeInclusive<f64> = 1.0..=32768.0;
pub const OFFSET: RangeInclusive<f64> = -32768.0..=32768.0;
pub const MUZZLE_OFFSET: RangeInclusive<f64> = -1024.0..=1024.0;
pub const VELOCITY: RangeInclusive<f64> = -256.0..=256.0;
/// The most steps in one translation. Each thing gets its own copy of the frames that it can reach.
pub const MAX_STEPS: usize = 100_000;
