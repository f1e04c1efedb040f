//! Works out which sector each region between a map's lines belongs to, from the lines alone.
//!
//! The faces round a region form rings: one outline, and a hole for each island in it. The sides along an outline may
//! name several sectors where a bridge touches something. The region then belongs to the sector whose sides reach
//! furthest round it. A hole takes the sector of the region that it is in.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use world::{Bounds, ConvexPolygon, Edge, FaceId, Grid, Map, Point, Regions, SectorId, UnclosedBridge};

/// The limit on unclosed bridges, since each look-up tries them all. Any more are left out.
const MAX_UNCLOSED: usize = 256;

/// A value for the front and for the back of each line.
struct PerFace<Value>(Vec<[Value; 2]>);

impl<Value: Copy> PerFace<Value> {
    fn get(&self, face: FaceId) -> Value {
        self.0[face.line().0 as usize][usize::from(face.is_back())]
    }

    fn set(&mut self, face: FaceId, value: Value) {
        self.0[face.line().0 as usize][usize::from(face.is_back())] = value;
    }
}

struct Rings<'a> {
    map: &'a Map,
    /// The faces of each ring, in order.
    rings: Vec<Vec<FaceId>>,
    ring_of: PerFace<Option<usize>>,
}

pub fn find(map: &Map, grid: &Grid) -> Regions {
    let rings = Rings::trace(map);
    let own_sectors =
        map.lines.iter().map(|line| [Some(line.front.sector), line.back.as_ref().map(|back| back.sector)]);
    let mut sectors = PerFace(own_sectors.collect());
    // A region with no self-referencing line in it or round it keeps the sectors that its sides name.
    let mut is_decided = vec![false; rings.rings.len()];
    let mut holes = Vec::new();
    for (index, ring) in rings.rings.iter().enumerate() {
        if !rings.is_outline(ring) {
            let corners = ring.iter().map(|&face| map.edge(face).start);
            holes.extend(corners.max().map(|east| (east, index)));
        } else if rings.has_self_referencing_line(ring) {
            is_decided[index] = true;
            let owner = rings.owner(ring);
            for &face in ring {
                // An ordinary side of an unclosed sector stays as it is, unless a bridge covers it.
                if map[face.line()].is_self_referencing() || owner.is_some_and(|owner| owner.is_bridge) {
                    sectors.set(face, owner.map(|owner| owner.sector));
                }
            }
        }
    }
    // The face east of a hole belongs to an outline, or to a hole that reaches further east.
    holes.sort_unstable_by_key(|&hole| Reverse(hole));
    for (east, index) in holes {
        let ring = &rings.rings[index];
        // The ray must pass beside the hole and not above it, since the hole may touch the outline there.
        let is_northmost = ring.iter().all(|&face| map.edge(face).start.y <= east.y);
        let around = grid.face_east_of_point(Point { y: east.y - i32::from(is_northmost), ..east });
        let is_in_decided = around.and_then(|face| rings.ring_of.get(face)).is_some_and(|ring| is_decided[ring]);
        let host = around.and_then(|face| sectors.get(face));
        is_decided[index] = is_in_decided || rings.has_self_referencing_line(ring);
        for &face in ring {
            if map[face.line()].is_self_referencing() || (is_in_decided && host.is_some()) {
                sectors.set(face, host);
            }
        }
    }
    let unclosed = rings.rings.iter().flat_map(|ring| rings.unclosed_bridges(ring, &sectors));
    Regions { unclosed: unclosed.take(MAX_UNCLOSED).collect(), beside_lines: sectors.0 }
}

/// How much of an outline one sector's sides make up.
#[derive(Clone, Copy)]
struct Claim {
    sector: SectorId,
    bounds: Bounds,
    length: f64,
    /// Some of the sides are on self-referencing lines.
    is_bridge: bool,
}

impl<'a> Rings<'a> {
    /// Follows each face to the next, always taking the sharpest turn to the right.
    fn trace(map: &'a Map) -> Self {
        let bearing = |edge: Edge| edge.start.angle_to(edge.end).0;
        let mut leaving = Vec::from_iter(map.faces().map(|(face, _)| {
            let edge = map.edge(face);
            ((edge.start, bearing(edge)), face)
        }));
        leaving.sort_unstable();
        let first_after = |corner: Point, bearing: Option<u32>| {
            let place = leaving.partition_point(|&((start, own), _)| (start, Some(own)) <= (corner, bearing));
            leaving.get(place).filter(|((start, _), _)| *start == corner).map(|&(_, face)| face)
        };
        let mut ring_of = PerFace(vec![[None; 2]; map.lines.len()]);
        let mut rings = Vec::new();
        for (first, _) in map.faces() {
            let mut ring = Vec::new();
            let mut next = Some(first);
            while let Some(face) = next.filter(|&face| ring_of.get(face).is_none()) {
                ring_of.set(face, Some(rings.len()));
                ring.push(face);
                let back = map.edge(face).reversed();
                next = first_after(back.start, Some(bearing(back))).or_else(|| first_after(back.start, None));
            }
            if !ring.is_empty() {
                rings.push(ring);
            }
        }
        Self { map, rings, ring_of }
    }

    /// Whether a ring goes clockwise round some area.
    fn is_outline(&self, ring: &[FaceId]) -> bool {
        let first = self.map.edge(ring[0]).start;
        ring.iter().map(|&face| i128::from(self.map.edge(face).side(first))).sum::<i128>() > 0
    }

    fn has_self_referencing_line(&self, ring: &[FaceId]) -> bool {
        ring.iter().any(|face| self.map[face.line()].is_self_referencing())
    }

    /// Whether a face's line has the same region on both sides.
    fn is_loose(&self, face: FaceId) -> bool {
        self.ring_of.get(face) == self.ring_of.get(face.other())
    }

    fn own_sector(&self, face: FaceId) -> Option<SectorId> {
        Some(self.map.sides(face)?.0.sector)
    }

    /// The strongest claim to an outline's region: the one with the largest bounding box, and then the longest.
    fn owner(&self, ring: &[FaceId]) -> Option<Claim> {
        let mut claims = BTreeMap::new();
        for &face in ring.iter().filter(|&&face| !self.is_loose(face)) {
            let sector = self.own_sector(face)?;
            let edge = self.map.edge(face);
            let empty = Claim { sector, bounds: edge.bounds(), length: 0.0, is_bridge: false };
            let claim = claims.entry(sector).or_insert(empty);
            claim.bounds = claim.bounds.union(edge.bounds());
            claim.length += edge.length();
            claim.is_bridge |= self.map[face.line()].is_self_referencing();
        }
        let reach = |claim: &Claim| {
            let size = claim.bounds.max - claim.bounds.min;
            size.x + size.y
        };
        claims.into_values().max_by(|a, b| reach(a).cmp(&reach(b)).then(a.length.total_cmp(&b.length)))
    }

    /// Makes a bridge of each run of loose self-referencing lines that name another sector than their region's.
    fn unclosed_bridges(&self, ring: &[FaceId], sectors: &PerFace<Option<SectorId>>) -> Vec<UnclosedBridge> {
        let bridge_of = |face: FaceId| {
            let is_foreign = self.is_loose(face) && self.map[face.line()].is_self_referencing();
            self.own_sector(face).filter(|&own| is_foreign && Some(own) != sectors.get(face))
        };
        let bridge = |run: &[FaceId]| {
            let sector = bridge_of(run[0])?;
            let ends = run.iter().map(|&face| self.map.edge(face)).flat_map(|edge| [edge.start, edge.end]);
            let hull = ConvexPolygon::around(ends.collect())?;
            Some(UnclosedBridge { sector, host: sectors.get(run[0])?, bounds: hull.bounds(), hull })
        };
        ring.chunk_by(|&a, &b| bridge_of(a) == bridge_of(b)).filter_map(bridge).collect()
    }
}
