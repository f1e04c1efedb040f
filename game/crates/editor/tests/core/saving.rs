//! Saving never loses comments, another program's changes, or the old file.

use std::path::Path;

use pilaster_editor::core::{Disk, Document, DragSet, EntryId, EntryRole, MapElement, MapEntry, SaveError};

use crate::support::{HEADER, MemoryDisk, at, draw_room, open};

pub const COMMENTED_MAP: &str = "# My map
title = 'Mine' # so far
thing = [
  # Guards
  { kind = 'a', at = [9, 9] }, { kind = 'b', at = [20, 9.30] },
  { at = [30, 9], kind = 'c' }, # the captain
]

# A frieze
[[wall]]
points = [[0, 0], [0, 64], [0, 99]]

[start]
at = [8, 8]

# ---- Rooms

# The first
[[sector]]
points = [
  [0, 0], [256,0],   # south
  [256, 256], [0, 256],
]
floor = 0x10  # raised

[[sector]] # the second
points = [[256, 0], [300, 0], [256, 99]]

[defaults]
wall_texture = 'a'
floor_texture = 'b'
ceiling_texture = 'c'
# The end
";

fn remove(map: &mut Document, element: MapElement) {
    let built = map.build_map().unwrap();
    pilaster_editor::core::delete(&mut map.model, &built, &[element].into()).unwrap();
}

#[test]
fn a_small_edit_changes_only_its_own_words() {
    type Edit = fn(&mut Document, &dyn Fn(EntryRole, usize) -> EntryId);
    let cases: [(Edit, [&str; 2]); 14] = [
        (|map, id| map.model.remove(id(EntryRole::Thing, 2)), ["  { at = [30, 9], kind = 'c' }, # the captain\n", ""]),
        (|map, _| pilaster_editor::core::split(&mut map.model, at([256, 200])), ["[256,0],", "[256,0], [256, 200],"]),
        (|map, _| remove(map, MapElement::Vertex(at([0, 256]))), [" [0, 256],", ""]),
        (
            |map, _| remove(map, MapElement::Line(world::Edge { start: at([0, 64]), end: at([0, 99]) })),
            [", [0, 99]]", "]"],
        ),
        (
            |map, _| {
                _ = crate::support::draw_path(map, &[at([0, 200]), at([256, 200])], false)
                    .map(|made| map.model.remove(made[0]))
            },
            ["[256, 256], [0, 256]", "[256, 200], [0, 200]"],
        ),
        (|map, id| map.model.set_number(id(EntryRole::Sector, 0), "floor", 24.0), ["0x10", "24"]),
        (
            |map, id| map.model.set_number(id(EntryRole::Sector, 1), "light", 99.0),
            ["6, 99]]\n", "6, 99]]\nlight = 99\n"],
        ),
        (|map, id| map.model.set_number(id(EntryRole::Thing, 1), "angle", 90.0), ["9.30] }", "9.30], angle = 90 }"]),
        (
            |map, _| {
                map.model =
                    DragSet::new(&map.model, &[MapElement::Vertex(at([300, 0]))].into()).moved(|_| at([310, 0])).model
            },
            ["[300, 0]", "[310, 0]"],
        ),
        (
            |map, _| pilaster_editor::core::split(&mut map.model, at([99, 256])),
            ["256], [0, 256]", "256], [99, 256], [0, 256]"],
        ),
        (|map, id| map.model.remove(id(EntryRole::Thing, 0)), ["{ kind = 'a', at = [9, 9] }, ", ""]),
        (
            |map, id| map.model.remove(id(EntryRole::Sector, 1)),
            ["[[sector]] # the second\npoints = [[256, 0], [300, 0], [256, 99]]\n\n", ""],
        ),
        (
            |map, _| _ = map.model.add(MapEntry::new(EntryRole::Thing, vec![at([1, 2])], [("kind", "d".into())])),
            ["captain\n", "captain\n  { kind = \"d\", at = [1, 2] },\n"],
        ),
        (
            |map, _| _ = draw_room(map, [0, -9], [9, 0]),
            ["[defaults]", "[[sector]]\npoints = [[0, 0], [9, 0], [9, -9], [0, -9]]\nfloor = 16\n\n[defaults]"],
        ),
    ];
    for (edit, [old, new]) in cases {
        for encode in [str::to_owned, |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let mut document = open(&encode(COMMENTED_MAP));
            let model = document.model.clone();
            edit(&mut document, &|role, index| model.of_role(role).nth(index).unwrap().0);
            assert_eq!(document.text(), encode(&COMMENTED_MAP.replace(old, new)));
        }
    }
}

#[test]
fn a_heading_outlives_the_entry_under_it() {
    let mut document = open(COMMENTED_MAP);
    document.model.remove(document.model.clone().of_role(EntryRole::Sector).next().unwrap().0);
    assert!(
        document.text().contains("# ---- Rooms\n\n[[sector]] # the second") && !document.text().contains("The first"),
        "{}",
        document.text()
    );
}

#[test]
fn saving_over_a_file_that_another_program_changed_or_made_asks_first() {
    let (disk, path, other) = (MemoryDisk::default(), Path::new("a.toml"), Path::new("b.toml"));
    let mut document = Document::open(path, &disk, HEADER).unwrap();
    draw_room(&mut document, [0, 0], [64, 64]);
    assert_eq!((document.save(&disk, path, false), document.has_changes()), (Ok(()), false));
    assert_eq!(document.save(&disk, path, false), Ok(()));
    for path in [path, other] {
        disk.write(path, b"# theirs").unwrap();
        assert_eq!(
            (document.save(&disk, path, false), disk.read(path)),
            (Err(SaveError::Changed), Ok(Some(b"# theirs".into())))
        );
        assert_eq!((document.save(&disk, path, true), disk.read(path)), (Ok(()), Ok(Some(document.text().into()))));
    }
    for name in ["doom.wad", "Game.toml"] {
        assert!(matches!(document.save(&disk, Path::new(name), true), Err(SaveError::Refused(_))));
    }
}

#[test]
fn a_map_too_big_for_the_format_is_refused_and_the_old_file_is_left_whole() {
    let (disk, path) = (MemoryDisk::default(), Path::new("a.toml"));
    disk.write(path, HEADER.as_bytes()).unwrap();
    let mut document = Document::open(path, &disk, "").unwrap();
    let zigzag = (0..2_000_002).map(|count| at([count % 2000, count / 2000]));
    document.model.add(MapEntry::new(EntryRole::Wall, zigzag.collect(), []));
    let result = document.save(&disk, path, true);
    assert!(matches!(result, Err(SaveError::Refused(why)) if why.contains("limit of 1000000 lines")));
    assert_eq!(disk.read(path), Ok(Some(HEADER.into())));
}

#[test]
fn a_draft_is_offered_until_its_work_is_saved() {
    let (disk, path) = (MemoryDisk::default(), Path::new("maps/a.toml"));
    let mut document = Document::open(path, &disk, HEADER).unwrap();
    draw_room(&mut document, [0, 0], [64, 64]);
    document.write_draft(&disk, document.text().as_bytes()).unwrap();
    let text = document.text();
    drop(document);
    let recovered = Document::open(path, &disk, HEADER).unwrap().recovered(&disk).unwrap();
    assert_eq!((recovered.text(), recovered.has_changes()), (text, true));
    drop(recovered);
    // A file that changed after the draft was written holds another program's work.
    disk.write(path, b"title = 'theirs'").unwrap();
    let mut late = Document::open(path, &disk, "").unwrap().recovered(&disk).unwrap();
    assert_eq!(late.save(&disk, path, false), Err(SaveError::Changed));
    late.save(&disk, path, true).unwrap();
    assert_eq!(Vec::from_iter(disk.files.borrow().keys().cloned()), [path]);
}

#[test]
fn each_editor_on_one_map_keeps_a_draft_of_its_own() {
    let disk = MemoryDisk::default();
    let path = Path::new("a.toml");
    let open = || Document::open(path, &disk, HEADER).unwrap();
    let edited = |size: i32| {
        let mut document = open();
        draw_room(&mut document, [0, 0], [size, size]);
        document.write_draft(&disk, document.text().as_bytes()).unwrap();
        document
    };
    let editors = [edited(64), edited(128)];
    let texts = editors.each_ref().map(Document::text);
    assert!(open().recovered(&disk).is_none(), "a running editor's draft was offered");

    // An editor that makes no changes, or that discards its own, leaves other editors' drafts alone.
    open().write_draft(&disk, HEADER.as_bytes()).unwrap();
    edited(256).delete_draft(&disk);
    drop(editors);
    edited(512).delete_draft(&disk);
    let recovered = [open().recovered(&disk).unwrap(), open().recovered(&disk).unwrap()];
    assert_eq!(recovered.each_ref().map(Document::text), texts);
    assert!(open().recovered(&disk).is_none());
}
