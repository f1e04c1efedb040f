//! The box behind a menu or a card's text: the theme's frame, or else a shadow.

use pilaster_api::world::Picture;
use pilaster_api::{Frame, World};

use crate::canvas::UiCanvas;
use crate::theme::Theme;

/// Which of the 32 light tables makes the shadow.
const SHADOW_TABLE: usize = 24;
/// The frame reaches beyond the box's contents by its picture's width, divided by this.
const BORDER_DIVISOR: usize = 6;

/// A rectangle in pixels, which may reach outside the frame.
#[derive(Clone, Copy, Default)]
pub struct PixelBox {
    pub corner: [i32; 2],
    pub size: [i32; 2],
}

impl PixelBox {
    /// The box that has this middle and size in dots.
    pub fn around(canvas: &UiCanvas<'_, '_>, middle: [f64; 2], size: [f64; 2]) -> Self {
        let corner = [middle[0] - size[0] / 2.0, middle[1] - size[1] / 2.0];
        Self { corner: canvas.pixel(corner), size: canvas.pixel(size) }
    }

    /// The pixels of one axis that are inside the frame.
    fn visible(self, frame: &Frame<'_>, axis: usize) -> std::ops::Range<usize> {
        let limit = [frame.width(), frame.height()][axis] as i32;
        let start = self.corner[axis].clamp(0, limit);
        start as usize..(self.corner[axis] + self.size[axis]).clamp(start, limit) as usize
    }
}

/// How far the theme's frame reaches beyond a box's contents, in dots.
pub fn border(theme: &Theme) -> f64 {
    theme.panel.as_ref().map_or(0.0, |panel| (panel.frame(0).width / BORDER_DIVISOR) as f64 * theme.scale)
}

/// Draws the theme's frame round a box. Returns false, and draws nothing, if the theme has no frame.
pub fn draw_frame(canvas: &mut UiCanvas<'_, '_>, theme: &Theme, contents: PixelBox) -> bool {
    let Some(panel) = &theme.panel else { return false };
    let border = canvas.pixel([border(theme); 2]);
    let corner = [0, 1].map(|axis| contents.corner[axis] - border[axis]);
    let size = [0, 1].map(|axis| contents.size[axis] + 2 * border[axis]);
    let pixels_per_texel = canvas.pixels_per_dot.map(|pixels| pixels * theme.scale);
    draw_nine_slice(canvas.frame, panel.frame(0), PixelBox { corner, size }, pixels_per_texel);
    true
}

/// Darkens a box, so that text can be read on it.
pub fn draw_shadow(frame: &mut Frame<'_>, world: World<'_>, area: PixelBox) {
    let table = &world.light_tables()[SHADOW_TABLE];
    let columns = area.visible(frame, 0);
    let rows = area.visible(frame, 1);
    for row in frame.rows_mut().take(rows.end).skip(rows.start) {
        for pixel in &mut row[columns.clone()] {
            *pixel = table[usize::from(*pixel)];
        }
    }
}

fn draw_nine_slice(frame: &mut Frame<'_>, picture: &Picture, area: PixelBox, pixels_per_texel: [f64; 2]) {
    let source = |axis: usize, pixel: usize| {
        let from_start = (pixel as i32 - area.corner[axis]) as usize;
        let from_end = area.size[axis] as usize - 1 - from_start;
        let texels = |pixels: usize| (pixels as f64 / pixels_per_texel[axis]) as usize;
        nine_slice_texel(texels(from_start), texels(from_end), [picture.width, picture.height][axis])
    };
    let columns = area.visible(frame, 0);
    let rows = area.visible(frame, 1);
    let source_columns = Vec::from_iter(columns.clone().map(|x| source(0, x)));
    for (y, row) in frame.rows_mut().enumerate().take(rows.end).skip(rows.start) {
        let first_texel = source(1, y) * picture.width;
        for (pixel, column) in row[columns.clone()].iter_mut().zip(&source_columns) {
            if picture.opaque[first_texel + column] {
                *pixel = picture.indices[first_texel + column];
            }
        }
    }
}

/// Along one axis, finds the texel for a point that is this many texels from each end of the box.
fn nine_slice_texel(from_start: usize, from_end: usize, side: usize) -> usize {
    let third = side / 3;
    if from_start < third && from_start <= from_end {
        from_start
    } else if from_end < third {
        side - 1 - from_end
    } else {
        third + (from_start - third) % (side - 2 * third)
    }
}
