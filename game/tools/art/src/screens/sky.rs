//! A sky with a low sun, clouds, stars and distant islands.

use super::backdrop::relative_distance;
use crate::noise::{hash, plane_fractal};
use crate::paint::{FloatRgb, add, gradient, mix, scale, smoothstep};
use crate::palette::{DUSK, FIRE, LAPIS};
use crate::textures::shapes::Disc;

/// The colours of the evening, from night to the glow round the sun. They follow the palette's ramps.
pub const EVENING: [FloatRgb; 8] =
    [scale(LAPIS, 0.12), scale(LAPIS, 0.3), DUSK[0], DUSK[1], DUSK[2], DUSK[3], DUSK[4], [255.0, 240.0, 186.0]];

pub struct Sky {
    /// The sky's colours, from the darkest to the brightest.
    pub colours: &'static [FloatRgb],
    /// The row of the horizon.
    pub horizon: f32,
    pub sun: Disc,
    /// The islands on the horizon. Each is given as its column, its height and half its width.
    pub islands: &'static [Disc],
    pub seed: u32,
}

impl Sky {
    /// Returns the colour of the clear air, without clouds or the sun's disc.
    pub fn air(&self, x: f32, y: f32) -> FloatRgb {
        gradient(self.colours, self.brightness(x, y))
    }

    pub fn colour(&self, x: f32, y: f32) -> FloatRgb {
        let clear = self.brightness(x, y);
        let from_sun = relative_distance(self.sun, x, y);
        let cloud = self.cloud(x, y);
        let cover = smoothstep(0.03, 0.16, cloud);
        // The low sun lights a cloud from below, where the cloud thins out downwards.
        let underside = ((cloud - self.cloud(x, y + 3.0)) * 7.0).clamp(-0.3, 1.0);
        let cloudy = clear * (0.8 - cloud * 0.25) + underside * (0.08 + 0.26 * clear);
        let mut colour = gradient(self.colours, clear + (cloudy - clear) * cover);
        if hash(x as i32, y as i32, self.seed) < 0.004 {
            let twinkle = hash(x as i32, y as i32, self.seed + 1).powi(3) * smoothstep(0.42, 0.15, clear);
            colour = add(colour, scale([170.0, 176.0, 180.0], twinkle * (1.0 - cover)));
        }
        colour = mix(colour, scale(FIRE[3], 1.3), smoothstep(1.06, 0.94, from_sun) * (1.0 - 0.6 * cover));
        for (layer, darkness) in [(0, 0.8), (1, 0.62)] {
            let depth = self.ridge(x, layer) - (self.horizon - y);
            let land = gradient(self.colours, clear * darkness + depth * 0.0008 - 0.04);
            colour = mix(colour, land, depth);
        }
        colour
    }

    /// Returns the clear sky's place among `colours`, from 0 to 1.
    fn brightness(&self, x: f32, y: f32) -> f32 {
        let altitude = ((self.horizon - y) / self.horizon).max(0.0);
        let sunward = (-((x - self.sun.x) / 430.0).powi(2)).exp();
        let halo = (-relative_distance(self.sun, x, y) / 4.5).exp();
        0.06 + (0.56 + 0.24 * sunward) * (-altitude * 1.55).exp() + 0.24 * halo
    }

    /// Returns the density of cloud. The sky is clear where it is negative.
    fn cloud(&self, x: f32, y: f32) -> f32 {
        let altitude = (self.horizon - y).max(0.0) + 50.0;
        let across = (x - self.sun.x) / (altitude + 130.0) * 1.7;
        let up = altitude.ln() * 8.0 + across * 0.25;
        let wisps = 0.5 * plane_fractal(across * 4.0, up * 1.5, self.seed + 10);
        plane_fractal(across + wisps * 0.5, up + wisps, self.seed + 20) - 0.1 * smoothstep(150.0, 320.0, altitude)
    }

    /// Returns the height in rows of one layer of the islands. Layer 0 is the further one.
    fn ridge(&self, x: f32, layer: u8) -> f32 {
        let nearness = f32::from(layer);
        let hill =
            |island: &Disc| island.y * smoothstep(1.0, 0.0, (x - island.x - nearness * 40.0).abs() / island.radius);
        let height = self.islands.iter().map(hill).sum::<f32>() * (1.0 - 0.45 * nearness);
        height * (1.0 + 0.7 * plane_fractal(x / 55.0, 0.0, self.seed + 30 + u32::from(layer) * 5)) - 0.5
    }
}
