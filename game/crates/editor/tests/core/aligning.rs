//! Aligning and fitting textures, checked against the texture coordinates of the built map.

use std::collections::BTreeSet;

use pilaster_editor::core::{
    self, AlignAxes, Document, EntryRole, Flat, MapElement, TextureFit, WallChoice, WallFaces, WallPart,
};
use proptest::prelude::*;
use world::{Edge, FaceId, Line, Map, Side};

use crate::support::{HEADER, at, edge, open, sound_map};

const SIZE: [f64; 2] = [64.0, 72.0];
const DOOM_MAP: &str = "doom_map = 'MAP01'\n";
/// Two rooms whose south walls are in line, with a slanted east wall. The second room's walls are pegged.
const ROOMS: &str = "
[[sector]]
points = [[0, 0], [0, 150], [100, 150], [100, 0]]
[[sector]]
points = [[100, 0], [230, 0], [190, 110], [100, 110]]
floor = 20
ceiling = 100
[[wall]]
points = [[100, 0], [230, 0], [190, 110]]
lower_unpegged = true
offset = [5, 9]
action = 'exit'
";

fn sizes(_: &str) -> [f64; 2] {
    SIZE
}

fn pointing_at(start: [i32; 2], end: [i32; 2], part: WallPart) -> WallChoice {
    WallChoice { pointed: Some((edge(start, end), part)), elements: Vec::new() }
}

fn align(document: &mut Document, choice: &WallChoice, axes: AlignAxes) -> usize {
    let built = document.build_map().unwrap();
    core::align_walls(&mut document.model, &built, choice, axes, &sizes).unwrap().changed
}

fn face(map: &Map, edge: Edge) -> (FaceId, &Side) {
    map.faces().find(|&(face, _)| map.edge(face) == edge).expect("there is no such face")
}

/// The texture coordinates at a fraction of a face's length and at a height, by the table in docs/making/maps.md.
fn texel(map: &Map, edge: Edge, part: WallPart, along: f64, height: f64) -> [f64; 2] {
    let (face, side) = face(map, edge);
    let near = &map[side.sector];
    let far = map.sides(face.other()).map_or(near, |(behind, _)| &map[behind.sector]);
    let [across, up] = side.scale.map(f64::from);
    let top = map[face.line()].pegging.map_or(0.0, |pegging| match part {
        WallPart::Upper if pegging.upper_unpegged => near.ceiling,
        WallPart::Upper => far.ceiling + SIZE[1] / up,
        WallPart::Middle if pegging.lower_unpegged => near.floor.max(far.floor) + SIZE[1] / up,
        WallPart::Middle => near.ceiling.min(far.ceiling),
        WallPart::Lower if pegging.lower_unpegged => near.ceiling,
        WallPart::Lower => far.floor,
    });
    [side.offset[0] + along * edge.length() * across, side.offset[1] + (top - height) * up]
}

/// Whether two texture coordinates show the same texel, on each axis.
fn same_texel(a: [f64; 2], b: [f64; 2]) -> [bool; 2] {
    [0, 1].map(|axis| ((a[axis] - b[axis]) / SIZE[axis]).rem_euclid(1.0)).map(|share| share.min(1.0 - share) < 1e-3)
}

/// Whether a solid wall's texture continues from the first two points to the last two, on each axis.
fn continues(map: &Map, [from, corner, to]: [[i32; 2]; 3]) -> [bool; 2] {
    let before = texel(map, edge(from, corner), WallPart::Middle, 1.0, 50.0);
    same_texel(before, texel(map, edge(corner, to), WallPart::Middle, 0.0, 50.0))
}

/// The lines without what alignment may change.
fn without_placement(map: &Map) -> Vec<Line> {
    let mut lines = map.lines.clone();
    for side in lines.iter_mut().flat_map(|line| [Some(&mut line.front), line.back.as_mut()]).flatten() {
        side.offset = [0.0; 2];
        side.scale = [1.0; 2];
    }
    lines
}

#[test]
fn a_texture_continues_across_sectors_and_round_corners() {
    let corners = [[[190, 110], [230, 0], [100, 0]], [[230, 0], [100, 0], [0, 0]], [[100, 0], [0, 0], [0, 150]]];
    for (header, axes, expected) in [
        ("", AlignAxes::Both, [true, true]),
        ("", AlignAxes::Horizontal, [true, false]),
        ("", AlignAxes::Vertical, [false, true]),
        (DOOM_MAP, AlignAxes::Both, [true, true]),
        (DOOM_MAP, AlignAxes::Horizontal, [true, false]),
    ] {
        let mut document = open(&format!("{header}{HEADER}{ROOMS}"));
        let before = sound_map(&document);
        assert_eq!(continues(&before, corners[1]), [false, false]);
        let choice = pointing_at([230, 0], [100, 0], WallPart::Middle);
        align(&mut document, &choice, axes);
        let map = sound_map(&document);
        assert_eq!(continues(&map, corners[1]), expected);
        assert_eq!(continues(&map, corners[0]), [true, true]);
        // The first room's outline begins at this corner, and its walls are not pegged.
        assert_eq!(continues(&map, corners[2]), [expected[0], true]);
        let first = edge([230, 0], [100, 0]);
        assert_eq!(face(&map, first).1, face(&before, first).1);
        assert_eq!(align(&mut document, &choice, axes), 0, "a second alignment changed something");
    }
}

#[test]
fn alignment_stops_at_another_texture_and_at_the_end_of_the_selection() {
    let trim = "[[wall]]\npoints = [[0, 0], [0, 150]]\ntexture = 'trim'\noffset = [3, 3]\n";
    let mut document = open(&format!("{HEADER}{ROOMS}{trim}"));
    let before = sound_map(&document);
    let elements = vec![MapElement::Line(edge([100, 0], [0, 0])), MapElement::Line(edge([230, 0], [100, 0]))];
    align(&mut document, &WallChoice { pointed: None, elements }, AlignAxes::Both);
    let map = sound_map(&document);
    assert_eq!(continues(&map, [[230, 0], [100, 0], [0, 0]]), [true; 2]);
    let changed = map.faces().zip(before.faces()).filter(|(new, old)| new != old).map(|((face, _), _)| map.edge(face));
    assert_eq!(Vec::from_iter(changed), [edge([230, 0], [100, 0])]);

    align(&mut document, &pointing_at([230, 0], [100, 0], WallPart::Middle), AlignAxes::Both);
    assert_eq!(face(&sound_map(&document), edge([0, 0], [0, 150])).1.offset, [3.0; 2]);
}

#[test]
fn a_fitted_texture_covers_its_wall_a_whole_number_of_times() {
    let walls = [
        (edge([190, 110], [230, 0]), WallPart::Middle, [20.0, 100.0]),
        (edge([0, 0], [0, 150]), WallPart::Middle, [0.0, 128.0]),
        (edge([100, 110], [100, 0]), WallPart::Lower, [0.0, 20.0]),
        (edge([100, 110], [100, 0]), WallPart::Upper, [100.0, 128.0]),
    ];
    for (wall, part, [bottom, top]) in walls {
        let mut document = open(&format!("{HEADER}{ROOMS}"));
        let built = document.build_map().unwrap();
        let choice = WallChoice { pointed: Some((wall, part)), elements: Vec::new() };
        let fit = TextureFit { repeats: [Some(3), Some(2)], joins_walls: true };
        assert_eq!(core::fit_walls(&mut document.model, &built, &choice, fit, &sizes), Ok(1));
        let map = sound_map(&document);
        let [first, last] = [texel(&map, wall, part, 0.0, top), texel(&map, wall, part, 1.0, bottom)];
        assert_eq!(same_texel(first, [0.0; 2]), [true; 2]);
        assert_eq!([0, 1].map(|axis| (last[axis] - first[axis]).round()), [3.0 * SIZE[0], 2.0 * SIZE[1]]);
        assert_eq!(map.faces().zip(built.reading.map.faces()).filter(|(new, old)| new != old).count(), 1);
    }
}

#[test]
fn connected_walls_are_fitted_as_one_and_a_reset_removes_the_entry_that_fitting_added() {
    let text = format!("{HEADER}[[sector]]\npoints = [[0, 0], [0, 150], [100, 150], [100, 0]]\n");
    let mut document = open(&text);
    let built = document.build_map().unwrap();
    let walls = [edge([0, 0], [0, 150]), edge([0, 150], [100, 150])];
    let choice = WallChoice { pointed: None, elements: walls.map(MapElement::Line).into() };
    let fit = core::nearest_fit(&built, &choice, &sizes).unwrap();
    assert_eq!(fit.repeats, [Some(4), Some(2)]);
    core::fit_walls(&mut document.model, &built, &choice, fit, &sizes).unwrap();
    let map = sound_map(&document);
    assert_eq!(continues(&map, [[0, 0], [0, 150], [100, 150]]), [true; 2]);
    assert_eq!(same_texel(texel(&map, walls[1], WallPart::Middle, 1.0, 0.0), [0.0; 2]), [true; 2]);

    let fitted = document.build_map().unwrap();
    assert_eq!(core::reset_walls(&mut document.model, &fitted, &choice), 2);
    assert_eq!(document.text(), text);
    let too_many = TextureFit { repeats: [None, Some(200)], joins_walls: true };
    assert!(core::fit_walls(&mut document.model, &built, &choice, too_many, &sizes).is_err());
}

#[test]
fn a_floor_is_aligned_to_a_line_or_a_corner_even_against_its_style() {
    let text = "[styles.shifted]\nfloor_offset = [7, 7]\n[[sector]]\nstyle = 'shifted'\n\
                points = [[0, 0], [0, 150], [100, 150], [100, 0]]\n";
    let mut document = open(&format!("{HEADER}{text}"));
    let built = document.build_map().unwrap();
    let sector = built.sectors[0];
    for (element, near, expected) in [
        (MapElement::Line(edge([100, 150], [100, 0])), None, [36.0, 6.0]),
        (MapElement::Entry(sector), None, [0.0, 6.0]),
        (MapElement::Entry(sector), Some(at([90, 9])), [36.0, 0.0]),
        (MapElement::Vertex(at([0, 0])), None, [0.0, 0.0]),
    ] {
        core::align_flats(&mut document.model, &built, &BTreeSet::from([element]), Flat::Floor, near, &sizes).unwrap();
        assert_eq!(document.model.pair(sector, "floor_offset"), expected);
    }
    core::nudge_flat(&mut document.model, sector, Flat::Ceiling, [8.0, -1.0]);
    assert!(document.text().contains("ceiling_offset = [8, -1]"));
}

#[test]
fn a_doom_line_that_names_its_sectors_stays_one_line_when_one_side_is_fitted() {
    let text = "[[sector]]\nname = 'pit'\npoints = [[0, 0], [0, 150], [100, 150], [100, 0]]\n\
                [[wall]]\npoints = [[50, 20], [50, 90]]\nsectors = ['pit', 'pit']\ntexture = 'bars'\n";
    let mut document = open(&format!("{DOOM_MAP}{HEADER}{text}"));
    let built = document.build_map().unwrap();
    let choice = pointing_at([50, 90], [50, 20], WallPart::Middle);
    let fit = TextureFit { repeats: [Some(35), None], joins_walls: true };
    core::fit_walls(&mut document.model, &built, &choice, fit, &sizes).unwrap();
    let map = sound_map(&document);
    assert_eq!(map.lines.len(), 5);
    assert_eq!(
        [edge([50, 90], [50, 20]), edge([50, 20], [50, 90])].map(|edge| face(&map, edge).1.scale[0]),
        [32.0, 1.0]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: prop::test_runner::RngSeed::Fixed(24), ..ProptestConfig::default() })]

    /// The walls lie on the opening between the rooms, and some go on past it.
    #[test]
    fn giving_faces_walls_of_their_own_changes_nothing_in_the_built_map(
        walls in prop::collection::vec((0..3_usize, any::<[bool; 8]>()), 0..4),
        is_doom_map: bool,
    ) {
        let paths = ["[[100, 0], [100, 110]]", "[[100, 110], [100, 0]]", "[[100, 150], [100, 0], [0, 0]]"];
        let properties = [
            "one_side = true", "texture = 'grate'", "tiled = false", "see_through = true", "action = 'exit'",
            "offset = [3, 4]\nscale = [2, 0.5]", "scroll = [1, 0]\nblocks_sound = true", "upper_unpegged = true",
        ];
        let mut text = format!("{HEADER}{ROOMS}");
        if is_doom_map {
            // Every line of an imported map has a wall.
            let others = "[[190, 110], [100, 110], [100, 150], [0, 150], [0, 0], [100, 0], [100, 110]]";
            text = format!("{DOOM_MAP}{text}[[wall]]\npoints = {others}\n");
        }
        for (path, is_set) in walls {
            let set = Vec::from_iter(properties.into_iter().zip(is_set).filter(|own| own.1).map(|own| own.0));
            text += &format!("[[wall]]\npoints = {}\n{}\n", paths[path], set.join("\n"));
        }
        let mut document = open(&text);
        let built = document.build_map().unwrap();
        let before = &built.reading.map;
        let mut faces = WallFaces::new(&built);
        let own = BTreeSet::from_iter(before.faces().map(|(face, _)| faces.ensure_own_wall(&mut document.model, face)));
        prop_assert_eq!(own.len(), before.faces().count());
        prop_assert!(own.iter().all(|&id| document.model.get(id).unwrap().role == EntryRole::Wall));
        let after = sound_map(&document);
        prop_assert_eq!(&after.triggers, &before.triggers);
        for (new, old) in without_placement(&after).into_iter().zip(without_placement(before)) {
            prop_assert_eq!(new, old, "{}", document.text());
        }
        for ((_, new), (_, old)) in after.faces().zip(before.faces()) {
            prop_assert_eq!((same_texel(new.offset, old.offset), new.scale), ([true; 2], old.scale));
        }
    }
}
