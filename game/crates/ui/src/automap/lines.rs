//! Draws the lines that the player has seen, and finds the places that need a sign.

use pilaster_api::World;
use pilaster_api::world::{Line, LineAction, LineId};

use super::signs::{EXIT_COLOUR, Signs};
use super::view::MapView;
use crate::canvas::UiCanvas;
use crate::label::TEXT_COLOUR;

pub const FLOOR_STEP: [u8; 3] = [200, 150, 80];
pub const CEILING_STEP: [u8; 3] = [120, 130, 150];
pub const TELEPORTER: [u8; 3] = [70, 226, 240];

/// The least and the greatest x and y of some points.
#[derive(Clone, Copy)]
pub struct Bounds {
    least: [f64; 2],
    most: [f64; 2],
}

impl Bounds {
    pub fn of(point: [f64; 2]) -> Self {
        Self { least: point, most: point }
    }

    fn include(&mut self, point: [f64; 2]) {
        self.least = [0, 1].map(|axis| self.least[axis].min(point[axis]));
        self.most = [0, 1].map(|axis| self.most[axis].max(point[axis]));
    }

    pub fn nearest_to(self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| point[axis].clamp(self.least[axis], self.most[axis]))
    }
}

enum LineStyle {
    /// A lock, an exit or a teleporter, with its colour.
    Marked([u8; 3]),
    Wall,
    FloorStep,
    CeilingStep,
}

fn seen_lines(world: World<'_>) -> impl Iterator<Item = (LineId, Line)> {
    let seen = (0..world.line_count()).map(LineId).filter(move |&id| world.is_on_automap(id));
    seen.filter_map(move |id| Some((id, world.line(id)?)))
}

/// The ends of a line in pixels, unless the line is wholly to one side of the frame.
fn on_screen(canvas: &UiCanvas<'_, '_>, view: MapView, line: &Line) -> Option<[[i32; 2]; 2]> {
    let [from, to] = [line.start, line.end].map(|point| view.to_canvas(point));
    let reaches = |axis: usize| from[axis].max(to[axis]) >= 0.0 && from[axis].min(to[axis]) <= canvas.size[axis];
    (reaches(0) && reaches(1)).then(|| [canvas.pixel(from), canvas.pixel(to)])
}

fn usual_thickness(canvas: &UiCanvas<'_, '_>) -> u32 {
    canvas.pixels_per_dot[1].round().max(1.0) as u32
}

/// Draws a dark edge for each line, so that the lines stand out from a view that is only a little dimmed.
pub fn draw_edges(canvas: &mut UiCanvas<'_, '_>, world: World<'_>, view: MapView) {
    let black = world.palette().nearest([0; 3]);
    let thickness = usual_thickness(canvas);
    let thickness = thickness + 2 * thickness.div_ceil(2);
    for (id, line) in seen_lines(world) {
        if let Some([from, to]) = on_screen(canvas, view, &line)
            && line_style(world, id, &line).is_some()
        {
            canvas.frame.draw_line(from, to, thickness, black);
        }
    }
}

/// Draws the lines, tells `signs` of each one, and widens `bounds` to hold them all.
pub fn draw(canvas: &mut UiCanvas<'_, '_>, world: World<'_>, view: MapView, signs: &mut Signs, bounds: &mut Bounds) {
    let palette = world.palette();
    let [wall, floor_step, ceiling_step] =
        [TEXT_COLOUR, FLOOR_STEP, CEILING_STEP].map(|colour| palette.nearest(colour));
    let thickness = usual_thickness(canvas);
    for (id, line) in seen_lines(world) {
        bounds.include(line.start);
        bounds.include(line.end);
        signs.note_seen(&line);
        let Some([from, to]) = on_screen(canvas, view, &line) else { continue };
        let (colour, thickness) = match line_style(world, id, &line) {
            Some(LineStyle::Marked(colour)) => {
                signs.add_for_line(world, view, id, &line);
                (palette.nearest(colour), 2 * thickness)
            }
            Some(LineStyle::Wall) => (wall, thickness),
            Some(LineStyle::FloorStep) => (floor_step, thickness),
            Some(LineStyle::CeilingStep) => (ceiling_step, thickness),
            None => continue,
        };
        canvas.frame.draw_line(from, to, thickness, colour);
    }
}

/// Gives `None` for an opening with no change of height, which is not drawn.
fn line_style(world: World<'_>, id: LineId, line: &Line) -> Option<LineStyle> {
    match world.line_action(id) {
        Some(LineAction::Locked(colour)) => return Some(LineStyle::Marked(colour)),
        _ if line.is_secret => return Some(LineStyle::Wall),
        Some(LineAction::Exit) => return Some(LineStyle::Marked(EXIT_COLOUR)),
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
