//! Paints the built-in game's pictures into `assets/`, the particles plugin's, and the icon, the same on every run.

mod icon;
mod noise;
mod output;
mod paint;
mod palette;
mod particles;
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
    // With an argument, only that part: it is quicker to look at.
    let is_wanted = |part: &str| std::env::args().nth(1).is_none_or(|only| only == part);
    if is_wanted("textures") {
        textures::write(&assets)?;
    }
    if is_wanted("sprites") {
        sprites::write(&assets)?;
    }
    icon::write(&assets.root.join("../game/packaging"))?;
    let plugin = Folder { root: assets.root.join("../plugins/particles"), ..assets };
    plugin.png("smoke", &particles::smoke())?;
    plugin.gif("fireball", &particles::fireball(), 5)
}
