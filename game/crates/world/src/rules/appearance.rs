//! The rules for actions that change only how a map looks, from the start of the map.

#[derive(Clone, Copy, Debug)]
pub enum AppearanceRule {}
