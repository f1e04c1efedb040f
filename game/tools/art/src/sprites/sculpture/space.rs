//! Points, and ways to move things about. Angles are in degrees.

use std::ops::{Add, Mul, Sub};

use crate::noise::hash;

/// Right, up, and towards the viewer. Models face the viewer, with the origin on the floor.
#[derive(Clone, Copy)]
pub struct Place {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

pub const ORIGIN: Place = Place { x: 0.0, y: 0.0, z: 0.0 };
pub const RIGHT: Place = Place { x: 1.0, ..ORIGIN };
pub const UP: Place = Place { y: 1.0, ..ORIGIN };
pub const FRONT: Place = Place { z: 1.0, ..ORIGIN };

/// A place, from whole numbers or fractions. The name is short because models are mostly lists of these.
pub fn v(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> Place {
    Place { x: x.into() as f32, y: y.into() as f32, z: z.into() as f32 }
}

impl Add for Place {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Place {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f32> for Place {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

impl Place {
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    fn cross(self, to: Self) -> Self {
        Self { x: self.y * to.z - self.z * to.y, y: self.z * to.x - self.x * to.z, z: self.x * to.y - self.y * to.x }
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// The distance from the upright axis.
    pub fn radius(self) -> f32 {
        hypot(self.x, self.z)
    }

    /// A wave from -1 to 1 with that many crests round the upright axis, one of them in front.
    pub fn spokes(self, count: f32) -> f32 {
        (self.x.atan2(self.z) * count).cos()
    }

    /// Smooth noise from -1 to 1, with bumps of about that size.
    pub fn bumps(self, size: f32) -> f32 {
        let [x, y, z] = [self.x, self.y, self.z].map(|part| part / size + 512.3);
        let blend = |from: f32, to: f32, at: f32| {
            let share = at - at as i32 as f32;
            from + (to - from) * share * share * (3.0 - 2.0 * share)
        };
        let row = |up: i32, layer: u32| {
            blend(hash(x as i32, y as i32 + up, layer), hash(x as i32 + 1, y as i32 + up, layer), x)
        };
        let sheet = |layer: u32| blend(row(0, layer), row(1, layer), y);
        blend(sheet(z as u32), sheet(z as u32 + 1), z) * 2.0 - 1.0
    }
}

/// Several times as fast as the library's, which guards against overflow.
pub fn hypot(a: f32, b: f32) -> f32 {
    (a * a + b * b).sqrt()
}

/// A point in the cube from -1 to 1.
pub fn scatter(number: usize, seed: u32) -> Place {
    let [x, y, z] = [0, 1, 2].map(|axis| hash(number as i32, axis, seed) * 2.0 - 1.0);
    Place { x, y, z }
}

/// Where a limb of two bones of equal length bends.
pub fn joint(from: Place, to: Place, bone: f32, bend: Place) -> Place {
    let span = to - from;
    let aside = (bend - span.unit() * bend.dot(span.unit())).unit();
    from.towards(to, 0.5) + aside * (bone * bone - span.dot(span) / 4.0).max(0.0).sqrt()
}

/// Turns or mirrors, scales, then moves.
#[derive(Clone, Copy)]
pub struct Pose {
    axes: [Place; 3],
    pub scale: f32,
    offset: Place,
}

impl Pose {
    pub const REST: Self = Self { axes: [RIGHT, UP, FRONT], scale: 1.0, offset: ORIGIN };

    fn turn(&self, way: Place) -> Place {
        self.axes[0] * way.x + self.axes[1] * way.y + self.axes[2] * way.z
    }

    pub fn apply(&self, at: Place) -> Place {
        self.turn(at) * self.scale + self.offset
    }

    pub fn undo(&self, at: Place) -> Place {
        let at = (at - self.offset) * (1.0 / self.scale);
        Place { x: at.dot(self.axes[0]), y: at.dot(self.axes[1]), z: at.dot(self.axes[2]) }
    }
}

pub trait Posable: Sized {
    fn posed(self, pose: &Pose) -> Self;

    fn at(self, offset: Place) -> Self {
        self.posed(&Pose { offset, ..Pose::REST })
    }

    fn scaled(self, scale: f32) -> Self {
        self.posed(&Pose { scale, ..Pose::REST })
    }

    fn mirrored(self) -> Self {
        self.posed(&Pose { axes: [RIGHT * -1.0, UP, FRONT], ..Pose::REST })
    }

    fn turned(self, axis: Place, angle: f32) -> Self {
        let ((sine, cosine), axis) = (angle.to_radians().sin_cos(), axis.unit());
        let turn = |way: Place| way * cosine + axis.cross(way) * sine + axis * (axis.dot(way) * (1.0 - cosine));
        self.posed(&Pose { axes: Pose::REST.axes.map(turn), ..Pose::REST })
    }

    /// Dips the front.
    fn pitched(self, angle: f32) -> Self {
        self.turned(RIGHT, angle)
    }

    /// Swings the front to the right.
    fn yawed(self, angle: f32) -> Self {
        self.turned(UP, angle)
    }

    /// Raises the right side.
    fn rolled(self, angle: f32) -> Self {
        self.turned(FRONT, angle)
    }

    /// Points the top that way.
    fn facing(self, way: Place) -> Self {
        self.turned(UP.cross(way) + RIGHT * 1e-5, way.unit().y.acos().to_degrees())
    }

    fn about(self, pivot: Place, change: impl FnOnce(Self) -> Self) -> Self {
        change(self.at(pivot * -1.0)).at(pivot)
    }
}

impl Posable for Pose {
    fn posed(self, pose: &Pose) -> Self {
        let axes = self.axes.map(|axis| pose.turn(axis));
        Self { axes, scale: self.scale * pose.scale, offset: pose.apply(self.offset) }
    }
}

impl Posable for Place {
    fn posed(self, pose: &Pose) -> Self {
        pose.apply(self)
    }
}
