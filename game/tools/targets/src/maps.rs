//! Checks, compiles, plays and draws a map. The targets for all the map formats share this code.

use std::sync::LazyLock;

use formats::{File, Library, WadArchive};
use world::{Map, Side, Surface, Tag, TextureId, TriggerId, TriggerTarget};

use crate::test_scene::TestScene;
use crate::{play, wad};

/// The widest map, in map units, that gets the reachability check. A wider map would take too long for a fuzzer.
const MAX_CHECKED_WIDTH: f64 = 1500.0;

/// A small but complete game. Its art is grey, so no light tables have to be built.
pub fn base_game() -> Library {
    const RULES: &str = "things.guard = { number = 9, sprite = 'SPOS', radius = 20, speed = 8 }";
    static BASE: LazyLock<Library> = LazyLock::new(|| {
        let mut library = Library::default();
        library.add_wad(File::new("base.wad", wad::iwad(&wad::base()))).unwrap();
        library.add_rules(&File::embedded("game.toml", RULES.as_bytes())).unwrap();
        library
    });
    BASE.clone()
}

/// Checks, plays and draws the library's first map. Returns whether the map could be played.
pub fn check_and_play(library: &Library) -> bool {
    let Ok(mut reading) = library.read_map(None) else { return false };
    let bounds = reading.map.bounds();
    if bounds.min.distance(bounds.max) > MAX_CHECKED_WIDTH {
        reading.base_game = Some("");
    }
    check::check_map(&mut reading, &library.read_rules().unwrap());
    for finding in &reading.findings {
        drop(reading.origins.place(finding.origin));
    }
    let Ok(loaded) = library.load(None) else { return false };
    if let Some(cuts) = &loaded.saved_tree {
        drop(bsp::restore(&loaded.map, cuts));
    }
    let mut stage = TestScene::new(loaded);
    play::fight(&mut stage.sim, 12);
    play::draw(&stage);
    true
}

/// Compiles the archive's first map, and asserts that the map reads back unchanged. Returns the compiled WAD.
pub fn compile_first_map(archive: &WadArchive) -> Option<Vec<u8>> {
    archive.map_names().next()?;
    let source = archive.read(0).ok()?;
    let map = &source.reading.map;
    let tree = bsp::build(map, |_| {}).ok()?;
    let bytes = archive.write(&[source.with_tree(&tree, || bsp::outlines(&tree, map.bounds())).ok()?]).ok()?;
    let compiled = WadArchive::open(File::new("out.wad", bytes.clone())).unwrap().read(0).unwrap().reading.map;
    // Self-referencing sectors are now described by the new nodes, which `tests/engine/doom/bridges.rs` checks.
    assert_eq!(compiled.bridges.is_some(), map.bridges.is_some());
    assert_eq!(&Map { bridges: map.bridges.clone(), ..compiled }, map);
    Some(bytes)
}

/// Describes a map as text, so that two maps can be compared. Ids that depend on the map's reader are replaced by what
/// they refer to.
pub fn describe_map(map: &Map) -> Vec<String> {
    let first_tag =
        map.sectors.iter().filter_map(|sector| sector.tag).chain(map.things.iter().filter_map(|thing| thing.tag)).min();
    let tag = |tag: Option<Tag>| Some(Tag(tag?.0 - first_tag?.0));
    let texture = |id: Option<TextureId>| id.map(|id| &map.textures[id.0 as usize]);
    let surface = |surface: Surface| texture(surface.texture());
    let trigger = |id: Option<TriggerId>| {
        let trigger = &map.triggers[id?.0 as usize];
        Some(if let TriggerTarget::Tagged(own) = trigger.target {
            (&trigger.action, None, tag(Some(own)))
        } else {
            (&trigger.action, Some(trigger.target), None)
        })
    };
    let sides = map.faces().map(|(face, side)| {
        let bare = Side::untextured(side.sector);
        let line = world::Line { front: bare, back: None, ..map[face.line()].clone() };
        format!(
            "{:?}",
            (
                line,
                side.offset.map(|along| along + 0.0),
                [side.upper, side.middle, side.lower].map(texture),
                trigger(side.trigger)
            )
        )
    });
    let sectors = map.sectors.iter().map(|sector| {
        let plain = world::Sector {
            floor_surface: Surface::Sky,
            ceiling_surface: Surface::Sky,
            tag: tag(sector.tag),
            ..sector.clone()
        };
        format!("{:?}", (plain, [sector.floor_surface, sector.ceiling_surface].map(surface)))
    });
    let things = map.things.iter().map(|thing| {
        format!("{:?}", (world::Thing { tag: tag(thing.tag), trigger: None, ..thing.clone() }, trigger(thing.trigger)))
    });
    let whole = format!("{:?}", (map.start, &map.title, &map.sky, &map.music, &map.next));
    sides
        .chain(sectors)
        .chain(things)
        .chain([whole])
        .map(|text| text.replace("-0.0,", "0.0,").replace("-0.0]", "0.0]"))
        .collect()
}
