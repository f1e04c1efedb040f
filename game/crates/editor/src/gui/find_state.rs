//! The state of the window for finding and replacing.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::core::{self, BuiltMap, FindKind, FindQuery, Found, MapElement};

/// The kinds of search, with their names in the window.
pub const FIND_KINDS: [(FindKind, &str); 8] = [
    (FindKind::Texture, "Any texture"),
    (FindKind::WallTexture, "Wall texture"),
    (FindKind::FloorTexture, "Floor texture"),
    (FindKind::CeilingTexture, "Ceiling texture"),
    (FindKind::Thing, "Thing"),
    (FindKind::Action, "Action"),
    (FindKind::Effect, "Effect"),
    (FindKind::Tag, "Tag or target"),
];

pub fn kind_label(kind: FindKind) -> &'static str {
    FIND_KINDS.iter().find(|(own, _)| *own == kind).map_or("", |(_, label)| label)
}

pub struct FindState {
    pub is_open: bool,
    /// Whether the name's field must take the keyboard in the next frame.
    pub wants_focus: bool,
    pub query: FindQuery,
    pub replacement: String,
    /// The selection that the window made last. The search stays in the earlier selection, and does not narrow to this.
    pub own_selection: BTreeSet<MapElement>,
    pub results: Vec<Found>,
    /// The query and the map that `results` are for.
    searched: Option<(FindQuery, Arc<BuiltMap>)>,
}

impl Default for FindState {
    fn default() -> Self {
        Self {
            is_open: false,
            wants_focus: false,
            query: FindQuery { kind: FindKind::Texture, pattern: String::new(), within: None },
            replacement: String::new(),
            own_selection: BTreeSet::new(),
            results: Vec::new(),
            searched: None,
        }
    }
}

impl FindState {
    /// Searches again if the query or the map has changed.
    pub fn refresh(&mut self, query: FindQuery, built: &Arc<BuiltMap>) {
        if !self.searched.as_ref().is_some_and(|(old, map)| *old == query && Arc::ptr_eq(map, built)) {
            self.results = core::find(built, &query);
            self.searched = Some((query, Arc::clone(built)));
        }
    }
}
