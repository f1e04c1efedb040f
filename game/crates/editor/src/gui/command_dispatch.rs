//! Reads keyboard shortcuts, and runs commands.

use std::collections::BTreeSet;

use egui::{Key, KeyboardShortcut, Ui};
use world::Point;

use super::commands::{ALIASES, EditorCommand, FILE_MENU, FileCommand, MAPS_MENU, MENUS};
use super::focus::is_field_focused;
use super::pointer_tool::Tool;
use super::{Editor, EditorRequest};
use crate::core::{self, AlignAxes, EntryId, EntryRole, MapElement, MapEntry, number_value};

/// The commands that change only the view, and so leave a drag, drawing or preview open.
fn is_for_view_only(command: EditorCommand) -> bool {
    matches!(command, EditorCommand::ScaleGrid(_) | EditorCommand::ToggleSnap | EditorCommand::FitMap)
}

/// The commands that use the map as the user sees it, with any number that is being typed or edit that is previewed.
fn takes_map_as_shown(command: EditorCommand) -> bool {
    matches!(command, EditorCommand::File(_) | EditorCommand::PlaytestHere | EditorCommand::PlaytestFromStart)
}

impl Editor {
    /// Whether a field has the keyboard. Escape and Enter remove a field's focus, but still belong to that field.
    pub(super) fn is_typing(&self, ui: &Ui) -> bool {
        self.was_typing || is_field_focused(ui)
    }

    /// Whether a key was pressed in this frame, and not typed into a field.
    pub(super) fn is_key_pressed(&self, ui: &Ui, key: Key) -> bool {
        !self.is_typing(ui) && ui.input(|input| input.key_pressed(key))
    }

    /// The commands whose shortcuts were pressed in this frame.
    pub(super) fn take_shortcuts(&self, ui: &Ui) -> Vec<EditorCommand> {
        let mut commands = Vec::new();
        // While a menu is open, no shortcut is taken, so that Escape closes the menu.
        if egui::Popup::is_any_open(ui.ctx()) {
            return commands;
        }
        let is_typing = self.is_typing(ui);
        for binding in MENUS.iter().flat_map(|(_, bindings)| *bindings).chain(FILE_MENU).chain(MAPS_MENU).chain(ALIASES)
        {
            let command = match binding.command {
                EditorCommand::SelectAll if self.viewport_3d.has_pointer => {
                    EditorCommand::AlignTextures(AlignAxes::Both)
                }
                command => command,
            };
            let KeyboardShortcut { modifiers, logical_key: key } = binding.shortcut;
            // Over the 3D viewport, letter keys fly the camera, and copy and paste work on textures.
            let is_for_3d_view =
                (!modifiers.command && !modifiers.alt && key.name().len() == 1 && command != EditorCommand::SelectSame)
                    || [EditorCommand::Copy, EditorCommand::Paste].contains(&command);
            // A stray key must not throw a preview away.
            let works_in_preview = takes_map_as_shown(command)
                || is_for_view_only(command)
                || [EditorCommand::Cancel, EditorCommand::Undo].contains(&command);
            let is_free = self.dialog.is_none()
                && !(self.viewport_3d.has_pointer && is_for_3d_view)
                && (!is_typing || takes_map_as_shown(command))
                && (self.live_edit.is_none() || works_in_preview);
            if is_free
                && ui.input_mut(|input| {
                    input.modifiers.matches_exact(modifiers) && input.consume_shortcut(&binding.shortcut)
                })
            {
                commands.push(command);
            }
        }
        commands
    }

    /// Whether a command's tool or option is switched on. Always false for other commands.
    pub(super) fn is_on(&self, command: EditorCommand) -> bool {
        match command {
            EditorCommand::UseTool(tool) => self.pointer_tool.tool == tool,
            EditorCommand::ToggleSnap => self.viewport_2d.snaps,
            EditorCommand::ShowPartitions => self.viewport_2d.shows_partitions,
            EditorCommand::ShowCells => self.viewport_2d.shows_cells,
            _ => false,
        }
    }

    /// Applies an open preview, and cancels any other unfinished operation. Returns false if the preview is refused. It
    /// then stays open, and the status line says why.
    pub(super) fn finish_operation(&mut self) -> bool {
        match self.apply_live_edit() {
            Ok(done) => self.set_status(done, false),
            Err(error) => {
                self.set_status(format!("Fix the preview first, or press Escape. {error}"), true);
                return false;
            }
        }
        self.cancel_operation();
        true
    }

    pub(super) fn run(&mut self, command: EditorCommand) {
        self.set_status("", false);
        if takes_map_as_shown(command) {
            if !self.finish_operation() {
                if command != EditorCommand::File(FileCommand::Quit) {
                    return;
                }
                // A refused preview must not keep the window from closing.
                self.cancel_operation();
                self.set_status("", false);
            }
        } else if !is_for_view_only(command) {
            let was_busy = self.cancel_operation();
            if was_busy && [EditorCommand::Cancel, EditorCommand::Undo].contains(&command) {
                return;
            }
        }
        match command {
            EditorCommand::File(command) => self.run_file_command(command),
            EditorCommand::Undo if !self.document.undo() => self.set_status("There is nothing to undo", false),
            EditorCommand::Redo if !self.document.redo() => self.set_status("There is nothing to redo", false),
            EditorCommand::Undo | EditorCommand::Redo => {}
            EditorCommand::SelectAll => self.selection = self.elements_within(None),
            EditorCommand::Cancel if self.find.is_open => self.find.is_open = false,
            EditorCommand::Cancel => {
                self.selection.clear();
                self.asset_browser.target_property = None;
                self.viewport_3d.selected = None;
            }
            EditorCommand::UseTool(tool) => {
                self.pointer_tool.tool = tool;
                self.selection.clear();
                self.asset_browser.tool_changed(tool);
            }
            EditorCommand::ScaleGrid(factor) => {
                self.viewport_2d.grid = (self.viewport_2d.grid * factor).clamp(1.0, 1024.0)
            }
            EditorCommand::ToggleSnap => self.viewport_2d.snaps ^= true,
            EditorCommand::FitMap => self.viewport_2d.fit(&self.preview.map),
            EditorCommand::MoveCameraHere => {
                if let Some(at) = self.pointer_tool.cursor {
                    self.viewport_3d.place_camera(at, &self.preview);
                }
            }
            EditorCommand::ShowPartitions => self.viewport_2d.shows_partitions ^= true,
            EditorCommand::ShowCells => self.viewport_2d.shows_cells ^= true,
            EditorCommand::PlaytestHere | EditorCommand::PlaytestFromStart => {
                self.playtest(command == EditorCommand::PlaytestHere)
            }
            EditorCommand::Paste => self.paste(),
            EditorCommand::Find(kind) => self.open_find_window(kind),
            _ => self.run_edit(command),
        }
    }

    /// Runs a command that works on the selection, or on what the pointer is over.
    fn run_edit(&mut self, command: EditorCommand) {
        let outcome = match command {
            EditorCommand::Flip(flip) => self.flip(flip),
            EditorCommand::Rotate(degrees) => self.rotate(degrees),
            EditorCommand::ScaleAndRotate => self.begin_transform(),
            EditorCommand::CurveLines => self.begin_curve(),
            EditorCommand::Gradient(key) => self.make_gradient(key),
            EditorCommand::SelectSame => self.select_same(),
            EditorCommand::AlignTextures(axes) => self.align_textures(axes),
            EditorCommand::AlignFlats(flat) => self.align_flats(flat),
            EditorCommand::FitTexture => self.begin_fit(),
            EditorCommand::ResetTextures => self.reset_textures(),
            _ => return self.edit_elements(command).unwrap_or_else(|error| self.set_status(error, true)),
        };
        self.report(outcome);
    }

    /// Runs a command that edits the selection, or the element under the cursor if nothing is selected.
    fn edit_elements(&mut self, command: EditorCommand) -> Result<(), &'static str> {
        let elements = self.selected_or_hovered();
        if elements.is_empty() {
            return Err("Select something first");
        }
        if [EditorCommand::Copy, EditorCommand::Cut].contains(&command) {
            let copies = core::copy(&self.document.model, &elements);
            if copies.is_empty() {
                return Err("A vertex is copied with its lines or its sector");
            }
            self.set_status(format!("Copied {}", elements.len()), false);
            self.clipboard = copies;
        }
        let built = self.current_built_map();
        let built = built.as_deref().unwrap_or(&self.preview.built);
        let model = &mut self.document.model;
        match command {
            EditorCommand::Cut | EditorCommand::Delete => {
                core::delete(model, built, &elements)?;
                self.selection.clear();
                self.pointer_tool.hovered = None;
                self.viewport_3d.selected = None;
            }
            EditorCommand::Merge => self.selection = BTreeSet::from([core::merge(model, built, &elements)?]),
            EditorCommand::Split => {
                let middles = BTreeSet::from_iter(elements.iter().filter_map(|element| {
                    if let MapElement::Line(edge) = element { Some(edge.middle()) } else { None }
                }));
                if middles.is_empty() {
                    return Err("Select lines to split; a sector is split by drawing across it");
                }
                for &middle in &middles {
                    core::split(model, middle);
                }
                self.selection = middles.into_iter().map(MapElement::Vertex).collect();
                self.pointer_tool.tool = Tool::Vertices;
            }
            EditorCommand::MakeDoor => {
                let sectors = Vec::from_iter(
                    model
                        .of_role(EntryRole::Sector)
                        .map(|(id, _)| id)
                        .filter(|&id| elements.contains(&MapElement::Entry(id))),
                );
                if sectors.is_empty() {
                    return Err("Select the sector to turn into a door");
                }
                for id in sectors {
                    model.set_number(id, "ceiling", model.number(id, "floor"));
                    if model.value(id, "ceiling_texture").is_some_and(|texture| texture.as_str() == Some("sky")) {
                        model.set(id, "ceiling_texture", model.value(id, "floor_texture").cloned());
                    }
                    for (key, name) in [("action", "door"), ("lintel_texture", "door"), ("wall_texture", "trim")] {
                        model.set(id, key, Some(name.into()));
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Pastes the clipboard centred on the cursor. The offset from the original is a whole number of grid squares.
    fn paste(&mut self) {
        let Some(from) = core::centre(self.clipboard.iter().flat_map(MapEntry::points)) else {
            return self.set_status("Copy something first", true);
        };
        let to = self.pointer_tool.cursor.unwrap_or(self.viewport_2d.middle()).units();
        let by = self.viewport_2d.snap_to_grid(Point::from_units([to[0] - from[0], to[1] - from[1]])).units();
        self.selection = core::paste(&mut self.document.model, &self.clipboard, by);
    }

    /// Requests a playtest. With `is_from_here`, or if the map has no start, the player starts at the cursor if that is
    /// inside a sector, and otherwise at the camera.
    fn playtest(&mut self, is_from_here: bool) {
        let Some(built) = self.current_built_map() else { return };
        let camera = self.viewport_3d.camera;
        let at = self.pointer_tool.cursor.into_iter().chain([camera.at]).find(|&at| built.sector_at(at).is_some());
        let start = at.filter(|_| is_from_here || self.document.model.get(EntryId::START).is_none());
        let start = start.map(|at| {
            MapEntry::new(EntryRole::Start, vec![at], [("angle", number_value(camera.angle.signed_degrees().round()))])
        });
        self.request = Some(EditorRequest::Playtest {
            map: self.document.playtest_file(start),
            path: self.document.path().to_owned(),
            files: self.open_files.files.clone(),
        });
    }
}
