//! BSP trees in the extended formats that ZDoom began, and that most ports read.
//!
//! ```text
//!   signature        XNOD                     XGL3, whose leaves are closed outlines
//!   vertices         the map's count, then new ones: x and y in 16.16
//!   subsectors       the number of segs in each
//!   segs             two vertices, 16-bit     first vertex, partner, 32-bit linedef,
//!                    linedef, side            side
//!   nodes            partition in 16 bits     partition in 16.16
//!                    two boxes and two children; the root is last
//! ```

use std::collections::HashMap;

use world::{Border, Bounds, Child, Cut, Edge, FaceId, FinePoint, Map, Point, Tree};

use super::Fields;
use super::draft::Numbering;

const IS_LEAF: u32 = 1 << 31;
const NONE: u32 = u32::MAX;
/// The fine steps that a partition's numbers count in, and the largest of them.
type Precision = (i64, i64);
const PLAIN_PARTITIONS: Precision = (FinePoint::PER_UNIT, i16::MAX as i64);
const FINE_PARTITIONS: Precision = (1, i32::MAX as i64);

/// The partitions alone, if the lump is in one of the two formats and whole.
pub fn read(lump: &[u8], map: &Map) -> Option<Vec<Cut>> {
    let (signature, rest) = lump.split_first_chunk()?;
    let (seg_bytes, number_bytes) = match signature {
        b"XNOD" => (11, 2),
        b"XGL3" => (13, 4),
        _ => return None,
    };
    let (mut rest, node_bytes) = (rest.get(4..)?, 4 * number_bytes + 24);
    let mut list = |size: usize| {
        let count = rest.split_off(..4)?.u32_at(0);
        rest.split_off(..count.checked_mul(size)?)
    };
    let [_, _, _, nodes] = [list(8)?, list(4)?, list(seg_bytes)?, list(node_bytes)?];
    let precision @ (fine_steps, _) = if number_bytes == 2 { PLAIN_PARTITIONS } else { FINE_PARTITIONS };
    // A long partition was shortened to fit, perhaps not exactly, so the line that it came from takes its place.
    let edges = map.faces().map(|(face, _)| map.edge(face)).filter(|edge| edge.length() >= Point::LIMIT - 1.0);
    let long: HashMap<[i64; 4], Edge> = edges.map(|edge| (fitted(edge, precision), edge)).collect();
    let cut = |node: &[u8]| {
        let numbers @ [x, y, east, north] = [0, 1, 2, 3].map(|place| match number_bytes {
            2 => i64::from(node.i16_at(2 * place)),
            _ => i64::from(node.u32_at(4 * place) as i32),
        });
        let [start, end] = [[x, y], [x + east, y + north]]
            .map(|at| Point::from_units(FinePoint(at.map(|along| along * fine_steps)).units()));
        let child =
            |from_end: usize| Some(node.u32_at(node_bytes - from_end) as u32).filter(|child| child & IS_LEAF == 0);
        Cut { partition: *long.get(&numbers).unwrap_or(&Edge { start, end }), children: [child(8), child(4)] }
    };
    Some(nodes.chunks_exact(node_bytes).map(cut).collect())
}

/// A lump, and how many segs it holds.
pub type Written = (Vec<u8>, usize);

/// XNOD. The map's vertices are whole units, and it has under 65,536 linedefs.
pub fn plain(tree: &Tree, numbering: &Numbering) -> Written {
    let (mut vertices, mut segs) = (Vertices::new(numbering), Vec::with_capacity(11 * tree.segments.len()));
    for segment in &tree.segments {
        let mut own = numbering.lines[segment.face.line().0 as usize].vertices;
        own.rotate_left(segment.face.is_back().into());
        for (end, along) in [segment.from, segment.to].into_iter().enumerate() {
            let is_split = along.numerator != 0 && along.numerator != along.denominator;
            segs.extend(
                if is_split { vertices.number(FinePoint::along(segment.edge, along)) } else { own[end] }.to_le_bytes(),
            );
        }
        let (linedef, side) = linedef_and_side(segment.face, numbering);
        segs.extend((linedef as u16).to_le_bytes().into_iter().chain([side]));
    }
    let partition = |edge: Edge, lump: &mut Vec<u8>| {
        let units = fitted(edge, PLAIN_PARTITIONS);
        lump.extend(units.iter().flat_map(|&units| (units as i16).to_le_bytes()));
    };
    assemble(b"XNOD", &vertices, tree.leaves.iter().map(|leaf| leaf.segments.len()).collect(), &segs, tree, partition)
}

/// XGL3, from each leaf's outline. `None` if a point is at +32768, which 16.16 does not reach.
pub fn closed(tree: &Tree, outlines: &[Vec<Border>], numbering: &Numbering) -> Option<Written> {
    let borders = || outlines.iter().flatten();
    if borders().flat_map(|border| border.ends[0].0).any(|fine| i32::try_from(fine).is_err()) {
        return None;
    }
    let (mut vertices, mut segs) = (Vertices::new(numbering), Vec::new());
    for (number, &vertex) in (0..).zip(&numbering.vertices) {
        vertices.numbers.entry(vertex.into()).or_insert(number);
    }
    let ends = Vec::from_iter(borders().map(|border| border.ends.map(|end| vertices.number(end))));
    let lines =
        Vec::from_iter(borders().map(|border| border.face.map_or((NONE, 0), |face| linedef_and_side(face, numbering))));
    let (mut partners, mut single) = (vec![NONE; ends.len()], HashMap::new());
    for (seg, (&[start, end], &(linedef, _))) in ends.iter().zip(&lines).enumerate() {
        match single.remove(&(end, start, linedef)) {
            Some(other) => (partners[seg], partners[other]) = (other as u32, seg as u32),
            None => drop(single.insert((start, end, linedef), seg)),
        }
    }
    for (([start, _], partner), (linedef, side)) in ends.into_iter().zip(partners).zip(lines) {
        segs.extend([start, partner, linedef].into_iter().flat_map(u32::to_le_bytes).chain([side]));
    }
    let partition = |edge: Edge, lump: &mut Vec<u8>| {
        lump.extend(fitted(edge, FINE_PARTITIONS).iter().flat_map(|&fine| (fine as i32).to_le_bytes()));
    };
    Some(assemble(b"XGL3", &vertices, outlines.iter().map(Vec::len).collect(), &segs, tree, partition))
}

struct Vertices {
    own: usize,
    added: Vec<FinePoint>,
    numbers: HashMap<FinePoint, u32>,
}

impl Vertices {
    fn new(numbering: &Numbering) -> Self {
        Self { own: numbering.vertices.len(), added: Vec::new(), numbers: HashMap::new() }
    }

    fn number(&mut self, point: FinePoint) -> u32 {
        *self.numbers.entry(point).or_insert_with(|| {
            self.added.push(point);
            (self.own + self.added.len() - 1) as u32
        })
    }
}

fn linedef_and_side(face: FaceId, numbering: &Numbering) -> (u32, u8) {
    let line = numbering.lines[face.line().0 as usize];
    (line.linedef, u8::from(face.is_back() != line.is_flipped))
}

/// Its start and its run. A run that is too long is halved until it is not.
fn fitted(edge: Edge, (fine_steps, most): Precision) -> [i64; 4] {
    let [[x, y], [end_x, end_y]] =
        [edge.start, edge.end].map(|point| FinePoint::from(point).0.map(|fine| fine / fine_steps));
    let mut run = [end_x - x, end_y - y];
    while run.iter().any(|along| along.abs() > most) {
        run = run.map(|along| along / 2);
    }
    [x, y, run[0], run[1]]
}

fn assemble(
    signature: &[u8; 4],
    vertices: &Vertices,
    leaves: Vec<usize>,
    segs: &[u8],
    tree: &Tree,
    partition: impl Fn(Edge, &mut Vec<u8>),
) -> Written {
    let (count, seg_count) = (|count: usize| (count as u32).to_le_bytes(), leaves.iter().sum());
    let mut lump = [*signature, count(vertices.own), count(vertices.added.len())].concat();
    lump.extend(vertices.added.iter().flat_map(|vertex| vertex.0).flat_map(|fine| (fine as i32).to_le_bytes()));
    lump.extend([leaves.len()].into_iter().chain(leaves).chain([seg_count]).flat_map(count));
    lump.extend_from_slice(segs);
    lump.extend(count(tree.nodes.len()));
    // Ours has each parent before its children.
    for node in tree.nodes.iter().rev() {
        partition(node.partition, &mut lump);
        lump.extend(node.bounds.into_iter().flat_map(top_bottom_left_right).flat_map(i16::to_le_bytes));
        lump.extend(node.children.into_iter().flat_map(|child| match child {
            Child::Node(node) => count(tree.nodes.len() - 1 - node as usize),
            Child::Leaf(leaf) => (leaf | IS_LEAF).to_le_bytes(),
        }));
    }
    (lump, seg_count)
}

fn top_bottom_left_right(Bounds { min, max }: Bounds) -> [i16; 4] {
    let ([left, bottom], [right, top]) = (min.units().map(f64::floor), max.units().map(f64::ceil));
    [top, bottom, left, right].map(|units| units as i16)
}
