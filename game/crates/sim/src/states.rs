//! Runs the state machines of things, one step at a time.

use world::rules::{ActorFlags, StateStep, StepId};

use crate::Sim;
use crate::actor::{ActorSlot, PLAYER};
use crate::state_actions::Machine;
use crate::state_cursor::StateCursor;

impl Sim {
    #[inline(always)]
    pub(crate) fn think(&mut self, actor: ActorSlot) {
        if !self.actors[actor].cursor.waits() {
            self.take_steps(actor);
        }
    }

    #[inline(never)]
    fn take_steps(&mut self, actor: ActorSlot) {
        let mut steps_taken = 0;
        while self.may_take_step(steps_taken) {
            match self.actors[actor].cursor.advance(&self.rules, &mut self.state.random, false) {
                Some(step) => self.perform_step(actor, step),
                None if self.actors[actor].cursor.step.is_none() && actor != PLAYER => {
                    return self.actors.remove(actor);
                }
                None => return,
            }
            steps_taken += 1;
        }
    }

    #[inline]
    fn perform_step(&mut self, actor: ActorSlot, id: StepId) {
        let StateStep { hurries, actions, .. } = self.rules[id];
        if hurries && self.is_fast_skill {
            self.actors[actor].cursor.hurry();
        }
        if !self.run_actions(Machine::Actor(actor), actions) {
            return;
        }
        let step = &self.rules[id];
        if step.walks_at_once || step.sound.is_some() || step.spawn.is_some() || step.attack.is_some() {
            self.finish_step(actor, *step);
        }
    }

    /// Performs the parts of a step that come after its actions.
    #[inline(never)]
    fn finish_step(&mut self, actor: ActorSlot, step: StateStep) {
        if step.walks_at_once && actor != PLAYER {
            self.take_instant_step(actor);
        }
        let data = &self.actors[actor];
        let place = self.centre_of(actor);
        let angle = data.angle;
        let target = data.ai.target;
        let is_loud = data.flags.has(ActorFlags::LOUD) && step.actions.is_empty() && step.attack.is_none();
        self.play_sound(step.sound, (!is_loud).then_some(place));
        if let Some(child) = self.spawn_centred(step.spawn, place, angle) {
            if self.actors[actor].is_friendly() {
                self.take_side_of(child, actor);
            }
            if target.is_some() {
                self.actors[child].ai.target = target;
                if let Some(chase) = self.rules[self.actors[child].kind].chase {
                    self.enter_state(child, chase);
                }
            }
        }
        if let Some(attack) = step.attack {
            self.attack(actor, attack, self.slope_to_target(actor));
        }
    }

    /// Puts an actor at the given step, and ends any charge or flight.
    pub(crate) fn enter_state(&mut self, actor: ActorSlot, step: StepId) {
        let data = &mut self.actors[actor];
        data.cursor = StateCursor::at(Some(step));
        if data.contact_attack.take().is_some() {
            data.velocity = [0.0; 3];
            data.flags.set(ActorFlags::MISSILE, false);
        }
    }

    /// Runs the states of the player's own body, which most games do not have.
    pub(crate) fn run_player_states(&mut self) {
        let player = &self.actors[PLAYER];
        let rule = &self.rules[player.kind];
        if rule.steps.is_empty() {
            return;
        }
        if let Some(walking) = &self.rules.player.walking_state
            && player.is_alive()
        {
            let step = player.cursor.step;
            let is_in_idle = step.is_none_or(|step| rule.states.locate(step).is_some_and(|(name, _)| name == "idle"));
            if self.is_player_walking && is_in_idle {
                self.actors[PLAYER].cursor = StateCursor::at(Some(StepId(walking.start)));
            } else if !self.is_player_walking && step.is_some_and(|step| walking.contains(&step.0)) {
                self.actors[PLAYER].cursor = StateCursor::at(rule.idle);
            }
        }
        self.think(PLAYER);
    }
}
