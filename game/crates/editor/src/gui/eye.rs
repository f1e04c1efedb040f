//! The live view, and flying about in it.

use egui::{
    Color32, ColorImage, Key, Painter, Pos2, Rect, Sense, Stroke, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use pilaster_api::host::Lens;
use world::{Angle, Camera, Point};

use super::Editor;
use super::chart::{HOVERED, SELECTED};
use crate::core::{Hit, Preview, ahead_and_right, pick, rightward};

const EYE_HEIGHT: f64 = 41.0;
const SHAPE: f32 = 0.7;
/// Units a second, and degrees a point of the pointer's travel.
const SPEED: f64 = 360.0;
const TURN: f64 = 0.3;
const NEAREST: f64 = 2.0;

pub struct Eye {
    pub camera: Camera,
    pub has_pointer: bool,
    /// The picture must be drawn again.
    pub is_stale: bool,
    pub selected: Option<Hit>,
    /// It stays until the pointer or the camera moves, so that a floor does not rise from under the wheel.
    pub hovered: Option<Hit>,
    /// The camera has been in a room, and is the mapper's to move.
    has_arrived: bool,
    picture: Option<(TextureHandle, Camera)>,
}

impl Eye {
    pub fn new(preview: &Preview) -> Self {
        let camera = Camera { at: Point::default(), height: EYE_HEIGHT, angle: Angle::from_degrees(90.0), pitch: 0.0 };
        let mut eye = Self {
            camera,
            has_pointer: false,
            is_stale: true,
            selected: None,
            hovered: None,
            has_arrived: false,
            picture: None,
        };
        if preview.survey.reading.origins.start.is_some() {
            eye.camera.angle = preview.map.start.angle;
            eye.stand_at(preview.map.start.at, preview);
        }
        eye.follow(preview);
        eye
    }

    pub fn stand_at(&mut self, at: Point, preview: &Preview) {
        let floor = preview.map.sector_at(&preview.grid, at).map(|sector| preview.map[sector].floor);
        (self.camera.at, self.camera.height) = (at, floor.map_or(self.camera.height, |floor| floor + EYE_HEIGHT));
        self.has_arrived |= floor.is_some();
    }

    /// After the map has changed. The first room that is drawn is stood in at once, by its southern wall.
    pub fn follow(&mut self, preview: &Preview) {
        self.is_stale = true;
        if !self.has_arrived {
            let places = preview.map.lines.iter().map(|line| line.edge.middle().moved(rightward(line.edge), 24.0));
            if let Some(at) = places.min_by_key(|at| at.y) {
                self.stand_at(at, preview);
            }
        }
    }

    fn fly(&mut self, ui: &Ui, turn: egui::Vec2) {
        let (camera, is_free) = (&mut self.camera, !ui.ctx().text_edit_focused());
        let ([ahead, right, up], distance) = ui.input(|input| {
            let axis = |keys: [Key; 2]| {
                if is_free && !input.modifiers.command {
                    f64::from(input.key_down(keys[0])) - f64::from(input.key_down(keys[1]))
                } else {
                    0.0
                }
            };
            (
                [[Key::W, Key::S], [Key::D, Key::A], [Key::E, Key::Q]].map(axis),
                f64::from(input.stable_dt.min(0.1)) * SPEED * if input.modifiers.shift { 3.0 } else { 1.0 },
            )
        });
        camera.angle = camera.angle - Angle::from_degrees(f64::from(turn.x) * TURN);
        camera.pitch =
            (camera.pitch - (f64::from(turn.y) * TURN).to_radians()).clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH);
        if [ahead, right, up] != [0.0; 3] {
            let [east, north] = camera.angle.direction();
            camera.at = camera.at.moved([east * ahead + north * right, north * ahead - east * right], distance);
            camera.height = (camera.height + (up + ahead * camera.pitch) * distance).clamp(-Point::LIMIT, Point::LIMIT);
            ui.ctx().request_repaint();
        }
    }

    /// A line between two places in the world, each with its height, cut where it passes behind the eye.
    pub fn line(&self, painter: &Painter, ends: [(Point, f64); 2], colour: Color32) {
        let (rect, camera) = (painter.clip_rect(), self.camera);
        let ([across, up], horizon) = Lens::PLAIN.focus(rect.height() as usize, camera.pitch);
        let mut ends = ends.map(|(at, height)| {
            let [depth, right] = ahead_and_right(camera, at);
            [depth, right, height - camera.height]
        });
        ends.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let [near, far] = ends;
        let share = ((NEAREST - near[0]) / (far[0] - near[0])).max(0.0);
        let near = [0, 1, 2]
            .map(|axis| if near[0] < NEAREST { near[axis] + (far[axis] - near[axis]) * share } else { near[axis] });
        if far[0] > NEAREST {
            let spot = |[depth, right, rise]: [f64; 3]| {
                pos2(
                    rect.center().x + (right * across / depth) as f32,
                    rect.top() + (horizon - rise * up / depth) as f32,
                )
            };
            super::chart::clipped(painter, [spot(near), spot(far)], Stroke::new(1.5, colour));
        }
    }
}

impl Editor {
    pub(super) fn live_view(&mut self, ui: &mut Ui) {
        let width = ui.available_width().floor();
        let (response, painter) = ui.allocate_painter(
            vec2(width, (width * SHAPE).min(ui.available_height() * 0.7).floor()),
            Sense::click_and_drag(),
        );
        let (rect, before) = (response.rect, self.eye.camera);
        let size = [rect.width(), rect.height()].map(|side| (side * ui.pixels_per_point()).clamp(1.0, 4096.0) as usize);
        self.eye.has_pointer = self.dialog.is_none() && (response.hovered() || response.dragged());
        if self.eye.has_pointer {
            self.eye.fly(ui, response.drag_delta());
            if let Some(pointer) = response.hover_pos().filter(|_| {
                self.eye.camera != before
                    || ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO || input.pointer.any_pressed())
            }) {
                let pixel = <[f32; 2]>::from((pointer - rect.min) * ui.pixels_per_point()).map(f64::from);
                self.eye.hovered = pick(&self.preview, self.eye.camera, pixel, size);
            }
            self.work_on_surface(ui, response.clicked());
        }
        self.paint_view(ui, &painter, size);
        let hovered = self.eye.hovered.filter(|_| self.eye.has_pointer);
        for (hit, colour) in [(self.eye.selected, SELECTED), (hovered, HOVERED)] {
            if let Some(hit) = hit {
                self.outline_surface(&painter, hit, colour);
            }
        }
    }

    fn paint_view(&mut self, ui: &Ui, painter: &Painter, size: [usize; 2]) {
        let camera = self.eye.camera;
        if std::mem::take(&mut self.eye.is_stale)
            || self.eye.picture.as_ref().is_none_or(|(picture, drawn)| picture.resolution() != size || *drawn != camera)
        {
            let colours = self
                .preview
                .catalogue
                .art
                .palette
                .colours()
                .map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
            let image = ColorImage::new(
                size,
                self.preview.draw(camera, size).into_iter().map(|index| colours[usize::from(index)]).collect(),
            );
            match &mut self.eye.picture {
                Some((picture, drawn)) => {
                    picture.set(image, TextureOptions::NEAREST);
                    *drawn = camera;
                }
                None => {
                    self.eye.picture = Some((ui.ctx().load_texture("view", image, TextureOptions::NEAREST), camera))
                }
            }
        }
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        if let Some((picture, _)) = &self.eye.picture {
            painter.image(picture.id(), painter.clip_rect(), whole, Color32::WHITE);
        }
    }
}
