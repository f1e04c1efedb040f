//! Fuzzes the snapshot in a save, on a valid map with valid rules. The art is loaded only once, so each snapshot can be
//! drawn too.

use std::cell::RefCell;

use formats::{File, Library};
use pilaster::tools::{self, GameOptions};
use sim::{Sim, SimSetup};
use world::Map;

use crate::test_scene::TestScene;
use crate::{Target, fixture, play};

pub const SNAPSHOT: Target = Target { run, seeds, words: "out back waiting resting restart idle chase death null" };

thread_local! {
    /// The map as it was before any play, and the loaded game.
    static STAGE: RefCell<(Map, TestScene)> = RefCell::new(stage());
}

fn stage() -> (Map, TestScene) {
    let mut library = tools::campaign(&[], GameOptions::default()).unwrap().library;
    library.add_map("fight", File::embedded("fight.toml", fixture!("v1/game/maps/fight.toml")));
    library.replace_rules(vec![File::embedded("game.toml", fixture!("v1/game/game.toml"))]).unwrap();
    let loaded = library.load(None).unwrap();
    (loaded.map.clone(), TestScene::new(loaded))
}

fn begin(map: &Map, stage: &TestScene) -> Sim {
    Sim::new(map.clone(), stage.sim.rules().clone(), SimSetup::default())
}

fn run(bytes: &[u8]) -> bool {
    let Ok(snapshot) = serde_json::from_slice(bytes) else { return false };
    STAGE.with_borrow_mut(|(map, stage)| {
        stage.sim = begin(map, stage);
        let fits = stage.sim.restore(&snapshot);
        if fits {
            play::draw(stage);
            play::fight(&mut stage.sim, 150);
            play::draw(stage);
        }
        fits
    })
}

/// The first seed is the snapshot from the fixture's save.
fn seeds() -> Vec<Vec<u8>> {
    let (_, sim) = tools::open_save(&File::embedded("a.save", fixture!("v1/fight.save")), &Library::default()).unwrap();
    let saved = serde_json::to_vec(&sim.snapshot()).unwrap();
    let after = |ticks: u32| {
        let mut sim = STAGE.with_borrow(|(map, stage)| begin(map, stage));
        play::fight(&mut sim, ticks);
        serde_json::to_vec(&sim.snapshot()).unwrap()
    };
    vec![saved, after(0), after(100)]
}
