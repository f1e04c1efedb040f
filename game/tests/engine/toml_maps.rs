//! What the TOML map format makes of outlines, and what it says of mistakes.

use formats::WadArchive;
use world::{Grid, LineFlags, Map, Point, SectorId};

use crate::studio::{ROOM, load, plain};

fn map(text: &str) -> Map {
    load(text, &[], &[]).unwrap().map
}

fn sector_at(map: &Map, at: [f64; 2]) -> Option<u32> {
    map.sector_at(&Grid::new(&map.lines), Point::from_units(at)).map(|SectorId(index)| index)
}

fn openings(map: &Map) -> usize {
    map.lines.iter().filter(|line| line.back.is_some()).count()
}

#[test]
fn a_solid_wall_with_an_action_keeps_its_upper_name_for_the_action_to_read() {
    let written = map(&format!("{ROOM}[[wall]]\npoints = [[512, -32], [512, 32]]\naction = 'exit'\nupper = 'dusk'"));
    assert_eq!(Vec::from_iter(written.appearance.unseen_names.into_values()), [[Some("dusk".to_owned()), None]]);
}

#[test]
fn a_tagged_or_directed_wall_gives_its_line_its_direction_and_keeps_it_when_compiled() {
    for property in ["tag = 'gate'", "directed = true"] {
        for points in [[[64.0, -32.0], [64.0, 32.0]], [[64.0, 32.0], [64.0, -32.0]]] {
            let written = map(&format!("{ROOM}[[wall]]\npoints = {points:?}\n{property}"));
            let archive = WadArchive::from_map("a.wad", "MAP01", &written).unwrap();
            for map in [written, archive.read(0).unwrap().reading.map] {
                let line = map.lines.iter().find(|line| line.back.is_some()).unwrap();
                assert_eq!([line.edge.start.units(), line.edge.end.units()], points);
                assert_eq!(line.tag.is_some(), property.starts_with("tag"));
            }
        }
    }
}

#[test]
fn each_flag_of_a_wall_reaches_its_line_and_survives_compiling() {
    let none = LineFlags::default();
    for (property, flags) in [
        ("blocks_monsters = true", LineFlags { blocks_monsters: true, ..none }),
        ("blocks_land_monsters = true", LineFlags { blocks_land_monsters: true, ..none }),
        ("blocks_players = true", LineFlags { blocks_players: true, ..none }),
        ("blocks_sound = true", LineFlags { blocks_sound: true, ..none }),
        ("passes_use = true", LineFlags { passes_use: true, ..none }),
        ("secret = true", LineFlags { is_secret: true, ..none }),
        ("automap = 'always'", LineFlags { shows_on_automap: Some(true), ..none }),
        ("automap = 'never'", LineFlags { shows_on_automap: Some(false), ..none }),
        ("automap = 'seen'", none),
    ] {
        // A later wall on the same line leaves the flag alone.
        let wall = "[[wall]]\npoints = [[64, -32], [64, 32]]\n";
        let written = map(&format!("{ROOM}{wall}{property}\n{wall}one_side = true"));
        let archive = WadArchive::from_map("a.wad", "MAP01", &written).unwrap();
        for map in [written, archive.read(0).unwrap().reading.map] {
            let line = map.lines.iter().find(|line| line.back.is_some()).unwrap();
            assert_eq!((line.flags, line.blocking), (flags, false), "{property}");
        }
    }
}

#[test]
fn a_shared_stretch_of_edge_becomes_an_opening_whichever_way_the_points_run() {
    for points in
        ["[512, -32], [600, -32], [600, 32], [512, 32]", "[512, 32], [600, 32], [600, -32], [512, -32], [512, 32]"]
    {
        let map = map(&format!("{ROOM}[[sector]]\npoints = [{points}]"));
        assert_eq!((map.lines.len(), openings(&map)), (9, 1));
        assert_eq!([[511.0, 0.0], [513.0, 0.0], [513.0, 40.0]].map(|at| sector_at(&map, at)), [Some(0), Some(1), None]);
    }
}

#[test]
fn a_corner_typed_near_a_slanted_edge_makes_an_opening() {
    for [low, high] in [[533.333, 566.667], [533.34, 566.67], [533.0, 567.0]] {
        let room = "[[sector]]\npoints = [[-9, -9], [500, 0], [600, 300], [-9, 300]]\n";
        let map = map(&format!("{room}[[sector]]\npoints = [[{low}, 100], [700, 100], [700, 200], [{high}, 200]]"));
        assert_eq!((map.lines.len(), openings(&map)), (9, 1), "{low}");
    }
}

#[test]
fn a_hole_is_solid_unless_a_sector_fills_it_and_a_sector_inside_another_needs_none() {
    let square = "[[100, 100], [200, 100], [200, 200], [100, 200]]";
    let (hole, inner) = (format!("holes = [{square}]\n"), format!("[[sector]]\npoints = {square}\n"));
    for (text, inside, count) in [(hole.clone(), None, 0), (hole + &inner, Some(1), 4), (inner, Some(1), 4)] {
        let map = map(&format!("{ROOM}{text}"));
        assert_eq!(
            (sector_at(&map, [150.0, 150.0]), sector_at(&map, [50.0, 150.0]), openings(&map)),
            (inside, Some(0), count)
        );
    }
}

#[test]
fn a_free_wall_is_cut_where_it_enters_another_sector() {
    let map = map(&format!(
        "{ROOM}[[sector]]\npoints = [[100, -50], [200, -50], [200, 50], [100, 50]]\n[[wall]]\npoints = [[50, 9], [150, 9]]\ntexture = 'wall'"
    ));
    let mut pieces: Vec<_> =
        map.lines.iter().filter(|line| line.blocking).map(|line| (line.front.sector.0, line.edge.length())).collect();
    pieces.sort_by_key(|piece| piece.0);
    assert_eq!(pieces, [(0, 50.0), (1, 50.0)]);
}

#[test]
fn each_side_of_an_opening_can_have_a_wall_of_its_own_and_go_without_a_texture() {
    let wall = |points: &str, keys: &str| format!("[[wall]]\npoints = {points}\none_side = true\n{keys}\n");
    let walls =
        wall("[[0, 0], [0, 64]]", "texture = 'floor'\nupper = ''") + &wall("[[0, 64], [0, 0]]", "texture = 'ceiling'");
    let map = map(&format!("{ROOM}{walls}"));
    let line = map.lines.iter().find(|line| line.back.is_some()).unwrap();
    let name = |texture: Option<world::TextureId>| texture.map(|id| map.textures[id.0 as usize].name.as_str());
    // The line runs north, so its front is to the east.
    let sides = [&line.front, line.back.as_ref().unwrap()].map(|side| [name(side.middle), name(side.upper)]);
    assert_eq!(sides, [[Some("floor"), None], [Some("ceiling"), Some("wall")]]);
}

#[test]
fn lines_with_one_sector_on_both_sides_hold_only_what_they_enclose() {
    let mut map = map(&format!("{ROOM}[[sector]]\npoints = [[100, -50], [200, -50], [200, 50], [100, 50]]"));
    for line in map.lines.iter_mut().filter(|line| line.back.is_some()) {
        line.front.sector = SectorId(1);
        line.back = Some(line.front.clone());
    }
    assert_eq!([50.0, 150.0, 250.0].map(|x| sector_at(&map, [x, 0.0])), [Some(0), Some(1), Some(0)]);
}

#[test]
fn a_byte_order_mark_crlf_letter_case_and_decomposed_accents_change_nothing() {
    let text = format!(
        "start.at = [0, 0]\n{ROOM}wall_texture = 'caf\u{e9}'\nfloor_texture = 'floor'\nceiling_texture = 'sky'\n"
    );
    let load = |text: String, texture| {
        load("", &[("Maps/Studio.TOML", text.into()), (texture, plain(7)), ("textures/sky.png", plain(1))], &[])
            .unwrap()
    };
    let clean = load(text.clone(), "textures/caf\u{e9}.png");
    let untidy = load(
        format!("\u{feff}{}", text.replace('\n', "\r\n").replace("'sky'", "'SKY'").replace("caf", "Caf")),
        "Textures/CAFE\u{301}.PNG",
    );
    assert_eq!((untidy.map, untidy.warnings), (clean.map, vec![]));
}

#[test]
fn each_mistake_is_reported_with_its_place_and_its_mend() {
    // The room takes up lines 3 and 4.
    for (text, expected) in [
        ("floor = ", "studio.toml:5:9: "),
        ("floor =\u{a0}3", "at `floor =<no-break space>3`"),
        ("floor = '3'", "expected a number, at `floor = '3'`"),
        ("[wall]", "5:1: expected a list; a header for one has double brackets"),
        ("flor = 3", "5:1: unknown field `flor`, expected one of `points`, `holes`, `floor`"),
        ("floor = nan", "5:9: NaN is past the limit; use a number from -32768 to 32768"),
        ("light = 300", "5:9: 300 is not a light level"),
        ("floor = 10\nceiling = 5", "3:1: this sector's ceiling (5) is below its floor (10); raise it"),
        ("holes = [[[1, 2, 3]]]", "5:11: expected two numbers"),
        ("holes = [[[600, 0], [700, 0], [700, 9]]]", "5:10: this hole is outside every sector"),
        ("[[sector]]\npoints = [[1, 1], [9, 9]]", "5:1: this sector needs at least three different points"),
        ("[[sector]]\npoints = [[1, 1], [5, 5], [9, 9]]", "5:1: this sector has no area of its own"),
        (ROOM, "5:1: this sector has no area of its own"),
        ("[[sector]]\npoints = [[0, 0], [10, 10], [10, 0], [0, 10]]", "5:1: this sector crosses itself at [5, 5]"),
        (
            "[[sector]]\npoints = [[500, 0], [600, 0], [600, 9], [500, 9]]",
            "3:1: this sector crosses the sector on line 5 at [512, 0]",
        ),
        ("[[wall]]\npoints = [[600, 0], [700, 0]]", "5:1: this wall is outside every sector"),
        ("[[thing]]\nkind = 'a'\nat = [600, 0]", "5:1: the thing at [600, 0] is outside every sector"),
        ("holes = [[[-9, -9], [9, -9], [0, 9]]]", "the start at [0, 0] is outside every sector"),
    ] {
        let message = load(&format!("{ROOM}{text}"), &[], &[]).err().expect(text).to_string();
        assert!(message.contains(expected), "{text:?} gave: {message}");
    }
    let bare = load("", &[("maps/m.toml", "start = [1, 2]".into())], &[]).err().unwrap().to_string();
    assert!(bare.contains("1:9: invalid type: sequence, expected a table, as in { at"), "{bare}");
    let newer = load("version = 2\nslopes = true", &[], &[]).err().unwrap().to_string();
    assert!(newer.contains("is version 2, and this Pilaster reads version 1"), "{newer}");
}

#[test]
fn every_example_in_the_docs_loads_without_a_warning() {
    let page = include_str!("../../../docs/making/maps.md");
    let examples: Vec<&str> = page.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples[0].lines().count() < 15);
    // Each example adds to those before it.
    for count in 1..=examples.len() {
        let folder = crate::support::command_line::folder(&[("room.toml", examples[..count].concat().into())]);
        assert_eq!(
            crate::support::command_line::run(&folder, "shot room.toml --size 64x48 --out a.png"),
            (0, String::new(), String::new())
        );
    }
}
