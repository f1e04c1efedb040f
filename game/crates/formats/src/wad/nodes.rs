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
/// Each node ends with two boxes of four 16-bit numbers, and two 32-bit children.
const BOXES_AND_CHILDREN_BYTES: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeFormat {
    Xnod,
    Xgl3,
}

impl NodeFormat {
    fn signature(self) -> [u8; 4] {
        match self {
            Self::Xnod => *b"XNOD",
            Self::Xgl3 => *b"XGL3",
        }
    }

    fn seg_bytes(self) -> usize {
        match self {
            Self::Xnod => 11,
            Self::Xgl3 => 13,
        }
    }

    fn node_bytes(self) -> usize {
        match self {
            Self::Xnod => 4 * size_of::<i16>() + BOXES_AND_CHILDREN_BYTES,
            Self::Xgl3 => 4 * size_of::<i32>() + BOXES_AND_CHILDREN_BYTES,
        }
    }

    /// The number of `FixedPoint` steps in one unit of a stored partition.
    fn fine_steps(self) -> i64 {
        match self {
            Self::Xnod => FixedPoint::PER_UNIT,
            Self::Xgl3 => 1,
        }
    }

    /// The largest number that a stored partition can hold.
    fn largest_number(self) -> i64 {
        match self {
            Self::Xnod => i16::MAX.into(),
            Self::Xgl3 => i32::MAX.into(),
        }
    }

    /// Reads one of the four numbers of a node's partition.
    fn read_number(self, node: &[u8], index: usize) -> i64 {
        match self {
            Self::Xnod => i64::from(node.i16_at(2 * index)),
            Self::Xgl3 => i64::from(node.u32_at(4 * index) as i32),
        }
    }

    fn write_number(self, number: i64, lump: &mut Vec<u8>) {
        match self {
            Self::Xnod => lump.extend((number as i16).to_le_bytes()),
            Self::Xgl3 => lump.extend((number as i32).to_le_bytes()),
        }
    }
}

/// Reads only the tree's partitions. Returns `None` if the lump is incomplete, or is neither XNOD nor XGL3.
pub fn read(lump: &[u8], map: &Map) -> Option<Vec<SavedBspNode>> {
    let (signature, rest) = lump.split_first_chunk()?;
    let format = [NodeFormat::Xnod, NodeFormat::Xgl3].into_iter().find(|format| format.signature() == *signature)?;
    // Skip the map's vertex count, the new vertices, the subsectors and the segs.
    let mut rest = rest.get(4..)?;
    take_list(&mut rest, 8)?;
    take_list(&mut rest, 4)?;
    take_list(&mut rest, format.seg_bytes())?;
    let nodes = take_list(&mut rest, format.node_bytes())?;

    let long_edges = long_edges(map, format);
    Some(nodes.chunks_exact(format.node_bytes()).map(|node| read_node(node, format, &long_edges)).collect())
}

/// Removes a count and that many records from the front of `bytes`, and returns the records.
pub fn take_list<'a>(bytes: &mut &'a [u8], record_bytes: usize) -> Option<&'a [u8]> {
    let count = bytes.split_off(..4)?.u32_at(0);
    bytes.split_off(..count.checked_mul(record_bytes)?)
}

/// Returns the map's long edges by their stored form. A long partition was shortened to fit the format, perhaps
/// inexactly, so the original edge must be used in its place.
fn long_edges(map: &Map, format: NodeFormat) -> HashMap<[i64; 4], Edge> {
    let edges = map.faces().map(|(face, _)| map.edge(face));
    let long = edges.filter(|edge| edge.length() >= Point::LIMIT - 1.0);
    long.map(|edge| (encode_partition(edge, format), edge)).collect()
}

fn read_node(node: &[u8], format: NodeFormat, long_edges: &HashMap<[i64; 4], Edge>) -> SavedBspNode {
    let numbers = [0, 1, 2, 3].map(|index| format.read_number(node, index));
    let stored = decode_partition(numbers, format);
    let partition = long_edges.get(&numbers).copied().unwrap_or(stored);
    let child_at = |offset: usize| {
        let child = node.u32_at(offset) as u32;
        (child & IS_LEAF == 0).then_some(child)
    };
    SavedBspNode { partition, children: [child_at(node.len() - 8), child_at(node.len() - 4)] }
}

pub struct NodesLump {
    pub bytes: Vec<u8>,
    pub seg_count: usize,
}

/// Writes the XNOD format. The map's vertices must be whole units, and the map must have fewer than 65,536 linedefs.
pub fn write_xnod(tree: &BspTree, numbering: &RecordNumbers) -> NodesLump {
    let mut vertices = Vertices::new(numbering);
    let mut segs = Vec::with_capacity(NodeFormat::Xnod.seg_bytes() * tree.segments.len());
    for segment in &tree.segments {
        let mut line_vertices = numbering.lines[segment.face.line().0 as usize].vertices;
        if segment.face.is_back() {
            line_vertices.reverse();
        }
        for along in [segment.from, segment.to] {
            let vertex = match along.numerator {
                0 => line_vertices[0],
                whole if whole == along.denominator => line_vertices[1],
                _ => vertices.number(FixedPoint::along(segment.edge, along)),
            };
            segs.extend(vertex.to_le_bytes());
        }
        let (linedef, side) = linedef_and_side(segment.face, numbering);
        segs.extend((linedef as u16).to_le_bytes());
        segs.push(side);
    }
    let leaf_sizes = Vec::from_iter(tree.leaves.iter().map(|leaf| leaf.segments.len()));
    assemble(NodeFormat::Xnod, &vertices, &leaf_sizes, &segs, tree)
}

/// One edge of a leaf's outline, as XGL3 numbers it.
struct OutlineSeg {
    start: u32,
    end: u32,
    /// [`NONE`] if the seg lies on no line.
    linedef: u32,
    side: u8,
}

/// Writes the XGL3 format from each leaf's outline. Returns `None` if a point is at +32768, which 16.16 fixed point
/// cannot store.
pub fn write_xgl3(tree: &BspTree, outlines: &[Vec<LeafEdge>], numbering: &RecordNumbers) -> Option<NodesLump> {
    let mut coordinates = outlines.iter().flatten().flat_map(|edge| edge.ends[0].0);
    if coordinates.any(|fine| i32::try_from(fine).is_err()) {
        return None;
    }
    let mut vertices = Vertices::new(numbering);
    for (number, &vertex) in (0..).zip(&numbering.vertices) {
        vertices.numbers.entry(vertex.into()).or_insert(number);
    }
    let mut segs = Vec::new();
    for edge in outlines.iter().flatten() {
        let [start, end] = edge.ends.map(|point| vertices.number(point));
        let (linedef, side) = edge.face.map_or((NONE, 0), |face| linedef_and_side(face, numbering));
        segs.push(OutlineSeg { start, end, linedef, side });
    }
    let mut seg_bytes = Vec::new();
    for (seg, partner) in segs.iter().zip(find_partners(&segs)) {
        seg_bytes.extend(seg.start.to_le_bytes());
        seg_bytes.extend(partner.to_le_bytes());
        seg_bytes.extend(seg.linedef.to_le_bytes());
        seg_bytes.push(seg.side);
    }
    let leaf_sizes = Vec::from_iter(outlines.iter().map(Vec::len));
    Some(assemble(NodeFormat::Xgl3, &vertices, &leaf_sizes, &seg_bytes, tree))
}

/// For each seg, returns the seg that runs the other way between the same vertices, or [`NONE`].
fn find_partners(segs: &[OutlineSeg]) -> Vec<u32> {
    let mut partners = vec![NONE; segs.len()];
    let mut unpaired: HashMap<_, usize> = HashMap::new();
    for (index, seg) in segs.iter().enumerate() {
        if let Some(other) = unpaired.remove(&(seg.end, seg.start, seg.linedef)) {
            partners[index] = other as u32;
            partners[other] = index as u32;
        } else {
            unpaired.insert((seg.start, seg.end, seg.linedef), index);
        }
    }
    partners
}

/// Numbers the vertices that the tree adds. They come after the map's own.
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
fn encode_partition(edge: Edge, format: NodeFormat) -> [i64; 4] {
    let stored = |point: Point| FixedPoint::from(point).0.map(|fine| fine / format.fine_steps());
    let [x, y] = stored(edge.start);
    let [end_x, end_y] = stored(edge.end);
    let mut dx = end_x - x;
    let mut dy = end_y - y;
    while dx.abs().max(dy.abs()) > format.largest_number() {
        dx /= 2;
        dy /= 2;
    }
    [x, y, dx, dy]
}

fn decode_partition([x, y, dx, dy]: [i64; 4], format: NodeFormat) -> Edge {
    let point = |stored: [i64; 2]| {
        let fixed = FixedPoint(stored.map(|number| number * format.fine_steps()));
        Point::from_units(fixed.units())
    };
    Edge { start: point([x, y]), end: point([x + dx, y + dy]) }
}

/// Joins the parts of a lump. `leaf_sizes` has the number of segs in each leaf.
fn assemble(format: NodeFormat, vertices: &Vertices, leaf_sizes: &[usize], segs: &[u8], tree: &BspTree) -> NodesLump {
    let mut lump = format.signature().to_vec();
    write_count(vertices.own, &mut lump);
    write_count(vertices.added.len(), &mut lump);
    for fine in vertices.added.iter().flat_map(|vertex| vertex.0) {
        lump.extend((fine as i32).to_le_bytes());
    }

    write_count(leaf_sizes.len(), &mut lump);
    for &size in leaf_sizes {
        write_count(size, &mut lump);
    }

    let seg_count = leaf_sizes.iter().sum();
    write_count(seg_count, &mut lump);
    lump.extend_from_slice(segs);

    write_nodes(tree, format, &mut lump);
    NodesLump { bytes: lump, seg_count }
}

fn write_nodes(tree: &BspTree, format: NodeFormat, lump: &mut Vec<u8>) {
    write_count(tree.nodes.len(), lump);
    // `BspTree` stores each parent before its children, but the lump has the root last.
    for node in tree.nodes.iter().rev() {
        for number in encode_partition(node.partition, format) {
            format.write_number(number, lump);
        }
        for limit in node.bounds.into_iter().flat_map(top_bottom_left_right) {
            lump.extend(limit.to_le_bytes());
        }
        for child in node.children {
            let number = match child {
                BspChild::Node(index) => tree.nodes.len() as u32 - 1 - index,
                BspChild::Leaf(leaf) => leaf | IS_LEAF,
            };
            lump.extend(number.to_le_bytes());
        }
    }
}

fn write_count(count: usize, lump: &mut Vec<u8>) {
    lump.extend((count as u32).to_le_bytes());
}

fn top_bottom_left_right(Bounds { min, max }: Bounds) -> [i16; 4] {
    let [left, bottom] = min.units().map(f64::floor);
    let [right, top] = max.units().map(f64::ceil);
    [top, bottom, left, right].map(|units| units as i16)
}
