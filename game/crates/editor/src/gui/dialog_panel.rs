//! Draws the open dialog, and acts on its answer.

use std::path::Path;

use egui::{Button, Id, Label, Modal, Ui, vec2};
use session::files::file_name;

use super::dialogs::{Choice, Dialog, FilePurpose, NextStep, buttons};
use super::file_dialog::FileAnswer;
use super::widgets::growing_list;
use super::{Editor, EditorRequest};
use crate::core::{ExportJob, MapLocation};

const QUESTION_WIDTH: f32 = 440.0;
const REPORT_WIDTH: f32 = 600.0;
const MAX_LIST_HEIGHT: f32 = 360.0;

enum Answer {
    Button(Choice),
    File(FileAnswer),
    Map(MapLocation),
}

impl Editor {
    pub(super) fn dialogs(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialog.take() else { return };
        // Each kind of dialog has an ID of its own, because egui remembers a dialog's size.
        let modal = Modal::new(Id::new(std::mem::discriminant(&dialog)));
        match modal.show(ui.ctx(), |ui| self.show_dialog(ui, &mut dialog)).inner {
            None => self.dialog = Some(dialog),
            Some(answer) => {
                self.act_on(dialog, answer);
                ui.ctx().request_repaint();
            }
        }
    }

    fn show_dialog(&self, ui: &mut Ui, dialog: &mut Dialog) -> Option<Answer> {
        let name = file_name(self.document.path());
        match dialog {
            Dialog::Recover(_) => {
                let text = format!("The editor last ended without saving its changes to {name}.");
                question(
                    ui,
                    "Recover unsaved work?",
                    &text,
                    &[("Recover", Choice::Accept), ("Discard", Choice::Discard), ("Quit, and keep it", Choice::Quit)],
                )
            }
            Dialog::Unsaved(next) => {
                let heading = if *next == NextStep::Quit { "Save before quitting?" } else { "Save this map first?" };
                let text = format!("{name} has changes that are not saved.");
                question(
                    ui,
                    heading,
                    &text,
                    &[("Save", Choice::Accept), ("Do not save", Choice::Discard), ("Cancel", Choice::Cancel)],
                )
            }
            Dialog::Overwrite(path, _) if path == self.document.path() => {
                replace_question(ui, path, "has been changed or made by another program")
            }
            Dialog::Overwrite(path, _) => replace_question(ui, path, "already exists"),
            Dialog::OverwriteWad(job) => replace_question(ui, &job.wad_path, "already exists"),
            Dialog::ChooseFile(dialog) => dialog.show(ui, &*self.host).map(Answer::File),
            Dialog::ChooseMap { wad, maps } => map_list(ui, wad, maps),
            Dialog::Report { heading, lines } => report(ui, heading, lines),
        }
    }

    fn act_on(&mut self, dialog: Dialog, answer: Answer) {
        match (dialog, answer) {
            (Dialog::Recover(draft), Answer::Button(Choice::Accept)) => {
                self.document = *draft;
                self.current_built_map();
                self.viewport_2d.fit(&self.preview.map);
            }
            (Dialog::Recover(mut draft), Answer::Button(Choice::Discard)) => draft.delete_draft(&*self.host),
            (Dialog::Recover(_), _) => self.request = Some(EditorRequest::Quit),
            (Dialog::Unsaved(next), Answer::Button(Choice::Accept)) => self.save_in_place(next),
            (Dialog::Unsaved(next), Answer::Button(Choice::Discard)) => self.take_step(next),
            (Dialog::Overwrite(_, next), Answer::Button(Choice::Rename)) => self.choose_file(FilePurpose::SaveAs(next)),
            (Dialog::Overwrite(path, next), Answer::Button(Choice::Replace)) => self.save(path, true, next),
            (Dialog::OverwriteWad(job), Answer::Button(Choice::Rename)) => {
                self.choose_file(FilePurpose::Export { map_name: job.map_name });
            }
            (Dialog::OverwriteWad(job), Answer::Button(Choice::Replace)) => {
                self.export(ExportJob { overwrites: true, ..*job })
            }
            (Dialog::ChooseFile(dialog), Answer::File(FileAnswer::Chosen(path))) => self.use_file(path, dialog.purpose),
            (_, Answer::Map(source)) => self.leave_map(NextStep::Open(source)),
            _ => {}
        }
    }
}

fn question(ui: &mut Ui, heading: &str, text: &str, answers: &[(&str, Choice)]) -> Option<Answer> {
    ui.set_width(QUESTION_WIDTH);
    ui.heading(heading);
    ui.label(text);
    buttons(ui, answers).map(Answer::Button)
}

fn replace_question(ui: &mut Ui, path: &Path, why: &str) -> Option<Answer> {
    let text = format!("{} {why}. Replacing it deletes all that it contains.", path.display());
    question(
        ui,
        "Replace that file?",
        &text,
        &[("Choose another name", Choice::Rename), ("Replace it", Choice::Replace), ("Cancel", Choice::Cancel)],
    )
}

fn map_list(ui: &mut Ui, wad: &Path, maps: &[String]) -> Option<Answer> {
    ui.set_width(QUESTION_WIDTH);
    ui.heading(format!("Which map of {}?", file_name(wad)));
    let mut chosen = None;
    growing_list(MAX_LIST_HEIGHT).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for map in maps {
                if ui.add(Button::new(map).min_size(vec2(64.0, 24.0))).clicked() {
                    chosen = Some(Answer::Map(MapLocation::Wad { path: wad.to_owned(), map: map.clone() }));
                }
            }
        });
    });
    let cancelled = buttons(ui, &[("Cancel", Choice::Cancel)]).map(Answer::Button);
    chosen.or(cancelled)
}

fn report(ui: &mut Ui, heading: &str, lines: &[String]) -> Option<Answer> {
    ui.set_width(REPORT_WIDTH);
    ui.heading(heading);
    growing_list(MAX_LIST_HEIGHT).show(ui, |ui| {
        for line in lines {
            let bullet = if lines.len() > 1 { "• " } else { "" };
            ui.add(Label::new(format!("{bullet}{line}")).wrap());
        }
    });
    buttons(ui, &[("OK", Choice::Accept)]).map(Answer::Button)
}
