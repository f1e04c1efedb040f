//! One fuzz [`Target`] for each parser. Both the fuzzers in `game/fuzz` and the tests in `game/tests/engine/damage.rs`
//! run these targets.

mod config;
mod demo;
mod maps;
mod mutate;
mod patch;
mod picture;
mod play;
mod rules;
mod save;
mod snapshot;
mod sound;
mod toml_map;
mod wads;
mod zips;

#[path = "../../../tests/support/nodes.rs"]
pub mod nodes;
#[path = "../../../tests/support/pictures.rs"]
pub mod picture_seeds;
#[path = "../../../tests/support/sketch.rs"]
pub mod sketch;
#[path = "../../../tests/support/test_scene.rs"]
pub mod test_scene;
#[path = "../../../tests/support/wad.rs"]
pub mod wad;

pub use config::CONFIG;
pub use demo::DEMO;
pub use maps::describe_map;
pub use patch::PATCH;
pub use picture::PICTURE;
pub use rules::RULES;
pub use save::SAVE;
pub use snapshot::SNAPSHOT;
pub use sound::SOUND;
pub use toml_map::TOML_MAP;
pub use wads::{BINARY_MAP, NODES, UDMF, WAD};
pub use zips::{ZIP, make_old_zip, make_zip};

pub struct Target {
    /// Parses the bytes, and briefly uses the result. Returns whether the bytes were accepted. Any panic is a bug.
    pub run: fn(&[u8]) -> bool,
    /// Returns the seed inputs. `run` accepts every seed.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// A fuzzing dictionary, separated by spaces: words of a text format that the seeds lack.
    pub words: &'static str,
}

/// The bytes of a file in `game/tests/fixtures`.
macro_rules! fixture {
    ($path:literal) => {
        include_bytes!(concat!("../../../tests/fixtures/", $path)).as_slice()
    };
}
use fixture;
