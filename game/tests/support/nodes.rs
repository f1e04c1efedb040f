//! Reads a WAD's lumps and its extended nodes as another port would, from the formats' published descriptions.

pub const NONE: usize = u32::MAX as usize;

struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn take(&mut self, bytes: usize) -> usize {
        self.0.split_off(..bytes).unwrap().iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
    }

    fn fixed(&mut self) -> f64 {
        f64::from(self.take(4) as i32) / 65536.0
    }

    fn short(&mut self) -> f64 {
        (self.take(2) as i16).into()
    }

    fn list<Item>(&mut self, mut item: impl FnMut(&mut Self) -> Item) -> Vec<Item> {
        (0..self.take(4)).map(|_| item(self)).collect()
    }
}

/// The name and data of each lump. A name is all eight bytes, without the trailing NULs.
pub fn lumps(wad: &[u8]) -> Vec<(String, &[u8])> {
    let mut header = Cursor(&wad[4..]);
    let (count, directory) = (header.take(4), header.take(4));
    let lump = |entry: &[u8]| {
        let mut fields = Cursor(entry);
        let (start, length) = (fields.take(4), fields.take(4));
        (
            String::from_utf8_lossy(fields.0).trim_end_matches('\0').to_owned(),
            if length == 0 { &[] } else { &wad[start..start + length] },
        )
    };
    wad[directory..][..16 * count].chunks(16).map(lump).collect()
}

#[derive(Clone, Copy, Debug)]
pub struct Seg {
    pub vertices: [usize; 2],
    pub partner: usize,
    pub linedef: usize,
    pub side: usize,
}

pub struct Node {
    pub partition: [f64; 4],
    /// The children's bounding boxes, each as top, bottom, left and right.
    pub boxes: [[f64; 4]; 2],
    pub children: [usize; 2],
}

pub struct Nodes {
    pub added_vertices: Vec<[f64; 2]>,
    pub subsectors: Vec<std::ops::Range<usize>>,
    pub segs: Vec<Seg>,
    pub nodes: Vec<Node>,
}

impl Nodes {
    /// Reads a lump in the XNOD or XGL3 format.
    pub fn read(lump: &[u8]) -> Self {
        let (is_closed, mut cursor, mut end) = (lump.starts_with(b"XGL3"), Cursor(&lump[8..]), 0);
        assert!(is_closed || lump.starts_with(b"XNOD"));
        let added_vertices = cursor.list(|vertex| [vertex.fixed(), vertex.fixed()]);
        let subsectors = cursor.list(|count| {
            let start = end;
            end += count.take(4);
            start..end
        });
        let mut segs = cursor.list(|seg| {
            let (first, second, linedef) = (seg.take(4), seg.take(4), seg.take(if is_closed { 4 } else { 2 }));
            Seg {
                vertices: [first, second],
                partner: if is_closed { second } else { NONE },
                linedef,
                side: seg.take(1),
            }
        });
        for subsector in subsectors.iter().filter(|_| is_closed) {
            for seg in subsector.clone() {
                segs[seg].vertices[1] =
                    segs[if seg + 1 == subsector.end { subsector.start } else { seg + 1 }].vertices[0];
            }
        }
        let nodes = cursor.list(|node| Node {
            partition: [(); 4].map(|()| if is_closed { node.fixed() } else { node.short() }),
            boxes: [(); 2].map(|()| [(); 4].map(|()| node.short())),
            children: [node.take(4), node.take(4)],
        });
        assert_eq!((cursor.0.len(), segs.len()), (0, end));
        Self { added_vertices, subsectors, segs, nodes }
    }

    /// The segs of the subsector that a point is in, and the boxes on the way there.
    pub fn descend(&self, [x, y]: [f64; 2]) -> (&[Seg], Vec<[f64; 4]>) {
        const IS_SUBSECTOR: usize = 1 << 31;
        let (mut child, mut boxes) = (self.nodes.len().checked_sub(1).unwrap_or(IS_SUBSECTOR), Vec::new());
        while child & IS_SUBSECTOR == 0 {
            let node @ Node { partition: [from_x, from_y, east, north], .. } = &self.nodes[child];
            let side = usize::from((x - from_x) * north - (y - from_y) * east < 0.0);
            boxes.push(node.boxes[side]);
            child = node.children[side];
        }
        (&self.segs[self.subsectors[child - IS_SUBSECTOR].clone()], boxes)
    }
}
