//! Unlimited undo and redo. An undo step stores only the entries that it changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::model::{EntryId, MapEntry, MapModel, Properties, StyleName};

/// One entry before and after an edit. `None` means that the entry did not exist.
struct EntryChange {
    id: EntryId,
    before: Option<Arc<MapEntry>>,
    after: Option<Arc<MapEntry>>,
}

/// All of a map's styles. They are shared between the steps that leave them alone.
struct Styles {
    properties: Arc<BTreeMap<String, Properties>>,
    names: Arc<BTreeMap<String, StyleName>>,
}

impl Styles {
    fn of(model: &MapModel) -> Self {
        Self { properties: Arc::clone(&model.styles), names: Arc::clone(&model.style_names) }
    }
}

struct UndoStep {
    entries: Vec<EntryChange>,
    styles_before: Styles,
    styles_after: Styles,
}

pub struct History {
    committed: MapModel,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
}

impl History {
    pub fn new(model: &MapModel) -> Self {
        Self { committed: model.clone(), done: Vec::new(), undone: Vec::new() }
    }

    /// Records all changes since the last commit as one undo step.
    pub fn commit(&mut self, model: &MapModel) {
        if *model != self.committed {
            let ids = BTreeSet::from_iter(model.entries.keys().chain(self.committed.entries.keys()));
            let mut entries = Vec::new();
            for &id in ids {
                let before = self.committed.entries.get(&id).cloned();
                let after = model.entries.get(&id).cloned();
                if before != after {
                    entries.push(EntryChange { id, before, after });
                }
            }
            let styles_before = Styles::of(&self.committed);
            self.done.push(UndoStep { entries, styles_before, styles_after: Styles::of(model) });
            self.undone.clear();
            self.committed = model.clone();
        }
    }

    /// Redoes one step if `is_forward`, and otherwise undoes one. Returns whether there was such a step.
    pub fn step(&mut self, model: &mut MapModel, is_forward: bool) -> bool {
        self.commit(model);
        let (from, to) =
            if is_forward { (&mut self.undone, &mut self.done) } else { (&mut self.done, &mut self.undone) };
        let Some(step) = from.pop() else { return false };
        for change in &step.entries {
            let state = if is_forward { &change.after } else { &change.before };
            match state {
                Some(entry) => drop(model.entries.insert(change.id, Arc::clone(entry))),
                None => model.remove(change.id),
            }
        }
        let styles = if is_forward { &step.styles_after } else { &step.styles_before };
        model.styles = Arc::clone(&styles.properties);
        model.style_names = Arc::clone(&styles.names);
        to.push(step);
        self.committed = model.clone();
        true
    }
}
