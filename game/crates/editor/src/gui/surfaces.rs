//! Working on the floors, ceilings, walls and things that the live view shows.

use std::collections::BTreeSet;

use egui::{Color32, Key, Modifiers, Painter, PointerButton, Ui};
use world::{Angle, Edge};

use super::Editor;
use super::hand::notches;
use crate::core::{Hit, Item, Part, Spot};

/// Units of height or texels for each notch or key; 1 with Shift.
const STEP: f64 = 8.0;

impl Editor {
    pub(super) fn outline_surface(&self, painter: &Painter, hit: Hit, colour: Color32) {
        let plan = &self.document.plan;
        let level = |key: &str| {
            let (height, edges) =
                (plan.amount(hit.sector, key), plan.get(hit.sector).into_iter().flat_map(Item::edges));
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
            Spot::Thing(id) => {
                let Some(at) = plan.get(id).and_then(Item::place) else { return };
                let left = (self.eye.camera.angle + Angle::from_degrees(90.0)).direction();
                upright(Edge { start: at.moved(left, -16.0), end: at.moved(left, 16.0) }, hit.heights);
            }
        }
    }

    pub(super) fn work_on_surface(&mut self, ui: &Ui, is_clicked: bool) {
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
