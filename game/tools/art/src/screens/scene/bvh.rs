//! A bounding volume hierarchy, which finds what a ray hits among thousands of parts.

use crate::sprites::sculpture::{FRONT, ModelPart, RIGHT, Shape, UP, Vec3};

const AXES: [Vec3; 3] = [RIGHT, UP, FRONT];
/// A ray that grazes a surface gives up after this many steps.
const MAX_STEPS: usize = 160;

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Vec3,
    pub direction: Vec3,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.from + self.direction * distance
    }
}

pub struct Hit<'a> {
    pub part: &'a ModelPart,
    pub distance: f32,
}

#[derive(Clone, Copy)]
struct Bounds {
    low: [f32; 3],
    high: [f32; 3],
}

impl Bounds {
    /// Measures a shape by its distance from a far point on each side.
    fn around(shape: &Shape) -> Self {
        let radius = shape.bounding_radius;
        let far = radius * 60.0;
        let reach = |side: Vec3| (far - shape.distance(shape.centre + side * far) + radius * 0.02).min(radius) + 0.2;
        Self {
            low: AXES.map(|axis| shape.centre.dot(axis) - reach(axis * -1.0)),
            high: AXES.map(|axis| shape.centre.dot(axis) + reach(axis)),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1, 2].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1, 2].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    fn is_near(&self, at: Vec3, margin: f32) -> bool {
        let at = [at.x, at.y, at.z];
        (0..3).all(|axis| at[axis] > self.low[axis] - margin && at[axis] < self.high[axis] + margin)
    }

    /// Returns the distances at which a ray enters and leaves the box, if it enters before `limit`.
    fn span(&self, ray: &Ray, limit: f32) -> Option<[f32; 2]> {
        let from = [ray.from.x, ray.from.y, ray.from.z];
        let direction = [ray.direction.x, ray.direction.y, ray.direction.z];
        let mut entry: f32 = 0.0;
        let mut exit = limit;
        for axis in 0..3 {
            let low = (self.low[axis] - from[axis]) / direction[axis];
            let high = (self.high[axis] - from[axis]) / direction[axis];
            entry = entry.max(low.min(high));
            exit = exit.min(low.max(high));
        }
        (entry < exit).then_some([entry, exit])
    }
}

enum Content<'a> {
    Part(&'a ModelPart),
    Halves(Box<[Bvh<'a>; 2]>),
}

pub struct Bvh<'a> {
    bounds: Bounds,
    content: Content<'a>,
}

impl<'a> Bvh<'a> {
    /// Builds the hierarchy. There must be at least one part.
    pub fn new(parts: impl Iterator<Item = &'a ModelPart>) -> Self {
        let leaf = |part: &'a ModelPart| Self { bounds: Bounds::around(&part.shape), content: Content::Part(part) };
        Self::join(parts.map(leaf).collect())
    }

    /// Splits the leaves at the place, on any axis, that gives the least surface for rays to hit.
    fn join(mut leaves: Vec<Self>) -> Self {
        if leaves.len() == 1 {
            return leaves.remove(0);
        }
        let sort = |leaves: &mut [Self], axis: usize| {
            let middle = |leaf: &Self| leaf.bounds.low[axis] + leaf.bounds.high[axis];
            leaves.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
        };
        let mut lowest_cost = f32::MAX;
        let mut best_axis = 0;
        let mut best_split = 1;
        for axis in 0..3 {
            sort(&mut leaves, axis);
            for split in (1..leaves.len()).step_by(leaves.len().div_ceil(16)) {
                let cost = Self::cost(&leaves[..split]) + Self::cost(&leaves[split..]);
                if cost < lowest_cost {
                    lowest_cost = cost;
                    best_axis = axis;
                    best_split = split;
                }
            }
        }
        sort(&mut leaves, best_axis);
        let second = Self::join(leaves.split_off(best_split));
        let first = Self::join(leaves);
        Self { bounds: first.bounds.union(second.bounds), content: Content::Halves(Box::new([first, second])) }
    }

    fn cost(leaves: &[Self]) -> f32 {
        let bounds = leaves.iter().fold(leaves[0].bounds, |bounds, leaf| bounds.union(leaf.bounds));
        let [x, y, z] = [0, 1, 2].map(|axis| bounds.high[axis] - bounds.low[axis]);
        (x * y + y * z + z * x) * leaves.len() as f32
    }

    /// Returns the first part that a ray hits before `limit`.
    pub fn first_hit(&self, ray: &Ray, limit: f32) -> Option<Hit<'a>> {
        let [entry, exit] = self.bounds.span(ray, limit)?;
        match &self.content {
            Content::Part(part) => march(&part.shape, ray, entry, exit).map(|distance| Hit { part, distance }),
            Content::Halves(halves) => {
                let first = halves[0].first_hit(ray, limit);
                let limit = first.as_ref().map_or(limit, |hit| hit.distance);
                halves[1].first_hit(ray, limit).or(first)
            }
        }
    }

    /// Returns the distance from a point to the nearest part, or `limit` if that is less.
    pub fn clearance(&self, at: Vec3, limit: f32) -> f32 {
        match &self.content {
            _ if !self.bounds.is_near(at, limit) => limit,
            Content::Part(part) => part.shape.distance(at).clamp(0.0, limit),
            Content::Halves(halves) => halves[1].clearance(at, halves[0].clearance(at, limit)),
        }
    }
}

fn march(shape: &Shape, ray: &Ray, entry: f32, exit: f32) -> Option<f32> {
    let mut distance = entry;
    for _ in 0..MAX_STEPS {
        let gap = shape.distance(ray.at(distance));
        if gap < 0.03 {
            return Some(distance);
        }
        distance += gap * 0.95;
        if distance > exit {
            break;
        }
    }
    None
}
