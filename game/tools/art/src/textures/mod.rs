//! The list of all the wall, floor and sky textures.

mod architecture;
mod doors;
pub mod figures;
mod floors;
mod harbour;
mod library;
mod liquids;
mod machines;
mod masonry;
mod materials;
mod metal;
mod mural;
mod nature;
pub mod shapes;
pub mod sketch;
mod sky;
mod surface;
mod switches;

use surface::{SurfacePoint, animate, render};

use crate::output::ImageWriter;

/// A texture that is not animated.
struct StaticTexture {
    name: &'static str,
    width: usize,
    height: usize,
    /// Gives the surface at each point.
    surface: fn(f32, f32) -> SurfacePoint,
}

const STATIC_TEXTURES: &[StaticTexture] = &[
    StaticTexture { name: "marble", width: 128, height: 128, surface: masonry::ashlar },
    StaticTexture { name: "marble-moss", width: 128, height: 128, surface: masonry::mossy },
    StaticTexture { name: "marble-cracked", width: 128, height: 128, surface: masonry::cracked },
    StaticTexture { name: "sandstone", width: 128, height: 128, surface: masonry::sandstone },
    StaticTexture { name: "brick", width: 128, height: 128, surface: masonry::brick },
    StaticTexture { name: "lapis", width: 128, height: 128, surface: masonry::lapis },
    StaticTexture { name: "marble-dark", width: 128, height: 128, surface: architecture::serpentine },
    StaticTexture { name: "fluted", width: 64, height: 128, surface: architecture::fluted },
    StaticTexture { name: "frieze", width: 128, height: 128, surface: architecture::frieze },
    StaticTexture { name: "step", width: 128, height: 16, surface: architecture::step },
    StaticTexture { name: "pilasters", width: 128, height: 128, surface: architecture::pilasters },
    StaticTexture { name: "plaster", width: 128, height: 128, surface: architecture::plaster },
    StaticTexture { name: "coffers", width: 64, height: 64, surface: architecture::coffers },
    StaticTexture { name: "railing", width: 64, height: 32, surface: architecture::railing },
    StaticTexture { name: "rock", width: 128, height: 128, surface: nature::rock },
    StaticTexture { name: "rock-brown", width: 128, height: 128, surface: nature::strata },
    StaticTexture { name: "rock-crystal", width: 128, height: 128, surface: nature::crystal },
    StaticTexture { name: "ivy", width: 128, height: 128, surface: nature::ivy },
    StaticTexture { name: "hedge", width: 128, height: 128, surface: nature::hedge },
    StaticTexture { name: "vines", width: 128, height: 128, surface: nature::vines },
    StaticTexture { name: "sand", width: 128, height: 128, surface: nature::sand },
    StaticTexture { name: "grass", width: 128, height: 128, surface: nature::grass },
    StaticTexture { name: "gravel", width: 128, height: 128, surface: nature::gravel },
    StaticTexture { name: "tiles", width: 128, height: 128, surface: floors::tiles },
    StaticTexture { name: "tiles-dark", width: 128, height: 128, surface: floors::dark_tiles },
    StaticTexture { name: "checker", width: 128, height: 128, surface: floors::checker },
    StaticTexture { name: "flagstones", width: 128, height: 128, surface: floors::flagstones },
    StaticTexture { name: "mosaic", width: 128, height: 128, surface: floors::mosaic },
    StaticTexture { name: "planks", width: 128, height: 128, surface: floors::planks },
    StaticTexture { name: "stars", width: 128, height: 128, surface: floors::stars },
    StaticTexture { name: "bronze", width: 64, height: 64, surface: metal::bronze_panel },
    StaticTexture { name: "plates", width: 128, height: 128, surface: metal::plates },
    StaticTexture { name: "verdigris", width: 128, height: 128, surface: metal::verdigris },
    StaticTexture { name: "pipes", width: 128, height: 128, surface: metal::pipes },
    StaticTexture { name: "trim", width: 32, height: 32, surface: metal::trim },
    StaticTexture { name: "lamp", width: 32, height: 128, surface: metal::lamp },
    StaticTexture { name: "skylight", width: 64, height: 64, surface: metal::skylight },
    StaticTexture { name: "grille", width: 64, height: 64, surface: metal::grille },
    StaticTexture { name: "grate", width: 32, height: 32, surface: metal::grate },
    StaticTexture { name: "window", width: 64, height: 128, surface: metal::window },
    StaticTexture { name: "chain", width: 64, height: 64, surface: machines::chain },
    StaticTexture { name: "crusher", width: 64, height: 64, surface: machines::crusher },
    StaticTexture { name: "lift", width: 64, height: 128, surface: machines::lift },
    StaticTexture { name: "waterfall", width: 128, height: 128, surface: liquids::waterfall },
    StaticTexture { name: "barnacles", width: 128, height: 128, surface: harbour::barnacles },
    StaticTexture { name: "quay", width: 128, height: 384, surface: harbour::quay },
    StaticTexture { name: "seawall", width: 128, height: 576, surface: harbour::seawall },
    StaticTexture { name: "seabed", width: 128, height: 128, surface: harbour::seabed },
    StaticTexture { name: "books", width: 128, height: 128, surface: library::books },
    StaticTexture { name: "scrolls", width: 128, height: 128, surface: library::scrolls },
    StaticTexture { name: "carpet", width: 128, height: 128, surface: library::carpet },
    StaticTexture { name: "glyphs", width: 64, height: 64, surface: library::glyphs },
    StaticTexture { name: "door", width: 128, height: 128, surface: doors::plain },
    StaticTexture { name: "door-sun", width: 128, height: 128, surface: doors::sun },
    StaticTexture { name: "door-moon", width: 128, height: 128, surface: doors::moon },
    StaticTexture { name: "door-blood", width: 128, height: 128, surface: doors::blood },
    StaticTexture { name: "door-exit", width: 128, height: 128, surface: doors::exit },
    StaticTexture { name: "bars", width: 64, height: 128, surface: doors::bars },
    StaticTexture { name: "switch-off", width: 64, height: 128, surface: |x, y| switches::lever(x, y, false) },
    StaticTexture { name: "switch-on", width: 64, height: 128, surface: |x, y| switches::lever(x, y, true) },
    StaticTexture { name: "exit-off", width: 64, height: 128, surface: |x, y| switches::exit_lever(x, y, false) },
    StaticTexture { name: "exit-on", width: 64, height: 128, surface: |x, y| switches::exit_lever(x, y, true) },
];

pub fn write(assets: &ImageWriter) -> anyhow::Result<()> {
    for &StaticTexture { name, width, height, surface } in STATIC_TEXTURES {
        assets.write_png(&format!("textures/{name}"), &render(width, height, surface))?;
    }
    assets.write_png("textures/meander", &architecture::meander())?;
    assets.write_png("textures/relief", &mural::relief())?;
    assets.write_png("textures/mural", &mural::mural())?;
    assets.write_png("textures/sky", &sky::dusk())?;
    assets.write_png("textures/sky-dawn", &sky::dawn())?;
    assets.write_png("textures/sky-night", &sky::night())?;
    assets.write_png("textures/sky-storm", &sky::storm())?;
    assets.write_gif("textures/water", &animate(128, 12, liquids::water), 12)?;
    assets.write_gif("textures/molten", &animate(128, 8, liquids::molten), 16)?;
    assets.write_gif("textures/acid", &animate(128, 10, liquids::acid), 13)?;
    assets.write_gif("textures/gears", &animate(128, 12, machines::gears), 9)?;
    assets.write_gif("textures/furnace", &animate(128, 8, machines::furnace), 9)?;
    assets.write_gif("textures/pad", &animate(64, 8, machines::pad), 9)
}
