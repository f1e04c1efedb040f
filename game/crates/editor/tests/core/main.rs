//! The editor with no window.

mod desk;
mod drawing;
mod importing;
mod properties;
mod saving;
