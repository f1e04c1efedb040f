//! The searchable drop-down lists of actions, effects, things, tags and other names.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Button, Key, PopupCloseBehavior, TextEdit, Ui, vec2};
use world::TypeRef;

use super::{FIELD_WIDTH, ShownValues};
use crate::core::{
    EntryRole, Family, NameList, Search, TargetKind, describe_action, describe_effect, find_kind, target_kinds,
    wad_numbers, works_without_thing,
};
use crate::gui::Editor;
use crate::gui::panel_state::Subject;
use crate::gui::pointer_tool::Tool;
use crate::gui::widgets::DropDown;

/// A list of more names than this has a search field.
const LONG_LIST: usize = 20;

/// One row of a list.
struct ListedName {
    /// What choosing the row sets the property to.
    name: String,
    label: String,
    /// The row's number in a WAD, if it has one.
    number: Option<u16>,
    /// What the action or effect does. The search looks here too.
    description: String,
}

impl ListedName {
    fn plain(name: &str) -> Self {
        Self { name: name.to_owned(), label: name.to_owned(), number: None, description: String::new() }
    }
}

/// A field that has the keyboard while its list is open. Returns its text.
fn search_field(ui: &mut Ui) -> String {
    let id = ui.id().with("search");
    let pass = ui.ctx().cumulative_pass_nr();
    // The text is forgotten once the list has been closed.
    let kept = ui.data(|data| data.get_temp::<(u64, String)>(id)).filter(|(shown, _)| shown + 1 >= pass);
    let (_, mut text) = kept.unwrap_or_default();
    let field = TextEdit::singleline(&mut text).hint_text("Search").min_size(vec2(2.0 * FIELD_WIDTH, 0.0));
    ui.add(field).request_focus();
    ui.data_mut(|data| data.insert_temp(id, (pass, text.clone())));
    text.trim().to_owned()
}

/// Reads a decimal number, or a hexadecimal one such as `0x3c38`.
fn parse_number(text: &str) -> Option<u16> {
    text.to_lowercase().strip_prefix("0x").map_or_else(|| text.parse(), |digits| u16::from_str_radix(digits, 16)).ok()
}

/// Lists the things, actions or effects of the rules. Each family comes first, as one row that gives its first member.
/// A kind for which `describe` gives `None` is left out.
fn list_kinds<Id: Copy + Ord>(
    kinds: &BTreeMap<TypeRef, Id>,
    families: &[Family],
    describe: &dyn Fn(Id) -> Option<String>,
) -> Vec<ListedName> {
    let mut rows = Vec::from_iter(families.iter().map(|family| ListedName {
        name: family.member_name(*family.numbers.start()),
        label: format!("{}…", family.name),
        number: None,
        description: "A generalised type, which you compose from its fields.".into(),
    }));
    let numbers = wad_numbers(kinds);
    for (kind, id) in kinds {
        if let TypeRef::Name(name) = kind
            && families.iter().all(|family| family.name != *name)
            && let Some(description) = describe(*id)
        {
            rows.push(ListedName { number: numbers.get(id).copied(), description, ..ListedName::plain(name) });
        }
    }
    rows
}

impl Editor {
    pub(super) fn name_field(&mut self, ui: &mut Ui, shown: &ShownValues, key: &'static str, list: NameList) {
        let mut current = shown.text(&self.document.model, key);
        if let NameList::Words(words) = list
            && current.is_empty()
        {
            current = words[0].to_owned();
        }
        let mut chosen = None;
        let width = if list == NameList::Tags { FIELD_WIDTH - 42.0 } else { FIELD_WIDTH };
        ui.spacing_mut().item_spacing.x = 2.0;
        // A click in the list's search field must not close the list.
        let closing = PopupCloseBehavior::CloseOnClickOutside;
        let button = DropDown { text: &current, width }
            .show_until(closing, ui, |ui| chosen = self.name_menu(ui, list, shown.subject.role(), &current));
        if !current.is_empty() {
            button.on_hover_text(&current);
        }
        if list == NameList::Tags {
            self.pick_button(ui, shown);
        }
        match chosen {
            Some(name) if name.is_empty() => self.clear_name(shown, key),
            Some(name) => self.set_property(&shown.subject, key, Some(name.into())),
            None => {}
        }
    }

    pub(super) fn clear_name(&mut self, shown: &ShownValues, key: &str) {
        self.set_property(&shown.subject, key, None);
        // An empty effect cancels the one from a style or the defaults.
        if key == "effect" && shown.value(&self.document.model, key).is_some() {
            self.set_property(&shown.subject, key, Some("".into()));
        }
    }

    fn pick_button(&mut self, ui: &mut Ui, shown: &ShownValues) {
        let is_picking = !self.pointer_tool.awaiting_target.is_empty();
        let button = ui.add(Button::new("Pick").selected(is_picking));
        if !button.on_hover_text("Then click the target in the 2D view").clicked() {
            return;
        }
        let Subject::Entries(role) = shown.subject else { return };
        if is_picking {
            return self.pointer_tool.awaiting_target.clear();
        }
        let rules = &self.preview.rules;
        let action = find_kind(&rules.action_kinds, &shown.text(&self.document.model, "action"));
        self.pointer_tool.target_tools = match action.map(|id| target_kinds(rules, id)).unwrap_or_default()[..] {
            [] => &[Tool::Things, Tool::Lines, Tool::Sectors],
            [TargetKind::Sector] => &[Tool::Sectors],
            [TargetKind::Wall] => &[Tool::Lines],
            [TargetKind::WaitingThing] => &[Tool::Things],
            ref kinds if kinds.contains(&TargetKind::Wall) => &[Tool::Things, Tool::Lines, Tool::Sectors],
            _ => &[Tool::Things, Tool::Sectors],
        };
        self.pointer_tool.awaiting_target = self.change_selected(role, "target", |_, _| {});
    }

    /// The contents of a drop-down list. Returns the name that the user chose, which is empty for none.
    fn name_menu(&mut self, ui: &mut Ui, list: NameList, role: EntryRole, current: &str) -> Option<String> {
        let mut rows = self.listed_names(list, role);
        let takes_numbers = matches!(list, NameList::Actions | NameList::Effects);
        let takes_any_name = matches!(list, NameList::Music | NameList::Maps | NameList::Tags);
        let has_search = takes_numbers || takes_any_name || rows.len() > LONG_LIST;
        let typed = if has_search { search_field(ui) } else { String::new() };
        let is_entered = !typed.is_empty() && ui.input(|input| input.key_pressed(Key::Enter));

        let search = Search::new(&typed);
        let number = parse_number(&typed);
        let has_number = |row: &ListedName| number.is_some() && row.number == number;
        rows.retain(|row| {
            has_number(row)
                || search.matches(&row.label)
                || (number.is_none() && search.matches(&format!("{} {}", row.label, row.description)))
        });
        rows.sort_by_key(|row| {
            (!has_number(row), !row.label.eq_ignore_ascii_case(&typed), !search.matches(&row.label))
        });
        if typed.is_empty() && !matches!(list, NameList::Things | NameList::Words(_)) {
            rows.insert(0, ListedName { label: "(none)".into(), ..ListedName::plain("") });
        } else if takes_any_name && rows.iter().all(|row| !row.name.eq_ignore_ascii_case(&typed)) {
            rows.push(ListedName { label: format!("Use the name \"{typed}\""), ..ListedName::plain(&typed) });
        }

        let mut chosen = rows.first().filter(|_| is_entered).map(|row| row.name.clone());
        if let Some(number) = number.filter(|_| takes_numbers && !rows.iter().any(has_number))
            && (ui.button(format!("Number {number}")).clicked() || is_entered)
        {
            chosen = self.name_of_number(list, number);
        }
        for row in rows {
            let button = Button::selectable(row.name.eq_ignore_ascii_case(current), row.label);
            let mut response = match row.number {
                Some(number) => ui.add(button.shortcut_text(number.to_string())),
                None => ui.add(button),
            };
            if !row.description.is_empty() {
                response = response.on_hover_text(row.description);
            }
            if response.clicked() {
                chosen = Some(row.name);
            }
        }
        if chosen.is_some() {
            ui.close();
        }
        chosen
    }

    /// The name of the action or effect that has a number in a WAD. The number may be a generalised one. If the rules
    /// lack the number, a map from a WAD gets the number itself, and any other map gets an error.
    pub(super) fn name_of_number(&mut self, list: NameList, number: u16) -> Option<String> {
        let name = match list {
            NameList::Effects => self.library.name_of_effect(number),
            _ => self.library.name_of_action(number),
        };
        match name {
            Some(_) => self.set_status("", false),
            None => self.set_status(format!("The game's rules do not have the number {number}"), true),
        }
        name.or_else(|| self.document.model.came_from_wad().then(|| number.to_string()))
    }

    fn listed_names(&self, list: NameList, role: EntryRole) -> Vec<ListedName> {
        let rules = &self.preview.rules;
        let model = &self.document.model;
        let names: BTreeSet<&str> = match list {
            NameList::Things => return list_kinds(&rules.thing_kinds, &[], &|_| Some(String::new())),
            NameList::Actions => {
                let can_work = |id| role == EntryRole::Thing || works_without_thing(rules, id);
                let describe = |id| can_work(id).then(|| describe_action(rules, id));
                return list_kinds(&rules.action_kinds, self.families(list), &describe);
            }
            NameList::Effects => {
                return list_kinds(&rules.effect_kinds, self.families(list), &|id| {
                    Some(describe_effect(rules, &rules[id]))
                });
            }
            NameList::Words(words) => return words.iter().copied().map(ListedName::plain).collect(),
            NameList::Tags => model.tags(),
            NameList::Styles => model.style_names.values().map(|name| name.written.as_str()).collect(),
            NameList::Maps => self.library.map_names().collect(),
            NameList::Music => {
                let of_maps = rules.maps.values().filter_map(|map| map.music.as_ref());
                let in_wads = of_maps.filter(|name| self.library.has_lump(name));
                self.preview.catalogue.music.iter().chain(in_wads).map(String::as_str).collect()
            }
        };
        names.into_iter().map(ListedName::plain).collect()
    }
}
