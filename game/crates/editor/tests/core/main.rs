//! Tests of the editor's core, without a window.

mod aligning;
mod copying;
mod drawing;
mod file_browser;
mod finding;
mod importing;
mod layered_walls;
mod panels;
mod properties;
mod saving;
mod shortcuts;
mod support;
mod transforming;
