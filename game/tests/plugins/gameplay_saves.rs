//! Gameplay plugins never cost the player a save: not by a panic, by being tried, or by an update.

use std::collections::BTreeMap;

use pilaster::api::gameplay::{Gameplay, GameplayPlugin, Item, Registry};
use pilaster::{PlayerInput, Session, SessionOptions};
use session::save::SaveSlot;
use tempfile::TempDir;

use crate::rig::{add_second_map, studio};

/// Panics halfway through a gift when the player presses "use".
#[derive(Default)]
struct Trap;

pilaster::api::impl_state!(Trap);

impl Gameplay for Trap {
    fn register(registry: &mut Registry<Self>) {
        registry.rules("hooks.on_tick = 'trap.spring'");
        registry.behaviour("spring", |_, game, _| {
            if game.player().is_using {
                game.give(Item::Armour, 50);
                panic!("halfway");
            }
        });
    }
}

/// A later build of `Trap`, which has no `spring`.
#[derive(Default)]
struct Renamed;

pilaster::api::impl_state!(Renamed);

impl Gameplay for Renamed {
    fn register(registry: &mut Registry<Self>) {
        registry.behaviour("snap", |_, _, _| {});
    }
}

fn two_maps() -> TempDir {
    let folder = studio("[[sector]]\npoints = [[40, -50], [60, -50], [60, 50], [40, 50]]\naction = 'leave'");
    let rules = "player.weapons = []\nactions.leave = { on = 'cross', do = 'exit' }";
    std::fs::write(folder.path().join("game.toml"), rules).unwrap();
    add_second_map(&folder);
    folder
}

fn open(folder: &TempDir, data: &TempDir, plugin: Option<GameplayPlugin>) -> Session {
    let options = SessionOptions::default().with_file(folder.path());
    let mut session = Session::open(&plugin.into_iter().fold(options, SessionOptions::with_gameplay)).unwrap();
    session.keep_saves_in(Some(data.path()));
    session
}

fn trap() -> Option<GameplayPlugin> {
    Some(GameplayPlugin::new::<Trap>("trap").unwrap())
}

fn walk_to_next_map(session: &mut Session) {
    for _ in 0..35 {
        session.step(&[PlayerInput::default().with_forward(1.0)]);
    }
    assert!(session.go_to_next_map().unwrap());
}

/// Makes an exit save, an autosave and a quick save.
fn save_all(session: &mut Session) {
    session.step(&[PlayerInput::default().with_forward(0.1)]);
    session.write_exit_save().unwrap();
    session.autosave();
    session.save(SaveSlot::Quick).unwrap();
}

/// Each save's file name, with its text.
fn saves(session: &Session) -> BTreeMap<String, String> {
    let paths = session.save_directory().unwrap().list().into_iter().map(|save| save.path);
    paths
        .map(|path| (path.file_name().unwrap().to_str().unwrap().into(), std::fs::read_to_string(&path).unwrap()))
        .collect()
}

#[test]
fn a_run_that_goes_on_after_a_panic_saves_only_under_names_of_its_own() {
    let ways_on: [fn(&mut Session); 3] = [
        |session| session.reload().unwrap(),
        walk_to_next_map,
        |session| session.restore_state(&session.save_state()).unwrap(),
    ];
    for go_on in ways_on {
        let folder = two_maps();
        let data = TempDir::new().unwrap();
        let mut session = open(&folder, &data, trap());
        save_all(&mut session);
        session.save(SaveSlot::Numbered(1)).unwrap();
        let before = saves(&session);
        let real_quick_save = session.quick_save_path().unwrap().unwrap();

        session.step(&[PlayerInput::default().with_use(true)]);
        assert!(session.has_unsaved_progress() && !session.may_save());
        save_all(&mut session);
        assert!(saves(&session) == before);

        go_on(&mut session);
        save_all(&mut session);
        // The mark must survive a load.
        session.load(&real_quick_save.with_file_name("fault-quick+trap.save")).unwrap();
        save_all(&mut session);
        session.save(SaveSlot::Numbered(1)).unwrap();
        session.save(SaveSlot::Numbered(2)).unwrap();
        let mut after = saves(&session);
        after.retain(|name, _| !name.starts_with("fault-"));
        assert!(after == before, "{:?}", after.keys());
        assert!(!session.save_directory().unwrap().latest(|_| true).unwrap().summary.is_test_run);

        session.load(&real_quick_save).unwrap();
        assert!(session.may_save_in_slot());
    }
}

#[test]
fn each_set_of_plugins_has_its_own_saves_and_continues_from_one_that_it_can_open() {
    let folder = two_maps();
    let data = TempDir::new().unwrap();
    let mut plain = open(&folder, &data, None);
    save_all(&mut plain);
    let before = saves(&plain);
    assert!(before.keys().eq(["auto-studio.save", "exit-1.save", "quick.save"]));

    let mut with_trap = open(&folder, &data, trap());
    save_all(&mut with_trap);
    let mut after = saves(&plain);
    for name in ["auto-studio+trap.save", "exit-1+trap.save", "quick+trap.save"] {
        after.remove(name).unwrap();
    }
    assert!(after == before);

    assert!(with_trap.quick_save_path().unwrap().unwrap().ends_with("quick+trap.save"));
    assert!(plain.quick_save_path().unwrap().unwrap().ends_with("quick.save"));
    let latest = plain.save_directory().unwrap().latest(|save| plain.has_gameplay_for(&save.gameplay_plugins)).unwrap();
    plain.load(&latest.path).unwrap();
}

#[test]
fn a_save_that_names_a_behaviour_which_is_gone_blames_the_build() {
    let folder = two_maps();
    let data = TempDir::new().unwrap();
    open(&folder, &data, trap()).save(SaveSlot::Quick).unwrap();
    let mut session = open(&folder, &data, Some(GameplayPlugin::new::<Renamed>("trap").unwrap()));
    let error = session.load(&session.quick_save_path().unwrap().unwrap()).unwrap_err().to_string();
    let start =
        "quick+trap.save: it was made with another build of the plugin trap; use that build, or start a new game";
    assert!(error.starts_with(start) && error.contains("no behaviour \"spring\""), "{error}");
}
