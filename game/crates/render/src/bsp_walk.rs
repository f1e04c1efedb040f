//! Finds visible walls by walking the BSP tree. The walk visits the near child first, skips bounding boxes that no open
//! column can see, and stops when every column is closed.

use world::{Bounds, BspChild, BspTree, Edge, Fraction, Point, Segment};

use crate::context::DrawContext;
use crate::draw_list::DrawList;
use crate::view::{CameraView, Columns, columns_not_negative};

#[derive(Default)]
pub struct BspWalk {
    /// The children that are still to be visited, each as a node index and a side of that node.
    stack: Vec<(u32, usize)>,
}

impl BspWalk {
    pub fn run(&mut self, tree: &BspTree, context: &DrawContext<'_>, draw_list: &mut DrawList) {
        let view = &context.view;
        self.stack.clear();
        self.stack.reserve(tree.depth + 1);
        let mut next = tree.root;
        loop {
            match next {
                Some(BspChild::Node(node)) => {
                    let near = usize::from(tree.nodes[node as usize].partition.side(view.eye) < 0);
                    self.stack.extend([(node, 1 - near), (node, near)]);
                }
                Some(BspChild::Leaf(leaf)) => {
                    for segment in &tree.segments[tree.leaves[leaf as usize].segments.clone()] {
                        let mut columns = segment_columns(segment, view, draw_list.clip.open_range());
                        while let Some(run) = draw_list.clip.first_open_run(columns.clone()) {
                            columns.start = run.end;
                            draw_list.add_wall(context, segment.face, run);
                        }
                    }
                }
                None => {}
            }
            let Some((node, side)) = self.stack.pop() else { return };
            if draw_list.clip.open_range().is_empty() {
                return;
            }
            let node = &tree.nodes[node as usize];
            let columns = box_columns(node.bounds[side], view, draw_list.clip.open_range());
            next = draw_list.clip.first_open(columns).map(|_| node.children[side]);
        }
    }
}

fn segment_columns(segment: &Segment, view: &CameraView, columns: Columns) -> Columns {
    if segment.edge.side(view.eye) <= 0 {
        return 0..0;
    }
    let mut columns = view.columns_hitting(segment.edge, columns);
    // At a point where the BSP builder split the face, the sweep is an exact interpolation of the sweeps of the face's
    // two ends.
    let sweep_at = |along: Fraction| {
        let start = view.sweep(segment.edge.start);
        let end = view.sweep(segment.edge.end);
        (along.scaled_lerp(start.at_zero, end.at_zero), along.scaled_lerp(start.per_column, end.per_column))
    };
    if !columns.is_empty() && segment.from.numerator != 0 {
        let (at_zero, per_column) = sweep_at(segment.from);
        columns = columns_not_negative(at_zero, per_column, columns);
    }
    if !columns.is_empty() && segment.to.numerator != segment.to.denominator {
        let (at_zero, per_column) = sweep_at(segment.to);
        columns = columns_not_negative(-1 - at_zero, -per_column, columns);
    }
    columns
}

/// Returns the part of `columns` that a bounding box covers. A box covers the same columns as the edge between its
/// leftmost and rightmost corners on screen.
fn box_columns(Bounds { min, max }: Bounds, view: &CameraView, columns: Columns) -> Columns {
    let eye = view.eye;
    let west = eye.x < min.x;
    let east = eye.x > max.x;
    let south = eye.y < min.y;
    let north = eye.y > max.y;
    if !(west || east || south || north) {
        return columns;
    }
    let pick = |use_max: bool, min: i32, max: i32| if use_max { max } else { min };
    let start =
        Point { x: pick(north || (east && !south), min.x, max.x), y: pick(west || (north && !east), min.y, max.y) };
    let end =
        Point { x: pick(south || (east && !north), min.x, max.x), y: pick(east || (north && !west), min.y, max.y) };
    view.columns_hitting(Edge { start, end }, columns)
}
