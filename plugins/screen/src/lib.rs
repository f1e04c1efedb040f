//! Full-screen effects. Scanlines use a lookup table. The underwater effect shifts rows and tints the palette.

use std::f64::consts::TAU;

use pilaster_api::plugin::{Canvas, Plugin, Result, Setup, World};

/// Effects are sized as if the frame had this many rows.
const REFERENCE_HEIGHT: usize = 270;
const WATER_TINT: [f32; 3] = [0.3, 0.8, 0.95];

#[derive(Clone)]
enum ScreenEffect {
    Scanlines,
    Underwater,
}

struct ScreenPlugin {
    effect: ScreenEffect,
    strength: f32,
    darker: [u8; 256],
}

impl Plugin for ScreenPlugin {
    /// These effects are drawn after anything that other plugins add to the world.
    const ORDER: i32 = 20;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        let effect =
            setup.choice("effect", &[("scanlines", ScreenEffect::Scanlines), ("underwater", ScreenEffect::Underwater)]);
        let strength = setup.number("strength", 0.5, 0.0..=1.0);
        Ok(Self { effect, strength, darker: setup.palette().tint([0; 3], 0.7 * strength) })
    }

    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        match self.effect {
            ScreenEffect::Scanlines => self.darken_lines(canvas),
            ScreenEffect::Underwater => self.ripple(canvas, world.seconds()),
        }
    }
}

impl ScreenPlugin {
    fn darken_lines(&self, canvas: &mut Canvas<'_>) {
        let period = (canvas.height() / REFERENCE_HEIGHT).max(2);
        for y in (0..canvas.height()).step_by(period) {
            canvas.recolour(0, y as i32, canvas.width() as u32, period as u32 / 2, &self.darker);
        }
    }

    fn ripple(&self, canvas: &mut Canvas<'_>, seconds: f64) {
        let width = canvas.width();
        let row_scale = canvas.height() as f64 / REFERENCE_HEIGHT as f64;
        for (y, row) in canvas.rows_mut().enumerate() {
            let wave = |lines: f64, speed: f64| (TAU * (y as f64 / row_scale / lines + seconds * speed)).sin();
            let shift = (wave(70.0, 0.4) + 0.4 * wave(23.0, -0.7)) * 4.0 * row_scale * f64::from(self.strength);
            let kept = width.saturating_sub(shift.abs() as usize);
            if shift > 0.0 { row.copy_within(..kept, width - kept) } else { row.copy_within(width - kept.., 0) }
        }
        for colour in canvas.colours_mut() {
            for (channel, water) in colour.iter_mut().zip(WATER_TINT) {
                let dry = f32::from(*channel);
                let wet = (dry * 0.8 + 50.0 * water) * water;
                *channel = (dry + (wet - dry) * self.strength.sqrt()) as u8;
            }
        }
    }
}

pilaster_api::export_plugin!(ScreenPlugin);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::Harness;

    use super::*;

    #[test]
    fn scanlines_darken_half_the_rows() {
        let mut harness = Harness::<ScreenPlugin>::new(&[]).unwrap();
        harness.frame(10, 1080, 0.0);
        assert_eq!(harness.changed_pixels(), 10 * 540);
        assert!(harness.colour_at(0, 0) < harness.colour_at(0, 2));
    }

    #[test]
    fn underwater_is_blue_by_its_palette_alone() {
        let mut harness = Harness::<ScreenPlugin>::new(&[("effect", "underwater".into())]).unwrap();
        harness.frame(1, 2000, 1.0);
        let [red, _, blue] = harness.colour_at(0, 0);
        assert!(blue > red + 30 && harness.pixels().iter().all(|&index| index == harness.pixels()[0]));
    }
}
