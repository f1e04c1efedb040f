//! A game's own menus and screens: Continue, saves' pictures, the tally, the journey, the ending and the credits.

use pilaster::api::InputEvent;
use pilaster::api::world::Phase;
use proptest::prelude::*;

use crate::journey::{RULES, room};
use crate::rig::Rig;
use crate::support::command_line::{folder, run};
use crate::support::pictures::png;

const SCREENS: &str = r##"
[screens]
title = 'gate'
maps.one.par = 95
ending = [{ picture = 'dawn', text = 'The sun is up.' }, { heading = 'Fin' }]
credits = { rolls = true, text = "# Maps\nA mapper" }
[[screens.journeys]]
picture = 'plan'
done = 'tick'
here = 'flag'
places = [{ map = 'one', at = [60, 100] }, { map = 'two', at = [260, 150] }]
"##;
/// The grey of each picture. The palette has every grey, so that is also the picture's palette index.
const GATE: u8 = 41;
const PLAN: u8 = 42;
const TICK: u8 = 43;
const FLAG: u8 = 44;
const DAWN: u8 = 45;

fn files(rules: &str) -> tempfile::TempDir {
    let solid = |width, height, grey| png(width, height, |_, _| Some(grey));
    folder(&[
        ("c.toml", vec![]),
        ("game/game.toml", format!("{RULES}{rules}").into()),
        ("game/palette.png", png(16, 16, |x, y| Some((16 * y + x) as u8))),
        ("game/maps/one.toml", room("title = 'First Room'\nnext = 'two'", "").into()),
        ("game/maps/two.toml", room("title = 'Second Room'", "").into()),
        ("game/sprites/gate.png", solid(320, 200, GATE)),
        ("game/sprites/plan.png", solid(320, 200, PLAN)),
        ("game/sprites/dawn.png", solid(320, 200, DAWN)),
        ("game/sprites/tick.png", solid(6, 6, TICK)),
        ("game/sprites/flag.png", solid(6, 6, FLAG)),
    ])
}

impl Rig {
    /// The pixel at a point of a 320x200 screen that is fitted into the frame's height, at 4:3.
    pub fn classic_pixel(&self, [x, y]: [usize; 2]) -> u8 {
        let height = self.backend.front_buffer().len() / self.width;
        let column = self.width / 2 + x * height / 240 - 160 * height / 240;
        self.backend.front_buffer()[y * height / 200 * self.width + column]
    }
}

#[test]
fn a_game_shows_its_own_title_journey_ending_and_credits() {
    let mut rig = Rig::open(files(SCREENS), "game", None);
    rig.frames(1, 10);
    assert_eq!(rig.classic_pixel([5, 100]), GATE);
    assert!(rig.tap("Return Return Return").press("E").shows("Par") && rig.shows("1:35") && !rig.shows("Total"));

    assert!(rig.press("E").shows("Entering") && rig.shows("Second Room"));
    for size in [[320, 240], [1280, 720], [3440, 1440]] {
        rig.resize(size).frames(1, 0);
        // A marker's origin is the middle of its bottom edge.
        let seen = [[60, 97], [60, 102], [260, 147], [266, 147]].map(|at| rig.classic_pixel(at));
        assert_eq!(seen, [TICK, PLAN, FLAG, PLAN], "{size:?}");
    }
    assert!(rig.resize([320, 240]).press("E").press("E").shows("Total") && !rig.shows("Par"));
    assert!(rig.press("E").shows("All is well."));
    assert!(rig.press("E").shows("The sun is up.") && rig.classic_pixel([160, 20]) == DAWN);
    assert!(rig.press("E").shows_heading("Fin"));
    let [_, before] = rig.press("E").find("A mapper", 1).unwrap();
    rig.frames(5, 100);
    assert!(rig.find("A mapper", 1).unwrap()[1] < before);
    assert!(rig.press("E").shows("Press any key"));
}

#[test]
fn a_games_own_panel_cursor_and_font_draw_its_menus_unless_they_would_be_too_small_to_read() {
    let folder = files("theme = { panel = 'tick', cursor = 'flag', heading_font = 'big-#' }");
    for letter in b'A'..=b'Z' {
        let path = folder.path().join(format!("game/sprites/big-{letter:03}.png"));
        std::fs::write(path, png(12, 20, |_, _| Some(100 + letter))).unwrap();
    }
    let mut rig = Rig::open(folder, "game", Some("one"));
    let frame = rig.tap("Escape").resize([1280, 720]).frames(1, 0);
    let count = |grey: u8| frame.iter().filter(|&&index| index == grey).count();
    // Only "Resume" is undimmed, and it has two of the letter E. Each letter covers 18 by 36 pixels.
    assert!(
        count(TICK) > 100_000 && count(FLAG) > 50 && count(100 + b'E') >= 2 * 18 * 36 && !rig.shows_heading("Resume")
    );
    rig.resize([320, 200]).frames(1, 0);
    assert!(rig.shows("Resume"));
}

#[test]
fn continue_is_first_once_there_is_a_save_and_returns_to_where_the_player_quit() {
    let mut rig = Rig::journey("", "", None);
    assert!(rig.tap("Return").shows("New game") && !rig.shows("Continue"));
    rig.tap("Return Return").press("E").press("E").press("MouseLeft");
    assert!(rig.tap("Escape Up Return").shows("Save and quit"));
    assert!(rig.quits_at("Return"));

    // The first game must stop watching the folder, or Wine 8 cannot remove it at the end.
    drop(rig.game);
    let mut rig = Rig::open(rig.folder, "game", None);
    assert!(rig.tap("Return").find("Continue", 1).unwrap()[1] < rig.find("New game", 1).unwrap()[1]);
    assert!(rig.shows("Second Room, saved"));
    assert_eq!((rig.tap("Return").sim().map().name.clone(), rig.bolts()), ("two".into(), 49));
}

#[test]
fn leaving_for_the_title_screen_loses_nothing() {
    let mut rig = Rig::journey("", "", None);
    rig.tap("Return Return Return").press("MouseLeft");
    assert!(rig.tap("Escape Up Up Up Return").shows("Continue") && rig.bolts() == 50);
    assert_eq!(rig.tap("Return").bolts(), 49);
}

#[test]
fn the_credits_are_on_the_title_menu_of_a_game_that_has_them() {
    assert!(!Rig::journey("", "", None).tap("Return").shows("Credits"));
    let mut rig = Rig::open(files(SCREENS), "game", None);
    assert!(rig.tap("Return Up Up").press("Return").shows("A mapper"));
    assert!(rig.press("E").shows("Press any key") && !rig.path("saves/game/exit-1.save").exists());
    assert!(rig.tap("Return Up Up Return Escape").shows("New game") && !rig.shows("Resume"));
}

#[test]
fn a_save_shows_its_view_its_date_and_the_time_played_in_all_its_maps() {
    let mut rig = Rig::open(files("theme.panel = ''"), "game", None);
    rig.rewrite("game/textures/exit-off.png", png(1, 1, |_, _| Some(177)));
    rig.tap("Return Return Return").frames(240, 250);
    rig.press("E").press("E");
    let lever = rig.backend.front_buffer()[110 * 320 + 150];
    rig.tap("F5");

    let save = std::fs::File::options().write(true).open(rig.path("saves/game/quick.save")).unwrap();
    // This is noon on 15 March 2100, so it is March of that year in every time zone.
    save.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(4_108_795_200)).unwrap();
    rig.tap("Escape Down Down Return");
    assert!(rig.shows("Mar 2100") && rig.shows("1:01") && rig.shows("Second Room"));
    let [_, top] = rig.find("Mar 2100", 1).unwrap();
    assert_eq!(rig.backend.front_buffer()[(top + 14) * 320 + 62], lever);
}

#[test]
fn each_screen_can_be_passed_with_a_pad_alone_or_a_mouse_alone() {
    let mut rig = Rig::open(files(SCREENS), "game", None);
    assert!(rig.tap("PadA PadA PadA").press("PadA").shows("Press PadA to go on"));
    for _ in 0..7 {
        assert!(!rig.press("PadA").shows("Press any key"));
    }
    assert!(rig.press("PadA").shows("Press any key"));

    rig.tap("MouseLeft");
    for row in ["New game", "Hoplite"] {
        let [x, y] = rig.find(row, 1).unwrap();
        rig.events.send(InputEvent::Pointer { x: x as i32, y: y as i32 }).unwrap();
        rig.tap("MouseLeft");
    }
    assert!(rig.press("E").tap("MouseRight").shows("Resume"));
    assert!(rig.tap("MouseRight").press("MouseLeft").shows("Entering"));
}

#[test]
fn a_name_that_stands_for_nothing_gets_a_warning_and_a_wrong_key_gets_an_error() {
    let (code, report, _) = run(&files(&SCREENS.replace("'flag'", "'flog'")), "check game");
    assert!(code == 0 && report.contains("game.toml:13:8") && report.contains("did you mean \"flag\""), "{report}");
    let (code, _, errors) = run(&files("[screens]\ncredit = {}"), "check game");
    assert!(code == 1 && errors.contains("game.toml:5:1") && errors.contains("credits"), "{errors}");
}

#[test]
fn check_finds_mistakes_that_would_otherwise_show_only_in_play() {
    for (rules, warning) in [
        ("screens.maps.oen.par = 9", "game.toml:4:14: warning: there is no map \"oen\""),
        ("captions.blsat = 'Boom'", "there is no sound \"blsat\""),
        ("screens.ending = { picture = 'torn' }", "torn.png"),
        ("cheats.give-all = { do = 'keys' }", "cannot be typed"),
        ("cheats = { arm = {}, armoury = {} }", "\"arm\" is always complete before"),
        ("cheats.goto = { do = 'warp' }", "write \"goto##\""),
        ("screens.journeys = { picture = 'plan', places = { map = 'one', at = [321, 0] } }", "outside its 320x200"),
    ] {
        let folder = files(rules);
        std::fs::write(folder.path().join("game/sprites/torn.png"), "xx").unwrap();
        let (_, report, _) = run(&folder, "check game");
        assert!(report.contains(warning) && report.matches("warning: ").count() == 1, "{rules}: {report}");
    }
}

#[test]
fn a_screen_that_is_edited_while_it_is_up_changes_in_place_and_the_run_goes_on() {
    let mut rig = Rig::open(files(SCREENS), "game", None);
    rig.tap("Return Return Return").press("MouseLeft").press("E").press("E");
    let moved = SCREENS.replace("[260, 150]", "[200, 120]");
    assert_eq!(rig.rewrite("game/game.toml", format!("{RULES}{moved}")).classic_pixel([200, 117]), FLAG);
    rig.frames(5, 100);
    assert!(rig.press("E").bolts() == 49 && rig.path("saves/game/auto-two.save").exists());

    assert!(rig.press("E").press("E").press("E").shows("The sun is up."));
    let reworded = moved.replace("The sun is up.", "$5 — “Łódź”…");
    assert!(rig.rewrite("game/game.toml", format!("{RULES}{reworded}")).shows("$5 - \"Łódź\"…"));
    rig.frames(3, 200);
    assert!(rig.shows("Reloaded") && rig.shows("Press E to go on"), "a notice leaves the prompt in view");
    assert!(!rig.shows("\u{4e00}"), "no character is drawn as a box");
}

#[test]
fn a_warp_counts_a_game_folders_maps_in_their_order_of_play() {
    let mut rig = Rig::open(files("cheats.'w#' = { do = 'warp' }"), "game", Some("one"));
    let (digits, keys) = crate::support::Script::new(&["2", "3"]);
    rig.game.add_device(digits);
    for (control, map) in [(1, "one"), (0, "two")] {
        rig.tap("W");
        keys.send(InputEvent::Level { control, level: 1.0 }).unwrap();
        rig.frames(1, 0);
        assert_eq!(rig.sim().map().name, map);
    }
}

#[test]
fn the_backdrops_of_a_game_from_the_first_release_are_still_shown() {
    let mut rig = Rig::open(files("[hud]\ntitle_backdrop = 'gate'\ntally_backdrop = 'plan'"), "game", None);
    rig.frames(1, 10);
    assert_eq!(rig.classic_pixel([5, 100]), GATE);
    assert_eq!(rig.tap("Return Return Return").press("E").classic_pixel([5, 5]), PLAN);
}

#[test]
fn text_that_is_too_long_for_a_page_scrolls_to_its_end() {
    let text = String::from_iter((1..=40).map(|line| format!("Verse {line}.\n")));
    let mut rig = Rig::open(files(&format!("maps.one.story = '''{text}'''")), "game", Some("one"));
    assert!(rig.press("E").press("E").shows("Verse 1.") && !rig.shows("Verse 40."));
    rig.frames(280, 250);
    assert!(rig.shows("Verse 40."));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn every_screen_is_reached_at_any_size_with_any_text_and_art(
        size in [1..500_usize, 1..300_usize],
        text_size in 0.75..2.0,
        text in prop::collection::vec(prop::sample::select(vec!["#", " ", "\n", "é", "word", "W"]), 0..100),
        art in prop::sample::select(vec!["tick", "plan", "absent", ""]),
        place in any::<[i16; 2]>(),
    ) {
        let page = format!("picture = 'dawn', heading = '''{0}''', text = '''{0}'''", text.concat());
        let rules = format!(
            "theme = {{ panel = '{art}', cursor = '{art}', heading_font = '{art}', menu_logo = '{art}', scale = 8 }}\n\
             screens.ending = [{{ {page}, stamps = '{art}', pans_to = '{art}' }}, {{ {page}, rolls = true }}]\n\
             screens.journeys = {{ picture = 'tick', here = '{art}', route = true, places = \
             [{{ map = 'one', at = [0, 0] }}, {{ map = 'two', at = {place:?} }}] }}"
        );
        let folder = files(&rules);
        std::fs::write(folder.path().join("c.toml"), format!("comfort.text_size = {text_size}")).unwrap();
        let mut rig = Rig::open(folder, "game", None);
        rig.resize(size).tap("Return Return Return Escape Down Down Return Escape Escape");
        for _ in 0..8 {
            prop_assert_ne!(rig.game.world().phase(), Phase::Title);
            rig.tap("E").frames(5, 250);
        }
        prop_assert_eq!(rig.game.world().phase(), Phase::Title);
    }
}
