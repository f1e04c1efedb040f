//! The map editor. [`core`] has the edits, the file and the pictures, and no GUI. [`Editor`] puts egui panels
//! on it, and knows no SDL. Neither opens a file but through [`core::Disk`].

pub mod core;
mod gui;

pub use gui::{Editor, Wish};
