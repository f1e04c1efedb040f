//! The canvas that a plugin draws on.

use super::link::HostLink;
use super::{Font, Sprite};
use crate::abi::{self, Text};

/// The [`depth`](Canvas::depth) value of sky pixels. No other pixel has this value.
pub const SKY_DEPTH: u16 = abi::PILASTER_SKY_DEPTH;

/// A frame of palette indices, which may be as small as 1x1. All drawing is clipped to the frame.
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
    pub(super) link: HostLink<'a>,
    pub(super) raw: abi::Canvas,
}

impl<'a> Canvas<'a> {
    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> usize {
        self.raw.width as usize
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> usize {
        self.raw.height as usize
    }

    /// One row of pixels.
    ///
    /// # Panics
    /// Panics if `y` is outside the frame.
    #[inline]
    #[track_caller]
    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        assert!(y < self.height(), "the frame has no row {y}");
        // SAFETY: the row is inside the frame, and the game accesses the frame only through `&mut self` methods.
        unsafe { std::slice::from_raw_parts_mut(self.raw.pixels.add(y * self.raw.stride as usize), self.width()) }
    }

    /// Sets one pixel, if it is inside the frame.
    #[inline]
    pub fn set_pixel(&mut self, x: usize, y: usize, colour: u8) {
        if x < self.width() && y < self.height() {
            self.row_mut(y)[x] = colour;
        }
    }

    /// The rows from top to bottom.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let width = self.width();
        let stride = self.raw.stride as usize;
        // SAFETY: the buffer extends to the end of the last row, and the game accesses it only through `&mut self`
        // methods.
        let pixels = unsafe { std::slice::from_raw_parts_mut(self.raw.pixels, (self.height() - 1) * stride + width) };
        pixels.chunks_mut(stride).map(move |row| &mut row[..width])
    }

    /// The depth buffer: each world pixel's distance in front of the camera in map units, in rows of `width`. Returns
    /// `None` unless this plugin [requested it](super::Scene::request_depth) in this frame, and the renderer
    /// supplies one. The game's own renderers and plugins' renderers always do.
    pub fn depth(&self) -> Option<&'a [u16]> {
        // SAFETY: there is one depth value per pixel, and the values do not change during the callback.
        Some(unsafe { abi::slice(self.raw.depth, self.width() * self.height()) }).filter(|depth| !depth.is_empty())
    }

    /// The depth buffer for [`render_world`](super::Plugin::render_world) to fill, in rows of `width`. It starts as
    /// zeros. Returns `None` in `draw`, and when no plugin has requested depth.
    pub fn depth_mut(&mut self) -> Option<&mut [u16]> {
        let count = self.width() * self.height();
        let first = self.raw.depth_to_write;
        // SAFETY: there is one depth value per pixel, and the game does not access them during the callback.
        (!first.is_null()).then(|| unsafe { std::slice::from_raw_parts_mut(first, count) })
    }

    /// The palette used to show this frame only. Changing the palette tints everything, with no per-pixel cost.
    pub fn colours_mut(&mut self) -> &mut [[u8; 3]; 256] {
        // SAFETY: the palette has 256 colours, and the game does not access them during the callback.
        unsafe { &mut *self.raw.palette.cast() }
    }

    /// Draws a sprite with its top left corner at `x`, `y`.
    pub fn draw_sprite(&mut self, sprite: Sprite, x: f32, y: f32) {
        call!(self.link, draw_sprite(&sprite, x, y));
    }

    /// Like [`draw_sprite`](Self::draw_sprite), for one rectangle of the picture: its x, y, width and height.
    pub fn draw_sprite_part(&mut self, sprite: Sprite, part: [u32; 4], x: f32, y: f32) {
        call!(self.link, draw_sprite_part(&sprite, part.as_ptr(), x, y));
    }

    /// Fills a rectangle.
    pub fn fill_rect(&mut self, x: i32, y: i32, width: u32, height: u32, colour: u8) {
        call!(self.link, fill_rect(x, y, width, height, colour));
    }

    /// Draws a line, including both end points.
    pub fn draw_line(&mut self, from: [i32; 2], to: [i32; 2], thickness: u32, colour: u8) {
        call!(self.link, draw_line(from[0], from[1], to[0], to[1], thickness, colour));
    }

    /// Draws text with its top left corner at `x`, `y`. [`text_size`](crate::text_size) returns the size of the text.
    pub fn draw_text(&mut self, x: i32, y: i32, text: &str, scale: u32, colour: u8) {
        call!(self.link, draw_text(x, y, Text::new(text), scale, colour));
    }

    /// Draws one line in one of the game's own fonts, with capitals `height` pixels high. If the game has no such font,
    /// that of [`draw_text`](Self::draw_text) is used, in `colour` with a black outline. A game's own font keeps its
    /// own colours.
    /// [`World::game_text_width`](super::World::game_text_width) measures the line.
    pub fn draw_game_text(&mut self, x: f32, y: f32, text: &str, font: Font, height: f32, colour: u8) {
        call!(self.link, draw_game_text(x, y, Text::new(text), font as u32, height, colour));
    }

    /// Remaps each pixel of a rectangle through a lookup table, such as one from
    /// [`Palette::tint`](crate::Palette::tint). This method uses the game's SIMD code.
    pub fn recolour(&mut self, x: i32, y: i32, width: u32, height: u32, table: &[u8; 256]) {
        call!(self.link, recolour(x, y, width, height, table.as_ptr()));
    }

    /// Remaps each pixel through one of up to 256 lookup tables, chosen by the pixel's depth. The tables divide the
    /// distance from the camera to `reach` map units evenly, and each covers at least one unit. The last table also
    /// covers everything farther away. This method needs the [`depth`](Self::depth) buffer.
    pub fn recolour_by_depth(&mut self, tables: &[[u8; 256]], reach: f32) {
        call!(self.link, recolour_by_depth(tables.as_ptr().cast(), tables.len(), reach));
    }
}
