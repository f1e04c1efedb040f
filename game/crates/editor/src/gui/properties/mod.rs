//! The properties panel. The panel edits the selection, or the map itself if nothing is selected, or else a style.
//!
//! `core::property_table` lists the rows. `fields` and `name_lists` draw them, and `explanations`, `composer` and
//! `style_pages` add what goes between them.

mod composer;
mod explanations;
mod fields;
mod name_lists;
mod style_pages;

use egui::{Button, Grid, Label, Response, RichText, ScrollArea, Sense, Ui};
use toml::Value;

use super::Editor;
use super::panel_state::Subject;
use crate::core::{
    EntryId, EntryRole, LineWalls, MapElement, MapEntry, MapModel, Property, PropertyGroup, WallFaces, fix_fronts,
    property_groups,
};

const LABEL_WIDTH: f32 = 92.0;
const FIELD_WIDTH: f32 = 106.0;
/// For more selected lines than this, it is quicker to index the walls than to search them for each line.
const MANY_LINES: usize = 256;

/// The values that a part of the panel shows. Of several selected entries, they are the first one's.
struct ShownValues {
    subject: Subject,
    /// `None` for a style or a line.
    entry: Option<EntryId>,
    /// The walls of a line, which may each hold some of its properties.
    line: Option<LineWalls>,
}

impl ShownValues {
    /// The entry that holds a property.
    fn holder(&self, model: &MapModel, key: &str) -> Option<EntryId> {
        self.entry.or_else(|| self.line.as_ref()?.holder(model, key))
    }

    /// The value that is set on the subject itself.
    fn own<'a>(&self, model: &'a MapModel, key: &str) -> Option<&'a Value> {
        match &self.subject {
            Subject::Entries(_) => model.get(self.holder(model, key)?)?.properties.get(key),
            Subject::Style(name) => model.style(name)?.get(key),
        }
    }

    /// The value that counts, which may come from a style or the defaults.
    fn value<'a>(&self, model: &'a MapModel, key: &str) -> Option<&'a Value> {
        match &self.subject {
            Subject::Entries(_) => model.value(self.holder(model, key)?, key),
            Subject::Style(_) => self.own(model, key).or_else(|| model.value(EntryId::DEFAULTS, key)),
        }
    }

    fn text(&self, model: &MapModel, key: &str) -> String {
        self.value(model, key).and_then(Value::as_str).unwrap_or_default().to_owned()
    }
}

/// A grid whose columns line up with those of the panel's other grids.
fn property_grid(ui: &mut Ui, name: &str, rows: impl FnOnce(&mut Ui)) {
    Grid::new(name).num_columns(3).spacing([4.0, 4.0]).min_col_width(16.0).show(ui, rows);
}

fn row_label(ui: &mut Ui, text: impl Into<RichText>) -> egui::Response {
    let label = ui.horizontal(|ui| {
        ui.set_width(LABEL_WIDTH);
        ui.add(Label::new(text.into()).selectable(false).truncate())
    });
    label.inner
}

fn reset_button(ui: &mut Ui) -> Response {
    let add = |ui: &mut Ui| {
        // With the usual padding, the row would widen the panel and shift the 2D view.
        ui.spacing_mut().button_padding.x = 5.0;
        // Tab skips the button, or the Enter that ends the next number would press it.
        ui.add(Button::new("×").small().sense(Sense::CLICK))
    };
    ui.scope(add).inner.on_hover_text("Back to the default")
}

impl Editor {
    pub(super) fn properties(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(4.0);
            if !self.open_style_page(ui) {
                self.selection_page(ui);
            }
        });
    }

    fn selection_page(&mut self, ui: &mut Ui) {
        let roles = [
            (EntryRole::Sector, "Sector", "sectors"),
            (EntryRole::Wall, "Line", "lines"),
            (EntryRole::Thing, "Thing", "things"),
            (EntryRole::Start, "Start", "starts"),
        ];
        for (role, singular, plural) in roles {
            let count = self.selected_with_role(role).len();
            if count > 0 {
                ui.heading(if count == 1 { singular.into() } else { format!("{count} {plural}") });
                return self.property_rows(ui, Subject::Entries(role));
            }
        }
        match self.selection.first() {
            Some(MapElement::Vertex(at)) if self.selection.len() == 1 => _ = ui.heading(format!("Vertex {at}")),
            Some(MapElement::Vertex(_)) => _ = ui.heading(format!("{} vertices", self.selection.len())),
            _ => {
                ui.heading("Map");
                self.property_rows(ui, Subject::Entries(EntryRole::Header));
                ui.add_space(8.0);
                self.style_list(ui);
                ui.add_space(8.0);
                ui.heading("Sector defaults");
                self.property_rows(ui, Subject::Entries(EntryRole::Defaults));
            }
        }
    }

    fn selected_with_role(&self, role: EntryRole) -> Vec<MapElement> {
        let has_role = |element: &&MapElement| match **element {
            MapElement::Entry(id) => self.document.model.get(id).is_some_and(|entry| entry.role == role),
            MapElement::Line(_) => role == EntryRole::Wall,
            MapElement::Vertex(_) => false,
        };
        match role {
            EntryRole::Header => vec![MapElement::Entry(EntryId::HEADER)],
            EntryRole::Defaults => vec![MapElement::Entry(EntryId::DEFAULTS)],
            _ => self.selection.iter().filter(has_role).copied().collect(),
        }
    }

    /// Changes the property `key` of each selected entry that has the role, and returns their ids. For a line, that is
    /// the wall that holds the property, which is added if there is none.
    pub(super) fn change_selected(
        &mut self,
        role: EntryRole,
        key: &str,
        change: impl Fn(&mut MapModel, EntryId),
    ) -> Vec<EntryId> {
        let elements = self.selected_with_role(role);
        let built =
            if role == EntryRole::Wall && elements.len() > MANY_LINES { self.current_built_map() } else { None };
        let faces = built.as_deref().map(WallFaces::new);
        let model = &mut self.document.model;
        if role == EntryRole::Defaults && model.get(EntryId::DEFAULTS).is_none() {
            model.add(MapEntry { role, paths: Vec::new(), properties: Default::default() });
        }
        let mut ids = Vec::new();
        for element in elements {
            match (element, &faces) {
                (MapElement::Entry(id), _) => ids.push(id),
                (MapElement::Line(edge), None) => ids.extend(LineWalls::new(model, edge).walls_to_change(model, key)),
                (MapElement::Line(edge), Some(faces)) => ids.extend(faces.line_walls(edge).walls_to_change(model, key)),
                (MapElement::Vertex(_), _) => {}
            }
        }
        for &id in &ids {
            change(model, id);
        }
        ids
    }

    /// Sets a property, or removes it if `value` is `None`. The map is kept readable.
    pub(super) fn set_property(&mut self, subject: &Subject, key: &str, value: Option<Value>) {
        let role = match subject {
            Subject::Style(name) => return self.document.model.set_in_style(name, key, value),
            Subject::Entries(role) => *role,
        };
        let ids = self.change_selected(role, key, |model, id| {
            model.set(id, key, value.clone());
            if key == "action" && model.value(id, "action").is_none() && !model.came_from_wad() {
                model.set(id, "target", None);
            }
        });
        let may_need_front = role == EntryRole::Wall && key == "action" && value.is_some();
        // Building the map also gives the preview the rule of an action that has just been composed.
        if may_need_front
            && !self.document.model.came_from_wad()
            && let Some(built) = self.current_built_map()
        {
            fix_fronts(&mut self.document.model, &self.preview.rules, &built, &ids);
        }
        if value.is_none() || key == "style" {
            self.document.model.fill_missing_textures();
        }
    }

    fn property_rows(&mut self, ui: &mut Ui, subject: Subject) {
        let role = subject.role();
        let first = match subject {
            Subject::Entries(_) => self.selected_with_role(role).first().copied(),
            Subject::Style(_) => None,
        };
        let mut shown = ShownValues { subject, entry: None, line: None };
        match first {
            Some(MapElement::Entry(id)) => shown.entry = Some(id),
            Some(MapElement::Line(edge)) => shown.line = Some(LineWalls::new(&self.document.model, edge)),
            _ => {}
        }
        let came_from_wad = self.document.model.came_from_wad();
        for group in property_groups(role).iter().filter(|group| came_from_wad || !group.is_for_doom_maps) {
            ui.push_id((role as usize, group.properties[0].key), |ui| self.property_group(ui, &shown, group));
        }
    }

    fn property_group(&mut self, ui: &mut Ui, shown: &ShownValues, group: &PropertyGroup) {
        if !group.title.is_empty() {
            ui.separator();
        }
        property_grid(ui, "rows", |ui| {
            for property in group.properties {
                self.property_row(ui, shown, property);
            }
        });
        match group.properties[0].key {
            "style" => self.style_buttons(ui, shown),
            "action" => self.explain_action(ui, shown),
            "effect" => self.explain_effect(ui, shown),
            "kind" => self.explain_thing(ui, shown),
            "directed" => self.explain_direction(ui),
            _ => {}
        }
    }

    fn property_row(&mut self, ui: &mut Ui, shown: &ShownValues, property: &Property) {
        let Property { label, key, help, .. } = *property;
        let is_own = shown.own(&self.document.model, key).is_some();
        let label = if is_own { RichText::new(label).strong() } else { RichText::new(label) };
        row_label(ui, label).on_hover_ui(|ui| {
            ui.label(help);
            ui.weak(format!("In the file: {key}"));
        });
        ui.horizontal(|ui| {
            ui.set_width(FIELD_WIDTH);
            self.field(ui, shown, property);
        });
        let is_required = ["kind", "doom_map", "imported_with"].contains(&key);
        if is_own && !is_required && reset_button(ui).clicked() {
            self.set_property(&shown.subject, key, None);
        }
        ui.end_row();
    }
}
