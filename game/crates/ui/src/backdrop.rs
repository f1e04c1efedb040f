//! What lies behind a card or the automap: a game's own picture, or the world made darker.

use pilaster_api::world::Picture;
use pilaster_api::{Frame, Overlay, OverlayContext, World};
use raster::Kernels;

use crate::canvas::{CLASSIC_SCREEN, UiCanvas};

/// A picture no wider than this is a tile.
const WIDEST_TILE: usize = 128;
/// The shortest side of a tile, in dots.
const SMALLEST_TILE: f64 = 32.0;
/// Which of the 32 light tables dims the world.
const DIMMING_TABLE: usize = 22;

/// Darkens the whole frame, so that text and lines can be read over it.
pub fn dim(frame: &mut Frame<'_>, world: World<'_>, kernels: Kernels) {
    let table = &world.light_tables()[DIMMING_TABLE];
    for row in frame.rows_mut() {
        kernels.recolour(row, table);
    }
}

/// Whether a picture is small enough to be repeated.
pub fn is_tile(picture: &Picture) -> bool {
    picture.width <= WIDEST_TILE
}

/// How many dots each pixel of a backdrop covers. The picture's middle, in the shape of Doom's screen, is always in view.
pub(crate) fn backdrop_scale(canvas: &UiCanvas<'_, '_>, picture: &Picture) -> f64 {
    canvas.classic_scale() * CLASSIC_SCREEN[1] / picture.height as f64
}

/// Covers the whole frame. A tile is repeated, and any other picture is centred on black, whatever its width.
pub struct Backdrop<'a> {
    pub picture: &'a Picture,
}

impl Overlay for Backdrop<'_> {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let mut canvas = UiCanvas::for_world(frame, context.world());
        let picture = self.picture;
        canvas.fill([0.0; 2], canvas.size, [0; 3]);
        if !is_tile(picture) {
            let middle = canvas.size.map(|side| side / 2.0);
            canvas.centred(picture, middle, backdrop_scale(&canvas, picture));
            return;
        }
        let tile_width = (picture.width as f64 * canvas.classic_scale()).max(SMALLEST_TILE);
        let scale = tile_width / picture.width as f64;
        let tile_height = (picture.height as f64 * scale).max(SMALLEST_TILE);
        // The tiles overlap by a dot, so that rounding leaves no seam.
        let steps = [tile_width - 1.0, tile_height - 1.0];
        let [columns, rows] = [0, 1].map(|axis| (canvas.size[axis] / steps[axis]).ceil() as u32);
        for column in 0..columns {
            for row in 0..rows {
                let corner = [f64::from(column) * steps[0], f64::from(row) * steps[1]];
                canvas.picture(picture, 0..picture.width, corner, scale, None);
            }
        }
    }
}
