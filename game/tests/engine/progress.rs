//! Quitting, dying, saving over a slot and testing a map all keep the player's progress.

use std::time::Duration;

use pilaster::Options;

use crate::rig::Rig;
use crate::support::command_line::folder;

/// Walking west from the start, the player falls into a pit that kills.
const PIT: &str =
    "[[sector]]\npoints = [[-500, -500], [-200, -500], [-200, 500], [-500, 500]]\nfloor = -64\neffect = 'molten'";

impl Rig {
    pub fn quits_at(&mut self, key: &str) -> bool {
        self.hold(key, 1.0).hold(key, 0.0);
        self.game.step(&mut self.backend, Duration::ZERO).unwrap().is_break()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(&format!("saves/game/{name}.save"))).unwrap()
    }

    fn die_in_the_pit(&mut self) -> &mut Self {
        self.hold("Down", 1.0).frames(200, 200);
        self.hold("Down", 0.0);
        assert!(self.sim().player().may_restart());
        self
    }
}

/// Starts a new game from the title screen, and fires one shot.
fn new_game(more: &str) -> Rig {
    let mut rig = Rig::journey("", more, None);
    rig.tap("Return Return Return").press("MouseLeft");
    rig
}

#[test]
fn quitting_asks_only_when_progress_would_be_lost() {
    assert!(Rig::journey("", "", None).quits_at("F10"));
    let mut rig = new_game("");
    assert!(!rig.quits_at("F10") && rig.shows("Save and quit"));
    assert!(!rig.quits_at("Escape") && !rig.shows("Save and quit"));
    assert!(rig.tap("Escape Up Return").shows("Save and quit"));
    rig.tap("Escape Escape F5").frames(5, 100);
    assert!(rig.quits_at("F10") && !rig.path("saves/game/exit-1.save").exists());
}

#[test]
fn each_answer_to_the_question_does_what_it_says() {
    for (keys, last_key, is_saved) in [("F10", "F10", true), ("F10", "Return", true), ("F10 Up", "Return", false)] {
        let mut rig = new_game("");
        assert!(rig.tap(keys).quits_at(last_key));
        assert_eq!(rig.path("saves/game/exit-1.save").exists(), is_saved);
        if is_saved {
            let options = Options::default().with_file(rig.path("game")).with_config(rig.path("c.toml"));
            let mut next_day = Rig::with_options(folder(&[]), &options);
            assert!(next_day.tap("Return Down Down Return").shows("Exit save"));
            assert_eq!(next_day.tap("Return").sim().hash(), rig.sim().hash());
        }
    }
}

#[test]
fn saving_over_a_slot_asks_first() {
    let mut rig = new_game("");
    let first = rig.tap("Escape Down Return Return").read("slot-1");
    assert!(rig.press("MouseLeft").tap("Escape Down Return Return").shows("Replace it"));
    assert_eq!(rig.tap("Return").read("slot-1"), first);
    assert_ne!(rig.tap("Return Down Return").read("slot-1"), first);
}

#[test]
fn a_death_returns_to_the_latest_save_of_this_run() {
    let mut rig = new_game(PIT);
    rig.tap("F5").press("MouseLeft").tap("Escape Down Return Return");
    assert_eq!(rig.bolts(), 48);
    assert!(rig.press("MouseLeft").die_in_the_pit().shows("load your last save"));
    assert_eq!((rig.press("E").bolts(), rig.sim().player_actor().health), (48, 100));
    assert_eq!(rig.tap("F9").die_in_the_pit().press("E").bolts(), 49);

    // A new game is another run, though the saves are still there.
    rig.tap("Escape Down Down Down Return Return").press("MouseLeft");
    assert_eq!(rig.die_in_the_pit().press("E").bolts(), 50);
}

#[test]
fn a_run_that_begins_in_a_chosen_map_leaves_the_real_autosaves_alone() {
    let mut real = new_game("");
    let autosave = real.press("E").press("E").read("auto-two");
    let quick_save = real.tap("F5").read("quick");
    let options = Options::default().with_file(real.path("game")).with_config(real.path("c.toml"));
    let mut test = Rig::with_options(folder(&[]), &options.with_map("one"));
    // A test run is still a test run after a save and a load.
    test.tap("F5 F9").press("E").press("E");
    assert_eq!((test.sim().map().name.as_str(), real.read("auto-two")), ("two", autosave.clone()));
    assert_ne!(real.read("test-auto-two"), autosave);
    assert_eq!((test.tap("F9").sim().map().name.as_str(), real.read("quick")), ("one", quick_save));
}

#[test]
fn a_new_game_saves_the_one_that_it_ends_and_short_visits_leave_that_save_alone() {
    let mut rig = new_game("");
    rig.rewrite("saves/game/exit-1.save", "damaged");
    let begin_again = "Escape Down Down Down Return Return";
    let first = rig.tap(begin_again).read("exit-2");
    for _ in 0..3 {
        rig.press("MouseLeft").tap(begin_again);
    }
    assert_eq!([rig.read("exit-1"), rig.read("exit-2")], [b"damaged".to_vec(), first]);
    assert!(rig.path("saves/game/exit-5.save").exists());
}
