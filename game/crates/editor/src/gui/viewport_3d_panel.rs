//! The 3D viewport's panel: reads its input and paints its picture.

use egui::{Color32, ColorImage, Painter, Pos2, Rect, Sense, TextureOptions, Ui, pos2, vec2};
use pilaster_api::host::Lens;
use world::{Camera, Point};

use super::Editor;
use super::viewport_2d::{HOVERED, SELECTED};
use crate::core::pick;

/// The viewport's height divided by its width.
const HEIGHT_TO_WIDTH: f32 = 0.7;

impl Editor {
    pub(super) fn viewport_3d_panel(&mut self, ui: &mut Ui) {
        let width = ui.available_width().floor();
        let (response, painter) = ui.allocate_painter(
            vec2(width, (width * HEIGHT_TO_WIDTH).min(ui.available_height() * 0.7).floor()),
            Sense::click_and_drag(),
        );
        let rect = response.rect;
        let before = self.viewport_3d.camera;
        let size = [rect.width(), rect.height()].map(|side| (side * ui.pixels_per_point()).clamp(1.0, 4096.0) as usize);
        self.viewport_3d.has_pointer = self.dialog.is_none() && (response.hovered() || response.dragged());
        if self.viewport_3d.has_pointer {
            // Alt+A is a shortcut, and must not also fly left.
            if !ui.input(|input| input.modifiers.alt) {
                self.viewport_3d.fly(ui, response.drag_delta());
            }
            let has_moved = self.viewport_3d.camera != before
                || ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO || input.pointer.any_pressed());
            if has_moved && let Some(pointer) = response.hover_pos() {
                let pixel = <[f32; 2]>::from((pointer - rect.min) * ui.pixels_per_point()).map(f64::from);
                self.viewport_3d.hovered = pick(&self.preview, self.viewport_3d.camera, pixel, size);
                self.pointer_tool.cursor_in_3d = self
                    .viewport_3d
                    .hovered
                    .map(|hit| place_at_height(self.viewport_3d.camera, pixel, size, hit.heights[0]));
            }
            if self.live_edit.is_none() {
                self.edit_surface(ui, response.clicked());
            }
        }
        self.paint_view(ui, &painter, size);
        let hovered = self.viewport_3d.hovered.filter(|_| self.viewport_3d.has_pointer);
        for (hit, colour) in [(self.viewport_3d.selected, SELECTED), (hovered, HOVERED)] {
            if let Some(hit) = hit {
                self.outline_surface(&painter, hit, colour);
            }
        }
    }

    fn paint_view(&mut self, ui: &Ui, painter: &Painter, size: [usize; 2]) {
        let camera = self.viewport_3d.camera;
        if std::mem::take(&mut self.viewport_3d.is_stale)
            || self
                .viewport_3d
                .picture
                .as_ref()
                .is_none_or(|(picture, drawn)| picture.size() != size || *drawn != camera)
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
            match &mut self.viewport_3d.picture {
                Some((picture, drawn)) => {
                    picture.set(image, TextureOptions::NEAREST);
                    *drawn = camera;
                }
                None => {
                    self.viewport_3d.picture =
                        Some((ui.ctx().load_texture("view", image, TextureOptions::NEAREST), camera))
                }
            }
        }
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        if let Some((picture, _)) = &self.viewport_3d.picture {
            painter.image(picture.id(), painter.clip_rect(), whole, Color32::WHITE);
        }
    }
}

/// Where the ray through a pixel reaches a height, in a picture of the given width and height.
fn place_at_height(camera: Camera, pixel: [f64; 2], [width, height]: [usize; 2], level: f64) -> Point {
    let [across, up] = Lens::PLAIN.focal_lengths(height);
    let climb = (Lens::PLAIN.horizon(height, camera.pitch) - pixel[1]) / up;
    let aside = (pixel[0] - width as f64 / 2.0) / across;
    let [east, north] = camera.angle.direction();
    let depth = if climb == 0.0 { 0.0 } else { (level - camera.height) / climb };
    camera.at.moved([east + north * aside, north - east * aside], depth)
}
