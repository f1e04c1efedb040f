//! Property tests over random sequences of edits.

use std::collections::BTreeSet;
use std::path::Path;

use pilaster_editor::core::{self, Document, DragSet, EntryId, EntryRole, MapElement, MapEntry};
use proptest::prelude::*;
use world::Point;

use crate::support::{HEADER, MemoryDisk, at, draw_path, open, rotated};

const MAPS: [&str; 3] = [
    HEADER,
    include_str!("../../../../tests/fixtures/court.toml"),
    include_str!("../../../../tests/fixtures/v1/game/maps/every-key.toml"),
];

/// A random edit: the number of its operation, its points, two numbers that choose the elements, and a name.
type Edit = (u8, Vec<[i32; 2]>, [usize; 2], String);

fn point() -> impl Strategy<Value = [i32; 2]> {
    prop_oneof![3 => [-3..6, -3..6].prop_map(|at| at.map(|along| along * 64)), 1 => [-200..400, -200..400]]
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec(
        (0..14_u8, prop::collection::vec(point(), 3..5), any::<[usize; 2]>(), "[a-c\"'\\\\\n#é]{1,3}"),
        1..16,
    )
}

/// Applies an edit. The editor may refuse an edit that makes no sense, which is not a test failure.
fn apply(document: &mut Document, (kind, points, picks, name): &Edit) {
    let points = Vec::from_iter(points.iter().copied().map(at));
    let built = document.build_map().unwrap();
    let map_builder = document.map_builder();
    let model = &mut document.model;
    let all = match picks[0] % 3 {
        0 => Vec::from_iter(model.vertices().into_iter().map(MapElement::Vertex)),
        1 => built.reading.map.lines.iter().map(|line| MapElement::Line(line.edge)).collect(),
        _ => {
            model.entries().filter(|(_, entry)| !entry.paths.is_empty()).map(|(id, _)| MapElement::Entry(id)).collect()
        }
    };
    let elements = BTreeSet::from_iter(picks.iter().filter_map(|pick| all.get(pick / 3 % all.len().max(1)).copied()));
    match kind {
        0 | 1 => _ = core::draw(model, &built, &core::rectangle(points[0], points[1]), true),
        2 | 3 => _ = core::draw(model, &built, &points, *kind == 2),
        4 => _ = core::stairs(model, map_builder, points[0], points[1]),
        5 => _ = model.add(MapEntry::new(EntryRole::Wall, points, [("texture", name.as_str().into())])),
        6 => _ = model.add(MapEntry::new(EntryRole::Thing, points[..1].into(), [("kind", name.as_str().into())])),
        7 => *model = DragSet::new(model, &elements).moved(|point| point.moved(points[0].units(), 0.3)).model,
        8 => *model = rotated(model, &elements, 15.0).unwrap_or_else(|| model.clone()),
        9 => _ = core::merge(model, &built, &elements),
        10 => _ = core::delete(model, &built, &elements),
        11 => _ = core::paste(model, &core::copy(&built.model, &elements), points[0].units()),
        12 => core::split(model, points[0]),
        _ => {
            model.set(EntryId::HEADER, "title", Some(name.as_str().into()));
            if let Some(&id) = built.sectors.first() {
                model.set_number(id, "floor", points[0].units()[0] / 7.0);
            }
        }
    }
    document.commit();
}

proptest! {
    #[test]
    fn any_edits_undone_give_back_the_original_and_redone_the_result(map in 0..MAPS.len(), edits in edits()) {
        let mut document = open(MAPS[map]);
        for edit in &edits {
            apply(&mut document, edit);
        }
        let result = document.text();
        while document.undo() {}
        prop_assert_eq!(document.text(), MAPS[map]);
        while document.redo() {}
        prop_assert_eq!(document.text(), result);
    }

    #[test]
    fn edits_that_take_nothing_away_keep_every_comment_in_order(edits in edits()) {
        let mut document = open(crate::saving::COMMENTED_MAP);
        for edit in edits.iter().filter(|edit| !(7..=10).contains(&edit.0) && !edit.3.contains('#')) {
            apply(&mut document, edit);
        }
        let comments = |text: &str| {
            Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once('#')?.1.to_owned())))
        };
        prop_assert_eq!(comments(&document.text()), comments(crate::saving::COMMENTED_MAP));
    }

    #[test]
    fn whatever_has_been_done_saves_and_opens_as_the_same_map(map in 0..MAPS.len(), edits in edits()) {
        let mut document = open(MAPS[map]);
        let disk = MemoryDisk::default();
        let path = Path::new("a.toml");
        for edit in &edits {
            apply(&mut document, edit);
        }
        document.save(&disk, path, false).unwrap();
        let loaded = Document::open(path, &disk, "").unwrap();
        let roles = [
            EntryRole::Header, EntryRole::Defaults, EntryRole::Start,
            EntryRole::Sector, EntryRole::Wall, EntryRole::Thing,
        ];
        for role in roles {
            let saved = Vec::from_iter(document.model.of_role(role).map(|(_, entry)| entry));
            let loaded = Vec::from_iter(loaded.model.of_role(role).map(|(_, entry)| entry));
            prop_assert_eq!(saved, loaded);
        }
    }

    #[test]
    fn triangles_and_boxes_drawn_over_each_other_make_a_sound_map_of_just_their_ground(
        shapes in prop::collection::vec((any::<bool>(), [[0..7, 0..7], [0..7, 0..7], [0..7, 0..7]]), 1..7),
    ) {
        let mut document = open(HEADER);
        let mut drawn = Vec::<Vec<Point>>::new();
        for (is_box, corners) in shapes {
            let corners = corners.map(|corner| at(corner.map(|along| along * 64)));
            let ring = if is_box { core::rectangle(corners[0], corners[1]) } else { corners.into() };
            if draw_path(&mut document, &ring, true).is_ok() {
                drawn.push(ring);
            }
        }
        let built = document.build_map().unwrap();
        let allowed = [formats::FindingKind::Outside, formats::FindingKind::Empty];
        let faults = Vec::from_iter(built.reading.findings.iter().filter(|finding| !allowed.contains(&finding.kind)));
        prop_assert!(faults.is_empty(), "{faults:?}\n{}", document.text());
        // There must be floor just inside every edge of each shape. A pocket of void that a shape fully surrounds may
        // remain as a pillar.
        for ring in &drawn {
            let edge_at = |side: usize| world::Edge { start: ring[side], end: ring[(side + 1) % ring.len()] };
            let edges = Vec::from_iter((0..ring.len()).map(edge_at));
            let inward = world::Angle::from_degrees(if edges[0].side(ring[2]) > 0 { -90.0 } else { 90.0 });
            for (edge, along) in edges.iter().flat_map(|&edge| [0.37, 0.51, 0.69].map(|along| (edge, along))) {
                let direction = (edge.start.angle_to(edge.end) + inward).direction();
                let point = Point::from_units(edge.at(along)).moved(direction, 0.6);
                prop_assert!(built.sector_at(point).is_some(), "{point} {}", document.text());
            }
        }
        prop_assert!((0..7).all(|row| built.sector_at(at([-1, row * 64 + 9])).is_none()));
    }
}
