//! Gameplay plugins as real libraries: saves, demos, panics, rebuilds and switching them on and off.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use pilaster::api::gameplay::GameplayPlugin;
use pilaster::{PlayerInput, Session};
use plugin_host::PluginLoader;
use tempfile::TempDir;

use crate::rig::{Rig, logged, studio};
use crate::support::command_line::{assert_one_error, run};
use crate::support::libraries::{self, library_name};

/// Counts ticks, and panics halfway through a change when the player presses "use". Its effects draw the count, the
/// step of the build that last counted, and whether the game has the plugin.
const CLOCK: &str = r#"
    use pilaster_api::gameplay::{Call, Game, Gameplay, Registry};
    use pilaster_api::plugin::{Canvas, Plugin, Result, Setup, World};

    #[derive(Default)]
    struct Clock { ticks: u8, build: u8 }
    pilaster_api::impl_state!(Clock { ticks, build });

    impl Gameplay for Clock {
        fn register(registry: &mut Registry<Self>) {
            registry.behaviour("count", |clock: &mut Clock, game: &mut Game<'_>, call: &mut Call<'_>| {
                clock.ticks += 1;
                assert!(!game.player().is_using, "a spring has broken");
                clock.build = BUILD + call.number("more", 0.0) as u8;
                game.random();
            }).number("more");
            registry.folder("clock-files");
        }
    }

    struct Face;
    impl Plugin for Face {
        fn new(_: &mut Setup<'_>) -> Result<Self> { Ok(Self) }
        fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
            let shown = world.gameplay::<Clock>().map_or([0; 3], |clock| [clock.ticks, clock.build, 1]);
            canvas.row_mut(0)[..3].copy_from_slice(&shown);
        }
    }
    pilaster_api::export_plugin!(Face, gameplay = Clock);
"#;

fn build(folder: &Path, number: u8) -> PathBuf {
    libraries::rust_crate(folder, "clock", &format!("{CLOCK} const BUILD: u8 = {number};"))
}

fn write_rules(folder: &TempDir, call: &str) {
    std::fs::create_dir_all(folder.path().join("clock-files")).unwrap();
    std::fs::write(folder.path().join("clock-files/game.toml"), format!("hooks.on_tick = {call}")).unwrap();
}

/// A studio that has the plugin's first build, and its rules.
fn studio_with_clock() -> (TempDir, PathBuf) {
    static FIRST_BUILD: LazyLock<Vec<u8>> = LazyLock::new(|| std::fs::read(build(studio("").path(), 1)).unwrap());
    let folder = studio("");
    let library = folder.path().join(library_name("clock"));
    std::fs::write(&library, &*FIRST_BUILD).unwrap();
    write_rules(&folder, "'clock.count'");
    (folder, library)
}

fn load(library: &Path) -> Vec<GameplayPlugin> {
    Vec::from_iter(PluginLoader::new(session::files::read, None).load_gameplay(library, None).unwrap())
}

/// Records a demo in the studio: 40 ticks of walking, and then 5 of `last`.
fn record(folder: &TempDir, name: &str, gameplay: &[GameplayPlugin], last: PlayerInput) -> Session {
    let content = session::content::ContentOptions::new(&[folder.path().into()], Default::default());
    let mut session = Session::begin_with(gameplay, &content, None, Default::default()).unwrap();
    session.start_recording(&folder.path().join(name)).unwrap();
    for tick in 0..45 {
        session.step(&[if tick < 40 { PlayerInput::default().with_forward(1.0) } else { last }]);
    }
    session.finish_recording().unwrap();
    session
}

fn replay(folder: &TempDir, arguments: &str) -> serde_json::Value {
    let (code, out, errors) = run(folder, &format!("replay --json {arguments}"));
    assert_eq!((code, errors.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

/// The folder's saves, by path, each with its bytes.
fn saves(folder: &TempDir) -> Vec<(PathBuf, Vec<u8>)> {
    let games = folder.path().join("saves").read_dir().unwrap();
    let mut paths = Vec::from_iter(
        games.flat_map(|game| game.unwrap().path().read_dir().unwrap()).map(|file| file.unwrap().path()),
    );
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "save"));
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

fn shown(rig: &Rig) -> [u8; 3] {
    [0, 1, 2].map(|x| rig.at(x, 0))
}

#[test]
fn a_demo_takes_just_the_plugins_that_it_was_made_with_and_names_a_missing_one() {
    let (folder, library) = studio_with_clock();
    let flag = format!("--plugin {}", library_name("clock"));
    record(&folder, "with.demo", &load(&library), PlayerInput::default());
    record(&folder, "without.demo", &[], PlayerInput::default());

    let with = replay(&folder, &format!("with.demo {flag}"));
    let without = replay(&folder, &format!("without.demo {flag}"));
    assert!(with["as_recorded"] == true && without["as_recorded"] == true && with["hash"] != without["hash"]);
    assert_eq!(without, replay(&folder, "without.demo"));

    let missing = "with.demo: it needs the gameplay plugin clock; add `--plugin clock`";
    for command in ["replay with.demo", "shot . --out a.png --demo with.demo --tick 1", "play . --demo with.demo"] {
        assert_one_error(&folder, command, missing);
    }
    let shot = format!("shot . --out a.png --size 64x40 --bare --demo with.demo --tick 45 {flag}");
    assert_eq!(run(&folder, &shot), (0, String::new(), String::new()));
}

#[test]
fn check_takes_a_plugin_and_names_the_line_that_needs_one() {
    let (folder, _) = studio_with_clock();
    std::fs::write(folder.path().join("game.toml"), "\nplayer.on_death = 'clock.count'").unwrap();
    assert_one_error(&folder, "check .", "game.toml:2:19: \"clock.count\" needs the gameplay plugin clock");
    assert_eq!(run(&folder, &format!("check . --plugin {}", library_name("clock"))).0, 0);
}

#[test]
fn a_save_keeps_the_plugins_state_and_names_a_missing_plugin() {
    let (folder, library) = studio_with_clock();
    let mut rig = Rig::new(&folder, "", &[&library]);
    rig.wait().tap("F5");
    let after_saving = shown(&rig);
    assert!(shown(rig.wait())[0] > after_saving[0] + 5);
    assert!(shown(rig.tap("F9"))[0].abs_diff(after_saving[0]) <= 1 && after_saving[0] > 10);

    std::fs::copy(&saves(&folder)[0].0, folder.path().join("a.save")).unwrap();
    assert_eq!(replay(&folder, &format!("a.save --plugin {}", library_name("clock")))["as_recorded"], true);
    for command in ["replay a.save", "play . --load a.save"] {
        assert_one_error(&folder, command, "a.save: it needs the gameplay plugin clock; add `--plugin clock`");
    }
    let mut without = Rig::new(&folder, "", &[]);
    logged();
    without.step().tap("F9");
    assert_eq!(logged(), "", "quick load leaves the plugin's save alone");
    without.tap("Escape Down Down Return Return");
    let missing = "quick+clock.save: it needs the gameplay plugin clock; add `--plugin clock`, or use the Plugins menu";
    assert!(logged().starts_with(missing) && without.shows_a_notice());
    without.tap("Escape Escape");

    without.tap("F5");
    assert_eq!(shown(rig.tap("F9").wait())[2], 1, "quick load takes the save of this set of plugins");
    logged();
    let plain = shown(rig.tap("Escape Down Down Return Return").wait());
    assert_eq!(plain, [0; 3], "a save from without the plugin goes on without it");
    assert!(logged().contains("This save was made without clock"));
}

#[test]
fn a_panic_is_named_and_reaches_no_save() {
    let (folder, library) = studio_with_clock();
    let mut rig = Rig::new(&folder, "", &[&library]);
    rig.wait().tap("F5");
    let before = saves(&folder);
    logged();
    rig.hold("E", 1.0).step().hold("E", 0.0).hold("W", 1.0).step().hold("W", 0.0).step();
    let log = logged();
    assert!(log.contains("plugin clock has stopped in its behaviour clock.count: panicked at clock.rs:"), "{log}");
    assert!(log.contains("a spring has broken") && rig.shows_a_notice());

    // The first F10 asks, and `tap` fails if the game ends.
    rig.tap("F5 F10");
    rig.hold("F10", 1.0);
    assert!(rig.game.step(&mut rig.backend, Default::default()).unwrap().is_break(), "quitting makes no exit save");
    assert!(saves(&folder) == before);

    let mut rig = Rig::new(&folder, "", &[&library]);
    assert!(matches!(shown(rig.step().tap("F9")), [11..=255, 1, 1]));
}

#[test]
fn a_recording_ends_just_before_a_panic() {
    let (folder, library) = studio_with_clock();
    let session = record(&folder, "a.demo", &load(&library), PlayerInput::default().with_use(true));
    assert!(session.gameplay_fault().is_some());
    let report = replay(&folder, &format!("a.demo --plugin {}", library_name("clock")));
    assert!(report["as_recorded"] == true && report["ticks"] == 40, "{report}");
}

#[test]
fn a_rebuild_keeps_the_state_and_the_game_and_changed_rules_come_too() {
    let (folder, library) = studio_with_clock();
    let mut rig = Rig::new(&folder, "", &[&library]);
    rig.hold("W", 1.0).wait().hold("W", 0.0).wait().wait();
    build(folder.path(), 2);
    let [ticks, build, _] = shown(rig.wait().wait());
    assert_eq!((u64::from(ticks), build), (pilaster::tools::sim(&rig.game).ticks(), 2));
    assert!(ticks > 45 && rig.game.world().camera().position[0] > 20.0);

    write_rules(&folder, "'clock.cuont'");
    logged();
    assert!(matches!(shown(rig.wait().wait()), [60..=255, 2, 1]));
    let log = logged();
    assert!(log.contains("plugin clock: game.toml:1:17") && log.contains("keeps the plugin's previous build"), "{log}");
    assert!(!log.contains("is reloaded"), "{log}");

    write_rules(&folder, "{ do = 'clock.count', more = 10 }");
    assert_eq!(shown(rig.wait().wait())[1], 12);
    assert_eq!(logged(), "plugin clock is reloaded");
    for _ in 0..12 {
        rig.wait();
    }
    assert!(!rig.shows_a_notice(), "the error would have stayed for 12 seconds");
}

#[test]
fn turning_a_plugin_on_or_off_waits_for_the_next_new_game_and_says_so() {
    let (folder, library) = studio_with_clock();
    let configure = |is_on: bool| {
        let table = libraries::table("clock", &library, &format!("enabled = {is_on}"));
        std::fs::write(folder.path().join("config.toml"), format!("video.frame_counter = false\n{table}")).unwrap();
    };
    let has_plugin = |rig: &Rig| pilaster::tools::sim(&rig.game).gameplay_state("clock").is_some();
    configure(false);
    let mut rig = Rig::configured(&folder, &[]);
    rig.step();
    configure(true);
    assert!(!has_plugin(rig.wait().wait()));
    assert!(logged().contains("clock changes the rules, so it begins with the next new game"));
    assert!(has_plugin(rig.tap("Escape Down Down Down Return Return").wait()));

    configure(false);
    assert!(has_plugin(rig.wait().wait()));
    assert!(logged().contains("clock stays in this game, and is left out of the next new game"));
    assert!(!has_plugin(rig.tap("Escape Down Down Down Return Return").wait()));
}

#[cfg(unix)]
#[test]
fn a_gameplay_plugin_can_be_written_in_c() {
    let source = r#"#include "pilaster.h"
        static void describe(PilasterGameplayHost *host) {
            static const char rules[] = "hooks.on_start = { do = 'tonic.pour', amount = 23 }";
            host->add_behaviour(host, (PilasterText)PILASTER_TEXT("pour"));
            host->add_parameter(host, (PilasterText)PILASTER_TEXT("amount"), PILASTER_PARAMETER_NUMBER);
            host->add_file(host, (PilasterText)PILASTER_TEXT("game.toml"), (const uint8_t *)rules, sizeof rules - 1);
        }
        static void run(void *instance, PilasterGame *game, uint32_t behaviour, PilasterBehaviourCall *call) {
            game->heal(game, call->actor, game->parameter(game, (PilasterText)PILASTER_TEXT("amount"))->number, 200);
        }
        static const PilasterGameplay gameplay =
            {.size = sizeof gameplay, .least_game_size = sizeof(PilasterGame), .describe = describe, .run = run};
        static const PilasterPlugin plugin =
            {.size = sizeof plugin, .abi_version = PILASTER_ABI_VERSION, .name = PILASTER_TEXT("tonic"), .gameplay = &gameplay};
        const PilasterPlugin *pilaster_plugin(uint32_t version) { return &plugin; }
    "#;
    let folder = studio("");
    let library = libraries::c(folder.path(), "tonic", "engine-api/include", source);
    let mut rig = Rig::new(&folder, "", &[&library]);
    assert_eq!(pilaster::tools::sim(&rig.step().game).player_actor().health, 123);
}
