//! The three formats of a WAD's maps, and the errors that real maps have.

use formats::LoadedMap;
use world::{Grid, Point, SectorId, TypeRef};

use crate::studio::{Photo, png};
use crate::support::command_line::{folder, run};
use crate::support::read_png;
use crate::support::sketch::{Sketch, square, text_map};
use crate::support::test_scene::{TestScene, camera};
use crate::support::wad::{Lump, base, iwad, textures, wad};
use crate::wads::{load, over_base};

fn scene() -> Sketch {
    let mut sketch = Sketch::room().with_platform();
    sketch.things.extend([[80, 30, 90, 9], [0, 200, 0, 32000]]);
    sketch
}

fn udmf(text: String) -> LoadedMap {
    over_base(&text_map("MAP01", text))
}

fn refusal(text: impl Into<Vec<u8>>) -> String {
    let lumps = [("MAP01", vec![]), ("TEXTMAP", text.into()), ("ENDMAP", vec![])];
    load(&[iwad(&base()), wad(&lumps)], None).err().unwrap().to_string()
}

fn photo(loaded: LoadedMap) -> Photo {
    Photo::of(&TestScene::new(loaded), camera([0.0, 0.0], 0.0))
}

#[test]
fn one_map_is_the_same_in_every_format_and_namespace_of_one_file() {
    let namespaces = [("A", "doom"), ("B", "Heretic"), ("C", "hexen"), ("D", "ZDoom"), ("E", "dsda")];
    let texts = namespaces.map(|(map, namespace)| text_map(map, scene().text(namespace))).concat();
    let wads = [iwad(&base()), wad(&[scene().doom("PLAIN"), texts, scene().hexen("HUB_1")].concat())];
    let plain = load(&wads, None).unwrap().map;
    assert_eq!((plain.lines.len(), plain.sectors.len(), plain.things.len()), (8, 2, 2));
    for name in ["A", "B", "C", "D", "E", "hub_1"] {
        let LoadedMap { map, warnings, .. } = load(&wads, Some(name)).unwrap();
        assert_eq!(
            (world::Map { name: plain.name.clone(), title: plain.title.clone(), ..map }, warnings),
            (plain.clone(), vec![])
        );
    }
}

#[test]
fn udmf_as_people_write_it_is_the_same_as_a_tidy_one() {
    let tidy = scene().text("zdoom");
    let extras = "/* a\n{ comment */ author = \"A \\\"B\\\" é }\"; novelty { colour = red; ; }\n";
    for text in [
        format!("\u{feff}{}\0", tidy.replace('\n', " // note\r\n")),
        tidy.replace('\n', " // note\r"),
        tidy.to_uppercase(),
        tidy.to_lowercase().replace(' ', ""),
        tidy.replace("150.0", "+1.5e2").replace("= 128;", "= 0x80;").replace(".0", ""),
        tidy.replace("sector {", "sector\t{ user_note = 1; xscalefloor = 1.0; heightfloor = 99;") + extras,
    ] {
        let loaded = udmf(text.clone());
        assert_eq!((loaded.map, loaded.warnings), (udmf(tidy.clone()).map, vec![]), "{text}");
    }
    let unended = &text_map("MAP01", tidy.clone())[..2];
    assert_eq!(over_base(&[unended, &scene().udmf("MAP02")].concat()).map, udmf(tidy).map);
}

#[test]
fn a_slip_in_udmf_is_reported_with_its_line() {
    for (text, expected) in [
        ("\nvertex { x = 1\ny = 2; }", "TEXTMAP line 2: expected `;`, but there is \"y = 2; }\""),
        ("\n\nvertex { x = 1;", "line 3: expected a key or `}`, but the text ends"),
        ("vertex { x = \"1\"; }", "line 1: `x` must be a number from -32768 to 32768"),
        ("vertex {\ny = 40000; }", "line 2: `y` must be a number from -32768 to 32768"),
        ("sector { heightfloor = nan; }", "`heightfloor` must be a number"),
        ("a = \"b;\n", "line 1: this string has no closing quote"),
        ("\n/* a", "line 2: this comment has no end"),
        ("user_pilaster = 2;", "must be 1, the version that this Pilaster reads; update Pilaster"),
        ("namespace = \"doom\";", "test.wad, map MAP01: it has no usable lines"),
        (&"linedef{}".repeat(1_000_001), "passes the limit of 1000000 linedef blocks"),
    ] {
        assert!(refusal(text).contains(expected), "{}", refusal(text));
    }
    assert!(refusal(*b"\xff\xfen\0").contains("UTF-16 text; save it as UTF-8"));
}

#[test]
fn what_is_not_supported_is_one_warning_and_the_rest_loads() {
    let mut sketch = scene();
    (sketch.lines[4][3], sketch.lines[5][3], sketch.lines[6][3]) = (181, 160, 12);
    let binary = [&sketch.hexen("MAP01")[..6], &[("BEHAVIOR", vec![1; 100])]].concat();
    let text =
        sketch.text("zdoom").replace("special = 181", "special = 80").replace("vertex {", "vertex { zfloor = 8;");
    for loaded in [over_base(&binary), udmf(text)] {
        let features = "3D floors, Hexen-style actions, scripts, slopes";
        assert_eq!(
            loaded.warnings,
            [format!("test.wad, map MAP01: Pilaster plays it without these, which it does not support: {features}")]
        );
        assert_eq!(photo(loaded).0, photo(over_base(&scene().doom("MAP01"))).0);
    }
}

#[test]
fn things_of_other_modes_are_left_out_and_a_hub_begins_at_its_first_entrance() {
    let mut sketch = scene();
    sketch.things.push([-99, -99, 0, 1]);
    let mut lumps = sketch.hexen("MAP01");
    // The monster loses its flag for single play, and the second start is entrance 1.
    (lumps[1].1[20 + 13], lumps[1].1[3 * 20 + 15]) = (6, 1);
    let text = sketch.text("hexen").replace("x = -99.0;", "x = -99.0; arg0 = 1;").replace(
        "type = 9; skill1 = true; skill2 = true; skill3 = true; skill4 = true; single = true;",
        "type = 9; dm = true;",
    );
    for map in [over_base(&lumps).map, udmf(text).map] {
        assert_eq!(map.start.at, Point::default());
        assert!(map.things.iter().all(|thing| thing.kind != TypeRef::Number(9)));
    }
}

#[test]
fn each_part_of_a_side_has_its_own_offsets_in_udmf() {
    let ruler = [("TX_START", vec![]), ("STONE", png(64, 64, |_, y| Some(100 + y as u8))), ("TX_END", vec![])];
    let seen = |keys: &str| {
        let text = scene().text("zdoom").replace("sidedef {", &format!("sidedef {{ {keys}"));
        let photo = photo(over_base(&[&ruler[..], &text_map("MAP01", text)].concat()));
        [photo.showing(110.0, 0.0, 8.5), photo.showing(256.0, 200.0, 100.5)]
    };
    let [step, wall] = seen("");
    assert_eq!([step, wall], [107, 127]);
    assert_eq!(seen("offsety = 1; offsety_bottom = 4.0; offsety_mid = 9.0;"), [step + 5, wall + 10]);
}

#[test]
fn indices_above_32767_are_not_negative() {
    let (mut sketch, padding) = (scene(), 40_000);
    sketch.vertices.splice(0..0, vec![[0, 0]; padding as usize]);
    sketch.sectors.splice(0..0, vec![(0, 0, "STONE"); padding as usize]);
    sketch.sides.iter_mut().for_each(|side| side.0 += padding);
    sketch.sides.splice(0..0, vec![(0, ["JUNK"; 3]); padding as usize]);
    for line in &mut sketch.lines {
        [0, 1, 4, 5].into_iter().for_each(|field| line[field] += padding * i32::from(line[field] >= 0));
    }
    let loaded = over_base(&sketch.doom("MAP01"));
    assert_eq!(loaded.warnings, [""; 0]);
    assert_eq!(photo(loaded).0, photo(over_base(&scene().doom("MAP01"))).0);
}

#[test]
fn a_side_with_no_real_sector_or_a_line_with_no_front_is_a_warning_and_is_drawn_as_meant() {
    let (mut orphaned, mut flipped) = (scene(), scene());
    (orphaned.sides[4].0, orphaned.sides[2].0) = (999, 65535);
    let [from, to, flags, _, front, _] = flipped.lines[2];
    flipped.lines[2] = [to, from, flags, 0, -1, front];
    for (sketch, expected) in
        [(orphaned, "linedef 2: its front side names sector 65535"), (flipped, "linedef 2: it has no front side")]
    {
        let loaded = over_base(&sketch.doom("MAP01"));
        assert!(matches!(&loaded.warnings[..], [only] if only.contains(expected)), "{:?}", loaded.warnings);
        assert_eq!(
            loaded.map.sector_at(&Grid::new(&loaded.map.lines), Point::from_units([150.0, 0.0])),
            Some(SectorId(1))
        );
        assert_eq!(photo(loaded).0, photo(over_base(&scene().doom("MAP01"))).0);
    }
}

#[test]
fn an_invisible_bridge_holds_the_ground_within_its_lines_and_no_other() {
    let mut sketch = Sketch::room();
    sketch.sectors.push((40, 128, "STONE"));
    [-150, 100].into_iter().for_each(|x| sketch.ring(&square([x, 0], 40), 1, Some(1)));
    // A plank down the middle of the eastern one.
    sketch.ring(&[[100, -40], [100, 40]], 1, Some(1));
    sketch.lines.pop();
    let map = over_base(&sketch.doom("MAP01")).map;
    let sector = |x: f64| map.sector_at(&Grid::new(&map.lines), Point::from_units([x, 9.0])).unwrap().0;
    assert_eq!([-220.0, -150.0, 80.0, 120.0, 200.0].map(sector), [0, 1, 1, 1, 0]);
}

#[test]
fn other_builders_nodes_a_short_reject_and_a_lump_past_the_end_do_not_matter() {
    let extras =
        [("NODES", b"ZNOD\x78\x9c junk".into()), ("REJECT", vec![]), ("BLOCKMAP", vec![1]), ("CREDITS", vec![0; 9])];
    let mut bytes = wad(&[&scene().doom("MAP01")[..], &extras].concat());
    let last_length = bytes.len() - 12;
    bytes[last_length + 2] = 1;
    let loaded = load(&[iwad(&base()), bytes], None).unwrap();
    assert!(
        matches!(&loaded.warnings[..], [only] if only.contains("lump CREDITS ends at byte")),
        "{:?}",
        loaded.warnings
    );
    assert_eq!(loaded.map, over_base(&scene().doom("MAP01")).map);
}

#[test]
fn a_patch_may_be_taller_than_254_or_a_png() {
    // The last post's offset is no greater than the one before, so it counts from there.
    let tall = [
        &[1, 0, 44, 1, 0, 0, 0, 0, 12, 0, 0, 0][..],
        &[0, 1, 0, 11, 0],
        &[254, 1, 0, 12, 0],
        &[40, 1, 0, 13, 0],
        &[255],
    ]
    .concat();
    let list = textures(&["TALL", "PICTURE"], &[("STONE", [2, 300], &[[0, 0, 0], [1, 0, 1]])]);
    let loaded =
        over_base(&[&list[..], &[("TALL", tall), ("PICTURE", png(1, 300, |_, y| Some((y / 2) as u8)))]].concat());
    let wall = loaded.art.textures[1].at(0);
    assert_eq!([0, 254, 294].map(|y| [wall.indices[2 * y], wall.indices[2 * y + 1]]), [[11, 0], [12, 127], [13, 147]]);
}

#[test]
fn where_an_upper_or_lower_texture_is_missing_the_flat_shows_through() {
    let flats: [Lump; 3] = [("FF_START", vec![]), ("WATER", vec![90; 4096]), ("FF_END", vec![])];
    let bare = |floor: i32, ceiling: i32| {
        let mut sketch = Sketch::room();
        sketch.sectors.push((floor, ceiling, "WATER"));
        sketch.ring(&square([180, 0], 60), 1, Some(0));
        sketch.sides[4..].iter_mut().for_each(|side| side.1 = ["-"; 3]);
        photo(over_base(&[&flats[..], &sketch.doom("MAP01")].concat()))
    };
    // The step up and the lintel show the flats behind them, and the far side of a pit shows the room's.
    assert_eq!([8.0, 100.0].map(|height| bare(16, 90).showing(120.0, 0.0, height)), [90, 90]);
    assert_eq!([-8.0, 136.0].map(|height| bare(-32, 160).showing(240.0, 0.0, height)), [60, 60]);
}

#[test]
fn a_pwad_alone_gets_quiet_stand_ins_and_one_warning_that_names_its_base_game() {
    for (map, flat, game) in [
        ("MAP07", "FLAT1", "Doom II ("),
        ("E2M1", "FLAT1", "Doom ("),
        ("E1M1", "FLOOR03", "Heretic"),
        ("MAP01", "F_014", "Hexen"),
    ] {
        let mut sketch = scene();
        sketch.sectors.iter_mut().for_each(|sector| sector.2 = flat);
        let folder = folder(&[("alone.wad", wad(&sketch.doom(map)))]);
        let (code, _, errors) = run(&folder, "shot alone.wad --no-base-game --size 160x100 --out a.png");
        assert!(code == 0 && errors.lines().count() == 1 && errors.contains(&format!("base game {game}")), "{errors}");
        let pixels = read_png(&folder.path().join("a.png")).2;
        assert!(
            !pixels.iter().any(|&[red, green, blue, _]| red.min(blue) > green.saturating_add(80)),
            "some is magenta"
        );
    }
}
