//! The box around a selection that is being transformed, with handles to scale, rotate and move it.

use egui::{CursorIcon, Key, Painter, Pos2, Rect, Response, Stroke, Ui, Vec2};
use world::Point;

use super::Editor;
use super::live_edit::{Handle, HandleDrag, LiveEdit, LiveSettings, TransformSettings};
use super::viewport_2d::{GREEN, HOVERED, Viewport2d};
use crate::core::{Transform, rotate};

/// How near the pointer must be to a handle to grab it, in screen points.
const GRAB_RADIUS: f32 = 10.0;
/// How far the rotation handle is from the box, in screen points.
const ROTATE_HANDLE_DISTANCE: f32 = 28.0;
/// The step of rotation while the grid is on, in degrees.
const ROTATION_STEP: f64 = 15.0;
const CORNERS: [[f64; 2]; 4] = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
const SIDES: [[f64; 2]; 4] = [[-1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [0.0, -1.0]];

impl Editor {
    pub(super) fn transform_handles(&mut self, ui: &Ui, response: &Response, painter: &Painter) {
        let Some(LiveEdit { settings: LiveSettings::Transform(settings), .. }) = &mut self.live_edit else { return };
        let view = &self.viewport_2d;
        let before = settings.transform;
        let pointer = ui.input(|input| input.pointer.latest_pos()).unwrap_or_default();
        let at = view.to_map(pointer).units();
        let hovered = handle_at(settings, view, pointer).filter(|_| response.hovered());
        if ui.input(|input| input.pointer.primary_pressed() && !input.key_down(Key::Space)) {
            settings.drag = hovered.map(|handle| HandleDrag { handle, from: at, before });
        }
        if let Some(drag) = settings.drag {
            settings.transform = if at == drag.from { drag.before } else { dragged(settings, drag, at, view) };
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            settings.drag = None;
        }
        let active = settings.drag.map(|drag| drag.handle).or(hovered);
        if active == Some(Handle::Move) {
            ui.ctx().set_cursor_icon(CursorIcon::Move);
        }
        paint_handles(settings, view, painter, active);
        if settings.transform != before {
            self.set_status("", false);
            self.update_live_edit();
            ui.ctx().request_repaint();
        }
    }
}

/// The position of a place on the box, in map units. See [`Handle::Scale`] for `place`.
fn on_box(settings: &TransformSettings, transform: Transform, place: [f64; 2]) -> [f64; 2] {
    let centre = settings.set.centre();
    let size = settings.size();
    transform.position(centre, [0, 1].map(|axis| centre[axis] + place[axis] * size[axis] / 2.0))
}

/// The rotation and scale handles, with their positions on the screen.
fn handles(settings: &TransformSettings, view: &Viewport2d) -> Vec<(Handle, Pos2)> {
    let on_screen = |place: [f64; 2]| view.units_to_screen(on_box(settings, settings.transform, place));
    let [east, north] = rotate([0.0, settings.transform.scale[1].signum()], settings.transform.degrees);
    let knob = on_screen([0.0, 1.0]) + Vec2::new(east as f32, -north as f32) * ROTATE_HANDLE_DISTANCE;
    // A selection with no width cannot be made wider.
    let can_scale = |place: &[f64; 2]| (0..2).all(|axis| place[axis] == 0.0 || settings.size()[axis] > 0.0);
    let scaling = CORNERS.into_iter().chain(SIDES).filter(can_scale);
    [(Handle::Rotate, knob)].into_iter().chain(scaling.map(|place| (Handle::Scale(place), on_screen(place)))).collect()
}

/// The vector from one position to another, along the axes of a box that is rotated by `degrees`.
fn along_box(from: [f64; 2], to: [f64; 2], degrees: f64) -> [f64; 2] {
    rotate([to[0] - from[0], to[1] - from[1]], -degrees)
}

fn handle_at(settings: &TransformSettings, view: &Viewport2d, pointer: Pos2) -> Option<Handle> {
    let near = handles(settings, view).into_iter().filter(|(_, position)| position.distance(pointer) < GRAB_RADIUS);
    let nearest = near.min_by(|a, b| a.1.distance(pointer).total_cmp(&b.1.distance(pointer)));
    let transform = settings.transform;
    let offset = along_box(on_box(settings, transform, [0.0; 2]), view.to_map(pointer).units(), transform.degrees);
    let margin = f64::from(GRAB_RADIUS) / view.zoom;
    let is_inside =
        (0..2).all(|axis| offset[axis].abs() < settings.size()[axis] * transform.scale[axis].abs() / 2.0 + margin);
    nearest.map(|(handle, _)| handle).or(is_inside.then_some(Handle::Move))
}

/// The transform when a handle has been dragged to `at`.
fn dragged(settings: &TransformSettings, drag: HandleDrag, at: [f64; 2], view: &Viewport2d) -> Transform {
    let mut transform = drag.before;
    let snapped = |position: [f64; 2]| view.snap_to_grid(Point::from_units(position)).units();
    match drag.handle {
        Handle::Move => {
            let by = snapped([at[0] - drag.from[0], at[1] - drag.from[1]]);
            transform.shift = [0, 1].map(|axis| transform.shift[axis] + by[axis]);
        }
        Handle::Rotate => {
            let centre = Point::from_units(on_box(settings, transform, [0.0; 2]));
            let turn = centre.angle_to(Point::from_units(at)) - centre.angle_to(Point::from_units(drag.from));
            let step = if view.snaps { ROTATION_STEP } else { 1.0 };
            transform.degrees = ((transform.degrees + turn.signed_degrees()) / step).round() * step % 360.0 + 0.0;
        }
        Handle::Scale(place) => {
            // The opposite corner or side stays where it is.
            let opposite = place.map(|along| -along);
            let anchor = on_box(settings, transform, opposite);
            let reach = along_box(anchor, snapped(at), transform.degrees);
            let size = settings.size();
            let mut growth = [1.0; 2];
            for axis in (0..2).filter(|&axis| place[axis] != 0.0) {
                growth[axis] = reach[axis] * place[axis] / (size[axis] * transform.scale[axis]);
            }
            if settings.keeps_proportions && !place.contains(&0.0) {
                growth = [growth[0].max(growth[1]); 2];
            }
            let [least, most] = [TransformSettings::MIN_SCALE, TransformSettings::MAX_SCALE];
            let old = transform.scale;
            transform.scale =
                [0, 1].map(|axis| (old[axis].abs() * growth[axis]).clamp(least, most).copysign(old[axis]));
            let strayed = on_box(settings, transform, opposite);
            transform.shift = [0, 1].map(|axis| transform.shift[axis] + anchor[axis] - strayed[axis]);
        }
    }
    transform
}

fn paint_handles(settings: &TransformSettings, view: &Viewport2d, painter: &Painter, active: Option<Handle>) {
    let colour = |handle: Handle| if active == Some(handle) { HOVERED } else { GREEN };
    let corners = CORNERS.map(|corner| on_box(settings, settings.transform, corner));
    for side in 0..4 {
        view.line_between(painter, [corners[side], corners[(side + 1) % 4]], Stroke::new(1.0, colour(Handle::Move)));
    }
    for (handle, position) in handles(settings, view) {
        if handle == Handle::Rotate {
            let foot = view.units_to_screen(on_box(settings, settings.transform, [0.0, 1.0]));
            painter.line_segment([foot, position], Stroke::new(1.5, GREEN));
            painter.circle_filled(position, 6.0, colour(handle));
        } else {
            painter.rect_filled(Rect::from_center_size(position, Vec2::splat(9.0)), 0.0, colour(handle));
        }
    }
}
