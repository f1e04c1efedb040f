//! Exact 2D geometry.
//!
//! Points lie on a lattice with steps of 1/256 map unit, within 32,768 units of the origin. So a difference of points
//! has 25 bits, a cross product has 50 bits, and a product of two cross products fits in an `i128`. No rounding is
//! needed to find which side of a line a point is on, or which of two crossings comes first.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use crate::angle::round;

/// A position on the map, in lattice steps. The x axis points east and the y axis points north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const STEPS_PER_UNIT: i32 = 256;
    /// The largest coordinate, in map units.
    pub const LIMIT: f64 = 32768.0;

    /// The lattice point nearest to a position in map units. Coordinates are clamped to [`Self::LIMIT`].
    #[inline]
    pub fn from_units(units: [f64; 2]) -> Self {
        let [x, y] =
            units.map(|value| round(value.clamp(-Self::LIMIT, Self::LIMIT) * f64::from(Self::STEPS_PER_UNIT)) as i32);
        Self { x, y }
    }

    /// The distance to another point, in map units.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        Edge { start: self, end: other }.length()
    }

    /// The direction from this point to another point.
    pub fn angle_to(self, other: Self) -> crate::Angle {
        let Vector { x, y } = other - self;
        crate::Angle::from_vector([x as f64, y as f64])
    }

    #[inline]
    pub fn moved(self, direction: [f64; 2], distance: f64) -> Self {
        Self::from_units([0, 1].map(|axis| self.units()[axis] + direction[axis] * distance))
    }

    #[inline]
    pub fn units(self) -> [f64; 2] {
        // `array::map` would be a call for each sprite of a frame, in the crates that are optimised for size.
        let steps_per_unit = f64::from(Self::STEPS_PER_UNIT);
        [f64::from(self.x) / steps_per_unit, f64::from(self.y) / steps_per_unit]
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [x, y] = self.units().map(|value| (value * 100.0).round() / 100.0);
        write!(formatter, "[{x}, {y}]")
    }
}

/// The dot product of two vectors in map units.
#[inline]
pub fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// A difference of points, or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    pub x: i64,
    pub y: i64,
}

impl Vector {
    /// Positive when `other` points to the left of this vector.
    #[inline]
    pub fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }
}

impl Sub for Point {
    type Output = Vector;

    #[inline]
    fn sub(self, other: Self) -> Vector {
        Vector { x: i64::from(self.x) - i64::from(other.x), y: i64::from(self.y) - i64::from(other.y) }
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Mul<i64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// A directed line segment between two points. The front side is on the right, looking from `start` to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub start: Point,
    pub end: Point,
}

impl Edge {
    #[inline]
    pub fn direction(self) -> Vector {
        self.end - self.start
    }

    /// The vector from the edge's start to its end, in map units.
    pub fn vector(self) -> [f64; 2] {
        let [start, end] = [self.start.units(), self.end.units()];
        [end[0] - start[0], end[1] - start[1]]
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self { start: self.end, end: self.start }
    }

    /// The point's signed distance from the edge's line, times the edge's length. The result is positive in front of
    /// the edge and negative behind it.
    #[inline]
    pub fn side(self, point: Point) -> i64 {
        (point - self.start).cross(self.direction())
    }

    /// The length in map units.
    #[inline]
    pub fn length(self) -> f64 {
        (self.direction().dot(self.direction()) as f64).sqrt() / f64::from(Point::STEPS_PER_UNIT)
    }

    /// The position, in map units, at the fraction `along` of the edge's length.
    #[inline]
    pub fn at(self, along: f64) -> [f64; 2] {
        let (start, end) = (self.start.units(), self.end.units());
        [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * along)
    }

    pub fn middle(self) -> Point {
        Point::from_units(self.at(0.5))
    }

    /// The distance from a point to the nearest point on the edge, in map units.
    #[inline]
    pub fn distance(self, point: Point) -> f64 {
        let (nearest, own) = (self.nearest(point), point.units());
        let [east, north] = [0, 1].map(|axis| nearest[axis] - own[axis]);
        (east * east + north * north).sqrt()
    }

    /// The fraction of this edge's length at which another edge crosses it. Touching at an end does not count.
    pub fn crossing(self, other: Self) -> Option<Fraction> {
        let straddles = |a: Self, b: Self| a.side(b.start).signum() * a.side(b.end).signum() < 0;
        (straddles(self, other) && straddles(other, self))
            .then(|| Fraction::root(other.side(self.start), other.side(self.end)))
    }

    /// The position on the edge that is nearest to a point, in map units.
    #[inline]
    pub fn nearest(self, point: Point) -> [f64; 2] {
        self.at(self.project(point).clamp(0.0, 1.0))
    }

    /// The nearest point on the edge that is at least `margin` map units from both ends. Returns the middle if the edge
    /// is too short for that.
    pub fn nearest_inside(self, point: Point, margin: f64) -> Point {
        let margin = (margin / self.length()).min(0.5);
        Point::from_units(self.at(self.project(point).clamp(margin, 1.0 - margin)))
    }

    /// Projects a point onto the edge's line. The result is 0 at the edge's start and 1 at its end.
    #[inline]
    fn project(self, point: Point) -> f64 {
        let run = self.direction();
        (point - self.start).dot(run) as f64 / run.dot(run) as f64
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds::around(self.start).including(self.end)
    }
}

/// An exact ratio with a positive denominator.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    pub numerator: i64,
    pub denominator: i64,
}

impl Fraction {
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };

    /// The zero of the linear function that has these values at 0 and at 1. The two values must differ.
    #[inline]
    pub fn root(at_zero: i64, at_one: i64) -> Self {
        let sign = (at_zero - at_one).signum();
        Self { numerator: at_zero * sign, denominator: (at_zero - at_one) * sign }
    }

    /// Interpolates linearly from `at_zero` to `at_one` by this fraction. The result is multiplied by the denominator.
    #[inline]
    pub fn scaled_lerp(self, at_zero: i64, at_one: i64) -> i128 {
        i128::from(at_zero) * i128::from(self.denominator - self.numerator)
            + i128::from(at_one) * i128::from(self.numerator)
    }

    #[inline]
    pub fn value(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (i128::from(self.numerator) * i128::from(other.denominator))
            .cmp(&(i128::from(other.numerator) * i128::from(self.denominator)))
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

/// An axis-aligned bounding box. The box includes its border.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    #[inline]
    pub fn around(point: Point) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    fn including(self, point: Point) -> Self {
        Self {
            min: Point { x: self.min.x.min(point.x), y: self.min.y.min(point.y) },
            max: Point { x: self.max.x.max(point.x), y: self.max.y.max(point.y) },
        }
    }

    pub fn union(self, other: Self) -> Self {
        self.including(other.min).including(other.max)
    }

    /// Whether two boxes have a point in common, which may be on a border.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        none_is_negative([other.max - self.min, self.max - other.min])
    }

    /// Whether another box lies wholly within this one, border included.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        none_is_negative([other.min - self.min, self.max - other.max])
    }

    #[inline]
    pub fn grown(self, steps: i32) -> Self {
        Self {
            min: Point { x: self.min.x - steps, y: self.min.y - steps },
            max: Point { x: self.max.x + steps, y: self.max.y + steps },
        }
    }
}

/// Tests the four sign bits at once, because one branch is easier for the processor to predict than four.
#[inline]
fn none_is_negative([first, second]: [Vector; 2]) -> bool {
    (first.x | first.y | second.x | second.y) >= 0
}

/// Twice the signed area of a ring, in lattice steps. The area is positive if the ring runs clockwise. The ring may end
/// with its first point again, or not.
pub fn signed_area(ring: &[Point]) -> i128 {
    ring.windows(2).map(|ends| i128::from(Edge { start: ends[0], end: ends[1] }.side(ring[0]))).sum()
}
