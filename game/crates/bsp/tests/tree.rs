use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use world::{Bounds, BspChild, BspTree, Edge, Fraction, Line, Map, Point, SavedBspNode, SectorId, Segment, Side};

fn map_of(lines: impl IntoIterator<Item = ([f64; 2], [f64; 2], u32, Option<u32>)>) -> Map {
    let side = |sector| Side::untextured(SectorId(sector));
    let lines = lines.into_iter().map(|(start, end, front, back)| {
        Line::plain(Edge { start: Point::from_units(start), end: Point::from_units(end) }, side(front), back.map(side))
    });
    Map { lines: lines.filter(|line| line.edge.start != line.edge.end).collect(), ..Map::default() }
}

fn ends(segment: &Segment) -> [[f64; 2]; 2] {
    [segment.from, segment.to].map(|along| segment.edge.at(along.value()))
}

fn is_in_front(segment: &Segment, edge: Edge) -> bool {
    let ([ax, ay], [bx, by]) = (edge.start.units(), edge.end.units());
    ends(segment).iter().all(|[x, y]| ((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / edge.length() > -1e-6)
}

fn is_within(segment: &Segment, bounds: Bounds) -> bool {
    ends(segment)
        .iter()
        .all(|end| (0..2).all(|axis| (bounds.min.units()[axis]..=bounds.max.units()[axis]).contains(&end[axis])))
}

/// Checks a subtree, and returns its segments.
fn check(map: &Map, tree: &BspTree, child: BspChild) -> Vec<Segment> {
    match child {
        BspChild::Leaf(leaf) => {
            let leaf = &tree.leaves[leaf as usize];
            let segments = &tree.segments[leaf.segments.clone()];
            for segment in segments {
                assert_eq!(map.sides(segment.face).unwrap().0.sector, leaf.sector);
                assert!(segments.iter().all(|other| is_in_front(other, segment.edge)), "a leaf is not convex");
            }
            segments.to_vec()
        }
        BspChild::Node(node) => {
            let node = &tree.nodes[node as usize];
            let halves = node.children.map(|child| check(map, tree, child));
            for (side, edge) in [node.partition, node.partition.reversed()].into_iter().enumerate() {
                assert!(
                    halves[side]
                        .iter()
                        .all(|segment| is_in_front(segment, edge) && is_within(segment, node.bounds[side]))
                );
            }
            halves.concat()
        }
    }
}

proptest! {
    #[test]
    fn any_heap_of_lines_gives_convex_leaves_that_cover_each_face_once(
        lines in prop::collection::vec(
            ([-4..=4, -4..=4], [-4..=4, -4..=4], 0..3_u32, prop::option::of(0..3_u32)),
            1..40,
        ),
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
        let face_count: usize = map.lines.iter().map(|line| 1 + usize::from(line.back.is_some())).sum();
        prop_assert_eq!(covered.len(), face_count);
        prop_assert!(covered.values().all(|&to| to == Fraction::ONE));

        let from_last = |child| match child {
            BspChild::Node(node) => Some(tree.nodes.len() as u32 - 1 - node),
            BspChild::Leaf(_) => None,
        };
        let cuts = tree.nodes.iter().rev()
            .map(|node| SavedBspNode { partition: node.partition, children: node.children.map(from_last) });
        prop_assert_eq!(pilaster_bsp::restore(&map, &Vec::from_iter(cuts)), Some(tree.clone()));
        for outline in pilaster_bsp::outlines(&tree, map.bounds()) {
            for (border, next) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                prop_assert_eq!(border.ends[1], next.ends[0]);
            }
        }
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

/// A triangle's corners in clockwise order, and its sector.
type SectorTriangle = ([[f64; 2]; 3], u32);

/// Makes a map of squares that are cut along a diagonal, with their corners moved by `jitter`. Each triangle is in one
/// of three sectors, or in no sector.
fn triangle_map(jitter: &[[f64; 2]], sectors: &[Option<u32>]) -> (Map, Vec<SectorTriangle>) {
    let corner = |x: usize, y: usize| {
        let [east, north] = jitter[y * 5 + x];
        Point::from_units([x as f64 * 64.0 + east, y as f64 * 64.0 + north])
    };
    let (mut triangles, mut faces) = (Vec::new(), BTreeMap::new());
    for (place, sector) in sectors.iter().enumerate() {
        let (x, y, &Some(sector)) = (place / 2 % 4, place / 8, sector) else { continue };
        let corners = match place % 2 {
            0 => [corner(x, y), corner(x, y + 1), corner(x + 1, y + 1)],
            _ => [corner(x, y), corner(x + 1, y + 1), corner(x + 1, y)],
        };
        triangles.push((corners.map(Point::units), sector));
        faces.extend((0..3).map(|side| ((corners[side], corners[(side + 1) % 3]), sector)));
    }
    let lines = faces.iter().filter_map(|(&(start, end), &front)| {
        let back = faces.get(&(end, start)).copied();
        (back != Some(front) && (back.is_none() || start < end)).then_some((start.units(), end.units(), front, back))
    });
    (map_of(lines), triangles)
}

fn cross([ax, ay]: [f64; 2], [bx, by]: [f64; 2], [x, y]: [f64; 2]) -> f64 {
    (x - ax) * (by - ay) - (y - ay) * (bx - ax)
}

proptest! {
    #[test]
    fn a_points_leaf_has_the_sector_that_brute_force_finds_and_the_leaves_tile_the_map(
        jitter in prop::collection::vec(prop_oneof![Just([0.0; 2]), [-12.0..12.0, -12.0..12.0]], 25),
        sectors in prop::collection::vec(prop::option::weighted(0.8, 0..3_u32), 32),
        points in prop::collection::vec([0.0..256.0, 0.0..256.0], 200),
    ) {
        let (map, triangles) = triangle_map(&jitter, &sectors);
        let tree = pilaster_bsp::build(&map, |_| {}).unwrap();
        for point in points.into_iter().map(Point::from_units) {
            let holds = |(corners, _): &&SectorTriangle| {
                (0..3).all(|side| cross(corners[side], corners[(side + 1) % 3], point.units()) > 0.0)
            };
            let Some(&(_, sector)) = triangles.iter().find(holds) else { continue };
            let mut child = tree.root.unwrap();
            while let BspChild::Node(node) = child {
                let node = &tree.nodes[node as usize];
                child = node.children[usize::from(node.partition.side(point) < 0)];
            }
            prop_assert!(matches!(child, BspChild::Leaf(leaf) if tree.leaves[leaf as usize].sector == SectorId(sector)));
        }

        let outlines = pilaster_bsp::outlines(&tree, map.bounds());
        let mut areas = [0.0; 3];
        for &([a, b, c], sector) in &triangles {
            areas[sector as usize] += cross(a, b, c);
        }
        let borders = BTreeSet::from_iter(outlines.iter().flatten().map(|border| border.ends));
        for (leaf, outline) in tree.leaves.iter().zip(&outlines) {
            for (border, next) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let [start, end] = border.ends;
                prop_assert_eq!(end, next.ends[0]);
                for other in outline {
                    prop_assert!(cross(start.units(), end.units(), other.ends[0].units()) > -0.02);
                }
                let is_solid_wall = border.face.is_some_and(|face| map[face.line()].back.is_none());
                prop_assert!(borders.contains(&[end, start]) || is_solid_wall);
                areas[leaf.sector.0 as usize] -= cross(start.units(), end.units(), [0.0; 2]);
            }
        }
        prop_assert!(areas.iter().all(|area| area.abs() < 0.1), "{areas:?}");
    }
}
