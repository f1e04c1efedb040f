//! The photo mode: a free camera that the player flies with their usual controls, while the game is paused.

use pilaster_api::plugin::{Action, Camera, Canvas, Setup, World};
use pilaster_api::text_size;

/// In map units a second.
const SPEED: f32 = 220.0;
/// The camera stays this far from walls, in map units.
const CLEARANCE: f32 = 6.0;
/// Holding a zoom key for one second multiplies the zoom by this.
const ZOOM_RATE: f32 = 2.0;
const HINT: &str = "Photo mode: walk to fly, zoom as in the automap";
/// The hint goes after this long, so that it is not in the photo.
const HINT_SECONDS: f32 = 2.5;

pub struct PhotoMode {
    /// The game's own actions, in opposite pairs: forward and back, left and right, and zoom in and out.
    controls: [[Action; 2]; 3],
    /// `None` while the photo mode is closed.
    camera: Option<Camera>,
    seconds_open: f32,
}

impl PhotoMode {
    pub fn new(setup: &mut Setup<'_>) -> Self {
        let names = [["forward", "back"], ["strafe_left", "strafe_right"], ["zoom_in", "zoom_out"]];
        Self { controls: names.map(|pair| pair.map(|name| setup.game_action(name))), camera: None, seconds_open: 0.0 }
    }

    pub fn is_open(&self) -> bool {
        self.camera.is_some()
    }

    pub fn close(&mut self) {
        self.camera = None;
    }

    /// The free camera begins at `present`.
    pub fn toggle(&mut self, present: Camera) {
        self.camera = if self.is_open() { None } else { Some(present) };
        self.seconds_open = 0.0;
    }

    /// Moves the camera by one frame's input, and returns it.
    pub fn fly(&mut self, world: &World<'_>) -> Option<Camera> {
        let camera = self.camera.as_mut()?;
        // Game time stands still in a pause, so this uses real time.
        let seconds = world.real_delta_seconds();
        self.seconds_open += seconds;
        let [ahead, left, zoom] = self.controls.map(|[more, less]| (world.level(more) - world.level(less)) * seconds);
        let [turn, look] = world.look_input();
        camera.zoom = (camera.zoom * ZOOM_RATE.powf(zoom)).clamp(0.5, 6.0);
        camera.angle += turn / camera.zoom;
        camera.pitch = (camera.pitch + look / camera.zoom).clamp(-0.9, 0.9);

        // Each axis moves on its own, so that the camera slides along a wall that it meets.
        let goal = camera.point([SPEED * ahead, SPEED * left, 0.0]);
        for axis in 0..3 {
            let mut probe = camera.position;
            probe[axis] = goal[axis] + CLEARANCE.copysign(goal[axis] - camera.position[axis]);
            if world.trace(camera.position, probe).is_none() {
                camera.position[axis] = goal[axis];
            }
        }
        Some(*camera)
    }

    pub fn draw_hint(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        if self.seconds_open > HINT_SECONDS {
            return;
        }
        let scale = (canvas.height() as u32 / 340).max(1);
        let [width, height] = text_size(HINT, scale);
        let left = (canvas.width() as i32 - width as i32) / 2;
        let top = canvas.height() as i32 - 4 * height as i32;
        let margin = 2 * scale;
        let [black, white] = [[0, 0, 0], [240, 232, 210]].map(|colour| world.palette().nearest(colour));
        canvas.fill_rect(left - margin as i32, top - margin as i32, width + 2 * margin, height + margin, black);
        canvas.draw_text(left, top, HINT, scale, white);
    }
}
