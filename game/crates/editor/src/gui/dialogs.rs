//! The dialogs that the editor can have open.

use std::path::PathBuf;

use egui::{Key, Ui};

use crate::core::{Document, ExportJob, FileBrowser, MapLocation};

/// What the editor does once the present map is saved, or its changes are given up.
#[derive(Clone, PartialEq)]
pub enum NextStep {
    Continue,
    Quit,
    Open(MapLocation),
}

/// What a file dialog's file is for.
pub enum FilePurpose {
    New,
    Open,
    SaveAs(NextStep),
    Import,
    Export { map_name: String },
}

pub struct FileDialog {
    pub purpose: FilePurpose,
    pub browser: FileBrowser,
    /// Whether the name field should take the keyboard focus, with its text selected.
    pub focuses_name: bool,
}

pub enum Dialog {
    Recover(Box<Document>),
    Unsaved(NextStep),
    Overwrite(PathBuf, NextStep),
    OverwriteWad(Box<ExportJob>),
    ChooseFile(Box<FileDialog>),
    ChooseMap {
        wad: PathBuf,
        maps: Vec<String>,
    },
    /// An error, or a list of what an import or export left out.
    Report {
        heading: String,
        lines: Vec<String>,
    },
}

/// What a dialog's button does.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Accept,
    Cancel,
    Discard,
    Quit,
    Rename,
    Replace,
}

/// Shows a row of labelled buttons, and returns the chosen one. Enter chooses the first button, and Escape the last.
pub fn buttons(ui: &mut Ui, choices: &[(&str, Choice)]) -> Option<Choice> {
    ui.add_space(8.0);
    let mut chosen = None;
    if ui.input(|input| input.key_pressed(Key::Enter)) {
        chosen = choices.first();
    } else if ui.input(|input| input.key_pressed(Key::Escape)) {
        chosen = choices.last();
    }
    ui.horizontal(|ui| {
        for choice in choices {
            if ui.button(choice.0).clicked() {
                chosen = Some(choice);
            }
        }
    });
    chosen.map(|&(_, choice)| choice)
}
