//! Saving, and the questions that keep work from being lost.

use std::path::PathBuf;

use egui::{Id, Key, Modal, TextEdit, Ui};

use super::{Editor, Wish};
use crate::core::{Document, SaveFault};

/// What follows a save that succeeds.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    GoOn,
    Quit,
}

pub enum Dialog {
    Recover(Box<Document>),
    Unsaved,
    Overwrite(PathBuf, Then),
    SaveAs(String, Then),
}

/// The place of the button that is chosen. Enter is the first, and Escape the last.
fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let clicked =
        ui.horizontal(|ui| labels.iter().enumerate().filter(|(_, label)| ui.button(**label).clicked()).last()).inner;
    let by_key = [(Key::Enter, 0), (Key::Escape, labels.len() - 1)]
        .into_iter()
        .find(|&(key, _)| ui.input(|input| input.key_pressed(key)));
    clicked.map(|(place, _)| place).or(by_key.map(|(_, place)| place))
}

impl Editor {
    pub(super) fn save(&mut self, path: PathBuf, overwrites: bool, then: Then) {
        match self.document.save(&*self.disk, &path, overwrites) {
            Ok(()) => {
                self.tell(format!("Saved {}", path.display()), false);
                self.wish = (then == Then::Quit).then_some(Wish::Quit);
            }
            Err(SaveFault::Changed) => self.dialog = Some(Dialog::Overwrite(path, then)),
            Err(SaveFault::Refused(fault)) => self.tell(format!("Not saved: {fault}"), true),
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
                    buttons(ui, &["Recover", "Throw it away", "Quit, and keep it"])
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
                self.survey();
                self.chart.fit(&self.preview.map);
            }
            (Dialog::Recover(mut draft), Some(1)) => draft.drop_draft(&*self.disk),
            (Dialog::Recover(_), _) => self.wish = Some(Wish::Quit),
            (Dialog::Unsaved, Some(0)) => self.save(self.document.path().to_owned(), false, Then::Quit),
            (Dialog::Unsaved, Some(1)) => {
                self.document.drop_draft(&*self.disk);
                self.wish = Some(Wish::Quit);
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
