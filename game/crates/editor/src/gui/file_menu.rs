//! The File and Maps menus, and their commands.

use egui::{Button, Ui};

use super::commands::{EditorCommand, FILE_MENU, FileCommand};
use super::dialogs::{AfterSave, Dialog};
use super::{Editor, EditorRequest};

impl Editor {
    pub(super) fn file_menus(&mut self, ui: &mut Ui) -> Option<EditorCommand> {
        let mut chosen = None;
        ui.menu_button("File", |ui| {
            for binding in FILE_MENU {
                let shortcut = ui.ctx().format_shortcut(&binding.shortcut);
                if ui.add(Button::new(binding.label).shortcut_text(shortcut)).clicked() {
                    chosen = Some(binding.command);
                }
            }
        });
        chosen
    }

    pub(super) fn run_file_command(&mut self, command: FileCommand) {
        match command {
            FileCommand::Save => self.save(self.document.path().to_owned(), false, AfterSave::Continue),
            FileCommand::SaveAs => {
                self.dialog = Some(Dialog::SaveAs(self.document.path().display().to_string(), AfterSave::Continue))
            }
            FileCommand::Quit if matches!(self.dialog, Some(Dialog::Recover(_))) => {
                self.request = Some(EditorRequest::Quit)
            }
            FileCommand::Quit if self.document.has_changes() => self.dialog = Some(Dialog::Unsaved),
            FileCommand::Quit => self.request = Some(EditorRequest::Quit),
            _ => {}
        }
    }
}
