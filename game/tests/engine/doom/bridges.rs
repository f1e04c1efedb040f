//! Self-referencing sectors, which maps use for invisible bridges and deep water.

use formats::{File, WadArchive};
use proptest::prelude::*;
use world::{Edge, Grid, Map, Point};

use crate::support::sketch::{Sketch, square};
use crate::support::wad::{Lump, shorts, wad};
use crate::wads::over_base;

/// A room with two more sectors, 1 and 2, that have no lines yet.
fn room() -> Sketch {
    let mut sketch = Sketch::room();
    sketch.sectors.extend([(40, 128, "STONE"), (64, 128, "STONE")]);
    sketch
}

/// Adds lines through the points, which have these sectors on their right and left.
fn path(sketch: &mut Sketch, points: &[[i32; 2]], [right, left]: [i32; 2]) {
    sketch.ring(points, right, Some(left));
    sketch.lines.pop();
}

fn read(bytes: Vec<u8>) -> Map {
    WadArchive::open(File::new("a.wad", bytes)).unwrap().read(0).unwrap().reading.map
}

fn sectors<const COUNT: usize>(map: &Map, points: [[i32; 2]; COUNT]) -> [u32; COUNT] {
    let grid = Grid::new(&map.lines);
    points.map(|point| map.sector_at(&grid, Point::from_units(point.map(f64::from))).unwrap().0)
}

fn compile(lumps: &[Lump]) -> Vec<u8> {
    let archive = WadArchive::open(File::new("a.wad", wad(lumps))).unwrap();
    let source = archive.read(0).unwrap();
    let map = &source.reading.map;
    let tree = bsp::build(map, |_| {}).unwrap();
    archive.write(&[source.with_tree(&tree, || bsp::outlines(&tree, map.bounds())).unwrap()]).unwrap()
}

/// Checks the sectors at some points of a map with no nodes, and again once it is compiled in each format.
#[track_caller]
fn assert_sectors<const COUNT: usize>(sketch: &Sketch, points: [[i32; 2]; COUNT], expected: [u32; COUNT]) {
    assert_eq!(sectors(&read(wad(&sketch.doom("MAP01"))), points), expected, "with no nodes");
    for lumps in [sketch.doom("MAP01"), sketch.udmf("MAP01")] {
        let map = read(compile(&lumps));
        assert!(matches!(map.bridges, Some(world::Bridges::FromNodes(_))));
        assert_eq!(sectors(&map, points), expected, "compiled");
    }
}

#[test]
fn a_bridge_may_lie_inside_another_and_hold_a_pillar() {
    let mut sketch = room();
    sketch.ring(&square([0, 0], 160), 1, Some(1));
    sketch.ring(&square([0, 0], 40), 2, Some(2));
    sketch.ring(&[[100, -10], [120, -10], [120, 10], [100, 10]], 0, None);
    assert_sectors(&sketch, [[-200, 5], [-100, 5], [0, 5], [70, 5], [140, 5], [200, 5]], [0, 1, 2, 1, 1, 0]);
}

#[test]
fn touching_bridges_each_keep_their_own_ground() {
    for shared in [[1, 2], [1, 1], [2, 2]] {
        let mut sketch = room();
        path(&mut sketch, &[[0, -50], [-100, -50], [-100, 50], [0, 50]], [1, 1]);
        path(&mut sketch, &[[0, 50], [100, 50], [100, -50], [0, -50]], [2, 2]);
        path(&mut sketch, &[[0, 50], [0, -50]], shared);
        assert_sectors(&sketch, [[-150, 0], [-50, 0], [50, 0], [150, 0], [0, 90]], [0, 1, 2, 0, 0]);
    }
}

#[test]
fn a_plank_spans_a_room_from_wall_to_wall() {
    let mut sketch = Sketch { sectors: room().sectors, things: room().things, ..Sketch::default() };
    let west = [[-256, -256], [-256, -32], [-256, 32], [-256, 256]];
    sketch.ring(&[west, west.map(|[x, y]| [-x, -y])].concat(), 0, None);
    for y in [-32, 32] {
        path(&mut sketch, &[[-256, y], [256, y]], [1, 1]);
    }
    assert_sectors(&sketch, [[0, -100], [-200, 0], [200, 0], [0, 100]], [0, 1, 1, 0]);
}

#[test]
fn an_unclosed_bridge_ends_at_its_gap_whichever_way_that_faces() {
    let mut corners = square([0, 0], 60);
    for _ in 0..4 {
        corners.rotate_left(1);
        let mut sketch = room();
        path(&mut sketch, &corners, [1, 1]);
        assert_sectors(&sketch, [[5, 5], [-90, 5], [90, 5], [5, -90], [5, 90]], [1, 0, 0, 0, 0]);
    }
}

#[test]
fn a_fence_in_its_own_sector_is_no_bridge() {
    let mut sketch = room();
    sketch.ring(&square([0, 0], 60), 0, Some(0));
    assert_eq!(read(wad(&sketch.doom("MAP01"))).bridges, None);
}

/// A square bridge, whose lines are 4 to 7.
fn square_bridge() -> Sketch {
    let mut sketch = room();
    sketch.ring(&square([0, 0], 64), 1, Some(1));
    sketch
}

/// A partition, and its children. A negative child `-1 - n` is subsector `n`.
type Node = ([i32; 4], [i32; 2]);

/// Nodes for [`square_bridge`]. The subsector east of the bridge begins with the bridge's seg, so it is part of the
/// bridge. The one to the west has the same kinds of seg in the other order.
const NODES: [Node; 4] = [
    ([64, 64, 0, -128], [-1, -2]),
    ([-64, -64, 0, 128], [0, -3]),
    ([64, -64, -128, 0], [1, -4]),
    ([-64, 64, 128, 0], [2, -5]),
];
/// The linedef and side of each subsector's segs.
const SUBSECTORS: [[[i32; 2]; 2]; 5] =
    [[[4, 0], [5, 0]], [[6, 1], [2, 0]], [[0, 0], [4, 1]], [[3, 0], [7, 1]], [[1, 0], [5, 1]]];
const WEST_MIDDLE_AND_EAST: [[i32; 2]; 3] = [[-150, 0], [0, 0], [150, 0]];

fn longs(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A zlib stream of one stored block.
fn zlib(bytes: &[u8]) -> Vec<u8> {
    let add = |(low, high): (u32, u32), &byte: &u8| {
        let low = (low + u32::from(byte)) % 65521;
        (low, (high + low) % 65521)
    };
    let (low, high) = bytes.iter().fold((1, 0), add);
    let length = bytes.len() as i32;
    [&[0x78, 1, 1][..], &shorts(&[length, 0xffff - length])[..], bytes, &(high << 16 | low).to_be_bytes()].concat()
}

/// The lumps of `nodes` and [`SUBSECTORS`] in a format, which is named by its signature. Doom's own has none.
fn node_lumps(format: &str, nodes: &[Node]) -> Vec<Lump> {
    let node = |(partition, children): &Node| {
        let partition =
            if format.ends_with('3') { longs(&partition.map(|unit| unit << 16)) } else { shorts(partition) };
        let numbers = |leaf_bit: i32| children.map(|child| if child < 0 { !child | leaf_bit } else { child });
        let children = if format.is_empty() { shorts(&numbers(0x8000)) } else { longs(&numbers(i32::MIN)) };
        [partition, vec![0; 16], children].concat()
    };
    let seg = |&[line, side]: &[i32; 2]| match format {
        "" => shorts(&[0, 0, 0, line, side, 0]),
        "xNd4" => shorts(&[0, 0, 0, 0, 0, line, side, 0]),
        "XGL2" | "XGL3" | "ZGL3" => [longs(&[0, 0, line]), vec![side as u8]].concat(),
        _ => [longs(&[0, 0]), shorts(&[line]), vec![side as u8]].concat(),
    };
    let records = Vec::from_iter(nodes.iter().flat_map(node));
    let segs = Vec::from_iter(SUBSECTORS.as_flattened().iter().flat_map(seg));
    if format.is_empty() {
        let subsectors = (0..5).flat_map(|index| shorts(&[2, 2 * index]));
        return vec![("SEGS", segs), ("SSECTORS", subsectors.collect()), ("NODES", records)];
    } else if format == "xNd4" {
        let subsectors = (0..5).flat_map(|index| shorts(&[2, 2 * index, 0]));
        return vec![
            ("SEGS", segs),
            ("SSECTORS", subsectors.collect()),
            ("NODES", [&b"xNd4\0\0\0\0"[..], &records].concat()),
        ];
    }
    let mut body = [longs(&[8, 0, 5, 2, 2, 2, 2, 2, 10]), segs, longs(&[nodes.len() as i32]), records].concat();
    if format.starts_with('Z') {
        body = zlib(&body);
    }
    vec![(if format.ends_with("NOD") { "NODES" } else { "SSECTORS" }, [format.as_bytes(), &body].concat())]
}

fn with_nodes(sketch: &Sketch, format: &str, nodes: &[Node]) -> Vec<Lump> {
    [sketch.doom("MAP01"), node_lumps(format, nodes)].concat()
}

#[test]
fn the_first_seg_of_a_subsector_gives_its_sector_in_every_format_and_after_compiling() {
    for format in ["", "xNd4", "XNOD", "ZNOD", "XGLN", "ZGLN", "XGL2", "XGL3", "ZGL3"] {
        let lumps = with_nodes(&square_bridge(), format, &NODES);
        for bytes in [wad(&lumps), compile(&lumps)] {
            let map = read(bytes);
            assert_eq!(sectors(&map, WEST_MIDDLE_AND_EAST), [0, 1, 1], "{format}");
            assert_eq!(sectors(&map, [[150, 70], [150, -70]]), [0, 0], "{format}");
        }
    }
}

#[test]
fn the_first_revision_ignores_the_nodes() {
    let mut map = read(wad(&with_nodes(&square_bridge(), "", &NODES)));
    let northward = Edge { start: Point::from_units([150.0, 60.0]), end: Point::from_units([150.0, 70.0]) };
    assert!(map.crosses_unmarked_border(northward));
    map.revert_to_first_revision();
    assert!(!map.crosses_unmarked_border(northward));
    assert_eq!(sectors(&map, WEST_MIDDLE_AND_EAST), [0, 1, 0]);
}

#[test]
fn nodes_that_loop_or_are_older_than_the_bridge_are_ignored() {
    let mut looping = NODES;
    looping[0].1[0] = 3;
    let mut moved = room();
    moved.ring(&square([0, 0], 100), 1, Some(1));
    for lumps in [with_nodes(&square_bridge(), "", &looping), with_nodes(&moved, "", &NODES)] {
        assert_eq!(sectors(&read(wad(&lumps)), WEST_MIDDLE_AND_EAST), [0, 1, 0]);
    }
}

#[test]
fn a_thing_stands_on_the_floor_that_the_nodes_give() {
    let mut sketch = square_bridge();
    sketch.things.extend([[-150, 0, 0, 2035], [150, 0, 0, 2035]]);
    let loaded = over_base(&with_nodes(&sketch, "", &NODES));
    let sim = sim::Sim::new(loaded.map, loaded.rules, sim::SimSetup::default());
    assert_eq!(Vec::from_iter(sim.actors().map(|actor| sim.map()[actor.sector].floor)), [0.0, 40.0]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..ProptestConfig::default() })]

    #[test]
    fn compiling_keeps_scattered_bridges_to_their_lines(shapes in prop::array::uniform9((-15..15_i32, -15..15_i32, 20..50_i32))) {
        let mut sketch = room();
        let mut centres = [[0; 2]; 9];
        for (place, (east, north, size)) in (0_i32..).zip(shapes) {
            let [x, y] = [place % 3 * 160 - 160 + east, place / 3 * 160 - 160 + north];
            sketch.ring(&[[x - size, y], [x + east, y + size], [x + size, y], [x, y - size]], 1, Some(1));
            centres[place as usize] = [x, y];
        }
        assert_sectors(&sketch, centres, [1; 9]);
        let between = std::array::from_fn(|place| [place as i32 * 20 - 230, 80]);
        assert_sectors(&sketch, between, [0; 24]);
        let bytes = compile(&sketch.doom("MAP01"));
        let mut library = formats::Library::default();
        library.add_wad(File::new("a.wad", bytes)).unwrap();
        let reading = library.read_map(None).unwrap();
        prop_assert!(bsp::restore(&reading.map, &reading.saved_tree.unwrap()).is_some());
    }

    #[test]
    fn damaged_nodes_never_lose_a_point(format in 0..4_usize, changes in prop::collection::vec((0..400_usize, 0..=255_u8), 1..6)) {
        let mut lumps = with_nodes(&square_bridge(), ["", "xNd4", "XNOD", "XGL3"][format], &NODES);
        let (_, nodes) = lumps.last_mut().unwrap();
        for (place, byte) in changes {
            let place = place % nodes.len();
            nodes[place] = byte;
        }
        prop_assert!(sectors(&read(compile(&lumps)), WEST_MIDDLE_AND_EAST).iter().all(|&sector| sector < 2));
    }
}
