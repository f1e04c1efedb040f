//! `pilaster plugin new`, `check` and `list`.

use std::process::Command;

use crate::rig::{drawing, stateless, studio};
use crate::support::command_line::{assert_one_error, folder, run, shot};
use crate::support::libraries::{self, SHIPPED, library_name, succeed};
use crate::support::pilaster;

#[test]
fn a_new_plugin_builds_with_no_registry_passes_its_test_and_draws() {
    let home = folder(&[("Cargo.toml", "[workspace]".into()), ("c.toml", "video.frame_counter = false".into())]);
    let made = succeed(pilaster().current_dir(&home).args(["plugin", "new", "2.Étoile"]));
    assert!(made.starts_with("Made the plugin 2-etoile."), "{made}");
    assert_one_error(&home, "plugin new 2.Étoile", "this exists already");
    assert_one_error(&home, "shot --out a.png --plugin 2.Étoile", "run `cargo build --release` in 2.Étoile");
    for task in ["build", "test"] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(home.path().join("2.Étoile")).env_remove("CARGO_TARGET_DIR").env("RUSTFLAGS", "-Dwarnings");
        let output = succeed(cargo.args([task, "--release", "--offline"]));
        assert_eq!(output.contains("1 passed"), task == "test");
    }
    let [without, with] = ["", "--plugin 2.Étoile"].map(|flag| shot(&home, &format!("--config c.toml {flag}")).2);
    assert!(without.iter().zip(with).filter(|(a, b)| *a != b).count() > 5000);
    assert_eq!(run(&home, "plugin check 2.Étoile").0, 0);
}

#[test]
fn check_passes_every_shipped_plugin_and_times_it() {
    for name in SHIPPED {
        let report = succeed(pilaster().args(["plugin", "check", "--seconds=0"]).arg(libraries::shipped(name)));
        assert!(
            report.starts_with(&format!("name      {name}\n"))
                && report.contains(" ms to a 1920x1080 frame")
                && report.ends_with(" passed\n")
                && !report.contains("warning"),
            "{report}"
        );
    }
}

#[test]
fn check_fails_a_plugin_that_panics_only_sometimes() {
    let folder = studio("");
    let event = "fn event(&mut self, _: &World<'_>, event: &Event<'_>) { assert!(event.kind() != EventKind::Death) }";
    let state = "fn save(&self) -> Vec<u8> { vec![1] } fn restore(&mut self, state: &[u8]) { state[1]; }";
    let action = "struct Test(Action); impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self(setup.action(\"unbound\", &[]))) }
        fn update(&mut self, world: &World<'_>, _: &mut Scene<'_>) { assert!(!world.was_pressed(self.0)) }
    }";
    let fails = |expected: &str| {
        let (code, _, errors) = run(&folder, &format!("plugin check {}", library_name("shaky")));
        assert!(code == 1 && errors.contains(&format!("failed while {expected}: panicked at shaky.rs")), "{errors}");
    };
    for (methods, expected) in [
        (drawing("canvas.row_mut(1);").as_str(), "running at 1x1"),
        (event, "handling a Death event"),
        (state, "reloading"),
    ] {
        stateless(folder.path(), "shaky", "", methods);
        fails(expected);
    }
    libraries::rust(folder.path(), "shaky", action);
    fails("handling a press of each action");
}

#[test]
fn list_shows_what_is_on_off_missing_and_broken() {
    let config = "[plugins.lit]\n[plugins.absent]\n[plugins.junk]\nlibrary = 'c.toml'";
    let folder = folder(&[("c.toml", config.into()), ("plugins/notes.txt", Vec::new())]);
    for name in ["lit", "unlit"] {
        stateless(&folder.path().join("plugins"), name, "", "");
    }
    let (code, out, _) = run(&folder, "plugin list --config c.toml");
    let out = Vec::from_iter(out.split_whitespace()).join(" ");
    assert_eq!(code, 0);
    for expected in
        ["lit on A test plugins", "absent missing", "junk broken c.toml: this is not a library", "unlit off A test"]
    {
        assert!(out.contains(expected), "{out}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn list_is_the_same_before_the_first_play_has_written_the_config_as_after() {
    let home = folder(&[]);
    let output = |words: &[&str]| {
        let mut pilaster = crate::support::pilaster();
        pilaster.args(words).env_remove("PILASTER_CONFIG").env("XDG_CONFIG_HOME", home.path());
        String::from_utf8(pilaster.output().unwrap().stdout).unwrap()
    };
    let plugins = || output(&["plugin", "list"]).split_once("Plugins are looked for").unwrap().0.to_owned();
    let before = plugins();
    output(&["play"]);
    assert!(home.path().join("pilaster/config.toml").exists());
    assert_eq!(before, plugins());
}

#[test]
#[cfg(unix)]
fn copies_of_libraries_are_cleared_away_even_after_a_crash() {
    let (folder, temporary) = (studio(""), tempfile::tempdir().unwrap());
    let left_by = |draw: &str| {
        let library = stateless(folder.path(), "brief", "", &drawing(draw));
        pilaster()
            .current_dir(&folder)
            .env("TMPDIR", temporary.path())
            .args(["shot", "--out=a.png", "--plugin"])
            .arg(library)
            .output()
            .unwrap();
        std::fs::read_dir(&temporary).unwrap().count()
    };
    assert_eq!([left_by("std::process::exit(1)"), left_by("")], [1, 0]);
}

#[test]
fn check_uses_the_table_that_names_the_library() {
    let folder = studio("");
    stateless(folder.path(), "picky", "setup.integer(\"count\", 1, 1..=9)", "");
    let check = |keys: &str| {
        let library = library_name("picky");
        std::fs::write(folder.path().join("c.toml"), format!("[plugins.other]\nlibrary = '{library}'\n{keys}"))
            .unwrap();
        run(&folder, &format!("plugin check {library} --config c.toml"))
    };
    assert!(matches!(check("count = 0"), (1, _, errors) if errors.contains("`count` cannot be 0")));
    assert!(matches!(check("cuont = 2"), (0, _, errors) if errors.contains("unknown key \"cuont\"")));
}

#[test]
fn check_never_writes_to_the_config() {
    let folder = studio("");
    let source = "struct Test(Control); impl Plugin for Test {
        fn new(setup: &mut Setup<'_>) -> Result<Self> { Ok(Self(setup.control(\"F2\"))) }
        fn input(&mut self, _: &World<'_>, input: &mut Input<'_>) { input.set(self.0, 1.0) }
    }";
    libraries::rust(folder.path(), "macro_keys", source);
    std::fs::write(folder.path().join("c.toml"), "# Mine.").unwrap();
    assert_eq!(run(&folder, &format!("plugin check {} --config c.toml", library_name("macro_keys"))).0, 0);
    assert_eq!(std::fs::read_to_string(folder.path().join("c.toml")).unwrap(), "# Mine.");
}

#[test]
fn a_new_gameplay_plugin_passes_its_test_and_the_check_and_its_monster_is_there_at_once() {
    let home = folder(&[("c.toml", "video.frame_counter = false".into())]);
    succeed(pilaster().current_dir(&home).args(["plugin", "new", "frog", "--gameplay"]));
    // An effect's test above builds its crate with cargo. This crate differs only in its source and its `game` folder.
    let crate_folder = home.path().join("frog");
    let source = std::fs::read_to_string(crate_folder.join("src/lib.rs")).unwrap();
    let with_spare =
        source.replace("registry.folder(", "registry.behaviour(\"spare\", |_, _, _| {}); registry.folder(");
    let with_spare = with_spare.replace("self.kills += 1;", "self.kills += 1; game.play_sound(\"croak\", None);");
    libraries::rust_crate(&crate_folder, "frog", &format!("#![deny(warnings)]\n{with_spare}"));
    assert!(libraries::run_unit_tests(&crate_folder, "frog").contains("1 passed"));

    let library = format!("frog/{}", library_name("frog"));
    let view = "--config c.toml --size 320x200 --tick 2";
    assert!(shot(&home, &format!("{view} --plugin {library}")) != shot(&home, view));
    let (code, report, errors) = run(&home, &format!("plugin check {library} --demo maze --seconds 0"));
    assert_eq!(code, 0, "{errors}");
    assert!(
        report.contains("ran       frog.count_kill, frog.leap, frog.send_hopper\nnever ran frog.spare "),
        "{report}"
    );
    let warning = "frog.count_kill names the sound \"croak\", which the rules lack";
    assert!(report.contains(warning) && errors.contains(warning), "{report}{errors}");
}

#[test]
fn check_passes_the_grapple_and_runs_every_one_of_its_behaviours() {
    let report =
        succeed(pilaster().args(["plugin", "check", "--demo=maze", "--seconds=0"]).arg(libraries::shipped("grapple")));
    assert!(report.contains("from 3 save(s)") && !report.contains("never ran"), "{report}");
}

/// Checks a plugin whose one hook runs `body` in the 400th tick and in each one after it.
fn check_gameplay(seconds: u32, body: &str) -> (i32, String, String) {
    let folder = folder(&[]);
    let source = format!(
        "use pilaster_api::gameplay::*;
        #[derive(Default)] struct Test {{ saved: u64 }}
        pilaster_api::impl_state!(Test {{ saved }});
        impl Gameplay for Test {{
            fn register(registry: &mut Registry<Self>) {{
                registry.rules(\"hooks.on_tick = 'odd.tick'\");
                registry.behaviour(\"tick\", |state, game, _| if game.ticks() + 1 >= 400 {{ {body} }});
            }}
        }}
        pilaster_api::export_plugin!(gameplay = Test);"
    );
    libraries::rust_crate(folder.path(), "odd", &source);
    run(&folder, &format!("plugin check {} --demo maze --seconds {seconds}", library_name("odd")))
}

#[test]
fn check_fails_gameplay_that_reads_the_clock_and_names_the_first_tick() {
    let (code, _, errors) = check_gameplay(0, "state.saved = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs()");
    let expected =
        "failed while playing the same input twice: the hashes first differ at tick 400, in which odd.tick ran";
    assert!(code == 1 && errors.contains(expected), "{errors}");
}

#[test]
fn check_fails_gameplay_that_keeps_state_outside_the_save() {
    let (code, _, errors) = check_gameplay(
        0,
        "static COUNT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        state.saved = COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)",
    );
    let expected = "failed while playing on from a save of tick 1187: the hashes first differ at tick 1188";
    assert!(code == 1 && errors.contains(expected), "{errors}");
}

#[test]
fn check_fails_gameplay_with_a_timer_that_uses_the_clock() {
    let (code, _, errors) = check_gameplay(
        2,
        "static BEGAN: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
        state.saved += u64::from(BEGAN.get_or_init(std::time::Instant::now).elapsed().as_secs() >= 1)",
    );
    assert!(code == 1 && errors.contains("failed while playing the same input twice"), "{errors}");
}
