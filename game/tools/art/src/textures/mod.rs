//! The list of all the wall, floor and sky textures.

mod architecture;
mod doors;
mod figures;
mod floors;
mod liquids;
mod machines;
mod masonry;
mod materials;
mod metal;
mod mural;
mod nature;
mod shapes;
mod sketch;
mod sky;
mod surface;
mod switches;

use surface::{SurfacePoint, animate, render};

use crate::output::ImageWriter;

/// A texture that is not animated: its name, width and height, and the function that gives the surface at each point.
type StaticTexture = (&'static str, usize, usize, fn(f32, f32) -> SurfacePoint);

const STILLS: &[StaticTexture] = &[
    ("marble", 128, 128, masonry::ashlar),
    ("marble-moss", 128, 128, masonry::mossy),
    ("marble-cracked", 128, 128, masonry::cracked),
    ("sandstone", 128, 128, masonry::sandstone),
    ("brick", 128, 128, masonry::brick),
    ("lapis", 128, 128, masonry::lapis),
    ("marble-dark", 128, 128, architecture::serpentine),
    ("fluted", 64, 128, architecture::fluted),
    ("frieze", 128, 128, architecture::frieze),
    ("step", 128, 16, architecture::step),
    ("pilasters", 128, 128, architecture::pilasters),
    ("plaster", 128, 128, architecture::plaster),
    ("coffers", 64, 64, architecture::coffers),
    ("railing", 64, 32, architecture::railing),
    ("rock", 128, 128, nature::rock),
    ("rock-brown", 128, 128, nature::strata),
    ("rock-crystal", 128, 128, nature::crystal),
    ("ivy", 128, 128, nature::ivy),
    ("hedge", 128, 128, nature::hedge),
    ("vines", 128, 128, nature::vines),
    ("sand", 128, 128, nature::sand),
    ("grass", 128, 128, nature::grass),
    ("gravel", 128, 128, nature::gravel),
    ("tiles", 128, 128, floors::tiles),
    ("tiles-dark", 128, 128, floors::dark_tiles),
    ("checker", 128, 128, floors::checker),
    ("flagstones", 128, 128, floors::flagstones),
    ("mosaic", 128, 128, floors::mosaic),
    ("planks", 128, 128, floors::planks),
    ("stars", 128, 128, floors::stars),
    ("bronze", 64, 64, metal::bronze_panel),
    ("plates", 128, 128, metal::plates),
    ("verdigris", 128, 128, metal::verdigris),
    ("pipes", 128, 128, metal::pipes),
    ("trim", 32, 32, metal::trim),
    ("lamp", 32, 128, metal::lamp),
    ("skylight", 64, 64, metal::skylight),
    ("grille", 64, 64, metal::grille),
    ("grate", 32, 32, metal::grate),
    ("window", 64, 128, metal::window),
    ("chain", 64, 64, machines::chain),
    ("crusher", 64, 64, machines::crusher),
    ("lift", 64, 128, machines::lift),
    ("waterfall", 128, 128, liquids::waterfall),
    ("door", 128, 128, doors::plain),
    ("door-sun", 128, 128, doors::sun),
    ("door-moon", 128, 128, doors::moon),
    ("door-blood", 128, 128, doors::blood),
    ("door-exit", 128, 128, doors::exit),
    ("bars", 64, 128, doors::bars),
    ("switch-off", 64, 128, |x, y| switches::lever(x, y, false)),
    ("switch-on", 64, 128, |x, y| switches::lever(x, y, true)),
    ("exit-off", 64, 128, |x, y| switches::exit_lever(x, y, false)),
    ("exit-on", 64, 128, |x, y| switches::exit_lever(x, y, true)),
];

pub fn write(assets: &ImageWriter) -> anyhow::Result<()> {
    for &(name, width, height, surface) in STILLS {
        assets.png(&format!("textures/{name}"), &render(width, height, surface))?;
    }
    assets.png("textures/meander", &architecture::meander())?;
    assets.png("textures/relief", &mural::relief())?;
    assets.png("textures/mural", &mural::mural())?;
    assets.png("textures/sky", &sky::dusk())?;
    assets.png("textures/sky-night", &sky::night())?;
    assets.png("textures/sky-storm", &sky::storm())?;
    assets.gif("textures/water", &animate(128, 12, liquids::water), 12)?;
    assets.gif("textures/molten", &animate(128, 8, liquids::molten), 16)?;
    assets.gif("textures/acid", &animate(128, 10, liquids::acid), 13)?;
    assets.gif("textures/gears", &animate(128, 12, machines::gears), 9)?;
    assets.gif("textures/furnace", &animate(128, 8, machines::furnace), 9)?;
    assets.gif("textures/pad", &animate(64, 8, machines::pad), 9)
}
