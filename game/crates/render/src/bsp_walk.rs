//! Visibility by BSP tree: the near child first, skipping boxes that no open column can see, and
//! stopping when every column is closed.

use world::{Bounds, Child, Edge, Fraction, Point, Segment, Tree};

use crate::painter::{Canvas, Stage};
use crate::view::{Columns, View, not_negative};

#[derive(Default)]
pub struct BspWalk {
    /// The far children still to visit, as a node and its side.
    waiting: Vec<(u32, usize)>,
}

impl BspWalk {
    pub fn run(&mut self, tree: &Tree, stage: &Stage<'_>, canvas: &mut Canvas) {
        let view = &stage.view;
        self.waiting.clear();
        self.waiting.reserve(tree.depth + 1);
        let mut next = tree.root;
        loop {
            match next {
                Some(Child::Node(node)) => {
                    let near = usize::from(tree.nodes[node as usize].partition.side(view.eye) < 0);
                    self.waiting.extend([(node, 1 - near), (node, near)]);
                }
                Some(Child::Leaf(leaf)) => {
                    for segment in &tree.segments[tree.leaves[leaf as usize].segments.clone()] {
                        let mut columns = segment_columns(segment, view, canvas.clip.unfinished());
                        while let Some(run) = canvas.clip.first_open_run(columns.clone()) {
                            columns.start = run.end;
                            canvas.meet(stage, segment.face, run);
                        }
                    }
                }
                None => {}
            }
            let Some((node, side)) = self.waiting.pop().filter(|_| !canvas.clip.unfinished().is_empty()) else {
                return;
            };
            let node = &tree.nodes[node as usize];
            let columns = box_columns(node.bounds[side], view, canvas.clip.unfinished());
            next = canvas.clip.first_open(columns).map(|_| node.children[side]);
        }
    }
}

fn segment_columns(segment: &Segment, view: &View, columns: Columns) -> Columns {
    if segment.edge.side(view.eye) <= 0 {
        return 0..0;
    }
    let mut columns = view.columns_meeting(segment.edge, columns);
    // Where the face was split, its sweep is the same exact mix of its ends' sweeps.
    let sweep_at = |along: Fraction| {
        let (start, end) = (view.sweep(segment.edge.start), view.sweep(segment.edge.end));
        (along.scaled_mix(start.at_zero, end.at_zero), along.scaled_mix(start.per_column, end.per_column))
    };
    if !columns.is_empty() && segment.from.numerator != 0 {
        let (at_zero, per_column) = sweep_at(segment.from);
        columns = not_negative(at_zero, per_column, columns);
    }
    if !columns.is_empty() && segment.to.numerator != segment.to.denominator {
        let (at_zero, per_column) = sweep_at(segment.to);
        columns = not_negative(-1 - at_zero, -per_column, columns);
    }
    columns
}

/// A box covers the columns of the edge between its leftmost and rightmost corners.
fn box_columns(Bounds { min, max }: Bounds, view: &View, columns: Columns) -> Columns {
    let eye = view.eye;
    let (west, east, south, north) = (eye.x < min.x, eye.x > max.x, eye.y < min.y, eye.y > max.y);
    if !(west || east || south || north) {
        return columns;
    }
    let pick = |high: bool, low: i32, otherwise: i32| if high { otherwise } else { low };
    let start =
        Point { x: pick(north || (east && !south), min.x, max.x), y: pick(west || (north && !east), min.y, max.y) };
    let end =
        Point { x: pick(south || (east && !north), min.x, max.x), y: pick(east || (north && !west), min.y, max.y) };
    view.columns_meeting(Edge { start, end }, columns)
}
