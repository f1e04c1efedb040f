//! Finds the nearest of many line segments, in a time that grows with the logarithm of their number.

type Point = [f64; 2];

#[derive(Clone, Copy)]
pub struct Segment<Label> {
    pub start: Point,
    pub end: Point,
    pub label: Label,
}

#[derive(Clone, Copy)]
pub struct Nearest<Label> {
    pub point: Point,
    pub label: Label,
}

/// A tree of bounding boxes. The middle node of any slice is the root of that slice, and the halves are its children.
pub struct SegmentTree<Label> {
    nodes: Vec<Node<Label>>,
}

struct Node<Label> {
    segment: Segment<Label>,
    /// The box round this node's segment and all its children's.
    bounds: Bounds,
}

#[derive(Clone, Copy)]
struct Bounds {
    min: Point,
    max: Point,
}

impl Bounds {
    fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    fn distance(self, from: Point) -> f64 {
        distance(from, [0, 1].map(|axis| from[axis].max(self.min[axis]).min(self.max[axis])))
    }
}

fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

impl<Label> Segment<Label> {
    fn bounds(&self) -> Bounds {
        Bounds { min: self.start, max: self.start }.union(Bounds { min: self.end, max: self.end })
    }

    fn nearest_point(&self, from: Point) -> Point {
        let along = [0, 1].map(|axis| self.end[axis] - self.start[axis]);
        let projected = (from[0] - self.start[0]) * along[0] + (from[1] - self.start[1]) * along[1];
        let squared_length = (along[0].powi(2) + along[1].powi(2)).max(f64::MIN_POSITIVE);
        let share = (projected / squared_length).clamp(0.0, 1.0);
        [0, 1].map(|axis| self.start[axis] + along[axis] * share)
    }
}

impl<Label: Copy> SegmentTree<Label> {
    pub fn new(segments: Vec<Segment<Label>>) -> Self {
        let mut nodes = Vec::from_iter(segments.into_iter().map(|segment| Node { bounds: segment.bounds(), segment }));
        arrange(&mut nodes);
        Self { nodes }
    }

    /// The nearest point on any segment, if one is nearer than `range`.
    pub fn nearest(&self, from: Point, mut range: f64) -> Option<Nearest<Label>> {
        let mut nearest = None;
        search(&self.nodes, from, &mut range, &mut nearest);
        nearest
    }
}

fn arrange<Label>(nodes: &mut [Node<Label>]) {
    let Some(bounds) = nodes.iter().map(|node| node.bounds).reduce(Bounds::union) else { return };
    let axis = usize::from(bounds.max[1] - bounds.min[1] > bounds.max[0] - bounds.min[0]);
    let centre = |node: &Node<Label>| node.segment.start[axis] + node.segment.end[axis];
    let (before, root, after) = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| centre(a).total_cmp(&centre(b)));
    root.bounds = bounds;
    arrange(before);
    arrange(after);
}

/// `range` shrinks to the distance of the nearest segment that has been found.
fn search<Label: Copy>(nodes: &[Node<Label>], from: Point, range: &mut f64, nearest: &mut Option<Nearest<Label>>) {
    let distance_to =
        |part: &[Node<Label>]| part.get(part.len() / 2).map_or(f64::INFINITY, |root| root.bounds.distance(from));
    if distance_to(nodes) >= *range {
        return;
    }
    let middle = nodes.len() / 2;
    let segment = &nodes[middle].segment;
    let point = segment.nearest_point(from);
    if distance(from, point) < *range {
        *range = distance(from, point);
        *nearest = Some(Nearest { point, label: segment.label });
    }
    let mut halves = [&nodes[..middle], &nodes[middle + 1..]];
    if distance_to(halves[1]) < distance_to(halves[0]) {
        halves.reverse();
    }
    for half in halves {
        search(half, from, range, nearest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_segment_is_the_one_that_walking_along_them_all_finds() {
        let mut seed = 1_u32;
        let mut random = |scale: f64| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            f64::from(seed >> 8) / f64::from(1 << 24) * scale - scale / 2.0
        };
        let segments = Vec::from_iter((0..300).map(|_| {
            let start = [random(8000.0), random(8000.0)];
            Segment { start, end: start.map(|at| at + random(400.0)), label: () }
        }));
        let tree = SegmentTree::new(segments.clone());
        for _ in 0..200 {
            let from = [random(9000.0), random(9000.0)];
            let walked = segments.iter().flat_map(|Segment { start, end, .. }| {
                (0..=400)
                    .map(|step| [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * f64::from(step) / 400.0))
            });
            let expected = walked.map(|point| distance(from, point)).fold(300.0, f64::min);
            let found = tree.nearest(from, 300.0).map_or(300.0, |nearest| distance(from, nearest.point));
            assert!((found - expected).abs() < 0.5, "{found} and {expected}");
        }
    }
}
