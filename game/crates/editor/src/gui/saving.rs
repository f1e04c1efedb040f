//! Saving, and the dialogs that keep work from being lost.

use std::path::PathBuf;

use egui::{Id, Key, Modal, TextEdit, Ui};

use super::dialogs::{AfterSave, Dialog};
use super::{Editor, EditorRequest};
use crate::core::SaveError;

/// Shows a row of buttons, and returns the index of the chosen one. Enter chooses the first button, and Escape the
/// last.
fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let mut clicked = None;
    ui.horizontal(|ui| {
        for (index, label) in labels.iter().enumerate() {
            if ui.button(*label).clicked() {
                clicked = Some(index);
            }
        }
    });
    if clicked.is_some() {
        clicked
    } else if ui.input(|input| input.key_pressed(Key::Enter)) {
        Some(0)
    } else if ui.input(|input| input.key_pressed(Key::Escape)) {
        Some(labels.len() - 1)
    } else {
        None
    }
}

impl Editor {
    pub(super) fn save(&mut self, path: PathBuf, overwrites: bool, then: AfterSave) {
        match self.document.save(&*self.disk, &path, overwrites) {
            Ok(()) => {
                self.set_status(format!("Saved {}", path.display()), false);
                self.request = (then == AfterSave::Quit).then_some(EditorRequest::Quit);
            }
            Err(SaveError::Changed) => self.dialog = Some(Dialog::Overwrite(path, then)),
            Err(SaveError::Refused(error)) => self.set_status(format!("Not saved: {error}"), true),
        }
    }

    pub(super) fn dialogs(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let name = self.document.path().display().to_string();
        let answer = Modal::new(Id::unique("dialog")).show(ui.ctx(), |ui| {
            ui.set_width(400.0);
            match &mut dialog {
                Dialog::Recover(_) => {
                    ui.heading("Recover unsaved work?");
                    ui.label(format!("The editor last ended without saving its changes to {name}."));
                    buttons(ui, &["Recover", "Discard", "Quit, and keep it"])
                }
                Dialog::Unsaved => {
                    ui.heading("Save before quitting?");
                    ui.label(format!("{name} has changes that are not saved."));
                    buttons(ui, &["Save", "Do not save", "Cancel"])
                }
                Dialog::Overwrite(path, _) => {
                    ui.heading("Replace that file?");
                    let why = if path == self.document.path() {
                        "has been changed or made by another program"
                    } else {
                        "already exists"
                    };
                    ui.label(format!("{} {why}. What it holds would be lost.", path.display()));
                    buttons(ui, &["Save under another name", "Replace it", "Cancel"])
                }
                Dialog::SaveAs(path, _) => {
                    ui.heading("Save as");
                    ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY)).request_focus();
                    buttons(ui, &["Save", "Cancel"])
                }
            }
        });
        match (dialog, answer.inner) {
            (dialog, None) => self.dialog = Some(dialog),
            (Dialog::Recover(draft), Some(0)) => {
                self.document = *draft;
                self.current_built_map();
                self.viewport_2d.fit(&self.preview.map);
            }
            (Dialog::Recover(mut draft), Some(1)) => draft.delete_draft(&*self.disk),
            (Dialog::Recover(_), _) => self.request = Some(EditorRequest::Quit),
            (Dialog::Unsaved, Some(0)) => self.save(self.document.path().to_owned(), false, AfterSave::Quit),
            (Dialog::Unsaved, Some(1)) => {
                self.document.delete_draft(&*self.disk);
                self.request = Some(EditorRequest::Quit);
            }
            (Dialog::Overwrite(path, then), Some(0)) => {
                self.dialog = Some(Dialog::SaveAs(path.display().to_string(), then))
            }
            (Dialog::Overwrite(path, then), Some(1)) => self.save(path, true, then),
            (Dialog::SaveAs(path, then), Some(0)) => self.save(path.trim().into(), false, then),
            _ => {}
        }
        if answer.inner.is_some() {
            ui.ctx().request_repaint();
        }
    }
}
