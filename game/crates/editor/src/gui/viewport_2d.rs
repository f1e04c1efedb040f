//! The 2D viewport: its position, zoom and grid, and drawing in map coordinates.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};
use world::{Angle, Bounds, Edge, Map, Point};

pub const GREEN: Color32 = Color32::from_rgb(96, 220, 110);
pub const SELECTED: Color32 = Color32::from_rgb(255, 110, 50);
pub const HOVERED: Color32 = Color32::from_rgb(255, 214, 90);
/// The limits of the zoom, in screen points per map unit.
const MIN_ZOOM: f64 = 0.005;
const MAX_ZOOM: f64 = 32.0;
const DEFAULT_ZOOM: f64 = 0.5;
/// The smallest spacing of drawn grid lines, in screen points.
const MIN_GRID_SPACING: f64 = 7.0;

pub struct Viewport2d {
    pub rect: Rect,
    centre: [f64; 2],
    pub zoom: f64,
    /// The area to fit into the view, once the view's size is known.
    to_fit: Option<Bounds>,
    pub grid: f64,
    pub snaps: bool,
    pub shows_partitions: bool,
    pub shows_cells: bool,
}

impl Viewport2d {
    pub fn new(map: &Map) -> Self {
        let to_fit = (!map.lines.is_empty()).then(|| map.bounds());
        Self {
            rect: Rect::ZERO,
            centre: [0.0; 2],
            zoom: DEFAULT_ZOOM,
            to_fit,
            grid: 32.0,
            snaps: true,
            shows_partitions: false,
            shows_cells: false,
        }
    }

    pub fn fit(&mut self, map: &Map) {
        self.to_fit = Some(map.bounds());
    }

    pub fn lay_out(&mut self, rect: Rect) {
        self.rect = rect;
        if let Some(Bounds { min, max }) = self.to_fit.take() {
            let zoom_to_fit =
                |axis: usize| f64::from(rect.size()[axis]) * 0.9 / (max.units()[axis] - min.units()[axis]);
            self.centre = Edge { start: min, end: max }.at(0.5);
            self.zoom = zoom_to_fit(0).min(zoom_to_fit(1)).clamp(MIN_ZOOM, 1.0);
        }
    }

    pub fn go_to(&mut self, at: Point) {
        self.centre = at.units();
        self.zoom = self.zoom.max(DEFAULT_ZOOM);
    }

    pub fn middle(&self) -> Point {
        Point::from_units(self.centre)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.centre = Point::from_units([
            self.centre[0] - f64::from(by.x) / self.zoom,
            self.centre[1] + f64::from(by.y) / self.zoom,
        ])
        .units();
    }

    /// Zooms, keeping the map position under the pointer fixed.
    pub fn zoom_at(&mut self, pointer: Pos2, factor: f64) {
        let at = self.to_map(pointer);
        self.zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        self.pan(pointer - self.to_screen(at));
    }

    pub fn units_to_screen(&self, [x, y]: [f64; 2]) -> Pos2 {
        self.rect.center() + vec2(((x - self.centre[0]) * self.zoom) as f32, ((self.centre[1] - y) * self.zoom) as f32)
    }

    pub fn to_screen(&self, point: Point) -> Pos2 {
        self.units_to_screen(point.units())
    }

    pub fn to_map(&self, position: Pos2) -> Point {
        let from_centre = position - self.rect.center();
        Point::from_units([
            self.centre[0] + f64::from(from_centre.x) / self.zoom,
            self.centre[1] - f64::from(from_centre.y) / self.zoom,
        ])
    }

    /// Snaps a point to the grid, or to whole map units if snapping is off.
    pub fn snap_to_grid(&self, point: Point) -> Point {
        let step = if self.snaps { self.grid } else { 1.0 };
        Point::from_units(point.units().map(|along| (along / step).round() * step + 0.0))
    }

    pub fn line(&self, painter: &Painter, edge: Edge, width: f32, colour: Color32) {
        self.line_between(painter, [edge.start, edge.end].map(Point::units), Stroke::new(width, colour));
    }

    pub fn line_between(&self, painter: &Painter, ends: [[f64; 2]; 2], stroke: Stroke) {
        paint_clipped_line(painter, ends.map(|end| self.units_to_screen(end)), stroke);
    }

    /// Draws grid lines `step` map units apart. Every eighth line has the second colour.
    pub fn paint_grid(&self, painter: &Painter, mut step: f64, colours: [Color32; 2]) {
        while step * self.zoom < MIN_GRID_SPACING {
            step *= 2.0;
        }
        let mut mesh = egui::Mesh::default();
        let [low, high] = [self.rect.left_bottom(), self.rect.right_top()].map(|corner| self.to_map(corner).units());
        for axis in 0..2 {
            for count in (low[axis] / step).ceil() as i32..=(high[axis] / step).floor() as i32 {
                let position = self.units_to_screen([f64::from(count) * step; 2]).round();
                let colour = colours[usize::from(count % 8 == 0)];
                let mut strip = self.rect;
                strip.min[axis] = position[axis];
                strip.max[axis] = position[axis] + 1.0;
                mesh.add_colored_rect(strip, colour);
            }
        }
        painter.add(mesh);
    }

    pub fn arrow(&self, painter: &Painter, at: Point, angle: Angle, length: f32, colour: Color32) {
        let [east, north] = angle.direction().map(|along| along as f32 * length);
        painter.arrow(self.to_screen(at), vec2(east, -north), Stroke::new(1.5, colour));
    }

    pub fn label(&self, painter: &Painter, at: Point, text: String) {
        painter.text(
            self.to_screen(at) + vec2(6.0, -4.0),
            Align2::LEFT_BOTTOM,
            text,
            FontId::proportional(12.0),
            HOVERED,
        );
    }
}

/// Draws a line, clipped to the view first, because a software renderer would process its whole length.
pub fn paint_clipped_line(painter: &Painter, [from, to]: [Pos2; 2], stroke: Stroke) {
    let view = painter.clip_rect().expand(4.0);
    // The visible part's start and end, as fractions of the line's length.
    let mut shares = [0.0_f32, 1.0];
    for axis in 0..2 {
        let [low, high] = [view.min[axis], view.max[axis]].map(|side| (side - from[axis]) / (to[axis] - from[axis]));
        shares = [shares[0].max(low.min(high)), shares[1].min(low.max(high))];
    }
    if shares[0] < shares[1] {
        // A thinner diagonal line can fall between the pixels of a software renderer.
        let stroke =
            if from.x == to.x || from.y == to.y { stroke } else { Stroke { width: stroke.width.max(1.5), ..stroke } };
        painter.line_segment(shares.map(|share| from.lerp(to, share)), stroke);
    }
}
