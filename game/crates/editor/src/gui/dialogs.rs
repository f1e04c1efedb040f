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

/// Shows a row of buttons, and returns the index of the chosen one. Enter chooses the first button, and Escape the
/// last.
pub fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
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
