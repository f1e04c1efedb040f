//! Directions, computed alike on every platform.

use std::f64::consts::TAU;
use std::ops::{Add, Sub};

const STEPS_PER_TURN: f64 = 4_294_967_296.0;

/// A direction, anticlockwise from east, in 2^32 steps a turn so that it wraps by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Angle(pub u32);

impl Angle {
    pub fn from_degrees(degrees: f64) -> Self {
        Self((degrees % 360.0 / 360.0 * STEPS_PER_TURN).round() as i64 as u32)
    }

    /// The angle as a share of a turn, from 0 up to 1.
    pub fn turns(self) -> f64 {
        f64::from(self.0) / STEPS_PER_TURN
    }

    /// Cosine and sine. A series stands in for libm, whose last digits differ between platforms.
    pub fn direction(self) -> [f64; 2] {
        let quadrant = self.0.wrapping_add(1 << 29) >> 30;
        let radians = f64::from(self.0.wrapping_sub(quadrant << 30) as i32) * (TAU / STEPS_PER_TURN);
        let series = |first_power: u32| {
            (0..8)
                .rev()
                .map(|term| f64::from(2 * term + first_power))
                .fold(1.0, |sum, power| 1.0 - sum * radians * radians / ((power + 1.0) * (power + 2.0)))
        };
        let (cosine, sine) = (series(0), radians * series(1));
        [[cosine, sine], [-sine, cosine], [-cosine, -sine], [sine, -cosine]][quadrant as usize]
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_match_the_standard_library() {
        for degrees in (-800..800).map(|step| f64::from(step) * 0.9) {
            let [cosine, sine] = Angle::from_degrees(degrees).direction();
            assert!((cosine - degrees.to_radians().cos()).abs() < 1e-8, "{degrees}");
            assert!((sine - degrees.to_radians().sin()).abs() < 1e-8, "{degrees}");
        }
    }
}
