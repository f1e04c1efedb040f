//! The 3D viewport's state and its flying camera.

use egui::{Color32, Key, Painter, Stroke, TextureHandle, Ui, pos2};
use pilaster_api::host::Lens;
use world::{Angle, Camera, Point};

use super::focus::is_field_focused;
use crate::core::{PickHit, Preview, ViewOptions, ahead_and_right, right_normal};

const EYE_HEIGHT: f64 = 41.0;
/// The flying speed, in map units per second.
const FLY_SPEED: f64 = 360.0;
/// Degrees of turn for each screen point that the pointer moves.
const TURN_RATE: f64 = 0.3;
const NEAR_PLANE: f64 = 2.0;

pub struct Viewport3d {
    pub camera: Camera,
    pub options: ViewOptions,
    pub has_pointer: bool,
    /// Whether the picture must be drawn again.
    pub is_stale: bool,
    pub selected: Option<PickHit>,
    /// The surface under the pointer. This is updated only when the pointer or camera moves, or on a button press, so
    /// that a floor stays targeted while the wheel raises it.
    pub hovered: Option<PickHit>,
    /// Whether the camera has been placed in a room. After that, only the user moves it.
    is_placed: bool,
    pub picture: Option<(TextureHandle, Camera)>,
}

impl Viewport3d {
    pub fn new(preview: &Preview) -> Self {
        let camera = Camera { at: Point::default(), height: EYE_HEIGHT, angle: Angle::from_degrees(90.0), pitch: 0.0 };
        let mut viewport_3d = Self {
            camera,
            options: ViewOptions::default(),
            has_pointer: false,
            is_stale: true,
            selected: None,
            hovered: None,
            is_placed: false,
            picture: None,
        };
        if preview.built.reading.origins.start.is_some() {
            viewport_3d.camera.angle = preview.map.start.angle;
            viewport_3d.place_camera(preview.map.start.at, preview);
        }
        viewport_3d.map_changed(preview);
        viewport_3d
    }

    pub fn place_camera(&mut self, at: Point, preview: &Preview) {
        let floor = preview.map.sector_at(&preview.grid, at).map(|sector| preview.map[sector].floor);
        self.camera.at = at;
        self.camera.height = floor.map_or(self.camera.height, |floor| floor + EYE_HEIGHT);
        self.is_placed |= floor.is_some();
    }

    /// Call this after the map changes. When the first room is drawn, the camera moves into it, near its south wall.
    pub fn map_changed(&mut self, preview: &Preview) {
        self.is_stale = true;
        if !self.is_placed {
            let places = preview.map.lines.iter().map(|line| line.edge.middle().moved(right_normal(line.edge), 24.0));
            if let Some(at) = places.min_by_key(|at| at.y) {
                self.place_camera(at, preview);
            }
        }
    }

    pub fn fly(&mut self, ui: &Ui, turn: egui::Vec2) {
        let camera = &mut self.camera;
        let is_free = !is_field_focused(ui);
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
                f64::from(input.stable_dt.min(0.1)) * FLY_SPEED * if input.modifiers.shift { 3.0 } else { 1.0 },
            )
        });
        camera.angle = camera.angle - Angle::from_degrees(f64::from(turn.x) * TURN_RATE);
        camera.pitch =
            (camera.pitch - (f64::from(turn.y) * TURN_RATE).to_radians()).clamp(-Camera::MAX_PITCH, Camera::MAX_PITCH);
        if [ahead, right, up] != [0.0; 3] {
            let [east, north] = camera.angle.direction();
            camera.at = camera.at.moved([east * ahead + north * right, north * ahead - east * right], distance);
            camera.height = (camera.height + (up + ahead * camera.pitch) * distance).clamp(-Point::LIMIT, Point::LIMIT);
            ui.ctx().request_repaint();
        }
    }

    /// Draws a line between two world positions, each with its height. The line is clipped where it passes behind the
    /// camera.
    pub fn line(&self, painter: &Painter, ends: [(Point, f64); 2], colour: Color32) {
        let rect = painter.clip_rect();
        let camera = self.camera;
        let [across, up] = Lens::PLAIN.focal_lengths(rect.height() as usize);
        let horizon = Lens::PLAIN.horizon(rect.height() as usize, camera.pitch);
        let mut ends = ends.map(|(at, height)| {
            let [depth, right] = ahead_and_right(camera, at);
            [depth, right, height - camera.height]
        });
        ends.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let [near, far] = ends;
        let share = ((NEAR_PLANE - near[0]) / (far[0] - near[0])).max(0.0);
        let near = [0, 1, 2]
            .map(|axis| if near[0] < NEAR_PLANE { near[axis] + (far[axis] - near[axis]) * share } else { near[axis] });
        if far[0] > NEAR_PLANE {
            let to_screen = |[depth, right, rise]: [f64; 3]| {
                pos2(
                    rect.center().x + (right * across / depth) as f32,
                    rect.top() + (horizon - rise * up / depth) as f32,
                )
            };
            super::viewport_2d::paint_clipped_line(
                painter,
                [to_screen(near), to_screen(far)],
                Stroke::new(1.5, colour),
            );
        }
    }
}
