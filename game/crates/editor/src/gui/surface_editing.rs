//! Edits floors, ceilings, walls and things in the 3D viewport.

use std::collections::BTreeSet;

use egui::{Color32, Key, Modifiers, Painter, PointerButton, Ui};
use world::{Angle, Edge};

use super::Editor;
use super::focus::is_field_focused;
use super::pointer_tool::wheel_notches;
use crate::core::{Flat, MapElement, MapEntry, PickHit, PickTarget};

/// The change for each wheel notch or key press, in map units or texels. With Shift, the change is 1.
const STEP: f64 = 8.0;

impl Editor {
    pub(super) fn outline_surface(&self, painter: &Painter, hit: PickHit, colour: Color32) {
        let model = &self.document.model;
        let level = |key: &str| {
            let Some(sector) = model.get(hit.sector) else { return };
            let height = model.number(hit.sector, key);
            for edge in sector.edges() {
                self.viewport_3d.line(painter, [(edge.start, height), (edge.end, height)], colour);
            }
        };
        let upright = |Edge { start, end }: Edge, [low, high]: [f64; 2]| {
            let corners = [(start, low), (end, low), (end, high), (start, high), (start, low)];
            for ends in corners.windows(2) {
                self.viewport_3d.line(painter, [ends[0], ends[1]], colour);
            }
        };
        match hit.spot {
            PickTarget::Floor => level("floor"),
            PickTarget::Ceiling => level("ceiling"),
            PickTarget::Lower(edge) => upright(edge, [hit.heights[0], model.number(hit.sector, "floor")]),
            PickTarget::Upper(edge) => upright(edge, [model.number(hit.sector, "ceiling"), hit.heights[1]]),
            PickTarget::Middle(edge) => upright(edge, hit.heights),
            PickTarget::Thing(id) => {
                let Some(at) = model.get(id).and_then(MapEntry::position) else { return };
                let left = (self.viewport_3d.camera.angle + Angle::from_degrees(90.0)).direction();
                upright(Edge { start: at.moved(left, -16.0), end: at.moved(left, 16.0) }, hit.heights);
            }
        }
    }

    pub(super) fn edit_surface(&mut self, ui: &Ui, is_clicked: bool) {
        self.set_hint(
            ui,
            match self.viewport_3d.hovered.map(|hit| hit.spot) {
                Some(PickTarget::Floor | PickTarget::Ceiling) => {
                    "Wheel changes the height; Ctrl+wheel the light. Middle-click paints; Ctrl+C picks the texture; \
                     arrows nudge it; Ctrl+A aligns it. Drag looks; WASD, Q, E fly"
                }
                Some(PickTarget::Thing(_)) => "Click selects. Wheel turns it. Drag looks; WASD, Q, E fly",
                Some(_) => {
                    "Click selects. Middle-click paints, with Shift the whole room; Ctrl+C picks the texture; \
                     arrows nudge it; Ctrl+A aligns it. Drag looks; WASD, Q, E fly"
                }
                None => "Drag looks; WASD, Q, E fly",
            },
        );
        let Some(hit) = self.viewport_3d.hovered else { return };
        let modifiers = ui.input(|input| input.modifiers);
        if is_clicked {
            let element = match hit.spot {
                PickTarget::Floor | PickTarget::Ceiling => MapElement::Entry(hit.sector),
                PickTarget::Upper(edge) | PickTarget::Middle(edge) | PickTarget::Lower(edge) => MapElement::Line(edge),
                PickTarget::Thing(id) => MapElement::Entry(id),
            };
            if !modifiers.shift {
                self.selection.clear();
            }
            self.selection.insert(element);
            self.viewport_3d.selected = Some(hit);
            self.asset_browser.target_property = None;
        }
        let step = if modifiers.shift { 1.0 } else { STEP };
        let turn = wheel_notches(ui).round();
        if turn != 0.0 {
            let (id, key, step) = match hit.spot {
                PickTarget::Thing(id) => (id, "angle", 15.0),
                _ if modifiers.command => (hit.sector, "light", 2.0 * step),
                PickTarget::Floor | PickTarget::Lower(_) => (hit.sector, "floor", step),
                _ => (hit.sector, "ceiling", step),
            };
            // If the hovered entry is selected, the other selected entries with the same role change too.
            let role = |id| self.document.model.get(id).map(|entry| entry.role);
            let others = self
                .selected_entries()
                .filter(|&other| self.selection.contains(&MapElement::Entry(id)) && role(other) == role(id));
            for id in BTreeSet::from_iter(others.chain([id])) {
                self.document.model.set_number(id, key, self.document.model.number(id, key) + step * turn);
            }
            self.set_status(format!("{key} {}", self.document.model.number(id, key)), false);
        }
        let pressed = |modifiers: Modifiers, key: Key| {
            !is_field_focused(ui) && ui.input_mut(|input| input.consume_key(modifiers, key))
        };
        if pressed(Modifiers::COMMAND, Key::C) {
            self.asset_browser.texture = hit.texture(&self.preview).or(self.asset_browser.texture.take());
            self.set_status(
                format!("Picked the texture: {}", self.asset_browser.texture.as_deref().unwrap_or("nothing")),
                false,
            );
        } else if pressed(Modifiers::COMMAND, Key::V)
            || ui.input(|input| input.pointer.button_pressed(PointerButton::Middle))
        {
            match self.asset_browser.texture.clone() {
                Some(texture) => hit.paint(&mut self.document.model, &texture, modifiers.shift),
                None => self.set_status("Choose a texture first", true),
            }
        }
        let axis = |more: Key, less: Key| {
            step * (f64::from(pressed(Modifiers::NONE, more)) - f64::from(pressed(Modifiers::NONE, less)))
        };
        let left = axis(Key::ArrowLeft, Key::ArrowRight);
        let up = axis(Key::ArrowUp, Key::ArrowDown);
        match hit.spot {
            _ if [left, up] == [0.0; 2] => {}
            PickTarget::Floor => self.nudge_flats(hit.sector, Flat::Floor, [up, left]),
            // The far end of a ceiling is lower on the screen than the near end.
            PickTarget::Ceiling => self.nudge_flats(hit.sector, Flat::Ceiling, [-up, left]),
            _ => hit.nudge(&mut self.document.model, [left, up]),
        }
    }
}
