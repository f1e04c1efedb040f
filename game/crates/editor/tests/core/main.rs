//! Tests of the editor's core, without a window.

mod aligning;
mod drawing;
mod file_browser;
mod finding;
mod importing;
mod panels;
mod properties;
mod saving;
mod support;
mod transforming;
