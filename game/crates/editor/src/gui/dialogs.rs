//! The dialogs that the editor can have open.

use std::path::PathBuf;

use crate::core::Document;

/// What the editor does after a successful save.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterSave {
    Continue,
    Quit,
}

pub enum Dialog {
    Recover(Box<Document>),
    Unsaved,
    Overwrite(PathBuf, AfterSave),
    SaveAs(String, AfterSave),
}
