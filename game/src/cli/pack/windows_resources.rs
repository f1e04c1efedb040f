//! Gives a Windows program a game's icon and title.
//!
//! Windows expects each resource to begin at a multiple of four bytes, and editpe adds no padding between them. So
//! everything that is added here has a length that is a multiple of four.

use std::fmt::Debug;

use anyhow::{Result, anyhow};
use editpe::constants::RT_GROUP_ICON;
use editpe::{Image, ResourceDirectory, ResourceEntry, ResourceEntryName};

use crate::icon::Icon;

/// The icon's sizes, in pixels. Keep their number odd, so that the resource that lists them is a multiple of four bytes
/// long.
const ICON_SIDES: [usize; 7] = [16, 24, 32, 48, 64, 128, 256];
const ICO_HEADER_BYTES: usize = 6;
const ICO_ENTRY_BYTES: usize = 16;
/// The properties that Explorer and the Task Manager show as the program's name.
const TITLE_PROPERTIES: [&str; 2] = ["FileDescription", "ProductName"];

/// Returns the program with the new icon and title. Its other resources stay.
pub fn with_icon_and_title(program: &[u8], icon: &Icon, title: &str) -> Result<Vec<u8>> {
    let mut image = Image::parse(program).map_err(describe)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.remove_main_icon().map_err(describe)?;
    resources.set_main_icon(ico(icon)?).map_err(describe)?;
    number_main_icon(&mut resources);
    if let Some(mut version) = resources.get_version_info().map_err(describe)? {
        for table in &mut version.strings {
            for property in TITLE_PROPERTIES {
                table.strings.insert(property.to_owned(), title.to_owned());
            }
        }
        // The old description may be for another language, and would then stay beside the new one.
        resources.remove_version_info().map_err(describe)?;
        resources.set_version_info(&version).map_err(describe)?;
    }
    image.set_resource_directory(resources).map_err(describe)?;
    Ok(image.data().to_vec())
}

/// Gives the icon the number 1 in the place of editpe's name for it, whose length is not a multiple of four.
fn number_main_icon(resources: &mut ResourceDirectory) {
    let icons = resources.root_mut().get_mut(ResourceEntryName::ID(RT_GROUP_ICON.into()));
    if let Some(icons) = icons.and_then(ResourceEntry::as_table_mut)
        && let Some(icon) = icons.remove(ResourceEntryName::from_string("MAINICON"))
    {
        icons.insert(ResourceEntryName::ID(1), icon);
    }
}

/// Without its default features, editpe's errors have no text but their `Debug` form.
fn describe(error: impl Debug) -> anyhow::Error {
    anyhow!("{error:?}")
}

/// An .ico file: a header, an entry for each size, and then a PNG for each size.
fn ico(icon: &Icon) -> Result<Vec<u8>> {
    let mut directory = vec![0, 0, 1, 0, ICON_SIDES.len() as u8, 0];
    let mut images = Vec::new();
    for side in ICON_SIDES {
        let mut png = icon.resized(side).to_png()?;
        png.resize(png.len().next_multiple_of(4), 0);
        let position = ICO_HEADER_BYTES + ICON_SIDES.len() * ICO_ENTRY_BYTES + images.len();
        // A side of 256 is written as 0. The image has no palette, one plane and 32 bits a pixel.
        directory.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        directory.extend((png.len() as u32).to_le_bytes());
        directory.extend((position as u32).to_le_bytes());
        images.extend(png);
    }
    Ok([directory, images].concat())
}
