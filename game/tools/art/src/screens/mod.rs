//! The pictures of the title, the menus, the screens between maps, the ending and the credits.

mod backdrop;
mod credits;
mod dither;
mod ending_dawn;
mod ending_hall;
mod ending_stair;
mod heading_font;
mod journey;
mod logo;
mod markers;
mod menu_cursor;
mod menu_panel;
mod ruins;
mod scene;
mod sky;
mod tally;
mod title;

use anyhow::{Result, bail};

use crate::output::ImageWriter;
use backdrop::Backdrop;

/// The engine stretches pictures vertically by this factor.
const VERTICAL_STRETCH: f32 = 1.2;

const NAMES: [&str; 13] = [
    "heading",
    "logo",
    "menu-panel",
    "menu-cursor",
    "journey-done",
    "journey-here",
    "screen-title",
    "screen-tally",
    "screen-journey",
    "screen-ending-1",
    "screen-ending-2",
    "screen-ending-3",
    "screen-credits",
];

/// Writes the pictures that `names` lists, or all of them if it is empty.
pub fn write(writer: &ImageWriter, names: &[String]) -> Result<()> {
    if names.is_empty() {
        return NAMES.iter().try_for_each(|name| write_picture(writer, name));
    }
    names.iter().try_for_each(|name| write_picture(writer, name))
}

fn write_picture(writer: &ImageWriter, name: &str) -> Result<()> {
    let write_backdrop = |backdrop: Backdrop| writer.write_png(name, &dither::to_palette(&backdrop, &writer.palette));
    match name {
        "heading" => write_heading_font(writer),
        "logo" => writer.write_png(name, &logo::paint()),
        "menu-panel" => writer.write_png(name, &menu_panel::paint()),
        "menu-cursor" => writer.write_gif(name, &menu_cursor::frames(), 6),
        "journey-done" => writer.write_png_with_origin(name, &markers::seal(), Some(markers::SEAL_CENTRE)),
        "journey-here" => writer.write_png(name, &markers::pointer()),
        "screen-title" => write_backdrop(title::paint()),
        "screen-tally" => write_backdrop(tally::paint()),
        "screen-journey" => write_backdrop(journey::paint()),
        "screen-ending-1" => write_backdrop(ending_hall::paint()),
        "screen-ending-2" => write_backdrop(ending_stair::paint()),
        "screen-ending-3" => write_backdrop(ending_dawn::paint()),
        "screen-credits" => write_backdrop(credits::paint()),
        _ => bail!("there is no screen picture named {name}: use one of {}", NAMES.join(", ")),
    }
}

fn write_heading_font(writer: &ImageWriter) -> Result<()> {
    for (character, path) in heading_font::GLYPHS {
        writer.write_png(&format!("heading-{:03}", u32::from(*character)), &heading_font::paint(path))?;
    }
    Ok(())
}
