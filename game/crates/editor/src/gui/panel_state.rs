//! The state of the properties panel.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use crate::core::{EntryRole, Family, MapElement};

/// Whose properties a part of the panel shows and changes.
#[derive(Clone, PartialEq, Debug)]
pub enum Subject {
    /// The selected entries that have this role. The header and the defaults always count as selected.
    Entries(EntryRole),
    /// The style with this name.
    Style(String),
}

impl Subject {
    /// The role whose properties the subject has.
    pub fn role(&self) -> EntryRole {
        match self {
            Self::Entries(role) => *role,
            Self::Style(_) => EntryRole::Defaults,
        }
    }
}

/// The style that the panel shows in place of the selection.
pub struct OpenStyle {
    pub name: String,
    /// The text in the name field, which becomes the name when typing ends.
    pub typed_name: String,
    /// The selection when the style was opened. The style is closed when that changes.
    pub selection: BTreeSet<MapElement>,
}

#[derive(Default)]
pub struct PropertiesPanel {
    pub open_style: Option<OpenStyle>,
    /// The rules' families of actions. They are read when they are first needed.
    pub action_families: OnceCell<Vec<Family>>,
    pub effect_families: OnceCell<Vec<Family>>,
}
