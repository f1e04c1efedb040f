//! Reads and writes BSP trees in ZDoom's extended node formats, which most ports read.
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

use world::{Bounds, BspChild, BspTree, Edge, FaceId, FixedPoint, LeafEdge, Map, Point, SavedBspNode};

use super::RecordFields;
use super::raw_map::RecordNumbers;

const IS_LEAF: u32 = 1 << 31;
const NONE: u32 = u32::MAX;
/// How a node format stores partitions: the number of `FixedPoint` steps in one stored unit, and the largest value
/// that can be stored.
type Precision = (i64, i64);
const PLAIN_PARTITIONS: Precision = (FixedPoint::PER_UNIT, i16::MAX as i64);
const FINE_PARTITIONS: Precision = (1, i32::MAX as i64);

/// Reads only the tree's partitions. Returns `None` if the lump is incomplete, or is neither XNOD nor XGL3.
pub fn read(lump: &[u8], map: &Map) -> Option<Vec<SavedBspNode>> {
    let (signature, rest) = lump.split_first_chunk()?;
    let (seg_bytes, number_bytes) = match signature {
        b"XNOD" => (11, 2),
        b"XGL3" => (13, 4),
        _ => return None,
    };
    let mut rest = rest.get(4..)?;
    let node_bytes = 4 * number_bytes + 24;
    let mut list = |size: usize| {
        let count = rest.split_off(..4)?.u32_at(0);
        rest.split_off(..count.checked_mul(size)?)
    };
    let [_, _, _, nodes] = [list(8)?, list(4)?, list(seg_bytes)?, list(node_bytes)?];
    let precision @ (fine_steps, _) = if number_bytes == 2 { PLAIN_PARTITIONS } else { FINE_PARTITIONS };
    // A long partition was shortened to fit the format, perhaps inexactly. Use the original line in its place.
    let edges = map.faces().map(|(face, _)| map.edge(face)).filter(|edge| edge.length() >= Point::LIMIT - 1.0);
    let long: HashMap<[i64; 4], Edge> = edges.map(|edge| (encode_partition(edge, precision), edge)).collect();
    let cut = |node: &[u8]| {
        let numbers @ [x, y, east, north] = [0, 1, 2, 3].map(|place| match number_bytes {
            2 => i64::from(node.i16_at(2 * place)),
            _ => i64::from(node.u32_at(4 * place) as i32),
        });
        let [start, end] = [[x, y], [x + east, y + north]]
            .map(|at| Point::from_units(FixedPoint(at.map(|along| along * fine_steps)).units()));
        let child =
            |from_end: usize| Some(node.u32_at(node_bytes - from_end) as u32).filter(|child| child & IS_LEAF == 0);
        SavedBspNode { partition: *long.get(&numbers).unwrap_or(&Edge { start, end }), children: [child(8), child(4)] }
    };
    Some(nodes.chunks_exact(node_bytes).map(cut).collect())
}

/// A nodes lump, and the number of segs in it.
pub type NodesLump = (Vec<u8>, usize);

/// Writes the XNOD format. The map's vertices must be whole units, and the map must have fewer than 65,536 linedefs.
pub fn write_xnod(tree: &BspTree, numbering: &RecordNumbers) -> NodesLump {
    let mut vertices = Vertices::new(numbering);
    let mut segs = Vec::with_capacity(11 * tree.segments.len());
    for segment in &tree.segments {
        let mut own = numbering.lines[segment.face.line().0 as usize].vertices;
        own.rotate_left(segment.face.is_back().into());
        for (end, along) in [segment.from, segment.to].into_iter().enumerate() {
            let is_split = along.numerator != 0 && along.numerator != along.denominator;
            segs.extend(
                if is_split { vertices.number(FixedPoint::along(segment.edge, along)) } else { own[end] }.to_le_bytes(),
            );
        }
        let (linedef, side) = linedef_and_side(segment.face, numbering);
        segs.extend((linedef as u16).to_le_bytes().into_iter().chain([side]));
    }
    let partition = |edge: Edge, lump: &mut Vec<u8>| {
        let units = encode_partition(edge, PLAIN_PARTITIONS);
        lump.extend(units.iter().flat_map(|&units| (units as i16).to_le_bytes()));
    };
    assemble(b"XNOD", &vertices, tree.leaves.iter().map(|leaf| leaf.segments.len()).collect(), &segs, tree, partition)
}

/// Writes the XGL3 format from each leaf's outline. Returns `None` if a point is at +32768, which 16.16 fixed point
/// cannot store.
pub fn write_xgl3(tree: &BspTree, outlines: &[Vec<LeafEdge>], numbering: &RecordNumbers) -> Option<NodesLump> {
    let borders = || outlines.iter().flatten();
    if borders().flat_map(|border| border.ends[0].0).any(|fine| i32::try_from(fine).is_err()) {
        return None;
    }
    let mut vertices = Vertices::new(numbering);
    let mut segs = Vec::new();
    for (number, &vertex) in (0..).zip(&numbering.vertices) {
        vertices.numbers.entry(vertex.into()).or_insert(number);
    }
    let ends = Vec::from_iter(borders().map(|border| border.ends.map(|end| vertices.number(end))));
    let lines =
        Vec::from_iter(borders().map(|border| border.face.map_or((NONE, 0), |face| linedef_and_side(face, numbering))));
    let mut partners = vec![NONE; ends.len()];
    let mut single = HashMap::new();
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
        lump.extend(encode_partition(edge, FINE_PARTITIONS).iter().flat_map(|&fine| (fine as i32).to_le_bytes()));
    };
    Some(assemble(b"XGL3", &vertices, outlines.iter().map(Vec::len).collect(), &segs, tree, partition))
}

struct Vertices {
    own: usize,
    added: Vec<FixedPoint>,
    numbers: HashMap<FixedPoint, u32>,
}

impl Vertices {
    fn new(numbering: &RecordNumbers) -> Self {
        Self { own: numbering.vertices.len(), added: Vec::new(), numbers: HashMap::new() }
    }

    fn number(&mut self, point: FixedPoint) -> u32 {
        *self.numbers.entry(point).or_insert_with(|| {
            self.added.push(point);
            (self.own + self.added.len() - 1) as u32
        })
    }
}

fn linedef_and_side(face: FaceId, numbering: &RecordNumbers) -> (u32, u8) {
    let line = numbering.lines[face.line().0 as usize];
    (line.linedef, u8::from(face.is_back() != line.is_flipped))
}

/// Returns a partition as `[x, y, dx, dy]`. If `dx` or `dy` is too large to store, both are halved until they fit.
fn encode_partition(edge: Edge, (fine_steps, most): Precision) -> [i64; 4] {
    let [[x, y], [end_x, end_y]] =
        [edge.start, edge.end].map(|point| FixedPoint::from(point).0.map(|fine| fine / fine_steps));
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
    tree: &BspTree,
    partition: impl Fn(Edge, &mut Vec<u8>),
) -> NodesLump {
    let count = |count: usize| (count as u32).to_le_bytes();
    let seg_count = leaves.iter().sum();
    let mut lump = [*signature, count(vertices.own), count(vertices.added.len())].concat();
    lump.extend(vertices.added.iter().flat_map(|vertex| vertex.0).flat_map(|fine| (fine as i32).to_le_bytes()));
    lump.extend([leaves.len()].into_iter().chain(leaves).chain([seg_count]).flat_map(count));
    lump.extend_from_slice(segs);
    lump.extend(count(tree.nodes.len()));
    // `BspTree` stores each parent before its children, but the lump has the root last.
    for node in tree.nodes.iter().rev() {
        partition(node.partition, &mut lump);
        lump.extend(node.bounds.into_iter().flat_map(top_bottom_left_right).flat_map(i16::to_le_bytes));
        lump.extend(node.children.into_iter().flat_map(|child| match child {
            BspChild::Node(node) => count(tree.nodes.len() - 1 - node as usize),
            BspChild::Leaf(leaf) => (leaf | IS_LEAF).to_le_bytes(),
        }));
    }
    (lump, seg_count)
}

fn top_bottom_left_right(Bounds { min, max }: Bounds) -> [i16; 4] {
    let [left, bottom] = min.units().map(f64::floor);
    let [right, top] = max.units().map(f64::ceil);
    [top, bottom, left, right].map(|units| units as i16)
}
