//! Full-colour images, and the few operations that all the drawing code uses.

/// Red, green and blue, from 0 to 255.
pub type FloatRgb = [f32; 3];

pub struct Image {
    pub width: usize,
    pub height: usize,
    /// The pixels, row by row from the top. `None` is a transparent pixel.
    pub pixels: Vec<Option<FloatRgb>>,
    /// The range of the ordered dither, in colour levels, when the image is converted to the palette.
    pub dither: f32,
}

/// A point on the surface that `Image::relief` renders.
pub struct ReliefPoint {
    pub colour: FloatRgb,
    pub elevation: f32,
}

impl Image {
    /// Makes an image by calling `pixel` with the coordinates of each pixel's centre.
    pub fn paint(width: usize, height: usize, pixel: impl Fn(f32, f32) -> Option<FloatRgb>) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            for x in 0..width {
                pixels.push(pixel(x as f32 + 0.5, y as f32 + 0.5));
            }
        }
        Self { width, height, pixels, dither: 4.0 }
    }

    /// Renders a tiling surface, lit from the top left. `surface` gives the colour and height at each point.
    pub fn relief(width: usize, height: usize, surface: impl Fn(f32, f32) -> Option<ReliefPoint>) -> Self {
        let at = |x: f32, y: f32| surface(x.rem_euclid(width as f32), y.rem_euclid(height as f32));
        Self::paint(width, height, |x, y| {
            let ReliefPoint { colour, elevation } = at(x, y)?;
            let rise = |dx: f32, dy: f32| at(x + dx, y + dy).map_or(-2.0, |other| other.elevation - elevation);
            let facing = (rise(0.6, 0.0) - rise(-0.6, 0.0)) * 0.6 + rise(0.0, 0.6) - rise(0.0, -0.6);
            let shadow = (rise(-1.5, -2.0) - 1.0).clamp(0.0, 2.0);
            Some(scale(colour, (1.0 + 0.17 * facing).clamp(0.5, 1.3) - 0.1 * shadow))
        })
    }

    /// Returns the pixel that contains a point, or `None` if it is transparent or the point is outside the image.
    pub fn pixel(&self, x: f32, y: f32) -> Option<FloatRgb> {
        let is_inside = (0.0..self.width as f32).contains(&x) && (0.0..self.height as f32).contains(&y);
        if is_inside { self.pixels[y as usize * self.width + x as usize] } else { None }
    }

    pub fn undithered(self) -> Self {
        Self { dither: 0.0, ..self }
    }
}

pub const fn scale([red, green, blue]: FloatRgb, factor: f32) -> FloatRgb {
    [red * factor, green * factor, blue * factor]
}

pub fn add(first: FloatRgb, second: FloatRgb) -> FloatRgb {
    [0, 1, 2].map(|channel| first[channel] + second[channel])
}

/// Returns the colour of a surface under a coloured light. White light leaves the surface as it is.
pub fn lit(surface: FloatRgb, light: FloatRgb) -> FloatRgb {
    [0, 1, 2].map(|channel| surface[channel] * light[channel] / 255.0)
}

/// Rises smoothly from 0 to 1 as `at` goes from `from` to `to`. `from` may be the greater of the two.
pub fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let fraction = ((at - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

pub fn mix(from: FloatRgb, to: FloatRgb, amount: f32) -> FloatRgb {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * amount.clamp(0.0, 1.0))
}

/// Interpolates through the evenly spaced colours in `stops` as `amount` goes from 0 to 1.
pub fn gradient(stops: &[FloatRgb], amount: f32) -> FloatRgb {
    let position = amount.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let first = (position as usize).min(stops.len() - 2);
    mix(stops[first], stops[first + 1], position - first as f32)
}
