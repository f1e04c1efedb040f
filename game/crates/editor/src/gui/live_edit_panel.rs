//! Begins, previews and ends the live edits: transforms, curves and fitted textures. While one is open, its controls
//! replace the properties panel.

use std::sync::Arc;

use egui::{Button, Checkbox, DragValue, Grid, Key, Ui};
use world::TextureUse;

use super::Editor;
use super::live_edit::{LiveEdit, LiveSettings, TransformSettings};
use super::selection_commands::{Outcome, counted};
use crate::core::{self, BuiltMap, Curve, DragResult, TextureFit, Transform, TransformSet};

const FIELD_SIZE: [f32; 2] = [72.0, 18.0];
const MAX_SEGMENTS: usize = 64;
const MAX_REPEATS: u32 = 256;

impl Editor {
    pub(super) fn begin_transform(&mut self) -> Outcome {
        let built = self.readable_map()?;
        let set = TransformSet::new(&built.model, &self.selected_or_hovered());
        let settings = TransformSettings {
            set: Box::new(set.ok_or("Select something to scale or rotate")?),
            transform: Transform::IDENTITY,
            keeps_proportions: true,
            stretches_neighbours: true,
            drag: None,
        };
        self.begin_live_edit(built, LiveSettings::Transform(settings))
    }

    pub(super) fn begin_curve(&mut self) -> Outcome {
        let built = self.readable_map()?;
        let lines = core::lines_to_curve(&built, &self.selected_or_hovered());
        if lines.is_empty() {
            return Err("Select the lines to curve, with the Lines tool".into());
        }
        self.begin_live_edit(built, LiveSettings::Curve { lines, curve: Curve { segments: 8, bulge: 0.5 } })
    }

    pub(super) fn begin_fit(&mut self) -> Outcome {
        if self.pointed_flat().is_some() {
            return Err("Only a wall's texture can be fitted".into());
        }
        let built = self.readable_map()?;
        let choice = self.wall_choice();
        let nearest = core::nearest_fit(&built, &choice, &|name| self.texture_size(name, TextureUse::Wall))?;
        self.begin_live_edit(built, LiveSettings::Fit { choice, fit: nearest, nearest })
    }

    fn begin_live_edit(&mut self, before: Arc<BuiltMap>, settings: LiveSettings) -> Outcome {
        self.document.commit();
        // With these two cleared, a click in the texture browser does not change the map.
        self.viewport_3d.selected = None;
        self.asset_browser.target_property = None;
        let shown = before.model.clone();
        let selection_before = self.selection.clone();
        self.live_edit = Some(LiveEdit { before, selection_before, shown, refusal: None, settings });
        self.update_live_edit();
        Ok(String::new())
    }

    /// Puts the result of the live edit's settings in the document. The views show it once it has been built.
    pub(super) fn update_live_edit(&mut self) {
        let Some(mut live_edit) = self.live_edit.take() else { return };
        let before = &live_edit.before;
        let result = match &live_edit.settings {
            LiveSettings::Transform(settings) => settings.set.apply(settings.transform, settings.stretches_neighbours),
            LiveSettings::Curve { lines, curve } => core::curve_lines(before, lines, *curve),
            LiveSettings::Fit { choice, fit, .. } => {
                let mut model = before.model.clone();
                core::fit_walls(&mut model, before, choice, *fit, &|name| self.texture_size(name, TextureUse::Wall))
                    .map(|_| DragResult { model, elements: live_edit.selection_before.clone() })
            }
        };
        live_edit.refusal = result.as_ref().err().copied();
        if let Ok(DragResult { model, elements }) = result {
            live_edit.shown = model.clone();
            self.document.model = model;
            self.selection = elements;
        }
        self.live_edit = Some(live_edit);
    }

    /// Takes back the live edit. Returns whether there was one.
    pub(super) fn cancel_live_edit(&mut self) -> bool {
        let Some(live_edit) = self.live_edit.take() else { return false };
        self.document.model = live_edit.before.model.clone();
        self.selection = live_edit.selection_before;
        self.show_built_map(live_edit.before);
        true
    }

    /// Ends the live edit, if there is one, and keeps its result.
    pub(super) fn apply_live_edit(&mut self) -> Outcome {
        let Some(live_edit) = &self.live_edit else { return Ok(String::new()) };
        if let Some(refusal) = live_edit.refusal {
            return Err(refusal.into());
        }
        let done = match &live_edit.settings {
            _ if live_edit.shown == live_edit.before.model => "Nothing was changed".into(),
            LiveSettings::Transform(settings) => describe(settings.transform),
            LiveSettings::Curve { lines, curve } => {
                format!("Curved {} into {} segments each", counted(lines.len(), "line"), curve.segments)
            }
            LiveSettings::Fit { .. } => "Fitted the texture".into(),
        };
        self.accept_edit(&Arc::clone(&live_edit.before), live_edit.shown.clone())?;
        self.live_edit = None;
        self.document.commit();
        Ok(done)
    }

    /// Why the live edit cannot be applied, as far as that is known without waiting for the map to be built.
    fn live_edit_error(&self, live_edit: &LiveEdit) -> Option<String> {
        let built = &self.preview.built;
        let error = if built.model == live_edit.shown {
            core::new_error(&live_edit.before, built)
        } else {
            self.problems.first().filter(|_| !self.is_waiting).map(|problem| problem.message.clone())
        };
        live_edit.refusal.map(String::from).or(error.map(|error| format!("The map would get an error: {error}")))
    }

    pub(super) fn live_edit_panel(&mut self, ui: &mut Ui) {
        // If something else has changed the map, the preview has nothing left to go back to.
        let Some(mut live_edit) = self.live_edit.take().filter(|edit| edit.shown == self.document.model) else {
            return;
        };
        ui.add_space(4.0);
        ui.heading(live_edit.title());
        let is_changed = match &mut live_edit.settings {
            LiveSettings::Transform(settings) => transform_controls(ui, settings),
            LiveSettings::Curve { curve, .. } => curve_controls(ui, curve),
            LiveSettings::Fit { choice, fit, nearest } => fit_controls(ui, fit, *nearest, !choice.elements.is_empty()),
        };
        let error = self.live_edit_error(&live_edit);
        self.live_edit = Some(live_edit);
        if is_changed {
            self.set_status("", false);
            self.update_live_edit();
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let applies = ui.add_enabled(error.is_none(), Button::new("Apply").shortcut_text("Enter")).clicked();
            if ui.add(Button::new("Cancel").shortcut_text("Esc")).clicked() {
                self.cancel_live_edit();
            } else if applies || (self.dialog.is_none() && self.is_key_pressed(ui, Key::Enter)) {
                let outcome = self.apply_live_edit();
                self.report(outcome);
            }
        });
        if let Some(error) = error {
            ui.add_space(8.0);
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
    }
}

fn describe(transform: Transform) -> String {
    let [width, height] = transform.scale.map(|factor| (factor.abs() * 1000.0).round() / 10.0);
    let steps = [
        (transform.scale.iter().any(|&factor| factor < 0.0), "flipped".into()),
        ([width, height] != [100.0; 2], format!("scaled to {width}% by {height}%")),
        (transform.degrees != 0.0, format!("rotated by {}°", transform.degrees)),
        (transform.shift != [0.0; 2], "moved".into()),
    ];
    let done = Vec::from_iter(steps.into_iter().filter(|(is_done, _)| *is_done).map(|(_, text)| text));
    format!("The selection was {}", if done.is_empty() { "scaled".into() } else { done.join(", ") })
}

fn grid(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    Grid::new("live edit").spacing([6.0, 5.0]).show(ui, rows);
}

/// Returns whether the user changed a value.
fn transform_controls(ui: &mut Ui, settings: &mut TransformSettings) -> bool {
    let before = (settings.transform, settings.stretches_neighbours);
    let size = settings.size();
    let transform = &mut settings.transform;
    grid(ui, |ui| {
        for (axis, label) in ["Width", "Height"].into_iter().enumerate() {
            let old = transform.scale[axis].abs();
            let mut percent = old * 100.0;
            let mut units = old * size[axis];
            let mut factor = None;
            ui.label(label);
            if ui.add_sized(FIELD_SIZE, DragValue::new(&mut percent).max_decimals(2).suffix("%")).changed() {
                factor = Some(percent / 100.0);
            }
            if size[axis] > 0.0 && ui.add_sized(FIELD_SIZE, DragValue::new(&mut units).max_decimals(2)).changed() {
                factor = Some(units / size[axis]);
            }
            if let Some(factor) = factor.filter(|factor| factor.is_finite()) {
                let limited = |factor: f64| factor.clamp(TransformSettings::MIN_SCALE, TransformSettings::MAX_SCALE);
                let other = &mut transform.scale[1 - axis];
                if settings.keeps_proportions {
                    *other = limited(other.abs() / old * limited(factor)).copysign(*other);
                }
                transform.scale[axis] = limited(factor).copysign(transform.scale[axis]);
            }
            ui.end_row();
        }
        ui.label("Rotation");
        ui.add_sized(FIELD_SIZE, DragValue::new(&mut transform.degrees).range(-360.0..=360.0).suffix("°"))
            .on_hover_text("Anticlockwise");
        ui.end_row();
        ui.label("Move");
        for (along, direction) in transform.shift.iter_mut().zip(["East", "North"]) {
            ui.add_sized(FIELD_SIZE, DragValue::new(along).range(-65536.0..=65536.0).max_decimals(2))
                .on_hover_text(direction);
        }
        ui.end_row();
    });
    ui.add_space(4.0);
    ui.checkbox(&mut settings.keeps_proportions, "Keep the proportions");
    for (factor, label) in transform.scale.iter_mut().zip(["Flip horizontally", "Flip vertically"]) {
        if ui.checkbox(&mut (*factor < 0.0), label).changed() {
            *factor = -*factor;
        }
    }
    if settings.set.can_detach() {
        let stretches = Checkbox::new(&mut settings.stretches_neighbours, "Stretch the neighbours");
        ui.add_enabled(transform.scale[0] * transform.scale[1] > 0.0, stretches)
            .on_hover_text("The corners that other sectors share with the selection move too")
            .on_disabled_hover_text("A flip leaves the neighbours as they are");
    }
    before != (settings.transform, settings.stretches_neighbours)
}

/// Returns whether the user changed a value.
fn curve_controls(ui: &mut Ui, curve: &mut Curve) -> bool {
    let before = *curve;
    grid(ui, |ui| {
        ui.label("Segments");
        ui.add_sized(FIELD_SIZE, DragValue::new(&mut curve.segments).range(2..=MAX_SEGMENTS).speed(0.1));
        ui.end_row();
        ui.label("Bulge");
        let mut percent = curve.bulge * 100.0;
        let field = DragValue::new(&mut percent).range(-400.0..=400.0).max_decimals(1).suffix("%");
        if ui.add_sized(FIELD_SIZE, field).changed() && percent.is_finite() {
            curve.bulge = percent / 100.0;
        }
        if ui.button("Other side").clicked() {
            curve.bulge = -curve.bulge;
        }
        ui.end_row();
    });
    ui.weak("A bulge of 100% is a half circle, and 41.4% is a quarter circle.");
    before != *curve
}

/// Returns whether the user changed a value.
fn fit_controls(ui: &mut Ui, fit: &mut TextureFit, nearest: TextureFit, has_selection: bool) -> bool {
    let before = *fit;
    grid(ui, |ui| {
        for (axis, label) in ["Fit the width", "Fit the height"].into_iter().enumerate() {
            let repeats = &mut fit.repeats[axis];
            if ui.checkbox(&mut repeats.is_some(), label).changed() {
                *repeats = nearest.repeats[axis].filter(|_| repeats.is_none());
            }
            if let Some(repeats) = repeats {
                let unit = if *repeats == 1 { " repeat" } else { " repeats" };
                ui.add_sized(FIELD_SIZE, DragValue::new(repeats).range(1..=MAX_REPEATS).speed(0.05).suffix(unit));
            }
            ui.end_row();
        }
    });
    if has_selection {
        ui.checkbox(&mut fit.joins_walls, "Fit connected walls as one");
    }
    before != *fit
}
