//! Tests of the editor's core, without a window.

mod drawing;
mod importing;
mod properties;
mod saving;
mod support;
