//! The live view: flying about in it, and working on the surfaces that it shows.

use std::collections::BTreeSet;

use egui::{
    Color32, ColorImage, Key, Modifiers, Painter, PointerButton, Pos2, Rect, Sense, Stroke, TextureHandle,
    TextureOptions, Ui, pos2, vec2,
};
use pilaster_api::host::Lens;
use world::{Angle, Camera, Edge, Point};

use super::Editor;
use super::chart::{HOVERED, SELECTED};
use super::hand::notches;
use crate::core::{Hit, Part, Preview, Spot, pick};

const EYE_HEIGHT: f64 = 41.0;
const SHAPE: f32 = 0.7;
/// Units a second, and degrees a point of the pointer's travel.
const SPEED: f64 = 360.0;
const TURN: f64 = 0.3;
/// Units of height or texels for each notch or key; 1 with Shift.
const STEP: f64 = 8.0;
const NEAREST: f64 = 2.0;

pub struct Eye {
    pub camera: Camera,
    pub has_pointer: bool,
    /// The picture must be drawn again.
    pub is_stale: bool,
    pub selected: Option<Hit>,
    /// It stays until the pointer or the camera moves, so that a floor does not rise from under the wheel.
    hovered: Option<Hit>,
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
            let inside = |line: &world::Line| {
                line.edge.middle().moved((line.edge.start.bearing(line.edge.end) - Angle(1 << 30)).direction(), 24.0)
            };
            preview
                .map
                .lines
                .iter()
                .map(inside)
                .min_by_key(|at| at.y)
                .into_iter()
                .for_each(|at| self.stand_at(at, preview));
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
    fn line(&self, painter: &Painter, ends: [(Point, f64); 2], colour: Color32) {
        let (rect, camera) = (painter.clip_rect(), self.camera);
        let (([across, up], horizon), [east, north]) =
            (Lens::PLAIN.focus(rect.height() as usize, camera.pitch), camera.angle.direction());
        let mut ends = ends.map(|(at, height)| {
            let [x, y] = [0, 1].map(|axis| at.units()[axis] - camera.at.units()[axis]);
            [x * east + y * north, x * north - y * east, height - camera.height]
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
            hit.into_iter().for_each(|hit| self.outline_surface(&painter, hit, colour));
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
                Some((picture, drawn)) => (*drawn, _) = (camera, picture.set(image, TextureOptions::NEAREST)),
                None => {
                    self.eye.picture = Some((ui.ctx().load_texture("view", image, TextureOptions::NEAREST), camera))
                }
            }
        }
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        self.eye
            .picture
            .iter()
            .for_each(|(picture, _)| _ = painter.image(picture.id(), painter.clip_rect(), whole, Color32::WHITE));
    }

    fn outline_surface(&self, painter: &Painter, hit: Hit, colour: Color32) {
        let plan = &self.document.plan;
        let level = |key: &str| {
            let (height, edges) =
                (plan.amount(hit.sector, key), plan.get(hit.sector).into_iter().flat_map(crate::core::Item::edges));
            edges.for_each(|edge| self.eye.line(painter, [(edge.start, height), (edge.end, height)], colour));
        };
        let upright = |Edge { start, end }: Edge, [low, high]: [f64; 2]| {
            [(start, low), (end, low), (end, high), (start, high), (start, low)]
                .windows(2)
                .for_each(|ends| self.eye.line(painter, [ends[0], ends[1]], colour));
        };
        match hit.spot {
            Spot::Floor => level("floor"),
            Spot::Ceiling => level("ceiling"),
            Spot::Lower(edge) => upright(edge, [hit.heights[0], plan.amount(hit.sector, "floor")]),
            Spot::Upper(edge) => upright(edge, [plan.amount(hit.sector, "ceiling"), hit.heights[1]]),
            Spot::Middle(edge) => upright(edge, hit.heights),
            Spot::Thing(id) => plan.get(id).and_then(crate::core::Item::place).into_iter().for_each(|at| {
                let [start, end] =
                    [-16.0, 16.0].map(|aside| at.moved((self.eye.camera.angle + Angle(1 << 30)).direction(), aside));
                upright(Edge { start, end }, hit.heights);
            }),
        }
    }

    fn work_on_surface(&mut self, ui: &Ui, is_clicked: bool) {
        self.set_hint(
            ui,
            match self.eye.hovered.map(|hit| hit.spot) {
                Some(Spot::Floor | Spot::Ceiling) => "Click selects. Wheel raises; Ctrl+wheel lights. Middle-click paints; Ctrl+C takes the texture. Drag looks; WASD, Q, E fly",
                Some(Spot::Thing(_)) => "Click selects. Wheel turns it. Drag looks; WASD, Q, E fly",
                Some(_) => "Click selects. Middle-click paints, with Shift the whole room; Ctrl+C takes the texture; arrows nudge it. Drag looks; WASD, Q, E fly",
                None => "Drag looks; WASD, Q, E fly",
            },
        );
        let (Some(hit), modifiers) = (self.eye.hovered, ui.input(|input| input.modifiers)) else { return };
        if is_clicked {
            let part = match hit.spot {
                Spot::Floor | Spot::Ceiling => Part::Item(hit.sector),
                Spot::Upper(edge) | Spot::Middle(edge) | Spot::Lower(edge) => Part::Line(edge),
                Spot::Thing(id) => Part::Item(id),
            };
            self.selection.retain(|_| modifiers.shift);
            self.selection.insert(part);
            (self.eye.selected, self.shelves.wanted_for) = (Some(hit), None);
        }
        let (step, turn) = (if modifiers.shift { 1.0 } else { STEP }, notches(ui).round());
        if turn != 0.0 {
            let (id, key, step) = match hit.spot {
                Spot::Thing(id) => (id, "angle", 15.0),
                _ if modifiers.command => (hit.sector, "light", 2.0 * step),
                Spot::Floor | Spot::Lower(_) => (hit.sector, "floor", step),
                _ => (hit.sector, "ceiling", step),
            };
            // One that is selected takes the others of its kind with it.
            let role = |id| self.document.plan.get(id).map(|item| item.role);
            let others = self
                .selected_items()
                .filter(|&other| self.selection.contains(&Part::Item(id)) && role(other) == role(id));
            for id in BTreeSet::from_iter(others.chain([id])) {
                self.document.plan.set_amount(id, key, self.document.plan.amount(id, key) + step * turn);
            }
            self.tell(format!("{key} {}", self.document.plan.amount(id, key)), false);
        }
        let pressed = |modifiers: Modifiers, key: Key| {
            !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(modifiers, key))
        };
        if pressed(Modifiers::COMMAND, Key::C) {
            self.shelves.texture = hit.texture(&self.preview).or(self.shelves.texture.take());
            self.tell(format!("Took {}", self.shelves.texture.as_deref().unwrap_or("nothing")), false);
        } else if pressed(Modifiers::COMMAND, Key::V)
            || ui.input(|input| input.pointer.button_pressed(PointerButton::Middle))
        {
            match self.shelves.texture.clone() {
                Some(texture) => hit.paint(&mut self.document.plan, &texture, modifiers.shift),
                None => self.tell("Choose a texture first", true),
            }
        }
        let axis = |more: Key, less: Key| {
            step * (f64::from(pressed(Modifiers::NONE, more)) - f64::from(pressed(Modifiers::NONE, less)))
        };
        hit.nudge(&mut self.document.plan, [axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown)]);
    }
}
