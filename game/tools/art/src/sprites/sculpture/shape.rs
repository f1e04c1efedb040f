//! Solids, and ways to carve and combine them. Round solids are built about the vertical axis.

use std::sync::Arc;

use super::space::{ORIGIN, Transform, Transformable, Vec3, hypot, v};

#[derive(Clone)]
pub struct Shape {
    field: Arc<dyn Fn(Vec3) -> f32 + Send + Sync>,
    pub(super) transform: Transform,
    /// The centre of the shape's bounding sphere, whose radius is `reach`.
    pub centre: Vec3,
    pub reach: f32,
}

impl Transformable for Shape {
    fn transformed(self, transform: &Transform) -> Self {
        Self {
            transform: self.transform.transformed(transform),
            centre: transform.apply(self.centre),
            reach: self.reach * transform.scale,
            ..self
        }
    }
}

impl Shape {
    fn new(centre: Vec3, reach: f32, field: impl Fn(Vec3) -> f32 + Send + Sync + 'static) -> Self {
        Self { field: Arc::new(field), transform: Transform::IDENTITY, centre, reach }
    }

    pub fn distance(&self, at: Vec3) -> f32 {
        (self.field)(self.transform.undo(at)) * self.transform.scale
    }

    pub fn without(self, hole: Self) -> Self {
        Self::new(self.centre, self.reach, move |at| self.distance(at).max(-hole.distance(at)))
    }

    /// Cuts the shape with a plane, and keeps the side that `direction` points to.
    pub fn beyond(self, on_plane: Vec3, direction: Vec3) -> Self {
        let direction = direction.unit();
        Self::new(self.centre, self.reach, move |at| self.distance(at).max((on_plane - at).dot(direction)))
    }

    /// Displaces the surface by `depth` times a pattern whose values are from -1 to 1.
    pub fn embossed(self, depth: f32, pattern: impl Fn(Vec3) -> f32 + Send + Sync + 'static) -> Self {
        Self::new(self.centre, self.reach + depth, move |at| match self.distance(at) {
            far if far > depth * 2.0 + 1.0 => far - depth,
            near => (near - depth * pattern(at)) * 0.7,
        })
    }

    pub fn stretched(self, by: Vec3) -> Self {
        let (least, most) = (by.x.min(by.y).min(by.z), by.x.max(by.y).max(by.z));
        let centre = v(self.centre.x * by.x, self.centre.y * by.y, self.centre.z * by.z);
        Self::new(centre, self.reach * most, move |at| self.distance(v(at.x / by.x, at.y / by.y, at.z / by.z)) * least)
    }
}

pub fn ball(centre: Vec3, radius: f32) -> Shape {
    Shape::new(centre, radius, move |at| (at - centre).length() - radius)
}

pub fn egg(centre: Vec3, radii: Vec3) -> Shape {
    let shrink = move |at: Vec3| Vec3 { x: at.x / radii.x, y: at.y / radii.y, z: at.z / radii.z };
    Shape::new(centre, radii.x.max(radii.y).max(radii.z), move |at| {
        let on_ball = shrink(at - centre + v(1e-4, 0, 0));
        on_ball.length() * (on_ball.length() - 1.0) / shrink(on_ball).length()
    })
}

/// A rod with round ends, whose radius goes from `first` to `last`.
pub fn rod(from: Vec3, first: f32, to: Vec3, last: f32) -> Shape {
    let axis = to - from;
    Shape::new(from.lerp(to, 0.5), axis.length() / 2.0 + first.max(last), move |at| {
        let share = ((at - from).dot(axis) / axis.dot(axis)).clamp(0.0, 1.0);
        (at - from - axis * share).length() - first - (last - first) * share
    })
}

/// A curved rod from `from` to `to`, which bends towards the control point `bend`.
pub fn horn([from, bend, to]: [Vec3; 3], first: f32, last: f32) -> Shape {
    let point = |share: f32| from.lerp(bend, share).lerp(bend.lerp(to, share), share);
    let radius = |share: f32| first + (last - first) * share;
    let link = |step: u8| {
        let (start, end) = (f32::from(step) / 6.0, f32::from(step + 1) / 6.0);
        rod(point(start), radius(start), point(end), radius(end))
    };
    blend(0.01, (0..6).map(link))
}

pub fn block(centre: Vec3, half: Vec3, rounding: f32) -> Shape {
    Shape::new(centre, half.length(), move |at| {
        let at = at - centre;
        let [x, y, z] = [at.x.abs() - half.x, at.y.abs() - half.y, at.z.abs() - half.z].map(|out| out + rounding);
        v(x.max(0.0), y.max(0.0), z.max(0.0)).length() + x.max(y).max(z).min(0.0) - rounding
    })
}

pub fn ring(radius: f32, thickness: f32) -> Shape {
    Shape::new(ORIGIN, radius + thickness, move |at| hypot(at.radius() - radius, at.y) - thickness)
}

/// Returns the distance to the solid that lies between two planes and inside an outline, with chamfered edges.
fn slab(from_outline: f32, from_faces: f32, chamfer: f32) -> f32 {
    from_outline.max(from_faces).max((from_outline + from_faces + chamfer) * 0.7)
}

pub fn disc(radius: f32, half: f32) -> Shape {
    let chamfer = half.min(radius).min(2.0) * 0.4;
    Shape::new(ORIGIN, hypot(radius, half), move |at| slab(at.radius() - radius, at.y.abs() - half, chamfer))
}

/// A toothed wheel, with spokes if it is big enough to show them.
pub fn gear(radius: f32, half: f32, teeth: u8) -> Shape {
    let tooth = radius * 1.3 / f32::from(teeth);
    Shape::new(ORIGIN, hypot(radius + tooth, half), move |at| {
        let out = at.radius();
        let rim = (out - radius - tooth * (at.spokes(f32::from(teeth)) * 1.8).clamp(-1.0, 1.0)) * 0.55;
        let window = (radius * 0.2 - (out - radius * 0.47).abs()).min(at.x.abs().min(at.z.abs()) - radius * 0.1);
        slab(rim.max(if teeth > 8 { window } else { radius * 0.27 - out }), at.y.abs() - half, half * 0.15)
    })
}

/// Returns the distance to a closed outline. The distance is negative inside the outline.
fn polygon(corners: &[(f32, f32)], x: f32, y: f32) -> f32 {
    let (mut least, mut sign, mut last) = (f32::MAX, 1.0, corners[corners.len() - 1]);
    for &next in corners {
        let (run, rise, across, up) = (next.0 - last.0, next.1 - last.1, x - last.0, y - last.1);
        let share = ((across * run + up * rise) / (run * run + rise * rise)).clamp(0.0, 1.0);
        least = least.min((across - run * share).powi(2) + (up - rise * share).powi(2));
        if (last.1 > y) != (next.1 > y) && across < run * up / rise {
            sign = -sign;
        }
        last = next;
    }
    least.sqrt() * sign
}

/// A solid of revolution. `profile` gives the radius at each height, and its ends are joined to the axis.
pub fn lathe(profile: &[(f32, f32)]) -> Shape {
    let (first, last) = (profile[0].1, profile[profile.len() - 1].1);
    let middle = (first + last) / 2.0;
    let reach = profile.iter().map(|&(radius, y)| hypot(radius, y - middle)).fold(0.0, f32::max);
    let outline = [profile, &[(-reach, last), (-reach, first)]].concat();
    Shape::new(v(0, middle, 0), reach, move |at| polygon(&outline, at.radius(), at.y))
}

/// A flat plate with the given outline, facing the viewer.
pub fn plate(outline: &[(f32, f32)], half: f32) -> Shape {
    let corners = outline.to_vec();
    let centre = corners.iter().fold(ORIGIN, |sum, &(x, y)| sum + v(x, y, 0)) * (1.0 / corners.len() as f32);
    let reach = corners.iter().map(|&(x, y)| (v(x, y, half) - centre).length()).fold(0.0, f32::max);
    Shape::new(centre, reach, move |at| slab(polygon(&corners, at.x, at.y), at.z.abs() - half, half * 0.7))
}

/// A smooth union, which joins shapes where they come within `softness` of each other.
pub fn blend(softness: f32, shapes: impl IntoIterator<Item = Shape>) -> Shape {
    let shapes: Vec<Shape> = shapes.into_iter().collect();
    let centre = shapes.iter().fold(ORIGIN, |sum, shape| sum + shape.centre) * (1.0 / shapes.len() as f32);
    let reach = shapes.iter().map(|shape| (shape.centre - centre).length() + shape.reach).fold(0.0, f32::max);
    Shape::new(centre, reach + softness / 2.0, move |at| {
        shapes.iter().fold(1e6, |least: f32, shape| {
            let distance = shape.distance(at);
            least.min(distance) - (softness - (least - distance).abs()).max(0.0).powi(2) / (4.0 * softness)
        })
    })
}
