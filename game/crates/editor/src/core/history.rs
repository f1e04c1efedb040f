//! Undo and redo, with no limit. A step holds only the items that it changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::plan::{Item, ItemId, Plan};

/// Each item as it was, and as it became.
type Step = Vec<(ItemId, [Option<Arc<Item>>; 2])>;

pub struct History {
    committed: Plan,
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn new(plan: &Plan) -> Self {
        Self { committed: plan.clone(), done: Vec::new(), undone: Vec::new() }
    }

    /// Makes one step of all that has changed since the last.
    pub fn commit(&mut self, plan: &Plan) {
        if *plan != self.committed {
            let ids = BTreeSet::from_iter(plan.items.keys().chain(self.committed.items.keys()));
            let states =
                ids.into_iter().map(|id| (*id, [&self.committed, plan].map(|plan| plan.items.get(id).cloned())));
            self.done.push(states.filter(|(_, [before, after])| before != after).collect());
            self.undone.clear();
            self.committed = plan.clone();
        }
    }

    /// One step back or forward. Gives whether there was one.
    pub fn step(&mut self, plan: &mut Plan, is_forward: bool) -> bool {
        self.commit(plan);
        let (from, to) =
            if is_forward { (&mut self.undone, &mut self.done) } else { (&mut self.done, &mut self.undone) };
        let Some(step) = from.pop() else { return false };
        for (id, states) in &step {
            match &states[usize::from(is_forward)] {
                Some(item) => drop(plan.items.insert(*id, Arc::clone(item))),
                None => plan.remove(*id),
            }
        }
        to.push(step);
        self.committed = plan.clone();
        true
    }
}
