//! The menus, the tool bar and the status line.

use egui::{Align, Button, DragValue, Label, Layout, MenuBar, RichText, Ui};

use super::Editor;
use super::commands::{Command, MENUS, TOOLS, shortcut};
use super::hand::Tool;

impl Editor {
    pub(super) fn top_bars(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        MenuBar::new().ui(ui, |ui| {
            for (title, entries) in MENUS {
                ui.menu_button(title, |ui| {
                    for entry @ &(label, command, ..) in entries {
                        let button = Button::new(label)
                            .selected(self.is_on(command))
                            .shortcut_text(ui.ctx().format_shortcut(&shortcut(entry)));
                        chosen = chosen.or(ui.add(button).clicked().then_some(command));
                    }
                });
            }
        });
        ui.horizontal(|ui| {
            for &(label, command, _, key) in TOOLS {
                if command == Command::Use(Tool::Draw) {
                    ui.separator();
                }
                let button = Button::new(label).selected(self.is_on(command)).shortcut_text(key.name());
                chosen = chosen.or(ui.add(button).clicked().then_some(command));
            }
            if self.hand.tool == Tool::Circle {
                let sides = DragValue::new(&mut self.hand.circle_sides).update_while_editing(false);
                ui.add(sides.range(3..=64).suffix(" sides"));
            }
            ui.separator();
            for (label, command) in [
                ("-".into(), Command::Grid(0.5)),
                (format!("Grid {}", self.chart.grid), Command::Snap),
                ("+".into(), Command::Grid(2.0)),
            ] {
                chosen =
                    chosen.or(ui.add(Button::new(label).selected(self.is_on(command))).clicked().then_some(command));
            }
            ui.separator();
            chosen = chosen.or(ui.add(Button::new("Play").shortcut_text("F9")).clicked().then_some(Command::PlayHere));
        });
        ui.add_space(2.0);
        if let Some(command) = chosen {
            self.run(command);
        }
    }

    pub(super) fn status_line(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.monospace(self.hand.cursor.map_or_else(String::new, |at| self.chart.on_grid(at).to_string()));
                let (notice, is_fault) = &self.notice;
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if !notice.is_empty() {
                        let colour = if *is_fault { ui.visuals().error_fg_color } else { super::chart::GREEN };
                        ui.add(Label::new(RichText::new(notice).color(colour)).truncate());
                        ui.separator();
                    }
                    ui.add(Label::new(&self.hint).truncate());
                });
            });
        });
    }
}
