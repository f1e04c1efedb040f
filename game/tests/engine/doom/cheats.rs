//! The classic cheats, typed on a keyboard.

use std::sync::mpsc::Sender;

use pilaster::api::InputEvent;

use super::corridor::ammo;
use super::game::game;
use crate::rig::Rig;
use crate::support::Script;

const KEYS: [&str; 14] = ["A", "C", "D", "E", "F", "I", "K", "L", "P", "Q", "V", "2", "3", "9"];

struct Typist {
    rig: Rig,
    keys: Sender<InputEvent>,
}

impl Typist {
    fn new(maps: &[&'static str], floor: &str) -> Self {
        let mut rig = Rig::open(game(maps, floor), "Base.WAD", Some(maps[0]));
        let (keyboard, keys) = Script::new(&KEYS);
        rig.game.add_device(keyboard);
        rig.frames(2, 50);
        Self { rig, keys }
    }

    /// Types all the text within one frame, and then plays a few ticks.
    fn types(&mut self, text: &str) -> &mut Rig {
        for letter in text.to_uppercase().chars() {
            let control = KEYS.iter().position(|key| key.starts_with(letter)).unwrap();
            for level in [1.0, 0.0] {
                self.keys.send(InputEvent::Level { control, level }).unwrap();
            }
        }
        self.rig.frames(2, 50);
        &mut self.rig
    }
}

#[test]
fn god_mode_stops_harm_lasts_into_the_next_map_and_can_be_turned_off() {
    let mut typist = Typist::new(&["MAP01", "MAP02"], "special = 16;");
    assert!(typist.types("iiddqd").shows("Nothing can hurt you"));
    typist.rig.press("E").press("E").press("E").frames(20, 200);
    assert_eq!((typist.rig.sim().map().name.as_str(), typist.rig.sim().player_actor().health), ("MAP02", 100));
    typist.types("iddqd").frames(10, 200);
    assert!(typist.rig.sim().player_actor().health < 100);
}

#[test]
fn only_idkfa_adds_the_keys_to_the_ammunition() {
    for (code, has_keys) in [("idfa", false), ("idkfa", true)] {
        let mut typist = Typist::new(&["MAP01"], "");
        let sim = typist.types(code).sim();
        assert_eq!(["bullets", "shells", "rockets", "cells"].map(|kind| ammo(sim, kind)), [200, 50, 50, 300]);
        assert_eq!(sim.player().inventory.keys.contains(&true), has_keys);
        assert_eq!(typist.rig.game.world().player().unwrap().armour, 200);
    }
}

#[test]
fn a_warp_goes_to_the_map_with_those_digits_and_its_letters_do_nothing_else() {
    for maps in [["MAP01", "MAP23"], ["E1M1", "E2M3"]] {
        let mut typist = Typist::new(&maps, "");
        // The E would otherwise use the exit, which is within reach.
        assert!(typist.types("idclev99").shows("There is no map 99") && !typist.rig.game.world().is_map_finished());
        assert_eq!(typist.types("idclev23").sim().map().name, maps[1]);
    }
}

#[test]
fn no_clip_walks_through_a_wall_until_it_is_typed_again() {
    let distance = |times: usize| {
        let mut typist = Typist::new(&["MAP01"], "");
        for _ in 0..times {
            typist.types("idclip");
        }
        typist.rig.hold("W", 1.0).frames(30, 100);
        typist.rig.sim().camera().at.units()[0]
    };
    assert!(distance(1) > distance(2) + 300.0);
}

#[test]
fn a_code_does_nothing_in_a_menu_or_with_a_wrong_letter_in_it() {
    let mut typist = Typist::new(&["MAP01"], "");
    typist.types("idqkfa").tap("Escape");
    assert_eq!(ammo(typist.types("idkfa").sim(), "shells"), 0);
}
