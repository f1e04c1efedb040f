//! The state in a save, on a map and rules that are sound. Their art is loaded once, so it can be drawn too.

use std::cell::RefCell;

use formats::{File, Library};
use pilaster::tools::{self, Terms};
use sim::{Setup, Sim};
use world::Map;

use crate::stage::Stage;
use crate::{Target, fixture, play};

pub const SNAPSHOT: Target = Target { run, seeds, words: "out back waiting resting restart idle chase death null" };

thread_local! {
    /// With its map as it was before any play.
    static STAGE: RefCell<(Map, Stage)> = RefCell::new(stage());
}

fn stage() -> (Map, Stage) {
    let mut library = tools::course(&[], Terms::default()).unwrap().library;
    library.add_map("fight", File::embedded("fight.toml", fixture!("v1/game/maps/fight.toml")));
    library.replace_rules(vec![File::embedded("game.toml", fixture!("v1/game/game.toml"))]).unwrap();
    let loaded = library.load(None).unwrap();
    (loaded.map.clone(), Stage::new(loaded))
}

fn begin(map: &Map, stage: &Stage) -> Sim {
    Sim::new(map.clone(), stage.sim.rules().clone(), Setup::default())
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

/// The fixture's own comes first.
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
