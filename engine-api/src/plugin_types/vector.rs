//! Vector arithmetic and trigonometry that give the same bits on every platform. `f64::sin` and its kin do not.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use crate::abi::Vector;

impl Vector {
    /// The vector with no length.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// One unit straight up.
    pub const UP: Self = Self::new(0.0, 0.0, 1.0);

    /// Makes a vector from east, north and up.
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// The level direction at an angle, in radians anticlockwise from east. Its `x` is the cosine, and its `y` the sine.
    pub fn from_angle(radians: f64) -> Self {
        // Sum the series for a small angle, and then double that angle four times.
        let small = radians % TAU / 16.0;
        let mut direction = Self::ZERO;
        let mut term = Self::new(1.0, 0.0, 0.0);
        for power in 1..16 {
            direction += term;
            term = Self::new(-term.y, term.x, 0.0) * (small / f64::from(power));
        }
        for _ in 0..4 {
            let Self { x, y, .. } = direction;
            direction = Self::new(x * x - y * y, 2.0 * x * y, 0.0);
        }
        direction
    }

    /// The way that the vector points as seen from above, from -π to π. A vector that is straight up gives 0.
    pub fn angle(self) -> f64 {
        let [across, up] = [self.x.abs(), self.y.abs()];
        if across == 0.0 && up == 0.0 {
            return 0.0;
        }
        // Halve the angle three times, so that the arctangent's series is short.
        let mut tangent = across.min(up) / across.max(up);
        for _ in 0..3 {
            tangent /= 1.0 + (1.0 + tangent * tangent).sqrt();
        }
        let mut in_octant = 0.0;
        let mut term = 8.0 * tangent;
        for divisor in (1..18).step_by(2) {
            in_octant += term / f64::from(divisor);
            term *= -tangent * tangent;
        }
        let in_quadrant = if up > across { FRAC_PI_2 - in_octant } else { in_octant };
        let in_half = if self.x < 0.0 { PI - in_quadrant } else { in_quadrant };
        if self.y < 0.0 { -in_half } else { in_half }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The vector's length.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance to another point.
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The same direction with another length. The zero vector stays as it is.
    #[must_use]
    pub fn with_length(self, length: f64) -> Self {
        let own = self.length();
        if own == 0.0 { Self::ZERO } else { self / own * length }
    }

    /// The vector with a `z` of 0.
    #[must_use]
    pub fn flat(self) -> Self {
        Self { z: 0.0, ..self }
    }
}

impl From<[f64; 3]> for Vector {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vector> for [f64; 3] {
    fn from(Vector { x, y, z }: Vector) -> Self {
        [x, y, z]
    }
}

/// Gives a point as effects take it.
impl From<Vector> for [f32; 3] {
    fn from(Vector { x, y, z }: Vector) -> Self {
        [x as f32, y as f32, z as f32]
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1.0
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Div<f64> for Vector {
    type Output = Self;

    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor, self.z / divisor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_match_the_standard_library() {
        for radians in (-2000..2000).map(|step| f64::from(step) * 0.0101) {
            let expected = Vector::new(radians.cos(), radians.sin(), 0.0);
            assert!(Vector::from_angle(radians).distance(expected) < 1e-12, "{radians}");
            assert!(((expected * 70.0).angle() - expected.y.atan2(expected.x)).abs() < 1e-12, "{radians}");
        }
    }
}
