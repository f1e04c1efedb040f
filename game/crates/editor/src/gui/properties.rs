//! The properties panel. The panel edits the selection, or the map itself if nothing is selected.

use std::collections::BTreeSet;

use egui::{Button, ComboBox, DragValue, Grid, Key, PopupCloseBehavior, RichText, ScrollArea, TextEdit, Ui};
use toml::Value;
use world::TypeRef;

use super::Editor;
use crate::core::{EntryId, EntryRole, MapElement, MapEntry, MapModel, SKILLS};

#[derive(Clone, Copy)]
enum PropertyKind {
    Number,
    Pair,
    Text,
    /// A check box, with its default value.
    Flag(bool),
    Texture,
    Name(NameList),
    Skills,
}

#[derive(Clone, Copy, PartialEq)]
enum NameList {
    Things,
    Actions,
    Effects,
    Tags,
    Styles,
    Music,
    Maps,
    Automap,
}

#[derive(Clone, Copy)]
struct PropertyRow {
    label: &'static str,
    key: &'static str,
    field: PropertyKind,
}

const fn row(label: &'static str, key: &'static str, field: PropertyKind) -> PropertyRow {
    PropertyRow { label, key, field }
}

const ACTION: [PropertyRow; 2] = [
    row("Action", "action", PropertyKind::Name(NameList::Actions)),
    row("Target", "target", PropertyKind::Name(NameList::Tags)),
];
const TAG: PropertyRow = row("Tag", "tag", PropertyKind::Text);
const ANGLE: PropertyRow = row("Angle", "angle", PropertyKind::Number);
const APPEARANCE: [PropertyRow; 6] = [
    row("Floor", "floor", PropertyKind::Number),
    row("Ceiling", "ceiling", PropertyKind::Number),
    row("Light", "light", PropertyKind::Number),
    row("Wall texture", "wall_texture", PropertyKind::Texture),
    row("Floor texture", "floor_texture", PropertyKind::Texture),
    row("Ceiling texture", "ceiling_texture", PropertyKind::Texture),
];
const SECTOR: [PropertyRow; 8] = [
    row("Lower texture", "step_texture", PropertyKind::Texture),
    row("Upper texture", "lintel_texture", PropertyKind::Texture),
    row("Hole texture", "hole_texture", PropertyKind::Texture),
    row("Effect", "effect", PropertyKind::Name(NameList::Effects)),
    row("Floor scroll", "flow", PropertyKind::Pair),
    row("Secret", "secret", PropertyKind::Flag(false)),
    row("Style", "style", PropertyKind::Name(NameList::Styles)),
    row("Moves to", "moves_to", PropertyKind::Number),
];
const WALL: [PropertyRow; 12] = [
    row("Upper", "upper", PropertyKind::Texture),
    row("Middle", "texture", PropertyKind::Texture),
    row("Lower", "lower", PropertyKind::Texture),
    row("Offset", "offset", PropertyKind::Pair),
    row("Scroll", "scroll", PropertyKind::Pair),
    row("Blocking", "blocking", PropertyKind::Flag(false)),
    row("Tiled", "tiled", PropertyKind::Flag(true)),
    row("See through", "see_through", PropertyKind::Flag(false)),
    row("One side", "one_side", PropertyKind::Flag(false)),
    row("Directed", "directed", PropertyKind::Flag(false)),
    row("Unpeg upper", "upper_unpegged", PropertyKind::Flag(false)),
    row("Unpeg lower", "lower_unpegged", PropertyKind::Flag(false)),
];
const LINE_FLAGS: [PropertyRow; 7] = [
    row("Block players", "blocks_players", PropertyKind::Flag(false)),
    row("Block monsters", "blocks_monsters", PropertyKind::Flag(false)),
    row("Block walkers", "blocks_land_monsters", PropertyKind::Flag(false)),
    row("Block sound", "blocks_sound", PropertyKind::Flag(false)),
    row("Pass use", "passes_use", PropertyKind::Flag(false)),
    row("Secret", "secret", PropertyKind::Flag(false)),
    row("Automap", "automap", PropertyKind::Name(NameList::Automap)),
];
const THING: [PropertyRow; 6] = [
    row("Kind", "kind", PropertyKind::Name(NameList::Things)),
    ANGLE,
    row("Skills", "skills", PropertyKind::Skills),
    row("Ambush", "ambush", PropertyKind::Flag(false)),
    row("Friendly", "friendly", PropertyKind::Flag(false)),
    row("Waits", "waits", PropertyKind::Flag(false)),
];
const HEADER: [PropertyRow; 4] = [
    row("Title", "title", PropertyKind::Text),
    row("Music", "music", PropertyKind::Name(NameList::Music)),
    row("Sky", "sky", PropertyKind::Texture),
    row("Next map", "next", PropertyKind::Name(NameList::Maps)),
];
const WIDTH: f32 = 106.0;
/// A list of more names than this has a search field.
const LONG_LIST: usize = 20;

/// A field that has the keyboard while its list is open. Returns its text in lower case.
fn search_field(ui: &mut Ui) -> String {
    let id = ui.scope_id().with("search");
    let pass = ui.ctx().cumulative_pass_nr();
    // The text is forgotten once the list has been closed.
    let kept = ui.data(|data| data.get_temp::<(u64, String)>(id)).filter(|(shown, _)| shown + 1 >= pass);
    let (_, mut text) = kept.unwrap_or_default();
    ui.add(TextEdit::singleline(&mut text).hint_text("Search").desired_width(2.0 * WIDTH)).request_focus();
    ui.data_mut(|data| data.insert_temp(id, (pass, text.clone())));
    text.to_lowercase()
}

/// Reads a decimal number, or a hexadecimal one such as `0x3c38`.
fn parse_number(text: &str) -> Option<u16> {
    let text = text.trim();
    text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u16::from_str_radix(digits, 16)).ok()
}

/// Adds the members of families that the map uses as the value of `key`. The others are far too many to list.
fn with_members(names: Vec<String>, model: &MapModel, key: &str) -> Vec<String> {
    let used = model.entries().filter_map(|(_, entry)| entry.text(key)).filter(|name| name.contains('#'));
    BTreeSet::from_iter(names.into_iter().chain(used.map(str::to_lowercase))).into_iter().collect()
}

/// A number field that applies its value only when typing ends. Otherwise the first digit of a ceiling of 256 might be
/// below the floor, and would be corrected.
fn number_field(value: &mut f64) -> DragValue<'_> {
    DragValue::new(value).speed(1.0).update_while_editing(false)
}

fn rows(role: EntryRole) -> Vec<PropertyRow> {
    match role {
        EntryRole::Header => HEADER.into(),
        EntryRole::Defaults => APPEARANCE.into(),
        EntryRole::Start => vec![ANGLE],
        EntryRole::Sector => [&APPEARANCE[..], &ACTION, &[TAG], &SECTOR].concat(),
        EntryRole::Wall => [&WALL[..3], &ACTION, &[TAG], &WALL[3..], &LINE_FLAGS].concat(),
        EntryRole::Thing => [&THING[..], &ACTION, &[TAG]].concat(),
    }
}

impl Editor {
    pub(super) fn properties(&mut self, ui: &mut Ui) {
        let roles = [
            (EntryRole::Sector, "sector"),
            (EntryRole::Wall, "line"),
            (EntryRole::Thing, "thing"),
            (EntryRole::Start, "start"),
        ];
        let chosen = roles
            .into_iter()
            .map(|(role, noun)| (role, noun, self.selected_with_role(role).len()))
            .find(|&(.., count)| count > 0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match (chosen, self.selection.first().copied()) {
            (Some((role, noun, 1)), _) => self.section(ui, &(noun[..1].to_uppercase() + &noun[1..]), role),
            (Some((role, noun, count)), _) => self.section(ui, &format!("{count} {noun}s"), role),
            (None, Some(MapElement::Vertex(at))) => {
                ui.heading(if self.selection.len() > 1 {
                    format!("{} vertices", self.selection.len())
                } else {
                    format!("Vertex {at}")
                });
            }
            _ => {
                self.section(ui, "Map", EntryRole::Header);
                self.section(ui, "Sectors' defaults", EntryRole::Defaults);
            }
        });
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

    /// Changes each selected entry that has the role, and returns their ids. A line gets a wall entry, if it has none,
    /// to hold its properties.
    pub(super) fn change_selected(&mut self, role: EntryRole, change: impl Fn(&mut MapModel, EntryId)) -> Vec<EntryId> {
        let elements = self.selected_with_role(role);
        let model = &mut self.document.model;
        if role == EntryRole::Defaults && model.get(EntryId::DEFAULTS).is_none() {
            model.add(MapEntry { role, paths: Vec::new(), properties: Default::default() });
        }
        let mut ids = Vec::new();
        for element in elements {
            match element {
                MapElement::Entry(id) => ids.push(id),
                MapElement::Line(edge) => ids.push(model.ensure_wall_on(edge)),
                MapElement::Vertex(_) => {}
            }
        }
        for &id in &ids {
            change(model, id);
        }
        ids
    }

    fn section(&mut self, ui: &mut Ui, title: &str, role: EntryRole) {
        ui.add_space(4.0);
        ui.heading(title);
        // The panel shows the values of the first selected entry.
        let shown = self.selected_with_role(role).first().and_then(|element| element.entry(&self.document.model));
        Grid::new(role as usize).num_columns(3).spacing([6.0, 5.0]).min_col_width(16.0).show(ui, |ui| {
            for PropertyRow { label, key, field } in rows(role) {
                let is_own = shown
                    .and_then(|id| self.document.model.get(id))
                    .is_some_and(|entry| entry.properties.contains_key(key));
                ui.label(if is_own { RichText::new(label).strong() } else { RichText::new(label) });
                ui.horizontal(|ui| self.field(ui, role, shown, key, field));
                if is_own && key != "kind" && ui.small_button("×").on_hover_text("Back to the default").clicked() {
                    self.change_selected(role, |model, id| {
                        model.set(id, key, None);
                        model.fill_missing_textures();
                    });
                }
                ui.end_row();
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, role: EntryRole, shown: Option<EntryId>, key: &'static str, field: PropertyKind) {
        let model = &self.document.model;
        let value = shown.and_then(|id| model.value(id, key)).cloned();
        let mut text = value.as_ref().and_then(Value::as_str).unwrap_or_default().to_owned();
        let new: Option<Value> = match field {
            PropertyKind::Number => {
                let mut amount = shown.map_or(0.0, |id| model.number(id, key));
                if ui.add_sized([64.0, 18.0], number_field(&mut amount)).changed() && amount.is_finite() {
                    let ids = self.change_selected(role, |model, id| model.set_number(id, key, amount));
                    let is_stopped = ["floor", "ceiling"].contains(&key)
                        && ids.iter().any(|&id| self.document.model.number(id, key) != amount);
                    let message =
                        if is_stopped { "A floor cannot be above its ceiling; move the other one first" } else { "" };
                    self.set_status(message, true);
                }
                None
            }
            PropertyKind::Pair => {
                let mut pair = shown.map_or([0.0; 2], |id| model.pair(id, key));
                let mut is_changed = false;
                for along in &mut pair {
                    is_changed |= ui.add(number_field(along)).changed();
                }
                if is_changed && pair.iter().all(|along| along.is_finite()) {
                    self.change_selected(role, |model, id| model.set_pair(id, key, pair));
                }
                None
            }
            PropertyKind::Text => {
                ui.add(TextEdit::singleline(&mut text).desired_width(WIDTH - 8.0)).changed().then(|| text.into())
            }
            PropertyKind::Flag(default) => {
                let default =
                    default || (key == "blocking" && shown.is_some_and(|id| model.value(id, "texture").is_some()));
                let mut is_set = value.as_ref().and_then(Value::as_bool).unwrap_or(default);
                ui.checkbox(&mut is_set, "").changed().then_some(is_set.into())
            }
            PropertyKind::Skills => {
                let has = |skill: &str| {
                    value.as_ref().and_then(Value::as_array).is_none_or(|skills| skills.contains(&skill.into()))
                };
                let mut skills = SKILLS.map(|skill| (skill, has(skill)));
                let mut is_changed = false;
                for (skill, is_on) in &mut skills {
                    is_changed |= ui.toggle_value(is_on, skill[..1].to_uppercase()).on_hover_text(*skill).changed();
                }
                is_changed.then(|| {
                    Value::Array(
                        skills.into_iter().filter(|&(_, is_on)| is_on).map(|(skill, _)| skill.into()).collect(),
                    )
                })
            }
            PropertyKind::Texture => {
                if key == "sky" && text.is_empty() {
                    text.clone_from(&self.preview.map.sky);
                }
                let label = if text.is_empty() { "-" } else { &text };
                let button = Button::opt_image_and_text(self.swatch(ui, &text, key), Some(label.into())).truncate();
                if ui
                    .add_sized([WIDTH, 22.0], button.selected(self.asset_browser.target_property == Some((role, key))))
                    .clicked()
                {
                    self.asset_browser.choose_texture_for(role, key);
                }
                None
            }
            PropertyKind::Name(list) => {
                let mut chosen = None;
                let width = if list == NameList::Tags { WIDTH - 42.0 } else { WIDTH };
                ComboBox::from_id_salt((role as usize, key))
                    .selected_text(&text)
                    .width(width)
                    .height(420.0)
                    .truncate()
                    .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                    .show_ui(ui, |ui| chosen = self.name_menu(ui, list, &text));
                if list == NameList::Tags
                    && ui
                        .add(Button::new("Pick").selected(!self.pointer_tool.awaiting_target.is_empty()))
                        .on_hover_text("Then click the target in the 2D view")
                        .clicked()
                {
                    self.pointer_tool.awaiting_target = self.change_selected(role, |_, _| {});
                }
                chosen.map(Value::from)
            }
        };
        if let Some(new) = new {
            self.change_selected(role, |model, id| {
                model.set(id, key, Some(new.clone()).filter(|new| new.as_str() != Some("")))
            });
        }
    }

    /// The contents of a drop-down list of names. Returns the name that the user chose.
    fn name_menu(&mut self, ui: &mut Ui, list: NameList, current: &str) -> Option<String> {
        let names = self.names(list);
        let takes_numbers = matches!(list, NameList::Actions | NameList::Effects);
        let search = if takes_numbers || names.len() > LONG_LIST { search_field(ui) } else { String::new() };
        let mut chosen = None;
        if let Some(number) = parse_number(&search).filter(|_| takes_numbers)
            && (ui.button(format!("Number {number}")).clicked() || ui.input(|input| input.key_pressed(Key::Enter)))
        {
            chosen = self.name_of_number(list, number);
            match chosen {
                Some(_) => self.set_status("", false),
                None => self.set_status(format!("The game's rules do not have the number {number}"), true),
            }
        }
        for name in names.into_iter().filter(|name| search.split_whitespace().all(|word| name.contains(word))) {
            if ui.selectable_label(name == current, &name).clicked() {
                chosen = Some(name);
            }
        }
        if chosen.is_some() {
            ui.close();
        }
        chosen
    }

    /// The name of the action or effect that has a number in a WAD. The number may be a generalised one.
    fn name_of_number(&self, list: NameList, number: u16) -> Option<String> {
        match list {
            NameList::Effects => self.library.name_of_effect(number),
            _ => self.library.name_of_action(number),
        }
    }

    fn names(&self, list: NameList) -> Vec<String> {
        let catalogue = &self.preview.catalogue;
        let model = &self.document.model;
        let named = |kinds: &mut dyn Iterator<Item = &TypeRef>| {
            kinds.filter_map(|kind| if let TypeRef::Name(name) = kind { Some(name.clone()) } else { None }).collect()
        };
        match list {
            NameList::Things => named(&mut catalogue.rules.thing_kinds.keys()),
            NameList::Actions => with_members(named(&mut catalogue.rules.action_kinds.keys()), model, "action"),
            NameList::Effects => with_members(named(&mut catalogue.rules.effect_kinds.keys()), model, "effect"),
            NameList::Tags => model.tags().into_iter().map(String::from).collect(),
            NameList::Styles => model.styles.keys().cloned().collect(),
            NameList::Music => catalogue.music.clone(),
            NameList::Automap => ["seen", "always", "never"].map(String::from).into(),
            NameList::Maps => self.library.map_names().map(String::from).collect(),
        }
    }
}
