//! The map from above, as far as the player has seen it.

mod banner;
mod lines;
mod signs;
mod view;

use std::f64::consts::FRAC_PI_2;

pub use banner::AutomapPrompt;
use lines::Bounds;
use pilaster_api::{Frame, Overlay, OverlayContext, World};
use raster::Kernels;
use signs::Signs;
use view::MapView;

use crate::canvas::{GOLD, STRETCH, UiCanvas};
use crate::label::TEXT_COLOUR;
use crate::shapes::{self, BearingAxes, Ink, half_stroke, length, to_segment};
use crate::text::TextStyle;

pub const COLOURS: [[u8; 3]; 6] =
    [banner::BRONZE, lines::FLOOR_STEP, lines::CEILING_STEP, lines::TELEPORTER, signs::EXIT_COLOUR, MARK_COLOUR];

/// Zooms are in dots for each map unit.
const USUAL_ZOOM: f64 = 0.16;
const LEAST_ZOOM: f64 = 0.01;
const MOST_ZOOM: f64 = 1.5;
/// How many times the zoom doubles while its key is held for a second.
const ZOOM_RATE: f64 = 1.6;
/// How many dots the map moves while a key is held for a second.
const PAN_RATE: f64 = 320.0;
const SIGN_SIZE: f64 = 1.25;
/// The player's arrow reaches this many dots ahead.
const ARROW_LENGTH: f64 = 9.0;
/// On a map that turns, the letter N is this many dots north of the middle.
const COMPASS_RADIUS: f64 = 110.0;
const MARK_COLOUR: [u8; 3] = [50, 90, 210];
/// A mark is a pin, whose round head is this many of its own radii above the marked place.
const MARK_LIFT: f64 = 1.8;
/// Which of the 32 light tables dims the view: under an overlay, and under the full map.
const OVERLAY_TABLE: usize = 11;
const FULL_MAP_TABLE: usize = 28;
/// The full map's middle is this far down the view, to allow for the banner. An overlay's is at the crosshair.
const FULL_MAP_MIDDLE: f64 = 0.575;

/// The places that the player has marked. A mark's number is its index plus one.
pub type AutomapMarks = [Option<[f64; 2]>; 9];

#[derive(Clone, Copy, Debug)]
pub struct AutomapOptions {
    /// Whether the map follows the player when it is opened.
    pub opens_following: bool,
    /// Whether the map turns so that the player faces up the screen.
    pub rotates: bool,
    /// Whether the map lies over the view, which is then dimmed only a little.
    pub is_overlay: bool,
    pub shows_tally: bool,
    pub shows_keys: bool,
    pub shows_prompts: bool,
    pub text_size: f64,
}

pub struct Automap {
    pub options: AutomapOptions,
    /// The share of the frame's height that a status bar covers. The map is centred above that.
    pub status_bar_share: f64,
    /// Whether the map keeps the player in its middle. If it does not, it can be panned.
    pub is_following: bool,
    pub marks: AutomapMarks,
    /// The mouse pointer's pixel, while the mouse works the map.
    pub pointer: Option<[i32; 2]>,
    kernels: Kernels,
    view: MapView,
    /// What the player had seen by the last frame, and in which map. The view's centre stays within that.
    seen: Bounds,
    map_id: u64,
    /// The last frame's pixels per dot, and its height in dots.
    pixels_per_dot: [f64; 2],
    canvas_height: f64,
    /// The radius of a mark in the last frame, in dots.
    mark_radius: f64,
    signs: Signs,
    banner: banner::Banner,
}

impl Automap {
    pub fn new(options: AutomapOptions, kernels: Kernels) -> Self {
        Self {
            options,
            status_bar_share: 0.0,
            is_following: true,
            marks: AutomapMarks::default(),
            pointer: None,
            kernels,
            view: MapView { centre: [0.0; 2], middle: [0.0; 2], zoom: USUAL_ZOOM, up: MapView::NORTH },
            seen: Bounds::of([0.0; 2]),
            map_id: 0,
            pixels_per_dot: [1.0; 2],
            canvas_height: 1.0,
            mark_radius: 0.0,
            signs: Signs::default(),
            banner: banner::Banner::default(),
        }
    }

    pub fn centre_on_player(&mut self, world: World<'_>) {
        self.view.centre = player_pose(world).0;
        self.map_id = world.map_id();
    }

    pub fn set_prompts(&mut self, prompts: Vec<AutomapPrompt>) {
        self.banner.prompts = prompts;
    }

    /// The index of the prompt that the pointer is on.
    pub fn prompt_under_pointer(&self) -> Option<usize> {
        self.banner.prompt_at(self.pointer_dots()?)
    }

    /// The share of the last frame's height that the banner covered.
    pub fn banner_share(&self) -> f64 {
        self.banner.height / self.canvas_height
    }

    /// Zooms as if the key to zoom in had been held for so many seconds. A negative time zooms out.
    pub fn zoom_in(&mut self, seconds: f64) {
        if seconds == 0.0 {
            return;
        }
        let cursor = self.cursor();
        let point = self.view.to_map(cursor);
        self.view.zoom = (self.view.zoom * (ZOOM_RATE * seconds).exp2()).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.view.pin(point, cursor);
    }

    /// Moves the view as if the keys to go right and up had been held for so many seconds.
    pub fn pan(&mut self, [right, up]: [f64; 2]) {
        let [x, y] = self.view.middle;
        self.view.centre = self.view.to_map([x + STRETCH * PAN_RATE * right, y - PAN_RATE * up]);
    }

    /// Slides the map so that what was at one pixel is at another.
    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        let point = self.view.to_map(self.to_dots(from));
        self.view.pin(point, self.to_dots(to));
    }

    /// Removes the mark at the cursor, or else puts one there. Returns false if every mark is in use.
    pub fn toggle_mark(&self, marks: &mut AutomapMarks) -> bool {
        let cursor = self.cursor();
        let is_at_cursor = |point: [f64; 2]| {
            let [x, y] = self.view.to_canvas(point);
            let offset = [(cursor[0] - x) / STRETCH, cursor[1] - y];
            to_segment(offset, [0.0; 2], [0.0, -MARK_LIFT * self.mark_radius]) <= self.mark_radius
        };
        if let Some(old) = marks.iter_mut().find(|mark| mark.is_some_and(is_at_cursor)) {
            *old = None;
        } else if let Some(free) = marks.iter_mut().find(|mark| mark.is_none()) {
            *free = Some(self.view.to_map(cursor));
        } else {
            return false;
        }
        true
    }

    fn to_dots(&self, pixel: [i32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(pixel[axis]) / self.pixels_per_dot[axis])
    }

    fn pointer_dots(&self) -> Option<[f64; 2]> {
        self.pointer.filter(|_| !self.is_following).map(|pixel| self.to_dots(pixel))
    }

    /// The pointer, if it is on the map itself.
    fn pointer_on_map(&self) -> Option<[f64; 2]> {
        self.pointer_dots().filter(|dots| dots[1] > self.banner.height)
    }

    /// Where marks are put and zooms are centred, in dots.
    fn cursor(&self) -> [f64; 2] {
        self.pointer_on_map().unwrap_or(self.view.middle)
    }

    fn update_view(&mut self, canvas: &UiCanvas<'_, '_>, world: World<'_>) {
        self.pixels_per_dot = canvas.pixels_per_dot;
        self.canvas_height = canvas.size[1];
        let (position, angle) = player_pose(world);
        if self.map_id != world.map_id() {
            self.is_following = true;
        }
        if self.is_following {
            self.centre_on_player(world);
        } else if self.view.centre != position {
            self.view.centre = self.seen.nearest_to(self.view.centre);
        }
        self.seen = Bounds::of(position);
        let down = if self.options.is_overlay { 0.5 } else { FULL_MAP_MIDDLE };
        self.view.middle = [canvas.size[0] / 2.0, canvas.size[1] * (1.0 - self.status_bar_share) * down];
        self.view.up = if self.options.rotates { [angle.cos(), angle.sin()] } else { MapView::NORTH };
    }

    fn draw_marks(&mut self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>, style: TextStyle<'_>) {
        let line_height = style.line_height(canvas);
        let radius = 0.55 * line_height;
        self.mark_radius = radius;
        let ink = Ink::new(world.palette(), MARK_COLOUR);
        for (index, mark) in self.marks.iter().enumerate() {
            let Some([x, y]) = mark.map(|point| self.view.to_canvas(point)) else { continue };
            if (0.0..canvas.size[0]).contains(&x) && (0.0..canvas.size[1]).contains(&y) {
                let lift = MARK_LIFT * radius;
                let y = y - lift;
                shapes::draw(canvas, [x, y], lift, ink, |[right, down]| {
                    let point = (0.83 * right.abs() + 0.55 * (down - lift)).max(0.55 * radius - down);
                    point.min(length([right, down]) - radius)
                });
                let top = [x + style.width(canvas, " ") / 8.0, y - 0.3 * line_height];
                style.write(canvas, top, &"123456789"[index..=index], [255; 3]);
            }
        }
    }

    fn draw_player(&self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>) {
        let (position, angle) = player_pose(world);
        let axes = BearingAxes::new(self.view.bearing(angle));
        let ink = Ink::new(world.palette(), GOLD);
        shapes::draw(canvas, self.view.to_canvas(position), 1.2 * ARROW_LENGTH, ink, |point| {
            let [ahead, aside] = axes.ahead_and_aside(point);
            let outside_flank = 0.92 * aside + 0.39 * (ahead - ARROW_LENGTH);
            let behind_notch = -0.85 * (ahead + 0.3 * ARROW_LENGTH) - 0.53 * aside;
            outside_flank.max(behind_notch).max(-ahead - 0.8 * ARROW_LENGTH)
        });
    }

    /// Draws the cross at which a mark would be put, and the letter that shows where north is.
    fn draw_guides(&self, canvas: &mut UiCanvas<'_, '_>, world: World<'_>, style: TextStyle<'_>) {
        if !self.is_following && self.pointer_on_map().is_none() {
            let stroke = half_stroke(canvas, 1.2);
            shapes::draw(canvas, self.view.middle, 17.0, Ink::new(world.palette(), TEXT_COLOUR), |[x, y]| {
                to_segment([x.abs().max(y.abs()), x.abs().min(y.abs())], [11.0, 0.0], [16.0, 0.0]) - stroke
            });
        }
        if self.options.rotates {
            let [x, y] = BearingAxes::new(self.view.bearing(FRAC_PI_2)).ahead_of(self.view.middle, COMPASS_RADIUS);
            style.write(canvas, [x, y - style.line_height(canvas) / 3.0], "N", GOLD);
        }
    }
}

/// The player's x and y, and the angle at which they face.
fn player_pose(world: World<'_>) -> ([f64; 2], f64) {
    let camera = world.camera();
    let ([x, y, _], angle) =
        world.player().map_or((camera.position, camera.angle), |player| (player.eye, player.angle));
    ([x, y], angle)
}

impl Overlay for Automap {
    fn draw(&mut self, frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let world = context.world();
        let table = &world.light_tables()[if self.options.is_overlay { OVERLAY_TABLE } else { FULL_MAP_TABLE }];
        for row in frame.rows_mut() {
            self.kernels.recolour(row, table);
        }
        let mut canvas = UiCanvas::for_world(frame, world);
        self.update_view(&canvas, world);
        if self.options.is_overlay {
            lines::draw_edges(&mut canvas, world, self.view);
        }
        self.signs.begin(world, self.options.shows_keys);
        lines::draw(&mut canvas, world, self.view, &mut self.signs, &mut self.seen);

        let style = TextStyle::built_in(SIGN_SIZE * self.options.text_size);
        self.draw_guides(&mut canvas, world, style);
        self.signs.draw(&mut canvas, world, self.view, style);
        self.draw_marks(&mut canvas, world, style);
        self.draw_player(&mut canvas, world);
        let pointer = self.pointer_dots();
        self.banner.draw(&mut canvas, world, &self.options, pointer);
    }
}
