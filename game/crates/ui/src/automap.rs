//! The map from above, as far as the player has seen it, with north at the top.

use std::fmt::Write;

use pilaster_api::world::{Line, LineAction, LineId, Tally};
use pilaster_api::{Frame, Overlay, OverlayContext, World};
use raster::Kernels;

use crate::backdrop::dim;
use crate::canvas::{GOLD, STRETCH, UiCanvas};
use crate::label::TEXT_COLOUR;
use crate::lettering::Font;

const FLOOR_STEP: [u8; 3] = [150, 120, 80];
const CEILING_STEP: [u8; 3] = [80, 90, 100];
const EXIT: [u8; 3] = [110, 230, 110];
const TELEPORTER: [u8; 3] = [70, 226, 240];
/// The corners of the player's arrow, in map units ahead and to the left.
const ARROW: [[f64; 2]; 4] = [[28.0, 0.0], [-18.0, 18.0], [-8.0, 0.0], [-18.0, -18.0]];
/// Zooms are in dots for each map unit.
const USUAL_ZOOM: f64 = 0.16;
const LEAST_ZOOM: f64 = 0.01;
const MOST_ZOOM: f64 = 1.5;
/// How many times the zoom doubles while its key is held for a second.
const ZOOM_RATE: f64 = 1.6;

pub struct Automap {
    /// The share of the frame's height that a status bar covers. The caption goes above that.
    pub status_bar_share: f64,
    kernels: Kernels,
    zoom: f64,
    /// Kept between frames, so that writing it allocates nothing.
    caption: String,
}

impl Automap {
    pub fn new(kernels: Kernels) -> Self {
        let caption = String::with_capacity(256);
        Self { status_bar_share: 0.0, kernels, zoom: USUAL_ZOOM, caption }
    }

    /// Zooms as if the key to zoom in had been held for so many seconds. A negative time zooms out.
    pub fn zoom_in(&mut self, seconds: f64) {
        self.zoom = (self.zoom * (ZOOM_RATE * seconds).exp2()).clamp(LEAST_ZOOM, MOST_ZOOM);
    }

    /// The pixel for a point that is so far east and north of the player.
    fn pixel(&self, canvas: &UiCanvas<'_, '_>, [east, north]: [f64; 2]) -> [i32; 2] {
        canvas.pixel([canvas.size[0] / 2.0 + STRETCH * east * self.zoom, canvas.size[1] / 2.0 - north * self.zoom])
    }

    fn draw_lines(&self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>, thickness: u32) {
        let [eye_x, eye_y, _] = world.camera().position;
        let palette = world.palette();
        let [wall, floor_step, ceiling_step] =
            [TEXT_COLOUR, FLOOR_STEP, CEILING_STEP].map(|colour| palette.nearest(colour));
        for id in (0..world.line_count()).map(LineId).filter(|&id| world.is_on_automap(id)) {
            let Some(line) = world.line(id) else { continue };
            let (colour, thickness) = match line_style(world, id, &line) {
                Some(LineStyle::Marked(colour)) => (palette.nearest(colour), 2 * thickness),
                Some(LineStyle::Wall) => (wall, thickness),
                Some(LineStyle::FloorStep) => (floor_step, thickness),
                Some(LineStyle::CeilingStep) => (ceiling_step, thickness),
                None => continue,
            };
            let [from, to] = [line.start, line.end].map(|[x, y]| self.pixel(canvas, [x - eye_x, y - eye_y]));
            canvas.frame.draw_line(from, to, thickness, colour);
        }
    }

    fn draw_arrow(&self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>, thickness: u32) {
        let (sine, cosine) = world.camera().angle.sin_cos();
        let size = (0.25 / self.zoom).max(1.0);
        let corners = ARROW.map(|[ahead, left]| {
            self.pixel(canvas, [(ahead * cosine - left * sine) * size, (ahead * sine + left * cosine) * size])
        });
        let colour = world.palette().nearest(GOLD);
        for (index, &corner) in corners.iter().enumerate() {
            canvas.frame.draw_line(corner, corners[(index + 1) % corners.len()], thickness, colour);
        }
    }

    fn draw_caption(&mut self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>) {
        let Tally { kills, secrets, .. } = world.tally();
        let title = world.map_title();
        self.caption.clear();
        write!(
            self.caption,
            "{title}\nKills {}/{}  Secrets {}/{}",
            kills.count, kills.total, secrets.count, secrets.total
        )
        .expect("a string accepts any text");
        let top = [canvas.size[0] / 2.0, canvas.size[1] * (1.0 - self.status_bar_share) - 44.0];
        Font::of(world).write(canvas, top, &self.caption, 1.4, GOLD);
    }
}

impl Overlay for Automap {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        dim(frame, world, self.kernels);
        let mut canvas = UiCanvas::for_world(frame, world);
        let thickness = canvas.pixels_per_dot[1].round().max(1.0) as u32;
        self.draw_lines(&mut canvas, world, thickness);
        self.draw_arrow(&mut canvas, world, thickness);
        self.draw_caption(&mut canvas, world);
    }
}

enum LineStyle {
    /// A lock, an exit or a teleporter, with its colour.
    Marked([u8; 3]),
    Wall,
    FloorStep,
    CeilingStep,
}

/// Gives `None` for an opening with no change of height, which is not drawn.
fn line_style(world: World<'_>, id: LineId, line: &Line) -> Option<LineStyle> {
    match world.line_action(id) {
        Some(LineAction::Locked(colour)) => return Some(LineStyle::Marked(colour)),
        _ if line.is_secret => return Some(LineStyle::Wall),
        Some(LineAction::Exit) => return Some(LineStyle::Marked(EXIT)),
        Some(LineAction::Teleporter) => return Some(LineStyle::Marked(TELEPORTER)),
        _ => {}
    }
    let front = world.sector(line.front.sector)?;
    let Some(back) = line.back.and_then(|side| world.sector(side.sector)) else { return Some(LineStyle::Wall) };
    // A shut door is drawn as a wall, or the map would give secret doors away.
    if line.blocks_sight || front.ceiling <= front.floor || back.ceiling <= back.floor {
        Some(LineStyle::Wall)
    } else if line.blocks_movement || front.floor != back.floor {
        Some(LineStyle::FloorStep)
    } else {
        (front.ceiling != back.ceiling).then_some(LineStyle::CeilingStep)
    }
}
