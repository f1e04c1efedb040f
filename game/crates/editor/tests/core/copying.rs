//! Copying, pasting and deleting sectors.

use pilaster_editor::core::{self, Document, EntryRole, MapElement};

use crate::support::{HEADER, edge, open, sound_map};

/// A room, and a door on its east side.
const DOOR: &str = "
[[sector]]
points = [[0, 0], [0, 64], [64, 64], [64, 0]]
name = 'room'
[[sector]]
points = [[64, 0], [64, 64], [80, 64], [80, 0]]
name = 'door'
[[wall]]
points = [[0, 64], [80, 64]]
texture = 'track'
[[wall]]
points = [[64, 64], [64, 0]]
action = '1'
";

/// Opens `DOOR` and more text as a Doom map, and pastes the sectors from the one at `first` on, 256 units to the north.
fn pasted(more: &str, first: usize) -> Document {
    let mut document = open(&format!("doom_map = 'MAP01'\n{HEADER}{DOOR}{more}"));
    let sectors = document.model.of_role(EntryRole::Sector).skip(first).map(|(id, _)| MapElement::Entry(id)).collect();
    let copies = core::copy(&document.model, &sectors);
    core::paste(&mut document.model, &copies, [0.0, 256.0]);
    document
}

#[test]
fn a_copied_sector_brings_the_walls_on_its_outline() {
    let document = pasted("", 1);
    let walls = Vec::from_iter(document.model.of_role(EntryRole::Wall).skip(2));
    let [(track_id, track), (_, door)] = walls[..] else { panic!("{}", document.text()) };
    assert_eq!(Vec::from_iter(track.edges()), [edge([64, 320], [80, 320])]);
    assert_eq!((track.text("texture"), document.model.pair(track_id, "offset")), (Some("track"), [64.0, 0.0]));
    assert_eq!(Vec::from_iter(door.edges()), [edge([64, 320], [64, 256])]);
    assert_eq!(door.text("action"), Some("1"));
}

#[test]
fn pasted_walls_never_name_the_original_sectors() {
    for (first, expected) in [(0, (2, Some(3))), (1, (2, None))] {
        let map = sound_map(&pasted("sectors = ['Room', 'door']\n", first));
        let line = core::line_on(&map, edge([64, 320], [64, 256])).unwrap();
        assert_eq!((line.front.sector.0, line.back.as_ref().map(|side| side.sector.0)), expected);
        let original = core::line_on(&map, edge([64, 64], [64, 0])).unwrap();
        assert_eq!((original.front.sector.0, original.back.as_ref().unwrap().sector.0), (0, 1));
    }
}

/// Opens `DOOR` and more text as a Doom map, and deletes its last sector.
fn without_last_sector(more: &str) -> Document {
    let mut document = open(&format!("doom_map = 'MAP01'\n{HEADER}{DOOR}{more}"));
    let (last, _) = document.model.of_role(EntryRole::Sector).last().unwrap();
    let built = document.build_map().unwrap();
    core::delete(&mut document.model, &built, &[MapElement::Entry(last)].into()).unwrap();
    document
}

#[test]
fn a_deleted_sector_takes_the_walls_that_no_other_sector_has() {
    let far_wall = "[[wall]]\npoints = [[80, 64], [80, 0]]\ntexture = 'far'\n";
    let bridge = "[[sector]]\nname = 'bridge'\n[[wall]]\npoints = [[8, 8], [8, 24]]\nsectors = ['bridge', 'Bridge']\n";
    for (more, track_end) in [(far_wall, 64), ("sectors = ['room', 'door']\n", 64), (bridge, 80)] {
        let document = without_last_sector(more);
        let edges = Vec::from_iter(document.model.of_role(EntryRole::Wall).flat_map(|(_, wall)| wall.edges()));
        assert_eq!(edges, [edge([0, 64], [track_end, 64]), edge([64, 64], [64, 0])], "{}", document.text());
        assert!(!document.text().contains("sectors"), "{}", document.text());
        sound_map(&document);
    }
}
