//! Drawing, moving, merging and deleting.

use std::collections::BTreeSet;

use pilaster_editor::core::{
    Document, DragSet, EntryId, EntryRole, MapElement, circle, copy, delete, merge, paste, split, stairs,
};
use world::Edge;

use crate::support::{HEADER, at, draw_path, draw_room, floors, open, rotated};

/// A map with one room, 256 units square, whose floor is at height 8.
fn hall() -> (Document, EntryId) {
    let document = open(&format!("{HEADER}[[sector]]\npoints = [[0, 0], [256, 0], [256, 256], [0, 256]]\nfloor = 8\n"));
    let id = document.model.of_role(EntryRole::Sector).next().unwrap().0;
    (document, id)
}

fn raise(document: &mut Document, sectors: &[EntryId], by: f64) {
    for &id in sectors {
        document.model.set_number(id, "floor", document.model.number(id, "floor") + by);
    }
}

fn openings(document: &Document) -> usize {
    document.build_map().unwrap().reading.map.lines.iter().filter(|line| line.back.is_some()).count()
}

#[test]
fn a_room_drawn_against_another_is_joined_to_it_and_takes_its_looks() {
    let corners = [[256, 64], [400, 64], [400, 128], [256, 128]].map(at);
    for is_closed in [true, false] {
        let (mut document, _) = hall();
        assert_eq!(draw_path(&mut document, &corners, is_closed).unwrap().len(), 1);
        assert_eq!((floors(&document, [[300, 99], [300, 200]]), openings(&document)), ([Some(8.0), None], 1));
    }
}

#[test]
fn one_drawn_inside_is_nested_and_one_drawn_across_is_cut_at_the_edge() {
    let (mut document, _) = hall();
    let inside = draw_path(&mut document, &circle(at([64, 128]), 32.0, 8), true).unwrap();
    raise(&mut document, &inside, 1.0);
    let across = draw_path(&mut document, &[[200, 33], [333, 100], [200, 201]].map(at), true).unwrap();
    assert_eq!([inside.len(), across.len()], [1, 2]);
    raise(&mut document, &across, 2.0);
    assert_eq!(
        floors(&document, [[64, 128], [150, 128], [230, 100], [280, 100], [280, 20]]),
        [Some(9.0), Some(8.0), Some(10.0), Some(10.0), None]
    );
}

#[test]
fn a_line_from_edge_to_edge_splits_a_sector_in_two_and_merging_undoes_that() {
    let (mut document, first) = hall();
    let made = draw_path(&mut document, &[[64, -50], [64, 300]].map(at), false).unwrap();
    raise(&mut document, &made, 8.0);
    assert_eq!(floors(&document, [[30, 99], [99, 99], [64, 280]]), [Some(16.0), Some(8.0), None]);
    assert!(document.model.get(first).unwrap().points().all(|point| point.x >= at([64, 0]).x));

    let built = document.build_map().unwrap();
    let mut deleted = open(&document.text());
    merge(&mut document.model, &built, &[first, made[0]].map(MapElement::Entry).into()).unwrap();
    let built = deleted.build_map().unwrap();
    delete(&mut deleted.model, &built, &[MapElement::Line(Edge { start: at([64, 0]), end: at([64, 256]) })].into())
        .unwrap();
    for document in [document, deleted] {
        assert_eq!((floors(&document, [[30, 99], [99, 99]]), openings(&document)), ([Some(8.0); 2], 0));
    }
}

#[test]
fn a_room_drawn_round_another_or_in_a_hole_leaves_the_other_as_it_was() {
    let (mut document, first) = hall();
    document.model.change(first, |entry| entry.paths.push([[99, 99], [150, 99], [150, 150], [99, 150]].map(at).into()));
    let made =
        [draw_room(&mut document, [-64, -64], [320, 320]), draw_room(&mut document, [99, 99], [150, 150])].concat();
    raise(&mut document, &made, 1.0);
    assert_eq!(floors(&document, [[-9, -9], [50, 50], [120, 120]]), [Some(1.0), Some(8.0), Some(9.0)]);
}

#[test]
fn lines_that_cross_themselves_or_close_nothing_change_nothing() {
    let (mut document, _) = hall();
    let before = document.text();
    for (points, is_closed) in [
        (&[[9, 9], [99, 99], [99, 9], [9, 99]][..], true),
        (&[[9, 9], [99, 99]], false),
        (&[[0, 0], [256, 0], [256, 256], [0, 256]], true),
    ] {
        assert!(draw_path(&mut document, &Vec::from_iter(points.iter().copied().map(at)), is_closed).is_err());
        assert_eq!(document.text(), before);
    }
}

#[test]
fn stairs_climb_from_where_they_are_begun() {
    let (mut document, _) = hall();
    let map_builder = document.map_builder();
    assert_eq!(stairs(&mut document.model, map_builder, at([64, 256]), at([256, 384])).unwrap().len(), 4);
    assert_eq!(floors(&document, [270, 300, 330, 370].map(|y| [99, y])), [24.0, 40.0, 56.0, 72.0].map(Some));
}

#[test]
fn what_touches_a_moved_wall_or_corner_stays_joined_to_it() {
    let (mut document, _) = hall();
    draw_room(&mut document, [256, 64], [400, 128]);
    for (element, by, inside) in [
        (MapElement::Line(Edge { start: at([256, 0]), end: at([256, 256]) }), 32.0, [270, 30]),
        (MapElement::Vertex(at([288, 64])), 40.0, [300, 60]),
    ] {
        document.model =
            DragSet::new(&document.model, &[element].into()).moved(|point| point.moved([by, 0.0], 1.0)).model;
        assert_eq!((floors(&document, [inside]), openings(&document)), ([Some(8.0)], 1));
    }
}

#[test]
fn a_room_is_turned_pasted_split_and_cut_down() {
    let (mut document, _) = hall();
    let ids = draw_room(&mut document, [1000, 0], [1200, 100]);
    document.model = rotated(&document.model, &[MapElement::Entry(ids[0])].into(), 90.0).unwrap();
    let copies = copy(&document.model, &[MapElement::Entry(ids[0])].into());
    paste(&mut document.model, &copies, [500.0, 0.0]);
    assert_eq!(floors(&document, [[1100, 140], [1190, 50], [1600, 140]]), [Some(0.0), None, Some(0.0)]);

    split(&mut document.model, at([256, 128]));
    let built = document.build_map().unwrap();
    delete(&mut document.model, &built, &BTreeSet::from([MapElement::Vertex(at([256, 256]))])).unwrap();
    assert_eq!(floors(&document, [[250, 120], [250, 140]]), [Some(8.0), None]);
}

#[test]
fn a_pedestal_is_no_second_secret_a_pasted_room_leaves_the_start_and_stairs_keep_their_headroom() {
    let (mut document, first) = hall();
    document.model.set(first, "secret", Some(true.into()));
    let pedestal = draw_room(&mut document, [200, 200], [240, 240]);
    assert_eq!(document.model.value(pedestal[0], "secret"), None);

    let copies = copy(&document.model, &[EntryId::START, first].map(MapElement::Entry).into());
    paste(&mut document.model, &copies, [999.0, 0.0]);
    assert_eq!(document.model.get(EntryId::START), Some(&copies[0]));

    let map_builder = document.map_builder();
    let top = *stairs(&mut document.model, map_builder, at([32, 0]), at([96, 256])).unwrap().last().unwrap();
    assert_eq!(["floor", "ceiling"].map(|key| document.model.number(top, key)), [136.0, 232.0]);
}

#[test]
fn openings_far_apart_are_deleted_at_once() {
    let (mut document, _) = hall();
    for [west, east] in [[256, 300], [500, 600], [600, 700]] {
        draw_room(&mut document, [west, 0], [east, 256]);
    }
    let built = document.build_map().unwrap();
    let opening = |x: i32| MapElement::Line(Edge { start: at([x, 0]), end: at([x, 256]) });
    delete(&mut document.model, &built, &[256, 600].map(opening).into()).unwrap();
    assert_eq!((floors(&document, [[280, 9], [650, 9]]), openings(&document)), ([Some(8.0), Some(0.0)], 0));
}

#[test]
fn a_whole_map_is_still_sound_when_it_has_been_turned() {
    let mut document = open(include_str!("../../../../../assets/maps/temple.toml"));
    let all = BTreeSet::from_iter(document.model.entries().map(|(id, _)| MapElement::Entry(id)));
    document.model = rotated(&document.model, &all, 15.0).unwrap();
    assert_eq!(floors(&document, [[30_000, 0]]), [None]);
}
