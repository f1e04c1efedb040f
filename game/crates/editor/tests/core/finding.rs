//! Finding and replacing.

use std::collections::BTreeSet;

use pilaster_editor::core::{self, Document, FindKind, FindQuery, MapElement, WallPart};

use crate::support::{HEADER, edge, open, sound_map};

const MAP: &str = "
[styles.damp]
floor_texture = 'Moss'
effect = 'blink'
[[sector]]
points = [[0, 0], [0, 64], [64, 64], [64, 0]]
[[sector]]
points = [[64, 0], [64, 64], [128, 64], [128, 0]]
style = 'damp'
tag = 'Gate'
[[sector]]
points = [[128, 0], [128, 64], [192, 64], [192, 0]]
style = 'damp'
[[wall]]
points = [[0, 0], [0, 64], [64, 64]]
texture = 'moss'
action = 'lift'
target = 'gate'
[[thing]]
kind = 'owl'
at = [32, 32]
";

fn query(kind: FindKind, pattern: &str, within: &[MapElement]) -> FindQuery {
    let within = (!within.is_empty()).then(|| BTreeSet::from_iter(within.iter().copied()));
    FindQuery { kind, pattern: pattern.into(), within }
}

fn count(document: &Document, kind: FindKind, pattern: &str) -> usize {
    core::find(&document.build_map().unwrap(), &query(kind, pattern, &[])).len()
}

/// The map after a replacement. `within` gets the map's sectors.
fn replaced(kind: FindKind, [old, new]: [&str; 2], within: fn(&[MapElement]) -> Vec<MapElement>) -> Document {
    let mut document = open(&format!("{HEADER}{MAP}"));
    let built = document.build_map().unwrap();
    let sectors = Vec::from_iter(built.sectors.iter().copied().map(MapElement::Entry));
    core::replace(&mut document.model, &built, &query(kind, old, &within(&sectors)), new).unwrap();
    sound_map(&document);
    document
}

#[test]
fn names_are_found_in_any_case_and_through_styles_and_defaults() {
    let document = open(&format!("{HEADER}{MAP}"));
    let doom_map = open(&format!("doom_map = 'MAP01'\n{HEADER}{MAP}"));
    for (kind, pattern, expected) in [
        (FindKind::Texture, " MOSS ", 4),
        (FindKind::FloorTexture, "moss", 2),
        (FindKind::CeilingTexture, "c", 3),
        (FindKind::WallTexture, "a", 6),
        (FindKind::WallTexture, "*", 8),
        (FindKind::Texture, "m*s*s", 4),
        (FindKind::Texture, "mos*oss", 0),
        (FindKind::Texture, "mos", 0),
        (FindKind::Texture, "", 0),
        (FindKind::Thing, "owl", 1),
        (FindKind::Action, "lift", 1),
        (FindKind::Effect, "blink", 2),
        (FindKind::Tag, "gate", 2),
    ] {
        assert_eq!(count(&document, kind, pattern), expected, "{kind:?} {pattern}");
        assert_eq!(count(&doom_map, kind, pattern), expected, "{kind:?} {pattern} in a Doom map");
    }
}

#[test]
fn replacing_in_the_whole_map_changes_the_style_or_default_and_not_each_sector() {
    for (kind, old, uses, mentions) in
        [(FindKind::Texture, "moss", 4, 2), (FindKind::Texture, "a", 6, 1), (FindKind::Effect, "blink", 2, 1)]
    {
        let document = replaced(kind, [old, "fresh"], |_| Vec::new());
        assert_eq!([count(&document, kind, old), count(&document, kind, "fresh")], [0, uses]);
        assert_eq!(document.text().matches("fresh").count(), mentions);
    }
}

#[test]
fn replacing_in_a_selection_leaves_the_rest_of_a_style_or_a_long_wall() {
    let document = replaced(FindKind::Texture, ["moss", "ivy"], |sectors| vec![sectors[1]]);
    assert_eq!([count(&document, FindKind::Texture, "moss"), count(&document, FindKind::Texture, "ivy")], [3, 1]);
    let document = replaced(FindKind::Texture, ["moss", "ivy"], |_| vec![MapElement::Line(edge([0, 0], [0, 64]))]);
    assert_eq!([count(&document, FindKind::Texture, "moss"), count(&document, FindKind::Texture, "ivy")], [3, 1]);
    assert_eq!(sound_map(&document).faces().filter(|(_, side)| side.trigger.is_some()).count(), 2);
    let document = replaced(FindKind::Texture, ["a", "ivy"], |sectors| vec![sectors[2]]);
    assert_eq!([count(&document, FindKind::Texture, "a"), count(&document, FindKind::Texture, "ivy")], [3, 3]);
}

#[test]
fn a_renamed_tag_takes_its_targets_along_even_outside_the_selection() {
    for document in [
        replaced(FindKind::Tag, ["gate", "portal"], |_| Vec::new()),
        replaced(FindKind::Tag, ["gate", "portal"], |sectors| vec![sectors[1]]),
    ] {
        assert_eq!([count(&document, FindKind::Tag, "gate"), count(&document, FindKind::Tag, "portal")], [0, 2]);
    }
}

#[test]
fn the_same_as_an_element_means_its_kind_floor_action_or_texture() {
    let built = open(&format!("{HEADER}{MAP}")).build_map().unwrap();
    let switch = MapElement::Line(edge([0, 0], [0, 64]));
    for (element, part, kind, pattern) in [
        (MapElement::Entry(built.things[0]), None, FindKind::Thing, "owl"),
        (MapElement::Entry(built.sectors[2]), None, FindKind::FloorTexture, "Moss"),
        (switch, None, FindKind::Action, "lift"),
        (switch, Some(WallPart::Middle), FindKind::WallTexture, "moss"),
        (MapElement::Line(edge([64, 0], [0, 0])), None, FindKind::WallTexture, "a"),
    ] {
        assert_eq!(core::query_for_same(&built, element, part), Some(query(kind, pattern, &[])));
    }
}
