//! Vectors and transforms. Angles are in degrees.

use std::ops::{Add, Mul, Sub};

use crate::noise::hash;

/// A point or direction: x is right, y is up and z is towards the viewer. Models face the viewer, with the origin on
/// the floor.
#[derive(Clone, Copy)]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

pub const ORIGIN: Vec3 = Vec3 { x: 0.0, y: 0.0, z: 0.0 };
pub const RIGHT: Vec3 = Vec3 { x: 1.0, ..ORIGIN };
pub const UP: Vec3 = Vec3 { y: 1.0, ..ORIGIN };
pub const FRONT: Vec3 = Vec3 { z: 1.0, ..ORIGIN };

/// Makes a vector from integers or floats. The name is short because models are mostly lists of vectors.
pub fn v(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> Vec3 {
    Vec3 { x: x.into() as f32, y: y.into() as f32, z: z.into() as f32 }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f32> for Vec3 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

impl Vec3 {
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    fn cross(self, to: Self) -> Self {
        Self { x: self.y * to.z - self.z * to.y, y: self.z * to.x - self.x * to.z, z: self.x * to.y - self.y * to.x }
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn normalised(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        self + (other - self) * fraction
    }

    /// Returns the distance from the vertical axis.
    pub fn radius(self) -> f32 {
        hypot(self.x, self.z)
    }

    /// Returns a wave from -1 to 1 that has `count` crests round the vertical axis. One crest is at the front.
    pub fn radial_wave(self, count: f32) -> f32 {
        (self.x.atan2(self.z) * count).cos()
    }

    /// Returns smooth noise from -1 to 1, whose bumps are about `size` wide.
    pub fn noise(self, size: f32) -> f32 {
        let [x, y, z] = [self.x, self.y, self.z].map(|part| part / size + 512.3);
        let smooth_lerp = |from: f32, to: f32, at: f32| {
            let fraction = at - at as i32 as f32;
            from + (to - from) * fraction * fraction * (3.0 - 2.0 * fraction)
        };
        let row = |up: i32, layer: u32| {
            smooth_lerp(hash(x as i32, y as i32 + up, layer), hash(x as i32 + 1, y as i32 + up, layer), x)
        };
        let sheet = |layer: u32| smooth_lerp(row(0, layer), row(1, layer), y);
        smooth_lerp(sheet(z as u32), sheet(z as u32 + 1), z) * 2.0 - 1.0
    }
}

/// Returns the length of `(a, b)`. This function is several times as fast as `f32::hypot`, which guards against
/// overflow.
pub fn hypot(a: f32, b: f32) -> f32 {
    (a * a + b * b).sqrt()
}

/// Returns a repeatable random point whose coordinates are each from -1 to 1.
pub fn random_point(index: usize, seed: u32) -> Vec3 {
    let [x, y, z] = [0, 1, 2].map(|axis| hash(index as i32, axis, seed) * 2.0 - 1.0);
    Vec3 { x, y, z }
}

/// Returns the position of the joint in a limb that has two bones of equal length. The joint points towards `bend`.
pub fn two_bone_ik(from: Vec3, to: Vec3, bone_length: f32, bend: Vec3) -> Vec3 {
    let span = to - from;
    let aside = (bend - span.normalised() * bend.dot(span.normalised())).normalised();
    let offset = (bone_length * bone_length - span.dot(span) / 4.0).max(0.0).sqrt();
    from.lerp(to, 0.5) + aside * offset
}

/// A transform that rotates or mirrors, then scales, then translates.
#[derive(Clone, Copy)]
pub struct Transform {
    axes: [Vec3; 3],
    pub scale: f32,
    offset: Vec3,
}

impl Transform {
    pub const IDENTITY: Self = Self { axes: [RIGHT, UP, FRONT], scale: 1.0, offset: ORIGIN };

    fn rotate(&self, direction: Vec3) -> Vec3 {
        self.axes[0] * direction.x + self.axes[1] * direction.y + self.axes[2] * direction.z
    }

    pub fn apply(&self, at: Vec3) -> Vec3 {
        self.rotate(at) * self.scale + self.offset
    }

    pub fn apply_inverse(&self, at: Vec3) -> Vec3 {
        let at = (at - self.offset) * (1.0 / self.scale);
        Vec3 { x: at.dot(self.axes[0]), y: at.dot(self.axes[1]), z: at.dot(self.axes[2]) }
    }
}

pub trait Transformable: Sized {
    fn transformed(self, transform: &Transform) -> Self;

    fn at(self, offset: Vec3) -> Self {
        self.transformed(&Transform { offset, ..Transform::IDENTITY })
    }

    fn scaled(self, scale: f32) -> Self {
        self.transformed(&Transform { scale, ..Transform::IDENTITY })
    }

    fn mirrored(self) -> Self {
        self.transformed(&Transform { axes: [RIGHT * -1.0, UP, FRONT], ..Transform::IDENTITY })
    }

    fn rotated(self, axis: Vec3, angle: f32) -> Self {
        let (sine, cosine) = angle.to_radians().sin_cos();
        let axis = axis.normalised();
        let rotate = |direction: Vec3| {
            direction * cosine + axis.cross(direction) * sine + axis * (axis.dot(direction) * (1.0 - cosine))
        };
        self.transformed(&Transform { axes: Transform::IDENTITY.axes.map(rotate), ..Transform::IDENTITY })
    }

    /// Rotates so that the front goes down.
    fn pitched(self, angle: f32) -> Self {
        self.rotated(RIGHT, angle)
    }

    /// Rotates so that the front goes to the right.
    fn yawed(self, angle: f32) -> Self {
        self.rotated(UP, angle)
    }

    /// Rotates so that the right side goes up.
    fn rolled(self, angle: f32) -> Self {
        self.rotated(FRONT, angle)
    }

    /// Rotates so that the top points along `direction`.
    fn facing(self, direction: Vec3) -> Self {
        self.rotated(UP.cross(direction) + RIGHT * 1e-5, direction.normalised().y.acos().to_degrees())
    }

    /// Applies `change` as if `pivot` were the origin.
    fn about(self, pivot: Vec3, change: impl FnOnce(Self) -> Self) -> Self {
        change(self.at(pivot * -1.0)).at(pivot)
    }
}

impl Transformable for Transform {
    fn transformed(self, transform: &Transform) -> Self {
        let axes = self.axes.map(|axis| transform.rotate(axis));
        Self { axes, scale: self.scale * transform.scale, offset: transform.apply(self.offset) }
    }
}

impl Transformable for Vec3 {
    fn transformed(self, transform: &Transform) -> Self {
        transform.apply(self)
    }
}
