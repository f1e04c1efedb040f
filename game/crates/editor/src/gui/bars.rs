//! The menus, the tool bar and the status line.

use egui::{Align, Button, DragValue, Label, Layout, MenuBar, RichText, Ui};

use super::Editor;
use super::commands::{CommandBinding, EditorCommand, MENUS, TOOLS};
use super::pointer_tool::Tool;
use super::widgets::menu_row;

impl Editor {
    pub(super) fn top_bars(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        MenuBar::new().ui(ui, |ui| {
            chosen = self.file_menus(ui);
            for &(title, entries) in MENUS {
                ui.menu_button(title, |ui| {
                    for binding in entries {
                        let button =
                            menu_row(ui, binding.label, &binding.shortcut).selected(self.is_on(binding.command));
                        if ui.add(button).clicked() {
                            chosen.get_or_insert(binding.command);
                        }
                    }
                });
            }
        });
        ui.horizontal_wrapped(|ui| {
            for &CommandBinding { label, command, shortcut } in TOOLS {
                if command == EditorCommand::UseTool(Tool::Draw) {
                    ui.separator();
                }
                let button =
                    Button::new(label).selected(self.is_on(command)).shortcut_text(shortcut.logical_key.name());
                if ui.add(button).clicked() {
                    chosen.get_or_insert(command);
                }
            }
            if self.pointer_tool.tool == Tool::Circle {
                let sides = DragValue::new(&mut self.pointer_tool.circle_sides).update_while_editing(false);
                ui.add(sides.range(3..=64).suffix(" sides"));
            }
            ui.separator();
            for (label, command) in [
                ("-".into(), EditorCommand::ScaleGrid(0.5)),
                (format!("Grid {}", self.viewport_2d.grid), EditorCommand::ToggleSnap),
                ("+".into(), EditorCommand::ScaleGrid(2.0)),
            ] {
                if ui.add(Button::new(label).selected(self.is_on(command))).clicked() {
                    chosen.get_or_insert(command);
                }
            }
            ui.separator();
            if ui.add(Button::new("Play").shortcut_text("F9")).clicked() {
                chosen.get_or_insert(EditorCommand::PlaytestHere);
            }
        });
        ui.add_space(2.0);
        if let Some(command) = chosen {
            self.run(command);
        }
    }

    pub(super) fn status_line(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.monospace(
                    self.pointer_tool
                        .cursor
                        .map_or_else(String::new, |at| self.viewport_2d.snap_to_grid(at).to_string()),
                );
                let status = &self.status;
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if !status.text.is_empty() {
                        let colour =
                            if status.is_error { ui.visuals().error_fg_color } else { super::viewport_2d::GREEN };
                        ui.add(Label::new(RichText::new(&status.text).color(colour)).truncate());
                        ui.separator();
                    }
                    ui.add(Label::new(&self.hint).truncate());
                });
            });
        });
    }
}
