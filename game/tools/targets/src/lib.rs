//! One [`Target`] for each parser. The fuzzers in `game/fuzz` and the tests in `game/tests/engine/damage.rs` both run them.

mod config;
mod demo;
mod maps;
mod mutate;
mod picture;
mod play;
mod rules;
mod save;
mod snapshot;
mod sound;
mod toml_map;
mod wads;

#[path = "../../../tests/support/nodes.rs"]
pub mod nodes;
#[path = "../../../tests/support/pictures.rs"]
pub mod picture_seeds;
#[path = "../../../tests/support/sketch.rs"]
pub mod sketch;
#[path = "../../../tests/support/stage.rs"]
pub mod stage;
#[path = "../../../tests/support/wad.rs"]
pub mod wad;

pub use config::CONFIG;
pub use demo::DEMO;
pub use maps::spelt_out;
pub use picture::PICTURE;
pub use rules::RULES;
pub use save::SAVE;
pub use snapshot::SNAPSHOT;
pub use sound::SOUND;
pub use toml_map::TOML_MAP;
pub use wads::{BINARY_MAP, NODES, UDMF, WAD};

pub struct Target {
    /// Parses the bytes, and uses the result a little. Gives whether they were accepted; any panic is a fault.
    pub run: fn(&[u8]) -> bool,
    /// Each is accepted.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Words of a text format that its seeds lack, with spaces between them.
    pub words: &'static str,
}

/// The bytes of a file in `game/tests/fixtures`.
macro_rules! fixture {
    ($path:literal) => {
        include_bytes!(concat!("../../../tests/fixtures/", $path)).as_slice()
    };
}
use fixture;
