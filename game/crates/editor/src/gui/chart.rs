//! The plan view's place and scale, and lines on it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};
use world::{Angle, Bounds, Edge, Map, Point};

pub const GREEN: Color32 = Color32::from_rgb(96, 220, 110);
pub const SELECTED: Color32 = Color32::from_rgb(255, 110, 50);
pub const HOVERED: Color32 = Color32::from_rgb(255, 214, 90);
/// In points a map unit.
const ZOOMS: [f64; 2] = [0.005, 32.0];
const FIRST_ZOOM: f64 = 0.5;
/// In points: no grid is drawn finer.
const FINEST_RULING: f64 = 7.0;

pub struct Chart {
    pub rect: Rect,
    centre: [f64; 2],
    pub zoom: f64,
    /// What is to be shown whole, once the view's size is known.
    to_fit: Option<Bounds>,
    pub grid: f64,
    pub snaps: bool,
    pub shows_partitions: bool,
    pub shows_cells: bool,
}

impl Chart {
    pub fn new(map: &Map) -> Self {
        let to_fit = (!map.lines.is_empty()).then(|| map.bounds());
        Self {
            rect: Rect::ZERO,
            centre: [0.0; 2],
            zoom: FIRST_ZOOM,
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
            let room = |axis: usize| f64::from(rect.size()[axis]) * 0.9 / (max.units()[axis] - min.units()[axis]);
            (self.centre, self.zoom) =
                (Edge { start: min, end: max }.at(0.5), room(0).min(room(1)).clamp(ZOOMS[0], 1.0));
        }
    }

    pub fn go_to(&mut self, at: Point) {
        (self.centre, self.zoom) = (at.units(), self.zoom.max(FIRST_ZOOM));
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

    /// What is under the pointer stays there.
    pub fn zoom_at(&mut self, pointer: Pos2, factor: f64) {
        let at = self.place(pointer);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.pan(pointer - self.spot(at));
    }

    fn spot_of(&self, [x, y]: [f64; 2]) -> Pos2 {
        self.rect.center() + vec2(((x - self.centre[0]) * self.zoom) as f32, ((self.centre[1] - y) * self.zoom) as f32)
    }

    pub fn spot(&self, point: Point) -> Pos2 {
        self.spot_of(point.units())
    }

    pub fn place(&self, spot: Pos2) -> Point {
        let from_centre = spot - self.rect.center();
        Point::from_units([
            self.centre[0] + f64::from(from_centre.x) / self.zoom,
            self.centre[1] - f64::from(from_centre.y) / self.zoom,
        ])
    }

    /// With snapping off, on whole units.
    pub fn on_grid(&self, point: Point) -> Point {
        let step = if self.snaps { self.grid } else { 1.0 };
        Point::from_units(point.units().map(|along| (along / step).round() * step + 0.0))
    }

    pub fn line(&self, painter: &Painter, edge: Edge, width: f32, colour: Color32) {
        self.line_between(painter, [edge.start, edge.end].map(Point::units), Stroke::new(width, colour));
    }

    pub fn line_between(&self, painter: &Painter, ends: [[f64; 2]; 2], stroke: Stroke) {
        clipped(painter, ends.map(|end| self.spot_of(end)), stroke);
    }

    /// Every so many units; with two colours, the second is for each eighth.
    pub fn ruling(&self, painter: &Painter, mut step: f64, colours: [Color32; 2]) {
        while step * self.zoom < FINEST_RULING {
            step *= 2.0;
        }
        let mut mesh = egui::Mesh::default();
        let [low, high] = [self.rect.left_bottom(), self.rect.right_top()].map(|corner| self.place(corner).units());
        for axis in 0..2 {
            for count in (low[axis] / step).ceil() as i32..=(high[axis] / step).floor() as i32 {
                let (spot, colour) =
                    (self.spot_of([f64::from(count) * step; 2]).round(), colours[usize::from(count % 8 == 0)]);
                let mut strip = self.rect;
                (strip.min[axis], strip.max[axis]) = (spot[axis], spot[axis] + 1.0);
                mesh.add_colored_rect(strip, colour);
            }
        }
        painter.add(mesh);
    }

    pub fn arrow(&self, painter: &Painter, at: Point, angle: Angle, length: f32, colour: Color32) {
        let [east, north] = angle.direction().map(|along| along as f32 * length);
        painter.arrow(self.spot(at), vec2(east, -north), Stroke::new(1.5, colour));
    }

    pub fn label(&self, painter: &Painter, at: Point, text: String) {
        painter.text(self.spot(at) + vec2(6.0, -4.0), Align2::LEFT_BOTTOM, text, FontId::proportional(12.0), HOVERED);
    }
}

/// A line, cut to the view first, since a renderer in software would go over all of it.
pub fn clipped(painter: &Painter, [from, to]: [Pos2; 2], stroke: Stroke) {
    let (view, mut shares) = (painter.clip_rect().expand(4.0), [0.0_f32, 1.0]);
    for axis in 0..2 {
        let [low, high] = [view.min[axis], view.max[axis]].map(|side| (side - from[axis]) / (to[axis] - from[axis]));
        shares = [shares[0].max(low.min(high)), shares[1].min(low.max(high))];
    }
    if shares[0] < shares[1] {
        // A thinner slant can fall between the pixels of a renderer in software.
        let stroke =
            if from.x == to.x || from.y == to.y { stroke } else { Stroke { width: stroke.width.max(1.5), ..stroke } };
        painter.line_segment(shares.map(|share| from.lerp(to, share)), stroke);
    }
}
