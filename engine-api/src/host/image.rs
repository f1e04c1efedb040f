//! A plugin's pictures, and the code that draws one in 2D on the frame.

use super::{ColourTables, FULL_OPACITY, LIGHT_LEVELS};
use crate::Frame;

const MAX_SIDE: u32 = 8192;

/// The location of a picture file.
#[derive(Clone, Copy)]
pub enum PictureSource<'a> {
    Folder { path: &'a str },
    Memory { name: &'a str, bytes: &'a [u8] },
}

/// One animation frame of a picture, stored row by row.
pub struct PluginImage {
    pub width: usize,
    pub height: usize,
    pub indices: Vec<u8>,
    pub opaque: Vec<bool>,
    /// The time at which this frame ends, in milliseconds from the start of the animation loop. The value is at least
    /// 1.
    pub end_ms: u64,
}

/// A sprite that is ready to draw: its automatic values are filled in, and every number is finite.
#[derive(Clone, Copy, Debug)]
pub struct ResolvedSprite {
    /// An index into the plugin instance's images.
    pub image: usize,
    pub scale: [f32; 2],
    /// The pixel of the image that is placed at the sprite's position.
    pub anchor: [f32; 2],
    pub light: u8,
    /// The opacity, from 1 to [`FULL_OPACITY`].
    pub opacity: u8,
}

pub fn check_picture_size(width: u32, height: u32) -> Result<(), String> {
    let fits = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
    if !fits {
        return Err(format!("a picture cannot be {width}x{height}; the limits are 1x1 and {MAX_SIDE}x{MAX_SIDE}"));
    }
    Ok(())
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

impl PluginImage {
    /// Draws the image with nearest-neighbour sampling: each frame pixel shows the texel under its centre.
    pub(crate) fn draw(&self, frame: &mut Frame<'_>, sprite: &ResolvedSprite, at: [f32; 2], colours: &ColourTables) {
        if sprite.opacity < FULL_OPACITY {
            let blend_table = colours.blend_tables(sprite.opacity);
            self.draw_blended(frame, sprite, at, colours, |front, behind| blend_table(front)[usize::from(behind)]);
        } else {
            self.draw_blended(frame, sprite, at, colours, |front, _| front);
        }
    }

    fn draw_blended(
        &self,
        frame: &mut Frame<'_>,
        sprite: &ResolvedSprite,
        at: [f32; 2],
        colours: &ColourTables,
        blend: impl Fn(u8, u8) -> u8,
    ) {
        let columns = AxisSampler::new(at[0], sprite.anchor[0], sprite.scale[0], self.width, frame.width());
        let rows = AxisSampler::new(at[1], sprite.anchor[1], sprite.scale[1], self.height, frame.height());
        let light = &colours.light[usize::from(!sprite.light) * LIGHT_LEVELS / 256];
        let visible =
            frame.rows_within([columns.first_pixel, rows.first_pixel], [columns.pixel_count, rows.pixel_count]);
        for (y, row) in visible.filter(|row| !row.is_empty()).enumerate() {
            let first = rows.texel(y) * self.width;
            for (x, pixel) in row.iter_mut().enumerate() {
                let texel = first + columns.texel(x);
                if self.opaque[texel] {
                    *pixel = blend(light[usize::from(self.indices[texel])], *pixel);
                }
            }
        }
    }
}
