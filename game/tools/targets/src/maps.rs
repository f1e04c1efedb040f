//! What is done with a map, whichever format it came in: checked, compiled, played and drawn.

use std::sync::LazyLock;

use formats::{Archive, File, Library};
use world::{Map, Side, Surface, Tag, Target, TextureId, TriggerId};

use crate::stage::Stage;
use crate::{play, wad};

/// In map units. Walking a wider map takes longer than a fuzzer can wait.
const WIDEST_WALKED: f64 = 1500.0;

/// A small whole game in greys, which needs no light tables made.
pub fn base() -> Library {
    const RULES: &str = "things.guard = { number = 9, sprite = 'SPOS', radius = 20, speed = 8 }";
    static BASE: LazyLock<Library> = LazyLock::new(|| {
        let mut library = Library::default();
        library.add_wad(File::new("base.wad", wad::iwad(&wad::base()))).unwrap();
        library.add_rules(&File::embedded("game.toml", RULES.as_bytes())).unwrap();
        library
    });
    BASE.clone()
}

/// Whether the library's first map can be played.
pub fn try_out(library: &Library) -> bool {
    let Ok(mut reading) = library.read_map(None) else { return false };
    let bounds = reading.map.bounds();
    if bounds.min.distance(bounds.max) > WIDEST_WALKED {
        reading.base_game = Some("");
    }
    check::examine(&mut reading, &library.read_rules().unwrap());
    reading.findings.iter().for_each(|finding| drop(reading.origins.place(finding.origin)));
    let Ok(loaded) = library.load(None) else { return false };
    loaded.saved_tree.iter().for_each(|cuts| drop(bsp::restore(&loaded.map, cuts)));
    let mut stage = Stage::new(loaded);
    play::fight(&mut stage.sim, 12);
    play::draw(&stage);
    true
}

/// Its first map is compiled, and read back.
pub fn compiled(archive: &Archive) -> Option<Vec<u8>> {
    archive.map_names().next()?;
    let source = archive.read(0).ok()?;
    let map = &source.reading.map;
    let tree = bsp::build(map, |_| {}).ok()?;
    let bytes = archive.write(&[source.with_tree(&tree, || bsp::outlines(&tree, map.bounds())).ok()?]).ok()?;
    assert_eq!(&Archive::open(File::new("out.wad", bytes.clone())).unwrap().read(0).unwrap().reading.map, map);
    Some(bytes)
}

/// All that a map says, with names in place of the numbers that are its reader's own.
pub fn spelt_out(map: &Map) -> Vec<String> {
    let first_tag =
        map.sectors.iter().filter_map(|sector| sector.tag).chain(map.things.iter().filter_map(|thing| thing.tag)).min();
    let tag = |tag: Option<Tag>| Some(Tag(tag?.0 - first_tag?.0));
    let texture = |id: Option<TextureId>| id.map(|id| &map.textures[id.0 as usize]);
    let surface = |surface: Surface| texture(surface.texture());
    let trigger = |id: Option<TriggerId>| {
        let trigger = &map.triggers[id?.0 as usize];
        Some(if let Target::Tagged(own) = trigger.target {
            (&trigger.action, None, tag(Some(own)))
        } else {
            (&trigger.action, Some(trigger.target), None)
        })
    };
    let sides = map.faces().map(|(face, side)| {
        let bare = Side::bare(side.sector);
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
