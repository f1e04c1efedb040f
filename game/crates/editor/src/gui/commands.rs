//! Everything that a menu or a key can ask for.

use std::collections::BTreeSet;

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use world::Point;

use super::dialogs::{Dialog, Then};
use super::hand::Tool;
use super::{Editor, Wish};
use crate::core::{self, Grip, Item, ItemId, Part, Role, number};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Cancel,
    Rotate(f64),
    Split,
    Merge,
    MakeDoor,
    Use(Tool),
    Grid(f64),
    Snap,
    Fit,
    LookHere,
    ShowPartitions,
    ShowCells,
    PlayHere,
    PlayFromStart,
}

pub type Entry = (&'static str, Command, Modifiers, Key);

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CONTROL: Modifiers = Modifiers::COMMAND;
const BOTH: Modifiers = CONTROL.plus(SHIFT);

pub const TOOLS: &[Entry] = &[
    ("Vertices", Command::Use(Tool::Vertices), PLAIN, Key::V),
    ("Lines", Command::Use(Tool::Lines), PLAIN, Key::L),
    ("Sectors", Command::Use(Tool::Sectors), PLAIN, Key::S),
    ("Things", Command::Use(Tool::Things), PLAIN, Key::T),
    ("Draw", Command::Use(Tool::Draw), PLAIN, Key::D),
    ("Rectangle", Command::Use(Tool::Rectangle), PLAIN, Key::R),
    ("Circle", Command::Use(Tool::Circle), PLAIN, Key::C),
    ("Stairs", Command::Use(Tool::Stairs), PLAIN, Key::A),
    ("Wall", Command::Use(Tool::Wall), PLAIN, Key::W),
];

pub const MENUS: [(&str, &[Entry]); 5] = [
    (
        "File",
        &[
            ("Save", Command::Save, CONTROL, Key::S),
            ("Save as", Command::SaveAs, BOTH, Key::S),
            ("Quit", Command::Quit, CONTROL, Key::Q),
        ],
    ),
    (
        "Edit",
        &[
            ("Undo", Command::Undo, CONTROL, Key::Z),
            ("Redo", Command::Redo, CONTROL, Key::Y),
            ("Cut", Command::Cut, CONTROL, Key::X),
            ("Copy", Command::Copy, CONTROL, Key::C),
            ("Paste", Command::Paste, CONTROL, Key::V),
            ("Delete", Command::Delete, PLAIN, Key::Delete),
            ("Select all", Command::SelectAll, CONTROL, Key::A),
            ("Select none, or cancel", Command::Cancel, PLAIN, Key::Escape),
            ("Turn left 15°", Command::Rotate(15.0), PLAIN, Key::Comma),
            ("Turn right 15°", Command::Rotate(-15.0), PLAIN, Key::Period),
            ("Turn left 90°", Command::Rotate(90.0), SHIFT, Key::R),
            ("Split lines", Command::Split, PLAIN, Key::K),
            ("Merge", Command::Merge, PLAIN, Key::J),
            ("Make door", Command::MakeDoor, SHIFT, Key::D),
        ],
    ),
    ("Tools", TOOLS),
    (
        "View",
        &[
            ("Finer grid", Command::Grid(0.5), PLAIN, Key::OpenBracket),
            ("Coarser grid", Command::Grid(2.0), PLAIN, Key::CloseBracket),
            ("Snap to grid", Command::Snap, PLAIN, Key::G),
            ("Whole map", Command::Fit, PLAIN, Key::Home),
            ("Put the camera at the cursor", Command::LookHere, PLAIN, Key::Q),
            ("BSP partitions", Command::ShowPartitions, PLAIN, Key::B),
            ("Ray caster's cells", Command::ShowCells, PLAIN, Key::N),
        ],
    ),
    (
        "Play",
        &[
            ("From the cursor", Command::PlayHere, PLAIN, Key::F9),
            ("From the start", Command::PlayFromStart, CONTROL, Key::F9),
        ],
    ),
];
/// What other programs have taught.
const ALIASES: &[Entry] = &[("", Command::Redo, BOTH, Key::Z), ("", Command::Use(Tool::Draw), CONTROL, Key::D)];

pub fn shortcut(&(_, _, modifiers, key): &Entry) -> KeyboardShortcut {
    KeyboardShortcut::new(modifiers, key)
}

impl Editor {
    /// The commands whose keys were pressed in this frame.
    pub(super) fn take_shortcuts(&self, ui: &Ui) -> Vec<Command> {
        let mut commands = Vec::new();
        // Escape is then the menu's, to close it.
        if egui::Popup::is_any_open(ui.ctx()) {
            return commands;
        }
        // Escape has already taken the focus from a field, and is for that field.
        let is_typing = self.was_typing || ui.ctx().text_edit_focused();
        for entry @ &(_, command, modifiers, key) in MENUS.iter().flat_map(|(_, entries)| *entries).chain(ALIASES) {
            // Over the live view, letters fly the camera, and copy and paste are for textures.
            let is_the_eyes =
                (!modifiers.command && key.name().len() == 1) || [Command::Copy, Command::Paste].contains(&command);
            let is_free = self.dialog.is_none()
                && !(self.eye.has_pointer && is_the_eyes)
                && (!is_typing
                    || [Command::Save, Command::SaveAs, Command::Quit, Command::PlayHere, Command::PlayFromStart]
                        .contains(&command));
            if is_free
                && ui.input_mut(|input| {
                    input.modifiers.matches_exact(modifiers) && input.consume_shortcut(&shortcut(entry))
                })
            {
                commands.push(command);
            }
        }
        commands
    }

    /// Whether it is on, for one that can be.
    pub(super) fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Use(tool) => self.hand.tool == tool,
            Command::Snap => self.chart.snaps,
            Command::ShowPartitions => self.chart.shows_partitions,
            Command::ShowCells => self.chart.shows_cells,
            _ => false,
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        self.tell("", false);
        if !matches!(command, Command::Grid(_) | Command::Snap | Command::Fit)
            && self.let_go()
            && [Command::Cancel, Command::Undo].contains(&command)
        {
            return;
        }
        match command {
            Command::Save => self.save(self.document.path().to_owned(), false, Then::GoOn),
            Command::SaveAs => {
                self.dialog = Some(Dialog::SaveAs(self.document.path().display().to_string(), Then::GoOn))
            }
            Command::Quit if matches!(self.dialog, Some(Dialog::Recover(_))) => self.wish = Some(Wish::Quit),
            Command::Quit if self.document.has_changes() => self.dialog = Some(Dialog::Unsaved),
            Command::Quit => self.wish = Some(Wish::Quit),
            Command::Undo if !self.document.undo() => self.tell("There is nothing to undo", false),
            Command::Redo if !self.document.redo() => self.tell("There is nothing to redo", false),
            Command::Undo | Command::Redo => {}
            Command::SelectAll => self.selection = self.parts_within(None),
            Command::Cancel => {
                self.selection.clear();
                (self.shelves.wanted_for, self.eye.selected) = (None, None);
            }
            Command::Use(tool) => {
                self.hand.tool = tool;
                self.selection.clear();
                self.shelves.follow(tool);
            }
            Command::Grid(factor) => self.chart.grid = (self.chart.grid * factor).clamp(1.0, 1024.0),
            Command::Snap => self.chart.snaps ^= true,
            Command::Fit => self.chart.fit(&self.preview.map),
            Command::LookHere => {
                if let Some(at) = self.hand.cursor {
                    self.eye.stand_at(at, &self.preview);
                }
            }
            Command::ShowPartitions => self.chart.shows_partitions ^= true,
            Command::ShowCells => self.chart.shows_cells ^= true,
            Command::PlayHere | Command::PlayFromStart => self.play(command == Command::PlayHere),
            Command::Paste => self.paste(),
            _ => self.edit_parts(command).unwrap_or_else(|fault| self.tell(fault, true)),
        }
    }

    /// The commands that work on the selection, or with none, on what is under the cursor.
    fn edit_parts(&mut self, command: Command) -> Result<(), &'static str> {
        let parts =
            if self.selection.is_empty() { self.hand.hovered.into_iter().collect() } else { self.selection.clone() };
        if parts.is_empty() {
            return Err("Select something first");
        }
        if [Command::Copy, Command::Cut].contains(&command) {
            self.clipboard = parts.iter().filter_map(|part| part.copy(&self.document.plan)).collect();
            let count = self.clipboard.len();
            self.tell(
                if count > 0 {
                    format!("Copied {count}")
                } else {
                    "A vertex is copied with its lines or its sector".into()
                },
                count == 0,
            );
        }
        let survey = self.survey();
        let (plan, survey) = (&mut self.document.plan, survey.as_deref().unwrap_or(&self.preview.survey));
        match command {
            Command::Cut | Command::Delete => {
                core::delete(plan, survey, &parts)?;
                (self.selection, self.hand.hovered, self.eye.selected) = (BTreeSet::new(), None, None);
            }
            Command::Rotate(degrees) => (*plan, self.selection) = Grip::new(plan, &parts).rotated(degrees),
            Command::Merge => self.selection = BTreeSet::from([core::merge(plan, survey, &parts)?]),
            Command::Split => {
                let middles = BTreeSet::from_iter(
                    parts
                        .iter()
                        .filter_map(|part| if let Part::Line(edge) = part { Some(edge.middle()) } else { None }),
                );
                middles.first().ok_or("Select lines to split; a sector is split by drawing across it")?;
                middles.iter().for_each(|&middle| core::split(plan, middle));
                (self.selection, self.hand.tool) = (middles.into_iter().map(Part::Vertex).collect(), Tool::Vertices);
            }
            Command::MakeDoor => {
                let sectors = Vec::from_iter(
                    plan.of_role(Role::Sector).map(|(id, _)| id).filter(|&id| parts.contains(&Part::Item(id))),
                );
                sectors.first().ok_or("Select the sector that is to be a door")?;
                for id in sectors {
                    plan.set_amount(id, "ceiling", plan.amount(id, "floor"));
                    if plan.value(id, "ceiling_texture").is_some_and(|texture| texture.as_str() == Some("sky")) {
                        plan.set(id, "ceiling_texture", plan.value(id, "floor_texture").cloned());
                    }
                    for (key, name) in [("action", "door"), ("lintel_texture", "door"), ("wall_texture", "trim")] {
                        plan.set(id, key, Some(name.into()));
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// With its middle at the cursor, moved by whole squares of the grid.
    fn paste(&mut self) {
        let Some(from) = core::centre(self.clipboard.iter().flat_map(Item::points)) else {
            return self.tell("Copy something first", true);
        };
        let to = self.hand.cursor.unwrap_or(self.chart.middle()).units();
        let by = self.chart.on_grid(Point::from_units([to[0] - from[0], to[1] - from[1]])).units();
        self.selection = core::paste(&mut self.document.plan, &self.clipboard, by);
    }

    /// From the cursor if it is in a room of the plan, and otherwise from the camera.
    fn play(&mut self, is_from_here: bool) {
        let Some(survey) = self.survey() else { return };
        let camera = self.eye.camera;
        let at = self.hand.cursor.into_iter().chain([camera.at]).find(|&at| survey.sector_at(at).is_some());
        let start = at.filter(|_| is_from_here || self.document.plan.get(ItemId::START).is_none());
        let start = start
            .map(|at| Item::new(Role::Start, vec![at], [("angle", number(camera.angle.signed_degrees().round()))]));
        self.wish = Some(Wish::Play(self.document.trial(start)));
    }
}
