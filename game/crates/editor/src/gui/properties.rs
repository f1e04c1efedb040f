//! The keys of what is selected, or of the map.

use egui::{Button, ComboBox, DragValue, Grid, RichText, ScrollArea, TextEdit, Ui};
use toml::Value;
use world::Kind;

use super::Editor;
use crate::core::{Item, ItemId, Part, Plan, Role, SKILLS};

#[derive(Clone, Copy)]
enum Field {
    Number,
    Pair,
    Text,
    /// With what it is when it is not given.
    Flag(bool),
    Texture,
    Name(List),
    Skills,
}

#[derive(Clone, Copy, PartialEq)]
enum List {
    Things,
    Actions,
    Effects,
    Tags,
    Styles,
    Music,
    Maps,
}

type Row = (&'static str, &'static str, Field);

const ACTION: [Row; 2] =
    [("Action", "action", Field::Name(List::Actions)), ("Target", "target", Field::Name(List::Tags))];
const TAG: Row = ("Tag", "tag", Field::Text);
const ANGLE: Row = ("Angle", "angle", Field::Number);
const LOOKS: [Row; 6] = [
    ("Floor", "floor", Field::Number),
    ("Ceiling", "ceiling", Field::Number),
    ("Light", "light", Field::Number),
    ("Walls", "wall_texture", Field::Texture),
    ("Floor art", "floor_texture", Field::Texture),
    ("Ceiling art", "ceiling_texture", Field::Texture),
];
const SECTOR: [Row; 8] = [
    ("Step", "step_texture", Field::Texture),
    ("Lintel", "lintel_texture", Field::Texture),
    ("Holes", "hole_texture", Field::Texture),
    ("Effect", "effect", Field::Name(List::Effects)),
    ("Flow", "flow", Field::Pair),
    ("Secret", "secret", Field::Flag(false)),
    ("Style", "style", Field::Name(List::Styles)),
    ("Moves to", "moves_to", Field::Number),
];
const WALL: [Row; 11] = [
    ("Upper", "upper", Field::Texture),
    ("Middle", "texture", Field::Texture),
    ("Lower", "lower", Field::Texture),
    ("Offset", "offset", Field::Pair),
    ("Scroll", "scroll", Field::Pair),
    ("Blocking", "blocking", Field::Flag(false)),
    ("Tiled", "tiled", Field::Flag(true)),
    ("See through", "see_through", Field::Flag(false)),
    ("One side", "one_side", Field::Flag(false)),
    ("Unpeg upper", "upper_unpegged", Field::Flag(false)),
    ("Unpeg lower", "lower_unpegged", Field::Flag(false)),
];
const THING: [Row; 5] = [
    ("Kind", "kind", Field::Name(List::Things)),
    ANGLE,
    ("Skills", "skills", Field::Skills),
    ("Ambush", "ambush", Field::Flag(false)),
    ("Waits", "waits", Field::Flag(false)),
];
const HEAD: [Row; 4] = [
    ("Title", "title", Field::Text),
    ("Music", "music", Field::Name(List::Music)),
    ("Sky", "sky", Field::Texture),
    ("Next map", "next", Field::Name(List::Maps)),
];
const WIDTH: f32 = 118.0;

/// A typed number counts only once it is whole. The first digit of 256 may be below the floor, and would be corrected.
fn number_field(value: &mut f64) -> DragValue<'_> {
    DragValue::new(value).speed(1.0).update_while_editing(false)
}

fn rows(role: Role) -> Vec<Row> {
    match role {
        Role::Head => HEAD.into(),
        Role::Defaults => LOOKS.into(),
        Role::Start => vec![ANGLE],
        Role::Sector => [&LOOKS[..], &ACTION, &[TAG], &SECTOR].concat(),
        Role::Wall => [&WALL[..3], &ACTION, &WALL[3..]].concat(),
        Role::Thing => [&THING[..], &ACTION, &[TAG]].concat(),
    }
}

impl Editor {
    pub(super) fn properties(&mut self, ui: &mut Ui) {
        let roles = [(Role::Sector, "sector"), (Role::Wall, "line"), (Role::Thing, "thing"), (Role::Start, "start")];
        let chosen = roles
            .into_iter()
            .map(|(role, noun)| (role, noun, self.parts_of(role).len()))
            .find(|&(.., count)| count > 0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match (chosen, self.selection.first().copied()) {
            (Some((role, noun, 1)), _) => self.section(ui, &(noun[..1].to_uppercase() + &noun[1..]), role),
            (Some((role, noun, count)), _) => self.section(ui, &format!("{count} {noun}s"), role),
            (None, Some(Part::Vertex(at))) => {
                ui.heading(if self.selection.len() > 1 {
                    format!("{} vertices", self.selection.len())
                } else {
                    format!("Vertex {at}")
                });
            }
            _ => {
                self.section(ui, "Map", Role::Head);
                self.section(ui, "Sectors' defaults", Role::Defaults);
            }
        });
    }

    fn parts_of(&self, role: Role) -> Vec<Part> {
        let has_role = |part: &&Part| match **part {
            Part::Item(id) => self.document.plan.get(id).is_some_and(|item| item.role == role),
            Part::Line(_) => role == Role::Wall,
            Part::Vertex(_) => false,
        };
        match role {
            Role::Head => vec![Part::Item(ItemId::HEAD)],
            Role::Defaults => vec![Part::Item(ItemId::DEFAULTS)],
            _ => self.selection.iter().filter(has_role).copied().collect(),
        }
    }

    /// Changes each selected item of a role. A line is given a wall entry to hold its keys.
    pub(super) fn change_all(&mut self, role: Role, change: impl Fn(&mut Plan, ItemId)) -> Vec<ItemId> {
        let (parts, plan) = (self.parts_of(role), &mut self.document.plan);
        if role == Role::Defaults && plan.get(ItemId::DEFAULTS).is_none() {
            plan.add(Item { role, paths: Vec::new(), keys: Default::default() });
        }
        let ids = Vec::from_iter(parts.into_iter().filter_map(|part| match part {
            Part::Item(id) => Some(id),
            Part::Line(edge) => Some(plan.wall_for(edge)),
            Part::Vertex(_) => None,
        }));
        ids.iter().for_each(|&id| change(plan, id));
        ids
    }

    fn section(&mut self, ui: &mut Ui, title: &str, role: Role) {
        ui.add_space(4.0);
        ui.heading(title);
        // The first stands for them all.
        let shown = self.parts_of(role).first().and_then(|part| part.item(&self.document.plan));
        Grid::new(role as usize).num_columns(3).spacing([6.0, 5.0]).min_col_width(16.0).show(ui, |ui| {
            for (label, key, field) in rows(role) {
                let is_own =
                    shown.and_then(|id| self.document.plan.get(id)).is_some_and(|item| item.keys.contains_key(key));
                ui.label(if is_own { RichText::new(label).strong() } else { RichText::new(label) });
                ui.horizontal(|ui| self.field(ui, role, shown, key, field));
                if is_own && key != "kind" && ui.small_button("×").on_hover_text("Back to the default").clicked() {
                    self.change_all(role, |plan, id| {
                        plan.set(id, key, None);
                        plan.furnish();
                    });
                }
                ui.end_row();
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, role: Role, shown: Option<ItemId>, key: &'static str, field: Field) {
        let plan = &self.document.plan;
        let value = shown.and_then(|id| plan.value(id, key)).cloned();
        let mut text = value.as_ref().and_then(Value::as_str).unwrap_or_default().to_owned();
        let new: Option<Value> = match field {
            Field::Number => {
                let mut amount = shown.map_or(0.0, |id| plan.amount(id, key));
                if ui.add_sized([64.0, 18.0], number_field(&mut amount)).changed() && amount.is_finite() {
                    let ids = self.change_all(role, |plan, id| plan.set_amount(id, key, amount));
                    let is_stopped = ["floor", "ceiling"].contains(&key)
                        && ids.iter().any(|&id| self.document.plan.amount(id, key) != amount);
                    self.tell(
                        if is_stopped {
                            "A floor and its ceiling stop at each other; move the other first"
                        } else {
                            ""
                        },
                        true,
                    );
                }
                None
            }
            Field::Pair => {
                let mut pair = shown.map_or([0.0; 2], |id| plan.pair(id, key));
                if pair.iter_mut().fold(false, |any, along| any | ui.add(number_field(along)).changed())
                    && pair.iter().all(|along| along.is_finite())
                {
                    self.change_all(role, |plan, id| plan.set_pair(id, key, pair));
                }
                None
            }
            Field::Text => {
                ui.add(TextEdit::singleline(&mut text).desired_width(WIDTH - 8.0)).changed().then(|| text.into())
            }
            Field::Flag(usual) => {
                let usual = usual || (key == "blocking" && shown.is_some_and(|id| plan.value(id, "texture").is_some()));
                let mut is_set = value.as_ref().and_then(Value::as_bool).unwrap_or(usual);
                ui.checkbox(&mut is_set, "").changed().then_some(is_set.into())
            }
            Field::Skills => {
                let has = |skill: &str| {
                    value.as_ref().and_then(Value::as_array).is_none_or(|skills| skills.contains(&skill.into()))
                };
                let mut skills = SKILLS.map(|skill| (skill, has(skill)));
                let is_changed = skills.iter_mut().fold(false, |any, (skill, is_on)| {
                    any | ui.toggle_value(is_on, skill[..1].to_uppercase()).on_hover_text(*skill).changed()
                });
                is_changed.then(|| {
                    Value::Array(
                        skills.into_iter().filter(|&(_, is_on)| is_on).map(|(skill, _)| skill.into()).collect(),
                    )
                })
            }
            Field::Texture => {
                if key == "sky" && text.is_empty() {
                    text.clone_from(&self.preview.map.sky);
                }
                let label = if text.is_empty() { "-" } else { &text };
                let button = Button::opt_image_and_text(self.swatch(ui, &text, key), Some(label.into())).truncate();
                if ui.add_sized([WIDTH, 22.0], button.selected(self.shelves.wanted_for == Some((role, key)))).clicked()
                {
                    self.shelves.ask_for(role, key);
                }
                None
            }
            Field::Name(list) => {
                let mut chosen = None;
                let width = if list == List::Tags { WIDTH - 42.0 } else { WIDTH };
                ComboBox::from_id_salt((role as usize, key))
                    .selected_text(&text)
                    .width(width)
                    .height(420.0)
                    .truncate()
                    .show_ui(ui, |ui| {
                        chosen = self
                            .names(list)
                            .into_iter()
                            .filter(|name| ui.selectable_label(*name == text, name).clicked())
                            .last();
                    });
                if list == List::Tags
                    && ui
                        .add(Button::new("Pick").selected(!self.hand.aiming.is_empty()))
                        .on_hover_text("Then click it on the plan")
                        .clicked()
                {
                    self.hand.aiming = self.change_all(role, |_, _| {});
                }
                chosen.map(Value::from)
            }
        };
        if let Some(new) = new {
            self.change_all(role, |plan, id| {
                plan.set(id, key, Some(new.clone()).filter(|new| new.as_str() != Some("")))
            });
        }
    }

    fn names(&self, list: List) -> Vec<String> {
        let (catalogue, plan) = (&self.preview.catalogue, &self.document.plan);
        let named = |kinds: &mut dyn Iterator<Item = &Kind>| {
            kinds.filter_map(|kind| if let Kind::Name(name) = kind { Some(name.clone()) } else { None }).collect()
        };
        match list {
            List::Things => named(&mut catalogue.rules.thing_kinds.keys()),
            List::Actions => named(&mut catalogue.rules.action_kinds.keys()),
            List::Effects => named(&mut catalogue.rules.effect_kinds.keys()),
            List::Tags => plan.tags().into_iter().map(String::from).collect(),
            List::Styles => plan.styles.keys().cloned().collect(),
            List::Music => catalogue.music.clone(),
            List::Maps => self.library.map_names().map(String::from).collect(),
        }
    }
}
