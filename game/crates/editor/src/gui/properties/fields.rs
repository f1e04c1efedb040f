//! The field for each kind of property.

use egui::{Button, DragValue, Label, TextEdit, Ui};
use toml::Value;
use world::{Line, Point, Side};

use super::{FIELD_WIDTH, ShownValues};
use crate::core::{
    EntryId, EntryRole, MapElement, MapEntry, MapModel, Property, PropertyKind, as_number, line_on, number_value,
};
use crate::gui::Editor;
use crate::gui::panel_state::Subject;

const FIELD_HEIGHT: f32 = 18.0;
const SCALES: std::ops::RangeInclusive<f64> = 1.0 / 64.0..=64.0;
/// The width of each of two fields that share a row.
const HALF_WIDTH: f32 = FIELD_WIDTH / 2.0 - 2.0;

/// A number field that applies its value only when typing ends. Otherwise the first digit of a ceiling of 256 might be
/// below the floor, and would be corrected.
fn number_field(value: &mut f64) -> DragValue<'_> {
    DragValue::new(value).speed(1.0).update_while_editing(false)
}

/// Shows two number fields. Returns the axis that was changed, with its new value.
fn two_numbers(ui: &mut Ui, mut pair: [f64; 2], speed: f64) -> Option<(usize, f64)> {
    ui.spacing_mut().item_spacing.x = 4.0;
    let mut changed = None;
    for (axis, along) in pair.iter_mut().enumerate() {
        if ui.add_sized([HALF_WIDTH, FIELD_HEIGHT], number_field(along).speed(speed)).changed() && along.is_finite() {
            changed = Some((axis, along.clamp(-Point::LIMIT, Point::LIMIT)));
        }
    }
    changed
}

fn pair_of(value: Option<&Value>, default: f64) -> [f64; 2] {
    [0, 1].map(|axis| value.and_then(|pair| as_number(pair.get(axis)?)).unwrap_or(default))
}

fn pair_value(pair: [f64; 2]) -> Value {
    Value::Array(pair.map(number_value).into())
}

impl Editor {
    pub(super) fn field(&mut self, ui: &mut Ui, shown: &ShownValues, &Property { key, kind, .. }: &Property) {
        let model = &self.document.model;
        let mut text = shown.text(model, key);
        match kind {
            PropertyKind::OptionalNumber if shown.value(model, key).is_none() => {
                if ui.add_sized([64.0, FIELD_HEIGHT], Button::new("Set")).clicked() {
                    let floor = shown.entry.map_or(0.0, |id| model.number(id, "floor"));
                    self.set_property(&shown.subject, key, Some(number_value(floor)));
                }
            }
            PropertyKind::Number | PropertyKind::OptionalNumber => self.single_number(ui, shown, key),
            PropertyKind::Count => {
                let mut count = shown.value(model, key).and_then(as_number).unwrap_or_default();
                let field = number_field(&mut count).range(0..=u16::MAX).clamp_existing_to_range(false);
                if ui.add_sized([64.0, FIELD_HEIGHT], field).changed() && count.is_finite() {
                    self.set_property(&shown.subject, key, Some(number_value(count.round())));
                }
            }
            PropertyKind::Pair(default) => self.number_pair(ui, shown, key, default),
            PropertyKind::Position => self.position(ui, shown),
            PropertyKind::Text => {
                if ui.add(TextEdit::singleline(&mut text).desired_width(FIELD_WIDTH - 8.0)).changed() {
                    self.set_property(&shown.subject, key, (!text.is_empty()).then(|| text.into()));
                }
            }
            PropertyKind::TextPair => self.text_pair(ui, shown, key),
            PropertyKind::ReadOnly => _ = ui.label(text),
            PropertyKind::ReadOnlyList => {
                let names = shown.value(model, key).and_then(Value::as_array).into_iter().flatten();
                let names = Vec::from_iter(names.filter_map(Value::as_str)).join(", ");
                ui.add(Label::new(if names.is_empty() { "(none)" } else { &names }).truncate());
            }
            PropertyKind::Flag(default) => {
                let default = match key {
                    "blocking" => shown.value(model, "texture").is_some(),
                    "two_sided" => self.selected_line().is_some_and(|(line, _)| line.back.is_some()),
                    _ => default,
                };
                let mut is_set = shown.value(model, key).and_then(Value::as_bool).unwrap_or(default);
                if ui.checkbox(&mut is_set, "").changed() {
                    self.set_property(&shown.subject, key, Some(is_set.into()));
                }
            }
            PropertyKind::Subset(words) => self.subset(ui, shown, key, words),
            PropertyKind::Texture => self.texture_button(ui, shown, key),
            PropertyKind::Name(list) => self.name_field(ui, shown, key, list),
        }
    }

    fn single_number(&mut self, ui: &mut Ui, shown: &ShownValues, key: &str) {
        let model = &self.document.model;
        let mut amount = shown.value(model, key).and_then(as_number).unwrap_or(model.number(EntryId::DEFAULTS, key));
        if !(ui.add_sized([64.0, FIELD_HEIGHT], number_field(&mut amount)).changed() && amount.is_finite()) {
            return;
        }
        let Subject::Entries(role) = shown.subject else {
            let limited = if key == "light" { amount.round().clamp(0.0, 255.0) } else { amount };
            return self.set_property(
                &shown.subject,
                key,
                Some(number_value(limited.clamp(-Point::LIMIT, Point::LIMIT))),
            );
        };
        let ids = self.change_selected(role, key, |model, id| model.set_number(id, key, amount));
        let is_stopped =
            ["floor", "ceiling"].contains(&key) && ids.iter().any(|&id| self.document.model.number(id, key) != amount);
        self.set_status(
            if is_stopped { "A floor cannot be above its ceiling; move the other one first" } else { "" },
            true,
        );
    }

    /// Each selected entry keeps its own value for the axis that was not changed.
    fn number_pair(&mut self, ui: &mut Ui, shown: &ShownValues, key: &str, default: f64) {
        let is_scale = default != 0.0;
        let mut pair = pair_of(shown.value(&self.document.model, key), default);
        let Some((axis, amount)) = two_numbers(ui, pair, if is_scale { 0.01 } else { 1.0 }) else { return };
        if is_scale && !SCALES.contains(&amount) {
            return self.set_status(format!("A scale must be from {} to {}", SCALES.start(), SCALES.end()), true);
        }
        let Subject::Entries(role) = shown.subject else {
            pair[axis] = amount;
            return self.set_property(&shown.subject, key, Some(pair_value(pair)));
        };
        self.change_selected(role, key, |model: &mut MapModel, id| {
            let mut pair = pair_of(model.value(id, key), default);
            pair[axis] = amount;
            model.set(id, key, None);
            if pair_of(model.value(id, key), default) != pair {
                model.set(id, key, Some(pair_value(pair)));
            }
        });
    }

    fn position(&mut self, ui: &mut Ui, shown: &ShownValues) {
        let at = shown.entry.and_then(|id| self.document.model.get(id)).and_then(MapEntry::position);
        let Some((axis, amount)) = two_numbers(ui, at.unwrap_or_default().units(), 1.0) else { return };
        self.change_selected(shown.subject.role(), "at", |model, id| {
            model.change(id, |thing| {
                let mut units = thing.paths[0][0].units();
                units[axis] = amount;
                thing.paths[0][0] = Point::from_units(units);
            });
        });
    }

    fn text_pair(&mut self, ui: &mut Ui, shown: &ShownValues, key: &str) {
        let value = shown.value(&self.document.model, key);
        let mut texts =
            [0, 1].map(|side| value.and_then(|pair| pair.get(side)?.as_str()).unwrap_or_default().to_owned());
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut is_changed = false;
        for text in &mut texts {
            is_changed |= ui.add(TextEdit::singleline(text).desired_width(HALF_WIDTH - 8.0)).changed();
        }
        if is_changed {
            let has_text = texts.iter().any(|text| !text.is_empty());
            self.set_property(&shown.subject, key, has_text.then(|| Value::Array(texts.map(Value::from).into())));
        }
    }

    /// Shows a button for each word, with the word's first letter.
    fn subset(&mut self, ui: &mut Ui, shown: &ShownValues, key: &str, words: &[&str]) {
        let listed = shown.value(&self.document.model, key).and_then(Value::as_array);
        let mut chosen = Vec::new();
        let mut is_changed = false;
        for &word in words {
            let mut is_on = listed.is_none_or(|listed| listed.contains(&word.into()));
            is_changed |= ui.toggle_value(&mut is_on, word[..1].to_uppercase()).on_hover_text(word).changed();
            if is_on {
                chosen.push(Value::from(word));
            }
        }
        if is_changed {
            self.set_property(&shown.subject, key, Some(Value::Array(chosen)));
        }
    }

    /// The first selected line, and the side of it that is selected.
    fn selected_line(&self) -> Option<(&Line, &Side)> {
        let &MapElement::Line(edge) = self.selection.first()? else { return None };
        let line = line_on(&self.preview.map, edge)?;
        let is_back = line.edge.direction().dot(edge.direction()) < 0;
        Some((line, line.back.as_ref().filter(|_| is_back).unwrap_or(&line.front)))
    }

    /// The texture that the selected line shows when its wall names none.
    fn texture_from_sectors(&self, key: &str) -> Option<String> {
        let (_, side) = self.selected_line()?;
        let texture = match key {
            "upper" => side.upper,
            "lower" => side.lower,
            _ => side.middle,
        };
        Some(self.preview.map.textures[texture?.0 as usize].name.clone()).filter(|name| !name.is_empty())
    }

    fn texture_button(&mut self, ui: &mut Ui, shown: &ShownValues, key: &'static str) {
        let name = match shown.value(&self.document.model, key).and_then(Value::as_str) {
            None if key == "sky" => Some(self.preview.map.sky.clone()),
            None if shown.subject.role() == EntryRole::Wall => self.texture_from_sectors(key),
            name => name.map(String::from),
        };
        let label = match name.as_deref() {
            None => "-",
            Some("") => "no texture",
            Some(name) => name,
        };
        let swatch = self.swatch(ui, name.as_deref().unwrap_or_default(), key);
        let target = self.asset_browser.target_property.as_ref();
        let is_target = target.is_some_and(|(subject, target_key)| *subject == shown.subject && *target_key == key);
        let button = Button::opt_image_and_text(swatch, Some(label.into())).truncate().selected(is_target);
        if ui.add_sized([FIELD_WIDTH, 22.0], button).clicked() {
            self.asset_browser.choose_texture_for(shown.subject.clone(), key);
        }
    }
}
