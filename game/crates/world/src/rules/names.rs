//! The names that the rules files give to items which the simulation knows only by index. Saves store these names.

use std::ops::Range;

use super::StepId;

/// Each list has the same indices as the list of the same name in [`Rules`](super::Rules).
#[derive(Clone, Debug, Default)]
pub struct RuleNames {
    pub attacks: Vec<String>,
    pub actions: Vec<String>,
    pub effects: Vec<String>,
    pub powers: Vec<String>,
    /// The flags that the game adds to the built-in ones, in the order of their bits.
    pub custom_flags: Vec<String>,
}

/// The states of one thing or weapon, such as `chase` and `death`, in the order of their steps.
#[derive(Clone, Debug, Default)]
pub struct StateNames(pub Vec<NamedState>);

#[derive(Clone, Debug)]
pub struct NamedState {
    pub name: String,
    pub steps: Range<u32>,
}

impl StateNames {
    /// The state that contains a step, and the step's position in that state.
    pub fn locate(&self, step: StepId) -> Option<(&str, u32)> {
        let state = self.0.get(self.0.partition_point(|state| state.steps.end <= step.0))?;
        let state = Some(state).filter(|state| state.steps.contains(&step.0))?;
        Some((&state.name, step.0 - state.steps.start))
    }

    /// The step at a position in the named state.
    pub fn step(&self, name: &str, position: u32) -> Option<StepId> {
        let state = self.0.iter().find(|state| state.name == name)?;
        state.steps.clone().nth(position as usize).map(StepId)
    }
}
