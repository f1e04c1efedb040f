use std::collections::BTreeMap;

use proptest::prelude::*;
use world::{Bounds, Child, Edge, Fraction, Line, Map, Point, SectorId, Segment, Side, Tree};

fn map_of(lines: impl IntoIterator<Item = ([f64; 2], [f64; 2], u32, Option<u32>)>) -> Map {
    let side = |sector| Side::bare(SectorId(sector));
    let lines = lines.into_iter().map(|(start, end, front, back)| {
        Line::plain(Edge { start: Point::from_units(start), end: Point::from_units(end) }, side(front), back.map(side))
    });
    Map { lines: lines.filter(|line| line.edge.start != line.edge.end).collect(), ..Map::default() }
}

fn ends(segment: &Segment) -> [[f64; 2]; 2] {
    [segment.from, segment.to].map(|along| segment.edge.at(along.value()))
}

fn is_before(segment: &Segment, edge: Edge) -> bool {
    let ([ax, ay], [bx, by]) = (edge.start.units(), edge.end.units());
    ends(segment).iter().all(|[x, y]| ((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / edge.length() > -1e-6)
}

fn is_within(segment: &Segment, bounds: Bounds) -> bool {
    ends(segment)
        .iter()
        .all(|end| (0..2).all(|axis| (bounds.min.units()[axis]..=bounds.max.units()[axis]).contains(&end[axis])))
}

/// Checks a subtree, and gives its segments.
fn check(map: &Map, tree: &Tree, child: Child) -> Vec<Segment> {
    match child {
        Child::Leaf(leaf) => {
            let leaf = &tree.leaves[leaf as usize];
            let segments = &tree.segments[leaf.segments.clone()];
            for segment in segments {
                assert_eq!(map.sides(segment.face).unwrap().0.sector, leaf.sector);
                assert!(segments.iter().all(|other| is_before(other, segment.edge)), "a leaf is not convex");
            }
            segments.to_vec()
        }
        Child::Node(node) => {
            let node = &tree.nodes[node as usize];
            let halves = node.children.map(|child| check(map, tree, child));
            for (side, edge) in [node.partition, node.partition.reversed()].into_iter().enumerate() {
                assert!(
                    halves[side]
                        .iter()
                        .all(|segment| is_before(segment, edge) && is_within(segment, node.bounds[side]))
                );
            }
            halves.concat()
        }
    }
}

proptest! {
    #[test]
    fn any_heap_of_lines_gives_convex_leaves_that_cover_each_face_once(
        lines in prop::collection::vec(([-4..=4, -4..=4], [-4..=4, -4..=4], 0..3_u32, prop::option::of(0..3_u32)), 1..40),
        scale in prop_oneof![Just(1.0 / 256.0), Just(37.3), Just(8192.0)],
    ) {
        let scaled = |point: [i32; 2]| point.map(|value| f64::from(value) * scale);
        let map = map_of(lines.into_iter().map(|(start, end, front, back)| (scaled(start), scaled(end), front, back)));
        let tree = pilaster_bsp::build(&map, |_| {}).unwrap();
        let mut segments = tree.root.map_or(Vec::new(), |root| check(&map, &tree, root));
        segments.sort_by_key(|segment| segment.from);
        let mut covered = BTreeMap::new();
        for segment in segments {
            prop_assert_eq!(covered.insert(segment.face, segment.to).unwrap_or(Fraction::ZERO), segment.from);
        }
        prop_assert_eq!(covered.len(), map.lines.iter().map(|line| 1 + usize::from(line.back.is_some())).sum::<usize>());
        prop_assert!(covered.values().all(|&to| to == Fraction::ONE));
    }
}

#[test]
fn a_round_room_is_one_leaf_and_a_round_pillar_a_shallow_tree() {
    let ring = |turn: f64| {
        let corner = |index: u32| {
            let (sine, cosine) = (turn * f64::from(index % 4000) / 4000.0 * std::f64::consts::TAU).sin_cos();
            [30_000.0 * cosine, 30_000.0 * sine]
        };
        pilaster_bsp::build(&map_of((0..4000).map(|index| (corner(index), corner(index + 1), 0, None))), |_| {})
            .unwrap()
    };
    assert_eq!(ring(-1.0).leaves.len(), 1);
    let pillar = ring(1.0);
    assert!(pillar.leaves.len() >= 4000 && pillar.depth < 50, "depth {}", pillar.depth);
}
