//! Flipping, scaling, rotating and curving, and gradients.

use std::collections::BTreeSet;

use pilaster_editor::core::{
    self, Curve, Document, EntryId, EntryRole, GradientOrder, MapElement, Transform, TransformSet,
};
use proptest::prelude::*;
use world::{Map, Point};

use crate::support::{HEADER, at, draw_room, edge, floors, open, sound_map};

/// A room with a platform, a sign and a guard in it, and a corridor on its east side.
const ROOM: &str = "
[[sector]]
points = [[0, 0], [0, 256], [256, 256], [256, 0]]
flow = [10, 4]
[[sector]]
points = [[256, 96], [256, 160], [400, 160], [400, 96]]
floor = 8
[[sector]]
points = [[32, 32], [32, 96], [96, 32]]
floor = 16
[[wall]]
points = [[160, 32], [160, 96]]
texture = 'sign'
one_side = true
directed = true
[[thing]]
kind = 'guard'
at = [64, 200]
angle = 30
";

fn sectors(document: &Document) -> Vec<EntryId> {
    document.model.of_role(EntryRole::Sector).map(|(id, _)| id).collect()
}

fn transform(document: &mut Document, selection: &BTreeSet<MapElement>, transform: Transform, stretches: bool) {
    document.model = TransformSet::new(&document.model, selection).unwrap().apply(transform, stretches).unwrap().model;
}

fn first_sector(document: &Document) -> BTreeSet<MapElement> {
    BTreeSet::from([MapElement::Entry(sectors(document)[0])])
}

fn everything(document: &Document) -> BTreeSet<MapElement> {
    document.model.entries().filter(|(_, entry)| !entry.paths.is_empty()).map(|(id, _)| MapElement::Entry(id)).collect()
}

fn openings(map: &Map) -> usize {
    map.lines.iter().filter(|line| line.back.is_some() && !line.is_self_referencing()).count()
}

#[test]
fn a_flipped_room_takes_its_contents_along_and_leaves_its_neighbour_whole() {
    let mut document = open(&format!("{HEADER}{ROOM}"));
    let room = first_sector(&document);
    transform(&mut document, &room, Transform::FLIP_HORIZONTALLY, true);
    assert_eq!(floors(&document, [[40, 40], [216, 40], [300, 128]]), [Some(0.0), Some(16.0), Some(8.0)]);
    let map = sound_map(&document);
    assert_eq!(openings(&map), 4);
    assert_eq!(map.things[0].pose.at, at([192, 200]));
    assert_eq!(map.things[0].pose.angle.signed_degrees().round(), 150.0);
    assert_eq!(map.sectors[0].floor_scroll, [-10.0, 4.0]);
    // The sign faced east, so now it faces west.
    let sign = map.lines.iter().find(|line| line.is_self_referencing()).unwrap();
    assert_eq!(sign.edge, edge([96, 96], [96, 32]));
    assert!(sign.front.middle.is_some() && sign.back.as_ref().unwrap().middle.is_none());
}

#[test]
fn the_hole_that_a_sector_fills_is_flipped_with_it() {
    let text = "[[sector]]\npoints = [[0, 0], [0, 256], [256, 256], [256, 0]]\nholes = [[[32, 32], [32, 96], [96, 32]]]\n\
                [[sector]]\npoints = [[32, 32], [32, 96], [96, 32]]\nfloor = 16\n";
    let mut document = open(&format!("{HEADER}{text}"));
    let platform = BTreeSet::from([MapElement::Entry(sectors(&document)[1])]);
    transform(&mut document, &platform, Transform::FLIP_VERTICALLY, false);
    assert_eq!(floors(&document, [[80, 36], [80, 92]]), [Some(0.0), Some(16.0)]);
}

#[test]
fn a_scaled_and_rotated_room_stays_joined_to_its_neighbour_only_if_that_stretches() {
    for (stretches, expected) in [(true, 4), (false, 3)] {
        let mut document = open(&format!("{HEADER}{ROOM}"));
        let room = first_sector(&document);
        transform(&mut document, &room, Transform { scale: [0.7; 2], degrees: 17.0, shift: [0.0; 2] }, stretches);
        let map = sound_map(&document);
        assert_eq!(openings(&map), expected);
        assert_eq!(map.things[0].pose.angle.signed_degrees().round(), 47.0);
        assert!((map.things[0].pose.at.distance(at([128, 128])) - 0.7 * 64_f64.hypot(72.0)).abs() < 0.01);
    }
}

#[test]
fn a_transform_that_would_break_the_map_is_noticed() {
    let mut document = open(&format!("{HEADER}{ROOM}"));
    let before = document.build_map().unwrap();
    let set = TransformSet::new(&document.model, &first_sector(&document)).unwrap();
    assert!(set.apply(Transform { scale: [300.0; 2], ..Transform::IDENTITY }, true).is_err());
    assert!(set.apply(Transform { scale: [1e-6; 2], ..Transform::IDENTITY }, true).is_err());
    document.model = set.apply(Transform { degrees: 170.0, ..Transform::IDENTITY }, true).unwrap().model;
    let broken = document.build_map().unwrap();
    assert!(core::new_error(&before, &broken).unwrap().contains("crosses"));
    assert_eq!(core::new_error(&broken, &broken), None);
}

#[test]
fn a_curved_opening_is_an_arc_in_both_sectors() {
    let mut document = open(&format!("{HEADER}{ROOM}"));
    let built = document.build_map().unwrap();
    let lines = core::lines_to_curve(&built, &BTreeSet::from([MapElement::Line(edge([256, 160], [256, 96]))]));
    let curved = core::curve_lines(&built, &lines, Curve { segments: 8, bulge: 1.0 }).unwrap();
    document.model = curved.model;
    assert_eq!(floors(&document, [[286, 128], [290, 128]]), [Some(0.0), Some(8.0)]);
    let map = sound_map(&document);
    assert_eq!((openings(&map), curved.elements.len()), (3 + 8, 8));
    for point in curved.elements.iter().flat_map(|element| element.points(&document.model)) {
        assert!((point.distance(at([256, 128])) - 32.0).abs() < 0.01, "{point}");
    }
    assert!(core::curve_lines(&built, &lines, Curve { segments: usize::MAX, bulge: 1.0 }).is_err());
}

#[test]
fn a_gradient_follows_the_order_of_selection_or_else_the_positions() {
    let mut document = open(HEADER);
    let rooms = [[0, 64], [64, 128], [128, 320], [320, 384]]
        .map(|[west, east]| draw_room(&mut document, [west, 0], [east, 64])[0]);
    document.model.set_number(rooms[3], "floor", 60.0);
    let places = [[9, 9], [99, 9], [199, 9], [329, 9]];
    let picked = [rooms[3], rooms[1], rooms[2], rooms[0]];
    core::gradient(&mut document.model, &picked, "floor", GradientOrder::AsListed).unwrap();
    assert_eq!(floors(&document, places), [0.0, 40.0, 20.0, 60.0].map(Some));
    document.model.set_number(rooms[2], "ceiling", 30.0);
    let gradient = core::gradient(&mut document.model, &picked, "floor", GradientOrder::ByPosition).unwrap();
    assert_eq!((floors(&document, places), gradient.stopped), ([0.0, 12.0, 30.0, 60.0].map(Some), 1));
    assert!(core::gradient(&mut document.model, &rooms[..2], "light", GradientOrder::AsListed).is_err());
}

const MAPS: [&str; 2] = [
    include_str!("../../../../tests/fixtures/court.toml"),
    include_str!("../../../../tests/fixtures/v1/game/maps/every-key.toml"),
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(24), ..ProptestConfig::default() })]

    #[test]
    fn flipping_a_whole_map_twice_changes_nothing(map in 0..MAPS.len(), is_vertical: bool, nudge in 0..256) {
        let mut document = open(MAPS[map]);
        let all = everything(&document);
        let shift = [f64::from(nudge) / f64::from(Point::STEPS_PER_UNIT); 2];
        transform(&mut document, &all, Transform { shift, ..Transform::IDENTITY }, true);
        let before = sound_map(&document);
        let flip = if is_vertical { Transform::FLIP_VERTICALLY } else { Transform::FLIP_HORIZONTALLY };
        transform(&mut document, &all, flip, true);
        prop_assert_ne!(&sound_map(&document), &before);
        transform(&mut document, &all, flip, true);
        prop_assert_eq!(sound_map(&document), before);
    }

    #[test]
    fn any_transform_of_a_whole_map_keeps_every_line_and_every_thing_in_its_sector(
        map in 0..MAPS.len(), sizes in [0.5..4.0, 0.5..4.0], flips: [bool; 2], degrees in -360.0..360.0,
    ) {
        let mut document = open(MAPS[map]);
        let homes = |document: &Document| {
            let built = document.build_map().unwrap();
            Vec::from_iter(built.reading.map.things.iter().map(|thing| built.sector_at(thing.pose.at)))
        };
        let before = sound_map(&document);
        let homes_before = homes(&document);
        let scale = [0, 1].map(|axis| if flips[axis] { -1.0 } else { 1.0 } * sizes[axis]);
        let all = everything(&document);
        transform(&mut document, &all, Transform { scale, degrees, shift: [3.0, -7.0] }, true);
        let after = sound_map(&document);
        prop_assert_eq!((after.lines.len(), openings(&after)), (before.lines.len(), openings(&before)));
        prop_assert_eq!(homes(&document), homes_before);
    }
}
