//! The editor with no window.

mod desk;
mod drawing;
mod properties;
mod saving;
