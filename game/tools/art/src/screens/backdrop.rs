//! A full-screen picture in full colour, and the effects of light that are painted over it.

use super::VERTICAL_STRETCH;
use crate::noise::{hash, plane_noise};
use crate::paint::{FloatRgb, Image, add, mix, scale, smoothstep};
use crate::sprites::sculpture::hypot;
use crate::textures::shapes::Disc;
use crate::textures::sketch::FigureDrawing;

pub const WIDTH: usize = 1152;
pub const HEIGHT: usize = 400;
pub const MIDDLE: f32 = WIDTH as f32 / 2.0;

pub struct Backdrop {
    /// The pixels, row by row from the top. A channel may be above 255, which makes the pixel bloom.
    pub pixels: Vec<FloatRgb>,
}

/// Returns the distance on the screen from a disc's centre to a pixel, in units of the disc's radius.
pub fn relative_distance(disc: Disc, x: f32, y: f32) -> f32 {
    hypot(x - disc.x, (y - disc.y) * VERTICAL_STRETCH) / disc.radius
}

impl Backdrop {
    /// Makes a picture by calling `pixel` with the coordinates of each pixel's centre.
    pub fn paint(pixel: impl Fn(f32, f32) -> FloatRgb) -> Self {
        let mut backdrop = Self { pixels: vec![[0.0; 3]; WIDTH * HEIGHT] };
        backdrop.repaint(|x, y, _| pixel(x, y));
        backdrop
    }

    /// Replaces each pixel. `change` is given the pixel's centre and its colour so far.
    pub fn repaint(&mut self, change: impl Fn(f32, f32, FloatRgb) -> FloatRgb) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            *pixel = change((index % WIDTH) as f32 + 0.5, (index / WIDTH) as f32 + 0.5, *pixel);
        }
    }

    /// Returns the pixel that contains a point, or the nearest one if the point is outside the picture.
    pub fn pixel(&self, x: f32, y: f32) -> FloatRgb {
        self.pixels[(y as usize).min(HEIGHT - 1) * WIDTH + (x as usize).min(WIDTH - 1)]
    }

    /// Copies an image so that the middle of its bottom edge is at `[centre, bottom]`.
    pub fn paste(&mut self, image: &Image, [centre, bottom]: [f32; 2]) {
        let left = centre - image.width as f32 / 2.0;
        let top = bottom - image.height as f32;
        self.repaint(|x, y, colour| image.pixel(x - left, y - top).unwrap_or(colour));
    }

    /// Paints a drawing as a silhouette with smooth edges.
    pub fn silhouette(&mut self, drawing: &FigureDrawing, ink: FloatRgb, opacity: f32) {
        self.repaint(|x, y, colour| {
            let samples = [[-0.1, -0.4], [0.4, -0.1], [0.1, 0.4], [-0.4, 0.1]];
            let covered = samples.iter().filter(|[right, down]| drawing.sample(x + right, y + down).is_some());
            mix(colour, ink, opacity * covered.count() as f32 / 4.0)
        });
    }

    /// Adds a round glow, which fades to nothing at the edge of the disc.
    pub fn glow(&mut self, disc: Disc, light: FloatRgb) {
        self.repaint(|x, y, colour| add(colour, scale(light, (1.0 - relative_distance(disc, x, y)).max(0.0).powi(3))));
    }

    /// Adds a streaked shaft of light, which fades on its way from one disc to the other.
    pub fn shaft(&mut self, from: Disc, to: Disc, light: FloatRgb, seed: u32) {
        let length = hypot(to.x - from.x, to.y - from.y);
        let run = (to.x - from.x) / length;
        let fall = (to.y - from.y) / length;
        self.repaint(|x, y, colour| {
            let along = ((x - from.x) * run + (y - from.y) * fall) / length;
            if !(0.0..1.0).contains(&along) {
                return colour;
            }
            let across = ((x - from.x) * fall - (y - from.y) * run) / (from.radius + (to.radius - from.radius) * along);
            let streaks =
                0.7 + 0.3 * plane_noise(across * 3.5, along, seed) + 0.14 * plane_noise(across * 11.0, along, seed + 1);
            let fade = smoothstep(0.0, 0.06, along) * (1.0 - along);
            add(colour, scale(light, streaks * fade * smoothstep(1.0, 0.55, across.abs())))
        });
    }

    /// Scatters specks of light over a disc, such as sparks or dust. They are densest near its centre.
    pub fn specks(&mut self, disc: Disc, density: f32, light: FloatRgb, seed: u32) {
        self.repaint(|x, y, colour| {
            let is_speck = hash(x as i32, y as i32, seed) < density * (1.0 - relative_distance(disc, x, y));
            if is_speck { add(colour, scale(light, 0.3 + 0.7 * hash(x as i32, y as i32, seed + 1))) } else { colour }
        });
    }

    /// Spreads the light of the brightest pixels over their neighbours.
    pub fn bloom(&mut self, strength: f32) {
        let mut halo = Self::paint(|x, y| {
            let colour = self.pixel(x, y);
            scale(colour, smoothstep(190.0, 300.0, colour.into_iter().fold(0.0, f32::max)))
        });
        for step in [1.0, 2.0, 5.0] {
            halo = halo.blurred(step, 0.0).blurred(0.0, step);
            self.repaint(|x, y, colour| add(colour, scale(halo.pixel(x, y), strength / 3.0)));
        }
    }

    /// Averages seven pixels along a line. The arguments are the step from one pixel to the next.
    fn blurred(&self, right: f32, down: f32) -> Self {
        Self::paint(|x, y| {
            let taps = (-3..=3_i8).map(f32::from).map(|tap| self.pixel(x + right * tap, y + down * tap));
            scale(taps.fold([0.0; 3], add), 1.0 / 7.0)
        })
    }

    /// Fades the far sides of the picture towards `shadow`.
    pub fn vignette(&mut self, shadow: FloatRgb, strength: f32) {
        self.repaint(|x, y, colour| {
            let distance = hypot((x - MIDDLE) / MIDDLE, (y - 190.0) / 420.0);
            mix(colour, shadow, strength * smoothstep(0.4, 1.15, distance))
        });
    }

    /// Fades the bottom third towards `shadow`, so that text is easy to read there.
    pub fn shade_caption(&mut self, shadow: FloatRgb) {
        self.repaint(|_, y, colour| mix(colour, shadow, 0.82 * smoothstep(252.0, 318.0, y)));
    }
}
