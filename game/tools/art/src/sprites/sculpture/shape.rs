//! Solids, and ways to carve and combine them. Round solids are built about the vertical axis.

use std::sync::Arc;

use super::space::{ORIGIN, Transform, Transformable, Vec3, hypot, v};

#[derive(Clone)]
pub struct Shape {
    signed_distance: Arc<dyn Fn(Vec3) -> f32 + Send + Sync>,
    pub(super) transform: Transform,
    /// The centre of the shape's bounding sphere.
    pub centre: Vec3,
    pub bounding_radius: f32,
}

impl Transformable for Shape {
    fn transformed(self, transform: &Transform) -> Self {
        Self {
            transform: self.transform.transformed(transform),
            centre: transform.apply(self.centre),
            bounding_radius: self.bounding_radius * transform.scale,
            ..self
        }
    }
}

impl Shape {
    fn new(centre: Vec3, bounding_radius: f32, signed_distance: impl Fn(Vec3) -> f32 + Send + Sync + 'static) -> Self {
        Self { signed_distance: Arc::new(signed_distance), transform: Transform::IDENTITY, centre, bounding_radius }
    }

    /// Returns the distance from a point to the shape's surface. The distance is negative inside the shape.
    pub fn distance(&self, at: Vec3) -> f32 {
        (self.signed_distance)(self.transform.apply_inverse(at)) * self.transform.scale
    }

    /// Subtracts `hole` from the shape.
    pub fn without(self, hole: Self) -> Self {
        Self::new(self.centre, self.bounding_radius, move |at| self.distance(at).max(-hole.distance(at)))
    }

    /// Cuts the shape with a plane, and keeps the side that `direction` points to.
    pub fn clipped(self, on_plane: Vec3, direction: Vec3) -> Self {
        let direction = direction.normalised();
        Self::new(self.centre, self.bounding_radius, move |at| self.distance(at).max((on_plane - at).dot(direction)))
    }

    /// Displaces the surface by `depth` times a pattern whose values are from -1 to 1.
    pub fn displaced(self, depth: f32, pattern: impl Fn(Vec3) -> f32 + Send + Sync + 'static) -> Self {
        Self::new(self.centre, self.bounding_radius + depth, move |at| match self.distance(at) {
            far if far > depth * 2.0 + 1.0 => far - depth,
            near => (near - depth * pattern(at)) * 0.7,
        })
    }

    pub fn stretched(self, by: Vec3) -> Self {
        let smallest = by.x.min(by.y).min(by.z);
        let largest = by.x.max(by.y).max(by.z);
        let centre = v(self.centre.x * by.x, self.centre.y * by.y, self.centre.z * by.z);
        Self::new(centre, self.bounding_radius * largest, move |at| {
            self.distance(v(at.x / by.x, at.y / by.y, at.z / by.z)) * smallest
        })
    }
}

pub fn sphere(centre: Vec3, radius: f32) -> Shape {
    Shape::new(centre, radius, move |at| (at - centre).length() - radius)
}

pub fn ellipsoid(centre: Vec3, radii: Vec3) -> Shape {
    let shrink = move |at: Vec3| Vec3 { x: at.x / radii.x, y: at.y / radii.y, z: at.z / radii.z };
    Shape::new(centre, radii.x.max(radii.y).max(radii.z), move |at| {
        let on_ball = shrink(at - centre + v(1e-4, 0, 0));
        on_ball.length() * (on_ball.length() - 1.0) / shrink(on_ball).length()
    })
}

/// A rod with round ends, whose radius goes from `from_radius` to `to_radius`.
pub fn capsule(from: Vec3, from_radius: f32, to: Vec3, to_radius: f32) -> Shape {
    let axis = to - from;
    Shape::new(from.lerp(to, 0.5), axis.length() / 2.0 + from_radius.max(to_radius), move |at| {
        let fraction = ((at - from).dot(axis) / axis.dot(axis)).clamp(0.0, 1.0);
        (at - from - axis * fraction).length() - from_radius - (to_radius - from_radius) * fraction
    })
}

/// A curved rod from `from` to `to`, which bends towards the control point `bend`.
pub fn curved_capsule([from, bend, to]: [Vec3; 3], from_radius: f32, to_radius: f32) -> Shape {
    let point = |fraction: f32| from.lerp(bend, fraction).lerp(bend.lerp(to, fraction), fraction);
    let radius = |fraction: f32| from_radius + (to_radius - from_radius) * fraction;
    let link = |step: u8| {
        let start = f32::from(step) / 6.0;
        let end = f32::from(step + 1) / 6.0;
        capsule(point(start), radius(start), point(end), radius(end))
    };
    smooth_union(0.01, (0..6).map(link))
}

pub fn rounded_box(centre: Vec3, half_size: Vec3, rounding: f32) -> Shape {
    Shape::new(centre, half_size.length(), move |at| {
        let at = at - centre;
        let [x, y, z] =
            [at.x.abs() - half_size.x, at.y.abs() - half_size.y, at.z.abs() - half_size.z].map(|out| out + rounding);
        v(x.max(0.0), y.max(0.0), z.max(0.0)).length() + x.max(y).max(z).min(0.0) - rounding
    })
}

pub fn torus(radius: f32, thickness: f32) -> Shape {
    Shape::new(ORIGIN, radius + thickness, move |at| hypot(at.radius() - radius, at.y) - thickness)
}

/// Returns the distance to the solid that lies between two planes and inside an outline, with chamfered edges.
fn slab(from_outline: f32, from_faces: f32, chamfer: f32) -> f32 {
    from_outline.max(from_faces).max((from_outline + from_faces + chamfer) * 0.7)
}

pub fn cylinder(radius: f32, half_thickness: f32) -> Shape {
    let chamfer = half_thickness.min(radius).min(2.0) * 0.4;
    Shape::new(ORIGIN, hypot(radius, half_thickness), move |at| {
        slab(at.radius() - radius, at.y.abs() - half_thickness, chamfer)
    })
}

/// A toothed wheel, with spokes if it is big enough to show them.
pub fn gear(radius: f32, half_thickness: f32, teeth: u8) -> Shape {
    let tooth = radius * 1.3 / f32::from(teeth);
    Shape::new(ORIGIN, hypot(radius + tooth, half_thickness), move |at| {
        let out = at.radius();
        let rim = (out - radius - tooth * (at.radial_wave(f32::from(teeth)) * 1.8).clamp(-1.0, 1.0)) * 0.55;
        let window = (radius * 0.2 - (out - radius * 0.47).abs()).min(at.x.abs().min(at.z.abs()) - radius * 0.1);
        let hole = if teeth > 8 { window } else { radius * 0.27 - out };
        slab(rim.max(hole), at.y.abs() - half_thickness, half_thickness * 0.15)
    })
}

/// Returns the distance to a closed outline. The distance is negative inside the outline.
fn polygon(corners: &[(f32, f32)], x: f32, y: f32) -> f32 {
    let mut nearest_squared = f32::MAX;
    let mut sign = 1.0;
    let (mut from_x, mut from_y) = corners[corners.len() - 1];
    for &(to_x, to_y) in corners {
        let run = to_x - from_x;
        let rise = to_y - from_y;
        let across = x - from_x;
        let up = y - from_y;
        let fraction = ((across * run + up * rise) / (run * run + rise * rise)).clamp(0.0, 1.0);
        nearest_squared = nearest_squared.min((across - run * fraction).powi(2) + (up - rise * fraction).powi(2));
        // A point is inside if an odd number of edges cross its row to its right.
        if (from_y > y) != (to_y > y) && across < run * up / rise {
            sign = -sign;
        }
        from_x = to_x;
        from_y = to_y;
    }
    nearest_squared.sqrt() * sign
}

/// A solid of revolution. `profile` lists `(radius, height)` points, and its ends are joined to the axis.
pub fn lathe(profile: &[(f32, f32)]) -> Shape {
    let (_, first) = profile[0];
    let (_, last) = profile[profile.len() - 1];
    let middle = (first + last) / 2.0;
    let bounding_radius = profile.iter().map(|&(radius, y)| hypot(radius, y - middle)).fold(0.0, f32::max);
    let outline = [profile, &[(-bounding_radius, last), (-bounding_radius, first)]].concat();
    Shape::new(v(0, middle, 0), bounding_radius, move |at| polygon(&outline, at.radius(), at.y))
}

/// A flat plate with the given outline, facing the viewer.
pub fn extrusion(outline: &[(f32, f32)], half_thickness: f32) -> Shape {
    let corners = outline.to_vec();
    let centre = corners.iter().fold(ORIGIN, |sum, &(x, y)| sum + v(x, y, 0)) * (1.0 / corners.len() as f32);
    let bounding_radius = corners.iter().map(|&(x, y)| (v(x, y, half_thickness) - centre).length()).fold(0.0, f32::max);
    Shape::new(centre, bounding_radius, move |at| {
        slab(polygon(&corners, at.x, at.y), at.z.abs() - half_thickness, half_thickness * 0.7)
    })
}

/// A smooth union, which joins shapes where they come within `softness` of each other.
pub fn smooth_union(softness: f32, shapes: impl IntoIterator<Item = Shape>) -> Shape {
    let shapes: Vec<Shape> = shapes.into_iter().collect();
    let centre = shapes.iter().fold(ORIGIN, |sum, shape| sum + shape.centre) * (1.0 / shapes.len() as f32);
    let bounding_radius =
        shapes.iter().map(|shape| (shape.centre - centre).length() + shape.bounding_radius).fold(0.0, f32::max);
    Shape::new(centre, bounding_radius + softness / 2.0, move |at| {
        let mut nearest: f32 = 1e6;
        for shape in &shapes {
            let distance = shape.distance(at);
            let overlap = (softness - (nearest - distance).abs()).max(0.0);
            nearest = nearest.min(distance) - overlap.powi(2) / (4.0 * softness);
        }
        nearest
    })
}
