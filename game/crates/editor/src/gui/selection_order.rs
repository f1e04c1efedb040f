//! Remembers the order in which elements were selected.

use std::collections::BTreeSet;

use crate::core::MapElement;

#[derive(Default)]
pub struct SelectionOrder {
    /// The selection at the last update.
    known: BTreeSet<MapElement>,
    /// The same elements, the earliest first.
    pub elements: Vec<MapElement>,
    /// Whether several of the elements were selected at once, as with a box. Their order then means nothing.
    pub has_group: bool,
}

impl SelectionOrder {
    /// Call this once in every frame.
    pub fn update(&mut self, selection: &BTreeSet<MapElement>) {
        if self.known == *selection {
            return;
        }
        self.elements.retain(|element| selection.contains(element));
        let kept = self.elements.len();
        self.elements.extend(selection.difference(&self.known));
        self.has_group = (self.has_group && kept > 1) || self.elements.len() > kept + 1;
        self.known.clone_from(selection);
    }
}
