//! The text between the rows: what the chosen action, effect or thing does, and what the map still lacks for it.

use egui::{Color32, Label, RichText, Ui};
use world::Edge;

use super::ShownValues;
use crate::core::{
    EntryRole, LineWalls, MapElement, NameList, action_needs, describe_action, describe_effect, describe_line,
    describe_thing, describe_trigger, find_kind, flip_lines, line_on, wad_numbers,
};
use crate::gui::Editor;

const NOTE_COLOUR: Color32 = Color32::from_rgb(150, 180, 205);

fn note(ui: &mut Ui, text: &str, colour: Color32) {
    if !text.is_empty() {
        ui.add(Label::new(RichText::new(text.trim_end()).size(11.5).color(colour)).selectable(false).wrap());
    }
}

/// Puts a rule's WAD number before its description. The name comes too, since its field may be too narrow for it.
fn with_number(name: &str, number: Option<u16>, text: String) -> String {
    number.map_or(String::new(), |number| format!("{name} (number {number} in a WAD)\n")) + &text
}

impl Editor {
    pub(super) fn explain_action(&mut self, ui: &mut Ui, shown: &ShownValues) {
        let name = shown.text(&self.document.model, "action");
        if name.is_empty() {
            return self.note_action_on_other_side(ui, shown);
        }
        self.composer(ui, shown, "action", NameList::Actions, None);
        let rules = &self.preview.rules;
        let Some(action) = find_kind(&rules.action_kinds, &name) else { return self.note_unknown(ui, "action") };
        let number = wad_numbers(&rules.action_kinds).get(&action).copied();
        note(
            ui,
            &with_number(&rules.names.actions[action.0 as usize], number, describe_action(rules, action)),
            NOTE_COLOUR,
        );
        note(ui, &describe_trigger(rules, action, shown.subject.role()), NOTE_COLOUR);
        let owner = shown.holder(&self.document.model, "action");
        let Some(id) = owner.filter(|_| shown.subject.role() != EntryRole::Defaults) else { return };
        for need in action_needs(rules, &self.preview.built, id, action).iter().filter(|need| !need.is_met) {
            note(ui, &format!("Needs {}.", need.text), ui.visuals().warn_fg_color);
        }
    }

    fn note_action_on_other_side(&self, ui: &mut Ui, shown: &ShownValues) {
        let model = &self.document.model;
        if shown.subject.role() == EntryRole::Wall
            && let Some(MapElement::Line(edge)) = self.selection.first()
            && let Some(wall) = LineWalls::new(model, edge.reversed()).holder(model, "action")
            && let Some(action) = model.get(wall).and_then(|wall| wall.text("action"))
        {
            note(ui, &format!("The line's other side has the action {action}."), NOTE_COLOUR);
        }
    }

    pub(super) fn explain_effect(&mut self, ui: &mut Ui, shown: &ShownValues) {
        let name = shown.text(&self.document.model, "effect");
        if name.is_empty() {
            return;
        }
        let kinds = &self.preview.rules.effect_kinds;
        let effect = find_kind(kinds, &name);
        let number = effect.and_then(|effect| wad_numbers(kinds).get(&effect).copied());
        self.composer(ui, shown, "effect", NameList::Effects, number);
        let rules = &self.preview.rules;
        match effect {
            Some(effect) => {
                let name = &rules.names.effects[effect.0 as usize];
                note(ui, &with_number(name, number, describe_effect(rules, &rules[effect])), NOTE_COLOUR);
            }
            None => self.note_unknown(ui, "effect"),
        }
    }

    pub(super) fn explain_thing(&self, ui: &mut Ui, shown: &ShownValues) {
        let rules = &self.preview.rules;
        let Some(kind) = find_kind(&rules.thing_kinds, &shown.text(&self.document.model, "kind")) else {
            return self.note_unknown(ui, "thing");
        };
        let number = wad_numbers(&rules.thing_kinds).get(&kind).copied();
        note(ui, &with_number(&rules[kind].name, number, describe_thing(rules, &rules[kind]).join(" ")), NOTE_COLOUR);
    }

    /// A new member of a family is unknown until the preview has caught up, so nothing is said before then.
    fn note_unknown(&self, ui: &mut Ui, what: &str) {
        if self.preview.built.model == self.document.model {
            note(ui, &format!("The game's rules do not have this {what}"), ui.visuals().warn_fg_color);
        }
    }

    pub(super) fn explain_direction(&mut self, ui: &mut Ui) {
        let model = &self.document.model;
        let first_edge = |element: MapElement| match element {
            MapElement::Line(edge) => Some(edge),
            MapElement::Entry(id) => model.get(id)?.edges().next(),
            MapElement::Vertex(_) => None,
        };
        let edges = Vec::from_iter(self.selected_with_role(EntryRole::Wall).into_iter().filter_map(first_edge));
        if let Some(text) = edges.first().and_then(|&edge| describe_line(&self.preview.map, edge)) {
            note(ui, &text, NOTE_COLOUR);
        }
        ui.horizontal(|ui| {
            if ui.button("Flip").on_hover_text("Makes the line's other side its front").clicked() {
                self.flip_selected_lines(&edges);
            }
            let is_opening = |edge: &Edge| line_on(&self.preview.map, *edge).is_some_and(|line| line.back.is_some());
            if let [edge] = edges[..]
                && is_opening(&edge)
                && ui.button("Other side").on_hover_text("Selects the line's other side").clicked()
            {
                self.selection = [MapElement::Line(edge.reversed())].into();
                self.viewport_3d.selected = None;
            }
        });
    }

    fn flip_selected_lines(&mut self, edges: &[Edge]) {
        let Some(built) = self.current_built_map() else { return };
        if let Err(error) = flip_lines(&mut self.document.model, &built.reading.map, edges) {
            return self.set_status(error, true);
        }
        // The selection follows to the other side, where a wall with `one_side` now is.
        let flipped = self.current_built_map();
        let lines = flipped.iter().flat_map(|built| &built.reading.map.lines);
        for front in lines.map(|line| line.edge) {
            if self.selection.remove(&MapElement::Line(front.reversed())) {
                self.selection.insert(MapElement::Line(front));
            }
        }
        self.viewport_3d.selected = None;
        self.set_status("", false);
    }
}
