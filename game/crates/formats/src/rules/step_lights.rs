//! Passes the light of a thing or a weapon to its steps, and works out how lights fade over steps.

use std::collections::BTreeSet;

use world::rules::{Fade, LightId, StateAction, StateNames, StateStep, StepId, StepLight};

use super::RulesReader;

/// A thing's own light does not shine in these states, or in the states that only they lead to.
const DEAD_STATES: [&str; 3] = ["death", "burst", "crushed"];
/// The other states that the simulation enters by itself, for things and for weapons.
const LIVING_STATES: [&str; 12] =
    ["idle", "chase", "melee", "missile", "pain", "crash", "heal", "revive", "ready", "fire", "lower", "raise"];

impl RulesReader<'_, '_> {
    /// Call this once all the steps of a thing or a weapon have been read. `light` is that thing's or weapon's own.
    pub(super) fn finish_step_lights(&mut self, states: &StateNames, light: Option<LightId>) {
        if let Some(rule) = light {
            for step in self.living_steps(states).difference(&self.steps_with_light_property) {
                self.located.rules.steps[step.0 as usize].light = Some(StepLight { rule, fade: None });
            }
        }
        self.steps_with_light_property.clear();

        let rules = &mut self.located.rules;
        let light_of = |step: &StateStep| step.light.map(|light| light.rule);
        for state in &states.0 {
            let steps = &mut rules.steps[state.steps.start as usize..state.steps.end as usize];
            for run in steps.chunk_by_mut(|step, next| light_of(step) == light_of(next)) {
                if light_of(&run[0]).is_some_and(|light| rules.lights[light.0 as usize].fades) {
                    fade_over(run);
                }
            }
        }
    }

    /// The steps that can be reached without passing through one of the [`DEAD_STATES`].
    fn living_steps(&self, states: &StateNames) -> BTreeSet<StepId> {
        let dead_starts = DEAD_STATES.map(|name| states.step(name, 0));
        let mut pending = Vec::from_iter(LIVING_STATES.iter().filter_map(|name| states.step(name, 0)));
        let mut living = BTreeSet::new();
        while let Some(id) = pending.pop() {
            if dead_starts.contains(&Some(id)) || !living.insert(id) {
                continue;
            }
            let step = &self.located.rules[id];
            pending.extend(step.next);
            pending.extend(step.jump.map(|(target, _)| target));
            pending.extend(self.located.rules.actions_of(step).filter_map(StateAction::destination));
        }
        living
    }
}

/// Makes the light of these steps fade from the first to the last. A light that lasts for ever cannot fade.
fn fade_over(steps: &mut [StateStep]) {
    let add = |sum: u32, step: &StateStep| sum.checked_add(step.ticks?.into());
    let Some(total_ticks) = steps.iter().try_fold(0, add) else { return };
    let mut ticks_after_step = total_ticks;
    for step in steps {
        ticks_after_step -= u32::from(step.ticks.unwrap_or(0));
        if let Some(light) = &mut step.light {
            light.fade = Some(Fade { total_ticks, ticks_after_step });
        }
    }
}
