//! Reads which segs are in each subsector of a WAD's nodes, in every format that node builders write.
//!
//! | Format | Lumps |
//! |---|---|
//! | Doom's | NODES, SSECTORS and SEGS, with 16-bit numbers |
//! | DeePBSP's | The same lumps with 32-bit numbers. NODES begins with `xNd4` |
//! | ZDoom's | One lump that begins with XNOD, XGLN, XGL2 or XGL3. With Z for X, the rest is compressed |

use std::io::Read;
use std::ops::Range;

use world::{BspChild, Edge, FixedPoint, Point};

use crate::wad::RecordFields;
use crate::wad::nodes::take_list;

const DEEP_SIGNATURE: &[u8] = b"xNd4\0\0\0\0";
/// Compressed nodes that are larger than this when unpacked are ignored.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// The bytes of a node's two bounding boxes.
const BOXES_BYTES: usize = 16;

/// The numbers in these records have not been checked.
pub struct WadNodes {
    /// The root is last.
    pub nodes: Vec<WadNode>,
    /// Each subsector's range of `segs`.
    pub subsectors: Vec<Range<usize>>,
    pub segs: Vec<Seg>,
}

pub struct WadNode {
    pub partition: Edge,
    pub children: [BspChild; 2],
}

#[derive(Clone, Copy)]
pub struct Seg {
    /// A seg that lies on no line has a number that no linedef has.
    pub linedef: usize,
    pub is_back: bool,
}

/// The sizes of a node's fields, in bytes.
#[derive(Clone, Copy)]
struct NodeLayout {
    coordinate: usize,
    child: usize,
}

/// The size of a seg, and the places of its fields.
#[derive(Clone, Copy)]
struct SegLayout {
    bytes: usize,
    linedef_at: usize,
    linedef_bytes: usize,
}

const DOOM_NODE: NodeLayout = NodeLayout { coordinate: 2, child: 2 };
const EXTENDED_NODE: NodeLayout = NodeLayout { coordinate: 2, child: 4 };
const FIXED_POINT_NODE: NodeLayout = NodeLayout { coordinate: 4, child: 4 };
const DOOM_SEG: SegLayout = SegLayout { bytes: 12, linedef_at: 6, linedef_bytes: 2 };
const DEEP_SEG: SegLayout = SegLayout { bytes: 16, linedef_at: 10, linedef_bytes: 2 };
const EXTENDED_SEG: SegLayout = SegLayout { bytes: 11, linedef_at: 8, linedef_bytes: 2 };
const WIDE_SEG: SegLayout = SegLayout { bytes: 13, linedef_at: 8, linedef_bytes: 4 };

/// Reads a map's nodes. `lump` finds one of the map's lumps by name. Returns `None` if it has no complete nodes.
pub fn read<'a>(lump: impl Fn(&str) -> Option<&'a [u8]>) -> Option<WadNodes> {
    let extended = ["ZNODES", "NODES", "SSECTORS"].into_iter().filter_map(&lump).find_map(read_zdoom);
    extended.or_else(|| read_separate(lump("NODES")?, lump("SSECTORS")?, lump("SEGS")?))
}

/// Reads Doom's format or DeePBSP's.
fn read_separate(nodes: &[u8], subsectors: &[u8], segs: &[u8]) -> Option<WadNodes> {
    let (nodes, node_layout, seg_layout) = match nodes.strip_prefix(DEEP_SIGNATURE) {
        Some(nodes) => (nodes, EXTENDED_NODE, DEEP_SEG),
        None => (nodes, DOOM_NODE, DOOM_SEG),
    };
    let index_bytes = node_layout.child;
    let range = |record: &[u8]| {
        let first = unsigned(record, 2, index_bytes);
        first..first.saturating_add(record.u16_at(0).into())
    };
    let subsectors = Vec::from_iter(subsectors.chunks_exact(2 + index_bytes).map(range));
    (!subsectors.is_empty()).then(|| WadNodes {
        nodes: node_layout.read(nodes),
        subsectors,
        segs: seg_layout.read(segs),
    })
}

fn read_zdoom(lump: &[u8]) -> Option<WadNodes> {
    let ([packing, format @ ..], body) = lump.split_first_chunk::<4>()?;
    let (node_layout, seg_layout) = match format {
        b"NOD" | b"GLN" => (EXTENDED_NODE, EXTENDED_SEG),
        b"GL2" => (EXTENDED_NODE, WIDE_SEG),
        b"GL3" => (FIXED_POINT_NODE, WIDE_SEG),
        _ => return None,
    };
    match packing {
        b'X' => read_lists(body, node_layout, seg_layout),
        b'Z' => read_lists(&unpack(body)?, node_layout, seg_layout),
        _ => None,
    }
}

fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    flate2::read::ZlibDecoder::new(packed).take(MAX_UNPACKED_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn read_lists(body: &[u8], node_layout: NodeLayout, seg_layout: SegLayout) -> Option<WadNodes> {
    // Skip the map's vertex count and the new vertices.
    let mut rest = body.get(4..)?;
    take_list(&mut rest, 8)?;
    let mut subsectors = Vec::new();
    let mut first = 0_usize;
    for size in take_list(&mut rest, 4)?.chunks_exact(4) {
        let end = first.checked_add(size.u32_at(0))?;
        subsectors.push(first..end);
        first = end;
    }
    let segs = seg_layout.read(take_list(&mut rest, seg_layout.bytes)?);
    let nodes = node_layout.read(take_list(&mut rest, node_layout.bytes())?);
    Some(WadNodes { nodes, subsectors, segs })
}

/// Reads a number of two or four bytes.
fn unsigned(record: &[u8], at: usize, bytes: usize) -> usize {
    if bytes == 2 { record.u16_at(at).into() } else { record.u32_at(at) }
}

impl SegLayout {
    fn read(self, records: &[u8]) -> Vec<Seg> {
        let seg = |record: &[u8]| Seg {
            linedef: unsigned(record, self.linedef_at, self.linedef_bytes),
            is_back: record[self.linedef_at + self.linedef_bytes] != 0,
        };
        records.chunks_exact(self.bytes).map(seg).collect()
    }
}

impl NodeLayout {
    fn bytes(self) -> usize {
        4 * self.coordinate + BOXES_BYTES + 2 * self.child
    }

    fn read(self, records: &[u8]) -> Vec<WadNode> {
        records.chunks_exact(self.bytes()).map(|record| self.node(record)).collect()
    }

    fn node(self, record: &[u8]) -> WadNode {
        let [x, y, dx, dy] = [0, 1, 2, 3].map(|index| self.lattice_steps(record, index));
        let partition = Edge { start: Point { x, y }, end: Point { x: x + dx, y: y + dy } };
        let is_leaf = 1 << (8 * self.child - 1);
        let child = |side: usize| {
            let number = unsigned(record, 4 * self.coordinate + BOXES_BYTES + side * self.child, self.child) as u32;
            if number & is_leaf == 0 { BspChild::Node(number) } else { BspChild::Leaf(number - is_leaf) }
        };
        WadNode { partition, children: [0, 1].map(child) }
    }

    /// Reads one of the four numbers of a node's partition.
    fn lattice_steps(self, record: &[u8], index: usize) -> i32 {
        if self.coordinate == 2 {
            return i32::from(record.i16_at(2 * index)) * Point::STEPS_PER_UNIT;
        }
        let fine = record.u32_at(4 * index) as i32;
        Point::from_units(FixedPoint([fine.into(), 0]).units()).x
    }
}
