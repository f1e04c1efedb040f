//! Pictures and text on a screen that is 400 dots high, whatever the frame's size.

use std::ops::Range;

use pilaster_api::{Frame, Palette, text_size};
use world::Picture;

pub const HEIGHT: f64 = 400.0;
/// A frame that is narrower than this many dots gets smaller ones.
const LEAST_WIDTH: f64 = 560.0;
/// Like the world, pictures are drawn to be shown this much taller than they are.
const STRETCH: f64 = 1.2;
pub const GOLD: [u8; 3] = [255, 204, 100];
pub const RED: [u8; 3] = [230, 40, 40];

pub struct Easel<'a, 'pixels> {
    pub frame: &'a mut Frame<'pixels>,
    palette: &'a Palette,
    /// Pixels a dot, across and down.
    pub dot: [f64; 2],
    /// In dots.
    pub size: [f64; 2],
}

impl<'a, 'pixels> Easel<'a, 'pixels> {
    pub fn new(frame: &'a mut Frame<'pixels>, palette: &'a Palette, pixel_aspect: f64) -> Self {
        let (pixels, shape) = ([frame.width() as f64, frame.height() as f64], pixel_aspect.clamp(0.5, 2.0) / STRETCH);
        let down = (pixels[1] / HEIGHT).min(pixels[0] / LEAST_WIDTH / shape);
        Self { frame, palette, dot: [down * shape, down], size: [pixels[0] / (down * shape), pixels[1] / down] }
    }

    pub fn pixel(&self, at: [f64; 2]) -> [i32; 2] {
        [0, 1].map(|axis| (at[axis] * self.dot[axis]).round() as i32)
    }

    pub fn fill(&mut self, corner: [f64; 2], size: [f64; 2], colour: [u8; 3]) {
        let ([x, y], [width, height]) = (self.pixel(corner), self.pixel(size).map(|side| side.max(1) as u32));
        self.frame.fill_rect(x, y, width, height, self.palette.nearest(colour));
    }

    /// The whole number of pixels a dot of the font, for text of about that size.
    pub fn text_scale(&self, size: f64) -> u32 {
        ((size * self.dot[0]).round() as u32).max(1)
    }

    /// Each line is centred under `top`, with a dark rim. Gives the height of it all, in dots.
    pub fn text(&mut self, top: [f64; 2], text: &str, size: f64, colour: [u8; 3]) -> f64 {
        let ([middle, mut y], scale) = (self.pixel(top), self.text_scale(size));
        let (rim, black) = (scale.div_ceil(2) as i32, self.palette.nearest([0; 3]));
        let inks = [
            ([-rim, -rim], black),
            ([rim, -rim], black),
            ([-rim, rim], black),
            ([rim, rim], black),
            ([0, 0], self.palette.nearest(colour)),
        ];
        for line in text.lines() {
            let x = middle - text_size(line, scale)[0] as i32 / 2;
            inks.iter().for_each(|&([right, down], ink)| self.frame.draw_text(x + right, y + down, line, scale, ink));
            y += text_size(" ", scale)[1] as i32 + rim;
        }
        f64::from(y) / self.dot[1] - top[1]
    }

    pub fn centred(&mut self, picture: &Picture, middle: [f64; 2], scale: f64) {
        let corner = [middle[0] - picture.width as f64 * scale / 2.0, middle[1] - picture.height as f64 * scale / 2.0];
        self.picture(picture, 0..picture.width, corner, scale, None);
    }

    /// Gives, for an axis and a texel along it, the pixel at which that begins.
    fn edges(&self, corner: [f64; 2], scale: f64) -> impl Fn(usize, usize) -> usize + use<> {
        let (limits, origin, dot) = ([self.frame.width(), self.frame.height()], self.pixel(corner), self.dot);
        move |axis, texel| {
            (i64::from(origin[axis]) + (texel as f64 * scale * dot[axis] + 0.5) as i64).clamp(0, limits[axis] as i64)
                as usize
        }
    }

    /// Puts each pixel that a picture covers through the table for its texel.
    pub fn veil<'t>(&mut self, picture: &Picture, corner: [f64; 2], scale: f64, table: &dyn Fn(u8) -> &'t [u8; 256]) {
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

    /// Some of a picture's columns, at `scale` dots a texel, through a table of colours if there is one.
    pub fn picture(
        &mut self,
        picture: &Picture,
        columns: Range<usize>,
        corner: [f64; 2],
        scale: f64,
        table: Option<&[u8; 256]>,
    ) {
        let (edge, stride) = (self.edges(corner, scale), self.frame.stride());
        let pixels = self.frame.pixels_mut();
        for y in 0..picture.height {
            let (rows, first) = (edge(1, y)..edge(1, y + 1), y * picture.width + columns.start);
            let (indices, mut x) = (&picture.indices[first..], 0);
            for run in picture.opaque[first..][..columns.len()].chunk_by(|a, b| a == b).filter(|_| !rows.is_empty()) {
                // A run is stretched into the first of its rows, and copied from there into the rest.
                if run[0] {
                    let (start, left) = (rows.start * stride, edge(0, x));
                    let mut right = left;
                    for (texel, &index) in indices.iter().enumerate().skip(x).take(run.len()) {
                        let (from, index) = (right, table.map_or(index, |table| table[usize::from(index)]));
                        right = edge(0, texel + 1);
                        pixels[start + from..start + right].fill(index);
                    }
                    rows.clone()
                        .skip(1)
                        .for_each(|row| pixels.copy_within(start + left..start + right, row * stride + left));
                }
                x += run.len();
            }
        }
    }
}
