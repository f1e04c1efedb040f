//! Draws a picture in 2D on the frame.

use super::tints::Tint;
use super::{ColourTables, FULL_OPACITY, LIGHT_LEVELS};
use crate::Frame;
use crate::world::Picture;

/// A rectangle of a picture, with all that is needed to draw it. Every number is finite.
pub struct Blit<'a> {
    pub picture: &'a Picture,
    /// The first column and row of the rectangle.
    pub first_texel: [usize; 2],
    /// The rectangle's width and height. It lies inside the picture.
    pub texel_count: [usize; 2],
    /// The point of the rectangle, from its top left, that goes on the given position.
    pub anchor: [f32; 2],
    /// Pixels for each texel, across and down.
    pub scale: [f32; 2],
    pub tint: Option<Tint>,
    pub light: u8,
    /// From 1 to [`FULL_OPACITY`].
    pub opacity: u8,
}

/// Maps frame pixels to an image's texels along one axis, clipped to the frame.
struct AxisSampler {
    first_pixel: i64,
    pixel_count: i64,
    /// The texel coordinate of the first pixel, in 32.32 fixed point.
    start: u64,
    /// Texels per pixel, in 32.32 fixed point.
    step: u64,
    last_texel: usize,
}

impl AxisSampler {
    #[inline]
    fn new(position: f32, anchor: f32, scale: f32, texels: usize, frame_pixels: usize) -> Self {
        const ONE_TEXEL: f64 = (1_u64 << 32) as f64;
        let scale = f64::from(scale);
        let edge = f64::from(position) - f64::from(anchor) * scale - 0.5;
        let clip = |edge: f64| edge.ceil().clamp(0.0, frame_pixels as f64);
        let first = clip(edge);
        let end = clip(edge + texels as f64 * scale);
        Self {
            first_pixel: first as i64,
            pixel_count: (end - first) as i64,
            start: ((first - edge) / scale * ONE_TEXEL) as u64,
            step: (ONE_TEXEL / scale).ceil() as u64,
            last_texel: texels.saturating_sub(1),
        }
    }

    /// The texel under a pixel. `pixel` counts from `first_pixel`.
    #[inline]
    fn texel(&self, pixel: usize) -> usize {
        (((self.start + pixel as u64 * self.step) >> 32) as usize).min(self.last_texel)
    }
}

impl<'a> Blit<'a> {
    /// The whole of a picture, opaque and at full light, with its top left corner at the position.
    pub fn new(picture: &'a Picture, scale: [f32; 2]) -> Self {
        Self {
            picture,
            first_texel: [0; 2],
            texel_count: [picture.width, picture.height],
            anchor: [0.0; 2],
            scale,
            tint: None,
            light: u8::MAX,
            opacity: FULL_OPACITY,
        }
    }

    /// Draws with nearest-neighbour sampling: each frame pixel shows the texel under its centre.
    pub fn draw(&self, frame: &mut Frame<'_>, at: [f32; 2], colours: &ColourTables) {
        let light = &colours.light[usize::from(!self.light) * LIGHT_LEVELS / 256];
        let tinted_light = self.tint.map(|tint| tint.table(colours).map(|index| light[usize::from(index)]));
        let table = tinted_light.as_ref().unwrap_or(light);
        if self.opacity < FULL_OPACITY {
            let blend_table = colours.blend_tables(self.opacity);
            self.draw_blended(frame, at, table, |front, behind| blend_table(front)[usize::from(behind)]);
        } else {
            self.draw_blended(frame, at, table, |front, _| front);
        }
    }

    fn draw_blended(&self, frame: &mut Frame<'_>, at: [f32; 2], table: &[u8; 256], blend: impl Fn(u8, u8) -> u8) {
        let picture = self.picture;
        let columns = AxisSampler::new(at[0], self.anchor[0], self.scale[0], self.texel_count[0], frame.width());
        let rows = AxisSampler::new(at[1], self.anchor[1], self.scale[1], self.texel_count[1], frame.height());
        let visible =
            frame.rows_within([columns.first_pixel, rows.first_pixel], [columns.pixel_count, rows.pixel_count]);
        for (y, row) in visible.filter(|row| !row.is_empty()).enumerate() {
            let first = (self.first_texel[1] + rows.texel(y)) * picture.width + self.first_texel[0];
            for (x, pixel) in row.iter_mut().enumerate() {
                let texel = first + columns.texel(x);
                if picture.opaque[texel] {
                    *pixel = blend(table[usize::from(picture.indices[texel])], *pixel);
                }
            }
        }
    }
}
