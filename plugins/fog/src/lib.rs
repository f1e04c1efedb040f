//! Fog that thickens with distance. This plugin shows how to use the depth buffer.

use pilaster_api::plugin::{Canvas, Plugin, Result, Scene, Setup, World};

/// The number of fog densities. More would look no smoother in 256 colours.
const BANDS: usize = 24;

struct Fog {
    /// One lookup table per band, from clear to the thickest fog.
    tables: [[u8; 256]; BANDS],
    distance: f32,
}

impl Plugin for Fog {
    /// Fog is drawn before the effects that other plugins draw in the air.
    const ORDER: i32 = -20;

    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        let colour = setup.colour("colour", [150, 158, 168]);
        let density = setup.number("density", 0.85, 0.0..=1.0);
        let tables = std::array::from_fn(|band| {
            let clear = 1.0 - band as f32 / (BANDS - 1) as f32;
            setup.palette().tint(colour, density * (1.0 - clear * clear))
        });
        Ok(Self { tables, distance: setup.number("distance", 1400.0, 64.0..=32768.0) })
    }

    fn update(&mut self, _world: &World<'_>, scene: &mut Scene<'_>) {
        scene.request_depth();
    }

    fn draw(&mut self, _world: &World<'_>, canvas: &mut Canvas<'_>) {
        canvas.recolour_by_depth(&self.tables, self.distance);
    }
}

pilaster_api::export_plugin!(Fog);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::{Harness, SKY_DEPTH};

    use super::*;

    #[test]
    fn it_is_clear_at_the_eye_and_whole_at_its_distance() {
        let settings = [("colour", "#ffffff".into()), ("density", 1.into()), ("distance", 1000.into())];
        let mut harness = Harness::<Fog>::new(&settings).unwrap();
        let [near, middle, far, sky] = [10, 400, 1000, SKY_DEPTH].map(|depth| {
            harness.set_depth(depth);
            harness.frame(8, 8, 0.0);
            harness.colour_at(4, 4)[0]
        });
        assert_eq!([near, far, sky], [102, 255, 255]);
        assert!(near < middle && middle < far);
    }
}
