//! Draws the built-in game's images into `assets/`, and also the plugins' images and the icon. The output is
//! the same on every run.

mod icon;
mod noise;
mod output;
mod paint;
mod palette;
mod particles;
mod screens;
mod sprites;
mod textures;

use std::path::Path;

use output::ImageWriter;
use paint::Image;

fn main() -> anyhow::Result<()> {
    let palette = palette::palette();
    let colours = palette.colours().map(|colour| colour.map(f32::from));
    let assets = ImageWriter { root: Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets"), palette };
    let swatches = Image::paint(16, 16, |x, y| Some(colours[y as usize * 16 + x as usize]));
    assets.write_png("palette", &swatches.undithered())?;
    // An argument selects one part to draw, which is quicker when you only want to look at that part.
    let is_wanted = |part: &str| std::env::args().nth(1).is_none_or(|only| only == part);
    if is_wanted("textures") {
        textures::write(&assets)?;
    }
    if is_wanted("sprites") {
        sprites::write(&assets.in_folder("sprites"))?;
    }
    if is_wanted("screens") {
        // Further arguments name the pictures to draw, as in `screens screen-title heading`.
        let names = Vec::from_iter(std::env::args().skip(2));
        screens::write(&assets.in_folder("sprites"), &names)?;
    }
    if is_wanted("hero") {
        assets.in_folder("../plugins/camera").write_png("hero", &sprites::hero_sheet()?)?;
    }
    if is_wanted("skin") {
        sprites::write_example_skin(&assets.in_folder("../plugins/reskin/skin"))?;
    }
    if is_wanted("gameplay") {
        sprites::write_for_gameplay_plugins(&assets.in_folder(".."))?;
    }
    icon::write(&assets.root.join("../game/packaging"))?;
    let plugin = assets.in_folder("../plugins/particles");
    plugin.write_png("smoke", &particles::smoke())?;
    plugin.write_gif("fireball", &particles::fireball(), 5)
}
