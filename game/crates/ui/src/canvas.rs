//! Draws pictures and text on a virtual screen that is 400 units ("dots") high, whatever the frame's size.

use std::ops::Range;

use pilaster_api::world::Picture;
use pilaster_api::{Frame, Palette, World, text_size};

const HEIGHT: f64 = 400.0;
/// If the frame would be narrower than this many dots, the dots are made smaller.
const MIN_WIDTH: f64 = 560.0;
/// Pictures, like the world, are designed to be shown stretched vertically by this factor.
pub const STRETCH: f64 = 1.2;
/// The size of Doom's screen, for which status bars and backdrops are drawn.
pub const CLASSIC_SCREEN: [f64; 2] = [320.0, 200.0];
pub const GOLD: [u8; 3] = [255, 204, 100];
pub const RED: [u8; 3] = [230, 40, 40];
pub const BACKGROUND: [u8; 3] = [16, 14, 14];
/// A picture is drawn this many columns at a time, so that their edges fit on the stack.
const BAND_WIDTH: usize = 256;

pub struct UiCanvas<'a, 'pixels> {
    pub frame: &'a mut Frame<'pixels>,
    palette: &'a Palette,
    /// Pixels per dot, horizontally and vertically.
    pub pixels_per_dot: [f64; 2],
    /// The canvas's width and height, in dots.
    pub size: [f64; 2],
}

impl<'a, 'pixels> UiCanvas<'a, 'pixels> {
    pub fn new(frame: &'a mut Frame<'pixels>, palette: &'a Palette, pixel_aspect: f64) -> Self {
        let pixels = [frame.width() as f64, frame.height() as f64];
        let shape = pixel_aspect.clamp(0.5, 2.0) / STRETCH;
        let down = (pixels[1] / HEIGHT).min(pixels[0] / MIN_WIDTH / shape);
        Self {
            frame,
            palette,
            pixels_per_dot: [down * shape, down],
            size: [pixels[0] / (down * shape), pixels[1] / down],
        }
    }

    /// A canvas with the palette and the pixel shape of a world's view.
    pub fn for_world(frame: &'a mut Frame<'pixels>, world: World<'a>) -> Self {
        Self::new(frame, world.palette(), world.camera().pixel_aspect)
    }

    /// How many dots each pixel of a 320x200 screen covers, when that screen is fitted into the frame.
    pub fn classic_scale(&self) -> f64 {
        (self.size[0] / CLASSIC_SCREEN[0]).min(self.size[1] / CLASSIC_SCREEN[1])
    }

    pub fn pixel(&self, at: [f64; 2]) -> [i32; 2] {
        [0, 1].map(|axis| (at[axis] * self.pixels_per_dot[axis]).round() as i32)
    }

    pub fn fill(&mut self, corner: [f64; 2], size: [f64; 2], colour: [u8; 3]) {
        let ([x, y], [width, height]) = (self.pixel(corner), self.pixel(size).map(|side| side.max(1) as u32));
        self.frame.fill_rect(x, y, width, height, self.palette.nearest(colour));
    }

    /// Returns the integer scale of the built-in font, for text of about this size.
    pub fn text_scale(&self, size: f64) -> u32 {
        ((size * self.pixels_per_dot[0]).round() as u32).max(1)
    }

    /// Draws text with a dark outline, each line centred below `top`. Returns the total height, in dots.
    pub fn text(&mut self, top: [f64; 2], text: &str, size: f64, colour: [u8; 3]) -> f64 {
        let ([middle, mut y], scale) = (self.pixel(top), self.text_scale(size));
        let (outline, black) = (scale.div_ceil(2) as i32, self.palette.nearest([0; 3]));
        let passes = [
            ([-outline, -outline], black),
            ([outline, -outline], black),
            ([-outline, outline], black),
            ([outline, outline], black),
            ([0, 0], self.palette.nearest(colour)),
        ];
        for line in text.lines() {
            let x = middle - text_size(line, scale)[0] as i32 / 2;
            for &([right, down], ink) in &passes {
                self.frame.draw_text(x + right, y + down, line, scale, ink);
            }
            y += text_size(" ", scale)[1] as i32 + outline;
        }
        f64::from(y) / self.pixels_per_dot[1] - top[1]
    }

    pub fn centred(&mut self, picture: &Picture, middle: [f64; 2], scale: f64) {
        let corner = [middle[0] - picture.width as f64 * scale / 2.0, middle[1] - picture.height as f64 * scale / 2.0];
        self.picture(picture, 0..picture.width, corner, scale, None);
    }

    /// Returns a function that maps an axis and a texel along that axis to the pixel at which the texel begins.
    fn edges(&self, corner: [f64; 2], scale: [f64; 2]) -> impl Fn(usize, usize) -> usize + use<> {
        let (limits, origin, dot) =
            ([self.frame.width(), self.frame.height()], self.pixel(corner), self.pixels_per_dot);
        move |axis, texel| {
            (i64::from(origin[axis]) + (texel as f64 * scale[axis] * dot[axis] + 0.5) as i64)
                .clamp(0, limits[axis] as i64) as usize
        }
    }

    /// Recolours each pixel that a picture covers, using the colour table that `table` returns for the covering texel.
    /// The picture is placed as by [`Self::scaled_picture`].
    pub fn recolour_under<'t>(
        &mut self,
        picture: &Picture,
        corner: [f64; 2],
        dots_per_unit: f64,
        table: &dyn Fn(u8) -> &'t [u8; 256],
    ) {
        let scale = picture.scale.map(|units| units * dots_per_unit);
        let (edge, stride) = (self.edges(corner, scale), self.frame.stride());
        let pixels = self.frame.pixels_mut();
        for (at, &texel) in picture.indices.iter().enumerate().filter(|&(at, _)| picture.opaque[at]) {
            let ([x, y], table) = ([at % picture.width, at / picture.width], table(texel));
            for row in edge(1, y)..edge(1, y + 1) {
                let run = &mut pixels[row * stride..][edge(0, x)..edge(0, x + 1)];
                run.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
            }
        }
    }

    /// Draws a range of a picture's columns at `scale` dots per texel, through a colour table if one is given.
    pub fn picture(
        &mut self,
        picture: &Picture,
        columns: Range<usize>,
        corner: [f64; 2],
        scale: f64,
        table: Option<&[u8; 256]>,
    ) {
        self.draw_columns(picture, columns, corner, [scale; 2], table);
    }

    /// Draws a whole picture at the size that the picture's own scale gives it.
    pub fn scaled_picture(
        &mut self,
        picture: &Picture,
        corner: [f64; 2],
        dots_per_unit: f64,
        table: Option<&[u8; 256]>,
    ) {
        self.draw_columns(picture, 0..picture.width, corner, picture.scale.map(|units| units * dots_per_unit), table);
    }

    fn draw_columns(
        &mut self,
        picture: &Picture,
        columns: Range<usize>,
        corner: [f64; 2],
        scale: [f64; 2],
        table: Option<&[u8; 256]>,
    ) {
        let (edge, stride) = (self.edges(corner, scale), self.frame.stride());
        let pixels = self.frame.pixels_mut();
        for first in columns.clone().step_by(BAND_WIDTH) {
            let (count, mut edges) = (BAND_WIDTH.min(columns.end - first), [0; BAND_WIDTH + 1]);
            for (texel, pixel) in (first - columns.start..).zip(&mut edges[..=count]) {
                *pixel = edge(0, texel);
            }
            for y in 0..picture.height {
                let rows = edge(1, y)..edge(1, y + 1);
                let at = y * picture.width + first;
                let mut x = 0;
                if rows.is_empty() {
                    continue;
                }
                for run in picture.opaque[at..][..count].chunk_by(|a, b| a == b) {
                    // A run is stretched into the first of its rows, and copied from there into the rest.
                    if run[0] {
                        let (start, left, right) = (rows.start * stride, edges[x], edges[x + run.len()]);
                        let indices = &picture.indices[at + x..][..run.len()];
                        stretch(&mut pixels[start..start + right], &edges[x..], indices, table);
                        for row in rows.start + 1..rows.end {
                            pixels.copy_within(start + left..start + right, row * stride + left);
                        }
                    }
                    x += run.len();
                }
            }
        }
    }
}

/// Scales one row of texels, filling from each texel's edge to the next. `row` must end where the last texel ends.
fn stretch(row: &mut [u8], edges: &[usize], indices: &[u8], table: Option<&[u8; 256]>) {
    const WORD: usize = 8;
    for (ends, &index) in edges.windows(2).zip(indices) {
        let index = table.map_or(index, |table| table[usize::from(index)]);
        // One 8-byte store is much faster than a short fill. The following texels overwrite the excess bytes.
        match row[ends[0]..].first_chunk_mut::<WORD>() {
            Some(word) if ends[1] - ends[0] <= WORD => *word = [index; WORD],
            _ => row[ends[0]..ends[1]].fill(index),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_solid_texel_covers_its_own_rectangle_and_no_more() {
        // At this size a dot is a pixel.
        let (width, height, stride) = (560, 400, 567);
        let (palette, inverse) = (Palette::new([[0; 3]; 256]), std::array::from_fn(|index| !(index as u8)));
        let picture = Picture {
            width: 600,
            height: 50,
            indices: (0..600 * 50).map(|at| (at % 251) as u8).collect(),
            opaque: (0..600 * 50).map(|at| at % 37 > 2 && at % 101 != 0).collect(),
            anchor: [0; 2],
            scale: [1.0; 2],
        };
        for (scale, corner, columns, table) in [
            (0.25, [30, 20], 0..600, None),
            (1.75, [-7, -3], 0..600, Some(&inverse)),
            (3.0, [-700, 300], 20..590, None),
            (8.5, [11, 5], 580..600, Some(&inverse)),
        ] {
            let (mut drawn, mut expected) = (vec![255; stride * height], vec![255; stride * height]);
            let mut frame = Frame::new(&mut drawn, width, height, stride);
            let mut canvas = UiCanvas::new(&mut frame, &palette, STRETCH);
            canvas.picture(&picture, columns.clone(), corner.map(f64::from), scale, table);
            let covered = |axis: usize, texel: usize| {
                let pixel = |texel: usize| (corner[axis] + (texel as f64 * scale).round() as i32).max(0) as usize;
                pixel(texel)..pixel(texel + 1).min([width, height][axis])
            };
            for (at, &index) in picture.indices.iter().enumerate() {
                let (x, y) = (at % picture.width, at / picture.width);
                for row in covered(1, y).filter(|_| picture.opaque[at] && columns.contains(&x)) {
                    for column in covered(0, x - columns.start) {
                        expected[row * stride + column] = if table.is_some() { !index } else { index };
                    }
                }
            }
            assert!(drawn == expected, "at a scale of {scale}");
        }
    }
}
