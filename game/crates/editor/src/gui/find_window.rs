//! The window for finding and replacing, and the commands that select by what they find.

use std::collections::{BTreeMap, BTreeSet};

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Button, Grid, Id, Key, ScrollArea, TextEdit, Ui, Window, vec2};
use formats::fold_name;
use world::{Point, TextureUse, TypeRef};

use super::Editor;
use super::find_state::{FIND_KINDS, kind_label};
use super::selection_commands::{Outcome, counted};
use super::texture_commands::picked_element;
use super::widgets::DropDown;
use crate::core::{self, EntryId, EntryRole, FindKind, FindQuery, Flat, Found, MapElement, MapModel, right_normal};

const WIDTH: f32 = 400.0;
const NAME_WIDTH: f32 = 170.0;
const ROW_HEIGHT: f32 = 18.0;
const LIST_HEIGHT: f32 = 130.0;

impl Editor {
    /// Opens the window. With a `kind`, the window looks for that kind, starting from the name that the selection has.
    pub(super) fn open_find_window(&mut self, kind: Option<FindKind>) {
        if let Some(kind) = kind {
            let mut query = FindQuery { kind, pattern: "*".into(), within: Some(self.selection.clone()) };
            query.pattern = core::find(&self.preview.built, &query).first().map_or("", |found| &found.name).into();
            self.find.query = FindQuery { within: None, ..query };
        }
        self.find.is_open = true;
        self.find.wants_focus = true;
    }

    pub(super) fn find_window(&mut self, ui: &Ui) {
        if !self.find.is_open || self.live_edit.is_some() || self.dialog.is_some() {
            return;
        }
        let mut is_open = true;
        Window::new("Find and replace")
            .open(&mut is_open)
            .collapsible(false)
            .resizable(false)
            .pivot(Align2::RIGHT_BOTTOM)
            .default_pos(ui.ctx().content_rect().right_bottom() - vec2(16.0, 34.0))
            .show(ui.ctx(), |ui| {
                ui.set_width(WIDTH);
                let is_entered = self.find_fields(ui);
                self.find.refresh(self.find_query(), &self.preview.built);
                self.find_buttons(ui, is_entered);
                ui.separator();
                self.find_results(ui);
            });
        self.find.is_open &= is_open;
    }

    /// The name that a typed text stands for. A WAD's number for a thing, action or effect stands for the rules' name.
    fn name_for(&self, text: &str) -> String {
        let rules = &self.preview.catalogue.rules;
        let named = text.trim().parse().ok().and_then(|number| match self.find.query.kind {
            FindKind::Thing => name_of(number, &rules.thing_kinds),
            FindKind::Action => name_of(number, &rules.action_kinds),
            FindKind::Effect => name_of(number, &rules.effect_kinds),
            _ => None,
        });
        named.unwrap_or_else(|| text.trim().into())
    }

    fn find_query(&self) -> FindQuery {
        FindQuery { pattern: self.name_for(&self.find.query.pattern), ..self.find.query.clone() }
    }

    /// Returns whether Enter was pressed in the field of the name to find.
    fn find_fields(&mut self, ui: &mut Ui) -> bool {
        let mut is_entered = false;
        let is_closing = ui.input(|input| input.key_pressed(Key::Escape));
        Grid::new("find").spacing([6.0, 5.0]).show(ui, |ui| {
            let query = &mut self.find.query;
            DropDown { text: kind_label(query.kind), width: 116.0 }.show(ui, |ui| {
                for (kind, label) in FIND_KINDS {
                    ui.selectable_value(&mut query.kind, kind, label);
                }
            });
            let field = TextEdit::singleline(&mut query.pattern).id(Id::new("name to find"));
            let mut output = field.hint_text("A name; * is any text").min_size(vec2(NAME_WIDTH, 0.0)).show(ui);
            if !ui.is_sizing_pass() && std::mem::take(&mut self.find.wants_focus) {
                output.response.request_focus();
                let all = CCursorRange::two(CCursor::new(0), CCursor::new(query.pattern.chars().count()));
                output.state.cursor.set_char_range(Some(all));
                output.state.store(ui.ctx(), output.response.id);
            }
            is_entered = output.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            self.find.is_open &= !(output.response.lost_focus() && is_closing);
            DropDown { text: "In use", width: 80.0 }.show(ui, |ui| {
                for (name, count) in self.names_in_use(ui) {
                    if ui.selectable_label(false, format!("{name} ({count})")).clicked() {
                        self.find.query.pattern = name;
                    }
                }
            });
            ui.end_row();

            ui.label("Replace with");
            let response = ui.add(TextEdit::singleline(&mut self.find.replacement).min_size(vec2(NAME_WIDTH, 0.0)));
            self.find.is_open &= !(response.lost_focus() && is_closing);
            if self.find.query.kind != FindKind::Tag {
                DropDown { text: "Choose", width: 80.0 }.show(ui, |ui| {
                    // Part of a name narrows the list.
                    let typed = fold_name(self.find.replacement.trim());
                    let names = self.known_names();
                    let is_whole = names.contains(&typed);
                    for name in names.into_iter().filter(|name| is_whole || name.contains(&typed)) {
                        if ui.selectable_label(name == typed, &name).clicked() {
                            self.find.replacement = name;
                        }
                    }
                });
            }
            ui.end_row();
        });
        is_entered
    }

    fn find_buttons(&mut self, ui: &mut Ui, is_entered: bool) {
        ui.horizontal(|ui| {
            let has_results = !self.find.results.is_empty();
            if ui.add_enabled(has_results, Button::new("Select all")).clicked() || is_entered {
                let outcome = self.select_found(&self.find_query());
                self.report(outcome);
            }
            if ui.add_enabled(has_results, Button::new("Replace all")).clicked() {
                let outcome = self.replace_found();
                self.report(outcome);
            }
            let find = &mut self.find;
            let mut is_within = find.query.within.is_some();
            let is_toggled = ui.checkbox(&mut is_within, "Only in the selection").changed();
            let is_outdated = find.query.within.as_ref().is_some_and(|within| *within != self.selection);
            if is_toggled || (is_outdated && self.selection != find.own_selection) {
                find.query.within = is_within.then(|| self.selection.clone());
                ui.ctx().request_repaint();
            }
        });
    }

    fn find_results(&mut self, ui: &mut Ui) {
        let results = &self.find.results;
        ui.weak(match results.len() {
            0 if self.find.query.pattern.trim().is_empty() => "Type a name, or choose one that is in use".into(),
            0 => "Nothing found".into(),
            count => format!("{}. Click one to go to it", counted(count, "result")),
        });
        let mut clicked = None;
        let list = ScrollArea::vertical().min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT).auto_shrink(false);
        list.show_rows(ui, ROW_HEIGHT, results.len(), |ui, rows| {
            for found in &results[rows] {
                let is_selected = self.selection.contains(&found.element);
                let row = Button::selectable(is_selected, describe(&self.preview.built.model, found));
                if ui.add(row.truncate()).clicked() {
                    clicked = Some(found.element);
                }
            }
        });
        if let Some(element) = clicked {
            self.go_to_element(element);
            ui.ctx().request_repaint();
        }
    }

    /// The names that the map uses for the kind that is searched for, each with its number of uses.
    fn names_in_use(&self, ui: &Ui) -> BTreeMap<String, usize> {
        // The names are counted once each time that their list is opened.
        let id = Id::new("names in use");
        let pass = ui.ctx().cumulative_pass_nr();
        let kept = ui.data(|data| data.get_temp::<(u64, BTreeMap<String, usize>)>(id));
        let names = kept.filter(|(shown, _)| shown + 1 >= pass).map(|(_, names)| names).unwrap_or_else(|| {
            let mut names = BTreeMap::new();
            for found in core::find(&self.preview.built, &FindQuery { pattern: "*".into(), ..self.find.query.clone() })
            {
                *names.entry(fold_name(&found.name)).or_default() += 1;
            }
            names
        });
        ui.data_mut(|data| data.insert_temp(id, (pass, names.clone())));
        names
    }

    /// The names that the game has for the kind that is searched for.
    fn known_names(&self) -> BTreeSet<String> {
        let catalogue = &self.preview.catalogue;
        match self.find.query.kind {
            FindKind::Thing => names(&mut catalogue.rules.thing_kinds.keys()),
            FindKind::Action => names(&mut catalogue.rules.action_kinds.keys()),
            FindKind::Effect => names(&mut catalogue.rules.effect_kinds.keys()),
            FindKind::Tag => BTreeSet::new(),
            kind => {
                let is_offered = |used_as: TextureUse| used_as == TextureUse::Wall || kind != FindKind::WallTexture;
                let textures = catalogue.textures.iter().skip(1).filter(|texture| is_offered(texture.used_as));
                textures.map(|texture| texture.name.clone()).chain(["sky".into()]).collect()
            }
        }
    }

    fn replace_found(&mut self) -> Outcome {
        let built = self.readable_map()?;
        let query = &self.find_query();
        let name = self.name_for(&self.find.replacement);
        let is_doom_number = name.parse::<u16>().is_ok()
            && [FindKind::Thing, FindKind::Action, FindKind::Effect].contains(&query.kind)
            && built.model.value(EntryId::HEADER, "doom_map").is_some();
        // The members of a family, such as `general_door#15416`, are too many to be among the known names.
        let is_free = query.kind == FindKind::Tag || name.is_empty() || name.contains('#') || is_doom_number;
        let known = self.known_names();
        if !is_free && !known.contains(&fold_name(&name)) {
            let noun = kind_label(query.kind).rsplit(' ').next().unwrap_or_default().to_lowercase();
            return Err(format!("The game has no {noun} called \"{name}\"; choose one from the list"));
        }
        let mut model = built.model.clone();
        let count = core::replace(&mut model, &built, query, &name)?;
        let done = format!("Replaced {} of {} with {name}", counted(count, "use"), query.pattern.trim());
        self.accept_edit(&built, model)?;
        Ok(done)
    }

    fn select_from_search(&mut self, elements: BTreeSet<MapElement>) {
        self.cancel_operation();
        self.find.own_selection.clone_from(&elements);
        self.selection = elements;
        self.viewport_3d.selected = None;
        self.asset_browser.target_property = None;
    }

    fn select_found(&mut self, query: &FindQuery) -> Outcome {
        let built = self.readable_map()?;
        let elements = BTreeSet::from_iter(core::find(&built, query).into_iter().map(|found| found.element));
        let sought = format!(
            "{} \"{}\"",
            kind_label(query.kind).trim_start_matches("Any ").to_lowercase(),
            query.pattern.trim()
        );
        if elements.is_empty() {
            return Err(format!("Nothing has the {sought}"));
        }
        let mut counts = BTreeMap::<&str, usize>::new();
        for &element in &elements {
            *counts.entry(noun(&built.model, element)).or_default() += 1;
        }
        let counts = Vec::from_iter(counts.into_iter().map(|(noun, count)| counted(count, noun)));
        self.select_from_search(elements);
        Ok(format!("Selected {}: {sought}", counts.join(" and ")))
    }

    /// Selects everything that is like the surface or element under the pointer, or else like the selection.
    pub(super) fn select_same(&mut self) -> Outcome {
        const NOTHING: &str = "Point at or select a sector, a thing, or a line that has a texture or an action";
        let built = self.readable_map()?;
        let in_2d = self.pointer_tool.hovered.or(self.selection_order.elements.first().copied());
        let pointed = self.pointed_surface().filter(|_| self.pointer_tool.hovered.is_none()).map(picked_element);
        let (element, part) = pointed.or(in_2d.map(|element| (element, None))).ok_or(NOTHING)?;
        let mut query = core::query_for_same(&built, element, part).ok_or(NOTHING)?;
        if let (Some(_), Some(Flat::Ceiling), MapElement::Entry(sector)) = (pointed, self.pointed_flat(), element) {
            query.kind = FindKind::CeilingTexture;
            query.pattern =
                built.model.value(sector, "ceiling_texture").and_then(|name| name.as_str()).ok_or(NOTHING)?.into();
        }
        self.select_found(&query)
    }

    /// Selects an element, and shows it in both viewports.
    fn go_to_element(&mut self, element: MapElement) {
        self.select_from_search(BTreeSet::from([element]));
        let model = &self.document.model;
        let Some(at) = place_of(model, element) else { return };
        self.viewport_2d.go_to(at);
        let face = match element {
            MapElement::Line(edge) => Some(edge),
            _ => element
                .entry(model)
                .and_then(|id| model.get(id))
                .filter(|entry| entry.role == EntryRole::Wall)
                .and_then(|wall| wall.edges().next()),
        };
        // The camera looks at a wall from its front if it can, and at anything else the way that it faces already.
        let (at, back) = match face {
            Some(edge) => (edge.middle(), right_normal(edge)),
            None => (at, self.viewport_3d.camera.angle.direction().map(|along| -along)),
        };
        let mut views =
            [128.0, 64.0, 24.0, 4.0, -128.0, -64.0, -24.0].map(|distance| at.moved(back, distance)).into_iter();
        let built = &self.preview.built;
        let has_room = |id| model.number(id, "ceiling") > model.number(id, "floor");
        if let Some(view) = views.find(|&view| built.sector_at(view).is_some_and(has_room)) {
            self.viewport_3d.place_camera(view, &self.preview);
            self.viewport_3d.camera.angle = view.angle_to(at);
            self.viewport_3d.camera.pitch = 0.0;
        }
    }
}

fn place_of(model: &MapModel, element: MapElement) -> Option<Point> {
    core::centre(element.points(model)).map(Point::from_units)
}

fn noun(model: &MapModel, element: MapElement) -> &'static str {
    let MapElement::Entry(id) = element else { return "line" };
    match model.get(id).map(|entry| entry.role) {
        Some(EntryRole::Sector) => "sector",
        Some(EntryRole::Wall) => "wall",
        _ => "thing",
    }
}

/// A result's row, such as "Sector at [64, 128]: floor texture = tiles".
fn describe(model: &MapModel, found: &Found) -> String {
    let noun = noun(model, found.element);
    let place = place_of(model, found.element)
        .map_or(String::new(), |at| format!(" at {}", Point::from_units(at.units().map(f64::round))));
    let property = if found.key == "texture" { "middle".into() } else { found.key.replace('_', " ") };
    format!("{}{}{place}: {property} = {}", noun[..1].to_uppercase(), &noun[1..], found.name)
}

/// The name of the rule that has a number.
fn name_of<Id: PartialEq>(number: u16, kinds: &BTreeMap<TypeRef, Id>) -> Option<String> {
    let id = kinds.get(&TypeRef::Number(number))?;
    names(&mut kinds.iter().filter(|(_, own)| *own == id).map(|(kind, _)| kind)).pop_first()
}

fn names(kinds: &mut dyn Iterator<Item = &TypeRef>) -> BTreeSet<String> {
    kinds.filter_map(|kind| if let TypeRef::Name(name) = kind { Some(name.clone()) } else { None }).collect()
}
