//! The list of a map's styles, the page on which one is edited, and a sector's buttons for its style.

use std::collections::HashMap;

use egui::{Button, Key, TextEdit, Ui};
use formats::fold_name;

use super::{FIELD_WIDTH, ShownValues, property_grid, row_label};
use crate::core::{EntryId, EntryRole, MapElement};
use crate::gui::Editor;
use crate::gui::panel_state::{OpenStyle, Subject};

fn count_of_sectors(count: usize) -> String {
    if count == 1 { "1 sector".into() } else { format!("{count} sectors") }
}

impl Editor {
    pub(super) fn style_list(&mut self, ui: &mut Ui) {
        let mut opened = None;
        ui.horizontal(|ui| {
            ui.heading("Styles");
            if ui.button("New").on_hover_text("Makes an empty style").clicked() {
                opened = Some(self.document.model.create_style(&[]));
            }
        });
        let model = &self.document.model;
        let mut uses = HashMap::<&str, usize>::new();
        for style in model.of_role(EntryRole::Sector).filter_map(|(_, sector)| sector.text("style")) {
            *uses.entry(style).or_default() += 1;
        }
        let mut counts = HashMap::<String, usize>::new();
        for (style, count) in uses {
            *counts.entry(fold_name(style)).or_default() += count;
        }
        egui::ScrollArea::vertical().id_salt("styles").max_height(130.0).show(ui, |ui| {
            for (key, name) in model.style_names.iter() {
                let count = count_of_sectors(counts.get(key).copied().unwrap_or_default());
                let button = Button::new(&name.written).shortcut_text(count).truncate();
                if ui.add_sized([ui.available_width() - 12.0, 18.0], button).clicked() {
                    opened = Some(name.written.clone());
                }
            }
        });
        if let Some(name) = opened {
            self.open_style(&name);
        }
    }

    /// The buttons under a sector's style.
    pub(super) fn style_buttons(&mut self, ui: &mut Ui, shown: &ShownValues) {
        let style = shown.text(&self.document.model, "style");
        let has_overrides = shown.entry.is_some_and(|id| !self.document.model.style_overrides(id).is_empty());
        ui.horizontal(|ui| {
            let new =
                ui.button("New style").on_hover_text("Makes a style from what the selected sectors have in common");
            if new.clicked() {
                let sectors = self.change_selected(EntryRole::Sector, "style", |_, _| {});
                let name = self.document.model.create_style(&sectors);
                self.open_style(&name);
            }
            if ui.add_enabled(self.document.model.style(&style).is_some(), Button::new("Edit style")).clicked() {
                self.open_style(&style);
            }
            let reset = ui.add_enabled(has_overrides, Button::new("Reset"));
            if reset.on_hover_text("Removes the sector's own values where its style has one").clicked() {
                self.change_selected(EntryRole::Sector, "style", |model, id| {
                    for key in model.style_overrides(id) {
                        model.set(id, &key, None);
                    }
                });
            }
        });
        ui.add_space(2.0);
    }

    fn open_style(&mut self, name: &str) {
        let Some(name) = self.document.model.style_names.get(&fold_name(name)) else { return };
        let name = name.written.clone();
        self.properties_panel.open_style =
            Some(OpenStyle { typed_name: name.clone(), name, selection: self.selection.clone() });
        self.asset_browser.target_property = None;
    }

    fn close_style(&mut self) {
        self.properties_panel.open_style = None;
        self.asset_browser.target_property = None;
    }

    /// Shows the open style. Returns false if there is none.
    pub(super) fn open_style_page(&mut self, ui: &mut Ui) -> bool {
        let Some(open) = &self.properties_panel.open_style else { return false };
        // An undo may have taken the style away.
        if open.selection != self.selection || self.document.model.style(&open.name).is_none() {
            self.close_style();
            return false;
        }
        let mut is_closed = false;
        ui.horizontal(|ui| {
            ui.heading("Style");
            is_closed = ui.button("Done").clicked();
        });
        let name = self.style_name_field(ui);
        let sectors = self.document.model.sectors_with_style(&name);
        ui.horizontal(|ui| {
            let select = Button::new(format!("Select {}", count_of_sectors(sectors.len())));
            if ui.add_enabled(!sectors.is_empty(), select).clicked() {
                self.selection = sectors.iter().copied().map(MapElement::Entry).collect();
                is_closed = true;
            }
        });
        ui.separator();
        self.property_rows(ui, Subject::Style(name.clone()));
        ui.separator();
        if ui.button("Delete style").on_hover_text("Its sectors keep their look").clicked() {
            self.delete_style(&name, &sectors);
            is_closed = true;
        }
        if is_closed {
            self.close_style();
        }
        true
    }

    /// Shows the open style's name, and renames the style when typing ends. Returns the name.
    fn style_name_field(&mut self, ui: &mut Ui) -> String {
        let Some(open) = &mut self.properties_panel.open_style else { return String::new() };
        let mut has_ended = false;
        property_grid(ui, "style name", |ui| {
            row_label(ui, "Name");
            has_ended = ui.add_sized([FIELD_WIDTH, 18.0], TextEdit::singleline(&mut open.typed_name)).lost_focus();
        });
        let old = open.name.clone();
        let new = open.typed_name.trim().to_owned();
        if !has_ended {
            return old;
        }
        open.typed_name.clone_from(&old);
        if new == old || ui.input(|input| input.key_pressed(Key::Escape)) {
            return old;
        }
        if let Err(error) = self.document.model.rename_style(&old, &new) {
            self.set_status(error, true);
            return old;
        }
        for copied in self.clipboard.iter_mut().filter(|copied| copied.has_style(&old)) {
            copied.properties.insert("style".into(), new.clone().into());
        }
        self.open_style(&new);
        self.set_status("", false);
        new
    }

    fn delete_style(&mut self, name: &str, sectors: &[EntryId]) {
        for copied in self.clipboard.iter_mut().filter(|copied| copied.has_style(name)) {
            *copied = self.document.model.without_style(copied);
        }
        self.document.model.delete_style(name);
        let count = count_of_sectors(sectors.len());
        self.set_status(format!("Deleted the style \"{name}\", and copied its properties to {count}"), false);
    }
}
