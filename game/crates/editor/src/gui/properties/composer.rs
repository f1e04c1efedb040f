//! The fields from which a generalised action or effect is composed.

use egui::Ui;

use super::{FIELD_WIDTH, ShownValues, property_grid, row_label};
use crate::core::{Family, FamilyField, NameList, read_families};
use crate::gui::Editor;
use crate::gui::widgets::DropDown;

/// Shows one field of the member that has `number`. Returns the number of the member that the user chose.
fn family_field(ui: &mut Ui, field: &FamilyField, number: u16) -> Option<u16> {
    let choices = field.choices(number);
    if choices.len() < 2 {
        return None;
    }
    let current = field.chosen(number).map_or("", |choice| &choice.label);
    let mut chosen = None;
    row_label(ui, &field.title);
    ui.horizontal(|ui| {
        ui.set_width(FIELD_WIDTH + 22.0);
        if field.is_flag {
            let mut is_on = current != choices[0].label;
            if ui.checkbox(&mut is_on, "").changed() {
                chosen = Some(choices[usize::from(is_on)]);
            }
            return;
        }
        let button = DropDown { text: current, width: FIELD_WIDTH + 22.0 }.show(ui, |ui| {
            for &choice in &choices {
                if ui.selectable_label(choice.label == current, &choice.label).clicked() {
                    chosen = Some(choice);
                }
            }
        });
        button.on_hover_text(current);
    });
    ui.end_row();
    chosen.map(|choice| field.with_choice(number, choice))
}

impl Editor {
    /// The families of actions or of effects.
    pub(super) fn families(&self, list: NameList) -> &[Family] {
        let panel = &self.properties_panel;
        match list {
            NameList::Effects => panel.effect_families.get_or_init(|| read_families(&self.library, "effects")),
            _ => panel.action_families.get_or_init(|| read_families(&self.library, "actions")),
        }
    }

    /// Shows the fields of the action or effect under `key`, if it belongs to a family. `wad_number` is the number that
    /// the rules give it.
    pub(super) fn composer(
        &mut self,
        ui: &mut Ui,
        shown: &ShownValues,
        key: &str,
        list: NameList,
        wad_number: Option<u16>,
    ) {
        let name = shown.text(&self.document.model, key);
        let number_in = |family: &Family| {
            let is_extension = |number: &u16| list == NameList::Effects && family.extends_to(*number);
            family.member_number(&name).or(wad_number.filter(is_extension))
        };
        let mut families = self.families(list).iter();
        let Some((family, number)) = families.find_map(|family| Some((family, number_in(family)?))) else { return };
        let mut composed = None;
        property_grid(ui, "composer", |ui| {
            for field in &family.fields {
                composed = family_field(ui, field, number).or(composed);
            }
        });
        let name = match composed {
            None => return,
            Some(number) if family.numbers.contains(&number) => Some(family.member_name(number)),
            Some(0) => return self.clear_name(shown, key),
            Some(number) => self.name_of_number(list, number),
        };
        if let Some(name) = name {
            self.set_property(&shown.subject, key, Some(name.into()));
        }
    }
}
