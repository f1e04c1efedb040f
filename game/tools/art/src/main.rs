//! Paints the built-in game's pictures into `assets/`, and the particles plugin's, the same on every run.

mod noise;
mod output;
mod paint;
mod palette;
mod particles;
mod sculpture;
mod sky;
mod sprites;
mod textures;

use std::path::Path;

use output::Folder;
use paint::Image;

fn main() -> anyhow::Result<()> {
    let palette = palette::palette();
    let colours = palette.colours().map(|colour| colour.map(f32::from));
    let assets = Folder { root: Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets"), palette };
    assets.png("palette", &Image::paint(16, 16, |x, y| Some(colours[y as usize * 16 + x as usize])).undithered())?;
    for (name, image) in textures::stills() {
        assets.png(&format!("textures/{name}"), &image)?;
    }
    assets.png("textures/sky", &sky::dusk())?;
    assets.gif("textures/water", &textures::water(), 12)?;
    assets.gif("sprites/brazier", &sprites::brazier(), 8)?;
    assets.png("sprites/urn", &sprites::urn())?;
    assets.png("sprites/cypress", &sprites::cypress())?;
    for rotation in 0..8 {
        assets.png(&format!("sprites/sentinel-{}", rotation + 1), &sprites::sentinel(rotation))?;
    }
    let plugin = Folder { root: assets.root.join("../plugins/particles"), ..assets };
    plugin.png("smoke", &particles::smoke())?;
    plugin.gif("fireball", &particles::fireball(), 5)
}
