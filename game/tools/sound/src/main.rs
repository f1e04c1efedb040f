//! Synthesises the built-in game's sounds and music into `assets/`, and also the plugins' sounds. The output is the
//! same on every run.
//!
//! With no arguments, it writes everything. Otherwise each argument is `effects`, `ambience` or the name of a piece of
//! music: `cargo run -p pilaster-sound -- effects forge`.

mod ambience;
mod effects;
mod loudness;
mod music;
mod output;
mod synth;
mod vorbis;

use std::path::Path;

use anyhow::ensure;

fn main() -> anyhow::Result<()> {
    let wanted = Vec::from_iter(std::env::args().skip(1));
    let mut choices = vec!["effects", "ambience"];
    choices.extend(music::PIECES.map(|piece| piece.name));
    for name in &wanted {
        ensure!(
            choices.contains(&name.as_str()),
            "there is no \"{name}\" to write: choose from {}",
            choices.join(", ")
        );
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);

    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets");
    if is_wanted("effects") {
        effects::write(&assets.join("sounds"))?;
        effects::write_plugin_effects(&assets.join("../plugins"))?;
    }
    if is_wanted("ambience") {
        ambience::write(&assets.join("sounds"))?;
    }
    for piece in music::PIECES.iter().filter(|piece| is_wanted(piece.name)) {
        piece.write(&assets.join("music"))?;
    }
    Ok(())
}
