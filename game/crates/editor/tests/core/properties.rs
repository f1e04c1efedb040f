//! Any sequence of edits.

use std::collections::BTreeSet;
use std::path::Path;

use pilaster_editor::core::{self, Document, Grip, Item, ItemId, Part, Role};
use proptest::prelude::*;
use world::Point;

use crate::desk::{HEAD, Memory, at, lines, open};

const MAPS: [&str; 3] = [
    HEAD,
    include_str!("../../../../tests/fixtures/court.toml"),
    include_str!("../../../../tests/fixtures/v1/game/maps/every-key.toml"),
];

/// Which edit, its points, which parts, and a name.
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

/// One that makes no sense is refused, and that is no fault.
fn apply(document: &mut Document, (kind, points, picks, name): &Edit) {
    let (points, survey, surveyor) =
        (Vec::from_iter(points.iter().copied().map(at)), document.survey().unwrap(), document.surveyor());
    let plan = &mut document.plan;
    let all = match picks[0] % 3 {
        0 => Vec::from_iter(plan.vertices().into_iter().map(Part::Vertex)),
        1 => survey.reading.map.lines.iter().map(|line| Part::Line(line.edge)).collect(),
        _ => plan.items().filter(|(_, item)| !item.paths.is_empty()).map(|(id, _)| Part::Item(id)).collect(),
    };
    let parts = BTreeSet::from_iter(picks.iter().filter_map(|pick| all.get(pick / 3 % all.len().max(1)).copied()));
    match kind {
        0 | 1 => _ = core::draw(plan, &survey, &core::rectangle(points[0], points[1]), true),
        2 | 3 => _ = core::draw(plan, &survey, &points, *kind == 2),
        4 => _ = core::stairs(plan, surveyor, points[0], points[1]),
        5 => _ = plan.add(Item::new(Role::Wall, points, [("texture", name.as_str().into())])),
        6 => _ = plan.add(Item::new(Role::Thing, points[..1].into(), [("kind", name.as_str().into())])),
        7 => *plan = Grip::new(plan, &parts).moved(|point| point.moved(points[0].units(), 0.3)).0,
        8 => *plan = Grip::new(plan, &parts).rotated(15.0).0,
        9 => _ = core::merge(plan, &survey, &parts),
        10 => _ = core::delete(plan, &survey, &parts),
        11 => {
            _ = core::paste(
                plan,
                &Vec::from_iter(parts.iter().filter_map(|part| part.copy(&survey.plan))),
                points[0].units(),
            )
        }
        12 => core::split(plan, points[0]),
        _ => {
            plan.set(ItemId::HEAD, "title", Some(name.as_str().into()));
            survey.sectors.first().into_iter().for_each(|&id| plan.set_amount(id, "floor", points[0].units()[0] / 7.0));
        }
    }
    document.commit();
}

proptest! {
    #[test]
    fn any_edits_undone_give_back_the_original_and_redone_the_result(map in 0..MAPS.len(), edits in edits()) {
        let mut document = open(MAPS[map]);
        edits.iter().for_each(|edit| apply(&mut document, edit));
        let result = document.text();
        while document.undo() {}
        prop_assert_eq!(document.text(), MAPS[map]);
        while document.redo() {}
        prop_assert_eq!(document.text(), result);
    }

    #[test]
    fn edits_that_take_nothing_away_keep_every_comment_in_order(edits in edits()) {
        let mut document = open(crate::saving::BY_HAND);
        edits.iter().filter(|edit| !(7..=10).contains(&edit.0) && !edit.3.contains('#')).for_each(|edit| apply(&mut document, edit));
        let comments = |text: &str| Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once('#')?.1.to_owned())));
        prop_assert_eq!(comments(&document.text()), comments(crate::saving::BY_HAND));
    }

    #[test]
    fn whatever_has_been_done_saves_and_opens_as_the_same_map(map in 0..MAPS.len(), edits in edits()) {
        let (mut document, disk, path) = (open(MAPS[map]), Memory::default(), Path::new("a.toml"));
        edits.iter().for_each(|edit| apply(&mut document, edit));
        document.save(&disk, path, false).unwrap();
        let loaded = Document::open(path, &disk, "").unwrap();
        for role in [Role::Head, Role::Defaults, Role::Start, Role::Sector, Role::Wall, Role::Thing] {
            let [saved, loaded] = [&document, &loaded].map(|document| Vec::from_iter(document.plan.of_role(role).map(|(_, item)| item)));
            prop_assert_eq!(saved, loaded);
        }
    }

    #[test]
    fn triangles_and_boxes_drawn_over_each_other_make_a_sound_map_of_just_their_ground(
        shapes in prop::collection::vec((any::<bool>(), [[0..7, 0..7], [0..7, 0..7], [0..7, 0..7]]), 1..7),
    ) {
        let (mut document, mut drawn) = (open(HEAD), Vec::<Vec<Point>>::new());
        for (is_box, corners) in shapes {
            let corners = corners.map(|corner| at(corner.map(|along| along * 64)));
            let ring = if is_box { core::rectangle(corners[0], corners[1]) } else { corners.into() };
            drawn.extend(lines(&mut document, &ring, true).map(|_| ring));
        }
        let survey = document.survey().unwrap();
        let faults = Vec::from_iter(survey.reading.findings.iter().filter(|finding| ![formats::Fault::Outside, formats::Fault::Empty].contains(&finding.fault)));
        prop_assert!(faults.is_empty(), "{faults:?}\n{}", document.text());
        // All round the inside of each there is floor. A pocket of void that it went right round may stay, as a pillar.
        for ring in &drawn {
            let edges = Vec::from_iter((0..ring.len()).map(|side| world::Edge { start: ring[side], end: ring[(side + 1) % ring.len()] }));
            let inward = world::Angle::from_degrees(if edges[0].side(ring[2]) > 0 { -90.0 } else { 90.0 });
            for (edge, along) in edges.iter().flat_map(|&edge| [0.37, 0.51, 0.69].map(|along| (edge, along))) {
                let point = Point::from_units(edge.at(along)).moved((edge.start.bearing(edge.end) + inward).direction(), 0.6);
                prop_assert!(survey.sector_at(point).is_some(), "{point} {}", document.text());
            }
        }
        prop_assert!((0..7).all(|row| survey.sector_at(at([-1, row * 64 + 9])).is_none()));
    }
}
