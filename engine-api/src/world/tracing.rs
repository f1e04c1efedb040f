//! Traces rays through the map and its actors.

use super::{Actor, TraceHit, World};

impl World<'_> {
    /// The first wall, floor, ceiling or sky on the straight path between two points.
    ///
    /// Actors and see-through walls do not stop the ray. Start it inside the map, between the floor and the ceiling.
    pub fn trace(self, from: [f64; 3], to: [f64; 3]) -> Option<TraceHit> {
        let is_finite = from.iter().chain(&to).all(|coordinate| coordinate.is_finite());
        if is_finite { self.source().trace(from, to) } else { None }
    }

    /// Like [`trace`](Self::trace), but actors that are solid or can be hurt also stop the ray.
    ///
    /// The ray passes through players, and through an actor that it starts in. The cost grows with the number of actors.
    pub fn trace_with_actors(self, from: [f64; 3], to: [f64; 3]) -> Option<TraceHit> {
        let mut nearest = self.trace(from, to);
        for actor in self.actors().filter(|actor| actor.is_solid || actor.health > 0) {
            let end = nearest.map_or(to, |hit| hit.position);
            nearest = hit_body(&actor, from, end).or(nearest);
        }
        nearest
    }
}

/// Where a path enters an actor's body, which is an upright cylinder.
fn hit_body(actor: &Actor<'_>, from: [f64; 3], to: [f64; 3]) -> Option<TraceHit> {
    let start = [0, 1, 2].map(|axis| from[axis] - actor.position[axis]);
    let path = [0, 1, 2].map(|axis| to[axis] - from[axis]);
    let [enters_side, leaves_side] = shares_within_circle([start[0], start[1]], [path[0], path[1]], actor.radius)?;
    let [enters_level, leaves_level] = shares_within_height(start[2], path[2], actor.height)?;
    let share = enters_side.max(enters_level);
    if !(0.0..=leaves_side.min(leaves_level).min(1.0)).contains(&share) {
        return None;
    }
    let outwards = |axis: usize| (start[axis] + path[axis] * share) / actor.radius;
    let normal =
        if enters_side >= enters_level { [outwards(0), outwards(1), 0.0] } else { [0.0, 0.0, -path[2].signum()] };
    let position = [0, 1, 2].map(|axis| from[axis] + path[axis] * share);
    Some(TraceHit { position, normal, surface: None, actor: Some(actor.id), _more: () })
}

/// The shares of a path at which it enters and leaves a circle round the origin. They solve a quadratic equation.
fn shares_within_circle(start: [f64; 2], path: [f64; 2], radius: f64) -> Option<[f64; 2]> {
    let dot = |a: [f64; 2], b: [f64; 2]| a[0] * b[0] + a[1] * b[1];
    let squared_length = dot(path, path);
    let outside = dot(start, start) - radius * radius;
    if squared_length == 0.0 {
        return (outside < 0.0).then_some([f64::NEG_INFINITY, f64::INFINITY]);
    }
    let towards_centre = -dot(start, path);
    let discriminant = towards_centre * towards_centre - squared_length * outside;
    (discriminant > 0.0).then(|| [-1.0, 1.0].map(|sign| (towards_centre + sign * discriminant.sqrt()) / squared_length))
}

/// The shares of a path at which it enters and leaves the heights from 0 to `height`.
fn shares_within_height(start: f64, rise: f64, height: f64) -> Option<[f64; 2]> {
    if rise == 0.0 {
        return (0.0..=height).contains(&start).then_some([f64::NEG_INFINITY, f64::INFINITY]);
    }
    let at_feet = -start / rise;
    let at_top = (height - start) / rise;
    Some([at_feet.min(at_top), at_feet.max(at_top)])
}
