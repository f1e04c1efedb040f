//! The map editor. [`core`] holds the edits, the map file and the 3D preview, and has no GUI. [`Editor`] adds egui
//! panels to the core, and does not use SDL. Both open files only through [`core::EditorHost`].

pub mod core;
mod gui;

pub use gui::{Editor, EditorRequest};
