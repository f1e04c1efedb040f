//! Plugins that panic, and plugins that the game refuses to load.

use crate::rig::{Rig, WALL, drawing, logged, stateless, studio};
use crate::support::command_line::{assert_one_error, run};
use crate::support::libraries::{self, library_name};

const FRAGILE: &str = "
    struct Test(String);
    impl Test { fn reach(&self, place: &str) { assert!(self.0 != place, \"oops in {place}\") } }
    impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> { let test = Self(setup.text(\"panic_in\", \"\")); test.reach(\"new\"); Ok(test) }
        fn event(&mut self, _: &World<'_>, _: &Event<'_>) { self.reach(\"event\") }
        fn input(&mut self, _: &World<'_>, _: &mut Input<'_>) { self.reach(\"input\") }
        fn update(&mut self, _: &World<'_>, _: &mut Scene<'_>) { self.reach(\"update\") }
        fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) { self.reach(\"draw\"); canvas.row_mut(240)[0] = 101 }
        fn save(&self) -> Vec<u8> { self.reach(\"save\"); vec![1] }
        fn restore(&mut self, _: &[u8]) { self.reach(\"restore\") }
    }
    impl Drop for Test { fn drop(&mut self) { self.reach(\"drop\") } }";

#[test]
fn a_panic_in_any_callback_is_shown_and_logged_and_play_goes_on() {
    let studio = studio("");
    let fragile = libraries::rust(studio.path(), "fragile", FRAGILE);
    let sound = stateless(studio.path(), "sound", "", &drawing("canvas.row_mut(240)[1] = 102"));
    let start = |place: &str| Rig::new(&studio, &format!("plugins.fragile.panic_in = '{place}'"), &[&fragile, &sound]);

    for place in ["new", "event", "input", "update", "draw"] {
        let mut rig = start(place);
        rig.wait();
        assert_eq!([rig.at(0, 240), rig.at(1, 240)], [WALL, 102], "{place}");
        let log = logged();
        assert!(log.starts_with("plugin fragile is disabled until it is rebuilt: panicked at fragile.rs:4:"), "{log}");
        assert!(log.ends_with(&format!(": oops in {place}")) && log.lines().count() == 1, "{log}");
        assert!(rig.shows_a_notice());
    }
    // These panics happen during a reload, which leaves the new code running.
    for (place, outcome) in
        [("save", "loses its state"), ("restore", "loses its state"), ("drop", "failed while it was stopping")]
    {
        let mut rig = start(place);
        assert!(!rig.step().shows_a_notice());
        libraries::rust(studio.path(), "fragile", FRAGILE);
        assert_eq!([rig.wait().at(0, 240), rig.at(1, 240)], [101, 102], "{place}");
        let log = logged();
        assert!(
            log.starts_with(&format!("plugin fragile {outcome}: panicked"))
                && log.contains(&format!("oops in {place}")),
            "{log}"
        );
        assert!(rig.shows_a_notice());
    }
}

#[test]
fn a_bad_setting_is_refused_with_its_line_and_the_mend() {
    let studio = studio("");
    let setup = "setup.flag(\"on\", true); setup.integer(\"count\", 1, 1..=9); setup.number(\"rate\", 0.0, 0.0..=0.7);
        setup.colour(\"ink\", [0; 3]); setup.choice(\"kind\", &[(\"rain\", 0), (\"snow\", 1)]); setup.list(\"names\", &[]);
        if setup.text(\"word\", \"\").contains(' ') { setup.reject(\"word\", \"use one word\") }";
    stateless(studio.path(), "picky", setup, "");
    let library = library_name("picky");
    let configure =
        |keys: &str| std::fs::write(studio.path().join("c.toml"), format!("[plugins.Picky]\n{keys}")).unwrap();
    let arguments = format!("shot --out a.png --config c.toml --plugin {library}");
    for (keys, expected) in [
        ("on = 'yes'", "plugin Picky is refused: c.toml:2:6: `on` cannot be \"yes\"; use true or false"),
        ("count = 2.5", "`count` cannot be 2.5; use a whole number from 1 to 9"),
        ("count = 0x10", "`count` cannot be 16;"),
        ("rate = nan", "`rate` cannot be NaN; use a number from 0 to 0.7"),
        ("ink = '#12345'", "use a colour such as"),
        ("ink = [1, 2, 300]", "use a colour such as"),
        ("kind = 'hail'", "use \"rain\" or \"snow\""),
        ("names = [1]", "use texts in quotes"),
        ("word = 'a b'", "c.toml:2:8: `word` cannot be \"a b\"; use one word"),
        ("layer = 'top'", "c.toml:2:9: `layer` cannot be \"top\"; use \"under_hud\" or \"over_hud\""),
        ("[plugins.picky]", "c.toml:2:10: \"picky\" is on line 1 already"),
        ("[plugins]\nfog = true", "c.toml:3:1: each plugin needs a table of its own"),
        ("[bindings]\npicky.go = 3", "c.toml:3:12: expected names in quotes"),
    ] {
        configure(keys);
        assert_one_error(&studio, &arguments, expected);
    }
    configure("rate = 0.7\r\ncount = 2.0\r\nink = 'FFa040'\r\nkind = 'SNOW'\r\nnames = 'one'\r\ncuont = 1");
    let (code, _, errors) = run(&studio, &arguments);
    assert_eq!(
        (code, errors.as_str()),
        (0, "warning: plugin Picky: c.toml:7:9: unknown key \"cuont\" is ignored (did you mean \"count\"?)\n")
    );

    // The game still runs without a plugin that only the config asks for.
    configure(&format!("library = '{library}'\ncount = 0\n[plugins.absent]"));
    let (code, _, errors) = run(&studio, "shot --out a.png --config c.toml");
    assert!(
        code == 0 && errors.starts_with("error: plugin Picky is refused: c.toml:3:9: `count` cannot be 0"),
        "{errors}"
    );
    assert!(errors.contains("plugin absent is off: c.toml:4:10: there is no plugin \"absent\""), "{errors}");
}

#[test]
fn a_game_folder_cannot_load_a_plugin() {
    let studio = studio("");
    std::fs::create_dir(studio.path().join("plugins")).unwrap();
    stateless(&studio.path().join("plugins"), "loud", "setup.log(Level::Info, \"loaded\")", "");
    std::fs::write(studio.path().join("config.toml"), "[plugins.loud]").unwrap();
    assert_eq!(run(&studio, "shot . --out a.png").2, "");
    assert_eq!(run(&studio, "shot . --out a.png --config config.toml").2, "info: plugin loud: loaded\n");
}
