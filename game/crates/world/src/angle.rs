//! Angles, and trigonometry that gives the same results on every platform.

use std::f64::consts::TAU;
use std::ops::{Add, Sub};

const STEPS_PER_TURN: f64 = 4_294_967_296.0;

/// A direction, measured anticlockwise from east. A full turn is 2^32 steps, so the angle wraps round when the integer
/// overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Angle(pub u32);

impl Angle {
    /// The exact inverse of [`radians`](Self::radians), for an angle from 0 up to a full turn.
    #[inline]
    pub fn from_radians(radians: f64) -> Self {
        Self((radians * (STEPS_PER_TURN / TAU) + 0.5) as i64 as u32)
    }

    /// The angle from 0 up to 2π.
    #[inline]
    pub fn radians(self) -> f64 {
        self.turns() * TAU
    }

    #[inline]
    pub fn from_degrees(degrees: f64) -> Self {
        // A remainder is slow, and is seldom needed.
        let degrees = if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 };
        Self(round(degrees / 360.0 * STEPS_PER_TURN) as u32)
    }

    /// The direction of a vector, or east for the zero vector. Like `direction`, this function does not use libm.
    pub fn from_vector([x, y]: [f64; 2]) -> Self {
        let length = (x * x + y * y).sqrt();
        if length == 0.0 {
            return Self(0);
        }
        // Find the tangent of half the angle, and then of a quarter. The quarter is small enough for the arctangent
        // series.
        let half = y / (length + x.abs());
        let quarter = half / (1.0 + (1.0 + half * half).sqrt());
        let series = (0..10).rev().fold(0.0, |sum, term| 1.0 / f64::from(2 * term + 1) - sum * quarter * quarter);
        let eastward = Self(round(4.0 * quarter * series * (STEPS_PER_TURN / TAU)) as u32);
        if x < 0.0 { Self(1 << 31) - eastward } else { eastward }
    }

    /// The angle in degrees, from -180 up to 180.
    pub fn signed_degrees(self) -> f64 {
        f64::from(self.0 as i32) * (360.0 / STEPS_PER_TURN)
    }

    /// The angle as a fraction of a full turn, from 0 up to 1.
    pub fn turns(self) -> f64 {
        f64::from(self.0) / STEPS_PER_TURN
    }

    /// The unit vector `[cosine, sine]`. A Taylor series is used instead of libm, whose last digits differ between
    /// platforms.
    pub fn direction(self) -> [f64; 2] {
        Self::directions([self])[0]
    }

    /// The [`direction`](Self::direction) of each angle. The series are summed side by side, which is much faster than
    /// one after another.
    #[inline]
    pub fn directions<const COUNT: usize>(angles: [Self; COUNT]) -> [[f64; 2]; COUNT] {
        let quadrants = angles.map(|angle| angle.0.wrapping_add(1 << 29) >> 30);
        let radians: [f64; COUNT] = std::array::from_fn(|index| {
            f64::from(angles[index].0.wrapping_sub(quadrants[index] << 30) as i32) * (TAU / STEPS_PER_TURN)
        });
        let mut sums = [[1.0; 2]; COUNT];
        for term in (0..8).rev() {
            let divisors = [2 * term, 2 * term + 1].map(|power| f64::from((power + 1) * (power + 2)));
            for (sums, radians) in sums.iter_mut().zip(radians) {
                *sums = [0, 1].map(|series| 1.0 - sums[series] * radians * radians / divisors[series]);
            }
        }
        std::array::from_fn(|index| {
            let cosine = sums[index][0];
            let sine = radians[index] * sums[index][1];
            [[cosine, sine], [-sine, cosine], [-cosine, -sine], [sine, -cosine]][quadrants[index] as usize]
        })
    }
}

/// Gives the same result as `value.round() as i64`, which on most x86 targets is a slow call into the C library.
#[inline]
pub(crate) fn round(value: f64) -> i64 {
    (value + 0.5_f64.next_down().copysign(value)) as i64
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
    fn an_angle_comes_back_exactly_from_radians() {
        for steps in (0..=u32::MAX).step_by(65_521).chain([1, 1 << 31, u32::MAX]) {
            assert_eq!(Angle::from_radians(Angle(steps).radians()), Angle(steps));
        }
    }

    #[test]
    fn rounding_matches_the_standard_library_at_and_beside_each_half() {
        for whole in (0..40).map(|power| (1_i64 << power) - 1).chain(0..1000) {
            let half = whole as f64 + 0.5;
            for value in [half.next_down(), half, half.next_up(), whole as f64] {
                assert_eq!([round(value), round(-value)], [value.round() as i64, (-value).round() as i64], "{value}");
            }
        }
    }

    #[test]
    fn directions_match_the_standard_library() {
        for degrees in (-800..800).map(|step| f64::from(step) * 0.9) {
            let [cosine, sine] = Angle::from_degrees(degrees).direction();
            assert!((cosine - degrees.to_radians().cos()).abs() < 1e-8, "{degrees}");
            assert!((sine - degrees.to_radians().sin()).abs() < 1e-8, "{degrees}");
            let found =
                Angle::from_vector([degrees.to_radians().cos(), degrees.to_radians().sin()].map(|part| part * 70.0));
            assert!((found - Angle::from_degrees(degrees)).signed_degrees().abs() < 1e-6, "{degrees}");
        }
    }
}
