//! Lines that have several walls, as they do after a texture has been fitted.

use pilaster_editor::core::{self, Document, EntryRole, LineWalls, MapElement, WallChoice, WallFaces};
use toml::Value;
use world::Edge;

use crate::support::{HEADER, edge, open, sound_map};

const SCREEN: &str = "
[[sector]]
points = [[0, 0], [0, 256], [256, 256], [256, 0]]
[[wall]]
points = [[32, 64], [82, 64], [132, 100], [200, 100]]
texture = 'screen'
action = 'exit'
tag = 'screen'
blocks_sound = true
";

fn fit(document: &mut Document, face: Edge) {
    let sizes = |_: &str| [64.0, 72.0];
    let built = document.build_map().unwrap();
    let choice = WallChoice { pointed: None, elements: vec![MapElement::Line(face)] };
    let fit = core::nearest_fit(&built, &choice, &sizes).unwrap();
    core::fit_walls(&mut document.model, &built, &choice, fit, &sizes).unwrap();
}

/// The screen, with one of its lines fitted.
fn fitted(face: Edge) -> Document {
    let mut document = open(&format!("{HEADER}{SCREEN}"));
    fit(&mut document, face);
    assert!(document.model.of_role(EntryRole::Wall).count() > 1);
    document
}

fn shown(document: &Document, face: Edge, key: &str) -> Option<Value> {
    let holder = LineWalls::new(&document.model, face).holder(&document.model, key);
    let built = document.build_map().unwrap();
    assert_eq!(WallFaces::new(&built).line_walls(face).holder(&document.model, key), holder);
    document.model.value(holder?, key).cloned()
}

fn set(document: &mut Document, face: Edge, key: &str, value: Value) {
    for id in LineWalls::new(&document.model, face).walls_to_change(&mut document.model, key) {
        document.model.set(id, key, Some(value.clone()));
    }
}

#[test]
fn a_fitted_line_still_shows_and_changes_its_action_tag_and_flags() {
    let line = edge([32, 64], [82, 64]);
    for face in [line, line.reversed()] {
        let mut document = fitted(line);
        let values = ["action", "tag", "blocks_sound"].map(|key| shown(&document, face, key));
        assert_eq!(values, [Some("exit".into()), Some("screen".into()), Some(true.into())]);

        set(&mut document, face, "action", "door".into());
        set(&mut document, face, "target", "screen".into());
        set(&mut document, face, "blocks_sound", false.into());
        set(&mut document, face, "blocking", false.into());
        let text = document.text();
        assert!(text.matches("action").count() == 1 && !text.contains("exit"), "{text}");
        let map = sound_map(&document);
        let built_line = core::line_on(&map, line).unwrap();
        assert!(!built_line.flags.blocks_sound && !built_line.blocking);
    }
}

#[test]
fn each_side_has_its_own_action_except_in_a_doom_map() {
    let front = edge([32, 64], [82, 64]);
    for (header, expected) in [("", None), ("doom_map = 'MAP01'\n", Some("exit".into()))] {
        let document = open(&format!("{header}{HEADER}{SCREEN}one_side = true\n"));
        assert_eq!(shown(&document, front.reversed(), "action"), expected);
        assert_eq!(shown(&document, front.reversed(), "blocks_sound"), Some(true.into()));
    }
}

#[test]
fn a_fitted_line_is_copied_with_its_action_and_its_fit() {
    let line = edge([32, 64], [82, 64]);
    let mut document = fitted(line);
    let copies = core::copy(&document.model, &[MapElement::Line(line)].into());
    core::paste(&mut document.model, &copies, [0.0, 128.0]);
    let map = sound_map(&document);
    let [original, pasted] = [line, edge([32, 192], [82, 192])].map(|edge| core::line_on(&map, edge).unwrap());
    assert_eq!(map.lines.len(), 4 + 3 + 1);
    assert!(pasted.front.trigger.is_some() && pasted.flags.blocks_sound);
    assert_eq!((pasted.front.scale, pasted.front.offset), (original.front.scale, original.front.offset));
}

#[test]
fn deleting_a_fitted_line_removes_all_of_it_and_leaves_the_next_fit() {
    let middle = edge([82, 64], [132, 100]);
    let last = edge([132, 100], [200, 100]);
    let mut document = fitted(middle);
    fit(&mut document, last);
    let built = document.build_map().unwrap();
    core::delete(&mut document.model, &built, &[MapElement::Line(middle)].into()).unwrap();
    let map = sound_map(&document);
    assert!(core::line_on(&map, middle).is_none());
    let [before, after] = [&built.reading.map, &map].map(|map| core::line_on(map, last).unwrap().front.scale);
    assert!(before == after && after != [1.0; 2]);
}
