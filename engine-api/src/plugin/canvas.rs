//! The frame, as a plugin draws on it.

use super::Sprite;
use super::link::Link;
use crate::abi::{self, Text};

/// The [`depth`](Canvas::depth) of the sky. Nothing else is this far.
pub const SKY_DEPTH: u16 = abi::PILASTER_SKY_DEPTH;

/// A frame of palette indices, of any size from 1x1 up. All drawing is clipped to it.
///
/// [`Palette::nearest`](crate::Palette::nearest) finds the index of a colour.
///
/// ```
/// use pilaster_api::plugin::{Canvas, Harness, Plugin, Result, Scene, Setup, World};
///
/// /// Blacks out all that is over 300 units away.
/// struct Lantern;
///
/// impl Plugin for Lantern {
///     fn new(_setup: &mut Setup<'_>) -> Result<Self> {
///         Ok(Self)
///     }
///
///     fn update(&mut self, _world: &World<'_>, scene: &mut Scene<'_>) {
///         scene.request_depth();
///     }
///
///     fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
///         let (black, Some(depth)) = (world.palette().nearest([0; 3]), canvas.depth()) else { return };
///         for (depths, row) in depth.chunks(canvas.width()).zip(canvas.rows_mut()) {
///             for (&depth, pixel) in depths.iter().zip(row) {
///                 *pixel = if depth > 300 { black } else { *pixel };
///             }
///         }
///     }
/// }
///
/// let mut harness = Harness::<Lantern>::new(&[])?;
/// harness.set_depth(400);
/// harness.frame(64, 48, 0.0);
/// assert_eq!(harness.colour_at(10, 10), [0; 3]);
/// # Ok::<(), pilaster_api::plugin::Error>(())
/// ```
pub struct Canvas<'a> {
    pub(super) link: Link<'a>,
    pub(super) raw: abi::Canvas,
}

impl<'a> Canvas<'a> {
    /// Pixels across.
    #[inline]
    pub fn width(&self) -> usize {
        self.raw.width as usize
    }

    /// Pixels down.
    #[inline]
    pub fn height(&self) -> usize {
        self.raw.height as usize
    }

    /// One row of pixels.
    ///
    /// # Panics
    /// If the frame has no such row.
    #[inline]
    #[track_caller]
    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        assert!(y < self.height(), "the frame has no row {y}");
        // SAFETY: the row is in the frame, which the game touches only through `&mut self`.
        unsafe { std::slice::from_raw_parts_mut(self.raw.pixels.add(y * self.raw.stride as usize), self.width()) }
    }

    /// The rows from top to bottom.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let (width, stride) = (self.width(), self.raw.stride as usize);
        // SAFETY: the frame reaches the end of its last row, and the game touches it only through `&mut self`.
        let pixels = unsafe { std::slice::from_raw_parts_mut(self.raw.pixels, (self.height() - 1) * stride + width) };
        pixels.chunks_mut(stride).map(move |row| &mut row[..width])
    }

    /// How many map units ahead of the eye each pixel of the world is, in rows of `width`.
    /// `None` unless this plugin [asked](super::Scene::request_depth) in this frame.
    pub fn depth(&self) -> Option<&'a [u16]> {
        // SAFETY: there is one for each pixel, and they do not change during the callback.
        Some(unsafe { abi::slice(self.raw.depth, self.width() * self.height()) }).filter(|depth| !depth.is_empty())
    }

    /// The colours that this one frame is shown in. Changing them tints everything, at no cost a pixel.
    pub fn colours_mut(&mut self) -> &mut [[u8; 3]; 256] {
        // SAFETY: there are 256, and the game leaves them alone during the callback.
        unsafe { &mut *self.raw.palette.cast() }
    }

    /// Draws a sprite from its top left corner.
    pub fn draw_sprite(&mut self, sprite: Sprite, x: f32, y: f32) {
        call!(self.link, draw_sprite(&sprite, x, y));
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, x: i32, y: i32, width: u32, height: u32, colour: u8) {
        call!(self.link, fill_rect(x, y, width, height, colour));
    }

    /// Draws a line, with both its ends.
    pub fn draw_line(&mut self, from: [i32; 2], to: [i32; 2], thickness: u32, colour: u8) {
        call!(self.link, draw_line(from[0], from[1], to[0], to[1], thickness, colour));
    }

    /// Writes from a top left corner. [`text_size`](crate::text_size) tells the room it takes.
    pub fn draw_text(&mut self, x: i32, y: i32, text: &str, scale: u32, colour: u8) {
        call!(self.link, draw_text(x, y, Text::new(text), scale, colour));
    }

    /// Puts each pixel of a rectangle through a table, such as [`Palette::tint`](crate::Palette::tint)
    /// makes. It uses the game's vector kernels.
    pub fn recolour(&mut self, x: i32, y: i32, width: u32, height: u32, table: &[u8; 256]) {
        call!(self.link, recolour(x, y, width, height, table.as_ptr()));
    }

    /// Puts each pixel through one of up to 256 tables, which are spread evenly from the eye to `reach`
    /// map units, at least a unit each. The last also takes all beyond. It needs [`depth`](Self::depth).
    pub fn recolour_by_depth(&mut self, tables: &[[u8; 256]], reach: f32) {
        call!(self.link, recolour_by_depth(tables.as_ptr().cast(), tables.len(), reach));
    }
}
