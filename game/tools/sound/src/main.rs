//! Synthesises the built-in game's sounds and music into `assets/`, and also the plugins' sounds. The output is the
//! same on every run.

mod effects;
mod music;
mod output;
mod synth;

use std::path::Path;

fn main() -> anyhow::Result<()> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets");
    effects::write(&assets.join("sounds"))?;
    effects::write_plugin_effects(&assets.join("../plugins"))?;
    music::write(&assets.join("music"))
}
