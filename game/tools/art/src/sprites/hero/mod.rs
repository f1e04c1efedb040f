//! The sprite sheet of the player's figure, for the camera plugin. It has a column for each rotation and a row for each
//! pose.

pub mod body;
mod equipment;
pub mod pose;

use anyhow::{Result, ensure};

use super::fire::star;
use super::sculpture::*;
use crate::paint::Image;
use pose::HeroPose;

/// The width and height of one cell of the sheet, in pixels.
const CELL_SIZE: usize = 64;
const ROTATIONS: usize = 8;

/// Renders the sheet. Returns an error if a frame does not fit in its cell.
pub fn hero_sheet() -> Result<Image> {
    let poses = [
        HeroPose::standing(),
        HeroPose::walking(0),
        HeroPose::walking(1),
        HeroPose::walking(2),
        HeroPose::walking(3),
        HeroPose::firing(),
        HeroPose::dead(),
    ];
    let mut sheet = Image::paint(ROTATIONS * CELL_SIZE, poses.len() * CELL_SIZE, |_, _| None).undithered();
    for (row, pose) in poses.iter().enumerate() {
        for column in 0..ROTATIONS {
            let frame = render_frame(pose, -45.0 * column as f32);
            copy_to_cell(&mut sheet, &frame, column, row)?;
        }
    }
    Ok(sheet)
}

fn render_frame(pose: &HeroPose, yaw: f32) -> Image {
    let mut model = body::model(pose).yawed(yaw);
    if pose.is_firing {
        // The flash is flat, so it is added after the turn, to face the viewer.
        let muzzle = equipment::MUZZLE.transformed(&pose.crossbow).yawed(yaw);
        model = model.and(star(8.5, 10, COLD_LIGHT, 11).at(muzzle)).with_light(muzzle, 22.0);
    }
    render_sprite(model, pose.tilt)
}

/// Copies a frame so that it stands on the middle of its cell's bottom edge.
fn copy_to_cell(sheet: &mut Image, frame: &Image, column: usize, row: usize) -> Result<()> {
    let Image { width, height, .. } = *frame;
    ensure!(width <= CELL_SIZE && height <= CELL_SIZE, "the hero is {width}x{height} in column {column}, row {row}");
    let left = column * CELL_SIZE + (CELL_SIZE - width) / 2;
    let top = (row + 1) * CELL_SIZE - height;
    for (y, pixels) in frame.pixels.chunks(width).enumerate() {
        let start = (top + y) * sheet.width + left;
        sheet.pixels[start..start + width].copy_from_slice(pixels);
    }
    Ok(())
}
