use std::path::PathBuf;
use std::time::Duration;

use pilaster::api::{BackendError, Frame, GraphicsBackend, HeadlessBackend, Palette};
use tempfile::TempDir;

use super::corridor::Corridor;
use crate::rig::Rig;
use crate::support::command_line::{folder, run};
use crate::support::{pilaster, wad};

const TITLE: u8 = 201;
const BAR: u8 = 202;
const STRINGS: &str = "Patch File for DeHackEd v3.0\r\n\r\n[strings]\r\n# HUSTR_6 = Nor here\r\n\
    hustr_6 = The Sixth\r\nC1TEXT = You go down,\\n\\\r\n    and down.\r\nGOTCLIP = Lead\r\n";

/// Each map has an exit within reach, and the first has a clip. Digit N has colour 210 + N. Palette N is all red N.
pub fn iwad(maps: &[&'static str], floor: &str) -> Vec<u8> {
    let corner = |width, height, index| {
        [wad::shorts(&[width, height, 0, 0]), wad::patch(width, height, |_, _| Some(index))[8..].into()].concat()
    };
    let mut lumps = wad::base();
    lumps.truncate(lumps.len() - 6);
    lumps[0].1.extend((1..14).flat_map(|palette| [palette, 0, 0].repeat(256)));
    lumps.extend(wad::textures(&["BRICKS"], &["STONE", "SW1A"].map(|name| (name, [8, 8], &[[0, 0, 0]][..]))));
    lumps.extend([
        ("TITLEPIC", corner(320, 200, TITLE)),
        ("STBAR", corner(320, 32, BAR)),
        ("DEHACKED", STRINGS.into()),
    ]);
    lumps.extend(
        [("STTNUM0", 210), ("STTNUM1", 211), ("STTNUM5", 215), ("STTNUM6", 216)]
            .map(|(name, index)| (name, corner(13, 16, index))),
    );
    for (place, name) in maps.iter().enumerate() {
        let mut map = Corridor::new()
            .starting_on(floor)
            .cell(8, [0, 0], "", "special = 11;")
            .giving(&[2007][..usize::from(place == 0)]);
        map.name = name;
        lumps.extend(map.lumps());
    }
    wad::iwad(&lumps)
}

pub fn game(maps: &[&'static str], floor: &str) -> TempDir {
    folder(&[("c.toml", "comfort.screen_melt = false".into()), ("Base.WAD", iwad(maps, floor))])
}

pub fn has(rig: &Rig, index: u8) -> bool {
    rig.backend.front_buffer().contains(&index)
}

#[test]
fn an_iwad_goes_from_its_title_through_its_tally_and_story_to_the_next_map() {
    let mut rig = Rig::open(game(&["MAP06", "MAP07"], ""), "Base.WAD", None);
    rig.frames(1, 10);
    assert!(has(&rig, TITLE) && !has(&rig, BAR));
    assert!(rig.tap("I Return").shows_heading("Nightmare"));
    rig.tap("Return").frames(2, 100);
    assert!(rig.shows("Lead") && [BAR, 210, 211, 216].iter().all(|&index| has(&rig, index)) && !has(&rig, 215));
    assert!(rig.press("E").find("The Sixth", 2).is_some());
    assert!(rig.press("E").find("Entering", 2).is_some());
    assert!(rig.press("E").shows("You go down,") && rig.shows("and down."));
    assert_eq!(rig.press("E").sim().map().name, "MAP07");
    assert!(has(&rig, 216) && rig.sim().map().title == "MAP07");
}

#[test]
fn a_new_game_offers_the_episodes_that_there_are() {
    let mut rig = Rig::open(game(&["E1M1", "E3M1"], ""), "Base.WAD", None);
    assert!(rig.tap("I Return").shows_heading("Episode 3") && !rig.shows_heading("Episode 2"));
    assert_eq!(rig.tap("Down Return Return").sim().map().name, "E3M1");
}

#[test]
fn added_maps_are_begun_at_once_and_saved_apart_for_each_iwad() {
    let folder = game(&["E1M1", "E2M1"], "");
    std::fs::write(folder.path().join("more.wad"), wad::wad(&wad::room("E2M5", "STONE", "STONE"))).unwrap();
    let [config, base, more] = ["c.toml", "Base.WAD", "more.wad"].map(|name| folder.path().join(name));
    let mut rig =
        Rig::with_options(folder, &pilaster::Options::default().with_config(config).with_file(base).with_file(more));
    assert_eq!(rig.tap("I Return Return").sim().map().name, "E2M5");
    assert!(rig.path("saves/base-wad-more-wad/auto-e2m5.save").exists());
}

#[test]
fn flashes_are_the_wads_own_palettes() {
    for (floor, palettes) in [("", 9..=12), ("special = 16;", 1..=8)] {
        let mut rig = Rig::open(game(&["MAP01"], floor), "Base.WAD", Some("MAP01"));
        rig.frames(1, 30);
        let colours = rig.backend.palette().colours();
        assert!(palettes.contains(&colours[200][0]) && colours[200] == colours[0], "{:?}", colours[200]);
    }
}

#[test]
fn a_death_returns_to_the_arrival_in_the_map_with_all_that_was_carried() {
    let mut rig = Rig::open(game(&["MAP01", "MAP02"], "special = 16;"), "Base.WAD", Some("MAP01"));
    rig.frames(1, 30);
    rig.press("E").press("E").press("E").frames(60, 200);
    assert_eq!((rig.sim().map().name.as_str(), rig.sim().player_actor().health), ("MAP02", 0));
    assert_eq!(super::corridor::ammo(rig.press("E").sim(), "bullets"), 60);
    assert!(rig.sim().player_actor().is_alive());
}

#[test]
fn a_whole_game_gets_dooms_rules_whatever_its_signature_and_an_add_on_does_not() {
    let signed_pwad = [b"P", &iwad(&["MAP01", "MAP02"], "")[1..]].concat();
    // The add-on has every kind of lump that a whole game has, but its texture's patch is in another WAD.
    let add_on = Vec::from_iter(wad::base().into_iter().filter(|(name, _)| *name != "BRICKS"));
    let folder = folder(&[("game.wad", signed_pwad), ("add-on.wad", wad::wad(&add_on))]);
    let skills = |file: &str| {
        let campaign = pilaster::tools::campaign(&[folder.path().join(file)], Default::default()).unwrap();
        let sim = campaign.start_without_pictures("MAP01").unwrap();
        (sim.rules().skills.len(), sim.map().next.clone())
    };
    assert_eq!(skills("game.wad"), (5, Some("MAP02".into())));
    assert_eq!(skills("add-on.wad"), (3, None));
}

#[test]
fn what_changes_play_and_is_not_read_gets_one_warning_by_name() {
    let harmless = "Frame 185\nSprite subnumber = 32773\n[PARS]\npar 1 30\n[STRINGS]\nGOTCLIP = Thing 1\n";
    let patch = "\u{feff}THING 12 (Imp)\r\nHit points = 1\r\nFrame 9\r\nDuration = 1\r\n[codeptr]\r\n# Weapon 1\r\n";
    let folder = folder(&[
        ("base.wad", wad::iwad(&wad::base())),
        ("harmless.wad", wad::wad(&[("DEHACKED", harmless.into()), ("CREDITS", "me".into())])),
        ("mod.wad", wad::wad(&[("DEHACKED", patch.into()), ("MAPINFO", "x".into()), ("mapinfo", "y".into())])),
    ]);
    assert_eq!(run(&folder, "shot base.wad harmless.wad --out a.png").2, "");
    let expected = "mod.wad: Pilaster does not read its MAPINFO, so";
    let (code, _, told) = run(&folder, "shot base.wad mod.wad --out a.png");
    assert!(code == 0 && told.lines().count() == 1 && told.contains(expected), "{told}");
    assert_eq!(run(&folder, "check base.wad mod.wad").1.matches("MAPINFO").count(), 1);
}

struct DropTarget(HeadlessBackend, Vec<PathBuf>);

impl GraphicsBackend for DropTarget {
    fn back_buffer(&mut self) -> Frame<'_> {
        self.0.back_buffer()
    }

    fn set_palette(&mut self, palette: &Palette) -> Result<(), BackendError> {
        self.0.set_palette(palette)
    }

    fn flip(&mut self) -> Result<(), BackendError> {
        self.0.flip()
    }

    fn set_vsync(&mut self, enabled: bool) -> Result<(), BackendError> {
        self.0.set_vsync(enabled)
    }

    fn take_dropped_file(&mut self) -> Option<PathBuf> {
        self.1.pop()
    }
}

#[test]
fn a_dropped_wad_opens_over_the_iwad_in_use_and_any_other_file_changes_nothing() {
    let mut rig = Rig::open(game(&["MAP01"], ""), "", None);
    std::fs::write(rig.path("more.wad"), wad::wad(&wad::room("MAP09", "STONE", "STONE"))).unwrap();
    std::fs::write(rig.path("notes.txt"), "no").unwrap();
    for (name, map) in [("notes.txt", "temple"), ("Base.WAD", "MAP01"), ("more.wad", "MAP09")] {
        let mut window = DropTarget(HeadlessBackend::new(320, 240), vec![rig.path(name)]);
        assert!(rig.game.step(&mut window, Duration::ZERO).unwrap().is_continue());
        let has_title = window.0.front_buffer()[..320].iter().all(|&index| index == TITLE);
        assert_eq!((rig.sim().map().name.as_str(), has_title), (map, map != "temple"));
    }
}

#[test]
fn the_menu_dims_a_second_game_in_its_own_palette() {
    let mut first = Rig::open(game(&["MAP01"], ""), "Base.WAD", None);
    let mut second = Rig::open(game(&["MAP01"], ""), "", Some("temple"));
    assert!(second.tap("Escape").shows("Resume"));
    let mut window = DropTarget(HeadlessBackend::new(320, 240), vec![second.tap("Escape").path("Base.WAD")]);
    assert!(second.game.step(&mut window, Duration::ZERO).unwrap().is_continue());
    let corners = [&mut first, &mut second].map(|rig| rig.tap("I").backend.front_buffer()[0]);
    assert!(corners[0] == corners[1] && corners[0] != TITLE, "{corners:?}");
}

#[test]
fn launchers_flags_work_and_an_iwad_is_found_by_its_name() {
    let folder = game(&["MAP01", "MAP07", "E2M3"], "");
    std::fs::write(folder.path().join("more.wad"), wad::wad(&wad::room("MAP09", "STONE", "STONE"))).unwrap();
    for (flags, map) in [
        ("-warp 7 -iwad Base.WAD", "MAP07"),
        ("-IWAD Base.WAD -warp 2 3", "E2M3"),
        ("-file more.wad -iwad Base.WAD", "MAP09"),
    ] {
        let (_, report, _) = run(&folder, &format!("check {flags}"));
        assert!(report.lines().last().unwrap().starts_with(map) && !report.contains("base game"), "{flags}: {report}");
    }
    assert_eq!(run(&folder, "shot --out a.png -iwad Base.WAD -skill 5 -nomonsters").0, 0);
    assert!(run(&folder, "shot --out a.png -iwad Base.WAD -skill 6").2.contains("from 1 to 5"));
    assert!(matches!(run(&folder, "-complevel 99"), (2, _, told) if told.contains("7 to 17 for Boom")));
    assert!(run(&folder, "replay none.demo -iwad Base.WAD").2.contains("cannot read none.demo"));
    assert!(matches!(run(&folder, "-warp x"), (2, _, told) if told.contains("-warp 1 3")));
    for (variable, value) in [
        ("DOOMWADDIR", folder.path().into()),
        ("DOOMWADPATH", std::env::join_paths(["none".as_ref(), folder.path()]).unwrap()),
    ] {
        assert!(
            pilaster()
                .args(["check", "-iwad", "base", "--map", "E2M3"])
                .env(variable, value)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
}

#[test]
fn an_unknown_action_gets_one_warning() {
    let lines = Corridor::new().cell(8, [0, 128], "", "special = 700;").cell(8, [0, 128], "", "special = 700;").lumps();
    let folder = folder(&[("Base.WAD", iwad(&["MAP01"], "")), ("more.wad", wad::wad(&lines))]);
    let (code, _, told) = run(&folder, "shot Base.WAD more.wad --out a.png");
    let about_the_map = Vec::from_iter(told.lines().filter(|line| !line.starts_with("warning: Base.WAD")));
    assert!(code == 0 && about_the_map.len() == 1 && about_the_map[0].contains("do nothing: 700"), "{told}");
}

#[test]
fn flats_take_turns_in_the_wads_order_every_8_ticks() {
    let flats = [
        ("F_START", vec![]),
        ("NUKAGE1", vec![91; 4096]),
        ("ODD", vec![92; 4096]),
        ("NUKAGE3", vec![93; 4096]),
        ("F_END", vec![]),
    ];
    let mut library = Corridor::new().starting_on("texturefloor = \"ODD\";").campaign().library;
    library.add_wad(formats::File::new("flats.wad", wad::wad(&[&wad::greys()[..], &flats].concat()))).unwrap();
    let loaded = library.load(None).unwrap();
    let pool = &loaded.art.textures[loaded.map.textures.iter().position(|texture| texture.name == "ODD").unwrap()];
    assert_eq!([7, 10, 18, 26].map(|tick| pool.at(tick * 1000 / 35).indices[0]), [92, 93, 91, 92]);
}
