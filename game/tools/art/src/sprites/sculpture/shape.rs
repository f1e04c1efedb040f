//! Solids, and ways to carve and combine them. Round ones are made about the upright axis.

use std::sync::Arc;

use super::space::{ORIGIN, Place, Posable, Pose, hypot, v};

#[derive(Clone)]
pub struct Shape {
    field: Arc<dyn Fn(Place) -> f32 + Send + Sync>,
    pub(super) pose: Pose,
    /// With `reach`, a ball that holds the whole shape.
    pub centre: Place,
    pub reach: f32,
}

impl Posable for Shape {
    fn posed(self, pose: &Pose) -> Self {
        Self { pose: self.pose.posed(pose), centre: pose.apply(self.centre), reach: self.reach * pose.scale, ..self }
    }
}

impl Shape {
    fn new(centre: Place, reach: f32, field: impl Fn(Place) -> f32 + Send + Sync + 'static) -> Self {
        Self { field: Arc::new(field), pose: Pose::REST, centre, reach }
    }

    pub fn distance(&self, at: Place) -> f32 {
        (self.field)(self.pose.undo(at)) * self.pose.scale
    }

    pub fn without(self, hole: Self) -> Self {
        Self::new(self.centre, self.reach, move |at| self.distance(at).max(-hole.distance(at)))
    }

    /// Keeps what lies beyond a plane, on the side that `way` points to.
    pub fn beyond(self, on_plane: Place, way: Place) -> Self {
        let way = way.unit();
        Self::new(self.centre, self.reach, move |at| self.distance(at).max((on_plane - at).dot(way)))
    }

    /// Raises and sinks the surface by `depth` times a pattern that runs from -1 to 1.
    pub fn embossed(self, depth: f32, pattern: impl Fn(Place) -> f32 + Send + Sync + 'static) -> Self {
        Self::new(self.centre, self.reach + depth, move |at| match self.distance(at) {
            far if far > depth * 2.0 + 1.0 => far - depth,
            near => (near - depth * pattern(at)) * 0.7,
        })
    }

    pub fn stretched(self, by: Place) -> Self {
        let (least, most) = (by.x.min(by.y).min(by.z), by.x.max(by.y).max(by.z));
        let centre = v(self.centre.x * by.x, self.centre.y * by.y, self.centre.z * by.z);
        Self::new(centre, self.reach * most, move |at| self.distance(v(at.x / by.x, at.y / by.y, at.z / by.z)) * least)
    }
}

pub fn ball(centre: Place, radius: f32) -> Shape {
    Shape::new(centre, radius, move |at| (at - centre).length() - radius)
}

pub fn egg(centre: Place, radii: Place) -> Shape {
    let shrink = move |at: Place| Place { x: at.x / radii.x, y: at.y / radii.y, z: at.z / radii.z };
    Shape::new(centre, radii.x.max(radii.y).max(radii.z), move |at| {
        let on_ball = shrink(at - centre + v(1e-4, 0, 0));
        on_ball.length() * (on_ball.length() - 1.0) / shrink(on_ball).length()
    })
}

/// A round-ended rod whose radius goes from one value to another.
pub fn rod(from: Place, first: f32, to: Place, last: f32) -> Shape {
    let axis = to - from;
    Shape::new(from.towards(to, 0.5), axis.length() / 2.0 + first.max(last), move |at| {
        let share = ((at - from).dot(axis) / axis.dot(axis)).clamp(0.0, 1.0);
        (at - from - axis * share).length() - first - (last - first) * share
    })
}

/// A curved rod, drawn towards the middle one of its three points.
pub fn horn([from, bend, to]: [Place; 3], first: f32, last: f32) -> Shape {
    let point = |share: f32| from.towards(bend, share).towards(bend.towards(to, share), share);
    let radius = |share: f32| first + (last - first) * share;
    let link = |step: u8| {
        let (start, end) = (f32::from(step) / 6.0, f32::from(step + 1) / 6.0);
        rod(point(start), radius(start), point(end), radius(end))
    };
    blend(0.01, (0..6).map(link))
}

pub fn block(centre: Place, half: Place, rounding: f32) -> Shape {
    Shape::new(centre, half.length(), move |at| {
        let at = at - centre;
        let [x, y, z] = [at.x.abs() - half.x, at.y.abs() - half.y, at.z.abs() - half.z].map(|out| out + rounding);
        v(x.max(0.0), y.max(0.0), z.max(0.0)).length() + x.max(y).max(z).min(0.0) - rounding
    })
}

pub fn ring(radius: f32, thickness: f32) -> Shape {
    Shape::new(ORIGIN, radius + thickness, move |at| hypot(at.radius() - radius, at.y) - thickness)
}

/// The solid between two planes and inside an outline, with chamfered edges.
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

/// The distance to a closed outline, negative inside it.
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

/// A turned solid, from its radius at each height. The profile's ends are joined to the axis.
pub fn lathe(profile: &[(f32, f32)]) -> Shape {
    let (first, last) = (profile[0].1, profile[profile.len() - 1].1);
    let middle = (first + last) / 2.0;
    let reach = profile.iter().map(|&(radius, y)| hypot(radius, y - middle)).fold(0.0, f32::max);
    let outline = [profile, &[(-reach, last), (-reach, first)]].concat();
    Shape::new(v(0, middle, 0), reach, move |at| polygon(&outline, at.radius(), at.y))
}

/// A cut-out that faces the viewer.
pub fn plate(outline: &[(f32, f32)], half: f32) -> Shape {
    let corners = outline.to_vec();
    let centre = corners.iter().fold(ORIGIN, |sum, &(x, y)| sum + v(x, y, 0)) * (1.0 / corners.len() as f32);
    let reach = corners.iter().map(|&(x, y)| (v(x, y, half) - centre).length()).fold(0.0, f32::max);
    Shape::new(centre, reach, move |at| slab(polygon(&corners, at.x, at.y), at.z.abs() - half, half * 0.7))
}

/// Melts shapes together where they come within `softness` of each other.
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
