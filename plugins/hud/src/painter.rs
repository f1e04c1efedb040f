//! Draws in dots and not in pixels, so that the HUD looks the same at every frame size.

use pilaster_api::plugin::{Canvas, Font, PictureId, World};

/// At size 1 the frame is this many dots high, unless that would leave it fewer than this many across.
const FRAME_DOTS: f32 = 400.0;
/// The built-in font is sharp only at whole multiples of this height, in pixels.
const FONT_PIXELS: f32 = 7.0;

/// Which point of a line of text its position gives.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Middle,
    Right,
}

pub struct Painter<'a, 'frame> {
    /// The frame's size in dots.
    pub width: f32,
    pub height: f32,
    world: &'a World<'a>,
    canvas: &'a mut Canvas<'frame>,
    shade: &'a [u8; 256],
    pixels_per_dot: [f32; 2],
}

impl<'a, 'frame> Painter<'a, 'frame> {
    pub fn new(world: &'a World<'a>, canvas: &'a mut Canvas<'frame>, shade: &'a [u8; 256], size: f32) -> Self {
        let [width, height] = [canvas.width() as f32, canvas.height() as f32];
        // A small frame has larger dots, because its text cannot be any smaller than the font's own pixels.
        let down = (size * height.min(width) / FRAME_DOTS).max(0.8);
        let across = down * world.pixel_aspect();
        Self { width: width / across, height: height / down, world, canvas, shade, pixels_per_dot: [across, down] }
    }

    fn to_pixels(&self, dots: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (dots[axis] * self.pixels_per_dot[axis]).round())
    }

    /// Where a point of the world is seen, in dots.
    pub fn place_of(&self, point: [f32; 3]) -> Option<[f32; 2]> {
        let seen = self.world.project(point)?;
        Some([seen.x.round() / self.pixels_per_dot[0], seen.y.round() / self.pixels_per_dot[1]])
    }

    pub fn fill(&mut self, corner: [f32; 2], size: [f32; 2], colour: [u8; 3]) {
        let [x, y] = self.to_pixels(corner);
        let [width, height] = self.to_pixels(size).map(|pixels| pixels.max(1.0) as u32);
        self.canvas.fill_rect(x as i32, y as i32, width, height, self.world.palette().nearest(colour));
    }

    pub fn darken(&mut self, corner: [f32; 2], size: [f32; 2]) {
        let [x, y] = self.to_pixels(corner);
        let [width, height] = self.to_pixels(size);
        self.canvas.recolour(x as i32, y as i32, width as u32, height as u32, self.shade);
    }

    /// Draws one of the game's pictures in a square of `side` dots. Returns false if the game has no such picture.
    pub fn icon(&mut self, id: Option<PictureId>, middle: [f32; 2], side: f32) -> bool {
        let Some(picture) = id.and_then(|id| self.world.picture(id)) else { return false };
        let [across, down] = self.pixels_per_dot.map(|pixels| pixels * side / picture.width.max(picture.height) as f32);
        let [x, y] = self.to_pixels(middle);
        self.canvas.draw_sprite(picture.sprite().stretch(across, down).centred(), x, y);
        true
    }

    pub fn text(&mut self, top: [f32; 2], align: Align, text: &str, font: Font, height: f32, colour: [u8; 3]) {
        let height = self.text_height(height);
        let [x, y] = self.to_pixels(top);
        let x = x - align.share() * self.world.game_text_width(text, font, height);
        self.canvas.draw_game_text(x.round(), y, text, font, height, self.world.palette().nearest(colour));
    }

    /// Draws small text on a dark strip.
    pub fn label(&mut self, [x, y]: [f32; 2], align: Align, text: &str, colour: [u8; 3]) {
        let pixels = self.world.game_text_width(text, Font::Text, self.text_height(crate::SMALL_TEXT));
        let width = pixels / self.pixels_per_dot[0] + 8.0;
        let left = x - align.share() * width;
        self.darken([left, y], [width, crate::LINE_HEIGHT - 1.0]);
        self.text([left + 4.0, y + 2.0], Align::Left, text, Font::Text, crate::SMALL_TEXT, colour);
    }

    fn text_height(&self, dots: f32) -> f32 {
        (dots * self.pixels_per_dot[1] / FONT_PIXELS).round().max(1.0) * FONT_PIXELS
    }
}

impl Align {
    /// The share of the text's width that lies to the left of its position.
    fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Middle => 0.5,
            Self::Right => 1.0,
        }
    }
}
