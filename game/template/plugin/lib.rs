//! An example plugin: glowing wisps that circle in front of the player. Change anything, and run
//! `cargo build --release` while the game runs.
//!
//! `cargo doc --open --package pilaster-api` shows all that a plugin can do.

use std::f32::consts::TAU;

use pilaster_api::plugin::{Action, Canvas, Picture, Plugin, Result, Scene, Setup, World};

struct Wisps {
    picture: Picture,
    count: i64,
    reverse: Action,
    backwards: bool,
}

impl Plugin for Wisps {
    fn new(setup: &mut Setup<'_>) -> Result<Self> {
        // Settings come from `[plugins.my-plugin]` in config.toml.
        let colour = setup.colour("colour", [255, 150, 30]);
        let picture = setup.make_picture(16, 16, |x, y| {
            let from_middle = (x as f32 - 7.5).hypot(y as f32 - 7.5) / 8.0;
            (from_middle < 1.0).then(|| colour.map(|channel| 255 - (f32::from(255 - channel) * from_middle) as u8))
        })?;
        // Players can rebind this under `[bindings]`, as `my-plugin.reverse`.
        let reverse = setup.action("reverse", &["R"]);
        Ok(Self { picture, count: setup.integer("count", 12, 1..=1000), reverse, backwards: false })
    }

    /// Adds sprites to the world. Walls can hide these sprites.
    fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {
        self.backwards ^= world.was_pressed(self.reverse);
        let camera = world.camera();
        let [x, y, z] = camera.position;
        let [x, y] = [x + 110.0 * camera.angle.cos(), y + 110.0 * camera.angle.sin()];
        let turned = world.seconds() as f32 * if self.backwards { -1.0 } else { 1.0 };
        for index in 0..self.count {
            let angle = turned + TAU * index as f32 / self.count as f32;
            let at = [x + 45.0 * angle.cos(), y + 45.0 * angle.sin(), z + 12.0 * (2.0 * angle).sin()];
            let wisp = self.picture.sprite().centred().light(255);
            scene.add_sprite(wisp.scale(0.6).opacity(0.3), at);
            scene.add_sprite(wisp.scale(0.3), at);
        }
    }

    /// Draws on the finished frame.
    fn draw(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        let text = "Hello from my-plugin!";
        let scale = (canvas.height() as u32 / 240).max(1);
        let [width, _] = pilaster_api::text_size(text, scale);
        let x = (canvas.width() as i32 - width as i32) / 2;
        let y = canvas.height() as i32 / 4;
        canvas.draw_text(x + scale as i32, y + scale as i32, text, scale, world.palette().nearest([0, 0, 0]));
        canvas.draw_text(x, y, text, scale, world.palette().nearest([255, 255, 255]));
    }

    /// Returns the state to keep when the plugin is rebuilt and reloaded.
    fn save(&self) -> Vec<u8> {
        vec![self.backwards.into()]
    }

    fn restore(&mut self, state: &[u8]) {
        self.backwards = state == [1];
    }
}

pilaster_api::export_plugin!(Wisps);

#[cfg(test)]
mod tests {
    use pilaster_api::plugin::Harness;

    use super::*;

    #[test]
    fn more_wisps_cover_more_of_the_frame() {
        let covered = |count: i32| {
            let mut harness = Harness::<Wisps>::new(&[("count", count.into())]).unwrap();
            harness.frame(320, 200, 0.0);
            harness.changed_pixels()
        };
        assert!(covered(20) > covered(2));
    }
}
